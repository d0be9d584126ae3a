/// The Scene view's tools for terrain.
#pragma once

#include "editor/viewport/tool.h"

/// Sculpts, paints, cuts and scatters on whichever terrain is under the pointer.
extern const ViewportToolDesc terrain_brush_tool;
/// A card of settings, and the ghost of what they would make.
extern const ViewportToolDesc terrain_create_tool;

/// A file that a tool's user picks in the file dialog.
typedef struct TerrainFile {
    OrrName path;   ///< Absolute, or zero.
    Editor *editor; ///< Once the dialog has been opened.
} TerrainFile;

/// Shows the file's name. A click opens the dialog, and it takes a drop from the Project panel.
void terrain_file_button(Panel *panel, TerrainFile *file, const char *label, const char *icon,
                         const char *extensions);
/// Before the file is freed.
void terrain_file_forget(TerrainFile *file);
