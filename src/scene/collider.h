/// A node's request to be solid.
#pragma once

#include "world/world.h"

typedef enum SceneColliderShape { SCENE_COLLIDER_MESH, SCENE_COLLIDER_CONVEX } SceneColliderShape;

typedef struct SceneCollider {
    SceneColliderShape shape;
} SceneCollider;

/// scene_register adds it after the numbered components, so find it by its name.
extern const OrrComponentDesc scene_collider_desc;
