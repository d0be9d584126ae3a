#include "base/disk.h"
#include "edit/history.h"
#include "editor/play_support.h"

static void expect(Harness *harness, const char *script, const char *printed) {
    assert_string_equal(harness_run(harness, script), printed);
}

static void await_edits(Harness *harness) {
    const Play *play = editor_play(harness->editor);
    PLAY_AWAIT(harness, play->status.edits == play->edits_sent);
}

TEST(no_code_is_built_until_the_project_is_trusted_which_is_asked_once) {
    HarnessDesc desc = {play_make_project("wary"), .editor.config_folder = test_path("config")};
    Harness *harness = harness_create(&desc);
    Driver *driver = harness->driver;
    assert_contains(driver_value(driver, "Banner/Message"), "until you trust it");
    driver_click(driver, "Banner/Not Now");
    driver_press(driver, "F5");
    driver_press(driver, "Enter");
    harness_run(harness, "rename /group pile; save");
    assert_null(editor_play(harness->editor)->code.workshop);
    assert_false(base_file_info(test_path("wary/.orrery/build")).exists);
    assert_contains(test_read(test_path("wary/main.gltf")), "\"speed\":2");

    driver_press(driver, "F5");
    driver_click(driver, "Trust and Play");
    PLAY_AWAIT(harness, editor_play(harness->editor)->status.ticks > 0);
    harness_destroy(harness);

    harness = harness_create(&desc);
    assert_false(driver_exists(harness->driver, "Banner/Message"));
    assert_non_null(editor_play(harness->editor)->code.workshop);
    harness_destroy(harness);

    // Another project at the same path is not the one that was trusted.
    assert_true(base_file_move(test_path("wary"), test_path("wary-before"), NULL));
    play_make_project("wary");
    harness = harness_create(&desc);
    assert_contains(driver_value(harness->driver, "Banner/Message"), "until you trust it");
    assert_null(editor_play(harness->editor)->code.workshop);
    harness_destroy(harness);
}

TEST(the_games_components_are_in_the_inspector_and_outlast_its_code) {
    Harness *harness = play_open("inspected");
    assert_false(edit_document_modified(harness_document(harness)));
    harness_select(harness, "/crate");
    assert_contains(driver_value(harness->driver, "Inspector/Mover/Speed"), "2");
    driver_fill(harness->driver, "Inspector/Mover/Speed", "5");
    harness_run(harness, "save");
    harness_destroy(harness);

    test_write("inspected/src/game.c", "this is not C");
    harness = harness_create(&(HarnessDesc){test_path("inspected")});
    expect(harness, "get /crate mover.speed", "5");
    harness_destroy(harness);
}

TEST(play_starts_from_unsaved_edits_and_stop_restores_them) {
    Harness *harness = play_open("steps");
    Driver *driver = harness->driver;
    harness_run(harness, "set /crate mover.speed 3; create /box cube; reparent /box /crate");
    harness_select(harness, "/group/barrel");
    assert_true(driver_exists(driver, "Hierarchy/barrel"));
    uint64_t hash = play_document_hash(harness);

    play_begin(harness, true);
    assert_contains(driver_value(driver, "Banner/Message"), "Paused");
    assert_true(editor_find_panel(harness->editor, "Game")->visible);
    assert_true(driver_is(driver, "Hierarchy/barrel", UI_STATE_SELECTED));
    play_step(harness);
    play_step(harness);
    expect(harness, "get /crate transform.translation", "[6,0,0]");
    harness_screenshot(harness, "play-paused");

    driver_click(driver, "Toolbar/Time Scale");
    driver_click(driver, "Time Scales/4×");
    driver_click(driver, "Toolbar/Pause");
    PLAY_AWAIT(harness, editor_play(harness->editor)->status.ticks > 10);
    assert_contains(driver_value(driver, "Banner/Message"), "Playing");
    harness_run(harness, "save");
    play_stop(harness);
    assert_int_equal(play_document_hash(harness), hash);
    assert_false(edit_document_modified(harness_document(harness)));
    assert_true(editor_find_panel(harness->editor, "Scene")->visible);
    expect(harness, "undo; undo; undo; get /crate mover.speed", "2");
    harness_destroy(harness);
}

TEST(edits_reach_the_game_and_can_be_undone_whatever_it_has_done_since) {
    Harness *harness = play_open("live");
    play_begin(harness, true);
    harness_select(harness, "/crate");
    driver_fill(harness->driver, "Inspector/Mover/Speed", "10");
    play_step(harness);
    harness_run(harness, "undo");
    play_step(harness);
    expect(harness, "get /crate transform.translation", "[12,0,0]");

    harness_run(harness, "delete /crate; undo; create /group/barrel/lid cube");
    harness_select(harness, "/group/barrel/lid");
    harness_run(harness, "game fault 7");
    play_step(harness);
    expect(harness, "get /crate transform.translation", "[14,0,0]");
    assert_int_equal(edit_selection_count(harness_selection(harness)), 0);
    harness_run(harness, "undo; redo");
    await_edits(harness);
    expect(harness, "tree", "/camera\n/crate\n/group");
    harness_destroy(harness);
}

TEST(edits_by_hand_are_listed_afterwards_and_any_can_be_kept) {
    Harness *harness = play_open("kept");
    Driver *driver = harness->driver;
    uint64_t hash = play_document_hash(harness);
    play_begin(harness, true);
    play_step(harness);
    harness_run(harness, "set /crate transform.scale 2 2 2; create /ball sphere;"
                         "rename /ball globe; rename /group undone; undo");
    play_step(harness);
    play_stop(harness);
    assert_int_equal(play_document_hash(harness), hash);
    assert_int_equal(driver_count(driver, "Play Edits/Keep"), 3);

    driver_click(driver, "Play Edits/Rename ball/Keep");
    assert_contains(play_console(harness), "can't be kept");
    assert_int_equal(play_document_hash(harness), hash);
    driver_click(driver, "Play Edits/Set transform.scale of crate/Keep");
    expect(harness, "get /crate transform.scale; get /crate transform.translation",
           "[2,2,2]\n[0,0,0]");
    harness_screenshot(harness, "play-edits");
    driver_click(driver, "Play Edits/Keep All");
    assert_contains(harness_run(harness, "tree"), "/globe");
    assert_int_equal(edit_history_position(edit_document_history(harness_document(harness))), 3);
    harness_run(harness, "save; undo; undo; undo");
    assert_int_equal(play_document_hash(harness), hash);
    harness_destroy(harness);
}

TEST(an_entity_can_be_kept_as_it_is_now) {
    Harness *harness = play_open("settled");
    play_begin(harness, true);
    play_step(harness);
    harness_select(harness, "/crate");
    driver_click(harness->driver, "Banner/Keep as It Is Now");
    play_step(harness);
    harness_run(harness, "create /new");
    driver_click(harness->driver, "Banner/Keep as It Is Now");
    assert_contains(play_console(harness), "new can't be kept");
    play_stop(harness);
    expect(harness, "get /crate transform.translation; undo; get /crate transform.translation",
           "[2,0,0]\n[0,0,0]");
    harness_destroy(harness);
}

TEST(the_game_has_the_keys_while_its_view_has_focus_and_escape_frees_the_mouse) {
    Harness *harness = play_open("input");
    Driver *driver = harness->driver;
    harness_select(harness, "/crate");
    play_begin(harness, false);
    PLAY_AWAIT(harness, editor_play(harness->editor)->status.wants_mouse);
    driver_click(driver, "Game/Input");
    assert_string_equal(driver_value(driver, "Game/Input"), "captured");
    Control position = 76; // As USB numbers it.
    driver_send(driver, (Event){EVENT_KEY_DOWN, .key = KEY_DELETE, .control = position});
    PLAY_AWAIT(harness, strstr(play_console(harness), "fire pressed"));
    harness_entity(harness, "/crate");
    UiPoint middle = driver_point(driver, "Game/Input", 0.5f, 0.5f);
    driver_send(driver, (Event){EVENT_MOUSE_MOVE, .x = middle.x, .y = middle.y, .delta_x = 5});
    PLAY_AWAIT(harness, strstr(play_console(harness), "turned right"));

    driver_press(driver, "Escape");
    assert_string_equal(driver_value(driver, "Game/Input"), "focused");
    driver_send(driver, (Event){EVENT_MOUSE_MOVE, .x = middle.x, .y = middle.y, .delta_x = -5});
    driver_click(driver, "Hierarchy/group");
    PLAY_AWAIT(harness, strstr(play_console(harness), "fire released"));
    assert_null(strstr(play_console(harness), "turned left"));
    driver_press(driver, "Delete");
    expect(harness, "tree", "/camera\n/crate");
    harness_destroy(harness);
}

TEST(a_scene_with_no_project_plays_and_opening_another_stops_it) {
    Harness *harness = harness_create(&(HarnessDesc){0});
    play_begin(harness, false);
    PLAY_AWAIT(harness, editor_play(harness->editor)->status.ticks > 0);
    harness_run(harness, "create /box cube");
    driver_press(harness->driver, "Ctrl+N");
    assert_int_equal(editor_play(harness->editor)->stage, PLAY_IDLE);
    assert_int_equal(editor_play(harness->editor)->edits.count, 0);
    expect(harness, "tree", "");
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_code_is_built_until_the_project_is_trusted_which_is_asked_once),
        cmocka_unit_test(the_games_components_are_in_the_inspector_and_outlast_its_code),
        cmocka_unit_test(play_starts_from_unsaved_edits_and_stop_restores_them),
        cmocka_unit_test(edits_reach_the_game_and_can_be_undone_whatever_it_has_done_since),
        cmocka_unit_test(edits_by_hand_are_listed_afterwards_and_any_can_be_kept),
        cmocka_unit_test(an_entity_can_be_kept_as_it_is_now),
        cmocka_unit_test(the_game_has_the_keys_while_its_view_has_focus_and_escape_frees_the_mouse),
        cmocka_unit_test(a_scene_with_no_project_plays_and_opening_another_stops_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
