/// Making many entities at once.
#pragma once

#include "world/world.h"

/// Entities that have the same components.
typedef struct WorldBatch {
    const OrrValue *columns; ///< The data of each is an array of `count` values, or NULL.
    uint32_t column_count;
    const OrrId *ids; ///< May be NULL. One that is zero or taken is replaced with a new one.
    size_t count;
    OrrEntity *entities; ///< Takes the handles.
} WorldBatch;

/// world_reserve for entities that are sure to come, and to have parents: it maps their memory too.
void world_reserve_tree(OrrWorld *world, size_t count);

/// As orr_entity_create for each in turn, with no parent. The world's threads share the work.
void world_create_batches(OrrWorld *world, const WorldBatch *batches, size_t count);

/// As orr_entity_move for `entities[picks[i]]` in turn, to the end of the parent's children. They
/// must have no parent yet, and the caller has made sure that none is above `parent`.
void world_append_children(OrrWorld *world, OrrEntity parent, const OrrEntity *entities,
                           const uint32_t *picks, size_t count);
