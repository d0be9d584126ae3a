#include "edit/history.h"
#include "editor/harness.h"

static Harness *open_history(const char *script) {
    return harness_create(&(HarnessDesc){.script = script, .panel = "History", .alone = true});
}

static EditHistory *history_of(const Harness *h) {
    return edit_document_history(harness_document(h));
}

static void execute(Harness *h, EditCommand command) {
    OrrError error;
    assert_ok(edit_execute(harness_document(h), &command, &error), &error);
}

static void create(Harness *h, const char *name) {
    execute(h, (EditCommand){EDIT_CREATE, .text = name, .label = name});
}

TEST(clicking_a_step_jumps_to_it) {
    Harness *h = open_history(NULL);
    assert_true(driver_shows(h->driver, "No changes yet"));
    harness_run(h, "create /a; create /b; delete /a");
    assert_true(driver_is(h->driver, "History/Delete a", UI_STATE_SELECTED));

    assert_false(driver_exists(h->driver, "History/Saved"));

    driver_click(h->driver, "History/Create a");
    assert_string_equal(harness_run(h, "tree"), "/a");
    assert_true(driver_is(h->driver, "History/Create a", UI_STATE_SELECTED));
    driver_click(h->driver, "History/Start");
    assert_string_equal(harness_run(h, "tree"), "");
    driver_click(h->driver, "History/Delete a");
    assert_string_equal(harness_run(h, "tree"), "/b");
    harness_destroy(h);
}

TEST(the_keys_and_buttons_move_by_steps) {
    Harness *h = open_history("create /a; create /b; create /c");
    driver_press(h->driver, "Up");
    driver_click(h->driver, "History/Undo");
    assert_string_equal(harness_run(h, "tree"), "/a");
    driver_press(h->driver, "Home");
    driver_click(h->driver, "History/Redo");
    driver_press(h->driver, "Down");
    assert_string_equal(harness_run(h, "tree"), "/a\n/b");
    harness_destroy(h);
}

TEST(a_group_expands_to_its_commands_until_it_is_replaced) {
    Harness *h = open_history(NULL);
    create(h, "floor");
    execute(h, (EditCommand){EDIT_BEGIN_STEP, .label = "Furnish"});
    create(h, "table");
    create(h, "chair");
    execute(h, (EditCommand){EDIT_END_STEP});
    create(h, "lamp");
    driver_settle(h->driver);
    assert_false(driver_exists(h->driver, "History/chair"));

    driver_click(h->driver, "History/Furnish/Expand");
    assert_int_equal(edit_history_position(history_of(h)), 3);
    assert_true(driver_rect(h->driver, "History/chair").y <
                driver_rect(h->driver, "History/lamp").y);
    driver_click(h->driver, "History/table");
    assert_int_equal(edit_history_position(history_of(h)), 2);
    harness_screenshot(h, "history");
    driver_press(h->driver, "Left");
    assert_false(driver_exists(h->driver, "History/chair"));
    driver_press(h->driver, "Right");
    assert_true(driver_exists(h->driver, "History/chair"));

    harness_run(h, "undo; create /rug");
    assert_false(driver_exists(h->driver, "History/chair"));
    harness_destroy(h);
}

TEST(the_saved_point_is_marked) {
    const char *path = test_write("room.gltf", "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{}]}");
    Harness *h = harness_create(&(HarnessDesc){.path = path, .panel = "History"});
    harness_run(h, "create /a");
    assert_true(driver_exists(h->driver, "History/Start/Saved"));
    harness_run(h, "save; create /b");
    assert_true(driver_exists(h->driver, "History/Create a/Saved"));
    assert_int_equal(driver_count(h->driver, "History/Saved"), 1);
    harness_destroy(h);
}

TEST(a_long_history_builds_only_the_rows_on_screen_and_shows_its_memory) {
    Harness *h = open_history(NULL);
    for (int i = 0; i < 4000; i++) {
        create(h, base_arena_format(test_arena(), "step %d", i));
    }
    driver_settle(h->driver);
    assert_true(driver_exists(h->driver, "History/step 3999"));
    assert_false(driver_exists(h->driver, "History/step 3900"));
    assert_contains(driver_value(h->driver, "History/Memory"), "4,000 steps");

    base_cvar_set(editor_preferences(h->editor), "history.memory", 1);
    harness_run(h, "create /last");
    assert_true(edit_history_count(history_of(h)) < 4000);
    assert_contains(driver_value(h->driver, "History/Memory"), "of 1.0 MiB");
    assert_true(driver_is(h->driver, "History/Create last", UI_STATE_SELECTED));
    harness_destroy(h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clicking_a_step_jumps_to_it),
        cmocka_unit_test(the_keys_and_buttons_move_by_steps),
        cmocka_unit_test(a_group_expands_to_its_commands_until_it_is_replaced),
        cmocka_unit_test(the_saved_point_is_marked),
        cmocka_unit_test(a_long_history_builds_only_the_rows_on_screen_and_shows_its_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
