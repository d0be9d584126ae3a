#include "audio/mixer.h"

#include "base/array.h"
#include "platform/alsa.h"
#include "scene/audio.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

/// A stream is decoded about a second and a half ahead, which outlasts a slow frame.
enum { STREAM_BUFFERS = 8, STREAM_FRAMES = 8192 };

/// One of OpenAL's sources.
typedef struct Channel {
    ALuint source;
    AudioVoice voice; ///< A serial of zero is free.
    AssetSoundStream *stream;
    ALuint buffers[STREAM_BUFFERS];
    uint32_t next_buffer;
    bool is_drained; ///< All of the stream has been queued.
} Channel;

struct AudioMixer {
    ALCdevice *device;
    ALCcontext *context;
    BASE_ARRAY(Channel) channels;
    Map buffers; ///< From each decoded clip that has played.
    ALuint filter, effect, slot;
    OrrReverb room;
};

AudioMixer *audio_mixer_create(bool loopback, uint32_t voice_count) {
    if (!loopback) {
        platform_alsa_hush();
    }
    ALCdevice *device = loopback ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
    if (!device) {
        return NULL;
    }
    // A real device chooses its own format, so for that the list ends early.
    const ALCint attributes[][2] = {
        {ALC_MONO_SOURCES, (ALCint)voice_count},
        {loopback ? ALC_FREQUENCY : 0, AUDIO_LOOPBACK_RATE},
        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
        {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {0},
    };
    ALCcontext *context = alcCreateContext(device, (const ALCint *)attributes);
    if (!context) {
        alcCloseDevice(device);
        return NULL;
    }
    AudioMixer *mixer = BASE_NEW(MEMORY_GENERAL, AudioMixer);
    *mixer = (AudioMixer){device, context};
    alcMakeContextCurrent(context);
    alDistanceModel(AL_NONE); // Voices come with their falloff, since it decides which are heard.
    alGenFilters(1, &mixer->filter);
    alFilteri(mixer->filter, AL_FILTER_TYPE, AL_FILTER_BANDPASS);
    alGenEffects(1, &mixer->effect);
    alGenAuxiliaryEffectSlots(1, &mixer->slot);
    base_array_resize(&mixer->channels, voice_count);
    BASE_EACH (channel, &mixer->channels) {
        alGenSources(1, &channel->source);
        alGenBuffers(STREAM_BUFFERS, channel->buffers);
        alSourcei(channel->source, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcef(channel->source, AL_MAX_GAIN, SCENE_LOUDEST);
    }
    return mixer;
}

static void stop(Channel *channel) {
    alSourceRewind(channel->source);
    alSourcei(channel->source, AL_BUFFER, 0);
    asset_sound_close(channel->stream);
    channel->stream = NULL;
    channel->voice = (AudioVoice){0};
}

void audio_mixer_destroy(AudioMixer *mixer) {
    if (!mixer) {
        return;
    }
    alcMakeContextCurrent(mixer->context);
    BASE_EACH (channel, &mixer->channels) {
        stop(channel);
        alDeleteSources(1, &channel->source);
        alDeleteBuffers(STREAM_BUFFERS, channel->buffers);
    }
    for (size_t i = 0; i < mixer->buffers.capacity; i++) {
        if (mixer->buffers.entries[i].key) {
            alDeleteBuffers(1, &(ALuint){(ALuint)mixer->buffers.entries[i].value});
        }
    }
    alDeleteAuxiliaryEffectSlots(1, &mixer->slot);
    alDeleteEffects(1, &mixer->effect);
    alDeleteFilters(1, &mixer->filter);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(mixer->context);
    alcCloseDevice(mixer->device);
    base_map_free(&mixer->buffers);
    base_array_free(&mixer->channels);
    base_free(mixer);
}

static ALint source_integer(const Channel *channel, ALenum name) {
    ALint value = 0;
    alGetSourcei(channel->source, name, &value);
    return value;
}

static void fill(ALuint buffer, const AssetSound *sound, const int16_t *samples, size_t frames) {
    alBufferData(buffer, sound->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples,
                 (ALsizei)(frames * sound->channels * sizeof *samples), (ALsizei)sound->rate);
}

static ALuint buffer_of(AudioMixer *mixer, const AudioClip *clip) {
    const uint64_t *found = base_map_find(&mixer->buffers, (uintptr_t)clip);
    if (found) {
        return (ALuint)*found;
    }
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    fill(buffer, &clip->sound, clip->sound.samples, clip->sound.frames);
    base_map_put(&mixer->buffers, (uintptr_t)clip, buffer);
    return buffer;
}

/// Replaces the buffers that have been played. Returns whether any are waiting.
static bool feed(Channel *channel) {
    ALuint played[STREAM_BUFFERS];
    alSourceUnqueueBuffers(channel->source, source_integer(channel, AL_BUFFERS_PROCESSED), played);
    ALint queued = source_integer(channel, AL_BUFFERS_QUEUED);
    for (; queued < STREAM_BUFFERS; queued++) {
        int16_t samples[STREAM_FRAMES * 2];
        size_t frames = asset_sound_read(channel->stream, samples, STREAM_FRAMES);
        if (!frames && channel->voice.loop) {
            asset_sound_seek(channel->stream, 0);
            frames = asset_sound_read(channel->stream, samples, STREAM_FRAMES);
        }
        channel->is_drained = !frames;
        if (!frames) {
            break;
        }
        ALuint buffer = channel->buffers[channel->next_buffer++ % STREAM_BUFFERS];
        fill(buffer, &channel->voice.clip->sound, samples, frames);
        alSourceQueueBuffers(channel->source, 1, &buffer);
    }
    return queued > 0;
}

static void cue(AudioMixer *mixer, Channel *channel, const AudioVoice *voice) {
    const AudioClip *clip = voice->clip;
    double exact = (double)voice->time * clip->sound.rate;
    size_t frame = (size_t)BASE_CLAMP(exact, 0, (double)(clip->sound.frames - 1));
    if (clip->encoded) {
        channel->stream = asset_sound_open(orr_blob_data(clip->encoded),
                                           orr_blob_size(clip->encoded), &(AssetSound){0});
        BASE_ASSERT(channel->stream); // The same bytes have opened before.
        asset_sound_seek(channel->stream, frame);
    } else {
        alSourcei(channel->source, AL_BUFFER, (ALint)buffer_of(mixer, clip));
        alSourcei(channel->source, AL_SAMPLE_OFFSET, (ALint)frame);
    }
}

/// Even steps in decibels, down to -40.
static float gain_after_cut(float cut) {
    return powf(0.01f, cut);
}

static void play(AudioMixer *mixer, Channel *channel, const AudioVoice *voice) {
    bool is_new = channel->voice.serial != voice->serial;
    if (is_new) {
        stop(channel);
        cue(mixer, channel, voice);
    }
    channel->voice = *voice;
    ALuint source = channel->source, filter = mixer->filter;
    alSourcei(source, AL_LOOPING, voice->loop && !channel->stream);
    alSourcei(source, AL_SOURCE_SPATIALIZE_SOFT, voice->positional);
    alSourcefv(source, AL_POSITION, voice->direction);
    alSourcef(source, AL_GAIN, voice->gain);
    alSourcef(source, AL_PITCH, voice->pitch);
    // A source copies the filter that it is given, so one serves for all.
    alFilterf(filter, AL_BANDPASS_GAINHF, gain_after_cut(voice->low_pass));
    alFilterf(filter, AL_BANDPASS_GAINLF, gain_after_cut(voice->high_pass));
    alFilterf(filter, AL_BANDPASS_GAIN, 1);
    alSourcei(source, AL_DIRECT_FILTER, (ALint)filter);
    alFilterf(filter, AL_BANDPASS_GAIN, voice->reverb);
    alSource3i(source, AL_AUXILIARY_SEND_FILTER, (ALint)mixer->slot, 0, (ALint)filter);

    // A stream that ran dry during a stall starts again too.
    bool has_more = channel->stream ? feed(channel) : is_new || voice->loop;
    if (has_more && source_integer(channel, AL_SOURCE_STATE) != AL_PLAYING) {
        alSourcePlay(source);
    }
}

static bool is_listed(const Channel *channel, const AudioVoice *voices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (voices[i].serial == channel->voice.serial) {
            return true;
        }
    }
    return false;
}

/// The one that has the voice already, or else a free one, or else one that is only ringing out.
static Channel *choose_channel(AudioMixer *mixer, uint64_t serial, const AudioVoice *voices,
                               size_t count) {
    Channel *vacant = NULL;
    BASE_EACH (channel, &mixer->channels) {
        if (channel->voice.serial == serial) {
            return channel;
        }
        vacant = vacant || channel->voice.serial ? vacant : channel;
    }
    BASE_EACH (channel, &mixer->channels) {
        vacant = vacant || is_listed(channel, voices, count) ? vacant : channel;
    }
    return vacant;
}

/// The device runs a little behind the ticks, so a sound that they have ended has a little left.
static bool is_ringing_out(const Channel *channel) {
    return channel->voice.is_ending && (!channel->stream || channel->is_drained) &&
           source_integer(channel, AL_SOURCE_STATE) == AL_PLAYING;
}

static void set_room(AudioMixer *mixer, const OrrReverb *room) {
    const OrrReverb *old = &mixer->room;
    if (room->volume == old->volume && room->decay == old->decay && room->damping == old->damping) {
        return;
    }
    mixer->room = *room;
    ALuint effect = mixer->effect;
    alEffecti(effect, AL_EFFECT_TYPE, room->volume > 0 ? AL_EFFECT_REVERB : AL_EFFECT_NULL);
    if (room->volume > 0) {
        alEffectf(effect, AL_REVERB_GAIN, fminf(room->volume, AL_REVERB_MAX_GAIN));
        alEffectf(effect, AL_REVERB_DECAY_TIME,
                  BASE_CLAMP(room->decay, AL_REVERB_MIN_DECAY_TIME, AL_REVERB_MAX_DECAY_TIME));
        alEffectf(effect, AL_REVERB_DECAY_HFRATIO,
                  BASE_CLAMP(1 - room->damping, AL_REVERB_MIN_DECAY_HFRATIO, 1));
    }
    alAuxiliaryEffectSloti(mixer->slot, AL_EFFECTSLOT_EFFECT, (ALint)effect);
}

void audio_mixer_update(AudioMixer *mixer, const AudioVoice *voices, size_t count,
                        const OrrReverb *room) {
    BASE_ASSERT(count <= mixer->channels.count);
    alcMakeContextCurrent(mixer->context);
    set_room(mixer, room);
    BASE_EACH (channel, &mixer->channels) {
        if (channel->voice.serial && !is_listed(channel, voices, count) &&
            !is_ringing_out(channel)) {
            stop(channel);
        }
    }
    for (const AudioVoice *voice = voices; voice && voice < voices + count; voice++) {
        play(mixer, choose_channel(mixer, voice->serial, voices, count), voice);
    }
}

void audio_mixer_set_paused(AudioMixer *mixer, bool paused) {
    if (paused) {
        alcDevicePauseSOFT(mixer->device);
    } else {
        alcDeviceResumeSOFT(mixer->device);
    }
}

void audio_mixer_render(AudioMixer *mixer, float *samples, size_t frames) {
    alcRenderSamplesSOFT(mixer->device, samples, (ALCsizei)frames);
}
