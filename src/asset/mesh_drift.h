/// How far a simplified mesh's normals and UVs have strayed, which the simplifier doesn't look at.
#pragma once

#include "asset/mesh.h"

/// For each vertex of `fine`, how large a pixel must be to hide how the surface of `coarse` differs
/// from it there. The two have the same vertices.
void asset_mesh_measure_drift(const AssetMesh *fine, const AssetMesh *coarse, float *pixel_sizes);

/// Of the triangle that starts at that index.
float asset_mesh_triangle_area(const AssetMesh *mesh, size_t first);
