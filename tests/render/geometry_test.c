#include "base/hash.h"
#include "base/math.h"
#include "render/stage.h"
#include "world/delta.h"

#define SQUARE_PIXELS 256

STAGE_TEST(a_mesh_covers_exactly_its_pixels) {
    stage_draw(stage);
    assert_int_equal(stage_count(stage, BLACK), STAGE_SIZE * STAGE_SIZE);
    stage_square(stage, stage_paint(stage, RED), 2, 1, 0);
    stage_square(stage, stage_paint(stage, GREEN), 1, 1, -1);
    stage_draw(stage);
    assert_color(stage, 1.5f, 1.5f, RED);
    assert_int_equal(stage_count(stage, RED), SQUARE_PIXELS);
    assert_int_equal(stage_count(stage, GREEN), SQUARE_PIXELS / 2);
}

STAGE_TEST(edits_show_and_undoing_them_restores_the_picture) {
    OrrEntity paint = stage_paint(stage, RED);
    OrrEntity moved = stage_square(stage, paint, -3, 3, 0);
    OrrEntity deleted = stage_copy(stage, moved, 0, 3, 0);
    OrrEntity hidden = stage_copy(stage, moved, 3, 3, 0);
    OrrEntity repainted = stage_square(stage, paint, -3, 0, 0);
    OrrEntity emptied = stage_square(stage, paint, 0, 0, 0);
    OrrEntity reshaped = stage_square(stage, paint, 3, 0, 0);
    stage_draw(stage);
    size_t size = (size_t)STAGE_SIZE * STAGE_SIZE * 4;
    const void *before = base_arena_copy(test_arena(), stage->picture.pixels, size);

    world_record_begin(stage->world, 0);
    stage_move(stage, moved, -3, -3, 0);
    orr_entity_destroy(stage->world, deleted);
    orr_entity_set(stage->world, hidden, SCENE_VISIBILITY, &(SceneVisibility){false});
    STAGE_EDIT (stage, stage_primitive(stage, repainted), SCENE_PRIMITIVE, ScenePrimitive, part) {
        part->material = stage_paint(stage, BLUE);
    }
    STAGE_EDIT (stage, stage_primitive(stage, reshaped), SCENE_PRIMITIVE, ScenePrimitive, part) {
        part->indices = STAGE_LIST(stage, uint32_t, 0, 1, 2);
    }
    orr_entity_destroy(stage->world, stage_model(stage, emptied));
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->base_color[1] = material->base_color[2] = 1;
    }
    WorldDelta *delta = world_record_end(stage->world);

    for (int round = 0; round < 2; round++) {
        stage_draw(stage);
        assert_color(stage, -3, -3, WHITE);
        assert_color(stage, -3, 0, BLUE);
        assert_color(stage, 3.5f, -0.5f, WHITE);
        assert_color(stage, 2.5f, 0.5f, BLACK);
        assert_in_range(stage_count(stage, WHITE), SQUARE_PIXELS * 3 / 2 - 16,
                        SQUARE_PIXELS * 3 / 2);
        world_delta_apply(stage->world, delta, WORLD_BACKWARDS);
        stage_draw(stage);
        assert_memory_equal(stage->picture.pixels, before, size);
        world_delta_apply(stage->world, delta, WORLD_FORWARDS);
    }
    world_delta_destroy(delta);
}

static void edit_at_random(Stage *stage, EntityArray *nodes, const OrrEntity *kinds,
                           uint64_t *seed) {
    OrrEntity node = nodes->items[base_random_below(seed, nodes->count)];
    OrrEntity kind = kinds[base_random_below(seed, 3)];
    float x = base_random_between(seed, -9, 9);
    float y = base_random_between(seed, -9, 9);
    float z = base_random_between(seed, -9, 9);
    switch (base_random_below(seed, 8)) {
    case 0:
        orr_entity_destroy(stage->world, node);
        break;
    case 1:
        stage_move(stage, node, x, y, z);
        break;
    case 2:
        orr_entity_set(stage->world, node, SCENE_MESH, &(SceneMesh){stage_model(stage, kind)});
        break;
    case 3:
        STAGE_EDIT (stage, node, SCENE_TRANSFORM, SceneTransform, transform) {
            transform->scale[0] *= -1;
        }
        break;
    case 4:
        orr_entity_set(stage->world, node, SCENE_INSTANCING,
                       &(SceneInstancing){STAGE_LIST(stage, float, 0, 0, 0, x, y, z)});
        break;
    default:
        base_array_push(nodes, stage_copy(stage, kind, x, y, z));
    }
}

STAGE_TEST(patching_and_culling_give_the_picture_of_a_fresh_renderer_that_culls_nothing) {
    const OrrEntity kinds[] = {stage_square(stage, stage_paint(stage, RED), 0, 0, -1),
                               stage_square(stage, stage_paint(stage, GREEN), 1, 1, -2),
                               stage_square(stage, stage_paint(stage, 0x80ff0000), 2, 2, 1)};
    EntityArray nodes = {0};
    base_array_push(&nodes, stage_copy(stage, kinds[0], 3, 3, 3));
    uint64_t seed = 7;
    for (int round = 0; round < 12; round++) {
        for (int i = 0; i < 30; i++) {
            edit_at_random(stage, &nodes, kinds, &seed);
        }
        vec3s eye = {{base_random_between(&seed, -6, 6), base_random_between(&seed, -6, 6), 8}};
        stage->settings.camera = render_camera_look_at(eye, glms_vec3_zero());
        stage_draw(stage);
        assert_true(stage_count(stage, BLACK) < STAGE_SIZE * STAGE_SIZE);

        Renderer *fresh = render_create(stage->device, stage->world);
        RenderView *view = render_view_create(fresh);
        RenderSettings settings = stage->settings;
        settings.no_culling = true;
        render_update(fresh);
        render_view_draw(view, &settings);
        AssetImage expected = render_view_read(view);
        assert_memory_equal(stage->picture.pixels, expected.pixels,
                            (size_t)STAGE_SIZE * STAGE_SIZE * 4);
        asset_image_free(&expected);
        render_view_destroy(view);
        render_destroy(fresh);
    }
    base_array_free(&nodes);
}

STAGE_TEST(back_faces_show_only_if_double_sided_and_mirroring_keeps_the_front) {
    OrrEntity paint = stage_paint(stage, RED);
    OrrEntity mirrored = stage_square(stage, paint, -2, 0, 0);
    OrrEntity turned = stage_copy(stage, mirrored, 2, 0, 0);
    STAGE_EDIT (stage, mirrored, SCENE_TRANSFORM, SceneTransform, transform) {
        transform->scale[0] = -1;
    }
    STAGE_EDIT (stage, turned, SCENE_TRANSFORM, SceneTransform, transform) {
        transform->scale[2] = -1;
    }
    stage_draw(stage);
    assert_color(stage, -2, 0, RED);
    assert_color(stage, 2, 0, BLACK);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->double_sided = true;
    }
    stage_draw(stage);
    assert_color(stage, 2, 0, RED);
}

STAGE_TEST(every_topology_draws) {
    const float half = 1 + 1.0f / 16; // Through the centres of pixels.
    const struct {
        SceneTopology topology;
        uint32_t indices[4];
        size_t least, most;
    } cases[] = {
        {SCENE_POINTS, {0, 1, 2, 3}, 4, 4},
        {SCENE_LINES, {0, 1, 2, 3}, 33, 36},
        {SCENE_LINE_STRIP, {0, 1, 2, 3}, 49, 53},
        {SCENE_LINE_LOOP, {0, 1, 2, 3}, 66, 68},
        {SCENE_TRIANGLES, {0, 1, 2, 3}, 136, 153},
        {SCENE_TRIANGLE_STRIP, {0, 1, 3, 2}, 289, 289},
        {SCENE_TRIANGLE_FAN, {0, 1, 2, 3}, 289, 289},
    };
    stage->settings.no_antialiasing = true;
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        const ScenePrimitive primitive = {
            .material = stage_paint(stage, WHITE),
            .topology = cases[i].topology,
            .indices = stage_blob(stage, cases[i].indices, sizeof cases[i].indices),
            .positions = STAGE_LIST(stage, float, -half, -half, 0, half, -half, 0, half, half, 0,
                                    -half, half, 0),
        };
        OrrEntity node = stage_mesh(stage, primitive);
        stage_draw(stage);
        assert_in_range(stage_count(stage, WHITE), cases[i].least, cases[i].most);
        orr_entity_destroy(stage->world, node);
    }
}

STAGE_TEST(instancing_draws_each_element_in_the_nodes_space) {
    OrrEntity node = stage_square(stage, stage_paint(stage, RED), 0, 2, 0);
    const SceneInstancing instancing = {
        .translations = STAGE_LIST(stage, float, -3, 0, 0, 3, 0, 0),
        .scales = STAGE_LIST(stage, float, 1, 1, 1, -0.5f, 1, 1),
    };
    orr_entity_set(stage->world, node, SCENE_INSTANCING, &instancing);
    stage_draw(stage);
    assert_color(stage, 3, 2, RED);
    assert_int_equal(stage_count(stage, RED), SQUARE_PIXELS * 3 / 2);
    assert_int_equal(render_stats(stage->renderer).triangles, 4);
}

STAGE_TEST(a_skin_follows_its_joints_wherever_its_own_node_is) {
    OrrEntity node = stage_square(stage, stage_paint(stage, RED), 100, 0, 0);
    OrrEntity low = scene_create_node(stage->world, stage->scene, "low");
    OrrEntity high = scene_create_node(stage->world, stage->scene, "high");
    SceneSkin skin = {.joints = STAGE_LIST(stage, OrrEntity, low, high)};
    STAGE_EDIT (stage, node, SCENE_MESH, SceneMesh, mesh) {
        mesh->skin =
            scene_create_in(stage->world, SCENE_SKINS, "skin", (OrrValue){SCENE_SKIN, &skin});
    }
    STAGE_EDIT (stage, stage_primitive(stage, node), SCENE_PRIMITIVE, ScenePrimitive, part) {
        part->joints = STAGE_LIST(stage, vec4, {0, 99}, {0, 99}, {1}, {1});
        part->weights = STAGE_LIST(stage, vec4, {1}, {1}, {1}, {1});
    }
    stage_draw(stage);
    assert_int_equal(stage_count(stage, RED), SQUARE_PIXELS);
    stage_move(stage, high, 0, 2, 0);
    stage_draw(stage);
    assert_int_equal(stage_count(stage, RED), 2 * SQUARE_PIXELS);
    assert_true(orr_entity_equal(render_view_pick(stage->view, 32, 10, 0).entity, node));
}

STAGE_TEST(morphs_take_the_nodes_weights_or_else_the_models) {
    OrrEntity node = stage_square(stage, stage_paint(stage, RED), 0, 20, 0);
    STAGE_EDIT (stage, stage_primitive(stage, node), SCENE_PRIMITIVE, ScenePrimitive, part) {
        part->morph_positions =
            STAGE_LIST(stage, vec3, {1}, {1}, {1}, {1}, {0, -1}, {0, -1}, {0, -1}, {0, -1});
    }
    stage_draw(stage);
    assert_int_equal(stage_count(stage, RED), 0);
    orr_entity_set(stage->world, stage_model(stage, node), SCENE_MODEL,
                   &(SceneModel){STAGE_LIST(stage, float, 3, 20)});
    stage_draw(stage);
    assert_color(stage, 3, 0, RED);
    STAGE_EDIT (stage, node, SCENE_MESH, SceneMesh, mesh) {
        mesh->weights = STAGE_LIST(stage, float, -3, 22);
    }
    stage_draw(stage);
    assert_color(stage, -3, -2, RED);
    assert_int_equal(stage_count(stage, RED), SQUARE_PIXELS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_mesh_covers_exactly_its_pixels),
        stage_test(edits_show_and_undoing_them_restores_the_picture),
        stage_test(patching_and_culling_give_the_picture_of_a_fresh_renderer_that_culls_nothing),
        stage_test(back_faces_show_only_if_double_sided_and_mirroring_keeps_the_front),
        stage_test(every_topology_draws),
        stage_test(instancing_draws_each_element_in_the_nodes_space),
        stage_test(a_skin_follows_its_joints_wherever_its_own_node_is),
        stage_test(morphs_take_the_nodes_weights_or_else_the_models),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
