/// Vertex and index data compressed with meshoptimizer.
#pragma once

#include "base/core.h"

/// The names are those of EXT_meshopt_compression.
typedef struct AssetMeshopt {
    const char *mode;   ///< "ATTRIBUTES", "TRIANGLES" or "INDICES"
    const char *filter; ///< "NONE", "OCTAHEDRAL", "QUATERNION" or "EXPONENTIAL"
    size_t count, stride;
} AssetMeshopt;

/// Returns `count * stride` bytes for the caller to release, or NULL.
OrrBlob *asset_meshopt_decode(const AssetMeshopt *layout, const void *bytes, size_t size,
                              OrrError *error);
