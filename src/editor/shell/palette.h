/// The command palette: a fuzzy search of the commands, workspaces and recent files.
#pragma once

#include "editor/editor.h"
#include "ui/list.h"

typedef struct Palette {
    bool open;
    Buffer search;
    UiList list;
    size_t current;
    BASE_ARRAY(const ScriptRow *) used; ///< What was run from it, oldest first.
} Palette;

void shell_palette_open(Palette *palette);
void shell_palette_destroy(Palette *palette);
void shell_palette_dialog(Editor *editor);
