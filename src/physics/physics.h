/// Simulates the active scene's bodies, characters and joints. See docs/physics.md.
///
/// Everything here reads placements, so update the transforms first.
#pragma once

#include "physics/pose.h"
#include "scene/physics.h"

typedef struct Physics Physics;

/// Destroy it before its world.
Physics *physics_create(OrrWorld *world);
/// Accepts NULL.
void physics_destroy(Physics *physics);

/// Takes in what changed, simulates, and writes transforms and velocities back.
void physics_step(Physics *physics, float seconds);
/// What the last step has to tell.
const OrrEvent *physics_events(const Physics *physics, size_t *count);

/// Zeroed fields do nothing.
typedef struct PhysicsPush {
    vec3s force, torque; ///< Through the next step.
    vec3s impulse;
    const float *point; ///< Where the force and impulse act. NULL is the centre of mass.
} PhysicsPush;

/// Returns false if the node is not a dynamic body of the active scene.
bool physics_push(Physics *physics, OrrEntity node, const PhysicsPush *push);
/// The cast's shape, if it has one, is neither a mesh nor a hull.
bool physics_cast(Physics *physics, const OrrCast *cast, OrrHit *hit);
