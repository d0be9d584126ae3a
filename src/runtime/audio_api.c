/// Sound's public calls, and its part in a tick.
#include "audio/audio.h"
#include "base/math.h"
#include "runtime/state.h"

const OrrComponent ORR_EMITTER = SCENE_EMITTER, ORR_REVERB = SCENE_REVERB,
                   ORR_LISTENER = SCENE_LISTENER;

/// So that music keeps its voice, however many effects there are.
enum { MUSIC_PRIORITY = 1000 };

/// The component "audio_mixer", on the root.
typedef struct Mixer {
    AudioVolumes volumes;
    OrrEntity music;
} Mixer;

static const OrrField mixer_fields[] = {
    {"categories", ORR_NAME, offsetof(Mixer, volumes.categories), sizeof(OrrBlob *), .list = true,
     .storage = ORR_RUNTIME},
    {"volumes", ORR_F32, offsetof(Mixer, volumes.volumes), sizeof(OrrBlob *), .list = true,
     .storage = ORR_RUNTIME},
    ORR_FIELD(Mixer, music, ORR_ENTITY, .storage = ORR_RUNTIME, .refers_to = "emitter"),
};

OrrComponent runtime_audio_register(OrrGame *game) {
    return runtime_add_own_component(
        game, &(OrrComponentDesc){"audio_mixer", ORR_FIELDS(Mixer, mixer_fields),
                                  .flags = ORR_COMPONENT_FIXED, .icon = "tune-vertical",
                                  .group = "Audio"});
}

static Mixer mixer_of(const OrrGame *game) {
    const Mixer *mixer = orr_entity_get(game->world, scene_root(game->world), game->mixer);
    return mixer ? *mixer : (Mixer){0};
}

void runtime_audio_step(OrrGame *game, float seconds) {
    const EntityArray *ended =
        audio_step(game->audio, runtime_camera(game), mixer_of(game).volumes, seconds);
    BASE_EACH (emitter, ended) {
        orr_event_send(game, &(OrrEvent){orr_name("sound_end"), *emitter});
    }
}

void runtime_set_paused(OrrGame *game, bool paused) {
    audio_set_paused(game->audio, paused);
}

static bool is_amount(const OrrGame *game, const char *call, const char *argument, float value) {
    return (isfinite(value) && value >= 0) ||
           runtime_misuse(game, call, "%s must be finite, and not negative", argument);
}

#define IS_AMOUNT(game, value) is_amount(game, __func__, #value, value)

OrrEntity orr_sound_play(OrrGame *game, const OrrSoundDesc *desc) {
    if (!desc) {
        RUNTIME_MISUSE(game, "desc is NULL");
        return ORR_NO_ENTITY;
    }
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_IS_TEXT(game, desc->path) ||
        !IS_AMOUNT(game, desc->volume) || !IS_AMOUNT(game, desc->pitch) ||
        !IS_AMOUNT(game, desc->near) ||
        (desc->node.index && !RUNTIME_HAS(game, desc->node, SCENE_TRANSFORM)) ||
        (desc->position && !RUNTIME_IS_FINITE(game, desc->position, 3))) {
        return ORR_NO_ENTITY;
    }
    // It may point into a component, which a new node could move.
    vec3s position = desc->position
                         ? (vec3s){{desc->position[0], desc->position[1], desc->position[2]}}
                         : glms_vec3_zero();
    OrrEmitter emitter = SCENE_DEFAULT_EMITTER;
    emitter.sound = orr_name(desc->path);
    emitter.category = desc->category ? orr_name(desc->category) : 0;
    emitter.volume = desc->volume > 0 ? fminf(desc->volume, SCENE_LOUDEST) : emitter.volume;
    emitter.pitch = desc->pitch > 0
                        ? glm_clamp(desc->pitch, SCENE_LOWEST_PITCH, SCENE_HIGHEST_PITCH)
                        : emitter.pitch;
    emitter.near = desc->near > 0 ? desc->near : emitter.near;
    emitter.priority = desc->priority;
    emitter.positional = desc->node.index || desc->position;
    emitter.reverb = emitter.positional ? 1 : 0;
    emitter.one_shot = true;
    OrrEntity node = orr_node_create(game, desc->node, "Sound");
    orr_entity_set(game->world, node, SCENE_EMITTER, &emitter);
    if (desc->position) {
        orr_node_set_position(game, node, position.raw);
    }
    return node;
}

void orr_emitter_play(OrrGame *game, OrrEntity emitter) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_HAS(game, emitter, SCENE_EMITTER)) {
        OrrEmitter value = *(const OrrEmitter *)orr_entity_get(game->world, emitter, SCENE_EMITTER);
        audio_emitter_rewind(&value);
        value.playing = true;
        orr_entity_set(game->world, emitter, SCENE_EMITTER, &value);
    }
}

/// A fade that is no longer than a tick is over at once.
static bool is_gradual(const OrrGame *game, float seconds) {
    return seconds > orr_time_step(game);
}

static void stop(OrrGame *game, OrrEntity entity, float seconds) {
    const OrrEmitter *old = orr_entity_get(game->world, entity, SCENE_EMITTER);
    if (!old) {
        return;
    }
    OrrEmitter emitter = *old;
    if (emitter.playing && is_gradual(game, seconds)) {
        emitter.fade_rate = 1 / seconds;
    } else {
        audio_emitter_rewind(&emitter);
    }
    orr_entity_set(game->world, entity, SCENE_EMITTER, &emitter);
    if (emitter.one_shot && !emitter.playing) {
        orr_defer_destroy(&game->deferred, entity);
    }
}

void orr_emitter_stop(OrrGame *game, OrrEntity emitter, float seconds) {
    // A one-shot may have ended by itself, and its holder can't be expected to know.
    if (RUNTIME_MAY_CHANGE(game) && IS_AMOUNT(game, seconds) &&
        orr_entity_alive(game->world, emitter) && RUNTIME_HAS(game, emitter, SCENE_EMITTER)) {
        stop(game, emitter, seconds);
    }
}

OrrEntity orr_music_play(OrrGame *game, const char *path, float fade_seconds) {
    if (!RUNTIME_MAY_CHANGE(game) || !IS_AMOUNT(game, fade_seconds) ||
        (path && !RUNTIME_IS_TEXT(game, path))) {
        return ORR_NO_ENTITY;
    }
    Mixer mixer = mixer_of(game);
    stop(game, mixer.music, fade_seconds);
    mixer.music = path ? orr_node_create(game, ORR_NO_ENTITY, "Music") : ORR_NO_ENTITY;
    if (path) {
        OrrEmitter emitter = SCENE_DEFAULT_EMITTER;
        emitter.sound = orr_name(path);
        emitter.category = orr_name("music");
        emitter.loop = emitter.one_shot = true;
        emitter.priority = MUSIC_PRIORITY;
        emitter.positional = false;
        emitter.reverb = 0;
        if (is_gradual(game, fade_seconds)) {
            emitter.faded = 1;
            emitter.fade_rate = -1 / fade_seconds;
        }
        orr_entity_set(game->world, mixer.music, SCENE_EMITTER, &emitter);
    }
    orr_entity_set(game->world, scene_root(game->world), game->mixer, &mixer);
    return mixer.music;
}

void orr_audio_set_volume(OrrGame *game, const char *category, float volume) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_IS_TEXT(game, category) && IS_AMOUNT(game, volume)) {
        Mixer mixer = mixer_of(game);
        mixer.volumes = audio_volumes_with(mixer.volumes, orr_name(category), volume);
        orr_entity_set(game->world, scene_root(game->world), game->mixer, &mixer);
        orr_blob_release(mixer.volumes.categories);
        orr_blob_release(mixer.volumes.volumes);
    }
}

float orr_audio_volume(const OrrGame *game, const char *category) {
    return RUNTIME_MAY_READ(game) && RUNTIME_IS_TEXT(game, category)
               ? audio_volume(mixer_of(game).volumes, orr_name(category))
               : 1;
}
