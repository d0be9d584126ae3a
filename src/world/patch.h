/// What was written to a column that was lent, found by comparing it with a copy. Private to this
/// folder.
///
/// A game writes the same field of a great many rows on each tick. Where no old values are wanted,
/// that becomes a patch, which is made on the writer's thread and is in the wire form already.
#pragma once

#include "world/store.h"

/// One field's new values, for the entities of one chunk in which it changed.
typedef struct Patch {
    OrrComponent component;
    uint32_t field;
    uint32_t count;
    Buffer bytes; ///< The values, and then the ids as steps: see wire_format.h.
    // In a delta.
    size_t position; ///< How many of its changes come first.
    const char *writer;
} Patch;

/// A word of a Bitset.
typedef struct MarkWord {
    uint32_t word;
    uint64_t bits;
} MarkWord;

typedef BASE_ARRAY(Patch) PatchArray;

/// Set the first four members.
typedef struct ColumnWrites {
    OrrComponent component;
    uint32_t count;
    const OrrEntity *entities;
    const char *values;

    PatchArray patches;
    BASE_ARRAY(MarkWord) marks; ///< For their entities.
    IndexArray rows;            ///< Or else the rows that differ,
    Buffer old_values;          ///< and what each of them held.
} ColumnWrites;

/// Compares the values with `old`, and returns whether there is anything to report. It only reads
/// the world, so any thread may call it.
bool world_writes_find(const OrrWorld *world, ColumnWrites *writes, const char *old);
/// Tells the watches and the recording, and frees what was found.
void world_writes_report(OrrWorld *world, ColumnWrites *writes);

/// Makes patches of a stretch of a delta that has just been recorded, whose changes are all writes
/// of one component. There are none if they can't hold it. The caller frees them and their bytes.
PatchArray world_patches_of_writes(const OrrWorld *world, const WorldDelta *delta, size_t first,
                                   uint32_t count);

// delta.c

/// How many changes from `first` on, and short of `end`, are writes of one component.
size_t world_delta_like_writes(const WorldDelta *delta, size_t first, size_t end);
bool world_delta_takes_patches(const WorldDelta *delta);
/// Takes its bytes.
void world_delta_add_patch(OrrWorld *world, Patch patch);
const Patch *world_delta_patches(const WorldDelta *delta, size_t *count);

// keyframes.c

/// world_touch for a word of a Bitset.
void world_keyframes_touch_word(struct WorldKeyframes *keyframes, uint32_t word, uint64_t bits);
