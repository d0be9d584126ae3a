/// The sample, as a new user meets it.
#include "editor/inspector_support.h"
#include "editor/play_support.h"
#include "scene/transform.h"

static Harness *open_sample(void) {
    return harness_create(&(HarnessDesc){
        .editor = {.sample = TEST_BINARY_DIR "/share/orrery/samples/yard", .opens_sample = true}});
}

static vec4s position_of(Harness *harness, const char *path) {
    return scene_world_matrix(harness_world(harness), harness_entity(harness, path)).col[3];
}

TEST(play_gives_a_character_that_pushes_a_crate_and_jumps) {
    Control w = 26, space = 44; // As USB numbers them. They type nothing, like a dead key.
    Harness *harness = open_sample();
    uint64_t hash = play_document_hash(harness);
    play_begin(harness, false);
    driver_send(harness->driver, (Event){EVENT_KEY_DOWN, .control = w});
    PLAY_AWAIT(harness, position_of(harness, "/Crates/Near").z < -1.5f);
    driver_send(harness->driver, (Event){EVENT_KEY_DOWN, .control = space});
    PLAY_AWAIT(harness, strcmp(harness_run(harness, "get /Hero hero.jumps"), "1") == 0);
    play_stop(harness);
    assert_int_equal(play_document_hash(harness), hash);
    assert_int_equal(support_step_count(harness), 0);
    assert_null(strstr(play_console(harness), "warning"));
    harness_destroy(harness);
}

TEST(an_emitter_takes_a_sound_from_a_list_and_says_when_it_is_missing) {
    Harness *harness = open_sample();
    harness_select(harness, "/Beacon");
    assert_shows(harness, "Emitter/Sound", "hum.wav");
    driver_click(harness->driver, "Emitter/Sound");
    driver_click(harness->driver, "Choose/chime.wav");
    assert_gets(harness, "/Beacon emitter.sound", "\"sounds/chime.wav\"");
    driver_click(harness->driver, "Folders/sounds");
    driver_drag(harness->driver, "Files/jump.wav", "Emitter/Sound");
    assert_gets(harness, "/Beacon emitter.sound", "\"sounds/jump.wav\"");
    harness_run(harness, "set /Beacon emitter.sound gone.ogg");
    assert_contains(driver_value(harness->driver, "Emitter/Sound"), "Missing");
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_gives_a_character_that_pushes_a_crate_and_jumps),
        cmocka_unit_test(an_emitter_takes_a_sound_from_a_list_and_says_when_it_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
