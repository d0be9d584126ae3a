/// Scripts and scenes name files, so a target runs where it can do no harm.
#define _GNU_SOURCE
#include "base/file.h"
#include "base/log.h"
#include "fuzz/fuzz.h"

#include <fcntl.h>
#include <ftw.h>
#include <linux/landlock.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef ORRERY_FUZZ
#include <sanitizer/common_interface_defs.h>
#endif

/// Takes the C library's place: waiting for the disk would be most of a run.
int fsync(int fd) {
    (void)fd;
    return 0;
}

void fuzz_start(void) {
    const char *folder = test_path("work");
    BASE_ASSERT(base_folder_create(folder, NULL) && chdir(folder) == 0);
    base_log_set_echo_level(LOG_ERROR + 1);
#ifdef ORRERY_FUZZ
    // Clang's sanitizers name functions through a program, which can't be started later.
    char name[256];
    __sanitizer_symbolize_pc(__builtin_return_address(0), "%f", name, sizeof name);
#endif
}

static bool allow(long rules, const char *folder, uint64_t access) {
    struct landlock_path_beneath_attr rule = {access, open(folder, O_PATH | O_CLOEXEC)};
    bool added = syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
    close(rule.parent_fd);
    return added;
}

bool fuzz_confine(const char *also) {
    // Landlock's first version has 13 rights, and each of the next two adds one.
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    uint64_t known = ((uint64_t)1 << (12 + BASE_CLAMP(version, 1, 3))) - 1;
    uint64_t refused = known & ~(LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR);
    uint64_t writing = refused & ~LANDLOCK_ACCESS_FS_EXECUTE;
    struct landlock_ruleset_attr handled = {refused};
    long rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    bool confined = rules >= 0 && allow(rules, test_path(""), writing) &&
                    (!also || allow(rules, also, writing)) &&
                    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                    syscall(SYS_landlock_restrict_self, rules, 0) == 0;
    close((int)rules);
    return confined;
}

const char *fuzz_write(const char *name, const void *data, size_t size) {
    OrrError error;
    remove(name); // Some file systems write out a file that replaces another.
    FUZZ_REQUIRE(base_file_write(name, data, size, &error), &error);
    return name;
}

static int remove_below(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind;
    return walk->level ? remove(path) : 0;
}

void fuzz_empty_folder(const char *name) {
    BASE_ASSERT(base_folder_create(name, NULL));
    nftw(name, remove_below, 16, FTW_DEPTH | FTW_PHYS);
}

void fuzz_sow(FuzzSeeds *seeds, const void *data, size_t size) {
    base_array_push(seeds, (Buffer){0});
    base_buffer_append(&base_array_last(seeds), data, size);
}

void fuzz_sow_text(FuzzSeeds *seeds, const char *text) {
    fuzz_sow(seeds, text, strlen(text));
}

void fuzz_sow_file(FuzzSeeds *seeds, const char *name) {
    OrrError error;
    base_array_push(seeds, (Buffer){0});
    FUZZ_REQUIRE(base_file_read(name, &base_array_last(seeds), &error), &error);
}

void fuzz_seeds_free(FuzzSeeds *seeds) {
    BASE_EACH (seed, seeds) {
        base_buffer_free(seed);
    }
    base_array_free(seeds);
}
