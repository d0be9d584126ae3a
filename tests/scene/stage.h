/// A world with one empty scene, for the tests of this folder.
#pragma once

#include "scene/library.h"
#include "scene/transform.h"

typedef struct Stage {
    OrrRegistry *registry;
    Jobs *jobs;
    OrrWorld *world;
    SceneTransforms *transforms;
    OrrEntity scene;
} Stage;

Stage stage_create(void);
void stage_destroy(Stage *stage);
OrrEntity stage_node(Stage *stage, OrrEntity parent, float x);
void stage_assert_near(const float *actual, const float *expected, size_t count);
