/// The short form of tools/fuzz: each target's seeds, the inputs in regressions/ that once broke
/// it, and the same few mutations of those every time.
#define _GNU_SOURCE
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "fuzz/fuzz.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MUTATIONS = 100 };

static void mutate(Buffer *input, uint64_t *random) {
    static const uint32_t edges[] = {0, 1, 0x7f, 0xff, 0xffff, INT32_MAX, 0x7fc00000, UINT32_MAX};
    size_t at = base_random_below(random, (uint32_t)input->size), left = input->size - at;
    size_t from = base_random_below(random, (uint32_t)input->size);
    uint32_t choice = base_random_below(random, 8);
    if (choice < 4 && fuzz_mutate_values(input, random)) {
        return;
    }
    if (choice < 5) {
        input->data[at] = (char)base_random(random);
    } else if (choice == 5) {
        memcpy(input->data + at, &edges[from % ORR_COUNT(edges)], BASE_MIN(left, sizeof *edges));
    } else if (choice == 6) {
        memmove(input->data + at, input->data + from,
                BASE_MIN(8, input->size - BASE_MAX(at, from)));
    } else {
        input->size = at + 1;
    }
}

/// Leaves the input in a file, in case the process doesn't survive it.
static bool run_input(const FuzzTarget *target, const Buffer *input) {
    fuzz_write(test_path("last input"), input->data, input->size);
    return fuzz_run(target, input->data, input->size);
}

static void keep_last_input(const FuzzTarget *target) {
    const char *kept = base_arena_format(test_arena(), TEST_BINARY_DIR "/fault-%s", target->name);
    Buffer input = {0};
    if (base_file_read(test_path("last input"), &input, NULL)) {
        print_error("To see it again: tools/fuzz %s %s\n", target->name,
                    fuzz_write(kept, input.data, input.size));
    }
    base_buffer_free(&input);
}

static void run_mutations(const FuzzTarget *target, const FuzzSeeds *inputs) {
    uint64_t random = 1;
    for (size_t i = 0; i < TEST_SEEDS(MUTATIONS); i++) {
        const Buffer *original = &inputs->items[i % inputs->count];
        Buffer input = {0};
        base_buffer_append(&input, original->data, original->size);
        for (size_t changes = 0; input.size && changes <= i % 3; changes++) {
            mutate(&input, &random);
        }
        run_input(target, &input);
        base_buffer_free(&input);
    }
}

static void add_regressions(const FuzzTarget *target, FuzzSeeds *inputs) {
    const char *folder =
        base_path_join(test_arena(), TEST_SOURCE_DIR "/tests/fuzz/regressions", target->name);
    FolderListing listing;
    base_folder_list(test_arena(), folder, &listing, NULL);
    for (size_t i = 0; i < listing.count; i++) {
        fuzz_sow_file(inputs, base_path_join(test_arena(), folder, listing.entries[i].name));
    }
}

/// Without confinement, it runs only the inputs that are kept here.
static int replay(const FuzzTarget *target) {
    bool is_confined = fuzz_confine(NULL);
    FuzzSeeds inputs = {0};
    target->sow(&inputs);
    size_t seed_count = inputs.count;
    add_regressions(target, &inputs);
    for (size_t i = 0; i < inputs.count; i++) {
        if (!run_input(target, &inputs.items[i]) && i < seed_count) {
            base_panic("seed %zu is refused, so the target no longer reaches its parser", i);
        }
    }
    if (is_confined) {
        run_mutations(target, &inputs);
    }
    fuzz_seeds_free(&inputs);
    return is_confined ? 0 : TEST_SKIPPED;
}

static int try_to_escape(const FuzzTarget *script) {
    if (!fuzz_confine(NULL)) {
        return TEST_SKIPPED;
    }
    const char *beyond =
        base_arena_format(test_arena(), "%s.gltf", base_path_absolute(test_arena(), ".."));
    const char *text = base_arena_format(test_arena(), "save \"%s\"", beyond);
    BASE_ASSERT(fuzz_run(script, "save inside.gltf", strlen("save inside.gltf")));
    BASE_ASSERT(!fuzz_run(script, text, strlen(text)) && !base_file_info(beyond).exists);
    execl("/bin/false", "false", (char *)NULL);
    return 0;
}

/// Confinement can't be undone, and a crash should fail just one test.
static void run_in_child(int (*run)(const FuzzTarget *target), const FuzzTarget *target) {
    fuzz_empty_folder(".");
    remove(test_path("last input"));
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        for (int number = SIGILL; number <= SIGSEGV; number++) {
            signal(number, SIG_DFL); // Or cmocka would go on to the next test in here.
        }
        exit(run(target));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (WIFEXITED(status) && WEXITSTATUS(status) == TEST_SKIPPED) {
        skip();
    }
    if (status) {
        keep_last_input(target);
        fail();
    }
}

static void survives_its_inputs(void **target) {
    run_in_child(replay, *target);
}

TEST(a_target_can_neither_write_outside_its_folder_nor_start_a_program) {
    run_in_child(try_to_escape, &(FuzzTarget){"script", fuzz_script});
}

int main(void) {
    fuzz_start();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_can_neither_write_outside_its_folder_nor_start_a_program),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
        const struct CMUnitTest one[] = {
            {target->name, survives_its_inputs, .initial_state = (void *)target}};
        failures += cmocka_run_group_tests(one, NULL, NULL);
    }
    return failures != 0;
}
