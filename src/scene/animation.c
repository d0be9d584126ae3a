#include "scene/animation.h"

#include "base/blob.h"
#include "base/math.h"
#include "scene/library.h"

#include <string.h>

static size_t float_count(const OrrBlob *list) {
    return orr_blob_size(list) / sizeof(float);
}

/// A cubic key is three values: the tangent in, the value itself, and the tangent out.
static size_t values_a_key(const SceneChannel *channel) {
    return channel->interpolation == SCENE_CUBIC ? 3 : 1;
}

size_t scene_channel_width(const SceneChannel *channel) {
    size_t values = float_count(channel->times) * values_a_key(channel);
    return values ? float_count(channel->values) / values : 0;
}

/// The last key at or before `seconds`, or else the first.
static size_t key_before(const float *times, size_t count, float seconds) {
    size_t low = 0, high = count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(times[middle] <= seconds ? &low : &high) = middle;
    }
    return low;
}

static void slerp(const float *a, const float *b, float t, float *out) {
    float cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    float angle = acosf(fminf(fabsf(cosine), 1));
    float from = angle > 1e-3f ? sinf((1 - t) * angle) / sinf(angle) : 1 - t;
    float to = angle > 1e-3f ? sinf(t * angle) / sinf(angle) : t;
    for (int i = 0; i < 4; i++) {
        out[i] = from * a[i] + copysignf(to, cosine) * b[i]; // The short way round.
    }
}

void scene_channel_sample(const SceneChannel *channel, float seconds, float *out) {
    const float *times = orr_blob_data(channel->times);
    size_t count = float_count(channel->times), width = scene_channel_width(channel);
    size_t stride = width * values_a_key(channel), key = key_before(times, count, seconds);
    const float *a = (const float *)orr_blob_data(channel->values) + key * stride;
    a += channel->interpolation == SCENE_CUBIC ? width : 0;
    if (key + 1 == count || seconds <= times[key] || channel->interpolation == SCENE_STEP) {
        memcpy(out, a, width * sizeof(float));
        return;
    }
    const float *b = a + stride;
    float span = times[key + 1] - times[key], t = (seconds - times[key]) / span;
    if (channel->interpolation == SCENE_CUBIC) {
        const float *leaving = a + width, *arriving = b - width;
        for (size_t i = 0; i < width; i++) {
            out[i] = glm_lerp(a[i], b[i], t * t * (3 - 2 * t)) +
                     span * t * (t - 1) * ((t - 1) * leaving[i] + t * arriving[i]);
        }
    } else if (channel->property == SCENE_ROTATION) {
        slerp(a, b, t, out);
    } else {
        for (size_t i = 0; i < width; i++) {
            out[i] = glm_lerp(a[i], b[i], t);
        }
    }
}

static void apply_weights(OrrWorld *world, const SceneChannel *channel, float seconds) {
    const SceneMesh *old = orr_entity_get(world, channel->target, SCENE_MESH);
    void *weights;
    OrrBlob *list = base_blob_reserve(scene_channel_width(channel) * sizeof(float), &weights);
    if (old && list) {
        scene_channel_sample(channel, seconds, weights);
        SceneMesh mesh = *old;
        mesh.weights = list;
        orr_entity_set(world, channel->target, SCENE_MESH, &mesh);
    }
    orr_blob_release(list);
}

void scene_channel_apply(OrrWorld *world, const SceneChannel *channel, float seconds) {
    const SceneTransform *old = orr_entity_get(world, channel->target, SCENE_TRANSFORM);
    if (!old) {
        return;
    }
    SceneTransform transform = *old;
    size_t width = scene_channel_width(channel);
    switch (channel->property) {
    case SCENE_TRANSLATION:
    case SCENE_SCALE:
        if (width == 3) {
            bool scales = channel->property == SCENE_SCALE;
            scene_channel_sample(channel, seconds,
                                 scales ? transform.scale : transform.translation);
        }
        break;
    case SCENE_ROTATION:
        if (width == 4) {
            versors rotation;
            scene_channel_sample(channel, seconds, rotation.raw);
            rotation = glms_quat_normalize(rotation);
            memcpy(transform.rotation, rotation.raw, sizeof transform.rotation);
        }
        break;
    case SCENE_WEIGHTS:
        apply_weights(world, channel, seconds);
        break;
    case SCENE_OTHER_PROPERTY:
        break;
    }
    orr_entity_set(world, channel->target, SCENE_TRANSFORM, &transform);
}

void scene_clip_apply(OrrWorld *world, OrrEntity clip, float seconds) {
    for (OrrEntity each = orr_entity_first_child(world, clip); each.index;
         each = orr_entity_next_sibling(world, each)) {
        const SceneChannel *channel = orr_entity_get(world, each, SCENE_CHANNEL);
        if (channel) {
            scene_channel_apply(world, channel, seconds);
        }
    }
}

float scene_clip_duration(const OrrWorld *world, OrrEntity clip) {
    float duration = 0;
    for (OrrEntity each = orr_entity_first_child(world, clip); each.index;
         each = orr_entity_next_sibling(world, each)) {
        const SceneChannel *channel = orr_entity_get(world, each, SCENE_CHANNEL);
        if (channel && float_count(channel->times)) {
            const float *times = orr_blob_data(channel->times);
            duration = fmaxf(duration, times[float_count(channel->times) - 1]);
        }
    }
    return duration;
}

size_t scene_skin_joint_count(const SceneSkin *skin) {
    return orr_blob_size(skin->joints) / sizeof(OrrEntity);
}

bool scene_is_joint(const OrrWorld *world, OrrEntity node) {
    for (OrrEntity each = orr_entity_first_child(world, scene_library(world, SCENE_SKINS));
         each.index; each = orr_entity_next_sibling(world, each)) {
        const SceneSkin *skin = orr_entity_get(world, each, SCENE_SKIN);
        for (size_t i = 0, count = skin ? scene_skin_joint_count(skin) : 0; i < count; i++) {
            if (orr_entity_equal(((const OrrEntity *)orr_blob_data(skin->joints))[i], node)) {
                return true;
            }
        }
    }
    return false;
}

mat4s scene_skin_matrix(const OrrWorld *world, const SceneSkin *skin, size_t joint,
                        mat4s fallback) {
    const OrrEntity *joints = orr_blob_data(skin->joints);
    OrrEntity node = joint < scene_skin_joint_count(skin) ? joints[joint] : ORR_NO_ENTITY;
    const ScenePlacement *placement = orr_entity_get(world, node, SCENE_PLACEMENT);
    if (!placement) {
        return fallback;
    }
    if (joint >= orr_blob_size(skin->inverse_binds) / sizeof(mat4s)) {
        return placement->matrix;
    }
    const mat4s *inverse_binds = orr_blob_data(skin->inverse_binds);
    return glms_mat4_mul(placement->matrix, inverse_binds[joint]);
}
