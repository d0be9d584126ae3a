/// Rigid placements, and the small sums that this folder shares.
#pragma once

#include "base/math.h"
#include "base/math_types.h"

typedef struct PhysicsPose {
    vec3s position;
    versors rotation;
} PhysicsPose;

typedef struct PhysicsVelocity {
    vec3s linear, angular;
} PhysicsVelocity;

/// Game code can store anything in a float. This is finite, and small enough to square.
static inline float physics_tame(float value) {
    return isnan(value) ? 0 : glm_clamp(value, -1e9f, 1e9f);
}

static inline vec3s physics_vector(const float numbers[3]) {
    vec3s vector;
    for (int i = 0; i < 3; i++) {
        vector.raw[i] = physics_tame(numbers[i]);
    }
    return vector;
}

static inline vec3s physics_advance(vec3s from, vec3s direction, float amount) {
    return glms_vec3_add(from, glms_vec3_scale(direction, amount));
}

static inline vec3s physics_pose_apply(PhysicsPose pose, vec3s point) {
    return glms_vec3_add(pose.position, glms_quat_rotatev(pose.rotation, point));
}

/// Leaves out scale, shear and mirroring.
PhysicsPose physics_pose_of(mat4s matrix);
mat4s physics_pose_matrix(PhysicsPose pose);
/// What physics_pose_of leaves out: the matrix is the pose's times this.
mat4s physics_stretch_of(mat4s matrix);
bool physics_pose_equal(PhysicsPose a, PhysicsPose b);
/// The steady motion that leads from one to the other.
PhysicsVelocity physics_pose_velocity(PhysicsPose from, PhysicsPose to, float seconds);
