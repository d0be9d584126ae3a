#include "edit/action.h"

#include <stdio.h>

/// A step lists this many of its targets by name.
enum { MOST_DETAILS = 50 };

bool edit_refuse(const OrrWorld *world, OrrEntity entity, OrrError *error, const char *format,
                 ...) {
    char rest[sizeof error->message];
    va_list list;
    va_start(list, format);
    vsnprintf(rest, sizeof rest, format, list);
    va_end(list);
    SceneLabel storage;
    return orr_fail(error, "%s %s", scene_label(world, entity, &storage), rest);
}

/// "Delete", "Add light to", "Set light.color of".
static const char *describe_verb(Arena *arena, const EditAction *action, const char *verb) {
    const EditCommand *command = action->command;
    if (!command->component) {
        return verb;
    }
    const char *component =
        orr_registry_get(orr_world_registry(action->world), command->component)->name;
    const char *joiner = command->kind == EDIT_ADD      ? "to"
                         : command->kind == EDIT_REMOVE ? "from"
                                                        : "of";
    return base_arena_format(arena, "%s %s%s%s %s", verb, component, command->field ? "." : "",
                             command->field ? command->field->name : "", joiner);
}

static void describe(Arena *arena, const EditAction *action, const char *verb,
                     const EntityArray *subjects, EditChange *change) {
    size_t count = BASE_MIN(subjects->count, MOST_DETAILS);
    const char **details = BASE_ARENA_NEW(arena, const char *, count + 1);
    verb = describe_verb(arena, action, verb ? verb : "Edit");
    for (size_t i = 0; i < count; i++) {
        SceneLabel storage;
        const char *label = scene_label(action->world, subjects->items[i], &storage);
        details[i] = base_arena_format(arena, "%s %s", verb, label);
    }
    if (count < subjects->count) {
        details[count++] = base_arena_format(arena, "and %zu more", subjects->count - MOST_DETAILS);
    }
    change->details = details;
    change->detail_count = count > 1 ? count : 0;
    change->name = count == 1 ? details[0]
                              : base_arena_format(arena, "%s %zu entities", verb, subjects->count);
    if (action->command->label) {
        change->name = action->command->label;
    }
}

static bool gather_targets(EditAction *action, const EditOperation *operation) {
    const EditCommand *command = action->command;
    base_array_reserve(&action->targets, command->target_count);
    for (size_t i = 0; i < command->target_count; i++) {
        if (orr_entity_alive(action->world, command->targets[i])) {
            base_array_push(&action->targets, command->targets[i]);
        }
    }
    if (operation->takes_subtrees) {
        world_keep_topmost(action->world, &action->targets);
    }
    if (operation->needs_targets && action->targets.count == 0) {
        return orr_fail(action->error, command->target_count ? "its target no longer exists"
                                                             : "nothing is selected");
    }
    return command->component <= world_registry_count(orr_world_registry(action->world)) ||
           orr_fail(action->error, "there is no component %u", command->component);
}

static void update_selection(const EditAction *action, const WorldDelta *delta) {
    EditSelection *selection = action->document->selection;
    if (action->made.count) {
        edit_selection_change(selection, EDIT_SELECT_REPLACE, action->made.items,
                              action->made.count);
        return;
    }
    size_t count = edit_selection_count(selection) ? world_delta_count(delta) : 0;
    for (size_t i = 0; i < count; i++) {
        WorldChange change = world_delta_change(delta, i, WORLD_FORWARDS);
        if (change.kind == WORLD_DESTROY) {
            edit_selection_change(selection, EDIT_SELECT_REMOVE, &change.entity, 1);
        }
    }
}

static bool record(EditAction *action, const EditOperation *operation) {
    EditDocument *document = action->document;
    Arena arena = {0};
    EditChange change = {.gesture = action->command->gesture};
    // Targets are named now, while they still exist.
    describe(&arena, action, operation->verb, &action->targets, &change);

    edit_history_prepare(document->history, change.gesture);
    world_record_begin(action->world, orr_name(operation->verb));
    bool done = operation->run(action);
    if (done && document->level) {
        level_update(document->level);
    }
    change.delta = world_record_end(action->world);
    if (done && change.delta && !operation->keeps_prefabs_sound) {
        done = edit_prefabs_settle(action, change.delta);
    }

    if (change.delta && !done) {
        world_delta_apply(action->world, change.delta, WORLD_BACKWARDS);
        world_delta_destroy(change.delta);
    } else if (change.delta) {
        if (!operation->needs_targets) {
            describe(&arena, action, operation->verb, &action->made, &change);
        }
        change.selection_before = edit_selection_snapshot(document->selection);
        update_selection(action, change.delta);
        edit_history_add(document->history, &change);
        orr_blob_release(change.selection_before);
    }
    scene_transforms_update(document->transforms);
    base_arena_free(&arena);
    return done;
}

bool edit_perform(EditDocument *document, const EditCommand *command,
                  const EditOperation *operation, OrrError *error) {
    EditAction action = {document, document->world, command, .error = error};
    bool done = gather_targets(&action, operation) && edit_prefabs_permit(&action) &&
                record(&action, operation);
    base_array_free(&action.targets);
    base_array_free(&action.made);
    return done;
}
