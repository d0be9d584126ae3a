/// The rows that a tree view shows of the active scene: each node whose ancestors are expanded,
/// or, while a filter is on, each match and its ancestors.
///
/// Unless it says otherwise, a call takes time logarithmic in the number of entities, whatever
/// the shape of the tree. Reading reorganises the model, so it belongs to one thread.
#pragma once

#include "world/world.h"

typedef struct EditRows EditRows;

/// Every node starts collapsed. Destroy it before its world.
EditRows *edit_rows_create(OrrWorld *world);
void edit_rows_destroy(EditRows *rows);
/// Catches up with the world, at the cost of what changed. Call it before the functions below.
void edit_rows_update(EditRows *rows);

#define EDIT_NO_ROW SIZE_MAX

typedef struct EditRow {
    OrrEntity entity;
    uint32_t depth; ///< Zero for a child of the scene.
} EditRow;

size_t edit_rows_count(const EditRows *rows);
/// Past the end, the entity is none.
EditRow edit_rows_at(EditRows *rows, size_t row);
/// Reads `count` rows from `first` on, which must all exist. Faster than one at a time.
void edit_rows_read(EditRows *rows, size_t first, size_t count, EditRow *result);
/// The entity's row, or EDIT_NO_ROW.
size_t edit_rows_find(EditRows *rows, OrrEntity entity);
/// Whether it lies below the active scene, with a row or not.
bool edit_rows_in_scene(EditRows *rows, OrrEntity entity);
/// How many entities do.
size_t edit_rows_node_count(const EditRows *rows);
/// The greatest depth among them.
uint32_t edit_rows_deepest(EditRows *rows);

// Expansion. An entity keeps its state while it is hidden, and through deletion and undo.

bool edit_rows_is_expanded(EditRows *rows, OrrEntity entity);
void edit_rows_expand(EditRows *rows, OrrEntity entity, bool expanded);
/// The entity and all its descendants.
void edit_rows_expand_subtree(EditRows *rows, OrrEntity entity, bool expanded);
void edit_rows_expand_all(EditRows *rows, bool expanded);
/// Expands its ancestors, at a cost for each that was collapsed.
void edit_rows_reveal(EditRows *rows, OrrEntity entity);

// Filtering, which leaves expansion as it is. edit/filter.h drives it.

/// Turns the filter on with these matches, by entity index, in linear time.
void edit_rows_filter(EditRows *rows, const bool *matches, size_t count);
void edit_rows_stop_filtering(EditRows *rows);
bool edit_rows_is_filtered(const EditRows *rows);
void edit_rows_set_match(EditRows *rows, OrrEntity entity, bool match);
/// False for a row that is there only as an ancestor, and whenever the filter is off.
bool edit_rows_is_match(EditRows *rows, OrrEntity entity);
/// In the active scene.
size_t edit_rows_match_count(const EditRows *rows);
/// Whether starting afresh is cheaper than taking this many changes one at a time.
bool edit_rows_is_bulk(const EditRows *rows, size_t change_count);
