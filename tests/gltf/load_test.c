#include "base/file.h"
#include "base/hash.h"
#include "base/math.h"
#include "base/path.h"
#include "gltf/fixture.h"
#include "scene/bounds.h"
#include "world/reference.h"

#include <stdio.h>
#include <string.h>

#define TRIANGLE "'meshes':[{'name':'m','primitives':[{'attributes':{'POSITION':0}}]}]"
#define POSITIONS(more) "'accessors':[{'componentType':5126,'type':'VEC3'," more "}],"

static const ScenePrimitive *first_primitive(const Opened *opened) {
    OrrEntity model =
        orr_entity_first_child(opened->world, scene_library(opened->world, SCENE_MODELS));
    return orr_entity_get(opened->world, orr_entity_first_child(opened->world, model),
                          SCENE_PRIMITIVE);
}

static void assert_floats(const OrrBlob *blob, const float *expected, size_t count) {
    assert_int_equal(orr_blob_size(blob), count * sizeof(float));
    assert_memory_equal(orr_blob_data(blob), expected, count * sizeof(float));
}

static void assert_broken(const char *members, const char *message) {
    Opened opened = fixture_try(fixture_write("broken.gltf", members), false);
    assert_null(opened.file);
    assert_contains(opened.error.message, "broken.gltf: ");
    assert_contains(opened.error.message, message);
    assert_int_equal(orr_world_entity_count(opened.world), 0);
    fixture_close(&opened);
}

/// The fault is reported, and is still there after saving.
static void assert_warns(const char *members, const char *message) {
    const char *path = fixture_write("faulty.gltf", members);
    Opened opened = fixture_open(path);
    assert_true(gltf_warnings(opened.file).count > 0);
    assert_contains(gltf_warnings(opened.file).items[0], message);
    assert_string_equal(fixture_differences(path, fixture_save(&opened, "faulty2.gltf")), "");
    fixture_close(&opened);
}

TEST(objects_become_entities_with_their_values) {
    Opened opened = fixture_open(fixture_write_rich("rich.gltf", false));
    OrrWorld *world = opened.world;
    assert_int_equal(gltf_warnings(opened.file).count, 0);
    assert_int_equal(gltf_extensions(opened.file).count, 4);
    assert_true(orr_entity_equal(scene_active(world), fixture_find(&opened, "main")));
    assert_true(orr_entity_equal(orr_entity_parent(world, fixture_find(&opened, "crate")),
                                 scene_active(world)));
    assert_true(orr_entity_equal(orr_entity_parent(world, fixture_find(&opened, "spare")),
                                 scene_library(world, SCENE_LOOSE_NODES)));
    assert_int_equal(orr_entity_id(world, fixture_find(&opened, "node_9")),
                     orr_entity_id(world, fixture_find(&opened, "crate")) + 9);

    const SceneTransform *mirror = fixture_get(&opened, "mirror", SCENE_TRANSFORM);
    assert_true(mirror->scale[0] == -1 && mirror->scale[1] == 2 && mirror->translation[2] == 6);
    const SceneExtras *extras = fixture_get(&opened, "crate", SCENE_EXTRAS);
    assert_string_equal(orr_blob_data(extras->json), "{\"mass\":2.50}");
    const SceneLight *light = fixture_get(&opened, "right", SCENE_LIGHT);
    assert_true(light->type == SCENE_SPOT && light->outer_angle == GLM_PI_4f);
    const SceneMaterial *red = fixture_get(&opened, "red", SCENE_MATERIAL);
    assert_true(red->base_color[1] == 0 && red->base_color_map.rotation == 1);
    const SceneTexture *paint = orr_entity_get(world, red->base_color_map.texture, SCENE_TEXTURE);
    assert_true(paint->wrap_u == SCENE_CLAMP && paint->minify == SCENE_LINEAR);
    const SceneSkin *rig = fixture_get(&opened, "rig", SCENE_SKIN);
    assert_true(orr_entity_equal(((const OrrEntity *)orr_blob_data(rig->joints))[2],
                                 fixture_find(&opened, "foot")));
    assert_floats(first_primitive(&opened)->uv0, (float[]){0, 0, 1, 0, 0, 1}, 6);
    fixture_close(&opened);
}

TEST(accessors_may_be_sparse_interleaved_or_normalised) {
    Opened opened = fixture_open(fixture_write(
        "accessors.gltf",
        "'buffers':[{'uri':'data.bin','byteLength':140},"
        "{'uri':'data:application/gltf-buffer;base64,f4AAAAAAAAAA','byteLength':9}],"
        "'bufferViews':[{'buffer':0,'byteLength':36,'byteStride':12.0},"
        "{'buffer':0,'byteOffset':124,'byteLength':2},{'buffer':0,'byteOffset':12,'byteLength':12},"
        "{'buffer':1,'byteLength':9}],"
        "'accessors':[{'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,"
        "'indices':{'bufferView':1,'componentType':5123},'values':{'bufferView':2}}},"
        "{'bufferView':0,'byteOffset':4,'componentType':5126,'type':'VEC2','count':3},"
        "{'bufferView':3,'componentType':5120,'normalized':true,'type':'VEC3','count':3}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'COLOR_0':2}}]}]"));
    const ScenePrimitive *primitive = first_primitive(&opened);
    assert_floats(primitive->positions, (float[]){0, 0, 0, 0, 0, 0, 1, 0, 0}, 9);
    assert_floats(primitive->uv0, (float[]){0, 0, 0, 0, 1, 0}, 6);
    assert_floats(primitive->colors, (float[]){1, -1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, 12);
    fixture_close(&opened);
}

TEST(broken_files_are_refused_with_the_place_and_cause) {
    assert_broken("'nodes':[{},\n{'name':}]", "line 2, column 9");
    assert_broken("'nodes':{}", "nodes should be an array");
    assert_broken("'nodes':[7]", "nodes[0]: it should be an object");
    assert_broken("'nodes':[{'mesh':3}]", "nodes[0]: mesh refers to meshes[3]");
    assert_broken("'nodes':[{'scale':[1,2]}]", "nodes[0]: scale should be 3 finite numbers");
    assert_broken("'nodes':[{},{'children':[2]},{'children':[1,0]}]", "nodes[2]: it is its own");
    assert_broken("'nodes':[{'children':[2]},{'children':[2]},{}]", "already a child of nodes[0]");
    assert_broken("'scenes':[{'nodes':[0]}]", "scenes[0]: an item refers to nodes[0]");
    assert_broken("'buffers':[{'uri':'gone.bin','byteLength':1}]", "there is no file \"gone.bin\"");
    assert_broken("'buffers':[{'uri':'data.bin','byteLength':999}]", "there are only 140 bytes");
    assert_broken("'buffers':[{'uri':'data:;base64,*','byteLength':1}]", "damaged base64");
    assert_broken("'buffers':[{'uri':'https://example.invalid/a','byteLength':1}]",
                  "doesn't download");
    assert_broken(FIXTURE_BUFFER "'bufferViews':[{'buffer':0,'byteOffset':139,'byteLength':3}]",
                  "bufferViews[0]: it ends 2 bytes past buffers[0]");
    assert_broken(FIXTURE_BUFFER FIXTURE_VIEWS POSITIONS("'bufferView':0,'count':4") TRIANGLE,
                  "meshes[0].primitives[0]: accessors[0] ends 12 bytes past bufferViews[0]");
    assert_broken(POSITIONS("'count':4000000000") TRIANGLE, "bytes can't back");
    assert_broken(FIXTURE_DATA "'meshes':[{'primitives':[{'attributes':{'POSITION':1}}]}]",
                  "wrong for POSITION");
    assert_broken(FIXTURE_BUFFER FIXTURE_VIEWS POSITIONS(
                      "'bufferView':0,'count':2},{'bufferView':4,'componentType':5123,"
                      "'type':'SCALAR','count':3") "'meshes':[{'primitives':[{'attributes':{'"
                                                   "POSITION':0},'indices':1}]}]",
                  "index 2 is 2, but there are only 2 vertices");
    assert_broken(FIXTURE_DATA "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'extensions':"
                               "{'KHR_draco_mesh_compression':{'bufferView':3}}}]}]",
                  "the Draco data in bufferViews[3] is damaged");
    assert_broken(
        POSITIONS("'count':3") "'extensionsRequired':['ACME_zip'],'meshes':[{'primitives':"
                               "[{'attributes':{'POSITION':0},'extensions':{'ACME_zip':{}}}]}]",
        "the data needs ACME_zip");
    assert_broken("'extensions':{'ORRERY_identity':{'version':2}}", "a newer Orrery");
}

TEST(small_faults_open_with_a_warning) {
    assert_warns("'images':[{'uri':'gone.png'}]", "images[0]: there is no file \"gone.png\"");
    assert_warns("'images':[{'uri':'https://example.invalid/a.png'}]", "doesn't download");
    assert_warns("'nodes':[{'mesh':-1}]", "nodes[0]: mesh should be left out");
    assert_warns("'nodes':[{'rotation':[0,0,0,2]}]", "not of unit length");
    assert_warns("'scenes':[{'nodes':[0,1]}],'nodes':[{'children':[1]},{}]", "is not a root");
    assert_warns("'scene':4,'scenes':[{}]", "the first is shown");
    assert_warns("'materials':[{'alphaMode':'FOG','emissiveFactor':7}]", "materials[0]: emissive");
    assert_warns("'nodes':[{},{}],'skins':[{'joints':[0,1]}]", "no common root");
    assert_warns("'nodes':[{'extensions':{'ACME_fog':{}}}]", "extensionsUsed should list ACME_fog");
    assert_warns("'meshes':[{'primitives':[{'attributes':{}}]}]", "no POSITION");
}

TEST(paths_from_other_systems_are_forgiven) {
    test_write("paths/My Maps/a%b.png", "x");
    Opened opened = fixture_open(fixture_write(
        "paths/a.gltf", "'images':[{'uri':'My%20Maps/a%25b.png'},{'uri':'My Maps/a%b.png'},"
                        "{'uri':'my maps\\\\A%B.PNG'},{'uri':'C:\\\\art\\\\dot.png'}]"));
    OrrEntity image =
        orr_entity_first_child(opened.world, scene_library(opened.world, SCENE_IMAGES));
    for (; image.index; image = orr_entity_next_sibling(opened.world, image)) {
        assert_non_null(
            ((const SceneImage *)orr_entity_get(opened.world, image, SCENE_IMAGE))->bytes);
    }
    fixture_save(&opened, "paths moved/a.gltf");
    fixture_close(&opened);
}

TEST(a_deep_chain_opens_and_saves_on_any_number_of_threads) {
    enum { DEPTH = 100000 };
    Buffer text = {0};
    base_buffer_append_text(&text, "'nodes':[");
    for (int i = 1; i < DEPTH; i++) {
        base_buffer_format(&text, "{'name':'\\\\],\\'%d','children':[%d]},", i % 100, i);
    }
    base_buffer_append_text(&text, "{'name':'end'}]");
    const char *path = fixture_write("chain.gltf", base_buffer_text(&text));
    base_buffer_free(&text);
    Opened opened = fixture_open(path);
    assert_true(
        world_is_within(opened.world, fixture_find(&opened, "end"), scene_active(opened.world)));
    assert_string_equal(fixture_at(fixture_save(&opened, "chain.glb"), "scenes"), "");

    Jobs *jobs = base_jobs_create(3);
    OrrWorld *world = world_create(&(WorldDesc){.registry = opened.registry, .jobs = jobs});
    gltf_destroy(gltf_load(world, path, NULL));
    assert_int_equal(world_hash(world, scene_root(world)),
                     world_hash(opened.world, scene_root(opened.world)));
    world_destroy(world);
    base_jobs_destroy(jobs);
    fixture_close(&opened);
}

/// Damage that leaves the JSON well-formed reaches furthest, so digits become other digits.
TEST(damaged_files_open_or_fail_but_never_crash) {
    Opened opened = fixture_open(fixture_write_rich("whole.gltf", false));
    Buffer whole = {0};
    assert_true(base_file_read(fixture_save(&opened, "whole.glb"), &whole, NULL));
    fixture_close(&opened);
    uint64_t random = 1;
    size_t refused = 0;
    for (int round = 0; round < 1500; round++) {
        char *bytes = base_arena_copy(test_arena(), whole.data, whole.size);
        for (int changes = 0; changes < 2;) {
            char *at = &bytes[base_random_below(&random, whole.size)];
            if ((*at >= '0' && *at <= '9') || base_random_below(&random, 40) == 0) {
                *at = (char)('0' + base_random_below(&random, 10));
                changes++;
            }
        }
        base_file_remove(test_path("damaged.glb"), NULL); // Truncating it would wait for the disk.
        FILE *file = fopen(test_path("damaged.glb"), "wb");
        fwrite(bytes, 1, round % 50 ? whole.size : base_random_below(&random, whole.size), file);
        fclose(file);
        opened = fixture_try(test_path("damaged.glb"), false);
        refused += !opened.file;
        if (opened.file && round % 10 == 1) {
            fixture_save(&opened, "damaged2.glb");
        }
        fixture_close(&opened);
    }
    assert_in_range(refused, 100, 1400);
    base_buffer_free(&whole);
}

static void assert_same_shape(const char *plain_name, const char *packed_name) {
    Opened plain = fixture_open(test_asset(plain_name));
    Opened packed = fixture_open(test_asset(packed_name));
    const ScenePrimitive *a = first_primitive(&plain);
    const ScenePrimitive *b = first_primitive(&packed);
    assert_int_equal(scene_primitive_triangle_count(a), scene_primitive_triangle_count(b));
    for (size_t i = 0; i < 3; i++) {
        assert_float_equal(a->bounds_min[i], b->bounds_min[i], 0.01);
        assert_float_equal(a->bounds_max[i], b->bounds_max[i], 0.01);
    }
    assert_float_equal(glm_vec3_norm((float *)orr_blob_data(b->normals)), 1, 0.01);
    fixture_close(&plain);
    fixture_close(&packed);
}

TEST(compressed_meshes_match_their_originals) {
    if (!test_asset("")) {
        skip();
    }
    assert_same_shape("gltf-core/CesiumMan/glTF-Binary/CesiumMan.glb",
                      "gltf-core/CesiumMan/glTF-Draco/CesiumMan.gltf");
    // With its extension renamed, this file is read from its uncompressed fallback.
    const char *folder = test_asset("gltf-extensions/meshopt/EXT_meshopt_compression");
    char *text = (char *)test_read(base_path_join(test_arena(), folder, "meshopt-fallback.gltf"));
    for (char *at = text; (at = strstr(at, "EXT_meshopt"));) {
        *at = 'X';
    }
    const char *const buffers[] = {"meshopt-fallback.bin", "meshopt-fallback.fallback.bin"};
    for (size_t i = 0; i < ORR_COUNT(buffers); i++) {
        const char *path = base_path_join(test_arena(), folder, buffers[i]);
        Buffer bytes = {0};
        assert_true(base_file_read(path, &bytes, NULL));
        assert_true(base_file_write(test_path(buffers[i]), bytes.data, bytes.size, NULL));
        base_buffer_free(&bytes);
    }
    Opened plain = fixture_open(test_write("fallback.gltf", text));
    Opened packed = fixture_open(base_path_join(test_arena(), folder, "meshopt-no-fallback.gltf"));
    const OrrBlob *positions = first_primitive(&plain)->positions;
    assert_floats(first_primitive(&packed)->positions, orr_blob_data(positions),
                  orr_blob_size(positions) / sizeof(float));
    fixture_close(&plain);
    fixture_close(&packed);
}

TEST(a_git_lfs_pointer_is_named_as_the_cause) {
    const char *pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n";
    Opened opened = fixture_try(test_write("pointer.glb", pointer), false);
    assert_contains(opened.error.message, "git lfs pull");
    fixture_close(&opened);
    test_write("pointer.bin", pointer);
    assert_broken("'buffers':[{'uri':'pointer.bin','byteLength':9}]", "git lfs pull");
    assert_warns("'images':[{'uri':'pointer.bin'}]", "git lfs pull");
}

TEST(draco_tangents_and_weights_come_out_normalised) {
    if (!test_asset("")) {
        skip();
    }
    Opened opened = fixture_open(test_asset("showpieces/LittlestTokyo/LittlestTokyo.glb"));
    EntityArray primitives = {0};
    world_collect(opened.world, SCENE_PRIMITIVE, &primitives);
    size_t checked = 0;
    BASE_EACH (each, &primitives) {
        const ScenePrimitive *primitive = orr_entity_get(opened.world, *each, SCENE_PRIMITIVE);
        const float *tangents = orr_blob_data(primitive->tangents);
        for (size_t i = 0; i < orr_blob_size(primitive->tangents) / sizeof(float); i += 4) {
            assert_float_equal(glm_vec3_norm((float *)tangents + i), 1, 1e-5);
        }
        const float *weights = orr_blob_data(primitive->weights);
        for (size_t i = 0; i < orr_blob_size(primitive->weights) / sizeof(float); i += 4) {
            assert_float_equal(weights[i] + weights[i + 1] + weights[i + 2] + weights[i + 3], 1,
                               1e-6);
        }
        checked += primitive->tangents || primitive->weights;
    }
    assert_true(checked > 0);
    base_array_free(&primitives);
    fixture_close(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_become_entities_with_their_values),
        cmocka_unit_test(accessors_may_be_sparse_interleaved_or_normalised),
        cmocka_unit_test(broken_files_are_refused_with_the_place_and_cause),
        cmocka_unit_test(small_faults_open_with_a_warning),
        cmocka_unit_test(paths_from_other_systems_are_forgiven),
        cmocka_unit_test(a_deep_chain_opens_and_saves_on_any_number_of_threads),
        cmocka_unit_test(damaged_files_open_or_fail_but_never_crash),
        cmocka_unit_test(compressed_meshes_match_their_originals),
        cmocka_unit_test(a_git_lfs_pointer_is_named_as_the_cause),
        cmocka_unit_test(draco_tangents_and_weights_come_out_normalised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
