/// The wire form: changes to a world, as bytes that mean the same in any process.
///
/// A stream is a version and then records. Entities go by stable id. A schema, a string or a blob
/// is defined once, ahead of its first use, and values are written field by field.
#pragma once

#include "base/buffer.h"
#include "world/delta.h"

typedef struct WireWriter WireWriter;

WireWriter *world_wire_writer_create(const OrrWorld *world);
void world_wire_writer_destroy(WireWriter *writer);
/// Starts a stream. What is put from here on must be read in order, with nothing left out.
void world_wire_begin(WireWriter *writer, Buffer *out);

/// Puts the creation of one entity, without its children, as the last child of `parent`.
void world_wire_put_entity(WireWriter *writer, OrrEntity entity, OrrEntity parent, Buffer *out);
/// Puts the creation of every entity.
void world_wire_put_world(WireWriter *writer, Buffer *out);
/// Puts the whole of a component's value, if the entity has one that can go.
void world_wire_put_value(WireWriter *writer, OrrEntity entity, OrrComponent component,
                          Buffer *out);
/// The same for a local component, whose value the caller knows to mean something elsewhere.
void world_wire_put_local(WireWriter *writer, OrrEntity entity, OrrComponent component,
                          Buffer *out);
/// Puts a delta that has just been applied in that direction. The writer remembers the ids of
/// what it destroys, even into later streams, since an undo makes references to them hold again.
void world_wire_put_delta(WireWriter *writer, const WorldDelta *delta, WorldDirection direction,
                          Buffer *out);
/// Notes the ids in a delta that has just been applied, so that it can be put at any later time.
void world_wire_remember(WireWriter *writer, const WorldDelta *delta);
/// For when a component has had its fields changed.
void world_wire_forget_schema(WireWriter *writer, OrrComponent component);
/// Puts the value of each component that refers to one of those destroyed entities.
void world_wire_put_dangling(WireWriter *writer, OrrWorld *world, Buffer *out);

typedef struct WireReader WireReader;

typedef enum WireFlags {
    /// Components, fields and options that the world lacks are passed over.
    WIRE_MIGRATE = 1 << 0,
    /// The same, for a world that has gone on changing. Ids are the world's own. What concerns a
    /// missing entity is passed over, as is a number that isn't finite, and creating an entity
    /// that exists only moves it. So reading a stream twice does no harm.
    WIRE_LIVE = 1 << 1 | WIRE_MIGRATE,
    WIRE_SAVED_ONLY = 1 << 2 | WIRE_MIGRATE, ///< Passes over ORR_RUNTIME fields too.
} WireFlags;

/// What WIRE_LIVE has passed over.
typedef struct WireMisses {
    size_t entities;        ///< Changes to missing entities, and references to them.
    const char *not_finite; ///< The name of such a field, or NULL.
} WireMisses;

/// Reads one whole stream with WIRE_LIVE and `flags`. `misses` may be NULL.
bool world_wire_apply(OrrWorld *world, const void *data, size_t size, uint32_t flags,
                      WireMisses *misses, OrrError *error);

WireReader *world_wire_reader_create(OrrWorld *world);
/// Call it before the first read.
void world_wire_reader_allow(WireReader *reader, uint32_t flags);
void world_wire_reader_destroy(WireReader *reader);
/// Makes `id` in the stream mean an existing entity. A stream can touch no others.
void world_wire_bind(WireReader *reader, OrrId id, OrrEntity entity);

/// Applies the next whole records of a stream, checking each. A failure leaves those before it
/// applied, so read inside a recording or into a world that can be thrown away.
bool world_wire_read(WireReader *reader, const void *data, size_t size, OrrError *error);
/// Connects references to entities that were created after the reference was read.
void world_wire_finish(WireReader *reader);

/// The living entity that an id of the stream stands for, or none.
OrrEntity world_wire_entity(const WireReader *reader, OrrId id);
/// The reverse. A reference to something outside the stream is a dead handle, and has an id too.
OrrId world_wire_id(const WireReader *reader, OrrEntity entity);

// Pieces: a stream of deltas that can be read in any order, any number of times. The schemas and
// strings that they share are a stream of their own, the words.

/// Words go to `words` from here on. Pass on whatever is there ahead of each piece.
void world_wire_begin_pieces(WireWriter *writer, Buffer *words);
/// Puts a delta that has just been recorded, with the writer of each change.
void world_wire_put_piece(WireWriter *writer, const WorldDelta *delta, Buffer *out);

/// For these, the reader must allow WIRE_LIVE, and its world must not be recording.
bool world_wire_read_words(WireReader *reader, const void *data, size_t size, OrrError *error);
bool world_wire_read_piece(WireReader *reader, const void *data, size_t size, WireMisses *misses,
                           OrrError *error);
/// What the last piece cost to read, as the size of one that scatters its writes and costs the
/// same.
size_t world_wire_effort(const WireReader *reader);
/// Whether a piece that was read had that writer set that component.
bool world_wire_has_written(const WireReader *reader, OrrName writer, OrrComponent component);

/// A search of pieces for what concerns one entity.
typedef struct WireScan {
    OrrId id;
    OrrComponent component; ///< Zero looks for WORLD_CREATE, WORLD_MOVE and WORLD_DESTROY.
    const OrrField *field;  ///< Otherwise, for WORLD_REMOVE and any WORLD_WRITE that gives this.
    /// A write has a value of the component, of which just the field counts. Numbers are there
    /// even if not finite, and each OrrEntity holds the bytes of an OrrId. The value of a move is
    /// the OrrId of the new parent.
    void (*visit)(void *user, WorldChangeKind kind, OrrName writer, const void *value);
    void *user;
} WireScan;

/// Changes no world. It stops quietly at a fault.
void world_wire_scan(WireReader *reader, const void *data, size_t size, const WireScan *scan);
