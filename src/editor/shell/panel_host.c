#include "base/log.h"
#include "base/profile.h"
#include "editor/shell/shell.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <ctype.h>
#include <string.h>

static HostedPanel *find(const Editor *editor, const char *name) {
    BASE_EACH (hosted, &editor->panels.all) {
        if (name && strcmp((*hosted)->panel.name, name) == 0) {
            return *hosted;
        }
    }
    return NULL;
}

Panel *editor_find_panel(const Editor *editor, const char *name) {
    HostedPanel *hosted = find(editor, name);
    return hosted ? &hosted->panel : NULL;
}

Panel *shell_focused_panel(const Editor *editor) {
    return editor_find_panel(editor, ui_dock_focused(editor->dock));
}

bool shell_is_typing_in_console(const Editor *editor) {
    const Panel *focused = shell_focused_panel(editor);
    return focused && strcmp(focused->name, "Console") == 0 && ui_is_typing(editor->ui) &&
           !ui_any_dialog_open(editor->ui);
}

// Lifetimes

static void open_document(Panel *panel) {
    Editor *editor = panel->editor;
    panel->document = editor->document;
    panel->project = editor_project(editor);
    panel->world = edit_document_world(editor->document);
    panel->selection = edit_document_selection(editor->document);
    panel->renderer = editor->renderer;
    if (panel->desc->open_document) {
        panel->desc->open_document(panel);
    }
}

static void close_document(Panel *panel) {
    if (panel->document && panel->desc->close_document) {
        panel->desc->close_document(panel);
    }
    panel->document = NULL;
    panel->project = NULL;
    panel->world = NULL;
    panel->selection = NULL;
    panel->renderer = NULL;
}

static void start(HostedPanel *hosted) {
    Panel *panel = &hosted->panel;
    hosted->failed = false;
    hosted->reset_wanted = false;
    memset(panel->state, 0, panel->desc->state_size);
    if (panel->desc->create) {
        panel->desc->create(panel);
    }
    if (panel->editor->document) {
        open_document(panel);
    }
}

static void stop(Panel *panel) {
    close_document(panel);
    if (panel->desc->destroy) {
        panel->desc->destroy(panel);
    }
}

static HostedPanel *add(Editor *editor, const PanelDesc *desc, const char *name) {
    HostedPanel *hosted = BASE_NEW(MEMORY_EDITOR, HostedPanel);
    Panel *first = editor_find_panel(editor, desc->name);
    hosted->panel = (Panel){
        .desc = desc,
        .name = orr_name_text(orr_name(name)),
        .state = base_alloc(MEMORY_EDITOR, desc->state_size),
        .first = first ? first : &hosted->panel,
        .editor = editor,
        .ui = editor->ui,
        .gpu = editor->gpu,
        .device = editor->device,
        .jobs = editor->jobs,
        .preferences = editor->preferences.values,
        .settings = base_cvars_create(),
    };
    base_cvars_add(hosted->panel.settings, desc->settings, desc->setting_count);
    base_array_push(&editor->panels.all, hosted);
    return hosted;
}

static void remove_at(Editor *editor, size_t index) {
    HostedPanel *hosted = editor->panels.all.items[index];
    stop(&hosted->panel);
    base_array_remove(&editor->panels.all, index);
    base_cvars_destroy(hosted->panel.settings);
    base_free(hosted->panel.state);
    base_free(hosted);
}

void shell_panels_start(Editor *editor) {
    BASE_EACH (hosted, &editor->panels.all) {
        start(*hosted);
    }
}

void shell_panels_destroy(Editor *editor) {
    shell_panels_maximise(editor, false);
    for (size_t i = editor->panels.all.count; i--;) {
        remove_at(editor, i);
    }
    base_array_free(&editor->panels.all);
}

void shell_panels_open_document(Editor *editor) {
    BASE_EACH (hosted, &editor->panels.all) {
        (*hosted)->reset_wanted = (*hosted)->failed;
        open_document(&(*hosted)->panel);
    }
}

void shell_panels_close_document(Editor *editor) {
    for (size_t i = editor->panels.all.count; i--;) {
        close_document(&editor->panels.all.items[i]->panel);
    }
}

/// The others of its kind may point into the first one's state, so they start again with it.
static void reset(Editor *editor, const Panel *target) {
    for (size_t i = editor->panels.all.count; i--;) {
        Panel *panel = &editor->panels.all.items[i]->panel;
        if (panel == target || panel->first == target) {
            stop(panel);
        }
    }
    BASE_EACH (hosted, &editor->panels.all) {
        if (&(*hosted)->panel == target || (*hosted)->panel.first == target) {
            start(*hosted);
        }
    }
}

/// The kind of an extra panel's name, such as "Scene 2", or NULL.
static const PanelDesc *kind_of_extra(const Editor *editor, const char *name) {
    BASE_EACH (hosted, &editor->panels.all) {
        const PanelDesc *desc = (*hosted)->panel.desc;
        size_t length = strlen(desc->name);
        if (desc->multiple && strncmp(name, desc->name, length) == 0 && name[length] == ' ' &&
            isdigit((unsigned char)name[length + 1])) {
            return desc;
        }
    }
    return NULL;
}

void shell_panels_match_dock(Editor *editor) {
    for (size_t i = editor->panels.all.count; i--;) {
        const Panel *panel = &editor->panels.all.items[i]->panel;
        if (panel != panel->first && !ui_dock_is_open(editor->dock, panel->name)) {
            remove_at(editor, i);
        }
    }
    size_t index = 0;
    for (const char *name; (name = ui_dock_panel(editor->dock, index));) {
        if (find(editor, name)) {
            index++;
        } else if (kind_of_extra(editor, name)) {
            start(add(editor, kind_of_extra(editor, name), name));
        } else {
            ui_dock_close(editor->dock, name);
        }
    }
}

// Commands

/// Of the panels of a kind, or with NULL of those that can place new objects.
static Panel *last_focused(const Editor *editor, const PanelDesc *kind) {
    HostedPanel *best = NULL;
    BASE_EACH (hosted, &editor->panels.all) {
        const PanelDesc *desc = (*hosted)->panel.desc;
        bool suits = kind ? desc == kind : desc->spawn_position && !(*hosted)->failed;
        if (suits && (!best || (*hosted)->focused_at > best->focused_at)) {
            best = *hosted;
        }
    }
    return best ? &best->panel : NULL;
}

Panel *editor_call_panel(const ScriptCall *call) {
    const Panel *first = call->row->user;
    return last_focused(first->editor, first->desc);
}

vec3s editor_spawn_position(Editor *editor) {
    Panel *panel = last_focused(editor, NULL);
    return panel ? panel->desc->spawn_position(panel) : (vec3s){{0}};
}

bool shell_panels_take_file(Editor *editor, UiPoint point, const char *path) {
    HostedPanel *top = NULL;
    BASE_EACH (hosted, &editor->panels.all) {
        if ((*hosted)->panel.visible && ui_rect_contains((*hosted)->rect, point) &&
            (!top || (*hosted)->drawn_at > top->drawn_at)) {
            top = *hosted;
        }
    }
    editor_request_redraw(editor);
    return top && !top->failed && !ui_any_dialog_open(editor->ui) && top->panel.desc->drop_file &&
           top->panel.desc->drop_file(&top->panel, path);
}

void editor_raise_panel(Editor *editor, const char *name) {
    const char *focused = ui_dock_focused(editor->dock);
    if (!ui_dock_is_open(editor->dock, name)) {
        return;
    }
    editor_show_panel(editor, name);
    if (focused && ui_dock_is_visible(editor->dock, focused)) {
        ui_dock_show(editor->dock, focused);
    }
}

void editor_show_panel(Editor *editor, const char *name) {
    ui_dock_show(editor->dock, name);
    editor_request_redraw(editor);
}

static bool is_visible(const ScriptCall *call) {
    const Panel *first = call->row->user;
    return first->visible;
}

static bool run_toggle(const ScriptCall *call) {
    Panel *first = call->row->user;
    if (is_visible(call) && ui_dock_is_visible(first->editor->dock, first->name)) {
        ui_dock_close(first->editor->dock, first->name);
    } else {
        editor_show_panel(first->editor, first->name);
    }
    return true;
}

static bool run_add(const ScriptCall *call) {
    const Panel *beside = editor_call_panel(call);
    Editor *editor = beside->editor;
    const char *name = beside->desc->name;
    for (unsigned number = 2; ui_dock_is_open(editor->dock, name); number++) {
        name = ui_format(editor->ui, "%s %u", beside->desc->name, number);
    }
    if (ui_dock_is_open(editor->dock, beside->name)) {
        ui_dock_place(editor->dock, name, beside->name, DOCK_RIGHT, 0.5f);
    }
    editor_show_panel(editor, name);
    return true;
}

/// "toggle" and "Asset Browser" give "toggle-asset-browser".
static const char *command_name(Arena *arena, const char *verb, const char *panel) {
    char *name = base_arena_format(arena, "%s-%s", verb, panel);
    for (char *c = name; *c; c++) {
        *c = (char)(*c == ' ' ? '-' : tolower((unsigned char)*c));
    }
    return name;
}

static void add_commands(Editor *editor, Panel *first) {
    const PanelDesc *desc = first->desc;
    Arena *arena = &editor->arena;
    ScriptTable *table = editor->commands.table;
    const ScriptRow window_rows[] = {
        {command_name(arena, "toggle", desc->name), desc->name, "Window", 100, desc->icon,
         .help = base_arena_format(arena, "Show or close the %s panel", desc->name),
         .run = run_toggle, .checked = is_visible},
        {command_name(arena, "another", desc->name),
         base_arena_format(arena, "Another %s Panel", desc->name), "Window", 200, "plus",
         .help = base_arena_format(arena, "Open one more %s panel", desc->name), .run = run_add},
    };
    script_table_add(table, window_rows, desc->multiple ? 2 : 1, first);
    script_table_add(table, desc->commands, desc->command_count, first);
    if (desc->add_commands) {
        desc->add_commands(first);
    }
    shell_commands_bind(editor, desc, false);
    script_table_add(table, desc->focus_commands, desc->focus_command_count, first);
    shell_commands_bind(editor, desc, true);
}

void shell_panels_add_kinds(Editor *editor, const PanelDesc *const *kinds) {
    for (; kinds && *kinds; kinds++) {
        const PanelDesc *desc = *kinds;
        base_cvars_add(editor->preferences.values, desc->preferences, desc->preference_count);
        add_commands(editor, &add(editor, desc, desc->name)->panel);
    }
}

// Frames

void shell_panels_maximise(Editor *editor, bool on) {
    PanelHost *host = &editor->panels;
    const Panel *focused = shell_focused_panel(editor);
    if (host->solo) {
        ui_dock_destroy(host->solo);
    }
    host->solo = on && focused ? ui_dock_create() : NULL;
    if (host->solo) {
        ui_dock_place(host->solo, focused->name, NULL, DOCK_CENTER, 0);
        ui_dock_show(host->solo, focused->name);
        host->revision_under_solo = ui_dock_revision(editor->dock);
    }
}

static Dock *shown_dock(const Editor *editor) {
    return editor->panels.solo ? editor->panels.solo : editor->dock;
}

/// The maximised panel's tab was closed, or something rearranged or focused the panels under it.
static bool solo_is_over(const Editor *editor) {
    const Panel *focused = shell_focused_panel(editor);
    return editor->panels.revision_under_solo != ui_dock_revision(editor->dock) || !focused ||
           !ui_dock_is_open(editor->panels.solo, focused->name);
}

static void refresh(Editor *editor, HostedPanel *hosted) {
    Panel *panel = &hosted->panel;
    panel->visible = ui_dock_is_visible(shown_dock(editor), panel->name);
    panel->focused = panel == shell_focused_panel(editor);
    if (panel->focused) {
        hosted->focused_at = ++editor->panels.clock;
    }
}

void shell_panels_update(Editor *editor) {
    if (editor->panels.solo && solo_is_over(editor)) {
        shell_panels_maximise(editor, false);
    }
    shell_panels_match_dock(editor);
    BASE_EACH (each, &editor->panels.all) {
        HostedPanel *hosted = *each;
        if (hosted->reset_wanted) {
            reset(editor, &hosted->panel);
        }
        refresh(editor, hosted);
        if (!hosted->failed && hosted->panel.desc->update) {
            hosted->panel.desc->update(&hosted->panel);
        }
    }
}

static DockPanelInfo describe(void *user, const char *name) {
    const HostedPanel *hosted = find(user, name);
    if (!hosted) {
        return (DockPanelInfo){0};
    }
    if (hosted->failed) {
        return (DockPanelInfo){.icon = "alert-circle", .flags = UI_REGION_PADDED};
    }
    return (DockPanelInfo){hosted->panel.title, hosted->panel.desc->icon,
                           hosted->panel.desc->flags};
}

static void build(void *user, Ui *ui, const char *name) {
    HostedPanel *hosted = find(user, name);
    if (!hosted) {
        editor_request_redraw(user); // It was opened during this frame, and exists from the next.
        return;
    }
    if (hosted->failed) {
        if (ui_empty_state(ui, "alert-circle-outline", "This panel has stopped",
                           hosted->error.message, "Reset")) {
            hosted->reset_wanted = true;
            editor_request_redraw(user);
        }
        return;
    }
    refresh(user, hosted);
    hosted->rect = ui_available(ui);
    hosted->drawn_at = ++hosted->panel.editor->panels.clock;
    orr_fail(&hosted->error, "It gave no reason.");
    Zone zone = base_zone_begin(hosted->panel.name);
    if (!hosted->panel.desc->draw(&hosted->panel, &hosted->error)) {
        hosted->failed = true;
        base_log(LOG_ERROR, "The %s panel has stopped: %s", hosted->panel.name,
                 hosted->error.message);
    }
    base_zone_end(zone);
}

void shell_panels_build(Editor *editor, UiRect rect) {
    ui_dock(editor->ui, shown_dock(editor), rect, &(DockHost){editor, describe, build});
}
