/// What an editor and its player say to each other. Structs go as they lie.
/// The editor trusts nothing that it reads.
#pragma once

#include "platform/trace.h"

#include <orrery/world.h>

#include <stdalign.h>

/// The player's one argument.
#define LINK_OPTION "--link"

/// A game that is attached to may be of another build. Raise this with any change here.
enum { LINK_VERSION = 1 };

/// Each stream of the wire form here is whole in itself, and is read with WIRE_LIVE.
typedef enum LinkKind {
    // To the player.
    LINK_PLACE,    ///< The path of the scene, or else of its project. It goes both ways.
    LINK_CODE,     ///< The path of the library. During play, this reloads.
    LINK_DESCRIBE, ///< Asks for LINK_SCHEMAS, after which the player ends.
    LINK_START,    ///< A stream: the world to play.
    LINK_PACE,     ///< A LinkPace.
    LINK_STEP,     ///< Asks for one tick.
    LINK_EVENT,    ///< An Event, and then its text.
    LINK_EDIT,     ///< A stream: what the user changed.
    LINK_COMMAND,  ///< A line for the game's console.
    LINK_STEP_SYSTEM,
    LINK_ENABLE,      ///< A byte that is 0 or 1, and a system's name.
    LINK_BREAKPOINTS, ///< An array of LinkBreakpoint, in place of the last.
    LINK_RESUME,      ///< A LinkResume, and a stream with the world to go on from.
    LINK_SKIP,        ///< Asks for a keyframe, since the mirror has fallen behind.
    // To the editor.
    LINK_LOG,      ///< A byte for the level, and text.
    LINK_SCHEMAS,  ///< As link/schemas.h writes them. They apply from the next keyframe.
    LINK_KEYFRAME, ///< A LinkStatus, words, and a stream with the whole world. It begins an era.
    LINK_DELTA,    ///< A LinkStatus, words, and a piece with what has changed.
    LINK_LINES,    ///< An array of RenderLine: what the last tick drew.
    LINK_RELOADED, ///< The library of a LINK_CODE is running.
    LINK_SYSTEMS,  ///< An array of LinkSystem.
    LINK_BROKE,    ///< The uint64_t index of the breakpoint that the game has paused for.
    LINK_RESUMED,  ///< The LinkResume. What follows goes on from its tick.
    // Both ways.
    LINK_PROFILE, ///< A byte: whether to record. In answer, what base_events_encode writes.
} LinkKind;

typedef struct LinkPace {
    float scale;
    uint32_t paused;
} LinkPace;

typedef struct LinkResume {
    uint64_t tick;
    uint64_t era; ///< Unless that is the player's last, a keyframe follows.
} LinkResume;

typedef struct LinkStatus {
    uint64_t ticks; ///< How many have run, with one that is half done.
    uint64_t edits; ///< How many LINK_EDIT messages the world has in it.
    uint64_t era;   ///< How many keyframes there have been.
    uint64_t entities;
    uint64_t word_bytes;  ///< How many follow this struct.
    uint64_t wants_mouse; ///< The game has asked to capture it.
    float tick_seconds;   ///< What the last tick took.
    float link_seconds;   ///< What publishing it took.
} LinkStatus;

/// One step of a tick. The engine's are named "engine:physics" and so on.
typedef struct LinkSystem {
    char name[64];
    char phase[8];                ///< "start", "update", "late" or "engine".
    char reads[160], writes[160]; ///< What its query declares, as "transform, body".
    float seconds;                ///< A tick's worth, on all threads, averaged over the last few.
    uint32_t matches;             ///< How many entities its query has.
    uint8_t parallel;             ///< It has a query. Others may read and write anything.
    uint8_t essential;            ///< It can't be disabled.
    uint8_t disabled;
    uint8_t next; ///< It runs next. Unless it is the first, the tick is half done.
} LinkSystem;

/// With a `query`, pauses when an entity starts to match it. Otherwise, when a field changes.
typedef struct LinkBreakpoint {
    OrrId entity;
    char component[64];
    char field[64]; ///< "" is any of the component's.
    char query[256];
    uint64_t disabled;
} LinkBreakpoint;

enum { LINK_RING_SIZE = 16 << 20 };

/// Bytes that go one way. The counts only grow.
typedef struct LinkRing {
    alignas(64) _Atomic uint64_t written;
    alignas(64) _Atomic uint64_t read;
    alignas(64) char bytes[LINK_RING_SIZE];
} LinkRing;

/// The memory that they share, which belongs to the editor.
typedef struct LinkShared {
    uint64_t version;       ///< For a game that is attached to.
    _Atomic uint64_t pulse; ///< Goes up several times a second, unless the player is stuck.
    TraceSlot trace;
    LinkRing to_player, to_editor;
} LinkShared;
