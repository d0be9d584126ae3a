/// Named arrangements of panels, with the panels' settings.
///
/// Every workspace remembers how it was left. Resetting goes back to how it was saved, which for
/// a built-in one can't change.
#pragma once

#include "editor/editor.h"

typedef struct Workspace {
    char *name;
    void (*arrange)(Dock *dock); ///< Makes it a built-in one.
    Buffer saved;                ///< A layout, as JSON. Empty if it is built in.
    Buffer latest;               ///< Likewise. Empty if it hasn't been used since a reset.
} Workspace;

typedef struct Workspaces {
    BASE_ARRAY(Workspace) all;
    size_t current;
    Buffer pristine; ///< The current one's layout as a reset leaves it, if that is known.
    Buffer written;  ///< What the file is known to say.
} Workspaces;

/// Loads the file and arranges the dock.
void shell_workspaces_load(Editor *editor);
/// Writes the file if anything in it has changed.
void shell_workspaces_save(Editor *editor);
void shell_workspaces_destroy(Workspaces *workspaces);

const char *shell_workspace_name(const Editor *editor);
bool shell_workspace_is_built_in(const Editor *editor);

// These act on the current one. Call them outside the building of the dock.

bool shell_workspace_switch(Editor *editor, const char *name, OrrError *error);
void shell_workspace_reset(Editor *editor);
/// With its own name this updates it. With a new name it makes another, and switches to that.
bool shell_workspace_save_as(Editor *editor, const char *name, OrrError *error);
bool shell_workspace_rename(Editor *editor, const char *name, OrrError *error);
bool shell_workspace_delete(Editor *editor, OrrError *error);

void shell_add_workspace_commands(Editor *editor);
void shell_workspace_menu_items(Editor *editor);
