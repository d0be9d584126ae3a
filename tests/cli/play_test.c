#include "base/file.h"
#include "platform/process.h"
#include "program.h"
#include "support/test.h"

#include <string.h>

static const char *output_of(Outcome outcome) {
    if (outcome.status != 0) {
        fail_msg("status %d: %s", outcome.status, outcome.errors);
    }
    return outcome.output;
}

/// Makes a project whose one system has that body.
static void make_game(const char *name, const char *body) {
    Arena *arena = test_arena();
    output_of(ORRERY("new", name));
    test_write(base_arena_format(arena, "%s/src/game.c", name),
               base_arena_format(arena,
                                 "#include <orrery/orrery.h>\n"
                                 "static void run(OrrGame *game) {\n%s\n}\n"
                                 "void orr_game_register(OrrGame *game) {\n"
                                 "orr_game_add_system(game, ORR_UPDATE, \"culprit\", run);\n}\n",
                                 body));
}

static const char *run_shell(const char *script) {
    const char *text = base_arena_format(test_arena(), "PATH=\"$0:$PATH\"\n%s", script);
    const char *programs = TEST_BINARY_DIR "/bin";
    ProcessDesc desc = {(const char *[]){"sh", "-ec", text, programs, NULL},
                        .folder = test_path("")};
    ProcessResult result;
    OrrError error;
    assert_ok(platform_process_run(&desc, &result, &error), &error);
    const char *output = output_of((Outcome){
        result.status, base_arena_format(test_arena(), "%s", base_buffer_text(&result.output)),
        base_buffer_text(&result.errors)});
    platform_process_result_free(&result);
    return output;
}

/// Its C blocks make up the game, and a text block is what the shell block before it prints.
/// Blocks marked as bash install packages or open windows.
TEST(the_tutorial_does_what_it_says) {
    const char *code = "", *output = "";
    int checked = 0;
    for (const char *at = test_read(TEST_SOURCE_DIR "/docs/tutorial.md");
         (at = strstr(at, "```"));) {
        const char *start = strchr(at, '\n') + 1, *end = strstr(start, "```");
        const char *block = base_arena_copy(test_arena(), start, end - start);
        if (strncmp(at, "```c\n", 5) == 0) {
            code = base_arena_format(test_arena(), "%s%s", code, block);
            test_write("coins/src/game.c", code);
        } else if (strncmp(at, "```sh\n", 6) == 0) {
            output = run_shell(block);
        } else if (strncmp(at, "```bash\n", 8) != 0) {
            assert_string_equal(output, block);
            checked++;
        }
        at = end + 3;
    }
    assert_true(checked > 0);
    run_shell("coins-game/coins --headless --ticks 300");
    const char *hash =
        output_of(ORRERY("play", "coins", "--ticks=300", "--threads=1", "-c", "hash"));
    assert_string_equal(ORRERY("play", "coins", "--ticks=300", "--threads=5", "-c", "hash").output,
                        hash);
    assert_string_not_equal(
        output_of(ORRERY("play", "coins", "--ticks=300", "--seed=1", "-c", "hash")), hash);
}

TEST(a_new_project_has_code_that_runs) {
    output_of(ORRERY("new", "fresh"));
    test_write("fresh/top.gltf",
               "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
               "\"extensionsUsed\":[\"ORRERY_components\"],"
               "\"nodes\":[{\"extensions\":{\"ORRERY_components\":{\"spinner\":{\"speed\":2}}}}]}");
    Outcome outcome = ORRERY("play", "fresh/top.gltf", "--headless", "--ticks", "60", "-c",
                             "get /node_0 transform.rotation.y");
    assert_contains(output_of(outcome), "0.8414");
    assert_string_equal(outcome.errors, "");
    outcome = ORRERY("play", "fresh/top.gltf", "--ticks=60", "-c", "get /node_0 placement");
    assert_contains(output_of(outcome), "[-0.4161");
    output_of(ORRERY("edit", "fresh", "-c", "create /a; add /a spinner"));
}

TEST(a_scene_plays_with_no_project_and_no_code) {
    output_of(ORRERY("edit", "--new", "-c", "create /a; create /a/b cube; save bare.gltf"));
    assert_string_equal(output_of(ORRERY("play", "bare.gltf", "--ticks", "0", "-c", "tree")),
                        "/a\n/a/b\n");
    assert_int_equal(ORRERY("play", "bare.gltf", "--ticks", "-1").status, 2);
    assert_int_equal(ORRERY("play", "bare.gltf", "--ticks=1", "-c", "get /c name").status, 1);
    assert_contains(ORRERY("play", "missing.gltf").errors, "missing.gltf");
}

TEST(a_window_changes_nothing_in_the_game) {
    if (!platform_program_find(test_arena(), "xvfb-run") ||
        !platform_program_find(test_arena(), "xauth")) {
        skip();
    }
    make_game("shown",
              "OrrEntity box = orr_node_find(game, ORR_NO_ENTITY, \"box\");\n"
              "const OrrPlacement *at = orr_entity_get(orr_game_world(game), box, "
              "ORR_PLACEMENT);\n"
              "orr_node_set_position(game, box, (float[]){at->matrix[3][0] + 0.1f, 0, 0});");
    output_of(ORRERY("edit", "shown", "-c", "create /box cube; save"));
    const char *shown = run_shell(
        "unset WAYLAND_DISPLAY; export ORRERY_VALIDATE=1 SDL_VIDEODRIVER=x11 "
        "DBUS_SESSION_BUS_ADDRESS=disabled:\n"
        "xvfb-run -a -s '-screen 0 320x200x24' orrery play shown --ticks 40 -c hash 2>&1");
    assert_string_equal(shown, output_of(ORRERY("play", "shown", "--ticks=40", "-c", "hash")));
}

static void assert_fails(const char *name, const char *body, const char *message) {
    make_game(name, body);
    Outcome outcome = ORRERY("play", name, "--headless", "--ticks", "2", "-c", "hash");
    assert_int_equal(outcome.status, 1);
    assert_string_equal(outcome.output, "");
    assert_contains(outcome.errors, message);
}

TEST(a_faulty_game_fails_and_says_why) {
    assert_fails("typo", "nonsense;", "game.c:3:");
    assert_fails("wrong", "orr_scene_open(game, NULL);",
                 "orr_scene_open: `path` is NULL (in culprit)");
    assert_fails("crash", "*(volatile int *)8 = 1;", "culprit");
    assert_contains(ORRERY("play", "crash").errors, "game.c:3");
    assert_fails("unknown", "orr_entity_set(orr_game_world(game), orr_game_entity(game), 0, NULL);",
                 "orr_entity_set: there is no component 0");
    assert_fails("unheld", "orr_asset_data(NULL);", "orr_asset_data: the asset is NULL");
    assert_fails("placed",
                 "orr_query_next(orr_game_world(game), &(OrrQuery){{{ORR_PLACEMENT, ORR_WRITE}}},"
                 "&(OrrRows){0});",
                 "is read only");
    assert_fails("gap",
                 "orr_query_next(orr_game_world(game), &(OrrQuery){{{0}, {ORR_LIGHT}}},"
                 "&(OrrRows){0});",
                 "orr_query_next: term 0 has no component");
    assert_fails(
        "hasty",
        "orr_node_create(game, ORR_NO_ENTITY, \"a\");\n"
        "OrrWorld *world = orr_game_world(game);\n"
        "for (OrrRows r = {0}; orr_query_next(world, &(OrrQuery){{{ORR_TRANSFORM}}}, &r);)\n"
        "orr_entity_destroy(world, r.entities[0]);",
        "orr_query_next: the loop destroyed an entity");
}

TEST(the_player_exports_all_that_the_headers_declare) {
    FolderListing headers;
    assert_true(base_folder_list(test_arena(), TEST_SOURCE_DIR "/include/orrery", &headers, NULL));
    Buffer body = {0};
    base_buffer_append_text(&body, "static const void *volatile used __attribute__((unused));\n");
    for (size_t i = 0; i < headers.count; i++) {
        const char *text = test_read(base_arena_format(
            test_arena(), TEST_SOURCE_DIR "/include/orrery/%s", headers.entries[i].name));
        for (const char *name = text; (name = strstr(name, "orr_")); name++) {
            int length = (int)strspn(name, "abcdefghijklmnopqrstuvwxyz_0123456789");
            if (name[length] == '(') {
                base_buffer_format(&body, "used = (const void *)%.*s;\n", length, name);
            }
        }
    }
    base_buffer_append_text(&body, "orr_game_quit(game);");
    make_game("everything", base_buffer_text(&body));
    base_buffer_free(&body);
    output_of(ORRERY("play", "everything", "--headless"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tutorial_does_what_it_says),
        cmocka_unit_test(a_new_project_has_code_that_runs),
        cmocka_unit_test(a_scene_plays_with_no_project_and_no_code),
        cmocka_unit_test(a_window_changes_nothing_in_the_game),
        cmocka_unit_test(a_faulty_game_fails_and_says_why),
        cmocka_unit_test(the_player_exports_all_that_the_headers_declare),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
