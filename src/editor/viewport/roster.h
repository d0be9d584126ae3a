/// The entities that have one of a few components, kept in step at the cost of what changes.
#pragma once

#include "world/watch.h"

typedef struct ViewportRoster {
    EntityArray entities; ///< In no set order.

    const OrrWorld *world;
    WorldWatchDesc wanted;
    /// If set, this decides, and `wanted` only says when to ask.
    bool (*test)(const OrrWorld *world, OrrEntity entity);
    WorldWatch *watch;
    IndexArray places; ///< By index: its place in `entities`, from 1, or zero.
} ViewportRoster;

void viewport_roster_open(ViewportRoster *roster, OrrWorld *world, const WorldWatchDesc *wanted);
void viewport_roster_close(ViewportRoster *roster);
void viewport_roster_update(ViewportRoster *roster);
