#include "editor/panels.h"

// Scene and Game

// Hierarchy

// Inspector, Material and Library

// History

extern const PanelDesc editor_console_panel;

const PanelDesc *const editor_built_in_panels[] = {
    // Scene and Game

    // Hierarchy

    // Inspector, Material and Library

    // History

    &editor_console_panel,

    NULL,
};
