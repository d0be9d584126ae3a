#include "render/frame.h"

#include "base/math.h"
#include "scene/library.h"
#include "scene/transform.h"

static float or_default(float value, float fallback) {
    return value > 0 && isfinite(value) ? value : fallback;
}

static bool is_direction(vec3s vector) {
    float length = glms_vec3_norm(vector);
    return length > 0 && isfinite(length);
}

/// An unscaled placement at `position` whose +Z is `back` and whose +Y leans towards `up`.
static mat4s facing(vec3s position, vec3s back, vec3s up) {
    back = is_direction(back) ? glms_vec3_normalize(back) : (vec3s){{0, 0, 1}};
    vec3s right = glms_vec3_cross(glms_vec3_normalize(up), back);
    if (!(glms_vec3_norm(right) > 1e-6f)) {
        right = fabsf(back.y) > 0.5f ? (vec3s){{1, 0, 0}} : (vec3s){{back.z, 0, -back.x}};
    }
    up = glms_vec3_normalize(glms_vec3_cross(back, right));
    right = glms_vec3_cross(up, back);
    return (mat4s){
        .col = {glms_vec4(right, 0), glms_vec4(up, 0), glms_vec4(back, 0), glms_vec4(position, 1)}};
}

RenderCamera render_camera_look_at(vec3s eye, vec3s target) {
    return (RenderCamera){
        .placement = facing(eye, glms_vec3_sub(eye, target), (vec3s){{0, 1, 0}}),
        .focus = glms_vec3_distance(eye, target),
    };
}

RenderCamera render_camera_overview(const OrrWorld *world) {
    SceneBounds bounds = scene_tree_bounds(world, scene_active(world));
    if (scene_bounds_empty(bounds)) {
        bounds = (SceneBounds){{{-4, 0, -4}}, {{4, 0, 4}}};
    }
    vec3s center = glms_vec3_center(bounds.min, bounds.max);
    float size = fmaxf(glms_vec3_distance(bounds.min, bounds.max), 1e-3f);
    vec3s offset = glms_vec3_scale((vec3s){{0.6f, 0.6f, 1}}, size);
    return render_camera_look_at(glms_vec3_add(center, offset), center);
}

/// An orthographic camera may stand any distance back, and shadows are sharpest round its focus.
/// Zero if it doesn't look down at the ground.
static float depth_of_ground(const RenderCamera *camera) {
    const vec4s *columns = camera->placement.col;
    float depth = columns[3].y / glms_vec3_normalize(glms_vec3(columns[2])).y;
    return columns[3].y > 0 && depth > 0 && depth < camera->far ? depth : 0;
}

RenderCamera render_camera_of_node(const OrrWorld *world, OrrEntity node) {
    RenderCamera camera = {.placement = scene_world_matrix(world, node)};
    const SceneCamera *lens = orr_entity_get(world, node, SCENE_CAMERA);
    if (lens) {
        camera.projection = lens->projection;
        camera.fov = lens->fov;
        camera.half_height = fabsf(lens->half_size[1]);
        camera.near = lens->near;
        camera.far = lens->far;
        camera.focus = lens->projection == SCENE_PERSPECTIVE ? 0 : depth_of_ground(&camera);
    }
    return camera;
}

RenderCamera render_camera_resolve(RenderCamera camera) {
    const vec4s *columns = camera.placement.col;
    camera.placement = facing(glms_vec3(columns[3]), glms_vec3(columns[2]), glms_vec3(columns[1]));
    camera.fov = fminf(or_default(camera.fov, GLM_PI_4f), glm_rad(179));
    camera.half_height = or_default(camera.half_height, 1);
    camera.focus = or_default(camera.focus, 10);
    if (camera.projection == SCENE_PERSPECTIVE) {
        camera.near = or_default(camera.near, camera.focus / 100);
        camera.far = camera.far > camera.near ? camera.far : INFINITY;
    } else if (camera.far == 0 || !(camera.far > camera.near) || isinf(camera.far)) {
        camera.far = fmaxf(camera.near, 0) + 1000 * camera.focus;
    }
    return camera;
}

float render_camera_half_height(const RenderCamera *camera) {
    return camera->projection == SCENE_PERSPECTIVE ? tanf(camera->fov / 2) : camera->half_height;
}

mat4s render_camera_projection(const RenderCamera *camera, float aspect) {
    mat4s projection = {0};
    projection.m00 = 1 / (render_camera_half_height(camera) * aspect);
    projection.m11 = -1 / render_camera_half_height(camera);
    if (camera->projection == SCENE_PERSPECTIVE) {
        projection.m22 = camera->near / (camera->far - camera->near);
        projection.m32 = camera->near * (1 + projection.m22);
        projection.m23 = -1;
    } else {
        projection.m22 = 1 / (camera->far - camera->near);
        projection.m32 = camera->far * projection.m22;
        projection.m33 = 1;
    }
    return projection;
}

mat4s render_camera_matrix(const RenderCamera *camera, float aspect) {
    RenderCamera whole = render_camera_resolve(*camera);
    glm_inv_tr(whole.placement.raw);
    return glms_mat4_mul(render_camera_projection(&whole, aspect), whole.placement);
}
