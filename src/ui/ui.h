/// The immediate-mode interface: its frames, input, layout and items. docs/ui.md is the guide.
///
/// Every position and size is in points from the window's top left, so callers never scale.
/// Text is UTF-8 and shown as given. A widget's `label` is its identity within the current id
/// scope and the name that an observer sees. An `icon` is a Material Design name, or NULL.
#pragma once

#include "base/arena.h"
#include "platform/event.h"

typedef struct Ui Ui;
typedef struct Window Window;

typedef struct UiPoint {
    float x, y;
} UiPoint;

typedef struct UiRect {
    float x, y, width, height;
} UiRect;

/// The spacing grid.
enum {
    UI_GAP = 4,     ///< Between widgets.
    UI_PADDING = 8, ///< Inside panels, popups and buttons.
    UI_ICON_SIZE = 16,
    UI_LINE_HEIGHT = 18, ///< Of wrapped and multi-line text.
    UI_ROW_HEIGHT = 24,  ///< Of every one-line widget, and of list rows.
    UI_BAR_HEIGHT = 32,  ///< Of a toolbar: a row with a gap above and below.
};

static inline bool ui_rect_contains(UiRect rect, UiPoint point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

static inline UiPoint ui_rect_center(UiRect rect) {
    UiPoint center = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    return center;
}

static inline UiRect ui_rect_inset(UiRect rect, float x, float y) {
    UiRect inset = {rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
    return inset;
}

/// Each takes a strip off one side of `rect`, and returns the strip.
UiRect ui_cut_left(UiRect *rect, float width);
UiRect ui_cut_right(UiRect *rect, float width);
UiRect ui_cut_top(UiRect *rect, float height);
UiRect ui_cut_bottom(UiRect *rect, float height);

// Frames

/// The window gets the cursor, text input and clipboard. With NULL the clipboard is private.
Ui *ui_create(Window *window);
void ui_destroy(Ui *ui);

/// Queues an event. A frame takes only as many as it can act on in order, so none is lost.
void ui_push_event(Ui *ui, const Event *event);

typedef struct UiFrame {
    uint32_t width, height; ///< In pixels.
    float scale;            ///< Pixels to a point. May change on any frame. Zero means 1.
    double time;            ///< Seconds.
} UiFrame;

/// What is built between the two, outside any panel or popup, goes on the window's background.
void ui_begin_frame(Ui *ui, const UiFrame *frame);
void ui_end_frame(Ui *ui);

/// Seconds from the last frame's time until another is due: zero for now, INFINITY when idle.
double ui_next_frame_delay(const Ui *ui);
/// Asks for another frame within `delay` seconds. Lasts for one frame, so timers ask on each.
void ui_request_frame(Ui *ui, double delay);
/// Whether the next frame follows at once with input or a new popup, so this needs no painting.
bool ui_has_queued_events(const Ui *ui);

double ui_time(const Ui *ui);
/// Seconds since the last frame, at most a tenth.
float ui_delta_time(const Ui *ui);
float ui_scale(const Ui *ui);
UiRect ui_screen(const Ui *ui);
/// Memory that lasts until the next frame begins.
Arena *ui_arena(Ui *ui);
const char *ui_format(Ui *ui, const char *format, ...) ORR_PRINTF(2, 3);

/// Lasts for the frame.
const char *ui_clipboard(Ui *ui);
void ui_set_clipboard(Ui *ui, const char *text);

/// How many begins and pushes are open. ui_unwind ends those past an earlier depth, so that a
/// frame survives code that gave up half way.
size_t ui_depth(const Ui *ui);
void ui_unwind(Ui *ui, size_t depth);

// Mouse and keyboard

typedef struct UiMouse {
    UiPoint position; ///< Far off screen while the pointer is outside the window.
    UiPoint delta;    ///< Since the last frame, also while captured.
    UiPoint wheel;    ///< Notches. Positive y is away from the user.
    bool down[MOUSE_BUTTON_COUNT];
    bool pressed[MOUSE_BUTTON_COUNT];
    bool released[MOUSE_BUTTON_COUNT];
    UiPoint pressed_at[MOUSE_BUTTON_COUNT];
    bool dragged[MOUSE_BUTTON_COUNT]; ///< Has moved a few points since its last press.
    uint32_t clicks;                  ///< Of the last press: 2 for a double click.
} UiMouse;

const UiMouse *ui_mouse(const Ui *ui);
/// Both last for this frame. A captured mouse is hidden and stays put, as for flying a camera.
void ui_set_mouse_cursor(Ui *ui, Cursor cursor);
void ui_capture_mouse(Ui *ui);

/// MOD_ bits.
uint32_t ui_modifiers(const Ui *ui);
bool ui_key_down(const Ui *ui, Key key);

/// Whether keys are meant for what is being built: it is the topmost popup, or the focused panel
/// with no popup open, and no text field is being typed in.
bool ui_has_keyboard(const Ui *ui);
bool ui_is_typing(const Ui *ui);
/// A frame has at most one key press. This takes it, if it matches and ui_has_keyboard.
bool ui_take_key(Ui *ui, Chord chord);
/// The press that nothing has taken, whoever has the keyboard. Global shortcuts read it last in
/// the frame. Text fields take the keys that type and edit.
Chord ui_pending_key(const Ui *ui);
bool ui_key_is_repeat(const Ui *ui);
void ui_consume_key(Ui *ui);

// Identity

/// Scopes the labels that follow, so that equal ones stay distinct.
void ui_push_id(Ui *ui, uint64_t id);
/// Also adds a part to the path that observers see: "Inspector/Transform/Scale".
void ui_push_name(Ui *ui, const char *name);
/// Ends either.
void ui_pop_id(Ui *ui);

/// Dims what follows and makes it inert, if `disabled`. Tooltips still show.
void ui_begin_disabled(Ui *ui, bool disabled);
void ui_end_disabled(Ui *ui);

// Layout. Widgets stack downwards. Fields fill the width, and the rest take what they need.

/// Puts the next widget to the right of the last.
void ui_same_line(Ui *ui);
/// The same, but `width` from the right edge.
void ui_same_line_right(Ui *ui, float width);
/// For the next widget. A negative width leaves that much free on the right.
void ui_next_width(Ui *ui, float width);
/// Gives the next widget this exact place. It takes no room in the layout, and wins the mouse
/// over earlier items beneath it: a toggle on a row, a toolbar on a picture.
void ui_next_rect(Ui *ui, UiRect rect);
/// From where the next widget goes to the bottom right of the visible content.
UiRect ui_available(const Ui *ui);
/// Moves where the next widget goes.
void ui_move_to(Ui *ui, UiPoint position);
/// Takes room as a widget would. Zero is all that is available, and less leaves that much free.
UiRect ui_allocate(Ui *ui, float width, float height);
void ui_space(Ui *ui, float height);
/// A negative amount undoes it.
void ui_indent(Ui *ui, float amount);
void ui_separator(Ui *ui);
/// An upright line between the widgets of a toolbar. It continues the line on both sides.
void ui_divider(Ui *ui);

typedef enum UiRegionFlags {
    UI_REGION_PADDED = 1 << 0,
    UI_REGION_SUNKEN = 1 << 1, ///< On a darker, rounded ground.
    UI_REGION_FIXED = 1 << 2,  ///< Never scrolls.
    UI_REGION_BAR = 1 << 3,    ///< Fixed, and padded to hold one row in UI_BAR_HEIGHT.
} UiRegionFlags;

/// A clipped area with its own layout, which scrolls when it must. Sizes are as ui_allocate's.
void ui_begin_region(Ui *ui, const char *label, float width, float height, uint32_t flags);
void ui_end_region(Ui *ui);
/// Scrolls the current region, panel or popup until the last item shows.
void ui_reveal_item(Ui *ui);
/// Whether the mouse is over the current region, panel or popup, or one inside it.
bool ui_region_hovered(const Ui *ui);

/// Divides the available space into two rectangles, for ui_next_rect and ui_begin_region, with
/// a bar between that drags `*first_size`.
void ui_split(Ui *ui, const char *label, bool stacked, float *first_size, UiRect panes[2]);

// Items

typedef struct UiItem {
    UiRect rect;
    bool visible; ///< Not scrolled out of view.
    bool hovered;
    bool pressed;        ///< The left button went down on it.
    bool held;           ///< A button that went down on it is still down, wherever the mouse is.
    bool released;       ///< That button came up, wherever the mouse is.
    bool clicked;        ///< The left button came up on it, and no drag and drop began.
    bool double_clicked; ///< On the second press.
    bool right_clicked;  ///< The right button came up on it, without dragging.
    MouseButton button;  ///< The one that is held or released.
} UiItem;

/// An invisible widget that takes any mouse button, and no room in the layout. Custom widgets
/// are this and some drawing. Of overlapping items, the later one gets the mouse.
UiItem ui_area(Ui *ui, const char *label, UiRect rect);
/// The last widget, of any kind.
UiItem ui_last_item(const Ui *ui);
/// The notches that the wheel turned over the last ui_area, which then don't scroll its region.
float ui_take_wheel(Ui *ui);

// Observing, for tests and assistive tools

typedef enum UiState {
    UI_STATE_DISABLED = 1 << 0,
    UI_STATE_SELECTED = 1 << 1, ///< Also checked, on, or the front tab.
    UI_STATE_OPEN = 1 << 2,
    UI_STATE_MIXED = 1 << 3,
    UI_STATE_FOCUSED = 1 << 4,
    UI_STATE_STATIC = 1 << 5,    ///< Only shows something.
    UI_STATE_VALUE = 1 << 8,     ///< Is there for its value, unlike a caption.
    UI_STATE_CONTAINER = 1 << 6, ///< A region, panel or popup.
    UI_STATE_COVERED = 1 << 7,   ///< Out of reach while a popup is open.
} UiState;

typedef struct UiReport {
    const char *scope; ///< The panel or popup, then pushed names, joined by '/'.
    const char *label;
    const char *value; ///< As shown, or "".
    UiRect rect;
    UiRect clip;    ///< What its region shows.
    uint32_t state; ///< UiState
} UiReport;

/// Called for each widget of a frame as it ends. The report lasts until the next one begins.
typedef void UiObserver(void *user, const UiReport *report);
void ui_set_observer(Ui *ui, UiObserver *observer, void *user);

/// Sets the value and adds to the state that observers see for the last widget.
void ui_describe(Ui *ui, const char *value, uint32_t state);
/// Reports something that was drawn by hand and takes no input of its own. `value` may be NULL.
void ui_report(Ui *ui, const char *label, UiRect rect, const char *value, uint32_t state);
