/// One frame of the editor.

#include "base/hash.h"
#include "base/profile.h"
#include "edit/history.h"
#include "editor/shell/shell.h"
#include "editor/timeline/timeline.h"
#include "gpu/recovery.h"
#include "render/shader.h"
#include "runtime/runtime.h"
#include "ui/fields.h"
#include "ui/paint.h"

#include <string.h>

enum { STATUS_BAR_HEIGHT = 22 };

/// How often to look for images that have finished decoding, in seconds.
static const double image_poll = 0.02;

void editor_push_event(Editor *editor, const Event *event) {
    if (event->kind == EVENT_RESIZE) {
        editor->painted = 0; // The window may have been uncovered.
    }
    if (play_take_event(editor, event)) {
        return;
    }
    if (event->kind == EVENT_CLOSE) {
        shell_depart(editor, TO_QUIT, NULL);
    } else if (event->kind == EVENT_DROP_FILE) {
        UiPoint point = {event->x / editor->frame.scale, event->y / editor->frame.scale};
        if (!shell_panels_take_file(editor, point, event->text)) {
            editor_open(editor, event->text);
        }
    } else {
        ui_push_event(editor->ui, event);
    }
}

void editor_request_redraw(Editor *editor) {
    ui_request_frame(editor->ui, 0);
}

void editor_set_hint(Editor *editor, const char *text) {
    editor->hint = ui_format(editor->ui, "%s", text);
}

void editor_report_progress(Editor *editor, const char *text, size_t done, size_t total) {
    if (!editor->progress.text) {
        editor->progress = (Progress){ui_format(editor->ui, "%s", text), done, total};
    }
}

EditSelectMode editor_select_mode(const Ui *ui) {
    uint32_t held = ui_modifiers(ui);
    if (held & MOD_CTRL) {
        return EDIT_SELECT_TOGGLE;
    }
    return held & MOD_SHIFT ? EDIT_SELECT_ADD : EDIT_SELECT_REPLACE;
}

void editor_reveal(Editor *editor, OrrEntity entity) {
    editor->to_reveal = entity;
    editor_request_redraw(editor);
}

OrrEntity editor_revealed(const Editor *editor) {
    return editor->revealed;
}

/// All that may change the world or replace it. From here to the next frame it holds still.
static void update(Editor *editor) {
    Zone zone = base_zone_begin("editor update");
    size_t history_mebibytes = (size_t)base_cvar_int(editor->preferences.values, "history.memory");
    edit_history_set_limit(edit_document_history(editor->document), history_mebibytes << 20);
    editor->hint = NULL;
    editor->progress = (Progress){0};
    editor->revealed = editor->to_reveal;
    editor->to_reveal = ORR_NO_ENTITY;
    edit_drain(editor->document);
    shell_graphics_update(editor);
    shell_files_update(editor);
    shell_loading_update(editor);
    Zone following = base_zone_begin("follow game");
    play_update(editor);
    base_zone_end(following);
    asset_project_update(editor_project(editor));
    shell_imports_update(editor);
    if (shell_imports_prepare_reloads(editor)) {
        edit_document_refresh(editor->document);
    }
    shell_check_disk(editor);
    shell_commands_update(editor);
    render_reloader_update(editor->shader_reloader, editor->device);
    render_update(editor->renderer);
    effects_preview_update(editor);
    render_set_time(editor->renderer, (double)play_unpaused_ticks(editor) / RUNTIME_TICK_RATE);
    shell_notices_collect(editor);
    shell_panels_update(editor);
    base_zone_end(zone);
}

/// One shows at a time. The others keep their state and come back.
static void build_dialog(Editor *editor) {
    if (editor->questions.count) {
        shell_question_dialog(editor);
    } else if (editor_is_loading(editor)) {
        shell_loading_dialog(editor);
    } else if (editor->file_dialog.open) {
        shell_file_dialog(editor);
    } else if (editor->imports.lost.count) {
        shell_texture_dialog(editor);
    } else if (editor->launcher.open) {
        launcher_dialog(editor);
    } else if (editor->preferences.dialog_open) {
        shell_preferences_dialog(editor);
    } else if (editor->palette.open) {
        shell_palette_dialog(editor);
    }
}

static void build(Editor *editor) {
    Zone zone = base_zone_begin("editor interface");
    UiRect area = ui_screen(editor->ui);
    bool has_status_bar = base_cvar_bool(editor->preferences.values, "ui.status_bar");
    UiRect status_bar = ui_cut_bottom(&area, has_status_bar ? STATUS_BAR_HEIGHT : 0);
    shell_top_bars(editor, &area);
    shell_disk_banner(editor, &area);
    play_banner(editor, &area);
    shell_panels_build(editor, area);
    timeline_build_over(editor, area);
    shell_notices_build(editor, area);
    build_dialog(editor);
    shell_commands_take_key(editor);
    if (has_status_bar) {
        shell_status_bar(editor, status_bar);
    }
    base_zone_end(zone);
}

/// With the GPU gone nothing more is drawn, so the title is the one place left to say so.
static void update_title(Editor *editor) {
    const char *failure = shell_graphics_have_stopped(editor) ? gpu_failure(editor->gpu) : NULL;
    if (failure && !editor->gpu_failed) {
        base_log(LOG_ERROR, "Drawing has stopped: %s. Save, and start Orrery again.", failure);
    }
    editor->gpu_failed = failure;
    const char *title = ui_format(editor->ui, "%s%s - Orrery%s", shell_document_name(editor),
                                  edit_document_modified(editor->document) ? "*" : "",
                                  failure ? " (drawing has stopped: save, and start again)" : "");
    if (strcmp(title, editor_title(editor)) != 0) {
        base_buffer_set_text(&editor->title, title);
        if (editor->window) {
            platform_window_set_title(editor->window, title);
        }
    }
}

/// Asks for the frames that work in progress needs.
static void schedule(Editor *editor, uint64_t preferences_revision) {
    if (edit_queue_counts(editor->document).waiting || console_log_has_inbox(&editor->log) ||
        preferences_revision != base_cvars_revision(editor->preferences.values)) {
        editor_request_redraw(editor);
    }
    effects_preview_schedule(editor);
    if (render_loading_count(editor->renderer)) {
        ui_request_frame(editor->ui, render_is_uploading(editor->renderer) ? 0 : image_poll);
    }
}

void editor_frame(Editor *editor, const UiFrame *frame) {
    // A new scale waits for the end of a drag, or the field would move from under the mouse.
    if (!ui_is_editing(editor->ui) || !ui_mouse(editor->ui)->down[MOUSE_LEFT]) {
        editor->user_scale = base_cvar_float(editor->preferences.values, "ui.scale");
    }
    editor->frame = *frame;
    editor->frame.scale = (frame->scale > 0 ? frame->scale : 1) * editor->user_scale;
    uint64_t preferences_revision = base_cvars_revision(editor->preferences.values);

    base_frame_begin();
    ui_begin_frame(editor->ui, &editor->frame);
    update(editor);
    build(editor);
    update_title(editor);
    schedule(editor, preferences_revision);
    ui_end_frame(editor->ui);
}

static GpuTexture off_screen_target(Editor *editor) {
    GpuTextureDesc desc = gpu_texture_desc(editor->gpu, editor->off_screen);
    if (desc.width != editor->frame.width || desc.height != editor->frame.height) {
        gpu_texture_destroy(editor->gpu, editor->off_screen);
        desc = (GpuTextureDesc){editor->frame.width, editor->frame.height, .target = true};
        editor->off_screen = gpu_texture_create(editor->gpu, &desc);
    }
    return editor->off_screen;
}

void editor_paint(Editor *editor) {
    Zone zone = base_zone_begin("editor paint");
    // Most events change nothing, and on a software driver a painting costs tens of milliseconds.
    uint32_t size[] = {editor->frame.width, editor->frame.height};
    uint64_t digest = base_hash(size, sizeof size, ui_paint_digest(editor->painter, editor->ui));
    if (editor->window) {
        platform_window_size(editor->window, &size[0], &size[1]); // Zero while it is minimised.
    }
    if (digest != editor->painted) {
        GpuTexture target =
            editor->window ? gpu_acquire(editor->gpu, size[0], size[1]) : off_screen_target(editor);
        if (target.id) {
            ui_paint(editor->painter, editor->ui, target);
            editor->painted = digest;
        }
    }
    gpu_submit(editor->gpu);
    if ((size[0] && gpu_missed_window(editor->gpu)) ||
        (gpu_failure(editor->gpu) && !editor->gpu_failed)) {
        editor->painted = 0;
        ui_request_frame(editor->ui, image_poll);
    }
    base_zone_end(zone);
    base_frame_end();
}
