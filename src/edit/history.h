/// The steps that can be undone and redone, for a panel to show. To move among them, post
/// EDIT_UNDO, EDIT_REDO or EDIT_JUMP.
#pragma once

#include "base/core.h"

typedef struct EditHistory EditHistory;

/// Valid until the next command.
typedef struct EditStep {
    const char *name; ///< "Delete crate"
    uint64_t serial;  ///< Ascends, and stays the same when older steps are forgotten.
    size_t bytes;
    bool saved;                  ///< The file holds the document as this step leaves it.
    const char *const *children; ///< The names of a group's commands, or of several targets.
    size_t child_count;
} EditStep;

size_t edit_history_count(const EditHistory *history);
/// How many steps are applied. The rest can be redone.
size_t edit_history_position(const EditHistory *history);
/// Oldest first.
EditStep edit_history_step(const EditHistory *history, size_t index);

/// Whether the file holds the document as it is with no step applied.
bool edit_history_starts_saved(const EditHistory *history);

size_t edit_history_bytes(const EditHistory *history);
size_t edit_history_limit(const EditHistory *history);
/// The oldest steps are forgotten to stay within this, but never the latest. It starts at 512 MiB.
void edit_history_set_limit(EditHistory *history, size_t bytes);
