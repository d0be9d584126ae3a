#include "editor/play_support.h"

#define AWAIT_CONSOLE(harness, text) PLAY_AWAIT(harness, strstr(play_console(harness), text))

static bool is_alive(int process) {
    return base_file_info(base_arena_format(test_arena(), "/proc/%d", process)).exists;
}

/// Runs one sound tick, and then lets the game go on with the fault. Returns its process.
static int play_into(Harness *harness, int fault) {
    play_begin(harness, true);
    play_step(harness);
    int process = link_session_process(editor_play(harness->editor)->session);
    assert_true(is_alive(process));
    harness_run(harness, base_arena_format(test_arena(), "game fault %d; pause", fault));
    return process;
}

static void expect_crash(Harness *harness, int fault, const char *signal, const char *place) {
    uint64_t hash = play_document_hash(harness);
    play_into(harness, fault);
    PLAY_AWAIT(harness, editor_play(harness->editor)->stage == PLAY_ENDED);
    driver_settle(harness->driver);
    assert_contains(driver_value(harness->driver, "Banner/Message"), signal);
    assert_contains(driver_value(harness->driver, "Banner/Message"), "system \"faults\"");
    assert_contains(play_console(harness), place);
    assert_string_equal(harness_run(harness, "get /crate transform.translation"), "[2,0,0]");
    harness_screenshot(harness, "play-crash");
    driver_click(harness->driver, "Banner/Stop");
    assert_int_equal(play_document_hash(harness), hash);
}

TEST(a_crash_names_the_signal_system_and_line_and_leaves_the_last_state) {
    Harness *harness = play_open("crashes");
    harness_run(harness, "create /unsaved");
    expect_crash(harness, 1, "SIGSEGV", "misbehave at src/game.c:5\n    faults at src/game.c:15");
    expect_crash(harness, 2, "SIGABRT", "misbehave at src/game.c:6");
    expect_crash(harness, 4, "SIGSEGV", "misbehave at src/game.c:8 (");
    harness_destroy(harness);
}

TEST(a_hang_is_located_and_can_be_stopped) {
    Harness *harness = play_open("hangs");
    uint64_t hash = play_document_hash(harness);
    int process = play_into(harness, 3);
    AWAIT_CONSOLE(harness, "misbehave at src/game.c:7");
    assert_contains(driver_value(harness->driver, "Banner/Message"),
                    "isn't responding in the system \"faults\"");
    driver_press(harness->driver, "F8");
    assert_false(is_alive(process));
    assert_int_equal(play_document_hash(harness), hash);
    harness_destroy(harness);
}

static void expect_last_recording(Harness *harness) {
    harness_run(harness, "show-last-recording");
    PLAY_AWAIT(harness, play_timeline(harness->editor).source == PLAY_FILE);
    assert_string_equal(harness_run(harness, "seek 1; get /crate transform.translation.x"), "2");
    play_stop(harness);
}

TEST(a_hang_in_a_parallel_system_is_told_from_slow_work_of_the_engine) {
    Harness *harness = play_open("slow");
    test_write("slow/src/game.c",
               "#include <orrery/orrery.h>\n#include <unistd.h>\n"
               "static void load(OrrGame *game) { for (int i = 0; i < 26; i++) usleep(100000); }\n"
               "static void spin(const OrrStep *step) { for (;;) pause(); }\n"
               "void orr_game_register(OrrGame *game) {\n"
               "orr_game_add_system(game, ORR_START, \"engine:load\", load);\n"
               "orr_game_add_parallel_system(game, ORR_UPDATE,\n"
               "&(OrrSystemDesc){\"spin\", {{{ORR_TRANSFORM}}}, spin});\n}\n");
    play_begin(harness, false);
    AWAIT_CONSOLE(harness, "isn't responding");
    assert_contains(play_console(harness), "isn't responding in the system \"spin\"");
    harness_destroy(harness);
}

TEST(a_game_that_destroys_its_world_or_quits_is_stopped) {
    Harness *harness = play_open("ends");
    uint64_t hash = play_document_hash(harness);
    play_into(harness, 5);
    AWAIT_CONSOLE(harness, "it destroyed its scene");
    assert_int_equal(editor_play(harness->editor)->stage, PLAY_IDLE);
    expect_last_recording(harness);

    play_into(harness, 6);
    AWAIT_CONSOLE(harness, "The game has quit");
    assert_contains(play_console(harness), "printed\n");
    assert_contains(play_console(harness), "logged\n");
    expect_last_recording(harness);
    assert_int_equal(play_document_hash(harness), hash);
    harness_destroy(harness);
}

TEST(saving_reloads_and_code_that_fails_to_compile_leaves_the_old_running) {
    Harness *harness = play_open("reloads");
    uint64_t hash = play_document_hash(harness);
    play_begin(harness, true);
    play_step(harness);
    play_write_game("reloads", "flaot speed;", "FIELD(speed, ORR_F32)", 1);
    AWAIT_CONSOLE(harness, "\nsrc/game.c:16:24: unknown type name");
    assert_contains(driver_value(harness->driver, "Banner/Message"), "doesn't build");
    harness_screenshot(harness, "play-error");
    play_step(harness);

    play_write_game("reloads", "float speed;", "FIELD(speed, ORR_F32)", 100);
    AWAIT_CONSOLE(harness, "Reloaded");
    play_step(harness);
    assert_string_equal(harness_run(harness, "get /crate transform.translation"), "[204,0,0]");
    play_stop(harness);
    assert_int_equal(play_document_hash(harness), hash);

    test_write("reloads/src/game.c", "void orr_game_register(void) {\n__builtin_trap(); }\n");
    driver_click(harness->driver, "Toolbar/Play");
    AWAIT_CONSOLE(harness, "orr_game_register at src/game.c:2");
    PLAY_AWAIT(harness, editor_play(harness->editor)->stage == PLAY_IDLE);
    assert_int_equal(play_document_hash(harness), hash);
    harness_destroy(harness);
}

TEST(structs_that_change_during_play_keep_their_values) {
    Harness *harness = play_open("structs");
    harness_run(harness, "set /crate mover.speed 3");
    uint64_t hash = play_document_hash(harness);
    play_begin(harness, true);
    harness_select(harness, "/crate");
    harness_run(harness, "set /crate mover.speed 4");
    play_step(harness);
    play_write_game("structs", "float spin[3]; int laps; float speed;",
                    "FIELD(spin, ORR_VEC3), FIELD(laps, ORR_I32), FIELD(speed, ORR_F32)", 1);
    PLAY_AWAIT(harness, driver_exists(harness->driver, "Inspector/Mover/Laps"));
    assert_contains(play_console(harness), "components have changed");
    play_step(harness);
    assert_string_equal(harness_run(harness, "get /crate transform.translation"), "[8,0,0]");
    assert_int_equal(play_document_hash(harness), hash);

    play_stop(harness);
    assert_int_equal(play_document_hash(harness), hash);
    assert_string_equal(harness_run(harness, "get /crate mover.laps; get /crate mover.speed;"
                                             "undo; get /crate mover.speed"),
                        "0\n3\n2");
    driver_click(harness->driver, "Play Edits/Keep All");
    assert_string_equal(harness_run(harness, "get /crate mover.speed"), "4");
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_names_the_signal_system_and_line_and_leaves_the_last_state),
        cmocka_unit_test(a_hang_is_located_and_can_be_stopped),
        cmocka_unit_test(a_hang_in_a_parallel_system_is_told_from_slow_work_of_the_engine),
        cmocka_unit_test(a_game_that_destroys_its_world_or_quits_is_stopped),
        cmocka_unit_test(saving_reloads_and_code_that_fails_to_compile_leaves_the_old_running),
        cmocka_unit_test(structs_that_change_during_play_keep_their_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
