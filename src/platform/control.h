/// Everything that a player can press or move, each with a number and a name.
#pragma once

#include "base/core.h"

/// From 4 to 231 these are keys, by their USB usage: where they are, not what they type.
typedef enum Control {
    CONTROL_NONE,
    CONTROL_MOUSE_LEFT = 256, ///< And the other buttons, in the order of MouseButton.
    CONTROL_MOUSE_RIGHT,
    CONTROL_MOUSE_MIDDLE,
    CONTROL_GAMEPAD_A,                             ///< And the other 14 buttons, in SDL's order.
    CONTROL_LEFT_STICK_X = CONTROL_GAMEPAD_A + 15, ///< Sticks are positive right and up.
    CONTROL_LEFT_STICK_Y,
    CONTROL_RIGHT_STICK_X,
    CONTROL_RIGHT_STICK_Y,
    CONTROL_LEFT_TRIGGER,
    CONTROL_RIGHT_TRIGGER,
    CONTROL_TOUCH,
    CONTROL_SECOND_TOUCH,
    CONTROL_TOUCH_STICK_X, ///< How far the first finger has slid, as if it were on a stick.
    CONTROL_TOUCH_STICK_Y,

    CONTROL_POINTER_X, ///< From here on, values aren't bounded by 1.
    CONTROL_POINTER_Y,

    CONTROL_MOUSE_MOVE_X, ///< From here on, values are changes, which add up.
    CONTROL_MOUSE_MOVE_Y,
    CONTROL_WHEEL,
    CONTROL_COUNT,
} Control;

/// NULL if no control has that number.
const char *platform_control_name(Control control);
/// Ignores letter case and spaces. Returns CONTROL_NONE for an unknown name.
Control platform_control_parse(const char *text, size_t length);
