/// A channel in the form that is edited: each key has its own interpolation, and its slopes.
///
/// glTF has one interpolation for a whole channel. So a curve whose keys are all linear or all
/// constant is stored as that, and any other as a cubic spline of the same shape.
#pragma once

#include "scene/keys.h"

/// Keys that are closer than this many seconds are at the same time.
#define ANIMATION_INSTANT 4e-4f

typedef struct AnimationKey {
    float time;
    SceneKeyMode mode;
} AnimationKey;

/// Slopes are in units a second.
typedef enum AnimationPart {
    ANIMATION_SLOPE_IN,
    ANIMATION_VALUE,
    ANIMATION_SLOPE_OUT
} AnimationPart;
enum { ANIMATION_PART_COUNT = 3 };

typedef struct AnimationCurve {
    uint32_t width; ///< The floats in a value.
    bool is_rotation;
    BASE_ARRAY(AnimationKey) keys;
    BASE_ARRAY(float) numbers; ///< The parts of the first key, then of the next.
} AnimationCurve;

/// Empty if that is no channel, or has no whole keys.
AnimationCurve animation_curve_load(const OrrWorld *world, OrrEntity channel);
/// Works out the slopes that aren't the user's, and replaces the channel's keys. There must be one.
void animation_curve_store(AnimationCurve *curve, OrrWorld *world, OrrEntity channel);
void animation_curve_free(AnimationCurve *curve);

static inline float *animation_curve_part(const AnimationCurve *curve, size_t key,
                                          AnimationPart part) {
    return curve->numbers.items + (key * ANIMATION_PART_COUNT + part) * curve->width;
}

/// Whether a key is at the time. Either way `*key` is where one belongs.
bool animation_curve_find(const AnimationCurve *curve, float time, size_t *key);
/// Returns the key at the time. A new one is all zeros, and goes on as its neighbour does, or with
/// none by `first_mode`.
size_t animation_curve_ensure(AnimationCurve *curve, float time, SceneKeyMode first_mode);
/// Puts a key of another curve, which is no wider, in place of any at the time.
void animation_curve_put(AnimationCurve *curve, float time, const AnimationCurve *from, size_t key);
void animation_curve_remove(AnimationCurve *curve, size_t key);
/// Pads every value with zeros.
void animation_curve_widen(AnimationCurve *curve, uint32_t width);
/// Whether that slope of the key shapes the curve, and is the user's to take hold of.
bool animation_curve_has_handle(const AnimationCurve *curve, size_t key, AnimationPart part);
