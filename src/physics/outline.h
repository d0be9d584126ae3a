/// Lines that show what physics makes of nodes. It needs no simulation, and draws the same forms.
#pragma once

#include "physics/form.h"

typedef enum PhysicsInk {
    PHYSICS_INK_STATIC,
    PHYSICS_INK_MOVING,
    PHYSICS_INK_TRIGGER,
    PHYSICS_INK_BOUNDS,
    PHYSICS_INK_JOINT,
} PhysicsInk;

typedef struct PhysicsLine {
    vec3s from, to;
    PhysicsInk ink;
} PhysicsLine;

typedef BASE_ARRAY(PhysicsForm *) PhysicsFormList;

/// Zeroed is ready to use. Results are in world space.
typedef struct PhysicsOutline {
    BASE_ARRAY(PhysicsLine) lines;
    PhysicsPoints centers; ///< Of mass.
    /// How many more lines it may draw and nodes it may visit. A mesh that won't fit gets a box.
    size_t budget;

    PhysicsForms forms;
    PhysicsFormList held, held_before; ///< So that a form lasts from one drawing to the next.
} PhysicsOutline;

/// Empties it for another drawing.
void physics_outline_begin(PhysicsOutline *outline, size_t budget);
/// Adds the node's collider, character, joint and centre of mass, if it is in the active scene.
void physics_outline_add(PhysicsOutline *outline, const OrrWorld *world, OrrEntity node,
                         bool with_bounds);
void physics_outline_free(PhysicsOutline *outline);
