#include "base/math.h"
#include "editor/inspector/euler.h"
#include "editor/inspector_support.h"

#include "base/hash.h"
#include "scene/library.h"

static int set_up(void **state) {
    *state = harness_create(&(HarnessDesc){support_scene(), .panel = "Inspector", .alone = true,
                                           .width = 360, .height = 800});
    harness_select(*state, "/room/crate");
    return 0;
}

static int tear_down(void **state) {
    harness_destroy(*state);
    return 0;
}

static double shown_number(Harness *harness, const char *path) {
    return strtod(driver_value(harness->driver, path), NULL);
}

static void assert_rotation(Harness *harness, const char *path, float x, float y, float z) {
    const SceneTransform *transform =
        orr_entity_get(harness_world(harness), harness_entity(harness, path), SCENE_TRANSFORM);
    versors rotation =
        glms_quat_mul(glms_quat(glm_rad(y), 0, 1, 0), glms_quat(glm_rad(x), 1, 0, 0));
    rotation = glms_quat_mul(rotation, glms_quat(glm_rad(z), 0, 0, 1));
    float dot = 0;
    for (int i = 0; i < 4; i++) {
        dot += rotation.raw[i] * transform->rotation[i];
    }
    assert_float_equal(fabsf(dot), 1, 1e-6f);
}

static void replace_json(Harness *harness, const char *text) {
    driver_click(harness->driver, "Extras/JSON");
    driver_press(harness->driver, "Ctrl+A");
    driver_press(harness->driver, "Backspace");
    driver_type(harness->driver, text);
    driver_press(harness->driver, "Ctrl+Enter");
}

static const char *extras_of(Harness *harness, const char *path) {
    const SceneExtras *extras =
        orr_entity_get(harness_world(harness), harness_entity(harness, path), SCENE_EXTRAS);
    return extras && extras->json ? orr_blob_data(extras->json) : "";
}

TEST(with_nothing_selected_it_says_what_to_do) {
    Harness *harness = *state;
    harness_run(harness, "delete /room/crate");
    assert_true(driver_shows(harness->driver, "Nothing selected"));
}

TEST(the_name_field_renames_in_one_step_and_ignores_a_blank) {
    Harness *harness = *state;
    driver_fill(harness->driver, "Inspector/Name", "chest %s ##1");
    assert_contains(harness_run(harness, "tree"), "/room/chest %s ##1");
    assert_int_equal(support_step_count(harness), 1);
    driver_click(harness->driver, "Inspector/Name");
    driver_press(harness->driver, "End");
    for (int i = 0; i < 12; i++) {
        driver_press(harness->driver, "Backspace");
    }
    driver_press(harness->driver, "Enter");
    assert_shows(harness, "Inspector/Name", "chest %s ##1");
    assert_int_equal(support_step_count(harness), 1);
}

TEST(the_breadcrumb_leads_to_the_root) {
    Harness *harness = *state;
    driver_click(harness->driver, "Path/room");
    assert_true(support_is_active(harness, "/room"));
    driver_click(harness->driver, "Path/Level");
    assert_true(support_is_active(harness, "/"));
    assert_true(driver_is(harness->driver, "Make Active", UI_STATE_DISABLED));
}

TEST(ancestors_that_do_not_fit_are_in_a_list) {
    Harness *harness = *state;
    const char *path = "/room";
    for (int depth = 0; depth < 30; depth++) {
        path = base_arena_format(test_arena(), "%s/floor%d", path, depth);
        harness_run(harness, base_arena_format(test_arena(), "create %s", path));
    }
    harness_select(harness, path);
    assert_true(driver_exists(harness->driver, "Path/Level"));
    assert_true(driver_exists(harness->driver, "Path/floor28"));
    assert_false(driver_exists(harness->driver, "Path/room"));
    driver_click(harness->driver, "Path/More");
    driver_type(harness->driver, "room");
    driver_press(harness->driver, "Enter");
    assert_true(support_is_active(harness, "/room"));
}

TEST(a_scene_is_made_active_by_its_button) {
    Harness *harness = *state;
    OrrEntity menu = support_object(harness, SCENE_SCENE, "Menu");
    edit_selection_set(harness_selection(harness), menu);
    driver_settle(harness->driver);
    driver_click(harness->driver, "Make Active");
    assert_true(orr_entity_equal(scene_active(harness_world(harness)), menu));
}

TEST(components_are_added_by_search_reset_and_removed) {
    Harness *harness = *state;
    driver_click(harness->driver, "Add Component");
    assert_true(driver_exists(harness->driver, "Components/Camera"));
    assert_false(driver_exists(harness->driver, "Components/Mesh"));
    assert_false(driver_exists(harness->driver, "Components/Material"));
    driver_type(harness->driver, "lig");
    driver_press(harness->driver, "Enter");
    driver_fill(harness->driver, "Light/Intensity", "8");
    assert_gets(harness, "/room/crate light.intensity", "8");

    driver_click(harness->driver, "Light/Options");
    driver_click(harness->driver, "Component/Reset");
    assert_gets(harness, "/room/crate light.intensity", "1");
    driver_right_click(harness->driver, "Inspector/Light");
    driver_click(harness->driver, "Component/Remove");
    assert_false(driver_exists(harness->driver, "Light/Intensity"));

    driver_click(harness->driver, "Transform/Options");
    assert_true(driver_is(harness->driver, "Component/Remove", UI_STATE_DISABLED));
}

TEST(several_entities_show_shared_components_and_mixed_values) {
    Harness *harness = *state;
    harness_run(harness, "set /room/crate transform.translation 1 2 3;"
                         "set /room/sign transform.translation 4 2 6");
    support_select_too(harness, "/room/sign");
    assert_shows(harness, "Inspector/Selection", "2 selected");
    assert_true(driver_is(harness->driver, "Inspector/Name", UI_STATE_MIXED));
    assert_true(driver_is(harness->driver, "Translation/X", UI_STATE_MIXED));
    assert_false(driver_is(harness->driver, "Translation/Y", UI_STATE_MIXED));
    assert_true(driver_is(harness->driver, "Mesh/Model", UI_STATE_MIXED));
    assert_false(driver_exists(harness->driver, "Extras/JSON"));
    assert_true(driver_shows(harness->driver, "only some"));
    harness_screenshot(harness, "inspector-mixed");

    size_t steps = support_step_count(harness);
    driver_fill(harness->driver, "Translation/X", "4");
    assert_gets(harness, "/room/crate transform.translation", "[4,2,3]");
    assert_gets(harness, "/room/sign transform.translation", "[4,2,6]");
    assert_false(driver_is(harness->driver, "Translation/X", UI_STATE_MIXED));
    assert_int_equal(support_step_count(harness), steps + 1);

    driver_click(harness->driver, "Add Component");
    driver_click(harness->driver, "Components/Extras");
    assert_true(driver_is(harness->driver, "Extras/JSON", UI_STATE_MIXED));
    assert_contains(extras_of(harness, "/room/crate"), "loot");
}

TEST(one_euler_angle_is_set_on_all_and_the_others_stay) {
    Harness *harness = *state;
    driver_fill(harness->driver, "Rotation/Y", "30");
    harness_select(harness, "/room/sign");
    driver_fill(harness->driver, "Rotation/Y", "140");
    support_select_too(harness, "/room/crate");
    assert_true(driver_is(harness->driver, "Rotation/Y", UI_STATE_MIXED));
    assert_false(driver_is(harness->driver, "Rotation/X", UI_STATE_MIXED));
    driver_fill(harness->driver, "Rotation/X", "120");
    assert_rotation(harness, "/room/crate", 120, 30, 0);
    assert_rotation(harness, "/room/sign", 120, 140, 0);
    assert_false(driver_is(harness->driver, "Rotation/X", UI_STATE_MIXED));
    assert_false(driver_is(harness->driver, "Rotation/Z", UI_STATE_MIXED));
}

TEST(euler_angles_stay_as_typed_and_dragged) {
    Harness *harness = *state;
    driver_fill(harness->driver, "Rotation/X", "90");
    driver_fill(harness->driver, "Rotation/Y", "270");
    driver_fill(harness->driver, "Rotation/Z", "15");
    assert_rotation(harness, "/room/crate", 90, 270, 15);
    driver_drag_by(harness->driver, "Rotation/X", 80, 0);
    assert_true(shown_number(harness, "Rotation/X") > 100);
    assert_true(shown_number(harness, "Rotation/Y") == 270);
    assert_true(shown_number(harness, "Rotation/Z") == 15);

    harness_run(harness, "set /room/crate transform.rotation 0 0 0 1");
    assert_true(shown_number(harness, "Rotation/X") == 0);
    assert_true(shown_number(harness, "Rotation/Y") == 0);
}

TEST(any_rotation_comes_back_as_the_angles_that_made_it) {
    uint64_t random = 7;
    for (int i = 0; i < 2000; i++) {
        vec3 angles;
        for (int axis = 0; axis < 3; axis++) {
            angles[axis] = 15.0f * (float)base_random_below(&random, 24) - 165;
        }
        vec3s found = inspector_euler_from(inspector_euler_rotation(angles).raw, angles);
        for (int axis = 0; axis < 3; axis++) {
            assert_true(inspector_euler_distance(found.raw[axis], angles[axis]) < 1e-3f);
        }
    }
}

TEST(two_rotations_have_the_same_tilt_only_if_just_y_differs) {
    versors tilted = inspector_euler_rotation((vec3){20, 30, 40});
    assert_true(
        inspector_euler_same_tilt(tilted.raw, inspector_euler_rotation((vec3){20, -100, 40}).raw));
    assert_false(
        inspector_euler_same_tilt(tilted.raw, inspector_euler_rotation((vec3){21, 30, 40}).raw));
    assert_false(
        inspector_euler_same_tilt(tilted.raw, inspector_euler_rotation((vec3){20, 30, 41}).raw));
}

TEST(the_selection_is_not_read_again_until_something_changes) {
    Harness *harness = *state;
    support_select_too(harness, "/room/sign");
    // A write that the world doesn't know of shows only if the inspector looks again.
    SceneTransform *secret = (SceneTransform *)orr_entity_get(
        harness_world(harness), harness_entity(harness, "/room/crate"), SCENE_TRANSFORM);
    secret->scale[0] = 2;
    driver_hover(harness->driver, "Scale/Y");
    assert_false(driver_is(harness->driver, "Scale/X", UI_STATE_MIXED));
    harness_run(harness, "set /room/crate transform.translation 1 0 0");
    assert_true(driver_is(harness->driver, "Scale/X", UI_STATE_MIXED));
}

TEST(a_crowd_is_compared_again_once_a_drag_ends) {
    Harness *harness = *state;
    OrrWorld *world = harness_world(harness);
    for (int i = 0; i < 12000; i++) {
        scene_create_node(world, scene_active(world), "extra");
    }
    harness_run(harness, "set /room/sign transform.scale 2 1 3");
    driver_press(harness->driver, "Ctrl+A");
    assert_shows(harness, "Inspector/Selection", "12,004 selected");
    assert_true(driver_is(harness->driver, "Scale/X", UI_STATE_MIXED));
    driver_drag_by(harness->driver, "Scale/X", 30, 0);
    assert_false(driver_is(harness->driver, "Scale/X", UI_STATE_MIXED));
    assert_true(driver_is(harness->driver, "Scale/Z", UI_STATE_MIXED));
}

TEST(typing_goes_to_the_entity_that_it_began_on) {
    Harness *harness = *state;
    driver_click(harness->driver, "Translation/X");
    driver_type(harness->driver, "4");
    harness_select(harness, "/room/sign");
    driver_type(harness->driver, "2");
    driver_press(harness->driver, "Enter");
    assert_gets(harness, "/room/crate transform.translation", "[42,0,0]");
    assert_gets(harness, "/room/sign transform.translation", "[0,0,0]");
    assert_shows(harness, "Inspector/Name", "sign");
}

TEST(a_drag_goes_to_the_entity_that_it_began_on) {
    Harness *harness = *state;
    UiPoint from = driver_point(harness->driver, "Scale/X", 0.5f, 0.5f);
    driver_begin_drag(harness->driver, from, (UiPoint){from.x + 20, from.y});
    harness_select(harness, "/room/sign");
    driver_move(harness->driver, (UiPoint){from.x + 90, from.y});
    driver_mouse_up(harness->driver, MOUSE_LEFT);
    assert_string_not_equal(harness_run(harness, "get /room/crate transform.scale"), "[1,1,1]");
    assert_gets(harness, "/room/sign transform.scale", "[1,1,1]");
    assert_int_equal(support_step_count(harness), 1);
}

TEST(typing_for_an_entity_that_is_deleted_reaches_no_other) {
    Harness *harness = *state;
    driver_click(harness->driver, "Translation/X");
    driver_type(harness->driver, "4");
    OrrEntity crate = harness_entity(harness, "/room/crate");
    edit_post(harness_document(harness), &(EditCommand){EDIT_DELETE, &crate, 1});
    harness_select(harness, "/room/sign");
    driver_press(harness->driver, "Enter");
    assert_gets(harness, "/room/sign transform.translation", "[0,0,0]");
}

TEST(valid_extras_are_applied_as_one_step) {
    Harness *harness = *state;
    assert_contains(driver_value(harness->driver, "Extras/JSON"), "\"loot\"");
    replace_json(harness, "{\"gold\":12}");
    assert_string_equal(extras_of(harness, "/room/crate"), "{\"gold\":12}");
    assert_int_equal(support_step_count(harness), 1);
}

TEST(invalid_extras_are_explained_and_kept_but_not_applied) {
    Harness *harness = *state;
    replace_json(harness, "12 gold");
    assert_true(driver_shows(harness->driver, "line 1, column"));
    assert_string_equal(extras_of(harness, "/room/crate"), "{\"loot\":3}");
    assert_false(edit_document_modified(harness_document(harness)));
    harness_screenshot(harness, "inspector-invalid-json");

    harness_select(harness, "/room/sign");
    harness_select(harness, "/room/crate");
    assert_shows(harness, "Extras/JSON", "12 gold");
    driver_click(harness->driver, "Discard Changes");
    assert_contains(driver_value(harness->driver, "Extras/JSON"), "\"loot\"");
    assert_false(driver_shows(harness->driver, "Not applied"));
}

TEST(a_mesh_shows_its_materials_one_click_from_their_editor) {
    Harness *harness = *state;
    harness_select(harness, "/room/sign");
    assert_shows(harness, "Mesh/Material 0", "Paint");
    assert_shows(harness, "Mesh/Material 1", "Steel");
    driver_click(harness->driver, "Mesh/Material 0");
    driver_click(harness->driver, "Choose/Steel");
    assert_shows(harness, "Mesh/Material 0", "Steel");
    driver_click(harness->driver, "Material 1/Edit");
    assert_true(support_is_active(harness, "material:Steel"));
    assert_true(driver_exists(harness->driver, "Material/Roughness"));
}

TEST(morph_weights_start_from_those_of_the_model) {
    Harness *harness = *state;
    driver_click(harness->driver, "Mesh/Pose");
    driver_fill(harness->driver, "Weights/1", "1");
    assert_gets(harness, "/room/crate mesh.weights", "[0.5,1]");
    assert_gets(harness, "/room/barrel mesh.weights", "[]");
}

TEST(a_material_slot_can_make_a_new_material) {
    Harness *harness = *state;
    driver_click(harness->driver, "Mesh/Material");
    driver_click(harness->driver, "New Material");
    driver_fill(harness->driver, "Inspector/Name", "Oak");
    harness_select(harness, "/room/barrel");
    assert_shows(harness, "Mesh/Material", "Oak");
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(with_nothing_selected_it_says_what_to_do),
        CASE(the_name_field_renames_in_one_step_and_ignores_a_blank),
        CASE(the_breadcrumb_leads_to_the_root),
        CASE(ancestors_that_do_not_fit_are_in_a_list),
        CASE(a_scene_is_made_active_by_its_button),
        CASE(components_are_added_by_search_reset_and_removed),
        CASE(several_entities_show_shared_components_and_mixed_values),
        CASE(one_euler_angle_is_set_on_all_and_the_others_stay),
        CASE(euler_angles_stay_as_typed_and_dragged),
        cmocka_unit_test(any_rotation_comes_back_as_the_angles_that_made_it),
        cmocka_unit_test(two_rotations_have_the_same_tilt_only_if_just_y_differs),
        CASE(the_selection_is_not_read_again_until_something_changes),
        CASE(a_crowd_is_compared_again_once_a_drag_ends),
        CASE(typing_goes_to_the_entity_that_it_began_on),
        CASE(a_drag_goes_to_the_entity_that_it_began_on),
        CASE(typing_for_an_entity_that_is_deleted_reaches_no_other),
        CASE(valid_extras_are_applied_as_one_step),
        CASE(invalid_extras_are_explained_and_kept_but_not_applied),
        CASE(a_mesh_shows_its_materials_one_click_from_their_editor),
        CASE(morph_weights_start_from_those_of_the_model),
        CASE(a_material_slot_can_make_a_new_material),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
