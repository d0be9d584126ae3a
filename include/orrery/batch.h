/// Creating many entities at once.
#pragma once

#include <orrery/world.h>

/// Entities with the same components. Zeroed fields take their defaults.
typedef struct OrrBatchDesc {
    size_t count;
    OrrEntity parent;        ///< Must be alive, or none. They become its last children.
    const OrrValue *columns; ///< The data of each is an array of `count` values, or NULL.
    uint32_t column_count;
} OrrBatchDesc;

/// Does what that many calls of orr_entity_create would, but faster. `entities` may be NULL.
void orr_entity_create_many(OrrWorld *world, const OrrBatchDesc *desc, OrrEntity *entities);
