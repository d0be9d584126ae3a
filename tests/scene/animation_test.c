#include "support/test.h"

#include "scene/animation.h"
#include "stage.h"

/// The transform that a channel with keys at 1 and 3 seconds gives its node.
static SceneTransform pose(SceneProperty property, SceneInterpolation interpolation,
                           const float *values, size_t size, float seconds) {
    Stage stage = stage_create();
    SceneChannel channel = {stage_node(&stage, stage.scene, 0), property, interpolation,
                            orr_blob_create((float[]){1, 3}, 8), orr_blob_create(values, size)};
    OrrEntity clip = scene_create_in(stage.world, SCENE_CLIPS, NULL, (OrrValue){SCENE_CLIP});
    orr_entity_set(stage.world, orr_entity_create(stage.world, &(OrrEntityDesc){.parent = clip}),
                   SCENE_CHANNEL, &channel);
    assert_true(scene_clip_duration(stage.world, clip) == 3);
    scene_clip_apply(stage.world, clip, seconds);
    SceneTransform transform =
        *(const SceneTransform *)orr_entity_get(stage.world, channel.target, SCENE_TRANSFORM);
    orr_blob_release(channel.times);
    orr_blob_release(channel.values);
    stage_destroy(&stage);
    return transform;
}

TEST(linear_and_step_keys_hold_at_both_ends) {
    const float keys[] = {2, 0, 0, 6, 0, 0};
    const float times[] = {0, 1.5f, 3, 9}, linear[] = {2, 3, 6, 6}, stepped[] = {2, 2, 6, 6};
    for (size_t i = 0; i < ORR_COUNT(times); i++) {
        assert_true(
            pose(SCENE_TRANSLATION, SCENE_LERP, keys, sizeof keys, times[i]).translation[0] ==
            linear[i]);
        assert_true(pose(SCENE_SCALE, SCENE_STEP, keys, sizeof keys, times[i]).scale[0] ==
                    stepped[i]);
    }
}

TEST(cubic_keys_reproduce_a_cubic) {
    // x = t cubed, whose slope is 3 at the first key and 27 at the second.
    const float keys[] = {0, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 0, 0, 0};
    SceneTransform transform = pose(SCENE_TRANSLATION, SCENE_CUBIC, keys, sizeof keys, 1.5f);
    stage_assert_near(transform.translation, (float[]){3.375f, 0, 0}, 3);
}

TEST(rotation_takes_the_short_way_at_an_even_pace) {
    const float keys[] = {0, 0, 0, 1, 0, -sinf(1), 0, -cosf(1)};
    SceneTransform transform = pose(SCENE_ROTATION, SCENE_LERP, keys, sizeof keys, 1.5f);
    stage_assert_near(transform.rotation, (float[]){0, sinf(0.25f), 0, cosf(0.25f)}, 4);
}

TEST(a_channel_with_too_few_values_changes_nothing) {
    const float keys[] = {5, 5, 5};
    assert_true(pose(SCENE_TRANSLATION, SCENE_LERP, keys, sizeof keys, 2).translation[0] == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_and_step_keys_hold_at_both_ends),
        cmocka_unit_test(cubic_keys_reproduce_a_cubic),
        cmocka_unit_test(rotation_takes_the_short_way_at_an_even_pace),
        cmocka_unit_test(a_channel_with_too_few_values_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
