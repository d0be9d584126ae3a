/// The user's preferences: console variables, their file and their dialog.
#pragma once

#include "editor/editor.h"

typedef struct Preferences {
    Cvars *values;
    JsonValue *file; ///< As loaded, so that saving keeps what another version wrote.
    uint64_t saved_revision;

    bool dialog_open;
    Buffer search;
    Buffer page;
} Preferences;

/// The page of the dialog that lists the shortcuts.
#define SHELL_KEYS_PAGE "Shortcuts"

/// Adds the shell's own variables and commands.
void shell_preferences_create(Editor *editor);
void shell_preferences_destroy(Preferences *preferences);
/// Call it once every variable has been added.
void shell_preferences_load(Editor *editor);
/// Writes the file if a value has changed.
void shell_preferences_save(Editor *editor);

/// NULL opens it on the page that it last showed.
void shell_preferences_open(Editor *editor, const char *page);
void shell_preferences_dialog(Editor *editor);
