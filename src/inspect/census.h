/// How many nodes there are of each kind, how that has changed, and what came and went.
#pragma once

#include "inspect/model.h"

typedef struct InspectCounts {
    size_t nodes, internals;
    size_t archetypes; ///< Those that have nodes.
} InspectCounts;

InspectCounts inspect_counts(const InspectModel *model);

/// A declared archetype's family, or else the group of the feature that is listed first.
typedef struct InspectFamily {
    const char *name;
    uint32_t color;
    uint32_t count;
} InspectFamily;

/// Families are numbered from 0.
uint32_t inspect_family_count(const InspectModel *model);
InspectFamily inspect_family(const InspectModel *model, uint32_t family);

/// A feature that exactly one entity has, be that a node, the scene or the game's own entity.
typedef struct InspectSingleton {
    OrrComponent feature;
    OrrEntity entity;
} InspectSingleton;

typedef BASE_ARRAY(InspectSingleton) InspectSingletons;

/// Appends them, in the order of inspect_features.
void inspect_singletons(const InspectModel *model, InspectSingletons *singletons);

// Series. In a game a sample is so many ticks, and in a document it is an edit.

enum { INSPECT_SAMPLES = 60, INSPECT_TICKS_PER_SAMPLE = 15 };

/// Oldest first. The last is the count now.
typedef struct InspectSeries {
    float values[INSPECT_SAMPLES];
} InspectSeries;

/// Of an archetype's nodes or, with zero, of all.
InspectSeries inspect_series(const InspectModel *model, uint32_t archetype);
/// Whether the world is a game's, and if so its tick.
bool inspect_tick(const InspectModel *model, uint32_t *tick);

// The feed. Going back in time takes away what had not happened yet.

enum { INSPECT_FEED_LIMIT = 1000 };

/// The nodes of one archetype that entered the scene in one update, or left it.
typedef struct InspectEvent {
    uint64_t serial; ///< One more than the event's before it.
    bool spawned;
    uint32_t count;
    uint32_t tick;
    OrrEntity entity; ///< The first of them, as are the id and label.
    OrrId id;
    OrrName label;
    OrrName archetype, icon;
    uint32_t color;
} InspectEvent;

size_t inspect_feed_count(const InspectModel *model);
/// The newest is 0.
const InspectEvent *inspect_feed_at(const InspectModel *model, size_t age);
/// How many events have come since inspect_feed_mark_seen, of those that it still holds.
size_t inspect_feed_unseen(const InspectModel *model);
void inspect_feed_mark_seen(InspectModel *model);
void inspect_feed_clear(InspectModel *model);
