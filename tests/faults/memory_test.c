/// Plays the sample as fast as it will go, with the editor's mirror and recording attached, and
/// watches the memory of both processes.
#define _GNU_SOURCE
#include "base/hash.h"
#include "faults/soak.h"
#include "runtime/runtime.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SAMPLE_COUNT = 30, MEBIBYTE = 1 << 20, TICKS_TO_A_MOVE = 20 };
/// The ups and downs of an allocator. Over an hour this is a leak of 20 bytes a tick.
static const double allowance = 4.0 * MEBIBYTE;

/// AddressSanitizer would otherwise hoard what is freed, which looks like a leak.
#define NO_HOARDING "quarantine_size_mb=0:thread_local_quarantine_size_kb=0"
const char *sanitizer_options(void) __asm__("__asan_default_options");
const char *sanitizer_options(void) {
    return NO_HOARDING;
}

/// Its own memory: neither mapped files nor the link's ring, whose size is fixed.
static double resident_bytes(int process) {
    char line[200];
    snprintf(line, sizeof line, "/proc/%d/status", process);
    FILE *file = fopen(line, "r");
    assert_non_null(file);
    double kibibytes = 0;
    while (fgets(line, sizeof line, file)) {
        kibibytes = strncmp(line, "RssAnon:", 8) == 0 ? strtod(line + 8, NULL) : kibibytes;
    }
    fclose(file);
    assert_true(kibibytes > 0);
    return kibibytes * 1024;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// The median of the slopes between all pairs, which a few odd samples can't move, over the run.
static double growth(const double *samples) {
    double slopes[SAMPLE_COUNT * SAMPLE_COUNT / 2];
    size_t count = 0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        for (int j = 0; j < i; j++) {
            slopes[count++] = (samples[i] - samples[j]) / (i - j);
        }
    }
    qsort(slopes, count, sizeof *slopes, compare_numbers);
    return slopes[count / 2] * SAMPLE_COUNT;
}

typedef struct Player {
    Harness *harness;
    uint64_t random, next_move;
} Player;

/// Runs, jumps and uses things at random, and presses Enter on any menu that comes up.
static void move(Player *player) {
    static const Control keys[] = {26, 26, 4, 22, 7, 44, 44, 8, 225, 40}; // As USB numbers them.
    Control key = keys[base_random_below(&player->random, ORR_COUNT(keys))];
    EventKind kind = base_random_below(&player->random, 2) ? EVENT_KEY_DOWN : EVENT_KEY_UP;
    editor_push_event(player->harness->editor, &(Event){kind, .control = key});
}

static void play_until(Player *player, uint64_t tick) {
    const Play *play = editor_play(player->harness->editor);
    while (play->status.ticks < tick) {
        assert_int_equal(play->stage, PLAY_RUNNING);
        if (play->status.ticks >= player->next_move) {
            player->next_move = play->status.ticks + TICKS_TO_A_MOVE;
            move(player);
        }
        driver_step(player->harness->driver);
        base_time_sleep(0.004);
    }
}

TEST(memory_stays_flat_once_the_recording_is_full) {
    uint64_t length = soak_length(TEST_SEEDS(2400));
    setenv("ASAN_OPTIONS", NO_HOARDING, true);
    Harness *harness = harness_create(
        &(HarnessDesc){.editor = {.sample = TEST_BINARY_DIR "/share/orrery/samples/courtyard",
                                  .opens_sample = true}});
    uint64_t hash = play_document_hash(harness), budget = 1 + length / 10000;
    harness_run(harness, base_arena_format(test_arena(), "var recording.memory %" PRIu64, budget));
    play_begin(harness, false);
    Play *play = editor_play(harness->editor);
    PLAY_AWAIT(harness, strcmp(harness_run(harness, "get /title visibility.visible"), "true") == 0);
    driver_send(harness->driver, (Event){EVENT_KEY_DOWN, .control = 40});
    play_set_pace(play, false, 1000);

    Player player = {harness, soak_seed()};
    while (link_recording_span(play->recording).first == 0) {
        play_until(&player, play->status.ticks + 1);
    }
    // The profiler's rings and the allocators' pools fill too.
    play_until(&player, play->status.ticks + length / 10);
    uint64_t start = play->status.ticks;
    double editor[SAMPLE_COUNT], game[SAMPLE_COUNT];
    printf("The recording's %" PRIu64 " MiB are full.\n    tick  editor  player (MiB)\n", budget);
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        play_until(&player, start + length * (i + 1) / SAMPLE_COUNT);
        editor[i] = resident_bytes(getpid());
        game[i] = resident_bytes(link_session_process(play->session));
        printf("%8" PRIu64 " %7.1f %7.1f\n", play->status.ticks, editor[i] / MEBIBYTE,
               game[i] / MEBIBYTE);
        fflush(stdout);
    }
    printf("In %.1f minutes of play the editor grew by %.2f MiB, and the player by %.2f.\n",
           (double)length / RUNTIME_TICK_RATE / 60, growth(editor) / MEBIBYTE,
           growth(game) / MEBIBYTE);
    assert_string_equal(harness_run(harness, "get /title visibility.visible"), "false");
    play_stop(harness);
    assert_int_equal(play_document_hash(harness), hash);
    harness_destroy(harness);
    assert_true(growth(editor) < allowance);
    assert_true(growth(game) < allowance);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_stays_flat_once_the_recording_is_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
