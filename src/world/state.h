/// States: copies of all that is at one index of a world, for its keyframes.
#pragma once

#include "world/store.h"

#include <stdalign.h>

/// Where a state keeps one of its table's columns.
typedef struct StatePart {
    const ComponentInfo *info;
    uint32_t column, offset, size;
} StatePart;

typedef struct State State;

/// What the states of one table have in common. Tags and derived components have no part.
typedef struct StateLayout {
    Table *table;
    uint32_t size; ///< Of a whole state.
    bool has_blobs;
    BASE_ARRAY(StatePart) parts;
    BASE_ARRAY(State *) spares;
} StateLayout;

struct State {
    StateLayout *layout; ///< NULL for an index that no entity has.
    OrrId id;
    uint32_t generation;
    Links links;
    alignas(8) char values[];
};

/// A full recording drops states as fast as it makes them, so some are kept to be filled again.
/// Start with (StateStore){world}.
typedef struct StateStore {
    OrrWorld *world;
    Map layouts_by_table; ///< To an index of `layouts`.
    BASE_ARRAY(StateLayout *) layouts;
    StateLayout *last_layout;
    size_t bytes, spare_bytes;
} StateStore;

/// Its states must have been released.
void world_state_store_free(StateStore *store);

/// All vacant indices have the same state.
const State *world_state_capture(StateStore *store, uint32_t index);
/// Accepts NULL.
void world_state_release(StateStore *store, const State *state);
/// NULL if it has no part for the component.
const void *world_state_value(const State *state, OrrComponent component);

/// Gives a row of the state's table that part's value, and returns whether it differed. It marks
/// nothing, so any thread may call it.
bool world_state_restore_part(const State *state, const StatePart *part, Slot slot);

/// States lie all over the heap. This covers a plain node's, however it falls on cache lines.
WORLD_PREFETCHER world_state_prefetch(const State *state) {
    for (uintptr_t line = 0; line < 3; line++) {
        __builtin_prefetch((const void *)((uintptr_t)state + line * sizeof(State)));
    }
}
