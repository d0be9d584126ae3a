/// KHR_audio_emitter. It is only read: its JSON is kept as that of an unknown extension is, and
/// edits to an emitter go into ORRERY_components.
#include "base/math.h"
#include "gltf/codec.h"

#define EXTENSION "extensions/KHR_audio_emitter"

static const char *const falloffs[] = {"inverse", "linear", "exponential", NULL};

static const GltfNumber emitter_numbers[] = {
    {"gain", offsetof(OrrEmitter, volume), 1, .absent = 1},
    {"positional/refDistance", offsetof(OrrEmitter, near), 1, .absent = 1},
    {"positional/maxDistance", offsetof(OrrEmitter, far), 1, .absent = 0},
    {"positional/rolloffFactor", offsetof(OrrEmitter, rolloff), 1, .absent = 1},
    {0},
};

static const GltfNumber cone_numbers[] = {
    {"coneInnerAngle", offsetof(OrrEmitter, inner_angle), 1, .absent = 2 * GLM_PIf},
    {"coneOuterAngle", offsetof(OrrEmitter, outer_angle), 1, .absent = 2 * GLM_PIf},
    {"coneOuterGain", offsetof(OrrEmitter, outer_volume), 1, .absent = 0},
    {0},
};

static const GltfNumber source_numbers[] = {
    {"gain", offsetof(OrrEmitter, volume), 1, .absent = 1},
    {"playbackRate", offsetof(OrrEmitter, pitch), 1, .absent = 1},
    {0},
};

JsonValue *gltf_sound_list(const JsonValue *root) {
    return base_json_find(root, EXTENSION "/audio");
}

/// The object at an index into one of the extension's lists. A bad index costs only the sound.
static const JsonValue *read_listed(GltfReader *reader, const char *list, const JsonValue *index) {
    const JsonValue *objects = base_json_get(base_json_find(reader->root, EXTENSION), list);
    const JsonValue *object = base_json_at(objects, gltf_index(index));
    if (index && !base_json_is(object, JSON_OBJECT)) {
        gltf_warn(reader, "KHR_audio_emitter.%s has no item %g", list, base_json_number(index, -1));
        return NULL;
    }
    return object;
}

static const JsonValue *read_first(GltfReader *reader, const JsonValue *json, const char *list) {
    const JsonValue *indices = base_json_get(json, list);
    if (base_json_count(indices) > 1) {
        gltf_warn(reader, "only the first of its %u KHR_audio_emitter %s is played",
                  base_json_count(indices), list);
    }
    return read_listed(reader, list, base_json_at(indices, 0));
}

static void read_source(GltfReader *reader, const JsonValue *json, OrrEmitter *emitter) {
    float gain = emitter->volume;
    gltf_read_numbers(reader, json, source_numbers, emitter);
    emitter->volume = glm_clamp(emitter->volume * gain, 0, SCENE_LOUDEST);
    emitter->pitch = glm_clamp(emitter->pitch, SCENE_LOWEST_PITCH, SCENE_HIGHEST_PITCH);
    emitter->loop = base_json_bool(base_json_get(json, "loop"), false);
    emitter->playing = base_json_bool(base_json_get(json, "autoplay"), false) ||
                       base_json_bool(base_json_get(json, "autoPlay"), false); // In early drafts.
    const JsonValue *audio = base_json_get(json, "audio");
    if (read_listed(reader, "audio", audio) && gltf_index(audio) < reader->file->sounds.count) {
        emitter->bytes = reader->file->sounds.items[gltf_index(audio)];
    }
}

static void read_positional(GltfReader *reader, const JsonValue *json, OrrEmitter *emitter) {
    emitter->falloff = gltf_read_option(reader, base_json_get(json, "distanceModel"), falloffs);
    emitter->near = fmaxf(emitter->near, 0);
    emitter->far = fmaxf(emitter->far, 0);
    emitter->rolloff = fmaxf(emitter->rolloff, 0);
    // Early drafts have no shapeType, and go by the angles alone.
    const char *shape = base_json_string(base_json_get(json, "shapeType"), "cone");
    if (strcmp(shape, "cone") == 0 && base_json_get(json, "coneInnerAngle")) {
        gltf_read_numbers(reader, json, cone_numbers, emitter);
        emitter->inner_angle = glm_clamp(emitter->inner_angle, 0, 2 * GLM_PIf);
        emitter->outer_angle = glm_clamp(emitter->outer_angle, 0, 2 * GLM_PIf);
        emitter->outer_volume = glm_clamp_zo(emitter->outer_volume);
    }
}

static void read_emitter(GltfReader *reader, const JsonValue *object, GltfValues *values) {
    const JsonValue *own = base_json_get(base_json_get(object, "extensions"), "KHR_audio_emitter");
    if (!own) {
        return;
    }
    const JsonValue *single = base_json_get(own, "emitter"); // In early drafts.
    const JsonValue *json =
        single ? read_listed(reader, "emitters", single) : read_first(reader, own, "emitters");
    if (!json) {
        return;
    }
    OrrEmitter *emitter = &values->emitter;
    gltf_add(reader, values, SCENE_EMITTER, emitter);
    gltf_read_numbers(reader, json, emitter_numbers, emitter);
    emitter->positional = strcmp(base_json_string(base_json_get(json, "type"), ""), "global") != 0;
    emitter->reverb = emitter->positional ? 1 : 0;
    read_positional(reader, base_json_get(json, "positional"), emitter);
    read_source(reader, read_first(reader, json, "sources"), emitter);
}

const GltfCodec gltf_node_emitter_codec = {NULL, GLTF_NODE, read_emitter};
const GltfCodec gltf_scene_emitter_codec = {NULL, GLTF_SCENE, read_emitter};
