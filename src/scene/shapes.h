/// Ready-made geometry, centred on its origin and one metre across.
#pragma once

#include "scene/components.h"

typedef enum SceneShape {
    SCENE_CUBE,
    SCENE_SPHERE,
    SCENE_CYLINDER,
    SCENE_CONE,
    SCENE_CAPSULE, ///< Two metres tall.
    SCENE_PLANE,   ///< Faces +Y.
    SCENE_SHAPE_COUNT,
} SceneShape;

/// "cube", "sphere" and so on.
const char *scene_shape_name(SceneShape shape);
/// Appends a model of one primitive, with normals and UVs, to the library.
OrrEntity scene_shape_create(OrrWorld *world, SceneShape shape, OrrEntity material);
