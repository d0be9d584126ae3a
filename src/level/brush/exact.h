/// Exact geometry. A plane has whole coefficients, and a point is where three planes meet, so
/// "which side?" has a true answer, and "on it" is one of the answers.
///
/// Normals have 20 bits and positions 26. A point's coordinates then have 88 and its weight 61,
/// and the largest sum, in brush_side, has 111.
#pragma once

#include "base/core.h"

__extension__ typedef __int128 BrushWide;

enum {
    /// To a metre. Millimetres and sixty-fourths of a metre are both whole numbers of them.
    BRUSH_UNITS = 8000,
    /// In metres from the parent's origin.
    BRUSH_REACH = 8000,
    /// The largest component of every normal. All of 1 to 16 divide it, so common slopes are exact.
    BRUSH_NORMAL = 720720,
    /// Finished corners are rounded to this fraction of a unit.
    BRUSH_FINE = 4096,
};

/// Its outside is where normal . position + offset is positive.
typedef struct BrushPlane {
    int64_t normal[3], offset;
} BrushPlane;

/// At `scaled` / `weight`. The weight is positive.
typedef struct BrushPoint {
    BrushWide scaled[3];
    int64_t weight;
} BrushPoint;

/// In units, with both ends included.
typedef struct BrushBox {
    int32_t min[3], max[3];
} BrushBox;

static inline void brush_cross(const BrushPlane *a, const BrushPlane *b, int64_t cross[3]) {
    cross[0] = a->normal[1] * b->normal[2] - a->normal[2] * b->normal[1];
    cross[1] = a->normal[2] * b->normal[0] - a->normal[0] * b->normal[2];
    cross[2] = a->normal[0] * b->normal[1] - a->normal[1] * b->normal[0];
}

/// The sign of a dot product.
static inline int brush_agreement(const int64_t a[3], const int64_t b[3]) {
    BrushWide dot = (BrushWide)a[0] * b[0] + (BrushWide)a[1] * b[1] + (BrushWide)a[2] * b[2];
    return (dot > 0) - (dot < 0);
}

/// The planes must meet in one point.
static inline BrushPoint brush_meet(const BrushPlane *a, const BrushPlane *b, const BrushPlane *c) {
    int64_t bc[3], ca[3], ab[3];
    brush_cross(b, c, bc);
    brush_cross(c, a, ca);
    brush_cross(a, b, ab);
    int64_t weight = a->normal[0] * bc[0] + a->normal[1] * bc[1] + a->normal[2] * bc[2];
    BASE_ASSERT(weight != 0);
    BrushPoint point;
    point.weight = weight < 0 ? -weight : weight;
    for (int i = 0; i < 3; i++) {
        BrushWide sum = (BrushWide)a->offset * bc[i] + (BrushWide)b->offset * ca[i] +
                        (BrushWide)c->offset * ab[i];
        point.scaled[i] = weight < 0 ? sum : -sum;
    }
    return point;
}

/// 1 outside, 0 on it and -1 inside.
static inline int brush_side(const BrushPlane *plane, const BrushPoint *point) {
    BrushWide sum = point->scaled[0] * plane->normal[0] + point->scaled[1] * plane->normal[1] +
                    point->scaled[2] * plane->normal[2] + (BrushWide)plane->offset * point->weight;
    return (sum > 0) - (sum < 0);
}

/// A coordinate in fine units, rounded down. It is the same whichever planes made the point.
static inline int64_t brush_round(const BrushPoint *point, int axis) {
    BrushWide scaled = point->scaled[axis] * BRUSH_FINE;
    return (int64_t)((scaled < 0 ? scaled - (point->weight - 1) : scaled) / point->weight);
}

static inline float brush_metres(int64_t fine) {
    return (float)((double)fine / ((double)BRUSH_UNITS * BRUSH_FINE));
}

/// The axis along which a vector is longest.
static inline int brush_main_axis(const int64_t vector[3]) {
    int64_t x = BASE_MAX(vector[0], -vector[0]), y = BASE_MAX(vector[1], -vector[1]);
    int64_t z = BASE_MAX(vector[2], -vector[2]);
    return x >= y && x >= z ? 0 : y >= z ? 1 : 2;
}

/// Sides are numbered +X, -X, +Y and so on, and face outwards.
static inline BrushPlane brush_box_side(const BrushBox *box, int side) {
    BrushPlane plane = {.offset = side % 2 ? box->min[side / 2] : -box->max[side / 2]};
    plane.normal[side / 2] = side % 2 ? -1 : 1;
    return plane;
}

#define BRUSH_NOWHERE                                                                              \
    ((BrushBox){{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}})
#define BRUSH_EVERYWHERE                                                                           \
    ((BrushBox){{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}})

static inline void brush_box_include(BrushBox *box, const BrushBox *other) {
    for (int i = 0; i < 3; i++) {
        box->min[i] = BASE_MIN(box->min[i], other->min[i]);
        box->max[i] = BASE_MAX(box->max[i], other->max[i]);
    }
}

static inline bool brush_boxes_touch(const BrushBox *a, const BrushBox *b) {
    return a->min[0] <= b->max[0] && b->min[0] <= a->max[0] && a->min[2] <= b->max[2] &&
           b->min[2] <= a->max[2] && a->min[1] <= b->max[1] && b->min[1] <= a->max[1];
}
