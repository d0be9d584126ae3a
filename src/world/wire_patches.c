/// Reading patches, straight into a world's columns.
#include "world/patch.h"
#include "world/wire_reader.h"

/// Ids are spelt out, and values checked, this many at a time.
enum { BATCH = 256, IDS_TO_A_STEP = 4 };
/// The effort of a row that is looked up is the size of a record that would set it. That many rows
/// in order count as one.
enum { LOOKUP_EFFORT = 24, ROWS_TO_A_LOOKUP = 128 };

typedef struct Incoming {
    Schema *schema; ///< NULL after a fault.
    const OrrField *field;
    size_t count, size; ///< Of the values.
    const char *values;
    WireSteps steps;
} Incoming;

void world_wire_read_column(WireReader *reader) {
    const Schema *schema = world_wire_take_schema(reader);
    uint64_t number = take_number(reader);
    if (!schema || !number || number > schema->field_count ||
        !world_wire_goes_as_it_lies(schema->fields[number - 1])) {
        orr_fail(fault(reader), "field %" PRIu64 " can't be a column", number);
        return;
    }
    base_array_push(&reader->columns, (WireColumn){(size_t)(schema - reader->schemas.items),
                                                   schema->fields[number - 1]});
}

static Incoming take_patch(WireReader *reader) {
    uint64_t number = take_number(reader), count = take_number(reader), size = take_number(reader);
    const char *bytes = take_bytes(reader, size);
    if (!bytes || !number || number > reader->columns.count) {
        orr_fail(fault(reader), "column %" PRIu64 " is not defined", number);
        return (Incoming){0};
    }
    WireColumn column = reader->columns.items[number - 1];
    size_t each = world_type_size(column.field->type);
    if (count > size / (each + 1)) {
        orr_fail(fault(reader), "a patch has too few bytes for %" PRIu64 " values", count);
        return (Incoming){0};
    }
    WireSteps steps = {(const uint8_t *)bytes + count * each, (const uint8_t *)bytes + size};
    return (Incoming){
        &reader->schemas.items[column.schema], column.field, count, each, bytes, steps};
}

/// Whether every float is finite, and every bool is 0 or 1.
static bool are_possible(const OrrField *field, const char *values, size_t size) {
    enum { EXPONENT = 0x7f800000 };
    uint32_t faults = 0;
    if (field->type == ORR_BOOL) {
        for (size_t i = 0; i < size; i++) {
            faults |= (uint8_t)values[i] > 1;
        }
    } else if (world_type_floats(field->type)) {
        for (size_t i = 0; i < size / sizeof(float); i++) {
            uint32_t bits;
            memcpy(&bits, values + i * sizeof bits, sizeof bits);
            faults |= (bits & EXPONENT) == EXPONENT;
        }
    }
    return !faults;
}

/// Where the last value went.
typedef struct Cursor {
    Chunk *chunk;
    uint32_t next_row;
    bool in_order; ///< That was the row after the one before.
} Cursor;

/// The rows that the first of those ids stand for, or none if the first has no such component.
/// A mirror's rows mostly lie as the game's do, so then they are checked and not looked up.
static Extent find_rows(WireReader *reader, OrrComponent component, const OrrId *ids, size_t count,
                        Cursor *cursor) {
    const OrrWorld *world = reader->world;
    Extent rows = {cursor->chunk, cursor->next_row};
    if (cursor->in_order) {
        const OrrEntity *entities = rows.chunk->entities + rows.row;
        size_t most = BASE_MIN(count, rows.chunk->count - rows.row);
        Column column = *world_column(rows.chunk, component);
        size_t same = 0;
        for (; same < most && world->ids[entities[same].index] == ids[same]; same++) {
            __builtin_prefetch(world_cell(&column, rows.row + (uint32_t)same));
        }
        rows.count = (uint32_t)same;
    }
    if (!rows.count) {
        for (unsigned step = 0; step < WORLD_PREFETCH_STEPS; step++) {
            size_t ahead = (size_t)(WORLD_PREFETCH_STEPS - step) * IDS_TO_A_STEP;
            world_prefetch(world, ids[BASE_MIN(ahead, count - 1)], step);
        }
        const Slot *slot = world_slot(world, orr_entity_find(world, ids[0]));
        reader->misses.entities += !slot;
        if (!slot || !world_column(slot->chunk, component)) {
            return rows;
        }
        rows = (Extent){slot->chunk, slot->row, 1};
    }
    bool follows = rows.chunk == cursor->chunk && rows.row == cursor->next_row;
    *cursor = (Cursor){rows.chunk, rows.row + rows.count, follows};
    return rows;
}

__attribute__((always_inline)) static inline void
spread(char *members, size_t stride, const char *values, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++) {
        memcpy(members + i * stride, values + i * size, size);
    }
}

static void write_rows(OrrWorld *world, const Incoming *patch, Extent rows, const char *values) {
    OrrComponent component = patch->schema->component;
    const OrrEntity *each = rows.chunk->entities + rows.row, *end = each + rows.count;
    while (each < end) {
        uint32_t word = each->index / 64, row = (uint32_t)(each - rows.chunk->entities);
        uint32_t most = BASE_MIN((uint32_t)(end - each), 64 - each->index % 64);
        uint32_t count = world_count_consecutive(rows.chunk, row, most);
        uint64_t bits = world_index_bits(each->index, count);
        each += count;
        if (each < end && each->index / 64 == word) {
            bits |= world_gather_word(&each, end);
        }
        if (world->keyframes) {
            world_keyframes_touch_word(world->keyframes, word, bits);
        }
        world_mark_word(world, component, word, bits);
    }
    const Column *column = world_column(rows.chunk, component);
    WIRE_BY_SIZE(patch->size, spread, (char *)world_cell(column, rows.row) + patch->field->offset,
                 column->size, values, rows.count);
}

static void write_batch(WireReader *reader, const Incoming *patch, const OrrId *ids,
                        const char *values, size_t count, Cursor *cursor) {
    bool possible = are_possible(patch->field, values, count * patch->size);
    for (size_t i = 0; i < count;) {
        const char *value = values + i * patch->size;
        if (!possible && !are_possible(patch->field, value, patch->size)) {
            reader->misses.not_finite = patch->field->name;
            i++;
            continue;
        }
        Extent rows =
            find_rows(reader, patch->schema->component, ids + i, possible ? count - i : 1, cursor);
        if (rows.count) {
            write_rows(reader->world, patch, rows, value);
            reader->effort += LOOKUP_EFFORT + rows.count * LOOKUP_EFFORT / ROWS_TO_A_LOOKUP;
        }
        i += BASE_MAX(rows.count, 1);
    }
}

void world_wire_read_patch(WireReader *reader) {
    Incoming patch = take_patch(reader);
    // A field that this world lacks is in the spare room, past the end of the value.
    if (!patch.schema || !patch.schema->component ||
        patch.field->offset >= patch.schema->desc->size) {
        return;
    }
    BASE_ASSERT(!reader->world->recording);
    world_wire_note_write(reader, patch.schema);
    reader->effort -= (size_t)((const char *)patch.steps.end - patch.values);
    Cursor cursor = {0};
    for (size_t done = 0; done < patch.count; done += BATCH) {
        size_t count = BASE_MIN(patch.count - done, BATCH);
        OrrId ids[BATCH];
        patch.steps = world_wire_take_steps(patch.steps, ids, count);
        if (patch.steps.overran) {
            orr_fail(fault(reader), "a patch has fewer ids than values");
            return;
        }
        write_batch(reader, &patch, ids, patch.values + done * patch.size, count, &cursor);
    }
}

void world_wire_scan_patch(WireReader *reader) {
    const WireScan *scan = reader->scan;
    Incoming patch = take_patch(reader);
    if (!patch.schema || patch.field != scan->field || patch.schema->component != scan->component) {
        return;
    }
    size_t at = world_wire_find_step(patch.steps, patch.count, scan->id);
    const char *value = patch.values + at * patch.size;
    if (at < patch.count &&
        (patch.field->type != ORR_BOOL || are_possible(patch.field, value, 1))) {
        memcpy(patch.schema->value + patch.field->offset, value, patch.size);
        scan->visit(scan->user, WORLD_WRITE, reader->writer, patch.schema->value);
    }
}
