#include "asset/image.h"
#include "base/math.h"
#include "edit/desk.h"
#include "scene/transform.h"
#include "script/script.h"

#include <string.h>

TEST(every_row_has_a_handler_and_every_menu_item_does_something) {
    Desk *desk = desk_open(NULL);
    assert_ok(script_table_check(desk->table, &desk->error), &desk->error);
    for (size_t i = 0; i < script_table_count(desk->table); i++) {
        const ScriptRow *row = script_table_row(desk->table, i);
        // Those for prefabs and paths need an instance or path nodes, and other tests run them.
        if (row->menu && strcmp(row->menu, "Edit/Prefab") != 0 &&
            strcmp(row->menu, "Edit/Path") != 0) {
            desk_run(desk, "create /a cube; create /b; undo; copy /a; select /a");
            assert_true(script_row_enabled(row, desk->document));
            uint64_t hash = desk_hash(desk);
            assert_true(script_row_invoke(desk->table, row, desk->document, NULL));
            assert_int_equal(desk_hash(desk), hash);
            assert_int_equal(edit_drain(desk->document), 1);
        }
    }
    EditQueueCounts counts = edit_queue_counts(desk->document);
    assert_int_equal(counts.failed + counts.unhandled + counts.dropped, 0);
    desk_close(desk);
}

TEST(two_entities_with_one_name_stay_distinct) {
    Desk *desk = desk_open(NULL);
    desk_run(desk,
             "create /twin; create /twin; create /twin[1]/child;"
             "set /twin[1] transform.translation 1 2 3; save \"%s\"",
             test_path("twins.gltf"));
    desk_close(desk);
    desk = desk_open(&(EditDocumentDesc){test_path("twins.gltf")});
    assert_string_equal(desk_run(desk, "tree"), "/twin\n/twin[1]\n/twin[1]/child\n");
    assert_string_equal(desk_run(desk, "get /twin transform.translation"), "[0,0,0]\n");
    assert_string_equal(desk_run(desk, "delete /twin[0]; get /twin transform.translation"),
                        "[1,2,3]\n");
    assert_contains(desk_refuse(desk, "delete /twin[1]"), "there is no /twin[1]");
    desk_close(desk);
}

TEST(every_line_of_tree_finds_its_entity_whatever_the_names) {
    static const char *const names[] = {"a/b",        "a",  "a[1]",  "a",  "x\\n",
                                        "two\nlines", "#5", "é ;\"", "\\", "[0]"};
    Desk *desk = desk_open(NULL);
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        desk_execute(desk, &(EditCommand){EDIT_CREATE, .text = names[i]});
        desk_execute(desk, &(EditCommand){EDIT_CREATE, .text = names[i],
                                          .parent = edit_selection_active(desk->selection)});
    }
    char *line = base_arena_format(test_arena(), "%s", desk_run(desk, "tree"));
    OrrEntity scene = scene_active(desk->world);
    for (OrrEntity each = scene; (each = orr_entity_walk(desk->world, each, scene)).index;) {
        *strchr(line, '\n') = '\0';
        assert_true(orr_entity_equal(desk_find(desk, line), each));
        line += strlen(line) + 1;
    }
    assert_string_equal(line, "");
    desk_close(desk);
}

TEST(ids_unnamed_nodes_and_libraries_have_paths) {
    const char *path = test_write(
        "unnamed.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[1]}],"
        "\"nodes\":[{},{\"children\":[0]}],\"materials\":[{\"name\":\"red paint\"},{}]}");
    Desk *desk = desk_open(&(EditDocumentDesc){path});
    assert_string_equal(desk_run(desk, "tree"), "/node_1\n/node_1/node_0\n");
    assert_string_equal(desk_run(desk, "tree material:"),
                        "material:red paint\nmaterial:material_1\n");
    assert_string_equal(desk_run(desk, "get \"material:red paint\" material.metallic"), "1\n");
    const char *id = base_arena_format(test_arena(), "%s", desk_run(desk, "get /node_1/node_0 id"));
    assert_string_equal(desk_run(desk, "rename %.*s b; tree /node_1", (int)strlen(id) - 1, id),
                        "/node_1/b\n");
    assert_contains(desk_refuse(desk, "delete node_1"), "is not a path");
    assert_contains(desk_refuse(desk, "delete #zz"), "there is no #zz");
    desk_close(desk);
}

TEST(set_and_get_cover_each_type) {
    static const char *const cases[][3] = {
        {"/a transform.translation", "1 -2.5 .5", "[1,-2.5,0.5]"},
        {"/a transform.translation.y", "7", "7"},
        {"/a transform.translation[2]", "8", "8"},
        {"/a transform.scale", "[2, 3,4]", "[2,3,4]"},
        {"/a transform.rotation", "0 0 5 0", "[0,0,1,0]"},
        {"/a visibility.visible", "false", "false"},
        {"/a extras.json", "\"{ \\\"hp\\\": 3 }\"", "\"{\\\"hp\\\":3}\""},
        {"/a mesh.weights", "0.5 1", "[0.5,1]"},
        {"/a mesh.weights[1]", "0.25", "0.25"},
        {"/a mesh.weights", "[]", "[]"},
        {"/a mesh.model", "none", "null"},
        {"/a mesh.model", "mesh:builtin_cube", "\"mesh:builtin_cube\""},
        {"/b light.type", "spot", "\"spot\""},
        {"material:default material.normal_map.uv_set", "1", "1"},
    };
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /a cube; create /b light");
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        assert_string_equal(
            desk_run(desk, "set %s %s; get %s", cases[i][0], cases[i][1], cases[i][0]),
            base_arena_format(test_arena(), "%s\n", cases[i][2]));
    }
    assert_string_equal(desk_run(desk, "reset /a transform.scale; get /a transform"),
                        "{\"translation\":[1,7,8],\"rotation\":[0,0,1,0],\"scale\":[1,1,1]}\n");
    desk_close(desk);
}

TEST(a_bad_command_says_why_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"set /a transform.translation 1 2", "expected 3 finite numbers"},
        {"set /a transform.translation 1 nan 3", "finite"},
        {"set /a transform.translation 1 1e40 3", "finite"},
        {"set /a transform.translation[3] 1", "has no element 3"},
        {"set /a transform.rotation 0 0 0 0", "all zeros"},
        {"set /a transform.size 1", "it has translation, rotation, scale"},
        {"set /a sound.volume 1", "no component \"sound\""},
        {"set /a light.intensity 1", "a has no light"},
        {"set /b light.intensity -1", "below the minimum"},
        {"set /b light.type laser", "point, spot, directional"},
        {"set /b light.inner_angle 1.5", "less than outer_angle"},
        {"set /a mesh.model material:default", "model"},
        {"set /a mesh.weights[0] 1", "no item 0"},
        {"set /a extras.json {oops", "line 1"},
        {"set /a shown.shown false", "can't be set"},
        {"set mesh:builtin_cube/primitive primitive.indices 9", "bulk data"},
        {"add /a mesh", "already has"},
        {"add material:default light", "not a node"},
        {"remove /a transform", "can't be added or removed"},
        {"remove /a light", "has no light"},
        {"create /none/c", "there is no /none"},
        {"create /c teapot", "not a kind"},
        {"create /", "doesn't end in a name"},
        {"create mesh:c", "can't hold nodes"},
        {"rename /a \xff", "not UTF-8"},
        {"reparent /a /a/child", "inside itself"},
        {"reparent material:default /a", "not a node"},
        {"delete /a /", "can't be deleted"},
        {"delete /a material:", "part of every document"},
        {"paste", "holds nothing"},
        {"import missing.glb", "missing.glb"},
        {"save", "no file yet"},
        {"redo", "nothing to redo"},
    };
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /a cube; create /a/child; create /b light");
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        assert_contains(desk_refuse(desk, cases[i][0]), cases[i][1]);
    }
    desk_close(desk);
}

TEST(shapes_share_their_models_and_material_even_after_reopening) {
    Desk *desk = desk_open(NULL);
    desk_run(desk,
             "create /a cube; undo; create /a cube; create /b cube; create /c cone; save \"%s\"",
             test_path("shapes.glb"));
    desk_close(desk);
    desk = desk_open(&(EditDocumentDesc){test_path("shapes.glb")});
    desk_run(desk, "create /d cube; create /e plane");
    assert_int_equal(desk_library_size(desk, SCENE_MODELS), 3);
    assert_int_equal(desk_library_size(desk, SCENE_MATERIALS), 1);
    desk_close(desk);
}

static void assert_placed(const Desk *desk, OrrEntity node, mat4s wanted) {
    mat4s matrix = scene_world_matrix(desk->world, node);
    for (int i = 0; i < 16; i++) {
        assert_true(fabsf(matrix.raw[i / 4][i % 4] - wanted.raw[i / 4][i % 4]) < 1e-4f);
    }
}

TEST(reparenting_grouping_and_pasting_keep_world_transforms) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /a; create /b; create /p; set /p transform.rotation 1 2 3 4;"
                   "set /p transform.scale -2 2 2; set /p transform.translation 5 6 7;"
                   "set /a transform.translation 1 2 3; set /a transform.rotation 0 1 0 1");
    OrrEntity a = desk_find(desk, "/a");
    mat4s placed = scene_world_matrix(desk->world, a);
    assert_string_equal(desk_run(desk, "reparent /b /a /p; tree"), "/p\n/p/a\n/p/b\n");
    assert_placed(desk, a, placed);
    assert_string_equal(desk_run(desk, "group /p/b /p/a; tree /p"),
                        "/p/Group\n/p/Group/a\n/p/Group/b\n");
    assert_placed(desk, a, placed);
    desk_run(desk, "copy /p/Group/a; paste");
    assert_placed(desk, desk_find(desk, "/a.001"), placed);
    desk_run(desk, "set /p transform.scale 0 1 1");
    assert_contains(desk_refuse(desk, "reparent /a.001 /p"), "scale of zero");

    vec3s position = {{3, 3, 3}};
    desk_execute(desk, &(EditCommand){EDIT_CREATE, .parent = desk_find(desk, "/a.001"),
                                      .position = &position});
    mat4s made = scene_world_matrix(desk->world, edit_selection_active(desk->selection));
    assert_true(glms_vec3_distance(glms_vec3(made.col[3]), position) < 1e-4f);
    desk_close(desk);
}

TEST(reordering_puts_nodes_ahead_of_a_sibling_even_one_of_themselves) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /a; create /b; create /c; create /d");
    assert_string_equal(desk_run(desk, "reorder /d /c /a; tree"), "/c\n/d\n/a\n/b\n");
    assert_string_equal(desk_run(desk, "reorder /c /a /a; tree"), "/d\n/c\n/a\n/b\n");
    desk_close(desk);
}

static const char *complete(const Desk *desk, const char *text) {
    ScriptCompletions completions = {0};
    script_complete(desk->table, desk->document, text, &completions);
    const char *result = "";
    BASE_EACH (candidate, &completions.candidates) {
        result = base_arena_format(test_arena(), "%s%s|", result, *candidate);
    }
    script_completions_free(&completions);
    return result;
}

TEST(paths_components_fields_and_values_complete) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /a light; create /a/b; create /a/b; create \"/a/c d\" cube");
    assert_string_equal(complete(desk, "delete /a/"), "\"/a/c d\"|/a/b|/a/b[1]|");
    assert_string_equal(complete(desk, "get material:d"), "material:default|");
    assert_string_equal(complete(desk, "set /a light.in"), "light.inner_angle|light.intensity|");
    assert_string_equal(complete(desk, "set /a light.type s"), "spot|");
    assert_string_equal(complete(desk, "remove /a "), "light|");
    assert_string_equal(complete(desk, "create /x cy"), "cylinder|");
    assert_string_equal(complete(desk, "set /nowhere/x "), "");
    desk_close(desk);
}

static void note_longest(void *longest, const char *text, size_t size) {
    (void)text;
    *(size_t *)longest = BASE_MAX(*(size_t *)longest, size);
}

TEST(tree_prints_as_it_goes) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /a; create /a/b; create /a/b/c");
    size_t longest = 0;
    ScriptDesc script = {desk->table, desk->document, .print = note_longest, .user = &longest};
    assert_true(script_run(&script, "tree", strlen("tree"), NULL));
    assert_int_equal(longest, strlen("/a/b/c\n"));
    desk_close(desk);
}

TEST(an_unnamed_image_and_its_texture_answer_to_the_name_of_the_file) {
    const char *path = test_write(
        "maps.gltf", "{\"asset\":{\"version\":\"2.0\"},\"textures\":[{\"source\":0},{}],"
                     "\"images\":[{\"uri\":\"maps/old%20oak.png\"},{\"uri\":\"data:;base64,\"},"
                     "{\"uri\":\"b.png\",\"name\":\"bark\"}]}");
    Desk *desk = desk_open(&(EditDocumentDesc){.path = path});
    assert_string_equal(desk_run(desk, "tree image:"),
                        "image:old oak.png\nimage:image_1\nimage:bark\n");
    assert_string_equal(desk_run(desk, "tree texture:"),
                        "texture:old oak.png\ntexture:texture_1\n");
    desk_close(desk);
}

TEST(the_first_node_made_from_a_model_takes_its_very_name) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /a cube; rename mesh:builtin_cube crate; delete /a");
    OrrEntity model = desk_find(desk, "mesh:crate");
    EditCommand place = {EDIT_CREATE, .targets = &model, .target_count = 1};
    desk_execute(desk, &place);
    desk_execute(desk, &place);
    assert_string_equal(desk_run(desk, "tree"), "/crate\n/crate.001\n");
    desk_run(desk, "undo; undo");
    desk_execute(desk, &place);
    assert_string_equal(desk_run(desk, "tree"), "/crate\n");
    desk_close(desk);
}

TEST(pose_sets_only_the_parts_that_it_is_given_in_one_step) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /a; pose /a 1,2,3 size=2; pose /a turn=-90,90,0 size=1,2,1");
    assert_string_equal(desk_run(desk, "get /a transform.translation; get /a transform.scale"),
                        "[1,2,3]\n[1,2,1]\n");
    const SceneTransform *transform =
        orr_entity_get(desk->world, desk_find(desk, "/a"), SCENE_TRANSFORM);
    const float turn[] = {-0.5f, 0.5f, 0.5f, 0.5f};
    for (int i = 0; i < 4; i++) {
        assert_float_equal(transform->rotation[i], turn[i], 1e-6f);
    }
    assert_string_equal(desk_run(desk, "undo; get /a transform.scale"), "[2,2,2]\n");

    static const char *const bad[] = {"1", "1,2", "1,2,3,4", "turn=", "size=nan", "at=1,2,3"};
    for (size_t i = 0; i < ORR_COUNT(bad); i++) {
        const char *script = base_arena_format(test_arena(), "pose /a 9,9,9 %s", bad[i]);
        assert_contains(desk_refuse(desk, script), "is none of X,Y,Z");
    }
    assert_contains(desk_refuse(desk, "pose material: 1,2,3"), "is not a node");
    desk_close(desk);
}

TEST(a_dot_is_what_was_last_made_or_selected) {
    Desk *desk = desk_open(NULL);
    assert_contains(desk_refuse(desk, "delete ."), "nothing is");
    desk_run(desk, "create /a; duplicate .; rename . b; select /a; rename . c");
    assert_string_equal(desk_run(desk, "tree"), "/c\n/b\n");
    desk_close(desk);
}

TEST(set_makes_a_texture_of_a_file) {
    Desk *desk = desk_open(NULL);
    const char *path = test_path("red.png"), *field = "material:m material.base_color_map.texture";
    desk_run(desk, "create material:m; create /a; add /a joint");
    assert_contains(
        desk_refuse(desk, base_arena_format(test_arena(), "set %s \"file:%s\"", field, path)),
        "red.png");
    AssetImage image = {1, 1, (uint8_t[]){255, 0, 0, 255}};
    assert_ok(asset_image_save_png(&image, path, &desk->error), &desk->error);
    assert_contains(desk_run(desk, "set %s \"file:%s\"; get %s", field, path, field),
                    "texture:red");
    const char *unsuited = base_arena_format(test_arena(), "set /a joint.other \"file:%s\"", path);
    assert_contains(desk_refuse(desk, unsuited), "not a file");
    desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_has_a_handler_and_every_menu_item_does_something),
        cmocka_unit_test(two_entities_with_one_name_stay_distinct),
        cmocka_unit_test(every_line_of_tree_finds_its_entity_whatever_the_names),
        cmocka_unit_test(ids_unnamed_nodes_and_libraries_have_paths),
        cmocka_unit_test(set_and_get_cover_each_type),
        cmocka_unit_test(a_bad_command_says_why_and_changes_nothing),
        cmocka_unit_test(shapes_share_their_models_and_material_even_after_reopening),
        cmocka_unit_test(reparenting_grouping_and_pasting_keep_world_transforms),
        cmocka_unit_test(reordering_puts_nodes_ahead_of_a_sibling_even_one_of_themselves),
        cmocka_unit_test(paths_components_fields_and_values_complete),
        cmocka_unit_test(tree_prints_as_it_goes),
        cmocka_unit_test(an_unnamed_image_and_its_texture_answer_to_the_name_of_the_file),
        cmocka_unit_test(the_first_node_made_from_a_model_takes_its_very_name),
        cmocka_unit_test(pose_sets_only_the_parts_that_it_is_given_in_one_step),
        cmocka_unit_test(a_dot_is_what_was_last_made_or_selected),
        cmocka_unit_test(set_makes_a_texture_of_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
