/// Other people's models, against the same scenes in other formats.
#include "fixture.h"

#include "base/path.h"
#include "scene/animation.h"
#include "scene/bounds.h"

static Model open_sample(const char *name) {
    return model_open((ImportDesc){test_asset(name)});
}

static void compare(const char *name, const char *other_name, float scale) {
    Model model = open_sample(name), other = open_sample(other_name);
    assert_same_shape(&model, &other, scale, 1e-3f);
    model_close(&model);
    model_close(&other);
}

TEST(every_model_opens_and_finds_its_textures) {
    const char *const folders[] = {"formats/fbx", "formats/obj", "formats/kaykit-obj-fbx"};
    size_t count = 0;
    for (size_t i = 0; i < ORR_COUNT(folders); i++) {
        FolderListing files;
        assert_true(base_folder_list(test_arena(), test_asset(folders[i]), &files, NULL));
        for (size_t j = 0; j < files.count; j++) {
            const char *name = files.entries[j].name;
            if (import_is_needed(name)) {
                Model model = open_sample(base_path_join(test_arena(), folders[i], name));
                assert_true(model_count(&model, SCENE_PRIMITIVE) > 0);
                // That one names an image that was never published with it.
                assert_int_equal(gltf_warnings(model.file).count, strstr(name, "zbrush") != NULL);
                model_close(&model);
                count++;
            }
        }
    }
    assert_true(count >= 21);
}

TEST(an_fbx_has_the_shape_of_its_obj_and_its_glb) {
    compare("formats/fbx/blender_282_suzanne_7400_binary.fbx",
            "formats/fbx/blender_282_suzanne.obj", 1);
    compare("formats/kaykit-obj-fbx/barrel_large.fbx", "kits/kaykit-dungeon/barrel_large.gltf.glb",
            1);
    compare("formats/kaykit-obj-fbx/barrel_large.obj", "kits/kaykit-dungeon/barrel_large.gltf.glb",
            1);
    compare("formats/kaykit-obj-fbx/chest.fbx", "kits/kaykit-dungeon/chest.glb", 1);
    compare("formats/kaykit-obj-fbx/wall_doorway.fbx", "kits/kaykit-dungeon/wall_doorway.glb", 1);
}

TEST(a_skinned_character_takes_the_poses_that_maya_gives_it) {
    Model model = open_sample("formats/fbx/maya_kenney_character_7700_binary.fbx");
    for (int frame = 4; frame <= 9; frame += 5) {
        Model posed = open_sample(
            base_arena_format(test_arena(), "formats/fbx/maya_kenney_character_%d.obj", frame));
        model_pose(&model, (float)frame / 24);
        assert_same_shape(&model, &posed, 0.01f, 1e-4f);
        model_close(&posed);
    }
    model_close(&model);
}

TEST(text_and_binary_files_play_the_same_clips) {
    Model text = open_sample("formats/fbx/maya_game_sausage_7500_ascii_combined.fbx");
    Model binary = open_sample("formats/fbx/maya_game_sausage_7500_binary_combined.fbx");
    assert_int_equal(model_count(&text, SCENE_CLIP), 3);
    assert_int_equal(model_count(&text, SCENE_TRANSFORM), 5); // No helper for a pivot is left.
    assert_true(scene_clip_duration(text.world, model_find(&text, SCENE_CLIP, "spin")) < 1);
    model_pose(&text, 0.3f);
    model_pose(&binary, 0.3f);
    assert_same_shape(&text, &binary, 1, 1e-5f);
    model_close(&text);
    model_close(&binary);
}

TEST(blend_shapes_become_animated_morph_targets) {
    Model model = open_sample("formats/fbx/maya_blend_shape_cube_7700_binary.fbx");
    assert_int_equal(scene_primitive_morph_count(model_get(&model, SCENE_PRIMITIVE, NULL)), 2);
    model_pose(&model, 23.0f / 24);
    const SceneMesh *mesh = model_get(&model, SCENE_MESH, NULL);
    const float *weights = orr_blob_data(mesh->weights);
    assert_float_equal(weights[0], 0, 1e-4f); // One has a key here, and the other doesn't.
    assert_true(weights[1] > 0.1f && weights[1] < 0.9f);
    model_close(&model);
}

TEST(embedded_textures_need_no_files) {
    Model model = open_sample("formats/fbx/blender_293_embedded_textures_7400_binary.fbx");
    const SceneMaterial *material = model_get(&model, SCENE_MATERIAL, NULL);
    assert_true(model_pixel(&model, material->base_color_map));
    assert_true(model_pixel(&model, material->metallic_roughness_map));
    assert_true(model_pixel(&model, material->emissive_map));
    model_close(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_opens_and_finds_its_textures),
        cmocka_unit_test(an_fbx_has_the_shape_of_its_obj_and_its_glb),
        cmocka_unit_test(a_skinned_character_takes_the_poses_that_maya_gives_it),
        cmocka_unit_test(text_and_binary_files_play_the_same_clips),
        cmocka_unit_test(blend_shapes_become_animated_morph_targets),
        cmocka_unit_test(embedded_textures_need_no_files),
    };
    return !test_asset("formats") ? TEST_SKIPPED : cmocka_run_group_tests(tests, NULL, NULL);
}
