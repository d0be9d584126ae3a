#include "world/state.h"

#include "world/field.h"

/// What the allocator adds to each state, roughly.
enum { STATE_OVERHEAD = 24, LOOK_AHEAD = 8 };
/// Spare states may take this fraction of what those in use do.
enum { SPARE_SHARE = 4 };

static const State vacant;

static StateLayout *create_layout(const OrrWorld *world, Table *table) {
    StateLayout *layout = BASE_NEW(MEMORY_DELTAS, StateLayout);
    *layout = (StateLayout){table, .spares.tag = MEMORY_DELTAS};
    uint32_t offset = 0;
    for (uint32_t i = 0; i < table->component_count; i++) {
        const ComponentInfo *info = world_info(world->registry, table->components[i]);
        if (info->desc.size && !info->desc.derived_from) {
            base_array_push(&layout->parts, (StatePart){info, i, offset, info->desc.size});
            offset += (uint32_t)base_align(info->desc.size, 8);
            layout->has_blobs |= info->has_blobs;
        }
    }
    layout->size = (uint32_t)sizeof(State) + offset;
    return layout;
}

static StateLayout *layout_of(StateStore *store, Table *table) {
    if (store->last_layout && store->last_layout->table == table) {
        return store->last_layout;
    }
    const uint64_t *known = base_map_find(&store->layouts_by_table, (uintptr_t)table);
    if (known) {
        return store->last_layout = store->layouts.items[*known];
    }
    base_map_put(&store->layouts_by_table, (uintptr_t)table, store->layouts.count);
    base_array_push(&store->layouts, create_layout(store->world, table));
    return store->last_layout = base_array_last(&store->layouts);
}

void world_state_store_free(StateStore *store) {
    BASE_EACH (layout, &store->layouts) {
        BASE_EACH (spare, &(*layout)->spares) {
            base_free(*spare);
        }
        base_array_free(&(*layout)->spares);
        base_array_free(&(*layout)->parts);
        base_free(*layout);
    }
    base_array_free(&store->layouts);
    base_map_free(&store->layouts_by_table);
}

static State *allocate(StateStore *store, StateLayout *layout) {
    store->bytes += layout->size + STATE_OVERHEAD;
    if (!layout->spares.count) {
        return base_realloc(MEMORY_DELTAS, NULL, layout->size);
    }
    if (layout->spares.count > LOOK_AHEAD) {
        world_state_prefetch(layout->spares.items[layout->spares.count - LOOK_AHEAD]);
    }
    store->spare_bytes -= layout->size;
    return base_array_pop(&layout->spares);
}

const State *world_state_capture(StateStore *store, uint32_t index) {
    const OrrWorld *world = store->world;
    Slot slot = world->slots[index];
    if (!slot.generation) {
        return &vacant;
    }
    StateLayout *layout = layout_of(store, slot.chunk->table);
    State *state = allocate(store, layout);
    *state = (State){layout, world->ids[index], slot.generation, world->links[index]};
    BASE_EACH (part, &layout->parts) {
        char *value = state->values + part->offset;
        world_copy(value, world_cell(&slot.chunk->columns[part->column], slot.row), part->size);
        if (part->info->has_blobs) {
            world_value_retain(&part->info->desc, value);
        }
    }
    return state;
}

void world_state_release(StateStore *store, const State *state) {
    if (!state || !state->layout) {
        return;
    }
    StateLayout *layout = state->layout;
    for (size_t i = 0; layout->has_blobs && i < layout->parts.count; i++) {
        const StatePart *part = &layout->parts.items[i];
        if (part->info->has_blobs) {
            world_value_release(&part->info->desc, state->values + part->offset);
        }
    }
    store->bytes -= layout->size + STATE_OVERHEAD;
    if (store->spare_bytes < store->bytes / SPARE_SHARE) {
        store->spare_bytes += layout->size;
        base_array_push(&layout->spares, (State *)state);
    } else {
        base_free((void *)state);
    }
}

const void *world_state_value(const State *state, OrrComponent component) {
    for (size_t i = 0; state->layout && i < state->layout->parts.count; i++) {
        const StatePart *part = &state->layout->parts.items[i];
        if (state->layout->table->components[part->column] == component) {
            return state->values + part->offset;
        }
    }
    return NULL;
}

bool world_state_restore_part(const State *state, const StatePart *part, Slot slot) {
    void *cell = world_cell(&slot.chunk->columns[part->column], slot.row);
    const char *value = state->values + part->offset;
    if (memcmp(cell, value, part->size) == 0) {
        return false;
    }
    if (part->info->has_blobs) {
        world_value_retain(&part->info->desc, value);
        world_value_release(&part->info->desc, cell);
    }
    world_copy(cell, value, part->size);
    return true;
}
