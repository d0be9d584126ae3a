/// A popup that picks one row from a long list, by mouse or by typing and Enter.
///
///     if (inspector_chooser_begin(chooser, ui, "Choose Model", "Search models")) {
///         size_t count = ... of what matches chooser->search ...;
///         size_t row = inspector_chooser_rows(chooser, ui, count, describe, user);
///         ui_end_popup(ui);
///     }
#pragma once

#include "base/buffer.h"
#include "gpu/gpu.h"
#include "ui/list.h"

#define INSPECTOR_NO_ROW SIZE_MAX

/// One serves any number of popups, since only one is open at a time.
typedef struct InspectorChooser {
    Buffer search;
    UiList list;
    size_t row; ///< The one that Enter takes.
    Chord key;  ///< What the search field passed on this frame.
} InspectorChooser;

typedef struct InspectorChoice {
    const char *label;
    const char *help;
    UiRow row;
    GpuTexture thumbnail;
} InspectorChoice;

/// Open it with ui_open_popup. Returns whether it is open.
bool inspector_chooser_begin(InspectorChooser *chooser, Ui *ui, const char *label,
                             const char *hint);
/// Returns the row that was chosen, which closes the popup, or INSPECTOR_NO_ROW.
size_t inspector_chooser_rows(InspectorChooser *chooser, Ui *ui, size_t count,
                              InspectorChoice (*describe)(void *user, size_t row), void *user);
