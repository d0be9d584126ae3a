/// What remains of one solid's sides, once the solids round it have been combined in order.
#pragma once

#include "level/brush/solid.h"
#include "level/brush/triangulate.h"

typedef struct BrushCarver BrushCarver;

typedef struct BrushCarving {
    /// In order: every solid that touches `own` within the cell, `own`, and all that intersect.
    const BrushSolid *const *solids;
    size_t count;
    const BrushSolid *own;
    BrushBox cell;
    /// Takes the triangles on one side. They face out of `own`, even if that subtracts.
    void (*take)(void *user, const BrushSide *side, const BrushRegion *region);
    void *user;
} BrushCarving;

/// It holds only memory to work in.
BrushCarver *brush_carver_create(void);
void brush_carver_destroy(BrushCarver *carver);
/// Together, the carvings of all solids in all cells are closed, and have no T-junctions.
void brush_carve(BrushCarver *carver, const BrushCarving *carving);
