/// Gamepads and touch screens, as EVENT_CONTROL. Private to this folder.
#pragma once

#include "platform/event.h"

union SDL_Event;

/// A zeroed one is ready to use.
typedef struct Pads {
    struct {
        bool down;
        int64_t id;
    } fingers[2];
    float start_x, start_y; ///< Where the first finger landed.
    Event pending[3];       ///< What one of SDL's events came to, last first.
    size_t pending_count;
} Pads;

/// Adds to `pending`, which must be empty. Ignores events of other devices.
void platform_pads_translate(Pads *pads, const union SDL_Event *source);
