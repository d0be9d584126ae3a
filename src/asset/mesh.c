#include "asset/mesh.h"

#include "base/hash.h"
#include "base/math.h"

#include <meshoptimizer.h>

enum { TANGENTS_VERSION = 1 };

uint64_t asset_mesh_hash(const AssetMesh *mesh) {
    uint64_t hash = base_hash(mesh->positions, mesh->vertex_count * sizeof(vec3), 0);
    hash = base_hash(mesh->indices, mesh->index_count * sizeof(uint32_t), hash);
    hash = mesh->normals ? base_hash(mesh->normals, mesh->vertex_count * sizeof(vec3), hash) : hash;
    return mesh->uvs ? base_hash(mesh->uvs, mesh->vertex_count * sizeof(vec2), hash) : hash;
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
    AssetCacheKey key = {"tangents", TANGENTS_VERSION, asset_mesh_hash(mesh)};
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
