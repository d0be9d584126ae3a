/// Scenes of shapes that the city hides, to see whether costs grow in proportion.
#pragma once

#include "base/core.h"

typedef enum BenchShape {
    BENCH_SIBLINGS,   ///< Boxes under one parent.
    BENCH_CHAIN,      ///< Boxes, each the child of the one before.
    BENCH_MESHES,     ///< Boxes that each have a mesh of their own, and a material for every ten.
    BENCH_ARCHETYPES, ///< Different sets of components, with 50 nodes of each.
    BENCH_TEXTURES,   ///< Boxes that each have a material and a 2048x2048 PNG of their own.
    BENCH_SHAPE_COUNT,
} BenchShape;

typedef struct BenchShapeInfo {
    const char *name; ///< One word.
    size_t full_count;
} BenchShapeInfo;

extern const BenchShapeInfo bench_shapes[BENCH_SHAPE_COUNT];

/// The path of a .glb with `count` of what the shape is named for, which is written on first use.
/// Valid until the next call.
const char *bench_shape(BenchShape shape, size_t count);
/// How many nodes that file has.
size_t bench_shape_nodes(BenchShape shape, size_t count);
