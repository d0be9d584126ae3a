/// Curves and gradients. A script may leave their keys in any order, so none is assumed.
#include "base/math.h"

#include <orrery/particles.h>

/// A place, and then one value or three.
typedef struct Keys {
    const float *numbers;
    size_t width, count;
} Keys;

static Keys keys_of(const OrrBlob *list, size_t width) {
    return (Keys){orr_blob_data(list), width, orr_blob_size(list) / (width * sizeof(float))};
}

/// The nearest key after the place, or before it if `side` is -1. NULL if there is none.
static const float *beyond(Keys keys, float place, float side) {
    const float *nearest = NULL;
    for (size_t i = 0; i < keys.count; i++) {
        const float *key = keys.numbers + i * keys.width;
        if (side * key[0] > side * place && (!nearest || side * key[0] < side * nearest[0])) {
            nearest = key;
        }
    }
    return nearest;
}

/// Finds the keys either side of the place, which are the same key past either end, and returns
/// how far it is between them.
static float bracket(Keys keys, float place, const float *ends[2]) {
    ends[0] = beyond(keys, nextafterf(place, INFINITY), -1);
    ends[1] = beyond(keys, place, 1);
    if (!ends[0] || !ends[1]) {
        ends[0] = ends[1] = ends[0] ? ends[0] : ends[1];
        return 0;
    }
    return (place - ends[0][0]) / (ends[1][0] - ends[0][0]);
}

/// The harmonic mean of the slopes on its two sides, with which the curve never overshoots a key.
static float slope_at(Keys keys, const float *key, float inner, float side) {
    const float *other = beyond(keys, key[0], side);
    float outer = other ? (other[1] - key[1]) / (other[0] - key[0]) : inner;
    return inner * outer > 0 ? 2 / (1 / inner + 1 / outer) : 0;
}

float orr_curve_at(const OrrBlob *curve, float place) {
    Keys keys = keys_of(curve, 2);
    const float *ends[2];
    float share = bracket(keys, place, ends);
    if (ends[0] == ends[1]) {
        return ends[0] ? ends[0][1] : 1;
    }
    float width = ends[1][0] - ends[0][0], slope = (ends[1][1] - ends[0][1]) / width;
    return glm_hermite(share, ends[0][1], slope_at(keys, ends[0], slope, -1) * width,
                       slope_at(keys, ends[1], slope, 1) * width, ends[1][1]);
}

void orr_gradient_at(const OrrBlob *gradient, float place, float color[3]) {
    const float *ends[2];
    float share = bracket(keys_of(gradient, 4), place, ends);
    for (size_t i = 0; i < 3; i++) {
        color[i] = ends[0] ? glm_lerp(ends[0][i + 1], ends[1][i + 1], share) : 1;
    }
}
