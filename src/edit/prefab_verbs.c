/// The rows for prefabs that need no dialog.
#include "base/path.h"
#include "edit/verb.h"
#include "world/field.h"

const char *edit_verb_find_file(Arena *arena, const EditDocument *document, const char *path) {
    const char *folders[] = {".", asset_project_root(document->project),
                             edit_document_path(document)
                                 ? base_path_folder(arena, edit_document_path(document))
                                 : NULL};
    for (size_t i = 0; i < ORR_COUNT(folders); i++) {
        const char *found =
            folders[i] ? base_path_absolute(arena, base_path_join(arena, folders[i], path)) : NULL;
        if (found && asset_vfs_info(asset_project_vfs(document->project), found).exists) {
            return found;
        }
    }
    for (size_t i = 0; i < ORR_COUNT(folders) && path[0] != '/'; i++) {
        const char *found = folders[i] ? base_path_find_loosely(arena, folders[i], path) : NULL;
        if (found) {
            return base_path_absolute(arena, found);
        }
    }
    return path;
}

static bool run_instantiate(const ScriptCall *call) {
    const EditDocument *document = call->context;
    Arena arena = {0};
    Buffer name = {0};
    EditCommand command = {EDIT_INSTANTIATE,
                           .text = edit_verb_find_file(&arena, document, call->arguments[0])};
    command.parent = edit_path_find_parent(document->world, call->arguments[1], &name, call->error);
    command.name = base_buffer_text(&name);
    bool done = command.parent.index && edit_verb_submit(call, &command, 0, 0);
    base_buffer_free(&name);
    base_arena_free(&arena);
    return done;
}

/// For rows whose first argument is a file, and whose others are paths.
static bool run_with_file(const ScriptCall *call) {
    EditCommand command = {(EditKind)call->row->variant, .text = call->arguments[0]};
    return edit_verb_submit(call, &command, 1, call->argument_count - 1);
}

static bool run_unpack(const ScriptCall *call) {
    return edit_verb_submit(call, &(EditCommand){EDIT_UNPACK}, 0, call->argument_count);
}

static bool run_update(const ScriptCall *call) {
    EditCommand command = {EDIT_UPDATE_PREFABS, .label = "Update prefabs"};
    return call->interactive ? edit_post(call->context, &command)
                             : edit_execute(call->context, &command, call->error);
}

static bool read_scope(const ScriptCall *call, const char *word, EditCommand *command) {
    const EditDocument *document = call->context;
    const OrrRegistry *registry = orr_world_registry(document->world);
    size_t length = strcspn(word, ".");
    command->component = orr_registry_find(registry, orr_name_text(orr_name_sized(word, length)));
    if (command->component && word[length]) {
        command->field =
            world_field_find(orr_registry_get(registry, command->component), word + length + 1);
    }
    return (command->component && (command->field || !word[length])) ||
           orr_fail(call->error, "there is no component or field \"%s\"", word);
}

static bool run_on_overrides(const ScriptCall *call) {
    EditCommand command = {(EditKind)call->row->variant};
    return (call->argument_count < 2 || read_scope(call, call->arguments[1], &command)) &&
           edit_verb_submit(call, &command, 0, BASE_MIN(call->argument_count, 1));
}

static bool has_instance_selected(const ScriptCall *call) {
    const EditDocument *document = call->context;
    return prefab_instance_of(document->world, edit_selection_active(document->selection)).index;
}

static bool has_prefabs(const ScriptCall *call) {
    const OrrWorld *world = ((const EditDocument *)call->context)->world;
    return orr_entity_child_count(world, prefab_shelf(world));
}

static void complete_path(const ScriptCall *call, ScriptCompletions *completions) {
    edit_path_complete(((const EditDocument *)call->context)->world, completions);
}

static const ScriptRow rows[] = {
    {"instantiate", .usage = "FILE PATH", .run = run_instantiate, .complete = complete_path,
     .help = "Makes a prefab instance at PATH, with the file's root nodes as its children."},
    {"make-prefab", .usage = "FILE PATH...", .run = run_with_file, .complete = complete_path,
     .help = "Moves nodes to a new file, and leaves an instance of it.",
     .variant = EDIT_MAKE_PREFAB},
    {"export", .usage = "FILE", .run = run_with_file, .variant = EDIT_EXPORT,
     .help = "Writes the scene with its prefabs baked in, for other tools."},
    {"apply", "Apply Overrides", "Edit/Prefab", 410, "check", .usage = "PATH [COMPONENT.FIELD]",
     .help = "Writes the overrides of an instance or a part to the prefab's file.",
     .run = run_on_overrides, .enabled = has_instance_selected, .complete = complete_path,
     .variant = EDIT_APPLY},
    {"revert", "Revert Overrides", "Edit/Prefab", 411, "undo-variant",
     .usage = "PATH [COMPONENT.FIELD]",
     .help = "Makes an instance or a part the same as the prefab again.", .run = run_on_overrides,
     .enabled = has_instance_selected, .complete = complete_path, .variant = EDIT_REVERT},
    {"unpack", "Unpack Instance", "Edit/Prefab", 412, "package-variant", .usage = "PATH...",
     .help = "Turns instances into ordinary nodes, which no longer follow the prefab.",
     .run = run_unpack, .enabled = has_instance_selected, .complete = complete_path},
    {"update-prefabs", "Update Prefabs", "Edit/Prefab", 420, "refresh",
     .help = "Looks at the prefabs' files again, and takes up those that have changed.",
     .run = run_update, .enabled = has_prefabs},
};

void edit_register_prefab_verbs(ScriptTable *table) {
    script_table_add(table, rows, ORR_COUNT(rows), NULL);
}
