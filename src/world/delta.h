/// Deltas: a flat record of what was done to a world, which applies in either direction.
///
/// A delta holds handles and blobs, so it belongs to the world that recorded it.
#pragma once

#include "world/world.h"

typedef struct WorldDelta WorldDelta;

typedef enum WorldDirection { WORLD_FORWARDS, WORLD_BACKWARDS } WorldDirection;

/// Starts recording every change, with old and new values. `writer` names the command or system.
/// Recordings don't nest.
void world_record_begin(OrrWorld *world, OrrName writer);
/// The same for a delta that is only to be put as a piece of the wire form, and never applied. What
/// queries and systems write to many rows goes in as patches, which keep no old values and are not
/// among its changes.
void world_record_begin_piece(OrrWorld *world);
/// Returns NULL if nothing changed.
WorldDelta *world_record_end(OrrWorld *world);

/// Says who makes the changes from here on in a recording. The text must last for ever.
void world_set_writer(OrrWorld *world, const char *writer);

/// Accepts NULL. A delta may outlive its world, but not the registry.
void world_delta_destroy(WorldDelta *delta);
/// The same, but the world's next recording gets its memory. For recording on every tick.
void world_delta_recycle(OrrWorld *world, WorldDelta *delta);

/// The world must be as the delta found it (forwards) or left it (backwards). Applying is a
/// change like any other: watches see it, and so does a recording.
void world_delta_apply(OrrWorld *world, const WorldDelta *delta, WorldDirection direction);
/// Extends `delta` with the `later` one and destroys that. When both write the same values, as
/// the frames of a drag do, `delta` doesn't grow.
void world_delta_merge(WorldDelta *delta, WorldDelta *later);

OrrName world_delta_writer(const WorldDelta *delta);
/// The memory that it keeps alive, blobs included.
size_t world_delta_bytes(const WorldDelta *delta);

/// The changes from `first` to the next run are one writer's.
typedef struct WorldRun {
    size_t first;
    const char *writer;
} WorldRun;

/// What world_set_writer has said, in order. Merging and migrating don't keep it.
const WorldRun *world_delta_runs(const WorldDelta *delta, size_t *count);

typedef enum WorldChangeKind {
    WORLD_CREATE,  ///< A bare entity at `to`. Its components follow as WORLD_ADD.
    WORLD_DESTROY, ///< A childless entity at `from`, after a WORLD_REMOVE for each component.
    WORLD_ADD,
    WORLD_REMOVE,
    WORLD_WRITE,
    WORLD_MOVE,
} WorldChangeKind;

/// A place in the hierarchy.
typedef struct WorldPlace {
    OrrEntity parent;
    OrrEntity before;
} WorldPlace;

typedef struct WorldChange {
    WorldChangeKind kind;
    OrrEntity entity;
    OrrId id;               ///< For WORLD_CREATE and WORLD_DESTROY.
    WorldPlace from, to;    ///< For those and WORLD_MOVE.
    OrrComponent component; ///< For the rest, with the values that apply:
    const void *old_value, *new_value;
} WorldChange;

size_t world_delta_count(const WorldDelta *delta);
/// The change that comes at `index` when going in that direction, inverted if backwards.
WorldChange world_delta_change(const WorldDelta *delta, size_t index, WorldDirection direction);
/// Whether a patch has changed that field of the entity's component, or with NULL any field.
bool world_delta_has_patched(const WorldDelta *delta, OrrId id, OrrComponent component,
                             const OrrField *field);
