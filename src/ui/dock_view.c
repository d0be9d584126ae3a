#include "ui/dock_view.h"

#include "ui/list.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <math.h>

#define SMALLEST_WIDTH 140.0f
#define SMALLEST_HEIGHT 90.0f
#define CLOSE_WIDTH 22.0f
#define PANEL_RADIUS 6.0f
#define TAB_BAR_COLOR 0x1c1d21ffu

static float smallest_size(const DockNode *node, bool vertical) {
    if (!node->children[0]) {
        return !node->front ? 0 : vertical ? SMALLEST_HEIGHT : SMALLEST_WIDTH;
    }
    float first = smallest_size(node->children[0], vertical);
    float second = smallest_size(node->children[1], vertical);
    bool in_line = node->vertical == vertical && first > 0 && second > 0;
    return in_line ? first + UI_GAP + second : fmaxf(first, second);
}

static float tab_width(Ui *ui, const TabView *tab) {
    return UI_PADDING + (tab->info.icon ? UI_ICON_SIZE + 6.0f : 0) +
           ui_text_width(ui, tab->info.title, UI_FONT_BODY) + CLOSE_WIDTH + 2;
}

/// When they don't fit, the tabs behind give way first.
static void place_tabs(Ui *ui, StackView *stack) {
    UiRect bar = {stack->rect.x, stack->rect.y, stack->rect.width, TAB_BAR_HEIGHT};
    float others = 0;
    for (size_t i = 0; i < stack->tab_count; i++) {
        others += &stack->tabs[i] == stack->front ? 0 : tab_width(ui, &stack->tabs[i]);
    }
    float behind = (float)(stack->tab_count - 1);
    float least = fminf(UI_BAR_HEIGHT, bar.width / (behind + 1));
    float front = fminf(tab_width(ui, stack->front), bar.width - least * behind);
    float room = bar.width - front;
    for (size_t i = 0; i < stack->tab_count; i++) {
        TabView *tab = &stack->tabs[i];
        float width = others <= room ? tab_width(ui, tab) : room / fmaxf(behind, 1);
        tab->rect = ui_cut_left(
            &bar, tab == stack->front ? front : floorf(fminf(width, tab_width(ui, tab))));
    }
}

static void add_stack(DockView *view, const DockNode *node, UiRect rect) {
    Ui *ui = view->ui;
    StackView stack = {rect, ui->scope->layer,
                       BASE_ARENA_NEW(&ui->arena, TabView, node->tabs.count)};
    BASE_EACH (tab, &node->tabs) {
        if (tab->open) {
            const char *name = orr_name_text(tab->panel);
            TabView *shown = &stack.tabs[stack.tab_count++];
            *shown = (TabView){tab->panel, view->host->describe(view->host->user, name)};
            shown->info.title = ui_copy(ui, shown->info.title ? shown->info.title : name);
            stack.front = tab->panel == node->front ? shown : stack.front;
        }
    }
    place_tabs(ui, &stack);
    base_array_push(&view->stacks, stack);
}

static float first_size(const DockNode *split, float room, float wanted) {
    float first = smallest_size(split->children[0], split->vertical);
    float second = smallest_size(split->children[1], split->vertical);
    return roundf(first + second > room ? room * first / (first + second)
                                        : BASE_CLAMP(wanted, first, room - second));
}

static void lay_out(DockView *view, DockNode *node, UiRect rect) {
    if (!node->children[0]) {
        add_stack(view, node, rect);
        return;
    }
    bool first_shows = ui_dock_node_shows(node->children[0]);
    if (!first_shows || !ui_dock_node_shows(node->children[1])) {
        lay_out(view, node->children[!first_shows], rect);
        return;
    }
    UiRect (*cut)(UiRect *, float) = node->vertical ? ui_cut_top : ui_cut_left;
    float room = fmaxf((node->vertical ? rect.height : rect.width) - UI_GAP, 1);
    float size = first_size(node, room, room * node->share);
    UiRect first = cut(&rect, size);
    ui_push_id(view->ui, (uintptr_t)node);
    float moved = ui_splitter(view->ui, "Splitter", cut(&rect, UI_GAP), node->vertical);
    ui_pop_id(view->ui);
    if (moved != 0) {
        node->share = first_size(node, room, size + moved) / room;
        view->dock->revision++;
    }
    lay_out(view, node->children[0], first);
    lay_out(view, node->children[1], rect);
}

/// Keeps a window on the screen without forgetting where it was, should the screen grow again.
static UiRect fit_window(const DockWindow *window, UiRect bounds) {
    UiRect rect = window->rect;
    rect.width = fminf(fmaxf(rect.width, smallest_size(window->root, false)), bounds.width);
    rect.height = fminf(fmaxf(rect.height, smallest_size(window->root, true)), bounds.height);
    rect.x = roundf(BASE_CLAMP(rect.x, bounds.x, bounds.x + bounds.width - rect.width));
    rect.y = roundf(BASE_CLAMP(rect.y, bounds.y, bounds.y + bounds.height - rect.height));
    return rect;
}

/// Moves the near edge of a span (side -1) or the far one (side 1) to the mouse.
static void drag_edge(float *start, float *size, int side, float mouse, float least) {
    float end = *start + *size;
    *start = side < 0 ? fminf(mouse + 2, end - least) : *start;
    *size = side > 0 ? fmaxf(mouse - 2 - *start, least) : end - *start;
}

static void resize_window(DockView *view, DockWindow *window, UiRect rect) {
    static const struct {
        const char *label;
        int x, y;
        Cursor cursor;
    } handles[] = {
        {"Left edge", -1, 0, CURSOR_RESIZE_X},
        {"Right edge", 1, 0, CURSOR_RESIZE_X},
        {"Top edge", 0, -1, CURSOR_RESIZE_Y},
        {"Bottom edge", 0, 1, CURSOR_RESIZE_Y},
        {"Top left corner", -1, -1, CURSOR_RESIZE_FALLING},
        {"Top right corner", 1, -1, CURSOR_RESIZE_RISING},
        {"Bottom left corner", -1, 1, CURSOR_RESIZE_RISING},
        {"Bottom right corner", 1, 1, CURSOR_RESIZE_FALLING},
    };
    Ui *ui = view->ui;
    for (size_t i = 0; i < ORR_COUNT(handles); i++) {
        int x = handles[i].x;
        int y = handles[i].y;
        float reach = x && y ? 16 : 6;
        UiRect area = ui_rect_inset(rect, -5, -5);
        area = x < 0 ? ui_cut_left(&area, reach) : x > 0 ? ui_cut_right(&area, reach) : area;
        area = y < 0 ? ui_cut_top(&area, reach) : y > 0 ? ui_cut_bottom(&area, reach) : area;
        UiItem item = ui_area(ui, handles[i].label, area);
        ui->cursor = item.hovered || item.held ? handles[i].cursor : ui->cursor;
        if (item.held && ui->mouse.dragged[item.button]) {
            UiRect *sized = &window->rect;
            *sized = rect;
            drag_edge(&sized->x, &sized->width, x, ui->mouse.position.x,
                      smallest_size(window->root, false));
            drag_edge(&sized->y, &sized->height, y, ui->mouse.position.y,
                      smallest_size(window->root, true));
            view->dock->revision++;
        }
    }
}

static void lay_out_floating(DockView *view, DockWindow *window, uint32_t layer) {
    Ui *ui = view->ui;
    if (window->rect.width <= 0) {
        UiPoint center = ui_rect_center(view->rect);
        float cascade = (float)(layer - LAYER_FLOATING) * 8;
        window->rect = (UiRect){center.x - 240 + cascade, center.y - 220 + cascade, 440, 400};
    }
    UiRect rect = fit_window(window, ui->screen);
    ui_push_layer(ui, layer, ui_pop_scope);
    ui_push_id(ui, (uintptr_t)window->root);
    ui_draw_card(ui, ui_rect_inset(rect, -1, -1), UI_COLOR_WINDOW);
    resize_window(view, window, rect);
    lay_out(view, window->root, rect);

    // The tabs come later, and so take the mouse from this.
    UiItem bar = ui_area(ui, "Title bar", (UiRect){rect.x, rect.y, rect.width, TAB_BAR_HEIGHT});
    if (bar.pressed) {
        ui->grab = (UiPoint){ui->mouse.position.x - rect.x, ui->mouse.position.y - rect.y};
    } else if (bar.held && bar.button == MOUSE_LEFT) {
        window->rect.x = ui->mouse.position.x - ui->grab.x;
        window->rect.y = ui->mouse.position.y - ui->grab.y;
        view->dock->revision++;
    }
    ui_pop_id(ui);
    ui_pop_scope(ui);
}

static void draw_tab(const DockView *view, const TabView *tab, bool front, bool hovered) {
    Ui *ui = view->ui;
    UiRect rect = tab->rect;
    bool focused = front && view->dock->focused == tab->panel;
    UiRect shape = {rect.x, rect.y, rect.width, rect.height + PANEL_RADIUS};
    ui_push_clip(ui, rect);
    ui_draw_rect(ui, shape, front ? UI_COLOR_PANEL : hovered ? 0xffffff08u : 0, PANEL_RADIUS);
    ui_pop_clip(ui);
    if (focused) {
        ui_push_clip(ui, (UiRect){rect.x, rect.y, rect.width, 2});
        ui_draw_rect(ui, shape, UI_COLOR_ACCENT, PANEL_RADIUS);
        ui_pop_clip(ui);
    }
    UiColor ink = front || hovered ? UI_COLOR_TEXT : 0x8d929dffu;
    ui_cut_left(&rect, UI_PADDING);
    if (tab->info.icon) {
        ui_draw_icon(ui, ui_rect_center(ui_cut_left(&rect, UI_ICON_SIZE)), tab->info.icon,
                     UI_ICON_SIZE,
                     focused ? UI_COLOR_ACCENT
                     : front ? UI_COLOR_TEXT_DIM
                             : ink);
        ui_cut_left(&rect, 6);
    }
    ui_cut_right(&rect, front ? CLOSE_WIDTH : UI_GAP);
    bool has_room = rect.width >= UI_ROW_HEIGHT || !tab->info.icon;
    if (!has_room || !ui_draw_text(ui, rect, tab->info.title, (UiTextStyle){.color = ink})) {
        ui_tooltip(ui, tab->info.title, 0);
    }
}

static bool close_button(Ui *ui, const char *panel, UiRect tab, bool shown) {
    UiRect rect = {tab.x + tab.width - CLOSE_WIDTH, tab.y + 5, 18, 18};
    ui_push_name(ui, panel);
    UiItem item = ui_area(ui, "Close", rect);
    ui_pop_id(ui);
    ui_draw_rect(ui, rect, item.hovered ? UI_COLOR_HOVER : 0, UI_RADIUS);
    if (shown) {
        ui_draw_icon(ui, ui_rect_center(rect), "close", 13,
                     item.hovered ? UI_COLOR_TEXT : UI_COLOR_TEXT_FAINT);
    }
    return item.clicked;
}

static void show_tab(const DockView *view, const StackView *stack, const TabView *tab) {
    Ui *ui = view->ui;
    const char *panel = orr_name_text(tab->panel);
    bool front = tab == stack->front;
    bool hovered = !ui->active && ui_mouse_over(ui, tab->rect);
    UiItem item = ui_area(ui, panel, tab->rect);
    ui_describe(ui, tab->info.title,
                (front ? UI_STATE_SELECTED : 0) |
                    (view->dock->focused == tab->panel ? UI_STATE_FOCUSED : 0));
    draw_tab(view, tab, front, hovered);
    bool summoned = !ui_dragged(ui, TAB_DRAG_TYPE, NULL) && ui_drag_rests(ui) && !front;
    if (item.pressed || summoned) {
        ui_dock_show(view->dock, panel);
        ui_request_frame(ui, 0);
    }
    ui_drag_source(ui, TAB_DRAG_TYPE, &tab->panel, sizeof tab->panel, tab->info.icon,
                   tab->info.title);
    bool closes = item.released && item.hovered && item.button == MOUSE_MIDDLE;
    if (ui_begin_context_menu(ui, "Tab")) {
        if (ui_menu_item(ui, "Float", (UiMenuItem){.icon = "open-in-new"})) {
            ui_dock_float(view->dock, panel, ui_dock_torn_rect(stack, ui->mouse.position));
        }
        closes |= ui_menu_item(ui, "Close", (UiMenuItem){.icon = "close"});
        ui_end_popup(ui);
    }
    if (front || tab->rect.width >= tab_width(ui, tab)) {
        closes |= close_button(ui, panel, tab->rect,
                               hovered || (front && view->dock->focused == tab->panel));
    }
    if (closes) {
        ui_dock_close(view->dock, panel);
    }
}

static void show_panel(const DockView *view, const TabView *tab, UiRect rect) {
    Ui *ui = view->ui;
    const char *panel = orr_name_text(tab->panel);
    ui_push_name(ui, "Panels");
    ui_report(ui, panel, rect, NULL, UI_STATE_CONTAINER);
    ui_pop_id(ui);

    size_t depth = ui_depth(ui);
    ui_push_scope(ui, ui_pop_scope)->focused = view->dock->focused == tab->panel;
    ui_enter_region(ui, panel, rect, tab->info.flags);
    ui->last = (LastItem){0};
    view->host->build(view->host->user, ui, panel);
    ui_unwind(ui, depth);
}

static void show_stack(const DockView *view, const StackView *stack) {
    Ui *ui = view->ui;
    UiRect body = stack->rect;
    UiRect bar = ui_cut_top(&body, TAB_BAR_HEIGHT);
    ui_push_layer(ui, stack->layer, ui_pop_scope);
    ui_push_clip(ui, bar);
    ui_draw_rect(ui, stack->rect, TAB_BAR_COLOR, PANEL_RADIUS);
    ui_pop_clip(ui);
    ui_push_clip(ui, body);
    ui_draw_rect(ui, stack->rect, UI_COLOR_PANEL, PANEL_RADIUS);
    ui_pop_clip(ui);

    ui_push_name(ui, "Tabs");
    for (size_t i = 0; i < stack->tab_count; i++) {
        show_tab(view, stack, &stack->tabs[i]);
    }
    ui_pop_id(ui);
    show_panel(view, stack->front, body);
    ui_pop_scope(ui);
}

static void focus_pressed_stack(const DockView *view) {
    const Ui *ui = view->ui;
    if (!ui_any_button(ui->mouse.pressed) || ui->hover.blocked) {
        return;
    }
    BASE_EACH (stack, &view->stacks) {
        if (stack->layer == ui->hover.layer && ui_rect_contains(stack->rect, ui->mouse.position)) {
            ui_dock_focus(view->dock, stack->front->panel);
        }
    }
}

void ui_dock(Ui *ui, Dock *dock, UiRect rect, const DockHost *host) {
    DockView view = {ui, dock, host, rect};
    uint64_t revision = dock->revision;
    ui_push_name(ui, "Dock");
    if (ui_dock_node_shows(dock->windows.items[0].root)) {
        lay_out(&view, dock->windows.items[0].root, rect);
    } else {
        ui_next_rect(ui, rect);
        ui_empty_state(ui, "view-quilt", "No panels here",
                       "Open one from the Window menu, or drag a tab here.", NULL);
    }
    for (uint32_t i = 1; i < dock->windows.count; i++) {
        if (ui_dock_node_shows(dock->windows.items[i].root)) {
            lay_out_floating(&view, &dock->windows.items[i], LAYER_FLOATING + 2 * i);
        }
    }
    ui_pop_id(ui);

    focus_pressed_stack(&view);
    BASE_EACH (stack, &view.stacks) {
        show_stack(&view, stack);
    }
    ui_dock_drop_tab(&view);
    if (dock->revision != revision && !ui->active) {
        ui_request_frame(ui, 0);
    }
    base_array_free(&view.stacks);
}
