/// Turns four quaternions into matrices at once, one in each lane of a vector, and then multiplies
/// each by the parent's a column at a time. The vectors are SSE2, AVX or NEON.
#include "scene/place.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

enum { LANES = 4, FETCH_AHEAD = 32, CACHE_LINE = 64 };

typedef float Floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t Mask __attribute__((vector_size(LANES * sizeof(float))));

typedef struct Quad {
    Floats x, y, z, w;
} Quad;

INLINE Floats load(const void *from) {
    Floats floats;
    memcpy(&floats, from, sizeof floats);
    return floats;
}

/// Families mostly follow each other in memory, so this runs on past the end of one.
INLINE void fetch_ahead(const void *values, size_t size) {
#pragma GCC unroll 4
    for (size_t at = 0; at < LANES * size; at += CACHE_LINE) {
        __builtin_prefetch((const void *)((uintptr_t)values + FETCH_AHEAD * size + at));
    }
}

/// The four floats at `offset` in each of four transforms, with a transform to a lane.
INLINE Quad gather(const SceneTransform *const lanes[LANES], size_t offset) {
    Floats a = load((const char *)lanes[0] + offset), b = load((const char *)lanes[1] + offset);
    Floats c = load((const char *)lanes[2] + offset), d = load((const char *)lanes[3] + offset);
    Floats ab_low = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    Floats cd_low = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    Floats ab_high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    Floats cd_high = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    return (Quad){__builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5),
                  __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7),
                  __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5),
                  __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7)};
}

/// The rotation and scale of scene_transform_matrix, by column, row and lane.
INLINE void find_axes(const SceneTransform *const lanes[LANES], float axes[3][3][LANES]) {
    Quad q = gather(lanes, offsetof(SceneTransform, rotation));
    Quad tail = gather(lanes, sizeof(SceneTransform) - sizeof(Floats));
    Floats sx = tail.y, sy = tail.z, sz = tail.w;
    Floats squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    Floats k = (Floats)((Mask)(2 / squared) & (squared > FLT_MIN));
    Floats xx = k * q.x * q.x, yy = k * q.y * q.y, zz = k * q.z * q.z;
    Floats xy = k * q.x * q.y, xz = k * q.x * q.z, yz = k * q.y * q.z;
    Floats wx = k * q.w * q.x, wy = k * q.w * q.y, wz = k * q.w * q.z;
    Floats result[3][3] = {
        {(1 - yy - zz) * sx, (xy + wz) * sx, (xz - wy) * sx},
        {(xy - wz) * sy, (1 - xx - zz) * sy, (yz + wx) * sy},
        {(xz + wy) * sz, (yz - wx) * sz, (1 - xx - yy) * sz},
    };
    memcpy(axes, result, sizeof result);
}

INLINE void place(const ScenePlacement *parent, const SceneTransform *transforms,
                  ScenePlacement *placements, size_t count) {
    const vec4 *from = parent->matrix.raw;
    Quad p = {load(from[0]), load(from[1]), load(from[2]), load(from[3])};
    for (size_t first = 0, last = count - 1; first < count; first += LANES) {
        const SceneTransform *lanes[LANES] = {
            &transforms[first], &transforms[BASE_MIN(first + 1, last)],
            &transforms[BASE_MIN(first + 2, last)], &transforms[BASE_MIN(first + 3, last)]};
        if (count > 1) {
            fetch_ahead(&transforms[first], sizeof *transforms);
            fetch_ahead(&placements[first], sizeof *placements);
        }
        float axes[3][3][LANES];
        find_axes(lanes, axes);
        for (size_t i = 0; i < BASE_MIN(count - first, LANES); i++) {
            const float *t = transforms[first + i].translation;
            Floats *to = (Floats *)placements[first + i].matrix.raw;
            to[0] = p.x * axes[0][0][i] + p.y * axes[0][1][i] + p.z * axes[0][2][i];
            to[1] = p.x * axes[1][0][i] + p.y * axes[1][1][i] + p.z * axes[1][2][i];
            to[2] = p.x * axes[2][0][i] + p.y * axes[2][1][i] + p.z * axes[2][2][i];
            to[3] = p.x * t[0] + p.y * t[1] + p.z * t[2] + p.w;
        }
    }
}

#ifdef __x86_64__
/// The same code. AVX spreads a float across a vector as it loads it, which saves a third.
__attribute__((target("avx"))) static void place_with_avx(const ScenePlacement *parent,
                                                          const SceneTransform *transforms,
                                                          ScenePlacement *placements,
                                                          size_t count) {
    place(parent, transforms, placements, count);
}
#endif

void scene_place(const ScenePlacement *parent, const SceneTransform *transforms,
                 ScenePlacement *placements, size_t count) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx")) {
        place_with_avx(parent, transforms, placements, count);
        return;
    }
#endif
    place(parent, transforms, placements, count);
}
