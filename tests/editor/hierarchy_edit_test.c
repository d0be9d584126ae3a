#include "edit/history.h"
#include "editor/hierarchy_support.h"
#include "scene/library.h"

#define ROOM "/room /room/table /room/table/cup /room/chair /sun /eye"

static size_t step_count(Harness *h) {
    return edit_history_count(edit_document_history(harness_document(h)));
}

static bool is_shown(Harness *h, const char *path) {
    const SceneShown *shown =
        orr_entity_get(harness_world(h), harness_entity(h, path), SCENE_SHOWN);
    return shown->shown;
}

static void choose(Harness *h, const char *row, const char *item) {
    driver_right_click(h->driver, row);
    driver_click(h->driver, item);
}

TEST(f2_renames_in_one_step_and_escape_or_a_blank_name_does_not) {
    Harness *h = hierarchy_open_room();
    size_t steps = step_count(h);
    driver_click(h->driver, "Hierarchy/chair");
    driver_press(h->driver, "F2");
    driver_type(h->driver, "стул");
    harness_screenshot(h, "hierarchy-rename");
    driver_press(h->driver, "Enter");
    assert_true(hierarchy_shows(h, "стул"));

    driver_press(h->driver, "Enter");
    driver_type(h->driver, "sofa");
    driver_press(h->driver, "Escape");
    driver_press(h->driver, "F2");
    driver_press(h->driver, "Backspace");
    driver_press(h->driver, "Enter");
    driver_press(h->driver, "F2");
    driver_press(h->driver, "Enter");
    assert_true(hierarchy_shows(h, "стул"));
    assert_int_equal(step_count(h), steps + 1);
    harness_destroy(h);
}

TEST(a_double_click_renames_and_clicking_away_keeps_the_name) {
    Harness *h = hierarchy_open_room();
    driver_double_click(h->driver, "Hierarchy/sun");
    driver_type(h->driver, "moon");
    driver_click(h->driver, "Hierarchy/eye");
    assert_contains(hierarchy_tree(h), "/moon /eye");
    assert_string_equal(hierarchy_selected(h), "eye");
    harness_destroy(h);
}

TEST(f2_reaches_a_hidden_row_in_a_closed_panel) {
    Harness *h = hierarchy_open_room();
    harness_select(h, "/room/table/cup");
    driver_click(h->driver, "Hierarchy/Filter");
    driver_type(h->driver, "sun");
    driver_click(h->driver, "Tabs/Hierarchy/Close");
    driver_press(h->driver, "F2");
    driver_type(h->driver, "mug");
    driver_press(h->driver, "Enter");
    assert_contains(hierarchy_tree(h), "/room/table/mug");
    harness_destroy(h);
}

TEST(toggles_act_on_their_row_or_on_the_selection_that_it_is_in) {
    Harness *h = hierarchy_open_room();
    driver_click(h->driver, "Hierarchy/sun");
    driver_click_with(h->driver, "Hierarchy/eye", MOD_CTRL);
    driver_click(h->driver, "Hierarchy/table/Visible");
    assert_true(!is_shown(h, "/room/table/cup") && is_shown(h, "/sun"));
    assert_false(driver_is(h->driver, "Hierarchy/table/Visible", UI_STATE_SELECTED));
    assert_string_equal(hierarchy_selected(h), "eye sun");

    driver_click(h->driver, "Hierarchy/sun/Locked");
    assert_non_null(orr_entity_get(harness_world(h), harness_entity(h, "/eye"), SCENE_LOCKED));
    assert_false(driver_is(h->driver, "Hierarchy/table/Locked", UI_STATE_SELECTED));
    harness_screenshot(h, "hierarchy-toggles");
    driver_click(h->driver, "Hierarchy/table/Visible");
    assert_true(is_shown(h, "/room/table/cup"));
    harness_destroy(h);
}

TEST(two_entities_with_one_name_stay_distinct) {
    Harness *h = hierarchy_open("create /twin; create /other; rename /other twin");
    OrrEntity first = harness_entity(h, "/twin[0]"), second = harness_entity(h, "/twin[1]");
    driver_click(h->driver, "Hierarchy/twin/Visible[0]");
    assert_true(!is_shown(h, "/twin[0]") && is_shown(h, "/twin[1]"));
    driver_click(h->driver, "Hierarchy/twin[1]");
    assert_false(driver_is(h->driver, "Hierarchy/twin[0]", UI_STATE_SELECTED));
    driver_press(h->driver, "Delete");
    assert_true(orr_entity_alive(harness_world(h), first));
    assert_false(orr_entity_alive(harness_world(h), second));
    harness_destroy(h);
}

TEST(a_deleted_branch_comes_back_as_expanded_as_it_was) {
    Harness *h = hierarchy_open_room();
    choose(h, "Hierarchy/room", "Node menu/Delete");
    assert_string_equal(hierarchy_tree(h), "/sun /eye");
    driver_press(h->driver, "Ctrl+Z");
    assert_string_equal(hierarchy_tree(h), ROOM);
    assert_true(hierarchy_shows(h, "cup"));
    harness_destroy(h);
}

TEST(the_context_menu_creates_duplicates_and_groups) {
    Harness *h = hierarchy_open_room();
    choose(h, "Hierarchy/eye", "Node menu/Create Child");
    harness_screenshot(h, "hierarchy-menu");
    assert_true(driver_shows(h->driver, "Effects"));
    assert_false(driver_shows(h->driver, "Create Camera at View"));
    driver_click(h->driver, "Create Child/Spot Light");
    OrrWorld *world = harness_world(h);
    OrrEntity lamp = orr_entity_first_child(world, harness_entity(h, "/eye"));
    assert_non_null(orr_entity_get(world, lamp, SCENE_LIGHT));
    assert_true(hierarchy_shows(h, hierarchy_selected(h)));

    choose(h, "Hierarchy/chair", "Node menu/Duplicate");
    assert_int_equal(orr_entity_child_count(world, harness_entity(h, "/room")), 3);
    driver_click_with(h->driver, "Hierarchy/chair", MOD_CTRL);
    choose(h, "Hierarchy/chair", "Node menu/Group");
    assert_int_equal(orr_entity_child_count(world, edit_selection_active(harness_selection(h))), 2);
    choose(h, "Hierarchy/room", "Node menu/Select Children");
    assert_int_equal(edit_selection_count(harness_selection(h)), 2);
    harness_destroy(h);
}

TEST(cut_copy_and_paste_work_from_the_menus) {
    Harness *h = hierarchy_open_room();
    choose(h, "Hierarchy/table", "Node menu/Cut");
    choose(h, "Hierarchy/sun", "Node menu/Paste as Child");
    assert_string_equal(hierarchy_tree(h), "/room /room/chair /sun /sun/table /sun/table/cup /eye");

    driver_click(h->driver, "Hierarchy/chair");
    driver_press(h->driver, "Menu");
    driver_click(h->driver, "Node menu/Copy");
    driver_move(h->driver, driver_point(h->driver, "Hierarchy/End", 0.5f, 0.5f));
    driver_mouse_down(h->driver, MOUSE_RIGHT);
    driver_mouse_up(h->driver, MOUSE_RIGHT);
    driver_click(h->driver, "Node menu/Paste");
    assert_contains(hierarchy_tree(h), "/eye /chair");
    harness_destroy(h);
}

TEST(ctrl_and_the_arrows_reorder_siblings) {
    Harness *h = hierarchy_open("create /a; create /b; create /c; create /d");
    driver_click(h->driver, "Hierarchy/a");
    driver_click_with(h->driver, "Hierarchy/b", MOD_SHIFT);
    driver_press(h->driver, "Ctrl+Up");
    driver_press(h->driver, "Ctrl+Down");
    driver_press(h->driver, "Ctrl+Down");
    assert_string_equal(hierarchy_tree(h), "/c /d /a /b");
    driver_press(h->driver, "Ctrl+Up");
    assert_string_equal(hierarchy_tree(h), "/c /a /b /d");
    harness_destroy(h);
}

// Dragging

static void hold_over(Harness *h, const char *from, const char *to, float across, float down) {
    driver_begin_drag(h->driver, driver_point(h->driver, from, 0.5f, 0.5f),
                      driver_point(h->driver, to, across, down));
}

static void drop_on(Harness *h, const char *from, const char *to, float across, float down) {
    hold_over(h, from, to, across, down);
    driver_mouse_up(h->driver, MOUSE_LEFT);
}

TEST(a_drop_goes_into_a_row_or_beside_it) {
    static const struct {
        const char *to;
        float across, down;
        const char *outcome;
    } drops[] = {
        {"Hierarchy/table", 0.5f, 0.5f, "/room/table/cup /room/table/eye /room/chair"},
        {"Hierarchy/table", 0.5f, 0.1f, "/room /room/eye /room/table "},
        {"Hierarchy/table", 0.5f, 0.9f, "/room/table /room/table/eye /room/table/cup"},
        {"Hierarchy/chair", 0.5f, 0.9f, "/room/chair /room/eye /sun"},
        {"Hierarchy/chair", 0.03f, 0.9f, "/room/chair /eye /sun"},
    };
    Harness *h = hierarchy_open_room();
    for (size_t i = 0; i < ORR_COUNT(drops); i++) {
        drop_on(h, "Hierarchy/eye", drops[i].to, drops[i].across, drops[i].down);
        assert_contains(hierarchy_tree(h), drops[i].outcome);
        driver_press(h->driver, "Ctrl+Z");
        assert_string_equal(hierarchy_tree(h), ROOM);
    }
    drop_on(h, "Hierarchy/cup", "Hierarchy/End", 0.5f, 0.5f);
    assert_contains(hierarchy_tree(h), "/eye /cup");
    harness_destroy(h);
}

TEST(dragging_a_selected_row_takes_the_whole_selection) {
    Harness *h = hierarchy_open("create /a; create /b; create /c; create /d");
    driver_click(h->driver, "Hierarchy/d");
    driver_click_with(h->driver, "Hierarchy/b", MOD_CTRL);
    hold_over(h, "Hierarchy/d", "Hierarchy/b", 0.5f, 0.1f);
    harness_screenshot(h, "hierarchy-drag");
    driver_mouse_up(h->driver, MOUSE_LEFT);
    assert_string_equal(hierarchy_tree(h), "/a /b /d /c");
    driver_drag(h->driver, "Hierarchy/b", "Hierarchy/c");
    assert_string_equal(hierarchy_tree(h), "/a /c /c/b /c/d");
    assert_string_equal(hierarchy_selected(h), "b d");
    assert_true(hierarchy_shows(h, "b"));
    harness_destroy(h);
}

TEST(a_drop_into_a_descendant_is_refused_while_hovering) {
    Harness *h = hierarchy_open_room();
    size_t steps = step_count(h);
    driver_click(h->driver, "Hierarchy/sun");
    hold_over(h, "Hierarchy/room", "Hierarchy/cup", 0.5f, 0.5f);
    assert_contains(driver_value(h->driver, "Drag/Refused"), "room");
    harness_screenshot(h, "hierarchy-refused");
    driver_mouse_up(h->driver, MOUSE_LEFT);
    assert_int_equal(step_count(h), steps);
    assert_string_equal(hierarchy_selected(h), "sun");

    hold_over(h, "Hierarchy/room", "Hierarchy/eye", 0.5f, 0.5f);
    assert_false(driver_exists(h->driver, "Drag/Refused"));
    driver_press(h->driver, "Escape");
    driver_mouse_up(h->driver, MOUSE_LEFT);
    assert_string_equal(hierarchy_tree(h), ROOM);
    harness_destroy(h);
}

TEST(a_drag_expands_the_row_that_it_rests_on) {
    Harness *h = hierarchy_open_room();
    driver_click(h->driver, "Hierarchy/Collapse All");
    hold_over(h, "Hierarchy/eye", "Hierarchy/room", 0.5f, 0.5f);
    assert_false(hierarchy_shows(h, "chair"));
    driver_wait(h->driver, 1);
    driver_move(h->driver, driver_point(h->driver, "Hierarchy/chair", 0.5f, 0.5f));
    driver_mouse_up(h->driver, MOUSE_LEFT);
    assert_contains(hierarchy_tree(h), "/room/chair/eye");
    harness_destroy(h);
}

TEST(a_drag_scrolls_at_the_edge_and_outlives_its_row) {
    Harness *h = hierarchy_open(NULL);
    hierarchy_add_nodes(h, 60, false);
    harness_select(h, "/node 0");
    hold_over(h, "Hierarchy/node 0", "Hierarchy/Rows", 0.5f, 0.995f);
    driver_wait(h->driver, 6);
    assert_false(hierarchy_shows(h, "node 0"));
    driver_move(h->driver, driver_point(h->driver, "Hierarchy/node 57", 0.5f, 0.5f));
    driver_mouse_up(h->driver, MOUSE_LEFT);
    assert_contains(hierarchy_tree(h), "/node 57/node 0");
    harness_destroy(h);
}

TEST(library_models_drop_as_nodes_and_materials_go_to_meshes) {
    Harness *h = hierarchy_open("create /crate cube; create /shelf; create material:oak material");
    OrrWorld *world = harness_world(h);
    const SceneMesh *mesh = orr_entity_get(world, harness_entity(h, "/crate"), SCENE_MESH);
    OrrEntity model = mesh->model, primitive = orr_entity_first_child(world, model);
    hold_over(h, "Library/oak", "Hierarchy/shelf", 0.5f, 0.5f);
    assert_contains(driver_value(h->driver, "Drag/Refused"), "on a mesh");
    driver_move(h->driver, driver_point(h->driver, "Hierarchy/crate", 0.5f, 0.1f));
    driver_mouse_up(h->driver, MOUSE_LEFT);
    const ScenePrimitive *painted = orr_entity_get(world, primitive, SCENE_PRIMITIVE);
    assert_true(orr_entity_equal(painted->material, harness_entity(h, "material:oak")));

    driver_click(h->driver, "Library/Materials");
    const char *name = scene_label(world, model, &(SceneLabel){0});
    driver_drag(h->driver, base_arena_format(test_arena(), "Library/%s", name), "Hierarchy/shelf");
    mesh = orr_entity_get(world, orr_entity_first_child(world, harness_entity(h, "/shelf")),
                          SCENE_MESH);
    assert_true(mesh && orr_entity_equal(mesh->model, model));
    harness_destroy(h);
}

TEST(pressing_and_dragging_a_row_leaves_the_inspector_as_it_was) {
    Harness *h = hierarchy_open_room();
    driver_click(h->driver, "Hierarchy/sun");
    hold_over(h, "Hierarchy/chair", "Panels/Inspector", 0.5f, 0.9f);
    assert_string_equal(driver_value(h->driver, "Drag/Carried"), "chair");
    driver_mouse_up(h->driver, MOUSE_LEFT);
    assert_string_equal(hierarchy_selected(h), "sun");
    harness_destroy(h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(f2_renames_in_one_step_and_escape_or_a_blank_name_does_not),
        cmocka_unit_test(a_double_click_renames_and_clicking_away_keeps_the_name),
        cmocka_unit_test(f2_reaches_a_hidden_row_in_a_closed_panel),
        cmocka_unit_test(toggles_act_on_their_row_or_on_the_selection_that_it_is_in),
        cmocka_unit_test(two_entities_with_one_name_stay_distinct),
        cmocka_unit_test(a_deleted_branch_comes_back_as_expanded_as_it_was),
        cmocka_unit_test(the_context_menu_creates_duplicates_and_groups),
        cmocka_unit_test(cut_copy_and_paste_work_from_the_menus),
        cmocka_unit_test(ctrl_and_the_arrows_reorder_siblings),
        cmocka_unit_test(a_drop_goes_into_a_row_or_beside_it),
        cmocka_unit_test(dragging_a_selected_row_takes_the_whole_selection),
        cmocka_unit_test(a_drop_into_a_descendant_is_refused_while_hovering),
        cmocka_unit_test(a_drag_expands_the_row_that_it_rests_on),
        cmocka_unit_test(a_drag_scrolls_at_the_edge_and_outlives_its_row),
        cmocka_unit_test(library_models_drop_as_nodes_and_materials_go_to_meshes),
        cmocka_unit_test(pressing_and_dragging_a_row_leaves_the_inspector_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
