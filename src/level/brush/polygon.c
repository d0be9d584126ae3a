/// The polygons on a solid's sides.
#include "level/brush/solid.h"

#include <string.h>

typedef enum Cut { CUT_KEPT, CUT_AWAY, CUT_IN_PLANE } Cut;

static void append(BrushPolygon *polygon, const BrushPoint *corner, const BrushPlane *edge) {
    BASE_ASSERT(polygon->count < BRUSH_MOST_CORNERS);
    polygon->corners[polygon->count] = *corner;
    polygon->edges[polygon->count++] = *edge;
}

/// Keeps what is inside `knife` of a polygon that lies on `plane`.
static Cut cut(BrushPolygon *polygon, const BrushPlane *plane, const BrushPlane *knife) {
    int sides[BRUSH_MOST_CORNERS];
    bool inside = false, outside = false;
    for (size_t i = 0; i < polygon->count; i++) {
        sides[i] = brush_side(knife, &polygon->corners[i]);
        inside |= sides[i] < 0;
        outside |= sides[i] > 0;
    }
    if (!inside || !outside) {
        return inside ? CUT_KEPT : outside ? CUT_AWAY : CUT_IN_PLANE;
    }
    BrushPolygon kept;
    kept.count = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        int next = sides[(i + 1) % polygon->count];
        const BrushPlane *edge = &polygon->edges[i];
        if (sides[i] <= 0) {
            append(&kept, &polygon->corners[i], sides[i] == 0 && next > 0 ? knife : edge);
        }
        if (sides[i] * next < 0) {
            BrushPoint crossing = brush_meet(plane, edge, knife);
            append(&kept, &crossing, next > 0 ? knife : edge);
        }
    }
    polygon->count = kept.count;
    memcpy(polygon->corners, kept.corners, kept.count * sizeof *kept.corners);
    memcpy(polygon->edges, kept.edges, kept.count * sizeof *kept.edges);
    return CUT_KEPT;
}

/// Where the plane crosses the box, seen along `axis`. It may stick out along that.
static bool start(BrushPolygon *polygon, const BrushPlane *plane, const BrushBox *box, int axis) {
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const int walls[] = {2 * u, 2 * v, 2 * u + 1, 2 * v + 1};
    polygon->count = 4;
    for (int i = 0; i < 4; i++) {
        polygon->edges[i] = brush_box_side(box, walls[i]);
    }
    for (int i = 0; i < 4; i++) {
        polygon->corners[i] = brush_meet(plane, &polygon->edges[(i + 3) % 4], &polygon->edges[i]);
    }
    return box->min[u] < box->max[u] && box->min[v] < box->max[v];
}

bool brush_side_polygon(const BrushSolid *solid, const BrushPiece *piece, const BrushSide *side,
                        const BrushBox *within, BrushPolygon *polygon) {
    const BrushPlane *plane = &side->plane;
    int axis = brush_main_axis(plane->normal);
    BrushBox box;
    for (int i = 0; i < 3; i++) {
        box.min[i] = BASE_MAX(piece->box.min[i], within->min[i]);
        box.max[i] = BASE_MIN(piece->box.max[i], within->max[i]);
    }
    bool remains = start(polygon, plane, &box, axis);
    for (int i = 0; remains && i < 2; i++) {
        BrushPlane wall = brush_box_side(within, 2 * axis + i);
        Cut result = cut(polygon, plane, &wall);
        remains = result == CUT_KEPT ||
                  (result == CUT_IN_PLANE && brush_agreement(wall.normal, plane->normal) > 0);
    }
    for (size_t i = 0; remains && i < piece->side_count; i++) {
        const BrushSide *other = &solid->sides.items[piece->first_side + i];
        Cut result = other == side ? CUT_KEPT : cut(polygon, plane, &other->plane);
        // Of two sides on one plane, the first has the polygon.
        remains = result == CUT_KEPT || (result == CUT_IN_PLANE && other > side &&
                                         brush_agreement(other->plane.normal, plane->normal) > 0);
    }
    return remains;
}

static void add_facet(BrushSolid *solid, const BrushSide *side, const BrushPolygon *polygon) {
    base_array_push(&solid->facets, (BrushFacet){solid->corners.count, polygon->count, side});
    for (const BrushPoint *at = polygon->corners; at < polygon->corners + polygon->count; at++) {
        base_array_push(&solid->corners,
                        (vec3s){{brush_metres(brush_round(at, 0)), brush_metres(brush_round(at, 1)),
                                 brush_metres(brush_round(at, 2))}});
    }
}

void brush_solid_outline(BrushSolid *solid) {
    if (solid->facets.count) {
        return;
    }
    BASE_EACH (piece, &solid->pieces) {
        for (size_t i = 0; i < piece->side_count; i++) {
            const BrushSide *side = &solid->sides.items[piece->first_side + i];
            BrushPolygon polygon;
            if (brush_side_polygon(solid, piece, side, &piece->box, &polygon)) {
                add_facet(solid, side, &polygon);
            }
        }
    }
}
