/// What the places of an emitter and the listener do to a sound.
#pragma once

#include "audio/mixer.h"
#include "scene/audio.h"

/// A node's place and motion. Zeroed, it has not been seen yet.
typedef struct AudioPlace {
    OrrEntity node;
    vec3s position, velocity;
    vec3s right, up, back;
} AudioPlace;

/// Moves it to where `node` is, `seconds` after the last call. No node is the world's origin.
void audio_place_follow(AudioPlace *place, const OrrWorld *world, OrrEntity node, float seconds);
/// Gives the voice its direction, and scales its gain and pitch by falloff, cone and Doppler.
void audio_place_voice(AudioVoice *voice, const OrrEmitter *emitter, const AudioPlace *source,
                       const AudioPlace *listener);

/// The first node with a listener, or else the camera.
OrrEntity audio_find_listener(OrrWorld *world, OrrEntity camera);
/// The reverb at that point. It has no volume outside every room.
OrrReverb audio_find_room(OrrWorld *world, vec3s position);
