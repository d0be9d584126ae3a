/// Following references, as the schemas declare them, in either direction.
///
/// A primitive counts as its model, and a channel as its clip.
#pragma once

#include "world/world.h"

/// Appends, once each, the entities that refer to any of `used`.
void library_find_users(OrrWorld *world, const OrrEntity *used, size_t count, EntityArray *users);
/// Appends, once each, the entities that any of `users` refers to.
void library_find_targets(const OrrWorld *world, const OrrEntity *users, size_t count,
                          EntityArray *targets);

/// A count that is kept until the world changes. A zeroed one is ready to use.
typedef struct LibraryUsers {
    OrrEntity of;
    uint64_t world_version;
    size_t count;
} LibraryUsers;

size_t library_count_users(LibraryUsers *users, OrrWorld *world, OrrEntity entity);
