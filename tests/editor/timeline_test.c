#define _POSIX_C_SOURCE 200809L
#include "editor/play_support.h"
#include "editor/timeline/state.h"
#include "platform/child.h"
#include "platform/process.h"

#include <stdlib.h>

static const char program[] = TEST_BINARY_DIR "/bin/orrery";
static const char ward[] = TEST_SOURCE_DIR "/tests/games/ward";

static PlayTimeline timeline_of(const Harness *harness) {
    return play_timeline(harness->editor);
}

static void run_program(const char *const *arguments) {
    ProcessResult result;
    assert_true(platform_process_run(&(ProcessDesc){arguments}, &result, NULL) && !result.status);
    platform_process_result_free(&result);
}

/// An editor on a recording of 10,000 ticks of the game with a planted bug.
static Harness *open_ward(void) {
    const char *project = test_path("ward"), *file = test_path("ward.orrec");
    if (!base_file_info(file).exists) {
        run_program((const char *[]){"cp", "-R", ward, project, NULL});
        run_program((const char *[]){program, "play", project, "--headless", "--ticks", "10000",
                                     "--record", file, NULL});
    }
    Harness *harness = harness_create(&(HarnessDesc){.width = 1440, .height = 900});
    editor_invoke(harness->editor, "open-recording-file");
    driver_settle(harness->driver);
    driver_type(harness->driver, file);
    driver_press(harness->driver, "Enter");
    PLAY_AWAIT(harness, timeline_of(harness).source == PLAY_FILE);
    driver_settle(harness->driver);
    return harness;
}

static void choose(Harness *harness, const char *on, const char *item) {
    driver_right_click(harness->driver, on);
    PLAY_AWAIT(harness, !driver_shows(harness->driver, "Reading the recording"));
    driver_settle(harness->driver);
    driver_click(harness->driver, item);
    PLAY_AWAIT(harness, !driver_shows(harness->driver, "Reading the recording"));
}

static void expect_present(Driver *driver, const char *row) {
    assert_string_equal(base_arena_format(test_arena(), "%s %s %s %s",
                                          driver_value(driver, "Changes/Present/Tick"),
                                          driver_value(driver, "Changes/Present/Writer"),
                                          driver_value(driver, "Changes/Present/Old"),
                                          driver_value(driver, "Changes/Present/New")),
                        row);
}

static void step(Harness *harness, int ticks) {
    uint64_t wanted = timeline_of(harness).last + ticks;
    while (ticks--) {
        editor_invoke(harness->editor, "step");
    }
    PLAY_AWAIT(harness, timeline_of(harness).shown == wanted);
    driver_settle(harness->driver);
}

static Harness *open_debugging(const char *name) {
    Harness *harness = play_open(name);
    driver_resize(harness->driver, 1600, 1000, 1);
    harness_run(harness, "workspace Debug");
    harness_select(harness, "/crate");
    return harness;
}

TEST(three_clicks_reach_the_system_and_the_tick_of_a_planted_bug) {
    Harness *harness = open_ward();
    Driver *driver = harness->driver;
    assert_false(driver_exists(driver, "Frame of the Past"));
    driver_click(driver, "Hierarchy/Dee");
    choose(harness, "Inspector/Health/Points", "Field/Biggest Jump");

    assert_int_equal(timeline_of(harness).shown, 7321);
    expect_present(driver, "7,321 digest 78 -9999");
    assert_string_equal(driver_value(driver, "Inspector/Health/Points"), "-9998");
    assert_true(driver_exists(driver, "Frame of the Past"));

    // Another system writes it later in that tick.
    driver_press(driver, "Down");
    expect_present(driver, "7,321 mend -9999 -9998");
    assert_string_equal(driver_value(driver, "Writers/digest"), "7");
    assert_string_equal(driver_value(driver, "Writers/digest jump"), "-10077");
    driver_click(driver, "Writers/fever");
    assert_int_equal(timeline_of(harness).shown, 10000);
    driver_click(driver, "Rows/9,000");
    assert_string_equal(harness_run(harness, "get /Dee needs.age"), "9000");
    assert_string_equal(driver_value(driver, "Changes/Present/Writer"), "fever");

    // A point of the track is several ticks wide, and the mouse snaps to the one that matters.
    UiRect track = driver_rect(driver, "Timeline/Track");
    driver_click_at(
        driver, (UiPoint){track.x + 15 + (track.width - 26) * 0.7321f, ui_rect_center(track).y});
    assert_int_equal(timeline_of(harness).shown, 7321);

    choose(harness, "Focus/needs/age", "Field/Plot and History");
    assert_string_equal(driver_value(driver, "Writers/age"), "10,000");
    assert_string_equal(driver_value(driver, "Changes/Plot"), "0 to 10000");
    expect_present(driver, "7,321 age 7320 7321");

    LinkValue noisy = {.numbers = {-1.7922e-06, 0.00012345, 12.3456}, .number_count = 3};
    const Panel *panel = editor_find_panel(harness->editor, TIMELINE_CHANGES_NAME);
    assert_string_equal(timeline_value_text(panel, &noisy), "-2e-06, 0.00012345, 12.346");
    harness_destroy(harness);
}

TEST(the_track_is_dragged_zoomed_and_stepped_along) {
    Harness *harness = open_ward();
    Driver *driver = harness->driver;
    driver_fill(driver, "Hierarchy/Filter", "health.points<0");
    assert_true(driver_exists(driver, "Hierarchy/Dee"));
    driver_begin_drag(driver, driver_point(driver, "Timeline/Track", 0.9f, 0.5f),
                      driver_point(driver, "Timeline/Track", 0.5f, 0.5f));
    assert_string_equal(harness_run(harness, "get /Dee needs.age"), "5000");
    assert_false(driver_exists(driver, "Hierarchy/Dee"));
    driver_mouse_up(driver, MOUSE_LEFT);

    const struct {
        const char *key;
        uint64_t tick;
    } moves[] = {{"Left", 4999}, {"Shift+Right", 5059}, {"Home", 0},     {"Left", 0},
                 {"Right", 1},   {"End", 10000},        {"Right", 10000}};
    for (size_t i = 0; i < ORR_COUNT(moves); i++) {
        driver_press(driver, moves[i].key);
        assert_int_equal(timeline_of(harness).shown, moves[i].tick);
    }
    driver_scroll(driver, "Timeline/Track", 40);
    assert_string_equal(driver_value(driver, "Timeline/Track"), "4990 to 5010");
    driver_fill(driver, "Timeline/Tick", "600");
    assert_string_equal(driver_value(driver, "Timeline/Track"), "590 to 610");
    assert_string_equal(driver_value(driver, "Timeline/Clock"), "0:10.00");
    driver_click(driver, "Timeline/Show All Ticks");
    assert_string_equal(driver_value(driver, "Timeline/Track"), "0 to 10000");
    driver_resize(driver, 800, 520, 1);
    driver_click(driver, "Timeline/Track");
    assert_int_equal(timeline_of(harness).shown, 5000);
    harness_destroy(harness);
}

TEST(a_live_game_is_broken_into_left_and_resumed) {
    Harness *harness = open_debugging("live");
    Driver *driver = harness->driver;
    driver_click(driver, "Tabs/Breakpoints");
    driver_fill(driver, "Breakpoints/Query", "has:nonesuch");
    assert_contains(driver_value(driver, "Breakpoints/Problem"), "nonesuch");
    driver_click(driver, "Breakpoints/Query/Clear");
    driver_click(driver, "Breakpoints/Query");
    driver_type(driver, "mover.sp");
    driver_press(driver, "Tab");
    assert_contains(driver_value(driver, "Breakpoints/Query"), "mover.speed");
    driver_press(driver, "Escape");
    driver_fill(driver, "Breakpoints/Query", "transform.translation.x>19");
    choose(harness, "Inspector/Translation/X", "Field/Plot and History");
    driver_click(driver, "Toolbar/Play");
    PLAY_AWAIT(harness, play_breakpoint_hit(harness->editor) && timeline_of(harness).shown == 10);
    driver_settle(driver);
    assert_string_equal(driver_value(driver, "Breakpoints/transform.translation.x>19"),
                        "paused here");
    assert_string_equal(driver_value(driver, "Timeline/Breakpoint"), "10");
    assert_contains(driver_value(driver, "Timeline/Memory"), "of 512");
    expect_present(driver, "10 move 18, 0, 0 20, 0, 0");
    driver_hover(driver, "Changes/Plot");
    assert_contains(driver_value(driver, "Changes/Plot"), "X 10 m");
    assert_null(strstr(driver_value(driver, "Changes/Plot"), "Y"));
    driver_click(driver, "Breakpoints/Remove");

    choose(harness, "Inspector/Translation/X", "Field/Pause When It Changes");
    driver_click(driver, "Rows/8");
    driver_click(driver, "Timeline/Back to Live");
    PLAY_AWAIT(harness, play_breakpoint_hit(harness->editor) && timeline_of(harness).shown == 11);
    driver_settle(driver);
    assert_string_equal(driver_value(driver, "Writers/move"), "11");

    // The history forgets the ticks that resuming drops.
    driver_fill(driver, "Timeline/Tick", "3");
    driver_fill(driver, "Inspector/Mover/Speed", "50");
    driver_click(driver, "Timeline/Resume from Here");
    PLAY_AWAIT(harness, timeline_of(harness).last == 4 && timeline_of(harness).shown == 4);
    driver_settle(driver);
    assert_string_equal(driver_value(driver, "Writers/move"), "4");
    expect_present(driver, "4 move 6, 0, 0 56, 0, 0");
    assert_string_equal(driver_value(driver, "Timeline/Resume"), "3");

    driver_click(driver, "Timeline/Save Recording…");
    driver_press(driver, "Enter");
    assert_true(base_file_info(test_path("live/recording.orrec")).exists);
    harness_destroy(harness);
}

TEST(systems_are_listed_disabled_and_stepped_and_a_destroyer_is_named) {
    Harness *harness = open_debugging("systems");
    Driver *driver = harness->driver;
    play_begin(harness, true);
    step(harness, 2);
    driver_click(driver, "Tabs/Systems");
    driver_fill(driver, "Systems/Search", "mover");
    assert_false(driver_exists(driver, "Systems/steer"));
    assert_string_equal(driver_value(driver, "Systems/move/Matches"), "1");
    assert_string_equal(driver_value(driver, "Systems/move/Reads"), "mover");
    assert_string_equal(driver_value(driver, "Systems/move/Writes"), "transform");
    do {
        const char *before =
            base_arena_format(test_arena(), "%s", driver_value(driver, "Systems/Summary"));
        driver_click(driver, "Systems/Step System");
        PLAY_AWAIT(harness, strcmp(driver_value(driver, "Systems/Summary"), before) != 0);
    } while (!driver_is(driver, "Systems/move", UI_STATE_SELECTED));
    assert_string_equal(harness_run(harness, "get /crate transform.translation.x"), "4");
    driver_click(driver, "Systems/move/Disable");
    PLAY_AWAIT(harness, driver_exists(driver, "Systems/move/Enable"));
    harness_run(harness, "game fault 7");
    for (int i = 0; i < 3; i++) {
        editor_invoke(harness->editor, "step");
    }
    PLAY_AWAIT(harness, timeline_of(harness).shown == 5);
    assert_string_equal(harness_run(harness, "get /crate transform.translation.x"), "4");

    choose(harness, "Activity/barrel", "Who Spawned or Destroyed It?");
    assert_string_equal(driver_value(driver, "Rows/4"), "faults");
    driver_click(driver, "Rows/4");
    assert_int_equal(timeline_of(harness).shown, 3);
    assert_true(driver_is(driver, "Hierarchy/barrel", UI_STATE_SELECTED));
    choose(harness, "Hierarchy/crate", "Who Spawned or Destroyed It?");
    assert_contains(driver_value(driver, "Changes/Note"), "Nothing spawned, moved or destroyed");

    driver_click(driver, "Timeline/Back to Live");
    harness_run(harness, "game fault 2");
    PLAY_AWAIT(harness, driver_exists(driver, "Timeline/Crash"));
    assert_string_equal(driver_value(driver, "Timeline/State"), "Ended");
    harness_destroy(harness);
}

TEST(a_history_keeps_to_the_ticks_that_are_left_and_an_overflow_stands_out) {
    Harness *harness = open_debugging("trimmed");
    Driver *driver = harness->driver;
    base_cvar_set(editor_preferences(harness->editor), "recording.memory", 1);
    play_begin(harness, true);
    choose(harness, "Inspector/Translation/X", "Field/Plot and History");
    while (!timeline_of(harness).first) {
        step(harness, 2000);
    }
    const TimelineLedger *ledger = &timeline_changes(harness->editor)->ledger;
    PLAY_AWAIT(harness, ledger->complete);
    PlayTimeline timeline = timeline_of(harness);
    assert_int_equal(ledger->writers.items->changes.count, timeline.last - timeline.first + 1);
    assert_true(ledger->lines[0].items[1] == 2 * (float)timeline.first);

    harness_run(harness, "set /crate mover.speed 2e38");
    step(harness, 4);
    assert_string_equal(driver_value(driver, "Writers/move jump"), "∞");
    driver_click(driver, "Changes/Biggest Jump");
    assert_int_equal(timeline_of(harness).shown, timeline.last + 2);
    harness_destroy(harness);
}

TEST(a_dialog_attaches_to_a_game_that_starts_while_it_is_open) {
    setenv("XDG_RUNTIME_DIR", test_path(""), true);
    Harness *harness = harness_create(&(HarnessDesc){0});
    editor_invoke(harness->editor, "attach-to-game");
    driver_settle(harness->driver);
    assert_true(driver_shows(harness->driver, "No game is running on its own"));
    const char *arguments[] = {program, "play", play_make_project("alone"), "--headless", NULL};
    Child *child = platform_child_start(&(ChildDesc){arguments, .shared_size = 1}, NULL);
    STUDIO_AWAIT(driver_exists(harness->driver, "Attach to Game/alone"),
                 driver_wait(harness->driver, 1.1));
    driver_click(harness->driver, "Attach to Game/alone");
    PLAY_AWAIT(harness, driver_exists(harness->driver, "Timeline/Track"));
    assert_string_equal(driver_value(harness->driver, "Timeline/State"), "Live");
    platform_child_destroy(child);
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_clicks_reach_the_system_and_the_tick_of_a_planted_bug),
        cmocka_unit_test(the_track_is_dragged_zoomed_and_stepped_along),
        cmocka_unit_test(a_live_game_is_broken_into_left_and_resumed),
        cmocka_unit_test(systems_are_listed_disabled_and_stepped_and_a_destroyer_is_named),
        cmocka_unit_test(a_history_keeps_to_the_ticks_that_are_left_and_an_overflow_stands_out),
        cmocka_unit_test(a_dialog_attaches_to_a_game_that_starts_while_it_is_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
