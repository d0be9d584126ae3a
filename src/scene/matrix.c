/// Between transforms and matrices.
#include "base/math.h"
#include "scene/transform.h"

#include <string.h>

mat4s scene_transform_matrix(const SceneTransform *transform) {
    const float *t = transform->translation, *s = transform->scale;
    float x = transform->rotation[0], y = transform->rotation[1];
    float z = transform->rotation[2], w = transform->rotation[3];
    // Dividing by the squared length forgives a quaternion that is not quite a unit one.
    float squared = x * x + y * y + z * z + w * w;
    float k = squared > FLT_MIN ? 2 / squared : 0;
    float xx = k * x * x, yy = k * y * y, zz = k * z * z;
    float xy = k * x * y, xz = k * x * z, yz = k * y * z;
    float wx = k * w * x, wy = k * w * y, wz = k * w * z;
    return (mat4s){{
        {(1 - yy - zz) * s[0], (xy + wz) * s[0], (xz - wy) * s[0], 0},
        {(xy - wz) * s[1], (1 - xx - zz) * s[1], (yz + wx) * s[1], 0},
        {(xz + wy) * s[2], (yz - wx) * s[2], (1 - xx - yy) * s[2], 0},
        {t[0], t[1], t[2], 1},
    }};
}

static float finite_or(float value, float fallback) {
    return isfinite(value) ? value : fallback;
}

/// The unit part of `vector` that is square to `axis`, or any such direction if it has none.
static vec3s square_to(vec3s vector, vec3s axis) {
    vector = glms_vec3_sub(vector, glms_vec3_scale(axis, glms_vec3_dot(vector, axis)));
    if (glms_vec3_norm2(vector) < 1e-10f) {
        vec3s other = fabsf(axis.x) < 0.9f ? GLMS_XUP : GLMS_YUP;
        vector = glms_vec3_cross(glms_vec3_cross(axis, other), axis);
    }
    return glms_vec3_normalize(vector);
}

SceneTransform scene_transform_from_matrix(mat4s matrix) {
    SceneTransform transform = SCENE_IDENTITY;
    vec3s axes[3];
    int first = 0; // The axis that the others are squared to: one that hasn't collapsed.
    for (int i = 2; i >= 0; i--) {
        const float *column = matrix.raw[i];
        float length = finite_or(hypotf(hypotf(column[0], column[1]), column[2]), 0);
        transform.translation[i] = finite_or(matrix.raw[3][i], 0);
        transform.scale[i] = length;
        axes[i] = length > 0 ? glms_vec3_divs(glms_vec3(matrix.col[i]), length) : GLMS_VEC3_ZERO;
        first = length > 0 ? i : first;
    }
    if (transform.scale[first] == 0) {
        return transform;
    }
    if (glms_vec3_dot(glms_vec3_cross(axes[0], axes[1]), axes[2]) < 0) {
        transform.scale[0] = -transform.scale[0];
        axes[0] = glms_vec3_negate(axes[0]);
    }
    int second = (first + 1) % 3, third = (first + 2) % 3;
    if (transform.scale[second] == 0) {
        axes[second] = glms_vec3_cross(axes[third], axes[first]);
    }
    axes[second] = square_to(axes[second], axes[first]);
    axes[third] = glms_vec3_cross(axes[first], axes[second]);

    mat3s basis = {.col = {axes[0], axes[1], axes[2]}};
    versors rotation = glms_quat_normalize(glms_mat3_quat(basis));
    memcpy(transform.rotation, rotation.raw, sizeof transform.rotation);
    return transform;
}

mat4s scene_world_matrix(const OrrWorld *world, OrrEntity entity) {
    const ScenePlacement *placement = orr_entity_get(world, entity, SCENE_PLACEMENT);
    return placement ? placement->matrix : GLMS_MAT4_IDENTITY;
}

mat4s scene_matrix_within(const OrrWorld *world, OrrEntity node, OrrEntity top) {
    mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
    const SceneTransform *transform;
    while (!orr_entity_equal(node, top) &&
           (transform = orr_entity_get(world, node, SCENE_TRANSFORM))) {
        matrix = glms_mat4_mul(scene_transform_matrix(transform), matrix);
        node = orr_entity_parent(world, node);
    }
    return matrix;
}
