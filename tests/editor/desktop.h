/// The real program on an X server of its own: xdotool gives it input, and its title and pixels
/// say what it made of that. Whatever waits fails the test after a generous time.
#pragma once

#include "ui/draw.h"

typedef struct Desktop Desktop;

/// Whether Xvfb and xdotool are installed.
bool desktop_is_available(void);
Desktop *desktop_create(void);
/// Ends the program too.
void desktop_destroy(Desktop *desktop);

typedef enum DesktopWayland {
    DESKTOP_NESTED,   ///< It fills the X server's screen, and passes on its input.
    DESKTOP_HEADLESS, ///< It has no screen to look at, and no input devices.
} DesktopWayland;

/// Starts Weston, and has the program use it. Titles can't then be read. Returns false if Weston
/// isn't installed.
bool desktop_start_wayland(Desktop *desktop, DesktopWayland kind);

/// Starts the editor on a file, with the validation layers, and gives it the keyboard.
void desktop_launch(Desktop *desktop, const char *path);
void desktop_kill(Desktop *desktop);
/// Waits for the program to end by itself, and returns its exit status.
int desktop_wait_for_exit(Desktop *desktop);

/// Runs xdotool with these words: "key ctrl+z".
void desktop_do(Desktop *desktop, const char *format, ...) ORR_PRINTF(2, 3);
/// Types the text and presses Enter.
void desktop_enter(Desktop *desktop, const char *text);

void desktop_wait_for_title(Desktop *desktop, const char *title);
/// Waits until the file no longer holds that text.
void desktop_wait_for_change(Desktop *desktop, const char *path, const char *text);

/// Pixels of one colour.
typedef struct DesktopPatch {
    UiColor color;
    int tolerance; ///< In each channel.
    UiRect within; ///< Empty is the whole screen.
    size_t least;  ///< How many make a patch.
} DesktopPatch;

/// Waits until the patch shows and holds still, and returns its centre.
UiPoint desktop_wait_for_patch(Desktop *desktop, const char *what, DesktopPatch patch);
