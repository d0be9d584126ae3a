#include "editor/viewport/tool.h"

// Brushes

// Terrain
#include "editor/terrain/tools.h"

// Zones and gameplay pieces

// Others

const ViewportToolDesc *const viewport_tools[] = {
    // Brushes

    // Terrain
    &terrain_brush_tool,
    &terrain_create_tool,

    // Zones and gameplay pieces

    // Others

    NULL,
};
