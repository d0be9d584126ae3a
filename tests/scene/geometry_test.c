#include "support/test.h"

#include "base/math.h"
#include "scene/bounds.h"
#include "scene/shapes.h"
#include "stage.h"

/// By the divergence theorem, so it is right only for a closed surface that faces outwards.
static float volume_of(const ScenePrimitive *primitive) {
    const vec3s *positions = orr_blob_data(primitive->positions);
    const vec3s *normals = orr_blob_data(primitive->normals);
    const uint32_t *corner = orr_blob_data(primitive->indices);
    float volume = 0;
    for (size_t left = scene_primitive_triangle_count(primitive); left > 0; left--, corner += 3) {
        vec3s a = positions[corner[0]], b = positions[corner[1]], c = positions[corner[2]];
        vec3s facing = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
        assert_true(glms_vec3_dot(glms_vec3_normalize(facing), normals[corner[1]]) > 0.9f);
        volume += glms_vec3_dot(a, facing) / 6;
    }
    return volume;
}

TEST(each_shape_faces_outwards_and_has_its_true_volume) {
    const float volumes[SCENE_SHAPE_COUNT] = {
        [SCENE_CUBE] = 1,
        [SCENE_SPHERE] = GLM_PIf / 6,
        [SCENE_CYLINDER] = GLM_PIf / 4,
        [SCENE_CONE] = GLM_PIf / 12,
        [SCENE_CAPSULE] = GLM_PIf / 6 + GLM_PIf / 4,
    };
    Stage stage = stage_create();
    for (SceneShape shape = 0; shape < SCENE_SHAPE_COUNT; shape++) {
        OrrEntity model = scene_shape_create(stage.world, shape, ORR_NO_ENTITY);
        OrrEntity part = orr_entity_first_child(stage.world, model);
        assert_float_equal(volume_of(orr_entity_get(stage.world, part, SCENE_PRIMITIVE)),
                           volumes[shape], 0.02f);
    }
    stage_destroy(&stage);
}

TEST(bounds_follow_placement_instancing_and_skins) {
    Stage stage = stage_create();
    OrrWorld *world = stage.world;
    OrrEntity node = stage_node(&stage, stage.scene, 10),
              joint = stage_node(&stage, stage.scene, -5);
    SceneMesh mesh = {.model = scene_shape_create(world, SCENE_CUBE, ORR_NO_ENTITY)};
    orr_entity_set(world, node, SCENE_MESH, &mesh);
    SceneInstancing instancing = {orr_blob_create((float[]){0, 0, 0, 0, 4, 0}, 24)};
    orr_entity_set(world, node, SCENE_INSTANCING, &instancing);
    scene_transforms_update(stage.transforms);
    SceneBounds bounds = scene_tree_bounds(world, stage.scene);
    stage_assert_near((float *)&bounds, (float[]){9.5f, -0.5f, -0.5f, 10.5f, 4.5f, 0.5f}, 6);

    OrrEntity part = orr_entity_first_child(world, mesh.model);
    ScenePrimitive point = {.positions = orr_blob_create((float[]){1, 2, 3}, 12),
                            .joints = orr_blob_create((float[]){0, 0, 0, 0}, 16),
                            .weights = orr_blob_create((float[]){1, 0, 0, 0}, 16)};
    orr_entity_set(world, part, SCENE_PRIMITIVE, &point);
    SceneSkin skin = {.joints = orr_blob_create(&joint, sizeof joint)};
    mesh.skin = scene_create_in(world, SCENE_SKINS, NULL, (OrrValue){SCENE_SKIN, &skin});
    orr_entity_set(world, node, SCENE_MESH, &mesh);
    bounds = scene_node_bounds(world, node);
    stage_assert_near((float *)&bounds, (float[]){-4, 2, 3, -4, 2, 3}, 6);

    OrrBlob *blobs[] = {instancing.translations, point.positions, point.joints, point.weights,
                        skin.joints};
    for (size_t i = 0; i < ORR_COUNT(blobs); i++) {
        orr_blob_release(blobs[i]);
    }
    stage_destroy(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_faces_outwards_and_has_its_true_volume),
        cmocka_unit_test(bounds_follow_placement_instancing_and_skins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
