#include "base/math.h"
#include "render/renderer.h"
#include "render/stage.h"

#include "gpu/capture.h"
#include "scene/bounds.h"

#include <stdlib.h>
#include <string.h>

typedef struct Figure {
    OrrEntity node, low, high;
} Figure;

/// A sphere whose upper vertices follow the second joint, and the lowest none at all.
static OrrEntity create_model(Stage *stage) {
    OrrEntity node = stage_shape(stage, SCENE_SPHERE, stage_matte(stage), 1);
    STAGE_EDIT (stage, stage_primitive(stage, node), SCENE_PRIMITIVE, ScenePrimitive, part) {
        size_t count = scene_primitive_vertex_count(part);
        const vec3s *positions = orr_blob_data(part->positions);
        vec4s *joints = BASE_ARENA_NEW(test_arena(), vec4s, count);
        vec4s *weights = BASE_ARENA_NEW(test_arena(), vec4s, count);
        for (size_t i = 0; i < count; i++) {
            float up = glm_clamp_zo(positions[i].y + 0.5f);
            joints[i] = (vec4s){{0, 1}};
            weights[i] = up > 0 ? (vec4s){{1 - up, up}} : (vec4s){0};
        }
        part->joints = stage_blob(stage, joints, count * sizeof *joints);
        part->weights = stage_blob(stage, weights, count * sizeof *weights);
    }
    return node;
}

static Figure add_figure(Stage *stage, OrrEntity node, float x) {
    Figure figure = {node, scene_create_node(stage->world, node, "low")};
    figure.high = scene_create_node(stage->world, figure.low, "high");
    SceneSkin skin = {.joints = STAGE_LIST(stage, OrrEntity, figure.low, figure.high)};
    STAGE_EDIT (stage, node, SCENE_MESH, SceneMesh, mesh) {
        mesh->skin =
            scene_create_in(stage->world, SCENE_SKINS, "skin", (OrrValue){SCENE_SKIN, &skin});
    }
    stage_move(stage, node, x, 0, 0);
    stage_move(stage, figure.high, 0.3f, 1 + x / 4, 0);
    return figure;
}

static void add_figures(Stage *stage, Figure figures[3]) {
    OrrEntity first = create_model(stage);
    for (size_t i = 0; i < 3; i++) {
        figures[i] = add_figure(stage, i ? stage_copy(stage, first, 0, 0, 0) : first,
                                2.5f * (float)i - 2.5f);
    }
    stage->settings.mode = RENDER_NORMALS;
}

/// How many vertices the next update skins, give or take a group of invocations.
static uint64_t skinned_by_update(Stage *stage) {
    gpu_capture_request(stage->gpu);
    gpu_submit(stage->gpu);
    scene_transforms_update(stage->transforms);
    render_update(stage->renderer);
    gpu_submit(stage->gpu);
    GpuCapture *capture = gpu_capture_take(stage->gpu);
    uint64_t count = 0;
    BASE_EACH (pass, &capture->passes) {
        count += strcmp(pass->name, "skin") == 0 ? pass->statistics.compute_shaders : 0;
    }
    gpu_capture_destroy(stage->gpu, capture);
    return count;
}

static void assert_as_vertex_shaders_draw_it(Stage *stage) {
    enum { BYTES = STAGE_SIZE * STAGE_SIZE * 4 };
    stage_draw(stage);
    assert_true(stage_count(stage, BLACK) < STAGE_SIZE * STAGE_SIZE - 100);
    const uint8_t *ahead = base_arena_copy(test_arena(), stage->picture.pixels, BYTES);
    stage->renderer->poses.in_vertex_shaders = true;
    render_outdate_views(stage->renderer);
    stage_draw(stage);
    size_t different = 0;
    for (size_t i = 0; i < BYTES; i++) {
        different += abs(ahead[i] - stage->picture.pixels[i]) > 2;
    }
    assert_in_range(different, 0, 6);
    stage->renderer->poses.in_vertex_shaders = false;
    render_update(stage->renderer);
}

STAGE_TEST(skinning_ahead_gives_the_same_picture_as_the_crowd_changes) {
    Figure figures[3];
    add_figures(stage, figures);
    STAGE_EDIT (stage, figures[1].node, SCENE_TRANSFORM, SceneTransform, transform) {
        glm_vec3_copy((vec3){-1.5f, 1, 0.5f}, transform->scale);
    }
    assert_as_vertex_shaders_draw_it(stage);

    stage_move(stage, figures[2].high, -1, 2, 0);
    orr_entity_destroy(stage->world, figures[0].node);
    assert_as_vertex_shaders_draw_it(stage);
    for (int i = 0; i < 3; i++) {
        add_figure(stage, stage_copy(stage, figures[2].node, 0, 0, 0), -3.5f + (float)i);
    }
    assert_as_vertex_shaders_draw_it(stage);

    OrrEntity statue = stage_copy(stage, figures[2].node, 0, -3, 0);
    STAGE_EDIT (stage, statue, SCENE_MESH, SceneMesh, mesh) {
        mesh->skin = ORR_NO_ENTITY;
    }
    assert_as_vertex_shaders_draw_it(stage);
    assert_int_not_equal(stage_color(stage, 0, -3), BLACK);
}

STAGE_TEST(only_those_that_move_are_skinned_again) {
    Figure figures[3];
    add_figures(stage, figures);
    size_t vertices = scene_primitive_vertex_count(
        stage_read(stage, stage_primitive(stage, figures[0].node), SCENE_PRIMITIVE));
    assert_in_range(skinned_by_update(stage), 3 * vertices, 3 * vertices + SHADER_GROUP_SIZE);
    assert_int_equal(skinned_by_update(stage), 0);
    stage_move(stage, figures[1].high, 0, 2, 0);
    assert_in_range(skinned_by_update(stage), vertices, vertices + SHADER_GROUP_SIZE);
    assert_int_equal(render_stats(stage->renderer).batches, 1);
}

STAGE_TEST(a_limb_in_view_is_drawn_though_the_body_is_not) {
    Figure figure = add_figure(stage, create_model(stage), 30);
    stage->settings.mode = RENDER_NORMALS;
    stage_move(stage, figure.high, -34, 0, 0);
    stage_draw(stage);
    assert_true(stage_count(stage, BLACK) < STAGE_SIZE * STAGE_SIZE - 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(skinning_ahead_gives_the_same_picture_as_the_crowd_changes),
        stage_test(only_those_that_move_are_skinned_again),
        stage_test(a_limb_in_view_is_drawn_though_the_body_is_not),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
