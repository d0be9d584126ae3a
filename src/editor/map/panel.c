/// The Map panel: the scene from above, with -Z at the top.
#include "base/math.h"
#include "editor/map/map.h"
#include "editor/play/play.h"
#include "scene/physics.h"
#include "scene/transform.h"
#include "ui/widgets.h"

#define ZOOM_A_NOTCH 1.25f
#define LEAST_SCALE 1e-4f
#define GREATEST_SCALE 1e3f
/// In metres: the least that fitting shows.
#define LEAST_FIT 12.0f
#define PICK_RADIUS 8.0f

enum { MOST_PLAYERS_ASKED = 64 };

static void close_grid(MapView *view) {
    map_grid_destroy(view->grid);
    viewport_roster_close(&view->players);
    base_array_free(&view->dots);
    base_array_free(&view->blocks);
    view->grid = NULL;
}

static void close_document(Panel *panel) {
    MapView *view = panel->state;
    close_grid(view);
    view->scale = play_is_switching(panel->editor) ? view->scale : 0;
}

static void update(Panel *panel) {
    if (!ui_dock_is_visible(editor_dock(panel->editor), panel->name)) {
        close_grid(panel->state);
    }
}

static void follow_world(Panel *panel) {
    MapView *view = panel->state;
    if (!view->grid) {
        view->grid = map_grid_create(panel->world);
        OrrComponent player = orr_registry_find(orr_world_registry(panel->world), "player");
        viewport_roster_open(&view->players, panel->world,
                             &(WorldWatchDesc){{player ? player : SCENE_CHARACTER}});
    }
    map_grid_update(view->grid);
    viewport_roster_update(&view->players);
}

OrrEntity map_player(const Panel *panel) {
    const MapView *view = panel->state;
    const EntityArray *players = &view->players.entities;
    for (size_t i = 0; i < BASE_MIN(players->count, MOST_PLAYERS_ASKED); i++) {
        if (map_grid_position(view->grid, players->items[i].index, &(vec2s){{0}})) {
            return players->items[i];
        }
    }
    return ORR_NO_ENTITY;
}

static void fit(MapView *view) {
    MapArea extent = map_grid_extent(view->grid);
    vec2s size = glms_vec2_scale(glms_vec2_sub(extent.max, extent.min), 1.2f);
    view->center = glms_vec2_lerp(extent.min, extent.max, 0.5f);
    view->scale = fmaxf(fminf(view->rect.width / fmaxf(size.x, LEAST_FIT),
                              view->rect.height / fmaxf(size.y, LEAST_FIT)),
                        LEAST_SCALE);
}

static void navigate(Panel *panel, UiItem item) {
    MapView *view = panel->state;
    const UiMouse *mouse = ui_mouse(panel->ui);
    float notches = ui_take_wheel(panel->ui);
    if (notches != 0) {
        vec2s before = map_to_world(view, mouse->position);
        view->scale =
            glm_clamp(view->scale * powf(ZOOM_A_NOTCH, notches), LEAST_SCALE, GREATEST_SCALE);
        view->center =
            glms_vec2_add(view->center, glms_vec2_sub(before, map_to_world(view, mouse->position)));
    }
    if (item.held && mouse->dragged[item.button]) {
        view->center.x -= mouse->delta.x / view->scale;
        view->center.y -= mouse->delta.y / view->scale;
        base_cvar_set(panel->settings, "follow", false);
    }
    if (base_cvar_bool(panel->settings, "follow") &&
        !map_grid_position(view->grid, edit_selection_active(panel->selection).index,
                           &view->center)) {
        map_grid_position(view->grid, map_player(panel).index, &view->center);
    }
}

static OrrEntity dot_at(const Panel *panel, UiPoint point) {
    const MapView *view = panel->state;
    OrrEntity nearest = ORR_NO_ENTITY;
    float least = PICK_RADIUS;
    BASE_EACH (index, &view->dots) {
        vec2s position = {{0}};
        map_grid_position(view->grid, *index, &position);
        float distance = glms_vec2_distance(position, map_to_world(view, point)) * view->scale;
        OrrEntity node = world_entity_at(panel->world, *index);
        // A node's parts are often just where it is.
        if (distance < least ||
            (distance == least && world_is_within(panel->world, nearest, node))) {
            least = distance;
            nearest = node;
        }
    }
    return nearest;
}

static void point(Panel *panel, UiItem item) {
    const UiMouse *mouse = ui_mouse(panel->ui);
    if (!item.hovered || (mouse->dragged[item.button] && (item.held || item.released))) {
        return;
    }
    OrrEntity node = dot_at(panel, mouse->position);
    map_draw_hover(panel, node);
    editor_set_hint(panel->editor,
                    "Click: select    Double click: frame    Drag: pan    Wheel: zoom");
    if (item.double_clicked && node.index) {
        editor_invoke(panel->editor, "frame-selection");
    } else if (item.clicked) {
        edit_selection_change(panel->selection, editor_select_mode(panel->ui), &node, 1);
        editor_request_redraw(panel->editor);
    }
}

static void draw_buttons(Panel *panel) {
    MapView *view = panel->state;
    Ui *ui = panel->ui;
    UiRect corner = ui_rect_inset(view->rect, UI_GAP, UI_GAP);
    corner = ui_cut_top(&corner, UI_ROW_HEIGHT);
    corner = ui_cut_right(&corner, 2 * UI_ROW_HEIGHT);
    ui_draw_rect(ui, corner, UI_COLOR_OVERLAY, UI_RADIUS);
    bool follows = base_cvar_bool(panel->settings, "follow");
    ui_next_rect(ui, ui_cut_left(&corner, UI_ROW_HEIGHT));
    bool changed =
        ui_icon_toggle(ui, "Follow the Selection or the Player", "crosshairs-gps", &follows);
    ui_next_rect(ui, corner);
    if (ui_icon_button(ui, "Fit the Scene", "crop-free")) {
        fit(view);
        follows = false;
        changed = true;
    }
    if (changed) {
        base_cvar_set(panel->settings, "follow", follows);
        editor_request_redraw(panel->editor);
    }
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    MapView *view = panel->state;
    Ui *ui = panel->ui;
    view->rect = ui_available(ui);
    follow_world(panel);
    if (!map_grid_count(view->grid)) {
        ui_empty_state(ui, "map", "Nothing to map", "The scene's nodes show here, from above.",
                       NULL);
        return true;
    }
    if (view->rect.width < 1 || view->rect.height < 1) {
        return true;
    }
    if (view->scale <= 0) {
        fit(view);
    }
    UiItem item = ui_area(ui, "View", view->rect);
    navigate(panel, item);
    ui_push_clip(ui, view->rect);
    map_draw(panel);
    point(panel, item);
    ui_pop_clip(ui);
    draw_buttons(panel);
    return true;
}

static const CvarDesc settings[] = {{"follow", CVAR_BOOL}};

const PanelDesc editor_map_panel = {
    .name = "Map",
    .icon = "map",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(MapView),
    .close_document = close_document,
    .update = update,
    .draw = draw,
    .settings = settings,
    .setting_count = ORR_COUNT(settings),
};
