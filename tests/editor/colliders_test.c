#include "editor/viewer.h"

#include "edit/path.h"

static const OrrCollider *collider_at(Harness *harness, const char *path) {
    const OrrWorld *world = harness_world(harness);
    return orr_entity_get(world, edit_path_find(world, path, NULL), SCENE_COLLIDER);
}

TEST(one_click_fits_a_collider_and_one_undo_takes_it_back) {
    Harness *harness = harness_create(
        &(HarnessDesc){.script = "create /cart; create /cart/a cube; create /cart/b capsule; "
                                 "set /cart/b transform.translation 3 0 0; add /cart collider",
                       .panel = "Inspector",
                       .alone = true});
    harness_select(harness, "/cart");
    driver_click(harness->driver, "Fit to Mesh");
    const OrrCollider *box = collider_at(harness, "/cart");
    assert_int_equal(box->shape, ORR_BOX);
    assert_near(physics_vector(box->size), VEC(4, 2, 1), 1e-4f);
    assert_near(physics_vector(box->center), VEC(1.5f, 0, 0), 1e-4f);
    harness_run(harness, "undo");
    assert_int_equal(collider_at(harness, "/cart")->shape, ORR_MESH);

    harness_run(harness,
                "fit-collider /cart/a; set /cart/a collider.shape sphere; fit-collider /cart/a");
    assert_float_equal(collider_at(harness, "/cart/a")->radius, sqrtf(3) / 2, 1e-4);
    harness_destroy(harness);
}

TEST(shapes_and_centres_of_mass_show_for_the_selection_or_for_everything) {
    Harness *harness = viewer_open(
        "create /floor cube; set /floor transform.scale 8 0.2 8; fit-collider /floor; "
        "create /cart; add /cart rigid_body; set /cart transform.translation 0 1 0; "
        "create /cart/a cube; create /cart/b cube; set /cart/b transform.translation 2 0 0; "
        "fit-collider /cart/a /cart/b; select-none",
        true);
    const Viewport *view = viewer_view(harness);
    assert_int_equal(view->chosen_colliders.lines.count + view->picture.wanted.line_count, 0);
    harness_select(harness, "/cart");
    assert_int_equal(view->chosen_colliders.lines.count, 24);
    assert_int_equal(view->chosen_colliders.centers.count, 1);
    assert_near(view->chosen_colliders.centers.items[0], VEC(1, 1, 0), 1e-4f);
    harness_run(harness, "show-colliders");
    assert_int_equal(view->picture.wanted.line_count, 36);
    harness_run(harness, "show-collider-bounds");
    assert_int_equal(view->picture.wanted.line_count, 72);

    harness_run(harness, "show-collider-bounds; create /hero; add /hero character; "
                         "set /hero transform.translation -2 0.1 1; create /cone cone; "
                         "add /cone collider; set /cone collider.trigger true; add /cart joint; "
                         "set /cone transform.translation 0 0.6 2; frame-all");
    harness_select(harness, "/cart/a");
    harness_screenshot(harness, "colliders");
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_click_fits_a_collider_and_one_undo_takes_it_back),
        cmocka_unit_test(shapes_and_centres_of_mass_show_for_the_selection_or_for_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
