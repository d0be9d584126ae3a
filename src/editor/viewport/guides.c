/// Debug shapes. Each kind has a budget, so that no scene or selection makes a frame slow.
#include "editor/viewport/view.h"

#include "base/math.h"
#include "editor/viewport/game.h"
#include "scene/animation.h"
#include "scene/effects.h"
#include "scene/library.h"
#include "scene/lighting.h"
#include "scene/materials.h"
#include "scene/shown.h"
#include "scene/transform.h"

enum { CIRCLE_SEGMENTS = 48, MOST_BOXES = 512, MOST_JOINTS = 2048 };
/// How long, in points, a shape is drawn when it has no length of its own.
#define NOMINAL_LENGTH 110.0f

// As RenderLine wants them.
#define LIGHT_COLOR 0xff70d8ffu
#define CAMERA_COLOR 0xfff0e8e0u
#define BOUNDS_COLOR 0xffe0d060u
#define EMITTER_COLOR 0xb0ffd07fu
#define FAINT(color) (((color)&0x00ffffffu) | 0x70000000u)

#define BONE_COLOR 0x9fe8ffffu

/// Draws lines in the space of a node.
typedef struct Sketch {
    Viewport *view;
    mat4s placement;
    uint32_t color;
} Sketch;

static void line(const Sketch *sketch, vec3s from, vec3s to) {
    base_array_push(&sketch->view->lines,
                    (RenderLine){glms_mat4_mulv3(sketch->placement, from, 1),
                                 glms_mat4_mulv3(sketch->placement, to, 1), sketch->color});
}

/// Round the axis `normal`, at `height` along it.
static vec3s circle_point(int normal, float height, float radius, float turns) {
    vec3s point;
    point.raw[normal] = height;
    point.raw[(normal + 1) % 3] = radius * cosf(2 * GLM_PIf * turns);
    point.raw[(normal + 2) % 3] = radius * sinf(2 * GLM_PIf * turns);
    return point;
}

static void circle(const Sketch *sketch, int normal, float height, float radius) {
    vec3s previous = circle_point(normal, height, radius, 0);
    for (int i = 1; i <= CIRCLE_SEGMENTS; i++) {
        vec3s next = circle_point(normal, height, radius, (float)i / CIRCLE_SEGMENTS);
        line(sketch, previous, next);
        previous = next;
    }
}

/// Corners are in the order of viewport_corner.
static void box(const Sketch *sketch, const vec3s corners[8]) {
    for (int corner = 0; corner < 8; corner++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                line(sketch, corners[corner], corners[corner | bit]);
            }
        }
    }
}

static void sketch_light(Sketch sketch, const SceneLight *light, float nominal) {
    float length = light->range > 0 ? light->range : nominal * 1.5f;
    switch (light->type) {
    case SCENE_POINT:
        for (int axis = 0; axis < 3 && light->range > 0; axis++) {
            circle(&sketch, axis, 0, light->range);
        }
        break;
    case SCENE_SPOT: {
        float depth = -length * cosf(light->outer_angle);
        float radius = length * sinf(light->outer_angle);
        circle(&sketch, 2, depth, radius);
        for (int i = 0; i < 4; i++) {
            line(&sketch, GLMS_VEC3_ZERO, circle_point(2, depth, radius, (float)i / 4));
        }
        sketch.color = FAINT(sketch.color);
        circle(&sketch, 2, -length * cosf(light->inner_angle), length * sinf(light->inner_angle));
        break;
    }
    case SCENE_DIRECTIONAL:
        circle(&sketch, 2, 0, nominal / 5);
        for (int i = 0; i < 6; i++) {
            line(&sketch, circle_point(2, 0, nominal / 5, (float)i / 6),
                 circle_point(2, -nominal, nominal / 5, (float)i / 6));
        }
        break;
    }
}

static void frustum_corners(const SceneCamera *camera, float near, float far, vec3s corners[8]) {
    float slope = tanf(camera->fov / 2), aspect = viewport_game_aspect(camera);
    for (int i = 0; i < 8; i++) {
        float depth = i & 4 ? far : near;
        float height =
            camera->projection == SCENE_PERSPECTIVE ? slope * depth : camera->half_size[1];
        corners[i] =
            (vec3s){{(i & 1 ? 1 : -1) * height * aspect, i & 2 ? height : -height, -depth}};
    }
}

static void sketch_camera(Sketch sketch, const SceneCamera *camera, float nominal) {
    vec3s corners[8];
    frustum_corners(camera, 0, nominal, corners);
    box(&sketch, corners);
    // A roof on the frame shows which way is up.
    vec3s peak = glms_vec3_center(corners[6], corners[7]);
    peak.y *= 1.5f;
    line(&sketch, glms_vec3_lerp(corners[6], corners[7], 0.3f), peak);
    line(&sketch, glms_vec3_lerp(corners[6], corners[7], 0.7f), peak);
    if (camera->far > 0) {
        sketch.color = FAINT(sketch.color);
        frustum_corners(camera, camera->near, camera->far, corners);
        box(&sketch, corners);
    }
}

static void sketch_marker(Viewport *view, OrrEntity node, bool lights, bool cameras) {
    const OrrWorld *world = view->panel->world;
    const SceneLight *light = lights ? orr_entity_get(world, node, SCENE_LIGHT) : NULL;
    const SceneCamera *camera = cameras ? orr_entity_get(world, node, SCENE_CAMERA) : NULL;
    if (!(light || camera) || !scene_is_shown(world, node)) {
        return;
    }
    // Lights and cameras take no notice of scale.
    mat4s placement = scene_world_matrix(world, node);
    mat3s axes = viewport_motion_axes(placement);
    for (int i = 0; i < 3; i++) {
        placement.col[i] = glms_vec4(axes.col[i], 0);
    }
    vec3s position = glms_vec3(placement.col[3]);
    float nominal = NOMINAL_LENGTH * fabsf(viewport_lens_point_size(&view->lens, position));
    if (light) {
        sketch_light((Sketch){view, placement, LIGHT_COLOR}, light, nominal);
    }
    if (camera && glms_vec3_distance(position, view->lens.eye) > fabsf(view->lens.near)) {
        sketch_camera((Sketch){view, placement, CAMERA_COLOR}, camera, nominal);
    }
}

static void sketch_box(const Sketch *sketch, SceneBounds bounds) {
    vec3s corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = viewport_corner(bounds, i);
    }
    box(sketch, corners);
}

static SceneBounds centred(const float size[3]) {
    vec3s half = {{size[0] / 2, size[1] / 2, size[2] / 2}};
    return (SceneBounds){glms_vec3_negate(half), half};
}

/// The box of a probe or a decal, and the way that a decal projects.
static void sketch_volume(Viewport *view, OrrEntity node) {
    const OrrWorld *world = view->panel->world;
    const SceneReflectionProbe *probe = orr_entity_get(world, node, SCENE_REFLECTION_PROBE);
    const SceneDecal *decal = orr_entity_get(world, node, SCENE_DECAL);
    if (probe) {
        sketch_box(&(Sketch){view, scene_world_matrix(world, node), LIGHT_COLOR},
                   centred(probe->size));
    }
    if (decal) {
        Sketch sketch = {view, scene_world_matrix(world, node), BOUNDS_COLOR};
        sketch_box(&sketch, centred(decal->size));
        line(&sketch, GLMS_VEC3_ZERO, (vec3s){{0, -decal->size[1] / 2, 0}});
    }
}

/// Where an emitter's particles start, and the way that they leave.
static void sketch_emitter(Viewport *view, OrrEntity node) {
    const OrrParticles *emitter = orr_entity_get(view->panel->world, node, SCENE_PARTICLES);
    if (!emitter) {
        return;
    }
    Sketch sketch = {view, scene_world_matrix(view->panel->world, node), EMITTER_COLOR};
    for (int axis = 0; axis < 3; axis++) {
        if (emitter->source == ORR_FROM_SPHERE || (emitter->source == ORR_FROM_DISC && axis == 1)) {
            circle(&sketch, axis, 0, emitter->radius);
        }
    }
    if (emitter->source == ORR_FROM_BOX) {
        sketch_box(&sketch, centred(emitter->box));
    }
    vec3s way = {{emitter->direction[0], emitter->direction[1], emitter->direction[2]}};
    line(&sketch, GLMS_VEC3_ZERO, glms_vec3_scale_as(way, fminf(emitter->speed, 1)));
}

static void sketch_bounds(Viewport *view, OrrEntity node) {
    const OrrWorld *world = view->panel->world;
    const SceneMesh *mesh = orr_entity_get(world, node, SCENE_MESH);
    SceneBounds bounds = mesh ? scene_model_bounds(world, mesh->model) : SCENE_EMPTY_BOUNDS;
    if (!scene_bounds_empty(bounds) && scene_is_shown(world, node)) {
        sketch_box(&(Sketch){view, scene_world_matrix(world, node), BOUNDS_COLOR}, bounds);
    }
}

/// Of the meshes in the selection, newest first, or with no selection in the scene.
static void sketch_all_bounds(Viewport *view) {
    const Panel *panel = view->panel;
    OrrEntity scene = scene_active(panel->world);
    size_t count = edit_selection_count(panel->selection);
    const OrrEntity *roots = count ? edit_selection_entities(panel->selection) : &scene;
    size_t budget = MOST_BOXES;
    for (size_t i = BASE_MAX(count, 1); i-- > 0 && budget > 0;) {
        for (OrrEntity node = roots[i]; node.index && budget > 0; budget--) {
            sketch_bounds(view, node);
            node = orr_entity_walk(panel->world, node, roots[i]);
        }
    }
}

void viewport_guides_build(Viewport *view) {
    const Panel *panel = view->panel;
    bool lights = base_cvar_bool(panel->settings, "lights");
    bool cameras = base_cvar_bool(panel->settings, "cameras");
    view->lines.count = 0;
    // The active node's range may reach into the view from outside it, where it has no icon.
    OrrEntity active = edit_selection_active(panel->selection);
    sketch_marker(view, active, true, true);
    sketch_volume(view, active);
    sketch_emitter(view, active);
    BASE_EACH (icon, &view->icons.shown) {
        bool selected = edit_selection_has(panel->selection, icon->node);
        if (!orr_entity_equal(icon->node, active)) {
            sketch_marker(view, icon->node, lights || selected, cameras || selected);
            if (selected) {
                sketch_volume(view, icon->node);
            }
        }
    }
    if (base_cvar_bool(panel->settings, "bounds")) {
        sketch_all_bounds(view);
    }
}

/// A slim kite from a joint to its child.
static void draw_bone(const Viewport *view, vec3s from, vec3s to) {
    vec2s ends[2];
    if (!viewport_lens_project_line(&view->lens, from, to, ends)) {
        return;
    }
    vec2s length = glms_vec2_sub(ends[1], ends[0]), waist = glms_vec2_lerp(ends[0], ends[1], 0.2f);
    float width = fminf(0.08f, 6 / fmaxf(glms_vec2_norm(length), 1));
    vec2s across = {{-length.y * width, length.x * width}};
    UiPoint kite[] = {viewport_point(ends[0]), viewport_point(glms_vec2_add(waist, across)),
                      viewport_point(ends[1]), viewport_point(glms_vec2_sub(waist, across))};
    ui_draw_polygon(view->panel->ui, kite, 4, ui_color_fade(BONE_COLOR, 0.4f));
    ui_draw_polyline(view->panel->ui, kite, 4, true, BONE_COLOR, 1);
}

/// Returns how many joints it drew.
static size_t draw_skeleton(const Viewport *view, const OrrEntity *joints, size_t count) {
    const Panel *panel = view->panel;
    Map members = {0};
    for (size_t i = 0; i < count; i++) {
        if (scene_is_shown(panel->world, joints[i])) {
            base_map_put(&members, joints[i].index, 1);
        }
    }
    size_t drawn = 0;
    for (size_t i = 0; i < count; i++) {
        if (!joints[i].index || !base_map_find(&members, joints[i].index)) {
            continue;
        }
        vec3s position = glms_vec3(scene_world_matrix(panel->world, joints[i]).col[3]);
        OrrEntity parent = orr_entity_parent(panel->world, joints[i]);
        if (parent.index && base_map_find(&members, parent.index)) {
            draw_bone(view, glms_vec3(scene_world_matrix(panel->world, parent).col[3]), position);
        }
        vec2s point;
        if (viewport_lens_project(&view->lens, position, &point)) {
            bool selected = edit_selection_has(panel->selection, joints[i]);
            ui_draw_disc(panel->ui, viewport_point(point), selected ? 4 : 2,
                         selected ? VIEWPORT_SELECTED_COLOR : BONE_COLOR);
            drawn++;
        }
    }
    base_map_free(&members);
    return drawn;
}

void viewport_skeletons_draw(Viewport *view) {
    const Panel *panel = view->panel;
    if (!base_cvar_bool(panel->settings, "skeletons")) {
        return;
    }
    size_t budget = MOST_JOINTS, drawn = 0;
    OrrEntity each = orr_entity_first_child(panel->world, scene_library(panel->world, SCENE_SKINS));
    for (; each.index && budget > 0; each = orr_entity_next_sibling(panel->world, each)) {
        const SceneSkin *skin = orr_entity_get(panel->world, each, SCENE_SKIN);
        size_t count = skin ? BASE_MIN(scene_skin_joint_count(skin), budget) : 0;
        drawn += count ? draw_skeleton(view, orr_blob_data(skin->joints), count) : 0;
        budget -= BASE_MAX(count, 1);
    }
    ui_report(panel->ui, "Skeletons", view->rect, ui_format(panel->ui, "%zu joints", drawn),
              UI_STATE_STATIC);
}
