/// Menus and tool buttons, built from the command table.

#include "editor/shell/shell.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <stdlib.h>
#include <string.h>

/// A line of a menu: a row, or else a submenu.
typedef struct Line {
    int order;
    size_t sequence; ///< Settles ties, which qsort wouldn't.
    const ScriptRow *row;
    const char *submenu; ///< Its whole path.
} Line;

/// Submenus that begin with a list of things other than commands.
static const struct {
    const char *path;
    void (*build)(Editor *editor);
} lists[] = {
    {"File/Open Recent", shell_recent_menu_items},
    {"Window/Workspace", shell_workspace_menu_items},
};

static void menu_item(Editor *editor, const ScriptRow *row) {
    UiMenuItem item = {
        .icon = row->icon,
        .shortcut = editor_shortcut(editor, row->name),
        .checked = script_row_checked(row, editor->document),
        .disabled = !script_row_enabled(row, editor->document),
    };
    if (ui_menu_item(editor->ui, row->title, item)) {
        shell_invoke(editor, row);
    }
    if (ui_last_item(editor->ui).hovered) {
        editor_set_hint(editor, row->help);
    }
}

static const ScriptRow *titled_row(const Editor *editor, const char *command) {
    const ScriptRow *row = script_table_find(editor->commands.table, command);
    if (!row || !row->title) {
        base_panic("no command named %s has a title", command);
    }
    return row;
}

void editor_menu_item(Editor *editor, const char *command) {
    menu_item(editor, titled_row(editor, command));
}

void editor_menu_list(Editor *editor, const char *const *commands, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (commands[i]) {
            editor_menu_item(editor, commands[i]);
        } else {
            ui_separator(editor->ui);
        }
    }
}

void editor_tool_button(Editor *editor, const char *command) {
    const ScriptRow *row = titled_row(editor, command);
    UiButton button = {
        .icon = row->icon,
        .kind = UI_BUTTON_FLAT,
        .icon_only = row->icon != NULL,
        .on = script_row_checked(row, editor->document),
        .shortcut = editor_shortcut(editor, command),
    };
    ui_begin_disabled(editor->ui, !script_row_enabled(row, editor->document));
    bool clicked = ui_button_with(editor->ui, row->title, button);
    ui_end_disabled(editor->ui);
    if (ui_last_item(editor->ui).hovered) {
        editor_set_hint(editor, row->help);
    }
    if (clicked) {
        shell_invoke(editor, row);
    }
}

static int compare_lines(const void *first, const void *second) {
    const Line *a = first;
    const Line *b = second;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return a->sequence < b->sequence ? -1 : 1;
}

static bool has_submenu(const Line *lines, size_t count, const char *path) {
    for (size_t i = 0; i < count; i++) {
        if (lines[i].submenu && strcmp(lines[i].submenu, path) == 0) {
            return true;
        }
    }
    return false;
}

/// The lines of `menu`, or with "" the menus of the bar. A submenu goes where its first row would.
static size_t gather(Editor *editor, const char *menu, Line **found) {
    Arena *arena = ui_arena(editor->ui);
    Line *lines = BASE_ARENA_NEW(arena, Line, editor->commands.bindings.count);
    size_t length = strlen(menu);
    size_t count = 0;
    BASE_EACH (binding, &editor->commands.bindings) {
        const char *path = binding->row->menu;
        if (!path || strncmp(path, menu, length) != 0) {
            continue;
        }
        Line line = {.order = binding->row->order, .sequence = count};
        if (!path[length]) {
            line.row = binding->row;
        } else if (!length || path[length] == '/') {
            line.submenu =
                base_arena_copy(arena, path, length + 1 + strcspn(path + length + 1, "/"));
        }
        if (line.row || (line.submenu && !has_submenu(lines, count, line.submenu))) {
            lines[count++] = line;
        }
    }
    qsort(lines, count, sizeof *lines, compare_lines);
    *found = lines;
    return count;
}

static void submenu(Editor *editor, const char *path) {
    const char *slash = strrchr(path, '/');
    if (ui_begin_menu(editor->ui, slash ? slash + 1 : path, NULL)) {
        editor_menu_items(editor, path);
        ui_end_menu(editor->ui);
    }
}

void editor_menu_items(Editor *editor, const char *menu) {
    for (size_t i = 0; i < ORR_COUNT(lists); i++) {
        if (strcmp(lists[i].path, menu) == 0) {
            lists[i].build(editor);
            ui_separator(editor->ui);
        }
    }
    Line *lines = NULL;
    size_t count = gather(editor, menu, &lines);
    for (size_t i = 0; i < count; i++) {
        if (i && lines[i].order / 100 != lines[i - 1].order / 100) {
            ui_separator(editor->ui);
        }
        if (lines[i].row) {
            menu_item(editor, lines[i].row);
        } else {
            submenu(editor, lines[i].submenu);
        }
    }
}

/// Any menu that isn't named here goes in the gap.
static int place_in_bar(const char *menu) {
    static const char *const places[] = {"File", "Edit", "Create", "View", "", "Window", "Help"};
    int gap = 0;
    for (int i = 0; i < (int)ORR_COUNT(places); i++) {
        if (strcmp(places[i], menu) == 0) {
            return i;
        }
        gap = *places[i] ? gap : i;
    }
    return gap;
}

void shell_menu_bar(Editor *editor) {
    Line *menus = NULL;
    size_t count = gather(editor, "", &menus);
    for (size_t i = 0; i < count; i++) {
        menus[i].order = place_in_bar(menus[i].submenu);
    }
    qsort(menus, count, sizeof *menus, compare_lines);
    for (size_t i = 0; i < count; i++) {
        submenu(editor, menus[i].submenu);
    }
}
