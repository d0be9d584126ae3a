/// The piece with the deepest hollow is cut in two, until none is deep. A cut is tried along the
/// faces of the hollow, which makes walls and steps exact, and across the piece, which suits
/// curves. The one that leaves the least volume in hulls is kept. At the end, pieces whose union is
/// nearly convex are joined again.
///
/// Bullet's HACD is not used: it takes many seconds for ten thousand triangles, and calls rand.
#include "physics/convex.h"

#include "base/hash.h"
#include "base/math.h"
#include "scene/bounds.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_PROBES = 256,          ///< Triangles whose depth is measured, in each piece.
    MOST_FACE_CUTS = 8,         ///< Of which the deepest offer their planes.
    CUTS_AN_AXIS = 3,           ///< Evenly spaced.
    MOST_TRIAL_TRIANGLES = 384, ///< A cut is judged on a sample of this many.
};

typedef struct Plane {
    vec3s normal;
    float offset;
} Plane;

typedef struct Probe {
    Plane plane;
    float depth; ///< From the triangle to the hull, along its normal.
} Probe;

typedef struct Piece {
    PhysicsPoints corners, hull;
    float volume, depth;
    Plane cuts[MOST_FACE_CUTS];
    size_t cut_count;
} Piece;

typedef BASE_ARRAY(Piece) Pieces;

static float height_over(Plane plane, vec3s point) {
    return glms_vec3_dot(plane.normal, point) - plane.offset;
}

/// A triangle with no area has a zero normal.
static Plane plane_of(const vec3s corners[3]) {
    vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                   glms_vec3_sub(corners[2], corners[0]));
    float length = glms_vec3_norm(normal);
    normal = length > 1e-10f ? glms_vec3_divs(normal, length) : GLMS_VEC3_ZERO;
    return (Plane){normal, glms_vec3_dot(normal, corners[0])};
}

static void add_points(PhysicsPoints *points, const PhysicsPoints *more) {
    BASE_EACH (point, more) {
        base_array_push(points, *point);
    }
}

/// Triangles repeat each corner about six times, and a hull costs far more than finding that out.
static PhysicsPoints hull_of(const PhysicsPoints *points) {
    PhysicsPoints distinct = {0}, hull = {0};
    Map seen = {0};
    BASE_EACH (point, points) {
        uint64_t key = base_hash(point, sizeof *point, 0) | 1;
        if (!base_map_find(&seen, key)) {
            base_map_put(&seen, key, true);
            base_array_push(&distinct, *point);
        }
    }
    if (distinct.count) {
        bullet_hull(distinct.items, distinct.count, physics_points_add_triangle, &hull);
    }
    base_map_free(&seen);
    base_array_free(&distinct);
    return hull;
}

static float volume_of(const PhysicsPoints *hull) {
    float volume = 0;
    for (const vec3s *at = hull->items; at && at < hull->items + hull->count; at += 3) {
        volume += glms_vec3_dot(at[0], glms_vec3_cross(at[1], at[2])) / 6;
    }
    return fabsf(volume);
}

static float volume_round(const PhysicsPoints *points) {
    PhysicsPoints hull = hull_of(points);
    float volume = volume_of(&hull);
    base_array_free(&hull);
    return volume;
}

/// Adds the triangle's parts behind and in front of the plane to the two sides.
static void cut_triangle(const vec3s corners[3], Plane plane, PhysicsPoints sides[2]) {
    float heights[3];
    for (int i = 0; i < 3; i++) {
        heights[i] = height_over(plane, corners[i]);
        heights[i] = fabsf(heights[i]) < 2e-5f ? 0 : heights[i];
    }
    if (heights[0] == 0 && heights[1] == 0 && heights[2] == 0) {
        // It goes with the solid that it bounds.
        physics_points_add_triangle(
            &sides[glms_vec3_dot(plane_of(corners).normal, plane.normal) < 0], corners);
        return;
    }
    for (int side = 0; side < 2; side++) {
        vec3s polygon[4];
        size_t count = 0;
        for (int i = 0; i < 3; i++) {
            int next = (i + 1) % 3;
            if (side ? heights[i] >= 0 : heights[i] <= 0) {
                polygon[count++] = corners[i];
            }
            if (heights[i] * heights[next] < 0) {
                polygon[count++] = glms_vec3_lerp(corners[i], corners[next],
                                                  heights[i] / (heights[i] - heights[next]));
            }
        }
        for (size_t i = 2; i < count; i++) {
            physics_points_add_triangle(&sides[side],
                                        (vec3s[]){polygon[0], polygon[i - 1], polygon[i]});
        }
    }
}

static void cut(const PhysicsPoints *corners, Plane plane, size_t stride, PhysicsPoints sides[2]) {
    for (size_t i = 0; i < corners->count; i += 3 * stride) {
        cut_triangle(corners->items + i, plane, sides);
    }
}

static int deepest_first(const void *left, const void *right) {
    const Probe *a = left, *b = right;
    return (a->depth < b->depth) - (a->depth > b->depth);
}

static void offer_cut(Piece *piece, Plane plane) {
    for (size_t i = 0; i < piece->cut_count; i++) {
        if (glms_vec3_dot(piece->cuts[i].normal, plane.normal) > 0.99f &&
            fabsf(piece->cuts[i].offset - plane.offset) < 0.005f) {
            return;
        }
    }
    piece->cuts[piece->cut_count++] = plane;
}

/// Takes the corners.
static Piece make_piece(PhysicsPoints corners) {
    Piece piece = {corners, hull_of(&corners)};
    piece.volume = volume_of(&piece.hull);
    BASE_ARRAY(Plane) walls = {0};
    for (size_t i = 0; i < piece.hull.count; i += 3) {
        base_array_push(&walls, plane_of(piece.hull.items + i));
    }
    Probe probes[MOST_PROBES];
    size_t count = 0, stride = corners.count / 3 / MOST_PROBES + 1;
    for (size_t i = 0; i < corners.count; i += 3 * stride) {
        const vec3s *at = corners.items + i;
        vec3s middle = glms_vec3_divs(glms_vec3_add(at[0], glms_vec3_add(at[1], at[2])), 3);
        Probe probe = {plane_of(at), INFINITY};
        BASE_EACH (wall, &walls) {
            float approach = glms_vec3_dot(wall->normal, probe.plane.normal);
            probe.depth = approach > 0.01f
                              ? fminf(probe.depth, -height_over(*wall, middle) / approach)
                              : probe.depth;
        }
        if (isfinite(probe.depth) && probe.depth > 0) {
            probes[count++] = probe;
        }
    }
    qsort(probes, count, sizeof *probes, deepest_first);
    piece.depth = count ? probes[0].depth : 0;
    for (size_t i = 0; i < count && piece.cut_count < MOST_FACE_CUTS; i++) {
        offer_cut(&piece, probes[i].plane);
    }
    base_array_free(&walls);
    return piece;
}

static void free_piece(Piece *piece) {
    base_array_free(&piece->corners);
    base_array_free(&piece->hull);
}

/// Infinite for a cut that misses. The small second term favours even halves where nothing is
/// gained at once, as with a ring.
static float cost_of(const Piece *piece, Plane plane, bool is_face) {
    PhysicsPoints sides[2] = {0};
    cut(&piece->corners, plane, piece->corners.count / 3 / MOST_TRIAL_TRIANGLES + 1, sides);
    float a = volume_round(&sides[0]), b = volume_round(&sides[1]);
    bool misses = !sides[0].count || !sides[1].count;
    base_array_free(&sides[0]);
    base_array_free(&sides[1]);
    return misses ? INFINITY : (a + b + 0.02f * fabsf(a - b)) * (is_face ? 0.97f : 1);
}

static bool choose_cut(const Piece *piece, Plane *best) {
    SceneBounds bounds = physics_points_bounds(piece->hull.items, piece->hull.count);
    float least = INFINITY;
    for (size_t i = 0; i < piece->cut_count + (size_t)3 * CUTS_AN_AXIS; i++) {
        Plane plane = {0};
        if (i < piece->cut_count) {
            plane = piece->cuts[i];
        } else {
            size_t axis = (i - piece->cut_count) % 3, step = (i - piece->cut_count) / 3 + 1;
            plane.normal.raw[axis] = 1;
            plane.offset = glm_lerp(bounds.min.raw[axis], bounds.max.raw[axis],
                                    (float)step / (CUTS_AN_AXIS + 1));
        }
        float cost = cost_of(piece, plane, i < piece->cut_count);
        if (cost < least) {
            least = cost;
            *best = plane;
        }
    }
    return isfinite(least);
}

/// Returns false if no piece is worth cutting.
static bool cut_deepest(Pieces *pieces, float tolerance) {
    Piece *worst = NULL;
    BASE_EACH (piece, pieces) {
        if (piece->depth > tolerance &&
            (!worst || piece->depth * cbrtf(piece->volume) > worst->depth * cbrtf(worst->volume))) {
            worst = piece;
        }
    }
    Plane plane = {0};
    if (worst && choose_cut(worst, &plane)) {
        PhysicsPoints sides[2] = {0};
        cut(&worst->corners, plane, 1, sides);
        free_piece(worst);
        *worst = make_piece(sides[0]);
        base_array_push(pieces, make_piece(sides[1]));
    } else if (worst) {
        worst->depth = 0;
    }
    return worst;
}

/// Leaves the corners alone, since only hulls are wanted from here on.
static bool join(Piece *piece, const Piece *other) {
    PhysicsPoints both = {0};
    add_points(&both, &piece->hull);
    add_points(&both, &other->hull);
    PhysicsPoints hull = hull_of(&both);
    bool is_convex = volume_of(&hull) <= (piece->volume + other->volume) * 1.002f;
    if (is_convex) {
        base_array_free(&piece->hull);
        piece->hull = hull;
        piece->volume = volume_of(&hull);
    } else {
        base_array_free(&hull);
    }
    base_array_free(&both);
    return is_convex;
}

static bool are_neighbours(const Piece *piece, const Piece *other) {
    SceneBounds a = physics_points_bounds(piece->hull.items, piece->hull.count);
    SceneBounds b = physics_points_bounds(other->hull.items, other->hull.count);
    vec3s gap = glms_vec3_maxv(glms_vec3_sub(a.min, b.max), glms_vec3_sub(b.min, a.max));
    return glms_vec3_max(gap) < 1e-3f && piece->volume + other->volume > 0;
}

static void join_all(Pieces *pieces) {
    for (size_t i = 0; i < pieces->count; i++) {
        for (size_t j = i + 1; j < pieces->count; j++) {
            Piece *piece = &pieces->items[i], *other = &pieces->items[j];
            if (are_neighbours(piece, other) && join(piece, other)) {
                free_piece(other);
                base_array_remove(pieces, j);
                j = i;
            }
        }
    }
}

PhysicsHulls physics_break_convex(const PhysicsBreakDesc *desc) {
    PhysicsHulls hulls = {0};
    SceneBounds bounds = physics_points_bounds(desc->corners, desc->count);
    float size = glms_vec3_distance(bounds.min, bounds.max);
    if (desc->count < 3 || !isnormal(size)) {
        return hulls;
    }
    // At unit size round the origin, one tolerance suits every shape.
    vec3s middle = glms_vec3_center(bounds.min, bounds.max);
    PhysicsPoints corners = {0};
    for (size_t i = 0; i < desc->count / 3 * 3; i++) {
        base_array_push(&corners, glms_vec3_divs(glms_vec3_sub(desc->corners[i], middle), size));
    }
    Pieces pieces = {0};
    base_array_push(&pieces, make_piece(corners));
    while (pieces.count < (desc->most_hulls ? desc->most_hulls : 16) &&
           cut_deepest(&pieces, desc->tolerance > 0 ? desc->tolerance : 0.01f)) {
    }
    join_all(&pieces);
    BASE_EACH (piece, &pieces) {
        BASE_EACH (point, &piece->hull) {
            *point = physics_advance(middle, *point, size);
        }
        if (piece->hull.count) {
            base_array_push(&hulls, piece->hull);
        }
        base_array_free(&piece->corners);
    }
    base_array_free(&pieces);
    return hulls;
}

void physics_hulls_free(PhysicsHulls *hulls) {
    BASE_EACH (hull, hulls) {
        base_array_free(hull);
    }
    base_array_free(hulls);
}
