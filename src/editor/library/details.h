/// What the inspector says about built-in components, beyond their fields.
#pragma once

#include "editor/inspector/form.h"

/// Follows the component's fields. Most have nothing to add.
void library_details(InspectorForm *form, OrrComponent component);

/// A few words on a library object, such as "12 triangles", or NULL.
const char *library_summary(Ui *ui, const OrrWorld *world, OrrEntity entity);
