#include "animation/curve.h"

#include "animation/track.h"
#include "base/buffer.h"
#include "base/math.h"
#include "scene/animation.h"

#include <string.h>

static size_t key_floats(const AnimationCurve *curve) {
    return (size_t)ANIMATION_PART_COUNT * curve->width;
}

static SceneKeyMode implied_mode(SceneInterpolation interpolation) {
    return interpolation == SCENE_LERP   ? SCENE_KEY_LINEAR
           : interpolation == SCENE_STEP ? SCENE_KEY_CONSTANT
                                         : SCENE_KEY_BROKEN;
}

static bool has_own_slopes(SceneKeyMode mode) {
    return mode == SCENE_KEY_FREE || mode == SCENE_KEY_BROKEN;
}

/// The slope of the line from a key to the next, or zero if either is missing.
static float chord(const AnimationCurve *curve, size_t key, uint32_t element) {
    if (key >= curve->keys.count - 1) {
        return 0;
    }
    float span = curve->keys.items[key + 1].time - curve->keys.items[key].time;
    float rise = animation_curve_part(curve, key + 1, ANIMATION_VALUE)[element] -
                 animation_curve_part(curve, key, ANIMATION_VALUE)[element];
    return span > 0 && isfinite(rise / span) ? rise / span : 0;
}

/// A cubic stays between its ends while neither slope is over three times that of its chord.
static float smooth_slope(float before, float after) {
    float limit = 3 * fminf(fabsf(before), fabsf(after));
    return (before > 0) == (after > 0) ? glm_clamp(before / 2 + after / 2, -limit, limit) : 0;
}

static void settle_slopes(AnimationCurve *curve, size_t key) {
    SceneKeyMode mode = curve->keys.items[key].mode;
    SceneKeyMode previous = key ? curve->keys.items[key - 1].mode : SCENE_KEY_SMOOTH;
    float *in = animation_curve_part(curve, key, ANIMATION_SLOPE_IN);
    float *out = animation_curve_part(curve, key, ANIMATION_SLOPE_OUT);
    for (uint32_t i = 0; i < curve->width; i++) {
        float before = chord(curve, key - 1, i), after = chord(curve, key, i);
        if (mode == SCENE_KEY_LINEAR) {
            in[i] = before;
            out[i] = after;
        } else if (!has_own_slopes(mode)) {
            in[i] = out[i] = mode == SCENE_KEY_SMOOTH ? smooth_slope(before, after) : 0;
        }
        in[i] = previous == SCENE_KEY_LINEAR ? before : previous == SCENE_KEY_CONSTANT ? 0 : in[i];
    }
}

/// A spline goes through a quaternion's numbers one by one, so it takes the short way round only
/// if each key is the nearer of its two forms.
static void face_previous(AnimationCurve *curve, size_t key) {
    const float *before = animation_curve_part(curve, key - 1, ANIMATION_VALUE);
    const float *value = animation_curve_part(curve, key, ANIMATION_VALUE);
    float agreement = 0;
    for (uint32_t i = 0; i < curve->width; i++) {
        agreement += before[i] * value[i];
    }
    float *numbers = animation_curve_part(curve, key, ANIMATION_SLOPE_IN);
    for (size_t i = 0; agreement < -1e-5f && i < key_floats(curve); i++) {
        numbers[i] = 0 - numbers[i];
    }
}

static void settle(AnimationCurve *curve) {
    for (size_t key = 1; curve->is_rotation && key < curve->keys.count; key++) {
        face_previous(curve, key);
    }
    for (size_t key = 0; key < curve->keys.count; key++) {
        settle_slopes(curve, key);
    }
}

static void insert(AnimationCurve *curve, size_t index, AnimationKey key) {
    size_t floats = key_floats(curve), later = curve->keys.count - index;
    base_array_insert(&curve->keys, index, key);
    base_array_resize(&curve->numbers, curve->keys.count * floats);
    float *numbers = animation_curve_part(curve, index, ANIMATION_SLOPE_IN);
    memmove(numbers + floats, numbers, later * floats * sizeof(float));
    memset(numbers, 0, floats * sizeof(float));
}

AnimationCurve animation_curve_load(const OrrWorld *world, OrrEntity channel) {
    const SceneChannel *stored = orr_entity_get(world, channel, SCENE_CHANNEL);
    AnimationCurve curve = {stored ? (uint32_t)scene_channel_width(stored) : 0};
    if (!curve.width) {
        return curve;
    }
    const OrrField *field = animation_track_schema(world, animation_track_of(world, channel));
    curve.is_rotation = field && field->type == ORR_QUAT && curve.width == 4;
    const float *times = orr_blob_data(stored->times), *values = orr_blob_data(stored->values);
    size_t count = orr_blob_size(stored->times) / sizeof *times;
    const SceneKeyModes *noted = orr_entity_get(world, channel, SCENE_KEY_MODES);
    bool is_cubic = stored->interpolation == SCENE_CUBIC;
    // Another tool may have changed the keys since their modes were noted.
    bool has_modes = noted && orr_blob_size(noted->modes) == count && (is_cubic || count == 1);
    const uint8_t *modes = has_modes ? orr_blob_data(noted->modes) : NULL;
    size_t floats = is_cubic ? key_floats(&curve) : curve.width;
    for (size_t i = 0; i < count; i++) {
        bool is_known = modes && modes[i] < SCENE_KEY_HOLD;
        if (modes && modes[i] == SCENE_KEY_HOLD && i > 0) {
            continue;
        }
        size_t key = curve.keys.count;
        insert(&curve, key,
               (AnimationKey){times[i], is_known ? modes[i] : implied_mode(stored->interpolation)});
        memcpy(animation_curve_part(&curve, key, is_cubic ? ANIMATION_SLOPE_IN : ANIMATION_VALUE),
               values + i * floats, floats * sizeof(float));
    }
    for (size_t key = 0; !is_cubic && key < curve.keys.count; key++) {
        settle_slopes(&curve, key);
    }
    return curve;
}

static bool all_are(const AnimationCurve *curve, SceneKeyMode mode) {
    bool all = true;
    BASE_EACH (key, &curve->keys) {
        all &= key->mode == mode;
    }
    return all;
}

static void append_hold(const AnimationCurve *curve, size_t key, Buffer *times, Buffer *values,
                        Buffer *modes) {
    float next = curve->keys.items[key + 1].time;
    float time = fminf(next - ANIMATION_INSTANT / 4, nextafterf(next, 0));
    if (time > curve->keys.items[key].time) {
        size_t size = curve->width * sizeof(float);
        char *parts = memset(base_buffer_extend(values, 3 * size), 0, 3 * size);
        memcpy(parts + size, animation_curve_part(curve, key, ANIMATION_VALUE), size);
        base_buffer_append(times, &time, sizeof time);
        base_buffer_append(modes, &(uint8_t){SCENE_KEY_HOLD}, 1);
    }
}

static OrrBlob *take_blob(Buffer *buffer) {
    OrrBlob *blob = orr_blob_create(buffer->data, buffer->size);
    base_buffer_free(buffer);
    return blob;
}

void animation_curve_store(AnimationCurve *curve, OrrWorld *world, OrrEntity channel) {
    settle(curve);
    SceneChannel stored = *(const SceneChannel *)orr_entity_get(world, channel, SCENE_CHANNEL);
    // A spline needs two keys.
    bool is_linear = curve->keys.count == 1 || all_are(curve, SCENE_KEY_LINEAR);
    stored.interpolation = all_are(curve, SCENE_KEY_CONSTANT) ? SCENE_STEP
                           : is_linear                        ? SCENE_LERP
                                                              : SCENE_CUBIC;
    bool is_cubic = stored.interpolation == SCENE_CUBIC;
    Buffer times = {0}, values = {0}, modes = {0};
    for (size_t i = 0; i < curve->keys.count; i++) {
        AnimationKey key = curve->keys.items[i];
        base_buffer_append(&times, &key.time, sizeof key.time);
        base_buffer_append(&modes, &(uint8_t){(uint8_t)key.mode}, 1);
        base_buffer_append(
            &values,
            animation_curve_part(curve, i, is_cubic ? ANIMATION_SLOPE_IN : ANIMATION_VALUE),
            (is_cubic ? key_floats(curve) : curve->width) * sizeof(float));
        if (is_cubic && key.mode == SCENE_KEY_CONSTANT && i + 1 < curve->keys.count) {
            append_hold(curve, i, &times, &values, &modes);
        }
    }
    stored.times = take_blob(&times);
    stored.values = take_blob(&values);
    SceneKeyModes noted = {take_blob(&modes)};
    orr_entity_set(world, channel, SCENE_CHANNEL, &stored);
    if (all_are(curve, implied_mode(stored.interpolation))) {
        orr_entity_remove(world, channel, SCENE_KEY_MODES);
    } else {
        orr_entity_set(world, channel, SCENE_KEY_MODES, &noted);
    }
    orr_blob_release(stored.times);
    orr_blob_release(stored.values);
    orr_blob_release(noted.modes);
}

void animation_curve_free(AnimationCurve *curve) {
    base_array_free(&curve->keys);
    base_array_free(&curve->numbers);
}

bool animation_curve_find(const AnimationCurve *curve, float time, size_t *key) {
    size_t low = 0, high = curve->keys.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (curve->keys.items[middle].time < time - ANIMATION_INSTANT) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *key = low;
    return low < curve->keys.count && curve->keys.items[low].time <= time + ANIMATION_INSTANT;
}

size_t animation_curve_ensure(AnimationCurve *curve, float time, SceneKeyMode first_mode) {
    size_t key;
    if (!animation_curve_find(curve, time, &key)) {
        SceneKeyMode mode =
            curve->keys.count ? curve->keys.items[key - (key > 0)].mode : first_mode;
        insert(curve, key, (AnimationKey){time, has_own_slopes(mode) ? SCENE_KEY_SMOOTH : mode});
    }
    return key;
}

void animation_curve_put(AnimationCurve *curve, float time, const AnimationCurve *from,
                         size_t key) {
    size_t index = animation_curve_ensure(curve, time, SCENE_KEY_SMOOTH);
    curve->keys.items[index] = (AnimationKey){time, from->keys.items[key].mode};
    for (AnimationPart part = ANIMATION_SLOPE_IN; part <= ANIMATION_SLOPE_OUT; part++) {
        float *numbers = animation_curve_part(curve, index, part);
        memset(numbers, 0, curve->width * sizeof(float));
        memcpy(numbers, animation_curve_part(from, key, part), from->width * sizeof(float));
    }
}

void animation_curve_remove(AnimationCurve *curve, size_t key) {
    size_t floats = key_floats(curve);
    float *numbers = animation_curve_part(curve, key, ANIMATION_SLOPE_IN);
    base_array_remove(&curve->keys, key);
    memmove(numbers, numbers + floats, (curve->keys.count - key) * floats * sizeof(float));
    curve->numbers.count -= floats;
}

void animation_curve_widen(AnimationCurve *curve, uint32_t width) {
    AnimationCurve wide = {width, curve->is_rotation};
    for (size_t key = 0; key < curve->keys.count; key++) {
        animation_curve_put(&wide, curve->keys.items[key].time, curve, key);
    }
    animation_curve_free(curve);
    *curve = wide;
}

bool animation_curve_has_handle(const AnimationCurve *curve, size_t key, AnimationPart part) {
    size_t start = part == ANIMATION_SLOPE_IN ? key - 1 : key;
    if (start >= curve->keys.count - 1) {
        return false;
    }
    SceneKeyMode mode = curve->keys.items[start].mode;
    return mode != SCENE_KEY_LINEAR && mode != SCENE_KEY_CONSTANT;
}
