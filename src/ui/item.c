/// Who gets the mouse, what observers are told, and tooltips.
#include "ui/internal.h"
#include "ui/widgets.h"

#include <math.h>
#include <string.h>

#define TOOLTIP_DELAY 0.5
#define TOOLTIP_WIDTH 360.0f

Hover ui_find_hover(const Ui *ui) {
    Hover hover = {0};
    bool found = false;
    BASE_EACH (hit, &ui->hits) {
        if (hit->layer < hover.layer || !ui_rect_contains(hit->rect, ui->mouse.position)) {
            continue;
        }
        if (hit->layer > hover.layer) {
            hover = (Hover){.layer = hit->layer};
        }
        hover.item = hit->is_region ? 0 : hit->id;
        hover.region = hit->is_region ? hit->id : hover.region;
        hover.wheel = hit->takes_wheel ? hit->id : hover.wheel;
        found = true;
    }
    if (!found || hover.layer < ui_lowest_open_layer(ui)) {
        return (Hover){.layer = hover.layer, .blocked = true};
    }
    return hover;
}

void ui_add_hit(Ui *ui, Hit hit) {
    hit.rect = ui_rect_intersect(hit.rect, ui->scope->clip);
    hit.layer = ui->scope->layer;
    if (hit.rect.width > 0 && hit.rect.height > 0 && !ui->scope->hidden) {
        base_array_push(&ui->hits, hit);
    }
}

bool ui_mouse_over(const Ui *ui, UiRect rect) {
    const Scope *scope = ui->scope;
    return !ui->hover.blocked && !scope->hidden && ui->hover.layer == scope->layer &&
           ui_rect_contains(ui_rect_intersect(rect, scope->clip), ui->mouse.position);
}

static size_t add_report(Ui *ui, const char *label, UiRect rect, uint32_t state) {
    const Scope *scope = ui->scope;
    if (!ui->observer || !label || scope->hidden) {
        return 0;
    }
    bool is_property = scope->property && strcmp(scope->property->label, label) == 0;
    state |= scope->disabled ? UI_STATE_DISABLED : 0;
    state |= scope->layer < ui_lowest_open_layer(ui) ? UI_STATE_COVERED : 0;
    UiReport report = {.scope = is_property ? scope->property->outer_path : scope->path,
                       .label = ui_copy(ui, label),
                       .value = "",
                       .rect = rect,
                       .clip = scope->clip,
                       .state = state};
    base_array_push(&ui->reports, report);
    return ui->reports.count;
}

static UiItem item_at(const Ui *ui, UiRect rect, bool under_mouse) {
    UiRect shown = ui_rect_intersect(rect, ui->scope->clip);
    bool live = under_mouse && !ui->scope->disabled;
    return (UiItem){
        .rect = rect,
        .visible = shown.width > 0 && shown.height > 0,
        .hovered = live,
        .right_clicked = live && ui->mouse.released[MOUSE_RIGHT] && !ui->mouse.dragged[MOUSE_RIGHT],
    };
}

UiItem ui_passive_item(Ui *ui, UiId id, const char *label, UiRect rect) {
    bool under_mouse = ui_mouse_over(ui, rect);
    ui->last = (LastItem){id, item_at(ui, rect, under_mouse), under_mouse,
                          add_report(ui, label, rect, UI_STATE_STATIC)};
    return ui->last.item;
}

UiItem ui_item(Ui *ui, UiId id, const char *label, UiRect rect) {
    const UiMouse *mouse = &ui->mouse;
    ui_add_hit(ui, (Hit){.id = id, .rect = rect});
    bool under_mouse = ui->hover.item == id && ui_mouse_over(ui, rect);
    UiItem item = item_at(ui, rect, under_mouse && (!ui->active || ui->active == id));

    for (MouseButton button = 0; button < MOUSE_BUTTON_COUNT; button++) {
        if (item.hovered && !ui->active && mouse->pressed[button]) {
            ui->active = id;
            ui->active_button = button;
            ui->active_dragged = false;
            item.pressed = button == MOUSE_LEFT;
            item.double_clicked = item.pressed && mouse->clicks == 2;
        }
    }
    if (ui->active == id) {
        item.button = ui->active_button;
        item.held = mouse->down[item.button];
        item.released = !item.held;
        item.clicked =
            item.released && item.hovered && item.button == MOUSE_LEFT && !ui->active_dragged;
    }
    ui->last = (LastItem){id, item, under_mouse, add_report(ui, label, rect, 0)};
    return item;
}

UiItem ui_area(Ui *ui, const char *label, UiRect rect) {
    return ui_item(ui, ui_id(ui, label), label, rect);
}

UiItem ui_last_item(const Ui *ui) {
    return ui->last.item;
}

float ui_take_wheel(Ui *ui) {
    ui_add_hit(ui, (Hit){.id = ui->last.id, .rect = ui->last.item.rect, .takes_wheel = true});
    return ui->hover.wheel == ui->last.id ? ui->mouse.wheel.y : 0;
}

void ui_set_observer(Ui *ui, UiObserver *observer, void *user) {
    ui->observer = observer;
    ui->observer_user = user;
    ui->reports.count = ui->last.report = 0;
}

static void amend_report(Ui *ui, size_t number, const char *value, uint32_t state) {
    if (number) {
        UiReport *report = &ui->reports.items[number - 1];
        report->value = value ? ui_copy(ui, value) : report->value;
        report->state |= state;
    }
}

void ui_describe(Ui *ui, const char *value, uint32_t state) {
    amend_report(ui, ui->last.report, value, state);
}

void ui_report(Ui *ui, const char *label, UiRect rect, const char *value, uint32_t state) {
    amend_report(ui, add_report(ui, label, rect, UI_STATE_STATIC), value, state);
}

void ui_tooltip(Ui *ui, const char *text, Chord shortcut) {
    if (ui->last.under_mouse && text && *text) {
        ui->tooltip.wanted = ui->last.id;
        ui->tooltip.text = ui_copy(ui, text);
        ui->tooltip.shortcut = shortcut;
    }
}

static void draw_tooltip(Ui *ui, const Tooltip *tooltip) {
    ChordName shortcut = platform_chord_name(tooltip->shortcut);
    float keys = tooltip->shortcut ? ui_text_width(ui, shortcut.text, UI_FONT_BODY) + 12 : 0;
    float width = ceilf(fminf(ui_text_width(ui, tooltip->text, UI_FONT_BODY), TOOLTIP_WIDTH));
    float height = ui_text_height(ui, tooltip->text, UI_FONT_BODY, width);
    UiPoint mouse = ui->mouse.position;
    UiRect rect = {mouse.x + 8, mouse.y + 20, width + keys + 2 * UI_PADDING, height + 2 * UI_GAP};
    rect.x = fmaxf(fminf(rect.x, ui->screen.width - rect.width - UI_GAP), 0);
    if (rect.y + rect.height > ui->screen.height) {
        rect.y = fmaxf(mouse.y - rect.height - UI_PADDING, 0);
    }
    ui_push_layer(ui, LAYER_POINTER, ui_pop_scope);
    ui_name_scope(ui, "Tooltip");
    ui_draw_card(ui, rect, UI_COLOR_WINDOW);
    UiRect inside = ui_rect_inset(rect, UI_PADDING, UI_GAP);
    ui_draw_text(ui, ui_cut_left(&inside, width), tooltip->text, (UiTextStyle){.wrap = true});
    ui_draw_text(ui, ui_cut_top(&inside, UI_LINE_HEIGHT), shortcut.text,
                 (UiTextStyle){.color = UI_COLOR_TEXT_DIM, .align = UI_ALIGN_RIGHT});
    ui_report(ui, tooltip->text, rect, shortcut.text, 0);
    ui_pop_scope(ui);
}

void ui_tooltip_end_frame(Ui *ui) {
    Tooltip *tooltip = &ui->tooltip;
    if (tooltip->wanted != tooltip->id) {
        tooltip->id = tooltip->wanted;
        tooltip->since = ui->time;
    }
    tooltip->wanted = 0;
    // Once a widget is in use, its tooltip stays away until the mouse comes back to it.
    if (ui_any_button(ui->mouse.down) || ui->typed.size) {
        tooltip->since = INFINITY;
    }
    if (tooltip->id && ui_timer_done(ui, tooltip->since + TOOLTIP_DELAY)) {
        draw_tooltip(ui, tooltip);
    }
}
