#include "editor/shell/banner.h"

UiRect shell_banner_begin(Ui *ui, const char *name, UiRect *area, UiColor color, float strength) {
    UiRect rect = ui_cut_top(area, UI_BAR_HEIGHT + UI_GAP);
    ui_next_rect(ui, rect);
    ui_begin_region(ui, ui_format(ui, "%s Strip", name), 0, 0, UI_REGION_FIXED);
    ui_push_name(ui, name);
    rect = ui_rect_inset(rect, UI_GAP, UI_GAP / 2.0f);
    ui_draw_rect(ui, rect, ui_color_mix(UI_COLOR_WINDOW, color, strength), UI_RADIUS);
    return ui_rect_inset(rect, UI_GAP, UI_GAP);
}

bool shell_banner_button(Ui *ui, UiRect *room, const char *label) {
    ui_next_rect(ui, ui_cut_right(room, ui_button_width(ui, label, (UiButton){0})));
    room->width -= UI_GAP;
    return ui_button(ui, label);
}

void shell_banner_end(Ui *ui, UiRect room, const char *icon, UiColor color, const char *text) {
    UiPoint center = ui_rect_center(ui_cut_left(&room, UI_ROW_HEIGHT + UI_GAP));
    ui_draw_icon(ui, center, icon, UI_ICON_SIZE, color);
    ui_draw_text(ui, room, text, (UiTextStyle){0});
    ui_report(ui, "Message", room, text, UI_STATE_STATIC);
    ui_pop_id(ui);
    ui_end_region(ui);
}
