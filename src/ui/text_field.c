#include "ui/typing.h"
#include "ui/widgets.h"

void ui_replace_text(Ui *ui, Buffer *text, const char *replacement) {
    replacement = ui_copy(ui, replacement);
    base_buffer_set_text(text, replacement);
    if (ui->typing.id) {
        ui_editor_select_all(&ui->typing.editor);
        ui_editor_insert(&ui->typing.editor, replacement);
        ui->typing.recentre = true;
        ui_request_frame(ui, 0);
    }
}

static bool clear_button(Ui *ui, const char *label, UiRect rect) {
    LastItem field = ui->last;
    ui_push_name(ui, label);
    UiItem item = ui_area(ui, "Clear", rect);
    ui_draw_icon(ui, ui_rect_center(rect), "close-circle", 14,
                 item.hovered ? UI_COLOR_TEXT : UI_COLOR_TEXT_FAINT);
    ui_pop_id(ui);
    ui->last = field;
    return item.clicked;
}

/// Inside a popup, the keys that end typing go on to close it or to choose from it.
static bool popup_wants_key(const Ui *ui, UiEdit edit, const UiTextField *field) {
    const Popup *popup = ui_find_popup(ui, ui->scope->popup);
    if (!popup || (edit.key & ~MOD_SHIFT) == KEY_TAB) {
        return false;
    }
    if (popup->kind != POPUP_DIALOG) {
        return true;
    }
    if (edit.escaped) {
        return !field->clearable || !ui->typing.editor.text.size;
    }
    return edit.submitted && !field->keeps_focus && !field->clearable;
}

static UiEdit edit_text(Ui *ui, UiItem item, UiRect rect, Buffer *text, const UiTextField *field) {
    UiEdit edit = ui_typing_update(ui, item, rect, field);
    if ((edit.key || edit.submitted || edit.escaped) && !popup_wants_key(ui, edit, field)) {
        ui->key = 0;
    }
    bool touched = ui->typing.began || edit.ended;
    if (!field->mixed || touched) {
        base_buffer_set_text(
            text, base_buffer_text(edit.escaped ? &ui->typing.original : &ui->typing.editor.text));
    }
    return edit;
}

UiEdit ui_text_field(Ui *ui, const char *label, Buffer *text, UiTextField field) {
    const float margin = (UI_ROW_HEIGHT - UI_LINE_HEIGHT) / 2.0f;
    bool multiline = field.lines > 1;
    UiRect rect = ui_place(
        ui, 0, multiline ? (float)field.lines * UI_LINE_HEIGHT + 2 * margin : UI_ROW_HEIGHT);
    UiId id = ui_id(ui, label);
    UiItem item = ui_item(ui, id, label, rect);
    UiRect inside = ui_rect_inset(rect, 0, multiline ? margin : 0);
    UiRect lead = ui_cut_left(&inside, field.icon ? UI_ROW_HEIGHT + 2 : UI_PADDING);
    UiRect tail = ui_cut_right(&inside, field.clearable && text->size ? UI_ROW_HEIGHT : UI_PADDING);

    UiEdit edit = {0};
    if (ui_typing_claim(ui, id, field.mixed ? "" : base_buffer_text(text), item.pressed)) {
        edit = edit_text(ui, item, inside, text, &field);
    }
    UiColor outline = field.invalid ? UI_COLOR_ERROR : edit.active ? UI_COLOR_ACCENT : 0;
    ui_draw_well(ui, rect, item.hovered, outline);
    ui_draw_icon(ui, ui_rect_center(lead), field.icon, UI_ICON_SIZE, UI_COLOR_TEXT_FAINT);
    if (edit.active) {
        ui_typing_draw(ui, inside, &field);
    } else {
        ui_typing_draw_idle(ui, inside, base_buffer_text(text), &field);
    }
    if (item.hovered) {
        ui->cursor = CURSOR_TEXT;
    }
    if (field.clearable && text->size && clear_button(ui, label, tail)) {
        text->size = 0;
        edit = (UiEdit){.began = true, .changed = true, .ended = true, .elements = 1};
        ui->typing.next = id;
    }
    edit.active |= ui->typing.next == id;
    bool mixed = field.mixed && !edit.active;
    ui_describe(ui, mixed ? MIXED_TEXT : base_buffer_text(text),
                (edit.active ? UI_STATE_FOCUSED : 0) | (mixed ? UI_STATE_MIXED : 0));
    return edit;
}

UiEdit ui_search_field(Ui *ui, const char *label, Buffer *text, const char *hint) {
    bool had_text = text->size > 0;
    UiEdit edit = ui_text_field(ui, label, text,
                                (UiTextField){.hint = hint, .icon = "magnify", .clearable = true});
    if (edit.escaped) {
        text->size = 0;
        edit.changed = edit.ended = had_text;
        edit.cancelled = false;
    }
    return edit;
}
