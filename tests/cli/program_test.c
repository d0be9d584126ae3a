#include "support/test.h"

#include "asset/image.h"
#include "base/file.h"
#include "base/json.h"
#include "program.h"

#include <string.h>

static Outcome succeed(Outcome outcome) {
    if (outcome.status != 0) {
        fail_msg("status %d: %s", outcome.status, outcome.errors);
    }
    return outcome;
}

static void make_crate(void) {
    succeed(ORRERY("edit", "--new", "-c",
                   "create /crate cube; set /crate transform.translation 1 2 3; save crate.gltf"));
}

TEST(wrong_usage_exits_with_two_and_names_the_mistake) {
    static const struct {
        const char *words[6], *message;
    } cases[] = {
        {{"infoo", "a"}, "there is no command \"infoo\""},
        {{"render", "a", "-o", "a.jpg"}, "must end in .png"},
        {{"info"}, "an argument is missing"},
        {{"info", "a", "b"}, "unexpected argument \"b\""},
        {{"info", "a", "--jsno"}, "unknown option --jsno"},
        {{"info", "a", "--json=yes"}, "--json takes no value"},
        {{"render", "a", "-o"}, "-o needs a value"},
        {{"render", "a", "-o", "a.png", "--eye=1,2"}, "--eye wants"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        Outcome outcome = program_run(cases[i].words);
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.errors, cases[i].message);
        assert_string_equal(outcome.output, "");
    }
}

TEST(a_broken_file_exits_with_one_and_names_the_place) {
    test_write("broken.gltf", "{\"asset\":{\"version\":\"2.0\"},\n\"nodes\":[{\"mesh\":}]}");
    Outcome outcome = ORRERY("convert", "broken.gltf", "out.glb");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.errors, "broken.gltf");
    assert_contains(outcome.errors, "line 2");
    assert_false(base_file_info(test_path("out.glb")).exists);
}

TEST(info_gives_counts_and_world_bounds) {
    make_crate();
    assert_contains(succeed(ORRERY("info", "crate.gltf")).output, "0.5 1.5 2.5 to 1.5 2.5 3.5");
    const char *text = succeed(ORRERY("info", "--json", "crate.gltf")).output;
    JsonValue *report = base_json_parse(test_arena(), text, strlen(text), NULL);
    assert_int_equal(base_json_integer(base_json_get(report, "nodes"), -1), 1);
    assert_int_equal(base_json_integer(base_json_get(report, "triangles"), -1), 12);
}

TEST(a_converted_scene_has_the_same_hash_in_another_process) {
    make_crate();
    succeed(ORRERY("convert", "crate.gltf", "crate.glb"));
    const char *hash = succeed(ORRERY("edit", "crate.gltf", "-c", "hash")).output;
    assert_string_equal(succeed(ORRERY("edit", "crate.glb", "-c=hash")).output, hash);
    assert_string_not_equal(succeed(ORRERY("edit", "--new", "-c", "hash")).output, hash);
}

TEST(render_frames_the_scene_with_no_display) {
    make_crate();
    succeed(
        ORRERY("render", "crate.gltf", "-o", "crate.png", "--size", "48x32", "--background=none"));
    AssetImage image;
    assert_true(asset_image_load(test_path("crate.png"), &image, NULL));
    assert_int_equal(image.width, 48);
    assert_int_equal(image.pixels[3], 0);
    assert_int_equal(image.pixels[(16 * 48 + 24) * 4 + 3], 255);
    asset_image_free(&image);
}

TEST(the_editor_points_to_the_headless_commands_when_there_is_no_display) {
    Outcome outcome = program_run((const char *const[]){NULL});
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.errors, "display");
    assert_contains(outcome.errors, "render");
}

TEST(flattening_a_scene_over_itself_is_refused) {
    make_crate();
    succeed(ORRERY("edit", "--new", "-c", "instantiate crate.gltf /a; save yard.gltf"));
    Outcome outcome = ORRERY("convert", "yard.gltf", "./yard.gltf", "--flatten");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.errors, "own file");
    assert_contains(test_read(test_path("yard.gltf")), "ORRERY_prefab");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_exits_with_two_and_names_the_mistake),
        cmocka_unit_test(a_broken_file_exits_with_one_and_names_the_place),
        cmocka_unit_test(info_gives_counts_and_world_bounds),
        cmocka_unit_test(a_converted_scene_has_the_same_hash_in_another_process),
        cmocka_unit_test(render_frames_the_scene_with_no_display),
        cmocka_unit_test(the_editor_points_to_the_headless_commands_when_there_is_no_display),
        cmocka_unit_test(flattening_a_scene_over_itself_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
