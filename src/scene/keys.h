/// What a clip and its channels hold beyond glTF's animation.
#pragma once

#include "scene/animator.h"
#include "scene/level.h"

/// On a clip. One without it has the defaults.
typedef struct SceneClipSettings {
    float rate; ///< Frames a second. Keys are in seconds, so this is only what editing snaps to.
    bool loop;  ///< Otherwise every animator plays it once.
} SceneClipSettings;

/// How a curve passes through a key and goes on to the next.
typedef enum SceneKeyMode {
    SCENE_KEY_SMOOTH, ///< Slopes follow the neighbours, and never overshoot them.
    SCENE_KEY_LINEAR,
    SCENE_KEY_CONSTANT,
    SCENE_KEY_FLAT,
    SCENE_KEY_FREE,   ///< One slope, which the user gave.
    SCENE_KEY_BROKEN, ///< Two.
    /// No key of the user's. It ends the level stretch after a constant key of a cubic channel.
    SCENE_KEY_HOLD,
} SceneKeyMode;

/// On a channel whose interpolation doesn't say it all. Only editing reads it.
typedef struct SceneKeyModes {
    OrrBlob *modes; ///< A SceneKeyMode in a uint8_t, for each time.
} SceneKeyModes;

SceneClipSettings scene_clip_settings(const OrrWorld *world, OrrEntity clip);

/// A part of scene_register.
void scene_keys_register(OrrRegistry *registry);
