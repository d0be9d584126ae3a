/// The widget for each type of field, and the rows that hold them.
#pragma once

#include "editor/inspector/form.h"

/// Every field of the component, in the schema's order.
void inspector_fields(InspectorForm *form, OrrComponent component);
/// A named row, with help and a menu to reset it, unless the field doesn't apply. A NULL label
/// is made from the field's name.
void inspector_field(InspectorForm *form, const InspectorPlace *place, const char *label);
/// Those fields under a header with a Remove button, or else a button that adds it to the scene.
void inspector_setting_section(InspectorForm *form, OrrComponent component);
/// A row that only shows something.
void inspector_fact(Ui *ui, const char *label, const char *text);

// Just the widget, which fills the width less `reserved`.

/// The one that suits the place's type.
void inspector_value(InspectorForm *form, const InspectorPlace *place, const char *label,
                     float reserved);
void inspector_number_value(InspectorForm *form, const InspectorPlace *place, const char *label,
                            float reserved);
void inspector_slot(InspectorForm *form, const InspectorPlace *place, const char *label,
                    float reserved);
void inspector_text(InspectorForm *form, const InspectorPlace *place, const char *label);
/// Returns false, and builds nothing, unless the place names a file of the project.
bool inspector_file(InspectorForm *form, const InspectorPlace *place, const char *label);
/// The same, unless it names a clip.
bool inspector_clip(InspectorForm *form, const InspectorPlace *place, const char *label);

// These take several lines.

/// Warns if the door that a trigger opens would open by itself.
void inspector_trigger(InspectorForm *form);
void inspector_json(InspectorForm *form, const InspectorPlace *place, const char *label);
/// What follows a list's name.
void inspector_list_summary(InspectorForm *form, const InspectorPlace *place);
void inspector_list_items(InspectorForm *form, const InspectorPlace *place, const char *label);
