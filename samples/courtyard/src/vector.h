/// The little geometry that the game needs. Pass `.xyz` where the engine takes a float[3].
#pragma once

#include <orrery/node.h>

#include <math.h>

#define PI 3.14159265f

typedef union Vector {
    struct {
        float x, y, z;
    };
    float xyz[3];
} Vector;

static inline Vector vector(float x, float y, float z) {
    return (Vector){{x, y, z}};
}

static inline Vector vector_of(const float xyz[3]) {
    return vector(xyz[0], xyz[1], xyz[2]);
}

static inline Vector plus(Vector a, Vector b) {
    return vector(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vector minus(Vector a, Vector b) {
    return vector(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vector times(Vector a, float factor) {
    return vector(a.x * factor, a.y * factor, a.z * factor);
}

static inline Vector mix(Vector a, Vector b, float share) {
    return plus(a, times(minus(b, a), share));
}

static inline Vector raised(Vector a, float height) {
    return vector(a.x, a.y + height, a.z);
}

static inline Vector level(Vector a) {
    return vector(a.x, 0, a.z);
}

static inline float length(Vector a) {
    return sqrtf(a.x * a.x + a.y * a.y + a.z * a.z);
}

static inline float distance(Vector a, Vector b) {
    return length(minus(b, a));
}

static inline Vector limited(Vector a, float longest) {
    return length(a) > longest ? times(a, longest / length(a)) : a;
}

static inline float clamp(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

// A heading is an angle about Y. At zero it points along +Z, which is a model's front.

static inline Vector ahead(float heading) {
    return vector(sinf(heading), 0, cosf(heading));
}

static inline float heading_to(Vector from, Vector to) {
    return atan2f(to.x - from.x, to.z - from.z);
}

/// The shorter way round, from -PI to PI.
static inline float turn_between(float from, float to) {
    return remainderf(to - from, 2 * PI);
}

static inline Vector position_of(const OrrGame *game, OrrEntity node) {
    Vector position = {0};
    orr_node_position(game, node, position.xyz);
    return position;
}
