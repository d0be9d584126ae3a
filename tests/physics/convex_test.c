#include "base/math.h"
#include "physics/convex.h"
#include "support/test.h"

#include <string.h>

static void add_quad(PhysicsPoints *corners, vec3s a, vec3s b, vec3s c, vec3s d) {
    const vec3s order[] = {a, b, c, a, c, d};
    for (size_t i = 0; i < ORR_COUNT(order); i++) {
        base_array_push(corners, order[i]);
    }
}

static bool is_solid(const char *const *rows, int count, const int cell[3]) {
    return cell[2] == 0 && cell[1] >= 0 && cell[1] < count && cell[0] >= 0 &&
           cell[0] < (int)strlen(rows[cell[1]]) && rows[cell[1]][cell[0]] == '#';
}

/// The skin of a slab of unit cubes, turned so that no face lies along an axis.
static PhysicsPoints slab(const char *const *rows, int count) {
    PhysicsPoints corners = {0};
    for (int i = 0; i < count * 8 * 6; i++) {
        int axis = i % 3, side = i / 3 % 2, cell[3] = {i / 6 % 8, i / 48, 0};
        int beyond[3] = {cell[0], cell[1], 0};
        beyond[axis] += side ? 1 : -1;
        if (is_solid(rows, count, cell) && !is_solid(rows, count, beyond)) {
            vec3s quad[4];
            for (int j = 0; j < 4; j++) {
                quad[j] = (vec3s){{(float)cell[0], (float)cell[1], 0}};
                quad[j].raw[axis] += (float)side;
                quad[j].raw[(axis + 2 - side) % 3] += (float)(j == 1 || j == 2);
                quad[j].raw[(axis + 1 + side) % 3] += (float)(j >= 2);
                quad[j] = glms_vec3_rotate(quad[j], 0.7f, (vec3s){{1, 2, 3}});
            }
            add_quad(&corners, quad[0], quad[1], quad[2], quad[3]);
        }
    }
    return corners;
}

static float total_volume(const PhysicsHulls *hulls) {
    float volume = 0;
    BASE_EACH (hull, hulls) {
        for (const vec3s *at = hull->items; at < hull->items + hull->count; at += 3) {
            volume += glms_vec3_dot(at[0], glms_vec3_cross(at[1], at[2])) / 6;
        }
    }
    return volume;
}

static bool is_held(const PhysicsHulls *hulls, vec3s point) {
    BASE_EACH (hull, hulls) {
        bool is_inside = true;
        for (const vec3s *at = hull->items; is_inside && at < hull->items + hull->count; at += 3) {
            vec3s normal =
                glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
            is_inside = glms_vec3_dot(normal, glms_vec3_sub(point, at[0])) <=
                        2e-3f * glms_vec3_norm(normal) + 1e-6f;
        }
        if (is_inside) {
            return true;
        }
    }
    return false;
}

TEST(shapes_with_flat_faces_break_exactly) {
    static const struct {
        const char *rows[3];
        size_t hulls;
        float volume;
    } shapes[] = {
        {{"###", "###", "###"}, 1, 9},        {{"###", "#", "#"}, 2, 5},
        {{"#####", "## ##", "## ##"}, 3, 13}, {{"###", "# #", "###"}, 4, 8},
        {{"###", "##", "#"}, 3, 6},           {{"#  #", "#  #", "#  #"}, 2, 6},
    };
    for (size_t i = 0; i < ORR_COUNT(shapes); i++) {
        PhysicsPoints corners = slab(shapes[i].rows, 3);
        PhysicsHulls hulls =
            physics_break_convex(&(PhysicsBreakDesc){corners.items, corners.count});
        assert_float_equal(total_volume(&hulls), shapes[i].volume, 0.02);
        assert_int_equal(hulls.count, shapes[i].hulls);
        physics_hulls_free(&hulls);
        base_array_free(&corners);
    }
}

static vec3s on_torus(int around, int through) {
    float a = GLM_PIf * (float)(around % 100) / 50, b = GLM_PIf * (float)(through % 50) / 25;
    return (vec3s){
        {(1 + 0.3f * cosf(b)) * cosf(a), 0.3f * sinf(b), (1 + 0.3f * cosf(b)) * sinf(a)}};
}

TEST(a_torus_is_covered_and_keeps_its_hole) {
    PhysicsPoints corners = {0};
    for (int i = 0; i < 100 * 50; i++) {
        int a = i / 50, b = i % 50;
        add_quad(&corners, on_torus(a, b), on_torus(a, b + 1), on_torus(a + 1, b + 1),
                 on_torus(a + 1, b));
    }
    PhysicsHulls hulls = physics_break_convex(&(PhysicsBreakDesc){corners.items, corners.count});
    assert_in_range(hulls.count, 8, 16);
    assert_float_equal(total_volume(&hulls) / (2 * GLM_PIf * GLM_PIf * 0.09f), 1.03f, 0.05f);
    for (size_t i = 0; i < corners.count; i += 97) {
        assert_true(is_held(&hulls, corners.items[i]));
        assert_false(is_held(&hulls, glms_vec3_scale_as(corners.items[i], 0.6f)));
    }
    physics_hulls_free(&hulls);
    base_array_free(&corners);
}

TEST(a_sheet_is_one_hull_and_a_point_is_none) {
    PhysicsPoints corners = {0};
    add_quad(&corners, GLMS_VEC3_ZERO, GLMS_ZUP, (vec3s){{1, 0, 1}}, GLMS_XUP);
    PhysicsHulls hulls = physics_break_convex(&(PhysicsBreakDesc){corners.items, corners.count});
    assert_int_equal(hulls.count, 1);
    physics_hulls_free(&hulls);
    vec3s point[3] = {0};
    assert_int_equal(physics_break_convex(&(PhysicsBreakDesc){point, 3}).count, 0);
    assert_int_equal(physics_break_convex(&(PhysicsBreakDesc){0}).count, 0);
    base_array_free(&corners);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_with_flat_faces_break_exactly),
        cmocka_unit_test(a_torus_is_covered_and_keeps_its_hole),
        cmocka_unit_test(a_sheet_is_one_hull_and_a_point_is_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
