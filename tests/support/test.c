#define _GNU_SOURCE
#include "support/test.h"

#include "base/file.h"
#include "base/path.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Arena arena;
static const char *scratch;
static pid_t scratch_owner; ///< A forked child leaves the folder alone.

void test_check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" is not in \"%s\"\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

Arena *test_arena(void) {
    return &arena;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

static void remove_scratch(void) {
    if (getpid() == scratch_owner) {
        nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
}

const char *test_path(const char *name) {
    if (!scratch) {
        const char *parent = getenv("TMPDIR");
        scratch = mkdtemp(base_path_join(&arena, parent ? parent : "/tmp", "orrery-test-XXXXXX"));
        BASE_ASSERT(scratch);
        scratch_owner = getpid();
        atexit(remove_scratch);
        setenv("XDG_CONFIG_HOME", base_path_join(&arena, scratch, "config"), true);
        setenv("XDG_STATE_HOME", base_path_join(&arena, scratch, "state"), true);
        setenv("XDG_CACHE_HOME", base_path_join(&arena, scratch, "cache"), true);
        // Compiled shaders stay with the build, or every test would make them again.
        setenv("MESA_SHADER_CACHE_DIR", TEST_BINARY_DIR "/../shader-cache", false);
    }
    return base_path_join(&arena, scratch, name);
}

const char *test_write(const char *name, const char *text) {
    const char *path = test_path(name);
    OrrError error;
    assert_ok(base_folder_create(base_path_folder(&arena, path), &error), &error);
    assert_ok(base_file_write(path, text, strlen(text), &error), &error);
    return path;
}

const char *test_read(const char *path) {
    Buffer contents = {0};
    OrrError error;
    assert_ok(base_file_read(path, &contents, &error), &error);
    const char *text = base_arena_copy(&arena, contents.data, contents.size);
    base_buffer_free(&contents);
    return text;
}

const char *test_asset(const char *name) {
    const char *folder = getenv("ORRERY_TEST_ASSETS");
    return folder && folder[0] ? base_path_join(&arena, folder, name) : NULL;
}
