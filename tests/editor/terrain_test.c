#include "editor/viewer.h"
#include "scene/library.h"
#include "scene/terrain.h"

#include <stdlib.h>

static float height_at(Harness *harness, const char *point) {
    const char *script = base_arena_format(test_arena(), "terrain-height /Terrain %s", point);
    return strtof(harness_run(harness, script), NULL);
}

static Harness *open_with_brush(void) {
    Harness *harness = viewer_open("terrain-create /Terrain flat samples=129", false);
    viewer_view(harness)->camera.distance = 90;
    viewer_view(harness)->camera.pitch = 1.2f;
    driver_click(harness->driver, "Toolbar/Terrain Tool");
    return harness;
}

static void begin_stroke(Harness *harness, float z) {
    driver_begin_drag(harness->driver, viewer_point(harness, VEC(-20, 0, z)),
                      viewer_point(harness, VEC(20, 0, z)));
}

static void stroke(Harness *harness, float z) {
    begin_stroke(harness, z);
    driver_mouse_up(harness->driver, MOUSE_LEFT);
}

TEST(a_drag_is_one_step_and_escape_takes_it_back) {
    Harness *harness = open_with_brush();
    Driver *driver = harness->driver;
    driver_move(driver, viewer_point(harness, VEC(0, 0, 0)));
    assert_true(driver_exists(driver, "Brush Cursor"));
    stroke(harness, 0);
    assert_int_equal(viewer_step_count(harness), 2);
    assert_true(height_at(harness, "0,0") > 0.5f);
    assert_float_equal(height_at(harness, "0,12"), 0, 0);

    const char *hash = harness_run(harness, "hash");
    begin_stroke(harness, 20);
    driver_press(driver, "Escape");
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_string_equal(harness_run(harness, "hash"), hash);
    assert_int_equal(viewer_step_count(harness), 2);

    driver_press(driver, "[");
    assert_contains(driver_value(driver, "Radius"), "6.4");
    driver_key_down(driver, KEY_SHIFT);
    stroke(harness, -20);
    driver_key_up(driver, KEY_SHIFT);
    assert_true(height_at(harness, "0,-20") < -0.5f);
    harness_destroy(harness);
}

TEST(each_mode_reaches_its_tool) {
    Harness *harness = open_with_brush();
    Driver *driver = harness->driver;
    harness_run(harness, "terrain-raise /Terrain 3 4 0,0 0,1");
    driver_click(driver, "Mode/Smooth");
    stroke(harness, 0);
    float smoothed = height_at(harness, "0,0");
    assert_true(smoothed > 0.5f && smoothed < 3.5f);
    driver_click(driver, "Mode/Flatten");
    stroke(harness, 0);
    assert_true(height_at(harness, "0,0") < smoothed / 2);

    driver_click(driver, "Mode/Paint");
    assert_contains(driver_value(driver, "Layer"), "dirt");
    stroke(harness, 0);
    const SceneTile *tile =
        scene_tile(harness_world(harness), harness_entity(harness, "/Terrain/tile_1_1"));
    assert_true(scene_tile_weights(tile, 0, 0) >> 16 > 128);

    driver_click(driver, "Mode/Holes");
    stroke(harness, 0);
    assert_contains(harness_run(harness, "terrain-height /Terrain 10,2"), "hole");
    driver_click(driver, "Mode/Scatter");
    stroke(harness, 20);
    assert_true(driver_shows(driver, "Choose a prefab"));
    assert_int_equal(viewer_step_count(harness), 6);
    harness_destroy(harness);
}

TEST(with_no_terrain_the_tool_offers_to_make_one) {
    Harness *harness = viewer_open("", false);
    Driver *driver = harness->driver;
    driver_click(driver, "Toolbar/Terrain Tool");
    driver_click(driver, "New Terrain…");
    assert_true(driver_exists(driver, "Ghost"));
    driver_click(driver, "Source/Heightmap");
    assert_true(driver_is(driver, "Scene/Create", UI_STATE_DISABLED));
    driver_click(driver, "Source/Noise");
    driver_fill(driver, "Size", "128");
    driver_click(driver, "Scene/Create");
    assert_string_equal(harness_run(harness, "get /Terrain terrain.spacing"), "0.5");
    assert_string_equal(viewer_selected(harness), "Terrain");
    assert_true(driver_exists(driver, "Mode/Raise"));
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drag_is_one_step_and_escape_takes_it_back),
        cmocka_unit_test(each_mode_reaches_its_tool),
        cmocka_unit_test(with_no_terrain_the_tool_offers_to_make_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
