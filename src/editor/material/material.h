/// The material editor: a material's fields, grouped by what they do to light.
#pragma once

#include "editor/inspector/form.h"

/// The form's entities must all be materials.
void material_fields(InspectorForm *form);
/// What follows the file of a custom shader, which the entities must all have.
void material_shader_fields(InspectorForm *form);
/// A row that switches the scene among a model's variants. Nothing if it has none.
void material_variant_choice(Panel *panel, OrrEntity model);
