/// An animator's preview.
#include "editor/inspector_support.h"

#include "animation/preview.h"
#include "scene/library.h"
#include "scene/transform.h"

#include <stdlib.h>

/// Gives /cart an animator, and a clip "Roll" that takes it 8 m along X in two seconds.
static Harness *open_cart(void) {
    Harness *harness = harness_create(
        &(HarnessDesc){.script = "create /cart cube\ncreate /cart/load cube\nadd /cart animator",
                       .panel = "Inspector",
                       .alone = true,
                       .width = 360,
                       .height = 900});
    OrrWorld *world = harness_world(harness);
    SceneChannel channel = {
        .target = harness_entity(harness, "/cart"),
        .times = orr_blob_create((float[]){0, 2}, 2 * sizeof(float)),
        .values = orr_blob_create((float[]){0, 0, 0, 8, 0, 0}, 6 * sizeof(float)),
    };
    OrrEntity clip = scene_create_in(world, SCENE_CLIPS, "Roll", (OrrValue){SCENE_CLIP});
    OrrEntity entity = orr_entity_create(world, &(OrrEntityDesc){.parent = clip});
    orr_entity_set(world, entity, SCENE_CHANNEL, &channel);
    orr_blob_release(channel.times);
    orr_blob_release(channel.values);
    harness_select(harness, "/cart");
    return harness;
}

TEST(a_preview_carries_the_nodes_below) {
    Harness *harness = open_cart();
    AnimationPlacements placements = {0};
    float seconds = animation_preview(harness_world(harness), harness_entity(harness, "/cart"),
                                      orr_name("Roll"), 0.25f, &placements);
    assert_float_equal(seconds, 2, 0);
    assert_int_equal(placements.count, 2);
    assert_float_equal(placements.items[1].matrix.m30, 2, 1e-5f);
    base_array_free(&placements);
    harness_destroy(harness);
}

TEST(a_preview_plays_and_leaves_the_world_alone_until_its_clip_is_used) {
    Harness *harness = open_cart();
    OrrWorld *world = harness_world(harness);
    uint64_t version = world_version(world);
    driver_click(harness->driver, "Preview");
    driver_click(harness->driver, "Roll");
    driver_click(harness->driver, "Pause Preview");
    assert_true(strtod(driver_value(harness->driver, "Moment"), NULL) > 0);
    assert_int_equal(world_version(world), version);
    assert_float_equal(scene_world_matrix(world, harness_entity(harness, "/cart")).m30, 0, 0);
    driver_click(harness->driver, "Use This Clip");
    assert_gets(harness, "/cart animator.clip", "\"Roll\"");
    harness_select(harness, "/cart/load");
    harness_select(harness, "/cart");
    assert_shows(harness, "Preview", "Off");
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preview_carries_the_nodes_below),
        cmocka_unit_test(a_preview_plays_and_leaves_the_world_alone_until_its_clip_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
