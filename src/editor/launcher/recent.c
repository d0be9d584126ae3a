#include "editor/shell/config.h"
#include "editor/shell/shell.h"

#include <time.h>

static const char file_name[] = "projects.json";

static const char *root_of(const JsonValue *entry) {
    return base_json_string(base_json_get(entry, "path"), "");
}

void launcher_recent_load(Editor *editor) {
    Launcher *launcher = &editor->launcher;
    Arena *arena = &launcher->arena;
    base_arena_reset(arena);
    launcher->projects.count = 0;
    const JsonValue *list = base_json_get(shell_config_load(editor, arena, file_name), "projects");
    for (size_t i = 0; i < base_json_count(list); i++) {
        const JsonValue *entry = base_json_at(list, i);
        RecentProject project = {root_of(entry),
                                 base_json_integer(base_json_get(entry, "opened"), 0)};
        if (project.root[0] != '/') {
            continue;
        }
        OrrError error;
        project.missing =
            !base_file_info(base_arena_format(arena, "%s/" ASSET_PROJECT_FILE, project.root))
                 .exists;
        if (project.missing) {
            project.problem = "It has been moved or deleted.";
        } else if (!asset_project_check(project.root, &error)) {
            project.problem = base_arena_format(arena, "%s", error.message);
        }
        base_array_push(&launcher->projects, project);
    }
}

static void rewrite(Editor *editor, const char *root, bool put_first) {
    Arena arena = {0};
    const JsonValue *old = base_json_get(shell_config_load(editor, &arena, file_name), "projects");
    JsonValue *file = base_json_new(&arena, JSON_OBJECT);
    JsonValue *list = base_json_ensure(&arena, file, "projects", JSON_ARRAY);
    if (put_first) {
        JsonValue *entry = base_json_push(&arena, list, base_json_new(&arena, JSON_OBJECT));
        base_json_set(&arena, entry, "path", base_json_new_string(&arena, root));
        base_json_set(&arena, entry, "opened", base_json_new_integer(&arena, time(NULL)));
    }
    for (size_t i = 0; base_json_is(old, JSON_ARRAY) && i < old->count; i++) {
        if (strcmp(root_of(old->items[i]), root) != 0) {
            base_json_push(&arena, list, old->items[i]);
        }
    }
    shell_config_save(editor, &arena, file_name, file);
    base_arena_free(&arena);
}

void launcher_recent_add(Editor *editor, const char *root) {
    rewrite(editor, root, true);
}

void launcher_recent_remove(Editor *editor, const char *root) {
    rewrite(editor, root, false);
    launcher_recent_load(editor);
}
