/// Marks: which entities changed, for code that keeps something in step with a world.
///
/// A watch says where to look and the world says what is there now, so a consumer has one code
/// path for loading, editing and undoing. A component that nothing watches costs nothing.
#pragma once

#include "base/bitset.h"
#include "world/world.h"

typedef struct WorldWatch WorldWatch;

typedef struct WorldWatchDesc {
    /// Marks an entity that gains, changes or loses one of these, creation and destruction
    /// included. The list ends at the first zero.
    OrrComponent components[16];
    /// Marks an entity that is created, destroyed or moved in the hierarchy.
    bool hierarchy;
    /// Marks an entity that gains or loses any component from now on.
    bool structure;
} WorldWatchDesc;

/// Entity indices, each once, in ascending order. world_entity_at gives what is there now: the
/// entity that the consumer knew, another, or none.
typedef struct WorldMarks {
    const uint32_t *indices;
    size_t count;
} WorldMarks;

/// Starts with the entities that already match marked. Destroy it before its world.
WorldWatch *world_watch_create(OrrWorld *world, const WorldWatchDesc *desc);
void world_watch_destroy(WorldWatch *watch);
/// The marks since the last take, valid until the next.
WorldMarks world_watch_take(WorldWatch *watch);
/// The same as a set, which costs less when they are many.
const Bitset *world_watch_take_set(WorldWatch *watch);
/// Marks entities for this watch alone.
void world_watch_mark(WorldWatch *watch, const uint32_t *indices, size_t count);

/// Sees each value that is given to orr_entity_set, which stores it only if this returns true.
typedef bool WorldChecker(void *user, OrrEntity entity, OrrComponent component, const void *value);
void world_set_checker(OrrWorld *world, WorldChecker *checker, void *user);

/// Grows with every change to the world.
uint64_t world_version(const OrrWorld *world);

/// The rest of the chunk that holds the entity with that index, from its row on, with the
/// component as the first column. There are no rows if it is dead or lacks the component.
OrrRows world_rows_from(const OrrWorld *world, uint32_t index, OrrComponent component);

/// A derived component, for writing from any thread. Follow with world_mark, on one thread.
void *world_derived(OrrWorld *world, OrrEntity entity, OrrComponent component);
void world_mark(OrrWorld *world, OrrComponent component, const uint32_t *indices, size_t count);
