#include "base/file.h"
#include "platform/library.h"
#include "platform/process.h"
#include "support/test.h"

/// As a build does, it puts a new file in the old one's place.
static const char *compile(const char *code) {
    const char *path = test_path("code.so");
    const char *arguments[] = {"cc", "-shared", "-fPIC", test_write("code.c", code),
                               "-o", path,      NULL};
    ProcessResult result;
    OrrError error;
    assert_ok(base_file_remove(path, &error), &error);
    assert_ok(platform_process_run(&(ProcessDesc){arguments}, &result, &error), &error);
    assert_int_equal(result.status, 0);
    platform_process_result_free(&result);
    return path;
}

TEST(a_rebuilt_library_loads_beside_the_old_ones) {
    Library *libraries[3];
    OrrError error;
    for (int i = 0; i < 3; i++) {
        const char *code = base_arena_format(test_arena(), "int answer(void) { return %d; }", i);
        libraries[i] = platform_library_open(compile(code), &error);
        assert_ok(libraries[i], &error);
    }
    for (int i = 0; i < 3; i++) {
        assert_int_equal(((int (*)(void))platform_library_find(libraries[i], "answer"))(), i);
        assert_true(platform_library_find(libraries[i], "question") == NULL);
        platform_library_close(libraries[i]);
    }
}

TEST(a_missing_symbol_is_named_on_opening) {
    OrrError error;
    assert_null(
        platform_library_open(compile("void gone(void); void f(void) { gone(); }"), &error));
    assert_contains(error.message, "code.so: undefined symbol: gone");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rebuilt_library_loads_beside_the_old_ones),
        cmocka_unit_test(a_missing_symbol_is_named_on_opening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
