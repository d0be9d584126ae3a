/// The state behind a Ui, and what its widgets are made from. Only ui/ includes this.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/map.h"
#include "ui/editor.h"
#include "ui/fields.h"
#include "ui/glyphs.h"
#include "ui/mesh.h"

/// A hash of a label and its scope. Zero is none.
typedef uint64_t UiId;

/// Heights of layers. Each floating window, overlay or popup takes two: its ground and contents.
enum {
    LAYER_BASE = 0,
    LAYER_FLOATING = 1 << 16,
    LAYER_OVERLAY = 2 << 16,
    LAYER_POPUP = 3 << 16,
    LAYER_POINTER = 4 << 16,
};

typedef struct Layer {
    uint32_t height;
    UiMesh *mesh;
    UiRect clip; ///< The one that the mesh has.
} Layer;

typedef struct Image {
    uint64_t texture;
    int channel; ///< Negative for all of them.
} Image;

/// What outlasts a frame, for widgets that need it.
typedef struct Memory {
    uint64_t frame; ///< The last on which it was used.
    float scroll;
    UiPoint content_size;
    bool toggled; ///< A section is the opposite of how it started.
} Memory;

typedef struct Layout {
    UiId id;
    Memory *memory; ///< NULL if it never scrolls.
    UiRect rect;
    UiPoint padding;
    float left, right; ///< Of the contents.
    float gap;
    UiPoint cursor;
    UiRect line; ///< From the last widget's left to its right, and as tall as its line.
    bool continues_line;
    float content_bottom;
    float scroll_by;    ///< Applied when it closes.
    float wanted_width; ///< By the widest menu item.
} Layout;

/// What widgets inherit. Each begin or push makes a copy to change, and its end returns to the
/// parent.
typedef struct Scope {
    struct Scope *parent;
    void (*end)(Ui *ui);
    size_t depth;
    UiId id;
    const char *path;
    Layout *layout;
    uint32_t layer;
    UiRect clip;
    bool disabled;
    bool hidden;  ///< Built only to be measured.
    bool focused; ///< Not in a panel that lacks the focus.
    UiId popup;
    struct Property *property;
    void *data; ///< For `end`.
} Scope;

typedef struct Property {
    const char *label;
    const char *outer_path;
    UiRect name_rect;
    float outer_left;
} Property;

/// Somewhere that the mouse can land. A frame's input goes to what the frame before it showed.
typedef struct Hit {
    UiId id;
    UiRect rect;
    uint32_t layer;
    bool is_region;
    bool takes_wheel;
} Hit;

typedef struct Hover {
    UiId item;
    UiId region; ///< The innermost.
    UiId wheel;
    uint32_t layer;
    bool blocked; ///< By a popup, or by being outside the window.
} Hover;

typedef struct LastItem {
    UiId id;
    UiItem item;
    bool under_mouse; ///< Even if it is disabled, or something else is held.
    size_t report;    ///< One more than its index.
} LastItem;

typedef enum PopupKind { POPUP_PLAIN, POPUP_SUBMENU, POPUP_PALETTE, POPUP_DIALOG } PopupKind;

typedef struct Popup {
    UiId id;
    PopupKind kind;
    UiRect anchor;
    UiId bar;    ///< The menu bar that it hangs from.
    UiId opener; ///< The widget that a context menu is for, or the menu before this in its bar.
    UiPoint content_size;
    uint32_t age;   ///< In frames built.
    uint64_t frame; ///< The last on which it was opened or built.
    bool dismissed; ///< It closes at its end.
    int highlight;  ///< The menu item that Enter would choose, or -1.
    int item_count; ///< So far in this frame.
    double highlighted_at;
    bool reveal; ///< The keyboard moved the highlight.
} Popup;

typedef struct Drag {
    OrrName type; ///< Zero when nothing is dragged.
    Buffer data;
    Buffer text;
    OrrName icon;
    const char *refusal;
    UiId resting_on;
    double resting_since;
} Drag;

typedef struct Tooltip {
    UiId id, wanted;
    double since;
    const char *text;
    Chord shortcut;
} Tooltip;

/// The field that has the keyboard.
typedef struct Typing {
    UiId id;
    UiId next;      ///< Takes over once this one has reported its end.
    uint64_t frame; ///< The last on which it was built.
    Editor editor;
    Buffer original;
    Buffer composition;
    UiPoint scroll;
    double active_at;
    bool began;
    bool leaving;
    bool recentre; ///< The caret moved since the field was built.
    UiId tabbed_from;
    bool selecting; ///< With the mouse.
    int tab;        ///< The direction in which Tab left it, on this frame.
} Typing;

/// The number or colour that is being dragged.
typedef struct Scrub {
    UiId id;
    double original[4], value[4];
    double exact; ///< Before rounding.
    bool began, cancelled;
    bool reached_edge; ///< Of the screen, from where the captured mouse goes on.
} Scrub;

typedef struct FieldStop {
    UiId id;
    UiId popup;
} FieldStop;

struct Ui {
    Window *window;
    Glyphs *glyphs;
    Arena arena;
    uint64_t frame;
    double time;
    float delta_time;
    float scale;
    UiRect screen;
    double delay;
    int frames_owed;   ///< For the effects of input to show.
    bool holds_events; ///< The next frame takes no clicks or keys.

    BASE_ARRAY(Event) events; ///< These own their text.
    UiMouse mouse;
    float travel[MOUSE_BUTTON_COUNT];
    uint32_t modifiers;
    BASE_ARRAY(Key) keys_down;
    Chord key;
    bool key_repeats;
    Buffer typed;
    Cursor cursor;
    bool captured;
    Buffer clipboard;

    Scope *scope;
    BASE_ARRAY(Layer) layers; ///< Lowest first.
    BASE_ARRAY(UiMesh *) spare_meshes;
    BASE_ARRAY(Image) images;
    Map memories; ///< To the address of a Memory.

    BASE_ARRAY(Hit) hits;
    Hover hover;
    UiId active;
    MouseButton active_button;
    bool active_dragged; ///< It started a drag and drop, so its release is no click.
    UiPoint grab;        ///< Where on a scroll bar, splitter or window the mouse took hold.
    LastItem last;
    struct {
        float width;
        UiRect rect;
        bool has_rect, focus;
    } next;

    BASE_ARRAY(Popup) popups; ///< Lowest first.
    bool measuring;           ///< A popup is hidden for this frame, to learn its size.
    uint64_t context_menu_frame;
    UiId last_menu, wanted_menu; ///< Titles in a menu bar, for the arrow keys.
    bool opens_next_menu;
    uint32_t overlay_count;
    Buffer combo_search;
    Drag drag;
    Tooltip tooltip;
    Typing typing;
    BASE_ARRAY(FieldStop) fields;
    Scrub scrub;
    float picker_hsv[3]; ///< Keeps the hue of a grey.
    UiId chord_field;    ///< The one that is listening.
    uint64_t chord_field_frame;
    OrrName unknown_icon;

    UiObserver *observer;
    void *observer_user;
    BASE_ARRAY(UiReport) reports;
};

// context.c

UiId ui_id(const Ui *ui, const char *label);
Scope *ui_push_scope(Ui *ui, void (*end)(Ui *ui));
void ui_pop_scope(Ui *ui);
/// Adds a label to the id and path of the current scope.
void ui_name_scope(Ui *ui, const char *label);
/// Pushes a scope that draws on another layer, unclipped.
Scope *ui_push_layer(Ui *ui, uint32_t layer, void (*end)(Ui *ui));
Memory *ui_memory(Ui *ui, UiId id);
/// Whether the time has come. If not, a frame will run when it does.
bool ui_timer_done(Ui *ui, double due);
const char *ui_copy(Ui *ui, const char *text);

// input.c

/// The mouse keeps its pixel, so a drag that changes the scale doesn't feed on itself.
void ui_input_set_scale(Ui *ui, float scale);
void ui_input_begin_frame(Ui *ui);
void ui_input_free(Ui *ui);
bool ui_any_button(const bool buttons[MOUSE_BUTTON_COUNT]);
/// Takes the frame's key if it matches, whoever has the keyboard.
bool ui_steal_key(Ui *ui, Chord chord);

// item.c

Hover ui_find_hover(const Ui *ui);
void ui_add_hit(Ui *ui, Hit hit);
/// Whether the mouse is on this part of the current layer.
bool ui_mouse_over(const Ui *ui, UiRect rect);
UiItem ui_item(Ui *ui, UiId id, const char *label, UiRect rect);
/// Makes a rectangle the last item without taking the mouse from anything. A NULL label goes
/// unreported.
UiItem ui_passive_item(Ui *ui, UiId id, const char *label, UiRect rect);
void ui_tooltip_end_frame(Ui *ui);

// layout.c

UiRect ui_rect_intersect(UiRect a, UiRect b);
/// Where the next widget goes. Zero `width` fills the line.
UiRect ui_place(Ui *ui, float width, float height);
/// The width that ui_place would give a widget that fills the line.
float ui_fill_width(const Ui *ui);
/// Begins a region at a given place, without reporting it.
void ui_enter_region(Ui *ui, const char *label, UiRect rect, uint32_t flags);
/// Gives the current scope a layout and clip of its own.
void ui_open_layout(Ui *ui, UiRect rect, UiPoint padding, bool scrolls);
/// Returns the size that its contents want, with padding.
UiPoint ui_close_layout(Ui *ui);
/// Returns the new position, given the length of the contents.
double ui_scroll_bar(Ui *ui, UiRect view, double scroll, double length);
/// Returns how far the mouse wants the bar moved.
float ui_splitter(Ui *ui, const char *label, UiRect bar, bool stacked);
#define SCROLL_BAR_WIDTH 10.0f
#define WHEEL_STEP (3.0f * UI_ROW_HEIGHT)

// draw.c and text.c

/// The current layer's mesh, clipped, or NULL if nothing would show.
UiMesh *ui_current_mesh(Ui *ui);
/// The same, or NULL if the bounds are out of view.
UiMesh *ui_mesh_for(Ui *ui, UiRect bounds);
/// Dims the colour if the scope is disabled.
UiColor ui_ink(const Ui *ui, UiColor color);
UiRect ui_to_pixels(const Ui *ui, UiRect rect);
/// The ground of a popup or a floating window, with its shadow.
void ui_draw_card(Ui *ui, UiRect rect, UiColor color);
/// The ground of a field.
void ui_draw_well(Ui *ui, UiRect rect, bool hovered, UiColor outline);
float ui_advance(Ui *ui, UiFont font, uint32_t code_point);
float ui_span_width(Ui *ui, const char *text, const char *end, UiFont font);
/// Draws from the left of `line`, centred in its height and with no ellipsis.
void ui_draw_span(Ui *ui, UiRect line, const char *text, const char *end, UiFont font,
                  UiColor color);
/// What stands for values that differ.
#define MIXED_TEXT "\xe2\x80\x94"

// popup.c

Popup *ui_find_popup(const Ui *ui, UiId id);
/// The lowest layer that the mouse can reach.
uint32_t ui_lowest_open_layer(const Ui *ui);
/// The lowest layer that can be typed in.
uint32_t ui_lowest_typing_layer(const Ui *ui);
void ui_push_popup(Ui *ui, Popup popup);
/// Starts the contents of an open popup. Zero `width` fits its menu items.
void ui_enter_popup(Ui *ui, Popup *popup, const char *label, UiPoint size);
void ui_popups_begin_frame(Ui *ui);
void ui_popups_end_frame(Ui *ui);

// menu.c

/// Acts on the arrow keys, once the topmost popup is built.
void ui_navigate_menu(Ui *ui, Popup *popup);

// number.c

void ui_begin_scrub(Ui *ui, UiId id, const double *values, size_t count);
/// Takes the values that the drag now gives, or puts back the first ones if it was cancelled.
UiEdit ui_scrub(Ui *ui, UiId id, UiItem item, double *values, size_t count);
void ui_merge_edit(UiEdit *whole, UiEdit part, uint32_t elements);

// drag.c

/// Whether something that is dragged has stayed on the last item for a moment.
bool ui_drag_rests(Ui *ui);

// The rest of a frame's end.

void ui_drag_end_frame(Ui *ui);
void ui_typing_end_frame(Ui *ui);
