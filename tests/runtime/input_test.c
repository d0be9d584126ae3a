#include "support/test.h"

#include "runtime/input.h"
#include "runtime/runtime.h"

enum { US_W = 26, US_A = 4, US_D = 7, US_SPACE = 44 };

static void register_actions(OrrGame *game) {
    orr_game_add_action(game, "forward", "W");
    orr_game_add_action(game, "jump", "space, Gamepad A");
    orr_game_add_action(game, "move_x", "D, -A, LeftStickX");
    orr_game_add_action(game, "look", "MouseMoveX");
}

static OrrGame *start(void) {
    OrrError error;
    OrrGame *game = runtime_create(&(RuntimeDesc){.code.entry = register_actions,
                                                  .headless = true,
                                                  .save_folder = test_path("saves")},
                                   &error);
    assert_ok(game, &error);
    return game;
}

static void key(OrrGame *game, int usage, bool down) {
    runtime_input_push(game, &(Event){down ? EVENT_KEY_DOWN : EVENT_KEY_UP, .key = 'z',
                                      .control = (Control)usage});
}

TEST(a_key_counts_by_its_place_and_not_by_what_it_types) {
    OrrGame *game = start();
    key(game, US_W, true);
    assert_false(orr_action_down(game, "forward"));
    runtime_tick(game);
    assert_true(orr_action_pressed(game, "forward"));
    runtime_tick(game);
    assert_true(orr_action_down(game, "forward") && !orr_action_pressed(game, "forward"));
    runtime_input_push(game, &(Event){EVENT_FOCUS_LOST});
    runtime_tick(game);
    assert_true(orr_action_released(game, "forward"));
    runtime_destroy(game);
}

TEST(two_taps_between_ticks_are_both_seen) {
    OrrGame *game = start();
    for (int i = 0; i < 4; i++) {
        key(game, US_SPACE, i % 2 == 0);
    }
    for (int tick = 0; tick < 5; tick++) {
        runtime_tick(game);
        assert_int_equal(orr_action_pressed(game, "jump"), tick == 0 || tick == 2);
    }
    runtime_destroy(game);
}

TEST(axes_add_up_within_one_and_mouse_moves_last_one_tick) {
    OrrGame *game = start();
    key(game, US_A, true);
    runtime_input_push(game, &(Event){EVENT_CONTROL, .control = CONTROL_LEFT_STICK_X, .x = -0.5f});
    runtime_input_push(game, &(Event){EVENT_MOUSE_MOVE, .delta_x = 3});
    runtime_input_push(game, &(Event){EVENT_MOUSE_MOVE, .delta_x = 4});
    runtime_tick(game);
    assert_true(orr_action_value(game, "move_x") == -1 && orr_action_value(game, "look") == 7);
    key(game, US_D, true);
    runtime_tick(game);
    assert_true(orr_action_value(game, "move_x") == -0.5f && orr_action_value(game, "look") == 0);
    runtime_destroy(game);
}

TEST(a_rebinding_outlasts_a_reload_and_can_be_taken_back) {
    OrrGame *game = start();
    runtime_input_push(game, &(Event){EVENT_CONTROL, .control = CONTROL_LEFT_STICK_Y, .x = -1});
    runtime_tick(game);
    orr_action_bind(game, "jump", orr_input_pressed_control(game));
    assert_true(runtime_reload(game, (RuntimeCode){.entry = register_actions}, NULL));
    assert_string_equal(orr_action_bindings(game, "jump"), "-LeftStickY");
    assert_true(orr_action_value(game, "jump") == 1);
    orr_action_bind(game, "jump", NULL);
    assert_false(orr_action_down(game, "jump"));
    assert_int_equal(runtime_mistake_count(game), 0);
    runtime_destroy(game);
}

static void register_typo(OrrGame *game) {
    orr_game_add_action(game, "jump", "Spcae");
}

TEST(unknown_names_are_wrong_calls) {
    OrrGame *game = start();
    assert_false(orr_action_down(game, "jmup"));
    assert_int_equal(runtime_mistake_count(game), 1);
    OrrError error;
    assert_false(runtime_reload(game, (RuntimeCode){.entry = register_typo}, &error));
    assert_contains(error.message, "jump: there is no control named \"Spcae\"");
    runtime_destroy(game);
}

TEST(a_recording_replays_the_same_values_in_the_same_ticks) {
    enum { TICKS = 40 };
    float values[TICKS];
    OrrGame *game = start();
    runtime_input_record(game);
    for (int tick = 0; tick < TICKS; tick++) {
        key(game, US_D, tick % 7 < 3);
        runtime_input_push(game, &(Event){EVENT_MOUSE_MOVE, .delta_x = tick % 5 ? 0.1f : 0});
        runtime_tick(game);
        values[tick] = orr_action_value(game, "move_x") + orr_action_value(game, "look");
    }
    assert_true(runtime_input_save(game, test_path("run.txt"), NULL));
    runtime_destroy(game);

    game = start();
    assert_true(runtime_input_replay(game, test_path("run.txt"), NULL));
    key(game, US_A, true);
    for (int tick = 0; tick < TICKS; tick++) {
        runtime_tick(game);
        assert_true(orr_action_value(game, "move_x") + orr_action_value(game, "look") ==
                    values[tick]);
    }
    runtime_destroy(game);
}

TEST(a_faulty_recording_names_its_line) {
    static const char *const cases[][2] = {
        {"\xef\xbb\xbf# note\r\n\r\n1 W 1\r\n2 Wx 1",
         "in.txt: line 4, column 3: there is no control named \"Wx\""},
        {"5 W 1\n4 W 0\n", "line 2, column 1: tick 4 comes after a later one"},
        {"1 W nan\n", "\"nan\" is not a number"},
        {"W 1\n", "expected a tick, a control and a value"},
        {"version 2\n", "it is of version 2"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        OrrGame *game = start();
        OrrError error;
        assert_false(runtime_input_replay(game, test_write("in.txt", cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
        runtime_destroy(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_counts_by_its_place_and_not_by_what_it_types),
        cmocka_unit_test(two_taps_between_ticks_are_both_seen),
        cmocka_unit_test(axes_add_up_within_one_and_mouse_moves_last_one_tick),
        cmocka_unit_test(a_rebinding_outlasts_a_reload_and_can_be_taken_back),
        cmocka_unit_test(unknown_names_are_wrong_calls),
        cmocka_unit_test(a_recording_replays_the_same_values_in_the_same_ticks),
        cmocka_unit_test(a_faulty_recording_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
