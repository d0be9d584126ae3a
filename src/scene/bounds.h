/// Axis-aligned boxes round geometry.
#pragma once

#include "scene/components.h"

typedef struct SceneBounds {
    vec3s min, max;
} SceneBounds;

#define SCENE_EMPTY_BOUNDS                                                                         \
    ((SceneBounds){{{FLT_MAX, FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}})

bool scene_bounds_empty(SceneBounds bounds);
SceneBounds scene_bounds_union(SceneBounds a, SceneBounds b);
SceneBounds scene_bounds_transform(SceneBounds bounds, mat4s matrix);

/// Sets the primitive's bounds from its finite positions.
void scene_primitive_measure(ScenePrimitive *primitive);
size_t scene_primitive_vertex_count(const ScenePrimitive *primitive);
size_t scene_primitive_triangle_count(const ScenePrimitive *primitive);
size_t scene_primitive_morph_count(const ScenePrimitive *primitive);

/// In the model's own space, at rest.
SceneBounds scene_model_bounds(const OrrWorld *world, OrrEntity model);
/// In world space, of the node's own mesh with its instancing and its skin's pose.
SceneBounds scene_node_bounds(const OrrWorld *world, OrrEntity node);
/// In world space, of every shown mesh at or below `root`.
SceneBounds scene_tree_bounds(const OrrWorld *world, OrrEntity root);

size_t scene_instancing_count(const SceneInstancing *instancing);
mat4s scene_instancing_matrix(const SceneInstancing *instancing, size_t index);
