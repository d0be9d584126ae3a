#include "runtime/fixture.h"
#include "scene/effects.h"

static const SceneBurst *bursts_of(OrrGame *game, OrrEntity node, size_t expected) {
    const OrrParticles *particles = orr_entity_get(orr_game_world(game), node, ORR_PARTICLES);
    assert_int_equal(orr_blob_size(particles->bursts), expected * sizeof(SceneBurst));
    return orr_blob_data(particles->bursts);
}

TEST(bursts_are_kept_for_as_long_as_their_particles_live) {
    const char *scene = "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{}]}";
    OrrGame *game = fixture_start((RuntimeDesc){test_write("scene.gltf", scene)});
    OrrEntity node = orr_node_create(game, ORR_NO_ENTITY, "Sparks");
    fixture_listen();
    orr_particles_burst(game, node, 5, NULL, NULL);
    assert_contains(fixture_heard(), "orr_particles_burst");

    orr_entity_set(orr_game_world(game), node, ORR_PARTICLES, NULL);
    orr_node_set_position(game, node, (float[]){1, 2, 3});
    orr_particles_burst(game, node, 5, NULL, NULL);
    fixture_run(game, 90);
    orr_particles_burst(game, node, 7, (float[]){4, 5, 6}, (float[]){1, 0, 0});
    const SceneBurst *bursts = bursts_of(game, node, 2);
    assert_true(bursts[0].position[2] == 3 && bursts[0].count == 5);
    assert_true(bursts[1].position[2] == 6 && bursts[1].direction[0] == 1);
    fixture_run(game, 60);
    orr_particles_burst(game, node, 9, NULL, NULL);
    assert_true(bursts_of(game, node, 2)[0].time == 1.5f);
    runtime_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bursts_are_kept_for_as_long_as_their_particles_live),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
