#include "base/hash.h"
#include "ui/dock.h"
#include "ui/fixture.h"
#include "ui/list.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <string.h>

static const char *const panels[] = {"Scene", "Tree", "Fields", "History", "Console"};

typedef struct Desk {
    Fixture fixture;
    Dock *dock;
    const char *typed_in;
    const char *failing;
    int clicks;
} Desk;

static DockPanelInfo describe_panel(void *user, const char *panel) {
    (void)user;
    (void)panel;
    return (DockPanelInfo){.flags = UI_REGION_PADDED};
}

static void build_panel(void *user, Ui *ui, const char *panel) {
    Desk *desk = user;
    desk->typed_in = ui_take_key(ui, 'k') ? panel : desk->typed_in;
    if (desk->failing && strcmp(panel, desk->failing) == 0) {
        ui_begin_disabled(ui, true);
        ui_begin_region(ui, "Inner", 10, 10, 0);
        ui_begin_property(ui, "Half", NULL);
        ui_push_clip(ui, (UiRect){0});
        ui_begin_overlay(ui, "Note", (UiPoint){0, 0}, (UiPoint){0, 0}, 20);
        ui_next_rect(ui, (UiRect){0});
        return;
    }
    desk->clicks += ui_button(ui, "Act");
    ui_drag_source(ui, "thing", NULL, 0, NULL, panel);
    if (ui_button(ui, "Leave")) {
        ui_dock_float(desk->dock, panel, (UiRect){0});
        ui_dock_close(desk->dock, panel);
    }
}

static void build_dock(Ui *ui, void *user) {
    Desk *desk = user;
    ui_dock(ui, desk->dock, ui_allocate(ui, 0, 0), &(DockHost){desk, describe_panel, build_panel});
}

static Dock *standard_dock(void) {
    Dock *dock = ui_dock_create();
    ui_dock_place(dock, "Scene", NULL, DOCK_CENTER, 0);
    ui_dock_place(dock, "Console", "Scene", DOCK_BOTTOM, 0.3f);
    ui_dock_place(dock, "Tree", NULL, DOCK_LEFT, 0.3f);
    ui_dock_place(dock, "History", NULL, DOCK_RIGHT, 0.3f);
    ui_dock_place(dock, "Fields", "History", DOCK_CENTER, 0);
    return dock;
}

static Driver *open_desk(Desk *desk) {
    *desk = (Desk){.dock = standard_dock()};
    Driver *driver = fixture_start(&desk->fixture, build_dock, desk);
    driver_resize(driver, 1280, 720, 1);
    return driver;
}

static void close_desk(Desk *desk) {
    fixture_stop(&desk->fixture);
    ui_dock_destroy(desk->dock);
}

static const char *saved(const Dock *dock) {
    Buffer json = {0};
    ui_dock_save(dock, &json);
    const char *text = base_arena_copy(test_arena(), json.data, json.size);
    base_buffer_free(&json);
    return text;
}

static void drag_tab(Driver *driver, const char *tab, const char *onto, float across, float down) {
    driver_begin_drag(driver, driver_point(driver, tab, 0.3f, 0.5f),
                      driver_point(driver, onto, across, down));
    assert_true(driver_exists(driver, "Dock/Preview"));
    driver_mouse_up(driver, MOUSE_LEFT);
}

TEST(a_tab_dropped_near_an_edge_splits_that_panel_or_the_whole_dock) {
    Desk desk;
    Driver *driver = open_desk(&desk);
    UiRect before = driver_rect(driver, "Panels/Scene");
    drag_tab(driver, "Tabs/Fields", "Panels/Scene", 0.9f, 0.5f);
    UiRect scene = driver_rect(driver, "Panels/Scene");
    UiRect fields = driver_rect(driver, "Panels/Fields");
    assert_float_equal(scene.width, before.width / 2, UI_GAP);
    assert_float_equal(fields.x, scene.x + scene.width + UI_GAP, 0);
    assert_true(ui_dock_is_visible(desk.dock, "History"));

    drag_tab(driver, "Tabs/Console", "Panels/Tree", 0.5f, 0.995f);
    assert_float_equal(driver_rect(driver, "Panels/Console").width, 1280 - 2 * UI_PADDING, 0);
    drag_tab(driver, "Tabs/Fields", "Panels/Tree", 0.5f, 0.1f);
    assert_true(driver_rect(driver, "Panels/Fields").y < driver_rect(driver, "Panels/Tree").y);
    close_desk(&desk);
}

TEST(tabs_stack_reorder_and_split_from_their_own_stack) {
    Desk desk;
    Driver *driver = open_desk(&desk);
    drag_tab(driver, "Tabs/Tree", "Panels/Fields", 0.5f, 0.5f);
    assert_false(ui_dock_is_visible(desk.dock, "Fields"));
    assert_float_equal(driver_rect(driver, "Panels/Scene").x, UI_PADDING, 0);
    drag_tab(driver, "Tabs/Tree", "Tabs/History", 0.1f, 0.5f);
    assert_true(driver_rect(driver, "Tabs/Tree").x < driver_rect(driver, "Tabs/History").x);
    driver_click(driver, "Tabs/Fields");
    drag_tab(driver, "Tabs/Fields", "Panels/Fields", 0.5f, 0.9f);
    assert_true(driver_rect(driver, "Tabs/Fields").y > driver_rect(driver, "Tabs/Tree").y);

    const char *before = saved(desk.dock);
    drag_tab(driver, "Tabs/Scene", "Tabs/Scene", 0.9f, 0.5f);
    driver_begin_drag(driver, driver_point(driver, "Tabs/Scene", 0.3f, 0.5f), (UiPoint){900, 400});
    driver_press(driver, "Escape");
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_string_equal(saved(desk.dock), before);
    close_desk(&desk);
}

TEST(a_panel_floats_moves_resizes_and_docks_again) {
    Desk desk;
    Driver *driver = open_desk(&desk);
    drag_tab(driver, "Tabs/Tree", "Panels/Scene", 0.35f, 0.3f);
    UiRect torn = driver_rect(driver, "Panels/Tree");
    assert_float_equal(driver_rect(driver, "Panels/Scene").x, UI_PADDING, 0);
    driver_drag_by(driver, "Title bar", -40, 20);
    assert_float_equal(driver_rect(driver, "Panels/Tree").x, torn.x - 40, 1);
    driver_drag_by(driver, "Right edge", 60, 0);
    assert_float_equal(driver_rect(driver, "Panels/Tree").width, torn.width + 60, 1);

    // It covers the scene's button, and so takes the click.
    driver_drag_by(driver, "Title bar", -2000, -2000);
    driver_click_at(driver, driver_point(driver, "Scene/Act", 0.5f, 0.5f));
    assert_string_equal(ui_dock_focused(desk.dock), "Tree");
    driver_drag_by(driver, "Title bar", 2000, 2000);
    driver_resize(driver, 640, 480, 1);
    UiRect kept = driver_rect(driver, "Panels/Tree");
    assert_true(kept.x + kept.width <= 640 && kept.y + kept.height <= 480);
    drag_tab(driver, "Tabs/Tree", "Tabs/Scene", 0.1f, 0.5f);
    assert_false(driver_exists(driver, "Title bar"));
    close_desk(&desk);
}

TEST(a_tab_comes_forward_when_a_drag_rests_on_it) {
    Desk desk;
    Driver *driver = open_desk(&desk);
    driver_begin_drag(driver, driver_point(driver, "Tree/Act", 0.5f, 0.5f),
                      driver_point(driver, "Tabs/History", 0.3f, 0.5f));
    assert_false(ui_dock_is_visible(desk.dock, "History"));
    driver_wait(driver, 1);
    assert_true(driver_exists(driver, "History/Act") && driver_exists(driver, "Drag/Carried"));
    close_desk(&desk);
}

TEST(splitters_stop_at_the_smallest_size) {
    Desk desk;
    Driver *driver = open_desk(&desk);
    float width = driver_rect(driver, "Panels/Fields").width;
    uint64_t revision = ui_dock_revision(desk.dock);
    driver_drag_by(driver, "Splitter", -100, 0);
    assert_float_equal(driver_rect(driver, "Panels/Fields").width, width + 100, 0);
    assert_true(ui_dock_revision(desk.dock) > revision);
    driver_drag_by(driver, "Splitter", -2000, 0);
    assert_true(driver_rect(driver, "Panels/Tree").width >= 140);
    assert_true(driver_rect(driver, "Panels/Scene").width >= 140);
    close_desk(&desk);
}

TEST(closed_panels_reopen_exactly_where_they_were) {
    Desk desk;
    Driver *driver = open_desk(&desk);
    const char *before = saved(desk.dock);
    for (size_t i = 0; i < ORR_COUNT(panels); i++) {
        driver_click(driver, base_arena_format(test_arena(), "Tabs/%s/Close", panels[i]));
    }
    assert_null(ui_dock_panel(desk.dock, 0));
    assert_true(driver_exists(driver, "No panels here"));
    for (size_t i = ORR_COUNT(panels); i-- > 0;) {
        ui_dock_show(desk.dock, panels[i]);
    }
    assert_string_equal(saved(desk.dock), before);
    ui_dock_show(desk.dock, "New");
    driver_settle(driver);
    driver_right_click(driver, "Tabs/New");
    driver_click(driver, "Tab/Close");
    driver_click(driver, "Tree/Leave");
    assert_false(ui_dock_is_open(desk.dock, "New") || ui_dock_is_open(desk.dock, "Tree"));
    close_desk(&desk);
}

TEST(keys_go_to_the_panel_last_clicked_and_a_failed_one_spoils_no_other) {
    Desk desk;
    Driver *driver = open_desk(&desk);
    desk.failing = "Tree";
    driver_click(driver, "Scene/Act");
    driver_hover(driver, "Panels/Console");
    driver_press(driver, "K");
    assert_int_equal(desk.clicks, 1);
    assert_string_equal(desk.typed_in, "Scene");
    assert_int_equal(driver_wait(driver, 60), 0);
    close_desk(&desk);
}

TEST(random_rearranging_loses_no_panel_and_survives_saving) {
    Dock *dock = standard_dock();
    Dock *copy = ui_dock_create();
    uint64_t seed = 7;
    OrrError error;
    for (int step = 0; step < 2000; step++) {
        const char *panel = panels[base_random_below(&seed, ORR_COUNT(panels))];
        uint32_t target = base_random_below(&seed, ORR_COUNT(panels) + 1);
        uint32_t action = base_random_below(&seed, 8);
        if (action <= DOCK_BOTTOM) {
            ui_dock_place(dock, panel, target ? panels[target - 1] : NULL, action, 0.4f);
        } else if (action == 5) {
            ui_dock_float(dock, panel, (UiRect){1, 2, 300, 200});
        } else {
            (action == 6 ? ui_dock_close : ui_dock_show)(dock, panel);
        }
        assert_int_equal(ui_dock_is_open(dock, panel), action != 6);
        const char *json = saved(dock);
        assert_ok(ui_dock_load(copy, json, strlen(json), &error), &error);
        assert_string_equal(saved(copy), json);
        for (size_t i = 0; i < ORR_COUNT(panels); i++) {
            assert_contains(json, panels[i]);
        }
    }
    ui_dock_destroy(dock);
    ui_dock_destroy(copy);
}

TEST(a_bad_layout_is_explained_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"{", "line 1"},
        {"[]", "no \"version\""},
        {"{\"version\":2}", "newer"},
        {"{\"version\":1,\"main\":{\"tabs\":[]}}", "main: needs"},
        {"{\"version\":1,\"main\":{\"split\":\"vertical\",\"share\":7}}", "\"share\""},
        {"{\"version\":1,\"main\":{\"split\":\"vertical\",\"share\":0.5,\"first\":{\"tabs\":"
         "[{\"panel\":\"A\"}]},\"second\":{\"tabs\":[{\"panel\":\"A\"}]}}}",
         "main: second: tabs[0]: \"A\" is in the layout twice"},
        {"{\"version\":1,\"floating\":[{\"tabs\":[{\"panel\":\"A\"}]}]}", "floating[0]: \"rect\""},
    };
    Dock *dock = standard_dock();
    const char *before = saved(dock);
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        OrrError error;
        assert_false(ui_dock_load(dock, cases[i][0], strlen(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
        assert_string_equal(saved(dock), before);
    }
    ui_dock_destroy(dock);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tab_dropped_near_an_edge_splits_that_panel_or_the_whole_dock),
        cmocka_unit_test(tabs_stack_reorder_and_split_from_their_own_stack),
        cmocka_unit_test(a_panel_floats_moves_resizes_and_docks_again),
        cmocka_unit_test(a_tab_comes_forward_when_a_drag_rests_on_it),
        cmocka_unit_test(splitters_stop_at_the_smallest_size),
        cmocka_unit_test(closed_panels_reopen_exactly_where_they_were),
        cmocka_unit_test(keys_go_to_the_panel_last_clicked_and_a_failed_one_spoils_no_other),
        cmocka_unit_test(random_rearranging_loses_no_panel_and_survives_saving),
        cmocka_unit_test(a_bad_layout_is_explained_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
