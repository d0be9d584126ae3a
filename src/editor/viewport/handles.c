#include "editor/viewport/handles.h"

#include "base/math.h"

/// How far from a handle, in points, the pointer still takes it.
#define REACH 8.0f
/// Along an arm, as shares of its length.
#define ARM_START 0.2f
#define PLANE_START 0.28f
#define PLANE_END 0.5f

ViewportGizmo viewport_gizmo_at(ViewportTool tool, mat4s placement, bool local) {
    local = local || tool == VIEWPORT_SCALE;
    return (ViewportGizmo){
        .tool = tool,
        .origin = glms_vec3(placement.col[3]),
        .axes = local ? viewport_motion_axes(placement) : GLMS_MAT3_IDENTITY,
        .local = local,
    };
}

bool viewport_handle_has_axis(ViewportHandle handle, int axis) {
    if (handle <= VIEWPORT_HANDLE_Z) {
        return (int)handle == axis;
    }
    return (int)handle - VIEWPORT_HANDLE_YZ != axis;
}

ViewportRing viewport_handle_ring(const ViewportGizmo *gizmo, const ViewportLens *lens,
                                  ViewportHandle handle) {
    ViewportRing ring = {.axis = lens->back};
    vec3s u = lens->right;
    float radius = VIEWPORT_VIEW_RING_RADIUS;
    if (handle != VIEWPORT_HANDLE_VIEW) {
        ring.axis = gizmo->axes.col[handle];
        u = glms_vec3_normalize(glms_vec3_cross(gizmo->axes.col[(handle + 2) % 3], ring.axis));
        radius = VIEWPORT_RING_RADIUS;
    }
    vec3s v = glms_vec3_cross(ring.axis, u);
    vec3s toward = viewport_lens_toward(lens, gizmo->origin);
    viewport_lens_project(lens, gizmo->origin, &ring.center);
    ring.u = glms_vec2_scale(viewport_lens_direction(lens, gizmo->origin, u), radius);
    ring.v = glms_vec2_scale(viewport_lens_direction(lens, gizmo->origin, v), radius);
    ring.nearest = atan2f(glms_vec3_dot(toward, v), glms_vec3_dot(toward, u));
    ring.facing =
        handle == VIEWPORT_HANDLE_VIEW ? 1 : fminf(fabsf(glms_vec3_dot(toward, ring.axis)), 1);
    return ring;
}

vec2s viewport_ring_point(const ViewportRing *ring, float angle) {
    return glms_vec2_muladds(ring->u, cosf(angle),
                             glms_vec2_muladds(ring->v, sinf(angle), ring->center));
}

/// The near half, growing to the whole as the ring turns to face the viewer.
static ViewportShape ring_shape(const ViewportRing *ring) {
    ViewportShape shape = {.count = VIEWPORT_RING_SEGMENTS + 1, .opacity = 1};
    float tilt = sqrtf(1 - ring->facing * ring->facing);
    float half = acosf(-0.25f / fmaxf(tilt, 0.25f));
    for (size_t i = 0; i < shape.count; i++) {
        float share = 2 * (float)i / VIEWPORT_RING_SEGMENTS - 1;
        shape.points[i] = viewport_ring_point(ring, ring->nearest + half * share);
    }
    // Rings cross at the axes, so half way between two is clear.
    shape.grip = viewport_ring_point(ring, (floorf(ring->nearest / GLM_PI_2f) + 0.5f) * GLM_PI_2f);
    return shape;
}

static ViewportShape arm_shape(const ViewportGizmo *gizmo, const ViewportLens *lens, vec2s center,
                               int axis) {
    vec2s arm = viewport_lens_direction(lens, gizmo->origin, gizmo->axes.col[axis]);
    float opacity = glm_smoothstep(0.15f, 0.3f, glms_vec2_norm(arm));
    arm = glms_vec2_scale(arm, VIEWPORT_ARM_LENGTH);
    return (ViewportShape){
        .count = opacity > 0 ? 2 : 0,
        .points = {glms_vec2_muladds(arm, ARM_START, center), glms_vec2_add(center, arm)},
        .grip = glms_vec2_muladds(arm, 0.9f, center),
        .opacity = opacity,
    };
}

/// It lies in the quarter of its plane that is nearest to the viewer, so no two overlap.
static ViewportShape plane_shape(const ViewportGizmo *gizmo, const ViewportLens *lens, vec2s center,
                                 int normal) {
    vec3s toward = viewport_lens_toward(lens, gizmo->origin);
    vec2s sides[2];
    for (int i = 0; i < 2; i++) {
        vec3s axis = gizmo->axes.col[(normal + 1 + i) % 3];
        float sign = glms_vec3_dot(axis, toward) < -0.01f ? -1 : 1;
        sides[i] = glms_vec2_scale(viewport_lens_direction(lens, gizmo->origin, axis), sign);
    }
    float area = fabsf(glms_vec2_cross(sides[0], sides[1]));
    ViewportShape shape = {.opacity = glm_smoothstep(0.12f, 0.25f, area)};
    shape.count = shape.opacity > 0 ? 4 : 0;
    for (int i = 0; i < 4; i++) {
        float a = (i == 1 || i == 2 ? PLANE_END : PLANE_START) * VIEWPORT_ARM_LENGTH;
        float b = (i >= 2 ? PLANE_END : PLANE_START) * VIEWPORT_ARM_LENGTH;
        shape.points[i] = glms_vec2_muladds(sides[0], a, glms_vec2_muladds(sides[1], b, center));
    }
    shape.grip = glms_vec2_lerp(shape.points[0], shape.points[2], 0.5f);
    return shape;
}

ViewportShape viewport_handle_shape(const ViewportGizmo *gizmo, const ViewportLens *lens,
                                    ViewportHandle handle) {
    vec2s center;
    bool is_plane = handle >= VIEWPORT_HANDLE_YZ && handle <= VIEWPORT_HANDLE_XY;
    if (gizmo->tool == VIEWPORT_SELECT || (gizmo->tool == VIEWPORT_ROTATE && is_plane) ||
        !viewport_lens_project(lens, gizmo->origin, &center)) {
        return (ViewportShape){0};
    }
    if (gizmo->tool == VIEWPORT_ROTATE) {
        ViewportRing ring = viewport_handle_ring(gizmo, lens, handle);
        return ring_shape(&ring);
    }
    if (handle == VIEWPORT_HANDLE_VIEW) {
        return (ViewportShape){.count = 1, .points = {center}, .grip = center, .opacity = 1};
    }
    return is_plane ? plane_shape(gizmo, lens, center, (int)handle - VIEWPORT_HANDLE_YZ)
                    : arm_shape(gizmo, lens, center, (int)handle);
}

static float distance_to_line(vec2s point, vec2s from, vec2s to) {
    vec2s line = glms_vec2_sub(to, from);
    float along = glms_vec2_dot(glms_vec2_sub(point, from), line);
    float share = glm_clamp_zo(along / fmaxf(glms_vec2_norm2(line), FLT_MIN));
    return glms_vec2_distance(point, glms_vec2_muladds(line, share, from));
}

static bool quad_contains(const vec2s corners[4], vec2s point) {
    int left = 0;
    for (int i = 0; i < 4; i++) {
        vec2s edge = glms_vec2_sub(corners[(i + 1) % 4], corners[i]);
        left += glms_vec2_cross(edge, glms_vec2_sub(point, corners[i])) > 0;
    }
    return left == 0 || left == 4;
}

static float distance_to_shape(const ViewportShape *shape, vec2s point) {
    if (shape->count == 1) {
        return glms_vec2_distance(point, shape->points[0]) - VIEWPORT_CENTER_RADIUS;
    }
    bool is_quad = shape->count == 4;
    if (is_quad && quad_contains(shape->points, point)) {
        return 0;
    }
    float least = INFINITY;
    for (size_t i = is_quad ? 0 : 1; i < shape->count; i++) {
        vec2s previous = shape->points[(i + shape->count - 1) % shape->count];
        least = fminf(least, distance_to_line(point, previous, shape->points[i]));
    }
    return least;
}

ViewportHandle viewport_handle_at(const ViewportGizmo *gizmo, const ViewportLens *lens,
                                  vec2s pointer) {
    ViewportHandle nearest = VIEWPORT_NO_HANDLE;
    float least = REACH;
    for (ViewportHandle handle = 0; handle < VIEWPORT_NO_HANDLE; handle++) {
        ViewportShape shape = viewport_handle_shape(gizmo, lens, handle);
        float distance = distance_to_shape(&shape, pointer);
        if (distance < least) {
            least = distance;
            nearest = handle;
        }
    }
    return nearest;
}
