/// Fills a flat region, which may have holes, with triangles whose corners are its own.
#pragma once

#include "base/array.h"

typedef struct BrushCorner {
    int64_t at[3]; ///< In fine units. No two of a region are more than 2^30 apart on any axis.
} BrushCorner;

/// The region is on its left.
typedef struct BrushEdge {
    uint32_t from, to;
} BrushEdge;

/// Zeroed is empty.
typedef struct BrushRegion {
    int u, v; ///< The axes that it is seen with, to the right and up.
    BASE_ARRAY(BrushCorner) corners;
    BASE_ARRAY(BrushEdge) edges; ///< As many must leave each corner as reach it.
    IndexArray triangles;        ///< Anticlockwise.
    BASE_ARRAY(double) scores;
} BrushRegion;

void brush_region_add_edge(BrushRegion *region, BrushCorner from, BrushCorner to);
/// Uses up the edges. The triangles' outline is exactly those edges, even if rounding has made
/// some of them cross.
void brush_region_triangulate(BrushRegion *region);
void brush_region_free(BrushRegion *region);
