/// The inside of a recording. For link/ alone.
#pragma once

#include "base/arena.h"
#include "link/recording.h"
#include "world/keyframes.h"
#include "world/wire.h"

/// A tick, a part of one, or something that was done by hand after one.
typedef struct Frame {
    uint64_t tick;
    size_t end; ///< The sum of its size and those of all the frames that came before.
    size_t size;
    char *piece;
} Frame;

/// A position counts the frames that have been played, those that are forgotten included.
typedef struct Moment {
    size_t position;
    uint64_t tick;
} Moment;

/// Begins with a whole world from the player. Its frames go on until the next era's.
typedef struct Era {
    uint64_t serial;
    Arena arena;
    const char *schemas;
    OrrRegistry *registry;
    OrrWorld *world;
    size_t world_bytes; ///< An estimate.
    Buffer words;
    WireReader *reader;
    WorldKeyframes *keyframes;
    BASE_ARRAY(Moment) moments; ///< Of each keyframe.
    size_t position;            ///< What the world shows. The current keyframe is the last by then.
    size_t effort;              ///< Of playing on from that keyframe: see world_wire_effort.
    bool edited;
} Era;

struct LinkRecording {
    Jobs *jobs;
    uint64_t revision; ///< Random. It changes when frames are cut off the end.
    Buffer place;
    Buffer schemas; ///< For the next era.
    BASE_ARRAY(LinkSystem) systems;
    BASE_ARRAY(LinkMark) marks; ///< Their texts are interned.
    BASE_ARRAY(Era *) eras;
    Era *shown;
    BASE_ARRAY(Frame) frames;
    size_t forgotten; ///< How many came before them.
    bool warned;
};

static inline Frame *link_frame_at(const LinkRecording *recording, size_t position) {
    return &recording->frames.items[position - recording->forgotten];
}

/// The position after the era's last frame.
size_t link_era_end(const LinkRecording *recording, const Era *era);
/// Makes the era's world show that position, with no edits.
bool link_era_go(LinkRecording *recording, Era *era, size_t position, OrrError *error);

// Each of these checks what it is given.

/// Begins an era with the recording's `schemas`. `start` has its tick, serial and entity count.
bool link_add_era(LinkRecording *recording, const LinkStatus *start, const void *world, size_t size,
                  OrrError *error);
bool link_add_words(LinkRecording *recording, const void *words, size_t size, OrrError *error);
bool link_add_frame(LinkRecording *recording, uint64_t tick, const void *piece, size_t size,
                    OrrError *error);
void link_set_systems(LinkRecording *recording, const void *systems, size_t size);
