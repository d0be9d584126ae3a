/// Keeps the derived SCENE_PLACEMENT and SCENE_SHOWN in step with the nodes.
#pragma once

#include "scene/components.h"

typedef struct SceneTransforms SceneTransforms;

/// Destroy it before its world.
SceneTransforms *scene_transforms_create(OrrWorld *world);
void scene_transforms_destroy(SceneTransforms *transforms);
/// Recomputes the nodes that moved and those below them, marks them, and returns how many.
size_t scene_transforms_update(SceneTransforms *transforms);

#define SCENE_IDENTITY ((SceneTransform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})

mat4s scene_transform_matrix(const SceneTransform *transform);
/// The nearest transform to an affine matrix: shear is lost, and a mirror goes to the X scale.
/// The result is finite even if the matrix is singular.
SceneTransform scene_transform_from_matrix(mat4s matrix);
/// The entity's placement as of the last update, or identity if it isn't a node.
mat4s scene_world_matrix(const OrrWorld *world, OrrEntity entity);
/// From the node's space to that of `top`, which with none is the world's. It goes by transforms,
/// so it sees those just written, and doesn't waver as `top` moves.
mat4s scene_matrix_within(const OrrWorld *world, OrrEntity node, OrrEntity top);
