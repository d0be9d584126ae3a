/// Following references, as the schemas declare them, in either direction.
///
/// A primitive counts as its model, and a channel as its clip.
#pragma once

#include "base/map.h"
#include "world/watch.h"

/// Appends, once each, the entities that refer to any of `used`.
void library_find_users(OrrWorld *world, const OrrEntity *used, size_t count, EntityArray *users);
/// Appends, once each, the entities that any of `users` refers to.
void library_find_targets(const OrrWorld *world, const OrrEntity *users, size_t count,
                          EntityArray *targets);

/// The nodes that have one model and skin.
typedef struct LibraryMeshUse {
    OrrEntity model, skin;
    size_t count;
} LibraryMeshUse;

/// A count that is kept until the world changes. A zeroed one is ready to use.
///
/// Meshes are what a world has millions of, so they are tallied as they change, not searched.
typedef struct LibraryUsers {
    OrrEntity of;
    uint64_t world_version;
    size_t count;

    WorldWatch *meshes; ///< From when a model or a skin is first asked about.
    BASE_ARRAY(LibraryMeshUse) uses;
    Map use_numbers;        ///< By a hash of the two. They count from 1.
    IndexArray use_of_node; ///< By entity index: such a number, or zero.
} LibraryUsers;

size_t library_count_users(LibraryUsers *users, OrrWorld *world, OrrEntity entity);
/// Before the world goes. It is then ready for another.
void library_users_free(LibraryUsers *users);
