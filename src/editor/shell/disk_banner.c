/// Telling the user that another program has changed or removed the document's file.

#include "editor/shell/shell.h"
#include "ui/widgets.h"

static FileInfo document_file(const Editor *editor) {
    return base_file_info(edit_document_path(editor->document));
}

static bool same_file(FileInfo a, FileInfo b) {
    return a.exists == b.exists && a.size == b.size && a.modified == b.modified &&
           a.inode == b.inode;
}

bool shell_check_disk(Editor *editor) {
    Files *files = &editor->files;
    EditDiskState disk = edit_document_disk_state(editor->document);
    files->keeping_mine = files->keeping_mine && disk != EDIT_DISK_SAME &&
                          same_file(files->dismissed, document_file(editor));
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

static bool banner_button(Ui *ui, UiRect *room, const char *label) {
    ui_next_rect(ui, ui_cut_right(room, ui_button_width(ui, label, (UiButton){0})));
    room->width -= UI_GAP;
    return ui_button(ui, label);
}

void shell_disk_banner(Editor *editor, UiRect *area) {
    Files *files = &editor->files;
    if (files->disk == EDIT_DISK_SAME) {
        return;
    }
    Ui *ui = editor->ui;
    UiRect rect = ui_cut_top(area, UI_BAR_HEIGHT + UI_GAP);
    ui_next_rect(ui, rect);
    ui_begin_region(ui, "Disk Banner", 0, 0, UI_REGION_FIXED);
    ui_push_name(ui, "Disk");
    rect = ui_rect_inset(rect, UI_GAP, UI_GAP / 2.0f);
    ui_draw_rect(ui, rect, ui_color_mix(UI_COLOR_WINDOW, UI_COLOR_WARNING, 0.22f), UI_RADIUS);
    UiRect room = ui_rect_inset(rect, UI_GAP, UI_GAP);
    bool changed = files->disk == EDIT_DISK_CHANGED;
    if (banner_button(ui, &room, "Save As…")) {
        editor_invoke(editor, "save-file-as");
    }
    if (banner_button(ui, &room, "Keep Mine")) {
        files->keeping_mine = true;
        files->dismissed = document_file(editor);
        editor_request_redraw(editor);
    }
    if (banner_button(ui, &room, changed ? "Reload" : "Save")) {
        editor_invoke(editor, changed ? "reload" : "save-file");
    }
    UiPoint icon = ui_rect_center(ui_cut_left(&room, UI_ROW_HEIGHT + UI_GAP));
    ui_draw_icon(ui, icon, "alert", UI_ICON_SIZE, UI_COLOR_WARNING);
    const char *text = ui_format(ui, "%s was %s by another program.", shell_document_name(editor),
                                 changed ? "changed" : "moved or deleted");
    ui_draw_text(ui, room, text, (UiTextStyle){0});
    ui_report(ui, "Message", room, text, UI_STATE_STATIC);
    ui_pop_id(ui);
    ui_end_region(ui);
}
