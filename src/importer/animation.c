/// A node and its helpers each have keys of their own. glTF gets their product at every one.
#include "base/math.h"
#include "importer/state.h"

#include <stdlib.h>

typedef BASE_ARRAY(double) TickArray;

typedef struct Clip {
    Importer *importer;
    const struct aiAnimation *source;
    Map channels; ///< By the name of a node or helper.
    JsonValue *json;
    double start; ///< The tick that becomes time zero.
} Clip;

static const struct aiNodeAnim *channel_of(const Clip *clip, const struct aiNode *source) {
    const uint64_t *index = base_map_find(
        &clip->channels, importer_name_key(source->mName.data, strlen(source->mName.data)));
    return index ? clip->source->mChannels[*index] : NULL;
}

/// Keys of every type start with their time.
typedef struct Keys {
    const void *items;
    size_t count, size;
} Keys;

#define KEYS(array, count) ((Keys){array, count, sizeof *(array)})

static double tick_of(Keys keys, size_t index) {
    double tick;
    memcpy(&tick, (const char *)keys.items + index * keys.size, sizeof tick);
    return tick;
}

typedef struct Between {
    size_t from, to;
    float fraction;
} Between;

static Between locate(Keys keys, double tick) {
    size_t low = 0, high = keys.count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(tick_of(keys, middle) <= tick ? &low : &high) = middle;
    }
    double from = tick_of(keys, low), span = tick_of(keys, high) - from;
    return (Between){low, high, span > 0 ? (float)BASE_CLAMP((tick - from) / span, 0, 1) : 0};
}

static void sample_vector(const struct aiVectorKey *keys, size_t count, double tick, float *value) {
    if (count) {
        Between at = locate(KEYS(keys, count), tick);
        struct aiVector3D a = keys[at.from].mValue, b = keys[at.to].mValue;
        glm_vec3_lerp((vec3){a.x, a.y, a.z}, (vec3){b.x, b.y, b.z}, at.fraction, value);
    }
}

static mat4s sample_matrix(const Clip *clip, const struct aiNode *source, double tick) {
    const struct aiNodeAnim *channel = channel_of(clip, source);
    mat4s rest = importer_matrix(&source->mTransformation);
    if (!channel) {
        return rest;
    }
    SceneTransform pose = scene_transform_from_matrix(rest);
    sample_vector(channel->mPositionKeys, channel->mNumPositionKeys, tick, pose.translation);
    sample_vector(channel->mScalingKeys, channel->mNumScalingKeys, tick, pose.scale);
    if (channel->mNumRotationKeys) {
        const struct aiQuatKey *keys = channel->mRotationKeys;
        Between at = locate(KEYS(keys, channel->mNumRotationKeys), tick);
        struct aiQuaternion a = keys[at.from].mValue, b = keys[at.to].mValue;
        float side = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
        versors turn = glms_quat_slerp((versors){{a.x, a.y, a.z, a.w}},
                                       (versors){{side * b.x, side * b.y, side * b.z, side * b.w}},
                                       at.fraction);
        memcpy(pose.rotation, turn.raw, sizeof pose.rotation);
    }
    return scene_transform_matrix(&pose);
}

static void add_ticks(TickArray *ticks, Keys keys) {
    for (size_t i = 0; i < keys.count; i++) {
        if (isfinite(tick_of(keys, i))) {
            base_array_push(ticks, tick_of(keys, i));
        }
    }
}

static void add_channel_ticks(TickArray *ticks, const struct aiNodeAnim *channel) {
    if (channel) {
        add_ticks(ticks, KEYS(channel->mPositionKeys, channel->mNumPositionKeys));
        add_ticks(ticks, KEYS(channel->mRotationKeys, channel->mNumRotationKeys));
        add_ticks(ticks, KEYS(channel->mScalingKeys, channel->mNumScalingKeys));
    }
}

static int compare_ticks(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// Sorts the ticks, keeps those that differ as times, and returns the accessor of those times.
static JsonValue *write_times(const Clip *clip, TickArray *ticks) {
    double rate = clip->source->mTicksPerSecond > 0 ? clip->source->mTicksPerSecond : 24;
    float *times = BASE_ARENA_NEW(clip->importer->arena, float, ticks->count);
    qsort(ticks->items, ticks->count, sizeof *ticks->items, compare_ticks);
    size_t count = 0;
    BASE_EACH (tick, ticks) {
        times[count] = (float)fmax((*tick - clip->start) / rate, 0);
        if (count == 0 || times[count] > times[count - 1]) {
            ticks->items[count++] = *tick;
        }
    }
    ticks->count = count;
    return importer_add_accessor(
        clip->importer, (ImporterAccessor){times, count, .width = 1, .needs_bounds = true});
}

static void write_channel(const Clip *clip, const ImporterNode *node, const char *path,
                          const JsonValue *times, ImporterAccessor values) {
    Importer *importer = clip->importer;
    Arena *arena = importer->arena;
    JsonValue *channel = importer_add(importer, clip->json, "channels");
    importer_set_integer(importer, channel, "sampler",
                         base_json_count(base_json_get(clip->json, "samplers")));
    JsonValue *target = base_json_ensure(arena, channel, "target", JSON_OBJECT);
    importer_set_integer(importer, target, "node", node->index);
    importer_set_text(importer, target, "path", path);
    JsonValue *sampler = importer_add(importer, clip->json, "samplers");
    base_json_set(arena, sampler, "input", base_json_copy(arena, times));
    base_json_set(arena, sampler, "output", importer_add_accessor(importer, values));
}

static SceneTransform sample_node(const Clip *clip, const ImporterNode *node, double tick) {
    mat4s local = sample_matrix(clip, node->source, tick);
    for (const struct aiNode *helper = node->source->mParent; importer_is_helper(helper);
         helper = helper->mParent) {
        local = glms_mat4_mul(sample_matrix(clip, helper, tick), local);
    }
    return importer_node_transform(clip->importer, node, local);
}

/// Of the two quaternions for each turn, picks the one nearer to the last.
static void keep_to_one_side(SceneTransform *poses, size_t count) {
    for (size_t i = 1; i < count; i++) {
        float *last = poses[i - 1].rotation, *own = poses[i].rotation;
        float side = glm_vec3_dot(last, own) + last[3] * own[3] < 0 ? -1 : 1;
        for (int c = 0; c < 4; c++) {
            own[c] *= side;
        }
    }
}

static void write_poses(const Clip *clip, const ImporterNode *node) {
    TickArray ticks = {0};
    const struct aiNode *source = node->source;
    do {
        add_channel_ticks(&ticks, channel_of(clip, source));
        source = source->mParent;
    } while (importer_is_helper(source));
    if (!ticks.count) {
        return;
    }
    const JsonValue *times = write_times(clip, &ticks);
    SceneTransform *poses = base_alloc(MEMORY_FILES, ticks.count * sizeof *poses);
    for (size_t i = 0; i < ticks.count; i++) {
        poses[i] = sample_node(clip, node, ticks.items[i]);
    }
    keep_to_one_side(poses, ticks.count);
    write_channel(clip, node, "translation", times,
                  (ImporterAccessor){poses->translation, ticks.count, sizeof *poses, 3});
    write_channel(clip, node, "rotation", times,
                  (ImporterAccessor){poses->rotation, ticks.count, sizeof *poses, 4});
    write_channel(clip, node, "scale", times,
                  (ImporterAccessor){poses->scale, ticks.count, sizeof *poses, 3});
    base_free(poses);
    base_array_free(&ticks);
}

/// Each of Assimp's keys lists only the targets that have a key at that moment.
static void sample_weights(const struct aiMeshMorphAnim *channel, uint32_t target,
                           const TickArray *ticks, float *weights, size_t stride) {
    BASE_ARRAY(struct aiVectorKey) keys = {0};
    for (uint32_t i = 0; i < channel->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &channel->mKeys[i];
        for (uint32_t j = 0; j < key->mNumValuesAndWeights; j++) {
            if (key->mValues[j] == target && isfinite((float)key->mWeights[j])) {
                base_array_push(&keys, (struct aiVectorKey){key->mTime, {(float)key->mWeights[j]}});
            }
        }
    }
    for (size_t i = 0; i < ticks->count; i++) {
        vec3 value = {0};
        sample_vector(keys.items, keys.count, ticks->items[i], value);
        weights[i * stride] = value[0];
    }
    base_array_free(&keys);
}

static void write_weights(const Clip *clip, const struct aiMeshMorphAnim *channel) {
    Importer *importer = clip->importer;
    const ImporterNode *node = importer_find_morphed(importer, channel);
    size_t targets = node ? importer_morph_count(importer, node) : 0;
    TickArray ticks = {0};
    add_ticks(&ticks, KEYS(channel->mKeys, targets ? channel->mNumKeys : 0));
    if (!ticks.count) {
        return;
    }
    const JsonValue *times = write_times(clip, &ticks);
    float *weights = BASE_ARENA_NEW(importer->arena, float, ticks.count *targets);
    for (uint32_t target = 0; target < targets; target++) {
        sample_weights(channel, target, &ticks, weights + target, targets);
    }
    write_channel(clip, node, "weights", times,
                  (ImporterAccessor){weights, ticks.count * targets, .width = 1});
    base_array_free(&ticks);
}

/// The clips of a file often lie one after another on its timeline.
static double find_start(const struct aiAnimation *source) {
    TickArray ticks = {0};
    for (uint32_t i = 0; i < source->mNumChannels; i++) {
        const struct aiNodeAnim *channel = source->mChannels[i];
        // A lone key is Assimp's way to say that a value is constant, and its time means nothing.
        add_ticks(&ticks, KEYS(channel->mPositionKeys, channel->mNumPositionKeys > 1));
        add_ticks(&ticks, KEYS(channel->mRotationKeys, channel->mNumRotationKeys > 1));
        add_ticks(&ticks, KEYS(channel->mScalingKeys, channel->mNumScalingKeys > 1));
    }
    for (uint32_t i = 0; i < source->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *channel = source->mMorphMeshChannels[i];
        add_ticks(&ticks, KEYS(channel->mKeys, channel->mNumKeys > 1));
    }
    double start = ticks.count ? ticks.items[0] : 0;
    BASE_EACH (tick, &ticks) {
        start = fmin(start, *tick);
    }
    base_array_free(&ticks);
    return start;
}

void importer_write_clips(Importer *importer) {
    Arena *arena = importer->arena;
    for (uint32_t i = 0; i < importer->scene->mNumAnimations; i++) {
        const struct aiAnimation *source = importer->scene->mAnimations[i];
        Clip clip = {importer, source, .json = base_json_new(arena, JSON_OBJECT),
                     .start = find_start(source)};
        importer_set_text(importer, clip.json, "name", source->mName.data);
        for (uint32_t j = 0; j < source->mNumChannels; j++) {
            const char *name = source->mChannels[j]->mNodeName.data;
            base_map_put(&clip.channels, importer_name_key(name, strlen(name)), j);
        }
        BASE_EACH (node, &importer->nodes) {
            write_poses(&clip, *node);
        }
        for (uint32_t j = 0; j < source->mNumMorphMeshChannels; j++) {
            write_weights(&clip, source->mMorphMeshChannels[j]);
        }
        if (base_json_get(clip.json, "channels")) {
            base_json_push(arena, base_json_ensure(arena, importer->root, "animations", JSON_ARRAY),
                           clip.json);
        }
        base_map_free(&clip.channels);
    }
}
