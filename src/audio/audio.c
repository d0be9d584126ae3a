#include "audio/audio.h"

#include "audio/space.h"
#include "base/log.h"
#include "scene/library.h"
#include "scene/zones.h"
#include "world/watch.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_VOICE_COUNT = 64 };
/// -80 dB: not worth a voice.
#define INAUDIBLE 1e-4f
/// How much louder a sound must be to take another's voice, so that two don't keep swapping.
#define STEALING_MARGIN 1.25f
/// The low pass on positional and ambient sounds, for a listener under water.
#define MUFFLING 0.7f

/// An emitter that is playing.
typedef struct Sound {
    OrrEntity entity;
    AudioVoice voice;
    AudioPlace place;
    float next_time; ///< Where it was left. Any other time in the emitter is a seek.
    int32_t priority;
    bool is_heard;
} Sound;

typedef struct Ending {
    OrrId id;
    OrrEntity entity;
    bool is_complete; ///< It reached its end, and wasn't faded out.
} Ending;

struct Audio {
    AudioDesc desc;
    WorldWatch *watch;
    AudioClips clips;
    AudioMixer *mixer;
    bool has_tried_device, is_paused;
    OrrName master, effects;

    BASE_ARRAY(Sound) sounds;
    Map playing; ///< Holds the key of each sound's entity.
    uint64_t serial;
    AudioPlace listener;
    SceneZones waters;

    // For one step.
    BASE_ARRAY(AudioVoice) voices;
    BASE_ARRAY(Ending) endings;
    EntityArray completed;
};

Audio *audio_create(const AudioDesc *desc) {
    Audio *audio = BASE_NEW(MEMORY_GENERAL, Audio);
    *audio = (Audio){
        .desc = *desc,
        .watch = world_watch_create(desc->world, &(WorldWatchDesc){{SCENE_EMITTER, desc->dormant}}),
        .clips = {desc->project, desc->folder ? desc->folder : "."},
        .master = orr_name("master"),
        .effects = orr_name("effects"),
    };
    audio->desc.voice_count = desc->voice_count ? desc->voice_count : DEFAULT_VOICE_COUNT;
    return audio;
}

void audio_destroy(Audio *audio) {
    if (!audio) {
        return;
    }
    audio_mixer_destroy(audio->mixer);
    audio_clips_free(&audio->clips);
    world_watch_destroy(audio->watch);
    base_array_free(&audio->sounds);
    base_array_free(&audio->waters);
    base_map_free(&audio->playing);
    base_array_free(&audio->voices);
    base_array_free(&audio->endings);
    base_array_free(&audio->completed);
    base_free(audio);
}

static void open_device(Audio *audio) {
    if (audio->has_tried_device || audio->desc.output == AUDIO_SILENT) {
        return;
    }
    audio->has_tried_device = true;
    audio->mixer =
        audio_mixer_create(audio->desc.output == AUDIO_LOOPBACK, audio->desc.voice_count);
    if (!audio->mixer) {
        base_log(LOG_INFO, "there is no sound device, so the game is silent");
    } else if (audio->is_paused) {
        audio_mixer_set_paused(audio->mixer, true);
    }
}

/// NULL unless the entity has one and is in play.
static const OrrEmitter *emitter_of(const Audio *audio, OrrEntity entity) {
    const OrrWorld *world = audio->desc.world;
    bool is_dormant = audio->desc.dormant && orr_entity_get(world, entity, audio->desc.dormant);
    bool is_other_scene = orr_entity_get(world, entity, SCENE_SCENE) &&
                          !orr_entity_equal(entity, scene_active(world));
    return is_dormant || is_other_scene ? NULL : orr_entity_get(world, entity, SCENE_EMITTER);
}

static const AudioClip *clip_of(Audio *audio, OrrEntity entity, const OrrEmitter *emitter) {
    const SceneName *name = orr_entity_get(audio->desc.world, entity, SCENE_NAME);
    return audio_clips_get(&audio->clips, emitter, orr_name_text(name ? name->text : 0));
}

/// Idle emitters load their sounds too, so that they start without a stall.
static void find_new_sounds(Audio *audio) {
    WorldMarks marks = world_watch_take(audio->watch);
    for (size_t i = 0; i < marks.count; i++) {
        OrrEntity entity = world_entity_at(audio->desc.world, marks.indices[i]);
        const OrrEmitter *emitter = emitter_of(audio, entity);
        if (!emitter || base_map_find(&audio->playing, world_entity_key(entity))) {
            continue;
        }
        open_device(audio);
        clip_of(audio, entity, emitter);
        if (emitter->playing) {
            base_map_put(&audio->playing, world_entity_key(entity), true);
            base_array_push(&audio->sounds, (Sound){entity});
        }
    }
}

/// Games write these fields freely, so even a NaN has to come out in range.
static float bounded(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

static float pitch_of(const OrrEmitter *emitter) {
    return bounded(emitter->pitch, SCENE_LOWEST_PITCH, SCENE_HIGHEST_PITCH);
}

static void describe(Audio *audio, Sound *sound, const OrrEmitter *emitter, AudioVolumes volumes) {
    const AudioClip *clip = clip_of(audio, sound->entity, emitter);
    bool goes_on = clip == sound->voice.clip && emitter->time == sound->next_time;
    OrrName category = orr_name_length(emitter->category) ? emitter->category : audio->effects;
    sound->priority = emitter->priority;
    sound->voice = (AudioVoice){
        .serial = goes_on ? sound->voice.serial : ++audio->serial,
        .clip = clip,
        .time = bounded(emitter->time, 0, FLT_MAX),
        .loop = emitter->loop,
        .gain = emitter->volume * (1 - bounded(emitter->faded, 0, 1)) *
                audio_volume(volumes, category) * audio_volume(volumes, audio->master),
        .pitch = pitch_of(emitter),
        .low_pass = bounded(emitter->low_pass, 0, 1),
        .high_pass = bounded(emitter->high_pass, 0, 1),
        .reverb = bounded(emitter->reverb, 0, 1),
    };
    SceneZone zone;
    bool is_ambient = scene_zone_of(audio->desc.world, sound->entity, &zone);
    if (is_ambient) {
        sound->voice.gain *= scene_zone_weight(&zone, audio->listener.position);
    } else if (emitter->positional) {
        audio_place_voice(&sound->voice, emitter, &sound->place, &audio->listener);
    }
    if ((is_ambient || emitter->positional) &&
        scene_zones_find(&audio->waters, audio->listener.position, 0)) {
        sound->voice.low_pass = fmaxf(sound->voice.low_pass, MUFFLING);
    }
    sound->voice.gain = clip->seconds > 0 ? bounded(sound->voice.gain, 0, SCENE_LOUDEST) : 0;
}

void audio_emitter_rewind(OrrEmitter *emitter) {
    emitter->playing = false;
    emitter->time = emitter->time_carry = emitter->faded = emitter->fade_rate = 0;
}

static void advance(Audio *audio, Sound *sound, OrrEmitter emitter, float seconds) {
    double length = sound->voice.clip->seconds;
    double time = (double)sound->voice.time + (double)bounded(emitter.time_carry, -1, 1) +
                  (double)seconds * (double)pitch_of(&emitter);
    time = emitter.loop && length > 0 ? fmod(time, length) : time;
    emitter.time = (float)time;
    emitter.time_carry = (float)(time - (double)emitter.time);
    emitter.faded = bounded(emitter.faded + emitter.fade_rate * seconds, 0, 1);
    if (emitter.fade_rate < 0 && emitter.faded == 0) {
        emitter.fade_rate = 0;
    }
    sound->voice.is_ending = time >= length;
    if (sound->voice.is_ending || (emitter.fade_rate > 0 && emitter.faded == 1)) {
        audio_emitter_rewind(&emitter);
        base_array_push(&audio->endings, (Ending){orr_entity_id(audio->desc.world, sound->entity),
                                                  sound->entity, sound->voice.is_ending});
    }
    sound->next_time = emitter.playing ? emitter.time : NAN;
    orr_entity_set(audio->desc.world, sound->entity, SCENE_EMITTER, &emitter);
}

static float claim_of(const Sound *sound) {
    return sound->voice.gain * (sound->is_heard ? STEALING_MARGIN : 1);
}

/// The most deserving first. Among equals that is the newest.
static int compare_sounds(const void *left, const void *right) {
    const Sound *a = left, *b = right;
    if (a->priority != b->priority) {
        return a->priority > b->priority ? -1 : 1;
    }
    if (claim_of(a) != claim_of(b)) {
        return claim_of(a) > claim_of(b) ? -1 : 1;
    }
    return (a->voice.serial < b->voice.serial) - (a->voice.serial > b->voice.serial);
}

/// A sound with no voice still keeps time, and so comes back at the right place.
static void mix(Audio *audio) {
    if (audio->sounds.count > audio->desc.voice_count) {
        qsort(audio->sounds.items, audio->sounds.count, sizeof(Sound), compare_sounds);
    }
    audio->voices.count = 0;
    BASE_EACH (sound, &audio->sounds) {
        sound->is_heard =
            sound->voice.gain > INAUDIBLE && audio->voices.count < audio->desc.voice_count;
        if (sound->is_heard) {
            base_array_push(&audio->voices, sound->voice);
        }
    }
    OrrReverb room = audio_find_room(audio->desc.world, audio->listener.position);
    audio_mixer_update(audio->mixer, audio->voices.items, audio->voices.count, &room);
}

static int compare_endings(const void *left, const void *right) {
    const Ending *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

/// In order of id, since that of the sounds depends on whether there is a mixer.
static void finish(Audio *audio) {
    if (audio->endings.count > 1) {
        qsort(audio->endings.items, audio->endings.count, sizeof(Ending), compare_endings);
    }
    audio->completed.count = 0;
    BASE_EACH (ending, &audio->endings) {
        const OrrEmitter *emitter = emitter_of(audio, ending->entity);
        if (emitter && emitter->one_shot) {
            orr_entity_destroy(audio->desc.world, ending->entity);
        }
        if (ending->is_complete) {
            base_array_push(&audio->completed, ending->entity);
        }
    }
    audio->endings.count = 0;
}

const EntityArray *audio_step(Audio *audio, OrrEntity camera, AudioVolumes volumes, float seconds) {
    OrrWorld *world = audio->desc.world;
    find_new_sounds(audio);
    audio_place_follow(&audio->listener, world, audio_find_listener(world, camera), seconds);
    scene_zones_gather(world, SCENE_WATER_ZONE, &audio->waters);
    size_t kept = 0;
    BASE_EACH (sound, &audio->sounds) {
        const OrrEmitter *emitter = emitter_of(audio, sound->entity);
        if (!emitter || !emitter->playing) {
            base_map_remove(&audio->playing, world_entity_key(sound->entity));
            continue;
        }
        audio_place_follow(&sound->place, world, sound->entity, seconds);
        describe(audio, sound, emitter, volumes);
        advance(audio, sound, *emitter, seconds);
        audio->sounds.items[kept++] = *sound;
    }
    audio->sounds.count = kept;
    if (audio->mixer) {
        mix(audio);
    }
    finish(audio);
    return &audio->completed;
}

void audio_set_paused(Audio *audio, bool paused) {
    if (audio->mixer && paused != audio->is_paused) {
        audio_mixer_set_paused(audio->mixer, paused);
    }
    audio->is_paused = paused;
}

void audio_render(Audio *audio, float *samples, size_t frames) {
    BASE_ASSERT(audio->desc.output == AUDIO_LOOPBACK);
    if (audio->mixer) {
        audio_mixer_render(audio->mixer, samples, frames);
    } else {
        memset(samples, 0, frames * 2 * sizeof *samples);
    }
}
