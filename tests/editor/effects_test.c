#include "editor/inspector_support.h"
#include "scene/effects.h"

static const OrrParticles *particles_of(const Harness *harness) {
    return orr_entity_get(harness_world(harness), harness_entity(harness, "/a"), SCENE_PARTICLES);
}

static Harness *inspect_emitter(void) {
    Harness *harness = harness_create(&(HarnessDesc){.script = "create /a; add /a particles",
                                                     .panel = "Inspector",
                                                     .alone = true,
                                                     .width = 480,
                                                     .height = 1500});
    harness_select(harness, "/a");
    return harness;
}

TEST(a_curves_keys_are_added_dragged_typed_and_removed) {
    Harness *harness = inspect_emitter();
    Driver *driver = harness->driver;
    size_t steps = support_step_count(harness);
    driver_click(driver, "Size Curve/Picture");
    assert_gets(harness, "/a particles.size_curve", "[[0,1],[0.5,0.5],[1,1]]");
    driver_drag_by(driver, "Size Curve/Key 2", 0, 30);
    assert_gets(harness, "/a particles.size_curve", "[[0,1],[0.5,0],[1,1]]");
    assert_int_equal(support_step_count(harness), steps + 2);

    driver_begin_drag(driver, driver_point(driver, "Size Curve/Key 2", 0.5f, 0.5f),
                      driver_point(driver, "Size Curve/Picture", 0.2f, 0.5f));
    assert_true(orr_curve_at(particles_of(harness)->size_curve, 0.5f) > 0.4f);
    driver_press(driver, "Escape");
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_gets(harness, "/a particles.size_curve", "[[0,1],[0.5,0],[1,1]]");

    driver_fill(driver, "Size Curve/Value", "0.25");
    driver_right_click(driver, "Size Curve/Key 1");
    assert_gets(harness, "/a particles.size_curve", "[[0.5,0.25],[1,1]]");
    harness_destroy(harness);
}

TEST(a_gradients_new_key_takes_the_colour_that_was_there) {
    Harness *harness = inspect_emitter();
    harness_run(harness, "set /a particles.color_gradient [[0,1,0,0],[1,0,0,1]]");
    driver_click(harness->driver, "Color Gradient/Picture");
    driver_fill(harness->driver, "Color Gradient/Place", "0.25");
    assert_gets(harness, "/a particles.color_gradient", "[[0,1,0,0],[0.25,0.5,0,0.5],[1,0,0,1]]");
    harness_destroy(harness);
}

TEST(the_preview_runs_after_an_edit_and_then_lets_the_editor_sleep) {
    Harness *harness = harness_create(&(HarnessDesc){.panel = "Scene", .alone = true});
    base_cvar_set(editor_preferences(harness->editor), "viewport.effects_time", 1);
    harness_run(harness, "create /a fire; select /a");
    assert_true(driver_wait(harness->driver, 0.5) > 15);
    driver_wait(harness->driver, 2);
    assert_true(driver_wait(harness->driver, 2) <= 1);
    harness_run(harness, "set /a particles.rate 10");
    assert_true(driver_wait(harness->driver, 0.5) > 15);
    harness_run(harness, "set /a particles.emitting false");
    assert_true(driver_wait(harness->driver, 0.5) < 5);
    harness_destroy(harness);
}

TEST(water_keeps_a_plane_of_its_size_for_other_tools) {
    Harness *harness = harness_create(&(HarnessDesc){.script = "create /a water"});
    harness_run(harness, "set /a water.size 4 6; duplicate /a");
    const OrrWorld *world = harness_world(harness);
    const SceneMesh *mesh = orr_entity_get(world, harness_entity(harness, "/a"), SCENE_MESH);
    const ScenePrimitive *plane =
        orr_entity_get(world, orr_entity_first_child(world, mesh->model), SCENE_PRIMITIVE);
    assert_true(plane->bounds_min[0] == -2 && plane->bounds_max[2] == 3);
    assert_gets(harness, "material:water material.alpha_mode", "\"blend\"");
    harness_run(harness, "remove /a water");
    assert_null(orr_entity_get(world, harness_entity(harness, "/a"), SCENE_MESH));
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_curves_keys_are_added_dragged_typed_and_removed),
        cmocka_unit_test(a_gradients_new_key_takes_the_colour_that_was_there),
        cmocka_unit_test(the_preview_runs_after_an_edit_and_then_lets_the_editor_sleep),
        cmocka_unit_test(water_keeps_a_plane_of_its_size_for_other_tools),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
