/// OpenAL. It is told each tick what should be heard, and nothing that it does reaches the world.
#pragma once

#include "audio/clip.h"

#define AUDIO_LOOPBACK_RATE 48000

typedef struct AudioMixer AudioMixer;

typedef struct AudioVoice {
    uint64_t serial;       ///< Never zero. One that wasn't in the last list starts at `time`.
    const AudioClip *clip; ///< Must outlive the mixer.
    float time;
    bool loop;
    bool is_ending; ///< Left out of the next list, it plays what it has left.
    bool positional;
    float direction[3]; ///< In the listener's space.
    float gain, pitch;
    float low_pass, high_pass, reverb;
} AudioVoice;

/// Opens the default device, or one that only audio_mixer_render drives. NULL if there is none.
AudioMixer *audio_mixer_create(bool loopback, uint32_t voice_count);
/// Accepts NULL.
void audio_mixer_destroy(AudioMixer *mixer);

/// Plays these, no more than `voice_count`, in this room, and stops the rest.
void audio_mixer_update(AudioMixer *mixer, const AudioVoice *voices, size_t count,
                        const OrrReverb *room);
void audio_mixer_set_paused(AudioMixer *mixer, bool paused);
/// For a loopback mixer: the next frames, left then right.
void audio_mixer_render(AudioMixer *mixer, float *samples, size_t frames);
