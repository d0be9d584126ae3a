/// Plays one sound from start to end on the default device, as a preview. On the main thread.
#pragma once

#include "base/core.h"

typedef struct Playback Playback;

typedef struct PlaybackDesc {
    const int16_t *samples; ///< Frame after frame. They are copied.
    size_t frames;
    uint32_t channels, rate;
} PlaybackDesc;

/// Fails if there is no sound device, or none that can play this.
Playback *platform_playback_start(const PlaybackDesc *desc, OrrError *error);
/// Frees it. Accepts NULL.
void platform_playback_stop(Playback *playback);
/// How many frames the device has yet to take.
size_t platform_playback_remaining(const Playback *playback);
