#include "base/file.h"
#include "base/path.h"
#include "gltf/fixture.h"
#include "scene/shapes.h"

#include <string.h>

#define assert_at(path, place, text) assert_string_equal(fixture_at(path, place), text)

static void destroy(const Opened *opened, const char *name) {
    orr_entity_destroy(opened->world, fixture_find(opened, name));
}

static size_t count_files(const char *folder) {
    FolderListing listing;
    assert_true(base_folder_list(test_arena(), test_path(folder), &listing, NULL));
    return listing.count;
}

static void add_shape(const Opened *opened, SceneShape shape) {
    OrrEntity node = scene_create_node(opened->world, scene_active(opened->world), NULL);
    SceneMesh mesh = {scene_shape_create(opened->world, shape, ORR_NO_ENTITY)};
    orr_entity_set(opened->world, node, SCENE_MESH, &mesh);
}

TEST(an_untouched_file_keeps_every_value_as_spelled) {
    const char *source = fixture_write_rich("rich.gltf", false);
    Opened opened = fixture_open(source);
    assert_string_equal(fixture_differences(source, fixture_save(&opened, "copy.gltf")), "");
    assert_string_equal(fixture_differences(source, fixture_save(&opened, "copy.glb")), "");
    assert_at(test_path("copy.gltf"), "buffers/0/uri", "'data.bin'");
    assert_at(test_path("copy.glb"), "images/0",
              "{'name':'dot','bufferView':7,'mimeType':'image/png'}");
    fixture_close(&opened);
}

TEST(one_edit_is_the_only_difference) {
    static const char *const edits[][4] = {
        {"crate", "transform.translation", "[1.5,2,9]",
         "/nodes/0/translation/0 /nodes/0/translation/2 "},
        {"foot", "transform.rotation", "[0,1,0,0]", "/nodes/3/rotation "},
        {"mirror", "transform.translation", "[4,7,6]", "/nodes/7/matrix/13 "},
        {"crate", "extras.json", "'[1]'", "/nodes/0/extras "},
        {"crate", "name.text", "'box'", "/nodes/0/name "},
        {"spare", "visibility.visible", "true", "/nodes/8/extensions/KHR_node_visibility/visible "},
        {"red", "material.roughness", "0.5", "/materials/0/pbrMetallicRoughness/roughnessFactor "},
        {"mirror", "mesh.model", "'body'", "/nodes/7/mesh "},
        {"Document", "document.scene", "'main'", ""},
    };
    const char *source = fixture_write_rich("rich.gltf", false);
    for (size_t i = 0; i < ORR_COUNT(edits); i++) {
        Opened opened = fixture_open(source);
        fixture_set(&opened, edits[i][0], edits[i][1], edits[i][2]);
        assert_string_equal(fixture_differences(source, fixture_save(&opened, "one.gltf")),
                            edits[i][3]);
        fixture_close(&opened);
    }
}

TEST(moving_a_node_changes_one_line) {
    Opened opened = fixture_open(fixture_write_rich("rich.gltf", false));
    const char *before = test_read(fixture_save(&opened, "lines.gltf"));
    fixture_set(&opened, "knee", "transform.translation", "[0,1,0]");
    const char *after = test_read(fixture_save(&opened, "lines.gltf"));
    const char *line = "\n    {\"name\":\"knee\"";
    size_t head = (size_t)(strstr(before, line) - before);
    assert_memory_equal(before, after, head + strlen(line));
    assert_string_equal(strchr(before + head + 1, '\n'), strchr(after + head + 1, '\n'));
    fixture_close(&opened);
}

TEST(shared_objects_split_on_an_edit_and_stay_shared_while_equal) {
    Opened opened = fixture_open(fixture_write_rich("rich.gltf", false));
    fixture_set(&opened, "left", "light.intensity", "5");
    fixture_set(&opened, "bumps", "texture.wrap_u", "'mirror'");
    fixture_set(&opened, "left", "camera.fov", "1");
    fixture_set(&opened, "right", "camera.fov", "1");
    const char *path = fixture_save(&opened, "shared.gltf");
    assert_at(path, "extensions/KHR_lights_punctual/lights",
              "[{'name':'bulb','type':'spot','spot':{}},{'type':'point'},"
              "{'name':'bulb','type':'spot','spot':{},'intensity':5}]");
    assert_at(path, "samplers",
              "[{'wrapS':33071,'minFilter':9987},{'wrapS':33648,'minFilter':9987}]");
    assert_at(path, "cameras", "[{'type':'perspective','perspective':{'yfov':1,'znear':0.01}}]");
    fixture_close(&opened);
}

TEST(deleted_objects_take_their_data_with_them) {
    Opened opened = fixture_open(fixture_write_rich("rich.gltf", false));
    const char *const names[] = {"crate", "left", "right", "body", "wave", "spare"};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        destroy(&opened, names[i]);
    }
    const char *path = fixture_save(&opened, "fewer.gltf");
    assert_at(path, "skins/0/joints", "[0,1,2]");
    assert_at(path, "cameras", "");
    assert_at(path, "extensions/KHR_lights_punctual/lights", "[{'type':'point'}]");
    assert_at(path, "buffers/0/byteLength", "114");
    assert_at(
        path, "extensionsUsed",
        "['KHR_lights_punctual','KHR_texture_transform','ORRERY_identity','ORRERY_components']");
    assert_int_equal(base_file_info(test_path("data.bin")).size, 140);
    fixture_close(&opened);
}

TEST(indices_hold_while_an_extension_is_unknown) {
    Opened opened = fixture_open(fixture_write_rich("unknown.gltf", true));
    destroy(&opened, "crate");
    destroy(&opened, "red");
    const char *path = fixture_save(&opened, "stand-ins.gltf");
    assert_at(path, "nodes/0", "{'extensions':{'ORRERY_identity':{'deleted':true}}}");
    assert_at(path, "nodes/1", "{'name':'hip','children':[2]}");
    assert_at(path, "materials/1/name", "'bare'");
    assert_at(path, "scenes/0/nodes", "[9]");
    fixture_close(&opened);
}

TEST(a_deleted_joint_leaves_a_stand_in_within_the_rig) {
    Opened opened = fixture_open(fixture_write_rich("rich.gltf", false));
    destroy(&opened, "foot");
    const char *path = fixture_save(&opened, "lame.gltf");
    assert_at(path, "skins/0", "{'name':'rig','joints':[1,2,3],'skeleton':1}");
    assert_at(path, "nodes/1/children", "[2,3]");
    fixture_close(&opened);
}

TEST(what_gltf_forbids_is_kept_beside_a_valid_value) {
    Opened opened = fixture_open(fixture_write_rich("rich.gltf", false));
    fixture_set(&opened, "foot", "transform.rotation", "[0,0,2,0]");
    fixture_set(&opened, "bare", "material.normal_map.texture", "'bumps'");
    const char *path = fixture_save(&opened, "forbidden.gltf");
    assert_at(path, "nodes/3",
              "{'name':'foot','rotation':[0,0,1,0],'extensions':"
              "{'ORRERY_components':{'transform':{'rotation':[0,0,2,0]}}}}");
    assert_at(path, "meshes/0/primitives/1/attributes", "{'POSITION':0,'TEXCOORD_0':8}");
    fixture_close(&opened);
}

TEST(components_survive_a_program_that_lacks_them) {
    Opened game = fixture_open(fixture_write_rich("rich.gltf", false));
    fixture_set(&game, "hero", "chaser.target", "'foot'");
    fixture_set(&game, "hero", "chaser.route", "[[1,2,3]]");
    Opened editor = fixture_try(fixture_save(&game, "game.gltf"), false);
    destroy(&editor, "crate");
    Opened again = fixture_open(fixture_save(&editor, "edited.gltf"));
    const Chaser *chaser = fixture_get(&again, "hero", again.chaser);
    assert_true(orr_entity_equal(chaser->target, fixture_find(&again, "foot")));
    assert_int_equal(orr_blob_size(chaser->route), sizeof(float[3]));
    fixture_close(&game);
    fixture_close(&editor);
    fixture_close(&again);
}

TEST(unknown_json_follows_a_copy_and_its_textures) {
    Opened opened = fixture_open(fixture_write(
        "coat.gltf", "'textures':[{},{}],'materials':[{'name':'m','odd':1.0,'extensions':"
                     "{'ACME_coat':{'coatTexture':{'index':1}}}}],'extensionsUsed':['ACME_coat']"));
    OrrComponent unknown = orr_registry_find(opened.registry, "gltf_unknown");
    OrrEntity copy =
        scene_create_in(opened.world, SCENE_MATERIALS, NULL, (OrrValue){SCENE_MATERIAL});
    const void *value = fixture_get(&opened, "m", unknown);
    orr_entity_set(
        opened.world, copy, unknown,
        base_arena_copy(test_arena(), value, orr_registry_get(opened.registry, unknown)->size));
    const char *path = fixture_save(&opened, "coats.gltf");
    assert_at(path, "materials/1/odd", "1.0");
    assert_at(path, "materials/1/extensions/ACME_coat", "{'coatTexture':{'index':1}}");
    fixture_close(&opened);
}

TEST(a_node_stays_in_every_scene_that_lists_it) {
    Opened opened = fixture_open(fixture_write_rich("rich.gltf", false));
    fixture_set(&opened, "Document", "document.scene", "'other'");
    const char *path = fixture_save(&opened, "scenes.gltf");
    assert_at(path, "scene", "0");
    assert_at(path, "scenes/0/nodes", "[0,9]");
    assert_at(path, "scenes/1/nodes", "[0,1,4,5,6,7]");
    fixture_close(&opened);
}

TEST(another_folder_gets_copies_and_loses_nothing) {
    test_write("from/project.orrery", "{\"version\":1}"); // Puts ../dot.png within reach.
    fixture_write("from/a.gltf", "'scenes':[{}]");
    Opened opened = fixture_open(
        fixture_write("from/inner/a.gltf", FIXTURE_DATA "'images':[{'uri':'../dot.png'}]"));
    test_write("to/inner/data.bin", "someone else's");
    const char *path = fixture_save(&opened, "to/inner/a.gltf");
    fixture_save(&opened, "to/inner/a.gltf");
    assert_string_equal(test_read(test_path("to/inner/data.bin")), "someone else's");
    assert_at(path, "images/0/uri", "'dot.png'");
    assert_int_equal(count_files("to"), 1);
    assert_int_equal(count_files("to/inner"), 4);
    fixture_close(&opened);
}

TEST(an_outgrown_buffer_goes_unless_a_neighbour_names_it) {
    Opened opened = fixture_open(NULL);
    add_shape(&opened, SCENE_CUBE);
    fixture_save(&opened, "new/a.gltf");
    add_shape(&opened, SCENE_CONE);
    const char *backup =
        test_write("new/backup.gltf", test_read(fixture_save(&opened, "new/a.gltf")));
    assert_int_equal(count_files("new"), 3);
    add_shape(&opened, SCENE_PLANE);
    fixture_save(&opened, "new/a.gltf");
    fixture_close(&opened);
    opened = fixture_open(backup);
    fixture_close(&opened);
}

TEST(a_failed_save_says_why_and_leaves_the_file) {
    Opened opened = fixture_open(fixture_write_rich("rich.gltf", false));
    OrrError error;
    assert_false(gltf_save(opened.file, opened.world, test_path("a.obj"), &error));
    assert_contains(error.message, "must end in .gltf or .glb");
    assert_false(gltf_save(opened.file, opened.world, test_path("nowhere/a.glb"), &error));
    assert_contains(error.message, "there is no folder");
    assert_true(base_folder_create(test_path("blocked/a.gltf"), NULL));
    assert_false(gltf_save(opened.file, opened.world, test_path("blocked/a.gltf"), &error));
    assert_int_equal(count_files("blocked"), 1);

    const char *path = test_write("kept.gltf", "old");
    scene_create_node(opened.world, fixture_find(&opened, "red"), "stray");
    assert_false(gltf_save(opened.file, opened.world, path, &error));
    assert_contains(error.message, "no place for \"stray\" under \"red\"");
    assert_string_equal(test_read(path), "old");
    fixture_close(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_untouched_file_keeps_every_value_as_spelled),
        cmocka_unit_test(one_edit_is_the_only_difference),
        cmocka_unit_test(moving_a_node_changes_one_line),
        cmocka_unit_test(shared_objects_split_on_an_edit_and_stay_shared_while_equal),
        cmocka_unit_test(deleted_objects_take_their_data_with_them),
        cmocka_unit_test(indices_hold_while_an_extension_is_unknown),
        cmocka_unit_test(a_deleted_joint_leaves_a_stand_in_within_the_rig),
        cmocka_unit_test(what_gltf_forbids_is_kept_beside_a_valid_value),
        cmocka_unit_test(components_survive_a_program_that_lacks_them),
        cmocka_unit_test(unknown_json_follows_a_copy_and_its_textures),
        cmocka_unit_test(a_node_stays_in_every_scene_that_lists_it),
        cmocka_unit_test(another_folder_gets_copies_and_loses_nothing),
        cmocka_unit_test(an_outgrown_buffer_goes_unless_a_neighbour_names_it),
        cmocka_unit_test(a_failed_save_says_why_and_leaves_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
