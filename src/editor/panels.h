/// The kinds of panel that the editor comes with.
#pragma once

#include "editor/panel.h"

/// In the order of the Window menu. Ends in NULL.
extern const PanelDesc *const editor_built_in_panels[];
