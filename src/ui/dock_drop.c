/// Where a dragged tab lands: on a tab bar or the middle of a panel it stacks, near an edge it
/// splits, and anywhere else it floats.
#include "ui/dock_view.h"

#include "ui/list.h"

#include <math.h>
#include <string.h>

/// How far in from the dock's own edges a drop splits the whole of it.
#define OUTER_BAND 16.0f
#define OUTER_SHARE 0.25f
/// The same for a panel, as a part of its size.
#define INNER_BAND 0.25f
#define STACK_TARGET_SIZE 56.0f

typedef enum DropKind { DROP_FLOAT, DROP_TAB, DROP_PLACE } DropKind;

typedef struct Drop {
    DropKind kind;
    const StackView *stack; ///< NULL for the whole main area.
    DockSide side;
    float share;
    OrrName before;
    UiRect preview;
} Drop;

UiRect ui_dock_torn_rect(const StackView *stack, UiPoint position) {
    return (UiRect){position.x - 40, position.y - TAB_BAR_HEIGHT / 2,
                    BASE_CLAMP(stack->rect.width, 280, 560),
                    BASE_CLAMP(stack->rect.height, 220, 420)};
}

/// The nearest side that is within `reach` of the point, or DOCK_CENTER.
static DockSide nearest_side(UiRect rect, UiPoint point, UiPoint reach) {
    float distances[] = {
        [DOCK_CENTER] = 1,
        [DOCK_LEFT] = (point.x - rect.x) / reach.x,
        [DOCK_RIGHT] = (rect.x + rect.width - point.x) / reach.x,
        [DOCK_TOP] = (point.y - rect.y) / reach.y,
        [DOCK_BOTTOM] = (rect.y + rect.height - point.y) / reach.y,
    };
    DockSide nearest = DOCK_CENTER;
    for (DockSide side = DOCK_LEFT; side <= DOCK_BOTTOM; side++) {
        nearest = distances[side] < distances[nearest] ? side : nearest;
    }
    return nearest;
}

static UiRect part_of(UiRect rect, DockSide side, float share) {
    switch (side) {
    case DOCK_LEFT:
        return ui_cut_left(&rect, rect.width * share);
    case DOCK_RIGHT:
        return ui_cut_right(&rect, rect.width * share);
    case DOCK_TOP:
        return ui_cut_top(&rect, rect.height * share);
    case DOCK_BOTTOM:
        return ui_cut_bottom(&rect, rect.height * share);
    case DOCK_CENTER:
        break;
    }
    return rect;
}

static Drop placing(const StackView *stack, UiRect rect, DockSide side, float share) {
    return (Drop){DROP_PLACE, stack, side, share, .preview = part_of(rect, side, share)};
}

static Drop among_tabs(const StackView *stack, float x) {
    UiRect last = stack->tabs[stack->tab_count - 1].rect;
    Drop drop = {DROP_TAB, stack,
                 .preview = {last.x + last.width - 1, last.y + 2, 3, last.height - 4}};
    for (size_t i = stack->tab_count; i-- > 0 && x < ui_rect_center(stack->tabs[i].rect).x;) {
        drop.before = stack->tabs[i].panel;
        drop.preview.x = stack->tabs[i].rect.x - 1;
    }
    return drop;
}

static UiRect stack_target(const StackView *stack) {
    UiRect body = stack->rect;
    ui_cut_top(&body, TAB_BAR_HEIGHT);
    return ui_rect_inset(body, (body.width - STACK_TARGET_SIZE) / 2,
                         (body.height - STACK_TARGET_SIZE) / 2);
}

static Drop find_drop(const DockView *view, const StackView *source, const StackView *under) {
    UiPoint mouse = view->ui->mouse.position;
    if (under && mouse.y < under->rect.y + TAB_BAR_HEIGHT) {
        return among_tabs(under, mouse.x);
    }
    if (ui_rect_contains(view->rect, mouse) && (!under || under->layer < LAYER_FLOATING)) {
        DockSide side = nearest_side(view->rect, mouse, (UiPoint){OUTER_BAND, OUTER_BAND});
        if (!ui_dock_node_shows(view->dock->windows.items[0].root)) {
            return placing(NULL, view->rect, DOCK_CENTER, 0);
        }
        if (side != DOCK_CENTER) {
            return placing(NULL, view->rect, side, OUTER_SHARE);
        }
    }
    if (under && (under != source || source->tab_count > 1)) {
        UiRect body = under->rect;
        ui_cut_top(&body, TAB_BAR_HEIGHT);
        DockSide side =
            nearest_side(body, mouse, (UiPoint){body.width * INNER_BAND, body.height * INNER_BAND});
        if (ui_rect_contains(stack_target(under), mouse)) {
            return placing(under, under->rect, DOCK_CENTER, 0);
        }
        if (side != DOCK_CENTER) {
            return placing(under, under->rect, side, 0.5f);
        }
    }
    return (Drop){DROP_FLOAT, .preview = ui_dock_torn_rect(source, mouse)};
}

static void preview(Ui *ui, const Drop *drop, const StackView *hinted) {
    ui_push_layer(ui, LAYER_POINTER - 1, ui_pop_scope);
    ui_name_scope(ui, "Dock");
    ui_report(ui, "Preview", drop->preview, NULL, 0);
    UiColor color = drop->kind == DROP_FLOAT ? UI_COLOR_TEXT_FAINT : UI_COLOR_ACCENT;
    ui_draw_rect(ui, drop->preview, ui_color_fade(color, drop->kind == DROP_TAB ? 1 : 0.2f),
                 UI_RADIUS);
    if (drop->kind != DROP_TAB) {
        ui_draw_outline(ui, drop->preview, color, UI_RADIUS, 2);
    }
    if (hinted) {
        UiRect target = stack_target(hinted);
        bool hovered = ui_rect_contains(target, ui->mouse.position);
        ui_draw_card(ui, target, hovered ? UI_COLOR_ACCENT : UI_COLOR_POPUP);
        ui_draw_icon(ui, ui_rect_center(target), "tab", 28, UI_COLOR_TEXT);
    }
    ui_pop_scope(ui);
}

static void apply(Dock *dock, OrrName panel, const Drop *drop) {
    OrrName target = drop->stack ? drop->stack->front->panel : 0;
    switch (drop->kind) {
    case DROP_FLOAT:
        ui_dock_float(dock, orr_name_text(panel), drop->preview);
        break;
    case DROP_TAB:
        if (ui_dock_find(dock, target)) {
            ui_dock_stack(dock, panel, target, drop->before);
        }
        break;
    case DROP_PLACE:
        ui_dock_place(dock, orr_name_text(panel), target ? orr_name_text(target) : NULL, drop->side,
                      drop->share);
        break;
    }
    ui_dock_show(dock, orr_name_text(panel));
}

void ui_dock_drop_tab(const DockView *view) {
    Ui *ui = view->ui;
    const OrrName *panel = ui_dragged(ui, TAB_DRAG_TYPE, NULL);
    if (!panel) {
        return;
    }
    const StackView *source = NULL;
    const StackView *under = NULL;
    BASE_EACH (stack, &view->stacks) {
        for (size_t i = 0; i < stack->tab_count; i++) {
            source = stack->tabs[i].panel == *panel ? stack : source;
        }
        UiRect reach = ui_rect_inset(stack->rect, -UI_GAP / 2.0f, -UI_GAP / 2.0f);
        under = ui_rect_contains(reach, ui->mouse.position) ? stack : under;
    }
    if (!source) {
        return;
    }
    Drop drop = find_drop(view, source, under);
    if (ui->mouse.released[MOUSE_LEFT]) {
        apply(view->dock, *panel, &drop);
    } else {
        preview(ui, &drop, under != source ? under : NULL);
    }
}
