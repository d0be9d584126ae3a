/// The rows for prefabs that need no dialog.
#include "edit/verb.h"
#include "world/field.h"

static bool run_instantiate(const ScriptCall *call) {
    const EditDocument *document = call->context;
    Arena arena = {0};
    EditCommand command = {EDIT_INSTANTIATE,
                           .text = edit_verb_find_file(&arena, document, call->arguments[0])};
    bool done = edit_verb_submit_at(call, command, 1);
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
    return edit_verb_send(call, &command);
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

static const ScriptRow rows[] = {
    {"instantiate", .usage = "FILE PATH", .run = run_instantiate,
     .complete = edit_verb_complete_paths,
     .help = "Makes a prefab instance at PATH, with the file's root nodes as its children."},
    {"make-prefab", .usage = "FILE PATH...", .run = run_with_file,
     .complete = edit_verb_complete_paths,
     .help = "Moves nodes to a new file, and leaves an instance of it.",
     .variant = EDIT_MAKE_PREFAB},
    {"export", .usage = "FILE", .run = run_with_file, .variant = EDIT_EXPORT,
     .help = "Writes the scene with its prefabs baked in, for other tools."},
    {"apply", "Apply Overrides", "Edit/Prefab", 410, "check", .usage = "PATH [COMPONENT.FIELD]",
     .help = "Writes the overrides of an instance or a part to the prefab's file.",
     .run = run_on_overrides, .enabled = has_instance_selected,
     .complete = edit_verb_complete_paths, .variant = EDIT_APPLY},
    {"revert", "Revert Overrides", "Edit/Prefab", 411, "undo-variant",
     .usage = "PATH [COMPONENT.FIELD]",
     .help = "Makes an instance or a part the same as the prefab again.", .run = run_on_overrides,
     .enabled = has_instance_selected, .complete = edit_verb_complete_paths,
     .variant = EDIT_REVERT},
    {"unpack", "Unpack Instance", "Edit/Prefab", 412, "package-variant", .usage = "PATH...",
     .help = "Turns instances into ordinary nodes, which no longer follow the prefab.",
     .run = run_unpack, .enabled = has_instance_selected, .complete = edit_verb_complete_paths},
    {"update-prefabs", "Update Prefabs", "Edit/Prefab", 420, "refresh",
     .help = "Looks at the prefabs' files again, and takes up those that have changed.",
     .run = run_update, .enabled = has_prefabs},
};

void edit_register_prefab_verbs(ScriptTable *table) {
    script_table_add(table, rows, ORR_COUNT(rows), NULL);
}
