/// How scripts name entities: /parent/child, /parent/twin[1], #id and material:NAME.
#pragma once

#include "base/buffer.h"
#include "edit/names.h"
#include "script/table.h"
#include "world/world.h"

/// Returns none if nothing has that path.
OrrEntity edit_path_find(const OrrWorld *world, const char *path, OrrError *error);
/// The same, with no search among the siblings of a node whose name is its own. `names` may be
/// NULL.
OrrEntity edit_path_look_up(const OrrWorld *world, EditNames *names, const char *path,
                            OrrError *error);
/// For something that doesn't exist yet: finds its parent, and appends its own name to `name`.
OrrEntity edit_path_find_parent(const OrrWorld *world, const char *path, Buffer *name,
                                OrrError *error);

/// Appends a path that finds the entity. Like finding it, this looks through its siblings.
void edit_path_append(const OrrWorld *world, OrrEntity entity, Buffer *text);
/// Prints the path of everything below `root`, a line each, depth first. Unless `wanted` is NULL,
/// it says by index which to print.
void edit_path_print_tree(const OrrWorld *world, OrrEntity root, const bool *wanted,
                          const ScriptCall *call);

/// Offers the paths that continue the prefix by one step.
void edit_path_complete(const OrrWorld *world, ScriptCompletions *completions);
