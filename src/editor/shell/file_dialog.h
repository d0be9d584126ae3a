/// Choosing a file to open, import or save as, or a path for whatever else needs one.
///
/// The name field keeps the keyboard. It takes a path, and the list follows that as it is typed.
#pragma once

#include "editor/panel.h"
#include "editor/shell/browser.h"
#include "ui/list.h"

typedef enum FileDialogMode {
    FILE_DIALOG_OPEN,
    FILE_DIALOG_IMPORT,
    FILE_DIALOG_SAVE,
    FILE_DIALOG_REQUEST, ///< As `request` says.
} FileDialogMode;

typedef struct FileDialog {
    bool open;
    FileDialogMode mode;
    PathRequest request; ///< In every mode it has the title, the verb and what to list.
    Buffer folder;       ///< What a typed name is relative to.
    Buffer name;
    Buffer location;    ///< The folder field's text.
    Buffer last_import; ///< Its path.
    Buffer to_replace;  ///< A file that exists, while the user is asked about it.
    int type;           ///< Of the drop-down list.
    bool wants_focus;
    OrrError error;

    Browser browser;
    UiList list;
    size_t row; ///< The selected one, or SIZE_MAX.
} FileDialog;

void shell_file_dialog_open(Editor *editor, FileDialogMode mode);
void shell_file_dialog_destroy(FileDialog *dialog);
void shell_file_dialog(Editor *editor);

// places.c

/// Lists well-known and recent folders. Returns the one that was clicked, for the frame, or NULL.
const char *shell_places(Editor *editor, UiRect rect, const char *current);
