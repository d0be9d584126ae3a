/// What release 0.1 wrote, and a game that was written for it. See docs/compatibility.md.
#include "base/path.h"
#include "cli/program.h"
#include "edit/desk.h"
#include "edit/journal.h"
#include "edit/recovery.h"
#include "editor/harness.h"
#include "editor/shell/config.h"
#include "editor/shell/shell.h"
#include "platform/process.h"

#include <ctype.h>
#include <string.h>

#define FORMAT(...) base_arena_format(test_arena(), __VA_ARGS__)

static const char *run(const char *const *words) {
    ProcessResult result;
    OrrError error;
    assert_ok(platform_process_run(&(ProcessDesc){words}, &result, &error), &error);
    assert_int_equal(result.status, 0);
    const char *output = FORMAT("%s", base_buffer_text(&result.output));
    platform_process_result_free(&result);
    return output;
}

#define RUN(...) run((const char *const[]){__VA_ARGS__, NULL})

static const char *in_saves(const char *name) {
    return FORMAT("%s/saves/game-frozen/%s", base_path_user(test_arena(), USER_STATE), name);
}

static void install(const char *name, const char *path) {
    assert_true(base_folder_create(base_path_folder(test_arena(), path), NULL));
    RUN("cp", test_path(name), path);
}

/// Opening writes beside what it opens, so the tests work on a copy.
static int copy_release(void **state) {
    (void)state;
    const char *release = TEST_SOURCE_DIR "/tests/compatibility/0.1/.";
    RUN("cp", "-r", release, test_path(""));
    return 0;
}

static const char *output_of(Outcome outcome) {
    assert_string_equal(outcome.errors, "");
    assert_int_equal(outcome.status, 0);
    return outcome.output;
}

// Files

TEST(its_project_opens_with_every_extension_and_sidecar_and_its_package) {
    RUN("mv", test_path("project/prefabs/lamp.gltf"), test_path("project/prefabs/lamp.gltf.meta"),
        test_path("project")); // Only ids can find it now.
    const char *script = "get /clock id; get /floor collider.shape; get /lamp/bulb light.range;"
                         "get /lamp/bulb transform.translation; get /wall/block brush.operation;"
                         "find arch:Solid";
    assert_string_equal(output_of(ORRERY("edit", "project", "-c", script)),
                        "\"#9a8a29f77b5f4009\"\n\"box\"\n12\n[0,2,0]\n\"add\"\n/floor\n");
    RUN("mv", test_path("project/lamp.gltf"), test_path("project/lamp.gltf.meta"),
        test_path("project/prefabs"));
    assert_string_equal(
        output_of(ORRERY("edit", "project/scenes/land.gltf", "-c", "terrain-height /land 0,0")),
        "3\n");
}

static const char *clipboard_text(void *path) {
    return test_read(path);
}

static void check_cart(Desk *desk) {
    assert_string_equal(desk_run(desk, "tree; get /cart transform.translation;"
                                       "get /cart/lamp light.range"),
                        "/cart\n/cart/lamp\n[1,2,3]\n7\n");
    assert_int_equal(desk_library_size(desk, SCENE_MODELS), 1);
}

TEST(its_clipboard_pastes) {
    EditHost host = {FORMAT("%s", test_path("state/clipboard.txt")), clipboard_text};
    Desk *desk = desk_open(&(EditDocumentDesc){.host = host});
    desk_run(desk, "paste");
    check_cart(desk);
    test_write("state/clipboard.txt", "orrery-clipboard-9:AAAA");
    assert_contains(desk_refuse(desk, "paste"), "of version 9, from a newer Orrery");
    desk_close(desk);
}

TEST(its_journal_recovers) {
    install("state/untitled.journal",
            FORMAT("%s/untitled-0.journal", edit_journal_folder(test_arena())));
    EditRecovery *found;
    assert_int_equal(edit_recovery_find(test_arena(), NULL, &found), 1);
    Desk *desk = desk_open(&(EditDocumentDesc){.journal = true});
    assert_ok(edit_recovery_apply(desk->document, found, &desk->error), &desk->error);
    check_cart(desk);
    desk_close(desk);
}

TEST(its_recording_seeks_and_blames) {
    const char *script = "seek 4; get /clock counter.count; blame /clock counter.count";
    const char *output = output_of(ORRERY("trace", "state/run.orrec", "-c", script));
    assert_contains(output, "12\n1\tcount\t0\t3\n2\tcount\t3\t6\n");
    assert_contains(output, "\n10\tcount\t27\t30\n");
}

TEST(its_settings_and_layout_are_taken_up) {
    Harness *harness = harness_create(&(HarnessDesc){.editor.config_folder = test_path("config")});
    Editor *editor = harness->editor;
    assert_false(driver_exists(harness->driver, "Notification/Message"));
    assert_float_equal(ui_scale(editor_ui(editor)), 1.25, 0);
    assert_string_equal(shell_workspace_name(editor), "Mine");
    assert_true(driver_exists(harness->driver, "History/No changes yet"));
    assert_string_equal(editor->recent.items[0], "/games/frozen/scenes/main.gltf");
    launcher_recent_load(editor);
    assert_string_equal(editor->launcher.projects.items[0].root, "/games/frozen");
    const JsonValue *trusted = shell_config_load(editor, test_arena(), "trusted.json");
    assert_non_null(base_json_get(base_json_get(trusted, "folders"), "/games/frozen"));
    const JsonValue *window = shell_config_load(editor, test_arena(), "window.json");
    assert_int_equal(base_json_integer(base_json_get(window, "height"), 0), 720);
    harness_destroy(harness);
}

// The game

TEST(its_game_builds_and_passes_its_own_checks_and_a_replay_keeps_the_players_files) {
    install("state/first.save", in_saves("tour.save"));
    install("state/settings.json", in_saves("settings.json"));
    Outcome outcome = ORRERY("play", "project", "--headless", "--ticks=100", "--exec=tour 1",
                             "--input=state/input.txt");
    assert_string_equal(outcome.errors, "warning: the tour is over\n");
    assert_int_equal(outcome.status, 0);
    RUN("cmp", test_path("state/first.save"), in_saves("tour.save"));
    RUN("cmp", test_path("state/settings.json"), in_saves("settings.json"));
}

TEST(its_saved_game_and_settings_load) {
    install("state/first.save", in_saves("first.save"));
    install("state/settings.json", in_saves("settings.json"));
    output_of(ORRERY("edit", "project", "-c", "delete /clock; save project/scenes/bare.gltf"));
    assert_string_equal(output_of(ORRERY("play", "project/scenes/bare.gltf", "--headless",
                                         "--ticks=3", "--exec=slot read first",
                                         "--record-input=run.txt", "-c", "get /clock counter")),
                        "{\"count\":19,\"step\":3,\"label\":\"tick\",\"next\":\"/door\"}\n");
    assert_string_equal(test_read(test_path("run.txt")), "version 1\nsetting volume 0.75\n");
}

/// The names of the functions and components in some text, each followed by a space.
static const char *public_names(const char *text) {
    Buffer names = {0};
    for (size_t length; *text; text += BASE_MAX(length, 1)) {
        for (length = 0; isalnum((unsigned char)text[length]) || text[length] == '_';) {
            length++;
        }
        if (strncmp(text, "orr_", 4) == 0 || strncmp(text, "ORR_", 4) == 0) {
            base_buffer_format(&names, "%.*s ", (int)length, text);
        }
    }
    const char *kept = FORMAT("%s", base_buffer_text(&names));
    base_buffer_free(&names);
    return kept;
}

static void check_all_among(const char *names, const char *others, const char *fault) {
    others = FORMAT(" %s", others);
    for (const char *end; (end = strchr(names, ' ')); names = end + 1) {
        if (!strstr(others, FORMAT(" %.*s ", (int)(end - names), names))) {
            fail_msg("%.*s %s", (int)(end - names), names, fault);
        }
    }
}

TEST(the_players_export_what_the_headers_declare_and_a_frozen_game_uses_it_all) {
    const char *declared =
        public_names(RUN("sh", "-c", "sed 's://.*::' \"$0\"/include/orrery/*.h", TEST_SOURCE_DIR));
    const char *used = public_names(
        RUN("sh", "-c", "cat \"$0\"/tests/compatibility/*/project/src/*", TEST_SOURCE_DIR));
    check_all_among(declared, used, "is public, and no frozen game uses it");
    const char *players[] = {"orrery-player", "orrery-shipping-player"};
    const char *exported[2];
    for (size_t i = 0; i < ORR_COUNT(players); i++) {
        exported[i] = public_names(RUN("nm", "--dynamic", "--defined-only",
                                       FORMAT("%s/bin/%s", TEST_BINARY_DIR, players[i])));
        check_all_among(exported[i], declared, "is exported, and is in no public header");
    }
    assert_string_equal(exported[0], exported[1]);
}

// Files from a later release

typedef struct Newer {
    const char *file;
    const char *before; ///< What comes just ahead of the version's first byte.
    char nine;
    const char *words[7];
    bool is_warning;
} Newer;

#define EDIT(scene)                                                                                \
    { "edit", scene, "-c", "create /new; save" }
#define PLAY(option)                                                                               \
    { "play", "project", "--headless", "--ticks=1", option }

static void check_newer(const Newer *newer) {
    const char *path = base_path_join(test_arena(), test_path(""), newer->file);
    Buffer bytes = {0}, after = {0};
    assert_true(base_file_read(path, &bytes, NULL));
    char *version = strstr(bytes.data, newer->before);
    assert_non_null(version);
    version += strlen(newer->before);
    char old = *version;
    *version = newer->nine;
    assert_true(base_file_write(path, bytes.data, bytes.size, NULL));

    Outcome outcome = program_run(newer->words);
    assert_contains(outcome.errors, base_path_name(path));
    assert_contains(outcome.errors, "version 9");
    assert_int_equal(outcome.status, !newer->is_warning);
    assert_true(base_file_read(path, &after, NULL));
    assert_int_equal(after.size, bytes.size);
    assert_memory_equal(after.data, bytes.data, bytes.size);

    *version = old;
    assert_true(base_file_write(path, bytes.data, bytes.size, NULL));
    base_buffer_free(&bytes);
    base_buffer_free(&after);
}

TEST(a_newer_file_is_named_with_its_version_and_left_as_it_is) {
    install("state/first.save", in_saves("first.save"));
    install("state/settings.json", in_saves("settings.json"));
    const char *main = "project/scenes/main.gltf", *land = "project/scenes/land.gltf";
    const char *terrain = "\"ORRERY_terrain\":{\n      \"version\":";
    const Newer cases[] = {
        {"project/project.orrery", "\"version\":", '9', EDIT("project")},
        {main, "\"ORRERY_components\":{\n      \"version\":", '9', EDIT(main)},
        {main, "\"ORRERY_identity\":{\n      \"version\":", '9', {"merge", land, main, land}},
        {main, "\"ORRERY_prefab\":{\n      \"version\":", '9', EDIT(main)},
        {land, terrain, '9', EDIT(land)},
        {land, terrain, '9', {"convert", main, land}},
        {land, terrain, '9', {"edit", main, "-c", "save project/scenes/land.gltf --force"}},
        {land, terrain, '9', {"edit", main, "-c", "export project/scenes/land.gltf"}},
        {"project/beep.wav.meta", "\"version\":", '9', {"info", "project"}, true},
        {"project/archetypes.json", "\"version\":", '9', {"query", "project", "a"}, true},
        {"project/kit.orrpack", "ORRPACK\n", 9, {"info", "project"}, true},
        {"project/kit.orrpack", "ORRPACK\n", 9, {"package", "state", "-o", "project/kit.orrpack"}},
        {"state/run.orrec", "ORRECORD", 9, PLAY("--record=state/run.orrec")},
        {"state/input.txt", "version ", '9', PLAY("--record-input=state/input.txt")},
        {"state/run.orrec", "ORRECORD", 9, {"trace", "state/run.orrec", "-c", "tree"}},
        {"state/input.txt", "version ", '9', PLAY("--input=state/input.txt")},
        {in_saves("first.save"), "ORRSAVE", '9', PLAY("--exec=slot read first"), true},
        {in_saves("first.save"), "ORRSAVE", '9', PLAY("--exec=slot write first"), true},
        {in_saves("settings.json"), "version\":", '9', PLAY("--exec=tour 1"), true},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        check_newer(&cases[i]);
    }
}

TEST(a_scene_that_needs_a_newer_gltf_is_refused) {
    test_write("later.gltf", "{\"asset\":{\"version\":\"2.1\",\"minVersion\":\"2.1\"}}");
    test_write("fine.gltf", "{\"asset\":{\"version\":\"2.1\",\"minVersion\":\"2.0\"}}");
    assert_contains(ORRERY("info", "later.gltf").errors, "asset.minVersion is \"2.1\"");
    assert_int_equal(ORRERY("info", "fine.gltf").status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_project_opens_with_every_extension_and_sidecar_and_its_package),
        cmocka_unit_test(its_clipboard_pastes),
        cmocka_unit_test(its_journal_recovers),
        cmocka_unit_test(its_recording_seeks_and_blames),
        cmocka_unit_test(its_settings_and_layout_are_taken_up),
        cmocka_unit_test(
            its_game_builds_and_passes_its_own_checks_and_a_replay_keeps_the_players_files),
        cmocka_unit_test(its_saved_game_and_settings_load),
        cmocka_unit_test(the_players_export_what_the_headers_declare_and_a_frozen_game_uses_it_all),
        cmocka_unit_test(a_newer_file_is_named_with_its_version_and_left_as_it_is),
        cmocka_unit_test(a_scene_that_needs_a_newer_gltf_is_refused),
    };
    return cmocka_run_group_tests(tests, copy_release, NULL);
}
