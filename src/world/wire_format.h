/// What the wire form's writer and reader agree on.
///
/// Ids, hashes and field elements are little-endian and of fixed size. Counts, sizes and the
/// numbers of schemas and strings are LEB128. Schemas and strings are numbered from 1 as defined.
#pragma once

#include "world/field.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie");

enum { WIRE_VERSION = 1 };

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
    WIRE_RECORD_COUNT,
} WireRecord;

/// Text, and lists of plain numbers, go as the hash of a blob. Other lists go as a count and
/// elements: names and enums as strings, and entities as ids.
static inline bool world_wire_goes_as_blob(const OrrField *field) {
    return world_field_is_blob(field) && field->type != ORR_NAME && field->type != ORR_ENUM &&
           field->type != ORR_ENTITY && field->type != ORR_BOOL;
}
