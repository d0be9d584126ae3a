/// Merged rows, chips, badges, queries and the shortlists.
#include "editor/hierarchy/terms.h"
#include "editor/hierarchy_support.h"

/// door, guard > (head, feet, sword), lamp, and then coin1 to coin6. Head and feet are internal.
static Harness *open_level(void) {
    Harness *h = hierarchy_open(
        "create /coin1 cube; create /coin2 cube; create /door; create /coin3 cube;"
        "create /guard cube; add /guard rigid_body; create /guard/head; add /guard/head collider;"
        "create /guard/feet; add /guard/feet collider; create /guard/sword cube;"
        "create /coin4 cube; create /coin5 cube; create /coin6 cube; create /lamp light");
    edit_selection_clear(harness_selection(h));
    driver_click(h->driver, "Hierarchy/Collapse All");
    return h;
}

static bool is_dimmed(Harness *h, const char *row) {
    return hierarchy_shows(h, base_arena_format(test_arena(), "%s/Dimmed", row));
}

TEST(like_siblings_share_a_row_that_opens_and_can_be_switched_off) {
    Harness *h = open_level();
    assert_string_equal(driver_value(h->driver, "Hierarchy/coin/Members"), "×6");
    assert_false(hierarchy_shows(h, "coin3"));
    harness_screenshot(h, "hierarchy-folded");
    harness_select(h, "/coin3");
    assert_true(driver_is(h->driver, "Hierarchy/coin3", UI_STATE_SELECTED));
    assert_false(driver_is(h->driver, "Hierarchy/coin", UI_STATE_SELECTED));
    driver_press(h->driver, "Left");
    assert_string_equal(hierarchy_selected(h), "coin1 coin2 coin3 coin4 coin5 coin6");
    driver_press(h->driver, "Left");
    assert_false(hierarchy_shows(h, "coin3"));

    driver_click(h->driver, "Hierarchy/Row Options");
    driver_click(h->driver, "Row Options/Merge Like Siblings");
    assert_false(hierarchy_shows(h, "coin"));
    assert_true(driver_rect(h->driver, "Hierarchy/coin2").y <
                driver_rect(h->driver, "Hierarchy/door").y);
    harness_destroy(h);
}

TEST(a_merged_row_is_selected_dragged_and_deleted_as_its_members) {
    Harness *h = open_level();
    driver_click(h->driver, "Hierarchy/lamp");
    driver_click_with(h->driver, "Hierarchy/coin", MOD_SHIFT);
    assert_string_equal(hierarchy_selected(h), "coin1 coin2 coin3 coin4 coin5 coin6 lamp");
    driver_click_with(h->driver, "Hierarchy/coin", MOD_CTRL);
    assert_string_equal(hierarchy_selected(h), "lamp");

    driver_drag(h->driver, "Hierarchy/coin", "Hierarchy/door");
    assert_contains(hierarchy_tree(h), "/door /door/coin1 /door/coin2 /door/coin3 /door/coin4");
    assert_true(hierarchy_shows(h, "coin") && !hierarchy_shows(h, "coin6"));
    driver_drag(h->driver, "Hierarchy/lamp", "Hierarchy/coin");
    assert_contains(hierarchy_tree(h), "/door/coin6 /door/lamp");

    driver_right_click(h->driver, "Hierarchy/coin");
    driver_click(h->driver, "Node menu/Delete");
    assert_contains(hierarchy_tree(h), "/door /door/lamp /guard");
    driver_press(h->driver, "Ctrl+Z");
    assert_string_equal(driver_value(h->driver, "Hierarchy/coin/Members"), "×6");
    harness_destroy(h);
}

TEST(a_renamed_node_is_followed_into_a_merged_row_and_out_of_it) {
    Harness *h = open_level();
    harness_run(h, "create /gem cube");
    harness_run(h, "rename /gem coin7");
    assert_string_equal(driver_value(h->driver, "Hierarchy/coin/Members"), "×7");
    assert_true(driver_is(h->driver, "Hierarchy/coin7", UI_STATE_SELECTED));
    driver_press(h->driver, "F2");
    driver_type(h->driver, "ruby");
    driver_press(h->driver, "Enter");
    assert_true(driver_rect(h->driver, "Hierarchy/ruby").y <
                driver_rect(h->driver, "Hierarchy/coin").y);
    harness_destroy(h);
}

TEST(internals_are_a_chip_and_a_hollow_badge) {
    Harness *h = open_level();
    assert_string_equal(driver_value(h->driver, "Hierarchy/guard/Internals"), "+2");
    assert_string_equal(driver_value(h->driver, "Hierarchy/guard/collider"), "2");
    assert_string_equal(driver_value(h->driver, "Hierarchy/guard/rigid_body"), "");
    driver_click(h->driver, "Hierarchy/guard/Expand");
    assert_true(hierarchy_shows(h, "sword") && !hierarchy_shows(h, "head"));
    driver_click(h->driver, "Hierarchy/guard/Internals");
    assert_true(hierarchy_shows(h, "head"));
    driver_click(h->driver, "Hierarchy/guard/Internals");
    assert_false(hierarchy_shows(h, "head"));

    driver_right_click(h->driver, "Hierarchy/Rail/collider");
    driver_click(h->driver, "Feature/Counts as Internal");
    assert_true(hierarchy_shows(h, "head") && !hierarchy_shows(h, "guard/Internals"));
    harness_destroy(h);
}

TEST(the_rail_and_other_panels_toggle_terms) {
    Harness *h = open_level();
    driver_click(h->driver, "Hierarchy/Rail/collider");
    assert_string_equal(driver_value(h->driver, "Hierarchy/Filter"), "has:collider");
    assert_true(hierarchy_shows(h, "head") && !hierarchy_shows(h, "lamp"));
    driver_click_with(h->driver, "Hierarchy/Rail/collider", MOD_CTRL);
    assert_string_equal(driver_value(h->driver, "Hierarchy/Filter"), "-has:collider");
    driver_click(h->driver, "Hierarchy/Rail/collider");

    editor_filter_toggle(h->editor, "arch:coin");
    driver_settle(h->driver);
    assert_true(editor_filter_has(h->editor, "arch:coin") && hierarchy_shows(h, "coin4"));
    assert_string_equal(driver_value(h->driver, "Hierarchy/Matches"), "6 matches");
    editor_filter_toggle(h->editor, "arch:coin");
    driver_settle(h->driver);
    assert_true(hierarchy_shows(h, "lamp") && !hierarchy_shows(h, "coin4"));
    harness_destroy(h);
}

TEST(the_highlight_dims_all_but_matches_and_the_closed_rows_that_hold_them) {
    Harness *h = open_level();
    driver_press(h->driver, "Ctrl+Shift+H");
    driver_type(h->driver, "sword");
    assert_true(is_dimmed(h, "door") && is_dimmed(h, "coin") && !is_dimmed(h, "guard"));
    driver_click(h->driver, "Hierarchy/guard/Expand");
    assert_false(is_dimmed(h, "sword"));
    driver_click_with(h->driver, "Hierarchy/Rail/mesh", MOD_SHIFT);
    assert_string_equal(driver_value(h->driver, "Hierarchy/Highlight"), "sword has:mesh");
    harness_run(h, "rename /door sword2; add /sword2 mesh");
    assert_string_equal(driver_value(h->driver, "Hierarchy/Matches"), "2 highlighted");
    harness_destroy(h);
}

TEST(terms_complete_by_key_and_by_click_and_mistakes_are_named) {
    Harness *h = open_level();
    driver_press(h->driver, "Ctrl+F");
    driver_type(h->driver, "ha");
    assert_false(driver_exists(h->driver, "Completions"));
    driver_press(h->driver, "Tab");
    driver_press(h->driver, "Down");
    driver_press(h->driver, "Down");
    harness_screenshot(h, "hierarchy-completion");
    driver_press(h->driver, "Enter");
    assert_string_equal(driver_value(h->driver, "Hierarchy/Filter"), "has:light ");
    driver_type(h->driver, "is:");
    driver_click(h->driver, "Completions/is:primary");
    driver_type(h->driver, "la");
    assert_string_equal(driver_value(h->driver, "Hierarchy/Filter"), "has:light is:primary la");
    driver_press(h->driver, "Enter");
    assert_string_equal(hierarchy_selected(h), "lamp");

    driver_press(h->driver, "Ctrl+F");
    driver_type(h->driver, "has:wings");
    assert_true(driver_shows(h->driver, "No matches") && driver_shows(h->driver, "wings"));
    driver_press(h->driver, "Escape");
    assert_true(hierarchy_shows(h, "door"));
    driver_click(h->driver, "Hierarchy/Query Help");
    assert_true(driver_exists(h->driver, "Queries/is:aux"));
    harness_destroy(h);
}

TEST(pinned_and_recent_nodes_are_a_click_away_and_say_when_they_are_gone) {
    Harness *h = open_level();
    driver_right_click(h->driver, "Hierarchy/lamp");
    driver_click(h->driver, "Node menu/Pin");
    harness_select(h, "/guard/head");
    driver_click(h->driver, "Hierarchy/Pinned/lamp");
    assert_string_equal(hierarchy_selected(h), "lamp");
    driver_press(h->driver, "Delete");
    assert_string_equal(driver_value(h->driver, "Hierarchy/Pinned/lamp"), "gone");
    driver_click(h->driver, "Hierarchy/Recently Selected");
    driver_click(h->driver, "Recent/head");
    assert_string_equal(hierarchy_selected(h), "head");
    driver_click(h->driver, "Hierarchy/Pinned/Unpin");
    assert_false(hierarchy_shows(h, "lamp"));
    harness_destroy(h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(like_siblings_share_a_row_that_opens_and_can_be_switched_off),
        cmocka_unit_test(a_merged_row_is_selected_dragged_and_deleted_as_its_members),
        cmocka_unit_test(a_renamed_node_is_followed_into_a_merged_row_and_out_of_it),
        cmocka_unit_test(internals_are_a_chip_and_a_hollow_badge),
        cmocka_unit_test(the_rail_and_other_panels_toggle_terms),
        cmocka_unit_test(the_highlight_dims_all_but_matches_and_the_closed_rows_that_hold_them),
        cmocka_unit_test(terms_complete_by_key_and_by_click_and_mistakes_are_named),
        cmocka_unit_test(pinned_and_recent_nodes_are_a_click_away_and_say_when_they_are_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
