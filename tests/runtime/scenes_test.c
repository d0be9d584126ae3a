/// Prefabs, changes of scene and saved games.
#include "base/file.h"
#include "fixture.h"
#include "scene/lighting.h"

typedef struct Counter {
    uint32_t count;
} Counter;

static OrrComponent counter;

static const char *write_scene(const char *file, const char *name) {
    return test_write(
        file,
        base_arena_format(
            test_arena(),
            "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,"
            "\"extensionsUsed\":[\"ORRERY_components\"],"
            "\"scenes\":[{\"nodes\":[0,1]},{\"nodes\":[2]}],"
            "\"cameras\":[{\"type\":\"perspective\",\"perspective\":{\"yfov\":1,\"znear\":1}}],"
            "\"nodes\":[{\"name\":\"%s\",\"extensions\":{\"ORRERY_components\":{\"counter\":{}}}},"
            "{\"name\":\"Eye\",\"camera\":0},"
            "{\"name\":\"Elsewhere\",\"extensions\":{\"ORRERY_components\":{\"counter\":{}}}}]}",
            name));
}

static uint32_t count_of(OrrGame *game, OrrEntity entity) {
    const Counter *value = orr_entity_get(orr_game_world(game), entity, counter);
    assert_non_null(value);
    return value->count;
}

static OrrEntity find(OrrGame *game, const char *name) {
    return orr_node_find(game, ORR_NO_ENTITY, name);
}

static void count_starts(OrrGame *game) {
    const Counter *old = orr_entity_get(orr_game_world(game), orr_game_entity(game), counter);
    orr_entity_set(orr_game_world(game), orr_game_entity(game), counter,
                   &(Counter){old ? old->count + 1 : 1});
}

static void count_ticks(const OrrStep *step) {
    Counter *counters = step->rows.columns[0];
    for (uint32_t i = 0; i < step->rows.count; i++) {
        counters[i].count++;
    }
}

static void wander(OrrGame *game) {
    if (orr_event_next(game, "go", NULL)) {
        orr_prefab_spawn(game, "coin.gltf", ORR_NO_ENTITY,
                         (float[]){orr_random_between(game, 0, 9), 0, 0});
    }
}

static void register_counters(OrrGame *game) {
    const OrrField fields[] = {ORR_FIELD(Counter, count, ORR_U32)};
    counter =
        orr_game_add_component(game, &(OrrComponentDesc){"counter", ORR_FIELDS(Counter, fields)});
    orr_game_add_system(game, ORR_START, "count starts", count_starts);
    orr_game_add_system(game, ORR_UPDATE, "wander", wander);
    orr_game_add_parallel_system(
        game, ORR_UPDATE,
        &(OrrSystemDesc){"count", {{{counter, ORR_WRITE}, {ORR_TRANSFORM}}}, count_ticks});
}

static OrrGame *start(void) {
    write_scene("coin.gltf", "Coin");
    write_scene("cellar.gltf", "Barrel");
    return fixture_start(
        (RuntimeDesc){write_scene("hall.gltf", "Throne"), .code.entry = register_counters});
}

static uint32_t nodes_in_play(OrrGame *game) {
    uint32_t count = 0;
    OrrQuery query = {{{counter}, {ORR_TRANSFORM}}};
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &query, &rows);) {
        count += rows.count;
    }
    return count;
}

TEST(systems_see_instances_but_not_templates_or_other_scenes) {
    OrrGame *game = start();
    OrrEntity first = orr_prefab_spawn(game, "coin.gltf", orr_scene_root(game), NULL);
    fixture_run(game, 5);
    OrrEntity second = orr_prefab_spawn(game, "coin.gltf", first, (float[]){1, 2, 3});
    fixture_run(game, 2);
    assert_int_equal(count_of(game, find(game, "/coin/Coin")), 7);
    assert_int_equal(count_of(game, orr_node_find(game, second, "Coin")), 2);
    assert_int_equal(nodes_in_play(game), 3);
    float position[3];
    orr_node_position(game, orr_node_find(game, second, "Coin"), position);
    assert_float_equal(position[2], 3, 0);

    fixture_listen();
    assert_int_equal(orr_prefab_spawn(game, "gone.gltf", ORR_NO_ENTITY, NULL).index, 0);
    assert_contains(fixture_heard(), "gone.gltf");
    assert_int_equal(find(game, "gone").index, 0);
    runtime_destroy(game);
}

TEST(a_new_scene_keeps_only_the_game_entity) {
    OrrGame *game = start();
    orr_prefab_spawn(game, "coin.gltf", ORR_NO_ENTITY, NULL);
    orr_scene_open(game, "cellar.gltf");
    fixture_run(game, 3);
    assert_int_equal(find(game, "Throne").index + find(game, "Coin").index, 0);
    assert_int_equal(count_of(game, find(game, "Barrel")), 2);
    assert_int_equal(nodes_in_play(game), 1);
    assert_int_equal(count_of(game, orr_game_entity(game)), 2);
    assert_int_equal(orr_time_tick(game), 3);
    assert_true(orr_entity_equal(runtime_camera(game), find(game, "Eye")));

    test_write("broken.gltf", "{");
    orr_scene_open(game, "broken.gltf");
    fixture_listen();
    fixture_run(game, 1);
    assert_contains(fixture_heard(), "orr_scene_open: ");
    assert_int_equal(count_of(game, find(game, "Barrel")), 3);
    runtime_destroy(game);
}

TEST(a_saved_game_goes_on_as_the_original_did) {
    OrrGame *game = start();
    orr_timer_start(game, &(OrrTimerDesc){"go", 0.05f, .repeats = true});
    fixture_run(game, 7);
    assert_false(orr_save_exists(game, "first"));
    orr_event_send(game, &(OrrEvent){orr_name("go")});
    orr_save_write(game, "first");
    fixture_run(game, 11);
    uint64_t hash = fixture_hash(game);
    uint32_t nodes = nodes_in_play(game);
    runtime_destroy(game);

    game = start();
    assert_true(orr_save_exists(game, "first"));
    orr_save_read(game, "first");
    fixture_run(game, 2);
    assert_non_null(orr_event_next(game, "loaded", NULL));
    assert_int_equal(runtime_scene_changes(game), 1);
    fixture_run(game, 9);
    assert_int_equal(fixture_hash(game), hash);
    assert_int_equal(nodes_in_play(game), nodes);
    runtime_destroy(game);
}

TEST(a_damaged_save_changes_nothing) {
    OrrGame *game = start();
    orr_save_write(game, "slot");
    fixture_run(game, 1);
    Buffer bytes = {0};
    assert_true(base_file_read(test_path("saves/slot.save"), &bytes, NULL));
    assert_true(base_file_write(test_path("saves/slot.save"), bytes.data, bytes.size - 9, NULL));
    base_buffer_free(&bytes);
    orr_save_read(game, "slot");
    fixture_listen();
    fixture_run(game, 2);
    assert_contains(fixture_heard(), "slot.save: it is damaged");
    assert_non_null(orr_event_next(game, "load_failed", NULL));
    assert_int_equal(runtime_scene_changes(game), 0);
    assert_int_equal(count_of(game, find(game, "Throne")), 3);
    runtime_destroy(game);
}

TEST(a_game_sets_the_scenes_look_by_the_public_names) {
    OrrGame *game = start();
    OrrWorld *world = orr_game_world(game);
    OrrEntity root = orr_scene_root(game);
    orr_entity_set(world, root, ORR_POST, NULL);
    OrrPost post = *(const OrrPost *)orr_entity_get(world, root, ORR_POST);
    post.tone_map = ORR_TONE_NEUTRAL;
    post.antialiasing = ORR_ANTIALIASING_BOTH;
    orr_entity_set(world, root, ORR_POST, &post);
    orr_entity_set(world, root, ORR_SKY, &(OrrSky){ORR_SKY_STUDIO, .time = 7});
    orr_entity_set(world, root, ORR_FOG, &(OrrFog){.start = 3});
    fixture_run(game, 1);
    assert_int_equal(scene_post(world)->tone_map, SCENE_NEUTRAL);
    assert_int_equal(scene_post(world)->antialiasing, SCENE_MSAA_AND_FXAA);
    assert_true(scene_post(world)->render_scale == 1);
    const SceneSky *sky = orr_entity_get(world, root, SCENE_SKY);
    assert_true(sky->kind == SCENE_SKY_STUDIO && sky->time == 7);
    assert_true(((const SceneFog *)orr_entity_get(world, root, SCENE_FOG))->start == 3);
    runtime_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(systems_see_instances_but_not_templates_or_other_scenes),
        cmocka_unit_test(a_new_scene_keeps_only_the_game_entity),
        cmocka_unit_test(a_saved_game_goes_on_as_the_original_did),
        cmocka_unit_test(a_damaged_save_changes_nothing),
        cmocka_unit_test(a_game_sets_the_scenes_look_by_the_public_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
