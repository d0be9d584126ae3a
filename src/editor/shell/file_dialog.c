#include "base/path.h"
#include "editor/shell/shell.h"
#include "import/import.h"
#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <string.h>

enum { PLACES_WIDTH = 170, TYPE_WIDTH = 190, DATE_WIDTH = 124 };

#define MODEL_EXTENSIONS ".gltf .glb " IMPORT_EXTENSIONS

static const char *const scene_extensions[] = {".gltf", ".glb", NULL};
static const char *const open_types[] = {"Scenes and models", "All files", NULL};
/// In the order of scene_extensions.
static const char *const save_types[] = {"glTF text (.gltf)", "glTF binary (.glb)", NULL};

static const PathRequest modes[FILE_DIALOG_REQUEST] = {
    [FILE_DIALOG_OPEN] = {"Open Scene", "Open", MODEL_EXTENSIONS},
    [FILE_DIALOG_IMPORT] = {"Import Model", "Import", MODEL_EXTENSIONS},
    [FILE_DIALOG_SAVE] = {"Save Scene As", "Save", ".gltf .glb"},
};

void shell_file_dialog_destroy(FileDialog *dialog) {
    base_buffer_free(&dialog->folder);
    base_buffer_free(&dialog->name);
    base_buffer_free(&dialog->location);
    base_buffer_free(&dialog->last_import);
    base_buffer_free(&dialog->to_replace);
    shell_browser_free(&dialog->browser);
}

// What the dialog does

/// The index in scene_extensions, or -1.
static int extension_of(const char *path) {
    for (int i = 0; scene_extensions[i]; i++) {
        if (base_path_has_extension(path, scene_extensions[i])) {
            return i;
        }
    }
    return -1;
}

static const char *resolve(Editor *editor, const char *typed) {
    return shell_browser_resolve(ui_arena(editor->ui),
                                 base_buffer_text(&editor->file_dialog.folder), typed);
}

/// What follows the last slash of the name field.
static const char *typed_name(const FileDialog *dialog) {
    const char *typed = base_buffer_text(&dialog->name);
    const char *slash = strrchr(typed, '/');
    return slash ? slash + 1 : typed;
}

static const char *typed_folder(Editor *editor) {
    const char *typed = base_buffer_text(&editor->file_dialog.name);
    return base_arena_copy(ui_arena(editor->ui), typed, typed_name(&editor->file_dialog) - typed);
}

/// Makes the list follow the name field. When opening, the name narrows it too.
static void refresh(Editor *editor, bool reread) {
    FileDialog *dialog = &editor->file_dialog;
    const char *folder = resolve(editor, typed_folder(editor));
    if (reread || strcmp(folder, dialog->browser.folder) != 0) {
        shell_browser_read(&dialog->browser, folder);
    }
    bool saving = dialog->mode == FILE_DIALOG_SAVE;
    BrowserFilter filter = {
        .extensions = saving || dialog->type == 0 ? dialog->request.extensions : NULL,
        .search = saving ? "" : typed_name(dialog),
        .hidden = base_cvar_bool(editor->preferences.values, "files.show_hidden"),
    };
    shell_browser_filter(&dialog->browser, &filter);
    dialog->row = *filter.search && dialog->browser.rows.count ? 0 : SIZE_MAX;
    dialog->list = (UiList){0};
    dialog->error.message[0] = 0;
    editor_request_redraw(editor);
}

/// A name that is being saved under comes along.
static void go_to(Editor *editor, const char *folder) {
    FileDialog *dialog = &editor->file_dialog;
    const char *name = dialog->mode == FILE_DIALOG_SAVE ? typed_name(dialog) : "";
    base_buffer_set_text(&dialog->name, ui_format(editor->ui, "%s", name));
    base_buffer_set_text(&dialog->folder, folder);
    dialog->wants_focus = true;
    refresh(editor, true);
}

static const char *first_folder(Editor *editor) {
    const FileDialog *dialog = &editor->file_dialog;
    Arena *arena = ui_arena(editor->ui);
    if (dialog->mode == FILE_DIALOG_IMPORT && dialog->last_import.size) {
        return base_path_folder(arena, base_buffer_text(&dialog->last_import));
    }
    const char *path = edit_document_path(editor->document);
    path = path || !editor->recent.count ? path : editor->recent.items[0];
    const char *folder = path ? base_path_folder(arena, path) : NULL;
    return folder && base_file_info(folder).is_folder ? folder : base_path_working_folder(arena);
}

/// Whoever furnishes from a kit carries on from where they were.
static void select_last_import(FileDialog *dialog) {
    const char *name = base_path_name(base_buffer_text(&dialog->last_import));
    for (size_t i = 0; i < dialog->browser.rows.count; i++) {
        if (strcmp(dialog->browser.rows.items[i].entry->name, name) == 0) {
            dialog->row = i;
            ui_list_reveal(&dialog->list, i);
        }
    }
}

void shell_file_dialog_open(Editor *editor, FileDialogMode mode) {
    FileDialog *dialog = &editor->file_dialog;
    const char *path = edit_document_path(editor->document);
    dialog->open = true;
    dialog->mode = mode;
    dialog->request = modes[mode];
    dialog->type = mode == FILE_DIALOG_SAVE && path && extension_of(path) == 1;
    base_buffer_set_text(&dialog->name, path ? base_path_name(path) : "Untitled.gltf");
    go_to(editor, first_folder(editor));
    if (mode == FILE_DIALOG_IMPORT) {
        select_last_import(dialog);
    }
}

static const char *keep(const char *text) {
    return text ? orr_name_text(orr_name(text)) : NULL;
}

void editor_choose_path(Editor *editor, const PathRequest *request) {
    FileDialog *dialog = &editor->file_dialog;
    const char *start = request->start;
    dialog->open = true;
    dialog->mode = request->new_name ? FILE_DIALOG_SAVE : FILE_DIALOG_REQUEST;
    dialog->request = *request;
    dialog->request.title = keep(request->title);
    dialog->request.new_name = keep(request->new_name);
    dialog->type = request->new_name && extension_of(request->new_name) == 1;
    base_buffer_set_text(&dialog->name, request->new_name ? request->new_name : "");
    go_to(editor, start && base_file_info(start).is_folder ? start : first_folder(editor));
}

void editor_forget_path_request(Editor *editor, const void *user) {
    FileDialog *dialog = &editor->file_dialog;
    dialog->open &= dialog->request.user != user;
}

static void fulfil(Editor *editor, const char *path) {
    FileDialog *dialog = &editor->file_dialog;
    dialog->open = false;
    dialog->request.chosen(editor, dialog->request.user, path);
    editor_request_redraw(editor);
}

static void write_to(Editor *editor, const char *path) {
    if (editor->file_dialog.request.chosen) {
        fulfil(editor, path);
    } else {
        editor->file_dialog.open = false;
        shell_save(editor, path, true);
    }
}

static bool answer_replace(Editor *editor, const Answer *answer) {
    FileDialog *dialog = &editor->file_dialog;
    if (answer->button == 0) {
        write_to(editor, base_buffer_text(&dialog->to_replace));
    }
    return true;
}

/// The extension of a request to write something other than a scene, or NULL.
static const char *own_extension(const FileDialog *dialog) {
    const char *name = dialog->request.new_name;
    return name && *base_path_extension(name) && extension_of(name) < 0 ? base_path_extension(name)
                                                                        : NULL;
}

static void accept_for_saving(Editor *editor, const char *path) {
    FileDialog *dialog = &editor->file_dialog;
    const char *own = own_extension(dialog);
    if (own ? !base_path_has_extension(path, own) : extension_of(path) < 0) {
        path = ui_format(editor->ui, "%s%s", path, own ? own : scene_extensions[dialog->type]);
    }
    const char *folder = base_path_folder(ui_arena(editor->ui), path);
    if (!base_file_info(folder).is_folder) {
        orr_fail(&dialog->error, "There is no folder %s.", folder);
    } else if (base_file_info(path).exists && dialog->request.chosen &&
               !dialog->request.may_replace) {
        orr_fail(&dialog->error, "%s already exists. Choose another name.", base_path_name(path));
    } else if (base_file_info(path).exists) {
        base_buffer_set_text(&dialog->to_replace, path);
        shell_ask(editor, &(Question){"Replace File", {"Replace", "Cancel"}, answer_replace},
                  "%s already exists in %s. Replace it?", base_path_name(path), folder);
    } else {
        write_to(editor, path);
    }
}

static void accept(Editor *editor, const char *path) {
    FileDialog *dialog = &editor->file_dialog;
    FileInfo info = base_file_info(path);
    editor_request_redraw(editor);
    if (info.is_folder) {
        go_to(editor, path);
    } else if (dialog->mode == FILE_DIALOG_SAVE) {
        accept_for_saving(editor, path);
    } else if (!info.exists) {
        orr_fail(&dialog->error, "There is no file %s.", path);
    } else if (dialog->mode == FILE_DIALOG_REQUEST) {
        fulfil(editor, path);
    } else if (dialog->mode == FILE_DIALOG_OPEN) {
        editor_open(editor, path);
    } else {
        dialog->open = false;
        base_buffer_set_text(&dialog->last_import, path);
        vec3s position = editor_spawn_position(editor);
        editor_place_files(editor, &path, 1, &(EditCommand){EDIT_IMPORT, .position = &position});
    }
}

static const FolderEntry *selected_entry(const FileDialog *dialog) {
    const Browser *browser = &dialog->browser;
    return dialog->row < browser->rows.count ? browser->rows.items[dialog->row].entry : NULL;
}

/// Takes the selected row, or else what was typed. A folder is gone into, unless it may be taken.
static void submit(Editor *editor, bool takes_folder) {
    FileDialog *dialog = &editor->file_dialog;
    const FolderEntry *entry = selected_entry(dialog);
    const char *typed = resolve(editor, base_buffer_text(&dialog->name));
    bool typed_exactly = dialog->mode != FILE_DIALOG_SAVE && dialog->row == 0 &&
                         *typed_name(dialog) && base_file_info(typed).exists;
    const char *path = entry && !typed_exactly ? base_path_join(ui_arena(editor->ui),
                                                                dialog->browser.folder, entry->name)
                                               : typed;
    if (takes_folder && base_file_info(path).is_folder) {
        fulfil(editor, path);
    } else if (path != typed) {
        accept(editor, path);
    } else if (dialog->name.size) {
        dialog->name.size = base_file_info(typed).is_folder ? 0 : dialog->name.size;
        accept(editor, typed);
    }
}

// Its widgets

static bool answer_new_folder(Editor *editor, const Answer *answer) {
    if (answer->button != 0) {
        return true;
    }
    if (!*answer->name) {
        return orr_fail(answer->error, "A folder needs a name.");
    }
    const char *path =
        base_path_join(ui_arena(editor->ui), editor->file_dialog.browser.folder, answer->name);
    if (!base_folder_create(path, answer->error)) {
        return false;
    }
    go_to(editor, path);
    return true;
}

static void location_bar(Editor *editor, UiRect rect) {
    Ui *ui = editor->ui;
    FileDialog *dialog = &editor->file_dialog;
    ui_next_rect(ui, ui_cut_left(&rect, UI_ROW_HEIGHT));
    if (ui_icon_button(ui, "Parent Folder", "arrow-up")) {
        go_to(editor, base_path_folder(ui_arena(ui), dialog->browser.folder));
    }
    bool hidden = base_cvar_bool(editor->preferences.values, "files.show_hidden");
    ui_next_rect(ui, ui_cut_right(&rect, UI_ROW_HEIGHT));
    if (ui_icon_toggle(ui, "Show Hidden Files", hidden ? "eye" : "eye-off", &hidden)) {
        base_cvar_set(editor->preferences.values, "files.show_hidden", hidden);
        refresh(editor, true);
    }
    if (dialog->mode == FILE_DIALOG_SAVE) {
        rect.width -= UI_GAP;
        ui_next_rect(ui, ui_cut_right(&rect, UI_ROW_HEIGHT));
        if (ui_icon_button(ui, "New Folder", "folder-plus")) {
            shell_ask(editor,
                      &(Question){"New Folder", {"Create", "Cancel"}, answer_new_folder, ""},
                      "Make a folder in %s.", dialog->browser.folder);
        }
    }
    base_buffer_set_text(&dialog->location, dialog->browser.folder);
    ui_next_rect(ui, ui_rect_inset(rect, UI_GAP, 0));
    if (ui_text_field(ui, "Folder", &dialog->location, (UiTextField){.icon = "folder-outline"})
            .submitted) {
        const char *path = resolve(editor, base_buffer_text(&dialog->location));
        if (base_path_has_any_extension(path, MODEL_EXTENSIONS)) {
            accept(editor, path);
        } else {
            go_to(editor, path);
        }
    }
}

static void on_row_selected(Editor *editor) {
    FileDialog *dialog = &editor->file_dialog;
    const FolderEntry *entry = selected_entry(dialog);
    if (entry && dialog->mode == FILE_DIALOG_SAVE && !entry->info.is_folder) {
        base_buffer_set_text(&dialog->folder, dialog->browser.folder);
        base_buffer_set_text(&dialog->name, entry->name);
    }
}

static UiItem file_row(Ui *ui, const FileDialog *dialog, size_t index) {
    const FolderEntry *entry = dialog->browser.rows.items[index].entry;
    bool is_folder = entry->info.is_folder;
    bool is_scene = base_path_has_any_extension(entry->name, MODEL_EXTENSIONS);
    UiRect rect = ui_list_row_rect(ui, &dialog->list, index);
    bool dated = rect.width > 3 * DATE_WIDTH;
    UiRow row = {
        .icon = is_folder  ? "folder"
                : is_scene ? "cube-outline"
                           : "file-outline",
        .icon_color = is_folder  ? UI_COLOR_WARNING
                      : is_scene ? UI_COLOR_ACCENT
                                 : 0,
        .detail = is_folder ? NULL : shell_size_text(ui, entry->info.size),
        .reserved = dated ? DATE_WIDTH : 0,
        .selected = index == dialog->row,
    };
    ui_next_rect(ui, rect);
    UiItem item = ui_row(ui, entry->name, row).item;
    if (dated) {
        ui_draw_text(ui, ui_rect_inset(rect, UI_PADDING, 0),
                     shell_date_text(ui, entry->info.modified),
                     (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT, UI_ALIGN_RIGHT});
    }
    return item;
}

static void file_list(Editor *editor, UiRect rect) {
    Ui *ui = editor->ui;
    FileDialog *dialog = &editor->file_dialog;
    const Browser *browser = &dialog->browser;
    bool chosen = false;
    ui_next_rect(ui, rect);
    ui_begin_region(ui, "Files", 0, 0, UI_REGION_SUNKEN | UI_REGION_FIXED);
    if (!browser->readable) {
        ui_empty_state(ui, "folder-remove", "This folder can't be read", browser->error.message,
                       NULL);
    } else if (!browser->rows.count) {
        ui_empty_state(ui, "folder-outline",
                       dialog->mode == FILE_DIALOG_REQUEST ? "Nothing to list here"
                                                           : "No scenes to list here",
                       "Choose another folder, or type a path below.", NULL);
    } else {
        ui_begin_list(ui, "Rows", &dialog->list, browser->rows.count);
        for (size_t i = dialog->list.first; i < dialog->list.end; i++) {
            UiItem item = file_row(ui, dialog, i);
            if (item.pressed) {
                dialog->row = i;
                on_row_selected(editor);
            }
            chosen |= item.double_clicked;
            dialog->wants_focus |= item.clicked;
        }
        ui_end_list(ui);
    }
    ui_end_region(ui);
    if (chosen) {
        submit(editor, false);
    }
}

/// Finishes the name with the selected row, or else with the first that starts with it.
static void complete(Editor *editor) {
    FileDialog *dialog = &editor->file_dialog;
    const FolderEntry *entry = selected_entry(dialog);
    const char *start = typed_name(dialog);
    BASE_EACH (row, &dialog->browser.rows) {
        if (!entry && strncmp(row->entry->name, start, strlen(start)) == 0) {
            entry = row->entry;
        }
    }
    if (entry) {
        base_buffer_set_text(&dialog->name,
                             ui_format(editor->ui, "%s%s%s", typed_folder(editor), entry->name,
                                       entry->info.is_folder ? "/" : ""));
        refresh(editor, false);
    }
}

static void name_field(Editor *editor, UiRect rect) {
    Ui *ui = editor->ui;
    FileDialog *dialog = &editor->file_dialog;
    bool saving = dialog->mode == FILE_DIALOG_SAVE;
    if (dialog->wants_focus || ui_popup_appearing(ui)) {
        dialog->wants_focus = false;
        ui_focus_next(ui);
    }
    UiTextField field = {
        .hint = saving ? "A name or a path" : "Type to filter, or a path. Tab completes.",
        .invalid = dialog->error.message[0] != 0,
        .keeps_focus = true,
        .keeps_tab = true,
    };
    ui_next_rect(ui, rect);
    UiEdit edit = ui_text_field(ui, "Name", &dialog->name, field);
    const char *typed = ui_format(ui, "%s", base_buffer_text(&dialog->name));
    if (edit.changed) {
        int extension = extension_of(base_buffer_text(&dialog->name));
        dialog->type = saving && extension >= 0 ? extension : dialog->type;
        refresh(editor, false);
    }
    if (edit.submitted) {
        submit(editor, dialog->request.folders && !dialog->name.size && !selected_entry(dialog));
    } else if (edit.key == KEY_TAB) {
        complete(editor);
    } else if (ui_pending_key(ui) == (MOD_ALT | KEY_UP)) {
        go_to(editor, base_path_folder(ui_arena(ui), dialog->browser.folder));
    } else if (ui_list_navigate(&dialog->list, edit.key, &dialog->row)) {
        on_row_selected(editor);
    }
    // While it is typed in, the field keeps a copy of its text, which has to follow.
    const char *name = ui_format(ui, "%s", base_buffer_text(&dialog->name));
    if (edit.active && strcmp(name, typed) != 0) {
        ui_replace_text(ui, &dialog->name, name);
    }
}

static void type_list(Editor *editor, UiRect rect) {
    Ui *ui = editor->ui;
    FileDialog *dialog = &editor->file_dialog;
    bool saving = dialog->mode == FILE_DIALOG_SAVE;
    ui_next_rect(ui, rect);
    if (!ui_combo(ui, "Type", &dialog->type, saving ? save_types : open_types)) {
        return;
    }
    const char *name = base_buffer_text(&dialog->name);
    if (saving && extension_of(name) >= 0) {
        dialog->name.size -= strlen(base_path_extension(name));
        base_buffer_append_text(&dialog->name, scene_extensions[dialog->type]);
    }
    refresh(editor, false);
}

static bool footer_button(Ui *ui, UiRect *room, const char *label, UiButtonKind kind) {
    ui_next_rect(ui, ui_cut_right(room, 88));
    room->width -= UI_PADDING;
    return ui_button_with(ui, label, (UiButton){.kind = kind});
}

static void footer(Editor *editor, UiRect room) {
    Ui *ui = editor->ui;
    FileDialog *dialog = &editor->file_dialog;
    const char *message = dialog->error.message;
    if (footer_button(ui, &room, "Cancel", UI_BUTTON_NORMAL)) {
        dialog->open = false;
        shell_stay(editor);
    }
    if (footer_button(ui, &room, dialog->request.verb, UI_BUTTON_PRIMARY)) {
        submit(editor, dialog->request.folders);
    }
    ui_draw_text(ui, room, message, (UiTextStyle){.color = UI_COLOR_ERROR});
    ui_report(ui, "Problem", room, message, UI_STATE_STATIC);
}

void shell_file_dialog(Editor *editor) {
    Ui *ui = editor->ui;
    FileDialog *dialog = &editor->file_dialog;
    bool stays = true;
    if (ui_begin_dialog(ui, dialog->request.title, &stays, (UiDialog){820, 540})) {
        UiRect room = ui_available(ui);
        UiRect top = ui_cut_top(&room, UI_ROW_HEIGHT);
        UiRect buttons = ui_cut_bottom(&room, UI_ROW_HEIGHT);
        room.height -= UI_PADDING;
        UiRect name = ui_cut_bottom(&room, UI_ROW_HEIGHT);
        bool typed = dialog->mode != FILE_DIALOG_REQUEST && !own_extension(dialog);
        UiRect type = ui_cut_right(&name, typed ? TYPE_WIDTH : 0);
        name.width -= typed ? UI_PADDING : 0;
        room = ui_rect_inset(room, 0, UI_PADDING);
        location_bar(editor, top);
        const char *place =
            shell_places(editor, ui_cut_left(&room, PLACES_WIDTH), dialog->browser.folder);
        if (place) {
            go_to(editor, place);
        }
        ui_cut_left(&room, UI_PADDING);
        file_list(editor, room);
        name_field(editor, name);
        if (typed) {
            type_list(editor, type);
        }
        footer(editor, buttons);
        ui_end_dialog(ui);
    }
    if (!stays) {
        dialog->open = false;
        shell_stay(editor);
    }
}
