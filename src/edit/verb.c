#include "edit/verb.h"

#include "base/number.h"
#include "base/path.h"

#include <math.h>
#include <string.h>

bool edit_verb_send(const ScriptCall *call, const EditCommand *command) {
    if (!call->interactive) {
        return edit_execute(call->context, command, call->error);
    }
    return edit_post(call->context, command) || orr_fail(call->error, "too many commands wait");
}

bool edit_verb_submit(const ScriptCall *call, const EditCommand *command, size_t first,
                      size_t count) {
    EditCommand aimed = *command;
    EntityArray targets = {0};
    base_array_resize(&targets, count);
    bool found = true;
    for (size_t i = 0; found && i < count; i++) {
        found = edit_verb_entity(call, first + i, &targets.items[i]);
    }
    EditSelection *selection = edit_document_selection(call->context);
    aimed.targets = call->interactive ? edit_selection_entities(selection) : targets.items;
    aimed.target_count = call->interactive ? edit_selection_count(selection) : count;
    bool done = found && edit_verb_send(call, &aimed);
    base_array_free(&targets);
    return done;
}

bool edit_verb_submit_at(const ScriptCall *call, EditCommand command, size_t argument) {
    Buffer name = {0};
    command.parent = edit_path_find_parent(edit_document_world(call->context),
                                           call->arguments[argument], &name, call->error);
    command.name = base_buffer_text(&name);
    bool done = command.parent.index && edit_verb_submit(call, &command, 0, 0);
    base_buffer_free(&name);
    return done;
}

bool edit_verb_entity(const ScriptCall *call, size_t argument, OrrEntity *entity) {
    const EditDocument *document = call->context;
    if (strcmp(call->arguments[argument], ".") == 0) {
        *entity = edit_selection_active(document->selection);
        return entity->index || orr_fail(call->error, "\".\" is what is selected, and nothing is");
    }
    *entity =
        edit_path_look_up(document->world, document->names, call->arguments[argument], call->error);
    return entity->index;
}

bool edit_verb_number(const ScriptCall *call, const char *word, float *number) {
    char *end;
    *number = base_parse_float(word, &end);
    return (end != word && !*end && isfinite(*number)) ||
           orr_fail(call->error, "\"%s\" is not a number", word);
}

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

void edit_verb_complete_paths(const ScriptCall *call, ScriptCompletions *completions) {
    edit_path_complete(edit_document_world(call->context), completions);
}

void edit_verb_complete_first_path(const ScriptCall *call, ScriptCompletions *completions) {
    if (call->argument_count == 0) {
        edit_verb_complete_paths(call, completions);
    }
}
