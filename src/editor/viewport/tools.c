#include "editor/viewport/tool.h"

// Brushes

// Terrain

// Zones and gameplay pieces

// Others

const ViewportToolDesc *const viewport_tools[] = {
    // Brushes

    // Terrain

    // Zones and gameplay pieces

    // Others

    NULL,
};
