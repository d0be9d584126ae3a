/// Slots, ids and rows are handed out in order on one thread, which is cheap. Filling the rows
/// touches most of the memory, so every thread does that.
#include "world/bulk.h"

#include "base/jobs.h"
#include "base/pages.h"
#include "world/field.h"
#include "world/store.h"

#include <string.h>

/// One thread fills about this many rows in the time that it takes to wake another.
enum { ROWS_WORTH_SHARING = 4096, INDICES_WORTH_SHARING = 32 << 10 };

/// The rows of one chunk that a part of a batch has been given.
typedef struct Span {
    const WorldBatch *batch;
    size_t first;
    Extent rows;
} Span;

typedef struct Filling {
    const OrrRegistry *registry;
    BASE_ARRAY(Span) spans;
} Filling;

static const char *values_for(const WorldBatch *batch, OrrComponent component) {
    for (uint32_t i = 0; i < batch->column_count; i++) {
        if (batch->columns[i].component == component) {
            return batch->columns[i].data;
        }
    }
    return NULL;
}

static void repeat(char *cells, const void *value, size_t size, size_t count) {
    memcpy(cells, value, size);
    for (size_t done = 1; done < count; done *= 2) {
        memcpy(cells + done * size, cells, BASE_MIN(done, count - done) * size);
    }
}

static void fill_column(const ComponentInfo *info, char *cells, const char *values, Span span) {
    size_t size = info->desc.size;
    if (values) {
        memcpy(cells, values + span.first * size, span.rows.count * size);
    } else {
        repeat(cells, info->desc.defaults, size, span.rows.count);
    }
    for (uint32_t i = 0; info->has_blobs && i < span.rows.count; i++) {
        world_value_retain(&info->desc, cells + i * size);
    }
}

static void fill_spans(void *user, size_t begin, size_t end) {
    const Filling *filling = user;
    for (const Span *span = filling->spans.items + begin; begin++ < end; span++) {
        const Chunk *chunk = span->rows.chunk;
        const Table *table = chunk->table;
        if (span->rows.row == 0 && table->component_count) {
            char *first = chunk->columns[0].values;
            char *past = world_cell(&chunk->columns[table->component_count - 1], chunk->capacity);
            base_pages_populate(first, (size_t)(past - first));
        }
        for (uint32_t i = 0; i < table->component_count; i++) {
            OrrComponent component = table->components[i];
            fill_column(world_info(filling->registry, component),
                        world_cell(&chunk->columns[i], span->rows.row),
                        values_for(span->batch, component), *span);
        }
    }
}

static void record(OrrWorld *world, const WorldBatch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        OrrEntity entity = batch->entities[i];
        world_delta_record(world,
                           &(WorldChange){WORLD_CREATE, entity, .id = world->ids[entity.index]});
        world_record_row(world, WORLD_ADD, entity);
    }
}

static void claim_rows(OrrWorld *world, const WorldBatch *batch, Filling *filling) {
    Table *table = world_table_for(world, batch->columns, batch->column_count, "creating entities");
    world_slots_claim(world, batch->ids, batch->count, batch->entities);
    for (size_t done = 0; done < batch->count;) {
        Extent rows = world_table_extend(world, table, batch->entities + done, batch->count - done);
        base_array_push(&filling->spans, (Span){batch, done, rows});
        done += rows.count;
    }
    world_mark_added(world, table, batch->entities, batch->count);
}

void world_create_batches(OrrWorld *world, const WorldBatch *batches, size_t count) {
    world_settle_around_loops(world, NULL);
    Filling filling = {world->registry};
    size_t rows = 0;
    for (size_t i = 0; i < count; i++) {
        claim_rows(world, &batches[i], &filling);
        rows += batches[i].count;
    }
    size_t grain = filling.spans.count * ROWS_WORTH_SHARING / BASE_MAX(rows, 1);
    base_jobs_for(world->jobs, filling.spans.count, BASE_MAX(grain, 1), fill_spans, &filling);
    for (size_t i = 0; world->recording && i < count; i++) {
        record(world, &batches[i]);
    }
    base_array_free(&filling.spans);
}

static void populate_indices(void *user, size_t begin, size_t end) {
    const OrrWorld *world = user;
    size_t first = world->limit + begin, count = end - begin;
    base_pages_populate(world->slots + first, count * sizeof *world->slots);
    base_pages_populate(world->links + first, count * sizeof *world->links);
    base_pages_populate(world->ids + first, count * sizeof *world->ids);
    base_pages_populate(world->id_chains + first, count * sizeof *world->id_chains);
    base_pages_populate(world->id_buckets + first, count * sizeof *world->id_buckets);
}

void world_reserve_tree(OrrWorld *world, size_t count) {
    world_reserve(world, count);
    base_jobs_for(world->jobs, BASE_MIN(count, world->capacity - world->limit),
                  INDICES_WORTH_SHARING, populate_indices, world);
}

void world_append_children(OrrWorld *world, OrrEntity parent, const OrrEntity *entities,
                           const uint32_t *picks, size_t count) {
    WorldPlace place = {parent};
    for (size_t i = 0; world_slot(world, parent) && i < count; i++) {
        OrrEntity child = entities[picks[i]];
        if (world_slot(world, child)) {
            world_link(world, child.index, place);
            world_report(world, &(WorldChange){WORLD_MOVE, child, .to = place});
        }
    }
}
