/// The camera, the handles and motions, which need no interface.
#include "editor/viewer.h"

#include "base/hash.h"
#include "base/math.h"
#include "scene/transform.h"

#include <string.h>

static ViewportLens lens_of(const ViewportCamera *camera) {
    return viewport_camera_lens(camera, (vec2s){{400, 300}}, (vec2s){{800, 600}});
}

static vec2s on_screen(const ViewportLens *lens, vec3s position) {
    vec2s point = GLMS_VEC2_ZERO;
    assert_true(viewport_lens_project(lens, position, &point));
    return point;
}

static vec3s random_vector(uint64_t *seed, float low, float high) {
    vec3s vector;
    for (int i = 0; i < 3; i++) {
        vector.raw[i] = base_random_between(seed, low, high);
    }
    return vector;
}

/// Rotated, and with an uneven scale that is mirrored on any axes.
static SceneTransform random_transform(uint64_t *seed, bool even) {
    SceneTransform transform;
    vec3s axis = glms_vec3_normalize(random_vector(seed, -1, 1));
    versors rotation = glms_quatv(base_random_between(seed, -3, 3), axis);
    vec3s translation = random_vector(seed, -3, 3), scale = random_vector(seed, 0.5f, 3);
    memcpy(transform.rotation, rotation.raw, sizeof transform.rotation);
    for (int i = 0; i < 3; i++) {
        transform.translation[i] = translation.raw[i];
        transform.scale[i] = scale.raw[even ? 0 : i] * (base_random_below(seed, 3) ? 1.0f : -1.0f);
    }
    return transform;
}

static mat4s random_placement(uint64_t *seed, bool even) {
    SceneTransform outer = random_transform(seed, even), inner = random_transform(seed, even);
    return glms_mat4_mul(scene_transform_matrix(&outer), scene_transform_matrix(&inner));
}

static mat4s place(mat4s parent, SceneTransform transform) {
    return glms_mat4_mul(parent, scene_transform_matrix(&transform));
}

static vec3s column(mat4s matrix, int index) {
    return glms_vec3(matrix.col[index]);
}

TEST(the_lens_agrees_with_the_renderer) {
    for (int flat = 0; flat < 2; flat++) {
        ViewportCamera camera = viewport_camera_default();
        camera.orthographic = flat;
        ViewportLens lens = lens_of(&camera);
        RenderCamera theirs = viewport_camera_for_render(&camera);
        vec3s position = VEC(1, 2, -1.5f);
        vec4s clip =
            glms_mat4_mulv(render_camera_matrix(&theirs, 800.0f / 600), glms_vec4(position, 1));
        vec2s point = on_screen(&lens, position);
        assert_float_equal(point.x, 400 + 400 * clip.x / clip.w, 0.01);
        assert_float_equal(point.y, 300 + 300 * clip.y / clip.w, 0.01);

        vec3s found;
        assert_true(viewport_lens_meet_plane(&lens, point, VEC(0, 2, 0), GLMS_YUP, &found));
        assert_near(found, position, 1e-4f);
    }
}

TEST(framing_fills_the_view_at_any_scale_and_aspect) {
    static const float sizes[] = {0.001f, 1, 2400}, aspects[] = {0.4f, 2};
    for (int trial = 0; trial < 12; trial++) {
        float size = sizes[trial % 3], aspect = aspects[trial / 3 % 2], widest = 0;
        SceneBounds bounds = {VEC(size, 0, size), VEC(2 * size, size / 10, 2 * size)};
        ViewportCamera camera = viewport_camera_default();
        camera.orthographic = trial >= 6;
        viewport_camera_frame(&camera, bounds, aspect);
        ViewportLens lens = viewport_camera_lens(&camera, GLMS_VEC2_ZERO, (vec2s){{2 * aspect, 2}});
        for (int i = 0; i < 8; i++) {
            vec2s point = on_screen(&lens, VEC((i & 1 ? bounds.max : bounds.min).x,
                                               (i & 2 ? bounds.max : bounds.min).y,
                                               (i & 4 ? bounds.max : bounds.min).z));
            widest = fmaxf(widest, fmaxf(fabsf(point.x) / aspect, fabsf(point.y)));
        }
        assert_true(widest > 0.8f && widest < 0.95f);
    }
}

TEST(zooming_holds_its_anchor_still_and_never_reaches_it) {
    ViewportCamera camera = viewport_camera_default();
    ViewportLens before = lens_of(&camera);
    vec3s anchor = VEC(2, 0, 1);
    viewport_camera_zoom(&camera, 0.25f, anchor);
    ViewportLens after = lens_of(&camera);
    assert_true(glms_vec2_distance(on_screen(&before, anchor), on_screen(&after, anchor)) < 0.01f);
    for (int i = 0; i < 1000; i++) {
        viewport_camera_zoom(&camera, 0.5f, anchor);
    }
    assert_true(camera.distance >= 1e-5f);
}

TEST(a_camera_can_take_any_placement_of_another) {
    for (ViewportSide side = 0; side <= VIEWPORT_NO_SIDE; side++) {
        ViewportCamera model = viewport_camera_default(), copy = model;
        if (side != VIEWPORT_NO_SIDE) {
            viewport_camera_face(&model, side);
        }
        viewport_camera_move(&model, VEC(1, 2, 3));
        viewport_camera_match(&copy, viewport_camera_placement(&model));
        assert_int_equal(viewport_camera_side(&copy), side);
        assert_near(copy.pivot, model.pivot, 1e-4f);
    }
}

TEST(every_handle_can_be_taken_at_its_grip) {
    uint64_t seed = 1;
    size_t taken = 0, shown = 0;
    for (int trial = 0; trial < 300; trial++) {
        ViewportCamera camera = viewport_camera_default();
        viewport_camera_orbit(&camera, base_random_between(&seed, -3, 3),
                              base_random_between(&seed, -1.5f, 1));
        ViewportLens lens = lens_of(&camera);
        ViewportGizmo gizmo =
            viewport_gizmo_at(VIEWPORT_MOVE + trial % 3, GLMS_MAT4_IDENTITY, false);
        for (ViewportHandle handle = 0; handle < VIEWPORT_NO_HANDLE; handle++) {
            ViewportShape shape = viewport_handle_shape(&gizmo, &lens, handle);
            shown += shape.count > 0;
            taken += shape.count && viewport_handle_at(&gizmo, &lens, shape.grip) == handle;
        }
    }
    // From a few angles an arm passes right over a plane.
    assert_true(shown > 1500 && taken > shown * 95 / 100);
}

TEST(a_ring_counts_whole_turns) {
    ViewportCamera camera = viewport_camera_default();
    ViewportLens lens = lens_of(&camera);
    ViewportGizmo gizmo = viewport_gizmo_at(VIEWPORT_ROTATE, GLMS_MAT4_IDENTITY, false);
    ViewportDrag drag =
        viewport_drag_begin(&gizmo, &lens, VIEWPORT_HANDLE_Y, on_screen(&lens, GLMS_ZUP));
    for (int degrees = 30; degrees <= 450; degrees += 30) {
        vec3s hand = glms_vec3_rotate(GLMS_ZUP, glm_rad((float)degrees), GLMS_YUP);
        viewport_drag_update(&drag, on_screen(&lens, hand), (ViewportSteps){0});
    }
    assert_string_equal(viewport_drag_readout(&drag).text, "Y 450.0°");
}

TEST(a_ring_seen_edge_on_follows_the_pointer_along_it) {
    ViewportCamera camera = viewport_camera_default();
    viewport_camera_face(&camera, VIEWPORT_FRONT);
    ViewportLens lens = lens_of(&camera);
    ViewportGizmo gizmo = viewport_gizmo_at(VIEWPORT_ROTATE, GLMS_MAT4_IDENTITY, false);
    ViewportDrag drag = viewport_drag_begin(&gizmo, &lens, VIEWPORT_HANDLE_Y, (vec2s){{410, 300}});
    viewport_drag_update(&drag, (vec2s){{410 + VIEWPORT_RING_RADIUS, 280}}, (ViewportSteps){0});
    assert_float_equal(drag.motion.angle, 1, 1e-3);
}

TEST(a_pointer_past_the_horizon_leaves_a_move_where_it_was) {
    ViewportCamera camera = viewport_camera_default();
    ViewportLens lens = lens_of(&camera);
    ViewportGizmo gizmo = viewport_gizmo_at(VIEWPORT_MOVE, GLMS_MAT4_IDENTITY, false);
    ViewportDrag drag =
        viewport_drag_begin(&gizmo, &lens, VIEWPORT_HANDLE_XZ, on_screen(&lens, GLMS_VEC3_ZERO));
    viewport_drag_update(&drag, on_screen(&lens, VEC(-3, 0, -5)), (ViewportSteps){0});
    viewport_drag_update(&drag, (vec2s){{400, -500}}, (ViewportSteps){0});
    assert_near(drag.motion.offset, VEC(-3, 0, -5), 1e-3f);
}

TEST(moving_is_exact_under_any_parent_and_touches_only_the_translation) {
    uint64_t seed = 2;
    for (int trial = 0; trial < 500; trial++) {
        mat4s parent = random_placement(&seed, false);
        SceneTransform before = random_transform(&seed, false);
        ViewportMotion motion = {VIEWPORT_MOVE, .offset = random_vector(&seed, -5, 5)};
        SceneTransform after = viewport_motion_apply(&motion, &before, parent);
        assert_near(column(place(parent, after), 3),
                    glms_vec3_add(column(place(parent, before), 3), motion.offset), 1e-3f);
        assert_memory_equal(after.rotation, before.rotation, sizeof after.rotation);
        assert_memory_equal(after.scale, before.scale, sizeof after.scale);
    }
}

TEST(moving_along_a_parents_axis_keeps_the_other_two_numbers) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 500; trial++) {
        SceneTransform above = random_transform(&seed, false);
        SceneTransform before = random_transform(&seed, false);
        mat4s parent = scene_transform_matrix(&above);
        ViewportMotion motion = {VIEWPORT_MOVE, .offset = column(parent, 0)};
        SceneTransform after = viewport_motion_apply(&motion, &before, parent);
        assert_float_equal(after.translation[0], before.translation[0] + 1, 1e-4);
        assert_memory_equal(after.translation + 1, before.translation + 1, 2 * sizeof(float));
    }
}

TEST(rotating_is_rigid_under_rotated_and_mirrored_parents) {
    uint64_t seed = 4;
    for (int trial = 0; trial < 500; trial++) {
        mat4s parent = random_placement(&seed, true);
        SceneTransform before = random_transform(&seed, false);
        ViewportMotion motion = {VIEWPORT_ROTATE, .pivot = random_vector(&seed, -5, 5), .angle = 1};
        motion.axis = glms_vec3_normalize(random_vector(&seed, -1, 1));
        SceneTransform after = viewport_motion_apply(&motion, &before, parent);
        mat4s from = place(parent, before), to = place(parent, after);
        for (int i = 0; i < 4; i++) {
            vec3s center = i == 3 ? motion.pivot : GLMS_VEC3_ZERO;
            vec3s arm = glms_vec3_rotate(glms_vec3_sub(column(from, i), center), 1, motion.axis);
            assert_near(column(to, i), glms_vec3_add(center, arm), 2e-3f);
        }
        assert_memory_equal(after.scale, before.scale, sizeof after.scale);
    }
}

TEST(rotating_under_an_uneven_parent_keeps_the_axis_and_changes_only_the_rotation) {
    uint64_t seed = 5;
    for (int trial = 0; trial < 500; trial++) {
        mat4s parent = random_placement(&seed, false);
        SceneTransform before = random_transform(&seed, false);
        mat4s from = place(parent, before);
        ViewportGizmo gizmo = viewport_gizmo_at(VIEWPORT_ROTATE, from, true);
        ViewportMotion motion = {VIEWPORT_ROTATE, .pivot = gizmo.origin, .axis = gizmo.axes.col[1],
                                 .angle = 0.5f};
        SceneTransform after = viewport_motion_apply(&motion, &before, parent);
        mat4s to = place(parent, after);
        assert_near(column(to, 1), column(from, 1), 2e-3f);
        vec3s turn = glms_vec3_cross(column(from, 0), column(to, 0));
        assert_true(glms_vec3_dot(turn, motion.axis) > 0);
        assert_memory_equal(after.translation, before.translation, sizeof after.translation);
        assert_memory_equal(after.scale, before.scale, sizeof after.scale);
    }
}

TEST(scaling_one_axis_changes_one_number_under_any_parent) {
    uint64_t seed = 6;
    for (int trial = 0; trial < 500; trial++) {
        mat4s parent = random_placement(&seed, false);
        SceneTransform before = random_transform(&seed, false);
        ViewportGizmo gizmo = viewport_gizmo_at(VIEWPORT_SCALE, place(parent, before), false);
        ViewportMotion motion = {VIEWPORT_SCALE, .pivot = gizmo.origin, .axes = gizmo.axes,
                                 .factors = VEC(1, 1, trial % 2 ? 7 : -2)};
        SceneTransform after = viewport_motion_apply(&motion, &before, parent);
        assert_float_equal(after.scale[2], before.scale[2] * motion.factors.z, 1e-3);
        after.scale[2] = before.scale[2];
        assert_memory_equal(&after, &before, sizeof after);
    }
}

TEST(a_flattened_parent_still_lets_its_child_move_within_it) {
    SceneTransform flat = {.rotation = {0, 0, 0, 1}, .scale = {2, 0, 2}};
    ViewportMotion motion = {VIEWPORT_MOVE, .offset = VEC(1, 1, 3)};
    SceneTransform after =
        viewport_motion_apply(&motion, &SCENE_IDENTITY, scene_transform_matrix(&flat));
    assert_memory_equal(after.translation, ((float[]){0.5f, 0, 1.5f}), sizeof after.translation);
}

TEST(aligning_matches_the_position_and_the_line_of_sight_under_any_parent) {
    uint64_t seed = 7;
    ViewportCamera camera = viewport_camera_default();
    mat4s goal = viewport_camera_placement(&camera);
    for (int trial = 0; trial < 200; trial++) {
        mat4s parent = random_placement(&seed, false);
        SceneTransform before = random_transform(&seed, false);
        mat4s after = place(parent, viewport_motion_align(&before, parent, goal));
        assert_near(column(after, 3), column(goal, 3), 1e-3f);
        assert_near(glms_vec3_normalize(column(after, 2)), column(goal, 2), 1e-3f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lens_agrees_with_the_renderer),
        cmocka_unit_test(framing_fills_the_view_at_any_scale_and_aspect),
        cmocka_unit_test(zooming_holds_its_anchor_still_and_never_reaches_it),
        cmocka_unit_test(a_camera_can_take_any_placement_of_another),
        cmocka_unit_test(every_handle_can_be_taken_at_its_grip),
        cmocka_unit_test(a_ring_counts_whole_turns),
        cmocka_unit_test(a_ring_seen_edge_on_follows_the_pointer_along_it),
        cmocka_unit_test(a_pointer_past_the_horizon_leaves_a_move_where_it_was),
        cmocka_unit_test(moving_is_exact_under_any_parent_and_touches_only_the_translation),
        cmocka_unit_test(moving_along_a_parents_axis_keeps_the_other_two_numbers),
        cmocka_unit_test(rotating_is_rigid_under_rotated_and_mirrored_parents),
        cmocka_unit_test(
            rotating_under_an_uneven_parent_keeps_the_axis_and_changes_only_the_rotation),
        cmocka_unit_test(scaling_one_axis_changes_one_number_under_any_parent),
        cmocka_unit_test(a_flattened_parent_still_lets_its_child_move_within_it),
        cmocka_unit_test(aligning_matches_the_position_and_the_line_of_sight_under_any_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
