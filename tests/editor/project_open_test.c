#include "editor/desktop.h"
#include "editor/project_support.h"
#include "support/studio.h"

TEST(a_project_opens_on_its_start_scene_and_stays_while_its_scenes_change) {
    Studio *studio = *state;
    studio_write_sign(studio, "art");
    studio_write_sign(studio, "../lone");
    Harness *harness = harness_create(&(HarnessDesc){studio->root, .editor.jobs = studio->jobs});
    Editor *editor = harness->editor;
    AssetProject *project = editor_project(editor);
    assert_string_equal(edit_document_path(editor_document(editor)),
                        studio_path(studio, "scenes/main.gltf"));
    const char *const inside[] = {"art/sign.gltf", "project.orrery"};
    for (size_t i = 0; i < ORR_COUNT(inside); i++) {
        editor_open(editor, studio_path(studio, inside[i]));
        driver_settle(harness->driver);
        harness_finish_loading(harness);
        assert_contains(editor_title(editor), i ? "main.gltf" : "sign.gltf");
        assert_ptr_equal(editor_find_panel(editor, "Hierarchy")->project, project);
    }
    editor_open(editor, studio_path(studio, "../lone/sign.gltf"));
    driver_settle(harness->driver);
    harness_finish_loading(harness);
    assert_null(asset_project_root(editor_project(editor)));
    harness_destroy(harness);
}

TEST(a_project_whose_start_scene_has_gone_opens_on_an_empty_one) {
    Studio *studio = *state;
    studio_shell(studio, "rm -r scenes");
    Harness *harness = harness_create(&(HarnessDesc){studio->root});
    assert_null(edit_document_path(harness_document(harness)));
    assert_string_equal(asset_project_root(editor_project(harness->editor)), studio->root);
    assert_contains(studio_warnings(), "the start scene is missing");
    harness_destroy(harness);

    EditorDesc desc = {studio_path(studio, ".."), .null_gpu = true};
    assert_null(editor_create(&desc, &studio->error));
    assert_contains(studio->error.message, "is not a project");
}

TEST(a_saved_texture_shows_in_a_window_that_is_asleep) {
    Studio *studio = *state;
    if (!desktop_is_available()) {
        skip();
    }
    studio_write_sign(studio, "art");
    studio_write_png(studio, "art/sign.png", 0x00ffff);
    Desktop *desktop = desktop_create();
    desktop_launch(desktop, studio_path(studio, "art/sign.gltf"));
    desktop_wait_for_patch(desktop, "the first paint",
                           (DesktopPatch){0x00ffffffu, 40, .least = 400});
    studio_write_png(studio, "art/sign.png", 0xff00ff);
    desktop_wait_for_patch(desktop, "the second paint",
                           (DesktopPatch){0xff00ffffu, 40, .least = 400});
    desktop_destroy(desktop);
}

TEST(build_saves_and_packs_the_game_or_says_why_not) {
    Harness *harness = support_open_project((HarnessDesc){.script = "create /added cube"});
    Driver *driver = harness->driver;
    driver_click(driver, "File");
    driver_click(driver, "Build");
    driver_click(driver, "Unsaved Changes/Save and Build");
    support_finish_work(harness);
    assert_true(driver_shows(driver, "Built build/game/game: 2 assets"));
    assert_contains(test_read(support_project_path(harness, "scenes/main.gltf")), "added");
    support_catch_up(harness);
    assert_true(support_project_has(harness, "build/game/licenses/README.txt"));
    assert_false(support_project_has(harness, "build/game/licenses/README.txt.meta"));

    harness_run(harness, "build-game art");
    support_finish_work(harness);
    assert_true(driver_shows(driver, "has files that packing didn't make"));
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_project_opens_on_its_start_scene_and_stays_while_its_scenes_change),
        STUDIO_TEST(a_project_whose_start_scene_has_gone_opens_on_an_empty_one),
        STUDIO_TEST(a_saved_texture_shows_in_a_window_that_is_asleep),
        cmocka_unit_test(build_saves_and_packs_the_game_or_says_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
