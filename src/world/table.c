#include "base/hash.h"
#include "base/pages.h"
#include "world/field.h"
#include "world/store.h"

#include <string.h>

/// Chunks start small, so that a rare mix of components costs little, and grow to this.
enum { FIRST_CHUNK_ROWS = 16, LARGEST_CHUNK_ROWS = 4096 };

enum { CACHE_LINE = 64 };

/// Returns false if two components have the same low bits.
static bool try_keys(Table *table, uint32_t size) {
    table->key_mask = size - 1;
    table->keys = base_realloc(MEMORY_WORLD, table->keys, size * sizeof(ColumnKey));
    memset(table->keys, -1, size * sizeof(ColumnKey));
    for (uint32_t i = 0; i < table->component_count; i++) {
        ColumnKey *key = &table->keys[table->components[i] & table->key_mask];
        if (key->column >= 0) {
            return false;
        }
        *key = (ColumnKey){table->components[i], (int32_t)i};
    }
    return true;
}

static Table *create_table(OrrWorld *world, const OrrComponent *components, uint32_t count) {
    Table *table = BASE_NEW(MEMORY_WORLD, Table);
    table->component_count = count;
    table->components = base_alloc(MEMORY_WORLD, count * sizeof(OrrComponent));
    for (uint32_t i = 0; i < count; i++) {
        table->components[i] = components[i];
    }
    for (uint32_t size = 1; !try_keys(table, size); size *= 2) {
    }
    size_t limit = count ? components[count - 1] + 1 : 1;
    base_array_resize(&world->holders, BASE_MAX(world->holders.count, limit));
    base_array_push(&world->holders.items[0], (uint32_t)world->tables.count);
    for (uint32_t i = 0; i < count; i++) {
        base_array_push(&world->holders.items[components[i]], (uint32_t)world->tables.count);
    }
    base_array_push(&world->tables, table);
    return table;
}

Table *world_table_find(OrrWorld *world, const OrrComponent *components, uint32_t count) {
    size_t size = count * sizeof(OrrComponent);
    for (uint64_t seed = 0;; seed++) { // A second round means that two hashes collided.
        uint64_t key = base_hash(components, size, seed) | 1;
        const uint64_t *found = base_map_find(&world->tables_by_hash, key);
        if (!found) {
            base_map_put(&world->tables_by_hash, key, world->tables.count);
            return create_table(world, components, count);
        }
        Table *table = world->tables.items[*found];
        if (table->component_count == count &&
            (count == 0 || memcmp(table->components, components, size) == 0)) {
            return table;
        }
    }
}

/// Keeps them ascending.
static void toggle_member(IndexArray *components, OrrComponent component) {
    size_t at = 0;
    while (at < components->count && components->items[at] < component) {
        at++;
    }
    if (at < components->count && components->items[at] == component) {
        base_array_remove(components, at);
    } else {
        base_array_insert(components, at, component);
    }
}

static Table *find_neighbour(OrrWorld *world, const Table *table, OrrComponent component) {
    BASE_ASSERT(!world_info(world->registry, component)->desc.derived_from);
    IndexArray components = {0};
    for (uint32_t i = 0; i < table->component_count; i++) {
        base_array_push(&components, table->components[i]);
    }
    bool had = world_table_column(table, component) >= 0;
    toggle_member(&components, component);
    BASE_EACH (derived, &world->registry->derived) {
        if (world_info(world->registry, *derived)->desc.derived_from == component &&
            had == (world_table_column(table, *derived) >= 0)) {
            toggle_member(&components, *derived);
        }
    }
    Table *neighbour = world_table_find(world, components.items, (uint32_t)components.count);
    base_array_free(&components);
    return neighbour;
}

Table *world_table_neighbour(OrrWorld *world, Table *table, OrrComponent component) {
    const uint64_t *edge = base_map_find(&table->edges, component);
    Table *neighbour = edge ? (Table *)(uintptr_t)*edge : find_neighbour(world, table, component);
    if (!edge) {
        base_map_put(&table->edges, component, (uintptr_t)neighbour);
    }
    table->last_edge = component;
    return table->last_neighbour = neighbour;
}

Table *world_table_for(OrrWorld *world, const OrrValue *values, uint32_t count, const char *call) {
    Table *table = world->tables.items[0];
    for (uint32_t i = 0; i < count; i++) {
        OrrComponent component = values[i].component;
        world_check_component(world->registry, component, call);
        Table *wider = world_table_toggle(world, table, component);
        if (wider->component_count < table->component_count) {
            base_panic("%s: %s is listed twice", call,
                       world_info(world->registry, component)->desc.name);
        }
        table = wider;
    }
    return table;
}

static size_t row_size(const OrrWorld *world, const Table *table) {
    size_t size = sizeof(OrrEntity);
    for (uint32_t i = 0; i < table->component_count; i++) {
        size += world_info(world->registry, table->components[i])->desc.size;
    }
    return size;
}

static Chunk *take_unused_chunk(Table *table) {
    if (!table->unused_chunks.count) {
        size_t size = sizeof(Chunk) + table->component_count * sizeof(Column);
        size_t count = table->chunks.count + 1;
        char *slab = base_alloc(MEMORY_WORLD, count * size);
        base_array_push(&table->slabs, slab);
        while (count--) {
            base_array_push(&table->unused_chunks, (Chunk *)(slab + count * size));
        }
    }
    Chunk *chunk = base_array_pop(&table->unused_chunks);
    *chunk = (Chunk){table};
    return chunk;
}

Chunk *world_chunk_create(const OrrWorld *world, Table *table, uint32_t capacity) {
    Chunk *chunk = take_unused_chunk(table);
    char *memory = base_realloc(MEMORY_WORLD, NULL, CACHE_LINE + row_size(world, table) * capacity);
    chunk->memory = memory;
    chunk->entities = (OrrEntity *)(memory + -(uintptr_t)memory % CACHE_LINE);
    chunk->capacity = capacity;
    char *values = (char *)(chunk->entities + capacity);
    for (uint32_t i = 0; i < table->component_count; i++) {
        const ComponentInfo *info = world_info(world->registry, table->components[i]);
        chunk->columns[i] = (Column){.values = values, .size = info->desc.size};
        chunk->has_blobs |= info->has_blobs;
        values += (size_t)info->desc.size * capacity; // Aligned, as capacity is a multiple of 16.
    }
    return chunk;
}

void world_chunk_destroy(Chunk *chunk) {
    if (chunk) {
        base_free(chunk->memory);
        base_array_push(&chunk->table->unused_chunks, chunk);
    }
}

static Chunk *add_chunk(OrrWorld *world, Table *table) {
    uint32_t rows =
        table->chunks.count ? base_array_last(&table->chunks)->capacity * 2 : FIRST_CHUNK_ROWS;
    Chunk *chunk = table->spare
                       ? table->spare
                       : world_chunk_create(world, table, BASE_MIN(rows, LARGEST_CHUNK_ROWS));
    table->spare = NULL;
    base_array_push(&table->chunks, chunk);
    return chunk;
}

Chunk *world_table_grow(OrrWorld *world, Table *table) {
    bool is_fresh = !table->spare;
    Chunk *chunk = add_chunk(world, table);
    if (is_fresh && chunk->capacity == LARGEST_CHUNK_ROWS) {
        base_pages_populate(chunk->entities, row_size(world, table) * chunk->capacity);
    }
    return chunk;
}

Extent world_table_extend(OrrWorld *world, Table *table, const OrrEntity *entities, size_t count) {
    BASE_ASSERT(count > 0);
    Chunk *chunk = world_table_room(table);
    chunk = chunk ? chunk : add_chunk(world, table);
    Extent extent = {chunk, chunk->count,
                     (uint32_t)BASE_MIN(count, chunk->capacity - chunk->count)};
    base_pages_populate(chunk->entities + extent.row, extent.count * sizeof(OrrEntity));
    memcpy(chunk->entities + extent.row, entities, extent.count * sizeof(OrrEntity));
    for (uint32_t i = 0; i < extent.count; i++) {
        world->slots[entities[i].index] = (Slot){chunk, extent.row + i, entities[i].generation};
    }
    chunk->count += extent.count;
    uint32_t row = BASE_MAX(chunk->ascending, 1);
    while (row < chunk->count && chunk->entities[row - 1].index < chunk->entities[row].index) {
        row++;
    }
    chunk->ascending = row;
    return extent;
}

void world_table_remove(OrrWorld *world, Chunk *chunk, uint32_t row) {
    Table *table = chunk->table;
    Chunk *last = base_array_last(&table->chunks);
    uint32_t last_row = --last->count;
    last->ascending = BASE_MIN(last->ascending, last_row);
    if (chunk != last || row != last_row) {
        chunk->ascending = BASE_MIN(chunk->ascending, row);
        OrrEntity moved = chunk->entities[row] = last->entities[last_row];
        world->slots[moved.index] = (Slot){chunk, row, moved.generation};
        for (uint32_t i = 0, count = table->component_count; i < count; i++) {
            world_copy(world_cell(&chunk->columns[i], row), world_cell(&last->columns[i], last_row),
                       chunk->columns[i].size);
        }
    }
    if (last_row == 0) {
        world_chunk_destroy(table->spare);
        table->spare = base_array_pop(&table->chunks);
    }
}

void world_table_destroy(const OrrWorld *world, Table *table) {
    BASE_EACH (chunk, &table->chunks) {
        for (uint32_t i = 0; i < table->component_count; i++) {
            const ComponentInfo *info = world_info(world->registry, table->components[i]);
            for (uint32_t row = 0; info->has_blobs && row < (*chunk)->count; row++) {
                world_value_release(&info->desc, world_cell(&(*chunk)->columns[i], row));
            }
        }
        world_chunk_destroy(*chunk);
    }
    base_array_free(&table->chunks);
    base_array_free(&table->watches);
    base_map_free(&table->edges);
    world_chunk_destroy(table->spare);
    BASE_EACH (slab, &table->slabs) {
        base_free(*slab);
    }
    base_array_free(&table->slabs);
    base_array_free(&table->unused_chunks);
    base_free(table->components);
    base_free(table->keys);
    base_free(table);
}
