/// Moving a Scene view's camera.
#include "editor/viewport/view.h"

#include "base/math.h"
#include "editor/viewport/game.h"
#include "scene/level.h"
#include "scene/library.h"
#include "scene/shown.h"
#include "scene/transform.h"

#define RADIANS_A_POINT 0.005f
/// The distance shrinks by this factor for a notch of the wheel.
#define ZOOM_A_NOTCH 1.2f
#define POINTS_A_NOTCH 30.0f
/// A pause of this many seconds ends a run of the wheel.
#define WHEEL_RUN 0.4
#define GLIDE_SECONDS 0.22
#define SPRINT 4.0f
/// In seconds. Flight keeps its speed when frames are slow, but a stall doesn't fling the camera.
#define LONGEST_STRIDE 0.25f
/// Framing something that has no size goes at least this close, in metres.
#define POINT_DISTANCE 8.0f
/// From the camera of a level to the pivot of its first view.
#define LEVEL_DISTANCE 20.0f

static float preference(const Viewport *view, const char *name) {
    return base_cvar_float(view->panel->preferences, name);
}

ViewportCamera viewport_goal(const Viewport *view) {
    return view->navigation.gliding ? view->navigation.goal : view->camera;
}

void viewport_glide(Viewport *view, ViewportCamera goal) {
    ViewportNavigation *navigation = &view->navigation;
    navigation->gliding = navigation->framed.index &&
                          ui_dock_is_visible(editor_dock(view->panel->editor), view->panel->name) &&
                          base_cvar_bool(view->panel->preferences, "viewport.glide");
    navigation->framed = scene_active(view->panel->world);
    navigation->from = view->camera;
    navigation->goal = goal;
    navigation->glide_start = ui_time(view->panel->ui);
    view->camera = navigation->gliding ? view->camera : goal;
    editor_request_redraw(view->panel->editor);
}

static bool continue_glide(Viewport *view) {
    ViewportNavigation *navigation = &view->navigation;
    if (!navigation->gliding) {
        return false;
    }
    float share = (float)((ui_time(view->panel->ui) - navigation->glide_start) / GLIDE_SECONDS);
    view->camera =
        viewport_camera_mix(&navigation->from, &navigation->goal, glm_smoothstep(0, 1, share));
    navigation->gliding = share < 1;
    if (navigation->gliding) {
        editor_request_redraw(view->panel->editor);
    }
    return navigation->gliding;
}

void viewport_face(Viewport *view, ViewportSide side) {
    viewport_meet_scene(view);
    ViewportCamera goal = viewport_goal(view);
    view->navigation.side_flattens |= !goal.orthographic;
    goal.orthographic = true;
    viewport_camera_face(&goal, side);
    viewport_glide(view, goal);
}

void viewport_toggle_projection(Viewport *view) {
    view->camera.orthographic = view->navigation.goal.orthographic =
        !viewport_goal(view).orthographic;
    view->navigation.side_flattens = false;
    editor_request_redraw(view->panel->editor);
}

static void frame_bounds(Viewport *view, SceneBounds bounds) {
    ViewportCamera goal = viewport_goal(view);
    goal.distance = fminf(goal.distance, scene_bounds_empty(bounds) ? INFINITY : POINT_DISTANCE);
    float aspect = view->rect.height > 0 ? view->rect.width / view->rect.height : 1;
    viewport_camera_frame(&goal, bounds, aspect);
    viewport_glide(view, goal);
}

void viewport_frame_scene(Viewport *view) {
    const OrrWorld *world = view->panel->world;
    SceneBounds bounds = scene_tree_bounds(world, scene_active(world));
    bool has_meshes = !scene_bounds_empty(bounds);
    BASE_EACH (marker, &viewport_shared(view)->markers.entities) {
        if (!has_meshes && scene_is_shown(world, *marker)) {
            vec3s position = glms_vec3(scene_world_matrix(world, *marker).col[3]);
            bounds = scene_bounds_union(bounds, (SceneBounds){position, position});
        }
    }
    frame_bounds(view, bounds);
}

static bool is_level(OrrWorld *world) {
    return orr_query_next(world, &(OrrQuery){{{SCENE_LEVEL_SETTINGS}}}, &(OrrRows){0}) ||
           orr_query_next(world, &(OrrQuery){{{SCENE_PLAYER_START}}}, &(OrrRows){0});
}

/// A model is best met whole, but a level from its camera: all of a terrain shows little.
void viewport_meet_scene(Viewport *view) {
    const Panel *panel = view->panel;
    if (orr_entity_equal(view->navigation.framed, scene_active(panel->world))) {
        return;
    }
    OrrEntity camera = viewport_game_camera(panel->editor);
    if (!camera.index || !is_level(panel->world)) {
        viewport_frame_scene(view);
        return;
    }
    ViewportCamera goal = viewport_goal(view);
    goal.distance = LEVEL_DISTANCE;
    viewport_camera_match(&goal, scene_world_matrix(panel->world, camera));
    viewport_glide(view, goal);
}

/// Where the Game view hides this one, this comes to the front and sets out from its camera.
static void take_over_from_game(Viewport *view) {
    const Panel *panel = view->panel;
    Dock *dock = editor_dock(panel->editor);
    if (ui_dock_is_visible(dock, panel->name) ||
        !ui_dock_is_visible(dock, VIEWPORT_GAME_PANEL_NAME)) {
        return;
    }
    editor_raise_panel(panel->editor, panel->name);
    OrrEntity camera = viewport_game_camera(panel->editor);
    if (camera.index && !ui_dock_is_visible(dock, VIEWPORT_GAME_PANEL_NAME)) {
        viewport_camera_match(&view->camera, scene_world_matrix(panel->world, camera));
        view->navigation.gliding = false;
        view->navigation.framed = scene_active(panel->world);
    }
}

void viewport_frame_selection(Viewport *view) {
    const Panel *panel = view->panel;
    take_over_from_game(view);
    const OrrEntity *selected = edit_selection_entities(panel->selection);
    EntityArray nodes = {0};
    for (size_t i = 0, count = edit_selection_count(panel->selection); i < count; i++) {
        base_array_push(&nodes, selected[i]);
    }
    world_keep_topmost(panel->world, &nodes);
    SceneBounds bounds = viewport_bounds_of(panel->world, nodes.items, nodes.count);
    base_array_free(&nodes);
    if (scene_bounds_empty(bounds)) {
        viewport_frame_scene(view);
    } else {
        frame_bounds(view, bounds);
    }
}

/// Keeps the active node where it is on the screen, and goes to a new one.
static void follow(Viewport *view) {
    ViewportNavigation *navigation = &view->navigation;
    const Panel *panel = view->panel;
    OrrEntity active = edit_selection_active(panel->selection);
    if (!navigation->following || !orr_entity_get(panel->world, active, SCENE_TRANSFORM)) {
        navigation->followed = ORR_NO_ENTITY;
        return;
    }
    if (view->gesture == VIEWPORT_TRANSFORMING) {
        return; // The view would run away from the pointer. It catches up afterwards.
    }
    vec3s position = glms_vec3(scene_world_matrix(panel->world, active).col[3]);
    if (orr_entity_equal(active, navigation->followed)) {
        vec3s travel = glms_vec3_sub(position, navigation->followed_position);
        view->camera.pivot = glms_vec3_add(view->camera.pivot, travel);
        navigation->goal.pivot = glms_vec3_add(navigation->goal.pivot, travel);
    } else {
        frame_bounds(view, viewport_bounds_of(panel->world, &active, 1));
    }
    navigation->followed = active;
    navigation->followed_position = position;
}

/// The yaw and the pitch for that travel of the pointer.
static vec2s turn_for(Viewport *view, UiPoint travel) {
    if (view->navigation.side_flattens && (travel.x != 0 || travel.y != 0)) {
        view->camera.orthographic = view->navigation.side_flattens = false;
    }
    float speed = RADIANS_A_POINT * preference(view, "viewport.turn_speed");
    return (vec2s){{-travel.x * speed, travel.y * speed}};
}

void viewport_orbit(Viewport *view, UiPoint travel) {
    vec2s turn = turn_for(view, travel);
    view->navigation.gliding = false;
    viewport_camera_orbit(&view->camera, turn.x, turn.y);
}

static void pan(Viewport *view, UiPoint travel) {
    float size = viewport_lens_point_size(&view->lens, view->camera.pivot);
    viewport_camera_move(&view->camera, (vec3s){{-travel.x * size, travel.y * size, 0}});
}

static float key_pair(const Ui *ui, Key negative, Key positive) {
    return (float)ui_key_down(ui, positive) - (float)ui_key_down(ui, negative);
}

static void fly(Viewport *view) {
    ViewportNavigation *navigation = &view->navigation;
    ViewportCamera *camera = &view->camera;
    Ui *ui = view->panel->ui;
    const UiMouse *mouse = ui_mouse(ui);
    vec3s way = {{key_pair(ui, 'a', 'd'), key_pair(ui, 'q', 'e'), key_pair(ui, 'w', 's')}};
    // The time before a key went down was spent standing still.
    double elapsed = navigation->under_way ? ui_time(ui) - navigation->flight_time : 1.0 / 60;
    float seconds = fminf((float)elapsed, LONGEST_STRIDE);
    navigation->flight_time = ui_time(ui);
    navigation->under_way = glms_vec3_norm2(way) > 0;
    navigation->flew |= navigation->under_way || mouse->dragged[MOUSE_RIGHT] || mouse->wheel.y != 0;
    if (!navigation->flew) {
        return;
    }
    navigation->keys_still_in = true;
    ui_capture_mouse(ui);
    vec2s turn = glms_vec2_scale(turn_for(view, mouse->delta), 0.6f);
    viewport_camera_look(camera, turn.x, turn.y);

    // Speed goes by the distance to the pivot, so the wheel moves the pivot and not the eye.
    if (mouse->wheel.y != 0 && !camera->orthographic) {
        vec3s eye = glms_vec3(viewport_camera_placement(camera).col[3]);
        viewport_camera_zoom(camera, powf(ZOOM_A_NOTCH, mouse->wheel.y), eye);
    }
    if (navigation->under_way) {
        float share = seconds * preference(view, "viewport.fly_speed") *
                      (ui_modifiers(ui) & MOD_SHIFT ? SPRINT : 1);
        way = glms_vec3_scale(glms_vec3_normalize(way), share * camera->distance);
        if (camera->orthographic) {
            viewport_camera_zoom(camera, expf(way.z / camera->distance), camera->pivot);
            way.z = 0;
        }
        viewport_camera_move(camera, way);
        editor_request_redraw(view->panel->editor);
    }
}

/// The surface under the pointer, so that zooming arrives there without passing through it.
static vec3s zoom_anchor(Viewport *view, UiPoint pointer) {
    vec3s anchor = view->camera.pivot;
    if (!base_cvar_bool(view->panel->preferences, "viewport.zoom_to_pointer")) {
        return anchor;
    }
    RenderHit hit = viewport_picture_pick(&view->picture, pointer, RENDER_PICK_LOCKED);
    // The hit gives the depth. It is for the middle of a pixel, which the pointer is not on.
    viewport_lens_meet_plane(&view->lens, viewport_vector(pointer),
                             hit.entity.index ? hit.position : anchor, view->lens.back, &anchor);
    return anchor;
}

static void turn_wheel(Viewport *view) {
    ViewportNavigation *navigation = &view->navigation;
    Ui *ui = view->panel->ui;
    const UiMouse *mouse = ui_mouse(ui);
    navigation->gliding = false;
    if (ui_modifiers(ui) & MOD_SHIFT) {
        pan(view, (UiPoint){-mouse->wheel.x * POINTS_A_NOTCH, mouse->wheel.y * POINTS_A_NOTCH});
        return;
    }
    float drift = glms_vec2_distance(viewport_vector(mouse->position),
                                     viewport_vector(navigation->zoom_pointer));
    if (drift > 4 || ui_time(ui) - navigation->zoom_time > WHEEL_RUN) {
        navigation->zoom_anchor = zoom_anchor(view, mouse->position);
        navigation->zoom_pointer = mouse->position;
    }
    navigation->zoom_time = ui_time(ui);
    viewport_camera_zoom(&view->camera, powf(ZOOM_A_NOTCH, -mouse->wheel.y),
                         navigation->zoom_anchor);
}

/// Returns whether the gesture is one that moves the camera.
static bool steer(Viewport *view) {
    const UiMouse *mouse = ui_mouse(view->panel->ui);
    UiPoint travel = mouse->pressed[view->button] ? (UiPoint){0} : mouse->delta;
    switch (view->gesture) {
    case VIEWPORT_ORBITING:
        viewport_orbit(view, travel);
        return true;
    case VIEWPORT_PANNING:
        pan(view, travel);
        return true;
    case VIEWPORT_ZOOMING:
        viewport_camera_zoom(&view->camera,
                             powf(ZOOM_A_NOTCH, (travel.y - travel.x) / POINTS_A_NOTCH),
                             view->camera.pivot);
        return true;
    case VIEWPORT_FLYING:
        fly(view);
        return view->navigation.flew;
    case VIEWPORT_IDLE:
    case VIEWPORT_SELECTING:
    case VIEWPORT_USING_TOOL:
    case VIEWPORT_TRANSFORMING:
    case VIEWPORT_CANCELLED:
        break;
    }
    return false;
}

/// Letting go of the button before W must not pick the Move tool.
static void ignore_flight_keys(Viewport *view) {
    Ui *ui = view->panel->ui;
    if (view->navigation.keys_still_in && ui_pending_key(ui)) {
        view->navigation.keys_still_in = ui_key_is_repeat(ui);
        if (view->navigation.keys_still_in) {
            ui_consume_key(ui);
        }
    }
}

bool viewport_navigate(Viewport *view, bool hovered) {
    ViewportNavigation *navigation = &view->navigation;
    const UiMouse *mouse = ui_mouse(view->panel->ui);
    viewport_meet_scene(view);
    ignore_flight_keys(view);
    follow(view);
    if (steer(view)) {
        navigation->gliding = false;
        navigation->zoom_time = -INFINITY;
        return true;
    }
    navigation->under_way = false;
    if (hovered && view->gesture == VIEWPORT_IDLE && (mouse->wheel.x != 0 || mouse->wheel.y != 0)) {
        turn_wheel(view);
        return true;
    }
    return continue_glide(view) || navigation->on_axes;
}
