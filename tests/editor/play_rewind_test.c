#define _POSIX_C_SOURCE 200809L
#include "editor/play_support.h"
#include "platform/child.h"

#include <stdlib.h>
#include <sys/stat.h>

static const char *crate_x(Harness *harness) {
    return harness_run(harness, "get /crate transform.translation.x");
}

static PlayTimeline timeline_of(const Harness *harness) {
    return play_timeline(harness->editor);
}

static void step(Harness *harness, int ticks) {
    uint64_t wanted = timeline_of(harness).last + ticks;
    while (ticks--) {
        editor_invoke(harness->editor, "step");
    }
    PLAY_AWAIT(harness, timeline_of(harness).shown == wanted);
}

static void await_edits(Harness *harness) {
    const Play *play = editor_play(harness->editor);
    PLAY_AWAIT(harness, play->status.edits == play->edits_sent);
}

static LinkBreakpoint on_crate(const Harness *harness) {
    return (LinkBreakpoint){
        orr_entity_id(harness_world(harness), harness_entity(harness, "/crate")), "transform",
        "translation"};
}

static void play_until_hit(Harness *harness) {
    harness_run(harness, "play");
    PLAY_AWAIT(harness, play_breakpoint_hit(harness->editor) && !timeline_of(harness).in_past);
}

TEST(the_past_is_shown_and_play_goes_on_from_it) {
    Harness *harness = play_open("past");
    uint64_t hash = play_document_hash(harness);
    play_begin(harness, true);
    step(harness, 4);
    harness_run(harness, "create /late; select /late; set /crate mover.speed 3");
    await_edits(harness);
    step(harness, 6);
    assert_string_equal(crate_x(harness), "26");
    assert_string_equal(harness_run(harness, "blame /crate mover.speed"), "4\tedit\t2\t3");

    assert_string_equal(harness_run(harness, "seek 3; get /crate transform.translation.x"), "6");
    assert_contains(driver_value(harness->driver, "Banner/Message"), "This is the past");
    assert_null(strstr(harness_run(harness, "tree"), "late"));
    harness_run(harness, "set /crate transform.translation.y 9; step");
    assert_string_equal(harness_run(harness, "get /crate transform.translation"), "[8,0,0]");
    assert_true(orr_entity_equal(edit_selection_active(harness_selection(harness)),
                                 harness_entity(harness, "/late")));

    // An edit in the past goes along. The breakpoint stops the game after one tick.
    harness_run(harness, "step-back; step-back");
    harness_run(harness, "set /crate mover.speed 10");
    LinkBreakpoint breakpoint = on_crate(harness);
    play_set_breakpoint(harness->editor, 0, &breakpoint);
    play_until_hit(harness);
    assert_int_equal(timeline_of(harness).last, 3);
    assert_string_equal(harness_run(harness, "blame /crate transform.translation"),
                        "1\tmove\t[0,0,0]\t[2,0,0]\n2\tmove\t[2,0,0]\t[4,0,0]\n"
                        "3\tmove\t[4,0,0]\t[14,0,0]");
    assert_string_equal(harness_run(harness, "blame /crate mover.speed"), "2\tedit\t2\t10");

    play_set_breakpoint(harness->editor, 0,
                        &(LinkBreakpoint){.query = "transform.translation.x>100"});
    play_until_hit(harness);
    assert_string_equal(crate_x(harness), "104");
    assert_true(timeline_of(harness).paused);

    const char *file = test_path("past.orrec");
    play_save_recording(harness->editor, file);
    driver_step(harness->driver);
    play_open_recording(harness->editor, file);
    PLAY_AWAIT(harness, timeline_of(harness).source == PLAY_FILE);
    assert_false(timeline_of(harness).live);
    assert_string_equal(crate_x(harness), "104");
    harness_run(harness, "seek 9; play");
    PLAY_AWAIT(harness, timeline_of(harness).paused);
    assert_int_equal(timeline_of(harness).shown, 12);
    driver_settle(harness->driver);
    driver_click(harness->driver, "Banner/Close");
    assert_int_equal(play_document_hash(harness), hash);
    harness_destroy(harness);
}

TEST(a_tick_keeps_the_structs_that_it_had_and_can_be_resumed_with_new_ones) {
    Harness *harness = play_open("eras");
    play_begin(harness, true);
    step(harness, 3);
    play_write_game("eras", "int mass; float speed;", "FIELD(mass, ORR_I32), FIELD(speed, ORR_F32)",
                    10);
    PLAY_AWAIT(harness, editor_play(harness->editor)->reloads);
    step(harness, 2);
    assert_string_equal(crate_x(harness), "46");
    harness_run(harness, "seek 2 ; ");
    driver_settle(harness->driver);
    assert_string_equal(harness_run(harness, "get /crate mover"), "{\"speed\":2}");
    LinkBreakpoint breakpoint = on_crate(harness);
    play_set_breakpoint(harness->editor, 0, &breakpoint);
    play_until_hit(harness);
    assert_string_equal(harness_run(harness, "get /crate mover"), "{\"mass\":0,\"speed\":2}");
    assert_string_equal(harness_run(harness, "blame /crate transform.translation"),
                        "1\tmove\t[0,0,0]\t[2,0,0]\n2\tmove\t[2,0,0]\t[4,0,0]\n"
                        "3\tmove\t[4,0,0]\t[24,0,0]");
    harness_destroy(harness);
}

TEST(a_stopped_game_can_be_looked_through_without_losing_its_edits) {
    Harness *harness = play_open("last");
    play_begin(harness, true);
    step(harness, 2);
    harness_run(harness, "set /crate mover.speed 3");
    await_edits(harness);
    step(harness, 1);
    play_stop(harness);

    harness_run(harness, "show-last-recording");
    PLAY_AWAIT(harness, timeline_of(harness).source == PLAY_FILE);
    assert_string_equal(crate_x(harness), "7");
    driver_settle(harness->driver);
    driver_click(harness->driver, "Keep All");
    play_stop(harness);
    assert_string_equal(harness_run(harness, "get /crate mover.speed"), "3");
    assert_string_equal(crate_x(harness), "0");
    harness_destroy(harness);
}

TEST(no_tick_is_lost_while_the_editor_is_away_nor_in_a_crash) {
    Harness *harness = play_open("away");
    play_begin(harness, true);
    LinkSession *session = editor_play(harness->editor)->session;
    for (int i = 0; i < 500; i++) {
        link_session_send(session, LINK_STEP, NULL, 0);
    }
    link_session_send(session, LINK_COMMAND, "fault 2", strlen("fault 2"));
    link_session_send(session, LINK_STEP, NULL, 0);
    const char *program =
        base_arena_format(test_arena(), "/proc/%d/exe", link_session_process(session));
    STUDIO_AWAIT(!base_file_info(program).exists, (void)0);
    PLAY_AWAIT(harness, !timeline_of(harness).live);
    assert_int_equal(timeline_of(harness).shown, 500);
    assert_string_equal(harness_run(harness, "seek 123; get /crate transform.translation.x"),
                        "246");
    size_t count;
    assert_contains(link_recording_marks(play_recording(harness->editor), &count)->text, "SIGABRT");
    harness_destroy(harness);
}

static LinkSystem system_named(const Harness *harness, const char *name) {
    size_t count;
    const LinkSystem *systems = link_recording_systems(play_recording(harness->editor), &count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(systems[i].name, name) == 0) {
            return systems[i];
        }
    }
    fail_msg("there is no system %s", name);
    return (LinkSystem){0};
}

TEST(systems_are_described_stepped_and_disabled) {
    Harness *harness = play_open("systems");
    play_begin(harness, true);
    LinkSystem move = system_named(harness, "move");
    assert_string_equal(move.reads, "mover");
    assert_string_equal(move.writes, "transform");
    assert_int_equal(move.matches, 1);

    size_t count;
    const LinkSystem *systems = link_recording_systems(play_recording(harness->editor), &count);
    for (; strcmp(systems->name, "move") != 0; systems++) {
        editor_invoke(harness->editor, "step-system");
    }
    PLAY_AWAIT(harness, system_named(harness, "move").next);
    assert_string_equal(crate_x(harness), "0");
    harness_run(harness, "step-system");
    PLAY_AWAIT(harness, system_named(harness, "engine:animation").next);
    assert_string_equal(crate_x(harness), "2");
    assert_true(system_named(harness, "move").seconds > 0);
    harness_run(harness, "step");
    PLAY_AWAIT(harness, system_named(harness, "engine:input").next);
    assert_int_equal(timeline_of(harness).last, 1);

    play_enable_system(harness->editor, "move", false);
    step(harness, 2);
    assert_true(system_named(harness, "move").disabled);
    assert_string_equal(crate_x(harness), "2");
    play_enable_system(harness->editor, "move", true);
    step(harness, 1);
    assert_string_equal(crate_x(harness), "4");
    harness_destroy(harness);
}

static int only_game(void) {
    size_t count;
    const DoorEntry *games = platform_doors_list(test_arena(), &count);
    return count == 1 ? games->process : 0;
}

TEST(an_editor_attaches_to_a_game_that_runs_on_its_own_and_leaves_it_running) {
    setenv("XDG_RUNTIME_DIR", test_path(""), true);
    Harness *harness = harness_create(&(HarnessDesc){0});
    const char *program = TEST_BINARY_DIR "/bin/orrery";
    const char *arguments[] = {program, "play", play_make_project("alone"), "--headless", NULL};
    Child *child = platform_child_start(&(ChildDesc){arguments, .shared_size = 1}, NULL);
    PLAY_AWAIT(harness, only_game());
    struct stat folder;
    assert_int_equal(stat(test_path("orrery"), &folder), 0);
    assert_int_equal(folder.st_mode & 0777, 0700);

    harness_run(harness, "attach");
    PLAY_AWAIT(harness, timeline_of(harness).last > timeline_of(harness).first + 3);
    assert_int_equal(timeline_of(harness).source, PLAY_ATTACHED);
    assert_contains(harness_run(harness, "blame /crate transform.translation"), "\tmove\t");
    harness_run(harness, "pause");
    harness_run(harness, "set /crate mover.speed 5");
    await_edits(harness);
    uint64_t left_at = timeline_of(harness).last;
    driver_click(harness->driver, "Banner/Detach");
    assert_int_equal(timeline_of(harness).source, PLAY_NO_SOURCE);

    play_attach(harness->editor, only_game());
    PLAY_AWAIT(harness, timeline_of(harness).shown > left_at + 1);
    assert_string_equal(harness_run(harness, "get /crate mover.speed"), "5");
    harness_run(harness, "game fault 2");
    PLAY_AWAIT(harness, !timeline_of(harness).live);
    assert_string_equal(harness_run(harness, "get /crate mover.speed"), "5");
    platform_child_destroy(child);
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_past_is_shown_and_play_goes_on_from_it),
        cmocka_unit_test(a_tick_keeps_the_structs_that_it_had_and_can_be_resumed_with_new_ones),
        cmocka_unit_test(a_stopped_game_can_be_looked_through_without_losing_its_edits),
        cmocka_unit_test(no_tick_is_lost_while_the_editor_is_away_nor_in_a_crash),
        cmocka_unit_test(systems_are_described_stepped_and_disabled),
        cmocka_unit_test(an_editor_attaches_to_a_game_that_runs_on_its_own_and_leaves_it_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
