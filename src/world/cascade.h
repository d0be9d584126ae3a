/// Values that flow down the hierarchy, as world matrices do. An update visits the entities that
/// changed and all below them, each after its parent, on as many threads as the work is worth.
#pragma once

#include "world/watch.h"

enum { WORLD_CASCADE_COMPONENTS = 4 };

typedef struct WorldCascade WorldCascade;

/// Siblings that lie side by side, by index and in a chunk. The arrays follow the cascade's
/// components, with NULL for one that is lacking.
typedef struct WorldSpan {
    uint32_t count;
    OrrEntity parent;
    void *columns[WORLD_CASCADE_COMPONENTS];
    const void *inherited[WORLD_CASCADE_COMPONENTS]; ///< The parent's values.
} WorldSpan;

typedef struct WorldCascadeDesc {
    const char *name; ///< For the profiler.
    WorldWatchDesc causes;
    /// An entity that lacks the first of these is passed over, though not its children.
    OrrComponent components[WORLD_CASCADE_COMPONENTS];
    /// Called on any thread. It may write derived columns, and returns a bit for each that it
    /// changed, by place in `components`. Those are marked for the whole span.
    unsigned (*visit)(void *user, const WorldSpan *span);
    void *user;
} WorldCascadeDesc;

/// Destroy it before its world.
WorldCascade *world_cascade_create(OrrWorld *world, const WorldCascadeDesc *desc);
void world_cascade_destroy(WorldCascade *cascade);
/// Has the next update treat the entity as changed.
void world_cascade_mark(WorldCascade *cascade, OrrEntity entity);
/// Returns how many entities it visited. Spans get only the first `component_count` components.
size_t world_cascade_update(WorldCascade *cascade, size_t component_count);
