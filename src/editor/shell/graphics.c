#include "base/log.h"
#include "editor/shell/shell.h"
#include "gpu/recovery.h"
#include "ui/paint.h"

#include <string.h>

enum { MOST_FAILURES = 3 };

// In seconds.
static const double retry_interval = 1; ///< A driver that is resetting needs a moment.
static const double calm_time = 30;     ///< After which earlier failures are forgotten.

static void replace_devices(Editor *editor) {
    Play *play = &editor->play;
    render_destroy(editor->renderer);
    render_destroy(play->renderer);
    render_device_destroy(editor->device);
    ui_painter_destroy(editor->painter);
    OrrError error;
    if (!gpu_restart(editor->gpu, &error)) {
        base_log(LOG_ERROR, "%s", error.message);
    }
    editor->painter = ui_painter_create(editor->gpu);
    editor->device = render_device_create(editor->gpu, editor->jobs);
    render_device_set_project(editor->device, editor_project(editor));
    editor->renderer = render_create(editor->device, edit_document_world(editor->document));
    if (play->renderer) {
        play->renderer = render_create(editor->device, edit_document_world(play->document));
    }
    editor->painted = 0;
}

static void restart(Editor *editor) {
    editor->play.switching = true; // So panels keep their place in the scene.
    shell_panels_close_document(editor);
    edit_drain(editor->document); // Closing cancels a drag.
    replace_devices(editor);
    BASE_EACH (hosted, &editor->panels.all) {
        (*hosted)->panel.device = editor->device;
    }
    shell_panels_open_document(editor);
    editor->play.switching = false;
    BASE_EACH (hosted, &editor->panels.all) {
        // Its thumbnails outlast a document.
        (*hosted)->reset_wanted |= strcmp((*hosted)->panel.name, "Project") == 0;
    }
    editor_request_redraw(editor);
    if (!gpu_failure(editor->gpu)) {
        editor_notify(editor, NOTICE_INFO, "Drawing has started again. The scene is as it was.");
    }
}

bool shell_graphics_have_stopped(const Editor *editor) {
    return gpu_failure(editor->gpu) && editor->graphics.failures >= MOST_FAILURES;
}

void shell_graphics_update(Editor *editor) {
    Graphics *graphics = &editor->graphics;
    double now = ui_time(editor->ui), waited = now - graphics->failed_at;
    bool failed = gpu_failure(editor->gpu);
    if (!failed && waited > calm_time) {
        graphics->failures = 0;
    }
    bool retries = failed && !shell_graphics_have_stopped(editor);
    if (graphics->restart_wanted ||
        (retries && (!graphics->failures || waited >= retry_interval))) {
        *graphics = (Graphics){false, graphics->restart_wanted ? 0 : graphics->failures + 1, now};
        restart(editor);
    }
    if (retries) {
        ui_request_frame(editor->ui, retry_interval);
    }
}

static bool run_restart(const ScriptCall *call) {
    Editor *editor = call->row->user;
    editor->graphics.restart_wanted = true;
    editor_request_redraw(editor);
    return true;
}

void shell_add_graphics_commands(Editor *editor) {
    static const ScriptRow row = {
        "restart-graphics", "Restart Graphics", .icon = "refresh",
        .help = "Open the GPU again and send it the scene, as after it ran out of memory",
        .run = run_restart};
    script_table_add(editor->commands.table, &row, 1, editor);
}
