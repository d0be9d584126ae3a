/// From the pointer to faces, planes and distances.
#include "editor/brushes/brushes.h"

#include "base/math.h"
#include "scene/library.h"
#include "scene/terrain.h"
#include "scene/transform.h"
#include "ui/fields.h"
#include "ui/widgets.h"

/// The step when snapping is off. Further digits are only clutter.
#define FINEST_STEP 0.001f

static BrushHit cast(Viewport *view, UiPoint point, bool hits_invisible) {
    Level *level = brushes_level(view);
    ViewportRay ray = viewport_lens_ray(&view->lens, viewport_vector(point));
    // An orthographic view also shows what is behind its eye.
    float back = view->lens.orthographic ? fminf(view->lens.near, 0) : 0;
    vec3s origin = glms_vec3_add(ray.origin, glms_vec3_scale(ray.direction, back));
    return level ? brush_raycast(level, origin, ray.direction, hits_invisible) : (BrushHit){0};
}

static bool hides(const Viewport *view, RenderHit mesh, BrushHit hit) {
    return mesh.entity.index &&
           !orr_entity_get(view->panel->world, mesh.entity, SCENE_BRUSH_CELL) &&
           viewport_lens_depth(&view->lens, mesh.position) <
               viewport_lens_depth(&view->lens, hit.position);
}

BrushHit brushes_face_at(Viewport *view, UiPoint point, bool hits_invisible) {
    BrushHit hit = cast(view, point, hits_invisible);
    bool counts =
        viewport_is_movable(view->panel->world, hit.face.brush) &&
        !hides(view, viewport_picture_pick(&view->picture, point, RENDER_PICK_LOCKED), hit);
    return counts ? hit : (BrushHit){0};
}

float brushes_step(const Viewport *view) {
    return ui_modifiers(view->panel->ui) & MOD_CTRL
               ? FINEST_STEP
               : base_cvar_float(view->panel->preferences, "snap.distance");
}

float brushes_snap(const Viewport *view, float metres) {
    float step = brushes_step(view);
    return roundf(metres / step) * step + 0;
}

/// New brushes join the brush that they are drawn on, or else the selected one.
static OrrEntity parent_for(const Panel *panel, OrrEntity under) {
    OrrEntity brush = under.index ? under : edit_selection_active(panel->selection);
    bool joins = orr_entity_get(panel->world, brush, SCENE_BRUSH) &&
                 !orr_entity_get(panel->world, brush, SCENE_PREFAB_PART);
    return joins ? orr_entity_parent(panel->world, brush) : scene_active(panel->world);
}

static bool find_surface(Viewport *view, UiPoint point, BrushHit *hit, bool *is_terrain) {
    RenderHit mesh;
    bool found = viewport_find_surface(view, point, 0, &mesh);
    *hit = cast(view, point, false);
    if (hit->face.brush.index && !hides(view, mesh, *hit)) {
        return true;
    }
    *hit = (BrushHit){.position = mesh.position, .normal = mesh.normal};
    *is_terrain = orr_entity_get(view->panel->world, mesh.entity, SCENE_TERRAIN);
    if (!mesh.entity.index && view->lens.orthographic &&
        viewport_camera_side(&view->camera) != VIEWPORT_NO_SIDE) {
        hit->normal = view->lens.back;
        hit->position = viewport_lens_ray(&view->lens, viewport_vector(point)).origin;
        hit->position = glms_vec3_sub(
            hit->position, glms_vec3_scale(hit->normal, glms_vec3_dot(hit->position, hit->normal)));
        return true;
    }
    return found;
}

bool brushes_find_plane(Viewport *view, UiPoint point, BrushesPlane *plane) {
    BrushHit hit;
    bool is_terrain = false;
    if (!brushes_level(view) || !find_surface(view, point, &hit, &is_terrain)) {
        return false;
    }
    *plane = (BrushesPlane){parent_for(view->panel, hit.face.brush), hit.face.brush,
                            GLMS_MAT3_IDENTITY_INIT};
    mat4s matrix = scene_world_matrix(view->panel->world, plane->parent);
    vec3s normal = glms_vec3_normalize(glms_mat4_mulv3(glms_mat4_transpose(matrix), hit.normal, 0));
    vec3s size = glms_vec3_abs(normal);
    plane->axis = size.y >= size.x && size.y >= size.z ? 1 : size.x >= size.z ? 0 : 2;
    plane->facing = normal.raw[plane->axis] < 0 ? -1 : 1;
    // Only a brush's slope is followed: terrain and models have a different one at every point.
    if (plane->brush.index && size.raw[plane->axis] < 0.99999f) {
        vec3s right = glms_vec3_normalize(glms_vec3_cross(GLMS_YUP, normal));
        plane->axes = (mat3s){.col = {right, normal, glms_vec3_cross(right, normal)}};
        plane->axis = 1;
        plane->facing = 1;
    }
    mat4s turn = GLMS_MAT4_IDENTITY;
    glm_mat4_ins3(plane->axes.raw, turn.raw);
    plane->matrix = glms_mat4_mul(matrix, turn);
    vec3s at = glms_mat4_mulv3(glms_mat4_inv(plane->matrix), hit.position, 1);
    for (int i = 0; i < 3; i++) {
        plane->point.raw[i] = brushes_snap(view, at.raw[i]);
    }
    float level = at.raw[plane->axis];
    if (plane->brush.index) {
        plane->point.raw[plane->axis] = roundf(level * BRUSH_UNITS) / BRUSH_UNITS;
    } else if (fabsf(level - plane->point.raw[plane->axis]) > 0.02f) {
        // A brush rests on a model. It sinks into terrain, as far as the grid: uneven ground would
        // show beneath it, and no doorway drawn on the grid would meet its floor.
        float step = brushes_step(view) * plane->facing;
        plane->point.raw[plane->axis] = is_terrain ? floorf(level / step) * step + 0
                                                   : roundf(level / FINEST_STEP) * FINEST_STEP;
    }
    return isfinite(glms_vec3_norm2(plane->point));
}

bool brushes_point_on(const Viewport *view, const BrushesPlane *plane, UiPoint point, vec3s *at) {
    mat4s inverse = glms_mat4_inv(plane->matrix);
    vec3s normal = glms_vec3_normalize(glms_vec3(glms_mat4_transpose(inverse).col[plane->axis]));
    vec3s met;
    if (!viewport_lens_meet_plane(&view->lens, viewport_vector(point),
                                  glms_mat4_mulv3(plane->matrix, plane->point, 1), normal, &met)) {
        return false;
    }
    met = glms_mat4_mulv3(inverse, met, 1);
    for (int i = 0; i < 3; i++) {
        at->raw[i] = i == plane->axis ? plane->point.raw[i] : brushes_snap(view, met.raw[i]);
    }
    return true;
}

/// The nearest point of the line to the ray through a point of the screen.
static float nearest_along(const Viewport *view, vec3s origin, vec3s unit, UiPoint point) {
    ViewportRay ray = viewport_lens_ray(&view->lens, viewport_vector(point));
    vec3s arm = glms_vec3_sub(ray.origin, origin);
    float slant = glms_vec3_dot(unit, ray.direction);
    return (glms_vec3_dot(arm, unit) - slant * glms_vec3_dot(arm, ray.direction)) /
           fmaxf(1 - slant * slant, 1e-3f);
}

float brushes_along(const Viewport *view, vec3s origin, vec3s direction, UiPoint start,
                    UiPoint point) {
    vec3s unit = glms_vec3_normalize(direction);
    float slant = glms_vec3_dot(unit, viewport_lens_toward(&view->lens, origin));
    float metres = fabsf(slant) > 0.96f ? copysignf(1, slant) * (start.y - point.y) *
                                              viewport_lens_point_size(&view->lens, origin)
                                        : nearest_along(view, origin, unit, point) -
                                              nearest_along(view, origin, unit, start);
    return metres / glms_vec3_norm(direction);
}

void brushes_grid_field(const Viewport *view) {
    const Panel *panel = view->panel;
    Ui *ui = panel->ui;
    const CvarDesc *desc = base_cvars_find(panel->preferences, "snap.distance");
    double step = base_cvar_number(panel->preferences, desc->name);
    ui_divider(ui);
    ui_icon(ui, "grid", UI_COLOR_TEXT_DIM);
    ui_same_line(ui);
    ui_next_width(ui, 72);
    UiEdit edit =
        ui_number(ui, "Grid", &step,
                  (UiNumber){.min = desc->min, .max = desc->max, .speed = 0.01, .unit = "m"});
    ui_tooltip(ui, "The grid that brushes keep to. Hold Ctrl to leave it", 0);
    if (edit.changed || edit.cancelled) {
        base_cvar_set(panel->preferences, desc->name, step);
    }
}

void brushes_hint(const Viewport *view, const ViewportPointer *pointer, const char *hint) {
    if (pointer->hovered || pointer->held) {
        editor_set_hint(view->panel->editor,
                        brushes_level(view) ? hint : "Stop playing to use this tool");
    }
}
