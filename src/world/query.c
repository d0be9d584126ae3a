#include "world/field.h"
#include "world/patch.h"
#include "world/system.h"

#include <string.h>

/// What OrrRows.cursor holds.
typedef struct Cursor {
    uint32_t table;       ///< Among those that have the term's component.
    uint32_t chunks : 28; ///< How many of the table's it has handed out.
    uint32_t term : 4;    ///< Chosen once, since the loop may make more tables.
} Cursor;

static void take_snapshot(OrrWorld *world, const Loan *loan) {
    const Column *column = &loan->chunk->columns[loan->column];
    const ComponentInfo *info =
        world_info(world->registry, loan->chunk->table->components[loan->column]);
    size_t size = (size_t)column->lent * column->size;
    memcpy(world->snapshots.data + loan->snapshot, column->values, size);
    for (uint32_t row = 0; info->has_blobs && row < column->lent; row++) {
        world_value_retain(&info->desc, world_cell(column, row));
    }
}

static void lend(OrrWorld *world, Chunk *chunk, OrrComponent component) {
    Column *column = world_column(chunk, component);
    const ComponentInfo *info = world_info(world->registry, component);
    bool recorded = world->recording && !info->desc.derived_from;
    world->version++;
    for (uint32_t row = 0; world->keyframes && !info->desc.derived_from && row < chunk->count;
         row++) {
        world_touch(world, chunk->entities[row].index);
    }
    if (column->lent && column->lent < chunk->count) { // It has gained rows.
        world_settle_around_loops(world, chunk->table);
    }
    if (!column->lent && !world_is_compared_by_stage(world, info) &&
        (recorded || world_is_watched(world, component))) {
        column->lent = (uint16_t)chunk->count;
        Loan loan = {chunk, (uint32_t)(column - chunk->columns), world->writer, recorded,
                     world->snapshots.size};
        if (recorded) {
            world->snapshots.tag = MEMORY_DELTAS;
            base_buffer_extend(&world->snapshots,
                               base_align((size_t)chunk->count * column->size, 16));
            take_snapshot(world, &loan);
        }
        base_array_push(&world->loans, loan);
    }
    if (column->lent) {
        column->loops++;
        world->may_have_loops = true;
    }
}

/// With a snapshot, reports just the rows that differ from it. Without, marks them all.
static void report_loan(OrrWorld *world, const Loan *loan) {
    const Chunk *chunk = loan->chunk;
    const Column *column = &chunk->columns[loan->column];
    OrrComponent component = chunk->table->components[loan->column];
    const ComponentInfo *info = world_info(world->registry, component);
    if (!loan->recorded) {
        world_mark_rows(world, component, chunk, 0, column->lent);
        return;
    }
    const char *old = world->snapshots.data + loan->snapshot;
    uint32_t size = column->size, count = column->lent;
    ColumnWrites writes = {component, count, chunk->entities, column->values};
    if (world_writes_find(world, &writes, old)) {
        world_writes_report(world, &writes);
    }
    for (uint32_t row = 0; info->has_blobs && row < count; row++) {
        world_value_release(&info->desc, old + (size_t)row * size);
    }
}

static void settle(OrrWorld *world, const Table *shrinking, bool renews) {
    const char *writer = world->writer;
    size_t kept = 0;
    BASE_EACH (loan, &world->loans) {
        Column *column = &loan->chunk->columns[loan->column];
        bool keeps = column->loops && loan->chunk->table != shrinking;
        if (!keeps || renews) {
            world->writer = loan->writer;
            report_loan(world, loan);
        }
        if (keeps && renews && loan->recorded) {
            take_snapshot(world, loan);
        }
        if (keeps) {
            world->loans.items[kept++] = *loan;
        } else {
            column->lent = column->loops = 0;
        }
    }
    world->writer = writer;
    world->loans.count = kept;
    world->snapshots.size = kept ? world->snapshots.size : 0;
}

void world_end_loops(OrrWorld *world) {
    if (world->may_have_loops) {
        BASE_EACH (loan, &world->loans) {
            loan->chunk->columns[loan->column].loops = 0;
        }
    }
    world->may_have_loops = false;
}

void world_settle(OrrWorld *world) {
    world_end_loops(world);
    settle(world, NULL, false);
}

void world_settle_around_loops(OrrWorld *world, const Table *shrinking) {
    settle(world, shrinking, false);
}

void world_settle_and_renew(OrrWorld *world) {
    settle(world, NULL, true);
}

static size_t term_count(const OrrQuery *query) {
    size_t count = 0;
    while (count < ORR_MAX_TERMS && query->terms[count].component) {
        count++;
    }
    return count;
}

void world_skip(OrrWorld *world, OrrComponent tag) {
    world->skipped = tag;
}

static bool matches(const OrrWorld *world, Chunk *chunk, const OrrQuery *query) {
    for (size_t i = 0, count = term_count(query); i < count; i++) {
        OrrTerm term = query->terms[i];
        bool present = world_column(chunk, term.component);
        if (term.access != ORR_LOOKUP && present == (term.access == ORR_WITHOUT)) {
            return false;
        }
    }
    return !world_column(chunk, world->skipped);
}

/// The tables that have the component of the term, where 1 is the first. Zero gives every table.
static IndexArray holders_of(const OrrWorld *world, const OrrQuery *query, uint32_t term) {
    OrrComponent component = term ? query->terms[term - 1].component : 0;
    return component < world->holders.count ? world->holders.items[component] : (IndexArray){0};
}

/// The required term that the fewest tables have. Only those can match.
static uint32_t rarest_term(const OrrWorld *world, const OrrQuery *query) {
    uint32_t rarest = 0;
    for (uint32_t term = 1, count = (uint32_t)term_count(query); term <= count; term++) {
        OrrAccess access = query->terms[term - 1].access;
        if ((access == ORR_READ || access == ORR_WRITE) &&
            holders_of(world, query, term).count < holders_of(world, query, rarest).count) {
            rarest = term;
        }
    }
    return rarest;
}

size_t world_count_matches(const OrrWorld *world, const OrrQuery *query) {
    size_t count = 0;
    IndexArray tables = holders_of(world, query, rarest_term(world, query));
    BASE_EACH (index, &tables) {
        const Table *table = world->tables.items[*index];
        if (table->chunks.count && matches(world, table->chunks.items[0], query)) {
            BASE_EACH (chunk, &table->chunks) {
                count += (*chunk)->count;
            }
        }
    }
    return count;
}

static void hand_out(OrrWorld *world, Chunk *chunk, const OrrQuery *query, OrrRows *rows) {
    rows->count = chunk->count;
    rows->entities = chunk->entities;
    for (size_t i = 0, count = term_count(query); i < count; i++) {
        OrrTerm term = query->terms[i];
        bool has_column = term.access == ORR_READ || term.access == ORR_WRITE;
        rows->columns[i] = has_column ? world_column(chunk, term.component)->values : NULL;
        if (term.access == ORR_WRITE) {
            lend(world, chunk, term.component);
        }
    }
}

static void take_back(Chunk *chunk, const OrrQuery *query) {
    for (size_t i = 0, count = term_count(query); i < count; i++) {
        if (query->terms[i].access == ORR_WRITE) {
            Column *column = world_column(chunk, query->terms[i].component);
            column->loops = column->loops ? (uint16_t)(column->loops - 1) : 0;
        }
    }
}

/// Catches most loops that take rows from under themselves, before they do so again.
static bool has_lost_rows(const Table *table, Cursor cursor, uint32_t rows) {
    return cursor.chunks > table->chunks.count ||
           table->chunks.items[cursor.chunks - 1]->count < rows;
}

static void check_query(const OrrWorld *world, const OrrQuery *query, const char *call) {
    if (!query) {
        base_panic("%s: the query is NULL", call);
    }
    for (size_t i = 0, count = term_count(query); i < ORR_MAX_TERMS; i++) {
        OrrTerm term = query->terms[i];
        if (i > count && term.component) {
            base_panic("%s: term %zu has no component. Was it registered?", call, count);
        }
        if (term.access == ORR_WRITE || term.component > world_registry_count(world->registry)) {
            world_check_component(world->registry, term.component, call);
        }
    }
}

bool orr_query_next(OrrWorld *world, const OrrQuery *query, OrrRows *rows) {
    Cursor cursor;
    memcpy(&cursor, rows->cursor, sizeof cursor);
    if (!rows->count) {
        check_query(world, query, __func__);
        cursor.term = (cursor.table ? cursor.term : rarest_term(world, query)) & 15;
    }
    IndexArray tables = holders_of(world, query, cursor.term);
    if (rows->count && cursor.table < tables.count) {
        const Table *table = world->tables.items[tables.items[cursor.table]];
        if (has_lost_rows(table, cursor, rows->count)) {
            base_panic("orr_query_next: the loop destroyed an entity, or added or removed a "
                       "component. Use the orr_defer functions");
        }
        take_back(table->chunks.items[cursor.chunks - 1], query);
    }
    rows->count = 0;
    for (; cursor.table < tables.count; cursor.table++, cursor.chunks = 0) {
        const Table *table = world->tables.items[tables.items[cursor.table]];
        if (cursor.chunks < table->chunks.count && matches(world, table->chunks.items[0], query)) {
            hand_out(world, table->chunks.items[cursor.chunks++], query, rows);
            break;
        }
    }
    memcpy(rows->cursor, &cursor, sizeof cursor);
    return rows->count;
}
