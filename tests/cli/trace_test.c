/// Records games with the real programs, and asks the recordings what happened.
#include "link/recording.h"
#include "platform/process.h"
#include "program.h"
#include "support/test.h"

#include <string.h>

static void copy_project(const char *from, const char *name) {
    ProcessResult result;
    const char *arguments[] = {"cp", "-R", from, test_path(name), NULL};
    assert_true(platform_process_run(&(ProcessDesc){arguments}, &result, NULL) && !result.status);
    platform_process_result_free(&result);
}

static const char *output_of(Outcome outcome) {
    if (outcome.status != 0) {
        fail_msg("status %d: %s", outcome.status, outcome.errors);
    }
    return outcome.output;
}

static const char *error_of(Outcome outcome) {
    assert_int_equal(outcome.status, 1);
    return outcome.errors;
}

#define TRACE(file, script) ORRERY("trace", file, "-c", script)

TEST(blame_names_the_system_and_the_tick_of_a_planted_bug) {
    copy_project(TEST_SOURCE_DIR "/tests/games/ward", "ward");
    output_of(ORRERY("play", "ward", "--headless", "--ticks", "10000", "--record", "ward.orrec"));
    const char *lines = output_of(TRACE("ward.orrec", "blame /Dee health.points"));
    assert_contains(lines, "\n7321\tdigest\t");
    assert_contains(lines, "\t-9999\n7321\tmend\t-9999\t-9998\n");
    assert_null(strstr(output_of(TRACE("ward.orrec", "blame /Cy health.points")), "-999"));
    assert_string_equal(
        output_of(
            TRACE("ward.orrec", "seek 7321; get /Dee health.points; seek 0; get /Dee health")),
        "-9998\n{\"points\":100}\n");

    assert_contains(error_of(TRACE("ward.orrec", "seek 10001")), "has 0 to 10000");
    assert_contains(error_of(TRACE("ward.orrec", "blame /Dee health.mana")), "has health.points");
    assert_contains(error_of(TRACE("ward.orrec", "blame /Dee light.range")),
                    "no recorded tick has /Dee with light.range");
    assert_contains(error_of(TRACE("ward.orrec", "blame #abcdef")), "no recorded tick has #abcdef");
    assert_string_equal(output_of(TRACE("ward.orrec", "blame /Dee; blame /Dee name.text")), "");
    assert_contains(error_of(TRACE("ward/main.gltf", "hash")), "main.gltf: is not a recording");
    assert_contains(error_of(ORRERY("edit", "--new", "-c", "seek 1")), "there is no recording");
}

TEST(a_tick_of_the_sample_is_the_same_in_its_recording_as_in_a_run_that_ends_there) {
    copy_project(TEST_BINARY_DIR "/share/orrery/samples/courtyard", "game");
    test_write("input.txt", "version 1\n5 Enter 1\n6 Enter 0\n10 W 1\n60 Space 1\n61 Space 0\n");
    Outcome run = ORRERY("play", "game", "--headless", "--input", "input.txt", "--threads", "4",
                         "--ticks", "120", "--record", "game.orrec", "-c", "hash");
    assert_null(strstr(run.errors, "warning"));
    assert_string_equal(output_of(TRACE("game.orrec", "hash")), output_of(run));
    assert_string_equal(output_of(TRACE("game.orrec", "seek 71; hash")),
                        output_of(ORRERY("play", "game", "--headless", "--input", "input.txt",
                                         "--threads", "1", "--ticks", "71", "-c", "hash")));
    assert_contains(output_of(TRACE("game.orrec", "blame /hero/Hero transform.translation")),
                    "\tengine:physics\t[");
}

TEST(a_crash_leaves_the_recording_up_to_the_last_whole_tick) {
    output_of(ORRERY("new", "crash"));
    test_write("crash/src/game.c",
               "#include <orrery/orrery.h>\n"
               "#define DRAW orr_random_below(game, 1 << 30)\n"
               "static void run(OrrGame *game) {\n"
               "    if (orr_time_tick(game) == 4 && DRAW != DRAW)\n"
               "        orr_node_create(game, ORR_NO_ENTITY, \"clue\");\n"
               "    if (orr_time_tick(game) == 50) __builtin_trap();\n"
               "}\n"
               "static bool make(OrrGame *game, const char *const *words, size_t count,\n"
               "                 OrrError *error) {\n"
               "    return orr_node_create(game, ORR_NO_ENTITY, \"made\").index;\n"
               "}\n"
               "void orr_game_register(OrrGame *game) {\n"
               "    orr_game_add_system(game, ORR_UPDATE, \"culprit\", run);\n"
               "    orr_game_add_command(game, &(OrrCommandDesc){\"make\", .run = make});\n"
               "}\n");
    const char *errors = error_of(ORRERY("play", "crash", "--headless", "--ticks", "99", "--exec",
                                         "make", "--record", "crash.orrec"));
    assert_contains(errors, "in the system \"culprit\"");
    assert_contains(errors, "Recorded ticks 0 to 50");
    assert_string_equal(output_of(TRACE("crash.orrec", "blame /clue; blame /made")),
                        "5\tculprit\tspawned\n0\tcommand:make\tspawned\n");
    const char *draws = output_of(TRACE("crash.orrec", "blame #1 game.random_low"));
    assert_contains(draws, "5\tculprit\t");
    assert_string_equal(strchr(draws, '\n'), "\n"); // A system's draws are one write.
    LinkRecording *recording = link_recording_open(test_path("crash.orrec"), NULL, &(OrrError){0});
    size_t count;
    const LinkMark *marks = link_recording_marks(recording, &count);
    assert_int_equal(count, 1);
    assert_int_equal(marks->tick, 50);
    assert_contains(marks->text, "src/game.c:6");
    link_recording_destroy(recording);
    assert_contains(error_of(ORRERY("play", "crash", "--headless", "--record", "no/such.orrec")),
                    "no/such.orrec");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blame_names_the_system_and_the_tick_of_a_planted_bug),
        cmocka_unit_test(
            a_tick_of_the_sample_is_the_same_in_its_recording_as_in_a_run_that_ends_there),
        cmocka_unit_test(a_crash_leaves_the_recording_up_to_the_last_whole_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
