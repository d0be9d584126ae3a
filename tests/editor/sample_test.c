/// The sample, as a new user meets it.
#include "editor/inspector_support.h"
#include "editor/play_support.h"
#include "scene/transform.h"

static Harness *open_sample(void) {
    return harness_create(
        &(HarnessDesc){.editor = {.sample = TEST_BINARY_DIR "/share/orrery/samples/courtyard",
                                  .opens_sample = true}});
}

static vec4s position_of(Harness *harness, const char *path) {
    return scene_world_matrix(harness_world(harness), harness_entity(harness, path)).col[3];
}

TEST(play_gives_a_title_menu_and_then_a_hero_that_runs) {
    Control w = 26, enter = 40; // As USB numbers them. They type nothing, like a dead key.
    Harness *harness = open_sample();
    uint64_t hash = play_document_hash(harness);
    play_begin(harness, false);
    PLAY_AWAIT(harness, *harness_run(harness, "find has:hero"));
    PLAY_AWAIT(harness, strcmp(harness_run(harness, "get /title visibility.visible"), "true") == 0);
    driver_send(harness->driver, (Event){EVENT_KEY_DOWN, .control = enter});
    driver_send(harness->driver, (Event){EVENT_KEY_DOWN, .control = w});
    PLAY_AWAIT(harness, position_of(harness, "/hero/Hero").z < 20);
    play_stop(harness);
    assert_int_equal(play_document_hash(harness), hash);
    assert_int_equal(support_step_count(harness), 0);
    assert_null(strstr(play_console(harness), "warning"));
    harness_destroy(harness);
}

TEST(an_emitter_takes_a_sound_from_a_list_and_says_when_it_is_missing) {
    Harness *harness = open_sample();
    harness_select(harness, "/Sound");
    assert_shows(harness, "Emitter/Sound", "birds.wav");
    driver_click(harness->driver, "Emitter/Sound");
    driver_click(harness->driver, "Choose/click.wav");
    assert_gets(harness, "/Sound emitter.sound", "\"sounds/click.wav\"");
    driver_click(harness->driver, "Folders/sounds");
    driver_drag(harness->driver, "Files/alert.wav", "Emitter/Sound");
    assert_gets(harness, "/Sound emitter.sound", "\"sounds/alert.wav\"");
    harness_run(harness, "set /Sound emitter.sound gone.ogg");
    assert_contains(driver_value(harness->driver, "Emitter/Sound"), "Missing");
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_gives_a_title_menu_and_then_a_hero_that_runs),
        cmocka_unit_test(an_emitter_takes_a_sound_from_a_list_and_says_when_it_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
