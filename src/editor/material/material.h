/// The material editor: a material's fields, grouped by what they do to light.
#pragma once

#include "editor/inspector/form.h"

/// The form's entities must all be materials.
void material_fields(InspectorForm *form);
