/// Plays a world's emitters. See docs/audio.md.
///
/// Their time passes by steps alone, so the world is the same whatever is heard of it.
#pragma once

#include "asset/project.h"
#include "scene/audio.h"

typedef struct Audio Audio;

typedef enum AudioOutput {
    AUDIO_SILENT,
    AUDIO_DEVICE,   ///< The system's default, opened for the first emitter. Silent without one.
    AUDIO_LOOPBACK, ///< Mixed on demand, by audio_render.
} AudioOutput;

/// Zeroed fields take their defaults.
typedef struct AudioDesc {
    OrrWorld *world;
    AssetProject *project; ///< May be NULL. If it watches, sounds load again when they change.
    const char *folder;    ///< Where sounds' paths start. Must outlive the Audio.
    OrrComponent dormant;  ///< A tag on the nodes that are not in play.
    AudioOutput output;
    uint32_t voice_count; ///< How many sounds are heard at once.
} AudioDesc;

/// The categories that have been given a volume, as two lists.
typedef struct AudioVolumes {
    OrrBlob *categories; ///< OrrName
    OrrBlob *volumes;    ///< float
} AudioVolumes;

/// Destroy it before its world.
Audio *audio_create(const AudioDesc *desc);
/// Accepts NULL.
void audio_destroy(Audio *audio);

/// Starts, steers and advances the sounds. Placements must be up to date. Returns the emitters that
/// played to their end, in order of id, which is valid until the next step.
const EntityArray *audio_step(Audio *audio, OrrEntity camera, AudioVolumes volumes, float seconds);
/// Holds what is heard, for while there are no steps.
void audio_set_paused(Audio *audio, bool paused);
/// With AUDIO_LOOPBACK, mixes the next frames at 48 kHz, left then right.
void audio_render(Audio *audio, float *samples, size_t frames);

/// 1 for a category that isn't listed.
float audio_volume(AudioVolumes volumes, OrrName category);
/// A copy with one volume changed. The caller releases its blobs.
AudioVolumes audio_volumes_with(AudioVolumes volumes, OrrName category, float volume);

/// Stops it, and puts it back to its start.
void audio_emitter_rewind(OrrEmitter *emitter);
