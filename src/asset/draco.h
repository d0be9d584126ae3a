/// Meshes and point clouds compressed with Draco.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct AssetDraco AssetDraco;

/// The vertices or the triangles that its header counts, whichever are more. The decoder makes
/// room for them before it knows whether they are there.
size_t asset_draco_claimed_count(const void *bytes, size_t size);
/// Returns NULL if the bytes don't decode.
AssetDraco *asset_draco_decode(const void *bytes, size_t size);
/// Accepts NULL.
void asset_draco_destroy(AssetDraco *draco);

size_t asset_draco_vertex_count(const AssetDraco *draco);
/// Three for each triangle.
size_t asset_draco_index_count(const AssetDraco *draco);
void asset_draco_read_indices(const AssetDraco *draco, uint32_t *indices);
/// Writes `width` floats for each vertex, `stride` floats apart. Integers are not normalised.
/// Returns false if no attribute has that id.
bool asset_draco_read_attribute(AssetDraco *draco, uint32_t id, size_t width, size_t stride,
                                float *floats);

#ifdef __cplusplus
}
#endif
