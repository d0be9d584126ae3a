#include "base/file.h"
#include "base/json.h"
#include "link/build.h"
#include "support/test.h"

static const char *write_in(const char *project, const char *name, const char *text) {
    return test_write(base_arena_format(test_arena(), "%s/%s", project, name), text);
}

static const char *make_project(const char *name, const char *code) {
    write_in(name, "project.orrery",
             base_arena_format(test_arena(), "{\"version\": 1, \"code\": %s}", code));
    return test_path(name);
}

/// Returns the module's path.
static const char *expect_build(const char *root, size_t compiled) {
    LinkBuild build;
    OrrError error;
    if (!link_build(root, NULL, &build, &error)) {
        fail_msg("%s\n%s", error.message, base_buffer_text(&build.output));
    }
    assert_int_equal(build.compiled, compiled);
    assert_true(base_file_info(build.module).exists);
    const char *module = base_arena_format(test_arena(), "%s", build.module);
    link_build_free(&build);
    return module;
}

static void expect_failure(const char *root, const char *message) {
    LinkBuild build;
    OrrError error;
    assert_false(link_build(root, NULL, &build, &error));
    assert_contains(error.message, message);
    link_build_free(&build);
}

TEST(only_what_changed_is_compiled) {
    const char *root = make_project("a game", "{}");
    write_in("a game", "src/my $peed.h", "#define SPEED 1\n");
    write_in("a game", "src/a.c", "#include <orrery/world.h>\nint a(void) { return 0; }\n");
    write_in("a game", "src/deep/b.c", "#include \"my $peed.h\"\nint b(void) { return SPEED; }\n");
    const char *first = expect_build(root, 2);
    assert_string_equal(expect_build(root, 0), first);

    write_in("a game", "src/my $peed.h", "#define SPEED 2\n");
    const char *second = expect_build(root, 1);
    assert_string_not_equal(second, first);

    base_file_remove(test_path("a game/src/a.c"), NULL);
    assert_string_not_equal(expect_build(root, 0), second);
    make_project("a game", "{\"flags\": [\"-DOTHER\"]}");
    expect_build(root, 1);
}

TEST(an_error_has_its_file_and_line_until_it_is_fixed) {
    const char *root = make_project("broken", "{}");
    write_in("broken", "src/game.c", "int f(void) {\n    return nothing; // a: error: b\n}\n");
    for (int attempt = 0; attempt < 2; attempt++) {
        LinkBuild build;
        assert_false(link_build(root, NULL, &build, NULL));
        assert_null(build.module);
        const LinkDiagnostic *first = &build.diagnostics.items[0];
        assert_int_equal(first->level, LOG_ERROR);
        assert_string_equal(first->file, "src/game.c");
        assert_int_equal(first->line, 2);
        assert_int_equal(first->column, 12);
        assert_contains(first->message, "nothing");
        BASE_EACH (other, &build.diagnostics) {
            assert_true(other == first || other->level != LOG_ERROR);
        }
        link_build_free(&build);
    }
    write_in("broken", "src/game.c", "int f(void) { return 0; }\n");
    expect_build(root, 1);
}

TEST(the_project_file_adds_sources_flags_libraries_and_sanitizers) {
    const char *root = make_project(
        "extras", "{\"sources\": [\"vendor/noise.c\"], \"flags\": [\"-Ivendor/include\"],"
                  " \"libraries\": [\"dl\"], \"sanitizers\": [\"undefined\"]}");
    write_in("extras", "vendor/include/noise.h", "int noise(void);\n");
    write_in("extras", "vendor/noise.c", "#include <noise.h>\nint noise(void) { return 4; }\n");
    expect_build(root, 1);
    JsonValue *commands =
        base_json_load(test_arena(), test_path("extras/compile_commands.json"), NULL);
    assert_int_equal(base_json_count(commands), 1);
    assert_contains(base_json_format(test_arena(), commands), "-fsanitize=undefined");
    assert_contains(base_json_format(test_arena(), commands), "vendor/noise.c");

    make_project("extras", "{\"sources\": [\"vendor\"], \"flags\": [\"-Ivendor/include\"],"
                           " \"libraries\": [\"no_such_library\"]}");
    LinkBuild build;
    assert_false(link_build(root, NULL, &build, NULL));
    assert_contains(build.diagnostics.items[0].message, "no_such_library");
    link_build_free(&build);
}

TEST(faulty_settings_are_named) {
    expect_failure(make_project("typo", "{\"flag\": []}"), "no setting \"flag\"");
    expect_failure(make_project("typo", "{\"flags\": \"-g\"}"), "should be an array");
    expect_failure(make_project("typo", "{\"sources\": [\"gone.c\"]}"), "gone.c is missing");
}

TEST(a_project_without_code_is_left_alone) {
    const char *root = make_project("art", "{}");
    assert_false(link_project_has_code(root));
    LinkBuild build;
    assert_true(link_build(root, NULL, &build, NULL));
    assert_null(build.module);
    assert_false(base_file_info(test_path("art/compile_commands.json")).exists);
    link_build_free(&build);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_changed_is_compiled),
        cmocka_unit_test(an_error_has_its_file_and_line_until_it_is_fixed),
        cmocka_unit_test(the_project_file_adds_sources_flags_libraries_and_sanitizers),
        cmocka_unit_test(faulty_settings_are_named),
        cmocka_unit_test(a_project_without_code_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
