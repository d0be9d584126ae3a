/// Uses an interface as a person would, finding widgets by label. Link ui_driver to get it.
///
/// A path is the parts of a widget's scope and label, such as "Inspector/Transform/Scale/X".
/// Any part but the last may be left out. Of several matches, one that takes input beats one that
/// only shows, and the closest beats the rest. "Crate[1]" is the second. A path that matches
/// nothing fails the test and lists what is there. Every action runs frames until the interface
/// settles, and scrolls regions to reach its widget. Drawing an unknown icon fails the test.
#pragma once

#include "ui/ui.h"

typedef struct Driver Driver;

typedef struct DriverDesc {
    Ui *ui;
    void *user;
    /// Runs one whole frame, from ui_begin_frame to ui_end_frame, at the given size and time.
    void (*frame)(void *user, const UiFrame *frame);
    /// Takes each event. NULL is ui_push_event.
    void (*event)(void *user, const Event *event);
    uint32_t width, height; ///< In pixels: 1280 by 720 by default.
    float scale;
} DriverDesc;

/// Runs the first frames.
Driver *driver_create(const DriverDesc *desc);
void driver_destroy(Driver *driver);

void driver_step(Driver *driver);
/// Runs frames until none is due at once, or a few dozen have run.
void driver_settle(Driver *driver);
/// Lets time pass on the driver's own clock, running the frames that come due. Returns how many.
size_t driver_wait(Driver *driver, double seconds);
/// Moves that clock on, with no frames.
void driver_skip(Driver *driver, double seconds);
void driver_resize(Driver *driver, uint32_t width, uint32_t height, float scale);
void driver_send(Driver *driver, Event event);

// Looking

bool driver_exists(Driver *driver, const char *path);
size_t driver_count(Driver *driver, const char *path);
/// Valid until the next frame.
const UiReport *driver_find(Driver *driver, const char *path);
const char *driver_value(Driver *driver, const char *path);
UiRect driver_rect(Driver *driver, const char *path);
/// Whether it has all of these UiState bits.
bool driver_is(Driver *driver, const char *path, uint32_t state);
/// Whether any label or value contains the text.
bool driver_shows(Driver *driver, const char *text);
/// Every widget of the last frame. Valid until the next.
const UiReport *driver_widgets(const Driver *driver, size_t *count);
/// Prints every widget.
void driver_dump(Driver *driver);

// The mouse. Positions are in points.

void driver_hover(Driver *driver, const char *path);
void driver_click(Driver *driver, const char *path);
/// With MOD_ bits held.
void driver_click_with(Driver *driver, const char *path, uint32_t modifiers);
void driver_double_click(Driver *driver, const char *path);
void driver_right_click(Driver *driver, const char *path);
void driver_drag(Driver *driver, const char *from, const char *to);
void driver_drag_by(Driver *driver, const char *path, float x, float y);
/// Positive notches scroll up.
void driver_scroll(Driver *driver, const char *path, float notches);

/// A place in a widget: {0.5, 0.5} is its middle.
UiPoint driver_point(Driver *driver, const char *path, float across, float down);
void driver_move(Driver *driver, UiPoint to);
void driver_mouse_down(Driver *driver, MouseButton button);
void driver_mouse_up(Driver *driver, MouseButton button);
void driver_click_at(Driver *driver, UiPoint point);
/// Presses the left button and moves in a few steps, without letting go.
void driver_begin_drag(Driver *driver, UiPoint from, UiPoint to);

// The keyboard

/// Presses and releases a chord such as "Ctrl+Shift+Z" or "Enter".
void driver_press(Driver *driver, const char *chord);
/// Modifier keys apply to all that happens while they are down.
void driver_key_down(Driver *driver, Key key);
void driver_key_up(Driver *driver, Key key);
void driver_type(Driver *driver, const char *text);
/// Clicks a field, replaces its text and presses Enter.
void driver_fill(Driver *driver, const char *path, const char *text);

// Pictures

typedef struct Gpu Gpu;
typedef struct UiPainter UiPainter;

/// Paints the last frame off screen and saves it as a PNG. Call it outside any GPU frame.
void driver_screenshot(Driver *driver, Gpu *gpu, UiPainter *painter, const char *path);
