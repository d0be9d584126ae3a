/// The fields of one entity and its descendants, each with a short history.
#pragma once

#include "base/map.h"
#include "inspect/model.h"
#include "link/history.h"

enum {
    FOCUS_SAMPLES = 120,
    FOCUS_TRANSITIONS = 3,
    FOCUS_MOST_NODES = 256,
    FOCUS_MOST_TRACKS = 512
};

typedef struct FocusTransition {
    uint32_t from, to; ///< Options of an enum.
    uint64_t moment;
} FocusTransition;

typedef struct FocusTrack {
    OrrEntity source;
    OrrComponent component;
    const OrrField *field;
    uint64_t key;
    bool listed;  ///< It is worth a line.
    bool changed; ///< It has, since it was first sampled.

    /// Oldest first: a number, a vector's length, 0 or 1, or an option.
    float samples[FOCUS_SAMPLES];
    uint64_t moments[FOCUS_SAMPLES];
    uint32_t sample_count;
    FocusTransition transitions[FOCUS_TRANSITIONS]; ///< Newest first.
    uint32_t transition_count;
    LinkHistory *history; ///< Of a listed enum, while there is a recording.
} FocusTrack;

/// A zeroed one is ready to use.
typedef struct FocusTracks {
    BASE_ARRAY(FocusTrack *) all; ///< In the order of the tree.
    bool cut_short;               ///< There are more nodes or fields than it takes.
} FocusTracks;

/// Lists the fields afresh, and samples them at `moment`, which is a game's tick. One that was
/// listed before keeps the part of its history that came earlier.
///
/// `filter` is words that are looked for, in any case, in "source component.field". One with a
/// minus denies. If there are others, only what has one of them is allowed. Without them, a
/// field of the engine's is listed only once it changes, as most are settings that never do. The
/// root's position always is, and the rest of what comes with a model is left out.
void focus_tracks_update(FocusTracks *tracks, const InspectModel *model, OrrEntity root,
                         const char *filter, uint64_t moment);
/// Samples miss the ticks that the editor didn't show, and all before the first. This takes the
/// listed enums' transitions from a recording instead, as of `tick`. It reads for about `seconds`,
/// and returns false if there is more to read.
bool focus_tracks_recall(FocusTracks *tracks, const OrrWorld *world, const LinkRecording *recording,
                         uint64_t tick, double seconds);
void focus_tracks_free(FocusTracks *tracks);
