#include "world/store.h"

struct WorldWatch {
    OrrWorld *world;
    Bitset pending, taken;
    IndexArray listed;
};

static WatchArray watches_of(const OrrWorld *world, OrrComponent component) {
    return component < world->watches.count ? world->watches.items[component] : (WatchArray){0};
}

static inline void mark_word(const WatchArray *watches, uint32_t word, uint64_t bits) {
    for (size_t i = 0, count = watches->count; i < count; i++) {
        base_bitset_add_word(&watches->items[i]->pending, word, bits);
    }
}

static inline void mark(const WatchArray *watches, uint32_t index) {
    mark_word(watches, index / 64, (uint64_t)1 << index % 64);
}

/// Neighbouring rows mostly have neighbouring indices, so the watches get them a word at a time.
static void mark_entities(const WatchArray *watches, const OrrEntity *entities, size_t count) {
    for (const OrrEntity *end = entities + count; watches->count && entities < end;) {
        uint32_t word = entities->index / 64;
        mark_word(watches, word, world_gather_word(&entities, end));
    }
}

static void mark_rows(const WatchArray *watches, const Chunk *chunk, uint32_t row, uint32_t count) {
    uint32_t end = row + count;
    for (uint32_t ordered = BASE_MIN(end, chunk->ascending); watches->count && row < ordered;) {
        uint32_t first = chunk->entities[row].index;
        uint32_t past = first + world_count_consecutive(chunk, row, ordered - row);
        row += past - first;
        world_prefetch_entities(chunk, row, past - first);
        for (uint32_t stop; first < past; first = stop) {
            stop = BASE_MIN((first / 64 + 1) * 64, past);
            mark_word(watches, first / 64, world_index_bits(first, stop - first));
        }
    }
    mark_entities(watches, chunk->entities + row, end - row);
}

bool world_is_watched(const OrrWorld *world, OrrComponent component) {
    return watches_of(world, component).count;
}

void world_mark(OrrWorld *world, OrrComponent component, const uint32_t *indices, size_t count) {
    world->version += count != 0;
    for (size_t i = 0; component < world->watches.count && i < count; i++) {
        mark(&world->watches.items[component], indices[i]);
    }
}

void world_mark_word(OrrWorld *world, OrrComponent component, uint32_t word, uint64_t bits) {
    WatchArray watches = watches_of(world, component);
    world->version++;
    mark_word(&watches, word, bits);
}

void world_mark_rows(OrrWorld *world, OrrComponent component, const Chunk *chunk, uint32_t row,
                     uint32_t count) {
    WatchArray watches = watches_of(world, component);
    if (count) {
        world->version++;
        mark_rows(&watches, chunk, row, count);
    }
}

static void merge_watches(WatchArray *merged, WatchArray more) {
    BASE_EACH (watch, &more) {
        size_t at = 0;
        while (at < merged->count && merged->items[at] != *watch) {
            at++;
        }
        if (at == merged->count) {
            base_array_push(merged, *watch);
        }
    }
}

static void find_table_watches(const OrrWorld *world, Table *table) {
    table->watches.count = 0;
    table->watch_revision = world->watch_revision;
    merge_watches(&table->watches, watches_of(world, WATCH_HIERARCHY));
    for (uint32_t i = 0; i < table->component_count; i++) {
        merge_watches(&table->watches, watches_of(world, table->components[i]));
    }
    if (table->component_count) {
        merge_watches(&table->watches, world->structure_watches);
    }
}

static inline const WatchArray *table_watches(const OrrWorld *world, Table *table) {
    if (table->watch_revision != world->watch_revision) {
        find_table_watches(world, table);
    }
    return &table->watches;
}

void world_mark_added(OrrWorld *world, Table *table, const OrrEntity *entities, size_t count) {
    if (count) {
        world->version++;
        mark_entities(table_watches(world, table), entities, count);
    }
}

void world_mark_life(OrrWorld *world, Table *table, uint32_t index) {
    world->version++;
    mark(table_watches(world, table), index);
}

void world_report(OrrWorld *world, const WorldChange *change) {
    world->version++;
    if (change->component < world->watches.count) {
        mark(&world->watches.items[change->component], change->entity.index);
    }
    if (change->kind == WORLD_ADD || change->kind == WORLD_REMOVE) {
        mark(&world->structure_watches, change->entity.index);
    }
    if (world->recording) {
        world_delta_record(world, change);
    }
}

static void record_component(OrrWorld *world, WorldChangeKind kind, OrrEntity entity,
                             OrrComponent component, const void *value) {
    WorldChange change = {kind, entity, .component = component};
    *(kind == WORLD_ADD ? &change.new_value : &change.old_value) = value;
    world_delta_record(world, &change);
}

void world_report_component(OrrWorld *world, WorldChangeKind kind, OrrEntity entity,
                            OrrComponent component, const void *value) {
    world->version++;
    if (component < world->watches.count) {
        mark(&world->watches.items[component], entity.index);
    }
    mark(&world->structure_watches, entity.index);
    if (world->recording) {
        record_component(world, kind, entity, component, value);
    }
}

void world_record_row(OrrWorld *world, WorldChangeKind kind, OrrEntity entity) {
    Slot slot = world->slots[entity.index];
    const Table *table = slot.chunk->table;
    for (uint32_t i = 0; i < table->component_count; i++) {
        record_component(world, kind, entity, table->components[i],
                         world_cell(&slot.chunk->columns[i], slot.row));
    }
}

static void subscribe(WorldWatch *watch, OrrComponent component) {
    OrrWorld *world = watch->world;
    if (component >= world->watches.count) {
        base_array_resize(&world->watches, component + 1);
    }
    base_array_push(&world->watches.items[component], watch);
}

static void unsubscribe(const WorldWatch *watch, WatchArray *watches) {
    for (size_t i = watches->count; i-- > 0;) {
        if (watches->items[i] == watch) {
            base_array_remove(watches, i);
        }
    }
}

static bool matches(const WorldWatchDesc *desc, const Table *table) {
    bool any = desc->hierarchy;
    for (size_t i = 0; i < ORR_COUNT(desc->components) && desc->components[i]; i++) {
        any |= world_table_column(table, desc->components[i]) >= 0;
    }
    return any;
}

WorldWatch *world_watch_create(OrrWorld *world, const WorldWatchDesc *desc) {
    WorldWatch *watch = BASE_NEW(MEMORY_WORLD, WorldWatch);
    watch->world = world;
    watch->pending.tag = watch->taken.tag = watch->listed.tag = MEMORY_WORLD;
    world->watch_revision++;
    if (desc->hierarchy) {
        subscribe(watch, WATCH_HIERARCHY);
    }
    if (desc->structure) {
        base_array_push(&world->structure_watches, watch);
    }
    for (size_t i = 0; i < ORR_COUNT(desc->components) && desc->components[i]; i++) {
        subscribe(watch, desc->components[i]);
    }
    BASE_EACH (table, &world->tables) {
        if (matches(desc, *table)) {
            BASE_EACH (chunk, &(*table)->chunks) {
                mark_rows(&(WatchArray){&watch, 1}, *chunk, 0, (*chunk)->count);
            }
        }
    }
    return watch;
}

void world_watch_destroy(WorldWatch *watch) {
    if (!watch) {
        return;
    }
    watch->world->watch_revision++;
    BASE_EACH (watches, &watch->world->watches) {
        unsubscribe(watch, watches);
    }
    unsubscribe(watch, &watch->world->structure_watches);
    base_bitset_free(&watch->pending);
    base_bitset_free(&watch->taken);
    base_array_free(&watch->listed);
    base_free(watch);
}

const Bitset *world_watch_take_set(WorldWatch *watch) {
    world_settle_and_renew(watch->world);
    Bitset marks = watch->pending;
    base_bitset_clear(&watch->taken);
    watch->pending = watch->taken;
    watch->taken = marks;
    return &watch->taken;
}

WorldMarks world_watch_take(WorldWatch *watch) {
    watch->listed.count = 0;
    base_bitset_list(world_watch_take_set(watch), &watch->listed);
    return (WorldMarks){watch->listed.items, watch->listed.count};
}

void world_watch_mark(WorldWatch *watch, const uint32_t *indices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        base_bitset_add(&watch->pending, indices[i]);
    }
}
