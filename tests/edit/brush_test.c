#include "base/math.h"
#include "desk.h"
#include "solid.h"

#include "edit/brushes.h"
#include "edit/level.h"

#define assert_near(value, expected) assert_float_equal(value, expected, 2e-4)

static Triangles triangles;

static const Triangles *drawn(const Desk *desk) {
    solid_gather(desk->world, SOLID_DRAWN, &triangles);
    return &triangles;
}

static const Triangles *colliding(const Desk *desk) {
    solid_gather(desk->world, SOLID_COLLIDING, &triangles);
    return &triangles;
}

static double volume(const Desk *desk) {
    assert_true(solid_is_closed(drawn(desk)));
    return solid_volume(&triangles);
}

static void place(Desk *desk, const char *path, const char *kind, const char *at,
                  const char *size) {
    desk_run(desk, "brush %s %s; set %s transform.translation %s; set %s transform.scale %s", path,
             kind, path, at, path, size);
}

/// A wall of 4 by 3 by 1 metres with a doorway of 1 by 2, under /house.
static Desk *open_wall(void) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /house");
    place(desk, "/house/wall", "box add", "0 1.5 0", "4 3 1");
    place(desk, "/house/door", "box subtract", "0 1 0", "1 2 1");
    return desk;
}

static vec2s uv_at(const Desk *desk, vec3s normal, vec3s corner) {
    const Triangles *all = drawn(desk);
    BASE_EACH (triangle, all) {
        for (int i = 0; i < 3; i++) {
            if (glms_vec3_distance(triangle->corners[i], corner) < 1e-3f &&
                glms_vec3_distance(triangle->normals[i], normal) < 1e-3f) {
                return triangle->uvs[i];
            }
        }
    }
    fail_msg("no face has that corner");
    return GLMS_VEC2_ZERO;
}

static void assert_uv(const Desk *desk, vec3s corner, float u, float v) {
    vec2s uv = uv_at(desk, GLMS_ZUP, corner);
    assert_near(uv.x, u);
    assert_near(uv.y, v);
}

TEST(each_shape_has_its_volume_and_fills_the_unit_cube) {
    const double volumes[] = {1, 2 * sin(GLM_PI / 8), 0.49070, 1.0 / 3, 0.5, 0.5625, 0.01};
    for (int shape = 0; shape < SCENE_BRUSH_SHAPE_COUNT; shape++) {
        Desk *desk = desk_open(NULL);
        desk_run(desk, "brush /a %s add", scene_brush_shapes[shape]);
        assert_float_equal(volume(desk), volumes[shape], 1e-3);
        SceneBounds bounds = scene_tree_bounds(desk->world, scene_active(desk->world));
        assert_near(bounds.min.x, -0.5);
        assert_near(bounds.max.z, 0.5);
        assert_near(bounds.max.y, shape == SCENE_BRUSH_PLANE ? 0.005f : 0.5f);
        desk_close(desk);
    }
}

TEST(faces_that_meet_leave_no_skin_gap_or_double) {
    Desk *desk = open_wall();
    assert_near(volume(desk), 10);
    assert_true(solid_area(drawn(desk)) == 38);
    assert_near(solid_volume(colliding(desk)), 10);
    place(desk, "/house/plug", "box add", "0 1 0", "1 2 1");
    assert_near(volume(desk), 12);
    assert_true(solid_area(drawn(desk)) == 38);
    desk_run(desk, "delete /house");

    place(desk, "/a", "box add", "0.15 0 0", "0.3 1 1");
    place(desk, "/b", "box add", "0.65 0 0", "0.7 1 1");
    assert_float_equal(solid_area(drawn(desk)), 6, 1e-6);
    desk_run(desk, "delete /a /b");

    place(desk, "/a", "wedge add", "0 0 0", "1 1 3");
    place(desk, "/b", "wedge add", "0 0 0", "1 1 3");
    desk_run(desk, "set /b transform.rotation 1 0 0 0");
    assert_float_equal(solid_area(drawn(desk)), 14, 1e-6);
    desk_run(desk, "set /b brush.shape box; clip /b 0 0.5 -1.5 0 -3 -1");
    assert_float_equal(solid_area(drawn(desk)), 14, 1e-6);
    desk_run(desk, "duplicate /a /b; set /a.001 brush.operation subtract");
    desk_run(desk, "set /b.001 brush.operation subtract");
    assert_int_equal(drawn(desk)->count, 0);
    assert_int_equal(desk_library_size(desk, SCENE_MODELS), 0);
    desk_close(desk);
}

TEST(siblings_combine_in_order_and_no_others_do) {
    Desk *desk = open_wall();
    desk_run(desk, "reorder /house/door /house/wall");
    assert_near(volume(desk), 12);
    desk_run(desk, "undo; reparent /house/door /");
    assert_near(volume(desk), 12);
    desk_run(desk, "undo; set /house/door brush.operation intersect");
    assert_near(volume(desk), 2);
    desk_run(desk, "set /house/door transform.translation 100 0 0");
    assert_near(volume(desk), 0);
    desk_run(desk, "toggle-visible /house/door");
    assert_near(volume(desk), 12);
    desk_close(desk);
}

TEST(an_edit_carves_only_what_it_touches_and_undo_nothing) {
    Desk *desk = desk_open(NULL);
    for (int i = 0; i < 40; i++) {
        desk_run(desk, "brush /b%d box add; set /b%d transform.translation %d 0 0", i, i,
                 2 * i + 1);
    }
    const Level *level = edit_document_level(desk->document);
    BrushCounts before = brush_counts(level);
    desk_run(desk,
             "set /b7 transform.translation 15.5 0.5 0; create /lamp light; undo; undo; redo");
    assert_int_equal(brush_counts(level).carvings, before.carvings + 1);
    assert_int_equal(brush_counts(level).cells, before.cells + 1);
    desk_close(desk);
}

TEST(a_saved_level_reopens_the_same_with_nothing_to_rebuild) {
    Desk *desk = open_wall();
    desk_run(desk, "create material:brick; surface /house/door top material material:brick");
    desk_run(desk, "surface /house/wall back no-collision on; clip /house/wall 1 3 0 1 1 0");
    desk_run(desk, "save %s", test_path("wall.gltf"));
    Desk *again = desk_open(&(EditDocumentDesc){test_path("wall.gltf")});
    assert_int_equal(desk_hash(again), desk_hash(desk));
    assert_int_equal(brush_counts(edit_document_level(again->document)).carvings, 0);
    desk_run(desk, "push-face /house/door top 0.5");
    desk_run(again, "push-face /house/door top 0.5");
    assert_int_equal(desk_hash(again), desk_hash(desk));
    desk_close(again);
    desk_close(desk);
}

TEST(a_material_that_is_taken_off_a_cell_stays_off_until_a_rebuild) {
    Desk *desk = open_wall();
    desk_run(desk, "set \"mesh:cell 0 0 0/primitive\" primitive.material none");
    desk_run(desk, "save %s", test_path("bare.gltf"));
    Desk *again = desk_open(&(EditDocumentDesc){test_path("bare.gltf")});
    assert_int_equal(desk_hash(again), desk_hash(desk));
    assert_int_equal(drawn(again)->items[0].material.index, 0);
    desk_run(again, "push-face /house/door top 0.5");
    assert_true(orr_entity_alive(again->world, drawn(again)->items[0].material));
    desk_close(again);
    desk_close(desk);
}

TEST(generated_nodes_survive_whatever_is_done_to_them) {
    const char *const scripts[] = {
        "delete \"/house/Brush geometry\"",
        "delete \"/house/Brush geometry/cell 0 0 0\"",
        "duplicate \"/house/Brush geometry\"",
        "duplicate \"/house/Brush geometry/cell 0 0 0\"",
        "reparent \"/house/Brush geometry\" /",
        "reparent \"/house/Brush geometry/cell 0 0 0\" /",
        "set \"/house/Brush geometry\" transform.scale 2 2 2",
        "group \"/house/Brush geometry\" /house/wall /house/door",
        "group /house/wall /house/door",
        "remove \"/house/Brush geometry/cell 0 0 0\" mesh",
        "delete \"mesh:cell 0 0 0\"",
        "delete material:builtin_grid",
        "cut /house; paste",
    };
    Desk *desk = open_wall();
    uint64_t hash = desk_hash(desk);
    size_t position = edit_history_position(desk->history);
    for (size_t i = 0; i < ORR_COUNT(scripts); i++) {
        desk_run(desk, "%s", scripts[i]);
        if (fabs(volume(desk) - 10) > 1e-3 || desk_library_size(desk, SCENE_MODELS) != 1 ||
            !orr_entity_alive(desk->world, triangles.items[0].material)) {
            fail_msg("after %s, the volume is %g in %u models", scripts[i], volume(desk),
                     desk_library_size(desk, SCENE_MODELS));
        }
        desk_execute(desk, &(EditCommand){EDIT_JUMP, .index = position});
        assert_int_equal(desk_hash(desk), hash);
    }
    desk_run(desk, "duplicate /house; delete /house.001/door");
    assert_near(volume(desk), 22);
    desk_close(desk);
}

TEST(a_generated_node_that_becomes_a_brush_is_kept) {
    const char *const scripts[] = {
        "rename \"/Brush geometry\" mine; add /mine brush; delete /b; get /mine brush",
        "rename \"/Brush geometry\" all; rename \"/all/cell 0 0 0\" mine; add /all/mine brush\n"
        "remove /all/mine mesh; delete /b; get /all/mine brush",
    };
    for (size_t i = 0; i < ORR_COUNT(scripts); i++) {
        Desk *desk = desk_open(NULL);
        desk_run(desk, "brush /b box add; %s", scripts[i]);
        assert_near(volume(desk), 1);
        desk_close(desk);
    }
}

TEST(a_holder_that_has_the_index_of_an_old_cell_can_be_deleted) {
    for (int padding = 0; padding < 6; padding++) {
        Desk *desk = desk_open(NULL);
        desk_run(desk, "brush /b box add");
        for (int i = 0; i < padding; i++) {
            desk_run(desk, i % 2 ? "brush /spare box add; undo" : "create /spare; undo");
        }
        desk_run(desk, "group /b; delete \"/Group/Brush geometry\"");
        assert_near(volume(desk), 1);
        desk_close(desk);
    }
}

TEST(a_node_that_borrows_generated_geometry_gets_it_back_when_it_is_made_again) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "brush /b box add; create /copy cube; set /copy mesh.model \"mesh:cell 0 0 0\"");
    uint64_t hash = desk_hash(desk);
    for (int i = 0; i < 2; i++) {
        assert_string_equal(desk_run(desk, "toggle-visible /b; get /copy mesh.model"), "null\n");
        assert_contains(desk_run(desk, "toggle-visible /b; get /copy mesh.model"), "cell 0 0 0");
        desk_run(desk, "undo; undo");
        assert_int_equal(desk_hash(desk), hash);
    }
    desk_close(desk);
}

TEST(water_keeps_its_own_mesh) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /crate cube; create /pond water");
    const char *const scripts[] = {"set /pond mesh.model mesh:builtin_cube", "delete mesh:pond",
                                   "remove /pond mesh"};
    for (size_t i = 0; i < ORR_COUNT(scripts); i++) {
        assert_string_equal(desk_run(desk, "%s; get /pond mesh.model", scripts[i]),
                            "\"mesh:pond\"\n");
        assert_int_equal(desk_library_size(desk, SCENE_MODELS), 2);
    }
    desk_close(desk);
}

TEST(instances_share_a_prefabs_geometry_until_a_brush_is_overridden) {
    Desk *source = open_wall(), *desk = desk_open(NULL);
    const char *prefab = test_path("house.gltf"), *street = test_path("street.gltf");
    desk_run(source, "save %s", prefab);
    desk_run(desk, "instantiate %s /a; instantiate %s /b", prefab, prefab);
    assert_near(volume(desk), 20);
    assert_int_equal(desk_library_size(desk, SCENE_MODELS), 0);
    desk_run(desk, "push-face /a/house/door top 0.5; save %s", street);
    assert_near(volume(desk), 19.5);
    Desk *again = desk_open(&(EditDocumentDesc){street});
    assert_near(volume(again), 19.5);
    assert_string_equal(desk_run(again, "hash"), desk_run(desk, "hash"));
    desk_run(desk, "revert /a");
    assert_near(volume(desk), 20);
    desk_run(desk, "unpack /a; delete /a/house/door");
    assert_near(volume(desk), 22);
    desk_run(source, "make-prefab %s /house", test_path("made.gltf"));
    assert_near(volume(source), 10);
    desk_close(again);
    desk_close(desk);
    desk_close(source);
}

TEST(pushing_moves_one_face_and_clipping_cuts_or_splits) {
    Desk *desk = desk_open(NULL);
    place(desk, "/a", "box add", "1 1 1", "2 2 2");
    desk_run(desk, "clip /a 1 2 0 1 1 0");
    assert_near(volume(desk), 7);
    desk_run(desk, "push-face /a left 1");
    assert_string_equal(desk_run(desk, "get /a transform.translation"), "[0.5,1,1]\n");
    assert_float_equal(volume(desk), 11, 1e-3);
    desk_run(desk, "push-face /a clip1 1");
    assert_near(volume(desk), 12);
    desk_run(desk, "split /a 0.3 0.7 1 3 1 2");
    assert_near(solid_area(drawn(desk)), 32);
    desk_run(desk, "delete /a.001");
    assert_true(volume(desk) < 9);
    assert_contains(desk_refuse(desk, "push-face /a top -2"), "a would be left empty");
    assert_contains(desk_refuse(desk, "clip /a 9 0 0 1 0 0"), "goes through none");
    desk_close(desk);
}

TEST(textures_scale_pan_turn_fit_and_lock) {
    Desk *desk = desk_open(NULL);
    vec3s corner = {{4, 2, 1}};
    place(desk, "/a", "box add", "2.5 1 0", "3 2 2");
    assert_uv(desk, corner, 4, -2);
    desk_run(desk, "surface /a front scale 2 4; surface /a front pan 0.25 0");
    assert_uv(desk, corner, 2.25f, -0.5f);
    desk_run(desk, "surface /a front rotation 90");
    assert_uv(desk, corner, 1.25f, 1);
    desk_run(desk, "surface /a all reset");
    assert_null(orr_entity_get(desk->world, desk_find(desk, "/a"), SCENE_SURFACES));
    desk_run(desk, "surface /a front fit");
    assert_uv(desk, corner, 1, 0);
    assert_uv(desk, (vec3s){{1, 0, 1}}, 0, 1);

    desk_run(desk, "surface /a front lock on; push-face /a left 1");
    assert_uv(desk, corner, 1, 0);
    desk_run(desk, "set /a transform.translation 0 0 0; set /a transform.rotation 0 0 1 1");
    corner = (vec3s){{-1, 2, 1}};
    assert_uv(desk, corner, 1, 0);
    desk_run(desk, "surface /a front lock off");
    assert_uv(desk, corner, 1, 0);
    assert_uv(desk, (vec3s){{1, -2, 1}}, -1.0f / 3, 1);
    desk_close(desk);
}

static size_t count_with(const Desk *desk, const char *material) {
    size_t count = 0;
    const Triangles *all = drawn(desk);
    BASE_EACH (triangle, all) {
        count += orr_entity_equal(triangle->material, desk_find(desk, material));
    }
    return count;
}

TEST(materials_and_flags_apply_face_by_face) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "brush /a box add; create material:red; create material:blue");
    desk_run(desk, "surface /a top,left material material:red");
    assert_int_equal(count_with(desk, "material:builtin_grid"), 8);
    desk_run(desk, "set /a brush.material material:blue");
    assert_int_equal(count_with(desk, "material:red"), 4);
    desk_run(desk, "delete material:red");
    assert_int_equal(count_with(desk, "material:blue"), 12);

    desk_run(desk, "surface /a top invisible on; surface /a left,right no-collision on");
    assert_near(solid_area(drawn(desk)), 5);
    assert_near(solid_area(colliding(desk)), 4);
    desk_run(desk, "surface /a all two-sided on");
    assert_near(solid_area(drawn(desk)), 10);
    assert_near(volume(desk), 0);
    assert_near(solid_area(colliding(desk)), 4);
    desk_run(desk, "surface /a all no-collision on");
    assert_int_equal(colliding(desk)->count, 0);
    desk_close(desk);
}

TEST(bad_words_are_refused_and_impossible_brushes_left_out) {
    Desk *desk = open_wall();
    assert_contains(desk_refuse(desk, "brush /a ball add"), "\"ball\" is not a shape; use box,");
    assert_contains(desk_refuse(desk, "brush /a box cut"), "add, subtract or intersect");
    assert_contains(desk_refuse(desk, "surface /house top fit"), "house is not a brush");
    assert_contains(desk_refuse(desk, "surface /house/wall clip1 fit"), "has no such face");
    assert_contains(desk_refuse(desk, "surface /house/wall top scale 0 1"), "can't be zero");
    assert_contains(desk_refuse(desk, "surface /house/wall top pan 1"), "pan takes 2 values");
    assert_contains(desk_refuse(desk, "surface /house/wall top material /house"), "not a material");
    assert_contains(desk_refuse(desk, "push-face /house/wall top nan"), "not a number");
    place(desk, "/house/flat", "sphere add", "0 0 0", "1 0 1");
    place(desk, "/house/vast", "box subtract", "0 9 0", "1e30 1e30 1e30");
    place(desk, "/house/far", "box add", "9000 0 0", "1 1 1");
    assert_near(volume(desk), 10);
    desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_has_its_volume_and_fills_the_unit_cube),
        cmocka_unit_test(faces_that_meet_leave_no_skin_gap_or_double),
        cmocka_unit_test(siblings_combine_in_order_and_no_others_do),
        cmocka_unit_test(an_edit_carves_only_what_it_touches_and_undo_nothing),
        cmocka_unit_test(a_saved_level_reopens_the_same_with_nothing_to_rebuild),
        cmocka_unit_test(a_material_that_is_taken_off_a_cell_stays_off_until_a_rebuild),
        cmocka_unit_test(generated_nodes_survive_whatever_is_done_to_them),
        cmocka_unit_test(a_generated_node_that_becomes_a_brush_is_kept),
        cmocka_unit_test(a_holder_that_has_the_index_of_an_old_cell_can_be_deleted),
        cmocka_unit_test(a_node_that_borrows_generated_geometry_gets_it_back_when_it_is_made_again),
        cmocka_unit_test(water_keeps_its_own_mesh),
        cmocka_unit_test(instances_share_a_prefabs_geometry_until_a_brush_is_overridden),
        cmocka_unit_test(pushing_moves_one_face_and_clipping_cuts_or_splits),
        cmocka_unit_test(textures_scale_pan_turn_fit_and_lock),
        cmocka_unit_test(materials_and_flags_apply_face_by_face),
        cmocka_unit_test(bad_words_are_refused_and_impossible_brushes_left_out),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    base_array_free(&triangles);
    return failed;
}
