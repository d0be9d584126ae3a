/// The selected entities, in the order they were chosen.
///
/// Selecting is no undo step, so panels may call these directly. The document drops entities
/// that are destroyed, and undo and redo bring back the selection that went with a step.
#pragma once

#include "world/watch.h"

typedef struct EditSelection EditSelection;

typedef enum EditSelectMode {
    EDIT_SELECT_REPLACE,
    EDIT_SELECT_ADD,
    EDIT_SELECT_REMOVE,
    EDIT_SELECT_TOGGLE,
} EditSelectMode;

EditSelection *edit_selection_create(const OrrWorld *world);
void edit_selection_destroy(EditSelection *selection);

/// Never selects a dead entity. The last one that it selects becomes the active one, even if it was
/// selected already. `entities` must not be the selection's own array.
void edit_selection_change(EditSelection *selection, EditSelectMode mode, const OrrEntity *entities,
                           size_t count);
/// Selects just this entity, or nothing if it is none.
void edit_selection_set(EditSelection *selection, OrrEntity entity);
void edit_selection_clear(EditSelection *selection);

bool edit_selection_has(const EditSelection *selection, OrrEntity entity);
size_t edit_selection_count(const EditSelection *selection);
/// Oldest first. Valid until the next change.
const OrrEntity *edit_selection_entities(EditSelection *selection);
/// The last of them, or none.
OrrEntity edit_selection_active(const EditSelection *selection);
/// Grows with every change.
uint64_t edit_selection_version(const EditSelection *selection);
/// The entities as a blob, for the caller to release. One blob is shared until the next change.
OrrBlob *edit_selection_snapshot(EditSelection *selection);
/// Selects what a snapshot holds. Costs nothing if that is the selection already.
void edit_selection_restore(EditSelection *selection, OrrBlob *snapshot);

/// Tells one consumer which entities joined or left, or became or stopped being the active one.
typedef struct EditSelectionWatch EditSelectionWatch;

/// Starts with the selected entities marked. Destroy it before its selection.
EditSelectionWatch *edit_selection_watch_create(EditSelection *selection);
void edit_selection_watch_destroy(EditSelectionWatch *watch);
/// The indices marked since the last take, valid until the selection next changes.
WorldMarks edit_selection_watch_take(EditSelectionWatch *watch);
