/// What a game loop asks of queries and systems, beyond the public API.
#pragma once

#include <orrery/system.h>

/// As world_step would if these had been added.
void world_run_systems(OrrWorld *world, const OrrSystemDesc *systems, size_t count, float seconds);
/// How many entities the query would visit.
size_t world_count_matches(const OrrWorld *world, const OrrQuery *query);
/// From now on no query matches an entity that has the tag. Zero skips none.
void world_skip(OrrWorld *world, OrrComponent tag);
