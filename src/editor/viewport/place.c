/// Putting things on surfaces: new nodes, what is dragged from the Library, and the selection.
#include "editor/viewport/tool.h"

#include "base/math.h"
#include "editor/assign.h"
#include "editor/project/drop.h"
#include "ui/list.h"

/// Each node that falls on its own waits for the GPU, so more than this many fall as one.
enum { MOST_SEPARATE_FALLS = 128 };
/// Ground that is this many times as far off as the pivot is the horizon, and no place for things.
#define GROUND_REACH 20.0f

bool viewport_find_surface(Viewport *view, UiPoint point, RenderPickFlags flags, RenderHit *hit) {
    *hit = viewport_picture_pick(&view->picture, point, flags | RENDER_PICK_LOCKED);
    if (hit->entity.index) {
        return true;
    }
    hit->normal = GLMS_YUP;
    if (!viewport_lens_meet_plane(&view->lens, viewport_vector(point), GLMS_VEC3_ZERO, hit->normal,
                                  &hit->position)) {
        return false;
    }
    hit->position.y = 0;
    return glms_vec3_distance(hit->position, view->camera.pivot) <
           GROUND_REACH * view->camera.distance;
}

vec3s viewport_snap_on_surface(RenderHit hit, float step) {
    for (int i = 0; i < 3 && step > 0; i++) {
        if (fabsf(hit.normal.raw[i]) < 0.01f) {
            hit.position.raw[i] = roundf(hit.position.raw[i] / step) * step;
        }
    }
    return hit.position;
}

/// Where something new goes: on the surface under the point, or else as far off as the pivot.
static vec3s resting_place(Viewport *view, UiPoint point) {
    RenderHit hit;
    if (!viewport_find_surface(view, point, 0, &hit)) {
        hit = (RenderHit){.position = view->camera.pivot};
        viewport_lens_meet_plane(&view->lens, viewport_vector(point), view->camera.pivot,
                                 view->lens.back, &hit.position);
    }
    // A place picked by eye is good to about a point, and further digits are only clutter.
    float step = powf(10, floorf(log10f(viewport_lens_point_size(&view->lens, hit.position))));
    bool snaps = base_cvar_bool(view->panel->preferences, "snap.on");
    return viewport_snap_on_surface(
        hit, snaps ? base_cvar_float(view->panel->preferences, "snap.distance") : step);
}

vec3s viewport_spawn_position(Panel *panel) {
    Viewport *view = panel->state;
    if (!panel->visible || !view->picture.draws || view->navigation.gliding) {
        return viewport_goal(view).pivot;
    }
    render_update(panel->renderer); // A script may have changed the world since the frame began.
    return resting_place(view, ui_rect_center(view->rect));
}

static void offer_material(Viewport *view, OrrEntity material, UiPoint pointer) {
    const Panel *panel = view->panel;
    OrrEntity node = viewport_picture_pick(&view->picture, pointer, 0).entity;
    const SceneMesh *mesh = orr_entity_get(panel->world, node, SCENE_MESH);
    if (!mesh) {
        ui_drop_refuse(panel->ui, "Drop a material on a mesh");
    } else if (ui_drop_accept(panel->ui, view->rect)) {
        editor_assign_material(panel, mesh->model, material);
    }
}

/// The box that the model would fill.
static void preview_model(const Viewport *view, OrrEntity model, vec3s position) {
    Ui *ui = view->panel->ui;
    SceneBounds bounds = scene_model_bounds(view->panel->world, model);
    for (int corner = 0; corner < 8 && !scene_bounds_empty(bounds); corner++) {
        vec3s from = glms_vec3_add(position, viewport_corner(bounds, corner));
        for (int bit = 1; bit < 8; bit *= 2) {
            vec3s to = glms_vec3_add(position, viewport_corner(bounds, corner | bit));
            if (!(corner & bit)) {
                viewport_draw_line(view, from, to, UI_COLOR_ACCENT, 1.5f);
            }
        }
    }
    ui_report(ui, "Drop Preview", view->rect, NULL, UI_STATE_STATIC);
}

static void offer_model(Viewport *view, OrrEntity model, UiPoint pointer) {
    const Panel *panel = view->panel;
    vec3s position = resting_place(view, pointer);
    if (ui_drop_accept(panel->ui, view->rect)) {
        edit_post(panel->document, &(EditCommand){EDIT_CREATE, .targets = &model, .target_count = 1,
                                                  .position = &position});
    } else {
        preview_model(view, model, position);
    }
}

/// A file's size isn't known until it is read, so a ring marks where it would stand.
static void offer_files(Viewport *view, ProjectPaths files) {
    Ui *ui = view->panel->ui;
    vec3s position = resting_place(view, ui_mouse(ui)->position);
    if (!project_offer_instances(view->panel, files, view->rect,
                                 (EditCommand){.position = &position})) {
        return;
    }
    float radius = 28 * viewport_lens_point_size(&view->lens, position);
    vec3s from = glms_vec3_add(position, (vec3s){{radius, 0, 0}});
    for (int step = 1; step <= 24; step++) {
        float angle = (float)step * GLM_PIf / 12;
        vec3s to =
            glms_vec3_add(position, (vec3s){{radius * cosf(angle), 0, radius * sinf(angle)}});
        viewport_draw_line(view, from, to, UI_COLOR_ACCENT, 2);
        from = to;
    }
    ui_report(ui, "Drop Preview", view->rect, NULL, UI_STATE_STATIC);
}

void viewport_accept_drops(Viewport *view) {
    const Panel *panel = view->panel;
    ProjectPaths files = project_drop_target(panel->ui);
    if (files.count) {
        offer_files(view, files);
    }
    const EditorDrag *drag = ui_drop_target(panel->ui, EDITOR_DRAG_ENTITY, NULL);
    if (!drag || viewport_tools_drop(view, drag->entity)) {
        return;
    }
    OrrEntity entity = drag->entity;
    UiPoint pointer = ui_mouse(panel->ui)->position;
    if (orr_entity_get(panel->world, entity, SCENE_MATERIAL)) {
        offer_material(view, entity, pointer);
    } else if (orr_entity_get(panel->world, entity, SCENE_MODEL)) {
        offer_model(view, entity, pointer);
    } else {
        ui_drop_refuse(panel->ui, "Only models and materials can be dropped here");
    }
}

/// The height of the first surface straight below a position that isn't selected, or else zero.
static float surface_below(const Viewport *view, vec3s position, float size) {
    RenderView *probe = viewport_shared(view)->probe;
    ViewportCamera above = {.pivot = position};
    viewport_camera_face(&above, VIEWPORT_TOP);
    RenderSettings settings = {
        .width = 1,
        .height = 1,
        .camera = {.placement = viewport_camera_placement(&above),
                   .fov = 0.01f,
                   .near = size * 0.001f},
        .mode = RENDER_UNLIT,
        .background = RENDER_BACKGROUND_FLAT,
        .no_shadows = true,
        .no_antialiasing = true,
    };
    render_view_draw(probe, &settings);
    RenderHit hit =
        render_view_pick(probe, 0, 0, RENDER_PICK_SKIP_HIGHLIGHTED | RENDER_PICK_LOCKED);
    return hit.entity.index ? hit.position.y : 0;
}

void viewport_drop_to_surface(Viewport *view, ViewportMovers *movers) {
    const Panel *panel = view->panel;
    // The probe looks through what is outlined, and a script may have just changed that.
    viewport_outline_update(&viewport_shared(view)->outline);
    render_update(panel->renderer);

    size_t count = movers->nodes.count, together = count > MOST_SEPARATE_FALLS ? count : 1;
    for (size_t first = 0; first < count; first += together) {
        SceneBounds bounds =
            viewport_bounds_of(panel->world, movers->nodes.items + first, together);
        if (scene_bounds_empty(bounds)) {
            continue;
        }
        // From just above the top, so that what has sunk into a floor rises out of it.
        float size = glms_vec3_distance(bounds.min, bounds.max);
        size = size > 0 ? size : view->camera.distance * 0.01f;
        vec3s start = glms_vec3_center(bounds.min, bounds.max);
        start.y = bounds.max.y + size * 0.01f;
        float fall = surface_below(view, start, size) - bounds.min.y;
        if (fabsf(fall) > size * 1e-5f) {
            ViewportMotion motion = {VIEWPORT_MOVE, .offset = {{0, fall, 0}}};
            viewport_movers_apply(movers, panel->world, &motion, first, first + together);
        }
    }
}
