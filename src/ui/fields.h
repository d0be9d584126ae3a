/// Widgets that edit a value over several frames: text, numbers and colours.
///
/// A caller may pass a fresh copy of its value on every frame. While an edit lasts, the widget
/// keeps its own and writes that out.
#pragma once

#include "base/buffer.h"
#include "ui/draw.h"

/// An edit is `began`, one or more `changed`, then `ended` or `cancelled`: one undo step. Several
/// can be set at once. A widget that stops being built mid-edit reports no end: see ui_is_editing.
typedef struct UiEdit {
    bool began;        ///< Comes with the first change.
    bool changed;      ///< The value was written.
    bool ended;        ///< Keep it.
    bool cancelled;    ///< Escape: the value is back to what it was before `began`.
    uint32_t elements; ///< A bit for each element that the edit touches.
    bool active;       ///< Is held by the mouse or has the keyboard.

    // Text fields only, whether or not anything changed:
    bool submitted; ///< Enter, or Ctrl+Enter with several lines.
    bool escaped;
    bool left; ///< Lost the keyboard, in any way.
    Chord key; ///< Up, Down, Page Up or Page Down on one line, or Tab with `keeps_tab`.
} UiEdit;

/// Whether any field is being dragged or typed in.
bool ui_is_editing(const Ui *ui);

/// Zeroed fields take their defaults.
typedef struct UiTextField {
    const char *hint; ///< Shown while it is empty.
    const char *icon;
    const char *completion; ///< Shown faintly after the text.
    UiFont font;
    uint32_t lines; ///< More than one makes an editor of that height.
    bool mixed;
    bool invalid;     ///< Outlined in red.
    bool read_only;   ///< Can still be selected and copied.
    bool clearable;   ///< Has a button, "label/Clear", that empties it.
    bool keeps_focus; ///< Enter doesn't leave it.
    bool keeps_tab;   ///< Tab is reported in `key`, and doesn't go to the next field.
} UiTextField;

UiEdit ui_text_field(Ui *ui, const char *label, Buffer *text, UiTextField field);
/// With a magnifier and a clear button. Escape empties it.
UiEdit ui_search_field(Ui *ui, const char *label, Buffer *text, const char *hint);
/// Gives the keyboard to the next text or number field, with its text selected.
void ui_focus_next(Ui *ui);
/// Replaces the text of the field that has the keyboard and puts the caret at its end, as for
/// history and completion. Call it straight after that field.
void ui_replace_text(Ui *ui, Buffer *text, const char *replacement);
/// Ends typing as a click elsewhere would. The field reports it when it is next built.
void ui_stop_typing(Ui *ui);

/// Zeroed fields take their defaults.
typedef struct UiNumber {
    double min, max; ///< Bounds, unless the two are equal. Either may be infinite.
    double speed;    ///< Change for each point dragged. Shift is finer, and Ctrl snaps.
    int decimals;    ///< The most that are shown: 3 by default.
    bool integer;
    bool slider; ///< Shows a bar between the bounds.
    const char *unit;
    uint32_t mixed; ///< A bit for each element whose values differ.
} UiNumber;

/// Drag it, or click and type a sum such as `2*3` or `1,5`. Typing is applied when it ends.
UiEdit ui_number(Ui *ui, const char *label, double *value, UiNumber number);
UiEdit ui_float(Ui *ui, const char *label, float *value, UiNumber number);
/// Up to four numbers in a row, with coloured axes. Observers see "label/X" to "label/W".
UiEdit ui_vector(Ui *ui, const char *label, float *values, size_t count, UiNumber number);

/// A swatch that opens a picker. The colour is linear RGB, with alpha if `count` is 4. Observers
/// see sRGB "#RRGGBB", and "Hex", "R", "G", "B", "A", "Shade" and "Hue" in the popup `label`.
UiEdit ui_color_field(Ui *ui, const char *label, float *color, size_t count, bool mixed);

/// Shows a shortcut. After a click it takes the next chord: Escape keeps the old one, and
/// Backspace clears it. Returns whether it changed.
bool ui_chord_field(Ui *ui, const char *label, Chord *chord);
