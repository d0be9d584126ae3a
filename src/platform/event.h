/// Input as plain values, from a window or made by hand.
#pragma once

#include "platform/control.h"

/// A key that types a character is that character, unshifted and in lower case: 'z', '1', '['.
typedef uint32_t Key;

enum {
    KEY_NONE = 0,
    KEY_SPACE = ' ',
    KEY_ESCAPE = 0x110000, ///< Past the end of Unicode.
    KEY_ENTER,
    KEY_TAB,
    KEY_BACKSPACE,
    KEY_DELETE,
    KEY_INSERT,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_MENU,
    KEY_CTRL,
    KEY_SHIFT,
    KEY_ALT,
    KEY_SUPER,
    KEY_PAD_PERIOD,
    KEY_PAD_PLUS,
    KEY_PAD_MINUS,
    KEY_PAD_MULTIPLY,
    KEY_PAD_DIVIDE,
    KEY_PAD_0,               ///< KEY_PAD_0 + 7 is the keypad's 7.
    KEY_F1 = KEY_PAD_0 + 10, ///< KEY_F1 + 4 is F5.
    KEY_F2,
    KEY_F24 = KEY_F1 + 23,
};

enum {
    MOD_CTRL = 1 << 24,
    MOD_SHIFT = 1 << 25,
    MOD_ALT = 1 << 26,
    MOD_SUPER = 1 << 27,
    MOD_ALL = MOD_CTRL | MOD_SHIFT | MOD_ALT | MOD_SUPER,
};

/// A key and its modifiers, such as `MOD_CTRL | 'z'`. Zero is none.
typedef uint32_t Chord;

typedef struct ChordName {
    char text[48];
} ChordName;

/// "Ctrl+Shift+Z", "F2", "Page Up", "Pad 7", or "" for none.
ChordName platform_chord_name(Chord chord);
/// The reverse, in any letter case. Returns zero for text that names no chord.
Chord platform_chord_parse(const char *text);

typedef enum MouseButton { MOUSE_LEFT, MOUSE_RIGHT, MOUSE_MIDDLE } MouseButton;
#define MOUSE_BUTTON_COUNT 3

typedef enum EventKind {
    EVENT_KEY_DOWN,    ///< key, control, repeat
    EVENT_KEY_UP,      ///< key, control
    EVENT_TEXT,        ///< text
    EVENT_COMPOSITION, ///< text: what an input method has so far, or "" when it ends
    EVENT_MOUSE_MOVE,  ///< x, y, delta_x, delta_y
    EVENT_MOUSE_DOWN,  ///< x, y, button, clicks
    EVENT_MOUSE_UP,    ///< x, y, button
    EVENT_MOUSE_LEAVE,
    EVENT_WHEEL,     ///< delta_x, delta_y: notches, positive to the right and away from the user
    EVENT_DROP_FILE, ///< x, y, text: its path
    EVENT_RESIZE,    ///< x, y: the new size. Also sent when the window needs painting again.
    EVENT_CONTROL,   ///< control, x: the new value of part of a gamepad or touch screen
    EVENT_FOCUS_GAINED,
    EVENT_FOCUS_LOST,
    EVENT_CLOSE, ///< A request, which may be ignored.
    EVENT_WAKE,  ///< From platform_window_wake.
} EventKind;

/// Positions are in pixels from the window's top left.
typedef struct Event {
    EventKind kind;
    uint32_t modifiers; ///< MOD_ bits held, for key, mouse and wheel events.
    Key key;
    Control control; ///< For a key, where it is on the keyboard.
    bool repeat;
    MouseButton button;
    uint32_t clicks; ///< 2 for the second press of a double click.
    float x, y;
    float delta_x, delta_y;
    const char *text; ///< UTF-8, valid until the next event is fetched.
} Event;

typedef enum Cursor {
    CURSOR_ARROW,
    CURSOR_TEXT,
    CURSOR_HAND,
    CURSOR_MOVE,
    CURSOR_CROSSHAIR,
    CURSOR_RESIZE_X,
    CURSOR_RESIZE_Y,
    CURSOR_RESIZE_FALLING, ///< Top left to bottom right.
    CURSOR_RESIZE_RISING,
    CURSOR_REFUSED,
    CURSOR_BUSY,
} Cursor;
