/// Nothing is split into fragments. What remains of a side is bounded by lines where other planes
/// cross it, so each such line is walked, and a stretch of it is an edge if the side survives on
/// just one hand. Whether it does is decided for the four quarters of space round the line, from
/// signs alone, so coplanar and touching faces are no special case.
///
/// A line has a corner wherever it enters or leaves any piece or cell. That rule doesn't depend on
/// which side is being carved, so the two faces at an edge agree on its corners without conferring.
#include "level/brush/carve.h"

/// The quarters round a line. Left is inside the plane that crosses the side to make the line.
enum {
    BACK_LEFT = 1,
    BACK_RIGHT = 2,
    FRONT_LEFT = 4,
    FRONT_RIGHT = 8,
    BACK = BACK_LEFT | BACK_RIGHT,
    FRONT = FRONT_LEFT | FRONT_RIGHT,
    LEFT = BACK_LEFT | FRONT_LEFT,
    RIGHT = BACK_RIGHT | FRONT_RIGHT,
    ALL_ROUND = BACK | FRONT,
};

/// A piece that touches the side. One with no `piece` stands for a solid that intersects, and so
/// matters even where it is absent.
typedef struct Near {
    const BrushSolid *solid;
    const BrushPiece *piece;
    size_t first_plane, plane_count; ///< Those of its planes that meet the side's polygon.
    unsigned quarters;               ///< Only the back or the front, if it has a face on the side.
} Near;

/// A place on the line.
typedef struct Stop {
    BrushPoint point;
    const BrushPlane *plane; ///< Crosses the line there.
    int rise;                ///< 1 if the line leaves the plane there, and -1 if it enters.
} Stop;

/// The part of the line that is in or on a piece.
typedef struct Span {
    Stop from, to;
    bool is_point;
    unsigned quarters;
    const BrushPlane *along; ///< The first of the piece's planes that contains the line.
    const Near *near;
} Span;

struct BrushCarver {
    const BrushCarving *carving;
    const BrushPiece *piece;
    const BrushPlane *plane; ///< Of the side.
    BrushPlane walls[6];     ///< Of the cell.
    BrushPolygon polygon;
    BASE_ARRAY(Near) near;
    BASE_ARRAY(const BrushPlane *) planes;

    const BrushPlane *crossing; ///< With `plane`, it makes the line.
    int64_t direction[3];
    BASE_ARRAY(Span) spans;
    BASE_ARRAY(const Stop *) stops;
    BrushRegion region;
};

BrushCarver *brush_carver_create(void) {
    return BASE_NEW(MEMORY_WORLD, BrushCarver);
}

void brush_carver_destroy(BrushCarver *carver) {
    if (carver) {
        base_array_free(&carver->near);
        base_array_free(&carver->planes);
        base_array_free(&carver->spans);
        base_array_free(&carver->stops);
        brush_region_free(&carver->region);
        base_free(carver);
    }
}

// What touches a side

static void consider(BrushCarver *carver, const BrushSolid *solid, const BrushPiece *piece) {
    Near near = {solid, piece, carver->planes.count, .quarters = ALL_ROUND};
    for (size_t i = 0; i < piece->side_count; i++) {
        const BrushPlane *plane = &solid->sides.items[piece->first_side + i].plane;
        int least = 1, most = -1;
        for (size_t j = 0; j < carver->polygon.count && most - least < 2; j++) {
            int side = brush_side(plane, &carver->polygon.corners[j]);
            least = BASE_MIN(least, side);
            most = BASE_MAX(most, side);
        }
        if (least > 0) {
            carver->planes.count = near.first_plane;
            return;
        }
        if (least == 0 && most == 0) {
            near.quarters &=
                brush_agreement(plane->normal, carver->plane->normal) > 0 ? BACK : FRONT;
        } else if (most >= 0) {
            base_array_push(&carver->planes, plane);
        }
    }
    near.plane_count = carver->planes.count - near.first_plane;
    base_array_push(&carver->near, near);
}

/// Contains the polygon.
static BrushBox polygon_box(const BrushPolygon *polygon) {
    BrushBox box = BRUSH_NOWHERE;
    for (const BrushPoint *at = polygon->corners; at < polygon->corners + polygon->count; at++) {
        for (int i = 0; i < 3; i++) {
            int32_t rough = (int32_t)((double)at->scaled[i] / (double)at->weight);
            box.min[i] = BASE_MIN(box.min[i], rough - 2);
            box.max[i] = BASE_MAX(box.max[i], rough + 2);
        }
    }
    return box;
}

static void find_near(BrushCarver *carver) {
    BrushBox box = polygon_box(&carver->polygon);
    carver->near.count = carver->planes.count = 0;
    for (size_t i = 0; i < carver->carving->count; i++) {
        const BrushSolid *solid = carver->carving->solids[i];
        if (solid->brush.operation == SCENE_INTERSECT) {
            base_array_push(&carver->near, (Near){solid});
        }
        BASE_EACH (piece, &solid->pieces) {
            if (piece == carver->piece) {
                base_array_push(&carver->near, (Near){solid, piece, .quarters = BACK});
            } else if (brush_boxes_touch(&piece->box, &box)) {
                consider(carver, solid, piece);
            }
        }
    }
}

// Walking a line

/// Negative if `a` comes first.
static int compare(const Stop *a, const Stop *b) {
    return a == b ? 0 : brush_side(b->plane, &a->point) * b->rise;
}

/// Keeps the part of a span that is inside a plane or on it. Returns whether there is any.
static bool trim(const BrushCarver *carver, Span *span, const BrushPlane *plane) {
    int from = brush_side(plane, &span->from.point), to = brush_side(plane, &span->to.point);
    if (from > 0 && to > 0) {
        return false;
    }
    if (from > 0 || to > 0) {
        span->is_point = from == 0 || to == 0;
        *(from > 0 ? &span->from : &span->to) =
            (Stop){brush_meet(carver->plane, carver->crossing, plane), plane, from > 0 ? -1 : 1};
    } else if (from == 0 && to == 0 && !span->is_point) {
        int64_t direction[3];
        brush_cross(carver->plane, plane, direction);
        span->quarters &= brush_agreement(direction, carver->direction) > 0 ? LEFT : RIGHT;
        span->along = span->along ? span->along : plane;
    }
    return true;
}

static bool trim_to_piece(const BrushCarver *carver, Span *span, const Near *near) {
    for (size_t i = 0; i < near->plane_count; i++) {
        if (!trim(carver, span, carver->planes.items[near->first_plane + i])) {
            return false;
        }
    }
    return true;
}

/// Finds the stretch to walk: where `crossing` meets the polygon, within the piece that it is a
/// plane of. Returns false if there is none, or if another plane has already given this line.
static bool find_line(BrushCarver *carver, const BrushPlane *crossing, const Near *maker,
                      Span *line) {
    carver->crossing = crossing;
    brush_cross(carver->plane, crossing, carver->direction);
    int axis = brush_main_axis(carver->direction), backwards = carver->direction[axis] < 0;
    const BrushPlane *first = &carver->walls[2 * axis + !backwards];
    const BrushPlane *last = &carver->walls[2 * axis + backwards];
    *line = (Span){{brush_meet(carver->plane, crossing, first), first, -1},
                   {brush_meet(carver->plane, crossing, last), last, 1},
                   .quarters = ALL_ROUND};
    for (size_t i = 0; i < carver->polygon.count; i++) {
        if (!trim(carver, line, &carver->polygon.edges[i])) {
            return false;
        }
    }
    if (!maker) {
        return true;
    }
    return !line->along && trim_to_piece(carver, line, maker) && !line->is_point &&
           line->along == crossing;
}

static void find_spans(BrushCarver *carver, const Span *line, const Near *maker) {
    carver->spans.count = 0;
    BASE_EACH (near, &carver->near) {
        if (maker && near->piece && !brush_boxes_touch(&near->piece->box, &maker->piece->box)) {
            continue;
        }
        Span span = {line->from, line->to, .quarters = near->quarters, .near = near};
        if (near->piece == carver->piece && !maker) {
            span.quarters &= LEFT;
        }
        if (trim_to_piece(carver, &span, near)) {
            base_array_push(&carver->spans, span);
        }
    }
}

/// Keeps the stops in order, with no two at one place.
static void add_stop(BrushCarver *carver, const Stop *stop) {
    size_t at = 0;
    int order = -1;
    while (at < carver->stops.count && (order = compare(stop, carver->stops.items[at])) > 0) {
        at++;
    }
    if (order != 0) {
        base_array_insert(&carver->stops, at, stop);
    }
}

typedef struct Combination {
    unsigned solid; ///< The quarters that are.
    unsigned owned; ///< LEFT and RIGHT: where the face, if there is one, is the own solid's.
} Combination;

/// A face belongs to the solid that made it, or to a later one that adds the same face again.
static void combine(Combination *so_far, const BrushSolid *solid, unsigned quarters, bool is_own) {
    SceneBrushOperation operation = solid->brush.operation;
    unsigned before = so_far->solid;
    so_far->solid = operation == SCENE_ADD        ? before | quarters
                    : operation == SCENE_SUBTRACT ? before & ~quarters
                                                  : before & quarters;
    for (unsigned hand = LEFT; hand <= RIGHT; hand *= 2) {
        unsigned face = quarters & hand, after = so_far->solid & hand;
        if (face && face != hand &&
            (after != (before & hand) || (operation == SCENE_ADD && after == face))) {
            so_far->owned = is_own ? so_far->owned | hand : so_far->owned & ~hand;
        }
    }
}

/// The hands, LEFT and RIGHT, on which the side survives between two stops. Zero if the line has
/// been walked there already, for an earlier piece.
static unsigned survival(const BrushCarver *carver, const Stop *from, const Stop *to,
                         const Near *maker) {
    Combination so_far = {0};
    unsigned quarters = 0, within = 0;
    BASE_EACH (span, &carver->spans) {
        const BrushSolid *solid = span->near->solid;
        if (compare(&span->from, from) <= 0 && compare(&span->to, to) >= 0) {
            if (maker && span->along && span->near < maker) {
                return 0;
            }
            quarters |= span->quarters;
            within = span->near->piece == carver->piece ? span->quarters : within;
        }
        if (span == &base_array_last(&carver->spans) || span[1].near->solid != solid) {
            combine(&so_far, solid, quarters, solid == carver->carving->own);
            quarters = 0;
        }
    }
    unsigned hands = 0;
    for (unsigned hand = LEFT; hand <= RIGHT; hand *= 2) {
        unsigned filled = so_far.solid & hand;
        hands |= filled && filled != hand && within & hand ? so_far.owned & hand : 0;
    }
    return hands;
}

static BrushCorner corner_at(const Stop *stop) {
    const BrushPoint *point = &stop->point;
    return (BrushCorner){{brush_round(point, 0), brush_round(point, 1), brush_round(point, 2)}};
}

/// `maker` is the piece that `crossing` is a plane of, or NULL for an edge of the polygon.
static void walk(BrushCarver *carver, const BrushPlane *crossing, const Near *maker) {
    Span line;
    if (!find_line(carver, crossing, maker, &line)) {
        return;
    }
    find_spans(carver, &line, maker);
    carver->stops.count = 0;
    BASE_EACH (span, &carver->spans) {
        add_stop(carver, &span->from);
        add_stop(carver, &span->to);
    }
    for (size_t i = 1; i < carver->stops.count; i++) {
        const Stop *from = carver->stops.items[i - 1], *to = carver->stops.items[i];
        unsigned hands = survival(carver, from, to, maker);
        if (hands == LEFT) {
            brush_region_add_edge(&carver->region, corner_at(from), corner_at(to));
        } else if (hands == RIGHT) {
            brush_region_add_edge(&carver->region, corner_at(to), corner_at(from));
        }
    }
}

static void carve_side(BrushCarver *carver, const BrushSide *side) {
    BrushRegion *region = &carver->region;
    int axis = brush_main_axis(side->plane.normal), mirrored = side->plane.normal[axis] < 0;
    region->u = (axis + 1 + mirrored) % 3;
    region->v = (axis + 2 - mirrored) % 3;
    region->corners.count = 0;
    carver->plane = &side->plane;
    find_near(carver);
    for (size_t i = 0; i < carver->polygon.count; i++) {
        walk(carver, &carver->polygon.edges[i], NULL);
    }
    BASE_EACH (near, &carver->near) {
        for (size_t i = 0; i < near->plane_count; i++) {
            walk(carver, carver->planes.items[near->first_plane + i], near);
        }
    }
    brush_region_triangulate(region);
    if (region->triangles.count) {
        carver->carving->take(carver->carving->user, side, region);
    }
}

void brush_carve(BrushCarver *carver, const BrushCarving *carving) {
    const BrushSolid *own = carving->own;
    carver->carving = carving;
    for (int i = 0; i < 6; i++) {
        carver->walls[i] = brush_box_side(&carving->cell, i);
    }
    BASE_EACH (piece, &own->pieces) {
        carver->piece = piece;
        for (size_t i = 0; i < piece->side_count && brush_boxes_touch(&piece->box, &carving->cell);
             i++) {
            const BrushSide *side = &own->sides.items[piece->first_side + i];
            if (brush_side_polygon(own, piece, side, &carving->cell, &carver->polygon)) {
                carve_side(carver, side);
            }
        }
    }
}
