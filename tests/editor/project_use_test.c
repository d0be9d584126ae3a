// Files of the project, as the scene uses them: drops, imports and the Resources panel.

#include "base/path.h"
#include "editor/project_support.h"
#include "import/import.h"
#include "scene/library.h"

static Harness *create(HarnessDesc desc) {
    desc.width = desc.width ? desc.width : 1500;
    desc.height = desc.height ? desc.height : 1400;
    return support_open_project(desc);
}

static int set_up(void **state) {
    *state = create((HarnessDesc){0});
    return 0;
}

static int tear_down(void **state) {
    harness_destroy(*state);
    return 0;
}

/// Brings it into view, and returns the path of its tile.
static const char *find(Harness *harness, const char *name) {
    driver_click(harness->driver, "Tabs/Project");
    driver_fill(harness->driver, "Project/Search", name);
    return base_arena_format(test_arena(), "Files/%s", name);
}

static void drag(Harness *harness, const char *name, const char *to) {
    driver_drag(harness->driver, find(harness, name), to);
    support_finish_work(harness);
}

static void assert_refused(Harness *harness, const char *name, const char *to, const char *why) {
    Driver *driver = harness->driver;
    size_t steps = support_step_count(harness);
    UiPoint from = driver_point(driver, find(harness, name), 0.5f, 0.2f);
    driver_begin_drag(driver, from, driver_point(driver, to, 0.5f, 0.5f));
    assert_contains(driver_value(driver, "Drag/Refused"), why);
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_int_equal(support_step_count(harness), steps);
}

static size_t library_size(const Harness *harness, SceneLibrary library) {
    const OrrWorld *world = harness_world(harness);
    return orr_entity_child_count(world, scene_library(world, library));
}

static void texture_a_cube(Harness *harness) {
    harness_run(harness, "create /wall cube");
    driver_click(harness->driver, "Tabs/Material");
    drag(harness, "red.png", "Material/Texture");
}

TEST(a_model_dropped_in_the_view_stands_on_the_surface) {
    Harness *harness = create((HarnessDesc){
        .script = "create /table cube; set /table transform.scale 40 2 40",
        .real_gpu = true,
        .width = 900,
        .height = 600,
    });
    harness_run(harness, "frame-all");
    driver_wait(harness->driver, 1);
    drag(harness, "crate.glb", "Panels/Scene");
    const SceneTransform *placed =
        orr_entity_get(harness_world(harness), harness_entity(harness, "/crate"), SCENE_TRANSFORM);
    assert_float_equal(placed->translation[1], 1, 0.02f);
    assert_contains(harness_run(harness, "tree"), "/crate/box");

    // The keys now go to the scene, and not to the file that is still selected.
    driver_press(harness->driver, "Delete");
    assert_string_equal(harness_run(harness, "tree"), "/table");
    assert_true(support_project_has(harness, "art/props/crate.glb"));
    harness_destroy(harness);
}

TEST(the_hierarchy_takes_models_when_empty_and_on_a_row_as_one_step) {
    Harness *harness = *state;
    drag(harness, "crate.glb", "Panels/Hierarchy");
    assert_string_equal(harness_run(harness, "tree"), "/crate\n/crate/box");
    harness_run(harness, "undo; create /room");
    find(harness, ".glb");
    driver_press(harness->driver, "Ctrl+A");
    driver_drag(harness->driver, "Files/lamp.glb", "Hierarchy/room");
    assert_contains(harness_run(harness, "tree"), "/room/lamp/bulb\n/room/crate");
    assert_string_equal(harness_run(harness, "undo; tree"), "/room");
}

TEST(wrong_files_are_refused_while_they_hover) {
    Harness *harness = *state;
    harness_run(harness, "create /wall cube");
    assert_refused(harness, "beep.wav", "Panels/Scene", "Only models and scenes");
    assert_refused(harness, "main.gltf", "Hierarchy/wall", "in itself");
    assert_refused(harness, "red.png", "Inspector/Mesh/Model", "takes a model");
    assert_refused(harness, "crate.glb", "Inspector/Mesh/Material", "takes a material");
}

TEST(an_image_fills_a_texture_slot_and_is_saved_by_reference) {
    Harness *harness = *state;
    texture_a_cube(harness);
    assert_shows(harness, "Material/Texture", "red");
    drag(harness, "red.png", "Material/Texture[1]");
    assert_int_equal(library_size(harness, SCENE_TEXTURES), 1);
    harness_run(harness, "save");
    assert_contains(test_read(support_project_path(harness, "scenes/main.gltf")), "../art/red.png");

    support_write_image(support_project_path(harness, "art/red.png"), 0x0000ff);
    support_catch_up(harness);
    const SceneImage *image = orr_entity_get(
        harness_world(harness), support_object(harness, SCENE_IMAGE, "red"), SCENE_IMAGE);
    assert_memory_equal(orr_blob_data(image->bytes),
                        test_read(support_project_path(harness, "art/red.png")),
                        orr_blob_size(image->bytes));
    harness_run(harness, "undo; undo");
    assert_int_equal(library_size(harness, SCENE_IMAGES), 0);
}

TEST(a_model_slot_takes_a_file_of_one_mesh) {
    Harness *harness = *state;
    harness_run(harness, "create /ball sphere");
    drag(harness, "lamp.glb", "Inspector/Mesh/Model");
    assert_true(driver_shows(harness->driver, "has 2 meshes"));
    drag(harness, "crate.glb", "Inspector/Mesh/Model");
    assert_shows(harness, "Inspector/Mesh/Model", "builtin_cube");
}

TEST(deleting_what_is_in_use_asks_first_saved_or_not) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    texture_a_cube(harness);
    driver_click(driver, find(harness, "red.png"));
    driver_press(driver, "Delete");
    assert_shows(harness, "Still in Use/scenes/main.gltf", "open now");
    driver_press(driver, "Enter");
    assert_true(support_project_has(harness, "art/red.png"));

    harness_run(harness, "save; new-file");
    driver_click(driver, "Project/Show Details");
    driver_click(driver, find(harness, "red.png"));
    assert_shows(harness, "Details/Users", "Used by 1 file");
    driver_press(driver, "Delete");
    driver_click(driver, "Still in Use/Delete Anyway");
    assert_false(support_project_has(harness, "art/red.png"));
}

/// Two triangles, each an object, whose texture "wood.png" could be either of two files.
static const char *project_with_obj(void) {
    static const char model[] = "mtllib sign.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\n"
                                "o front\nusemtl wood\nf 1/1 2/1 3/1\n"
                                "o side\nusemtl wood\nf 1/1 3/1 4/1\n";
    static const char material[] = "newmtl wood\nmap_Kd C:/lost/wood.png\n";
    Arena *arena = test_arena();
    const char *root = support_project();
    assert_true(base_file_write(base_path_join(arena, root, "scenes/sign.obj"), model,
                                strlen(model), NULL));
    assert_true(base_file_write(base_path_join(arena, root, "scenes/sign.mtl"), material,
                                strlen(material), NULL));
    support_write_image(base_path_join(arena, root, "art/oak/wood.png"), 0x804000);
    support_write_image(base_path_join(arena, root, "art/pine/wood.png"), 0xc0a060);
    return root;
}

TEST(an_ambiguous_texture_is_asked_about_once) {
    Harness *harness = create((HarnessDesc){project_with_obj()});
    Driver *driver = harness->driver;
    drag(harness, "sign.obj", "Panels/Hierarchy");
    driver_click(driver, "Missing Texture/Not Now");
    support_finish_work(harness);
    assert_contains(harness_run(harness, "tree"), "/sign/front");
    driver_right_click(driver, "Files/sign.obj");
    driver_click(driver, "Asset/Add to Scene");
    support_finish_work(harness);
    assert_false(driver_exists(driver, "Missing Texture/Use This"));

    driver_right_click(driver, "Files/sign.obj");
    driver_click(driver, "Asset/Re-import");
    support_finish_work(harness);
    driver_click(driver, "Missing Texture/art/pine/wood.png");
    driver_click(driver, "Missing Texture/Use This");
    support_finish_work(harness);
    driver_right_click(driver, "Files/sign.obj");
    driver_click(driver, "Asset/Re-import");
    support_finish_work(harness);
    assert_false(driver_exists(driver, "Missing Texture/Use This"));
    AssetList users = asset_catalog_users(asset_project_catalog(editor_project(harness->editor)),
                                          test_arena(), support_project_path(harness, "art/pine"));
    assert_int_equal(users.count, 1);
    assert_contains(users.items[0].path, "sign.obj");
    harness_destroy(harness);
}

TEST(a_choice_of_texture_does_not_carry_over_to_another_scene) {
    Harness *harness = create((HarnessDesc){project_with_obj()});
    const char *path = support_project_path(harness, "scenes/sign.obj");
    drag(harness, "sign.obj", "Panels/Hierarchy");
    driver_click(harness->driver, "Missing Texture/art/pine/wood.png");
    harness_run(harness, "new-file");
    editor_reimport(harness->editor, path);
    support_finish_work(harness);
    driver_click(harness->driver, "Missing Texture/Use This");
    support_finish_work(harness);
    AssetList users = asset_catalog_users(asset_project_catalog(editor_project(harness->editor)),
                                          test_arena(), support_project_path(harness, "art/oak"));
    assert_int_equal(users.count, 1);
    harness_destroy(harness);
}

TEST(an_import_shows_progress_and_takes_its_settings) {
    Jobs *jobs = base_jobs_create(2);
    Harness *harness = create((HarnessDesc){project_with_obj(), .editor.jobs = jobs});
    Driver *driver = harness->driver;
    const char *path = support_project_path(harness, "scenes/sign.obj");
    driver_click(driver, "Project/Show Details");
    driver_click(driver, find(harness, "sign.obj"));
    driver_click(driver, "Details/Combine Meshes");
    assert_true(import_combines_meshes(editor_project(harness->editor), path));
    editor_place_files(harness->editor, &path, 1, &(EditCommand){EDIT_INSTANTIATE});
    driver_step(driver);
    assert_shows(harness, "Status Bar/Progress", "Importing sign.obj…");
    support_finish_work(harness);
    driver_click(driver, "Missing Texture/Do Without");
    support_finish_work(harness);
    assert_int_equal(
        orr_entity_child_count(harness_world(harness), harness_entity(harness, "/sign")), 1);
    assert_false(driver_exists(driver, "Status Bar/Progress"));

    // The instance stays as it is until the changed file has been imported.
    assert_true(import_set_combine_meshes(editor_project(harness->editor), path, false, NULL));
    driver_step(driver);
    assert_int_equal(
        orr_entity_child_count(harness_world(harness), harness_entity(harness, "/sign")), 1);
    support_finish_work(harness);
    assert_contains(harness_run(harness, "tree"), "/sign/side");
    harness_destroy(harness);
    base_jobs_destroy(jobs);
}

TEST(resources_are_listed_sorted_searched_and_lead_to_their_users) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    texture_a_cube(harness);
    harness_run(harness, "duplicate /wall; create /ball sphere; save");
    driver_click(driver, "Tabs/Resources");
    assert_shows(harness, "Resources/builtin_cube/Type", "Model");
    assert_shows(harness, "Resources/builtin_cube/Refs", "2");
    assert_shows(harness, "Resources/art/red.png/State", "Ready");
    assert_contains(driver_value(driver, "Resources/builtin_sphere/Memory"), "KiB");
    assert_true(driver_rect(driver, "Resources/builtin_sphere").y <
                driver_rect(driver, "Resources/builtin_cube").y);
    driver_click(driver, "Sort/Name");
    assert_true(driver_rect(driver, "Resources/builtin_sphere").y >
                driver_rect(driver, "Resources/builtin_cube").y);

    driver_click(driver, "Resources/builtin_cube");
    driver_click(driver, "Users/wall");
    assert_true(support_is_active(harness, "/wall"));
    harness_run(harness, "delete /wall");
    driver_wait(driver, 60);
    assert_shows(harness, "Resources/builtin_cube/Refs", "1");

    driver_fill(driver, "Resources/Search", "image file");
    assert_false(driver_exists(driver, "Resources/builtin_cube"));
    driver_click(driver, "Resources/art/red.png");
    driver_click(driver, "Users/main.gltf");
    assert_true(driver_is(driver, "Files/main.gltf", UI_STATE_SELECTED));
}

TEST(a_prefab_is_one_resource_however_many_instances_it_has) {
    Harness *harness = *state;
    Driver *driver = harness->driver;
    drag(harness, "crate.glb", "Panels/Hierarchy");
    harness_run(harness, "duplicate /crate");
    driver_click(driver, "Files/crate.glb");
    driver_press(driver, "Delete");
    driver_click(driver, "Still in Use/Cancel");
    driver_click(driver, "Tabs/Resources");
    assert_int_equal(driver_count(driver, "Resources/builtin_cube"), 1);
    assert_shows(harness, "Resources/builtin_cube/Refs", "2");
    assert_shows(harness, "Resources/art/props/crate.glb/Refs", "2");
    assert_contains(driver_value(driver, "Resources/art/props/crate.glb/Memory"), "KiB");
    driver_click(driver, "Resources/art/props/crate.glb");
    driver_click(driver, "Users/crate");
    assert_true(support_is_active(harness, "/crate"));
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_dropped_in_the_view_stands_on_the_surface),
        CASE(the_hierarchy_takes_models_when_empty_and_on_a_row_as_one_step),
        CASE(wrong_files_are_refused_while_they_hover),
        CASE(an_image_fills_a_texture_slot_and_is_saved_by_reference),
        CASE(a_model_slot_takes_a_file_of_one_mesh),
        CASE(deleting_what_is_in_use_asks_first_saved_or_not),
        cmocka_unit_test(an_ambiguous_texture_is_asked_about_once),
        cmocka_unit_test(a_choice_of_texture_does_not_carry_over_to_another_scene),
        cmocka_unit_test(an_import_shows_progress_and_takes_its_settings),
        CASE(a_prefab_is_one_resource_however_many_instances_it_has),
        CASE(resources_are_listed_sorted_searched_and_lead_to_their_users),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
