/// Long lists, their rows, and drag and drop.
#pragma once

#include "ui/draw.h"

/// The caller keeps one for each list. A zeroed one is ready to use.
typedef struct UiList {
    double scroll;    ///< Points from the top.
    float row_height; ///< Zero is UI_ROW_HEIGHT.
    bool follows_end; ///< Stays at the end as rows are added, if it was there.

    // Set by ui_begin_list:
    size_t first, end; ///< The rows to build.
    size_t page;       ///< How many fit.
    size_t count;
    UiRect rect;       ///< Where the rows show.
    UiItem background; ///< The part that no row covers.

    size_t reveal; ///< One more than the row that ui_list_reveal asked for.
    bool left_end;
} UiList;

/// Fills the available space, or ui_next_rect's, and costs only the rows that show. It scrolls
/// when something is dragged near its edges. Straight after this the last item is the background,
/// for a context menu or a drop.
///
///     ui_begin_list(ui, "Rows", &list, count);
///     for (size_t row = list.first; row < list.end; row++) {
///         ui_next_rect(ui, ui_list_row_rect(ui, &list, row));
///         ui_row(ui, names[row], (UiRow){.id = row + 1});
///     }
///     ui_end_list(ui);
void ui_begin_list(Ui *ui, const char *label, UiList *list, size_t count);
void ui_end_list(Ui *ui);
UiRect ui_list_row_rect(const Ui *ui, const UiList *list, size_t row);
/// The next ui_begin_list scrolls just enough to show the row.
void ui_list_reveal(UiList *list, size_t row);
/// Moves `*row` for Up, Down, Page Up and Page Down, Home and End, with or without Shift, and
/// reveals it. Returns whether the key was one of them. A row past the end is none.
bool ui_list_navigate(UiList *list, Chord key, size_t *row);

typedef enum UiFold { UI_FOLD_NONE, UI_FOLD_LEAF, UI_FOLD_CLOSED, UI_FOLD_OPEN } UiFold;

/// Zeroed fields take their defaults.
typedef struct UiRow {
    uint64_t id; ///< Identifies the row in place of its label.
    const char *icon;
    UiColor icon_color;
    UiColor color;
    UiFont font;
    const char *detail; ///< Dim, on the right, and observed as the value.
    uint32_t depth;
    float indent;   ///< Points, added to those of `depth`.
    UiFold fold;    ///< A tree's arrow, observed as "label/Expand". A leaf leaves room for one.
    float reserved; ///< Room on the right for the caller's buttons.
    bool selected;
    bool current; ///< Outlined: the active one of a selection.
} UiRow;

typedef struct UiRowResult {
    UiItem item;
    bool toggled; ///< The arrow was pressed.
    UiRect fold_rect, icon_rect;
    UiRect text_rect; ///< Where to put a field that renames it.
} UiRowResult;

/// A selectable row, in a list or in any layout.
UiRowResult ui_row(Ui *ui, const char *label, UiRow row);

/// Lets the last widget be dragged, and returns whether it is. The data is copied as the drag
/// begins, and the drag outlives the widget. Escape cancels it.
bool ui_drag_source(Ui *ui, const char *type, const void *data, size_t size, const char *icon,
                    const char *text);
/// What is being dragged, if it is of this type. `size` may be NULL.
const void *ui_dragged(const Ui *ui, const char *type, size_t *size);
/// The same, but only while it is over the last widget. Answer with one of the next two.
const void *ui_drop_target(Ui *ui, const char *type, size_t *size);
/// Outlines `mark`, or draws a line if it has no height. Returns true when the drop happens.
bool ui_drop_accept(Ui *ui, UiRect mark);
/// Shows the reason by the pointer. Observers see it as the value of "Drag/Refused".
void ui_drop_refuse(Ui *ui, const char *reason);
