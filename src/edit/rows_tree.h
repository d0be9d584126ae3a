/// The tree as it is shown, for rows.c: the world's, with a group between a parent and each set of
/// its merged children. Every change to it is made to its tour too.
///
/// It mirrors the whole world, under node 0, so that no change needs to ask whether it falls in
/// the active scene.
#pragma once

#include "edit/rows.h"
#include "edit/rows_tour.h"

/// Its number is its index in the tour. That of an entity belongs to the entity's index for good.
typedef struct RowNode {
    union {
        OrrEntity entity; ///< Whose state the node holds, even once that one is dead.
        uint64_t key;     ///< For a group: names it in any copy of the world.
    };
    uint32_t parent, previous, next;
    uint32_t first, last; ///< Unmerged children or members, in the world's order.
    uint32_t last_group;  ///< Groups follow those children, in order of archetype.
    uint32_t archetype;   ///< Zero for an entity that never merges.
    uint32_t like;        ///< The next unmerged sibling of that archetype.
    uint32_t count;       ///< Of an entity's tucked children, or a group's members.
    bool is_group : 1;
    bool placed : 1;   ///< It is in its parent's list.
    bool loose : 1;    ///< During an update: it has changed, and is yet to be placed again.
    bool internal : 1; ///< So it is tucked whenever it is a leaf below a node.
    bool tucked : 1;
    bool chip_open : 1;
} RowNode;

typedef struct RowTree {
    const OrrWorld *world;
    const InspectModel *model;
    EditFolding folding;
    Tour tour;
    BASE_ARRAY(RowNode) nodes;
    IndexArray node_of; ///< By entity index.
    IndexArray free_groups;
    Map likes;     ///< By parent and archetype: the group, or else the first of a chain of `like`.
    Map opened;    ///< By key: the groups that were expanded when they ended.
    Map displaced; ///< Dead, expanded entities whose index has gone to another.

    // During an update.
    bool building;      ///< The tour is left for the end.
    IndexArray changed; ///< Entity indices.
    IndexArray thinned; ///< Groups that fell below EDIT_LEAST_MERGED.
    IndexArray stack;
} RowTree;

void edit_tree_free(RowTree *tree);
/// Lays out the whole world, and keeps what is expanded.
void edit_tree_build(RowTree *tree);
/// Follows entities that `moved` in the hierarchy, and those that the model has `described` anew.
void edit_tree_patch(RowTree *tree, WorldMarks moved, WorldMarks described);

/// Zero if there is no such item.
uint32_t edit_tree_node(const RowTree *tree, EditItem item);
EditItem edit_tree_item(const RowTree *tree, uint32_t id);
void edit_tree_open_chip(RowTree *tree, uint32_t id, bool open);
