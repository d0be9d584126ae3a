/// Levels of detail. The simplifier keeps a mesh's shape, but sees no normal or UV. So each try is
/// measured, and the vertices whose loss would show are pinned for the next.
#include "asset/mesh_drift.h"

#include "base/math.h"

#include <meshoptimizer.h>
#include <string.h>

enum { LEVELS_VERSION = 2, MOST_TRIES = 6 };

/// The simplifier's error is an average, and the worst place is further off.
static const float error_margin = 3;
/// Long edges would show how a skin bends, and stretch a normal map's frame.
static const float most_pixels_an_edge = 6;
/// No level is made for a mesh that is smaller than this on the screen.
static const float least_pixels_across = 6;

/// The share of the surface that may look wrong. Each try makes a few new faults, so none is
/// perfect.
static const double most_spoilt = 0.02;

typedef struct Simplifier {
    AssetMesh fine, coarse; ///< The last level, and the try at the next.
    uint32_t *indices;      ///< Those of `coarse`.
    float scale;            ///< What the simplifier's errors are shares of.
    /// The mesh's, and then a copy of each that is pinned. The simplifier takes a second vertex in
    /// one place for a seam, and never removes a seam that leads nowhere.
    Buffer positions;
    float *drifts;
} Simplifier;

static float mean_edge(const AssetMesh *mesh) {
    const vec3s *positions = (const vec3s *)mesh->positions;
    double sum = 0;
    for (size_t i = 0; i < mesh->index_count; i++) {
        sum += (double)glms_vec3_distance(positions[mesh->indices[i]],
                                          positions[mesh->indices[i / 3 * 3 + (i + 1) % 3]]);
    }
    return (float)(sum / (double)BASE_MAX(mesh->index_count, 1));
}

/// Keeps a quarter of the triangles, or as many more as the shape needs in pixels of that size.
/// Open edges stay, so that neighbouring primitives still meet. Returns whether enough went.
static bool simplify(Simplifier *simplifier, float pixel_size) {
    size_t before = simplifier->fine.index_count;
    size_t after = meshopt_simplify(
        simplifier->indices, simplifier->fine.indices, before,
        (const float *)simplifier->positions.data, simplifier->positions.size / sizeof(vec3),
        sizeof(vec3), before / 12 * 3, pixel_size / (simplifier->scale * error_margin),
        meshopt_SimplifyLockBorder, NULL);
    simplifier->coarse.index_count = after;
    return after && after <= before * 3 / 5;
}

/// Pins the vertices whose loss would show in pixels of that size. Returns the share of the surface
/// that lies round them.
static double pin_what_shows(Simplifier *simplifier, float pixel_size) {
    const AssetMesh *mesh = &simplifier->fine;
    asset_mesh_measure_drift(mesh, &simplifier->coarse, simplifier->drifts);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (simplifier->drifts[i] > pixel_size) {
            base_buffer_append(&simplifier->positions, mesh->positions + 3 * i, sizeof(vec3));
        }
    }
    double spoilt = 0, whole = DBL_MIN;
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        double area = (double)asset_mesh_triangle_area(mesh, i);
        for (size_t corner = i; corner < i + 3; corner++) {
            spoilt += simplifier->drifts[mesh->indices[corner]] > pixel_size ? area : 0;
            whole += area;
        }
    }
    return spoilt / whole;
}

/// Returns whether it made a level that is worth having, and passes in pixels of that size.
static bool make_level(Simplifier *simplifier, float pixel_size) {
    simplifier->positions.size = simplifier->fine.vertex_count * sizeof(vec3);
    for (size_t i = 0; i < MOST_TRIES && simplify(simplifier, pixel_size); i++) {
        if (pin_what_shows(simplifier, pixel_size) <= most_spoilt) {
            return true;
        }
    }
    return false;
}

/// Tries ever larger pixels, from those in which a quarter of the triangles might do.
static void make_levels(const AssetMesh *mesh, AssetMeshLevels *levels, Buffer *out) {
    size_t size = mesh->index_count * sizeof(uint32_t);
    uint32_t *last = base_alloc(MEMORY_FILES, size);
    Simplifier simplifier = {
        *mesh,
        *mesh,
        base_alloc(MEMORY_FILES, size),
        meshopt_simplifyScale(mesh->positions, mesh->vertex_count, sizeof(vec3)),
        .drifts = base_alloc(MEMORY_FILES, mesh->vertex_count * sizeof(float)),
    };
    simplifier.coarse.indices = simplifier.indices;
    base_buffer_append(&simplifier.positions, mesh->positions, mesh->vertex_count * sizeof(vec3));
    float least = fmaxf(2 * mean_edge(mesh) / most_pixels_an_edge, simplifier.scale / 65536);
    float pixel_size = 0;
    for (int step = 0; levels->count < ASSET_MESH_MOST_LEVELS; step++) {
        float aim = ldexpf(least, step);
        if (!(aim < simplifier.scale / least_pixels_across)) {
            break;
        }
        if (!make_level(&simplifier, aim)) {
            continue;
        }
        size_t count = simplifier.coarse.index_count;
        // Each level is measured against the last, whose errors it inherits.
        pixel_size =
            fmaxf(hypotf(pixel_size, aim), mean_edge(&simplifier.coarse) / most_pixels_an_edge);
        levels->pixel_sizes[levels->count] = pixel_size;
        levels->index_counts[levels->count++] = (uint32_t)count;
        base_buffer_append(out, simplifier.indices, count * sizeof *last);
        simplifier.fine.indices = memcpy(last, simplifier.indices, count * sizeof *last);
        simplifier.fine.index_count = count;
    }
    base_buffer_free(&simplifier.positions);
    base_free(simplifier.drifts);
    base_free(simplifier.indices);
    base_free(last);
}

void asset_mesh_derive_levels(const AssetMesh *mesh, AssetCache *cache, Buffer *levels) {
    AssetCacheKey key = {"mesh-levels", LEVELS_VERSION, asset_mesh_hash(mesh)};
    if (asset_cache_get(cache, key, levels) && levels->size >= sizeof(AssetMeshLevels)) {
        return;
    }
    bool is_finite = true;
    for (size_t i = 0; i < mesh->vertex_count * 3; i++) {
        is_finite &= fabsf(mesh->positions[i]) < 1e18f; // Its square must be too.
    }
    AssetMeshLevels header = {0};
    levels->size = 0;
    base_buffer_extend(levels, sizeof header);
    if (is_finite) {
        make_levels(mesh, &header, levels);
    }
    memcpy(levels->data, &header, sizeof header);
    asset_cache_put(cache, key, levels->data, levels->size);
}
