/// The scenes that were last opened or saved. Every running editor shares the list.
#pragma once

#include "editor/editor.h"

/// Absolute paths, newest first.
typedef BASE_ARRAY(char *) RecentFiles;

void shell_recent_load(Editor *editor);
void shell_recent_destroy(RecentFiles *recent);
void shell_recent_add(Editor *editor, const char *path);
void shell_recent_clear(Editor *editor);
void shell_recent_menu_items(Editor *editor);
