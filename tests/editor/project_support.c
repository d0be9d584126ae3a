#include "editor/project_support.h"

#include "asset/image.h"
#include "asset/sound.h"
#include "base/path.h"
#include "base/system.h"
#include "edit/verbs.h"
#include "script/script.h"

void support_write_image(const char *path, uint32_t color) {
    uint8_t pixels[8 * 4][4];
    for (size_t i = 0; i < ORR_COUNT(pixels); i++) {
        memcpy(pixels[i], (uint8_t[]){color >> 16 & 255, color >> 8 & 255, color & 255, 255}, 4);
    }
    OrrError error;
    assert_ok(base_folder_create(base_path_folder(test_arena(), path), &error), &error);
    assert_ok(asset_image_save_png(&(AssetImage){8, 4, pixels[0]}, path, &error), &error);
}

void support_write_model(const char *path, const char *script) {
    OrrError error;
    ScriptTable *table = script_table_create();
    edit_register_verbs(table);
    EditDocument *document = edit_document_open(&(EditDocumentDesc){0}, &error);
    assert_ok(script_run(&(ScriptDesc){table, document}, script, strlen(script), &error), &error);
    assert_ok(base_folder_create(base_path_folder(test_arena(), path), &error), &error);
    assert_ok(edit_document_save(document, path, true, &error), &error);
    edit_document_close(document);
    script_table_destroy(table);
}

const char *support_project(void) {
    Arena *arena = test_arena();
    const char *root =
        test_path(base_arena_format(arena, "%llx/game", (unsigned long long)base_system_entropy()));
    OrrError error;
    assert_ok(asset_project_create(root, &error), &error);
    support_write_image(base_path_join(arena, root, "art/red.png"), 0xff0000);
    support_write_model(base_path_join(arena, root, "art/props/crate.glb"), "create /box cube");
    support_write_model(base_path_join(arena, root, "art/props/lamp.glb"),
                        "create /foot cube; create /bulb sphere");
    AssetSound beep = {.channels = 1, .rate = 8000, .frames = 80000};
    beep.samples = BASE_ARENA_NEW(arena, int16_t, beep.frames);
    for (size_t i = 0; i < beep.frames / 2; i++) {
        beep.samples[i] = i % 16 < 8 ? 16384 : -16384;
    }
    assert_ok(asset_sound_save_wav(&beep, base_path_join(arena, root, "beep.wav"), &error), &error);
    return root;
}

Harness *support_open_project(HarnessDesc desc) {
    desc.path = desc.path ? desc.path : support_project();
    desc.panel = desc.panel ? desc.panel : "Project";
    Harness *harness = harness_create(&desc);
    support_finish_work(harness);
    return harness;
}

const char *support_project_path(const Harness *harness, const char *name) {
    return base_path_join(test_arena(), asset_project_root(editor_project(harness->editor)), name);
}

bool support_project_has(const Harness *harness, const char *name) {
    return base_file_info(support_project_path(harness, name)).exists;
}

void support_finish_work(Harness *harness) {
    const OrrAssets *assets = asset_project_assets(editor_project(harness->editor));
    do {
        base_time_sleep(0.001);
        driver_step(harness->driver);
        driver_settle(harness->driver);
    } while (editor_is_working(harness->editor) || asset_loader_progress(assets).total);
}

void support_catch_up(Harness *harness) {
    asset_catalog_refresh(asset_project_catalog(editor_project(harness->editor)), NULL);
    support_finish_work(harness);
}
