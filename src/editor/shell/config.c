#include "editor/shell/config.h"

#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "base/version.h"
#include "editor/shell/shell.h"

enum { CONFIG_VERSION = 1 };

static double version_of(const JsonValue *root) {
    return base_json_number(base_json_get(root, "version"), 0);
}

/// NULL if it can't be used. One from a newer Orrery isn't damaged, so it stays where it is.
static JsonValue *parse(Editor *editor, Arena *arena, const char *name, const char *path) {
    Buffer text = {0};
    OrrError error;
    JsonValue *root = base_file_read(path, &text, &error)
                          ? base_json_parse(arena, base_buffer_text(&text), text.size, &error)
                          : NULL;
    base_buffer_free(&text);
    if (version_of(root) < 1) {
        shell_config_report(editor, name, root ? "it has no \"version\"" : error.message);
        return NULL;
    }
    if (!base_version_check(version_of(root), CONFIG_VERSION, &error)) {
        base_log(LOG_WARNING, "%s: %s. Defaults stand in, and changes aren't saved.", path,
                 error.message);
        return NULL;
    }
    return root;
}

JsonValue *shell_config_load(Editor *editor, Arena *arena, const char *name) {
    const char *path = base_path_join(arena, editor->config_folder, name);
    JsonValue *found = base_file_info(path).exists ? parse(editor, arena, name, path) : NULL;
    if (found) {
        return found;
    }
    JsonValue *root = base_json_new(arena, JSON_OBJECT);
    base_json_set(arena, root, "version", base_json_new_integer(arena, CONFIG_VERSION));
    return root;
}

void shell_config_report(Editor *editor, const char *name, const char *fault) {
    Arena arena = {0};
    Buffer text = {0};
    const char *path = base_path_join(&arena, editor->config_folder, name);
    const char *copy = base_arena_format(&arena, "%s.damaged", path);
    if (base_file_read(path, &text, NULL) && base_file_write(copy, text.data, text.size, NULL) &&
        base_file_remove(path, NULL)) {
        base_log(LOG_WARNING, "%s: %s. Defaults stand in, and the file is kept as %s.", path, fault,
                 base_path_name(copy));
    } else {
        base_log(LOG_WARNING, "%s: %s. Defaults stand in.", path, fault);
    }
    base_buffer_free(&text);
    base_arena_free(&arena);
}

bool shell_config_exists(const Editor *editor, const char *name) {
    Arena arena = {0};
    bool exists = base_file_info(base_path_join(&arena, editor->config_folder, name)).exists;
    base_arena_free(&arena);
    return exists;
}

void shell_config_save(Editor *editor, Arena *arena, const char *name, JsonValue *root) {
    const char *path = base_path_join(arena, editor->config_folder, name);
    if (version_of(base_json_load(arena, path, NULL)) > CONFIG_VERSION) {
        return;
    }
    base_json_set(arena, root, "version", base_json_new_integer(arena, CONFIG_VERSION));
    Buffer text = {0};
    base_json_write_indented(&(JsonWriter){.out = &text}, root, 0, 3);
    base_buffer_append_text(&text, "\n");
    OrrError error;
    if (!base_folder_create(editor->config_folder, &error) ||
        !base_file_write(path, text.data, text.size, &error)) {
        base_log(LOG_WARNING, "Settings weren't saved: %s", error.message);
    }
    base_buffer_free(&text);
}
