/// What other panels may ask of the Project panel.
#pragma once

#include "editor/editor.h"

/// Brings the panel forward, with the file selected.
void project_show_file(Editor *editor, const char *path);
