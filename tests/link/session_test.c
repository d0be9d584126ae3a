#define _POSIX_C_SOURCE 200809L
#include "link/session.h"
#include "link/workshop.h"
#include "support/studio.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static LinkBuild build(const char *name, const char *settings, const char *source) {
    test_write(base_arena_format(test_arena(), "%s/project.orrery", name),
               base_arena_format(test_arena(), "{\"version\": 1, \"code\": {%s}}", settings));
    test_write(base_arena_format(test_arena(), "%s/src/game.c", name), source);
    LinkBuild made;
    OrrError error;
    assert_ok(link_build(test_path(name), NULL, &made, &error), &error);
    return made;
}

/// One that has ended, and waits only to be reaped, doesn't count.
static bool is_running(int process) {
    FILE *file = fopen(base_arena_format(test_arena(), "/proc/%d/stat", process), "r");
    char state = 'Z';
    if (file) {
        state = fscanf(file, "%*d %*s %c", &state) == 1 ? state : 'Z';
        fclose(file);
    }
    return state != 'Z';
}

TEST(a_stuck_player_dies_with_an_editor_that_is_killed) {
    LinkBuild made = build("orphan", "",
                           "#include <stdio.h>\n#include <unistd.h>\n"
                           "void orr_game_register(void) {\n"
                           "    FILE *file = fopen(\"draft\", \"w\");\n"
                           "    fprintf(file, \"%d\", getpid());\n"
                           "    fclose(file);\n"
                           "    rename(\"draft\", \"process\");\n"
                           "    for (;;) sleep(1);\n"
                           "}\n");
    pid_t editor = fork();
    if (editor == 0) {
        link_describe(&(LinkSessionDesc){test_path("orphan"), made.module}, NULL, &(Buffer){0},
                      NULL);
        _exit(1);
    }
    STUDIO_AWAIT(base_file_info(test_path("orphan/process")).exists, (void)0);
    int player = 0;
    assert_int_equal(sscanf(test_read(test_path("orphan/process")), "%d", &player), 1);
    assert_true(is_running(player));
    kill(editor, SIGKILL);
    waitpid(editor, NULL, 0);
    STUDIO_AWAIT(!is_running(player), (void)0);
    link_build_free(&made);
}

TEST(what_a_sanitizer_finds_is_a_crash_with_its_line) {
    LinkBuild made = build("sanitized", "\"sanitizers\": [\"address\"]",
                           "#include <stdlib.h>\n"
                           "void orr_game_register(void) {\n"
                           "    volatile char *volatile bytes = malloc(4);\n"
                           "    bytes[4] = 1;\n"
                           "}\n");
    Buffer schemas = {0};
    OrrError error;
    LinkSessionDesc desc = {test_path("sanitized"), made.module, made.preload};
    assert_false(link_describe(&desc, NULL, &schemas, &error));
    assert_contains(error.message, "SIGABRT");
    assert_contains(error.message, "orr_game_register at src/game.c:4");
    link_build_free(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stuck_player_dies_with_an_editor_that_is_killed),
        cmocka_unit_test(what_a_sanitizer_finds_is_a_crash_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
