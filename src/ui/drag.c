/// Drag and drop.
#include "ui/internal.h"
#include "ui/list.h"

#include <math.h>

#define REST_SECONDS 0.4

bool ui_drag_source(Ui *ui, const char *type, const void *data, size_t size, const char *icon,
                    const char *text) {
    UiItem item = ui->last.item;
    Drag *drag = &ui->drag;
    if (!item.held || item.button != MOUSE_LEFT || !ui->mouse.dragged[MOUSE_LEFT]) {
        return false;
    }
    if (!ui->active_dragged) {
        ui->active_dragged = true;
        drag->type = orr_name(type);
        drag->icon = icon ? orr_name(icon) : 0;
        drag->data.size = drag->text.size = 0;
        base_buffer_append(&drag->data, data, size);
        base_buffer_append_text(&drag->text, text ? text : "");
        ui_request_frame(ui, 0);
    }
    return drag->type != 0;
}

const void *ui_dragged(const Ui *ui, const char *type, size_t *size) {
    if (!ui->drag.type || ui->drag.type != orr_name(type)) {
        return NULL;
    }
    if (size) {
        *size = ui->drag.data.size;
    }
    return base_buffer_text(&ui->drag.data);
}

const void *ui_drop_target(Ui *ui, const char *type, size_t *size) {
    bool over = !ui->scope->disabled && ui_mouse_over(ui, ui->last.item.rect);
    return over ? ui_dragged(ui, type, size) : NULL;
}

bool ui_drag_rests(Ui *ui) {
    Drag *drag = &ui->drag;
    if (!drag->type || !ui_mouse_over(ui, ui->last.item.rect)) {
        drag->resting_on = drag->resting_on == ui->last.id ? 0 : drag->resting_on;
        return false;
    }
    if (drag->resting_on != ui->last.id) {
        drag->resting_on = ui->last.id;
        drag->resting_since = ui->time;
    }
    return ui_timer_done(ui, drag->resting_since + REST_SECONDS);
}

bool ui_drop_accept(Ui *ui, UiRect mark) {
    // Above whatever is drawn next, such as the following row.
    UiRect clip = ui->scope->clip;
    ui_push_layer(ui, LAYER_POINTER - 1, ui_pop_scope)->clip = clip;
    if (mark.height > 0) {
        ui_draw_rect(ui, mark, ui_color_fade(UI_COLOR_ACCENT, mark.height > 64 ? 0 : 0.15f),
                     UI_RADIUS);
        ui_draw_outline(ui, mark, UI_COLOR_ACCENT, UI_RADIUS, 2);
    } else if (mark.width > 0) {
        ui_draw_rect(ui, ui_rect_inset(mark, 0, -1), UI_COLOR_ACCENT, 0);
        ui_draw_disc(ui, (UiPoint){mark.x, mark.y}, 3, UI_COLOR_ACCENT);
    }
    ui_pop_scope(ui);
    bool dropped = ui->drag.type && ui->mouse.released[MOUSE_LEFT];
    ui->drag.type = dropped ? 0 : ui->drag.type;
    return dropped;
}

void ui_drop_refuse(Ui *ui, const char *reason) {
    ui->drag.refusal = ui_copy(ui, reason ? reason : "Can't drop here");
}

static void draw_drag(Ui *ui, const Drag *drag) {
    const char *text = drag->refusal ? drag->refusal : base_buffer_text(&drag->text);
    const char *icon = drag->refusal ? "block-helper"
                       : drag->icon  ? orr_name_text(drag->icon)
                                     : NULL;
    float lead = icon ? UI_ROW_HEIGHT + UI_GAP : UI_PADDING;
    float width = lead + fminf(ui_text_width(ui, text, UI_FONT_BODY), 420) + UI_PADDING;
    UiRect rect = {fmaxf(fminf(ui->mouse.position.x + 14, ui->screen.width - width), 0),
                   fminf(ui->mouse.position.y + 14, ui->screen.height - UI_ROW_HEIGHT), width,
                   UI_ROW_HEIGHT};
    UiColor color = drag->refusal ? UI_COLOR_ERROR : UI_COLOR_TEXT;
    ui_push_layer(ui, LAYER_POINTER, ui_pop_scope);
    ui_name_scope(ui, "Drag");
    ui_report(ui, drag->refusal ? "Refused" : "Carried", rect, text, 0);
    ui_draw_card(ui, rect, UI_COLOR_POPUP);
    ui_draw_icon(ui, ui_rect_center(ui_cut_left(&rect, lead)), icon, 14, color);
    ui_draw_text(ui, rect, text, (UiTextStyle){.color = color});
    ui_pop_scope(ui);
}

void ui_drag_end_frame(Ui *ui) {
    Drag *drag = &ui->drag;
    if (!ui->mouse.down[MOUSE_LEFT]) {
        drag->type = 0;
    }
    if (drag->type) {
        draw_drag(ui, drag);
        ui->cursor = drag->refusal ? CURSOR_REFUSED : CURSOR_ARROW;
    }
    drag->refusal = NULL;
}
