#include "world/store.h"

struct WorldWatch {
    OrrWorld *world;
    BASE_ARRAY(uint64_t) bits; ///< By index: whether it is in `pending`.
    IndexArray pending, taken;
};

static void add_mark(WorldWatch *watch, uint32_t index) {
    if (index / 64 >= watch->bits.count) {
        base_array_resize(&watch->bits, watch->world->capacity / 64);
    }
    watch->bits.items[index / 64] |= (uint64_t)1 << index % 64;
    base_array_push(&watch->pending, index);
}

static inline void mark(WorldWatch *watch, uint32_t index) {
    if (index / 64 >= watch->bits.count || !(watch->bits.items[index / 64] >> index % 64 & 1)) {
        add_mark(watch, index);
    }
}

static inline void mark_all(const WatchArray *watches, uint32_t index) {
    for (size_t i = 0, count = watches->count; i < count; i++) {
        mark(watches->items[i], index);
    }
}

bool world_is_watched(const OrrWorld *world, OrrComponent component) {
    return component < world->watches.count && world->watches.items[component].count;
}

void world_mark(OrrWorld *world, OrrComponent component, const uint32_t *indices, size_t count) {
    world->version += count != 0;
    if (world_is_watched(world, component)) {
        BASE_EACH (watch, &world->watches.items[component]) {
            for (size_t i = 0; i < count; i++) {
                mark(*watch, indices[i]);
            }
        }
    }
}

void world_report(OrrWorld *world, const WorldChange *change) {
    world_mark(world, change->component, &change->entity.index, 1);
    if (change->kind == WORLD_ADD || change->kind == WORLD_REMOVE) {
        mark_all(&world->structure_watches, change->entity.index);
    }
    if (world->recording) {
        world_delta_record(world, change);
    }
}

void world_report_row(OrrWorld *world, WorldChangeKind kind, OrrEntity entity) {
    Slot slot = world->slots[entity.index];
    const Table *table = slot.chunk->table;
    uint32_t count = table->component_count;
    world->version += count;
    for (uint32_t i = 0; i < count && table->components[i] < world->watches.count; i++) {
        mark_all(&world->watches.items[table->components[i]], entity.index);
    }
    if (count) {
        mark_all(&world->structure_watches, entity.index);
    }
    for (uint32_t i = 0; world->recording && i < count; i++) {
        WorldChange change = {kind, entity, .component = table->components[i]};
        *(kind == WORLD_ADD ? &change.new_value : &change.old_value) =
            world_cell(&slot.chunk->columns[i], slot.row);
        world_delta_record(world, &change);
    }
}

static void subscribe(WorldWatch *watch, OrrComponent component) {
    OrrWorld *world = watch->world;
    if (component >= world->watches.count) {
        base_array_resize(&world->watches, component + 1);
    }
    base_array_push(&world->watches.items[component], watch);
    BASE_EACH (table, &world->tables) {
        BASE_EACH (chunk, &(*table)->chunks) {
            bool matches = component == WATCH_HIERARCHY || world_column(*chunk, component);
            for (uint32_t row = 0; matches && row < (*chunk)->count; row++) {
                mark(watch, (*chunk)->entities[row].index);
            }
        }
    }
}

static void unsubscribe(const WorldWatch *watch, WatchArray *watches) {
    for (size_t i = watches->count; i-- > 0;) {
        if (watches->items[i] == watch) {
            base_array_remove(watches, i);
        }
    }
}

WorldWatch *world_watch_create(OrrWorld *world, const WorldWatchDesc *desc) {
    WorldWatch *watch = BASE_NEW(MEMORY_WORLD, WorldWatch);
    watch->world = world;
    watch->bits.tag = watch->pending.tag = watch->taken.tag = MEMORY_WORLD;
    if (desc->hierarchy) {
        subscribe(watch, WATCH_HIERARCHY);
    }
    if (desc->structure) {
        base_array_push(&world->structure_watches, watch);
    }
    for (size_t i = 0; i < ORR_COUNT(desc->components) && desc->components[i]; i++) {
        subscribe(watch, desc->components[i]);
    }
    return watch;
}

void world_watch_destroy(WorldWatch *watch) {
    if (!watch) {
        return;
    }
    BASE_EACH (watches, &watch->world->watches) {
        unsubscribe(watch, watches);
    }
    unsubscribe(watch, &watch->world->structure_watches);
    base_array_free(&watch->bits);
    base_array_free(&watch->pending);
    base_array_free(&watch->taken);
    base_free(watch);
}

WorldMarks world_watch_take(WorldWatch *watch) {
    world_settle_and_renew(watch->world);
    IndexArray marks = watch->pending;
    watch->pending = watch->taken;
    watch->pending.count = 0;
    watch->taken = marks;
    BASE_EACH (index, &marks) {
        watch->bits.items[*index / 64] = 0;
    }
    return (WorldMarks){marks.items, marks.count};
}

void world_watch_mark(WorldWatch *watch, const uint32_t *indices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        mark(watch, indices[i]);
    }
}
