#include "base/path.h"
#include "editor/shell/config.h"
#include "editor/shell/shell.h"
#include "ui/popup.h"

#include <string.h>

static const char file_name[] = "recent.json";

static void keep_first(RecentFiles *recent, size_t count) {
    while (recent->count > count) {
        base_free(base_array_pop(recent));
    }
}

void shell_recent_destroy(RecentFiles *recent) {
    keep_first(recent, 0);
    base_array_free(recent);
}

static size_t limit(const Editor *editor) {
    return (size_t)base_cvar_int(editor->preferences.values, "files.recent_count");
}

void shell_recent_load(Editor *editor) {
    Arena arena = {0};
    const JsonValue *files = base_json_get(shell_config_load(editor, &arena, file_name), "files");
    keep_first(&editor->recent, 0);
    for (size_t i = 0; i < base_json_count(files) && i < limit(editor); i++) {
        const char *path = base_json_string(base_json_at(files, i), NULL);
        if (path) {
            base_array_push(&editor->recent, base_string_copy(path));
        }
    }
    base_arena_free(&arena);
}

static void save(Editor *editor) {
    Arena arena = {0};
    JsonValue *root = base_json_new(&arena, JSON_OBJECT);
    JsonValue *files = base_json_ensure(&arena, root, "files", JSON_ARRAY);
    BASE_EACH (path, &editor->recent) {
        base_json_push(&arena, files, base_json_new_string(&arena, *path));
    }
    shell_config_save(editor, &arena, file_name, root);
    base_arena_free(&arena);
}

void shell_recent_add(Editor *editor, const char *path) {
    RecentFiles *recent = &editor->recent;
    if (recent->count && strcmp(recent->items[0], path) == 0) {
        return;
    }
    shell_recent_load(editor); // Another editor may have added to it.
    for (size_t i = recent->count; i--;) {
        if (strcmp(recent->items[i], path) == 0) {
            base_free(recent->items[i]);
            base_array_remove(recent, i);
        }
    }
    base_array_insert(recent, 0, base_string_copy(path));
    keep_first(recent, limit(editor));
    save(editor);
}

void shell_recent_clear(Editor *editor) {
    keep_first(&editor->recent, 0);
    save(editor);
}

void shell_recent_menu_items(Editor *editor) {
    Ui *ui = editor->ui;
    if (!editor->recent.count) {
        ui_menu_heading(ui, "No recent files");
    }
    for (size_t i = 0; i < editor->recent.count && i < limit(editor); i++) {
        const char *path = editor->recent.items[i];
        const char *folder = base_path_name(base_path_folder(ui_arena(ui), path));
        UiMenuItem item = {
            .icon = "file-outline",
            .text = ui_format(ui, "%s  ·  %s", base_path_name(path), folder),
        };
        ui_push_id(ui, i + 1);
        if (ui_menu_item(ui, base_path_name(path), item)) {
            editor_open(editor, path);
        }
        ui_pop_id(ui);
        if (ui_last_item(ui).hovered) {
            editor_set_hint(editor, path);
        }
    }
}
