/// Random brushes against an account of them that shares no code with the generator.
/// ORRERY_BRUSH_SEEDS runs more of them.
#include "base/math.h"
#include "desk.h"
#include "solid.h"

#include "base/hash.h"
#include "edit/brushes.h"
#include "level/brush/triangulate.h"
#include "scene/transform.h"

#include <stdlib.h>

/// A point nearer than this to a brush's boundary may fall on either side, in metres.
#define DOUBT 0.003f

typedef enum Layout { ON_GRID, ON_TENTHS, ROTATED, MIXED } Layout;

typedef struct Trial {
    Desk *desk;
    uint64_t seed, random;
    Layout layout;
    vec3s centre;
    Triangles triangles;
} Trial;

static float between(Trial *trial, float low, float high) {
    return base_random_between(&trial->random, low, high);
}

static uint32_t below(Trial *trial, size_t limit) {
    return base_random_below(&trial->random, limit);
}

static SceneTransform random_transform(Trial *trial) {
    bool is_free = trial->layout == ROTATED || (trial->layout == MIXED && below(trial, 2));
    float step = trial->layout == ON_TENTHS ? 0.7f : 1;
    versors turn = glms_quat_identity();
    vec3s size, position;
    for (int i = 0; i < 3; i++) {
        vec3s axis = {{i == 0, i == 1, i == 2}};
        float angle = trial->layout == ROTATED ? between(trial, 0, 7)
                      : is_free                ? (float)below(trial, 8) * GLM_PIf / 4
                                               : (float)below(trial, 4) * GLM_PIf / 2;
        turn = glms_quat_mul(turn, glms_quatv(angle, axis));
        size.raw[i] = trial->layout == ROTATED ? between(trial, 0.5f, 4)
                                               : step * (float)(1 + below(trial, 4));
    }
    vec3s extent = glms_vec3_abs(glms_quat_rotatev(turn, size));
    for (int i = 0; i < 3; i++) {
        float corner = step * ((float)below(trial, 3) - 2);
        position.raw[i] =
            trial->centre.raw[i] + (trial->layout == ROTATED ? between(trial, -1.5f, 1.5f)
                                    : is_free                ? corner + 1
                                                             : corner + extent.raw[i] / 2);
    }
    size.x *= below(trial, 8) ? 1 : -1;
    return (SceneTransform){{position.x, position.y, position.z},
                            {turn.x, turn.y, turn.z, turn.w},
                            {size.x, size.y, size.z}};
}

static void add_brush(Trial *trial, bool adds) {
    EditNewBrush made = {SCENE_DEFAULT_BRUSH, random_transform(trial)};
    uint32_t choice = adds ? 0 : below(trial, 16);
    made.brush.shape = below(trial, 3) ? below(trial, SCENE_BRUSH_SHAPE_COUNT) : SCENE_BRUSH_BOX;
    made.brush.operation = choice < 9 ? SCENE_ADD : choice < 15 ? SCENE_SUBTRACT : SCENE_INTERSECT;
    made.brush.sides = 3 + below(trial, 10);
    made.brush.steps = 1 + below(trial, 6);
    made.brush.smooth = false;
    EditCommand command = edit_brush_create(&made);
    desk_execute(trial->desk, &command);
}

/// Beyond the nearest side of a regular polygon, seen from above, as a share of its radius.
static float round_reach(vec3s p, uint32_t sides) {
    float slice = 2 * GLM_PIf / (float)sides;
    float aside = fmodf(atan2f(p.z, p.x) + 2 * GLM_PIf, slice) - slice / 2;
    return hypotf(p.x, p.z) * cosf(aside) / cosf(slice / 2);
}

static bool shape_contains(const SceneBrush *brush, vec3s p) {
    vec3s size = glms_vec3_abs(p);
    float slice = GLM_PIf / (float)(2 * BASE_MAX(brush->sides / 4, 1));
    float out = round_reach(p, brush->sides), steps = (float)brush->steps;
    if (glms_vec3_max(size) > 0.5f) {
        return false;
    }
    switch (brush->shape) {
    case SCENE_BRUSH_CYLINDER:
        return out < 0.5f;
    case SCENE_BRUSH_SPHERE:
        return hypotf(out, p.y) * cosf(fmodf(atan2f(size.y, out), slice) - slice / 2) <
               0.5f * cosf(slice / 2);
    case SCENE_BRUSH_PYRAMID:
        return fmaxf(size.x, size.z) < (0.5f - p.y) / 2;
    case SCENE_BRUSH_WEDGE:
        return p.y < -p.z;
    case SCENE_BRUSH_STAIRS:
        return p.y + 0.5f < ceilf((0.5f - p.z) * steps) / steps;
    case SCENE_BRUSH_PLANE:
        return size.y < SCENE_PLANE_THICKNESS / 2;
    case SCENE_BRUSH_BOX:
    case SCENE_BRUSH_SHAPE_COUNT:
        break;
    }
    return true;
}

/// `insides` gets a bit for each brush that the point is in.
static bool is_solid(const OrrWorld *world, vec3s point, uint64_t *insides) {
    bool solid = false;
    *insides = 0;
    for (OrrEntity node = orr_entity_first_child(world, scene_active(world)); node.index;
         node = orr_entity_next_sibling(world, node)) {
        const SceneBrush *brush = orr_entity_get(world, node, SCENE_BRUSH);
        const SceneShown *shown = orr_entity_get(world, node, SCENE_SHOWN);
        if (!brush || !shown->shown) {
            continue;
        }
        vec3s own = glms_mat4_mulv3(glms_mat4_inv(scene_world_matrix(world, node)), point, 1);
        bool inside = shape_contains(brush, own);
        const vec4s *clips = orr_blob_data(brush->clips);
        for (size_t i = 0; i < scene_brush_clip_count(brush); i++) {
            inside = inside && glms_vec4_dot(clips[i], glms_vec4(own, 1)) < 0;
        }
        *insides = *insides << 1 | inside;
        solid = brush->operation == SCENE_ADD        ? solid || inside
                : brush->operation == SCENE_SUBTRACT ? solid && !inside
                                                     : solid && inside;
    }
    return solid;
}

/// Returns whether the point was clear enough of the surface to be checked. Turned faces that meet
/// may leave a hairline, so among those it must be clear of every brush's boundary.
static bool check_point(const Trial *trial, vec3s point) {
    uint64_t insides, nearby;
    bool solid = is_solid(trial->desk->world, point, &insides);
    for (int corner = 0; corner < 8; corner++) {
        vec3s nudge = {{corner & 1 ? DOUBT : -DOUBT, corner & 2 ? DOUBT : -DOUBT,
                        corner & 4 ? DOUBT : -DOUBT}};
        if (is_solid(trial->desk->world, glms_vec3_add(point, nudge), &nearby) != solid ||
            (trial->layout >= ROTATED && nearby != insides)) {
            return false;
        }
    }
    double winding = solid_winding(&trial->triangles, point);
    if (fabs(winding - solid) > 1e-3) {
        fail_msg("seed %u: the winding at %g %g %g is %g, not %d", (unsigned)trial->seed,
                 (double)point.x, (double)point.y, (double)point.z, winding, solid);
    }
    return true;
}

static void check(Trial *trial, int samples) {
    const Triangles *triangles = &trial->triangles;
    solid_gather(trial->desk->world, SOLID_DRAWN, &trial->triangles);
    if (!solid_is_closed(triangles)) {
        fail_msg("seed %u: it isn't closed", (unsigned)trial->seed);
    }
    // Triangles that overlapped and cancelled would pass the other checks.
    BASE_EACH (triangle, triangles) {
        const vec3s *at = triangle->corners;
        vec3s area = glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
        if (glms_vec3_dot(area, triangle->normals[0]) < -2e-5f) {
            fail_msg("seed %u: a triangle of %g m2 is inside out", (unsigned)trial->seed,
                     (double)glms_vec3_norm(area) / 2);
        }
    }
    int checked = 0;
    for (int i = 0; i < samples; i++) {
        vec3s point = {{between(trial, -3, 3), between(trial, -3, 3), between(trial, -3, 3)}};
        point = glms_vec3_add(point, trial->centre);
        if (i % 2 && triangles->count) { // Half are just off the surface, where mistakes would be.
            const Triangle *near = &triangles->items[below(trial, triangles->count)];
            point = glms_vec3_center(near->corners[0],
                                     glms_vec3_center(near->corners[1], near->corners[2]));
            point = glms_vec3_add(
                point, glms_vec3_scale(near->normals[0], i % 4 == 1 ? 0.0317f : -0.0317f));
        }
        // Off the plane of a hairline, which ends in points too sharp for check_point to notice.
        for (int axis = 0; axis < 3 && trial->layout >= ROTATED; axis++) {
            point.raw[axis] += between(trial, -0.01f, 0.01f);
        }
        checked += check_point(trial, point);
    }
    assert_true(checked > samples / 3);
}

static OrrEntity random_brush(Trial *trial) {
    const OrrWorld *world = trial->desk->world;
    OrrEntity scene = scene_active(world), node = orr_entity_last_child(world, scene);
    for (uint32_t i = below(trial, orr_entity_child_count(world, scene)); i > 0; i--) {
        OrrEntity before = orr_entity_previous_sibling(world, node);
        node = orr_entity_get(world, before, SCENE_BRUSH) ? before : node;
    }
    return node;
}

/// Some of these are refused, which must leave things as they were.
static void edit_at_random(Trial *trial) {
    OrrEntity brush = random_brush(trial);
    SceneTransform transform = random_transform(trial);
    EditPush push = {below(trial, 7), (float)below(trial, 4) - 1.5f};
    EditClip clip = {{{(float)below(trial, 3) - 1, (float)below(trial, 3) - 1, 1}},
                     trial->centre,
                     below(trial, 2)};
    const EditCommand commands[] = {
        {EDIT_TRANSFORM, &brush, 1, .value = &transform},
        {EDIT_DELETE, &brush, 1},
        {EDIT_DUPLICATE, &brush, 1},
        {EDIT_REPARENT, &brush, 1, .before = random_brush(trial)},
        {EDIT_SET_VISIBLE, &brush, 1, .on = below(trial, 2)},
        {EDIT_UNDO},
        edit_brush_push(&brush, &push),
        edit_brush_clip(&brush, 1, &clip),
    };
    edit_execute(trial->desk->document, &commands[below(trial, ORR_COUNT(commands))],
                 &trial->desk->error);
}

/// Builds the same brushes in a world that has never had any.
static uint64_t hash_from_scratch(const OrrWorld *source) {
    OrrWorld *world = world_create(&(WorldDesc){orr_world_registry(source)});
    scene_create_root(world);
    OrrEntity scene = scene_create_scene(world, "Scene");
    for (OrrEntity node = orr_entity_first_child(source, scene_active(source)); node.index;
         node = orr_entity_next_sibling(source, node)) {
        const SceneShown *shown = orr_entity_get(source, node, SCENE_SHOWN);
        if (shown->shown && orr_entity_get(source, node, SCENE_BRUSH)) {
            OrrEntity copy = scene_create_node(world, scene, NULL);
            orr_entity_set(world, copy, SCENE_TRANSFORM,
                           orr_entity_get(source, node, SCENE_TRANSFORM));
            orr_entity_set(world, copy, SCENE_BRUSH, orr_entity_get(source, node, SCENE_BRUSH));
        }
    }
    Level *level = level_create(world);
    SceneTransforms *transforms = scene_transforms_create(world);
    level_update(level);
    scene_transforms_update(transforms);
    Triangles triangles = {0};
    solid_gather(world, SOLID_DRAWN, &triangles);
    uint64_t hash = solid_hash(&triangles);
    base_array_free(&triangles);
    scene_transforms_destroy(transforms);
    level_destroy(level);
    world_destroy(world);
    return hash;
}

static void run_trials(Layout layout) {
    const char *wanted = getenv("ORRERY_BRUSH_SEEDS");
    for (uint64_t seed = 1; seed <= (wanted ? strtoul(wanted, NULL, 10) : TEST_SEEDS(24)); seed++) {
        Trial trial = {desk_open(NULL), seed, seed * 4 + layout, layout};
        // Every other one is round a point where eight cells meet.
        trial.centre = seed % 2 ? GLMS_VEC3_ZERO : (vec3s){{8, -8, 24}};
        uint64_t empty = desk_hash(trial.desk);
        for (uint32_t i = 0, count = 3 + below(&trial, 8); i < count; i++) {
            add_brush(&trial, i == 0);
        }
        check(&trial, 120);
        for (int i = 0; i < 4; i++) {
            edit_at_random(&trial);
            check(&trial, 24);
        }
        assert_int_equal(solid_hash(&trial.triangles), hash_from_scratch(trial.desk->world));
        desk_execute(trial.desk, &(EditCommand){EDIT_JUMP, .index = 0});
        assert_int_equal(desk_hash(trial.desk), empty);
        base_array_free(&trial.triangles);
        desk_close(trial.desk);
    }
}

TEST(brushes_on_the_grid_are_closed_and_solid_where_they_should_be) {
    run_trials(ON_GRID);
}

TEST(so_are_those_on_a_grid_that_floats_cannot_hold) {
    run_trials(ON_TENTHS);
}

TEST(so_are_rotated_ones) {
    run_trials(ROTATED);
}

TEST(so_are_those_whose_edges_and_corners_meet_at_half_right_angles) {
    run_trials(MIXED);
}

TEST(a_corner_that_rounding_puts_across_an_edge_folds_no_triangle) {
    Trial trial = {desk_open(NULL), .random = 1, .layout = MIXED, .centre = {{8, -8, 24}}};
    desk_run(trial.desk, "%s",
             "brush /a pyramid add; set /a transform.translation 9.5 -6 25;"
             "set /a transform.rotation -0.70710677 0 0.70710677 0; set /a transform.scale 2 4 3;"
             "brush /b box add; set /b transform.translation 8 -8 25; set /b transform.scale 3 1 4;"
             "set /b transform.rotation 0.35355338 -0.85355335 0.35355338 0.1464466;"
             "brush /c pyramid subtract; set /c transform.translation 7 -7 25;"
             "set /c transform.rotation 0.65328145 -0.27059805 0.27059805 0.65328145;"
             "set /c transform.scale 4 2 4");
    check(&trial, 120);
    base_array_free(&trial.triangles);
    desk_close(trial.desk);
}

TEST(nor_do_edges_that_rounding_reverses_or_tangles) {
    const BrushCorner outline[] = {{{0, 0}},        {{9000, 0}},     {{9000, 9000}},
                                   {{-9000, 9000}}, {{-9000, 5000}}, {{0, 5000}},
                                   {{-1, 5000}},    {{0, 5000, 1}},  {{0, -1}}};
    for (size_t first = 0; first < ORR_COUNT(outline); first++) {
        BrushRegion region = {.u = 0, .v = 1};
        for (size_t i = first; i < first + ORR_COUNT(outline); i++) {
            brush_region_add_edge(&region, outline[i % ORR_COUNT(outline)],
                                  outline[(i + 1) % ORR_COUNT(outline)]);
        }
        brush_region_triangulate(&region);
        int64_t covered = 0;
        for (size_t i = 0; i < region.triangles.count; i += 3) {
            const uint32_t *corners = region.triangles.items + i;
            const int64_t *a = region.corners.items[corners[0]].at;
            const int64_t *b = region.corners.items[corners[1]].at;
            const int64_t *c = region.corners.items[corners[2]].at;
            covered += llabs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
        }
        assert_in_range(covered, 9000 * 13000, 9000 * 13000 + 20000);
        brush_region_free(&region);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brushes_on_the_grid_are_closed_and_solid_where_they_should_be),
        cmocka_unit_test(so_are_those_on_a_grid_that_floats_cannot_hold),
        cmocka_unit_test(so_are_rotated_ones),
        cmocka_unit_test(so_are_those_whose_edges_and_corners_meet_at_half_right_angles),
        cmocka_unit_test(a_corner_that_rounding_puts_across_an_edge_folds_no_triangle),
        cmocka_unit_test(nor_do_edges_that_rounding_reverses_or_tangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
