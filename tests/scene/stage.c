#include "stage.h"

#include "support/test.h"

Stage stage_create(void) {
    Stage stage = {.registry = world_registry_create(), .jobs = base_jobs_create(3)};
    scene_register(stage.registry);
    stage.world = world_create(&(WorldDesc){.registry = stage.registry, .jobs = stage.jobs});
    scene_create_root(stage.world);
    stage.scene = scene_create_scene(stage.world, "Scene");
    stage.transforms = scene_transforms_create(stage.world);
    return stage;
}

void stage_destroy(Stage *stage) {
    scene_transforms_destroy(stage->transforms);
    world_destroy(stage->world);
    base_jobs_destroy(stage->jobs);
    world_registry_destroy(stage->registry);
}

OrrEntity stage_node(Stage *stage, OrrEntity parent, float x) {
    OrrEntity node = scene_create_node(stage->world, parent, NULL);
    SceneTransform transform = SCENE_IDENTITY;
    transform.translation[0] = x;
    orr_entity_set(stage->world, node, SCENE_TRANSFORM, &transform);
    return node;
}

void stage_assert_near(const float *actual, const float *expected, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(actual[i] - expected[i]) <= 1e-4f * fmaxf(1, fabsf(expected[i])))) {
            fail_msg("element %zu is %g, not %g", i, actual[i], expected[i]);
        }
    }
}
