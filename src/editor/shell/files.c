#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "editor/shell/shell.h"
#include "ui/fields.h"

void shell_files_destroy(Files *files) {
    base_buffer_free(&files->departure.path);
    base_buffer_free(&files->save.path);
    base_buffer_free(&files->unprotected);
}

// Saving

void shell_save(Editor *editor, const char *path, bool force) {
    SaveRequest *save = &editor->files.save;
    save->pending = true;
    save->force = force;
    base_buffer_set_text(&save->path, path ? path : "");
    editor_request_redraw(editor);
}

static bool answer_overwrite(Editor *editor, const Answer *answer) {
    if (answer->button == 0) {
        shell_file_dialog_open(editor, FILE_DIALOG_SAVE);
    } else if (answer->button == 1) {
        shell_save(editor, NULL, true);
    } else {
        shell_stay(editor);
    }
    return true;
}

static bool answer_failure(Editor *editor, const Answer *answer) {
    if (answer->button == 1) {
        shell_file_dialog_open(editor, FILE_DIALOG_SAVE);
    }
    return true;
}

/// Saves under a name that no file has, for when drawing has stopped and nobody can be asked.
static bool rescue(Editor *editor) {
    Arena *arena = ui_arena(editor->ui);
    const char *path = edit_document_path(editor->document);
    const char *folder = path ? base_path_folder(arena, path) : base_path_user(arena, USER_HOME);
    const char *name = shell_document_name(editor);
    int stem = (int)(base_path_extension(name) - name);
    unsigned number = 1;
    do {
        path = base_arena_format(arena, "%s/%.*s-rescued-%u.glb", folder, stem, name, number++);
    } while (base_file_info(path).exists);
    OrrError error;
    if (!edit_execute(editor->document, &(EditCommand){EDIT_SAVE, .text = path}, &error)) {
        base_log(LOG_ERROR, "%s", error.message);
        return false;
    }
    shell_recent_add(editor, path);
    base_log(LOG_WARNING, "The scene is saved as %s", path);
    return true;
}

static void save_now(Editor *editor) {
    const SaveRequest *save = &editor->files.save;
    bool own_path = !save->path.size;
    EditDiskState disk = edit_document_disk_state(editor->document);
    bool lacks_name = own_path && !edit_document_path(editor->document);
    bool conflicts = own_path && !save->force && disk == EDIT_DISK_CHANGED;
    if ((lacks_name || conflicts) && shell_graphics_have_stopped(editor)) {
        rescue(editor);
        return;
    }
    if (lacks_name) {
        shell_file_dialog_open(editor, FILE_DIALOG_SAVE);
        return;
    }
    if (conflicts) {
        shell_ask(
            editor,
            &(Question){"Changed on Disk", {"Save As…", "Overwrite", "Cancel"}, answer_overwrite},
            "Another program has changed %s since you opened it. Overwriting it loses those "
            "changes.",
            shell_document_name(editor));
        return;
    }
    EditCommand command = {
        .kind = EDIT_SAVE,
        .text = own_path ? NULL : base_buffer_text(&save->path),
        .on = save->force || (own_path && disk == EDIT_DISK_MISSING),
    };
    OrrError error;
    if (!edit_execute(editor->document, &command, &error)) {
        shell_stay(editor);
        console_log_add(&editor->log, LOG_ERROR, error.message);
        shell_ask(editor, &(Question){"The Scene Wasn't Saved", {"OK", "Save As…"}, answer_failure},
                  "%s\n\nYour changes are still here, and no file has been altered.",
                  error.message);
        return;
    }
    shell_recent_add(editor, edit_document_path(editor->document));
    editor_notify(editor, NOTICE_SUCCESS, "Saved %s", shell_document_name(editor));
    if (editor->files.departure.stage == DEPARTURE_ASKING) {
        editor->files.departure.stage = DEPARTURE_CONFIRMED;
    }
}

// Leaving

void shell_depart(Editor *editor, Destination to, const char *path) {
    // This request takes the place of any that is still being asked about, or loaded.
    shell_questions_dismiss(editor);
    shell_loading_cancel(&editor->loading);
    editor->file_dialog.open = false;
    Departure *departure = &editor->files.departure;
    departure->to = to;
    departure->stage = DEPARTURE_REQUESTED;
    base_buffer_set_text(&departure->path, path ? path : "");
    editor_request_redraw(editor);
}

void shell_stay(Editor *editor) {
    if (editor->files.departure.stage == DEPARTURE_ASKING) {
        editor->files.departure.to = TO_NOWHERE;
    }
}

void editor_open(Editor *editor, const char *path) {
    shell_depart(editor, TO_FILE, path);
}

static bool answer_unsaved(Editor *editor, const Answer *answer) {
    if (answer->button == 0) {
        shell_save(editor, NULL, false);
    } else if (answer->button == 1) {
        editor->files.departure.stage = DEPARTURE_CONFIRMED;
    } else {
        shell_stay(editor);
    }
    return true;
}

static void continue_departure(Editor *editor) {
    Departure *departure = &editor->files.departure;
    bool unsaved =
        departure->stage == DEPARTURE_REQUESTED && edit_document_modified(editor->document);
    if (unsaved && shell_graphics_have_stopped(editor)) {
        departure->to = rescue(editor) ? departure->to : TO_NOWHERE;
    } else if (unsaved) {
        departure->stage = DEPARTURE_ASKING;
        shell_ask(editor,
                  &(Question){"Unsaved Changes", {"Save", "Don't Save", "Cancel"}, answer_unsaved},
                  "Save the changes to %s before %s?", shell_document_name(editor),
                  departure->to == TO_QUIT ? "quitting" : "closing it");
    }
    if (departure->stage == DEPARTURE_ASKING) {
        return;
    }
    const char *path = base_buffer_text(&departure->path);
    switch (departure->to) {
    case TO_NOWHERE:
        break;
    case TO_NEW_SCENE:
        shell_load(editor, &(LoadRequest){0});
        break;
    case TO_FILE:
        shell_load(editor, &(LoadRequest){.path = path});
        break;
    case TO_RECOVERY:
        shell_load(editor, &(LoadRequest){.path = departure->path.size ? path : NULL,
                                          .untitled = !editor->loading.offer.path,
                                          .recovers = true});
        break;
    case TO_QUIT:
        editor->quit = true;
        break;
    }
    departure->to = TO_NOWHERE;
}

static bool has_request(const Files *files) {
    return files->save.pending ||
           (files->departure.to != TO_NOWHERE && files->departure.stage != DEPARTURE_ASKING);
}

void shell_files_update(Editor *editor) {
    Files *files = &editor->files;
    shell_build_update(editor);
    if (shell_graphics_have_stopped(editor)) {
        // A dialog that can't be seen would swallow Ctrl+S.
        shell_questions_dismiss(editor);
        editor->file_dialog.open = false;
    }
    if (!has_request(files)) {
        return;
    }
    // What is half typed in a field is part of the work. Its panel posts it during this frame.
    files->stopped_typing =
        !files->stopped_typing && ui_is_typing(editor->ui) && !shell_is_typing_in_console(editor);
    if (files->stopped_typing) {
        ui_stop_typing(editor->ui);
        editor_request_redraw(editor);
        return;
    }
    if (files->save.pending) {
        files->save.pending = false;
        save_now(editor);
    }
    if (files->departure.to != TO_NOWHERE) {
        continue_departure(editor);
    }
}

// Commands

static bool run_new(const ScriptCall *call) {
    shell_depart(call->row->user, TO_NEW_SCENE, NULL);
    return true;
}

static bool run_open(const ScriptCall *call) {
    if (call->argument_count) {
        editor_open(call->row->user, call->arguments[0]);
    } else {
        shell_file_dialog_open(call->row->user, FILE_DIALOG_OPEN);
    }
    return true;
}

static bool run_save(const ScriptCall *call) {
    shell_save(call->row->user, NULL, false);
    return true;
}

static bool run_dialog(const ScriptCall *call) {
    shell_file_dialog_open(call->row->user, (FileDialogMode)call->row->variant);
    return true;
}

static bool has_file(const ScriptCall *call) {
    return edit_document_path(call->context) != NULL;
}

static bool answer_revert(Editor *editor, const Answer *answer) {
    if (answer->button == 0) {
        shell_depart(editor, TO_FILE, edit_document_path(editor->document));
        editor->files.departure.stage = DEPARTURE_CONFIRMED;
    }
    return true;
}

static bool run_reload(const ScriptCall *call) {
    Editor *editor = call->row->user;
    if (!has_file(call)) {
        return orr_fail(call->error, "this scene has no file yet");
    }
    if (edit_document_modified(editor->document)) {
        shell_ask(editor, &(Question){"Reload", {"Discard and Reload", "Cancel"}, answer_revert},
                  "Reloading %s discards your unsaved changes.", shell_document_name(editor));
    } else {
        editor_open(editor, edit_document_path(editor->document));
    }
    return true;
}

static bool has_recent(const ScriptCall *call) {
    const Editor *editor = call->row->user;
    return editor->recent.count > 0;
}

static bool run_clear_recent(const ScriptCall *call) {
    shell_recent_clear(call->row->user);
    return true;
}

static bool run_quit(const ScriptCall *call) {
    shell_depart(call->row->user, TO_QUIT, NULL);
    return true;
}

static const ScriptRow rows[] = {
    {"new-file", "New", "File", 100, "file-outline", "Ctrl+N", .help = "Start an empty scene",
     .run = run_new},
    {"open-file", "Open…", "File", 101, "folder-outline", "Ctrl+O", "[FILE]",
     "Open a glTF scene, or an OBJ, FBX or Blender file", run_open},
    {"clear-recent", "Clear Recent Files", "File/Open Recent", 102, "delete-sweep",
     .help = "Forget which scenes were opened", .run = run_clear_recent, .enabled = has_recent},
    {"reload", "Reload from Disk", "File", 103, "reload", .help = "Open the scene's file again",
     .run = run_reload, .enabled = has_file},
    {"save-file", "Save", "File", 200, "content-save", "Ctrl+S",
     .help = "Save the scene, asking where if it has no file", .run = run_save},
    {"save-file-as", "Save As…", "File", 201, "content-save-settings", "Ctrl+Shift+S",
     .help = "Save the scene under another name or in another format", .run = run_dialog,
     .variant = FILE_DIALOG_SAVE},
    {"import-file", "Import…", "File", 300, "file-import", "Ctrl+I",
     .help = "Add the contents of a glTF, OBJ, FBX or Blender file to the scene", .run = run_dialog,
     .variant = FILE_DIALOG_IMPORT},
    {"quit", "Quit", "File", 900, "exit-to-app", "Ctrl+Q", .help = "Close the editor",
     .run = run_quit},
};

void shell_add_file_commands(Editor *editor) {
    shell_commands_add(editor, rows, ORR_COUNT(rows));
}
