#include "support/test.h"

#include "platform/pads.h"

#include <SDL.h>
#include <math.h>

/// What the event makes of one control, or NaN if it says nothing of it.
static float value_after(Pads *pads, SDL_Event event, Control control) {
    pads->pending_count = 0;
    platform_pads_translate(pads, &event);
    for (size_t i = 0; i < pads->pending_count; i++) {
        if (pads->pending[i].control == control) {
            return pads->pending[i].x;
        }
    }
    return NAN;
}

static SDL_Event stick(int16_t value) {
    return (SDL_Event){
        .caxis = {SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTY, .value = value}};
}

static SDL_Event finger(uint32_t type, int id, float x) {
    return (SDL_Event){.tfinger = {type, .fingerId = id, .x = x}};
}

TEST(names_line_up_with_the_devices_own_numbers) {
    assert_string_equal(platform_control_name((Control)SDL_SCANCODE_SPACE), "Space");
    assert_string_equal(platform_control_name((Control)SDL_SCANCODE_F12), "F12");
    assert_string_equal(platform_control_name((Control)SDL_SCANCODE_UP), "Up");
    assert_string_equal(platform_control_name((Control)SDL_SCANCODE_KP_PERIOD), "PadPeriod");
    assert_string_equal(platform_control_name((Control)SDL_SCANCODE_RSHIFT), "RightShift");
    SDL_Event press = {.cbutton = {SDL_CONTROLLERBUTTONDOWN,
                                   .button = SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                   .state = SDL_PRESSED}};
    assert_true(value_after(&(Pads){0}, press, platform_control_parse("gamepadright", 12)) == 1);
}

TEST(a_stick_is_still_at_rest_and_positive_upwards) {
    Pads pads = {0};
    assert_true(value_after(&pads, stick(3000), CONTROL_LEFT_STICK_Y) == 0);
    assert_true(value_after(&pads, stick(INT16_MIN), CONTROL_LEFT_STICK_Y) == 1);
    assert_true(value_after(&pads, stick(INT16_MAX), CONTROL_LEFT_STICK_Y) == -1);
}

TEST(the_first_finger_is_a_stick_and_the_second_a_button) {
    Pads pads = {0};
    assert_true(value_after(&pads, finger(SDL_FINGERDOWN, 7, 0.5f), CONTROL_TOUCH) == 1);
    assert_true(value_after(&pads, finger(SDL_FINGERDOWN, 9, 0.9f), CONTROL_SECOND_TOUCH) == 1);
    assert_float_equal(
        value_after(&pads, finger(SDL_FINGERMOTION, 7, 0.45f), CONTROL_TOUCH_STICK_X), -0.5f,
        1e-5f);
    assert_true(isnan(value_after(&pads, finger(SDL_FINGERUP, 9, 0.9f), CONTROL_TOUCH)));
    assert_true(value_after(&pads, finger(SDL_FINGERUP, 7, 0.45f), CONTROL_TOUCH_STICK_X) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_line_up_with_the_devices_own_numbers),
        cmocka_unit_test(a_stick_is_still_at_rest_and_positive_upwards),
        cmocka_unit_test(the_first_finger_is_a_stick_and_the_second_a_button),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
