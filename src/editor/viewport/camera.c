#include "editor/viewport/camera.h"

#include "base/math.h"

#define LEAST_DISTANCE 1e-5f
#define GREATEST_DISTANCE 1e7f
/// How much larger than what it frames the view is.
#define FRAME_MARGIN 1.15f
/// How many distances an orthographic view sees, in front of its eye and behind it.
#define ORTHOGRAPHIC_REACH 500.0f

static const struct {
    float yaw, pitch;
} sides[] = {
    [VIEWPORT_RIGHT] = {GLM_PI_2f, 0}, [VIEWPORT_LEFT] = {-GLM_PI_2f, 0},
    [VIEWPORT_TOP] = {0, GLM_PI_2f},   [VIEWPORT_BOTTOM] = {0, -GLM_PI_2f},
    [VIEWPORT_FRONT] = {0, 0},         [VIEWPORT_BACK] = {GLM_PIf, 0},
};

/// Right, up and back.
static mat3s axes_of(const ViewportCamera *camera) {
    float level = cosf(camera->pitch);
    vec3s right = {{cosf(camera->yaw), 0, -sinf(camera->yaw)}};
    vec3s back = {{level * -right.z, sinf(camera->pitch), level * right.x}};
    return (mat3s){.col = {right, glms_vec3_cross(back, right), back}};
}

static vec3s eye_of(const ViewportCamera *camera) {
    return glms_vec3_muladds(axes_of(camera).col[2], camera->distance, camera->pivot);
}

static void place_eye(ViewportCamera *camera, vec3s eye) {
    camera->pivot = glms_vec3_muladds(axes_of(camera).col[2], -camera->distance, eye);
}

static float near_of(const ViewportCamera *camera) {
    return camera->distance * (camera->orthographic ? -ORTHOGRAPHIC_REACH : 0.001f);
}

static float clamp_distance(const ViewportCamera *camera, float distance) {
    // Any closer, and floats could no longer tell the eye from the pivot.
    float least = fmaxf(LEAST_DISTANCE, glms_vec3_norm(camera->pivot) * 1e-5f);
    return fminf(fmaxf(distance, least), GREATEST_DISTANCE);
}

static float short_way(float angle) {
    return remainderf(angle, 2 * GLM_PIf);
}

ViewportCamera viewport_camera_default(void) {
    return (ViewportCamera){
        .yaw = glm_rad(35), .pitch = glm_rad(25), .distance = 10, .fov = glm_rad(45)};
}

mat4s viewport_camera_placement(const ViewportCamera *camera) {
    mat3s axes = axes_of(camera);
    return (mat4s){.col = {glms_vec4(axes.col[0], 0), glms_vec4(axes.col[1], 0),
                           glms_vec4(axes.col[2], 0), glms_vec4(eye_of(camera), 1)}};
}

RenderCamera viewport_camera_for_render(const ViewportCamera *camera) {
    return (RenderCamera){
        .placement = viewport_camera_placement(camera),
        .projection = camera->orthographic ? SCENE_ORTHOGRAPHIC : SCENE_PERSPECTIVE,
        .fov = camera->fov,
        .half_height = camera->distance * tanf(camera->fov / 2),
        .near = near_of(camera),
        .far = camera->orthographic ? camera->distance * ORTHOGRAPHIC_REACH : 0,
        .focus = camera->distance,
    };
}

ViewportLens viewport_camera_lens(const ViewportCamera *camera, vec2s center, vec2s size) {
    mat3s axes = axes_of(camera);
    float height = 2 * tanf(camera->fov / 2) * (camera->orthographic ? camera->distance : 1);
    return (ViewportLens){
        .center = center,
        .size = size,
        .eye = eye_of(camera),
        .right = axes.col[0],
        .up = axes.col[1],
        .back = axes.col[2],
        .orthographic = camera->orthographic,
        .point_size = height / fmaxf(size.y, 1),
        .near = near_of(camera),
    };
}

void viewport_camera_orbit(ViewportCamera *camera, float yaw, float pitch) {
    camera->yaw = short_way(camera->yaw + yaw);
    camera->pitch = glm_clamp(camera->pitch + pitch, -GLM_PI_2f, GLM_PI_2f);
}

void viewport_camera_look(ViewportCamera *camera, float yaw, float pitch) {
    vec3s eye = eye_of(camera);
    viewport_camera_orbit(camera, yaw, pitch);
    place_eye(camera, eye);
}

void viewport_camera_move(ViewportCamera *camera, vec3s offset) {
    camera->pivot = glms_vec3_add(camera->pivot, glms_mat3_mulv(axes_of(camera), offset));
}

void viewport_camera_zoom(ViewportCamera *camera, float factor, vec3s anchor) {
    float distance = clamp_distance(camera, camera->distance * factor);
    camera->pivot = glms_vec3_muladds(glms_vec3_sub(camera->pivot, anchor),
                                      distance / camera->distance, anchor);
    camera->distance = distance;
}

void viewport_camera_frame(ViewportCamera *camera, SceneBounds bounds, float aspect) {
    if (scene_bounds_empty(bounds)) {
        return;
    }
    vec3s low = glms_vec3_scale(bounds.min, 0.5f), high = glms_vec3_scale(bounds.max, 0.5f);
    vec3s half = glms_vec3_sub(high, low);
    camera->pivot = glms_vec3_add(low, high);

    mat3s to_camera = glms_mat3_transpose(axes_of(camera));
    float slope = tanf(camera->fov / 2) / FRAME_MARGIN;
    float distance = 0;
    for (int i = 0; i < 8; i++) {
        vec3s signs = {{i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}};
        vec3s corner = glms_mat3_mulv(to_camera, glms_vec3_mul(half, signs));
        float reach = fmaxf(fabsf(corner.x) / aspect, fabsf(corner.y));
        distance = fmaxf(distance, reach / slope + (camera->orthographic ? 0 : corner.z));
    }
    camera->distance = clamp_distance(camera, distance > 0 ? distance : camera->distance);
}

void viewport_camera_match(ViewportCamera *camera, mat4s placement) {
    vec3s right = glms_vec3(placement.col[0]), back = glms_vec3(placement.col[2]);
    float level = hypotf(back.x, back.z);
    // Looking straight up or down, only the right-hand side tells the yaw.
    bool upright = level > 1e-4f * fabsf(back.y);
    camera->yaw = upright ? atan2f(back.x, back.z) : atan2f(-right.z, right.x);
    camera->pitch = atan2f(back.y, level);
    place_eye(camera, glms_vec3(placement.col[3]));
}

void viewport_camera_face(ViewportCamera *camera, ViewportSide side) {
    BASE_ASSERT(side < VIEWPORT_NO_SIDE);
    camera->yaw = sides[side].yaw;
    camera->pitch = sides[side].pitch;
}

ViewportSide viewport_camera_side(const ViewportCamera *camera) {
    for (ViewportSide side = 0; side < VIEWPORT_NO_SIDE; side++) {
        float turn = short_way(camera->yaw - sides[side].yaw);
        if (fabsf(turn) + fabsf(camera->pitch - sides[side].pitch) < 1e-4f) {
            return side;
        }
    }
    return VIEWPORT_NO_SIDE;
}

ViewportCamera viewport_camera_mix(const ViewportCamera *from, const ViewportCamera *to,
                                   float amount) {
    ViewportCamera mixed = *to;
    if (amount >= 1) {
        return mixed;
    }
    mixed.yaw = from->yaw + short_way(to->yaw - from->yaw) * amount;
    mixed.pitch = glm_lerp(from->pitch, to->pitch, amount);
    mixed.distance = from->distance * powf(to->distance / from->distance, amount);
    // On a long dive the pivot keeps pace with the distance, so the goal stays in sight.
    float change = to->distance - from->distance;
    bool dives = fabsf(change) > 0.1f * from->distance;
    float travelled = dives ? (mixed.distance - from->distance) / change : amount;
    mixed.pivot = glms_vec3_lerp(from->pivot, to->pivot, travelled);
    return mixed;
}
