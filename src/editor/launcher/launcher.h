/// The dialog that lists recent projects, and makes and opens others.
#pragma once

#include "editor/editor.h"
#include "ui/list.h"

typedef struct RecentProject {
    const char *root;
    int64_t opened;      ///< Seconds since 1970.
    const char *problem; ///< Why it can't be opened, or NULL.
    bool missing;
} RecentProject;

typedef struct Launcher {
    bool open;
    Arena arena;                        ///< For the list's text.
    BASE_ARRAY(RecentProject) projects; ///< The latest first.
    UiList list;
    size_t row;

    bool creating; ///< The form for a new project shows.
    Buffer name, location;
    int template; ///< Among link_templates.
    OrrError error;
} Launcher;

void launcher_add_commands(Editor *editor);
void launcher_open(Editor *editor);
void launcher_dialog(Editor *editor);
void launcher_destroy(Launcher *launcher);

// sample.c

/// Opens the user's copy of the sample project, which it first makes if need be.
void launcher_open_sample(Editor *editor);

// recent.c: every running editor shares the list, so each change reads it again first.

/// Also looks whether each is still there.
void launcher_recent_load(Editor *editor);
void launcher_recent_add(Editor *editor, const char *root);
void launcher_recent_remove(Editor *editor, const char *root);
