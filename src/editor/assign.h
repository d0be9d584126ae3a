/// What dropping a material on a mesh does, in whichever panel that happens.
#pragma once

#include "editor/panel.h"

/// Posts one step that gives the material to every primitive of the model.
void editor_assign_material(const Panel *panel, OrrEntity model, OrrEntity material);
