/// The editor's window, and the commands about the window as a whole.
#pragma once

#include "editor/editor.h"

/// Without a size in `desc` it takes the one that it last had.
bool shell_window_open(Editor *editor, const EditorDesc *desc, OrrError *error);
/// Remembers the size. Does nothing if there is no window.
void shell_window_close(Editor *editor);

void shell_add_window_commands(Editor *editor);
