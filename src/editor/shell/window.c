#include "editor/shell/config.h"
#include "editor/shell/shell.h"

#include <math.h>

static const char file_name[] = "window.json";

static uint32_t remembered(const JsonValue *root, const char *key, int64_t fallback) {
    int64_t points = base_json_integer(base_json_get(root, key), fallback);
    return (uint32_t)BASE_CLAMP(points, 320, 16384);
}

bool shell_window_open(Editor *editor, const EditorDesc *desc, OrrError *error) {
    const JsonValue *root = shell_config_load(editor, &editor->arena, file_name);
    WindowDesc window = {
        .title = "Orrery",
        .width = desc->width ? desc->width : remembered(root, "width", 1600),
        .height = desc->height ? desc->height : remembered(root, "height", 900),
    };
    editor->window = platform_window_create(&window, error);
    return editor->window != NULL;
}

void shell_window_close(Editor *editor) {
    if (!editor->window) {
        return;
    }
    if (editor->frame.width && !editor->fullscreen) {
        Arena *arena = &editor->arena;
        float scale = platform_window_scale(editor->window);
        JsonValue *root = base_json_new(arena, JSON_OBJECT);
        base_json_set(arena, root, "width",
                      base_json_new_integer(arena, lroundf((float)editor->frame.width / scale)));
        base_json_set(arena, root, "height",
                      base_json_new_integer(arena, lroundf((float)editor->frame.height / scale)));
        shell_config_save(editor, arena, file_name, root);
    }
    platform_window_destroy(editor->window);
}

static bool is_maximised(const ScriptCall *call) {
    const Editor *editor = call->row->user;
    return editor->panels.solo != NULL;
}

static bool has_focused_panel(const ScriptCall *call) {
    return shell_focused_panel(call->row->user) != NULL;
}

static bool run_maximise(const ScriptCall *call) {
    shell_panels_maximise(call->row->user, !is_maximised(call));
    return true;
}

static bool run_palette(const ScriptCall *call) {
    Editor *editor = call->row->user;
    shell_palette_open(&editor->palette);
    return true;
}

static bool has_window(const ScriptCall *call) {
    const Editor *editor = call->row->user;
    return editor->window != NULL;
}

static bool is_fullscreen(const ScriptCall *call) {
    const Editor *editor = call->row->user;
    return editor->fullscreen;
}

static bool run_fullscreen(const ScriptCall *call) {
    Editor *editor = call->row->user;
    if (!editor->window) {
        return orr_fail(call->error, "this editor has no window");
    }
    editor->fullscreen = !editor->fullscreen;
    platform_window_set_fullscreen(editor->window, editor->fullscreen);
    return true;
}

static bool run_about(const ScriptCall *call) {
    Editor *editor = call->row->user;
    const GpuInfo *gpu = gpu_info(editor->gpu);
    shell_ask(editor, &(Question){"About Orrery", {"OK"}},
              "Orrery %s, a 3D game engine and world editor, under the MIT licence.\n\n"
              "Graphics: %s%s\nSettings: %s",
              ORRERY_VERSION, gpu->name, gpu->software ? ", in software" : "",
              editor->config_folder);
    return true;
}

static const ScriptRow rows[] = {
    {"maximise-panel", "Maximise Panel", "Window", 509, "window-maximize", "Shift+Space",
     .help = "Let the focused panel fill the window, or put it back", .run = run_maximise,
     .enabled = has_focused_panel, .checked = is_maximised},
    {"fullscreen", "Full Screen", "Window", 510, "fullscreen", "F11",
     .help = "Fill the screen, or go back to a window", .run = run_fullscreen,
     .enabled = has_window, .checked = is_fullscreen},
    {"palette", "Search Commands…", "Help", 100, "magnify", "Ctrl+P",
     .help = "Find any command by typing part of its name", .run = run_palette},
    {"about", "About Orrery", "Help", 200, "information-outline",
     .help = "Show the version, the graphics device and where settings are kept", .run = run_about},
};

void shell_add_window_commands(Editor *editor) {
    shell_commands_add(editor, rows, ORR_COUNT(rows));
}
