#include "physics/pose.h"

#include "base/math.h"
#include "scene/transform.h"

PhysicsPose physics_pose_of(mat4s matrix) {
    SceneTransform transform = scene_transform_from_matrix(matrix);
    const float *q = transform.rotation;
    return (PhysicsPose){physics_vector(transform.translation), {{q[0], q[1], q[2], q[3]}}};
}

mat4s physics_pose_matrix(PhysicsPose pose) {
    mat4s matrix = glms_quat_mat4(pose.rotation);
    matrix.col[3] = glms_vec4(pose.position, 1);
    return matrix;
}

mat4s physics_stretch_of(mat4s matrix) {
    versors back = glms_quat_conjugate(physics_pose_of(matrix).rotation);
    mat4s stretch = GLMS_MAT4_IDENTITY_INIT;
    for (int i = 0; i < 3; i++) {
        stretch.col[i] = glms_vec4(glms_quat_rotatev(back, physics_vector(matrix.raw[i])), 0);
    }
    return stretch;
}

bool physics_pose_equal(PhysicsPose a, PhysicsPose b) {
    return glms_vec3_eqv(a.position, b.position) && glm_vec4_eqv(a.rotation.raw, b.rotation.raw);
}

PhysicsVelocity physics_pose_velocity(PhysicsPose from, PhysicsPose to, float seconds) {
    versors turn = glms_quat_mul(to.rotation, glms_quat_conjugate(from.rotation));
    vec3s axis = {{turn.x, turn.y, turn.z}};
    float sine = glms_vec3_norm(axis);
    float angle = copysignf(2 * atan2f(sine, fabsf(turn.w)), turn.w); // The short way round.
    return (PhysicsVelocity){glms_vec3_divs(glms_vec3_sub(to.position, from.position), seconds),
                             glms_vec3_scale(axis, sine > 0 ? angle / sine / seconds : 0)};
}
