#include "editor/shell/config.h"
#include "editor/shell/shell.h"

#include <string.h>

static const char file_name[] = "workspaces.json";

static void arrange_default(Dock *dock) {
    ui_dock_place(dock, "Scene", NULL, DOCK_CENTER, 0);
    ui_dock_place(dock, "Game", "Scene", DOCK_CENTER, 0);
    ui_dock_place(dock, "Game UI", "Scene", DOCK_CENTER, 0);
    ui_dock_place(dock, "Project", "Scene", DOCK_BOTTOM, 0.35f);
    ui_dock_place(dock, "Console", "Project", DOCK_CENTER, 0);
    ui_dock_place(dock, "Hierarchy", NULL, DOCK_LEFT, 0.26f);
    ui_dock_place(dock, "Library", "Hierarchy", DOCK_BOTTOM, 0.4f);
    ui_dock_place(dock, "Map", "Library", DOCK_CENTER, 0);
    ui_dock_place(dock, "Overview", "Library", DOCK_CENTER, 0);
    ui_dock_show(dock, "Library");
    ui_dock_place(dock, "Levels", "Hierarchy", DOCK_CENTER, 0);
    ui_dock_show(dock, "Hierarchy");
    ui_dock_place(dock, "Animation", "Console", DOCK_CENTER, 0);
    ui_dock_place(dock, "History", "Console", DOCK_CENTER, 0);
    ui_dock_place(dock, "Resources", "Console", DOCK_CENTER, 0);
    ui_dock_place(dock, "Activity", "Console", DOCK_CENTER, 0);
    ui_dock_place(dock, "Inspector", NULL, DOCK_RIGHT, 0.255f);
    ui_dock_place(dock, "Material", "Inspector", DOCK_CENTER, 0);
    ui_dock_place(dock, "Render", "Inspector", DOCK_CENTER, 0);
    ui_dock_show(dock, "Console");
    ui_dock_show(dock, "Inspector");
    ui_dock_show(dock, "Scene");
}

static void arrange_materials(Dock *dock) {
    ui_dock_place(dock, "Scene", NULL, DOCK_CENTER, 0);
    ui_dock_place(dock, "Library", NULL, DOCK_LEFT, 0.32f);
    ui_dock_place(dock, "Hierarchy", "Library", DOCK_BOTTOM, 0.4f);
    ui_dock_place(dock, "Project", "Library", DOCK_CENTER, 0);
    ui_dock_show(dock, "Library");
    ui_dock_place(dock, "Material", NULL, DOCK_RIGHT, 0.3f);
    ui_dock_place(dock, "Inspector", "Material", DOCK_CENTER, 0);
    ui_dock_show(dock, "Material");
    ui_dock_show(dock, "Scene");
}

static void arrange_animation(Dock *dock) {
    ui_dock_place(dock, "Scene", NULL, DOCK_CENTER, 0);
    ui_dock_place(dock, "Game", "Scene", DOCK_CENTER, 0);
    ui_dock_place(dock, "Hierarchy", NULL, DOCK_LEFT, 0.26f);
    ui_dock_place(dock, "Animation", NULL, DOCK_BOTTOM, 0.4f);
    ui_dock_place(dock, "Inspector", NULL, DOCK_RIGHT, 0.255f);
    ui_dock_show(dock, "Scene");
}

static void arrange_interface(Dock *dock) {
    ui_dock_place(dock, "Game UI", NULL, DOCK_CENTER, 0);
    ui_dock_place(dock, "Game", "Game UI", DOCK_CENTER, 0);
    ui_dock_place(dock, "Hierarchy", NULL, DOCK_LEFT, 0.26f);
    ui_dock_place(dock, "Project", "Hierarchy", DOCK_BOTTOM, 0.4f);
    ui_dock_place(dock, "Inspector", NULL, DOCK_RIGHT, 0.255f);
    ui_dock_show(dock, "Game UI");
}

static void arrange_cameras(Dock *dock) {
    ui_dock_place(dock, "Scene", NULL, DOCK_CENTER, 0);
    ui_dock_place(dock, "Game", "Scene", DOCK_BOTTOM, 0.5f);
    ui_dock_place(dock, "Hierarchy", NULL, DOCK_LEFT, 0.26f);
    ui_dock_place(dock, "Inspector", NULL, DOCK_RIGHT, 0.255f);
    ui_dock_show(dock, "Scene");
}

static void arrange_scripting(Dock *dock) {
    ui_dock_place(dock, "Scene", NULL, DOCK_CENTER, 0);
    ui_dock_place(dock, "Hierarchy", NULL, DOCK_LEFT, 0.26f);
    ui_dock_place(dock, "Console", NULL, DOCK_BOTTOM, 0.45f);
    ui_dock_place(dock, "Project", "Hierarchy", DOCK_CENTER, 0);
    ui_dock_place(dock, "Resources", "Console", DOCK_CENTER, 0);
    ui_dock_show(dock, "Hierarchy");
    ui_dock_place(dock, "Inspector", NULL, DOCK_RIGHT, 0.255f);
    ui_dock_place(dock, "History", "Inspector", DOCK_BOTTOM, 0.35f);
    ui_dock_show(dock, "Console");
}

static void arrange_debug(Dock *dock) {
    ui_dock_place(dock, "Scene", NULL, DOCK_CENTER, 0);
    ui_dock_place(dock, "Game", "Scene", DOCK_CENTER, 0);
    ui_dock_place(dock, "Changes", "Scene", DOCK_BOTTOM, 0.5f);
    ui_dock_place(dock, "Systems", "Changes", DOCK_CENTER, 0);
    ui_dock_place(dock, "Console", "Changes", DOCK_CENTER, 0);
    ui_dock_place(dock, "Hierarchy", NULL, DOCK_LEFT, 0.26f);
    ui_dock_place(dock, "Overview", "Hierarchy", DOCK_BOTTOM, 0.4f);
    ui_dock_place(dock, "Map", "Overview", DOCK_CENTER, 0);
    ui_dock_place(dock, "Inspector", NULL, DOCK_RIGHT, 0.255f);
    ui_dock_place(dock, "Activity", "Inspector", DOCK_BOTTOM, 0.32f);
    ui_dock_place(dock, "Breakpoints", "Activity", DOCK_CENTER, 0);
    ui_dock_place(dock, "Timeline", NULL, DOCK_BOTTOM, 0.17f);
    ui_dock_show(dock, "Changes");
    ui_dock_show(dock, "Overview");
    ui_dock_show(dock, "Activity");
    ui_dock_show(dock, "Scene");
}

static void arrange_performance(Dock *dock) {
    ui_dock_place(dock, "Scene", NULL, DOCK_CENTER, 0);
    ui_dock_place(dock, "Game", "Scene", DOCK_CENTER, 0);
    ui_dock_place(dock, "Frame Debugger", NULL, DOCK_RIGHT, 0.62f);
    ui_dock_place(dock, "Profiler", NULL, DOCK_BOTTOM, 0.42f);
    ui_dock_place(dock, "Console", "Profiler", DOCK_CENTER, 0);
    ui_dock_show(dock, "Profiler");
    ui_dock_show(dock, "Scene");
}

static const struct {
    const char *name;
    void (*arrange)(Dock *dock);
} built_in[] = {
    {"Default", arrange_default},     {"Materials", arrange_materials},
    {"Cameras", arrange_cameras},     {"Scripting", arrange_scripting},
    {"Debug", arrange_debug},         {"Performance", arrange_performance},
    {"Animation", arrange_animation}, {"Interface", arrange_interface},
};

static Workspace *current(const Editor *editor) {
    return &editor->workspaces.all.items[editor->workspaces.current];
}

static Workspace *find(const Editor *editor, const char *name) {
    BASE_EACH (workspace, &editor->workspaces.all) {
        if (strcmp(workspace->name, name) == 0) {
            return workspace;
        }
    }
    return NULL;
}

static Workspace *add(Editor *editor, const char *name) {
    base_array_push(&editor->workspaces.all, (Workspace){.name = base_string_copy(name)});
    return &base_array_last(&editor->workspaces.all);
}

static void free_workspace(Workspace *workspace) {
    base_free(workspace->name);
    base_buffer_free(&workspace->saved);
    base_buffer_free(&workspace->latest);
}

void shell_workspaces_destroy(Workspaces *workspaces) {
    BASE_EACH (workspace, &workspaces->all) {
        free_workspace(workspace);
    }
    base_array_free(&workspaces->all);
    base_buffer_free(&workspaces->pristine);
    base_buffer_free(&workspaces->written);
}

const char *shell_workspace_name(const Editor *editor) {
    return current(editor)->name;
}

bool shell_workspace_is_built_in(const Editor *editor) {
    return current(editor)->arrange != NULL;
}

// Layouts: {"dock": ..., "panels": {NAME: {SETTING: VALUE}}}

static JsonValue *parse(Arena *arena, const Buffer *text) {
    return text->size ? base_json_parse(arena, text->data, text->size, NULL) : NULL;
}

static void capture(const Editor *editor, Buffer *layout) {
    Arena arena = {0};
    layout->size = 0;
    ui_dock_save(editor->dock, layout);
    JsonValue *root = base_json_new(&arena, JSON_OBJECT);
    base_json_set(&arena, root, "dock", parse(&arena, layout));
    JsonValue *panels = base_json_ensure(&arena, root, "panels", JSON_OBJECT);
    BASE_EACH (hosted, &editor->panels.all) {
        JsonValue *settings = base_json_new(&arena, JSON_OBJECT);
        base_cvars_write((*hosted)->panel.settings, &arena, settings);
        if (settings->count) {
            base_json_set(&arena, panels, (*hosted)->panel.name, settings);
        }
    }
    base_buffer_set_text(layout, base_json_format(&arena, root));
    base_arena_free(&arena);
}

static bool load_dock(Dock *dock, Arena *arena, const JsonValue *layout, OrrError *error) {
    const JsonValue *value = base_json_get(layout, "dock");
    if (!value) {
        return orr_fail(error, "it has no \"dock\"");
    }
    const char *text = base_json_format(arena, value);
    return ui_dock_load(dock, text, strlen(text), error);
}

/// Panels that a built-in workspace leaves out are placed as in the default one and closed, so
/// that the Window menu opens them somewhere sensible.
static void load_built_in(Editor *editor, void (*arrange)(Dock *dock)) {
    Dock *dock = ui_dock_create();
    arrange_default(dock);
    while (ui_dock_panel(dock, 0)) {
        ui_dock_close(dock, ui_dock_panel(dock, 0));
    }
    arrange(dock);
    Buffer text = {0};
    ui_dock_save(dock, &text);
    BASE_ASSERT(ui_dock_load(editor->dock, text.data, text.size, NULL));
    if (ui_dock_focused(dock)) {
        ui_dock_show(editor->dock, ui_dock_focused(dock));
    }
    base_buffer_free(&text);
    ui_dock_destroy(dock);
}

/// Arranges the editor as the current workspace was left, or else as it was saved.
static void apply(Editor *editor) {
    const Workspace *workspace = current(editor);
    Arena arena = {0};
    JsonValue *layout =
        parse(&arena, workspace->latest.size ? &workspace->latest : &workspace->saved);
    if (!load_dock(editor->dock, &arena, layout, NULL)) {
        load_built_in(editor, workspace->arrange ? workspace->arrange : arrange_default);
    }
    shell_panels_match_dock(editor);
    const JsonValue *panels = base_json_get(layout, "panels");
    BASE_EACH (hosted, &editor->panels.all) {
        const Panel *panel = &(*hosted)->panel;
        OrrError error;
        if (!base_cvars_read(panel->settings, base_json_get(panels, panel->name), &error)) {
            shell_config_report(editor, file_name, error.message);
        }
    }
    base_arena_free(&arena);
    editor->workspaces.pristine.size = 0;
    if (!workspace->latest.size) {
        capture(editor, &editor->workspaces.pristine);
    }
    editor_request_redraw(editor);
}

/// One that was never rearranged keeps no layout, and so follows changes to its definition.
static void remember(Editor *editor) {
    Buffer *latest = &current(editor)->latest;
    capture(editor, latest);
    if (strcmp(base_buffer_text(latest), base_buffer_text(&editor->workspaces.pristine)) == 0) {
        latest->size = 0;
    }
}

// The file

static JsonValue *to_json(Editor *editor, Arena *arena) {
    remember(editor);
    JsonValue *root = base_json_new(arena, JSON_OBJECT);
    base_json_set(arena, root, "current", base_json_new_string(arena, current(editor)->name));
    JsonValue *all = base_json_ensure(arena, root, "workspaces", JSON_OBJECT);
    BASE_EACH (workspace, &editor->workspaces.all) {
        JsonValue *entry =
            base_json_set(arena, all, workspace->name, base_json_new(arena, JSON_OBJECT));
        if (workspace->saved.size) {
            base_json_set(arena, entry, "saved", parse(arena, &workspace->saved));
        }
        if (workspace->latest.size) {
            base_json_set(arena, entry, "latest", parse(arena, &workspace->latest));
        }
    }
    return root;
}

static void read_layout(Editor *editor, Arena *arena, const JsonValue *entry, const char *key,
                        Buffer *layout) {
    const JsonValue *value = base_json_get(entry, key);
    if (!value) {
        return;
    }
    Dock *trial = ui_dock_create();
    OrrError error;
    if (load_dock(trial, arena, value, &error)) {
        base_buffer_set_text(layout, base_json_format(arena, value));
    } else {
        base_error_prefix(&error, "workspace \"%s\"", entry->key);
        shell_config_report(editor, file_name, error.message);
    }
    ui_dock_destroy(trial);
}

void shell_workspaces_load(Editor *editor) {
    Workspaces *workspaces = &editor->workspaces;
    for (size_t i = 0; i < ORR_COUNT(built_in); i++) {
        add(editor, built_in[i].name)->arrange = built_in[i].arrange;
    }
    Arena arena = {0};
    JsonValue *root = shell_config_load(editor, &arena, file_name);
    const JsonValue *all = base_json_ensure(&arena, root, "workspaces", JSON_OBJECT);
    for (size_t i = 0; i < base_json_count(all); i++) {
        const JsonValue *entry = base_json_at(all, i);
        Workspace *workspace = find(editor, entry->key);
        workspace = workspace ? workspace : add(editor, entry->key);
        if (!workspace->arrange) {
            read_layout(editor, &arena, entry, "saved", &workspace->saved);
        }
        read_layout(editor, &arena, entry, "latest", &workspace->latest);
    }
    const Workspace *last = find(editor, base_json_string(base_json_get(root, "current"), ""));
    workspaces->current = last ? (size_t)(last - workspaces->all.items) : 0;
    apply(editor);
    if (shell_config_exists(editor, file_name)) {
        base_buffer_set_text(&workspaces->written,
                             base_json_format(&arena, to_json(editor, &arena)));
    }
    base_arena_free(&arena);
}

void shell_workspaces_save(Editor *editor) {
    Arena arena = {0};
    JsonValue *root = to_json(editor, &arena);
    const char *text = base_json_format(&arena, root);
    if (strcmp(text, base_buffer_text(&editor->workspaces.written)) != 0) {
        base_buffer_set_text(&editor->workspaces.written, text);
        shell_config_save(editor, &arena, file_name, root);
    }
    base_arena_free(&arena);
}

// Changes

bool shell_workspace_switch(Editor *editor, const char *name, OrrError *error) {
    const Workspace *workspace = find(editor, name);
    if (!workspace) {
        return orr_fail(error, "there is no workspace named \"%s\"", name);
    }
    remember(editor);
    editor->workspaces.current = (size_t)(workspace - editor->workspaces.all.items);
    apply(editor);
    return true;
}

void shell_workspace_reset(Editor *editor) {
    current(editor)->latest.size = 0;
    apply(editor);
}

static bool check_writable(const Editor *editor, OrrError *error) {
    return !current(editor)->arrange ||
           orr_fail(error, "\"%s\" is built in, and can't be changed.", current(editor)->name);
}

static bool check_name(const Editor *editor, const char *name, OrrError *error) {
    if (!*name) {
        return orr_fail(error, "A workspace needs a name.");
    }
    const Workspace *holder = find(editor, name);
    if (holder == current(editor)) {
        return check_writable(editor, error);
    }
    return !holder || orr_fail(error, "There is already a workspace named \"%s\".", name);
}

bool shell_workspace_save_as(Editor *editor, const char *name, OrrError *error) {
    if (!check_name(editor, name, error)) {
        return false;
    }
    // The rearranging now belongs to the workspace that is saved, so the old one loses it.
    current(editor)->latest.size = 0;
    if (!find(editor, name)) {
        editor->workspaces.current = editor->workspaces.all.count;
        add(editor, name);
    }
    capture(editor, &current(editor)->saved);
    capture(editor, &editor->workspaces.pristine);
    return true;
}

bool shell_workspace_rename(Editor *editor, const char *name, OrrError *error) {
    if (!check_writable(editor, error) || !check_name(editor, name, error)) {
        return false;
    }
    char *copy = base_string_copy(name);
    base_free(current(editor)->name);
    current(editor)->name = copy;
    return true;
}

bool shell_workspace_delete(Editor *editor, OrrError *error) {
    if (!check_writable(editor, error)) {
        return false;
    }
    free_workspace(current(editor));
    base_array_remove(&editor->workspaces.all, editor->workspaces.current);
    editor->workspaces.current = 0;
    apply(editor);
    return true;
}
