/// The tools for brushes, used with the mouse and keys.
#include "editor/viewer.h"
#include "scene/brush.h"

#define WALL                                                                                       \
    "brush /wall box add; set /wall transform.scale 3 2 1; set /wall transform.translation 0 1 0;"

static void drag(Harness *harness, vec3s from, vec3s to) {
    driver_begin_drag(harness->driver, viewer_point(harness, from), viewer_point(harness, to));
    driver_mouse_up(harness->driver, MOUSE_LEFT);
}

static void click(Harness *harness, vec3s at) {
    driver_click_at(harness->driver, viewer_point(harness, at));
}

static void assert_box(const Harness *harness, const char *path, vec3s middle, vec3s size) {
    SceneTransform transform = viewer_transform(harness, path);
    assert_near(viewer_position(harness, path), middle, 1e-5f);
    assert_near(VEC(transform.scale[0], transform.scale[1], transform.scale[2]), size, 1e-5f);
}

static SceneSurface surface_of(const Harness *harness, size_t index) {
    return scene_surface_get(harness_world(harness), harness_entity(harness, "/wall"), index);
}

TEST(a_drag_and_a_click_make_a_wall_and_then_a_doorway_in_it) {
    Harness *harness = viewer_open("", false);
    Driver *driver = harness->driver;
    driver_press(driver, "B");
    drag(harness, VEC(-1.45f, 0, -0.55f), VEC(1.55f, 0, 0.45f));
    driver_move(driver, viewer_point(harness, VEC(1.55f, 2, 0.45f)));
    assert_true(driver_exists(driver, "Ghost"));
    assert_string_equal(driver_value(driver, "Tool Readout"), "3 × 2 × 1 m");
    click(harness, VEC(1.55f, 2, 0.45f));
    assert_box(harness, "/Box", VEC(0, 1, 0), VEC(3, 2, 1));

    driver_click(driver, "Operation/Subtract");
    drag(harness, VEC(-0.5f, 1.5f, 0.5f), VEC(0.5f, 0, 0.5f));
    click(harness, VEC(0.5f, 0, -0.5f));
    assert_box(harness, "/Box cut", VEC(0, 0.75f, 0), VEC(1, 1.5f, 1));
    assert_int_equal(viewer_step_count(harness), 2);

    drag(harness, VEC(1, 0, 1), VEC(2, 0, 2));
    driver_press(driver, "Escape");
    assert_false(driver_exists(driver, "Ghost"));
    driver_press(driver, "Escape");
    assert_false(driver_exists(driver, "Operation/Subtract"));
    assert_int_equal(viewer_step_count(harness), 2);

    click(harness, VEC(-1.1f, 1.7f, 0.5f));
    assert_string_equal(viewer_selected(harness), "Box");
    driver_press(driver, "Q");
    click(harness, VEC(-0.5f, 0.7f, 0.2f));
    assert_string_equal(viewer_selected(harness), "Box cut");
    harness_destroy(harness);
}

TEST(a_brush_on_terrain_sinks_to_the_grid) {
    Harness *harness = viewer_open(
        "terrain-create /land flat samples=65 size=16; set /land transform.translation.y 0.4",
        true);
    driver_press(harness->driver, "B");
    drag(harness, VEC(-1, 0.4f, -1), VEC(1, 0, 1));
    click(harness, VEC(1, 1, 1));
    assert_box(harness, "/Box", VEC(0, 0.5f, 0), VEC(2, 1, 2));
    harness_destroy(harness);
}

TEST(a_cut_that_touches_nothing_is_picked_by_its_outline_among_brushes) {
    Harness *harness = viewer_open(
        "brush /cut box subtract; brush /far box add; set /far transform.translation.z -9", false);
    click(harness, VEC(0.5f, 0.1f, 0.5f));
    assert_string_equal(viewer_selected(harness), "");
    harness_run(harness, "select /far");
    click(harness, VEC(0.5f, 0.1f, 0.5f));
    assert_string_equal(viewer_selected(harness), "cut");
    harness_run(harness, "select /far; delete /far");
    driver_press(harness->driver, "B");
    click(harness, VEC(0.5f, 0.1f, 0.5f));
    assert_string_equal(viewer_selected(harness), "cut");
    click(harness, VEC(3, 0, 0));
    assert_string_equal(viewer_selected(harness), "");
    harness_destroy(harness);
}

TEST(a_push_is_one_step_and_a_clip_keeps_the_chosen_side) {
    Harness *harness = viewer_open(WALL, false);
    Driver *driver = harness->driver;
    size_t steps = viewer_step_count(harness);
    driver_press(driver, "Shift+B");
    drag(harness, VEC(0, 1, 0.5f), VEC(0, 1, 1.55f));
    assert_box(harness, "/wall", VEC(0, 1, 0.5f), VEC(3, 2, 2));
    driver_begin_drag(driver, viewer_point(harness, VEC(0, 1, 1.5f)),
                      viewer_point(harness, VEC(0, 1, 0.5f)));
    driver_press(driver, "Escape");
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_box(harness, "/wall", VEC(0, 1, 0.5f), VEC(3, 2, 2));
    assert_int_equal(viewer_step_count(harness), steps + 1);

    driver_press(driver, "C");
    drag(harness, VEC(0.5f, 0.5f, 1.5f), VEC(0.5f, 1.5f, 1.5f));
    SceneBounds bounds =
        scene_tree_bounds(harness_world(harness), harness_entity(harness, "/Brush geometry"));
    assert_near(bounds.max, VEC(0.5f, 2, 1.5f), 0);
    driver_click(driver, "Side/Both");
    drag(harness, VEC(-1, 1, 1.5f), VEC(0, 1, 1.5f));
    assert_string_equal(viewer_selected(harness), "wall wall.001");
    harness_destroy(harness);
}

TEST(the_card_edits_every_selected_face) {
    enum { RIGHT = 0, TOP = 2, FRONT = 4 };
    Harness *harness = viewer_open(WALL "surface /wall right scale 1 3", false);
    Driver *driver = harness->driver;
    driver_press(driver, "U");
    drag(harness, VEC(1, 1, 0.5f), VEC(1.5f, 1, 0));
    assert_string_equal(driver_value(driver, "Faces"), "2 faces");
    assert_true(driver_is(driver, "Surface/Scale/Y", UI_STATE_MIXED));
    driver_fill(driver, "Surface/Scale/X", "2");
    driver_click(driver, "Surface/Two-sided");
    assert_true(surface_of(harness, RIGHT).scale[0] == 2 &&
                surface_of(harness, RIGHT).scale[1] == 3);
    assert_true(surface_of(harness, FRONT).scale[0] == 2 &&
                surface_of(harness, FRONT).scale[1] == 1);
    assert_int_equal(surface_of(harness, FRONT).flags, SCENE_SURFACE_TWO_SIDED);
    assert_int_equal(surface_of(harness, TOP).flags, 0);
    driver_click(driver, "Surface/Fit");
    assert_true(surface_of(harness, FRONT).scale[0] == 3);
    driver_click(driver, "Surface/Reset");
    assert_null(
        orr_entity_get(harness_world(harness), harness_entity(harness, "/wall"), SCENE_SURFACES));
    driver_click(driver, "Whole Brushes");
    assert_string_equal(driver_value(driver, "Faces"), "6 faces");
    harness_destroy(harness);
}

TEST(a_dropped_material_goes_to_the_face_under_it) {
    Harness *harness =
        harness_create(&(HarnessDesc){.script = WALL "create material:brick", .panel = "Library"});
    Driver *driver = harness->driver;
    driver_wait(driver, 1);
    driver_begin_drag(driver, driver_point(driver, "Library/brick", 0.5f, 0.5f),
                      viewer_point(harness, VEC(0, 1, 0.5f)));
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_true(orr_entity_equal(surface_of(harness, 4).material,
                                 harness_entity(harness, "material:brick")));
    assert_int_equal(surface_of(harness, 0).material.index, 0);
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drag_and_a_click_make_a_wall_and_then_a_doorway_in_it),
        cmocka_unit_test(a_brush_on_terrain_sinks_to_the_grid),
        cmocka_unit_test(a_cut_that_touches_nothing_is_picked_by_its_outline_among_brushes),
        cmocka_unit_test(a_push_is_one_step_and_a_clip_keeps_the_chosen_side),
        cmocka_unit_test(the_card_edits_every_selected_face),
        cmocka_unit_test(a_dropped_material_goes_to_the_face_under_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
