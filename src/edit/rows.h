/// The rows that a tree view shows of the active scene: each node whose ancestors are expanded,
/// or, while the filter is on, each match and its ancestors.
///
/// Two kinds of folding make a large scene short. Like siblings merge under one row, which comes
/// after their unmerged siblings so that it holds still while its members come and go. Internal
/// leaves are tucked behind a chip on their parent's row.
///
/// Unless it says otherwise, a call takes time logarithmic in the number of entities, whatever
/// the shape of the tree. Reading reorganises the model, so it belongs to one thread.
#pragma once

#include "base/map.h"
#include "inspect/search.h"

typedef struct EditRows EditRows;

/// How many siblings of one archetype it takes to merge.
enum { EDIT_LEAST_MERGED = 5 };

typedef struct EditFolding {
    bool siblings, internals;
    /// A merged row stays until its last member goes, so a count that wavers moves no rows.
    bool lingers;
} EditFolding;

/// Every node starts collapsed. Destroy it before its model.
EditRows *edit_rows_create(InspectModel *model, EditFolding folding);
void edit_rows_destroy(EditRows *rows);
/// A change shows after the next update, which then takes linear time.
void edit_rows_set_folding(EditRows *rows, EditFolding folding);
/// Catches up with the world, at the cost of what changed. Call it before the functions below.
void edit_rows_update(EditRows *rows);

#define EDIT_NO_ROW SIZE_MAX

/// What a row stands for: an entity or, with an archetype, its merged children of that archetype.
typedef struct EditItem {
    OrrEntity entity;
    uint32_t archetype;
} EditItem;

static inline bool edit_item_equal(EditItem a, EditItem b) {
    return orr_entity_equal(a.entity, b.entity) && a.archetype == b.archetype;
}

typedef struct EditRow {
    EditItem item;
    uint32_t depth; ///< Zero at the top. A merged row is a level.
} EditRow;

size_t edit_rows_count(EditRows *rows);
/// Past the end, the entity is none.
EditRow edit_rows_at(EditRows *rows, size_t row);
/// Reads `count` rows from `first` on, which must all exist. Faster than one at a time.
void edit_rows_read(EditRows *rows, size_t first, size_t count, EditRow *result);
/// The item's row, or EDIT_NO_ROW.
size_t edit_rows_find(EditRows *rows, EditItem item);
/// Whether it lies below the active scene, with a row or not.
bool edit_rows_in_scene(EditRows *rows, OrrEntity entity);
/// How many entities do.
size_t edit_rows_node_count(EditRows *rows);
/// The greatest depth among them.
uint32_t edit_rows_deepest(EditRows *rows);

// The shape of the tree

/// The item that it is listed under. Its entity is none above the root, or if the item is gone.
EditItem edit_rows_parent(const EditRows *rows, EditItem item);

typedef struct EditContents {
    uint32_t children; ///< An entity's, less the tucked ones, or a merged row's members.
    uint32_t tucked;
    OrrEntity last; ///< Of a merged row's members.
} EditContents;

EditContents edit_rows_contents(const EditRows *rows, EditItem item);
/// The member that comes before another in a merged row, or none.
OrrEntity edit_rows_previous_member(const EditRows *rows, OrrEntity member);

// Expansion. An item keeps its state while it is hidden, and through deletion and undo.

bool edit_rows_is_expanded(EditRows *rows, EditItem item);
void edit_rows_expand(EditRows *rows, EditItem item, bool expanded);
/// The item and all below it. Chips stay as they are.
void edit_rows_expand_subtree(EditRows *rows, EditItem item, bool expanded);
void edit_rows_expand_all(EditRows *rows, bool expanded);
/// Whether the entity is expanded and lists its tucked children.
bool edit_rows_is_chip_open(EditRows *rows, OrrEntity entity);
/// Opening expands the entity too. Costs its unmerged children.
void edit_rows_open_chip(EditRows *rows, OrrEntity entity, bool open);
/// Opens whatever hides it, at a cost for each that was closed.
void edit_rows_reveal(EditRows *rows, OrrEntity entity);

/// Notes what is open, by ids, and opens the same in the rows of another copy of the world. Both
/// take linear time.
void edit_rows_save(EditRows *rows, Map *open);
void edit_rows_restore(EditRows *rows, const Map *open);

// Queries, which leave expansion as it is. A new one takes linear time, in the next update.

typedef enum EditLens { EDIT_FILTER, EDIT_HIGHLIGHT, EDIT_LENS_COUNT } EditLens;

void edit_rows_set_query(EditRows *rows, EditLens lens, const char *query);
const InspectSearch *edit_rows_search(const EditRows *rows, EditLens lens);
bool edit_rows_is_filtered(const EditRows *rows);
/// How many entities at or below the item the highlight matches, if it is on.
size_t edit_rows_lit_count(EditRows *rows, EditItem item);
