/// What the wire form's writer and reader agree on.
///
/// Ids, hashes and field elements are little-endian and of fixed size. Counts, sizes and the
/// numbers of schemas and strings are LEB128. Schemas, strings and columns are each numbered from 1
/// as they are defined.
#pragma once

#include "world/field.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie");

enum { WIRE_VERSION = 1, WIRE_LONGEST_NUMBER = 10 };

/// A record is one of these bytes, and then:
typedef enum WireRecord {
    WIRE_BEGIN,   ///< version
    WIRE_STRING,  ///< size, bytes
    WIRE_BLOB,    ///< hash, size, bytes
    WIRE_SCHEMA,  ///< name, field count, and for each field its name, type and whether a list
    WIRE_CREATE,  ///< id, parent's id, next sibling's id
    WIRE_DESTROY, ///< id
    WIRE_MOVE,    ///< id, parent's id, next sibling's id
    WIRE_SET,     ///< id, schema, the number from 1 and the value of each changed field, zero
    WIRE_REMOVE,  ///< id, schema
    /// id, schema. Adds back a local component, whose value means nothing in another process:
    /// the reader uses the one that it took away.
    WIRE_RESTORE,
    WIRE_WRITER, ///< string. Who made the changes that follow.
    // In pieces and their words alone.
    WIRE_COLUMN, ///< schema, the number from 1 of a field that goes as it lies
    WIRE_PATCH,  ///< column, count, size of the rest, that many values, and a step for each
    WIRE_RECORD_COUNT,
} WireRecord;

/// Text, and lists of plain numbers, go as the hash of a blob. Other lists go as a count and
/// elements: names and enums as strings, and entities as ids.
static inline bool world_wire_goes_as_blob(const OrrField *field) {
    return world_field_is_blob(field) && field->type != ORR_NAME && field->type != ORR_ENUM &&
           field->type != ORR_ENTITY && field->type != ORR_BOOL;
}

/// One bool, or numbers.
static inline bool world_wire_goes_as_it_lies(const OrrField *field) {
    return !field->list && field->type != ORR_ENUM && field->type <= ORR_MAT4;
}

/// Calls an inline function with `size` as its last argument: a constant, if it is a common one.
#define WIRE_BY_SIZE(size, function, ...)                                                          \
    ((size) == 4    ? function(__VA_ARGS__, 4)                                                     \
     : (size) == 12 ? function(__VA_ARGS__, 12)                                                    \
     : (size) == 16 ? function(__VA_ARGS__, 16)                                                    \
                    : function(__VA_ARGS__, size))

// A step names an entity by how far its id is from the one before, or at first from zero. It is
// LEB128 with the sign in the lowest bit, so entities that were made together take a byte each.

enum { WIRE_STEP_TO_NEXT = 2 };

static inline uint8_t *world_wire_write_step(uint8_t *next, uint64_t difference) {
    uint64_t number = difference << 1 ^ -(difference >> 63);
    for (; number >= 0x80; number >>= 7) {
        *next++ = (uint8_t)(number | 0x80);
    }
    *next++ = (uint8_t)number;
    return next;
}

typedef struct WireSteps {
    const uint8_t *next, *end;
    OrrId id;
    bool overran; ///< From then on, ids are zero.
} WireSteps;

static inline OrrId world_wire_take_step(WireSteps *steps) {
    if (steps->next < steps->end && *steps->next == WIRE_STEP_TO_NEXT) {
        steps->next++;
        return ++steps->id;
    }
    uint64_t number = 0;
    for (unsigned shift = 0; steps->next < steps->end; shift += 7) {
        uint8_t byte = *steps->next++;
        number |= (uint64_t)(byte & 0x7f) << (shift & 63);
        if (byte < 0x80) {
            return steps->id += number >> 1 ^ -(number & 1);
        }
    }
    steps->overran = true;
    return 0;
}

/// Spells out the next `count` ids. Those that follow on from each other come eight at a time.
static inline WireSteps world_wire_take_steps(WireSteps steps, OrrId *ids, size_t count) {
    const uint64_t in_a_row = 0x0101010101010101u * WIRE_STEP_TO_NEXT;
    for (const OrrId *end = ids + count; ids < end;) {
        if (BASE_MIN(end - ids, steps.end - steps.next) >= (ptrdiff_t)sizeof in_a_row &&
            memcmp(steps.next, &in_a_row, sizeof in_a_row) == 0) {
#pragma GCC unroll 8
            for (size_t i = 0; i < sizeof in_a_row; i++) {
                *ids++ = ++steps.id;
            }
            steps.next += sizeof in_a_row;
        } else {
            *ids++ = world_wire_take_step(&steps);
        }
    }
    return steps;
}

/// Which of the next `count` steps comes to that id, or else `count`.
static inline size_t world_wire_find_step(WireSteps steps, size_t count, OrrId id) {
    size_t at = 0;
    while (at < count && world_wire_take_step(&steps) != id) {
        at++;
    }
    return at;
}
