#include "editor/console/log.h"
#include "editor/harness.h"

/// The prompt has the keyboard.
static Harness *create(const char *script) {
    Harness *harness =
        harness_create(&(HarnessDesc){.script = script, .panel = "Console", .alone = true});
    driver_press(harness->driver, "`");
    return harness;
}

static void enter(Driver *driver, const char *line) {
    driver_type(driver, line);
    driver_press(driver, "Enter");
}

static const char *prompt(Driver *driver) {
    return driver_value(driver, "Console/Command");
}

TEST(a_command_runs_prints_and_fails_in_the_console) {
    Harness *harness = create(NULL);
    Driver *driver = harness->driver;
    enter(driver, "create /room; create /room/灯 light; tree");
    assert_true(driver_exists(driver, "Lines//room/灯"));
    enter(driver, "delete /nothing");
    assert_string_equal(driver_value(driver, "Console/Errors"), "1");
    assert_false(driver_exists(driver, "Notification/Message"));
    driver_type(driver, "create /lamp c");
    harness_screenshot(harness, "console");
    assert_true(driver_exists(driver, "Completions/camera"));
    harness_destroy(harness);
}

TEST(typing_in_the_console_triggers_no_shortcut) {
    Harness *harness = create("create /crate");
    harness_select(harness, "/crate");
    driver_press(harness->driver, "Delete");
    driver_press(harness->driver, "H");
    assert_string_equal(harness_run(harness, "undo; tree"), "");
    harness_destroy(harness);
}

TEST(tab_fills_in_what_is_shared_and_then_steps_through_the_rest) {
    Harness *harness = create("create /crate_big; create /crate_small");
    Driver *driver = harness->driver;
    driver_type(driver, "dele");
    driver_press(driver, "Tab");
    assert_string_equal(prompt(driver), "delete");
    driver_type(driver, " /c");
    driver_press(driver, "Tab");
    assert_string_equal(prompt(driver), "delete /crate_");
    driver_press(driver, "Tab");
    driver_press(driver, "Tab");
    assert_string_equal(prompt(driver), "delete /crate_small");
    driver_press(driver, "Enter");
    assert_string_equal(harness_run(harness, "tree"), "/crate_big");
    harness_destroy(harness);
}

TEST(the_arrows_recall_commands_and_give_the_draft_back) {
    Harness *harness = create(NULL);
    Driver *driver = harness->driver;
    enter(driver, "tree");
    enter(driver, "hash");
    enter(driver, "hash");
    driver_type(driver, "half");
    driver_press(driver, "Up");
    assert_string_equal(prompt(driver), "hash");
    driver_press(driver, "Up");
    driver_press(driver, "Up");
    assert_string_equal(prompt(driver), "tree");
    driver_press(driver, "Down");
    driver_press(driver, "Down");
    assert_string_equal(prompt(driver), "half");
    harness_destroy(harness);
}

TEST(variables_are_completed_set_listed_and_reset) {
    Harness *harness = create(NULL);
    Driver *driver = harness->driver;
    driver_type(driver, "var ui.stat");
    driver_press(driver, "Tab");
    enter(driver, "false");
    assert_false(driver_exists(driver, "Status Bar/Hint"));
    enter(driver, "var ui.");
    assert_true(driver_exists(driver, "Lines/ui.status_bar = false"));
    enter(driver, "var ui.scale huge");
    assert_true(driver_shows(driver, "ui.scale takes a number"));
    enter(driver, "reset-var ui.status_bar");
    assert_true(driver_exists(driver, "Status Bar/Hint"));
    harness_destroy(harness);
}

TEST(a_script_can_open_a_file_from_inside_the_drain) {
    const char *path = test_path("other.gltf");
    Harness *harness = create(base_arena_format(test_arena(), "create /a; save \"%s\"", path));
    enter(harness->driver, "new-file; tree");
    assert_string_equal(harness_run(harness, "tree"), "");
    enter(harness->driver, base_arena_format(test_arena(), "open-file \"%s\"", path));
    assert_string_equal(harness_run(harness, "tree"), "/a");
    harness_destroy(harness);
}

TEST(levels_and_search_filter_and_repeats_collapse) {
    Harness *harness = create(NULL);
    Driver *driver = harness->driver;
    base_log(LOG_DEBUG, "a detail");
    base_log(LOG_WARNING, "low on oil");
    for (int i = 0; i < 3; i++) {
        base_log(LOG_INFO, "tick");
    }
    driver_settle(driver);
    assert_false(driver_exists(driver, "Lines/a detail"));
    assert_string_equal(driver_value(driver, "Lines/tick"), "×3");
    driver_click(driver, "Console/Collapse Repeats");
    assert_int_equal(driver_count(driver, "Lines/tick"), 3);
    driver_click(driver, "Console/Debug");
    driver_click(driver, "Console/Messages");
    assert_true(driver_exists(driver, "Lines/a detail"));
    assert_false(driver_exists(driver, "Lines/tick"));
    driver_fill(driver, "Console/Search", "OIL low");
    assert_false(driver_exists(driver, "Lines/a detail"));
    assert_true(driver_exists(driver, "Lines/low on oil"));
    driver_click(driver, "Console/Clear");
    assert_true(driver_shows(driver, "Nothing to report"));
    harness_destroy(harness);
}

TEST(selected_lines_can_be_copied) {
    Harness *harness = create(NULL);
    Driver *driver = harness->driver;
    base_log(LOG_INFO, "one\ntwo\nthree");
    driver_settle(driver);
    driver_click(driver, "Lines/two");
    driver_press(driver, "Shift+Down");
    driver_press(driver, "Ctrl+C");
    assert_string_equal(ui_clipboard(editor_ui(harness->editor)), "two\nthree");
    driver_right_click(driver, "Lines/one");
    driver_click(driver, "Line Menu/Copy");
    assert_string_equal(ui_clipboard(editor_ui(harness->editor)), "one");
    harness_destroy(harness);
}

static void log_numbers(void *count) {
    for (int i = 0; i < *(int *)count; i++) {
        base_log(LOG_INFO, "line %d.", i);
    }
}

TEST(a_million_lines_from_another_thread_show_the_end_and_can_be_searched) {
    Harness *harness = create(NULL);
    Driver *driver = harness->driver;
    int count = 1000000;
    Thread *thread = base_thread_start(log_numbers, &count);
    driver_settle(driver);
    base_thread_join(thread);
    driver_settle(driver);
    assert_string_equal(driver_value(driver, "Console/Messages"), "1,000,000");
    assert_true(driver_exists(driver, "Lines/line 999999."));
    assert_false(driver_exists(driver, "Lines/line 999900."));
    driver_scroll(driver, "Lines/line 999999.", 5);
    base_log(LOG_INFO, "while reading");
    driver_settle(driver);
    assert_false(driver_exists(driver, "Lines/while reading"));
    driver_fill(driver, "Console/Search", "765432.");
    assert_true(driver_exists(driver, "Lines/line 765432."));
    harness_destroy(harness);
}

TEST(the_oldest_lines_go_when_the_memory_limit_is_passed) {
    Harness *harness = create("var console.memory 1");
    log_numbers(&(int){100000});
    driver_settle(harness->driver);
    const ConsoleLog *log = editor_log(harness->editor);
    assert_in_range(log->text.size + log->lines.count * sizeof(ConsoleLine), 1 << 18, 1 << 20);
    assert_int_equal(log->counts[LOG_INFO], log->lines.count);
    assert_true(driver_exists(harness->driver, "Lines/line 99999."));
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_runs_prints_and_fails_in_the_console),
        cmocka_unit_test(typing_in_the_console_triggers_no_shortcut),
        cmocka_unit_test(tab_fills_in_what_is_shared_and_then_steps_through_the_rest),
        cmocka_unit_test(the_arrows_recall_commands_and_give_the_draft_back),
        cmocka_unit_test(variables_are_completed_set_listed_and_reset),
        cmocka_unit_test(a_script_can_open_a_file_from_inside_the_drain),
        cmocka_unit_test(levels_and_search_filter_and_repeats_collapse),
        cmocka_unit_test(selected_lines_can_be_copied),
        cmocka_unit_test(a_million_lines_from_another_thread_show_the_end_and_can_be_searched),
        cmocka_unit_test(the_oldest_lines_go_when_the_memory_limit_is_passed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
