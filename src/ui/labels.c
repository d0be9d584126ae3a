/// Widgets that only show something.
#include "ui/internal.h"
#include "ui/widgets.h"

#include <math.h>

/// Centres the first line of wrapped text on a row.
#define WRAP_MARGIN ((UI_ROW_HEIGHT - UI_LINE_HEIGHT) / 2.0f)

static void show_text(Ui *ui, const char *label, const char *text, UiTextStyle style) {
    UiRect rect;
    if (style.wrap) {
        float height = ui_text_height(ui, text, style.font, ui_fill_width(ui));
        rect = ui_place(ui, 0, height + 2 * WRAP_MARGIN);
    } else {
        float width = fmaxf(ui_text_width(ui, text, style.font), 1);
        rect = ui_place(ui, style.align == UI_ALIGN_LEFT ? width : 0, UI_ROW_HEIGHT);
    }
    ui_passive_item(ui, ui_id(ui, label), label, rect);
    if (!ui_draw_text(ui, ui_rect_inset(rect, 0, style.wrap ? WRAP_MARGIN : 0), text, style)) {
        ui_tooltip(ui, text, 0);
    }
}

void ui_text_styled(Ui *ui, const char *text, UiTextStyle style) {
    show_text(ui, text, text, style);
}

void ui_text(Ui *ui, const char *text) {
    ui_text_styled(ui, text, (UiTextStyle){0});
}

void ui_note(Ui *ui, const char *text) {
    ui_text_styled(ui, text, (UiTextStyle){.color = UI_COLOR_TEXT_DIM, .wrap = true});
}

void ui_heading(Ui *ui, const char *text) {
    ui_text_styled(ui, text, (UiTextStyle){.font = UI_FONT_BOLD});
}

void ui_value(Ui *ui, const char *label, const char *text) {
    show_text(ui, label, text, (UiTextStyle){0});
    ui_describe(ui, text, UI_STATE_VALUE);
}

void ui_icon(Ui *ui, const char *icon, UiColor color) {
    UiRect rect = ui_place(ui, UI_ICON_SIZE, UI_ROW_HEIGHT);
    ui_passive_item(ui, ui_id(ui, icon ? icon : ""), NULL, rect);
    ui_draw_icon(ui, ui_rect_center(rect), icon, UI_ICON_SIZE, color);
}

void ui_banner(Ui *ui, const char *icon, UiColor color, const char *text) {
    color = color ? color : UI_COLOR_ACCENT;
    float indent = icon ? UI_ICON_SIZE + UI_PADDING : 0;
    float height =
        ui_text_height(ui, text, UI_FONT_BODY, ui_fill_width(ui) - 2 * UI_PADDING - indent);
    UiRect rect = ui_place(ui, 0, height + 2 * UI_PADDING);
    ui_passive_item(ui, ui_id(ui, text), text, rect);
    ui_draw_rect(ui, rect, ui_color_fade(color, 0.12f), UI_RADIUS);
    ui_draw_outline(ui, rect, ui_color_fade(color, 0.35f), UI_RADIUS, 1);
    UiRect inside = ui_rect_inset(rect, UI_PADDING, UI_PADDING);
    UiPoint center = {inside.x + UI_ICON_SIZE / 2.0f, inside.y + UI_LINE_HEIGHT / 2.0f};
    ui_draw_icon(ui, center, icon, UI_ICON_SIZE, color);
    ui_cut_left(&inside, indent);
    ui_draw_text(ui, inside, text, (UiTextStyle){.wrap = true});
}

static void empty_state_text(Ui *ui, UiRect *column, const char *text, UiFont font, UiColor color) {
    if (text) {
        UiRect rect = ui_cut_top(column, ui_text_height(ui, text, font, column->width) + UI_GAP);
        ui_draw_text(ui, rect, text, (UiTextStyle){font, color, UI_ALIGN_CENTER, .wrap = true});
        ui_report(ui, text, rect, NULL, 0);
    }
}

bool ui_empty_state(Ui *ui, const char *icon, const char *title, const char *hint,
                    const char *action) {
    const float icon_size = 36;
    UiRect area = ui->next.has_rect ? ui_place(ui, 0, 0) : ui_available(ui);
    float width = BASE_CLAMP(area.width - 4 * UI_PADDING, UI_ROW_HEIGHT, 300);
    float height = (title ? ui_text_height(ui, title, UI_FONT_BOLD, width) + UI_GAP : 0) +
                   (hint ? ui_text_height(ui, hint, UI_FONT_BODY, width) + UI_GAP : 0) +
                   (action ? UI_PADDING + UI_ROW_HEIGHT : 0);
    bool has_icon = icon && height + icon_size + 3 * UI_PADDING < area.height;
    height += has_icon ? icon_size + UI_PADDING : 0;
    UiRect column = {area.x + (area.width - width) / 2,
                     area.y + floorf(fmaxf(area.height - height, 0) * 0.45f), width, height};
    Layout *layout = ui->scope->layout;
    layout->content_bottom = fmaxf(layout->content_bottom, column.y + height);

    if (has_icon) {
        ui_draw_icon(ui, ui_rect_center(ui_cut_top(&column, icon_size)), icon, icon_size,
                     0x565b66ffu);
        ui_cut_top(&column, UI_PADDING);
    }
    empty_state_text(ui, &column, title, UI_FONT_BOLD, UI_COLOR_TEXT_DIM);
    empty_state_text(ui, &column, hint, UI_FONT_BODY, UI_COLOR_TEXT_FAINT);
    if (!action) {
        return false;
    }
    float spare = fmaxf(width - ui_button_width(ui, action, (UiButton){0}), 0);
    ui_next_rect(ui, ui_rect_inset(ui_cut_bottom(&column, UI_ROW_HEIGHT), spare / 2, 0));
    return ui_button(ui, action);
}

void ui_progress(Ui *ui, const char *label, float fraction) {
    UiRect rect = ui_place(ui, 0, UI_ROW_HEIGHT);
    UiItem item = ui_passive_item(ui, ui_id(ui, label), label, rect);
    UiRect track = ui_rect_inset(rect, 0, (rect.height - 6) / 2);
    UiRect bar = track;
    if (fraction < 0) {
        bar.width = track.width / 4;
        bar.x += (track.width - bar.width) * (float)(0.5 - 0.5 * cos(ui->time * 3));
        ui_request_frame(ui, item.visible ? 1.0 / 30 : INFINITY);
    } else {
        bar.width *= fminf(fraction, 1);
        ui_describe(ui, ui_format(ui, "%.0f%%", fminf(fraction, 1) * 100), UI_STATE_VALUE);
    }
    ui_draw_rect(ui, track, UI_COLOR_BUTTON, 3);
    ui_draw_rect(ui, bar, UI_COLOR_ACCENT, 3);
}
