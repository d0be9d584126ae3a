#include "editor/viewer.h"

#include "base/math.h"
#include "edit/history.h"
#include "scene/transform.h"

static Harness *open_with_selection(const char *script, const char *path) {
    Harness *harness = viewer_open(script, false);
    harness_select(harness, path);
    return harness;
}

static void let_go(Harness *harness) {
    driver_mouse_up(harness->driver, MOUSE_LEFT);
}

static const char *last_step(const Harness *harness) {
    const EditHistory *history = edit_document_history(harness_document(harness));
    return edit_history_step(history, edit_history_count(history) - 1).name;
}

/// Takes a ring and carries it round by that many degrees, without letting go.
static void turn_ring(Harness *harness, const char *path, ViewportHandle handle, float degrees) {
    Viewport *view = viewer_view(harness);
    driver_hover(harness->driver, path);
    driver_mouse_down(harness->driver, MOUSE_LEFT);
    assert_int_equal(view->edit.drag.handle, handle);
    ViewportRing ring = viewport_handle_ring(&view->edit.drag.gizmo, &view->lens, handle);
    for (int i = 1; i <= 3; i++) {
        float angle = view->edit.drag.start_angle + glm_rad(degrees) * (float)i / 3;
        driver_move(harness->driver, viewport_point(viewport_ring_point(&ring, angle)));
    }
}

TEST(keys_and_buttons_choose_the_tool) {
    Harness *harness = viewer_open("create /crate cube", false);
    Driver *driver = harness->driver;
    assert_false(driver_exists(driver, "Gizmo/X"));
    harness_select(harness, "/crate");
    assert_true(driver_exists(driver, "Gizmo/XZ") && driver_exists(driver, "Gizmo/View"));
    driver_press(driver, "E");
    assert_true(driver_is(driver, "Scene/Rotate Tool", UI_STATE_SELECTED));
    assert_true(driver_exists(driver, "Gizmo/X") && !driver_exists(driver, "Gizmo/XZ"));
    driver_press(driver, "R");
    assert_true(driver_exists(driver, "Gizmo/Uniform"));
    driver_press(driver, "Q");
    assert_false(driver_exists(driver, "Gizmo/X"));
    driver_click(driver, "Scene/Move Tool");
    assert_true(driver_exists(driver, "Gizmo/XZ"));
    harness_destroy(harness);
}

TEST(the_toolbar_fits_at_any_width) {
    static const char *const buttons[] = {"Scale Tool", "Snap Options", "Shading", "Camera"};
    Harness *harness = viewer_open(NULL, false);
    for (uint32_t width = 110; width < 600; width += 7) {
        driver_resize(harness->driver, width, 400, 1);
        UiRect bar = driver_rect(harness->driver, "Scene/View");
        float edge = bar.x;
        for (size_t i = 0; i < ORR_COUNT(buttons); i++) {
            const char *path = base_arena_format(test_arena(), "Scene/Toolbar/%s", buttons[i]);
            if (i >= 2 || driver_exists(harness->driver, path)) {
                UiRect rect = driver_rect(harness->driver, path);
                assert_true(rect.x >= edge && rect.y + rect.height <= bar.y);
                edge = rect.x + rect.width;
            }
        }
        assert_true(edge <= bar.x + bar.width);
    }
    harness_destroy(harness);
}

TEST(hovering_lights_a_handle_without_redrawing_the_scene) {
    Harness *harness = open_with_selection("create /crate cube", "/crate");
    unsigned long draws = viewer_draws(harness, "Scene");
    driver_hover(harness->driver, "Gizmo/Y");
    assert_true(driver_is(harness->driver, "Gizmo/Y", UI_STATE_FOCUSED));
    assert_false(driver_is(harness->driver, "Gizmo/X", UI_STATE_FOCUSED));
    assert_int_equal(viewer_draws(harness, "Scene"), draws);
    harness_destroy(harness);
}

TEST(an_arm_moves_along_its_axis_as_one_step) {
    Harness *harness = open_with_selection(
        "create /crate cube; set /crate transform.translation 0 0.123456 -0.7", "/crate");
    SceneTransform before = viewer_transform(harness, "/crate");
    size_t steps = viewer_step_count(harness);
    viewer_pull(harness, "Gizmo/X", VEC(2, 0, 0));
    assert_string_equal(driver_value(harness->driver, "Gizmo/Readout"), "X 2.00 m");
    harness_screenshot(harness, "gizmo_move");
    let_go(harness);

    SceneTransform after = viewer_transform(harness, "/crate");
    assert_float_equal(after.translation[0], 2, 0.01);
    after.translation[0] = 0;
    assert_memory_equal(&after, &before, sizeof after);
    assert_false(driver_exists(harness->driver, "Gizmo/Readout"));
    assert_int_equal(viewer_step_count(harness), steps + 1);
    assert_string_equal(last_step(harness), "Move crate");
    driver_press(harness->driver, "Ctrl+Z");
    assert_true(viewer_position(harness, "/crate").x == 0);
    harness_destroy(harness);
}

TEST(a_plane_and_the_centre_keep_to_their_planes) {
    Harness *harness = open_with_selection("create /crate cube", "/crate");
    viewer_pull(harness, "Gizmo/XZ", VEC(1, 0, -2));
    let_go(harness);
    assert_near(viewer_position(harness, "/crate"), VEC(1, 0, -2), 0.02f);
    assert_true(viewer_position(harness, "/crate").y == 0);

    const ViewportLens *lens = &viewer_view(harness)->lens;
    float depth = viewport_lens_depth(lens, viewer_position(harness, "/crate"));
    UiPoint from = viewer_point(harness, viewer_position(harness, "/crate"));
    driver_drag_by(harness->driver, "Gizmo/View", -60, 40);
    UiPoint to = viewer_point(harness, viewer_position(harness, "/crate"));
    assert_near(VEC(to.x - from.x, to.y - from.y, 0), VEC(-60, 40, 0), 1);
    assert_float_equal(viewport_lens_depth(lens, viewer_position(harness, "/crate")), depth, 1e-3);
    harness_destroy(harness);
}

TEST(a_selection_moves_once_and_leaves_locked_nodes) {
    Harness *harness = open_with_selection(
        "create /cart; create /cart/wheel; create /crate; create /rock; add /rock locked;"
        "set /cart/wheel transform.translation 0 1 0; set /rock transform.translation -2 0 0",
        "/cart");
    viewer_add_to_selection(harness, "/cart/wheel");
    viewer_add_to_selection(harness, "/crate");
    viewer_add_to_selection(harness, "/rock");
    viewer_pull(harness, "Gizmo/Z", VEC(0, 0, 1));
    let_go(harness);
    assert_near(viewer_position(harness, "/cart/wheel"), VEC(0, 1, 1), 0.02f);
    assert_near(viewer_position(harness, "/crate"), VEC(0, 0, 1), 0.02f);
    assert_near(viewer_position(harness, "/rock"), VEC(-2, 0, 0), 0);
    assert_string_equal(last_step(harness), "Move 2 nodes");

    harness_select(harness, "/rock");
    assert_false(driver_exists(harness->driver, "Gizmo/X"));
    harness_destroy(harness);
}

TEST(a_selection_turns_about_the_active_node_in_snapped_angles) {
    Harness *harness =
        open_with_selection("create /moon cube; create /earth sphere; set /moon "
                            "transform.translation 3 0 0; set /earth transform.translation 1 0 0",
                            "/moon");
    viewer_add_to_selection(harness, "/earth");
    driver_press(harness->driver, "E");
    harness_screenshot(harness, "gizmo_rings");
    driver_key_down(harness->driver, KEY_CTRL);
    turn_ring(harness, "Gizmo/Y", VIEWPORT_HANDLE_Y, 86);
    assert_string_equal(driver_value(harness->driver, "Gizmo/Readout"), "Y 90.0°");
    harness_screenshot(harness, "gizmo_rotate");
    let_go(harness);
    assert_string_equal(harness_run(harness, "get /moon transform.translation"), "[1,0,-2]");
    assert_string_equal(harness_run(harness, "get /earth transform.translation"), "[1,0,0]");
    assert_float_equal(viewer_transform(harness, "/earth").rotation[1], sqrtf(0.5f), 1e-6);
    harness_destroy(harness);
}

TEST(the_outer_ring_turns_about_the_line_of_sight) {
    Harness *harness = open_with_selection("create /crate cube", "/crate");
    driver_press(harness->driver, "E");
    turn_ring(harness, "Gizmo/View", VIEWPORT_HANDLE_VIEW, 60);
    let_go(harness);
    SceneTransform after = viewer_transform(harness, "/crate");
    assert_near(VEC(after.rotation[0], after.rotation[1], after.rotation[2]),
                glms_vec3_scale(viewer_view(harness)->lens.back, 0.5f), 0.01f);
    harness_destroy(harness);
}

TEST(scaling_takes_an_axis_a_plane_or_everything) {
    Harness *harness = open_with_selection(
        "create /far cube; set /far transform.translation 2 0 0; create /crate cube", "/crate");
    Driver *driver = harness->driver;
    driver_press(driver, "R");
    harness_screenshot(harness, "gizmo_scale");
    driver_drag_by(driver, "Gizmo/Y", 0, -40);
    SceneTransform tall = viewer_transform(harness, "/crate");
    assert_true(tall.scale[0] == 1 && tall.scale[1] > 1.3f && tall.scale[2] == 1);
    driver_drag_by(driver, "Gizmo/XZ", 0, 15);
    SceneTransform wide = viewer_transform(harness, "/crate");
    assert_true(wide.scale[0] > 1.1f && wide.scale[2] == wide.scale[0]);
    assert_true(wide.scale[1] == tall.scale[1]);

    harness_select(harness, "/far");
    viewer_add_to_selection(harness, "/crate");
    driver_press(driver, "Y");
    driver_drag_by(driver, "Gizmo/Uniform", 110, 0);
    assert_string_equal(harness_run(harness, "get /far transform.scale"), "[2,2,2]");
    assert_string_equal(harness_run(harness, "get /far transform.translation"), "[4,0,0]");
    harness_destroy(harness);
}

TEST(snapping_lands_on_the_grid_and_ctrl_reverses_it) {
    Harness *harness = open_with_selection(
        "create /crate cube; set /crate transform.translation 0.13 0.37 0", "/crate");
    Driver *driver = harness->driver;
    driver_click(driver, "Scene/Snap");
    driver_click(driver, "Scene/Snap Options");
    driver_fill(driver, "Snapping/Grid", "2");
    driver_press(driver, "Escape");
    viewer_pull(harness, "Gizmo/X", VEC(1.4f, 0, 0));
    assert_string_equal(harness_run(harness, "get /crate transform.translation"), "[2,0.37,0]");
    driver_key_down(driver, KEY_CTRL);
    assert_float_equal(viewer_position(harness, "/crate").x, 1.53, 0.02);
    let_go(harness);
    harness_destroy(harness);
}

TEST(local_space_follows_the_node_under_a_rotated_mirrored_and_stretched_parent) {
    Harness *harness =
        open_with_selection("create /rig; create /rig/arm; set /rig transform.scale -2 1 0.5;"
                            "set /rig transform.rotation 0 0.7071068 0 0.7071068",
                            "/rig/arm");
    viewer_pull(harness, "Gizmo/X", VEC(1, 0, 0));
    let_go(harness);
    assert_near(viewer_position(harness, "/rig/arm"), VEC(1, 0, 0), 0.02f);

    driver_click(harness->driver, "Scene/Space");
    assert_string_equal(driver_value(harness->driver, "Scene/Space"), "Local");
    SceneTransform before = viewer_transform(harness, "/rig/arm");
    viewer_pull(harness, "Gizmo/X", VEC(0, 0, 2));
    let_go(harness);
    SceneTransform after = viewer_transform(harness, "/rig/arm");
    assert_float_equal(after.translation[0], 1, 0.02);
    after.translation[0] = before.translation[0];
    assert_memory_equal(&after, &before, sizeof after);
    harness_destroy(harness);
}

TEST(escape_and_the_right_button_cancel_a_drag) {
    Harness *harness = open_with_selection("create /crate cube", "/crate");
    Driver *driver = harness->driver;
    const char *hash = harness_run(harness, "hash");
    size_t steps = viewer_step_count(harness);
    for (int by_key = 0; by_key < 2; by_key++) {
        viewer_pull(harness, "Gizmo/X", VEC(2, 0, 0));
        assert_true(viewer_position(harness, "/crate").x > 1);
        if (by_key) {
            driver_press(driver, "Escape");
        } else {
            driver_mouse_down(driver, MOUSE_RIGHT);
            driver_mouse_up(driver, MOUSE_RIGHT);
        }
        driver_move(driver, (UiPoint){300, 300});
        let_go(harness);
        assert_string_equal(harness_run(harness, "hash"), hash);
        assert_int_equal(viewer_step_count(harness), steps);
        assert_string_equal(viewer_selected(harness), "crate");
    }
    harness_destroy(harness);
}

TEST(a_drag_that_ends_where_it_began_is_no_step_and_shortcuts_wait_for_it) {
    Harness *harness = open_with_selection("create /crate cube", "/crate");
    size_t steps = viewer_step_count(harness);
    UiPoint grip = ui_rect_center(driver_rect(harness->driver, "Gizmo/Y"));
    viewer_pull(harness, "Gizmo/Y", VEC(0, 1, 0));
    driver_press(harness->driver, "Delete");
    driver_move(harness->driver, grip);
    let_go(harness);
    assert_int_equal(viewer_step_count(harness), steps);
    assert_near(viewer_position(harness, "/crate"), GLMS_VEC3_ZERO, 0);
    harness_destroy(harness);
}

TEST(closing_the_panel_mid_drag_completes_the_step) {
    Harness *harness = open_with_selection("create /crate cube", "/crate");
    size_t steps = viewer_step_count(harness);
    viewer_pull(harness, "Gizmo/Y", VEC(0, 1, 0));
    ui_dock_close(editor_dock(harness->editor), "Scene");
    driver_settle(harness->driver);
    let_go(harness);
    assert_int_equal(viewer_view(harness)->gesture, VIEWPORT_IDLE);
    assert_int_equal(viewer_step_count(harness), steps + 1);
    assert_near(viewer_position(harness, "/crate"), GLMS_YUP, 0.02f);
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_buttons_choose_the_tool),
        cmocka_unit_test(the_toolbar_fits_at_any_width),
        cmocka_unit_test(hovering_lights_a_handle_without_redrawing_the_scene),
        cmocka_unit_test(an_arm_moves_along_its_axis_as_one_step),
        cmocka_unit_test(a_plane_and_the_centre_keep_to_their_planes),
        cmocka_unit_test(a_selection_moves_once_and_leaves_locked_nodes),
        cmocka_unit_test(a_selection_turns_about_the_active_node_in_snapped_angles),
        cmocka_unit_test(the_outer_ring_turns_about_the_line_of_sight),
        cmocka_unit_test(scaling_takes_an_axis_a_plane_or_everything),
        cmocka_unit_test(snapping_lands_on_the_grid_and_ctrl_reverses_it),
        cmocka_unit_test(
            local_space_follows_the_node_under_a_rotated_mirrored_and_stretched_parent),
        cmocka_unit_test(escape_and_the_right_button_cancel_a_drag),
        cmocka_unit_test(a_drag_that_ends_where_it_began_is_no_step_and_shortcuts_wait_for_it),
        cmocka_unit_test(closing_the_panel_mid_drag_completes_the_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
