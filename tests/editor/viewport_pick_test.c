/// What needs a real picture. Starting a GPU is slow, so the tests share one editor.
#include "editor/viewer.h"

#include "base/hash.h"
#include "base/math.h"
#include "edit/history.h"
#include "scene/library.h"

#include <string.h>

static const char scene[] =
    "create /cart; create /cart/front cube; create /cart/back cube; create /ball sphere;"
    "set /cart/front transform.translation -3 0.5 2; set /cart/back transform.translation -3 0.5 0;"
    "set /ball transform.translation 0 3 0; create /table cube; set /table transform.scale 2 1 2;"
    "set /table transform.translation 3 0.5 0; create /lamp light;"
    "set /lamp transform.translation 0 1.5 0";

static int open_editor(void **state) {
    *state = viewer_open(scene, true);
    return 0;
}

static int close_editor(void **state) {
    harness_destroy(*state);
    return 0;
}

/// Undoes what earlier tests did.
static Harness *fresh(void **state) {
    Harness *harness = *state;
    size_t steps = 1;
    for (const char *each = scene; *each; each++) {
        steps += *each == ';';
    }
    edit_post(harness_document(harness), &(EditCommand){EDIT_JUMP, .index = steps});
    edit_post(harness_document(harness), &(EditCommand){EDIT_SELECT});
    viewer_view(harness)->camera = viewport_camera_default();
    viewer_view(harness)->camera.pivot.y = 1;
    driver_settle(harness->driver);
    driver_press(harness->driver, "W");
    return harness;
}

static const char *click(Harness *harness, const char *path, Key modifier) {
    if (modifier) {
        driver_key_down(harness->driver, modifier);
    }
    driver_click_at(harness->driver, viewer_point(harness, viewer_position(harness, path)));
    if (modifier) {
        driver_key_up(harness->driver, modifier);
    }
    return viewer_selected(harness);
}

static AssetImage read_picture(const Harness *harness) {
    driver_wait(harness->driver, 0.5);
    return render_view_read(viewer_view(harness)->picture.view);
}

static uint64_t hash_picture(const Harness *harness) {
    AssetImage image = read_picture(harness);
    uint64_t hash = base_hash(image.pixels, (size_t)image.width * image.height * 4, 0);
    asset_image_free(&image);
    return hash;
}

TEST(a_click_takes_the_model_then_the_part) {
    Harness *harness = fresh(state);
    driver_press(harness->driver, "Q");
    uint64_t plain = hash_picture(harness);
    assert_string_equal(click(harness, "/cart/front", KEY_NONE), "cart");
    assert_int_not_equal(hash_picture(harness), plain);
    assert_string_equal(click(harness, "/cart/front", KEY_NONE), "front");
    assert_string_equal(click(harness, "/cart/back", KEY_NONE), "back");
    assert_string_equal(click(harness, "/cart/back", KEY_NONE), "cart");
    driver_click_at(harness->driver, driver_point(harness->driver, "Scene/View", 0.05f, 0.05f));
    assert_string_equal(viewer_selected(harness), "");
    assert_int_equal(hash_picture(harness), plain);
}

TEST(a_click_takes_a_prefab_instance_even_inside_a_group) {
    Harness *harness = fresh(state);
    harness_run(harness, base_arena_format(test_arena(),
                                           "make-prefab %s /cart/front; rename /cart/front axle",
                                           test_path("axle.gltf")));
    edit_post(harness_document(harness), &(EditCommand){EDIT_SELECT});
    driver_settle(harness->driver);
    assert_string_equal(click(harness, "/cart/axle", KEY_NONE), "axle");
    assert_string_equal(click(harness, "/cart/axle", KEY_NONE), "front");
}

TEST(shift_adds_and_ctrl_toggles_even_through_the_gizmo) {
    Harness *harness = fresh(state);
    assert_string_equal(click(harness, "/ball", KEY_NONE), "ball");
    assert_string_equal(click(harness, "/cart/back", KEY_SHIFT), "ball cart");
    assert_string_equal(click(harness, "/table", KEY_CTRL), "ball cart table");
    assert_string_equal(click(harness, "/table", KEY_CTRL), "ball cart");
    assert_string_equal(click(harness, "/cart/front", KEY_CTRL), "ball");
}

TEST(picking_follows_the_shape_and_not_its_box) {
    Harness *harness = fresh(state);
    const ViewportLens *lens = &viewer_view(harness)->lens;
    vec3s diagonal = glms_vec3_normalize(glms_vec3_add(lens->right, lens->up));
    vec3s center = viewer_position(harness, "/ball");
    driver_click_at(harness->driver,
                    viewer_point(harness, glms_vec3_muladds(diagonal, 0.56f, center)));
    assert_string_equal(viewer_selected(harness), "");
    driver_click_at(harness->driver,
                    viewer_point(harness, glms_vec3_muladds(diagonal, 0.45f, center)));
    assert_string_equal(viewer_selected(harness), "ball");
}

TEST(locked_nodes_are_not_picked_and_a_locked_group_gives_up_its_parts) {
    Harness *harness = fresh(state);
    harness_run(harness, "add /table locked; add /cart locked");
    assert_string_equal(click(harness, "/table", KEY_NONE), "");
    assert_string_equal(click(harness, "/cart/back", KEY_NONE), "back");
}

TEST(a_marquee_takes_models_and_icons_then_parts) {
    Harness *harness = fresh(state);
    Driver *driver = harness->driver;
    UiPoint corner = driver_point(driver, "Scene/View", 0.01f, 0.01f);
    UiPoint middle = driver_point(driver, "Scene/View", 0.52f, 0.98f);
    UiPoint left = driver_point(driver, "Scene/View", 0.4f, 0.98f);
    driver_begin_drag(driver, corner, middle);
    assert_true(driver_exists(driver, "Scene/Marquee"));
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_string_equal(viewer_selected(harness), "ball cart lamp");

    harness_select(harness, "/cart");
    driver_begin_drag(driver, corner, left);
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_string_equal(viewer_selected(harness), "back front");

    driver_begin_drag(driver, corner, middle);
    driver_press(driver, "Escape");
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_string_equal(viewer_selected(harness), "back front");
}

TEST(the_wheel_heads_for_the_surface_under_the_pointer_and_stops_short) {
    Harness *harness = fresh(state);
    vec3s top = VEC(3, 1, 0);
    driver_move(harness->driver, viewer_point(harness, top));
    driver_send(harness->driver, (Event){EVENT_WHEEL, .delta_y = 20});
    driver_settle(harness->driver);
    vec3s eye = viewer_view(harness)->lens.eye;
    assert_near(eye, top, 0.4f);
    assert_true(eye.y > top.y);
}

TEST(dropping_rests_each_node_on_what_is_below_it) {
    Harness *harness = fresh(state);
    harness_run(harness, "add /table locked; set /ball transform.translation 3 4 0;"
                         "set /cart/back transform.translation -3 -0.2 0");
    harness_select(harness, "/ball");
    viewer_add_to_selection(harness, "/cart/back");
    driver_press(harness->driver, "End");
    assert_near(viewer_position(harness, "/ball"), VEC(3, 1.5f, 0), 1e-3f);
    assert_near(viewer_position(harness, "/cart/back"), VEC(-3, 0.5f, 0), 1e-3f);

    const EditHistory *history = edit_document_history(harness_document(harness));
    size_t position = edit_history_position(history);
    harness_run(harness, "drop-to-surface");
    assert_int_equal(edit_history_position(history), position);
}

TEST(with_shift_the_centre_handle_slides_over_surfaces) {
    Harness *harness = fresh(state);
    Driver *driver = harness->driver;
    harness_select(harness, "/ball");
    driver_key_down(driver, KEY_SHIFT);
    driver_begin_drag(driver, ui_rect_center(driver_rect(driver, "Gizmo/View")),
                      viewer_point(harness, VEC(3, 1, 0.25f)));
    assert_near(viewer_position(harness, "/ball"), VEC(3, 1.5f, 0.25f), 0.1f);
    driver_move(driver, viewer_point(harness, VEC(0, 0, 2)));
    driver_mouse_up(driver, MOUSE_LEFT);
    driver_key_up(driver, KEY_SHIFT);
    assert_near(viewer_position(harness, "/ball"), VEC(0, 0.5f, 2), 0.05f);
}

TEST(moving_on_surfaces_can_stay_on_and_keeps_to_the_grid) {
    Harness *harness = fresh(state);
    Driver *driver = harness->driver;
    harness_select(harness, "/ball");
    driver_click(driver, "Scene/Snap Options");
    driver_click(driver, "Snapping/Move on Surfaces");
    driver_key_down(driver, KEY_CTRL);
    driver_begin_drag(driver, ui_rect_center(driver_rect(driver, "Gizmo/View")),
                      viewer_point(harness, VEC(2.6f, 1, 0.4f)));
    driver_mouse_up(driver, MOUSE_LEFT);
    driver_key_up(driver, KEY_CTRL);
    base_cvar_reset(editor_preferences(harness->editor), "snap.surface");
    assert_near(viewer_position(harness, "/ball"), VEC(2.5f, 1.5f, 0.5f), 1e-3f);
}

TEST(each_shading_looks_different) {
    static const char *const modes[] = {"Unlit", "Wireframe", "Normals", "Lit"};
    Harness *harness = fresh(state);
    uint64_t lit = hash_picture(harness), hashes[ORR_COUNT(modes)];
    for (size_t i = 0; i < ORR_COUNT(modes); i++) {
        driver_click(harness->driver, "Scene/Toolbar/Shading");
        driver_click(harness->driver, base_arena_format(test_arena(), "Shading/%s", modes[i]));
        hashes[i] = hash_picture(harness);
        for (size_t j = 0; j < i; j++) {
            assert_int_not_equal(hashes[i], hashes[j]);
        }
    }
    assert_int_equal(hashes[3], lit);
}

TEST(models_and_materials_are_dropped_from_the_library) {
    Harness *harness = fresh(state);
    Driver *driver = harness->driver;
    OrrWorld *world = harness_world(harness);
    edit_post(harness_document(harness),
              &(EditCommand){EDIT_CREATE, .object = EDIT_MATERIAL, .text = "oak"});
    ui_dock_place(editor_dock(harness->editor), "Library", NULL, DOCK_LEFT, 0.3f);
    viewer_view(harness)->camera.pivot = VEC(3, 0, 0);
    driver_settle(driver);

    driver_begin_drag(driver, ui_rect_center(driver_rect(driver, "Library/oak")),
                      driver_point(driver, "Scene/View", 0.9f, 0.95f));
    assert_contains(driver_value(driver, "Drag/Refused"), "on a mesh");
    driver_move(driver, viewer_point(harness, VEC(3, 1, 0)));
    driver_mouse_up(driver, MOUSE_LEFT);
    const SceneMesh *mesh = orr_entity_get(world, harness_entity(harness, "/table"), SCENE_MESH);
    const ScenePrimitive *primitive =
        orr_entity_get(world, orr_entity_first_child(world, mesh->model), SCENE_PRIMITIVE);
    assert_true(orr_entity_equal(primitive->material, harness_entity(harness, "material:oak")));

    driver_begin_drag(driver, ui_rect_center(driver_rect(driver, "Library/builtin_sphere")),
                      viewer_point(harness, VEC(3, 1, 0.5f)));
    assert_true(driver_exists(driver, "Scene/Drop Preview"));
    driver_mouse_up(driver, MOUSE_LEFT);
    const char *made = base_arena_format(test_arena(), "/%s", viewer_selected(harness));
    assert_contains(made, "sphere");
    assert_near(viewer_position(harness, made), VEC(3, 1, 0.5f), 0.1f);
    ui_dock_close(editor_dock(harness->editor), "Library");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_takes_the_model_then_the_part),
        cmocka_unit_test(a_click_takes_a_prefab_instance_even_inside_a_group),
        cmocka_unit_test(shift_adds_and_ctrl_toggles_even_through_the_gizmo),
        cmocka_unit_test(picking_follows_the_shape_and_not_its_box),
        cmocka_unit_test(locked_nodes_are_not_picked_and_a_locked_group_gives_up_its_parts),
        cmocka_unit_test(a_marquee_takes_models_and_icons_then_parts),
        cmocka_unit_test(the_wheel_heads_for_the_surface_under_the_pointer_and_stops_short),
        cmocka_unit_test(dropping_rests_each_node_on_what_is_below_it),
        cmocka_unit_test(with_shift_the_centre_handle_slides_over_surfaces),
        cmocka_unit_test(moving_on_surfaces_can_stay_on_and_keeps_to_the_grid),
        cmocka_unit_test(each_shading_looks_different),
        cmocka_unit_test(models_and_materials_are_dropped_from_the_library),
    };
    return cmocka_run_group_tests(tests, open_editor, close_editor);
}
