/// What `cmake --install` leaves, used from a folder other than the one that it was installed in.
#include "platform/process.h"
#include "support/test.h"

#include <string.h>

/// Runs in the scratch folder, where $prefix is the installed tree. Returns what it printed.
static const char *shell(const char *script) {
    const char *text = base_arena_format(
        test_arena(), "prefix=$PWD/moved; PATH=$prefix/bin:$PATH; source=$0; build=$1\n%s", script);
    const char *words[] = {"bash", "-ec", text, TEST_SOURCE_DIR, TEST_BINARY_DIR, NULL};
    ProcessResult result;
    OrrError error;
    assert_ok(platform_process_run(&(ProcessDesc){words, .folder = test_path("")}, &result, &error),
              &error);
    if (result.status != 0) {
        fail_msg("%s\n%s%s", script, base_buffer_text(&result.output),
                 base_buffer_text(&result.errors));
    }
    const char *output = base_arena_format(test_arena(), "%s", base_buffer_text(&result.output));
    platform_process_result_free(&result);
    return output;
}

static int install(void **state) {
    (void)state;
    shell("cmake --install \"$build\" --prefix \"$PWD/installed\"; mv installed moved\n"
          "orrery new game");
    return 0;
}

TEST(no_file_leads_back_to_the_checkout) {
    assert_string_equal(shell("grep -rlF -e \"$source/\" -e \"$build/\" -e \"$PWD/installed\" "
                              "moved --exclude-dir=bin || true; find moved -type l"),
                        "");
}

TEST(a_new_game_builds_with_the_installed_headers_and_packs) {
    assert_string_equal(shell("orrery play game --headless --ticks 1\n"
                              "orrery edit game -c 'create /a; add /a spinner; "
                              "get /a spinner.speed'"),
                        "1\n");
    assert_contains(test_read(test_path("game/compile_commands.json")), "/moved/include");
    shell("orrery pack game -o packed; packed/game --headless --ticks 1");
}

TEST(the_courtyard_template_is_the_sample_under_a_new_name) {
    assert_string_equal(shell("orrery new keep --template courtyard\n"
                              "find moved/share/orrery -type d -empty -delete\n"
                              "diff -r -x .orrery -x project.orrery keep "
                              "moved/share/orrery/samples/courtyard\n"
                              "test -s keep/.orrery/build/schemas.json"),
                        "");
    assert_contains(test_read(test_path("keep/project.orrery")), "\"name\":\"keep\"");
    assert_contains(shell("! orrery new game --template courtyard 2>&1"), "game: is not empty");
    assert_contains(shell("rm -r moved/share/orrery/samples/courtyard\n"
                          "! orrery new none --template courtyard 2>&1; test ! -e none"),
                    "samples/courtyard, but is missing");
}

TEST(pkg_config_and_cmake_build_a_library_that_the_player_runs) {
    test_write("game/CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\n"
                                      "project(game C)\n"
                                      "find_package(Orrery 0.1 REQUIRED)\n"
                                      "add_library(game MODULE src/game.c)\n"
                                      "target_link_libraries(game PRIVATE Orrery::Game)\n");
    shell("cmake -G Ninja -S game -B made -DCMAKE_PREFIX_PATH=\"$prefix\"; cmake --build made\n"
          "orrery-player game --library made/libgame.so --headless --ticks 1");
    shell("export PKG_CONFIG_PATH=$prefix/share/pkgconfig\n"
          "cc -shared -fPIC game/src/game.c $(pkg-config --cflags --libs orrery) -o game.so\n"
          "$(pkg-config --variable=player orrery) game --library game.so --headless --ticks 1");
}

static const char *complete(const char *line) {
    return shell(base_arena_format(
        test_arena(),
        ". \"$prefix/share/bash-completion/completions/orrery\"\n"
        "COMP_WORDS=(%s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
        "_orrery orrery \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo \"${COMPREPLY[*]}\"",
        line));
}

TEST(the_shell_completes_commands_options_and_choices) {
    assert_string_equal(complete("orrery re"), "render\n");
    assert_string_equal(complete("orrery --sa"), "--sample\n");
    assert_string_equal(complete("orrery play --record-"), "--record-input --record-memory\n");
    assert_string_equal(complete("orrery new a --template ''"), "empty courtyard\n");
    assert_string_equal(complete("orrery render --tonemap = ag"), "agx\n");
    assert_string_equal(complete("orrery render -o ''"), "\n");
}

TEST(the_man_page_has_each_command_and_its_options) {
    const char *page = shell("zcat moved/share/man/man1/orrery.1.gz | sed 's/\\\\[&]\\?//g'");
    assert_contains(page, ".SS \"orrery merge BASE OURS THEIRS\"");
    assert_contains(page, "fB--tonemapfR fIaces|linear");
    assert_contains(strstr(page, ".SH OPTIONS"), "--threads");
}

TEST(the_reference_has_an_entry_for_each_name_in_the_headers) {
    assert_string_equal(
        shell("sed 's|//.*||' moved/include/orrery/*.h | grep -oE '\\b(orr_|Orr|ORR_)\\w+' |\n"
              "sort -u >names; test -s names\n"
              "grep -oP '<span id=\"\\K\\w+' moved/share/doc/orrery/api.html | sort | "
              "comm -3 names -"),
        "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_file_leads_back_to_the_checkout),
        cmocka_unit_test(a_new_game_builds_with_the_installed_headers_and_packs),
        cmocka_unit_test(the_courtyard_template_is_the_sample_under_a_new_name),
        cmocka_unit_test(pkg_config_and_cmake_build_a_library_that_the_player_runs),
        cmocka_unit_test(the_shell_completes_commands_options_and_choices),
        cmocka_unit_test(the_man_page_has_each_command_and_its_options),
        cmocka_unit_test(the_reference_has_an_entry_for_each_name_in_the_headers),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}
