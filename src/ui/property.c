/// Rows of names and values, and the headers that fold them.
#include "ui/internal.h"
#include "ui/widgets.h"

#include <math.h>

static UiId name_id(const Ui *ui, const Property *property) {
    return ui_id(ui, property->label) + 2;
}

void ui_begin_property(Ui *ui, const char *label, const char *help) {
    Layout *layout = ui->scope->layout;
    // Measured from the region, so that indenting a name leaves the values aligned.
    float margin = layout->rect.x + layout->padding.x;
    float share = BASE_CLAMP(layout->rect.width * 0.34f, 72, 220);
    float column = floorf(fmaxf(margin + share, layout->left + 2 * UI_ROW_HEIGHT));

    Property *property = BASE_ARENA_NEW(&ui->arena, Property, 1);
    *property = (Property){
        .label = ui_copy(ui, label),
        .outer_path = ui->scope->path,
        .name_rect = {layout->left, layout->cursor.y, column - layout->left - UI_GAP,
                      UI_ROW_HEIGHT},
        .outer_left = layout->left,
    };
    ui_passive_item(ui, name_id(ui, property), label, property->name_rect);
    UiTextStyle style = {.color = UI_COLOR_TEXT_DIM};
    bool fits = ui_draw_text(ui, property->name_rect, label, style);
    if (ui->last.under_mouse) {
        ui_tooltip(ui, fits ? help : help ? ui_format(ui, "%s\n%s", label, help) : label, 0);
    }

    Scope *scope = ui_push_scope(ui, ui_end_property);
    scope->property = NULL;
    ui_name_scope(ui, label);
    scope->property = property;
    layout->left = column;
    ui_move_to(ui, (UiPoint){column, layout->cursor.y});
}

void ui_end_property(Ui *ui) {
    const Property *property = ui->scope->property;
    Layout *layout = ui->scope->layout;
    float bottom = property->name_rect.y + UI_ROW_HEIGHT;
    layout->left = property->outer_left;
    layout->content_bottom = fmaxf(layout->content_bottom, bottom);
    ui_move_to(ui, (UiPoint){layout->left, fmaxf(layout->cursor.y, bottom + layout->gap)});
    ui_pop_scope(ui);
    ui_passive_item(ui, name_id(ui, property), NULL, property->name_rect);
}

static bool fold(Ui *ui, const char *label, UiItem item, bool open_at_first) {
    Memory *memory = ui_memory(ui, ui_id(ui, label));
    memory->toggled ^= item.clicked;
    bool open = open_at_first != memory->toggled;
    ui_describe(ui, NULL, open ? UI_STATE_OPEN : 0);
    return open;
}

static void draw_fold_arrow(Ui *ui, UiRect room, bool open) {
    ui_draw_icon(ui, ui_rect_center(room), open ? "chevron-down" : "chevron-right", UI_ICON_SIZE,
                 UI_COLOR_TEXT_DIM);
}

bool ui_section(Ui *ui, const char *label, const char *icon, bool open_at_first) {
    UiRect rect = ui_place(ui, 0, UI_ROW_HEIGHT);
    UiItem item = ui_area(ui, label, rect);
    bool open = fold(ui, label, item, open_at_first);
    ui_draw_rect(ui, rect, item.hovered ? UI_COLOR_BUTTON : UI_COLOR_HEADER, UI_RADIUS);
    draw_fold_arrow(ui, ui_cut_left(&rect, 22), open);
    if (icon) {
        ui_draw_icon(ui, ui_rect_center(ui_cut_left(&rect, UI_ICON_SIZE)), icon, UI_ICON_SIZE,
                     UI_COLOR_TEXT_DIM);
        ui_cut_left(&rect, 6);
    }
    ui_cut_right(&rect, UI_ROW_HEIGHT);
    if (!ui_draw_text(ui, rect, label, (UiTextStyle){.font = UI_FONT_BOLD})) {
        ui_tooltip(ui, label, 0);
    }
    return open;
}

bool ui_subsection(Ui *ui, const char *label, bool open_at_first) {
    UiRect rect = ui_place(ui, 0, UI_ROW_HEIGHT);
    UiItem item = ui_area(ui, label, rect);
    bool open = fold(ui, label, item, open_at_first);
    ui_draw_rect(ui, rect, item.hovered ? UI_COLOR_HOVER : 0, UI_RADIUS);
    draw_fold_arrow(ui, ui_cut_left(&rect, 18), open);
    if (!ui_draw_text(ui, rect, label, (UiTextStyle){0})) {
        ui_tooltip(ui, label, 0);
    }
    return open;
}
