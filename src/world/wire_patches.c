/// Reading patches, straight into a world's columns.
#include "world/patch.h"
#include "world/wire_reader.h"

/// Entities are found, noted, written and marked this many at a time.
enum { BATCH = 256 };
/// How many rows in order take as long to write as one that has to be looked up.
enum { ROWS_TO_A_LOOKUP = 64 };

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

/// Where a batch goes. A cell is NULL, and its index is left out, if there is nowhere.
typedef struct Targets {
    char *cells[BATCH];
    uint32_t indices[BATCH];
    size_t index_count;
    Slot last;     ///< Of the entity that was found last.
    bool in_order; ///< That was the row after the one before.
} Targets;

/// A mirror's rows mostly lie as the game's do, so this takes as many as follow on from the last.
static size_t follow_rows(const OrrWorld *world, const Incoming *patch, const OrrId *ids,
                          size_t first, size_t count, Targets *targets) {
    Chunk *chunk = targets->last.chunk;
    const Column *column = world_column(chunk, patch->schema->component);
    uint32_t row = targets->last.row + 1, *indices = targets->indices + targets->index_count;
    const OrrEntity *entities = chunk->entities + row;
    const OrrId *known = world->ids;
    char *cell = (char *)world_cell(column, row) + patch->field->offset;
    size_t most = BASE_MIN(count - first, chunk->count - row), stride = column->size, taken = 0;
    for (; taken < most && known[entities[taken].index] == ids[first + taken]; taken++) {
        indices[taken] = entities[taken].index;
        targets->cells[first + taken] = cell + taken * stride;
    }
    targets->index_count += taken;
    targets->last.row += (uint32_t)taken;
    return taken;
}

static char *look_up(WireReader *reader, const Incoming *patch, OrrId id, Targets *targets) {
    OrrEntity entity = orr_entity_find(reader->world, id);
    const Slot *slot = world_slot(reader->world, entity);
    const Column *column = slot ? world_column(slot->chunk, patch->schema->component) : NULL;
    reader->misses.entities += !slot;
    targets->in_order = false;
    if (!column) {
        return NULL;
    }
    targets->in_order = slot->chunk == targets->last.chunk && slot->row == targets->last.row + 1;
    targets->last = *slot;
    targets->indices[targets->index_count++] = entity.index;
    return (char *)world_cell(column, slot->row) + patch->field->offset;
}

static void find_targets(WireReader *reader, const Incoming *patch, const OrrId *ids, size_t count,
                         Targets *targets) {
    targets->index_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (targets->in_order) {
            size_t taken = follow_rows(reader->world, patch, ids, i, count, targets);
            reader->effort -=
                taken * patch->size * (ROWS_TO_A_LOOKUP - 1) / ROWS_TO_A_LOOKUP + taken;
            i += taken;
        }
        if (i == count) {
            break;
        }
        for (unsigned step = 0; step < WORLD_PREFETCH_STEPS; step++) {
            size_t ahead = i + (size_t)(WORLD_PREFETCH_STEPS - step) * 4;
            world_prefetch(reader->world, ids[BASE_MIN(ahead, count - 1)], step);
        }
        targets->cells[i] = look_up(reader, patch, ids[i], targets);
    }
}

__attribute__((always_inline)) static inline void scatter(char *const *cells, const char *values,
                                                          size_t count, size_t size) {
    for (size_t i = 0; i < count; i++) {
        if (cells[i]) {
            memcpy(cells[i], values + i * size, size);
        }
    }
}

static void write_batch(WireReader *reader, const Incoming *patch, const char *values, size_t count,
                        Targets *targets) {
    bool possible = are_possible(patch->field, values, count * patch->size);
    for (size_t i = 0; !possible && i < count; i++) {
        if (!are_possible(patch->field, values + i * patch->size, patch->size)) {
            reader->misses.not_finite = patch->field->name;
            targets->cells[i] = NULL;
        }
    }
    world_keyframes_touch_all(reader->world, targets->indices, targets->index_count);
    WIRE_BY_SIZE(patch->size, scatter, targets->cells, values, count);
    world_mark(reader->world, patch->schema->component, targets->indices, targets->index_count);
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
    Targets targets;
    targets.last = (Slot){0};
    targets.in_order = false;
    for (size_t done = 0; done < patch.count; done += BATCH) {
        size_t count = BASE_MIN(patch.count - done, BATCH);
        OrrId ids[BATCH];
        WireSteps steps = patch.steps; // A copy stays in registers.
        for (size_t i = 0; i < count; i++) {
            ids[i] = world_wire_take_step(&steps);
        }
        patch.steps = steps;
        if (steps.overran) {
            orr_fail(fault(reader), "a patch has fewer ids than values");
            return;
        }
        find_targets(reader, &patch, ids, count, &targets);
        write_batch(reader, &patch, patch.values + done * patch.size, count, &targets);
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
