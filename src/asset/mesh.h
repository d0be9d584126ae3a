/// What is derived from a mesh for drawing, cached by its content. Safe on any thread.
#pragma once

#include "asset/cache.h"

/// A list of triangles. Every index is below `vertex_count`.
typedef struct AssetMesh {
    const float *positions;
    const float *normals, *uvs; ///< Either may be NULL, except for tangents.
    size_t vertex_count;
    const uint32_t *indices;
    size_t index_count;
} AssetMesh;

uint64_t asset_mesh_hash(const AssetMesh *mesh);

/// Four floats a vertex, as glTF's TANGENT, averaged as MikkTSpace does. No vertex is split: one
/// whose triangles disagree in handedness, or have no area in UV, gets zeros.
void asset_mesh_derive_tangents(const AssetMesh *mesh, AssetCache *cache, Buffer *tangents);

enum { ASSET_MESH_MOST_LEVELS = 3 };

/// Coarser versions of a mesh that use its vertices, the finest first.
typedef struct AssetMeshLevels {
    uint32_t count;
    /// A level passes for the mesh where a pixel is at least this large, in the mesh's units.
    float pixel_sizes[ASSET_MESH_MOST_LEVELS];
    uint32_t index_counts[ASSET_MESH_MOST_LEVELS];
    uint32_t indices[];
} AssetMeshLevels;

/// Fills the buffer with an AssetMeshLevels.
void asset_mesh_derive_levels(const AssetMesh *mesh, AssetCache *cache, Buffer *levels);
