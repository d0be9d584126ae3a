/// What a project adds to an import: the cache, settings, and files that are followed by id.
#include "fixture.h"

#include "asset/files.h"

static const char *inside(const char *project, const char *name) {
    return base_arena_format(test_arena(), "%s/%s", project, name);
}

/// It has square.obj, whose material asks for wood.png.
static void create_project(const char *name) {
    assert_true(asset_project_create(test_path(name), NULL));
    test_write(inside(name, "models/square.obj"), SQUARE_OBJ);
    test_write(inside(name, "models/paint.mtl"), "newmtl paint\nmap_Kd D:\\art\\wood.png\n");
}

static AssetProject *open_project(const char *name) {
    AssetProject *project = asset_project_open(&(AssetProjectDesc){test_path(name)}, NULL);
    assert_non_null(project);
    return project;
}

static bool is_cached(ImportDesc desc) {
    ImportResult result;
    OrrError error;
    assert_ok(import_model(&desc, &result, &error), &error);
    bool cached = result.cached;
    import_result_free(&result);
    return cached;
}

static uint32_t color_of(AssetProject *project, const char *path) {
    Model model = model_open((ImportDesc){path, project});
    assert_int_equal(gltf_warnings(model.file).count, 0);
    const SceneMaterial *material = model_get(&model, SCENE_MATERIAL, "paint");
    uint32_t color =
        material->base_color_map.texture.index ? model_pixel(&model, material->base_color_map) : 0;
    model_close(&model);
    return color;
}

TEST(only_a_change_to_the_model_its_materials_or_its_settings_imports_again) {
    create_project("cache");
    const char *path = test_path("cache/models/square.obj");
    AssetProject *project = open_project("cache");
    assert_false(is_cached((ImportDesc){path, project}));
    asset_project_release(project);

    project = open_project("cache");
    assert_true(is_cached((ImportDesc){path, project}));
    assert_false(is_cached((ImportDesc){path, project, .fresh = true}));
    AssetCatalog *catalog = asset_project_catalog(project);
    uint64_t digest = asset_catalog_digest(catalog, asset_catalog_find(catalog, path).id);
    test_write("cache/models/paint.mtl", "newmtl paint\nKd 1 0 0\n");
    asset_catalog_refresh(catalog, NULL);
    assert_int_not_equal(asset_catalog_digest(catalog, asset_catalog_find(catalog, path).id),
                         digest);
    assert_false(is_cached((ImportDesc){path, project}));

    assert_true(import_set_combine_meshes(project, path, true, NULL));
    assert_true(import_combines_meshes(project, path));
    assert_false(is_cached((ImportDesc){path, project}));
    assert_true(is_cached((ImportDesc){path, project}));
    asset_project_release(project);
}

TEST(an_ambiguous_texture_lists_its_candidates_and_the_choice_outlasts_moves) {
    create_project("choice");
    const char *path = test_path("choice/models/square.obj");
    write_pixel("choice/oak/wood.png", 0x111111ff);
    const char *pine = write_pixel("choice/pine/wood.png", 0x222222ff);
    write_pixel("choice/wood.jpg", 0x333333ff);
    write_pixel("choice/stone.png", 0x444444ff);
    AssetProject *project = open_project("choice");
    ImportResult result;
    assert_true(import_model(&(ImportDesc){path, project}, &result, NULL));
    assert_int_equal(result.unresolved.count, 1);
    ImportTexture texture = result.unresolved.items[0];
    assert_int_equal(texture.candidates.count, 3);
    assert_string_equal(texture.candidates.items[1], pine);

    assert_true(import_choose_texture(project, path, texture.name, NULL, NULL));
    assert_int_equal(color_of(project, path), 0);
    assert_false(
        import_choose_texture(project, path, texture.name, write_pixel("far.png", 0), NULL));
    assert_true(import_choose_texture(project, path, texture.name, pine, NULL));
    assert_int_equal(color_of(project, path), 0x222222ff);
    import_result_free(&result);

    const char *moved = test_path("choice/floor.obj");
    assert_true(asset_files_move(project, path, moved, NULL));
    assert_true(asset_files_rename(project, pine, "planks.png", NULL));
    asset_project_release(project);
    project = open_project("choice");
    assert_true(is_cached((ImportDesc){moved, project}));
    assert_int_equal(color_of(project, moved), 0x222222ff);
    asset_project_release(project);
}

TEST(a_texture_that_arrives_after_its_model_has_that_loaded_again) {
    create_project("late");
    const char *path = test_path("late/models/square.obj");
    AssetProject *project = open_project("late");
    AssetCatalog *catalog = asset_project_catalog(project);
    OrrAssetId id = asset_catalog_find(catalog, path).id;
    is_cached((ImportDesc){path, project});
    uint64_t digest = asset_catalog_digest(catalog, id);
    write_pixel("late/stone.png", 0x444444ff);
    asset_catalog_refresh(catalog, NULL);
    assert_int_equal(asset_catalog_digest(catalog, id), digest);
    write_pixel("late/paints/Wood.png", 0x111111ff);
    asset_catalog_refresh(catalog, NULL);
    assert_int_not_equal(asset_catalog_digest(catalog, id), digest);
    assert_int_equal(color_of(project, path), 0x111111ff);
    assert_null(strstr(test_read(test_path("late/models/square.obj.meta")), "name:"));
    asset_project_release(project);
}

TEST(an_empty_material_library_costs_only_the_materials) {
    test_write("bare/paint.mtl", "");
    assert_false(is_cached((ImportDesc){test_write("bare/square.obj", SQUARE_OBJ)}));
}

TEST(a_model_outside_a_project_leaves_no_trace) {
    const char *path = test_write("lone/square.obj", SQUARE_OBJ);
    test_write("lone/paint.mtl", "newmtl paint\nmap_Kd wood.png\n");
    write_pixel("lone/wood.png", 0x123456ff);
    AssetProject *project = open_project("lone");
    assert_int_equal(color_of(project, path), 0x123456ff);
    OrrError error;
    assert_false(import_set_combine_meshes(project, path, true, &error));
    assert_contains(error.message, "in a project");
    asset_project_release(project);
    FolderListing files;
    assert_true(base_folder_list(test_arena(), test_path("lone"), &files, NULL));
    assert_int_equal(files.count, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_change_to_the_model_its_materials_or_its_settings_imports_again),
        cmocka_unit_test(an_ambiguous_texture_lists_its_candidates_and_the_choice_outlasts_moves),
        cmocka_unit_test(a_texture_that_arrives_after_its_model_has_that_loaded_again),
        cmocka_unit_test(an_empty_material_library_costs_only_the_materials),
        cmocka_unit_test(a_model_outside_a_project_leaves_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
