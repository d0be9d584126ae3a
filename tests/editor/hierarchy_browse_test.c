#include "editor/hierarchy/hierarchy.h"
#include "editor/hierarchy_support.h"
#include "editor/viewer.h"
#include "scene/library.h"

#include <string.h>

TEST(clicks_select_with_ctrl_and_shift) {
    Harness *h = hierarchy_open_room();
    driver_click(h->driver, "Hierarchy/table");
    assert_string_equal(hierarchy_selected(h), "table");
    assert_true(driver_is(h->driver, "Hierarchy/table", UI_STATE_SELECTED));
    driver_click_with(h->driver, "Hierarchy/sun", MOD_SHIFT);
    assert_string_equal(hierarchy_selected(h), "chair cup sun table");
    harness_screenshot(h, "hierarchy");
    driver_click_with(h->driver, "Hierarchy/room", MOD_SHIFT);
    assert_string_equal(hierarchy_selected(h), "room table");
    assert_int_equal(edit_selection_active(harness_selection(h)).index,
                     harness_entity(h, "/room").index);

    driver_click_with(h->driver, "Hierarchy/table", MOD_CTRL);
    driver_click_with(h->driver, "Hierarchy/chair", MOD_CTRL);
    assert_string_equal(hierarchy_selected(h), "chair room");
    driver_click_with(h->driver, "Hierarchy/eye", MOD_CTRL | MOD_SHIFT);
    assert_string_equal(hierarchy_selected(h), "chair eye room sun");
    driver_click(h->driver, "Hierarchy/End");
    assert_string_equal(hierarchy_selected(h), "");
    harness_destroy(h);
}

TEST(arrows_fold_one_node_or_with_alt_a_whole_branch) {
    Harness *h = hierarchy_open_room();
    driver_click(h->driver, "Hierarchy/room/Expand");
    assert_false(hierarchy_shows(h, "table"));
    assert_string_equal(hierarchy_selected(h), "");
    driver_click(h->driver, "Hierarchy/room/Expand");
    assert_true(hierarchy_shows(h, "cup"));

    driver_click(h->driver, "Hierarchy/Collapse All");
    driver_click(h->driver, "Hierarchy/room/Expand");
    assert_true(hierarchy_shows(h, "table") && !hierarchy_shows(h, "cup"));
    driver_click(h->driver, "Hierarchy/room/Expand");
    driver_click_with(h->driver, "Hierarchy/room/Expand", MOD_ALT);
    assert_true(hierarchy_shows(h, "cup"));
    harness_destroy(h);
}

TEST(the_keyboard_walks_folds_and_extends) {
    static const char *const steps[][2] = {
        {"Down", "room"},
        {"Right", "table"},
        {"Right", "cup"},
        {"Right", "cup"},
        {"Left", "table"},
        {"Left", "table"},
        {"Down", "chair"},
        {"Shift+Down", "chair sun"},
        {"Shift+End", "chair eye sun"},
        {"Home", "room"},
        {"Alt+Right", "room"},
        {"Down", "table"},
        {"Down", "cup"},
        {"Page Down", "eye"},
        {"Up", "sun"},
        {"Delete", ""},
        {"Down", "eye"},
    };
    Harness *h = hierarchy_open_room();
    driver_click(h->driver, "Hierarchy/End");
    for (size_t i = 0; i < ORR_COUNT(steps); i++) {
        driver_press(h->driver, steps[i][0]);
        assert_string_equal(hierarchy_selected(h), steps[i][1]);
    }
    harness_destroy(h);
}

TEST(only_rows_on_screen_are_built_and_a_selection_made_elsewhere_is_revealed) {
    Harness *h = hierarchy_open(NULL);
    harness_run(h, "merge-like-siblings");
    hierarchy_add_nodes(h, 2000, false);
    harness_run(h, "create \"/node 1500/box\"; create \"/node 1500/box/key\"");
    harness_select(h, "/node 0");
    driver_click(h->driver, "Hierarchy/Collapse All");
    assert_in_range(driver_count(h->driver, "Hierarchy/Visible"), 5, 40);

    harness_select(h, "/node 1500/box/key");
    assert_true(driver_is(h->driver, "Hierarchy/key", UI_STATE_SELECTED));
    assert_false(hierarchy_shows(h, "node 0"));
    driver_press(h->driver, "Ctrl+A");
    assert_true(driver_is(h->driver, "Hierarchy/box", UI_STATE_SELECTED));

    editor_reveal(h->editor, harness_entity(h, "/node 700"));
    driver_settle(h->driver);
    assert_true(hierarchy_shows(h, "node 700"));
    driver_scroll(h->driver, "Hierarchy/Rows", -20);
    assert_false(hierarchy_shows(h, "node 700"));
    harness_destroy(h);
}

TEST(a_deep_row_keeps_its_name_inside_the_panel) {
    Harness *h = hierarchy_open(NULL);
    hierarchy_add_nodes(h, 300, true);
    driver_click(h->driver, "Hierarchy/Expand All");
    driver_press(h->driver, "End");
    UiRect row = driver_rect(h->driver, "Hierarchy/node 298");
    UiRect arrow = driver_rect(h->driver, "Hierarchy/node 298/Expand");
    assert_true(arrow.x + 120 < row.x + row.width);
    assert_true(driver_rect(h->driver, "Hierarchy/node 295/Expand").x < arrow.x);
    harness_screenshot(h, "hierarchy-deep");
    harness_destroy(h);
}

TEST(search_shows_matches_under_their_ancestors_and_follows_edits) {
    Harness *h = hierarchy_open_room();
    driver_click(h->driver, "Hierarchy/Collapse All");
    driver_press(h->driver, "Ctrl+F");
    driver_type(h->driver, "cp");
    assert_true(hierarchy_shows(h, "cup") && hierarchy_shows(h, "table"));
    assert_false(hierarchy_shows(h, "chair"));
    assert_string_equal(driver_value(h->driver, "Hierarchy/Matches"), "1 match");

    harness_run(h, "rename /sun \"ceiling lamp\"");
    assert_string_equal(driver_value(h->driver, "Hierarchy/Matches"), "2 matches");
    harness_screenshot(h, "hierarchy-search");
    driver_press(h->driver, "Enter");
    assert_string_equal(hierarchy_selected(h), "cup");
    driver_press(h->driver, "Escape");
    assert_true(hierarchy_shows(h, "chair") && hierarchy_shows(h, "cup"));
    assert_string_equal(hierarchy_selected(h), "cup");
    harness_destroy(h);
}

TEST(ranges_and_select_all_take_only_the_matches_of_a_search) {
    Harness *h = hierarchy_open_room();
    driver_click(h->driver, "Hierarchy/Filter");
    driver_type(h->driver, "c");
    driver_click(h->driver, "Hierarchy/chair");
    driver_click_with(h->driver, "Hierarchy/room", MOD_SHIFT);
    assert_string_equal(hierarchy_selected(h), "chair cup");
    driver_click(h->driver, "Hierarchy/room");
    driver_press(h->driver, "Ctrl+A");
    assert_string_equal(hierarchy_selected(h), "chair cup");
    harness_destroy(h);
}

TEST(empty_states_say_what_to_do_next) {
    Harness *h = hierarchy_open(NULL);
    assert_true(driver_shows(h->driver, "The scene is empty"));
    harness_screenshot(h, "hierarchy-empty");
    driver_click(h->driver, "Hierarchy/Create");
    driver_click(h->driver, "Create/Cube");
    assert_false(driver_shows(h->driver, "The scene is empty"));

    driver_click(h->driver, "Hierarchy/Filter");
    driver_type(h->driver, "dragon");
    assert_true(driver_shows(h->driver, "No matches"));
    driver_click(h->driver, "Hierarchy/Clear Filter");
    assert_true(hierarchy_shows(h, hierarchy_selected(h)));
    harness_destroy(h);
}

TEST(a_file_with_several_scenes_gets_a_switcher) {
    const char *path = test_write("scenes.gltf", "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,"
                                                 "\"nodes\":[{\"name\":\"sun\"},{}],\"scenes\":["
                                                 "{\"name\":\"Day\",\"nodes\":[0]},"
                                                 "{\"name\":\"Night\",\"nodes\":[1]}]}");
    Harness *h = harness_create(&(HarnessDesc){.path = path, .panel = "Hierarchy"});
    assert_string_equal(driver_value(h->driver, "Hierarchy/Scene"), "Day");
    driver_click(h->driver, "Hierarchy/sun");
    driver_click(h->driver, "Hierarchy/Scene");
    harness_screenshot(h, "hierarchy-scenes");
    driver_click(h->driver, "Scenes/Night");
    assert_true(hierarchy_shows(h, "node_1") && !hierarchy_shows(h, "sun"));
    assert_string_equal(hierarchy_selected(h), "");
    driver_press(h->driver, "Ctrl+Z");
    assert_true(hierarchy_shows(h, "sun"));
    harness_destroy(h);

    h = hierarchy_open_room();
    assert_false(hierarchy_shows(h, "Scene"));
    harness_destroy(h);
}

static bool is_in_view(const Harness *h, const char *path) {
    const Viewport *view = viewer_view(h);
    vec3s position = viewer_position(h, path);
    return viewport_lens_project(&view->lens, position, &(vec2s){0}) &&
           ui_rect_contains(view->rect, viewer_point(h, position));
}

TEST(a_double_click_frames_on_the_icon_and_by_preference_on_the_name) {
    Harness *h = hierarchy_open("create /east cube; set /east transform.translation 500 0 0;"
                                "create /west cube; set /west transform.translation -500 0 0");
    assert_false(is_in_view(h, "/east"));
    UiPoint icon = driver_point(h->driver, "Hierarchy/east", 0.12f, 0.5f);
    driver_click_at(h->driver, icon);
    driver_send(h->driver, (Event){EVENT_MOUSE_DOWN, .clicks = 2, .x = icon.x, .y = icon.y});
    driver_mouse_up(h->driver, MOUSE_LEFT);
    driver_wait(h->driver, 1);
    assert_true(is_in_view(h, "/east"));

    base_cvar_set(editor_preferences(h->editor), HIERARCHY_DOUBLE_CLICK, DOUBLE_CLICK_FRAMES);
    driver_double_click(h->driver, "Hierarchy/west");
    driver_wait(h->driver, 1);
    assert_true(is_in_view(h, "/west"));
    assert_false(hierarchy_shows(h, "Name"));
    harness_destroy(h);
}

TEST(each_kind_of_node_has_an_icon_of_its_own) {
    const char *path =
        test_write("rig.gltf", "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
                               "\"nodes\":[{\"name\":\"hip\"}],\"skins\":[{\"joints\":[0]}]}");
    const char *script =
        "create /group; create /group/empty; create /mesh cube; create /lamp light;"
        "create /spot light; set /spot light.type spot; create /eye camera;"
        "create /sun light; set /sun light.type directional";
    Harness *h =
        harness_create(&(HarnessDesc){.path = path, .script = script, .panel = "Hierarchy"});
    driver_click(h->driver, "Hierarchy/Expand All");
    const Panel *panel = editor_find_panel(h->editor, "Hierarchy");
    OrrEntity scene = scene_active(panel->world);
    const char *seen = "";
    for (OrrEntity node = scene; (node = orr_entity_walk(panel->world, node, scene)).index;) {
        const char *icon = editor_hierarchy_icon(panel, node).name;
        assert_null(strstr(seen, icon));
        seen = base_arena_format(test_arena(), "%s %s", seen, icon);
    }
    assert_contains(seen, "bone");
    harness_destroy(h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clicks_select_with_ctrl_and_shift),
        cmocka_unit_test(arrows_fold_one_node_or_with_alt_a_whole_branch),
        cmocka_unit_test(the_keyboard_walks_folds_and_extends),
        cmocka_unit_test(only_rows_on_screen_are_built_and_a_selection_made_elsewhere_is_revealed),
        cmocka_unit_test(a_deep_row_keeps_its_name_inside_the_panel),
        cmocka_unit_test(search_shows_matches_under_their_ancestors_and_follows_edits),
        cmocka_unit_test(ranges_and_select_all_take_only_the_matches_of_a_search),
        cmocka_unit_test(empty_states_say_what_to_do_next),
        cmocka_unit_test(a_file_with_several_scenes_gets_a_switcher),
        cmocka_unit_test(a_double_click_frames_on_the_icon_and_by_preference_on_the_name),
        cmocka_unit_test(each_kind_of_node_has_an_icon_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
