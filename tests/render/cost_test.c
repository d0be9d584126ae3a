/// What the CPU sends the GPU, counted on the null backend.
#include "base/blob.h"
#include "render/stage.h"

static GpuStats run_frame(Stage *stage) {
    GpuStats before = gpu_stats(stage->gpu);
    scene_transforms_update(stage->transforms);
    render_finish_loading(stage->renderer);
    render_view_draw(stage->view, &stage->settings);
    gpu_submit(stage->gpu);
    GpuStats after = gpu_stats(stage->gpu);
    return (GpuStats){.passes = after.passes - before.passes,
                      .draws = after.draws - before.draws,
                      .transient_bytes = after.transient_bytes - before.transient_bytes};
}

static void add_copies(Stage *stage, OrrEntity node, size_t count) {
    for (size_t i = 0; i < count; i++) {
        stage_copy(stage, node, (float)i, 0, 0);
    }
}

STAGE_TEST(a_frame_costs_the_same_however_many_nodes_there_are) {
    OrrEntity node = stage_square(stage, stage_matte(stage), 0, 0, 0);
    GpuStats costs[2];
    for (int i = 0; i < 2; i++) {
        add_copies(stage, node, i ? 49010 : 1000);
        run_frame(stage);
        stage_move(stage, node, 1, (float)i, 0);
        add_copies(stage, node, 1);
        costs[i] = run_frame(stage);
    }
    assert_int_equal(render_stats(stage->renderer).instances, 50013);
    assert_true(costs[0].draws > 0);
    assert_memory_equal(&costs[0], &costs[1], sizeof(GpuStats));
    assert_int_equal(run_frame(stage).passes, 0);
}

STAGE_TEST(a_mesh_that_moves_among_many_sends_only_its_matrix_and_slot) {
    enum { COUNT = 20000 };
    OrrEntity host = stage_square(stage, stage_matte(stage), 0, 0, 0);
    for (size_t i = 1; i < COUNT; i++) {
        orr_entity_move(stage->world, stage_copy(stage, host, 0, 0, 0), host, ORR_NO_ENTITY);
    }
    run_frame(stage);
    stage_move(stage, host, 1, 0, 0);
    assert_in_range(run_frame(stage).transient_bytes, COUNT * 52, COUNT * 54);
}

STAGE_TEST(models_that_share_a_material_share_a_draw_and_shadows_share_one) {
    OrrEntity paints[] = {stage_matte(stage), stage_matte(stage)};
    stage_square(stage, paints[0], 0, 0, 0);
    run_frame(stage);
    stage_square(stage, paints[0], 0, 0, 0);
    uint64_t draws = run_frame(stage).draws;
    for (size_t i = 0; i < 100; i++) {
        stage_square(stage, paints[i % 2], 0, 0, 0);
    }
    assert_int_equal(run_frame(stage).draws, draws + 1);
}

STAGE_TEST(a_new_material_does_not_send_the_geometry_again) {
    OrrEntity node = stage_shape(stage, SCENE_SPHERE, stage_matte(stage), 1);
    add_copies(stage, node, 1000);
    run_frame(stage);
    STAGE_EDIT (stage, stage_primitive(stage, node), SCENE_PRIMITIVE, ScenePrimitive, part) {
        part->material = stage_paint(stage, RED);
    }
    assert_in_range(run_frame(stage).transient_bytes, 1, 8192);
}

STAGE_TEST(an_equal_model_shares_the_geometry_even_once_the_first_has_gone) {
    OrrEntity first = stage_shape(stage, SCENE_SPHERE, stage_matte(stage), 1);
    run_frame(stage);
    stage_shape(stage, SCENE_SPHERE, stage_matte(stage), 1);
    assert_in_range(run_frame(stage).transient_bytes, 1, 8192);
    orr_entity_destroy(stage->world,
                       orr_entity_parent(stage->world, stage_primitive(stage, first)));
    orr_entity_destroy(stage->world, first);
    run_frame(stage);
    stage_shape(stage, SCENE_SPHERE, stage_matte(stage), 1);
    assert_in_range(run_frame(stage).transient_bytes, 1, 8192);
}

STAGE_TEST(renderers_share_images_and_leave_nothing_behind) {
    OrrEntity paint = stage_matte(stage);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->base_color_map.texture = stage_texture(stage, &(uint32_t){RED}, 1);
    }
    stage_square(stage, paint, 0, 0, 0);
    run_frame(stage);
    gpu_finish(stage->gpu);
    GpuStats before = gpu_stats(stage->gpu);
    Renderer *second = render_create(stage->device, stage->world);
    render_update(second);
    assert_int_equal(render_loading_count(second), 0);
    assert_int_equal(render_stats(second).images, 1);
    assert_int_equal(gpu_stats(stage->gpu).textures, before.textures);
    render_destroy(second);
    assert_int_equal(gpu_stats(stage->gpu).buffers, before.buffers);
}

STAGE_TEST(a_renderer_can_go_while_its_images_are_loading) {
    size_t textures = gpu_stats(stage->gpu).textures;
    Renderer *brief = render_create(stage->device, stage->world);
    for (uint32_t i = 0; i < 20; i++) {
        OrrEntity texture = stage_texture(stage, &i, 1);
        render_image(brief,
                     ((const SceneTexture *)stage_read(stage, texture, SCENE_TEXTURE))->image);
    }
    render_update(brief);
    assert_true(render_loading_count(brief) > 0);
    render_destroy(brief);
    assert_int_equal(gpu_stats(stage->gpu).textures, textures);
}

static OrrEntity make_image(Stage *stage, uint32_t width) {
    OrrEntity texture = stage_texture(stage, (uint32_t[]){RED, GREEN}, width);
    return ((const SceneTexture *)stage_read(stage, texture, SCENE_TEXTURE))->image;
}

STAGE_TEST(an_image_that_changes_is_drawn_as_it_was_until_it_has_loaded) {
    OrrEntity image = make_image(stage, 1), wider = make_image(stage, 2);
    render_image(stage->renderer, image);
    run_frame(stage);
    size_t textures = gpu_stats(stage->gpu).textures;
    orr_entity_set(stage->world, image, SCENE_IMAGE, stage_read(stage, wider, SCENE_IMAGE));
    render_update(stage->renderer);
    assert_int_equal(render_image(stage->renderer, image).state, RENDER_IMAGE_READY);
    run_frame(stage);
    assert_int_equal(render_image(stage->renderer, image).width, 2);
    assert_int_equal(gpu_stats(stage->gpu).textures, textures);
}

STAGE_TEST(a_node_with_more_instances_than_fit_is_left_out_and_the_rest_draw) {
    OrrEntity node = stage_square(stage, stage_matte(stage), 0, 0, 0);
    add_copies(stage, node, 3);
    void *zeros;
    SceneInstancing instancing = {base_blob_reserve(2200000 * sizeof(vec3), &zeros)};
    orr_entity_set(stage->world, node, SCENE_INSTANCING, &instancing);
    orr_blob_release(instancing.translations);
    run_frame(stage);
    assert_int_equal(render_stats(stage->renderer).instances, 3);
    orr_entity_remove(stage->world, node, SCENE_INSTANCING);
    run_frame(stage);
    assert_int_equal(render_stats(stage->renderer).instances, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_frame_costs_the_same_however_many_nodes_there_are),
        stage_test(a_mesh_that_moves_among_many_sends_only_its_matrix_and_slot),
        stage_test(models_that_share_a_material_share_a_draw_and_shadows_share_one),
        stage_test(a_new_material_does_not_send_the_geometry_again),
        stage_test(an_equal_model_shares_the_geometry_even_once_the_first_has_gone),
        stage_test(renderers_share_images_and_leave_nothing_behind),
        stage_test(a_renderer_can_go_while_its_images_are_loading),
        stage_test(an_image_that_changes_is_drawn_as_it_was_until_it_has_loaded),
        stage_test(a_node_with_more_instances_than_fit_is_left_out_and_the_rest_draw),
    };
    return cmocka_run_group_tests(tests, stage_open_null, stage_close);
}
