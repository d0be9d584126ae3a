#include "base/math.h"
#include "render/stage.h"

static OrrEntity pick(Stage *stage, int x, int y, RenderPickFlags flags) {
    return render_view_pick(stage->view, x, y, flags).entity;
}

#define assert_entity(found, expected)                                                             \
    assert_int_equal(world_entity_key(found), world_entity_key(expected))

STAGE_TEST(a_view_redraws_only_when_its_picture_would_change) {
    OrrEntity node = stage_square(stage, stage_paint(stage, RED), 0, 0, 0);
    OrrEntity empty = scene_create_node(stage->world, stage->scene, "empty");
    assert_true(stage_draw(stage));
    assert_false(stage_draw(stage));
    stage_move(stage, empty, 1, 0, 0);
    assert_false(stage_draw(stage));
    stage_move(stage, node, 1, 0, 0);
    assert_true(stage_draw(stage));
    stage->settings.camera.half_height = 5;
    assert_false(render_view_is_current(stage->view, &stage->settings));
    stage->settings.width = 24;
    assert_true(stage_draw(stage));
    assert_int_equal(stage->picture.width, 24);
}

STAGE_TEST(picking_agrees_with_the_picture_along_a_slanted_edge) {
    OrrEntity node = stage_square(stage, stage_paint(stage, RED), 0.3f, 0, 1);
    stage->settings.camera = render_camera_look_at((vec3s){{3, 2, 5}}, glms_vec3_zero());
    stage->settings.no_antialiasing = true;
    stage_draw(stage);
    mat4s matrix = render_camera_matrix(&stage->settings.camera, 1);
    int hits = 0;
    for (int i = 0; i < STAGE_SIZE; i++) {
        RenderHit hit = render_view_pick(stage->view, i, i, 0);
        assert_entity(hit.entity, stage_pixel(stage, i, i) == RED ? node : ORR_NO_ENTITY);
        if (hit.entity.index) {
            vec4s clip = glms_mat4_mulv(matrix, glms_vec4(hit.position, 1));
            assert_true(fabsf((clip.y / clip.w + 1) * STAGE_SIZE / 2 - (float)i - 0.5f) < 0.01f);
            assert_true(fabsf(hit.position.z - 1) < 0.002f && hit.normal.z > 0.999f);
            hits++;
        }
    }
    assert_in_range(hits, 10, 50);
    assert_entity(pick(stage, -1, 900, 0), ORR_NO_ENTITY);
}

STAGE_TEST(picking_passes_through_holes_locked_nodes_and_on_request_highlights) {
    OrrEntity paint = stage_paint(stage, WHITE);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->alpha_mode = SCENE_MASK;
        material->base_color_map.texture = stage_texture(stage, (const uint32_t[]){RED, 0}, 2);
    }
    OrrEntity back = stage_square(stage, stage_paint(stage, 0x40ffffff), 0, 0, 0);
    OrrEntity front = stage_square(stage, paint, 0, 0, 1);
    stage_draw(stage);
    assert_entity(pick(stage, 31, 32, 0), front);
    assert_entity(pick(stage, 32, 32, 0), back);

    render_set_highlight(stage->renderer, front, RENDER_SELECTED);
    stage_draw(stage);
    assert_entity(pick(stage, 31, 32, 0), front);
    assert_entity(pick(stage, 31, 32, RENDER_PICK_SKIP_HIGHLIGHTED), back);

    orr_entity_set(stage->world, front, SCENE_LOCKED, NULL);
    stage_draw(stage);
    assert_entity(pick(stage, 31, 32, 0), back);
    assert_entity(pick(stage, 31, 32, RENDER_PICK_LOCKED), front);
}

STAGE_TEST(a_rectangle_picks_each_node_that_shows_in_it_once) {
    OrrEntity left = stage_square(stage, stage_paint(stage, RED), -2, 0, 0);
    stage_copy(stage, left, -2, 0, -1);
    OrrEntity right = stage_copy(stage, left, 2, 0, 0);
    stage_draw(stage);
    EntityArray found = {0};
    render_view_pick_rect(stage->view, 39, 500, -20, 0, 0, &found);
    assert_int_equal(found.count, 1);
    found.count = 0;
    render_view_pick_rect(stage->view, 40, 500, -20, 0, 0, &found);
    assert_int_equal(found.count, 2);
    assert_entity(found.items[0], left);
    assert_entity(found.items[1], right);
    base_array_free(&found);
}

STAGE_TEST(an_outline_hugs_a_highlighted_node_and_does_not_pass_to_its_successor) {
    OrrEntity node = stage_square(stage, stage_paint(stage, BLUE), -2, 0, 0);
    OrrEntity other = stage_copy(stage, node, 2, 0, 0);
    stage->settings.outline_width = 2;
    render_set_highlight(stage->renderer, node, RENDER_SELECTED);
    render_set_highlight(stage->renderer, other, RENDER_ACTIVE);
    stage_draw(stage);
    assert_int_equal(stage_pixel(stage, 9, 32), BLUE);
    assert_int_equal(stage_pixel(stage, 5, 32), BLACK);
    assert_true((stage_pixel(stage, 6, 32) & 255) > 100 && (stage_pixel(stage, 7, 32) & 255) > 230);
    assert_true(stage_brightness(stage, 0.95f, 0) > stage_brightness(stage, -0.95f, 0) + 20);

    orr_entity_destroy(stage->world, node);
    stage_copy(stage, other, -2, 0, 0);
    stage_draw(stage);
    assert_int_equal(stage_pixel(stage, 7, 32), BLACK);
    render_clear_highlights(stage->renderer);
    stage_draw(stage);
    assert_int_equal(stage_count(stage, BLACK), STAGE_SIZE * STAGE_SIZE - 512);
}

STAGE_TEST(soft_edges_on_a_transparent_background_keep_their_colour) {
    stage_square(stage, stage_paint(stage, RED), 1.0f / 16, 0, 0);
    stage->settings.background = RENDER_BACKGROUND_TRANSPARENT;
    stage_draw(stage);
    assert_color(stage, 3, 0, 0);
    assert_color(stage, 1.05f, 0, 0x800000ff);
}

STAGE_TEST(lines_and_the_grid_hide_behind_meshes) {
    stage_square(stage, stage_paint(stage, BLUE), 2, 0, 0);
    const float y = 9.0f / 16;
    const RenderLine line = {{{-4, y, -1}}, {{4, y, -1}}, WHITE};
    stage->settings.lines = &line;
    stage->settings.line_count = 1;
    stage->settings.grid = RENDER_GRID_XY;
    stage_draw(stage);
    assert_int_equal(stage_count(stage, BLUE), 256);
    assert_true(stage_brightness(stage, -2.5f, y) > 200);
    uint32_t x_axis = stage_color(stage, -2.5f, 0);
    uint32_t y_axis = stage_color(stage, 0, -2.5f);
    assert_true((x_axis & 255) > 2 * (x_axis >> 8 & 255));
    assert_true((y_axis >> 8 & 255) > (y_axis & 255) + 30);
}

STAGE_TEST(view_modes_show_base_colour_edges_or_normals) {
    stage_square(stage, stage_matte(stage), 0, 0, 0);
    stage->settings.mode = RENDER_UNLIT;
    stage_draw(stage);
    assert_int_equal(stage_count(stage, WHITE), 256);
    stage->settings.mode = RENDER_NORMALS;
    stage_draw(stage);
    assert_color(stage, 0, 0, 0xffff8080);
    stage->settings.mode = RENDER_WIREFRAME;
    stage_draw(stage);
    assert_color(stage, 0.5f, -0.4f, BLACK);
    assert_in_range(STAGE_SIZE * STAGE_SIZE - stage_count(stage, BLACK), 60, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_view_redraws_only_when_its_picture_would_change),
        stage_test(picking_agrees_with_the_picture_along_a_slanted_edge),
        stage_test(picking_passes_through_holes_locked_nodes_and_on_request_highlights),
        stage_test(a_rectangle_picks_each_node_that_shows_in_it_once),
        stage_test(an_outline_hugs_a_highlighted_node_and_does_not_pass_to_its_successor),
        stage_test(soft_edges_on_a_transparent_background_keep_their_colour),
        stage_test(lines_and_the_grid_hide_behind_meshes),
        stage_test(view_modes_show_base_colour_edges_or_normals),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
