/// Plays the sample game with recorded input.
#include "base/math.h"
#include "platform/process.h"
#include "program.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

/// It walks into the crate ahead, pushes it for a while, stops, and jumps.
#define INPUT "version 1\n10 W 1\n130 W 0\n160 Space 1\n161 Space 0\n"

enum { WALKING = 40, IN_THE_AIR = 172, LANDED = 260 };

/// A copy, since playing builds its code.
static void copy_sample(const char *name) {
    const char *sample = TEST_BINARY_DIR "/share/orrery/samples/yard";
    const char *arguments[] = {"cp", "-R", sample, test_path(name), NULL};
    ProcessResult result;
    OrrError error;
    assert_ok(platform_process_run(&(ProcessDesc){arguments}, &result, &error), &error);
    assert_int_equal(result.status, 0);
    platform_process_result_free(&result);
    test_write("input.txt", INPUT);
}

static const char *play(const char *project, int ticks, const char *threads, const char *script) {
    Outcome outcome =
        ORRERY("play", project, "--headless", "--input", "input.txt", "--threads", threads,
               "--ticks", base_arena_format(test_arena(), "%d", ticks), "-c", script);
    assert_null(strstr(outcome.errors, "warning"));
    assert_int_equal(outcome.status, 0);
    return outcome.output;
}

static const char *next_line(const char **text) {
    size_t length = strcspn(*text, "\n");
    assert_int_not_equal(length, 0);
    const char *line = base_arena_copy(test_arena(), *text, length);
    *text += length + 1;
    return line;
}

static float next_number(const char **text) {
    return strtof(next_line(text), NULL);
}

static void check_the_run(const char *project) {
    const char *state = play(project, WALKING, "1",
                             "get /Hero transform.translation.z; get /Hero character.grounded;"
                             "get /Crates/Near transform.translation.z; get /Beacon emitter.time");
    assert_float_equal(next_number(&state), 3 - 4 * 0.5f, 0.1f);
    assert_string_equal(next_line(&state), "true");
    assert_float_equal(next_number(&state), -1, 0.01f);
    assert_float_equal(next_number(&state), WALKING / 60.0f, 0.02f);

    state = play(project, IN_THE_AIR, "1",
                 "get /Hero transform.translation.y; get /Hero/Body/Sound emitter");
    assert_float_equal(next_number(&state), 5.5f * 0.2f - 9.81f * 0.2f * 0.2f / 2, 0.05f);
    const char *emitter = next_line(&state);
    assert_contains(emitter, "\"sound\":\"sounds/jump.wav\"");
    assert_contains(emitter, "\"playing\":true");
    assert_contains(emitter, "\"positional\":true");

    const char *script = "get /Hero transform.translation.y; get /Hero hero.jumps;"
                         "get /Crates/Near transform.translation.z; hash";
    state = play(project, LANDED, "1", script);
    assert_string_equal(play(project, LANDED, "4", script), state);
    assert_float_equal(next_number(&state), 0, 0.05f);
    assert_string_equal(next_line(&state), "1");
    assert_true(next_number(&state) < -2);
}

TEST(the_hero_walks_pushes_a_crate_and_jumps_with_a_sound) {
    copy_sample("yard");
    check_the_run("yard");
}

TEST(a_gem_is_collected_once_and_goes) {
    copy_sample("gems");
    test_write("input.txt", "version 1\n0 A 1\n60 A 0\n");
    const char *output = play("gems", 90, "1", "get /Hero hero.gems; tree /Gems");
    assert_string_equal(next_line(&output), "1");
    assert_contains(output, "/Gems/Tower");
    assert_null(strstr(output, "/Gems/Path"));
}

TEST(the_knight_does_the_same_and_moves_its_legs) {
    const char *knight = test_asset("kits/kaykit-adventurers/Knight.glb");
    if (!knight) {
        skip();
    }
    copy_sample("castle");
    const char *script = base_arena_format(
        test_arena(),
        "delete /Hero/Body; instantiate \"%s\" /Hero/Body; add /Hero/Body animator;"
        "set /Hero hero.body /Hero/Body; save",
        knight);
    assert_int_equal(ORRERY("edit", "castle", "-c", script).status, 0);
    check_the_run("castle");

    script = "get /Hero/Body animator.clip;"
             "get /Hero/Body/Rig/root/hips/upperleg.l transform.rotation.x";
    const char *early = play("castle", WALKING - 10, "1", script);
    const char *late = play("castle", WALKING, "1", script);
    assert_contains(next_line(&early), "Running_A");
    assert_contains(next_line(&late), "Running_A");
    assert_true(fabsf(next_number(&early) - next_number(&late)) > 0.01f);
    assert_contains(play("castle", IN_THE_AIR, "1", script), "Jump_Idle");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hero_walks_pushes_a_crate_and_jumps_with_a_sound),
        cmocka_unit_test(a_gem_is_collected_once_and_goes),
        cmocka_unit_test(the_knight_does_the_same_and_moves_its_legs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
