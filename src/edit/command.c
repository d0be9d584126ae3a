/// From a command to what carries it out.
#include "edit/command.h"

#include "base/log.h"
#include "edit/action.h"
#include "edit/keys/keyer.h"
#include "script/script.h"

#include <string.h>

static bool select_all(EditDocument *document) {
    OrrEntity scene = scene_active(document->world);
    EntityArray nodes = {0};
    for (OrrEntity each = scene; (each = orr_entity_walk(document->world, each, scene)).index;) {
        base_array_push(&nodes, each);
    }
    edit_selection_change(document->selection, EDIT_SELECT_REPLACE, nodes.items, nodes.count);
    base_array_free(&nodes);
    return true;
}

static bool travel(EditDocument *document, const EditCommand *command, OrrError *error) {
    EditHistory *history = document->history;
    // Completing a step can forget old ones, so the distance is measured first.
    size_t from = edit_history_position(history);
    size_t to = command->kind == EDIT_JUMP   ? command->index
                : command->kind == EDIT_UNDO ? from - 1
                                             : from + 1;
    edit_history_complete(history);
    to -= from - edit_history_position(history);
    if (to > edit_history_count(history)) {
        return command->kind == EDIT_JUMP
                   ? orr_fail(error, "the history has no step %zu", command->index)
                   : orr_fail(error, "there is nothing to %s",
                              command->kind == EDIT_UNDO ? "undo" : "redo");
    }
    edit_history_jump(history, to);
    edit_schemas_catch_up(document);
    edit_level_catch_up(document);
    scene_transforms_update(document->transforms);
    return true;
}

static void log_lines(void *user, const char *text, size_t size) {
    (void)user;
    for (const char *end; (end = memchr(text, '\n', size)); text = end + 1) {
        base_log(LOG_INFO, "%.*s", (int)(end - text), text);
        size -= (size_t)(end - text) + 1;
    }
}

static bool run_script(EditDocument *document, const EditCommand *command, OrrError *error) {
    BASE_ASSERT(command->table && command->text);
    ScriptDesc desc = {command->table, document, .print = log_lines};
    size_t depth = edit_history_group_depth(document->history);
    bool done = script_run(&desc, command->text, strlen(command->text), error);
    // A group that it left open would swallow every later edit, and keep them from the journal.
    while (edit_history_group_depth(document->history) > depth) {
        edit_history_end_group(document->history);
    }
    return done;
}

#define ON_TARGETS .needs_targets = true
#define ON_SUBTREES .needs_targets = true, .takes_subtrees = true

/// The kinds that are recorded. The rest steer the history or the selection.
static const EditOperation operations[] = {
    [EDIT_CREATE] = {"Create", edit_run_create},
    [EDIT_IMPORT] = {"Import", edit_run_import},
    [EDIT_PASTE] = {"Paste", edit_run_paste},
    [EDIT_DUPLICATE] = {"Duplicate", edit_run_duplicate, ON_SUBTREES},
    [EDIT_GROUP] = {"Group", edit_run_group, ON_SUBTREES},
    [EDIT_DELETE] = {"Delete", edit_run_delete, ON_SUBTREES},
    [EDIT_COPY] = {"Copy", edit_run_copy, ON_SUBTREES},
    [EDIT_CUT] = {"Cut", edit_run_cut, ON_SUBTREES},
    [EDIT_REPARENT] = {"Reparent", edit_run_reparent, ON_SUBTREES},
    [EDIT_RENAME] = {"Rename", edit_run_rename, ON_TARGETS},
    [EDIT_SET] = {"Set", edit_run_set, ON_TARGETS},
    [EDIT_SET_ITEM] = {"Set", edit_run_change_item, ON_TARGETS},
    [EDIT_SET_FILE] = {"Set", edit_run_set_file, ON_TARGETS},
    [EDIT_INSERT_ITEM] = {"Add to", edit_run_change_item, ON_TARGETS},
    [EDIT_REMOVE_ITEM] = {"Remove from", edit_run_change_item, ON_TARGETS},
    [EDIT_TRANSFORM] = {"Transform", edit_run_transform, ON_TARGETS},
    [EDIT_ADD] = {"Add", edit_run_add, ON_TARGETS},
    [EDIT_REMOVE] = {"Remove", edit_run_remove, ON_TARGETS},
    [EDIT_RESET] = {"Reset", edit_run_reset, ON_TARGETS},
    [EDIT_SET_VISIBLE] = {"Show", edit_run_set_visible, ON_TARGETS},
    [EDIT_SET_LOCKED] = {"Lock", edit_run_set_locked, ON_TARGETS},
    [EDIT_FIT_COLLIDER] = {"Fit a collider to", edit_run_fit_collider, ON_TARGETS},
    [EDIT_INSTANTIATE] = {"Instantiate", edit_run_instantiate, .keeps_prefabs_sound = true},
    [EDIT_MAKE_PREFAB] = {"Make a prefab of", edit_run_make_prefab, ON_SUBTREES},
    [EDIT_UNPACK] = {"Unpack", edit_run_unpack, ON_TARGETS},
    [EDIT_REVERT] = {"Revert", edit_run_revert, ON_TARGETS},
    [EDIT_APPLY] = {"Apply", edit_run_apply, ON_TARGETS},
    [EDIT_UPDATE_PREFABS] = {"Update", edit_run_update_prefabs, .keeps_prefabs_sound = true},
};

static bool perform(EditDocument *document, const EditCommand *command, OrrError *error) {
    EditOperation operation = operations[command->kind];
    if (command->kind == EDIT_SET_VISIBLE && !command->on) {
        operation.verb = "Hide";
    } else if (command->kind == EDIT_SET_LOCKED && !command->on) {
        operation.verb = "Unlock";
    }
    return edit_perform(document, command, &operation, error);
}

static bool concerns_files(EditKind kind) {
    return kind == EDIT_MAKE_PREFAB || kind == EDIT_APPLY || kind == EDIT_EXPORT ||
           kind == EDIT_SET_FILE;
}

static bool execute(EditDocument *document, const EditCommand *command, OrrError *error) {
    if (document->mirror && concerns_files(command->kind)) {
        return orr_fail(error, "that can't be done while the game is playing");
    }
    switch (command->kind) {
    case EDIT_CREATE:
    case EDIT_IMPORT:
    case EDIT_PASTE:
    case EDIT_DUPLICATE:
    case EDIT_GROUP:
    case EDIT_DELETE:
    case EDIT_COPY:
    case EDIT_CUT:
    case EDIT_REPARENT:
    case EDIT_RENAME:
    case EDIT_SET:
    case EDIT_SET_ITEM:
    case EDIT_SET_FILE:
    case EDIT_INSERT_ITEM:
    case EDIT_REMOVE_ITEM:
    case EDIT_TRANSFORM:
    case EDIT_ADD:
    case EDIT_REMOVE:
    case EDIT_RESET:
    case EDIT_SET_VISIBLE:
    case EDIT_SET_LOCKED:
    case EDIT_FIT_COLLIDER:
    case EDIT_INSTANTIATE:
    case EDIT_MAKE_PREFAB:
    case EDIT_UNPACK:
    case EDIT_REVERT:
    case EDIT_APPLY:
    case EDIT_UPDATE_PREFABS:
        return perform(document, command, error);
    case EDIT_OPERATE:
        return command->operation ? edit_perform(document, command, command->operation, error)
                                  : orr_fail(error, "the command names no operation");
    case EDIT_SELECT:
        edit_selection_change(document->selection, command->mode, command->targets,
                              command->target_count);
        return true;
    case EDIT_SELECT_ALL:
        return select_all(document);
    case EDIT_UNDO:
    case EDIT_REDO:
    case EDIT_JUMP:
        return travel(document, command, error);
    case EDIT_END_GESTURE:
        edit_history_end_gesture(document->history, command->gesture);
        return true;
    case EDIT_CANCEL_GESTURE:
        edit_history_cancel_gesture(document->history, command->gesture);
        edit_level_catch_up(document);
        scene_transforms_update(document->transforms);
        return true;
    case EDIT_BEGIN_STEP:
        edit_history_begin_group(document->history, command->label ? command->label : "Edit");
        return true;
    case EDIT_END_STEP:
        edit_history_end_group(document->history);
        return true;
    case EDIT_SAVE:
        return edit_document_save(document, command->text, command->on, error);
    case EDIT_SCRIPT:
        return run_script(document, command, error);
    case EDIT_EXPORT:
        return edit_export(document, command->text, error);
    case EDIT_NOTHING:
    case EDIT_KIND_COUNT:
        break;
    }
    return orr_fail(error, "nothing handles a command of kind %u", (unsigned)command->kind);
}

bool edit_execute(EditDocument *document, const EditCommand *command, OrrError *error) {
    return edit_keyer_execute(document, command, execute, error);
}

bool edit_execute_logged(EditDocument *document, const EditCommand *command) {
    OrrError error;
    if (edit_execute(document, command, &error)) {
        return true;
    }
    if (command->kind < ORR_COUNT(operations) && operations[command->kind].verb) {
        base_error_prefix(&error, "%s failed",
                          command->label ? command->label : operations[command->kind].verb);
    }
    base_log(LOG_ERROR, "%s", error.message);
    return false;
}
