/// Text, buttons, choices and the rows that inspectors are made of.
#pragma once

#include "ui/draw.h"

// Text. Observers see it as a label. What doesn't fit ends in an ellipsis and gets a tooltip.

void ui_text(Ui *ui, const char *text);
void ui_text_styled(Ui *ui, const char *text, UiTextStyle style);
/// Dim and wrapped.
void ui_note(Ui *ui, const char *text);
void ui_heading(Ui *ui, const char *text);
/// Text that observers find by `label`, as its value.
void ui_value(Ui *ui, const char *label, const char *text);
void ui_icon(Ui *ui, const char *icon, UiColor color);
/// Wrapped text on a tinted ground, for a warning or an error in place.
void ui_banner(Ui *ui, const char *icon, UiColor color, const char *text);
/// Centred in the available space. `hint` says what to do next. Returns whether the button
/// labelled `action`, which may be NULL, was clicked.
bool ui_empty_state(Ui *ui, const char *icon, const char *title, const char *hint,
                    const char *action);
/// A negative fraction is work of unknown length.
void ui_progress(Ui *ui, const char *label, float fraction);

/// For the last widget, once the mouse has rested on it. `shortcut` may be zero.
void ui_tooltip(Ui *ui, const char *text, Chord shortcut);

// Buttons. They return whether they were clicked.

typedef enum UiButtonKind {
    UI_BUTTON_NORMAL,
    UI_BUTTON_PRIMARY,
    UI_BUTTON_DANGER,
    UI_BUTTON_FLAT, ///< No ground until hovered.
} UiButtonKind;

/// Zeroed fields take their defaults.
typedef struct UiButton {
    const char *icon;
    const char *text; ///< Shown in place of the label, and observed as the value.
    UiButtonKind kind;
    UiColor color;  ///< Of the icon.
    bool icon_only; ///< The label becomes the tooltip.
    bool on;        ///< Drawn as a toggle that is on.
    bool dropdown;  ///< Ends in a chevron.
    Chord shortcut; ///< For the tooltip.
} UiButton;

bool ui_button(Ui *ui, const char *label);
bool ui_button_with(Ui *ui, const char *label, UiButton button);
float ui_button_width(Ui *ui, const char *label, UiButton button);
/// Flat and square, with the label as its tooltip.
bool ui_icon_button(Ui *ui, const char *label, const char *icon);
bool ui_icon_toggle(Ui *ui, const char *label, const char *icon, bool *on);

// Choices. They return whether the user chose.

/// Shows its label, unless it is in a property row. Clicking a mixed one turns it on.
bool ui_checkbox(Ui *ui, const char *label, bool *value, bool mixed);

/// `options` ends in NULL, and a negative `*index` is mixed. With `icons`, one for each option,
/// the options become tooltips. Observers see "label/option".
bool ui_segments(Ui *ui, const char *label, int *index, const char *const *options,
                 const char *const *icons);
/// The same as a drop-down list, which has a search box when it is long.
bool ui_combo(Ui *ui, const char *label, int *index, const char *const *options);
/// Only the closed face of a combo, for slots and pickers that open a popup of their own.
/// NULL `text` is mixed. Returns whether it was clicked.
bool ui_combo_button(Ui *ui, const char *label, const char *icon, const char *text);

// Structure

/// Draws a name in the left column. Until the end, widgets go in the right column, and observers
/// see those with other labels as "label/theirs". `help` may be NULL. Straight after either call
/// the last item is the name, for a context menu.
void ui_begin_property(Ui *ui, const char *label, const char *help);
void ui_end_property(Ui *ui);

/// A header that folds, and remembers it. Returns whether it is open, and needs no end.
/// ui_last_item gives its rectangle, to lay buttons on with ui_next_rect.
bool ui_section(Ui *ui, const char *label, const char *icon, bool open_at_first);
/// A lighter one, for groups inside a section.
bool ui_subsection(Ui *ui, const char *label, bool open_at_first);
