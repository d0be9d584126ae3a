/// What the Animation panel offers to the rest of the editor. See docs/keyframing.md.
#pragma once

#include "editor/inspector/subject.h"
#include "editor/panel.h"

extern const struct ViewportToolDesc keys_vertex_tool;

/// The diamond that shows whether a field is animated, and keys it. `name` is its label's place.
void keys_field_mark(Panel *panel, const InspectorPlace *place, UiRect name);
/// For a field's context menu.
void keys_field_items(Panel *panel, const InspectorPlace *place);
