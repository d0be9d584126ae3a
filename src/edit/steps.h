/// Building and replaying the steps of a history. For edit/ alone.
///
/// Changes gather in an open step, which joins the history when it is completed. Until then the
/// steps that could be redone are kept, so a cancelled drag loses nothing.
#pragma once

#include "edit/history.h"
#include "edit/journal.h"
#include "edit/selection.h"

typedef struct EditMirror EditMirror;

/// Sends the game a change that has just been made to its mirror.
void edit_mirror_forward(EditMirror *mirror, const WorldDelta *delta);
/// Applies as much of one as still makes sense, and sends that.
void edit_mirror_replay(EditMirror *mirror, const WorldDelta *delta, WorldDirection direction);

/// `journal` and `mirror` may be NULL.
EditHistory *edit_history_create(OrrWorld *world, EditSelection *selection, EditJournal *journal,
                                 EditMirror *mirror);
void edit_history_destroy(EditHistory *history);

/// A change that has just been made.
typedef struct EditChange {
    WorldDelta *delta; ///< The history takes it.
    const char *name;
    const char *const *details; ///< Its children, if it ends up as a step of its own.
    size_t detail_count;
    OrrBlob *selection_before;
    uint64_t gesture;
} EditChange;

/// Comes before each change: completes the open step, unless the change will belong to it.
void edit_history_prepare(EditHistory *history, uint64_t gesture);
void edit_history_add(EditHistory *history, const EditChange *change);
/// Completes the open step, if there is one, even in the middle of a group.
void edit_history_complete(EditHistory *history);

/// Groups nest, and the outermost makes the step.
void edit_history_begin_group(EditHistory *history, const char *name);
void edit_history_end_group(EditHistory *history);
size_t edit_history_group_depth(const EditHistory *history);
/// Whether a gesture or a group is under way.
bool edit_history_is_open(const EditHistory *history);
/// Zero stands for any gesture.
void edit_history_end_gesture(EditHistory *history, uint64_t gesture);
void edit_history_cancel_gesture(EditHistory *history, uint64_t gesture);

/// There must be no open step.
void edit_history_jump(EditHistory *history, size_t position);

/// Of a completed step.
const WorldDelta *edit_history_delta(const EditHistory *history, size_t index);
/// Call it with no open step, just before world_migrate.
void edit_history_migrate(EditHistory *history, OrrComponent component,
                          const OrrComponentDesc *desc);

void edit_history_mark_saved(EditHistory *history);
bool edit_history_modified(const EditHistory *history);
