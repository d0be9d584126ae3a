/// What every test includes: cmocka, scratch folders and the optional third-party assets.
#pragma once

#include "base/arena.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/// Defines a test. Name it for the behaviour that it checks.
#define TEST(name) static void name(__attribute__((unused)) void **state)

/// What a test program returns from main when it can't run here.
#define TEST_SKIPPED 77

/// Fails with the error's message unless the call succeeds.
#define assert_ok(call, error)                                                                     \
    do {                                                                                           \
        if (!(call)) {                                                                             \
            fail_msg("%s: %s", #call, (error)->message);                                           \
        }                                                                                          \
    } while (0)

#define assert_contains(text, part) test_check_contains(text, part, __FILE__, __LINE__)
void test_check_contains(const char *text, const char *part, const char *file, int line);

/// Freed when the program ends.
Arena *test_arena(void);
/// A path inside a folder that is this program's own, and is removed when it ends. Once this
/// has been called, the XDG base directories are in there too.
const char *test_path(const char *name);
/// Writes `text` to test_path(name), making folders as needed, and returns that path.
const char *test_write(const char *name, const char *text);
/// A file's contents, or a failed test.
const char *test_read(const char *path);
/// A path under $ORRERY_TEST_ASSETS, or NULL if that isn't set.
const char *test_asset(const char *name);

/// How many of a random test's seeds to try: all, or a quarter under the much slower sanitizers.
#ifdef TEST_SANITIZED
#define TEST_SEEDS(count) (((count) + 3) / 4)
#else
#define TEST_SEEDS(count) (count)
#endif
