/// A scene with a simulation, for the tests of this folder.
#pragma once

#include "physics/physics.h"
#include "scene/library.h"
#include "scene/transform.h"
#include "support/test.h"

#define LAB_TICK (1.0f / 60)
#define LAB_GRAVITY 9.81f

#define assert_near(actual, expected, tolerance)                                                   \
    lab_check_near(actual, expected, tolerance, #actual, __LINE__)

/// Changes one field of a component.
#define LAB_SET(lab, node, component, Type, field, value)                                          \
    do {                                                                                           \
        Type changed = *(const Type *)orr_entity_get((lab)->world, node, component);               \
        changed.field = (value);                                                                   \
        orr_entity_set((lab)->world, node, component, &changed);                                   \
    } while (0)

typedef struct Lab {
    OrrRegistry *registry;
    Jobs *jobs;
    OrrWorld *world;
    SceneTransforms *transforms;
    Physics *physics;
    OrrEntity scene;
    BASE_ARRAY(OrrEvent) events; ///< All that there have been.
} Lab;

Lab lab_create(unsigned threads);
void lab_destroy(Lab *lab);
void lab_run(Lab *lab, int ticks);

OrrEntity lab_node(Lab *lab, float x, float y, float z);
OrrEntity lab_box(Lab *lab, vec3 position, vec3 size);
/// Its top is at zero.
OrrEntity lab_floor(Lab *lab);
/// A dynamic body of a kilogram, with no damping.
OrrEntity lab_ball(Lab *lab, vec3 position, float radius);
OrrEntity lab_make_body(Lab *lab, OrrEntity node, OrrRigidBody body);
void lab_turn(Lab *lab, OrrEntity node, float degrees, vec3 axis);

vec3s lab_position(const Lab *lab, OrrEntity node);
const OrrRigidBody *lab_body(const Lab *lab, OrrEntity node);
int lab_count_events(const Lab *lab, const char *name, OrrEntity entity, OrrEntity other);
void lab_check_near(float actual, float expected, float tolerance, const char *text, int line);
