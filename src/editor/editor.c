/// Making and ending an editor, and changing its document.

#include "base/path.h"
#include "edit/verbs.h"
#include "editor/panels.h"
#include "editor/shell/shell.h"
#include "gpu/recovery.h"
#include "ui/paint.h"

static bool create_surface(void *window, void *instance, uint64_t *surface, OrrError *error) {
    return platform_window_create_surface(window, instance, surface, error);
}

static bool open_devices(Editor *editor, const EditorDesc *desc, OrrError *error) {
    GpuDesc gpu = {.null = desc->null_gpu};
    if (!desc->headless && !desc->null_gpu) {
        if (!shell_window_open(editor, desc, error)) {
            return false;
        }
        gpu.surface = (GpuSurfaceDesc){.create = create_surface, .user = editor->window};
        gpu.surface.extensions =
            platform_window_vulkan_extensions(editor->window, &gpu.surface.extension_count);
    }
    if (desc->path) {
        // Reading takes about as long as a driver does to start.
        shell_load_begin(editor, &(LoadRequest){desc->path, .at_start = true});
    }
    editor->gpu = gpu_create(&gpu, error);
    if (editor->gpu) {
        gpu_tolerate_shortage(editor->gpu);
    }
    return editor->gpu != NULL;
}

static void close_devices_and_free(Editor *editor) {
    if (editor->gpu) {
        gpu_destroy(editor->gpu);
    }
    console_log_stop(&editor->log);
    shell_window_close(editor);
    base_arena_free(&editor->arena);
    base_free(editor);
}

static void add_commands_and_panels(Editor *editor, const EditorDesc *desc) {
    editor->preferences.values = base_cvars_create();
    editor->commands.table = script_table_create();
    shell_add_file_commands(editor);
    shell_add_prefab_commands(editor);
    shell_add_build_commands(editor);
    launcher_add_commands(editor);
    edit_register_verbs(editor->commands.table);
    shell_commands_bind(editor, NULL, false);
    shell_preferences_create(editor);
    shell_panels_add_kinds(editor, editor_built_in_panels);
    shell_panels_add_kinds(editor, desc->panels);
    play_add_commands(editor);
    shell_add_workspace_commands(editor);
    shell_add_window_commands(editor);
    shell_add_graphics_commands(editor);
}

static void wake(void *window) {
    platform_window_wake(window);
}

void shell_wake(void *user) {
    const Editor *editor = user;
    if (editor->window) {
        platform_window_wake(editor->window);
    }
}

Editor *editor_create(const EditorDesc *desc, OrrError *error) {
    if (desc->path && !base_file_info(desc->path).exists) {
        orr_fail(error, "%s: there is no such file", desc->path);
        return NULL;
    }
    if (desc->path && asset_path_is_project(desc->path) &&
        !asset_project_check(desc->path, error)) {
        return NULL;
    }
    Editor *editor = BASE_NEW(MEMORY_EDITOR, Editor);
    console_log_start(&editor->log);
    editor->jobs = desc->jobs;
    editor->null_gpu = desc->null_gpu;
    editor->sample = desc->sample ? base_path_absolute(&editor->arena, desc->sample) : NULL;
    editor->journal = !desc->no_journal;
    editor->config_folder = desc->config_folder
                                ? base_path_absolute(&editor->arena, desc->config_folder)
                                : base_path_user(&editor->arena, USER_CONFIG);
    if (!open_devices(editor, desc, error)) {
        shell_loading_destroy(&editor->loading);
        close_devices_and_free(editor);
        return NULL;
    }
    if (desc->recording) {
        editor->play.to_show = *desc->recording;
        *desc->recording = NULL;
    }
    editor->log.window = editor->window;
    editor->device = render_device_create(editor->gpu, desc->jobs);
    if (editor->window) {
        editor->shader_reloader =
            render_reloader_create(&(RenderReloaderDesc){.wake = wake, .user = editor->window});
    }
    editor->ui = ui_create(editor->window);
    editor->painter = ui_painter_create(editor->gpu);
    editor->dock = ui_dock_create();

    add_commands_and_panels(editor, desc);
    shell_preferences_load(editor);
    shell_commands_update(editor);
    shell_recent_load(editor);
    shell_panels_start(editor);
    shell_workspaces_load(editor);

    // An empty scene stands behind the dialog while a file loads, and stays if that fails.
    EditDocumentDesc empty = shell_document_desc(editor, NULL);
    AssetProjectDesc no_project = shell_project_desc(editor, NULL);
    empty.project = asset_project_open(&no_project, error);
    EditDocument *document = edit_document_open(&empty, error);
    asset_project_release(empty.project);
    if (!document) {
        editor_destroy(editor);
        return NULL;
    }
    shell_set_document(editor, document);
    if (desc->path) {
        shell_load_await(editor);
    } else if (desc->opens_sample) {
        launcher_open_sample(editor);
    } else {
        shell_offer_recovery(editor);
    }
    if (desc->launcher) {
        launcher_open(editor);
    }
    return editor;
}

void editor_destroy(Editor *editor) {
    if (!editor) {
        return;
    }
    shell_build_destroy(&editor->build);
    shell_preferences_save(editor);
    shell_workspaces_save(editor);
    shell_set_document(editor, NULL);
    play_destroy(&editor->play);
    shell_panels_destroy(editor);
    shell_loading_destroy(&editor->loading);
    shell_workspaces_destroy(&editor->workspaces);
    shell_files_destroy(&editor->files);
    shell_recent_destroy(&editor->recent);
    shell_notices_destroy(&editor->notices);
    shell_questions_destroy(&editor->questions);
    shell_file_dialog_destroy(&editor->file_dialog);
    launcher_destroy(&editor->launcher);
    shell_palette_destroy(&editor->palette);
    shell_commands_destroy(&editor->commands);
    shell_preferences_destroy(&editor->preferences);
    ui_dock_destroy(editor->dock);
    ui_painter_destroy(editor->painter);
    ui_destroy(editor->ui);
    render_reloader_destroy(editor->shader_reloader);
    render_device_destroy(editor->device);
    base_buffer_free(&editor->title);
    close_devices_and_free(editor);
}

// The document

static const char *get_clipboard(void *editor) {
    return ui_clipboard(editor_ui(editor));
}

static void set_clipboard(void *editor, const char *text) {
    ui_set_clipboard(editor_ui(editor), text);
}

static vec3s spawn_position(void *editor) {
    return editor_spawn_position(editor);
}

AssetProjectDesc shell_project_desc(Editor *editor, const char *path) {
    return (AssetProjectDesc){
        .path = path,
        .reuse = editor->document ? editor_project(editor) : NULL,
        .jobs = editor->jobs,
        .watch = true,
        .wake = editor->window ? wake : NULL,
        .user = editor->window,
    };
}

EditDocumentDesc shell_document_desc(Editor *editor, const char *path) {
    return (EditDocumentDesc){
        .path = path,
        .jobs = editor->jobs,
        .journal = editor->journal,
        .host = {editor, get_clipboard, set_clipboard, spawn_position},
    };
}

void shell_set_document(Editor *editor, EditDocument *document) {
    play_leave_document(editor);
    shell_imports_cancel(editor);
    shell_textures_forget(editor);
    shell_panels_close_document(editor);
    render_destroy(editor->renderer);
    edit_document_close(editor->document);
    editor->document = document;
    editor->renderer = NULL;
    editor->revealed = ORR_NO_ENTITY;
    editor->to_reveal = ORR_NO_ENTITY;
    editor->files.keeping_mine = false;
    render_device_set_project(editor->device, document ? edit_document_project(document) : NULL);
    if (document) {
        editor->renderer = render_create(editor->device, edit_document_world(document));
        shell_panels_open_document(editor);
        editor_request_redraw(editor);
    }
}

const char *shell_document_name(const Editor *editor) {
    const char *path = edit_document_path(editor->document);
    return path ? base_path_name(path) : "Untitled";
}

// Its parts

bool editor_has_quit(const Editor *editor) {
    return editor->quit;
}

const char *editor_title(const Editor *editor) {
    return base_buffer_text(&editor->title);
}

EditDocument *editor_document(const Editor *editor) {
    return editor->document;
}

AssetProject *editor_project(const Editor *editor) {
    return edit_document_project(editor->document);
}

Renderer *editor_renderer(const Editor *editor) {
    return editor->renderer;
}

Ui *editor_ui(const Editor *editor) {
    return editor->ui;
}

Gpu *editor_gpu(const Editor *editor) {
    return editor->gpu;
}

bool editor_has_null_gpu(const Editor *editor) {
    return editor->null_gpu;
}

UiPainter *editor_painter(const Editor *editor) {
    return editor->painter;
}

Dock *editor_dock(const Editor *editor) {
    return editor->dock;
}

ScriptTable *editor_commands(const Editor *editor) {
    return editor->commands.table;
}

Cvars *editor_preferences(const Editor *editor) {
    return editor->preferences.values;
}

ConsoleLog *editor_log(Editor *editor) {
    return &editor->log;
}
