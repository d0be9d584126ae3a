/// The sample game, played with keys, the mouse and a gamepad.
#include "courtyard/pilot.h"
#include "runtime/input.h"
#include "runtime/runtime.h"
#include "scene/library.h"
#include "support/test.h"
#include "world/reference.h"

#define PROJECT TEST_BINARY_DIR "/share/orrery/samples/courtyard"

/// Games with the same `player` share their saves and settings.
static OrrGame *start_on(const char *path, const char *player, Jobs *jobs) {
    OrrError error;
    OrrGame *game =
        runtime_create(&(RuntimeDesc){path, .code.entry = orr_game_register, .jobs = jobs,
                                      .save_folder = test_path(player), .headless = true},
                       &error);
    assert_ok(game, &error);
    return game;
}

static OrrGame *start(const char *path, const char *player) {
    return start_on(path, player, NULL);
}

static void finish(OrrGame *game) {
    assert_int_equal(runtime_mistake_count(game), 0);
    runtime_destroy(game);
}

static void follow(OrrGame *game, const char *route) {
    OrrError error;
    assert_ok(pilot_follow(game, route, &error), &error);
}

static OrrEntity find(OrrGame *game, const char *name) {
    OrrEntity node = orr_node_find(game, ORR_NO_ENTITY, name);
    assert_true(node.index);
    return node;
}

static Vector hero_position(OrrGame *game) {
    return position_of(game, first_with(game, HERO));
}

static void put_hero(OrrGame *game, Vector position) {
    orr_node_set_position(game, first_with(game, HERO), position.xyz);
}

static const char *focus(OrrGame *game) {
    return orr_node_name(game, orr_hud_focus(game));
}

TEST(the_recording_plays_from_the_title_to_the_ending) {
    OrrGame *game = start(PROJECT, "finisher");
    OrrError error;
    const char *path = TEST_SOURCE_DIR "/tests/courtyard/playthrough.txt";
    assert_ok(runtime_input_replay(game, path, &error), &error);
    runtime_tick(game);
    assert_int_equal(session_of(game).mode, AT_TITLE);
    while (session_of(game).mode != ENDED && orr_time_seconds(game) < 180) {
        runtime_tick(game);
    }
    if (session_of(game).mode != ENDED) {
        fail_msg("%s no longer ends the game. Build courtyard_recording to make it again", path);
    }
    assert_int_equal(orr_item_count(game, "shard"), SHARD_COUNT);
    assert_true(session_of(game).sentries_broken > 0);

    follow(game, "wait 250");
    assert_string_equal(focus(game), "Leave");
    follow(game, "press Enter\nwait 3");
    assert_int_equal(session_of(game).mode, AT_TITLE);
    assert_int_equal(orr_item_count(game, "shard"), 0);
    assert_string_equal(focus(game), "Play");
    finish(game);
}

TEST(a_gamepad_pauses_saves_and_changes_language_for_the_next_run) {
    OrrGame *game = start(PROJECT, "saver");
    follow(game, "wait 2\npress GamepadA\nwait 2");
    put_hero(game, vector(0, 3, 17));
    follow(game, "wait 45\nhave gem 1\npress GamepadA\npress GamepadStart");
    Vector in_the_air = hero_position(game);
    assert_true(in_the_air.y > 0.1f);
    follow(game, "press GamepadDown\npress GamepadA\nwait 2");
    assert_true(has_saved_game(game));
    follow(game, "press GamepadDown\npress GamepadDown\npress GamepadA\nwait 2");
    assert_string_equal(focus(game), "Music");
    follow(game, "press GamepadLeft");
    orr_hud_set_focus(game, find(game, "Spanish"));
    follow(game, "press GamepadA\nwait 2\npress GamepadB");
    assert_string_equal(focus(game), "Resume");
    assert_true(hero_position(game).y == in_the_air.y);
    finish(game);

    game = start(PROJECT, "saver");
    follow(game, "wait 2\nhave gem 0\npress Down\npress Enter\nwait 3\nhave gem 1");
    assert_int_equal(session_of(game).mode, PLAYING);
    assert_false(orr_game_paused(game));
    assert_true(distance(hero_position(game), in_the_air) < 1);
    assert_string_equal(orr_translate(game, "menu.save"), "Guardar");
    assert_float_equal(orr_audio_volume(game, "music"), 0.65f, 0.001f);

    test_write("saver/courtyard.save", "damaged");
    follow(game, "press Escape\npress Down\npress Down\npress Enter\nwait 3\nhave gem 1");
    assert_string_equal(orr_hud_text(game, find(game, "Note")), "note.load_failed");
    assert_int_equal(session_of(game).mode, PAUSED);
    finish(game);
}

static void check_the_camera_keeps_out_of_a_wall(OrrGame *game) {
    put_hero(game, vector(-5, 0, -14.2f));
    Control mouse = CONTROL_MOUSE_MOVE_X;
    runtime_input_push(game, &(Event){EVENT_CONTROL, .control = mouse, .x = 1047}); // About turn.
    follow(game, "wait 1");
    float z = position_of(game, runtime_camera(game)).z;
    assert_true(z > -14.9f && z < -14.3f);
}

static void check_a_crate_comes_back_from_the_lake(OrrGame *game) {
    OrrEntity crate = part_with(game, find(game, "/Vault/Low"), CRATE);
    Vector home = position_of(game, crate);
    orr_node_set_position(game, crate, (float[]){-12, 0.5f, 13});
    follow(game, "wait 30");
    assert_true(length(level(minus(position_of(game, crate), home))) < 0.1f);
}

TEST(sentries_beat_a_hero_who_stands_still_and_it_wakes_at_the_brazier) {
    OrrGame *game = start(PROJECT "/scenes/sanctum.gltf", "loser");
    follow(game, "wait 2\ngo 0.5 21\nwait 2");
    assert_int_equal(session_of(game).mode, PLAYING);
    assert_true(has_saved_game(game));
    check_a_crate_comes_back_from_the_lake(game);
    check_the_camera_keeps_out_of_a_wall(game);

    put_hero(game, vector(0, 0, -6));
    while (session_of(game).health > 0 && orr_time_seconds(game) < 20) {
        runtime_tick(game);
    }
    assert_int_equal(session_of(game).health, 0);
    follow(game, "wait 90");
    assert_int_equal(session_of(game).health, FULL_HEALTH);
    assert_true(distance(hero_position(game), position_of(game, find(game, "/Brazier"))) < 2.6f);
    finish(game);
}

static const char *clip_of_hero(OrrGame *game) {
    OrrEntity figure = part_with(game, first_with(game, HERO), ORR_ANIMATOR);
    const OrrAnimator *animator = orr_entity_get(orr_game_world(game), figure, ORR_ANIMATOR);
    return orr_name_text(animator->clip);
}

static bool is_heard_at(OrrGame *game, const char *sound, Vector place) {
    bool heard = false;
    OrrQuery query = {{{ORR_EMITTER}}};
    for (OrrRows rows = {0}; orr_query_next(orr_game_world(game), &query, &rows);) {
        const OrrEmitter *emitters = rows.columns[0];
        for (uint32_t i = 0; i < rows.count; i++) {
            heard |= emitters[i].sound == orr_name(sound) && emitters[i].playing &&
                     emitters[i].positional &&
                     distance(position_of(game, rows.entities[i]), place) < 0.1f;
        }
    }
    return heard;
}

static void check_it_walks_pushes_a_crate_and_jumps(OrrGame *game) {
    OrrEntity crate = part_with(game, find(game, "/Vault/Crate"), CRATE);
    put_hero(game, vector(-8, 0, 8));
    follow(game, "go -8 4.5");
    assert_true(distance(hero_position(game), vector(-8, 0, 4.5f)) < 0.5f);
    assert_float_equal(position_of(game, crate).z, 3, 0.01f);
    follow(game, "go -8 1\nwait 30");
    assert_true(position_of(game, crate).z < 1);

    Vector ground = hero_position(game);
    follow(game, "press Space");
    assert_true(is_heard_at(game, "sounds/jump.wav", ground));
    follow(game, "wait 10");
    assert_true(hero_position(game).y > ground.y + 0.8f);
    assert_string_equal(clip_of_hero(game), "Jump");
    follow(game, "wait 90");
    assert_float_equal(hero_position(game).y, ground.y, 0.05f);
}

TEST(the_hero_walks_pushes_a_crate_and_jumps_with_a_sound_alike_on_any_threads) {
    uint64_t hashes[2];
    for (unsigned i = 0; i < ORR_COUNT(hashes); i++) {
        Jobs *jobs = base_jobs_create(i ? 4 : 1);
        OrrGame *game = start_on(PROJECT, "walker", jobs);
        follow(game, "wait 2\npress Enter\nwait 2");
        check_it_walks_pushes_a_crate_and_jumps(game);
        hashes[i] = world_hash(orr_game_world(game), scene_root(orr_game_world(game)));
        finish(game);
        base_jobs_destroy(jobs);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

/// Puts the knight in place of the hero's figure, with its clips named as the game names them.
static void dress_as_knight(OrrGame *game, const char *path) {
    static const char *const clips[][2] = {
        {"Walking_A", "Walk"}, {"Running_A", "Run"}, {"Jump_Start", "Jump"}, {"Jump_Idle", "Fall"}};
    OrrWorld *world = orr_game_world(game);
    OrrEntity hero = first_with(game, HERO);
    orr_entity_destroy(world, part_with(game, hero, ORR_ANIMATOR));
    orr_entity_set(world, orr_prefab_spawn(game, path, hero, NULL), ORR_ANIMATOR, NULL);
    EntityArray all = {0};
    world_collect(world, SCENE_CLIP, &all);
    BASE_EACH (clip, &all) {
        const SceneName *name = orr_entity_get(world, *clip, SCENE_NAME);
        for (size_t i = 0; i < ORR_COUNT(clips); i++) {
            if (name->text == orr_name(clips[i][0])) {
                orr_entity_set(world, *clip, SCENE_NAME, &(SceneName){orr_name(clips[i][1])});
            }
        }
    }
    base_array_free(&all);
}

static float swing_of_leg(OrrGame *game) {
    OrrEntity leg = find(game, "upperleg.l");
    const OrrTransform *transform = orr_entity_get(orr_game_world(game), leg, ORR_TRANSFORM);
    return transform->rotation[0];
}

TEST(the_knight_does_the_same_and_moves_its_legs) {
    const char *knight = test_asset("kits/kaykit-adventurers/Knight.glb");
    if (!knight) {
        skip();
    }
    OrrGame *game = start(PROJECT, "knight");
    follow(game, "wait 2\npress Enter\nwait 2");
    dress_as_knight(game, knight);
    check_it_walks_pushes_a_crate_and_jumps(game);

    follow(game, "go -8 4");
    float early = swing_of_leg(game);
    follow(game, "go -8 5");
    assert_contains(clip_of_hero(game), "Run");
    assert_true(fabsf(swing_of_leg(game) - early) > 0.01f);
    finish(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recording_plays_from_the_title_to_the_ending),
        cmocka_unit_test(a_gamepad_pauses_saves_and_changes_language_for_the_next_run),
        cmocka_unit_test(sentries_beat_a_hero_who_stands_still_and_it_wakes_at_the_brazier),
        cmocka_unit_test(the_hero_walks_pushes_a_crate_and_jumps_with_a_sound_alike_on_any_threads),
        cmocka_unit_test(the_knight_does_the_same_and_moves_its_legs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
