#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/math.h"
#include "edit/desk.h"
#include "edit/terrain.h"
#include "gltf/gltf.h"
#include "gltf/merge.h"

#include <stdlib.h>
#include <string.h>

static Desk *open_land(const char *source) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "terrain-create /land %s", source);
    return desk;
}

static SceneGround ground_of(const Desk *desk) {
    return scene_ground(desk->world, desk_find(desk, "/land"));
}

static float height_at(Desk *desk, float x, float z) {
    return strtof(desk_run(desk, "terrain-height /land %g,%g", x, z), NULL);
}

static uint32_t weights_at(const Desk *desk, int x, int z) {
    SceneGround ground = ground_of(desk);
    const SceneTile *tile =
        scene_tile(desk->world, scene_ground_tile_at(&ground, (vec2s){{(float)x, (float)z}}));
    return scene_tile_weights(tile, x - tile->x, z - tile->z);
}

static void check_overlap(const SceneTile *tile, const SceneTile *next) {
    int right = next->x - tile->x, down = next->z - tile->z;
    for (int j = down - 1; j <= SCENE_TILE_SIDE; j++) {
        for (int i = right - 1; i <= SCENE_TILE_SIDE; i++) {
            assert_true(glms_vec3_eqv(scene_tile_position(tile, i, j),
                                      scene_tile_position(next, i - right, j - down)));
            if (i >= right && j >= down && i < SCENE_TILE_SIDE && j < SCENE_TILE_SIDE) {
                assert_int_equal(scene_tile_weights(tile, i, j),
                                 scene_tile_weights(next, i - right, j - down));
            }
        }
    }
}

static void check_seams(const Desk *desk) {
    SceneGround ground = ground_of(desk);
    for (int i = 0; i < ground.columns * ground.rows * 2; i++) {
        int column = i / 2 % ground.columns, row = i / 2 / ground.columns;
        const SceneTile *next = scene_ground_tile(&ground, column + i % 2, row + 1 - i % 2);
        if (next) {
            check_overlap(scene_ground_tile(&ground, column, row), next);
        }
    }
}

TEST(each_tool_does_what_it_says) {
    Desk *desk = open_land("flat samples=129");
    desk_run(desk, "terrain-raise /land 8 4 0,0 20,0");
    assert_float_equal(height_at(desk, 10, 0), 4, 0);
    assert_float_equal(height_at(desk, 10, 4), 2, 0);
    assert_float_equal(height_at(desk, -8, 0), 0, 0);
    desk_run(desk, "terrain-flatten /land 4 -1.5 10,0");
    assert_float_equal(height_at(desk, 12, 0), -1.5f, 0);
    assert_float_equal(height_at(desk, 14, 0), 4, 0);

    desk_run(desk, "terrain-raise /land 0.9 9 0,-32; terrain-smooth /land 6 1 0,-32");
    assert_float_equal(height_at(desk, 0, -32), 1, 0);
    assert_float_equal(height_at(desk, -1, -33), 1, 0);
    assert_float_equal(height_at(desk, 2, -32), 0, 0);

    desk_run(desk, "terrain-paint /land 8 3 1 0,0; terrain-paint /land 2 2 0.5 0,0");
    assert_int_equal(weights_at(desk, 0, 0), 0x007f8000);
    assert_int_equal(weights_at(desk, 6, 0), 0x0080007f);
    assert_int_equal(weights_at(desk, 8, 0), SCENE_FIRST_LAYER_ONLY);

    uint64_t whole = desk_hash(desk);
    desk_run(desk, "terrain-cut /land 3 0,30");
    assert_string_equal(desk_run(desk, "terrain-height /land -1.5,31.5"), "0 (a hole)\n");
    assert_string_equal(desk_run(desk, "terrain-height /land 3.5,30.5"), "0\n");
    desk_run(desk, "terrain-fill /land 4 0,30");
    assert_int_equal(desk_hash(desk), whole);
    desk_close(desk);
}

TEST(random_strokes_leave_no_seam_and_undo_exactly) {
    Desk *desk = open_land("noise samples=193 size=100");
    OrrEntity land = desk_find(desk, "/land");
    uint64_t hashes[61] = {desk_hash(desk)}, random = 5;
    while (edit_history_count(desk->history) < ORR_COUNT(hashes)) {
        LevelStroke stroke = {base_random_below(&random, LEVEL_TERRAIN_SCATTER)};
        stroke.radius = base_random_between(&random, 0.3f, 40);
        stroke.amount = base_random_between(&random, 0, 1);
        stroke.layer = base_random_below(&random, SCENE_TERRAIN_LAYERS);
        stroke.point_count = 1 + base_random_below(&random, 3);
        for (uint32_t i = 0; i < 2 * stroke.point_count; i++) {
            stroke.points[i / 2].raw[i % 2] = base_random_between(&random, -60, 60);
        }
        EditCommand command = edit_terrain_stroke(&land, &stroke, NULL);
        desk_execute(desk, &command);
        hashes[edit_history_count(desk->history) - 1] = desk_hash(desk);
        check_seams(desk);
    }
    for (size_t i = ORR_COUNT(hashes) - 1; i-- > 0;) {
        desk_run(desk, "undo");
        assert_int_equal(desk_hash(desk), hashes[i]);
    }
    desk_close(desk);
}

TEST(a_long_stroke_keeps_two_states_of_the_tiles_that_it_touches) {
    Desk *desk = open_land("flat samples=513");
    OrrEntity land = desk_find(desk, "/land");
    uint64_t before = desk_hash(desk);
    for (int i = 0; i < 100; i++) {
        LevelStroke stroke = {LEVEL_TERRAIN_RAISE, 5, 0.25f, .point_count = 1,
                              .points = {{{(float)(i % 50) + 32, 32}}}};
        EditCommand command = edit_terrain_stroke(&land, &stroke, NULL);
        command.gesture = 1;
        desk_execute(desk, &command);
    }
    desk_execute(desk, &(EditCommand){EDIT_END_GESTURE});
    uint64_t after = desk_hash(desk);
    assert_int_equal(edit_history_count(desk->history), 2);
    size_t tile = SCENE_TILE_HEIGHTS * sizeof(int32_t);
    assert_in_range(edit_history_step(desk->history, 1).bytes, 2 * tile, 5 * tile);
    desk_run(desk, "undo");
    assert_int_equal(desk_hash(desk), before);
    desk_run(desk, "redo");
    assert_int_equal(desk_hash(desk), after);
    desk_close(desk);
}

/// Inside, each edge must be met by its reverse. What is left must be every step of the border.
TEST(every_level_covers_its_tile_once_and_keeps_the_whole_border) {
    for (int level = 0; level < SCENE_TILE_LEVELS; level++) {
        IndexArray indices = {0};
        scene_tile_list_level(level, NULL, &indices);
        Map open = {0};
        int doubled_area = 0;
        for (size_t i = 0; i < indices.count; i++) {
            uint64_t from = indices.items[i], to = indices.items[i / 3 * 3 + (i + 1) % 3];
            int at[3][2];
            for (size_t k = 0; k < 3; k++) {
                at[k][0] = (int)indices.items[i / 3 * 3 + k] % SCENE_TILE_SIDE;
                at[k][1] = (int)indices.items[i / 3 * 3 + k] / SCENE_TILE_SIDE;
            }
            int up = (at[1][1] - at[0][1]) * (at[2][0] - at[0][0]) -
                     (at[1][0] - at[0][0]) * (at[2][1] - at[0][1]);
            assert_true(up > 0);
            doubled_area += i % 3 ? 0 : up;
            if (!base_map_remove(&open, to << 32 | from)) {
                assert_null(base_map_find(&open, from << 32 | to));
                base_map_put(&open, from << 32 | to, 1);
            }
        }
        assert_int_equal(doubled_area, 2 * SCENE_TILE_CELLS * SCENE_TILE_CELLS);
        assert_int_equal(open.count, 4 * SCENE_TILE_CELLS);
        for (uint64_t k = 0, side = SCENE_TILE_SIDE, last = side - 1; k < last; k++) {
            assert_non_null(base_map_find(&open, (k + 1) << 32 | k));
            assert_non_null(base_map_find(&open, k * side << 32 | (k + 1) * side));
            assert_non_null(base_map_find(&open, (last * side + k) << 32 | (last * side + k + 1)));
            assert_non_null(
                base_map_find(&open, ((k + 1) * side + last) << 32 | (k * side + last)));
        }
        base_map_free(&open);
        base_array_free(&indices);
    }
}

TEST(a_ray_stops_at_the_first_ground) {
    Desk *desk = open_land("noise samples=129 size=90 height=30");
    SceneGround ground = ground_of(desk);
    uint64_t random = 1;
    for (int i = 0; i < 300; i++) {
        vec3s eye = {{0, 40, 0}}, target = {{0, -40, 0}}, hit;
        for (int k = 0; k < 3; k += 2) {
            target.raw[k] = base_random_between(&random, -45, 45);
            eye.raw[k] = i % 10 ? base_random_between(&random, -45, 45) : target.raw[k];
        }
        assert_true(scene_ground_cast(&ground, eye, glms_vec3_sub(target, eye), &hit));
        for (int step = 0; step <= 50; step++) {
            vec3s at = glms_vec3_lerp(eye, hit, (float)step / 50);
            vec2s point = {{at.x, at.z}};
            const SceneTile *tile = scene_tile(desk->world, scene_ground_tile_at(&ground, point));
            float above = at.y - scene_tile_spot(tile, point).height;
            assert_true(above > -0.01f && (step < 50 || above < 0.01f));
        }
    }
    vec3s hit;
    assert_false(scene_ground_cast(&ground, (vec3s){{0, 40, 0}}, GLMS_YUP, &hit));
    assert_false(scene_ground_cast(&ground, (vec3s){{50, 9, 0}}, (vec3s){{0, -1, 0}}, &hit));
    desk_close(desk);
}

TEST(a_heightmap_keeps_its_shape_and_all_sixteen_bits) {
    static uint16_t precise[65][129][4];
    static uint8_t pixels[65][129][4];
    precise[0][128][0] = UINT16_MAX;
    precise[64][1][0] = 100;
    pixels[32][64][0] = 51;
    OrrError error;
    AssetImage image = {129, 65, &pixels[0][0][0]};
    assert_ok(asset_image_save_png(&image, test_path("8.png"), &error), &error);
    image.precise = &precise[0][0][0];
    assert_ok(asset_image_save_png(&image, test_path("16.png"), &error), &error);

    Desk *desk =
        open_land(base_arena_format(test_arena(), "%s height=655.35", test_path("16.png")));
    assert_int_equal(ground_of(desk).columns, 2);
    assert_int_equal(ground_of(desk).rows, 1);
    assert_float_equal(height_at(desk, 64, -32), 655.35f, 1e-3f);
    assert_float_equal(height_at(desk, -63, 32), 1, 1e-3f);
    desk_run(desk, "undo; terrain-create /land %s height=10 samples=257 size=64",
             test_path("8.png"));
    assert_float_equal(height_at(desk, 0, 0), 2, 1e-3f);
    assert_float_equal(height_at(desk, 0.25f, 0), 1, 1e-3f);
    check_seams(desk);
    desk_close(desk);
}

static size_t count_scattered(const Desk *desk, EntityArray *nodes) {
    SceneGround ground = ground_of(desk);
    nodes->count = 0;
    level_scatter_find(&(LevelStroke){.radius = 1e3f, .point_count = 1}, &ground, nodes);
    return nodes->count;
}

TEST(scattered_prefabs_stand_on_the_ground_and_stay_there) {
    Desk *desk = desk_open(NULL);
    const char *file = test_path("rock.glb");
    desk_run(desk, "create /rock cube; save %s; undo", file);
    desk_close(desk);
    desk = open_land("flat samples=129");
    desk_run(desk, "terrain-cut /land 6 0,0");
    uint64_t bare = desk_hash(desk);
    EntityArray nodes = {0};
    desk_run(desk, "terrain-scatter /land 20 %s 4 0,0", file);
    size_t count = count_scattered(desk, &nodes);
    assert_in_range(count, 62, 80); // The ring has room for 71.
    desk_run(desk, "terrain-scatter /land 20 %s 4 0,0; terrain-raise /land 30 5 3,3", file);
    assert_int_equal(count_scattered(desk, &nodes), count);
    BASE_EACH (node, &nodes) {
        const SceneTransform *transform = orr_entity_get(desk->world, *node, SCENE_TRANSFORM);
        const float *at = transform->translation;
        assert_non_null(orr_entity_get(desk->world, *node, SCENE_PREFAB_INSTANCE));
        assert_true(hypotf(at[0], at[2]) > 5 && hypotf(at[0], at[2]) <= 20);
        assert_float_equal(at[1], height_at(desk, at[0], at[2]), 1e-3f);
    }
    desk_run(desk, "save %s", test_path("rocks.gltf"));
    Desk *again = desk_open(&(EditDocumentDesc){test_path("rocks.gltf")});
    assert_int_equal(desk_hash(again), desk_hash(desk));
    desk_run(desk, "undo; terrain-clear /land 21 0,0");
    assert_int_equal(desk_hash(desk), bare);
    assert_contains(
        desk_refuse(desk,
                    base_arena_format(test_arena(), "terrain-scatter /land 60 %s 0.01 0,0", file)),
        "further apart");
    base_array_free(&nodes);
    desk_close(again);
    desk_close(desk);
}

/// Saves, closes, opens, and checks that nothing changed.
static Desk *reopen(Desk *desk, const char *name) {
    uint64_t hash = desk_hash(desk);
    desk_run(desk, "save %s", test_path(name));
    desk_close(desk);
    desk = desk_open(&(EditDocumentDesc){test_path(name)});
    assert_int_equal(desk_hash(desk), hash);
    assert_int_equal(gltf_warnings(edit_document_file(desk->document)).count, 0);
    return desk;
}

TEST(a_file_has_the_samples_and_one_mesh_and_does_not_grow) {
    Desk *desk = open_land("noise samples=129");
    desk_run(desk, "terrain-cut /land 0.1 0.5,0.5; terrain-paint /land 9 4 1 5,5");
    desk = reopen(desk, "land.gltf");
    const char *text = test_read(test_path("land.gltf"));
    assert_contains(text, "\"name\":\"land\",\"mesh\":0");
    assert_contains(text, base_arena_format(test_arena(), "\"count\":%d", 6 * (128 * 128 - 1)));
    assert_int_equal(desk_library_size(desk, SCENE_MODELS), 0);
    desk = reopen(desk, "land.gltf");
    assert_string_equal(test_read(test_path("land.gltf")), text);

    desk = reopen(desk, "land.glb");
    size_t size = base_file_info(test_path("land.glb")).size;
    desk_run(desk, "terrain-raise /land 9 1 30,30; create /box cube; duplicate /land");
    desk_run(desk, "terrain-raise /land.001 9 1 30,30");
    assert_true(height_at(desk, 30, 30) + 0.9f <
                strtof(desk_run(desk, "terrain-height /land.001 30,30"), NULL));
    desk = reopen(desk, "land.glb");
    desk_run(desk, "delete /land.001");
    desk = reopen(desk, "land.glb");
    assert_in_range(base_file_info(test_path("land.glb")).size, size, size + size / 50);
    desk_run(desk,
             "delete /land/tile_0_0; terrain-smooth /land 30 1 0,0; terrain-cut /land 99 0,0");
    desk_close(reopen(desk, "land.glb"));
}

TEST(a_terrain_in_a_prefab_exports_and_is_sculpted_once_unpacked) {
    Desk *desk = open_land("flat samples=65");
    desk_run(desk, "save %s", test_path("isle.glb"));
    desk_close(desk);
    desk = desk_open(NULL);
    desk_run(desk, "instantiate %s /isle; export %s", test_path("isle.glb"),
             test_path("flat.gltf"));
    assert_contains(test_read(test_path("flat.gltf")), "COLOR_0");
    assert_contains(desk_refuse(desk, "terrain-raise /isle/land 5 2 0,0"), "belongs to a prefab");
    desk_run(desk, "unpack /isle; terrain-raise /isle/land 5 2 0,0");
    desk = reopen(desk, "sea.gltf");
    assert_string_equal(desk_run(desk, "terrain-height /isle/land 0,0"), "2\n");
    desk_close(desk);
}

static void save_edited(const char *script, const char *name) {
    Desk *desk = desk_open(&(EditDocumentDesc){test_path("base.glb")});
    desk_run(desk, "%s; save %s", script, test_path(name));
    desk_close(desk);
}

TEST(strokes_on_different_tiles_merge) {
    Desk *desk = open_land("flat samples=129");
    desk_run(desk, "save %s", test_path("base.glb"));
    const char *ours = "terrain-raise /land 9 5 -32,-32";
    const char *theirs = "terrain-cut /land 9 32,32; terrain-create /isle flat samples=65";
    save_edited(ours, "ours.glb");
    save_edited(theirs, "theirs.glb");
    desk_run(desk, "%s; %s", ours, theirs);
    OrrError error;
    GltfMergeDesc desc = {test_path("base.glb"), test_path("ours.glb"), test_path("theirs.glb")};
    assert_ok(gltf_merge(&desc, &error), &error);
    Desk *merged = desk_open(&(EditDocumentDesc){test_path("ours.glb")});
    assert_int_equal(desk_hash(merged), desk_hash(desk));
    desk_close(reopen(merged, "ours.glb"));
    desk_close(desk);
}

TEST(bad_input_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"terrain-create /b gone.png", "gone.png"},
        {"terrain-create /b noise samples=9000", "at most 8193"},
        {"terrain-create /b noise size=-4", "size is from"},
        {"terrain-create /b noise colour=red", "none of samples="},
        {"terrain-raise /land 0 1 0,0", "radius"},
        {"terrain-raise /land 4 nan 0,0", "not a number"},
        {"terrain-raise /land 4 1 0", "not a point"},
        {"terrain-raise /land/tile_0_0 4 1 0,0", "is not a terrain"},
        {"terrain-paint /land 4 5 1 0,0", "layers are 1 to 4"},
        {"terrain-smooth /land 4 2 0,0", "strength"},
        {"terrain-scatter /land 9 gone.glb 2 0,0", "gone.glb"},
        {"terrain-height /land 40,0", "no ground"},
    };
    Desk *desk = open_land("flat samples=65");
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        assert_contains(desk_refuse(desk, cases[i][0]), cases[i][1]);
    }
    desk_run(desk, "save %s", test_path("hurt.gltf"));
    desk_close(desk);
    char *text = base_arena_format(test_arena(), "%s", test_read(test_path("hurt.gltf")));
    strstr(text, "\"heights\":")[strlen("\"heights\":")] = '0';
    OrrError error;
    assert_null(edit_document_open(&(EditDocumentDesc){test_write("hurt.gltf", text)}, &error));
    assert_contains(error.message,
                    "hurt.gltf: nodes[1]: the heights of its terrain tile are damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tool_does_what_it_says),
        cmocka_unit_test(random_strokes_leave_no_seam_and_undo_exactly),
        cmocka_unit_test(a_long_stroke_keeps_two_states_of_the_tiles_that_it_touches),
        cmocka_unit_test(every_level_covers_its_tile_once_and_keeps_the_whole_border),
        cmocka_unit_test(a_ray_stops_at_the_first_ground),
        cmocka_unit_test(a_heightmap_keeps_its_shape_and_all_sixteen_bits),
        cmocka_unit_test(scattered_prefabs_stand_on_the_ground_and_stay_there),
        cmocka_unit_test(a_file_has_the_samples_and_one_mesh_and_does_not_grow),
        cmocka_unit_test(a_terrain_in_a_prefab_exports_and_is_sculpted_once_unpacked),
        cmocka_unit_test(strokes_on_different_tiles_merge),
        cmocka_unit_test(bad_input_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
