#include "base/hash.h"
#include "world/field.h"
#include "world/store.h"

#include <string.h>

/// Chunks start small, so that a rare mix of components costs little, and grow to this.
enum { FIRST_CHUNK_ROWS = 16, LARGEST_CHUNK_ROWS = 4096 };

static Table *create_table(OrrWorld *world, const OrrComponent *components, uint32_t count) {
    Table *table = BASE_NEW(MEMORY_WORLD, Table);
    table->component_count = count;
    table->component_limit = count ? components[count - 1] + 1 : 0;
    table->components = base_alloc(MEMORY_WORLD, count * sizeof(OrrComponent));
    table->columns = base_alloc(MEMORY_WORLD, table->component_limit * sizeof(int32_t));
    memset(table->columns, -1, table->component_limit * sizeof(int32_t));
    for (uint32_t i = 0; i < count; i++) {
        table->components[i] = components[i];
        table->columns[components[i]] = (int32_t)i;
    }
    base_array_resize(&world->holders, BASE_MAX(world->holders.count, table->component_limit + 1));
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

static bool has(const Table *table, OrrComponent component) {
    return component < table->component_limit && table->columns[component] >= 0;
}

Table *world_table_toggle(OrrWorld *world, Table *table, OrrComponent component) {
    const uint64_t *edge = base_map_find(&table->edges, component);
    if (edge) {
        return (Table *)(uintptr_t)*edge;
    }
    BASE_ASSERT(!world_info(world->registry, component)->desc.derived_from);
    IndexArray components = {0};
    for (OrrComponent other = 1; other <= orr_registry_count(world->registry); other++) {
        bool toggles = other == component ||
                       world_info(world->registry, other)->desc.derived_from == component;
        if (toggles ? !has(table, component) : has(table, other)) {
            base_array_push(&components, other);
        }
    }
    Table *neighbour = world_table_find(world, components.items, (uint32_t)components.count);
    base_array_free(&components);
    base_map_put(&table->edges, component, (uintptr_t)neighbour);
    return neighbour;
}

Chunk *world_chunk_create(const OrrWorld *world, Table *table, uint32_t capacity) {
    size_t header = base_align(sizeof(Chunk) + table->component_count * sizeof(Column), 16);
    size_t row_size = sizeof(OrrEntity);
    for (uint32_t i = 0; i < table->component_count; i++) {
        row_size += world_info(world->registry, table->components[i])->desc.size;
    }
    Chunk *chunk = base_realloc(MEMORY_WORLD, NULL, header + row_size * capacity);
    chunk->table = table;
    chunk->entities = (OrrEntity *)((char *)chunk + header);
    chunk->count = 0;
    chunk->capacity = capacity;
    char *values = (char *)(chunk->entities + capacity);
    for (uint32_t i = 0; i < table->component_count; i++) {
        uint32_t size = world_info(world->registry, table->components[i])->desc.size;
        chunk->columns[i] = (Column){.values = values, .size = size};
        values += (size_t)size * capacity; // Stays aligned, as capacity is a multiple of 16.
    }
    return chunk;
}

void world_table_append(OrrWorld *world, Table *table, OrrEntity entity) {
    Chunk *chunk = table->chunks.count ? base_array_last(&table->chunks) : NULL;
    if (!chunk || chunk->count == chunk->capacity) {
        uint32_t rows =
            chunk ? BASE_MIN(chunk->capacity * 2, LARGEST_CHUNK_ROWS) : FIRST_CHUNK_ROWS;
        chunk = table->spare ? table->spare : world_chunk_create(world, table, rows);
        table->spare = NULL;
        base_array_push(&table->chunks, chunk);
    }
    world->slots[entity.index].chunk = chunk;
    world->slots[entity.index].row = chunk->count;
    chunk->entities[chunk->count++] = entity;
}

void world_table_remove(OrrWorld *world, Chunk *chunk, uint32_t row) {
    Table *table = chunk->table;
    Chunk *last = base_array_last(&table->chunks);
    uint32_t last_row = --last->count;
    if (chunk != last || row != last_row) {
        OrrEntity moved = chunk->entities[row] = last->entities[last_row];
        for (uint32_t i = 0; i < table->component_count; i++) {
            memcpy(world_cell(&chunk->columns[i], row), world_cell(&last->columns[i], last_row),
                   chunk->columns[i].size);
        }
        world->slots[moved.index].chunk = chunk;
        world->slots[moved.index].row = row;
    }
    if (last->count == 0) {
        base_free(table->spare);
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
        base_free(*chunk);
    }
    base_array_free(&table->chunks);
    base_map_free(&table->edges);
    base_free(table->spare);
    base_free(table->components);
    base_free(table->columns);
    base_free(table);
}
