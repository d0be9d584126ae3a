/// A list's position is a double, and its rows are placed relative to the view, so the millionth
/// is as steady as the first.
#include "ui/list.h"

#include "ui/internal.h"
#include "ui/widgets.h"

#include <math.h>

#define INDENT 14.0f
#define ARROW_WIDTH 18.0f
/// However deep a row is, this much is left for its name.
#define LEAST_NAME_WIDTH 110.0f
#define EDGE_SCROLL_SPEED 600.0f

static double row_height(const UiList *list) {
    return list->row_height > 0 ? list->row_height : UI_ROW_HEIGHT;
}

/// Points a second, while something is dragged near the top or bottom.
static float edge_scroll(const Ui *ui, UiRect rect) {
    if (!ui->drag.type || !ui_mouse_over(ui, rect)) {
        return 0;
    }
    const float band = UI_ROW_HEIGHT * 0.75f;
    float y = ui->mouse.position.y;
    float up = fmaxf(rect.y + band - y, 0);
    float down = fmaxf(y - (rect.y + rect.height - band), 0);
    return (down - up) / band * EDGE_SCROLL_SPEED;
}

static void scroll_list(Ui *ui, UiList *list, UiRect rect) {
    double height = row_height(list);
    double length = (double)list->count * height;
    double most = fmax(length - rect.height, 0);
    double scroll = list->follows_end && !list->left_end ? most : list->scroll;
    if (list->reveal) {
        double top = (double)(list->reveal - 1) * height;
        scroll = fmin(fmax(scroll, top + height - rect.height), top);
        list->reveal = 0;
    }
    if (most > 0) {
        ui_add_hit(ui, (Hit){ui->scope->id, rect, .is_region = true, .takes_wheel = true});
        scroll -= ui->hover.wheel == ui->scope->id ? ui->mouse.wheel.y * WHEEL_STEP : 0;
        float speed = edge_scroll(ui, rect);
        scroll = BASE_CLAMP(scroll + speed * ui->delta_time, 0, most);
        if (speed < 0 ? scroll > 0 : speed > 0 && scroll < most) {
            ui_request_frame(ui, 1.0 / 60);
        }
        scroll = ui_scroll_bar(ui, rect, scroll, length);
        ui_cut_right(&rect, SCROLL_BAR_WIDTH);
    }
    list->scroll = fmin(fmax(scroll, 0), most);
    list->left_end = list->scroll < most - 1;
    list->rect = rect;
}

void ui_begin_list(Ui *ui, const char *label, UiList *list, size_t count) {
    ui_begin_region(ui, label, 0, 0, UI_REGION_FIXED);
    Layout *layout = ui->scope->layout;
    list->count = count;
    scroll_list(ui, list, layout->rect);
    layout->right = list->rect.x + list->rect.width;

    double height = row_height(list);
    list->first = BASE_MIN((size_t)(list->scroll / height), count);
    list->end = BASE_MIN((size_t)ceil((list->scroll + list->rect.height) / height), count);
    list->page = BASE_MAX((size_t)(list->rect.height / height), 1);

    UiRect rest = list->rect;
    ui_cut_top(&rest, (float)((double)count * height - list->scroll));
    list->background = ui_area(ui, "Background", rest);
}

void ui_end_list(Ui *ui) {
    ui_end_region(ui);
}

UiRect ui_list_row_rect(const Ui *ui, const UiList *list, size_t row) {
    double scroll = round(list->scroll * ui->scale) / ui->scale;
    float top = (float)((double)row * row_height(list) - scroll);
    return (UiRect){list->rect.x, list->rect.y + top, list->rect.width, (float)row_height(list)};
}

void ui_list_reveal(UiList *list, size_t row) {
    list->reveal = row + 1;
}

bool ui_list_navigate(UiList *list, Chord key, size_t *row) {
    key &= ~MOD_SHIFT;
    bool up = key == KEY_UP || key == KEY_PAGE_UP || key == KEY_HOME;
    bool down = key == KEY_DOWN || key == KEY_PAGE_DOWN || key == KEY_END;
    if ((!up && !down) || !list->count) {
        return false;
    }
    size_t last = list->count - 1;
    size_t step = key == KEY_UP || key == KEY_DOWN    ? 1
                  : key == KEY_HOME || key == KEY_END ? list->count
                                                      : list->page;
    if (*row > last) {
        *row = key == KEY_UP || key == KEY_END ? last : 0;
    } else {
        *row = up ? *row - BASE_MIN(step, *row) : BASE_MIN(*row + step, last);
    }
    ui_list_reveal(list, *row);
    return true;
}

static bool fold_arrow(Ui *ui, const char *label, UiRect rect, bool open) {
    LastItem row = ui->last;
    ui_push_name(ui, label);
    UiItem item = ui_item(ui, row.id + 2, "Expand", rect);
    ui_describe(ui, NULL, open ? UI_STATE_OPEN : 0);
    ui_draw_icon(ui, ui_rect_center(rect), open ? "chevron-down" : "chevron-right", UI_ICON_SIZE,
                 item.hovered ? UI_COLOR_WHITE : UI_COLOR_TEXT_DIM);
    ui_pop_id(ui);
    ui->last = row;
    return item.pressed;
}

static void draw_row_ground(Ui *ui, UiItem item, const UiRow *row) {
    UiRect rect = ui_rect_inset(item.rect, 2, 0);
    // Still lit while the mouse is on one of the row's own buttons.
    bool hovered = item.hovered || (!ui->active && ui_mouse_over(ui, item.rect));
    UiColor color = row->selected ? UI_COLOR_SELECTION : hovered ? UI_COLOR_HOVER : 0;
    ui_draw_rect(ui, rect, color, UI_RADIUS - 1);
    if (row->current) {
        ui_draw_outline(ui, rect, ui_color_fade(UI_COLOR_ACCENT, 0.7f), UI_RADIUS - 1, 1);
    }
}

UiRowResult ui_row(Ui *ui, const char *label, UiRow row) {
    UiRect rect = ui_place(ui, 0, UI_ROW_HEIGHT);
    ui_push_id(ui, row.id);
    UiId id = row.id ? ui->scope->id : ui_id(ui, label);
    ui_pop_id(ui);
    UiRowResult result = {.item = ui_item(ui, id, label, rect)};
    ui_describe(ui, row.detail,
                (row.selected ? UI_STATE_SELECTED : 0) | (row.current ? UI_STATE_FOCUSED : 0) |
                    (row.fold == UI_FOLD_OPEN ? UI_STATE_OPEN : 0));
    draw_row_ground(ui, result.item, &row);

    ui_cut_left(&rect, row.fold == UI_FOLD_NONE ? UI_PADDING : UI_GAP);
    ui_cut_right(&rect, fmaxf(row.reserved, UI_PADDING));
    ui_cut_left(&rect, fminf((float)row.depth * INDENT, rect.width - LEAST_NAME_WIDTH));
    ui_cut_left(&rect, row.indent);
    result.fold_rect = ui_cut_left(&rect, row.fold == UI_FOLD_NONE ? 0 : ARROW_WIDTH);
    if (row.fold == UI_FOLD_OPEN || row.fold == UI_FOLD_CLOSED) {
        result.toggled = fold_arrow(ui, label, result.fold_rect, row.fold == UI_FOLD_OPEN);
    }
    result.icon_rect = ui_cut_left(&rect, row.icon ? UI_ICON_SIZE : 0);
    if (row.icon) {
        ui_draw_icon(ui, ui_rect_center(result.icon_rect), row.icon, UI_ICON_SIZE,
                     row.icon_color ? row.icon_color : UI_COLOR_TEXT_DIM);
        ui_cut_left(&rect, 6);
    }
    result.text_rect = rect;
    if (row.detail && *row.detail) {
        float spare = rect.width - ui_text_width(ui, label, row.font) - UI_PADDING;
        float width =
            fminf(ui_text_width(ui, row.detail, UI_FONT_BODY), fmaxf(spare, rect.width / 3));
        UiColor color = row.selected ? UI_COLOR_TEXT_DIM : UI_COLOR_TEXT_FAINT;
        ui_draw_text(ui, ui_cut_right(&rect, width), row.detail, (UiTextStyle){.color = color});
        ui_cut_right(&rect, UI_PADDING);
    }
    UiColor color = row.color ? row.color : row.selected ? UI_COLOR_WHITE : UI_COLOR_TEXT;
    if (!ui_draw_text(ui, rect, label, (UiTextStyle){row.font, color})) {
        ui_tooltip(ui, label, 0);
    }
    return result;
}
