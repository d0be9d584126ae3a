#include "asset/sound.h"
#include "runtime/fixture.h"

#include <math.h>

static void write_beep(size_t frames) {
    static int16_t samples[4000];
    OrrError error;
    assert_ok(asset_sound_save_wav(&(AssetSound){"WAV", 1, 8000, frames, samples},
                                   test_path("beep.wav"), &error),
              &error);
}

/// A game with no code, whose folder has half a second of "beep.wav".
static OrrGame *start_watching(bool watch) {
    write_beep(4000);
    const char *scene = "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{}]}";
    return fixture_start((RuntimeDesc){test_write("scene.gltf", scene), .watch = watch});
}

static OrrGame *start(void) {
    return start_watching(false);
}

static const OrrEmitter *emitter_of(OrrGame *game, OrrEntity node) {
    return orr_entity_get(orr_game_world(game), node, ORR_EMITTER);
}

TEST(a_one_shot_ends_with_an_event_and_leaves_nothing) {
    OrrGame *game = start();
    size_t before = orr_world_entity_count(orr_game_world(game));
    OrrEntity node = orr_sound_play(
        game, &(OrrSoundDesc){"beep.wav", .position = (float[]){1, 2, 3}, .pitch = 2});
    float position[3];
    orr_node_position(game, node, position);
    assert_true(position[2] == 3 && emitter_of(game, node)->positional);
    fixture_run(game, 14);
    assert_non_null(emitter_of(game, node));
    fixture_run(game, 2);
    const OrrEvent *end = orr_event_next(game, "sound_end", NULL);
    assert_true(end && orr_entity_equal(end->entity, node));
    assert_int_equal(orr_world_entity_count(orr_game_world(game)), before);
    orr_emitter_stop(game, node, 0);
    assert_int_equal(runtime_mistake_count(game), 0);
    runtime_destroy(game);
}

TEST(an_emitter_restarts_and_fades_to_a_stop) {
    OrrGame *game = start();
    OrrEntity node = orr_node_create(game, ORR_NO_ENTITY, "Bell");
    orr_entity_set(orr_game_world(game), node, ORR_EMITTER,
                   &(OrrEmitter){orr_name("beep.wav"), .loop = true, .volume = 1, .pitch = 1});
    orr_emitter_play(game, node);
    fixture_run(game, 10);
    orr_emitter_play(game, node);
    fixture_run(game, 6);
    assert_float_equal(emitter_of(game, node)->time, 0.1f, 1e-5f);
    orr_emitter_stop(game, node, 1);
    fixture_run(game, 58);
    assert_true(emitter_of(game, node)->playing);
    fixture_run(game, 4);
    assert_true(!emitter_of(game, node)->playing && emitter_of(game, node)->time == 0);
    runtime_destroy(game);
}

TEST(music_fades_from_one_track_to_the_next) {
    OrrGame *game = start();
    OrrEntity first = orr_music_play(game, "beep.wav", 0);
    fixture_run(game, 100);
    OrrEntity second = orr_music_play(game, "beep.wav", 1);
    fixture_run(game, 15);
    assert_float_equal(emitter_of(game, first)->faded, 0.25f, 1e-3f);
    assert_float_equal(emitter_of(game, second)->faded, 0.75f, 1e-3f);
    fixture_run(game, 50);
    assert_null(emitter_of(game, first));
    assert_true(emitter_of(game, second)->faded == 0);
    orr_music_play(game, NULL, 0);
    fixture_run(game, 1);
    assert_null(emitter_of(game, second));
    runtime_destroy(game);
}

TEST(volumes_outlast_the_scene_and_a_save_holds_what_is_playing) {
    OrrGame *game = start();
    orr_audio_set_volume(game, "music", 0.25f);
    orr_scene_open(game, "scene.gltf");
    fixture_run(game, 1);
    assert_true(orr_audio_volume(game, "music") == 0.25f && orr_audio_volume(game, "master") == 1);
    orr_sound_play(game, &(OrrSoundDesc){"beep.wav"});
    orr_save_write(game, "slot");
    fixture_run(game, 60);
    assert_int_equal(orr_node_find(game, ORR_NO_ENTITY, "Sound").index, 0);
    orr_save_read(game, "slot");
    fixture_run(game, 6);
    OrrEntity node = orr_node_find(game, ORR_NO_ENTITY, "Sound");
    assert_float_equal(emitter_of(game, node)->time, 0.1f, 1e-5f);
    runtime_destroy(game);
}

TEST(a_wrong_call_is_named) {
    OrrGame *game = start();
    fixture_listen();
    orr_sound_play(game, NULL);
    orr_sound_play(game, &(OrrSoundDesc){"beep.wav", .volume = NAN});
    orr_emitter_play(game, orr_scene_root(game));
    orr_audio_set_volume(game, "music", -1);
    const char *heard = fixture_heard();
    assert_contains(heard, "desc->volume must be finite");
    assert_contains(heard, "orr_emitter_play");
    assert_int_equal(runtime_mistake_count(game), 4);
    runtime_destroy(game);
}

static bool beep_lasts(OrrGame *game, unsigned ticks) {
    asset_catalog_refresh(asset_project_catalog(runtime_project(game)), NULL);
    OrrEntity node = orr_sound_play(game, &(OrrSoundDesc){"beep.wav"});
    fixture_run(game, ticks - 1);
    bool played = emitter_of(game, node);
    fixture_run(game, 2);
    return played && !emitter_of(game, node);
}

TEST(a_sound_loads_again_when_it_is_saved_and_a_broken_file_keeps_the_last) {
    OrrGame *game = start_watching(true);
    assert_true(beep_lasts(game, 30));
    write_beep(2000);
    assert_true(beep_lasts(game, 15));
    fixture_listen();
    test_write("beep.wav", "RIFF");
    assert_true(beep_lasts(game, 15));
    assert_contains(fixture_heard(), "The last version stays");
    runtime_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_one_shot_ends_with_an_event_and_leaves_nothing),
        cmocka_unit_test(an_emitter_restarts_and_fades_to_a_stop),
        cmocka_unit_test(music_fades_from_one_track_to_the_next),
        cmocka_unit_test(volumes_outlast_the_scene_and_a_save_holds_what_is_playing),
        cmocka_unit_test(a_wrong_call_is_named),
        cmocka_unit_test(a_sound_loads_again_when_it_is_saved_and_a_broken_file_keeps_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
