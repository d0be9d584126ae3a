/// An advancing front: each step puts the Delaunay triangle on one edge, and the triangle's other
/// sides join the front or cancel edges of it. Holes and corners that touch need no special care.
#include "level/brush/triangulate.h"

#include <math.h>

/// Rounding may have swapped things that are nearer each other than this.
enum { NEAR = 16 };

#define NO_CORNER UINT32_MAX

typedef struct Flat {
    int64_t x, y;
} Flat;

static Flat flat(const BrushRegion *region, uint32_t corner) {
    const int64_t *at = region->corners.items[corner].at;
    return (Flat){at[region->u], at[region->v]};
}

/// Positive if `c` is on the left of the line from `a` to `b`.
static int64_t turn(Flat a, Flat b, Flat c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool apart(const BrushRegion *region, uint32_t first, uint32_t second) {
    Flat a = flat(region, first), b = flat(region, second);
    return BASE_MAX(a.x - b.x, b.x - a.x) + BASE_MAX(a.y - b.y, b.y - a.y) > NEAR;
}

static uint32_t corner_index(BrushRegion *region, BrushCorner corner) {
    for (size_t i = region->corners.count; i-- > 0;) {
        const int64_t *at = region->corners.items[i].at;
        if (at[0] == corner.at[0] && at[1] == corner.at[1] && at[2] == corner.at[2]) {
            return (uint32_t)i;
        }
    }
    base_array_push(&region->corners, corner);
    return (uint32_t)region->corners.count - 1;
}

/// Adds an edge, or cancels its reverse.
static void toggle(BrushRegion *region, uint32_t from, uint32_t to) {
    for (size_t i = region->edges.count; i-- > 0;) {
        if (region->edges.items[i].from == to && region->edges.items[i].to == from) {
            base_array_remove(&region->edges, i);
            return;
        }
    }
    if (from != to) {
        base_array_push(&region->edges, (BrushEdge){from, to});
    }
}

void brush_region_add_edge(BrushRegion *region, BrushCorner from, BrushCorner to) {
    uint32_t first = corner_index(region, from);
    toggle(region, first, corner_index(region, to));
}

static bool opposite(int64_t a, int64_t b) {
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

static bool cross(Flat a, Flat b, Flat c, Flat d) {
    return opposite(turn(a, b, c), turn(a, b, d)) && opposite(turn(c, d, a), turn(c, d, b));
}

/// Whether the front has no corner in or on the triangle, and no edge through it. Specks,
/// which mending leaves as loops of their own, are in nothing's way.
static bool is_clear(const BrushRegion *region, BrushEdge base, uint32_t apex) {
    Flat a = flat(region, base.from), b = flat(region, base.to), c = flat(region, apex);
    Flat min = {BASE_MIN(a.x, BASE_MIN(b.x, c.x)), BASE_MIN(a.y, BASE_MIN(b.y, c.y))};
    Flat max = {BASE_MAX(a.x, BASE_MAX(b.x, c.x)), BASE_MAX(a.y, BASE_MAX(b.y, c.y))};
    BASE_EACH (edge, &region->edges) {
        Flat p = flat(region, edge->from), q = flat(region, edge->to);
        if ((p.x < min.x && q.x < min.x) || (p.x > max.x && q.x > max.x) ||
            (p.y < min.y && q.y < min.y) || (p.y > max.y && q.y > max.y) ||
            !apart(region, edge->from, edge->to)) {
            continue;
        }
        bool is_own = edge->from == base.from || edge->from == base.to || edge->from == apex;
        if ((!is_own && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) ||
            cross(b, c, p, q) || cross(c, a, p, q)) {
            return false;
        }
    }
    return true;
}

/// Of the corners that make a clear triangle, the one from which the base looks widest.
static uint32_t find_apex(BrushRegion *region, BrushEdge base) {
    Flat a = flat(region, base.from), b = flat(region, base.to);
    size_t count = region->edges.count;
    base_array_reserve(&region->scores, count);
    double *cotangents = region->scores.items;
    for (size_t i = 0; i < count; i++) {
        Flat c = flat(region, region->edges.items[i].from);
        int64_t area = turn(a, b, c), dot = (a.x - c.x) * (b.x - c.x) + (a.y - c.y) * (b.y - c.y);
        cotangents[i] = area > 0 ? (double)dot / (double)area : (double)INFINITY;
    }
    for (;;) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++) {
            best = cotangents[i] < cotangents[best] ? i : best;
        }
        if (isinf(cotangents[best])) {
            return NO_CORNER;
        }
        BrushEdge leaving = region->edges.items[best];
        if (apart(region, leaving.from, leaving.to) && is_clear(region, base, leaving.from)) {
            return leaving.from;
        }
        cotangents[best] = (double)INFINITY;
    }
}

static void add_triangle(BrushRegion *region, size_t edge, uint32_t apex) {
    BrushEdge base = region->edges.items[edge];
    base_array_remove(&region->edges, edge);
    toggle(region, base.from, apex);
    toggle(region, apex, base.to);
    base_array_push(&region->triangles, base.from);
    base_array_push(&region->triangles, base.to);
    base_array_push(&region->triangles, apex);
}

static void advance(BrushRegion *region, size_t allowed) {
    for (size_t edge = region->edges.count; edge-- > 0 && allowed;) {
        BrushEdge base = region->edges.items[edge];
        uint32_t apex = apart(region, base.from, base.to) ? find_apex(region, base) : NO_CORNER;
        if (apex != NO_CORNER) {
            add_triangle(region, edge, apex);
            edge = region->edges.count;
            allowed--;
        }
    }
}

/// Of two corners in one place, only the first grazes the edges of the other.
static bool grazes(const BrushRegion *region, uint32_t corner, BrushEdge edge) {
    if (!apart(region, corner, edge.from) || !apart(region, corner, edge.to)) {
        return apart(region, edge.from, edge.to) &&
               corner < (apart(region, corner, edge.from) ? edge.to : edge.from);
    }
    Flat a = flat(region, edge.from), b = flat(region, edge.to), c = flat(region, corner);
    return (a.x - c.x) * (b.x - c.x) + (a.y - c.y) * (b.y - c.y) < 0 &&
           fabs((double)turn(a, b, c)) < NEAR * hypot((double)(b.x - a.x), (double)(b.y - a.y));
}

/// Rounding may have put a corner just across an edge, so that the front would leak out of the
/// region. A triangle of no width takes the edge through that corner. Returns whether there was
/// such a place.
static bool mend(BrushRegion *region) {
    for (size_t edge = 0; edge < region->edges.count; edge++) {
        BASE_EACH (other, &region->edges) {
            if (grazes(region, other->from, region->edges.items[edge])) {
                add_triangle(region, edge, other->from);
                return true;
            }
        }
    }
    return false;
}

/// What is left by now is only specks. Each step joins two edges, until none remain.
static void close_remainder(BrushRegion *region) {
    while (region->edges.count) {
        const BrushEdge *edges = region->edges.items;
        size_t next = 1;
        while (next < region->edges.count && edges[next].from != edges[0].to) {
            next++;
        }
        BASE_ASSERT(next < region->edges.count);
        add_triangle(region, 0, edges[next].to);
    }
}

void brush_region_triangulate(BrushRegion *region) {
    region->triangles.count = 0;
    // No sound region needs this many triangles.
    size_t allowed = 4 * region->edges.count;
    while (allowed && mend(region)) {
        allowed--;
    }
    advance(region, allowed);
    close_remainder(region);
}

void brush_region_free(BrushRegion *region) {
    base_array_free(&region->corners);
    base_array_free(&region->edges);
    base_array_free(&region->triangles);
    base_array_free(&region->scores);
}
