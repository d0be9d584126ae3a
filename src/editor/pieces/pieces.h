/// The palette of zones and gameplay pieces, and how they look in the Scene view.
#pragma once

#include "edit/pieces.h"
#include "editor/viewport/tool.h"
#include "scene/zones.h"

extern const ViewportToolDesc pieces_tool;

// tool.c

/// Takes up the tool, with a portal to that level and start.
void pieces_begin_portal(Editor *editor, OrrName level, OrrName start);

// guides.c

UiColor pieces_color(const OrrWorld *world, OrrComponent piece);
/// Adds the outline of every zone and piece to the view's lines.
void pieces_guides(Viewport *view, void *state);
/// Fills the selected zones, over the picture. Observers see "Zone".
void pieces_draw_selection(const Viewport *view);
