/// A brush as exact planes in its parent's space.
#pragma once

#include "level/brush/exact.h"
#include "scene/bounds.h"
#include "scene/brush.h"

typedef struct BrushSide {
    BrushPlane plane;
    uint32_t surface;
} BrushSide;

/// Convex. Stairs have one for each step, which don't overlap, and other shapes have just one.
typedef struct BrushPiece {
    size_t first_side, side_count;
    BrushBox box; ///< Contains it, with a little to spare.
} BrushPiece;

/// A convex polygon on a side, as it is before any other brush carves it.
typedef struct BrushFacet {
    size_t first_corner, corner_count;
    const BrushSide *side;
} BrushFacet;

typedef struct BrushSolid {
    SceneBrush brush; ///< Without its clips.
    vec3s origin, size;
    mat3s axes;
    BASE_ARRAY(BrushSide) sides;
    BASE_ARRAY(BrushPiece) pieces; ///< None if it is flat or out of reach.
    BrushBox box;
    bool out_of_reach;
    uint64_t stamp; ///< Of its planes and operation: all that matters to other brushes.

    // Filled by brush_solid_outline.
    BASE_ARRAY(BrushFacet) facets;
    BASE_ARRAY(vec3s) corners;
} BrushSolid;

BrushSolid brush_solid_make(const SceneBrush *brush, const SceneTransform *transform);
void brush_solid_free(BrushSolid *solid);
/// Does nothing the second time.
void brush_solid_outline(BrushSolid *solid);
/// A unit vector, out of the solid.
vec3s brush_side_normal(const BrushSide *side);
/// Whether the side is a facet of a cylinder's wall or of a sphere.
bool brush_side_is_round(const BrushSolid *solid, const BrushSide *side);

enum { BRUSH_MOST_CORNERS = SCENE_MOST_SIDES + SCENE_MOST_CLIPS + 16 };

/// Convex, with no three corners in line. Edge N runs from corner N to the next.
typedef struct BrushPolygon {
    size_t count;
    BrushPoint corners[BRUSH_MOST_CORNERS];
    BrushPlane edges[BRUSH_MOST_CORNERS]; ///< They face outwards.
} BrushPolygon;

/// The part of a piece's side that lies within a box. Returns false if that has no area. A side in
/// the box's own wall counts only if the piece is on the inside of it.
bool brush_side_polygon(const BrushSolid *solid, const BrushPiece *piece, const BrushSide *side,
                        const BrushBox *within, BrushPolygon *polygon);
