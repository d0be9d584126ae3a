/// The structural changes that a system asked for, waiting for its stage to end.
#pragma once

#include "base/arena.h"
#include "world/world.h"

struct OrrDeferred {
    OrrWorld *world;
    Arena arena;
    BASE_ARRAY(struct Request) requests;
};

/// Carries out the requests in order, and frees them.
void world_deferred_apply(OrrDeferred *deferred);
