/// What the files of the Overview and Activity panels share.
#pragma once

#include "editor/node_icon.h"
#include "editor/panel.h"
#include "inspect/census.h"

/// Selects an entity, and shows it wherever it is listed.
static inline void overview_select(Panel *panel, OrrEntity entity) {
    edit_selection_set(panel->selection, entity);
    editor_reveal(panel->editor, entity);
}

// cards.c

typedef struct Cards {
    IndexArray shown; ///< Archetypes.
    size_t left_out;
    size_t pages; ///< How many times more were asked for.
    uint32_t epoch;
    uint64_t revision;
    double sorted_at;
} Cards;

void overview_cards(Panel *panel, const InspectModel *model, Cards *cards);

// relations.c

typedef struct Relation {
    OrrEntity entity;
    OrrName label; ///< "parent", or the field that refers.
    bool is_reference;
} Relation;

enum { MOST_RELATIONS = 8 };

typedef struct RelationList {
    Relation items[MOST_RELATIONS];
    size_t count, total;
} RelationList;

typedef struct Relations {
    OrrEntity entity;
    RelationList in, out;
    uint64_t world_version;
    double found_at;
} Relations;

/// Of the active entity.
void overview_relations(Panel *panel, const InspectModel *model, Relations *relations);
