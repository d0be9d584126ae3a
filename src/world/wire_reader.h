/// The inside of the wire form's reader, which its files share.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "world/wire.h"
#include "world/wire_format.h"

#include <inttypes.h>
#include <string.h>

typedef struct Schema {
    OrrComponent component; ///< Zero if it is passed over.
    const OrrComponentDesc *desc;
    const OrrField **fields; ///< In the stream's order.
    size_t field_count;
    char *value; ///< Room for one.
    OrrName last_writer;
} Schema;

typedef struct WireColumn {
    size_t schema; ///< Its index.
    const OrrField *field;
} WireColumn;

/// A local component's value, kept from when it was removed.
typedef struct Kept {
    const OrrComponentDesc *desc;
    const void *value;
} Kept;

enum {
    WORD_RECORDS = 1 << WIRE_BEGIN | 1 << WIRE_STRING | 1 << WIRE_SCHEMA | 1 << WIRE_COLUMN,
    PIECE_RECORDS = 1 << WIRE_COLUMN | 1 << WIRE_PATCH, ///< No other stream has them.
};

struct WireReader {
    OrrWorld *world;
    Arena arena;
    uint32_t flags;
    WireMisses misses;
    EntityArray holders; ///< With WIRE_LIVE, those that were given a stand-in reference.
    bool stood_in;       ///< The value being read has one.
    bool begun;
    BASE_ARRAY(OrrName) strings;
    BASE_ARRAY(Schema) schemas;
    BASE_ARRAY(OrrBlob *) blobs; ///< Those defined, and the lists made while reading.
    Map blob_indices;            ///< By hash.
    BASE_ARRAY(Kept) kept;
    Map kept_indices; ///< By kept_key.
    Map entities;     ///< From id to the latest handle.
    Map ids;          ///< From every handle to its id.
    bool rebound;     ///< Some id has had two handles.
    bool renamed;     ///< The world's ids are not the stream's, so reusing one could confuse two.

    // For pieces.
    uint32_t refused; ///< A bit for each kind of record that doesn't belong in what is being read.
    OrrName writer;
    BASE_ARRAY(WireColumn) columns;
    size_t effort;        ///< See world_wire_effort.
    Map written;          ///< By written_key.
    const WireScan *scan; ///< While it is set, values are taken as they are.
    bool gave_field;      ///< The last value had the scan's field.

    const uint8_t *cursor, *end;
    bool failed; ///< Once it is set, reads give zeros, so a record checks just before it acts.
    OrrError fault;
};

static inline bool allows(const WireReader *reader, WireFlags flags) {
    return (reader->flags & flags) == flags;
}

/// Where to put a fault's message. Only the first is kept, since the rest follow from it.
static inline OrrError *fault(WireReader *reader) {
    bool first = !reader->failed;
    reader->failed = true;
    return first ? &reader->fault : NULL;
}

static inline const void *take_bytes(WireReader *reader, uint64_t size) {
    if (reader->failed || size > (size_t)(reader->end - reader->cursor)) {
        orr_fail(fault(reader), "it ends in the middle of a record");
        return NULL;
    }
    reader->cursor += size;
    return reader->cursor - size;
}

static inline uint64_t take_number(WireReader *reader) {
    if (!reader->failed && reader->cursor < reader->end && *reader->cursor < 0x80) {
        return *reader->cursor++;
    }
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const uint8_t *byte = take_bytes(reader, 1);
        if (!byte) {
            return 0;
        }
        number |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80) {
            return number;
        }
    }
    orr_fail(fault(reader), "a number is too long");
    return 0;
}

static inline uint64_t take_word(WireReader *reader) {
    uint64_t word = 0;
    const void *bytes = take_bytes(reader, sizeof word);
    if (bytes) {
        memcpy(&word, bytes, sizeof word);
    }
    return word;
}

static inline OrrName take_string(WireReader *reader) {
    uint64_t number = take_number(reader);
    if (number > reader->strings.count) {
        return orr_fail(fault(reader), "string %" PRIu64 " is not defined", number);
    }
    return number ? reader->strings.items[number - 1] : 0;
}

// wire_read.c

OrrEntity world_wire_take_reference(WireReader *reader);
/// Takes a record's kind. One that doesn't belong is a fault, and WIRE_RECORD_COUNT.
WireRecord world_wire_take_kind(WireReader *reader);
/// NULL, and a fault, if it isn't defined.
Schema *world_wire_take_schema(WireReader *reader);
/// Notes that the present writer has set the schema's component.
void world_wire_note_write(WireReader *reader, Schema *schema);
/// Connects references, and lets go of all that has been read but schemas and strings.
void world_wire_end_changes(WireReader *reader);

// wire_values.c

/// Reads the fields that are given over those of `old`, into the schema's value.
void world_wire_take_value(WireReader *reader, const Schema *schema, const void *old);
/// For the kinds from WIRE_BEGIN to WIRE_SCHEMA.
void world_wire_read_definition(WireReader *reader, WireRecord kind);

// wire_patches.c

void world_wire_read_column(WireReader *reader);
void world_wire_read_patch(WireReader *reader);
void world_wire_scan_patch(WireReader *reader);
