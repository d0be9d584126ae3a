#include "editor/viewport/motion.h"

#include "base/math.h"
#include "scene/transform.h"

#include <string.h>

/// The share of a result that may be rounding error.
#define NOISE 2e-6f

/// A placement taken apart so that it can be inverted even when an axis has collapsed.
typedef struct Space {
    mat3s to_axes; ///< From a world vector to metres along each axis.
    vec3s shrink;  ///< From those to local units: zero for a collapsed axis.
    bool mirrored;
} Space;

static float axis_length(mat4s placement, int axis) {
    return glms_vec3_norm(glms_vec3(placement.col[axis]));
}

static bool is_usable(float length) {
    return length > 1e-18f && isfinite(length);
}

static mat3s square_axes(mat4s placement) {
    SceneTransform nearest = scene_transform_from_matrix(placement);
    versors rotation;
    memcpy(rotation.raw, nearest.rotation, sizeof nearest.rotation);
    return glms_quat_mat3(rotation);
}

mat3s viewport_motion_axes(mat4s placement) {
    mat3s axes;
    for (int i = 0; i < 3; i++) {
        float length = axis_length(placement, i);
        axes.col[i] = is_usable(length) ? glms_vec3_divs(glms_vec3(placement.col[i]), length)
                                        : square_axes(placement).col[i];
    }
    return fabsf(glms_mat3_det(axes)) > 1e-6f ? axes : square_axes(placement);
}

static Space space_of(mat4s placement) {
    mat3s axes = viewport_motion_axes(placement);
    Space space = {.to_axes = glms_mat3_inv(axes), .mirrored = glms_mat3_det(axes) < 0};
    for (int i = 0; i < 3; i++) {
        float length = axis_length(placement, i);
        space.shrink.raw[i] = is_usable(length) ? 1 / length : 0;
    }
    return space;
}

/// A value within `noise` of a round number is that number, so snapped results read cleanly.
static float tidy(float value, float noise) {
    float round = roundf(value * 1000) / 1000 + 0.0f; // The sum turns -0 into 0.
    return fabsf(value - round) <= noise ? round : value;
}

/// `offset` is in world space, and was worked out from lengths of about `magnitude`.
static void translate(SceneTransform *transform, const Space *parent, vec3s offset,
                      float magnitude) {
    vec3s change = glms_vec3_mul(glms_mat3_mulv(parent->to_axes, offset), parent->shrink);
    for (int i = 0; i < 3; i++) {
        float *value = &transform->translation[i];
        float noise = NOISE * magnitude * parent->shrink.raw[i];
        if (fabsf(change.raw[i]) > noise && isfinite(*value + change.raw[i])) {
            *value = tidy(*value + change.raw[i], noise + FLT_EPSILON * fabsf(*value));
        }
    }
}

static vec3s local_direction(const Space *space, vec3s direction) {
    vec3s along = glms_mat3_mulv(space->to_axes, direction);
    vec3s local = glms_vec3_mul(along, space->shrink);
    // Scaled to the longest part first, or a huge parent would leave too little to normalise.
    float longest = glms_vec3_max(glms_vec3_abs(local));
    return glms_vec3_normalize(longest > 0 ? glms_vec3_divs(local, longest) : along);
}

static void rotate(SceneTransform *transform, const Space *parent, vec3s axis, float angle) {
    versors rotation;
    memcpy(rotation.raw, transform->rotation, sizeof transform->rotation);
    versors turn = glms_quatv(parent->mirrored ? -angle : angle, local_direction(parent, axis));
    rotation = glms_quat_normalize(glms_quat_mul(turn, glms_quat_normalize(rotation)));
    for (int i = 0; i < 4; i++) {
        transform->rotation[i] = tidy(rotation.raw[i], FLT_EPSILON);
    }
}

/// What scaling adds to a vector.
static vec3s growth(const ViewportMotion *motion, vec3s vector) {
    vec3s along = glms_mat3_mulv(glms_mat3_inv(motion->axes), vector);
    return glms_mat3_mulv(motion->axes, glms_vec3_mul(along, glms_vec3_subs(motion->factors, 1)));
}

/// Each of the node's axes grows as much as a line in its direction does.
static void scale(SceneTransform *transform, mat4s placement, const ViewportMotion *motion) {
    mat3s axes = viewport_motion_axes(placement);
    for (int i = 0; i < 3; i++) {
        vec3s grown = glms_vec3_add(axes.col[i], growth(motion, axes.col[i]));
        float factor = copysignf(glms_vec3_norm(grown), glms_vec3_dot(grown, axes.col[i]));
        float value = transform->scale[i] * factor;
        if (fabsf(factor - 1) > NOISE && isfinite(value)) {
            transform->scale[i] = tidy(value, NOISE * fabsf(value));
        }
    }
}

SceneTransform viewport_motion_apply(const ViewportMotion *motion, const SceneTransform *transform,
                                     mat4s parent) {
    SceneTransform result = *transform;
    Space space = space_of(parent);
    mat4s local = scene_transform_matrix(transform), placement;
    glm_mul(parent.raw, local.raw, placement.raw); // As placements are made, to the same bits.
    vec3s arm = glms_vec3_sub(glms_vec3(placement.col[3]), motion->pivot);

    switch (motion->tool) {
    case VIEWPORT_SELECT:
        break;
    case VIEWPORT_MOVE:
        translate(&result, &space, motion->offset, glms_vec3_norm(motion->offset));
        break;
    case VIEWPORT_ROTATE:
        if (motion->angle != 0) {
            vec3s swung = glms_vec3_rotate(arm, motion->angle, motion->axis);
            translate(&result, &space, glms_vec3_sub(swung, arm), glms_vec3_norm(arm));
            rotate(&result, &space, motion->axis, motion->angle);
        }
        break;
    case VIEWPORT_SCALE:
        translate(&result, &space, growth(motion, arm), glms_vec3_norm(arm));
        scale(&result, placement, motion);
        break;
    }
    return result;
}

SceneTransform viewport_motion_align(const SceneTransform *transform, mat4s parent, mat4s goal) {
    SceneTransform result = *transform;
    Space space = space_of(parent);
    vec3s arm = glms_vec3(glms_vec4_sub(goal.col[3], parent.col[3]));
    vec3s position = glms_vec3_mul(glms_mat3_mulv(space.to_axes, arm), space.shrink);
    memcpy(result.translation, position.raw, sizeof result.translation);

    // A skewing parent can't keep every axis true, and the line of sight matters most.
    vec3s back = glms_vec3_scale(local_direction(&space, glms_vec3(goal.col[2])),
                                 copysignf(1, transform->scale[2]));
    vec3s up = glms_vec3_scale(local_direction(&space, glms_vec3(goal.col[1])),
                               copysignf(1, transform->scale[1]));
    vec3s right = glms_vec3_normalize(glms_vec3_cross(up, back));
    mat3s axes = {.col = {right, glms_vec3_cross(back, right), back}};
    versors rotation = glms_quat_normalize(glms_mat3_quat(axes));
    memcpy(result.rotation, rotation.raw, sizeof result.rotation);
    return result;
}
