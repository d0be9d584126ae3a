#include "editor/viewport/tool.h"

// Brushes
#include "editor/brushes/brushes.h"

// Terrain
#include "editor/terrain/tools.h"

// Zones and gameplay pieces
extern const ViewportToolDesc pieces_tool;

// Others
#include "editor/keys/keys.h"

const ViewportToolDesc *const viewport_tools[] = {
    // Brushes
    &brushes_guides,
    &brushes_draw_tool,
    &brushes_push_tool,
    &brushes_clip_tool,
    &brushes_surface_tool,

    // Terrain
    &terrain_brush_tool,
    &terrain_create_tool,

    // Zones and gameplay pieces
    &pieces_tool,

    // Others
    &keys_vertex_tool,

    NULL,
};
