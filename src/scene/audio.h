/// The components that sound works from. Their structs are public.
#pragma once

#include "scene/physics.h"

#include <orrery/audio.h>

/// They follow the components of physics.h.
enum {
    SCENE_EMITTER = SCENE_GRAVITY + 1,
    SCENE_REVERB,
    SCENE_LISTENER,
};

#define SCENE_LOUDEST 16.0f
#define SCENE_LOWEST_PITCH 0.05f
#define SCENE_HIGHEST_PITCH 8.0f

#define SCENE_DEFAULT_EMITTER                                                                      \
    {                                                                                              \
        .playing = true, .volume = 1, .pitch = 1, .positional = true, .near = 1, .rolloff = 1,     \
        .doppler = 1, .reverb = 1                                                                  \
    }

/// A part of scene_register.
void scene_audio_register(OrrRegistry *registry);
