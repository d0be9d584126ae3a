/// Telling the user that another program has changed or removed the document's file, or that its
/// journal can't be written.

#include "base/disk.h"
#include "editor/shell/banner.h"
#include "editor/shell/shell.h"

#include <string.h>

#define WARNING_STRENGTH 0.22f

static FileInfo document_file(const Editor *editor) {
    return base_file_info(edit_document_path(editor->document));
}

static bool check_journal(Editor *editor) {
    const char *failure = edit_document_protect(editor->document);
    // The console has the whole message. Its path differs with each try, and would hide the cause.
    const char *cause = !failure ? "" : strrchr(failure, ':') ? strrchr(failure, ':') + 2 : failure;
    bool differs = strcmp(cause, base_buffer_text(&editor->files.unprotected)) != 0;
    if (differs) {
        base_buffer_set_text(&editor->files.unprotected, cause);
    }
    return differs;
}

static bool check_file(Editor *editor) {
    Files *files = &editor->files;
    EditDiskState disk = edit_document_disk_state(editor->document);
    files->keeping_mine = files->keeping_mine && disk != EDIT_DISK_SAME &&
                          base_file_same_version(files->dismissed, document_file(editor));
    disk = files->keeping_mine ? EDIT_DISK_SAME : disk;
    if (disk == files->disk) {
        return false;
    }
    files->disk = disk;
    bool busy = editor->questions.count || editor->file_dialog.open || editor_is_loading(editor) ||
                editor->play.stage != PLAY_IDLE;
    if (disk == EDIT_DISK_CHANGED && !busy && !edit_document_modified(editor->document) &&
        base_cvar_bool(editor->preferences.values, "files.auto_reload")) {
        editor_open(editor, edit_document_path(editor->document));
    }
    return true;
}

bool shell_check_disk(Editor *editor) {
    bool journal_differs = check_journal(editor);
    return check_file(editor) || journal_differs;
}

static void file_banner(Editor *editor, UiRect *area) {
    Files *files = &editor->files;
    Ui *ui = editor->ui;
    UiRect room = shell_banner_begin(ui, "Disk", area, UI_COLOR_WARNING, WARNING_STRENGTH);
    bool changed = files->disk == EDIT_DISK_CHANGED;
    if (shell_banner_button(ui, &room, "Save As…")) {
        editor_invoke(editor, "save-file-as");
    }
    if (shell_banner_button(ui, &room, "Keep Mine")) {
        files->keeping_mine = true;
        files->dismissed = document_file(editor);
        editor_request_redraw(editor);
    }
    if (shell_banner_button(ui, &room, changed ? "Reload" : "Save")) {
        editor_invoke(editor, changed ? "reload" : "save-file");
    }
    shell_banner_end(ui, room, "alert", UI_COLOR_WARNING,
                     ui_format(ui, "%s was %s by another program.", shell_document_name(editor),
                               changed ? "changed" : "moved or deleted"));
}

static void journal_banner(Editor *editor, UiRect *area) {
    Ui *ui = editor->ui;
    UiRect room = shell_banner_begin(ui, "Journal", area, UI_COLOR_WARNING, WARNING_STRENGTH);
    if (shell_banner_button(ui, &room, "Save")) {
        editor_invoke(editor, "save-file");
    }
    shell_banner_end(ui, room, "alert", UI_COLOR_WARNING,
                     ui_format(ui,
                               "Unsaved changes won't survive a crash, since the journal can't be "
                               "written: %s.",
                               base_buffer_text(&editor->files.unprotected)));
}

void shell_disk_banner(Editor *editor, UiRect *area) {
    if (editor->files.disk != EDIT_DISK_SAME) {
        file_banner(editor, area);
    }
    if (editor->files.unprotected.size) {
        journal_banner(editor, area);
    }
}
