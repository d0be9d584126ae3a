#include "editor/inspector_support.h"
#include "world/field.h"

#include <string.h>

/// The inspector alone, on /a, which like /b has the sample component.
static int set_up(void **state) {
    Harness *harness = harness_create(
        &(HarnessDesc){.panel = "Inspector", .alone = true, .width = 480, .height = 1300});
    support_register_sample(harness);
    harness_run(harness, "create /a; create /b; create /lamp light; add /a sample; add /b sample");
    harness_select(harness, "/a");
    *state = harness;
    return 0;
}

static int tear_down(void **state) {
    harness_destroy(*state);
    return 0;
}

static const float *floats_of(const Harness *harness, const char *path, const char *field) {
    const OrrRegistry *registry = orr_world_registry(harness_world(harness));
    OrrComponent sample = orr_registry_find(registry, "sample");
    const char *value =
        orr_entity_get(harness_world(harness), harness_entity(harness, path), sample);
    return (const float *)(value +
                           world_field_find(orr_registry_get(registry, sample), field)->offset);
}

TEST(a_checkbox_and_a_combo_set_their_fields) {
    Harness *harness = *state;
    driver_click(harness->driver, "Sample/Armed");
    assert_gets(harness, "/a sample.armed", "true");
    driver_click(harness->driver, "Sample/Mood");
    driver_click(harness->driver, "Very Cross");
    assert_gets(harness, "/a sample.mood", "\"very_cross\"");
    harness_screenshot(harness, "inspector-every-type");
}

TEST(integers_stay_within_their_types) {
    Harness *harness = *state;
    driver_fill(harness->driver, "Sample/Level", "300");
    assert_gets(harness, "/a sample.level", "255");
    driver_fill(harness->driver, "Sample/Offset", "-7");
    assert_gets(harness, "/a sample.offset", "-7");
    driver_fill(harness->driver, "Sample/Score", "4000000001");
    assert_gets(harness, "/a sample.score", "4000000001");
    driver_fill(harness->driver, "Sample/Score", "-1");
    assert_gets(harness, "/a sample.score", "0");
}

TEST(numbers_take_sums_and_commas_and_keep_to_their_range) {
    Harness *harness = *state;
    driver_fill(harness->driver, "Sample/Speed", "2*3");
    assert_gets(harness, "/a sample.speed", "6");
    assert_contains(driver_value(harness->driver, "Sample/Speed"), "6");
    driver_fill(harness->driver, "Sample/Speed", "1,5");
    assert_gets(harness, "/a sample.speed", "1.5");
    driver_fill(harness->driver, "Sample/Speed", "99");
    assert_gets(harness, "/a sample.speed", "20");
    driver_fill(harness->driver, "Sample/Push/X", "1e39");
    assert_true(isfinite(floats_of(harness, "/a", "push")[0]));
    assert_int_equal(edit_queue_counts(harness_document(harness)).failed, 0);
}

TEST(an_angle_is_typed_in_degrees_and_stored_in_radians) {
    Harness *harness = *state;
    driver_fill(harness->driver, "Sample/Aim", "90");
    assert_float_equal(*floats_of(harness, "/a", "aim"), GLM_PI_2f, 1e-6f);
}

TEST(vectors_matrices_and_colours_edit_their_elements) {
    Harness *harness = *state;
    driver_fill(harness->driver, "Sample/Size/Y", "2");
    driver_fill(harness->driver, "Sample/Push/Z", "3");
    driver_fill(harness->driver, "Sample/Plane/W", "4");
    driver_fill(harness->driver, "Sample/Matrix/Column 2/Y", "5");
    assert_gets(harness, "/a sample.size", "[0,2]");
    assert_gets(harness, "/a sample.push", "[0,0,3]");
    assert_gets(harness, "/a sample.plane", "[0,0,0,4]");
    assert_gets(harness, "/a sample.matrix", "[0,0,0,0,0,0,0,0,0,5,0,0,0,0,0,0]");
    driver_click(harness->driver, "Sample/Tint");
    driver_fill(harness->driver, "Hex", "#00FF00");
    assert_gets(harness, "/a sample.tint", "[0,1,0,1]");
}

TEST(a_burst_of_typing_is_one_step) {
    Harness *harness = *state;
    size_t steps = support_step_count(harness);
    driver_click(harness->driver, "Sample/Team");
    driver_type(harness->driver, "red");
    driver_type(harness->driver, " team");
    driver_press(harness->driver, "Enter");
    assert_gets(harness, "/a sample.team", "\"red team\"");
    assert_int_equal(support_step_count(harness), steps + 1);

    driver_click(harness->driver, "Sample/Story");
    driver_type(harness->driver, "once");
    driver_press(harness->driver, "Enter");
    driver_type(harness->driver, "twice");
    driver_press(harness->driver, "Ctrl+Enter");
    assert_gets(harness, "/a sample.story", "\"once\\ntwice\"");
    assert_int_equal(support_step_count(harness), steps + 2);
}

TEST(each_drag_is_one_step_and_escape_takes_it_back) {
    Harness *harness = *state;
    size_t steps = support_step_count(harness);
    driver_drag_by(harness->driver, "Sample/Push/X", 40, 0);
    driver_drag_by(harness->driver, "Sample/Push/X", 40, 0);
    float dragged = floats_of(harness, "/a", "push")[0];
    assert_true(dragged > 0);
    assert_int_equal(support_step_count(harness), steps + 2);

    UiPoint from = driver_point(harness->driver, "Sample/Push/X", 0.5f, 0.5f);
    driver_begin_drag(harness->driver, from, (UiPoint){from.x + 60, from.y});
    assert_true(floats_of(harness, "/a", "push")[0] > dragged);
    driver_press(harness->driver, "Escape");
    driver_mouse_up(harness->driver, MOUSE_LEFT);
    assert_true(floats_of(harness, "/a", "push")[0] == dragged);
    assert_int_equal(support_step_count(harness), steps + 2);
}

TEST(a_field_shows_only_while_its_condition_holds) {
    Harness *harness = *state;
    assert_false(driver_exists(harness->driver, "Sample/Volume"));
    harness_run(harness, "set /b sample.mood very_cross");
    harness_select(harness, "/b");
    driver_fill(harness->driver, "Sample/Volume", "1/4");
    assert_gets(harness, "/b sample.volume", "0.25");
    support_select_too(harness, "/a");
    assert_true(driver_exists(harness->driver, "Sample/Volume"));

    harness_select(harness, "/lamp");
    assert_false(driver_exists(harness->driver, "Light/Outer Angle"));
    harness_run(harness, "set /lamp light.type spot");
    driver_fill(harness->driver, "Light/Outer Angle", "200");
    assert_int_equal(edit_queue_counts(harness_document(harness)).failed, 0);
    assert_contains(driver_value(harness->driver, "Light/Outer Angle"), "90");
}

TEST(a_value_that_clashes_with_another_field_is_explained_in_place) {
    Harness *harness = *state;
    harness_run(harness, "set /lamp light.type spot");
    harness_select(harness, "/lamp");
    driver_drag_by(harness->driver, "Light/Inner Angle", 140, 0);
    assert_true(driver_shows(harness->driver, "must be less than"));
    assert_int_equal(edit_queue_counts(harness_document(harness)).failed, 0);
    driver_fill(harness->driver, "Light/Outer Angle", "80");
    assert_false(driver_shows(harness->driver, "must be less than"));
}

static void check_condition(const OrrComponentDesc *desc, const char *when) {
    char *name = base_arena_copy(test_arena(), when, strlen(when));
    const OrrField *choice = world_field_find(desc, strtok(name, "="));
    assert_non_null(choice);
    for (const char *option; (option = strtok(NULL, "|"));) {
        uint32_t index = 0;
        while (choice->options[index] && strcmp(choice->options[index], option) != 0) {
            index++;
        }
        assert_non_null(choice->options[index]);
    }
}

TEST(built_in_conditions_and_actions_name_what_exists) {
    Harness *harness = *state;
    for (OrrComponent component = 1; component < SCENE_COMPONENT_END; component++) {
        const OrrComponentDesc *desc =
            orr_registry_get(orr_world_registry(harness_world(harness)), component);
        for (uint32_t i = 0; i < desc->field_count; i++) {
            if (desc->fields[i].when) {
                check_condition(desc, desc->fields[i].when);
            }
        }
        for (const OrrAction *action = desc->actions; action && action->label; action++) {
            assert_non_null(script_table_find(editor_commands(harness->editor), action->command));
        }
    }
}

TEST(resting_on_a_name_explains_the_field) {
    Harness *harness = *state;
    UiRect field = driver_rect(harness->driver, "Sample/Speed");
    driver_move(harness->driver, (UiPoint){30, ui_rect_center(field).y});
    driver_wait(harness->driver, 2);
    assert_true(driver_shows(harness->driver, "How fast.\nFrom 0 to 20.\nsample.speed"));
}

TEST(right_clicking_a_name_resets_just_that_field) {
    Harness *harness = *state;
    harness_run(harness, "set /a sample.speed 9; set /a sample.level 3");
    UiRect field = driver_rect(harness->driver, "Sample/Speed");
    driver_move(harness->driver, (UiPoint){30, ui_rect_center(field).y});
    driver_mouse_down(harness->driver, MOUSE_RIGHT);
    driver_mouse_up(harness->driver, MOUSE_RIGHT);
    driver_click(harness->driver, "Field/Reset");
    assert_gets(harness, "/a sample.speed", "5");
    assert_gets(harness, "/a sample.level", "3");
}

TEST(a_slot_is_picked_by_search_followed_and_cleared) {
    Harness *harness = *state;
    driver_click(harness->driver, "Sample/Target");
    assert_true(driver_exists(harness->driver, "Choose/b"));
    driver_type(harness->driver, "lam");
    assert_false(driver_exists(harness->driver, "Choose/b"));
    driver_press(harness->driver, "Enter");
    assert_shows(harness, "Sample/Target", "lamp");

    driver_click(harness->driver, "Sample/Target");
    driver_press(harness->driver, "Enter");
    assert_shows(harness, "Sample/Target", "lamp");

    driver_click(harness->driver, "Target/Select");
    assert_true(support_is_active(harness, "/lamp"));
    driver_click(harness->driver, "Inspector/Back");
    assert_true(support_is_active(harness, "/a"));
    driver_click(harness->driver, "Target/Clear");
    assert_gets(harness, "/a sample.target", "null");
}

static void show_hierarchy(Harness *harness) {
    ui_dock_place(editor_dock(harness->editor), "Hierarchy", "Inspector", DOCK_LEFT, 0.4f);
    driver_resize(harness->driver, 800, 1300, 1);
}

TEST(a_node_is_dragged_from_the_hierarchy_to_a_slot_that_takes_nodes) {
    Harness *harness = *state;
    show_hierarchy(harness);
    driver_drag(harness->driver, "Hierarchy/lamp", "Sample/Paint");
    assert_gets(harness, "/a sample.paint", "null");
    driver_drag(harness->driver, "Hierarchy/lamp", "Sample/Target");
    assert_shows(harness, "Sample/Target", "lamp");
    assert_true(support_is_active(harness, "/a"));
    assert_int_equal(edit_queue_counts(harness_document(harness)).failed, 0);
}

TEST(clicking_another_node_applies_what_was_typed_to_the_first) {
    Harness *harness = *state;
    show_hierarchy(harness);
    driver_click(harness->driver, "Sample/Speed");
    driver_type(harness->driver, "7");
    driver_click(harness->driver, "Hierarchy/b");
    assert_shows(harness, "Inspector/Name", "b");
    assert_gets(harness, "/a sample.speed", "7");
    assert_gets(harness, "/b sample.speed", "5");
}

TEST(a_slot_whose_target_is_deleted_is_empty_until_undo) {
    Harness *harness = *state;
    harness_run(harness, "set /a sample.target /lamp; delete /lamp");
    harness_select(harness, "/a");
    assert_shows(harness, "Sample/Target", "None");
    harness_run(harness, "undo");
    harness_select(harness, "/a");
    assert_shows(harness, "Sample/Target", "lamp");
}

TEST(list_items_are_added_edited_and_removed) {
    Harness *harness = *state;
    for (int i = 0; i < 3; i++) {
        driver_click(harness->driver, "Delays/Add Item");
    }
    driver_fill(harness->driver, "Delays/0", "1");
    driver_fill(harness->driver, "Delays/2", "3");
    assert_gets(harness, "/a sample.delays", "[1,0,3]");
    driver_click(harness->driver, "Delays/1/Remove Item");
    assert_gets(harness, "/a sample.delays", "[1,3]");

    driver_click(harness->driver, "Route/Add Item");
    driver_click(harness->driver, "Route/0");
    driver_click(harness->driver, "Choose/lamp");
    assert_shows(harness, "Route/0", "lamp");
}

TEST(a_long_list_builds_only_what_shows_and_data_is_summed_up) {
    Harness *harness = *state;
    OrrWorld *world = harness_world(harness);
    OrrComponent sample = orr_registry_find(orr_world_registry(world), "sample");
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), sample);
    OrrBlob *list =
        orr_blob_create(BASE_ARENA_NEW(test_arena(), float, 5000), 5000 * sizeof(float));
    OrrEntity entity = harness_entity(harness, "/a");
    world_field_set(world, entity, sample, world_field_find(desc, "delays"), &list);
    world_field_set(world, entity, sample, world_field_find(desc, "samples"), &list);
    orr_blob_release(list);
    driver_settle(harness->driver);
    assert_shows(harness, "Delays/Count", "5,000 items");
    assert_shows(harness, "Sample/Samples", "5,000 items, 20 KiB");
    driver_click(harness->driver, "Delays/Items");
    assert_in_range(driver_count(harness->driver, "Remove Item"), 1, 60);
    driver_scroll(harness->driver, "Delays/0", -100000);
    assert_false(driver_exists(harness->driver, "Delays/0"));
    assert_true(driver_exists(harness->driver, "Delays/4999"));
}

TEST(lists_edit_one_item_on_all_or_offer_to_match_lengths) {
    Harness *harness = *state;
    harness_run(harness, "set /a sample.delays 1 2; set /b sample.delays 1 5");
    support_select_too(harness, "/b");
    assert_false(driver_is(harness->driver, "Delays/0", UI_STATE_MIXED));
    assert_true(driver_is(harness->driver, "Delays/1", UI_STATE_MIXED));
    driver_fill(harness->driver, "Delays/0", "7");
    assert_gets(harness, "/a sample.delays", "[7,2]");
    assert_gets(harness, "/b sample.delays", "[7,5]");

    harness_run(harness, "set /a sample.delays 4");
    assert_shows(harness, "Delays/Count", "Lengths differ");
    driver_click(harness->driver, "Copy to All");
    assert_gets(harness, "/a sample.delays", "[7,5]");
}

TEST(an_action_runs_its_command_and_is_disabled_without_one) {
    Harness *harness = *state;
    assert_true(driver_is(harness->driver, "Sample/Fly", UI_STATE_DISABLED));
    size_t count = orr_world_entity_count(harness_world(harness));
    driver_click(harness->driver, "Sample/Clone");
    assert_int_equal(orr_world_entity_count(harness_world(harness)), count + 1);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_checkbox_and_a_combo_set_their_fields),
        CASE(integers_stay_within_their_types),
        CASE(numbers_take_sums_and_commas_and_keep_to_their_range),
        CASE(an_angle_is_typed_in_degrees_and_stored_in_radians),
        CASE(vectors_matrices_and_colours_edit_their_elements),
        CASE(a_burst_of_typing_is_one_step),
        CASE(each_drag_is_one_step_and_escape_takes_it_back),
        CASE(a_field_shows_only_while_its_condition_holds),
        CASE(a_value_that_clashes_with_another_field_is_explained_in_place),
        CASE(built_in_conditions_and_actions_name_what_exists),
        CASE(resting_on_a_name_explains_the_field),
        CASE(right_clicking_a_name_resets_just_that_field),
        CASE(a_slot_is_picked_by_search_followed_and_cleared),
        CASE(a_node_is_dragged_from_the_hierarchy_to_a_slot_that_takes_nodes),
        CASE(clicking_another_node_applies_what_was_typed_to_the_first),
        CASE(a_slot_whose_target_is_deleted_is_empty_until_undo),
        CASE(list_items_are_added_edited_and_removed),
        CASE(a_long_list_builds_only_what_shows_and_data_is_summed_up),
        CASE(lists_edit_one_item_on_all_or_offer_to_match_lengths),
        CASE(an_action_runs_its_command_and_is_disabled_without_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
