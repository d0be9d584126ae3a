#include "gltf/fixture.h"
#include "scene/library.h"
#include "scene/materials.h"

#define COAT "materials/1/extensions/KHR_materials_clearcoat"
#define MAPPINGS "meshes/0/primitives/0/extensions/KHR_materials_variants/mappings"

static const char *write_file(void) {
    return fixture_write(
        "layers.gltf", FIXTURE_DATA
        "'extensionsUsed':['KHR_materials_clearcoat','KHR_materials_volume','KHR_materials_ior',"
        "'KHR_materials_variants','KHR_texture_transform'],"
        "'extensions':{'KHR_materials_variants':{'variants':[{'name':'day'},{'name':'night'},"
        "{'name':'unused'}]}},"
        "'images':[{'uri':'dot.png'}],'textures':[{'name':'first','source':0},"
        "{'name':'second','source':0}],"
        "'materials':[{'name':'spare'},{'name':'paint','extensions':{"
        "'KHR_materials_clearcoat':{'clearcoatFactor':0.50,'extras':{'by':'hand'},"
        "'clearcoatNormalTexture':{'index':1,'scale':2,"
        "'extensions':{'KHR_texture_transform':{'scale':[3,3]}}}},"
        "'KHR_materials_volume':{},'KHR_materials_ior':{'ior':0}}},{'name':'dark'}],"
        "'meshes':[{'name':'model','primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},"
        "'material':1,'extensions':{'KHR_materials_variants':{'mappings':["
        "{'name':'both','material':2,'variants':[1,0]}]}}}]}],"
        "'nodes':[{'name':'node','mesh':0}],'scenes':[{'nodes':[0]}],'scene':0");
}

static OrrEntity primitive_of(const Opened *opened) {
    return orr_entity_first_child(opened->world, fixture_find(opened, "model"));
}

TEST(extensions_become_components_and_save_as_they_came) {
    const char *path = write_file();
    Opened opened = fixture_open(path);
    const SceneClearcoat *coat = fixture_get(&opened, "paint", SCENE_CLEARCOAT);
    assert_true(coat->weight == 0.5f && coat->normal_scale == 2 && coat->normal_map.scale[1] == 3);
    assert_true(orr_entity_equal(coat->normal_map.texture, fixture_find(&opened, "second")));
    const SceneVolume *volume = fixture_get(&opened, "paint", SCENE_VOLUME);
    assert_true(volume->thickness == 0 && volume->distance == 0 && volume->color[0] == 1);
    OrrEntity worn =
        scene_primitive_material(opened.world, primitive_of(&opened), orr_name("night"));
    assert_true(orr_entity_equal(worn, fixture_find(&opened, "dark")));
    assert_string_equal(fixture_differences(path, fixture_save(&opened, "same.gltf")), "");
    fixture_close(&opened);
}

TEST(references_follow_their_objects_when_earlier_ones_go) {
    Opened opened = fixture_open(write_file());
    orr_entity_destroy(opened.world, fixture_find(&opened, "first"));
    fixture_set(&opened, "paint", "clearcoat.roughness", "0.25");
    orr_entity_remove(opened.world, fixture_find(&opened, "paint"), SCENE_VOLUME);
    const char *saved = fixture_save(&opened, "edited.gltf");
    assert_string_equal(fixture_at(saved, COAT "/clearcoatNormalTexture/index"), "0");
    assert_string_equal(fixture_at(saved, COAT "/clearcoatRoughnessFactor"), "0.25");
    assert_string_equal(fixture_at(saved, COAT "/extras"), "{'by':'hand'}");
    assert_null(strstr(test_read(saved), "KHR_materials_volume"));

    orr_entity_destroy(opened.world, fixture_find(&opened, "spare"));
    assert_string_equal(fixture_at(fixture_save(&opened, "fewer.gltf"), MAPPINGS),
                        "[{'name':'both','material':1,'variants':[1,0]}]");
    orr_entity_destroy(opened.world, fixture_find(&opened, "dark"));
    assert_string_equal(fixture_at(fixture_save(&opened, "none.gltf"), MAPPINGS), "");
    fixture_close(&opened);
}

TEST(every_khronos_layer_is_saved_as_its_extension_and_ours_as_components) {
    Opened opened = fixture_open(write_file());
    OrrEntity material = fixture_find(&opened, "spare"), texture = fixture_find(&opened, "first");
    for (OrrComponent layer = SCENE_FIRST_LAYER; layer <= SCENE_LAST_LAYER; layer++) {
        const OrrComponentDesc *desc = orr_registry_get(opened.registry, layer);
        char *value = base_arena_alloc(test_arena(), desc->size);
        for (const OrrField *field = desc->fields; field < desc->fields + desc->field_count;
             field++) {
            float number = field->min + 0.001f * (float)(field - desc->fields + 1);
            for (size_t at = 0;
                 field->type >= ORR_F32 && field->type <= ORR_VEC4 && at < field->size; at += 4) {
                memcpy(value + field->offset + at, &number, sizeof number);
            }
            if (field->type == ORR_ENTITY) {
                memcpy(value + field->offset, &texture, sizeof texture);
            }
        }
        orr_entity_set(opened.world, material, layer, value);
    }
    const char *saved = fixture_save(&opened, "all.gltf");
    const JsonValue *extensions = base_json_get(
        base_json_at(base_json_get(fixture_json(test_arena(), saved), "materials"), 0),
        "extensions");
    assert_int_equal(base_json_count(extensions), 10 + 1);
    assert_int_equal(base_json_count(base_json_get(extensions, "ORRERY_components")), 3);
    assert_contains(fixture_at(saved, "extensionsUsed"), "KHR_materials_diffuse_transmission");
    fixture_close(&opened);
}

TEST(a_new_variant_joins_the_documents_list) {
    Opened opened = fixture_open(write_file());
    OrrName names[] = {orr_name("dusk"), orr_name("day")};
    OrrEntity materials[] = {fixture_find(&opened, "spare"), fixture_find(&opened, "dark")};
    SceneVariants variants = {orr_blob_create(names, sizeof names),
                              orr_blob_create(materials, sizeof materials)};
    orr_entity_set(opened.world, primitive_of(&opened), SCENE_VARIANTS, &variants);
    orr_blob_release(variants.names);
    orr_blob_release(variants.materials);
    const char *saved = fixture_save(&opened, "more.gltf");
    assert_string_equal(fixture_at(saved, MAPPINGS),
                        "[{'material':0,'variants':[3]},{'material':2,'variants':[0]}]");
    assert_string_equal(fixture_at(saved, "extensions/KHR_materials_variants/variants/3"),
                        "{'name':'dusk'}");
    assert_null(strstr(test_read(saved), "ORRERY_components"));
    fixture_close(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extensions_become_components_and_save_as_they_came),
        cmocka_unit_test(references_follow_their_objects_when_earlier_ones_go),
        cmocka_unit_test(every_khronos_layer_is_saved_as_its_extension_and_ours_as_components),
        cmocka_unit_test(a_new_variant_joins_the_documents_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
