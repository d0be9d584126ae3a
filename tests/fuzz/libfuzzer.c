/// orrery-fuzz --target=NAME --folder=FOLDER [LIBFUZZER'S ARGUMENTS], which tools/fuzz runs.
///
/// It writes the target's seeds to FOLDER/corpus, and can write nowhere else but in scratch. Give
/// it absolute paths. With no target it lists them.
#include "base/file.h"
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const FuzzTarget *target;

/// libFuzzer passes over what starts with two dashes.
static const char *find_option(char **arguments, const char *start) {
    for (; *arguments; arguments++) {
        if (strncmp(*arguments, start, strlen(start)) == 0) {
            return *arguments + strlen(start);
        }
    }
    return NULL;
}

static void write_seeds(const char *folder) {
    FuzzSeeds seeds = {0};
    target->sow(&seeds);
    for (size_t i = 0; i < seeds.count; i++) {
        fuzz_write(base_arena_format(test_arena(), "%s/corpus/seed-%zu", folder, i),
                   seeds.items[i].data, seeds.items[i].size);
    }
    fuzz_seeds_free(&seeds);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count;
    const char *name = find_option(*arguments, "--target=");
    const char *folder = find_option(*arguments, "--folder=");
    for (target = fuzz_targets; target->name && !(name && strcmp(target->name, name) == 0);
         target++) {
        if (!name) {
            puts(target->name);
        }
    }
    if (!target->name) {
        exit(name ? 2 : 0);
    }
    fuzz_start();
    if (!fuzz_confine(folder)) {
        base_panic("fuzzing needs Landlock, which this kernel lacks or has turned off");
    }
    if (folder) {
        write_seeds(folder);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_run(target, data, size);
    return 0;
}

/// Takes turns with libFuzzer's own mutations.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    uint64_t random = seed;
    Buffer input = {0};
    base_buffer_append(&input, data, size);
    if (seed % 3 && fuzz_mutate_values(&input, &random) && input.size && input.size <= room) {
        size = input.size;
        memcpy(data, input.data, size);
    } else {
        size = LLVMFuzzerMutate(data, size, room);
    }
    base_buffer_free(&input);
    return size;
}
