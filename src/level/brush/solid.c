/// Shapes are described in their unit cube, placed in double precision, and rounded once. Faces
/// that are meant to meet differ only by a float's noise, so they round to the very same plane.
#include "level/brush/solid.h"

#include "base/hash.h"

/// In units. A piece's box is wider than rounding can make the piece, but at a needle's point.
enum { BOX_MARGIN = 16 };
/// Every number up to this divides BRUSH_NORMAL.
enum { MOST_SIMPLE_PARTS = 16 };
/// In cubic metres, of a brush's box when each side is counted as at least this many metres.
#define MOST_VOLUME 2.7e8
#define LEAST_COUNTED_SIDE 16.0

typedef struct Triple {
    double at[3];
} Triple;

typedef struct Maker {
    BrushSolid *solid;
    const SceneBrush *brush;
    double axes[3][3], origin[3], size[3];
    bool is_aligned; ///< Each of its axes lies along one of its parent's.
} Maker;

static void find_axes(Maker *maker, const float rotation[4]) {
    double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    double length = x * x + y * y + z * z + w * w, s = length > 0 ? 2 / length : 0;
    double axes[3][3] = {{1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)},
                         {s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x)},
                         {s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y)}};
    maker->is_aligned = true;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            // No quaternion of floats holds a quarter turn exactly.
            bool is_whole = fabs(axes[i][j] - round(axes[i][j])) < 2e-6;
            maker->axes[i][j] = is_whole ? round(axes[i][j]) : axes[i][j];
            maker->solid->axes.raw[i][j] = (float)maker->axes[i][j];
            maker->is_aligned = maker->is_aligned && is_whole;
        }
    }
}

/// In units.
static Triple place(const Maker *maker, Triple local) {
    Triple placed;
    for (int i = 0; i < 3; i++) {
        double sum = maker->origin[i];
        for (int j = 0; j < 3; j++) {
            sum += maker->axes[j][i] * local.at[j] * maker->size[j];
        }
        placed.at[i] = sum * BRUSH_UNITS;
    }
    return placed;
}

static bool is_axial(const BrushPlane *plane) {
    return !plane->normal[0] + !plane->normal[1] + !plane->normal[2] == 2;
}

/// `direction`'s largest component is 1. If the others are simple fractions, as on a grid, the
/// normal is exactly that, and this returns a number that divides its components. Otherwise zero.
static int64_t round_normal(const double direction[3], int64_t normal[3]) {
    for (int64_t parts = 1; parts <= MOST_SIMPLE_PARTS; parts++) {
        bool is_simple = true;
        for (int i = 0; i < 3 && is_simple; i++) {
            double scaled = direction[i] * (double)parts;
            is_simple = fabs(scaled - round(scaled)) < 3e-6 * (double)parts;
            normal[i] = llround(scaled) * (BRUSH_NORMAL / parts);
        }
        if (is_simple) {
            return BRUSH_NORMAL / parts;
        }
    }
    for (int i = 0; i < 3; i++) {
        normal[i] = llround(direction[i] * BRUSH_NORMAL);
    }
    return 0;
}

/// A side of an upright shape goes exactly through `point`, which is a corner. Any other plane has
/// its distance from the origin rounded, which is the same from whichever of its points it is
/// measured. With a simple normal, that gives the nearest plane through whole units.
static void add_side(Maker *maker, uint32_t surface, Triple normal, Triple point) {
    double turned[3] = {0}, largest = 0;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            turned[i] += maker->axes[j][i] * normal.at[j] / maker->size[j];
        }
        largest = fmax(largest, fabs(turned[i]));
    }
    BrushPlane plane = {0};
    int64_t divisor = round_normal(
        (double[]){turned[0] / largest, turned[1] / largest, turned[2] / largest}, plane.normal);
    double length = 0, distance = 0;
    point = place(maker, point);
    for (int i = 0; i < 3; i++) {
        plane.offset -= plane.normal[i] * llround(point.at[i]);
        length += (double)(plane.normal[i] * plane.normal[i]);
        distance += (double)plane.normal[i] * point.at[i];
    }
    if (!is_axial(&plane) && (!maker->is_aligned || surface >= SCENE_FIRST_CLIP)) {
        double step = divisor ? (double)divisor : 2 * sqrt(length);
        plane.offset = -llround(round(distance / step) * step);
    }
    base_array_push(&maker->solid->sides, (BrushSide){plane, surface});
}

/// `sides` has a bit for each that is wanted.
static void add_box_sides(Maker *maker, Triple min, Triple max, unsigned sides) {
    for (uint32_t side = 0; side < 6; side++) {
        Triple normal = {{0}}, point = {{0}};
        normal.at[side / 2] = side % 2 ? -1 : 1;
        point.at[side / 2] = (side % 2 ? min : max).at[side / 2];
        if (sides >> side & 1) {
            add_side(maker, side, normal, point);
        }
    }
}

static double reach_of(Triple point) {
    return fmax(fabs(point.at[0]), fmax(fabs(point.at[1]), fabs(point.at[2])));
}

/// Latitude is in radians, and `turn` in sides.
static Triple on_ball(double turn, uint32_t sides, double latitude) {
    double angle = 2 * GLM_PI * turn / sides, radius = cos(latitude) / 2;
    return (Triple){{radius * cos(angle), sin(latitude) / 2, radius * sin(angle)}};
}

/// The facets between two latitudes, or with none between them, a cylinder's.
static void add_ring(Maker *maker, uint32_t sides, double low, double high) {
    for (uint32_t i = 0; i < sides; i++) {
        Triple normal = on_ball(i + 0.5, sides, (low + high) / 2);
        normal.at[1] *= cos(GLM_PI / sides);
        // Through the corner that is nearest the unit cube, so that the shape touches it exactly.
        Triple point = {{0}};
        for (uint32_t corner = 0; corner < 4; corner++) {
            Triple each = on_ball(i + corner % 2, sides, corner / 2 ? high : low);
            point = reach_of(each) > reach_of(point) + 1e-9 ? each : point;
        }
        add_side(maker, 0, normal, point);
    }
}

static void add_shape(Maker *maker, Triple min, Triple max) {
    enum { ALL = 0x3f, TOP = 1 << 2, BOTTOM = 1 << 3, FRONT = 1 << 4 };
    uint32_t sides = BASE_CLAMP(maker->brush->sides, 3, SCENE_MOST_SIDES);
    switch (maker->solid->brush.shape) {
    case SCENE_BRUSH_CYLINDER:
        add_box_sides(maker, min, max, TOP | BOTTOM);
        add_ring(maker, sides, 0, 0);
        break;
    case SCENE_BRUSH_SPHERE:
        for (uint32_t ring = 0, rings = 2 * BASE_MAX(sides / 4, 1); ring < rings; ring++) {
            add_ring(maker, sides, GLM_PI * ring / rings - GLM_PI_2,
                     GLM_PI * (ring + 1) / rings - GLM_PI_2);
        }
        break;
    case SCENE_BRUSH_PYRAMID:
        add_box_sides(maker, min, max, BOTTOM);
        add_side(maker, 0, (Triple){{2, 1, 0}}, (Triple){{0, 0.5, 0}});
        add_side(maker, 1, (Triple){{-2, 1, 0}}, (Triple){{0, 0.5, 0}});
        add_side(maker, 4, (Triple){{0, 1, 2}}, (Triple){{0, 0.5, 0}});
        add_side(maker, 5, (Triple){{0, 1, -2}}, (Triple){{0, 0.5, 0}});
        break;
    case SCENE_BRUSH_WEDGE:
        add_box_sides(maker, min, max, ALL & ~(TOP | FRONT));
        add_side(maker, 2, (Triple){{0, 1, 1}}, (Triple){{0, 0.5, -0.5}});
        break;
    case SCENE_BRUSH_BOX:
    case SCENE_BRUSH_STAIRS:
    case SCENE_BRUSH_PLANE:
    case SCENE_BRUSH_SHAPE_COUNT:
        add_box_sides(maker, min, max, ALL);
        break;
    }
}

static void add_clips(Maker *maker) {
    const float *clip = orr_blob_data(maker->brush->clips);
    for (uint32_t i = 0; i < scene_brush_clip_count(maker->brush); i++, clip += 4) {
        Triple normal = {{clip[0], clip[1], clip[2]}}, point;
        double length = hypot(hypot(normal.at[0], normal.at[1]), normal.at[2]);
        if (!(length > 0) || !isfinite(length) || !isfinite(clip[3])) {
            continue;
        }
        // Further off than this, a plane misses the unit cube just the same.
        double distance = BASE_CLAMP(-clip[3] / length, -0.9, 0.9);
        for (int j = 0; j < 3; j++) {
            point.at[j] = normal.at[j] / length * distance;
        }
        add_side(maker, SCENE_FIRST_CLIP + i, normal, point);
    }
}

/// Returns false if it is out of reach.
static bool find_box(const Maker *maker, Triple min, Triple max, BrushBox *box) {
    *box = BRUSH_NOWHERE;
    for (int corner = 0; corner < 8; corner++) {
        Triple point =
            place(maker, (Triple){{(corner & 1 ? max : min).at[0], (corner & 2 ? max : min).at[1],
                                   (corner & 4 ? max : min).at[2]}});
        for (int i = 0; i < 3; i++) {
            if (!(fabs(point.at[i]) <= (double)BRUSH_REACH * BRUSH_UNITS)) {
                return false;
            }
            box->min[i] = BASE_MIN(box->min[i], (int32_t)lround(point.at[i]) - BOX_MARGIN);
            box->max[i] = BASE_MAX(box->max[i], (int32_t)lround(point.at[i]) + BOX_MARGIN);
        }
    }
    double volume = 1;
    for (int i = 0; i < 3; i++) {
        volume *= fmax((double)(box->max[i] - box->min[i]) / BRUSH_UNITS, LEAST_COUNTED_SIDE);
    }
    return volume <= MOST_VOLUME;
}

static void add_piece(Maker *maker, Triple min, Triple max) {
    BrushSolid *solid = maker->solid;
    BrushPiece piece = {solid->sides.count};
    find_box(maker, min, max, &piece.box);
    add_shape(maker, min, max);
    bool is_block = true;
    for (size_t i = piece.first_side; i < solid->sides.count; i++) {
        is_block = is_block && is_axial(&solid->sides.items[i].plane);
    }
    add_clips(maker);
    for (int side = 0; side < 6 && !is_block; side++) {
        base_array_push(&solid->sides,
                        (BrushSide){brush_box_side(&piece.box, side), (uint32_t)side});
    }
    piece.side_count = solid->sides.count - piece.first_side;
    base_array_push(&solid->pieces, piece);
    brush_box_include(&solid->box, &piece.box);
}

BrushSolid brush_solid_make(const SceneBrush *brush, const SceneTransform *transform) {
    BrushSolid solid = {*brush};
    solid.brush.clips = NULL;
    solid.brush.shape = BASE_MIN(brush->shape, SCENE_BRUSH_PLANE);
    solid.brush.operation = BASE_MIN(brush->operation, SCENE_INTERSECT);
    Maker maker = {&solid, brush};
    find_axes(&maker, transform->rotation);
    bool is_flat = false;
    for (int i = 0; i < 3; i++) {
        maker.origin[i] = solid.origin.raw[i] = transform->translation[i];
        maker.size[i] = solid.size.raw[i] = transform->scale[i];
        is_flat = is_flat || fabs(maker.size[i]) * BRUSH_UNITS < 1;
    }
    double half_height = scene_brush_half_size(brush).y;
    Triple min = {{-0.5, -half_height, -0.5}}, max = {{0.5, half_height, 0.5}};
    solid.out_of_reach = !find_box(&maker, min, max, &solid.box);
    uint32_t steps =
        brush->shape == SCENE_BRUSH_STAIRS ? BASE_CLAMP(brush->steps, 1, SCENE_MOST_STEPS) : 1;
    for (uint32_t i = 0; i < steps && !is_flat && !solid.out_of_reach; i++) {
        min.at[2] = 0.5 - (double)(i + 1) / steps;
        max.at[2] = 0.5 - (double)i / steps;
        max.at[1] = half_height * (2.0 * (i + 1) / steps - 1);
        add_piece(&maker, min, max);
    }
    solid.stamp = solid.brush.operation;
    BASE_EACH (side, &solid.sides) {
        solid.stamp = base_hash(&side->plane, sizeof side->plane, solid.stamp + side->surface);
    }
    return solid;
}

void brush_solid_free(BrushSolid *solid) {
    base_array_free(&solid->sides);
    base_array_free(&solid->pieces);
    base_array_free(&solid->facets);
    base_array_free(&solid->corners);
}

vec3s brush_side_normal(const BrushSide *side) {
    const int64_t *normal = side->plane.normal;
    double length =
        sqrt((double)(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]));
    return (vec3s){{(float)((double)normal[0] / length), (float)((double)normal[1] / length),
                    (float)((double)normal[2] / length)}};
}

bool brush_side_is_round(const BrushSolid *solid, const BrushSide *side) {
    return side->surface == 0 &&
           (solid->brush.shape == SCENE_BRUSH_CYLINDER || solid->brush.shape == SCENE_BRUSH_SPHERE);
}
