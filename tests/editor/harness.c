#include "editor/harness.h"

#include "base/system.h"
#include "edit/path.h"
#include "script/script.h"

#include <stdlib.h>
#include <string.h>

static void run_frame(void *editor, const UiFrame *frame) {
    editor_frame(editor, frame);
    gpu_submit(editor_gpu(editor));
}

static void push_event(void *editor, const Event *event) {
    editor_push_event(editor, event);
}

static void leave_alone(Dock *dock, const char *panel) {
    while (ui_dock_panel(dock, 0)) {
        ui_dock_close(dock, ui_dock_panel(dock, 0));
    }
    ui_dock_place(dock, panel, NULL, DOCK_CENTER, 0);
}

Harness *harness_create(const HarnessDesc *desc) {
    EditorDesc editor = desc->editor;
    editor.path = desc->path ? desc->path : editor.path;
    editor.headless = true;
    editor.null_gpu = !desc->real_gpu && !getenv("ORRERY_SCREENSHOTS");
    editor.no_journal = !desc->journal;
    const char *folder = test_path(
        base_arena_format(test_arena(), "config-%llx", (unsigned long long)base_system_entropy()));
    editor.config_folder = editor.config_folder ? editor.config_folder : folder;

    Harness *harness = BASE_NEW(MEMORY_GENERAL, Harness);
    OrrError error;
    assert_ok(harness->editor = editor_create(&editor, &error), &error);
    if (desc->alone) {
        leave_alone(editor_dock(harness->editor), desc->panel);
    }
    if (desc->panel) {
        editor_show_panel(harness->editor, desc->panel);
    }
    harness->driver =
        driver_create(&(DriverDesc){editor_ui(harness->editor), harness->editor, run_frame,
                                    push_event, desc->width, desc->height, desc->scale});
    harness_finish_loading(harness);
    if (desc->script) {
        harness_run(harness, desc->script);
    }
    return harness;
}

void harness_destroy(Harness *harness) {
    driver_destroy(harness->driver);
    editor_destroy(harness->editor);
    base_free(harness);
}

EditDocument *harness_document(const Harness *harness) {
    return editor_document(harness->editor);
}

OrrWorld *harness_world(const Harness *harness) {
    return edit_document_world(harness_document(harness));
}

EditSelection *harness_selection(const Harness *harness) {
    return edit_document_selection(harness_document(harness));
}

OrrEntity harness_entity(const Harness *harness, const char *path) {
    OrrError error;
    OrrEntity entity = edit_path_find(harness_world(harness), path, &error);
    assert_ok(entity.index, &error);
    return entity;
}

static void collect(void *buffer, const char *text, size_t size) {
    base_buffer_append(buffer, text, size);
}

const char *harness_run(Harness *harness, const char *script) {
    Buffer output = {0};
    ScriptDesc desc = {editor_commands(harness->editor), harness_document(harness), "script",
                       collect, &output};
    OrrError error;
    assert_ok(script_run(&desc, script, strlen(script), &error), &error);
    const char *printed =
        base_arena_copy(test_arena(), base_buffer_text(&output), output.size - (output.size > 0));
    base_buffer_free(&output);
    driver_step(harness->driver);
    driver_settle(harness->driver);
    return printed;
}

void harness_select(Harness *harness, const char *path) {
    edit_selection_set(harness_selection(harness), harness_entity(harness, path));
    driver_step(harness->driver);
    driver_settle(harness->driver);
}

void harness_finish_loading(Harness *harness) {
    while (editor_is_loading(harness->editor)) {
        base_time_sleep(0.005);
        driver_wait(harness->driver, 0.1);
    }
    driver_settle(harness->driver);
}

void harness_screenshot(Harness *harness, const char *name) {
    const char *folder = getenv("ORRERY_SCREENSHOTS");
    if (!folder) {
        return;
    }
    render_finish_loading(editor_renderer(harness->editor));
    driver_step(harness->driver);
    driver_screenshot(harness->driver, editor_gpu(harness->editor), editor_painter(harness->editor),
                      base_arena_format(test_arena(), "%s/%s.png", folder, name));
}
