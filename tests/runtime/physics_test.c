#include "fixture.h"
#include "scene/library.h"

static OrrEntity find(const OrrGame *game, const char *name) {
    return orr_node_find(game, ORR_NO_ENTITY, name);
}

static OrrEntity add(OrrGame *game, const char *name, const float position[3], OrrValue value) {
    OrrEntity node = orr_node_create(game, ORR_NO_ENTITY, name);
    orr_node_set_position(game, node, position);
    orr_entity_set(orr_game_world(game), node, value.component, value.data);
    return node;
}

static void build(OrrGame *game) {
    add(game, "Floor", (float[]){0, -0.5f, 0},
        (OrrValue){ORR_COLLIDER, &(OrrCollider){ORR_BOX, .size = {50, 1, 50}}});
    add(game, "Pad", (float[]){2, 0, 0},
        (OrrValue){ORR_COLLIDER, &(OrrCollider){ORR_SPHERE, .radius = 0.2f, .trigger = true}});
    OrrEntity ball = add(game, "Ball", (float[]){0, 0.5f, 5}, (OrrValue){ORR_RIGID_BODY});
    orr_entity_set(orr_game_world(game), ball, ORR_COLLIDER,
                   &(OrrCollider){ORR_SPHERE, .radius = 0.5f});
    orr_body_add_impulse(game, ball, (float[]){3, 0, 0}, NULL);
    orr_character_walk(game, add(game, "Hero", (float[]){0, 0, 0}, (OrrValue){ORR_CHARACTER}),
                       (float[]){2, 0, 0});
}

static void bounce(OrrGame *game) {
    for (const OrrEvent *event = NULL; (event = orr_event_next(game, "trigger_enter", event));) {
        orr_character_jump(game, event->other, 5);
    }
}

static void register_yard(OrrGame *game) {
    orr_game_add_system(game, ORR_START, "build", build);
    orr_game_add_system(game, ORR_UPDATE, "bounce", bounce);
}

TEST(a_game_pushes_walks_jumps_and_casts) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_yard});
    fixture_run(game, 60);
    float position[3];
    orr_node_position(game, find(game, "Hero"), position);
    assert_true(position[1] > 0.5f);
    assert_false(orr_character_jump(game, find(game, "Hero"), 5));
    OrrHit hit;
    assert_true(orr_physics_cast(game, &(OrrCast){{9, 0.5f, 5}, {0, 0.5f, 5}}, &hit));
    assert_true(orr_entity_equal(hit.entity, find(game, "Ball")));
    assert_float_equal(hit.position[0], 3.5f, 0.01f);
    assert_int_equal(runtime_mistake_count(game), 0);
    runtime_destroy(game);
}

TEST(a_saved_game_resumes_in_mid_flight) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_yard});
    fixture_run(game, 59);
    orr_save_write(game, "leap");
    float first[2][3], second[2][3];
    fixture_run(game, 21);
    orr_node_position(game, find(game, "Hero"), first[0]);
    orr_node_position(game, find(game, "Ball"), first[1]);
    orr_save_read(game, "leap");
    fixture_run(game, 21);
    orr_node_position(game, find(game, "Hero"), second[0]);
    orr_node_position(game, find(game, "Ball"), second[1]);
    for (int i = 0; i < 6; i++) {
        assert_float_equal(first[i / 3][i % 3], second[i / 3][i % 3], 0.005f);
    }
    runtime_destroy(game);
}

TEST(wrong_physics_calls_are_named) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_yard});
    fixture_run(game, 1);
    OrrEntity lift = add(game, "Lift", (float[]){9, 9, 9},
                         (OrrValue){ORR_RIGID_BODY, &(OrrRigidBody){ORR_KINEMATIC}});
    fixture_listen();
    orr_body_add_torque(game, lift, (float[]){0, 1, 0});
    orr_character_walk(game, lift, (float[]){1, 0, 0});
    orr_physics_cast(game, &(OrrCast){.shape = &(OrrCollider){ORR_MESH}}, NULL);
    const char *heard = fixture_heard();
    assert_contains(heard, "orr_body_add_torque");
    assert_contains(heard, "not a dynamic body");
    assert_contains(heard, "orr_character_walk");
    assert_contains(heard, "must be a box");
    runtime_destroy(game);
}

static void build_broken_meshes(OrrGame *game) {
    OrrWorld *world = orr_game_world(game);
    ScenePrimitive primitive = {
        .topology = SCENE_TRIANGLES,
        .indices = orr_blob_create((uint32_t[]){0, 1, 4000000000}, 3 * sizeof(uint32_t)),
        .positions = orr_blob_create((float[]){0, 0, 0, 0, 0, 1, 1, 0, 0}, 9 * sizeof(float)),
    };
    OrrEntity model =
        orr_entity_create(world, &(OrrEntityDesc){.parent = scene_library(world, SCENE_MODELS),
                                                  .values = &(OrrValue){SCENE_MODEL},
                                                  .value_count = 1});
    OrrEntity part = orr_entity_create(
        world, &(OrrEntityDesc){.parent = model,
                                .values = &(OrrValue){SCENE_PRIMITIVE, &primitive},
                                .value_count = 1});
    orr_entity_set(world, part, SCENE_PRIMITIVE, &primitive);
    add(game, "Rock", (float[]){0, 0, 0},
        (OrrValue){ORR_COLLIDER, &(OrrCollider){ORR_MESH, .model = model}});
    orr_blob_release(primitive.indices);
    orr_blob_release(primitive.positions);
}

static void register_broken_meshes(OrrGame *game) {
    orr_game_add_system(game, ORR_START, "careless", build_broken_meshes);
}

TEST(a_mesh_with_an_index_past_its_vertices_is_refused_or_gets_no_collider) {
    OrrGame *game = fixture_start((RuntimeDesc){.code.entry = register_broken_meshes});
    fixture_listen();
    fixture_run(game, 2);
    const char *log = fixture_heard();
    assert_contains(
        log, "primitive: index 2 is 4000000000, but there are only 3 vertices (in careless)");
    assert_contains(log, "so nothing collides with it");
    OrrHit hit;
    assert_false(orr_physics_cast(game, &(OrrCast){{0.1f, 1, 0.1f}, {0.1f, -1, 0.1f}}, &hit));
    runtime_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_pushes_walks_jumps_and_casts),
        cmocka_unit_test(a_saved_game_resumes_in_mid_flight),
        cmocka_unit_test(wrong_physics_calls_are_named),
        cmocka_unit_test(a_mesh_with_an_index_past_its_vertices_is_refused_or_gets_no_collider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
