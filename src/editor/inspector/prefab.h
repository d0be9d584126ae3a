/// What the inspector shows of prefabs: an entity's source, and its overrides.
#pragma once

#include "editor/inspector/form.h"

/// Draws nothing unless the active entity is an instance or a part.
void inspector_prefab_section(InspectorForm *form);

/// Marks the last item if the field, or with NULL anything of the component, is overridden.
void inspector_mark_override(InspectorForm *form, const InspectorPlace *place);
/// Revert and Apply for the same, in a menu.
void inspector_override_items(InspectorForm *form, const InspectorPlace *place);
/// Whether the place's active entity is a part, so that it has those.
bool inspector_can_override(const InspectorPlace *place);
