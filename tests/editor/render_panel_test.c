#include "editor/inspector_support.h"
#include "scene/library.h"
#include "scene/lighting.h"

TEST(the_first_edit_gives_the_scene_its_settings_and_they_are_saved) {
    Harness *harness = harness_create(&(HarnessDesc){support_scene(), .panel = "Render",
                                                     .alone = true, .width = 360, .height = 1200});
    assert_shows(harness, "Tone/Tone Map", "ACES");
    driver_fill(harness->driver, "Bloom/Strength", "0.25");
    assert_gets(harness, "/ post.bloom", "0.25");
    assert_int_equal(support_step_count(harness), 1);
    driver_click(harness->driver, "Tone/Tone Map");
    driver_click(harness->driver, "Reinhard");
    const char *path = test_path("graded.glb");
    harness_run(harness, base_arena_format(test_arena(), "save \"%s\"; undo; undo", path));
    assert_shows(harness, "Tone/Tone Map", "ACES");
    harness_destroy(harness);

    harness = harness_create(&(HarnessDesc){path, .panel = "Render", .alone = true});
    assert_shows(harness, "Tone/Tone Map", "Reinhard");
    assert_gets(harness, "/ post.bloom", "0.25");
    harness_destroy(harness);
}

TEST(fog_is_added_edited_and_removed) {
    Harness *harness = harness_create(
        &(HarnessDesc){.panel = "Render", .alone = true, .width = 360, .height = 1600});
    driver_click(harness->driver, "Fog/Add to Scene");
    driver_fill(harness->driver, "Fog/Density", "0.5");
    assert_gets(harness, "/ fog.density", "0.5");
    driver_click(harness->driver, "Fog/Remove");
    assert_null(
        orr_entity_get(harness_world(harness), scene_active(harness_world(harness)), SCENE_FOG));
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_edit_gives_the_scene_its_settings_and_they_are_saved),
        cmocka_unit_test(fog_is_added_edited_and_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
