/// Moving through a recording: back to a keyframe, and on from there frame by frame. Keyframes are
/// made the first time that a stretch is played.
#include "base/log.h"
#include "base/system.h"
#include "link/eras.h"
#include "scene/library.h"

#include <inttypes.h>

/// Whichever comes first. They bound what a seek has to play.
enum { FRAMES_TO_A_KEYFRAME = 120, EFFORT_TO_A_KEYFRAME = 1 << 20 };
/// A keyframe takes several times the memory of a tick that changes the same entities.
enum { FEWEST_FRAMES_TO_A_KEYFRAME = 4 };

size_t link_era_end(const LinkRecording *recording, const Era *era) {
    for (size_t i = 1; i < recording->eras.count; i++) {
        if (recording->eras.items[i - 1] == era) {
            return recording->eras.items[i]->moments.items[0].position;
        }
    }
    return recording->forgotten + recording->frames.count;
}

static bool is_keyframe_due(const Era *era) {
    size_t last = base_array_last(&era->moments).position;
    return era->position >= last + FEWEST_FRAMES_TO_A_KEYFRAME &&
           (era->position - last >= FRAMES_TO_A_KEYFRAME || era->effort >= EFFORT_TO_A_KEYFRAME);
}

/// No keyframe may be at the next position.
static bool play_frame(LinkRecording *recording, Era *era, bool edited, OrrError *error) {
    const Frame *frame = link_frame_at(recording, era->position++);
    WireMisses misses;
    if (!world_wire_read_piece(era->reader, frame->piece, frame->size, &misses, error)) {
        return base_error_prefix(error, "tick %" PRIu64, frame->tick);
    }
    if (misses.not_finite && !recording->warned) {
        recording->warned = true;
        base_log(LOG_WARNING,
                 "The game has made a \"%s\" that is not a finite number, in tick %" PRIu64
                 ". The value before that is shown, and the field's history says who made it.",
                 misses.not_finite, frame->tick);
    }
    era->effort += world_wire_effort(era->reader);
    if (!edited && is_keyframe_due(era)) {
        era->effort = 0;
        world_keyframes_add(era->keyframes);
        base_array_push(&era->moments, (Moment){era->position, frame->tick});
    }
    return true;
}

static void restore(Era *era, size_t keyframe) {
    world_keyframes_restore(era->keyframes, keyframe);
    era->position = era->moments.items[keyframe].position;
    era->effort = 0;
    era->edited = false;
}

bool link_era_go(LinkRecording *recording, Era *era, size_t position, OrrError *error) {
    size_t keyframe = era->moments.count - 1;
    while (era->moments.items[keyframe].position > position) {
        keyframe--;
    }
    if (era->edited || era->position > position ||
        keyframe != world_keyframes_current(era->keyframes)) {
        restore(era, keyframe);
    }
    while (era->position < position) {
        if (!play_frame(recording, era, false, error)) {
            return false;
        }
    }
    return true;
}

static Era *era_at(const LinkRecording *recording, uint64_t tick) {
    size_t index = recording->eras.count - 1;
    while (index && recording->eras.items[index]->moments.items[0].tick > tick) {
        index--;
    }
    return recording->eras.items[index];
}

OrrWorld *link_recording_world(const LinkRecording *recording) {
    return recording->shown ? recording->shown->world : NULL;
}

OrrWorld *link_recording_world_at(const LinkRecording *recording, uint64_t tick) {
    return recording->eras.count ? era_at(recording, tick)->world : NULL;
}

bool link_recording_seek(LinkRecording *recording, uint64_t tick, OrrError *error) {
    if (!recording->eras.count) {
        return orr_fail(error, "no tick has been recorded");
    }
    Era *era = recording->shown = era_at(recording, tick);
    tick = BASE_MAX(tick, era->moments.items[0].tick);
    size_t low = era->moments.items[0].position, high = link_era_end(recording, era);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (link_frame_at(recording, middle)->tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return link_era_go(recording, era, low, error);
}

bool link_recording_show_end(LinkRecording *recording, OrrError *error) {
    uint64_t last = link_recording_span(recording).last;
    return link_recording_seek(recording, last, error) &&
           (!last || scene_active(link_recording_world(recording)).index ||
            link_recording_seek(recording, last - 1, error));
}

bool link_recording_follow(LinkRecording *recording, double seconds, bool edited, OrrError *error) {
    if (!recording->eras.count) {
        return true;
    }
    Era *era = recording->shown = base_array_last(&recording->eras);
    if (era->position < base_array_last(&era->moments).position) {
        restore(era, era->moments.count - 1);
    }
    double deadline = base_time_now() + seconds;
    for (size_t end = link_era_end(recording, era); era->position < end;) {
        if (!play_frame(recording, era, edited, error)) {
            return false;
        }
        if (base_time_now() > deadline) {
            break;
        }
    }
    return true;
}

void link_recording_note_edit(LinkRecording *recording) {
    if (recording->shown) {
        recording->shown->edited = true;
    }
}
