#include "editor/shell/config.h"

#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "editor/shell/shell.h"

enum { CONFIG_VERSION = 1 };

static JsonValue *parse(Arena *arena, const char *path, OrrError *error) {
    Buffer text = {0};
    JsonValue *root = NULL;
    if (base_file_read(path, &text, error)) {
        root = base_json_parse(arena, base_buffer_text(&text), text.size, error);
    }
    base_buffer_free(&text);
    if (root && base_json_integer(base_json_get(root, "version"), 0) != CONFIG_VERSION) {
        orr_fail(error, "its version isn't %d, which is the one that this Orrery reads",
                 CONFIG_VERSION);
        return NULL;
    }
    return root;
}

JsonValue *shell_config_load(Editor *editor, Arena *arena, const char *name) {
    const char *path = base_path_join(arena, editor->config_folder, name);
    if (base_file_info(path).exists) {
        OrrError error;
        JsonValue *root = parse(arena, path, &error);
        if (root) {
            return root;
        }
        shell_config_report(editor, name, error.message);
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
    base_json_set(arena, root, "version", base_json_new_integer(arena, CONFIG_VERSION));
    Buffer text = {0};
    base_json_write_indented(&(JsonWriter){.out = &text}, root, 0, 3);
    base_buffer_append_text(&text, "\n");
    const char *path = base_path_join(arena, editor->config_folder, name);
    OrrError error;
    if (!base_folder_create(editor->config_folder, &error) ||
        !base_file_write(path, text.data, text.size, &error)) {
        base_log(LOG_WARNING, "Settings weren't saved: %s", error.message);
    }
    base_buffer_free(&text);
}
