/// Files as other programs, systems and people write them, in a process whose locale has a decimal
/// comma and in a folder with a space and an accent.
#define _GNU_SOURCE
#include "fixture.h"

#include "asset/image.h"
#include "asset/sidecar.h"
#include "base/file.h"
#include "base/path.h"
#include "edit/document.h"
#include "edit/verbs.h"
#include "gltf/gltf.h"
#include "hud/text/bmfont.h"
#include "runtime/input.h"
#include "scene/materials.h"
#include "script/script.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER "Zo\xc3\xab's game/"
#define MARK "\xef\xbb\xbf"

/// Compiles a locale of nothing but its numbers, since a machine may have no other than "C".
static int use_decimal_comma(void **state) {
    (void)state;
    const char *source = test_write("locales/comma.txt", "LC_NUMERIC\ndecimal_point \"<U002C>\"\n"
                                                         "thousands_sep \"\"\ngrouping -1\n"
                                                         "END LC_NUMERIC\n");
    const char *characters =
        test_write("locales/characters.txt", "<code_set_name> ASCII\nCHARMAP\n"
                                             "<U0000>..<U007F> \\x00\nEND CHARMAP\n");
    // Its status tells of the missing categories.
    int status =
        system(base_arena_format(test_arena(), "localedef -c -i '%s' -f '%s' '%s' 2>/dev/null",
                                 source, characters, test_path("locales/comma")));
    setenv("LOCPATH", test_path("locales"), true);
    return status == -1 || !setlocale(LC_NUMERIC, "comma") || strtod("0,5", NULL) != 0.5;
}

static void collect(void *text, const char *lines, size_t size) {
    base_buffer_append(text, lines, size);
}

/// What the script prints, and then any error.
static const char *run_sized(const char *path, const char *text, size_t size) {
    OrrError error = {""};
    Buffer output = {0};
    EditDocument *document = edit_document_open(&(EditDocumentDesc){path}, &error);
    assert_ok(document, &error);
    ScriptTable *table = script_table_create();
    edit_register_verbs(table);
    bool done =
        script_run(&(ScriptDesc){table, document, "a.txt", collect, &output}, text, size, &error);
    const char *result = base_arena_format(test_arena(), "%s%s", base_buffer_text(&output),
                                           done ? "" : error.message);
    script_table_destroy(table);
    edit_document_close(document);
    base_buffer_free(&output);
    return result;
}

static const char *run(const char *path, const char *text) {
    return run_sized(path, text, strlen(text));
}

static const char *write_scene(void) {
    test_write(FOLDER "My Art/read me", "");
    AssetImage dot = {1, 1, (uint8_t[]){1, 2, 3, 255}};
    assert_true(asset_image_save_png(&dot, test_path(FOLDER "My Art/Dot.PNG"), NULL));
    return test_write(
        FOLDER "ROOM.GLTF", MARK
        "{\"asset\":{\"version\":\"2.0\"},\r\n\"scene\":0.0,\"scenes\":[{\"nodes\":[1.0]}],\r\n"
        "\"cameras\":[],\"skins\":[],\"animations\":[],\"extensionsUsed\":[],\r\n"
        "\"buffers\":[{\"uri\":\"data:;base64,AAAAPwAAAAAAAAAA\",\"byteLength\":12.0}],\r\n"
        "\"bufferViews\":[{\"buffer\":0.0,\"byteOffset\":0.0,\"byteLength\":1.2e1}],\r\n"
        "\"accessors\":[{\"bufferView\":0.0,\"componentType\":5126.0,\"count\":1.0,"
        "\"type\":\"VEC3\"}],\r\n\"images\":[{\"name\":\"dot\",\"uri\":\"my art\\\\dot.png\"}],\r\n"
        "\"meshes\":[{\"name\":\"m\",\"weights\":[],\"primitives\":[{\"mode\":0.0,\"targets\":[],"
        "\"attributes\":{\"POSITION\":0.0}}]}],\r\n"
        "\"nodes\":[{\"name\":\"b\",\"mesh\":0.0,\"children\":[],\"translation\":[1.5,0,0]},\r\n"
        "{\"name\":\"a\",\"children\":[0.0]}]}\r\n");
}

TEST(a_scene_from_another_system_opens_and_saves_with_the_right_values) {
    const char *copy = test_path(FOLDER "COPY.GLB");
    assert_string_equal(run(write_scene(), base_arena_format(test_arena(), "save \"%s\"", copy)),
                        "");
    assert_memory_equal(test_read(copy), "glTF", 4);
    assert_string_equal(run(copy, "get /a/b transform.translation; get /a/b mesh.model\n"
                                  "get mesh:m/primitive_0 primitive.positions"),
                        "[1.5,0,0]\n\"mesh:m\"\n[[0.5,0,0]]\n");
    EditDocument *document = edit_document_open(&(EditDocumentDesc){copy}, NULL);
    const OrrWorld *world = edit_document_world(document);
    const SceneImage *image = orr_entity_get(
        world, orr_entity_first_child(world, scene_library(world, SCENE_IMAGES)), SCENE_IMAGE);
    assert_int_equal(orr_blob_size(image->bytes),
                     base_file_info(test_path(FOLDER "My Art/Dot.PNG")).size);
    edit_document_close(document);
}

TEST(letter_case_is_forgiven_beyond_ascii) {
    const char *path = test_write("Été/Łódź Дом.png", ""), *root = test_path(".");
    test_write("caf\xe9", "");
    assert_string_equal(
        base_path_absolute(test_arena(),
                           base_path_find_loosely(test_arena(), root, "éTÉ\\łÓDŹ дОМ.PNG")),
        path);
    assert_null(base_path_find_loosely(test_arena(), root, "Ete"));
    assert_null(base_path_find_loosely(test_arena(), root, "Ét"));
    assert_null(base_path_find_loosely(test_arena(), root, "caf\xe8"));
}

TEST(a_script_may_come_from_any_editor) {
    assert_string_equal(
        run(write_scene(),
            MARK "pose /a 1.5,2,3 size=0.5\r\n\tget /a transform.translation \r"
                 "set /a transform.scale.y 2.5\r\n\r\nfind transform.scale.y>2.25\n"
                 "terrain-create /land flat samples=65.0 seed=1.0\r\n"
                 "terrain-flatten /land 20 0.25 0.5,0.5; terrain-height /land 0,0\r\n"
                 "create material:m\r\n"
                 "set material:m material.base_color_map.texture \"file:my art\\dot.png\""),
        "[1.5,2,3]\n/a\n0.25\n");
}

TEST(an_ambiguous_script_is_refused_with_its_place) {
    assert_contains(run(NULL, "create /a\r\nset /a transform.scale.x 1,5"), "a.txt:2: set: ");
    assert_contains(run(NULL, "create /a\npose /a size=1,5"), "a.txt:2: pose: ");
    assert_contains(run(NULL, MARK "create /\xc3\xa9 \"cube"), "in the word at column 11");
    assert_contains(run_sized(NULL, "\xff\xfeh\0i\0", 6),
                    "line 1, column 4 has a zero byte, as UTF-16");
}

TEST(a_project_file_and_a_sidecar_may_come_from_any_editor) {
    write_scene();
    const char *path =
        test_write(FOLDER ASSET_PROJECT_FILE, MARK "{\r\n\"version\": 1.0,\r\n\"packages\": [],\r\n"
                                                   "\"start_scene\": \".\\\\room.gltf\"\r\n}\r\n");
    OrrGame *game = fixture_start((RuntimeDesc){path});
    assert_true(orr_node_find(game, ORR_NO_ENTITY, "a/b").index);
    runtime_destroy(game);
    remove(path);

    static const char text[] = MARK "{\r\n\"id\":\"00000000000000AB\",\r\n\"version\":1.0\r\n}\r\n";
    AssetSidecar sidecar;
    assert_true(asset_sidecar_parse(&sidecar, text, strlen(text), NULL));
    assert_int_equal(sidecar.id, 0xab);
}

static void register_steering(OrrGame *game) {
    orr_game_add_action(game, "steer", "LeftStickX");
}

TEST(an_input_recording_is_read_and_written_with_points) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_steering});
    OrrError error;
    const char *path = test_write(FOLDER "RUN.TXT", MARK "version 1.0\r\nsetting volume 0.25\r"
                                                         "\t1.0  leftstickx\t0.75 # right\r\n\r\n");
    assert_ok(runtime_input_replay(game, path, &error), &error);
    runtime_input_record(game);
    fixture_run(game, 2);
    assert_true(orr_setting(game, "volume", 0) == 0.25f);
    assert_ok(runtime_input_save(game, path, &error), &error);
    assert_string_equal(test_read(path), "version 1\nsetting volume 0.25\n1 LeftStickX 0.75\n");

    assert_false(runtime_input_replay(game, test_write("in.txt", "\r\n2 W 0,5"), &error));
    assert_contains(error.message, "line 2, column 5: \"0,5\" is not a number: write decimals");
    assert_true(base_file_write(path,
                                "\0"
                                "2\0 \0W\0 \0"
                                "1",
                                10, NULL));
    assert_false(runtime_input_replay(game, path, &error));
    assert_contains(error.message, "line 1, column 1 has a zero byte");
    runtime_destroy(game);
}

TEST(a_bitmap_font_may_come_from_any_tool) {
    static const char *const files[] = {
        MARK "common lineHeight=9.0\rpage id=0 file=\"My Art\\a.png\"\rchar id=65 xadvance=5.0\r",
        MARK "<font>\r\n<common lineHeight = \"9\" />\r\n<page id='0' file='My Art/a.png'/>\r\n"
             "<char id='65'\r\n xadvance='5'/></font>",
    };
    for (size_t i = 0; i < ORR_COUNT(files); i++) {
        BitmapFont font = {0};
        OrrError error;
        assert_ok(hud_bmfont_parse(files[i], strlen(files[i]), &font, &error), &error);
        assert_int_equal(font.line_height, 9);
        assert_int_equal(hud_bmfont_glyph(&font, 'A')->advance, 5);
        assert_string_equal(orr_name_text(font.pages.items[0]), "My Art/a.png");
        hud_bmfont_free(&font);
    }
}

static void set_bad_values(OrrGame *game) {
    OrrWorld *world = orr_game_world(game);
    OrrEntity node = orr_node_create(game, ORR_NO_ENTITY, "crate");
    orr_entity_set(world, node, SCENE_NAME, &(SceneName){UINT32_MAX - 1});
    orr_entity_set(world, node, ORR_TRANSFORM, &(OrrTransform){.scale = {1, NAN, 1}});
}

static void register_bad_values(OrrGame *game) {
    orr_game_add_system(game, ORR_START, "careless", set_bad_values);
}

TEST(a_game_is_told_of_a_false_name_and_of_a_transform_that_is_not_finite) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_bad_values});
    fixture_listen();
    fixture_run(game, 1);
    const char *log = fixture_heard();
    assert_contains(log, "orr_entity_set: name.text did not come from orr_name (in careless)");
    assert_contains(log, "orr_entity_set: the scale of \"crate\" is not finite (in careless)");
    assert_int_equal(runtime_mistake_count(game), 2);
    runtime_destroy(game);
}

TEST(text_in_an_arena_is_written_with_points) {
    assert_string_equal(base_arena_format(test_arena(), "%.2f m", 1.5), "1.50 m");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_from_another_system_opens_and_saves_with_the_right_values),
        cmocka_unit_test(letter_case_is_forgiven_beyond_ascii),
        cmocka_unit_test(a_script_may_come_from_any_editor),
        cmocka_unit_test(an_ambiguous_script_is_refused_with_its_place),
        cmocka_unit_test(a_project_file_and_a_sidecar_may_come_from_any_editor),
        cmocka_unit_test(an_input_recording_is_read_and_written_with_points),
        cmocka_unit_test(a_bitmap_font_may_come_from_any_tool),
        cmocka_unit_test(a_game_is_told_of_a_false_name_and_of_a_transform_that_is_not_finite),
        cmocka_unit_test(text_in_an_arena_is_written_with_points),
    };
    return cmocka_run_group_tests(tests, use_decimal_comma, NULL);
}
