#include "editor/panels.h"

// Scene and Game

// Hierarchy

// Inspector, Material and Library

// History

// Console

const PanelDesc *const editor_built_in_panels[] = {
    // Scene and Game

    // Hierarchy

    // Inspector, Material and Library

    // History

    // Console

    NULL,
};
