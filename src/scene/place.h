/// The arithmetic of world matrices.
#pragma once

#include "scene/components.h"

/// Multiplies the parent's matrix by that of each transform. Every processor gives the same bits,
/// which are those of scene_transform_matrix and a plain product.
void scene_place(const ScenePlacement *parent, const SceneTransform *transforms,
                 ScenePlacement *placements, size_t count);
