/// Kills a whole editor in the middle of its work, and looks at what is left.
///
/// Each round is first rehearsed, which gives the hash after every step. The editor then does the
/// same under ptrace, and dies as it is about to make its Nth change to the file system.
#define _GNU_SOURCE
#include "base/disk.h"
#include "base/hash.h"
#include "edit/journal.h"
#include "faults/soak.h"
#include "gltf/gltf.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STEP_COUNT = 12, ROUNDS_TO_A_SCENE = 5, MOST_CALLS = 70 };

typedef struct Round {
    const char *path;
    char steps[STEP_COUNT][200];     ///< Commands. An empty one is Ctrl+S.
    uint64_t hashes[STEP_COUNT + 1]; ///< After that many steps.
    volatile size_t done;            ///< The editor counts them here.
    volatile bool recovering;
} Round;

typedef struct Tally {
    size_t in_save, in_edit, in_recovery, between;
    size_t old_versions, new_versions; ///< Left by a kill in a save that had something to write.
} Tally;

// The rehearsal

/// Brushes and terrain make geometry, so that most saves have buffers to write and to sweep.
static void invent(char *step, size_t size, const OrrWorld *world, uint64_t *random) {
    static const char *const patterns[] = {
        "brush /b# box add",
        "brush /b# cylinder add",
        "create /s# sphere",
        "push-face @ top 0.#",
        "push-face @ left 0.#",
        "terrain-raise /land 4 0.# 0,0",
        "set @ transform.translation.x 0.#",
        "rename @ n#",
        "duplicate @",
        "group @",
        "delete @",
        "undo",
        "undo",
        "redo",
    };
    Buffer text = {0};
    soak_fill(&text, patterns[base_random_below(random, ORR_COUNT(patterns))], world, random);
    snprintf(step, size, "%s", base_buffer_text(&text));
    base_buffer_free(&text);
}

static void rehearse(Round *round, uint64_t *random) {
    EditDocument *document = soak_open(round->path);
    round->hashes[0] = soak_hash(document);
    for (size_t i = 0; i < STEP_COUNT; i++) {
        char *step = round->steps[i];
        *step = '\0';
        for (bool done = i && base_random_below(random, 4) == 0; !done;) {
            invent(step, sizeof round->steps[i], edit_document_world(document), random);
            done = soak_try(document, step, NULL);
        }
        round->hashes[i + 1] = soak_hash(document);
    }
    edit_document_close(document);
}

// The editor

static void work(Round *round) {
    Harness *harness = harness_create(&(HarnessDesc){
        round->path, .journal = true, .editor.config_folder = test_path("settings")});
    assert_int_equal(ptrace(PTRACE_TRACEME, 0, NULL, NULL), 0);
    raise(SIGSTOP);
    if (round->recovering) {
        driver_click(harness->driver, "Recover Unsaved Work/Recover");
    }
    for (; !round->recovering && round->done < STEP_COUNT; round->done++) {
        if (*round->steps[round->done]) {
            harness_run(harness, round->steps[round->done]);
        } else {
            driver_press(harness->driver, "Ctrl+S");
            assert_false(edit_document_modified(harness_document(harness)));
        }
    }
    raise(SIGKILL);
}

static bool is_about_to_change_files(pid_t editor) {
    struct __ptrace_syscall_info call;
    if (ptrace(PTRACE_GET_SYSCALL_INFO, editor, sizeof call, &call) <= 0 ||
        call.op != PTRACE_SYSCALL_INFO_ENTRY) {
        return false;
    }
    switch (call.entry.nr) {
    case SYS_openat:
        return call.entry.args[2] & O_CREAT;
#ifdef SYS_rename
    case SYS_rename:
    case SYS_unlink:
#endif
    case SYS_renameat:
    case SYS_renameat2:
    case SYS_unlinkat:
    case SYS_write:
    case SYS_pwrite64:
    case SYS_fsync:
        return true;
    default:
        return false;
    }
}

/// Lets the editor make `calls` changes. With none, it runs freely for `seconds`.
static void run_and_kill(Round *round, unsigned calls, double seconds) {
    pid_t editor = soak_fork();
    if (!editor) {
        work(round);
    }
    int status;
    assert_true(waitpid(editor, &status, 0) == editor && WIFSTOPPED(status));
    ptrace(PTRACE_SETOPTIONS, editor, NULL, PTRACE_O_TRACESYSGOOD);
    if (!calls) {
        ptrace(PTRACE_DETACH, editor, NULL, NULL);
        base_time_sleep(seconds);
    }
    for (long signal = 0; calls && WIFSTOPPED(status);) {
        ptrace(PTRACE_SYSCALL, editor, NULL, signal);
        waitpid(editor, &status, 0);
        bool is_call = WIFSTOPPED(status) && WSTOPSIG(status) == (SIGTRAP | 0x80);
        signal = is_call ? 0 : WSTOPSIG(status);
        calls -= is_call && is_about_to_change_files(editor);
    }
    if (WIFSTOPPED(status)) {
        kill(editor, SIGKILL);
        waitpid(editor, &status, 0);
    }
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

// What is left

static void check_file(const Round *round, const EditDocument *document, Tally *tally) {
    size_t saved = round->done;
    while (saved && *round->steps[saved - 1]) {
        saved--;
    }
    bool in_save = round->done < STEP_COUNT && !*round->steps[round->done];
    uint64_t old = round->hashes[saved], new = in_save ? round->hashes[round->done] : old;
    uint64_t hash = soak_hash(document);
    if (hash != old && hash != new) {
        fail_msg("the file is neither the old version nor the new");
    }
    assert_int_equal(gltf_warnings(edit_document_file(document)).count, 0);
    tally->old_versions += old != new &&hash == old;
    tally->new_versions += old != new &&hash == new;
}

/// Tries every journal that would be offered.
static void check_journals(const Round *round) {
    uint64_t completed = round->hashes[round->done];
    uint64_t under_way = round->hashes[BASE_MIN(round->done + 1, STEP_COUNT)];
    Arena arena = {0};
    EditRecovery *found;
    size_t count = edit_recovery_find(&arena, round->path, &found);
    for (size_t i = 0; i < BASE_MAX(count, 1); i++) {
        EditDocument *document = soak_open(round->path);
        if (i < count && !edit_recovery_was_saved(document, &found[i])) {
            OrrError error;
            assert_ok(edit_recovery_apply(document, &found[i], &error), &error);
        }
        if (soak_hash(document) != completed && soak_hash(document) != under_way) {
            fail_msg("a completed edit is lost");
        }
        edit_document_close(document);
    }
    base_arena_free(&arena);
}

static bool has_work_to_recover(const Round *round, const EditDocument *document) {
    EditRecovery *found;
    return edit_recovery_find(test_arena(), round->path, &found) &&
           !edit_recovery_was_saved(document, found);
}

static void play_round(Round *round, uint64_t *random, Tally *tally) {
    rehearse(round, random);
    unsigned calls = base_random_below(random, 5) ? 1 + base_random_below(random, MOST_CALLS) : 0;
    run_and_kill(round, calls, base_random_between(random, 0, 0.05f));
    bool finished = round->done == STEP_COUNT;
    ++*(finished                     ? &tally->between
        : *round->steps[round->done] ? &tally->in_edit
                                     : &tally->in_save);

    EditDocument *document = soak_open(round->path);
    check_file(round, document, tally);
    round->recovering = base_random_below(random, 6) == 0 && has_work_to_recover(round, document);
    edit_document_close(document);
    if (round->recovering) {
        run_and_kill(round, 1 + base_random_below(random, 6), 0);
        tally->in_recovery++;
    }
    check_journals(round);
    base_file_remove_all(edit_journal_folder(test_arena()));
}

static const char *make_scene(const char *extension) {
    base_file_remove_all(test_path("project"));
    test_write("project/project.orrery", "{\"version\": 1}");
    const char *path = test_path(base_arena_format(test_arena(), "project/scene%s", extension));
    EditDocument *document = soak_open(NULL);
    OrrError error;
    assert_ok(soak_try(document, "terrain-create /land flat samples=17 size=16; brush /b box add",
                       &error) &&
                  edit_document_save(document, path, false, &error),
              &error);
    edit_document_close(document);
    return path;
}

static Round *round_in_hand;
static uint64_t seed_in_hand;

static void explain_failure(int signal_number) {
    for (size_t i = 0; i < STEP_COUNT; i++) {
        const char *step = round_in_hand->steps[i];
        dprintf(STDERR_FILENO, "%s %s\n", i == round_in_hand->done ? "->" : "  ",
                *step ? step : "Ctrl+S");
    }
    dprintf(STDERR_FILENO,
            "To replay: ORRERY_SOAK_SEED=%" PRIu64 " ORRERY_SOAK_LENGTH=%d tools/soak kill\n",
            seed_in_hand, ROUNDS_TO_A_SCENE);
    signal(signal_number, SIG_DFL);
}

TEST(a_killed_editor_leaves_a_whole_scene_and_every_completed_edit) {
    Round *round = round_in_hand = soak_share(sizeof *round);
    setenv("CMOCKA_TEST_ABORT", "1", true); // So that any failure is explained.
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = explain_failure}, NULL);
    Tally tally = {0};
    uint64_t length = soak_length(TEST_SEEDS(40)), random = 0;
    const char *path = NULL;
    for (uint64_t i = 0; i < length; i++) {
        if (i % ROUNDS_TO_A_SCENE == 0) {
            random = seed_in_hand = soak_seed() + i / ROUNDS_TO_A_SCENE;
            path = make_scene(seed_in_hand % 2 ? ".gltf" : ".glb");
        }
        *round = (Round){path};
        play_round(round, &random, &tally);
    }
    printf("%" PRIu64 " kills: %zu in an edit, %zu in a save, %zu after the last step. %zu more in "
           "a recovery.\nA save that was cut short left the old version %zu times, and the new "
           "%zu.\n",
           length, tally.in_edit, tally.in_save, tally.between, tally.in_recovery,
           tally.old_versions, tally.new_versions);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_killed_editor_leaves_a_whole_scene_and_every_completed_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
