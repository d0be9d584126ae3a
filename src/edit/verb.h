/// What the files that hold the table's rows share. For edit/ alone.
#pragma once

#include "edit/action.h"
#include "edit/path.h"
#include "script/script.h"

/// Runs the command. A call from a menu posts it.
bool edit_verb_send(const ScriptCall *call, const EditCommand *command);
/// Runs the command on the entities that `count` arguments name, starting at `first`. A call from
/// a menu posts it on the selection.
bool edit_verb_submit(const ScriptCall *call, const EditCommand *command, size_t first,
                      size_t count);
/// Runs a command that makes a node, with the `parent` and `name` that an argument's path gives.
bool edit_verb_submit_at(const ScriptCall *call, EditCommand command, size_t argument);
/// The entity that an argument names, where "." is the active one. Fails if it is none.
bool edit_verb_entity(const ScriptCall *call, size_t argument, OrrEntity *entity);
/// Fails unless the whole word is a finite number.
bool edit_verb_number(const ScriptCall *call, const char *word, float *number);
/// A relative path starts at the working folder, or else at the project's root or the scene's.
const char *edit_verb_find_file(Arena *arena, const EditDocument *document, const char *path);

/// Completers, for rows where any argument may be a path, and where only the first is.
void edit_verb_complete_paths(const ScriptCall *call, ScriptCompletions *completions);
void edit_verb_complete_first_path(const ScriptCall *call, ScriptCompletions *completions);

/// Adds get, set, add, remove, reset and pose.
void edit_register_field_verbs(ScriptTable *table);
void edit_register_pose_verb(ScriptTable *table);
/// Adds seek and blame.
void edit_register_recording_verbs(ScriptTable *table);
/// Adds instantiate, unpack, revert and the like.
void edit_register_prefab_verbs(ScriptTable *table);
