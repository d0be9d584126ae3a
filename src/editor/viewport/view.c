/// One frame of a Scene panel: what the mouse is doing, then the picture, then what lies over it.
#include "editor/viewport/view.h"

#include "base/math.h"
#include "editor/pieces/pieces.h"
#include "editor/play/play.h"
#include "editor/viewport/tool.h"
#include "scene/library.h"
#include "scene/lighting.h"
#include "ui/list.h"

#define OUTLINE_WIDTH 2.0f

static bool is_first(const Panel *panel) {
    return panel->first == panel;
}

void viewport_create(Panel *panel) {
    Viewport *view = panel->state;
    view->panel = panel;
    view->shared.tool = VIEWPORT_MOVE;
}

void viewport_open_document(Panel *panel) {
    Viewport *view = panel->state;
    if (!play_is_switching(panel->editor)) {
        view->camera = viewport_camera_default();
        view->navigation.framed = ORR_NO_ENTITY;
    } else if (view->navigation.framed.index) {
        view->navigation.framed = scene_active(panel->world);
    }
    viewport_picture_open(&view->picture, panel->renderer);
    if (is_first(panel)) {
        ViewportShared *shared = &view->shared;
        viewport_outline_open(&shared->outline, panel->world, panel->selection, panel->renderer);
        viewport_roster_open(
            &shared->markers, panel->world,
            &(WorldWatchDesc){.components = {SCENE_LIGHT, SCENE_CAMERA, SCENE_ZONE,
                                             SCENE_PLAYER_START, SCENE_PAWN_SPAWNER,
                                             SCENE_ITEM_PICKUP, SCENE_PATH_NODE, SCENE_PARTICLES,
                                             SCENE_DECAL, SCENE_REFLECTION_PROBE}});
        viewport_roster_open(&shared->solids, panel->world,
                             &(WorldWatchDesc){.components = {SCENE_COLLIDER, SCENE_RIGID_BODY,
                                                              SCENE_CHARACTER, SCENE_JOINT}});
        shared->probe = render_view_create(panel->renderer);
    }
}

/// For a gesture whose view is going away: the button's release will never be seen.
static void abandon_gesture(Viewport *view) {
    if (view->gesture == VIEWPORT_TRANSFORMING) {
        viewport_gizmo_release(view, true);
    }
    viewport_tools_abandon(view);
    view->gesture = VIEWPORT_IDLE;
}

void viewport_close_document(Panel *panel) {
    Viewport *view = panel->state;
    abandon_gesture(view);
    if (is_first(panel)) {
        viewport_tools_close(view);
        viewport_outline_close(&view->shared.outline);
        viewport_roster_close(&view->shared.markers);
        viewport_roster_close(&view->shared.solids);
        render_view_destroy(view->shared.probe);
    }
    viewport_picture_close(&view->picture);
    base_array_free(&view->lines);
    physics_outline_free(&view->chosen_colliders);
    physics_outline_free(&view->other_colliders);
    viewport_icons_free(&view->icons);
    *view = (Viewport){.panel = panel,
                       .shared.tool = view->shared.tool,
                       .camera = view->camera,
                       .rect = view->rect,
                       .navigation.framed = view->navigation.framed};
}

void viewport_update(Panel *panel) {
    Viewport *view = panel->state;
    if (!panel->visible) {
        abandon_gesture(view);
    }
    if (is_first(panel)) {
        viewport_roster_update(&view->shared.markers);
        viewport_roster_update(&view->shared.solids);
        if (viewport_outline_update(&view->shared.outline)) {
            render_update(panel->renderer);
        }
    }
}

static ViewportGesture gesture_for(Viewport *view, MouseButton button) {
    Ui *ui = view->panel->ui;
    uint32_t held = ui_modifiers(ui);
    if (button == MOUSE_RIGHT) {
        return held & MOD_ALT ? VIEWPORT_ZOOMING : VIEWPORT_FLYING;
    }
    if (button == MOUSE_LEFT && !(held & MOD_ALT)) {
        if (viewport_tool(view)) {
            return VIEWPORT_USING_TOOL;
        }
        bool grabbed = viewport_gizmo_grab(view, ui_mouse(ui)->pressed_at[MOUSE_LEFT]);
        return grabbed ? VIEWPORT_TRANSFORMING : VIEWPORT_SELECTING;
    }
    if (held & MOD_CTRL) {
        return VIEWPORT_ZOOMING;
    }
    bool pans =
        button == MOUSE_MIDDLE &&
        (held & MOD_ALT || base_cvar_bool(view->panel->preferences, "viewport.middle_pans"));
    return pans != ((held & MOD_SHIFT) != 0) ? VIEWPORT_PANNING : VIEWPORT_ORBITING;
}

static void begin_gesture(Viewport *view) {
    const UiMouse *mouse = ui_mouse(view->panel->ui);
    for (MouseButton button = 0; button < MOUSE_BUTTON_COUNT; button++) {
        if (mouse->pressed[button]) {
            view->button = button;
            view->gesture = gesture_for(view, button);
            view->navigation.flew = false;
            return;
        }
    }
}

static UiRect marquee_of(const Viewport *view) {
    const UiMouse *mouse = ui_mouse(view->panel->ui);
    UiRect rect = view->rect;
    UiPoint from = mouse->pressed_at[MOUSE_LEFT];
    UiPoint to = {glm_clamp(mouse->position.x, rect.x, rect.x + rect.width),
                  glm_clamp(mouse->position.y, rect.y, rect.y + rect.height)};
    return (UiRect){fminf(from.x, to.x), fminf(from.y, to.y), fabsf(to.x - from.x),
                    fabsf(to.y - from.y)};
}

/// Selecting and transforming, which Escape and the right button cancel.
static void continue_tool(Viewport *view) {
    Ui *ui = view->panel->ui;
    const UiMouse *mouse = ui_mouse(ui);
    bool transforming = view->gesture == VIEWPORT_TRANSFORMING;
    if ((ui_pending_key(ui) & ~(Chord)MOD_ALL) == KEY_ESCAPE || mouse->pressed[MOUSE_RIGHT]) {
        if (transforming) {
            viewport_gizmo_release(view, false);
        }
        view->gesture = VIEWPORT_CANCELLED;
        return;
    }
    if (transforming && mouse->dragged[MOUSE_LEFT] && mouse->down[MOUSE_LEFT]) {
        viewport_gizmo_drag(view);
    }
    if (mouse->down[MOUSE_LEFT]) {
        return;
    }
    if (transforming) {
        viewport_gizmo_release(view, true);
    }
    if (!mouse->dragged[MOUSE_LEFT]) {
        viewport_select_click(view, mouse->pressed_at[MOUSE_LEFT]);
    } else if (!transforming) {
        viewport_select_within(view, marquee_of(view));
    }
}

/// Returns whether a right click asks for the menu.
static bool continue_gesture(Viewport *view) {
    Ui *ui = view->panel->ui;
    const UiMouse *mouse = ui_mouse(ui);
    if (view->gesture == VIEWPORT_IDLE || view->gesture == VIEWPORT_USING_TOOL) {
        return false;
    }
    if (view->gesture == VIEWPORT_SELECTING || view->gesture == VIEWPORT_TRANSFORMING) {
        continue_tool(view);
    }
    ui_consume_key(ui); // No shortcut may change the scene or the tool under a gesture.
    if (mouse->down[view->button]) {
        return false;
    }
    bool clicked = view->gesture == VIEWPORT_FLYING && !view->navigation.flew;
    view->gesture = VIEWPORT_IDLE;
    return clicked;
}

static RenderGrid grid_of(const Viewport *view) {
    static const RenderGrid facing[] = {RENDER_GRID_YZ, RENDER_GRID_XZ, RENDER_GRID_XY};
    ViewportSide side = viewport_camera_side(&view->camera);
    if (!base_cvar_bool(view->panel->settings, "grid")) {
        return RENDER_GRID_OFF;
    }
    bool flat = view->camera.orthographic && side != VIEWPORT_NO_SIDE;
    return flat ? facing[side / 2] : RENDER_GRID_XZ;
}

static void show_picture(Viewport *view, bool busy) {
    const Panel *panel = view->panel;
    RenderMode mode = (RenderMode)base_cvar_int(panel->settings, "shading");
    bool sky =
        base_cvar_bool(panel->settings, "sky") && mode == RENDER_LIT && !view->camera.orthographic;
    size_t own_lines = view->lines.count;
    RenderSettings played = {0};
    play_show_lines(panel->editor, &played);
    for (size_t i = 0; i < played.line_count; i++) {
        base_array_push(&view->lines, played.lines[i]);
    }
    RenderSettings settings = {
        .camera = viewport_camera_for_render(&view->camera),
        .mode = mode,
        .background = sky ? RENDER_BACKGROUND_SKY : RENDER_BACKGROUND_FLAT,
        .background_color = {0.2f, 0.21f, 0.235f},
        .grid = grid_of(view),
        .outline_width = roundf(OUTLINE_WIDTH * ui_scale(panel->ui)),
        .lines = view->lines.items,
        .line_count = view->lines.count,
        .no_shadows = !base_cvar_bool(panel->settings, "shadows"),
    };
    viewport_picture_show(&view->picture, panel, view->rect, &settings,
                          busy || play_is_ticking(panel->editor));
    view->lines.count = own_lines;
}

static void draw_overlays(Viewport *view, bool hovered) {
    Ui *ui = view->panel->ui;
    const UiMouse *mouse = ui_mouse(ui);
    ViewportHandle handle = VIEWPORT_NO_HANDLE;
    OrrEntity icon = ORR_NO_ENTITY;
    if (hovered && view->gesture == VIEWPORT_IDLE) {
        ViewportGizmo gizmo = viewport_gizmo(view);
        handle = viewport_handle_at(&gizmo, &view->lens, viewport_vector(mouse->position));
        icon =
            handle == VIEWPORT_NO_HANDLE ? viewport_icon_at(&view->icons, mouse->position) : icon;
    }
    viewport_colliders_draw(view);
    pieces_draw_selection(view);
    viewport_skeletons_draw(view);
    viewport_icons_draw(&view->icons, icon);
    viewport_gizmo_draw(view, handle);
    if (view->gesture == VIEWPORT_SELECTING && mouse->dragged[MOUSE_LEFT]) {
        UiRect marquee = marquee_of(view);
        ui_draw_rect(ui, marquee, ui_color_fade(UI_COLOR_ACCENT, 0.18f), 0);
        ui_draw_outline(ui, marquee, UI_COLOR_ACCENT, 0, 1);
        ui_report(ui, "Marquee", marquee, NULL, UI_STATE_STATIC);
    }
    viewport_axes(view);
}

static const char *hint_for(const Viewport *view) {
    if (view->gesture == VIEWPORT_FLYING) {
        return "W A S D: fly    Q E: down, up    Shift: faster    Wheel: change speed";
    }
    if (view->gesture == VIEWPORT_TRANSFORMING) {
        return view->edit.drag.gizmo.tool == VIEWPORT_MOVE
                   ? "Ctrl: toggle snapping    Shift, from the centre: onto surfaces    Esc: cancel"
                   : "Ctrl: toggle snapping    Esc: cancel";
    }
    return base_cvar_bool(view->panel->preferences, "viewport.middle_pans")
               ? "Alt+drag: orbit    Middle: pan    Right: fly    Wheel: zoom    F: frame"
               : "Middle or Alt+drag: orbit    With Shift: pan    Right: fly    F: frame";
}

static void aim_lens(Viewport *view) {
    UiRect rect = view->rect;
    view->lens = viewport_camera_lens(&view->camera, viewport_vector(ui_rect_center(rect)),
                                      (vec2s){{rect.width, rect.height}});
}

static void update_icons(Viewport *view) {
    const Panel *panel = view->panel;
    bool has_lights = base_cvar_bool(panel->settings, "icons");
    const char *markers = edit_mirror_origin(panel->document) ? "play_markers" : "markers";
    ViewportIconsDesc desc = {panel, view->lens, view->rect,
                              has_lights ? &viewport_shared(view)->markers.entities : NULL,
                              base_cvar_bool(panel->settings, markers)};
    viewport_icons_update(&view->icons, &desc);
}

bool viewport_draw(Panel *panel, OrrError *error) {
    (void)error;
    Viewport *view = panel->state;
    Ui *ui = panel->ui;
    UiRect rect = ui_available(ui);
    ui_next_rect(ui, ui_cut_top(&rect, UI_BAR_HEIGHT));
    viewport_toolbar(view);
    viewport_tools_strip(view, &rect);
    if (rect.width < 1 || rect.height < 1) {
        abandon_gesture(view);
        return true;
    }
    view->rect = rect;
    view->camera.fov = glm_rad(base_cvar_float(panel->preferences, "viewport.fov"));
    aim_lens(view);

    bool hovered = ui_area(ui, "View", rect).hovered;
    if (hovered && view->gesture == VIEWPORT_IDLE) {
        begin_gesture(view);
    }
    bool wants_menu = continue_gesture(view);
    bool moving = viewport_navigate(view, hovered);
    aim_lens(view);
    update_icons(view);
    viewport_guides_build(view);
    viewport_colliders_build(view);
    if (hovered || view->gesture != VIEWPORT_IDLE) {
        editor_set_hint(panel->editor, hint_for(view));
    }
    ViewportPointer pointer = viewport_tools_use(view, hovered);

    ui_push_clip(ui, rect);
    show_picture(view, moving || (pointer.held && pointer.dragged) ||
                           (view->gesture == VIEWPORT_TRANSFORMING && view->edit.started));
    viewport_accept_drops(view);
    viewport_tools_draw(view, &pointer);
    draw_overlays(view, hovered);
    ui_pop_clip(ui);

    viewport_context_menu(view, wants_menu);
    return true;
}
