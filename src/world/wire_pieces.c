/// Reading and searching pieces.
#include "world/wire_reader.h"

static void start(WireReader *reader, uint32_t refused) {
    BASE_ASSERT(allows(reader, WIRE_LIVE));
    reader->refused = refused;
    reader->writer = 0;
    reader->failed = false;
    reader->misses = (WireMisses){0};
}

bool world_wire_read_words(WireReader *reader, const void *data, size_t size, OrrError *error) {
    start(reader, ~(uint32_t)WORD_RECORDS);
    return world_wire_read(reader, data, size, error);
}

bool world_wire_read_piece(WireReader *reader, const void *data, size_t size, WireMisses *misses,
                           OrrError *error) {
    start(reader, WORD_RECORDS);
    reader->effort = size;
    bool done = world_wire_read(reader, data, size, error);
    world_wire_end_changes(reader);
    *misses = reader->misses;
    return done;
}

size_t world_wire_effort(const WireReader *reader) {
    return reader->effort;
}

static uint64_t written_key(OrrName writer, OrrComponent component) {
    return (uint64_t)writer << 32 | component;
}

void world_wire_note_write(WireReader *reader, Schema *schema) {
    schema->last_writer = reader->writer;
    base_map_put(&reader->written, written_key(reader->writer, schema->component), true);
}

bool world_wire_has_written(const WireReader *reader, OrrName writer, OrrComponent component) {
    return base_map_find(&reader->written, written_key(writer, component));
}

static void scan_life(WireReader *reader, WorldChangeKind kind) {
    const WireScan *scan = reader->scan;
    OrrId id = take_word(reader), parent = 0;
    if (kind != WORLD_DESTROY) {
        parent = take_word(reader);
        take_word(reader);
    }
    if (!reader->failed && id == scan->id && !scan->component) {
        scan->visit(scan->user, kind, reader->writer, &parent);
    }
}

static void scan_component(WireReader *reader, WireRecord kind) {
    const WireScan *scan = reader->scan;
    OrrId id = take_word(reader);
    const Schema *schema = world_wire_take_schema(reader);
    reader->gave_field = false;
    if (schema && kind == WIRE_SET) {
        world_wire_take_value(reader, schema, NULL);
    }
    if (!schema || reader->failed || id != scan->id || !scan->component ||
        schema->component != scan->component) {
        return;
    }
    if (kind == WIRE_REMOVE) {
        scan->visit(scan->user, WORLD_REMOVE, reader->writer, NULL);
    } else if (reader->gave_field) {
        scan->visit(scan->user, WORLD_WRITE, reader->writer, schema->value);
    }
}

static void scan_record(WireReader *reader) {
    WireRecord kind = world_wire_take_kind(reader);
    switch (kind) {
    case WIRE_BEGIN:
    case WIRE_STRING:
    case WIRE_BLOB:
    case WIRE_SCHEMA:
        world_wire_read_definition(reader, kind);
        break;
    case WIRE_WRITER:
        reader->writer = take_string(reader);
        break;
    case WIRE_CREATE:
        scan_life(reader, WORLD_CREATE);
        break;
    case WIRE_DESTROY:
        scan_life(reader, WORLD_DESTROY);
        break;
    case WIRE_MOVE:
        scan_life(reader, WORLD_MOVE);
        break;
    case WIRE_SET:
    case WIRE_REMOVE:
    case WIRE_RESTORE:
        scan_component(reader, kind);
        break;
    case WIRE_PATCH:
        world_wire_scan_patch(reader);
        break;
    case WIRE_COLUMN:
    case WIRE_RECORD_COUNT:
        break;
    }
}

/// Much faster than reading the piece. Of an id's bytes, the first varies most.
static bool mentions(const char *data, size_t size, OrrId id) {
    for (const char *end = data + size; (size_t)(end - data) >= sizeof id; data++) {
        data = memchr(data, (uint8_t)id, (size_t)(end - data) - sizeof id + 1);
        if (!data || memcmp(data, &id, sizeof id) == 0) {
            return data;
        }
    }
    return false;
}

/// A patch doesn't spell out its ids.
static bool may_be_patched(const WireReader *reader, const OrrField *field) {
    BASE_EACH (column, &reader->columns) {
        if (column->field == field) {
            return true;
        }
    }
    return false;
}

void world_wire_scan(WireReader *reader, const void *data, size_t size, const WireScan *scan) {
    if (!size || !(may_be_patched(reader, scan->field) || mentions(data, size, scan->id))) {
        return;
    }
    start(reader, WORD_RECORDS);
    reader->scan = scan;
    reader->cursor = data;
    reader->end = reader->cursor + size;
    while (!reader->failed && reader->cursor < reader->end) {
        scan_record(reader);
    }
    reader->scan = NULL;
    world_wire_end_changes(reader);
}
