#define _POSIX_C_SOURCE 200809L

#include "base/log.h"
#include "editor/harness.h"
#include "editor/shell/config.h"
#include "ui/draw.h"

#include <stdlib.h>

static size_t node_count(Harness *harness) {
    const char *tree = harness_run(harness, "tree");
    size_t count = *tree != 0;
    for (; *tree; tree++) {
        count += *tree == '\n';
    }
    return count;
}

static Harness *create_in(const char *folder) {
    return harness_create(&(HarnessDesc){.editor.config_folder = test_path(folder)});
}

static void search_preferences(Driver *driver, const char *text) {
    driver_press(driver, "Ctrl+,");
    driver_type(driver, text);
}

TEST(every_row_has_a_handler_help_a_real_icon_and_a_real_shortcut) {
    Harness *harness = harness_create(&(HarnessDesc){0});
    const ScriptTable *table = editor_commands(harness->editor);
    for (size_t i = 0; i < script_table_count(table); i++) {
        const ScriptRow *row = script_table_row(table, i);
        if (!row->run || !row->help || (row->menu && !row->title) ||
            (row->icon && !ui_icon_exists(row->icon)) ||
            (row->shortcut && !editor_shortcut(harness->editor, row->name))) {
            fail_msg("the row %s is incomplete", row->name);
        }
    }
    driver_press(harness->driver, "F1");
    assert_false(driver_shows(harness->driver, "Conflicts with"));
    harness_destroy(harness);
}

TEST(a_menu_the_toolbar_a_key_and_the_palette_run_the_same_row) {
    Harness *harness = harness_create(&(HarnessDesc){.script = "create /crate cube"});
    Driver *driver = harness->driver;
    edit_selection_clear(harness_selection(harness));
    driver_click(driver, "Edit");
    assert_true(driver_is(driver, "Edit/Duplicate", UI_STATE_DISABLED));
    harness_screenshot(harness, "edit-menu");
    driver_press(driver, "Escape");
    harness_select(harness, "/crate");
    assert_string_equal(driver_value(driver, "Status Bar/Selection"), "crate selected");
    driver_click(driver, "Edit");
    driver_click(driver, "Edit/Duplicate");
    driver_click(driver, "Toolbar/Duplicate");
    driver_press(driver, "Ctrl+D");
    driver_press(driver, "Ctrl+P");
    driver_type(driver, "dupl");
    driver_press(driver, "Enter");
    assert_int_equal(node_count(harness), 5);
    assert_string_equal(driver_value(driver, "Status Bar/Triangles"), "60 triangles");
    harness_destroy(harness);
}

TEST(the_palette_ranks_moves_remembers_and_refuses_what_is_disabled) {
    Harness *harness = harness_create(&(HarnessDesc){0});
    Driver *driver = harness->driver;
    driver_click(driver, "Search Commands");
    driver_type(driver, "undo");
    driver_press(driver, "Enter");
    assert_true(driver_is(driver, "Palette/Undo", UI_STATE_DISABLED));
    driver_press(driver, "Escape");
    assert_false(driver_exists(driver, "Palette"));

    driver_press(driver, "Ctrl+Shift+P");
    driver_type(driver, "cr light");
    harness_screenshot(harness, "palette");
    driver_press(driver, "Down");
    assert_true(driver_is(driver, "Palette/Point Light", UI_STATE_SELECTED));
    driver_press(driver, "Enter");
    driver_press(driver, "Ctrl+P");
    driver_press(driver, "Enter");
    assert_int_equal(node_count(harness), 2);

    driver_press(driver, "Ctrl+P");
    driver_type(driver, "debug workspace");
    assert_true(driver_is(driver, "Palette/Debug", UI_STATE_SELECTED));
    harness_destroy(harness);
}

TEST(a_held_key_repeats_only_undo_and_redo) {
    Harness *harness = harness_create(&(HarnessDesc){.script = "create /a; create /b"});
    harness_select(harness, "/a");
    driver_send(harness->driver, (Event){EVENT_KEY_DOWN, MOD_CTRL, 'd', .repeat = true});
    driver_send(harness->driver, (Event){EVENT_KEY_DOWN, MOD_CTRL, 'z', .repeat = true});
    assert_string_equal(harness_run(harness, "tree"), "/a");
    harness_destroy(harness);
}

TEST(copy_and_paste_go_through_the_clipboard_between_editors) {
    Harness *from = harness_create(&(HarnessDesc){.script = "create /crate cube"});
    Harness *to = harness_create(&(HarnessDesc){0});
    harness_select(from, "/crate");
    driver_press(from->driver, "Ctrl+C");
    ui_set_clipboard(editor_ui(to->editor), ui_clipboard(editor_ui(from->editor)));
    driver_press(to->driver, "Ctrl+V");
    assert_string_equal(harness_run(to, "tree"), "/crate");
    harness_destroy(to);
    harness_destroy(from);
}

TEST(a_preference_applies_at_once_is_kept_and_can_be_reset) {
    Harness *harness = create_in("kept");
    driver_press(harness->driver, "Ctrl+,");
    harness_screenshot(harness, "preferences");
    driver_click(harness->driver, "Preferences/Toolbar/Off");
    assert_false(driver_exists(harness->driver, "Toolbar/Undo"));
    driver_click(harness->driver, "Pages/Files");
    driver_fill(harness->driver, "Preferences/Recent files", "2*2");
    harness_destroy(harness);
    assert_contains(test_read(test_path("kept/preferences.json")), "\"version\":1");

    harness = create_in("kept");
    assert_string_equal(harness_run(harness, "var files.recent_count"), "files.recent_count = 4");
    search_preferences(harness->driver, "common buttons");
    assert_false(driver_exists(harness->driver, "Preferences/Scale"));
    driver_click(harness->driver, "Toolbar/Reset to Default");
    assert_true(driver_exists(harness->driver, "Toolbar/Undo"));
    harness_destroy(harness);
}

TEST(the_interface_scale_multiplies_the_displays) {
    Harness *harness = harness_create(&(HarnessDesc){.width = 2560, .height = 1440, .scale = 2});
    Ui *ui = editor_ui(harness->editor);
    driver_press(harness->driver, "Ctrl+=");
    assert_float_equal(ui_scale(ui), 2.2f, 1e-5f);
    driver_press(harness->driver, "Ctrl+0");
    search_preferences(harness->driver, "ui.scale");
    driver_fill(harness->driver, "Preferences/Scale", "1,5");
    assert_float_equal(ui_scale(ui), 3, 1e-5f);
    harness_destroy(harness);
}

TEST(a_key_can_be_rebound_and_a_conflict_is_shown) {
    Harness *harness = create_in("keys");
    Driver *driver = harness->driver;
    search_preferences(driver, "create cube");
    driver_click(driver, "Preferences/Cube");
    driver_press(driver, "Ctrl+D");
    assert_contains(driver_value(driver, "Cube/Conflict"), "Duplicate");
    harness_screenshot(harness, "shortcut-conflict");
    driver_click(driver, "Preferences/Cube");
    driver_press(driver, "Ctrl+Alt+K");
    assert_false(driver_exists(driver, "Cube/Conflict"));
    harness_destroy(harness);

    harness = create_in("keys");
    driver_press(harness->driver, "Ctrl+Alt+K");
    assert_int_equal(node_count(harness), 1);
    harness_run(harness, "var key.undo \"\"; var key.create-cube Nonsense+Key");
    assert_contains(driver_value(harness->driver, "Notification/Message"), "names no key");
    driver_press(harness->driver, "Ctrl+Z");
    driver_press(harness->driver, "Ctrl+Alt+K");
    assert_int_equal(node_count(harness), 2);
    harness_destroy(harness);
}

TEST(damaged_preferences_are_reported_kept_and_not_fatal) {
    static const char *const texts[][2] = {
        {"{\"version\":1,\"values\":{", "line 1"},
        {"[]", "version"},
        {"{\"version\":1,\"values\":{\"ui.scale\":900}}", "ui.scale"},
    };
    for (size_t i = 0; i < ORR_COUNT(texts); i++) {
        test_write("damaged/preferences.json", texts[i][0]);
        Harness *harness = create_in("damaged");
        assert_contains(driver_value(harness->driver, "Notification/Message"), texts[i][1]);
        assert_float_equal(ui_scale(editor_ui(harness->editor)), 1, 0);
        harness_destroy(harness);
        assert_string_equal(test_read(test_path("damaged/preferences.json.damaged")), texts[i][0]);
        harness = create_in("damaged");
        assert_false(driver_exists(harness->driver, "Notification/Message"));
        harness_destroy(harness);
    }
}

TEST(preferences_from_a_newer_orrery_are_reported_and_left_alone) {
    const char *text = "{\"version\":2,\"values\":{\"ui.scale\":2}}";
    const char *path = test_write("newer/preferences.json", text);
    Harness *harness = create_in("newer");
    assert_contains(driver_value(harness->driver, "Notification/Message"), "of version 2");
    assert_float_equal(ui_scale(editor_ui(harness->editor)), 1, 0);
    shell_config_save(harness->editor, test_arena(), "preferences.json",
                      base_json_new(test_arena(), JSON_OBJECT));
    harness_destroy(harness);
    assert_string_equal(test_read(path), text);
}

TEST(notifications_merge_expire_and_lead_to_the_console) {
    Harness *harness = harness_create(&(HarnessDesc){0});
    Driver *driver = harness->driver;
    base_log(LOG_ERROR, "the pump is stuck");
    base_log(LOG_ERROR, "the pump is stuck");
    editor_notify(harness->editor, NOTICE_INFO, "just so you know");
    driver_settle(driver);
    harness_screenshot(harness, "notifications");
    assert_int_equal(driver_count(driver, "Notification/Message"), 2);
    assert_string_equal(driver_value(driver, "Status Bar/Errors"), "2");
    driver_wait(driver, 5);
    assert_string_equal(driver_value(driver, "Notification/Message"), "the pump is stuck (×2)");
    driver_click(driver, "Notification/Message");
    assert_false(driver_exists(driver, "Notification/Message"));
    assert_true(driver_exists(driver, "Console/the pump is stuck"));
    harness_destroy(harness);
}

TEST(an_idle_editor_asks_for_no_frames) {
    Harness *harness = harness_create(&(HarnessDesc){.script = "create /crate cube"});
    driver_wait(harness->driver, 2);
    assert_int_equal(driver_wait(harness->driver, 60), 0);
    harness_destroy(harness);
}

TEST(with_no_display_running_fails_and_points_to_the_headless_commands) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    OrrError error;
    assert_false(editor_run(&(EditorDesc){0}, &error));
    assert_contains(error.message, "no display");
    assert_contains(error.message, "convert");
}

TEST(a_narrow_window_keeps_every_menu_and_tool_in_reach) {
    Harness *harness = harness_create(&(HarnessDesc){.scale = 2});
    Driver *driver = harness->driver;
    UiRect help = driver_rect(driver, "Menu Bar/Help");
    UiRect last_tool = driver_rect(driver, "Toolbar/Delete");
    assert_true(help.x + help.width <= driver_rect(driver, "Menu Bar/Workspaces").x);
    assert_true(last_tool.y > help.y && last_tool.x + last_tool.width <= 640);
    harness_screenshot(harness, "narrow");
    driver_press(driver, "Ctrl+O");
    harness_screenshot(harness, "narrow-open");
    driver_click(driver, "Open Scene/Cancel");
    assert_false(driver_exists(driver, "Open Scene"));
    harness_destroy(harness);
}

TEST(starting_on_a_missing_file_fails_and_names_it) {
    OrrError error;
    assert_null(editor_create(&(EditorDesc){test_path("absent.glb"), .null_gpu = true}, &error));
    assert_contains(error.message, "absent.glb");
}

TEST(nothing_covers_the_menus_in_a_narrow_window) {
    Harness *harness = harness_create(&(HarnessDesc){0});
    for (uint32_t width = 2400; width >= 640; width -= 80) {
        driver_resize(harness->driver, width, 800, 2);
        UiRect last = driver_rect(harness->driver, "Menu Bar/Help");
        const char *others[] = {"Menu Bar/Workspaces", "Menu Bar/Search Commands"};
        for (size_t i = 0; i < ORR_COUNT(others); i++) {
            if (width >= 1600 || driver_exists(harness->driver, others[i])) {
                assert_true(driver_rect(harness->driver, others[i]).x >= last.x + last.width);
            }
        }
    }
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_has_a_handler_help_a_real_icon_and_a_real_shortcut),
        cmocka_unit_test(a_menu_the_toolbar_a_key_and_the_palette_run_the_same_row),
        cmocka_unit_test(the_palette_ranks_moves_remembers_and_refuses_what_is_disabled),
        cmocka_unit_test(a_held_key_repeats_only_undo_and_redo),
        cmocka_unit_test(copy_and_paste_go_through_the_clipboard_between_editors),
        cmocka_unit_test(a_preference_applies_at_once_is_kept_and_can_be_reset),
        cmocka_unit_test(the_interface_scale_multiplies_the_displays),
        cmocka_unit_test(a_key_can_be_rebound_and_a_conflict_is_shown),
        cmocka_unit_test(damaged_preferences_are_reported_kept_and_not_fatal),
        cmocka_unit_test(preferences_from_a_newer_orrery_are_reported_and_left_alone),
        cmocka_unit_test(notifications_merge_expire_and_lead_to_the_console),
        cmocka_unit_test(an_idle_editor_asks_for_no_frames),
        cmocka_unit_test(with_no_display_running_fails_and_points_to_the_headless_commands),
        cmocka_unit_test(a_narrow_window_keeps_every_menu_and_tool_in_reach),
        cmocka_unit_test(starting_on_a_missing_file_fails_and_names_it),
        cmocka_unit_test(nothing_covers_the_menus_in_a_narrow_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
