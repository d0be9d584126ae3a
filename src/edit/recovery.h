/// Getting back the work of an editor that crashed or was killed.
///
/// A document with a journal appends every completed step to a file, and removes that when it
/// closes. So a journal that no running editor holds has unsaved work in it.
#pragma once

#include "base/arena.h"
#include "edit/document.h"

typedef struct EditRecovery {
    const char *journal; ///< The journal's own file.
    const char *path;    ///< The document's, or NULL if it was untitled.
    const char *source;  ///< The file to open first: `path`, what was copied, or NULL for none.
    size_t step_count;   ///< Edits, undos and redos since the last save.
    int64_t modified;    ///< When the last was made, in nanoseconds since 1970.
    bool base_changed;   ///< `source` has changed since, so recovering will fail.
    uint64_t saved_hash; ///< For edit_recovery_was_saved.
} EditRecovery;

/// Lists the abandoned journals of the file at `path`, or with NULL those of untitled
/// documents, newest first. Returns how many.
size_t edit_recovery_find(Arena *arena, const char *path, EditRecovery **found);
/// Whether the editor ended just after a save, so that the document, which was just opened, has
/// all of this work already.
bool edit_recovery_was_saved(const EditDocument *document, const EditRecovery *recovery);
/// The name of a component that the journal uses and the document doesn't know, or NULL.
const char *edit_recovery_lack(Arena *arena, const EditDocument *document,
                               const EditRecovery *recovery);
/// Replays a journal, as one undo step, into a document that was just opened on its source, and
/// then removes it, unless a component was lacking. On failure neither changes.
bool edit_recovery_apply(EditDocument *document, const EditRecovery *recovery, OrrError *error);
/// Removes the journal, for a user who doesn't want that work back.
bool edit_recovery_discard(const EditRecovery *recovery, OrrError *error);
