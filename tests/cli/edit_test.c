#include "base/file.h"
#include "cli/commands.h"
#include "support/test.h"

#define EDIT(error, ...) edit(error, (const char *[]){__VA_ARGS__, NULL})

static CliStatus edit(OrrError *error, const char **words) {
    int count = 0;
    while (words[count]) {
        count++;
    }
    CliArguments arguments = {0};
    assert_ok(cli_parse(&cli_edit_command, (char **)words, count, &arguments, error), error);
    CliStatus status = cli_edit_command.run(&arguments, error);
    cli_arguments_free(&arguments);
    return status;
}

TEST(a_script_file_edits_a_scene_and_keeps_no_journal) {
    OrrError error;
    const char *scene = test_path("a room.gltf");
    const char *save = base_arena_format(test_arena(), "save \"%s\"", scene);
    assert_int_equal(EDIT(&error, "--new", "-c", "create /crate cube", "-c", save), CLI_DONE);
    const char *script = test_write("good.txt", "\xef\xbb\xbfrename /crate barrel\r\nsave\r\n");
    assert_int_equal(EDIT(&error, scene, "--script", script), CLI_DONE);
    assert_contains(test_read(scene), "\"barrel\"");
    assert_false(base_file_info(test_path("state")).exists);
}

TEST(a_failed_command_names_its_line_and_stops_the_script) {
    OrrError error;
    const char *text = base_arena_format(test_arena(), "create /a\n\ndelete /b\nsave \"%s\"",
                                         test_path("never.glb"));
    assert_int_equal(EDIT(&error, "--new", "--script", test_write("bad.txt", text)), CLI_FAILED);
    assert_contains(error.message, "bad.txt:3: delete: there is no /b");
    assert_false(base_file_info(test_path("never.glb")).exists);
    assert_int_equal(EDIT(&error, test_path("absent.glb"), "-c", "tree"), CLI_FAILED);
    assert_contains(error.message, "absent.glb");
}

TEST(it_takes_one_scene_and_one_kind_of_script) {
    OrrError error;
    assert_int_equal(EDIT(&error, "--new"), CLI_WRONG_USAGE);
    assert_int_equal(EDIT(&error, "-c", "tree"), CLI_WRONG_USAGE);
    assert_int_equal(EDIT(&error, "a.glb", "--new", "-c", "tree"), CLI_WRONG_USAGE);
    assert_int_equal(EDIT(&error, "--new", "-c", "tree", "--script", "a.txt"), CLI_WRONG_USAGE);
}

TEST(a_script_that_starts_from_nothing_writes_the_same_bytes_each_time) {
    OrrError error;
    const char *paths[] = {test_path("prefab.gltf"), test_path("scene.gltf")}, *first[2] = {0};
    const char *script = base_arena_format(
        test_arena(), "create /a; create /a/b; make-prefab \"%s\" /a; create /c; save \"%s\"",
        paths[0], paths[1]);
    for (int run = 0; run < 2; run++) {
        assert_int_equal(EDIT(&error, "--new", "-c", script), CLI_DONE);
        for (int i = 0; i < 2; i++) {
            first[i] = run ? first[i] : test_read(paths[i]);
            assert_string_equal(test_read(paths[i]), first[i]);
            assert_ok(base_file_remove(paths[i], &error), &error);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_file_edits_a_scene_and_keeps_no_journal),
        cmocka_unit_test(a_failed_command_names_its_line_and_stops_the_script),
        cmocka_unit_test(it_takes_one_scene_and_one_kind_of_script),
        cmocka_unit_test(a_script_that_starts_from_nothing_writes_the_same_bytes_each_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
