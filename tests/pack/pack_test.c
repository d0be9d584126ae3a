/// One project is packed by the real program, and the tests look at the result in turn.
#define _GNU_SOURCE
#include "asset/image.h"
#include "asset/package_format.h"
#include "base/disk.h"
#include "base/path.h"
#include "gpu/gpu.h"
#include "pack/state.h"
#include "platform/process.h"
#include "support/test.h"

#include <stdlib.h>

#define RUN(...) run((const char *const[]){__VA_ARGS__, NULL})
#define ORRERY(...) RUN(orrery, __VA_ARGS__)
#define PROJECT(more)                                                                              \
    "{\"version\":1,\"name\":\"Tiny Quest\",\"start_scene\":\"scenes/main.gltf\"" more "}"

static const char orrery[] = TEST_BINARY_DIR "/bin/orrery";

static const char code[] =
    "#include <orrery/orrery.h>\n"
    "#include <stdio.h>\n"
    "static void start(OrrGame *game) {\n"
    "    char path[64];\n"
    "    snprintf(path, sizeof path, \"notes/day%u.txt\", (unsigned)orr_time_tick(game) + 1);\n"
    "    OrrEntity rock = orr_prefab_spawn(game, \"models/rock.obj\", ORR_NO_ENTITY, NULL);\n"
    "    printf(\"%s: rock %d, note %d\\n\", __FILE__, rock.index != 0,\n"
    "           orr_assets_find(orr_game_assets(game), path) != 0);\n"
    "#if defined __OPTIMIZE__ && !defined __SANITIZE_ADDRESS__\n"
    "    puts(\"optimised\");\n"
    "#endif\n"
    "}\n"
    "void orr_game_register(OrrGame *game) {\n"
    "    orr_game_add_system(game, ORR_START, \"start\", start);\n"
    "}\n";

typedef struct Outcome {
    int status;
    const char *output, *errors;
} Outcome;

static Outcome run(const char *const *words) {
    ProcessResult result;
    OrrError error;
    assert_ok(platform_process_run(&(ProcessDesc){words, test_path("")}, &result, &error), &error);
    Outcome outcome = {result.status,
                       base_arena_copy(test_arena(), result.output.data, result.output.size),
                       base_arena_copy(test_arena(), result.errors.data, result.errors.size)};
    platform_process_result_free(&result);
    return outcome;
}

static Outcome succeed(Outcome outcome) {
    if (outcome.status != 0) {
        fail_msg("status %d: %s", outcome.status, outcome.errors);
    }
    return outcome;
}

static void assert_fails(Outcome outcome, const char *cause) {
    assert_contains(outcome.errors, cause);
    assert_int_equal(outcome.status, 1);
}

static bool exists(const char *name) {
    return base_file_info(test_path(name)).exists;
}

static Buffer read_bytes(const char *name) {
    Buffer bytes = {0};
    assert_true(base_file_read(test_path(name), &bytes, NULL));
    return bytes;
}

static void write_project(void) {
    test_write("game/project.orrery",
               PROJECT(",\"code\":{\"flags\":[\"-O0\"],\"sanitizers\":[\"address\"]},"
                       "\"pack\":{\"include\":[\"extra\"],\"exclude\":[\"*/secret.*\"]}"));
    test_write("game/src/game.c", code);
    test_write("game/models/rock.obj", "mtllib rock.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                                       "usemtl stone\nf 1/1 2/1 3/1\n");
    test_write("game/models/rock.mtl", "newmtl stone\nmap_Kd stone.png\n");
    uint8_t pixels[4 * 4 * 4] = {200, 100, 50, 255};
    const char *const images[] = {"game/models/stone.png", "game/models/coin.png",
                                  "game/models/letters.png", "game/spare.png"};
    for (size_t i = 0; i < ORR_COUNT(images); i++, pixels[0]++) {
        assert_true(asset_image_save_png(&(AssetImage){4, 4, pixels}, test_path(images[i]), NULL));
    }
    test_write("game/notes/day1.txt", "Find the [img=../models/coin.png], not a despare.png.");
    test_write("game/notes/plan.txt", "Unused.");
    test_write("game/extra/pixel.fnt",
               "common lineHeight=4\npage file=../models/Letters.PNG\nchar id=97");
    test_write("game/extra/secret.txt", "Excluded.");
    test_write("game/extra/glow.glsl", "void surface(inout Fragment f) { f.emission.r = 1.0; }\n");
    assert_true(base_folder_create(test_path("game/scenes"), NULL));
    test_write("game/scenes/cave.gltf", "{\"asset\":{\"version\":\"2.0\"}}");
    succeed(ORRERY("edit", "--new", "-c", "create /box cube; save game/models/box.glb"));
    succeed(ORRERY("edit", "--new", "-c",
                   "instantiate game/models/box.glb /box; place /Way portal scenes/cave.gltf", "-c",
                   "save game/scenes/main.gltf"));
}

TEST(only_what_is_in_use_is_packed) {
    write_project();
    const char *list = succeed(ORRERY("pack", "game", "-o", "out", "--list")).output;
    assert_contains(list, "matches \"notes/day%u.txt\" in the code");
    OrrError error;
    AssetPackage *package = asset_package_open(test_path("out/game.orrpack"), &error);
    assert_ok(package, &error);
    const char *const packed[] = {
        "scenes/main.gltf",   "scenes/cave.gltf",      "models/box.glb",      "models/rock.obj",
        "models/stone.png",   "models/coin.png",       "notes/day1.txt",      "extra/glow.glsl",
        "models/letters.png", ".orrery/cache/texture", ".orrery/cache/shader"};
    for (size_t i = 0; i < ORR_COUNT(packed); i++) {
        assert_true(asset_package_info(package, packed[i]).exists);
    }
    const char *const left[] = {
        "spare.png", "notes/plan.txt",     "extra/secret.txt", "models/rock.mtl",
        "src",       ".orrery/cache/index"};
    for (size_t i = 0; i < ORR_COUNT(left); i++) {
        assert_false(asset_package_info(package, left[i]).exists);
    }
    Buffer recipes = {0};
    assert_true(asset_package_read(package, ASSET_PACKED_PIPELINES, &recipes, NULL));
    Gpu *gpu = gpu_create(NULL, &error);
    assert_ok(gpu, &error);
    assert_true(gpu_precompile(gpu, &recipes, NULL) >= 5);
    assert_null(gpu_failure(gpu));
    gpu_destroy(gpu);
    base_buffer_free(&recipes);
    asset_package_release(package);
    assert_true(exists("out/lib/libSDL2-2.0.so.0") && !exists("out/lib/libc.so.6"));
    assert_contains(test_read(test_path("out/licenses/orrery.txt")), "MIT License");
}

TEST(the_game_runs_elsewhere_and_without_its_project) {
    assert_true(base_file_move(test_path("game"), test_path("moved game"), NULL));
    assert_true(base_file_move(test_path("out"), test_path("shipped"), NULL));
    Outcome outcome = succeed(RUN("shipped/Tiny-Quest", "--headless", "--ticks", "2"));
    assert_string_equal(outcome.output, "src/game.c: rock 1, note 1\noptimised\n");
    assert_string_equal(outcome.errors, "");
    assert_fails(RUN("shipped/Tiny-Quest", "--headless", "--input", "lost.input"), "lost.input");
    assert_int_equal(RUN("shipped/Tiny-Quest", "--attachable").status, 2);
}

TEST(the_player_holds_no_tools) {
    const char *const traces[] = {"glslc",         "orrery-importer", "import bpy",  "link_channel",
                                  "platform_door", "edit_document",   "hud_console", "ImGui"};
    Buffer player = read_bytes("shipped/Tiny-Quest");
    for (size_t i = 0; i < ORR_COUNT(traces); i++) {
        if (memmem(player.data, player.size, traces[i], strlen(traces[i]))) {
            fail_msg("it holds %s", traces[i]);
        }
    }
    base_buffer_free(&player);
}

TEST(packing_again_gives_the_same_bytes_and_keeps_what_was_added) {
    succeed(RUN("rm", "-r", "moved game/.orrery"));
    const char *again = "moved game/build/again";
    test_write("moved game/build/again/" ASSET_PACKED_MARK, "lib/old.so\n../../spare.png\n");
    test_write("moved game/build/again/lib/old.so", "From an earlier packing.");
    test_write("moved game/build/again/manual.txt", "The user's own.");
    succeed(ORRERY("pack", "moved game", "-o", again, "--threads", "1"));
    assert_string_equal(RUN("diff", "-r", "shipped", again).output,
                        "Only in moved game/build/again: manual.txt\n");
    assert_true(exists("moved game/spare.png"));
}

TEST(damage_is_reported_by_name) {
    const char *path = test_path("shipped/game.orrpack");
    Buffer bytes = read_bytes("shipped/game.orrpack");
    succeed(RUN("shipped/Tiny-Quest", "--verify"));
    bytes.data[sizeof(PackageHeader) + 40] ^= 1; // In a file that a headless game never reads.
    assert_true(base_file_write(path, bytes.data, bytes.size, NULL));
    assert_fails(RUN("shipped/Tiny-Quest", "--headless", "--ticks", "1"),
                 "shipped/game.orrpack/.orrery/cache/shader/");
    assert_true(base_file_write(path, bytes.data, bytes.size / 2, NULL));
    assert_fails(RUN("shipped/Tiny-Quest", "--verify"), "shipped/game.orrpack: is damaged");
    base_buffer_free(&bytes);
}

static void assert_refused(const char *folder, const char *cause) {
    PackResult result;
    OrrError error;
    assert_false(
        pack_game(&(PackDesc){test_path("moved game"), test_path(folder)}, &result, &error));
    assert_contains(error.message, cause);
    pack_result_free(&result);
}

TEST(a_folder_of_other_files_is_left_alone) {
    test_write("papers/thesis.txt", "Years of work.");
    assert_refused("papers", "such as thesis.txt");
    assert_refused("papers/thesis.txt", "is a file");
    assert_refused("moved game", "has files that packing didn't make");
    assert_string_equal(RUN("ls", "-A", "papers").output, "thesis.txt\n");
}

TEST(a_failure_names_its_cause_and_changes_nothing) {
    test_write("moved game/project.orrery", PROJECT(",\"pack\":{\"only\":[]}"));
    assert_refused("new", "\"pack\" has no setting \"only\"");
    test_write("moved game/project.orrery", PROJECT(",\"pack\":{\"include\":[\"extra\"]}"));
    test_write("moved game/src/game.c", "int broken(void) { return nothing; }\n");
    assert_fails(ORRERY("pack", "moved game", "-o", "new"), "game.c:1");
    assert_false(exists("new"));

    assert_true(base_file_remove(test_path("moved game/src/game.c"), NULL));
    test_write("moved game/extra/glow.glsl", "void surface(inout Fragment f) { nothing; }\n");
    const char *before = RUN("ls", "-AilR", "shipped/lib", "shipped/game.orrpack").output;
    assert_fails(ORRERY("pack", "moved game", "-o", "shipped"), "error: glow.glsl:1");
    assert_string_equal(RUN("ls", "-AilR", "shipped/lib", "shipped/game.orrpack").output, before);
    assert_false(exists("shipped/.orrery-draft"));
}

TEST(a_broken_string_table_or_font_is_not_shipped) {
    test_write("moved game/project.orrery", PROJECT(""));
    const char *table = test_write("moved game/strings.csv", "key,en\nplay,\"Play\n");
    const char *font = test_write("moved game/fonts/fallback/cut.ttf", "Not a font.");
    assert_refused("new", "strings.csv:2:6: this quote is never closed");
    assert_true(base_file_remove(table, NULL));
    assert_refused("new", "fonts/fallback/cut.ttf: it is damaged");
    assert_true(base_file_remove(font, NULL));
}

TEST(a_file_that_would_not_be_there_is_named) {
    test_write("moved game/project.orrery", PROJECT(""));
    test_write("outside.gltf", "{\"asset\":{\"version\":\"2.0\"}}");
    succeed(ORRERY("edit", "moved game", "-c", "place /B portal ../outside.gltf; save"));
    assert_refused("new", "outside.gltf, which is outside the project");
}

TEST(files_that_are_not_quite_named_are_packed_from_a_scene_that_was_never_opened) {
    test_write("loose/project.orrery", PROJECT(""));
    test_write("loose/Props/Cart.gltf",
               "{\"asset\":{\"version\":\"2.0\"},\"images\":[{\"uri\":\"WOOD.png\"}]}");
    uint8_t pixel[4] = {200, 100, 50, 255};
    assert_true(
        asset_image_save_png(&(AssetImage){1, 1, pixel}, test_path("loose/Props/wood.png"), NULL));
    test_write(
        "loose/scenes/main.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"ORRERY_prefab\"],"
        "\"extensions\":{\"ORRERY_prefab\":{\"version\":1,"
        "\"sources\":{\"00000000000000a1\":{\"uri\":\"..\\\\props\\\\cart.GLTF\"}}}},"
        "\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"extensions\":{\"ORRERY_prefab\":{\"source\":\"00000000000000a1\"}}}]}");
    const char *list = succeed(ORRERY("pack", "loose", "-o", "tight", "--list")).output;
    assert_contains(list, "Props/Cart.gltf\t");
    assert_contains(list, "Props/wood.png\t");
    assert_string_equal(succeed(RUN("tight/Tiny-Quest", "--headless", "--ticks", "1")).errors, "");
}

TEST(a_folder_takes_one_packing_at_a_time) {
    HeldFile *lock = base_held_claim(test_write("shipped/.orrery-draft/.lock", ""), NULL);
    assert_refused("shipped", "is being packed into already");
    base_held_release(lock);
}

TEST(a_long_title_is_cut_between_characters) {
    Buffer title = {0};
    for (int i = 0; i < 40; i++) {
        base_buffer_append_text(&title, "\xe6\x98\x9f");
    }
    const char *name = pack_program_name(test_arena(), base_buffer_text(&title));
    title.size = (size_t)34 * 3;
    assert_string_equal(name, base_buffer_text(&title));
    base_buffer_free(&title);
}

TEST(a_pattern_matches_names_and_whole_folders) {
    assert_true(pack_pattern_matches("music", "music/a/b.ogg"));
    assert_true(pack_pattern_matches("music/", "music/b.ogg"));
    assert_true(pack_pattern_matches("*.ogg", "music/b.ogg.ogg"));
    assert_true(pack_pattern_matches("levels/*/map*.glb", "levels/one/map.glb"));
    assert_false(pack_pattern_matches("music", "musical.ogg"));
    assert_false(pack_pattern_matches("*.ogg", "b.ogg.txt"));
    assert_false(pack_pattern_matches("", "b.ogg"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_is_in_use_is_packed),
        cmocka_unit_test(the_game_runs_elsewhere_and_without_its_project),
        cmocka_unit_test(the_player_holds_no_tools),
        cmocka_unit_test(packing_again_gives_the_same_bytes_and_keeps_what_was_added),
        cmocka_unit_test(damage_is_reported_by_name),
        cmocka_unit_test(a_folder_of_other_files_is_left_alone),
        cmocka_unit_test(a_failure_names_its_cause_and_changes_nothing),
        cmocka_unit_test(a_broken_string_table_or_font_is_not_shipped),
        cmocka_unit_test(a_file_that_would_not_be_there_is_named),
        cmocka_unit_test(
            files_that_are_not_quite_named_are_packed_from_a_scene_that_was_never_opened),
        cmocka_unit_test(a_folder_takes_one_packing_at_a_time),
        cmocka_unit_test(a_long_title_is_cut_between_characters),
        cmocka_unit_test(a_pattern_matches_names_and_whole_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
