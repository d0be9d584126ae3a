#define _POSIX_C_SOURCE 200809L
#include "fixture.h"

#include "platform/process.h"
#include "scene/bounds.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static const char *failure_with(const char *script, ImportDesc desc) {
    const char *program = script ? test_write("stand-in", script) : test_path("absent");
    chmod(program, 0700);
    setenv("ORRERY_BLENDER", program, true);
    desc.path = test_write("any.blend", "BLENDER");
    ImportResult result;
    OrrError error;
    assert_false(import_model(&desc, &result, &error));
    unsetenv("ORRERY_BLENDER");
    return base_arena_format(test_arena(), "%s", error.message);
}

TEST(a_converter_that_is_absent_crashes_or_hangs_is_an_error_message) {
    atomic_bool cancelled = true;
    const char *sleeper = "#!/bin/sh\nexec sleep 600\n";
    assert_contains(failure_with(NULL, (ImportDesc){0}), "which is not a program");
    assert_contains(failure_with("#!/bin/sh\nulimit -c 0\nkill -SEGV $$\n", (ImportDesc){0}),
                    "any.blend: can't import it: stand-in crashed");
    assert_contains(failure_with(sleeper, (ImportDesc){.time_limit = 0.05}), "was stopped after");
    assert_contains(failure_with(sleeper, (ImportDesc){.cancel = &cancelled}), "cancelled");
    assert_contains(
        failure_with("#!/bin/sh\necho a >&2\necho no good >&2\nexit 3\n", (ImportDesc){0}),
        "can't import it: no good");
    assert_contains(failure_with("#!/bin/sh\nprintf '\\nORRERY-DRAFT 2 9\\n{}'\n", (ImportDesc){0}),
                    "cut short");
}

TEST(a_library_that_was_once_allowed_is_refused_though_its_draft_is_cached) {
    const char *library = test_write("shelf/parts.blend", "BLENDER");
    const char *draft = base_arena_format(test_arena(),
                                          "{\"asset\":{\"version\":\"2.0\"},\"draft\":{\"files\":[{"
                                          "\"name\":\"%s\",\"path\":\"%s\"}]}}",
                                          library, library);
    const char *program =
        test_write("linker", base_arena_format(test_arena(),
                                               "#!/bin/sh\nprintf '\\nORRERY-DRAFT %zu 0\\n%s'\n",
                                               strlen(draft), draft));
    chmod(program, 0700);
    setenv("ORRERY_BLENDER", program, true);
    setenv("ORRERY_ALLOW", test_path("shelf"), true);
    assert_true(asset_project_create(test_path("linked"), NULL));
    AssetProject *project = asset_project_open(&(AssetProjectDesc){test_path("linked")}, NULL);
    ImportDesc desc = {test_write("linked/room.blend", "BLENDER"), project};
    ImportResult result;
    OrrError error;
    for (int run = 0; run < 2; run++) {
        assert_ok(import_model(&desc, &result, &error), &error);
        assert_int_equal(result.cached, run);
        import_result_free(&result);
    }
    unsetenv("ORRERY_ALLOW");
    unsetenv("ORRERY_BLENDER");
    assert_false(import_model(&desc, &result, &error));
    assert_contains(error.message, "parts.blend is hidden or outside the project");
    asset_project_release(project);
}

/// Saves scene.blend, and the same scene as FBX.
static void make_scene(const char *folder) {
    if (!platform_program_find(test_arena(), "blender")) {
        skip();
    }
    const char *script = TEST_SOURCE_DIR "/tests/import/scene.py";
    const char *arguments[] = {"blender",
                               "--background",
                               "--factory-startup",
                               "--python-exit-code",
                               "1",
                               "--python",
                               script,
                               NULL};
    ProcessResult result;
    OrrError error;
    assert_ok(platform_process_run(&(ProcessDesc){arguments, folder}, &result, &error), &error);
    assert_int_equal(result.status, 0);
    platform_process_result_free(&result);
}

static void check_scene(const Model *model) {
    assert_int_equal(gltf_warnings(model->file).count, 0);
    const SceneVisibility *visibility = model_get(model, SCENE_VISIBILITY, "Lamp");
    assert_false(visibility->visible);
    model_find(model, orr_registry_find(model->registry, "collider"), "Wall-col");
    const SceneMaterial *brick = model_get(model, SCENE_MATERIAL, "Brick");
    assert_int_equal(model_pixel(model, brick->base_color_map), 0xc04020ff);
    const SceneMesh *body = model_get(model, SCENE_MESH, "Body");
    OrrEntity part = orr_entity_first_child(model->world, body->model);
    assert_int_equal(
        scene_primitive_morph_count(orr_entity_get(model->world, part, SCENE_PRIMITIVE)), 1);
}

TEST(a_blend_brings_its_components_agrees_with_its_fbx_and_is_cached) {
    assert_true(asset_project_create(test_path("game"), NULL));
    write_pixel("game/brick.png", 0xc04020ff);
    make_scene(test_path("game"));
    AssetProject *project = asset_project_open(&(AssetProjectDesc){test_path("game")}, NULL);
    ImportDesc desc = {test_path("game/scene.blend"), project};
    Model blend = model_open(desc);
    Model fbx = model_open((ImportDesc){test_path("game/scene.fbx"), project});
    assert_false(base_file_info(test_path("game/script-ran")).exists);
    check_scene(&blend);
    check_scene(&fbx);
    model_pose(&blend, 9);
    model_pose(&fbx, 9);
    assert_same_shape(&blend, &fbx, 1, 1e-3f);

    assert_int_equal(rename(test_path("game/brick.png"), test_path("game/renamed.png")), 0);
    asset_catalog_refresh(asset_project_catalog(project), NULL);
    ImportResult result;
    assert_true(import_model(&desc, &result, NULL));
    assert_true(result.cached);
    import_result_free(&result);

    desc.combine_meshes = true;
    Model combined = model_open(desc);
    check_scene(&combined);
    assert_int_equal(model_count(&combined, SCENE_MESH), model_count(&blend, SCENE_MESH) - 1);
    model_pose(&combined, 9);
    assert_same_shape(&combined, &blend, 1, 1e-3f);
    model_close(&combined);
    model_close(&blend);
    model_close(&fbx);
    asset_project_release(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_converter_that_is_absent_crashes_or_hangs_is_an_error_message),
        cmocka_unit_test(a_library_that_was_once_allowed_is_refused_though_its_draft_is_cached),
        cmocka_unit_test(a_blend_brings_its_components_agrees_with_its_fbx_and_is_cached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
