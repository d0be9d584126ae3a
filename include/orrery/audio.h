/// Emitters, the listener, reverb, music and volumes. See docs/audio.md.
///
/// Sounds advance at the end of each tick, in the same way with or without a sound device. One that
/// plays to its end sends "sound_end", with its emitter as `entity`.
#pragma once

#include <orrery/game.h>

/// How a sound fades between an emitter's `near` and `far`.
typedef enum OrrFalloff {
    ORR_INVERSE_FALLOFF,     ///< As in the open air: half as loud at twice the distance.
    ORR_LINEAR_FALLOFF,      ///< Evenly, to silence at `far`.
    ORR_EXPONENTIAL_FALLOFF, ///< By the distance to the power of `rolloff`.
} OrrFalloff;

/// A sound that comes from its node. Changes are heard as it plays.
typedef struct OrrEmitter {
    OrrName sound;    ///< The path of a WAV, Ogg, MP3, FLAC or QOA file. Long ones are streamed.
    OrrBlob *bytes;   ///< The contents of such a file, played if there is no `sound`.
    OrrName category; ///< Any name, for orr_audio_set_volume. None is "effects".
    bool playing;     ///< Clear it to pause. The end of the sound clears it too.
    bool loop;
    float volume, pitch;
    int32_t priority; ///< When voices run out, the lowest goes unheard, and then the quietest.

    bool positional; ///< Otherwise it sounds the same from everywhere.
    OrrFalloff falloff;
    float near, far; ///< It is at full volume within `near`. With no `far`, it fades for ever.
    float rolloff;
    float doppler;                  ///< 1 is as in air, and 0 is none.
    float inner_angle, outer_angle; ///< Whole widths of a cone round -Z. Zero outer is no cone.
    float outer_volume;             ///< Outside the cone.

    float low_pass, high_pass; ///< How much of the treble and of the bass is cut, from 0 to 1.
    float reverb;              ///< How much of it the room takes up, from 0 to 1.

    float time;       ///< Seconds into the sound. Set it to seek.
    float time_carry; ///< What `time` has lost to rounding.
    float faded;      ///< From 0, for not at all, to 1, at which a fade out stops it.
    float fade_rate;  ///< What a second adds to `faded`.
    bool one_shot;    ///< Its node is destroyed when it ends.
} OrrEmitter;

/// The room that is heard while the listener is within `radius` of its node.
typedef struct OrrReverb {
    float radius;  ///< Zero is everywhere. The smallest room that holds the listener counts.
    float volume;  ///< From 0 to 1.
    float decay;   ///< The seconds that an echo takes to die away.
    float damping; ///< How much sooner its treble dies, from 0 to 1.
} OrrReverb;

/// The components that hold those structs. Set one to NULL to start from sensible values.
/// ORR_LISTENER is a tag for the node that hears. Without one, the camera does.
extern const OrrComponent ORR_EMITTER, ORR_REVERB, ORR_LISTENER;

/// Zeroed fields take their defaults.
typedef struct OrrSoundDesc {
    const char *path;
    OrrEntity node;        ///< It follows this node, and ends with it.
    const float *position; ///< In world space. With neither this nor `node`, it is not positional.
    float volume, pitch;
    float near; ///< The distance within which it is at full volume.
    const char *category;
    int32_t priority;
} OrrSoundDesc;

/// Plays a sound once. Returns a new node with an emitter, which is destroyed when it ends.
///
///     orr_sound_play(game, &(OrrSoundDesc){"sounds/jump.wav", .node = player});
OrrEntity orr_sound_play(OrrGame *game, const OrrSoundDesc *desc);

/// Plays it from the start, even if it is playing.
void orr_emitter_play(OrrGame *game, OrrEntity emitter);
/// Fades it out over `seconds`, which may be zero, and rewinds it. It may have ended already.
void orr_emitter_stop(OrrGame *game, OrrEntity emitter, float seconds);

/// Loops a track in the category "music" until the scene ends, and fades out the one that the last
/// call began. With no `path`, it only fades that out. Returns the track's node.
OrrEntity orr_music_play(OrrGame *game, const char *path, float fade_seconds);

/// Scales a category, or with "master" all of them. It starts at 1, and outlasts the scene.
void orr_audio_set_volume(OrrGame *game, const char *category, float volume);
float orr_audio_volume(const OrrGame *game, const char *category);
