/// Levels that are built with the editor's commands, saved, and played with no code.
#include "fixture.h"

#include "edit/desk.h"
#include "runtime/input.h"
#include "scene/pieces.h"

static const char ground[] =
    "create /Floor; add /Floor collider; set /Floor collider.shape box; "
    "set /Floor collider.size 100 1 100; set /Floor transform.translation 0 -0.5 0\n";
static const char start[] = "place /Start player-start\n";

#define assert_near(value, wanted, tolerance)                                                      \
    assert_float_equal((float)(value), (float)(wanted), (float)(tolerance))

static const char *box(const char *name, const char *position, const char *size) {
    return base_arena_format(test_arena(),
                             "create /%s; add /%s collider; set /%s collider.shape box\n"
                             "set /%s collider.size %s; set /%s transform.translation %s\n",
                             name, name, name, name, size, name, position);
}

static const char *crate(const char *name, const char *position, int mass) {
    return base_arena_format(test_arena(), "%sadd /%s rigid_body; set /%s rigid_body.mass %d\n",
                             box(name, position, "1 1 1"), name, name, mass);
}

static const char *zone(const char *name, const char *kind, const char *position,
                        const char *size) {
    return base_arena_format(
        test_arena(), "place /%s %s; set /%s transform.translation %s; set /%s zone.size %s\n",
        name, kind, name, position, name, size);
}

/// Runs scripts, up to a NULL, in an empty scene and saves it.
static const char *build(const char *name, const char *const *scripts) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "save %s", test_path(name));
    for (; *scripts; scripts++) {
        desk_run(desk, "%s", *scripts);
    }
    desk_run(desk, "save");
    uint64_t hash = desk_hash(desk);
    desk_close(desk);
    desk = desk_open(&(EditDocumentDesc){test_path(name)});
    assert_int_equal(desk_hash(desk), hash);
    desk_close(desk);
    return test_path(name);
}

#define BUILD(name, ...) build(name, (const char *const[]){__VA_ARGS__, NULL})

static OrrGame *play(const char *path, const char *input) {
    OrrGame *game = fixture_start((RuntimeDesc){path});
    OrrError error;
    const char *text = base_arena_format(test_arena(), "version 1\n%s", input);
    assert_ok(runtime_input_replay(game, test_write("input.txt", text), &error), &error);
    return game;
}

static void finish(OrrGame *game) {
    assert_int_equal(runtime_mistake_count(game), 0);
    runtime_destroy(game);
}

static OrrEntity find(const OrrGame *game, const char *name) {
    return orr_node_find(game, ORR_NO_ENTITY, name);
}

static vec3s at(const OrrGame *game, const char *name) {
    vec3s position;
    orr_node_position(game, find(game, name), position.raw);
    return position;
}

static const void *get(OrrGame *game, const char *name, OrrComponent component) {
    return orr_entity_get(orr_game_world(game), find(game, name), component);
}

static bool is_shown(OrrGame *game, const char *name) {
    return ((const SceneShown *)get(game, name, SCENE_SHOWN))->shown;
}

/// Runs the ticks, and counts the events of that name which arrive.
static int count_events(OrrGame *game, const char *name, int ticks) {
    int count = 0;
    while (ticks--) {
        runtime_tick(game);
        for (const OrrEvent *event = NULL; (event = orr_event_next(game, name, event));) {
            count++;
        }
    }
    return count;
}

TEST(a_start_gives_a_player_who_walks_looks_jumps_and_is_caught_falling) {
    OrrGame *game = play(
        BUILD("walk.gltf", ground, start, "set /Start transform.translation 1 0 2"),
        "0 W 1\n60 W 0\n70 Space 1\n71 Space 0\n150 MouseMoveX 604\n151 MouseMoveX 0\n152 W 1\n");
    assert_int_equal(count_events(game, "level_start", 60), 1);
    assert_near(at(game, "Player").z, 2 - 4.5, 0.02);
    assert_near(at(game, "Player Camera").y, 1.62, 0.02);
    assert_true(orr_entity_equal(runtime_camera(game), find(game, "Player Camera")));
    assert_true(runtime_input_wants_capture(game));
    fixture_run(game, 41);
    assert_near(at(game, "Player").y, 5 * 5 / (2 * 9.81), 0.03);
    fixture_run(game, 111); // A quarter turn to the right, and a second's walk.
    assert_near(at(game, "Player").x, 1 + 4.5, 0.05);
    assert_int_equal(count_events(game, "spawn", 900), 1);
    assert_near(at(game, "Player").x, 1, 0.01);
    finish(game);
}

TEST(a_third_person_camera_keeps_out_of_walls_and_a_prefab_is_left_to_the_game) {
    const char *third =
        "add scene:Scene level_settings; set scene:Scene level_settings.game_type third_person";
    OrrGame *game =
        play(BUILD("third.gltf", ground, start, box("Wall", "0 0 2.5", "9 9 1"), third), "");
    fixture_run(game, 5);
    assert_near(at(game, "Player Camera").z, 2 - 0.15, 0.03);
    assert_non_null(get(game, "Player/Body", SCENE_MESH));
    finish(game);

    BUILD("hero.gltf", "create /Hero; add /Hero character; create /Hero/Eye camera");
    game =
        play(BUILD("own.gltf", ground, "create /Other camera",
                   "place /Start player-start hero.gltf; set /Start transform.translation 3 0 0"),
             "0 W 1\n");
    fixture_run(game, 20);
    assert_true(orr_entity_equal(orr_level_player(game), find(game, "Hero")));
    assert_true(orr_entity_equal(runtime_camera(game), find(game, "Eye")));
    assert_near(at(game, "Hero").x, 3, 1e-3);
    assert_near(at(game, "Hero").z, 0, 1e-3);
    finish(game);
}

TEST(bodies_float_at_their_density_and_drift_with_the_current) {
    OrrGame *game = play(BUILD("pool.gltf", ground, zone("Pool", "water", "0 2 0", "90 4 90"),
                               "set /Pool water_zone.current 0 0 1", crate("Half", "0 5 0", 500),
                               crate("Deep", "5 5 0", 800), crate("Stone", "10 5 0", 2500),
                               crate("Cork", "15 2 0", 1)),
                         "");
    fixture_run(game, 600);
    assert_near(at(game, "Half").y, 4, 0.02);
    assert_near(at(game, "Deep").y, 4 - 0.3, 0.03);
    assert_near(at(game, "Stone").y, 0.5, 0.02);
    assert_near(at(game, "Cork").y, 4.25, 0.08);
    assert_near(((const OrrRigidBody *)get(game, "Half", ORR_RIGID_BODY))->velocity[2], 1, 0.01);
    finish(game);
}

TEST(a_player_floats_dives_and_climbs_out_of_water) {
    OrrGame *game =
        play(BUILD("swim.gltf", ground, start, zone("Pool", "water", "0 2 0", "20 4 20"),
                   box("Bank", "0 2.1 -25", "20 4.2 40")),
             "300 C 1\n340 C 0\n500 W 1\n");
    fixture_run(game, 300);
    assert_int_equal(orr_character_medium(game, orr_level_player(game)), ORR_IN_WATER);
    assert_near(at(game, "Player").y, 4 - 0.75 * 1.8, 0.02);
    assert_null(orr_entity_get(orr_game_world(game), orr_game_entity(game), SCENE_FOG));
    fixture_run(game, 40);
    assert_true(at(game, "Player").y < 1.6f);
    const SceneFog *fog = orr_entity_get(orr_game_world(game), orr_game_entity(game), SCENE_FOG);
    assert_near(fog->density, 0.25, 0);
    fixture_run(game, 400);
    assert_near(at(game, "Player").y, 4.2, 0.02);
    assert_int_equal(orr_character_medium(game, orr_level_player(game)), ORR_IN_AIR);
    finish(game);
}

TEST(a_player_climbs_a_ladder_rests_on_it_and_steps_off_its_top) {
    OrrGame *game = play(BUILD("ladder.gltf", ground, start, box("Tower", "0 3 -21", "9 6 40"),
                               zone("Ladder", "ladder", "0 3 -0.8", "1 6 0.4")),
                         "0 W 1\n60 W 0\n120 C 1\n144 C 0\n150 W 1\n");
    fixture_run(game, 61);
    float height = at(game, "Player").y;
    assert_true(height > 1.8f);
    fixture_run(game, 59);
    assert_near(at(game, "Player").y, height, 1e-3);
    fixture_run(game, 30);
    assert_near(at(game, "Player").y, height - 2.5 * 24 / 60, 0.02);
    fixture_run(game, 200);
    assert_near(at(game, "Player").y, 6, 0.02);
    assert_true(at(game, "Player").z < -2);
    finish(game);
}

TEST(gravity_and_wind_act_within_their_zones_and_blend_beyond) {
    OrrGame *game = play(
        BUILD("air.gltf", ground, start, zone("Moon", "gravity", "-20 50 0", "4 100 4"),
              crate("In", "-20 50 0", 1), crate("Edge", "-23 50 0", 1), crate("Out", "-30 50 0", 1),
              zone("Gale", "wind", "10 0 0", "40 200 4"), crate("Blown", "5 50 0", 60)),
        "");
    fixture_run(game, 60);
    const char *names[] = {"In", "Edge", "Out"};
    const float pulls[] = {1.62f, (1.62f + 9.81f) / 2, 9.81f};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        const OrrRigidBody *body = get(game, names[i], ORR_RIGID_BODY);
        assert_near(body->velocity[1], -pulls[i], 0.01);
        assert_near(body->velocity[0], 0, 0);
    }
    // With dv/dt = k (8 - v)² and k = 0.6 × 1 m² / 60 kg, v(1) = 8 - 1 / (1/8 + k).
    const OrrRigidBody *blown = get(game, "Blown", ORR_RIGID_BODY);
    assert_near(blown->velocity[0], 8 - 1 / (0.125 + 0.01), 0.005);
    assert_near(at(game, "Player").x, 8 * 0.15, 0.01);
    finish(game);
}

static void move_camera(OrrGame *game, float x) {
    orr_node_set_position(game, find(game, "Camera"), (float[]){x, 0, 0});
    runtime_tick(game);
}

TEST(the_fog_sky_and_what_shows_follow_the_camera) {
    OrrGame *game = play(
        BUILD("looks.gltf", "create /Camera camera; create /Sky sky; create /Haze fog",
              zone("Marsh", "fog", "0 0 0", "8 8 8"), zone("Clearing", "fog", "0 0 0", "1 1 1"),
              "set /Clearing fog.density 0.5; set /Clearing zone.blend 0",
              zone("Dusk", "sky", "0 0 0", "8 8 8"), zone("Room", "visibility", "0 0 0", "4 4 4"),
              "set /Room zone.blend 0; create /Room/Chair cube"),
        "");
    static const struct {
        float x, density, time;
        bool shown;
    } stops[] = {{0, 0.5f, 18, true}, {3, 0.2f, 18, false}, {5, (0.2f + 0.015f) / 2, 14, false}};
    OrrWorld *world = orr_game_world(game);
    for (size_t i = 0; i < ORR_COUNT(stops); i++) {
        move_camera(game, stops[i].x);
        const SceneFog *fog = orr_entity_get(world, orr_game_entity(game), SCENE_FOG);
        const SceneSky *sky = orr_entity_get(world, orr_game_entity(game), SCENE_SKY);
        assert_near(fog->density, stops[i].density, 1e-5);
        assert_near(sky->time, stops[i].time, 1e-4);
        assert_int_equal(is_shown(game, "Chair"), stops[i].shown);
    }
    assert_near(orr_zone_weight(game, find(game, "Marsh"), (float[]){0, 0, 4.5f}), 27.0 / 32, 1e-5);
    move_camera(game, 7);
    assert_null(orr_entity_get(world, orr_game_entity(game), SCENE_FOG));
    assert_null(orr_entity_get(world, orr_game_entity(game), SCENE_SKY));
    finish(game);
}

TEST(rain_follows_the_camera_within_its_zone_and_stops_under_a_roof) {
    OrrGame *game = play(BUILD("rain.gltf", "create /Camera camera", box("Roof", "-3 3 0", "1 1 1"),
                               zone("Storm", "weather", "0 0 0", "8 8 8")),
                         "");
    move_camera(game, 1);
    const OrrParticles *rain = get(game, "Rain", ORR_PARTICLES);
    float rate = rain->rate;
    assert_true(rain->emitting && rate > 0 && !find(game, "Snow").index);
    move_camera(game, 5);
    assert_near(rain->rate / rate, 0.5, 1e-4);
    assert_near(at(game, "Rain").x, 5, 0);
    move_camera(game, -3);
    assert_false(rain->emitting);
    finish(game);
}

/// A door, and a clip "Open" that raises it by 3 m in a second.
#define DOOR                                                                                       \
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"name\":\"Door\"}" \
    "],"                                                                                           \
    "\"buffers\":[{\"byteLength\":32,\"uri\":\"data:application/octet-stream;base64,"              \
    "AAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAABAQAAAAAA=\"}],\"bufferViews\":[{\"buffer\":0,"             \
    "\"byteLength\":32}],"                                                                         \
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":2,\"type\":\"SCALAR\","     \
    "\"min\":[0],\"max\":[1]},{\"bufferView\":0,\"byteOffset\":8,\"componentType\":5126,"          \
    "\"count\":2,\"type\":\"VEC3\"}],\"animations\":[{\"name\":\"Open\",\"samplers\":[{\"input\":" \
    "0,"                                                                                           \
    "\"output\":1}],\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}" \
    "}]}]}"

TEST(a_trigger_reports_who_it_senses_and_opens_a_door) {
    const char *door =
        base_arena_format(test_arena(), "instantiate %s /Gate", test_write("door.gltf", DOOR));
    const char *path =
        BUILD("trigger.gltf", ground, start, door, crate("Crate", "1 0.5 -4", 1),
              zone("Mat", "trigger", "0 1 -4", "4 2 2"),
              "set /Mat trigger_zone.target /Gate; set /Mat trigger_zone.enter_clip Open",
              zone("Alarm", "trigger", "0 1 -4", "4 2 2"),
              "set /Alarm trigger_zone.senses bodies; set /Alarm trigger_zone.once true",
              "set /Alarm trigger_zone.event ring");
    OrrGame *game = play(path, "0 W 1\n");
    assert_int_equal(count_events(game, "ring", 35), 1);
    assert_near(at(game, "Door").y, 0, 0);
    assert_int_equal(count_events(game, "zone_enter", 3), 1); // At (3 - 0.35) m / 4.5 m/s.
    assert_int_equal(count_events(game, "zone_exit", 90), 1);
    assert_near(at(game, "Door").y, 3, 1e-3);
    finish(game);
}

static const char three_stops[] =
    "place /A path-node; place /B path-node; place /C path-node; link-path /A /B /C\n"
    "set /B transform.translation 4 0 0; set /C transform.translation 4 0 4\n";

TEST(followers_patrol_rest_and_stop) {
    OrrGame *game = play(BUILD("path.gltf", ground, three_stops, "set /C path_node.wait 1",
                               "create /Cart; add /Cart path_follower; link-path /Cart /A",
                               "set /Cart path_follower.turns_back false",
                               "place /Guard pawn; link-path /Guard /A"),
                         "");
    assert_int_equal(count_events(game, "path_end", 61), 0);
    assert_near(at(game, "Cart").x, 2, 1e-3);
    assert_near(at(game, "Pawn").x, 2, 0.05);
    assert_int_equal(count_events(game, "path_end", 220), 1);
    assert_near(at(game, "Pawn").z, 4, 0.11);
    fixture_run(game, 200); // Back through B, and half way to A.
    assert_near(at(game, "Pawn").x, 2, 0.4);
    assert_near(at(game, "Pawn").z, 0, 0.11);
    assert_near(((const OrrPlacement *)get(game, "Pawn", ORR_PLACEMENT))->matrix[2][0], -1, 0.01);
    assert_near(at(game, "Cart").z, 4, 1e-4);
    finish(game);
}

TEST(pawns_and_pickups_respawn) {
    BUILD("orc.gltf", "create /Club cube");
    OrrGame *game = play(BUILD("respawn.gltf", ground, start,
                               "place /Lair pawn orc.gltf; set /Lair transform.translation 9 0 0",
                               "set /Lair pawn_spawner.respawn 1",
                               "place /Coin pickup; set /Coin item_pickup.item gold",
                               "set /Coin transform.translation 0 0.8 -2",
                               "set /Coin item_pickup.amount 5; set /Coin item_pickup.respawn 2"),
                         "0 W 1\n60 W 0\n200 S 1\n");
    assert_int_equal(count_events(game, "pickup", 60), 1);
    assert_false(is_shown(game, "Token"));
    orr_entity_destroy(orr_game_world(game), find(game, "/Lair/orc"));
    fixture_run(game, 59);
    assert_int_equal(find(game, "Club").index, 0);
    fixture_run(game, 1);
    assert_near(at(game, "Club").x, 9, 1e-3);
    assert_int_equal(count_events(game, "pickup", 60), 0);
    assert_true(is_shown(game, "Token"));
    assert_int_equal(count_events(game, "pickup", 80), 1);
    assert_int_equal(orr_item_count(game, "gold"), 10);
    finish(game);
}

TEST(a_portal_leads_to_a_start_in_another_level_and_items_go_along) {
    BUILD("cave.gltf", ground, start,
          "place /Mouth player-start; set /Mouth transform.translation 20 0 0",
          "place /Back portal town.gltf; set /Back transform.translation 20 1 0",
          "place /Loop portal \"\" Start; set /Loop transform.translation 20 1 -6");
    const char *town =
        BUILD("town.gltf", ground, start, "place /Key pickup",
              "place /Way portal cave.gltf Mouth; set /Way transform.translation 0 1 -3");
    OrrGame *game = play(town, "0 W 1\n");
    assert_int_equal(count_events(game, "portal", 60), 1);
    assert_near(at(game, "Player").x, 20, 1e-3); // Within the way back, which didn't take it.
    assert_int_equal(orr_item_count(game, "item"), 1);
    orr_save_write(game, "cave");
    assert_int_equal(count_events(game, "portal", 60), 1);
    assert_near(at(game, "Player").x, 0, 1e-3);
    orr_save_read(game, "cave");
    fixture_run(game, 2);
    assert_near(at(game, "Player").x, 20, 1e-3);
    assert_int_equal(orr_item_count(game, "item"), 1);
    finish(game);

    game = play(BUILD("lost.gltf", ground, start,
                      "place /Way portal gone.gltf; set /Way transform.translation 0 1 -3"),
                "0 W 1\n");
    fixture_listen();
    fixture_run(game, 60);
    assert_contains(fixture_heard(), "gone.gltf");
    assert_near(at(game, "Player").z, -4.5, 0.02);
    runtime_destroy(game);
}

TEST(a_ball_stays_in_a_cup_that_was_broken_into_convex_colliders) {
    Buffer cup = {0};
    const char *walls[][2] = {{"0 0.1 0", "3 0.2 3"},
                              {"1.4 1.2 0", "0.2 2 3"},
                              {"-1.4 1.2 0", "0.2 2 3"},
                              {"0 1.2 1.4", "2.6 2 0.2"},
                              {"0 1.2 -1.4", "2.6 2 0.2"}};
    for (size_t i = 0; i < ORR_COUNT(walls); i++) {
        base_buffer_format(&cup,
                           "create /Cup/w%zu cube; set /Cup/w%zu transform.translation %s\n"
                           "set /Cup/w%zu transform.scale %s\n",
                           i, i, walls[i][0], i, walls[i][1]);
    }
    OrrGame *game =
        play(BUILD("cup.gltf", ground, "create /Cup; add /Cup rigid_body", base_buffer_text(&cup),
                   "break-convex /Cup 2; break-convex /Cup", crate("Ball", "0 3 0", 1)),
             "");
    fixture_run(game, 120);
    assert_int_equal(orr_entity_child_count(orr_game_world(game), find(game, "Cup")), 5 + 5);
    assert_near(at(game, "Ball").y, 0.2 + 0.5, 0.03);
    base_buffer_free(&cup);
    finish(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_start_gives_a_player_who_walks_looks_jumps_and_is_caught_falling),
        cmocka_unit_test(a_third_person_camera_keeps_out_of_walls_and_a_prefab_is_left_to_the_game),
        cmocka_unit_test(bodies_float_at_their_density_and_drift_with_the_current),
        cmocka_unit_test(a_player_floats_dives_and_climbs_out_of_water),
        cmocka_unit_test(a_player_climbs_a_ladder_rests_on_it_and_steps_off_its_top),
        cmocka_unit_test(gravity_and_wind_act_within_their_zones_and_blend_beyond),
        cmocka_unit_test(the_fog_sky_and_what_shows_follow_the_camera),
        cmocka_unit_test(rain_follows_the_camera_within_its_zone_and_stops_under_a_roof),
        cmocka_unit_test(a_trigger_reports_who_it_senses_and_opens_a_door),
        cmocka_unit_test(followers_patrol_rest_and_stop),
        cmocka_unit_test(pawns_and_pickups_respawn),
        cmocka_unit_test(a_portal_leads_to_a_start_in_another_level_and_items_go_along),
        cmocka_unit_test(a_ball_stays_in_a_cup_that_was_broken_into_convex_colliders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
