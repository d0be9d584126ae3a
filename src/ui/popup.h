/// What floats over the panels: menus, popups, dialogs and overlays. Call an end only if its
/// begin returned true. Observers see their contents under their own label: "File/Save".
#pragma once

#include "ui/draw.h"

/// Opens the popup, menu or dialog of this label, in the same id scope as its begin. A popup
/// hangs below the last widget.
void ui_open_popup(Ui *ui, const char *label);
/// The same, at a point.
void ui_open_popup_at(Ui *ui, const char *label, UiPoint position);
/// Closes the one being built, and the menus that led to it.
void ui_close_popup(Ui *ui);
/// Whether the one being built is on its first frame, which is when to focus a field.
bool ui_popup_appearing(const Ui *ui);
bool ui_any_popup_open(const Ui *ui);
bool ui_any_dialog_open(const Ui *ui);

/// Holds any widgets, and is as tall as they are. Escape or a click outside closes it. Zero
/// `width` fits menu items.
bool ui_begin_popup(Ui *ui, const char *label, float width);
/// Opens at the mouse when the last widget is right-clicked.
bool ui_begin_context_menu(Ui *ui, const char *label);
/// Opens when the current region is right-clicked where there is no widget.
bool ui_begin_region_menu(Ui *ui, const char *label);
/// Ends any of the three.
void ui_end_popup(Ui *ui);

/// Inside a popup this is a submenu. Anywhere else it is a title of a menu bar, and continues the
/// line. The arrow keys and Enter work in all menus.
bool ui_begin_menu(Ui *ui, const char *label, const char *icon);
void ui_end_menu(Ui *ui);

/// Zeroed fields take their defaults.
typedef struct UiMenuItem {
    const char *icon;
    const char *text; ///< Shown in place of the label, and observed as the value.
    Chord shortcut;
    bool checked;
    bool disabled;
    bool stays_open;
} UiMenuItem;

/// Returns whether it was chosen, which closes the menu. ui_separator divides groups.
bool ui_menu_item(Ui *ui, const char *label, UiMenuItem item);
void ui_menu_heading(Ui *ui, const char *text);

/// Zeroed fields take their defaults.
typedef struct UiDialog {
    float width;  ///< Both shrink to fit the window.
    float height; ///< Zero fits the contents.
    bool palette; ///< Near the top with no title, and a click outside closes it.
} UiDialog;

/// A modal dialog, shown while `*open`: it needs no ui_open_popup. Escape, its "Close" button
/// and ui_close_popup clear `*open`.
bool ui_begin_dialog(Ui *ui, const char *title, bool *open, UiDialog dialog);
void ui_end_dialog(Ui *ui);
/// A right-aligned row of buttons, from a list that ends in NULL. Enter chooses `primary`, unless
/// that is negative. Returns the one chosen, or -1.
int ui_dialog_buttons(Ui *ui, const char *const *labels, int primary);

/// A card above the panels that leaves the keyboard alone, as for a notification. `pivot` is the
/// part of it that lies at `position`: {1, 1} is its bottom right. The end returns its height.
void ui_begin_overlay(Ui *ui, const char *label, UiPoint position, UiPoint pivot, float width);
float ui_end_overlay(Ui *ui);
