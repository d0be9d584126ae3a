/// The components that animation/ works from. Most of their structs are public.
#pragma once

#include "scene/audio.h"

#include <orrery/animation.h>

/// They follow the components of audio.h.
enum {
    SCENE_ANIMATOR = SCENE_LISTENER + 1,
    SCENE_ANIMATION_LAYER,
    SCENE_CLIP_EVENT,
    SCENE_ATTACHMENT,
    SCENE_TWEEN,
    SCENE_PLAYBACK,
    SCENE_REST_POSE, ///< A SceneTransform: the node's, from before any animator moved it.
    SCENE_POINTER,
};

#define SCENE_DEFAULT_ANIMATOR                                                                     \
    { .speed = 1, .fade = 0.2f }

/// What an animator remembers from tick to tick.
typedef struct ScenePlayback {
    OrrName clip; ///< What it played last.
    bool once;
    bool restart;   ///< Treats the same clip as a change.
    float weight;   ///< Of `clip`. The fading clips share the rest.
    float progress; ///< Of `clip`, since a change may come with a seek in the new one.
    /// Lists with an element for each clip that is fading out: OrrName, bool, float and float.
    OrrBlob *fading_clips, *fading_once, *fading_progress, *fading_weights;
} ScenePlayback;

typedef struct SceneTween {
    OrrEntity target; ///< None is its own node, unless it is temporary.
    OrrName field;
    float to[4];
    float seconds, delay;
    OrrEase ease;
    OrrRepeat repeat;

    float from[4];
    float elapsed;
    bool started, ended;
    bool temporary; ///< Its node goes when it ends.
} SceneTween;

/// On a channel of SCENE_OTHER_PROPERTY: the field that it plays.
typedef struct ScenePointer {
    OrrEntity target;
    OrrName field; ///< Such as "material.base_color".
} ScenePointer;

/// A part of scene_register.
void scene_animator_register(OrrRegistry *registry);
