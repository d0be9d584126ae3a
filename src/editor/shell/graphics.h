/// Starting the GPU again after it has failed. The document, its history and the panels stay.
#pragma once

#include "editor/editor.h"

typedef struct Graphics {
    bool restart_wanted;
    unsigned failures; ///< In a row, each soon after the last.
    double failed_at;
} Graphics;

void shell_add_graphics_commands(Editor *editor);
/// Early in a frame, before anything is drawn.
void shell_graphics_update(Editor *editor);
/// Whether restarting hasn't helped, and nothing more will be drawn unless the user asks.
bool shell_graphics_have_stopped(const Editor *editor);
