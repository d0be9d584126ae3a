#include "editor/harness.h"
#include "ui/fields.h"
#include "ui/widgets.h"

/// A panel that counts what happens to it, and fails when asked.
typedef struct Probe {
    int pokes, documents;
    Buffer name;
} Probe;

static void open_document(Panel *panel) {
    ((Probe *)panel->state)->documents++;
}

static void destroy(Panel *panel) {
    base_buffer_free(&((Probe *)panel->state)->name);
}

static bool draw(Panel *panel, OrrError *error) {
    Probe *probe = panel->state;
    Ui *ui = panel->ui;
    ui_value(ui, "Pokes", ui_format(ui, "%d", probe->pokes));
    ui_value(ui, "Documents", ui_format(ui, "%d", probe->documents));
    bool lit = base_cvar_bool(panel->settings, "lit");
    if (ui_checkbox(ui, "Lit", &lit, false)) {
        base_cvar_set(panel->settings, "lit", lit);
    }
    if (ui_text_field(ui, "New Node", &probe->name, (UiTextField){0}).ended) {
        edit_post(panel->document,
                  &(EditCommand){EDIT_CREATE, .text = base_buffer_text(&probe->name)});
    }
    if (ui_button(ui, "Break")) {
        ui_begin_region(ui, "Left Open", 0, 0, 0);
        return orr_fail(error, "the probe broke");
    }
    return true;
}

static bool run_poke(const ScriptCall *call) {
    ((Probe *)editor_call_panel(call)->state)->pokes++;
    return true;
}

static const ScriptRow poke = {"poke", "Poke", .shortcut = "Ctrl+J", .help = "Count",
                               .run = run_poke};
static const CvarDesc lit = {"lit", CVAR_BOOL};
static const CvarDesc depth = {"probe.depth", CVAR_NUMBER, "Probes/Diving", "Depth", .value = 2};

static const PanelDesc probe_panel = {
    .name = "Probe",
    .icon = "bug",
    .multiple = true,
    .state_size = sizeof(Probe),
    .destroy = destroy,
    .open_document = open_document,
    .draw = draw,
    .focus_commands = &poke,
    .focus_command_count = 1,
    .preferences = &depth,
    .preference_count = 1,
    .settings = &lit,
    .setting_count = 1,
};

static Harness *create_in(const char *folder, const char *panel) {
    static const PanelDesc *const panels[] = {&probe_panel, NULL};
    return harness_create(&(HarnessDesc){
        .panel = panel, .editor = {.config_folder = test_path(folder), .panels = panels}});
}

static void choose(Driver *driver, const char *menu, const char *item) {
    driver_click(driver, base_arena_format(test_arena(), "Menu Bar/%s", menu));
    driver_click(driver, base_arena_format(test_arena(), "%s/%s", menu, item));
}

static const char *workspace(Driver *driver) {
    return driver_value(driver, "Menu Bar/Workspaces");
}

static bool is_open(Harness *harness, const char *panel) {
    return ui_dock_is_open(editor_dock(harness->editor), panel);
}

TEST(the_window_menu_closes_and_reopens_a_panel_in_its_place) {
    Harness *harness = create_in("window", "Console");
    UiRect before = driver_rect(harness->driver, "Panels/Console");
    choose(harness->driver, "Window", "Console");
    assert_false(is_open(harness, "Console"));
    choose(harness->driver, "Window", "Console");
    UiRect after = driver_rect(harness->driver, "Panels/Console");
    assert_memory_equal(&before, &after, sizeof before);
    harness_destroy(harness);
}

TEST(a_failed_panel_shows_its_error_and_can_be_reset_while_the_rest_works) {
    Harness *harness = create_in("failure", "Probe");
    Driver *driver = harness->driver;
    driver_press(driver, "Ctrl+J");
    driver_click(driver, "Probe/Break");
    assert_true(driver_exists(driver, "Probe/the probe broke"));
    harness_screenshot(harness, "failed-panel");
    driver_click(driver, "Toolbar/Cube");
    assert_string_equal(harness_run(harness, "tree"), "/Cube");
    driver_click(driver, "Probe/Reset");
    assert_string_equal(driver_value(driver, "Probe/Pokes"), "0");
    harness_destroy(harness);
}

TEST(a_panels_key_goes_to_the_one_with_the_focus) {
    Harness *harness = create_in("focus", "Probe");
    Driver *driver = harness->driver;
    choose(driver, "Window", "Another Probe Panel");
    driver_press(driver, "Ctrl+J");
    driver_click(driver, "Tabs/Console");
    driver_press(driver, "Ctrl+J");
    assert_string_equal(driver_value(driver, "Probe/Pokes"), "0");
    assert_string_equal(driver_value(driver, "Probe 2/Pokes"), "1");
    driver_press(driver, "Ctrl+N");
    assert_string_equal(driver_value(driver, "Probe 2/Documents"), "2");
    ui_dock_close(editor_dock(harness->editor), "Probe 2");
    driver_settle(driver);
    assert_null(editor_find_panel(harness->editor, "Probe 2"));
    harness_destroy(harness);
}

TEST(a_panel_is_maximised_until_it_is_put_back_or_another_is_wanted) {
    Harness *harness = create_in("maximise", "Scene");
    Driver *driver = harness->driver;
    UiRect before = driver_rect(driver, "Panels/Scene");
    driver_press(driver, "Shift+Space");
    assert_true(driver_rect(driver, "Panels/Scene").width > 1200);
    assert_false(editor_find_panel(harness->editor, "Hierarchy")->visible);
    driver_press(driver, "Shift+Space");
    assert_true(driver_rect(driver, "Panels/Scene").width == before.width);
    driver_press(driver, "Shift+Space");
    choose(driver, "Window", "Hierarchy");
    assert_true(driver_exists(driver, "Panels/Hierarchy"));
    assert_true(driver_exists(driver, "Panels/Scene"));
    harness_destroy(harness);
}

TEST(a_panels_preferences_get_a_page) {
    Harness *harness = create_in("page", NULL);
    driver_press(harness->driver, "Ctrl+,");
    driver_click(harness->driver, "Pages/Probes");
    driver_fill(harness->driver, "Preferences/Depth", "7");
    assert_string_equal(harness_run(harness, "var probe"), "probe.depth = 7");
    harness_destroy(harness);
}

TEST(what_is_half_typed_counts_as_unsaved_work) {
    Harness *harness = create_in("typing", "Probe");
    driver_click(harness->driver, "Probe/New Node");
    driver_type(harness->driver, "half");
    driver_send(harness->driver, (Event){EVENT_CLOSE});
    assert_true(driver_exists(harness->driver, "Unsaved Changes"));
    assert_string_equal(harness_run(harness, "tree"), "/half");
    harness_destroy(harness);
}

TEST(a_workspace_keeps_its_panels_and_their_settings_across_switches_and_runs) {
    Harness *harness = create_in("saved", "Probe");
    Driver *driver = harness->driver;
    choose(driver, "Window", "Another Probe Panel");
    driver_click(driver, "Probe 2/Lit");
    choose(driver, "Workspaces", "Save Workspace As…");
    driver_type(driver, " Mine ");
    harness_screenshot(harness, "save-workspace");
    driver_press(driver, "Enter");
    assert_string_equal(workspace(driver), "Mine");
    choose(driver, "Workspaces", "Default");
    assert_false(is_open(harness, "Probe"));
    driver_press(driver, "Ctrl+Page Up");
    assert_string_equal(workspace(driver), "Mine");
    harness_run(harness, "toggle-probe");
    harness_destroy(harness);

    harness = create_in("saved", NULL);
    driver = harness->driver;
    assert_string_equal(workspace(driver), "Mine");
    assert_true(driver_is(driver, "Probe 2/Lit", UI_STATE_SELECTED));
    assert_false(is_open(harness, "Probe"));
    choose(driver, "Workspaces", "Reset Workspace");
    assert_false(driver_is(driver, "Probe/Lit", UI_STATE_SELECTED));
    harness_destroy(harness);
}

TEST(a_built_in_workspace_can_be_rearranged_and_reset_but_not_changed) {
    Harness *harness = create_in("built-in", "Console");
    Driver *driver = harness->driver;
    choose(driver, "Window", "Console");
    choose(driver, "Workspaces", "Scripting");
    assert_true(is_open(harness, "Console"));
    choose(driver, "Workspaces", "Default");
    assert_false(is_open(harness, "Console"));
    driver_click(driver, "Menu Bar/Workspaces");
    harness_screenshot(harness, "workspace-menu");
    assert_true(driver_is(driver, "Save Workspace", UI_STATE_DISABLED));
    assert_true(driver_is(driver, "Rename Workspace…", UI_STATE_DISABLED));
    assert_true(driver_is(driver, "Delete Workspace…", UI_STATE_DISABLED));
    driver_click(driver, "Save Workspace As…");
    driver_fill(driver, "Save Workspace/Name", "Default");
    assert_true(driver_shows(driver, "is built in"));
    driver_press(driver, "Escape");
    choose(driver, "Workspaces", "Reset Workspace");
    assert_true(is_open(harness, "Console"));
    harness_destroy(harness);
}

TEST(a_workspace_can_be_renamed_and_deleted) {
    Harness *harness = create_in("rename", NULL);
    Driver *driver = harness->driver;
    harness_run(harness, "save-workspace-as Mine");
    choose(driver, "Workspaces", "Rename Workspace…");
    driver_fill(driver, "Rename Workspace/Name", "Scripting");
    assert_true(driver_shows(driver, "already a workspace"));
    driver_fill(driver, "Rename Workspace/Name", "作業/2");
    assert_string_equal(workspace(driver), "作業/2");
    choose(driver, "Workspaces", "Delete Workspace…");
    driver_click(driver, "Delete Workspace/Delete");
    assert_string_equal(workspace(driver), "Default");
    driver_click(driver, "Menu Bar/Workspaces");
    assert_false(driver_shows(driver, "作業"));
    harness_destroy(harness);
}

TEST(a_damaged_layout_is_reported_and_the_default_stands_in) {
    static const char *const texts[] = {
        "\xff\xfe",
        "{\"version\":1,\"current\":\"Mine\",\"workspaces\":{\"Mine\":{\"saved\":{\"dock\":7}}}}",
    };
    for (size_t i = 0; i < ORR_COUNT(texts); i++) {
        test_write("damaged/workspaces.json", texts[i]);
        Harness *harness = create_in("damaged", NULL);
        assert_contains(driver_value(harness->driver, "Notification/Message"), "workspaces.json");
        assert_true(is_open(harness, "Console"));
        harness_destroy(harness);
        harness = create_in("damaged", NULL);
        assert_false(driver_exists(harness->driver, "Notification/Message"));
        harness_destroy(harness);
    }
}

TEST(a_layout_that_names_a_missing_kind_of_panel_drops_it) {
    harness_destroy(create_in("missing", "Probe"));
    Harness *harness = harness_create(&(HarnessDesc){.editor.config_folder = test_path("missing")});
    assert_false(is_open(harness, "Probe"));
    assert_true(is_open(harness, "Console"));
    harness_destroy(harness);
}

TEST(every_built_in_workspace_has_room_for_its_panels) {
    Harness *harness = harness_create(&(HarnessDesc){.script = "create /crate cube"});
    const Dock *dock = editor_dock(harness->editor);
    do {
        for (size_t i = 0; ui_dock_panel(dock, i); i++) {
            const char *name = ui_dock_panel(dock, i);
            if (ui_dock_is_visible(dock, name)) {
                UiRect rect = driver_rect(harness->driver,
                                          base_arena_format(test_arena(), "Panels/%s", name));
                assert_true(rect.width >= 220 &&
                            rect.height >= (strcmp(name, "Timeline") == 0 ? 80 : 140));
            }
        }
        harness_screenshot(harness, workspace(harness->driver));
        driver_press(harness->driver, "Ctrl+Page Down");
    } while (strcmp(workspace(harness->driver), "Default") != 0);
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_menu_closes_and_reopens_a_panel_in_its_place),
        cmocka_unit_test(a_failed_panel_shows_its_error_and_can_be_reset_while_the_rest_works),
        cmocka_unit_test(a_panels_key_goes_to_the_one_with_the_focus),
        cmocka_unit_test(a_panel_is_maximised_until_it_is_put_back_or_another_is_wanted),
        cmocka_unit_test(a_panels_preferences_get_a_page),
        cmocka_unit_test(what_is_half_typed_counts_as_unsaved_work),
        cmocka_unit_test(a_workspace_keeps_its_panels_and_their_settings_across_switches_and_runs),
        cmocka_unit_test(a_built_in_workspace_can_be_rearranged_and_reset_but_not_changed),
        cmocka_unit_test(a_workspace_can_be_renamed_and_deleted),
        cmocka_unit_test(a_damaged_layout_is_reported_and_the_default_stands_in),
        cmocka_unit_test(a_layout_that_names_a_missing_kind_of_panel_drops_it),
        cmocka_unit_test(every_built_in_workspace_has_room_for_its_panels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
