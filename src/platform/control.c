#include "platform/control.h"

#include <ctype.h>

// clang-format off
static const char *const names[CONTROL_COUNT] = {
    [4] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equals",
    "LeftBracket", "RightBracket", "Backslash",
    [51] = "Semicolon", "Apostrophe", "Grave", "Comma", "Period", "Slash", "CapsLock",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    [73] = "Insert", "Home", "PageUp", "Delete", "End", "PageDown", "Right", "Left", "Down", "Up",
    [84] = "PadDivide", "PadMultiply", "PadMinus", "PadPlus", "PadEnter",
    "Pad1", "Pad2", "Pad3", "Pad4", "Pad5", "Pad6", "Pad7", "Pad8", "Pad9", "Pad0", "PadPeriod",
    [224] = "Ctrl", "Shift", "Alt", "Super", "RightCtrl", "RightShift", "RightAlt", "RightSuper",

    [CONTROL_MOUSE_LEFT] = "MouseLeft", "MouseRight", "MouseMiddle",
    [CONTROL_GAMEPAD_A] = "GamepadA", "GamepadB", "GamepadX", "GamepadY",
    "GamepadBack", "GamepadGuide", "GamepadStart", "LeftStick", "RightStick",
    "LeftShoulder", "RightShoulder", "GamepadUp", "GamepadDown", "GamepadLeft", "GamepadRight",
    [CONTROL_LEFT_STICK_X] = "LeftStickX", "LeftStickY", "RightStickX", "RightStickY",
    "LeftTrigger", "RightTrigger",
    [CONTROL_TOUCH] = "Touch", "Touch2", "TouchStickX", "TouchStickY",
    [CONTROL_POINTER_X] = "PointerX", "PointerY",
    [CONTROL_MOUSE_MOVE_X] = "MouseMoveX", "MouseMoveY", "Wheel",
};
// clang-format on

const char *platform_control_name(Control control) {
    return control < CONTROL_COUNT ? names[control] : NULL;
}

static bool spells(const char *text, size_t length, const char *name) {
    for (size_t i = 0; i < length; i++) {
        if (text[i] != ' ' && (!*name || tolower((unsigned char)text[i]) != tolower(*name++))) {
            return false;
        }
    }
    return !*name;
}

Control platform_control_parse(const char *text, size_t length) {
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        if (names[control] && spells(text, length, names[control])) {
            return control;
        }
    }
    return CONTROL_NONE;
}
