#include "support/test.h"

#include "base/hash.h"
#include "base/math.h"
#include "stage.h"
#include "world/watch.h"

#include <string.h>

static bool is_shown(const Stage *stage, OrrEntity node) {
    return ((const SceneShown *)orr_entity_get(stage->world, node, SCENE_SHOWN))->shown;
}

static SceneTransform random_transform(uint64_t *random) {
    SceneTransform transform;
    for (int i = 0; i < 4; i++) {
        transform.rotation[i] = base_random_between(random, -1, 1);
        transform.translation[i % 3] = base_random_between(random, -2, 2);
        transform.scale[i % 3] =
            base_random_between(random, 0.8f, 1.2f) * (base_random(random) % 5 ? 1.0f : -1.0f);
    }
    return transform;
}

TEST(only_what_moved_and_its_descendants_are_updated) {
    Stage stage = stage_create();
    OrrEntity parent = stage_node(&stage, stage.scene, 1), child = stage_node(&stage, parent, 2);
    stage_node(&stage, stage.scene, 9);
    assert_int_equal(scene_transforms_update(stage.transforms), 3);
    assert_int_equal(scene_transforms_update(stage.transforms), 0);
    assert_true(scene_world_matrix(stage.world, child).m30 == 3);

    orr_entity_set(stage.world, child, SCENE_TRANSFORM, NULL);
    orr_entity_set(stage.world, parent, SCENE_TRANSFORM, NULL);
    assert_int_equal(scene_transforms_update(stage.transforms), 2);
    assert_true(scene_world_matrix(stage.world, child).m30 == 0);
    stage_destroy(&stage);
}

/// Bit for bit, by the plainest arithmetic.
static void assert_placed(const Stage *stage, OrrEntity node) {
    mat4s parent = scene_world_matrix(stage->world, orr_entity_parent(stage->world, node));
    mat4s local = scene_transform_matrix(orr_entity_get(stage->world, node, SCENE_TRANSFORM));
    mat4s actual = scene_world_matrix(stage->world, node);
    for (int i = 0; i < 16; i++) {
        const float *column = local.raw[i / 4];
        float sum = parent.raw[0][i % 4] * column[0] + parent.raw[1][i % 4] * column[1] +
                    parent.raw[2][i % 4] * column[2];
        assert_true(actual.raw[i / 4][i % 4] == (i < 12 ? sum : sum + parent.raw[3][i % 4]));
    }
}

TEST(threaded_updates_of_a_changing_tree_agree_with_the_definition) {
    Stage stage = stage_create();
    EntityArray nodes = {0};
    uint64_t random = 5;
    for (size_t i = 0; i < 12000; i++) {
        base_array_push(&nodes, stage_node(&stage, i ? nodes.items[(i - 1) / 6] : stage.scene, 1));
    }
    for (int round = 0; round < 8; round++) {
        for (int i = 0; i < 1 << round * 2; i++) {
            OrrEntity node = nodes.items[base_random_below(&random, nodes.count)];
            SceneTransform transform = random_transform(&random);
            orr_entity_set(stage.world, node, SCENE_TRANSFORM, &transform);
            orr_entity_move(stage.world, nodes.items[base_random_below(&random, nodes.count)], node,
                            ORR_NO_ENTITY);
            if (i % 8 == 7) {
                orr_entity_set(stage.world, node, SCENE_LOCKED, NULL);
            }
        }
        scene_transforms_update(stage.transforms);
        BASE_EACH (node, &nodes) {
            assert_placed(&stage, *node);
        }
    }
    base_array_free(&nodes);
    stage_destroy(&stage);
}

TEST(each_node_is_updated_and_marked_once_however_many_above_it_moved) {
    enum { BLOCKS = 100, BLOCK = 100 };
    Stage stage = stage_create();
    EntityArray nodes = {0};
    for (size_t i = 0; i < BLOCKS * BLOCK; i++) {
        base_array_push(&nodes, stage_node(&stage, stage.scene, 1));
    }
    for (size_t i = 0; i < nodes.count; i++) { // Parents are younger than their children.
        orr_entity_move(stage.world, nodes.items[i], nodes.items[i / BLOCK * BLOCK + BLOCK - 1],
                        ORR_NO_ENTITY);
    }
    WorldWatch *placed = world_watch_create(stage.world, &(WorldWatchDesc){{SCENE_PLACEMENT}});
    WorldWatch *shown = world_watch_create(stage.world, &(WorldWatchDesc){{SCENE_SHOWN}});
    scene_transforms_update(stage.transforms);
    world_watch_take(placed);
    world_watch_take(shown);

    uint64_t random = 3;
    BASE_EACH (node, &nodes) {
        SceneTransform transform = random_transform(&random);
        orr_entity_set(stage.world, *node, SCENE_TRANSFORM, &transform);
    }
    assert_int_equal(scene_transforms_update(stage.transforms), nodes.count);
    WorldMarks marks = world_watch_take(placed);
    assert_int_equal(marks.count, nodes.count);
    for (size_t i = 0; i < nodes.count; i++) {
        assert_int_equal(marks.indices[i], nodes.items[i].index);
        assert_placed(&stage, nodes.items[i]);
    }
    assert_int_equal(world_watch_take(shown).count, 0);

    orr_entity_set(stage.world, nodes.items[BLOCK - 1], SCENE_VISIBILITY,
                   &(SceneVisibility){false});
    scene_transforms_update(stage.transforms);
    assert_int_equal(world_watch_take(shown).count, BLOCK);
    world_watch_destroy(placed);
    world_watch_destroy(shown);
    base_array_free(&nodes);
    stage_destroy(&stage);
}

TEST(a_large_family_follows_its_parent_whether_in_order_or_scattered) {
    enum { CHILDREN = 20000 };
    Stage stage = stage_create();
    OrrEntity parent = stage_node(&stage, stage.scene, 0);
    EntityArray children = {0};
    for (size_t i = 0; i < CHILDREN; i++) {
        base_array_push(&children, stage_node(&stage, parent, 1));
    }
    OrrEntity grandchild = stage_node(&stage, base_array_last(&children), 1);
    uint64_t random = 7;
    for (int shuffled = 0; shuffled <= CHILDREN; shuffled = shuffled * 30 + 10) {
        for (int i = 0; i < shuffled; i++) {
            orr_entity_move(stage.world, children.items[base_random_below(&random, CHILDREN)],
                            parent, ORR_NO_ENTITY);
        }
        scene_transforms_update(stage.transforms);
        SceneTransform transform = random_transform(&random);
        orr_entity_set(stage.world, parent, SCENE_TRANSFORM, &transform);
        assert_int_equal(scene_transforms_update(stage.transforms), CHILDREN + 2);
        BASE_EACH (child, &children) {
            assert_placed(&stage, *child);
        }
        assert_placed(&stage, grandchild);
    }
    base_array_free(&children);
    stage_destroy(&stage);
}

TEST(a_chain_of_any_depth_updates) {
    Stage stage = stage_create();
    OrrEntity last = stage.scene;
    for (int i = 0; i < 100000; i++) {
        last = stage_node(&stage, last, 1);
    }
    scene_transforms_update(stage.transforms);
    assert_true(scene_world_matrix(stage.world, last).m30 == 100000);
    stage_destroy(&stage);
}

TEST(a_node_is_shown_only_in_the_active_scene_under_visible_ancestors) {
    Stage stage = stage_create();
    OrrEntity parent = stage_node(&stage, stage.scene, 0), child = stage_node(&stage, parent, 0);
    OrrEntity other_scene = scene_create_scene(stage.world, NULL);
    OrrEntity elsewhere = stage_node(&stage, other_scene, 0);
    scene_transforms_update(stage.transforms);
    assert_true(is_shown(&stage, child) && !is_shown(&stage, elsewhere));

    orr_entity_set(stage.world, parent, SCENE_VISIBILITY, &(SceneVisibility){false});
    scene_transforms_update(stage.transforms);
    assert_false(is_shown(&stage, child));

    orr_entity_remove(stage.world, parent, SCENE_VISIBILITY);
    orr_entity_set(stage.world, scene_root(stage.world), SCENE_DOCUMENT,
                   &(SceneDocument){other_scene});
    scene_transforms_update(stage.transforms);
    assert_true(!is_shown(&stage, child) && is_shown(&stage, elsewhere));
    stage_destroy(&stage);
}

TEST(an_entity_is_shown_from_when_it_becomes_a_node) {
    Stage stage = stage_create();
    OrrEntity entity = orr_entity_create(stage.world, &(OrrEntityDesc){.parent = stage.scene});
    OrrEntity child = stage_node(&stage, entity, 1);
    scene_transforms_update(stage.transforms);
    assert_false(is_shown(&stage, child));
    orr_entity_set(stage.world, entity, SCENE_TRANSFORM, NULL);
    scene_transforms_update(stage.transforms);
    assert_true(is_shown(&stage, entity) && is_shown(&stage, child));
    stage_destroy(&stage);
}

TEST(a_matrix_decomposes_even_when_mirrored_or_flattened) {
    uint64_t random = 9;
    for (int round = 0; round < 800; round++) {
        SceneTransform original = random_transform(&random);
        for (int axis = 0; axis < 3; axis++) {
            original.scale[axis] *= round >> axis & 1 ? 0.0f : 1.0f;
        }
        mat4s matrix = scene_transform_matrix(&original);
        SceneTransform recovered = scene_transform_from_matrix(matrix);
        mat4s again = scene_transform_matrix(&recovered);
        stage_assert_near((float *)&again, (float *)&matrix, 16);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_moved_and_its_descendants_are_updated),
        cmocka_unit_test(threaded_updates_of_a_changing_tree_agree_with_the_definition),
        cmocka_unit_test(each_node_is_updated_and_marked_once_however_many_above_it_moved),
        cmocka_unit_test(a_large_family_follows_its_parent_whether_in_order_or_scattered),
        cmocka_unit_test(a_chain_of_any_depth_updates),
        cmocka_unit_test(a_node_is_shown_only_in_the_active_scene_under_visible_ancestors),
        cmocka_unit_test(an_entity_is_shown_from_when_it_becomes_a_node),
        cmocka_unit_test(a_matrix_decomposes_even_when_mirrored_or_flattened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
