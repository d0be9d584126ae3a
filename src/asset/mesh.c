#include "asset/mesh.h"

#include "base/hash.h"
#include "base/math.h"

#include <meshoptimizer.h>
#include <string.h>

enum { TANGENTS_VERSION = 1, LEVELS_VERSION = 1 };

/// The simplifier's error is an average, and the worst place is further off.
static const float error_margin = 3;
/// The simplifier doesn't look at normals or UVs, so small triangles are what keeps them true.
static const float most_pixels_an_edge = 6;

static uint64_t hash_shape(const AssetMesh *mesh) {
    return base_hash(mesh->indices, mesh->index_count * sizeof(uint32_t),
                     base_hash(mesh->positions, mesh->vertex_count * sizeof(vec3), 0));
}

static vec3s vector_at(const float *list, size_t index) {
    return (vec3s){{list[index * 3], list[index * 3 + 1], list[index * 3 + 2]}};
}

/// Zero if it has no direction. cglm's own gives up on the short edges of a small model.
static vec3s unit(vec3s vector) {
    float length = glms_vec3_norm(vector);
    return isnormal(length) ? glms_vec3_divs(vector, length) : glms_vec3_zero();
}

static vec3s flatten(vec3s vector, vec3s normal) {
    return unit(glms_vec3_sub(vector, glms_vec3_scale(normal, glms_vec3_dot(vector, normal))));
}

typedef struct TangentSum {
    vec3s direction;
    bool has_hand[2]; ///< Right, and left.
} TangentSum;

static void add_corner(const AssetMesh *mesh, const uint32_t corners[3], TangentSum *sum) {
    vec3s origin = vector_at(mesh->positions, corners[0]), edges[2];
    float u[2], v[2];
    for (size_t i = 0; i < 2; i++) {
        edges[i] = glms_vec3_sub(vector_at(mesh->positions, corners[i + 1]), origin);
        u[i] = mesh->uvs[corners[i + 1] * 2ull] - mesh->uvs[corners[0] * 2ull];
        v[i] = mesh->uvs[corners[i + 1] * 2ull + 1] - mesh->uvs[corners[0] * 2ull + 1];
    }
    float area = u[0] * v[1] - u[1] * v[0];
    vec3s normal = unit(vector_at(mesh->normals, corners[0]));
    vec3s face = glms_vec3_cross(edges[0], edges[1]);
    if (!isnormal(area) || !isnormal(glms_vec3_dot(face, normal))) {
        return;
    }
    vec3s along_u = glms_vec3_sub(glms_vec3_scale(edges[0], v[1]), glms_vec3_scale(edges[1], v[0]));
    float cosine = glms_vec3_dot(flatten(edges[0], normal), flatten(edges[1], normal));
    float weight = copysignf(acosf(glm_clamp(cosine, -1, 1)), area);
    sum->direction = glms_vec3_muladds(flatten(along_u, normal), weight, sum->direction);
    // V runs down the image, so a triangle that isn't mirrored has a negative area in UV.
    sum->has_hand[(area > 0) == (glms_vec3_dot(face, normal) > 0)] = true;
}

void asset_mesh_derive_tangents(const AssetMesh *mesh, AssetCache *cache, Buffer *tangents) {
    size_t count = mesh->vertex_count;
    uint64_t hash = base_hash(mesh->normals, count * sizeof(vec3), hash_shape(mesh));
    AssetCacheKey key = {"tangents", TANGENTS_VERSION,
                         base_hash(mesh->uvs, count * sizeof(vec2), hash)};
    if (asset_cache_get(cache, key, tangents) && tangents->size == count * sizeof(vec4)) {
        return;
    }
    // Copies of a vertex share one tangent, whether or not the file shares the vertex.
    const struct meshopt_Stream streams[] = {{mesh->positions, sizeof(vec3), sizeof(vec3)},
                                             {mesh->normals, sizeof(vec3), sizeof(vec3)},
                                             {mesh->uvs, sizeof(vec2), sizeof(vec2)}};
    unsigned *welded = base_alloc(MEMORY_FILES, count * sizeof *welded);
    meshopt_generateVertexRemapMulti(welded, mesh->indices, mesh->index_count, count, streams,
                                     ORR_COUNT(streams));
    TangentSum *sums = base_alloc(MEMORY_FILES, count * sizeof *sums);
    for (size_t i = 0; i < mesh->index_count; i++) {
        const uint32_t *triangle = mesh->indices + i / 3 * 3;
        uint32_t corners[] = {mesh->indices[i], triangle[(i + 1) % 3], triangle[(i + 2) % 3]};
        add_corner(mesh, corners, &sums[welded[corners[0]]]);
    }
    tangents->size = 0;
    for (size_t i = 0; i < count; i++) {
        TangentSum sum = welded[i] < count ? sums[welded[i]] : (TangentSum){0};
        vec3s direction = unit(sum.direction);
        float hand =
            glms_vec3_norm2(direction) > 0 ? (float)(sum.has_hand[0] - sum.has_hand[1]) : 0;
        vec4s tangent = glms_vec4(glms_vec3_scale(direction, fabsf(hand)), hand);
        base_buffer_append(tangents, &tangent, sizeof tangent);
    }
    base_free(welded);
    base_free(sums);
    asset_cache_put(cache, key, tangents->data, tangents->size);
}

static float mean_edge(const AssetMesh *mesh, const uint32_t *indices, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += (double)glms_vec3_distance(
            vector_at(mesh->positions, indices[i]),
            vector_at(mesh->positions, indices[i / 3 * 3 + (i + 1) % 3]));
    }
    return (float)(sum / (double)count);
}

/// Each level has about a quarter of the last one's triangles. Open edges stay, so that
/// neighbouring primitives still meet.
static void simplify(const AssetMesh *mesh, AssetMeshLevels *levels, Buffer *out) {
    float scale = meshopt_simplifyScale(mesh->positions, mesh->vertex_count, sizeof(vec3));
    uint32_t *indices = base_alloc(MEMORY_FILES, mesh->index_count * sizeof *indices);
    float pixel_size = FLT_MIN;
    for (size_t last = mesh->index_count; levels->count < ASSET_MESH_MOST_LEVELS;) {
        float error = 0;
        size_t count = meshopt_simplify(indices, mesh->indices, mesh->index_count, mesh->positions,
                                        mesh->vertex_count, sizeof(vec3), last / 12 * 3, 0.05f,
                                        meshopt_SimplifyLockBorder, &error);
        if (!count || count > last * 2 / 3) {
            break;
        }
        pixel_size =
            fmaxf(pixel_size, fmaxf(error * scale * error_margin,
                                    mean_edge(mesh, indices, count) / most_pixels_an_edge));
        levels->pixel_sizes[levels->count] = pixel_size;
        levels->index_counts[levels->count++] = (uint32_t)count;
        base_buffer_append(out, indices, count * sizeof *indices);
        last = count;
    }
    base_free(indices);
}

void asset_mesh_derive_levels(const AssetMesh *mesh, AssetCache *cache, Buffer *levels) {
    AssetCacheKey key = {"mesh-levels", LEVELS_VERSION, hash_shape(mesh)};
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
        simplify(mesh, &header, levels);
    }
    memcpy(levels->data, &header, sizeof header);
    asset_cache_put(cache, key, levels->data, levels->size);
}
