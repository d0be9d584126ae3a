#include "editor/viewport/drag.h"

#include "base/math.h"
#include "base/number.h"

#include <string.h>

/// A ring that faces the viewer less than this is pushed along its edge, not circled.
#define EDGE_ON 0.25f
/// Points of travel that double a uniform scale.
#define DOUBLING_TRAVEL 110.0f
/// Scaling to nothing would lose the node's proportions for good.
#define LEAST_FACTOR 0.001f

static float snap(float value, float step) {
    return step > 0 ? roundf(value / step) * step : value;
}

/// How far along an axis the pointer is. Its distance to one side of the axis makes no difference.
static bool locate_on_axis(const ViewportDrag *drag, vec2s pointer, float *along) {
    const ViewportLens *lens = &drag->lens;
    vec3s origin = drag->gizmo.origin, axis = drag->gizmo.axes.col[drag->handle];
    vec2s center, line = glms_vec2_normalize(viewport_lens_direction(lens, origin, axis));
    if (!viewport_lens_project(lens, origin, &center)) {
        return false;
    }
    pointer = glms_vec2_muladds(line, glms_vec2_dot(glms_vec2_sub(pointer, center), line), center);
    vec3s side = glms_vec3_cross(axis, viewport_lens_toward(lens, origin));
    vec3s normal = glms_vec3_normalize(glms_vec3_cross(side, axis)), position;
    if (!viewport_lens_meet_plane(lens, pointer, origin, normal, &position)) {
        return false;
    }
    *along = glms_vec3_dot(glms_vec3_sub(position, origin), axis);
    return true;
}

/// The place on the handle's line or plane that is under the pointer, along the gizmo's axes.
static bool locate(const ViewportDrag *drag, vec2s pointer, vec3s *place) {
    const ViewportGizmo *gizmo = &drag->gizmo;
    *place = GLMS_VEC3_ZERO;
    if (drag->handle <= VIEWPORT_HANDLE_Z) {
        return locate_on_axis(drag, pointer, &place->raw[drag->handle]);
    }
    vec3s normal = drag->lens.back, position;
    if (drag->handle != VIEWPORT_HANDLE_VIEW) {
        normal = glms_vec3_normalize(glms_vec3_cross(gizmo->axes.col[(drag->handle + 1) % 3],
                                                     gizmo->axes.col[(drag->handle + 2) % 3]));
    }
    if (!viewport_lens_meet_plane(&drag->lens, pointer, gizmo->origin, normal, &position)) {
        return false;
    }
    *place = glms_mat3_mulv(glms_mat3_inv(gizmo->axes), glms_vec3_sub(position, gizmo->origin));
    return true;
}

static bool moves_along(const ViewportDrag *drag, int axis) {
    if (drag->handle == VIEWPORT_HANDLE_VIEW) {
        return fabsf(glms_vec3_dot(drag->gizmo.axes.col[axis], drag->lens.back)) < 0.9999f;
    }
    return viewport_handle_has_axis(drag->handle, axis);
}

static void update_move(ViewportDrag *drag, vec2s pointer, float step) {
    vec3s from, to;
    if (locate(drag, drag->start, &from) && locate(drag, pointer, &to)) {
        drag->travel = glms_vec3_sub(to, from);
    }
    vec3s amounts = GLMS_VEC3_ZERO;
    for (int i = 0; i < 3; i++) {
        float base = drag->gizmo.local || step <= 0 ? 0 : drag->gizmo.origin.raw[i];
        if (moves_along(drag, i)) {
            amounts.raw[i] = snap(base + drag->travel.raw[i], step) - base;
        }
    }
    drag->motion.offset = glms_mat3_mulv(drag->gizmo.axes, amounts);
}

static float angle_on_ring(const ViewportRing *ring, vec2s pointer) {
    vec2s offset = glms_vec2_sub(pointer, ring->center);
    float area = glms_vec2_cross(ring->u, ring->v);
    return atan2f(glms_vec2_cross(ring->u, offset) / area, glms_vec2_cross(offset, ring->v) / area);
}

static void update_rotate(ViewportDrag *drag, vec2s pointer, float step) {
    ViewportRing ring = viewport_handle_ring(&drag->gizmo, &drag->lens, drag->handle);
    if (ring.facing < EDGE_ON) {
        vec2s edge =
            glms_vec2_sub(viewport_ring_point(&ring, ring.nearest + GLM_PI_2f), ring.center);
        drag->turn =
            glms_vec2_dot(glms_vec2_sub(pointer, drag->start), edge) / glms_vec2_norm2(edge);
    } else {
        float turn = angle_on_ring(&ring, pointer) - drag->start_angle;
        drag->turn = turn + snap(drag->turn - turn, 2 * GLM_PIf);
    }
    drag->motion.axis = ring.axis;
    drag->motion.angle = snap(drag->turn, step);
}

static float scale_factor(const ViewportDrag *drag, vec2s pointer) {
    vec2s travel = glms_vec2_sub(pointer, drag->start), center = drag->start;
    if (drag->handle == VIEWPORT_HANDLE_VIEW) {
        return exp2f((travel.x - travel.y) / DOUBLING_TRAVEL);
    }
    viewport_lens_project(&drag->lens, drag->gizmo.origin, &center);
    vec2s lever = glms_vec2_sub(drag->start, center);
    if (drag->handle <= VIEWPORT_HANDLE_Z) {
        // Wherever an arm is taken, its tip is what keeps pace with the pointer.
        ViewportShape arm = viewport_handle_shape(&drag->gizmo, &drag->lens, drag->handle);
        lever = glms_vec2_sub(arm.points[1], center);
    }
    return 1 + glms_vec2_dot(travel, lever) / fmaxf(glms_vec2_norm2(lever), 1);
}

static void update_scale(ViewportDrag *drag, vec2s pointer, float step) {
    float free = scale_factor(drag, pointer);
    float factor = 1 + snap(free - 1, step);
    if (fabsf(factor) < LEAST_FACTOR) {
        factor = copysignf(fmaxf(step, LEAST_FACTOR), free);
    }
    for (int i = 0; i < 3; i++) {
        drag->motion.factors.raw[i] = viewport_handle_has_axis(drag->handle, i) ? factor : 1;
    }
}

ViewportDrag viewport_drag_begin(const ViewportGizmo *gizmo, const ViewportLens *lens,
                                 ViewportHandle handle, vec2s pointer) {
    ViewportDrag drag = {
        .gizmo = *gizmo,
        .lens = *lens,
        .handle = handle,
        .start = pointer,
        .motion = {gizmo->tool, .pivot = gizmo->origin, .axes = gizmo->axes,
                   .factors = GLMS_VEC3_ONE},
    };
    if (gizmo->tool == VIEWPORT_ROTATE) {
        ViewportRing ring = viewport_handle_ring(gizmo, lens, handle);
        drag.start_angle = ring.facing < EDGE_ON ? ring.nearest : angle_on_ring(&ring, pointer);
    }
    return drag;
}

void viewport_drag_update(ViewportDrag *drag, vec2s pointer, ViewportSteps steps) {
    switch (drag->gizmo.tool) {
    case VIEWPORT_SELECT:
        break;
    case VIEWPORT_MOVE:
        update_move(drag, pointer, steps.distance);
        break;
    case VIEWPORT_ROTATE:
        update_rotate(drag, pointer, steps.angle);
        break;
    case VIEWPORT_SCALE:
        update_scale(drag, pointer, steps.scale);
        break;
    }
}

static void append(ViewportReadout *readout, const char *format, ...) ORR_PRINTF(2, 3);

static void append(ViewportReadout *readout, const char *format, ...) {
    size_t used = strlen(readout->text);
    va_list list;
    va_start(list, format);
    base_format_list(readout->text + used, sizeof readout->text - used, format, list);
    va_end(list);
}

/// Shows as many decimals as a point of the screen is worth, and millimetres on small things.
static ViewportReadout describe_move(const ViewportDrag *drag) {
    ViewportReadout readout = {0};
    vec3s amounts = glms_mat3_mulv(glms_mat3_inv(drag->gizmo.axes), drag->motion.offset);
    float point_size = viewport_lens_point_size(&drag->lens, drag->gizmo.origin);
    bool small = point_size < 1e-4f;
    float unit = small ? 1000 : 1;
    int decimals = point_size * unit < 0.01f ? 3 : 2;
    for (int i = 0; i < 3; i++) {
        if (viewport_handle_has_axis(drag->handle, i)) {
            float amount = snap(amounts.raw[i] * unit, powf(10, (float)-decimals)) + 0.0f;
            append(&readout, "%s%c %.*f %s", readout.text[0] ? "   " : "", "XYZ"[i], decimals,
                   (double)amount, small ? "mm" : "m");
        }
    }
    return readout;
}

ViewportReadout viewport_drag_readout(const ViewportDrag *drag) {
    static const char *const names[] = {"X ", "Y ", "Z ", "YZ ", "XZ ", "XY ", ""};
    ViewportReadout readout = {0};
    const char *name = names[drag->handle];
    vec3s factors = drag->motion.factors;
    switch (drag->gizmo.tool) {
    case VIEWPORT_SELECT:
        break;
    case VIEWPORT_MOVE:
        return describe_move(drag);
    case VIEWPORT_ROTATE:
        append(&readout, "%s%.1f°", name, (double)(snap(glm_deg(drag->motion.angle), 0.1f) + 0.0f));
        break;
    case VIEWPORT_SCALE:
        append(&readout, "%s×%.2f", name,
               (double)(factors.x != 1   ? factors.x
                        : factors.y != 1 ? factors.y
                                         : factors.z));
        break;
    }
    return readout;
}
