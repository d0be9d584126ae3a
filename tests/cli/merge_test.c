/// Real `git merge`, in projects that `orrery new` made.
#include "base/file.h"
#include "base/path.h"
#include "platform/process.h"
#include "program.h"
#include "support/test.h"

#include <string.h>

static Outcome run_git(const char *project, const char *const *words) {
    const char *arguments[24] = {"env",
                                 "GIT_CONFIG_GLOBAL=/dev/null",
                                 "GIT_CONFIG_NOSYSTEM=1",
                                 "git",
                                 "-C",
                                 test_path(project),
                                 "-c",
                                 "user.name=Test",
                                 "-c",
                                 "user.email=test@example.invalid"};
    for (size_t i = 10; *words; i++) {
        arguments[i] = *words++;
    }
    ProcessResult result;
    OrrError error;
    assert_ok(platform_process_run(&(ProcessDesc){.arguments = arguments}, &result, &error),
              &error);
    Outcome outcome = {result.status,
                       base_arena_copy(test_arena(), result.output.data, result.output.size),
                       base_arena_copy(test_arena(), result.errors.data, result.errors.size)};
    platform_process_result_free(&result);
    return outcome;
}

#define GIT(project, ...) run_git(project, (const char *const[]){__VA_ARGS__, NULL})

static const char *succeed(Outcome outcome) {
    if (outcome.status) {
        fail_msg("%s%s", outcome.output, outcome.errors);
    }
    return outcome.output;
}

static void commit(const char *project, const char *scene, const char *script) {
    succeed(ORRERY("edit", scene, "-c", base_arena_format(test_arena(), "%s; save", script)));
    succeed(GIT(project, "add", "-A"));
    succeed(GIT(project, "commit", "-m", "Edit"));
}

/// Commits the base, then a script on each of two branches, and merges theirs into ours.
static Outcome merge(const char *scene, const char *base, const char *ours, const char *theirs) {
    if (!platform_program_find(test_arena(), "git")) {
        skip();
    }
    const char *project = base_arena_copy(test_arena(), scene, strcspn(scene, "/"));
    succeed(ORRERY("new", project));
    succeed(GIT(project, "init", "-b", "ours"));
    assert_true(base_folder_create(base_path_folder(test_arena(), test_path(scene)), NULL));
    succeed(ORRERY("edit", "--new", "-c", base_arena_format(test_arena(), "save \"%s\"", scene)));
    commit(project, scene, base);
    succeed(GIT(project, "checkout", "-b", "theirs"));
    commit(project, scene, theirs);
    succeed(GIT(project, "checkout", "ours"));
    commit(project, scene, ours);
    return GIT(project, "merge", "--no-edit", "theirs");
}

TEST(branches_that_add_move_and_delete_merge_cleanly) {
    const char *const scenes[] = {"text/levels/a b.gltf", "binary/levels/a.glb"};
    for (size_t i = 0; i < ORR_COUNT(scenes); i++) {
        succeed(merge(scenes[i], "create /a cube; create /b light; create /c; create /d",
                      "delete /a; create /ball sphere; set /b light.intensity 7; rename /c room",
                      "create /pipe cylinder; set /b transform.translation 1 2 3; reparent /d /c"));
        assert_string_equal(
            succeed(ORRERY("edit", scenes[i], "-c",
                           "tree; get /b light.intensity; get /b transform.translation")),
            "/b\n/room\n/room/d\n/ball\n/pipe\n7\n[1,2,3]\n");
    }
}

TEST(a_conflict_is_named_and_leaves_a_scene_that_opens) {
    const char *scene = "conflict/levels/a.gltf";
    Outcome outcome = merge(scene, "create /crate cube", "set /crate transform.translation 1 0 0",
                            "set /crate transform.translation 2 0 0; create /ball sphere");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.errors,
                    "conflict: /crate transform.translation: ours has [1,0,0], theirs has [2,0,0]");
    assert_string_equal(succeed(ORRERY("edit", scene, "-c", "tree")), "/crate\n/ball\n");
}

TEST(data_whose_file_one_side_removed_comes_back_from_the_history) {
    const char *const scenes[] = {"removed/levels/a.gltf", "repacked/levels/a.gltf"};
    const char *const bases[] = {"create /a cube", "create /a cube; create /b sphere"};
    for (size_t i = 0; i < ORR_COUNT(scenes); i++) {
        succeed(merge(scenes[i], bases[i], "delete /a mesh:builtin_cube",
                      "duplicate mesh:builtin_cube"));
        assert_contains(test_read(test_path(scenes[i])), "\"builtin_cube.001\"");
        succeed(ORRERY("info", scenes[i]));
    }
}

/// Git may take the two new buffers for rival renames, but it leaves both whole.
TEST(both_sides_may_delete_models_from_one_buffer) {
    const char *scene = "shrunk/levels/a.gltf";
    Outcome outcome = merge(scene, "create /a cube; create /b sphere; create /c plane",
                            "delete /a mesh:builtin_cube", "delete /c mesh:builtin_plane");
    assert_null(strstr(outcome.errors, "conflict"));
    succeed(ORRERY("edit", "--new", "-c", "create /b sphere; save sphere.gltf"));
    assert_string_equal(succeed(ORRERY("edit", scene, "-c", "hash")),
                        succeed(ORRERY("edit", "sphere.gltf", "-c", "hash")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(branches_that_add_move_and_delete_merge_cleanly),
        cmocka_unit_test(a_conflict_is_named_and_leaves_a_scene_that_opens),
        cmocka_unit_test(data_whose_file_one_side_removed_comes_back_from_the_history),
        cmocka_unit_test(both_sides_may_delete_models_from_one_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
