/// What the engine may ask of a world, beyond the public API.
#pragma once

#include "base/array.h"
#include "world/registry.h"

#include <orrery/system.h>

typedef BASE_ARRAY(OrrEntity) EntityArray;

/// Settings for a world. Zeroed fields take their defaults.
typedef struct WorldDesc {
    const OrrRegistry *registry; ///< Must outlive the world.
    Jobs *jobs;                  ///< NULL runs systems on the calling thread.
    uint64_t seed;               ///< Decides the ids of new entities. Zero makes them random.
} WorldDesc;

OrrWorld *world_create(const WorldDesc *desc);
void world_destroy(OrrWorld *world);
Jobs *world_jobs(const OrrWorld *world);

/// Systems run in the order added. Neighbours share a stage, and run at the same time, as long
/// as none writes what another reads or writes.
void world_system_add(OrrWorld *world, const OrrSystemDesc *desc);
/// Runs every system once.
void world_step(OrrWorld *world, float seconds);

/// Every entity's index is below this, so it sizes tables that are keyed by index.
uint32_t world_index_limit(const OrrWorld *world);
/// The living entity with that index, or none.
OrrEntity world_entity_at(const OrrWorld *world, uint32_t index);
/// Makes room for `count` more entities, which speeds up creating many.
void world_reserve(OrrWorld *world, size_t count);

/// Creates an entity with the handle that it had before it was destroyed, so that references to
/// it hold again. Returns none if another entity now has that index.
OrrEntity world_entity_revive(OrrWorld *world, OrrEntity handle, const OrrEntityDesc *desc);

/// Like orr_entity_walk, but passes over the descendants of `entity`.
OrrEntity world_walk_past(const OrrWorld *world, OrrEntity entity, OrrEntity root);
/// Whether `entity` is `ancestor` or lies below it.
bool world_is_within(const OrrWorld *world, OrrEntity entity, OrrEntity ancestor);
/// Negative if `a` comes first in a depth-first walk. Costs their depth, not their siblings.
int world_compare_order(const OrrWorld *world, OrrEntity a, OrrEntity b);
/// Drops the dead, the repeated and those below another of the array, and sorts the rest into
/// depth-first order.
void world_keep_topmost(const OrrWorld *world, EntityArray *entities);

/// A digest of the tree under `root`: its shape, its components and every value that is neither
/// derived nor local. It depends on no handle, id or address, so any process gets the same.
uint64_t world_hash(const OrrWorld *world, OrrEntity root);

/// An entity as a key for a Map, and back.
static inline uint64_t world_entity_key(OrrEntity entity) {
    return (uint64_t)entity.generation << 32 | entity.index;
}

static inline OrrEntity world_key_entity(uint64_t key) {
    return (OrrEntity){.index = (uint32_t)key, .generation = (uint32_t)(key >> 32)};
}
