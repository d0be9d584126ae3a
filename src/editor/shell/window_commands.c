#include "editor/shell/shell.h"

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
