/// Each vertex that was removed is compared with the nearest point of the coarse surface. That is
/// found by walking from where its neighbour's was, and so is never across a seam or a thin wall.
#include "asset/mesh_drift.h"

#include "base/math.h"

#include <string.h>

/// How many pixels a texture may slide.
static const float most_slide = 0.75f;
/// UVs that differ by less are in one texel of any likely image.
static const float least_uv = 1.0f / 8192;
/// A patch one pixel wide may face this many radians off, and a wider one less in proportion.
static const float most_turn = 1;

/// The triangles round each vertex, by their first indices.
typedef struct Fans {
    uint32_t *starts; ///< Into `triangles`. A vertex's fan ends where the next one's starts.
    uint32_t *triangles;
} Fans;

static Fans list_fans(const AssetMesh *mesh) {
    Fans fans = {base_alloc(MEMORY_FILES, (mesh->vertex_count + 1) * sizeof(uint32_t)),
                 base_alloc(MEMORY_FILES, mesh->index_count * sizeof(uint32_t))};
    for (size_t i = 0; i < mesh->index_count; i++) {
        fans.starts[mesh->indices[i]]++;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        fans.starts[i + 1] += fans.starts[i];
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        fans.triangles[--fans.starts[mesh->indices[i]]] = i / 3 * 3;
    }
    return fans;
}

static void free_fans(Fans fans) {
    base_free(fans.starts);
    base_free(fans.triangles);
}

/// The point of a triangle that is nearest to a vertex.
typedef struct Foot {
    uint32_t triangle;
    vec3s weights; ///< Of its corners.
    float distance_squared;
    bool is_inside;
} Foot;

static Foot foot_on(const AssetMesh *mesh, uint32_t triangle, uint32_t vertex) {
    const vec3s *positions = (const vec3s *)mesh->positions;
    vec3s corners[3];
    for (size_t i = 0; i < 3; i++) {
        corners[i] = glms_vec3_sub(positions[mesh->indices[triangle + i]], positions[vertex]);
    }
    vec3s face = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                 glms_vec3_sub(corners[2], corners[0]));
    float area = glms_vec3_norm2(face);
    Foot foot = {triangle, .distance_squared = INFINITY, .is_inside = isnormal(area)};
    for (size_t i = 0; i < 3 && foot.is_inside; i++) {
        vec3s part = glms_vec3_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        foot.weights.raw[i] = glms_vec3_dot(part, face) / area;
        foot.is_inside = foot.weights.raw[i] >= 0;
    }
    if (foot.is_inside) {
        float height = glms_vec3_dot(corners[0], face);
        foot.distance_squared = height / area * height;
        return foot;
    }
    for (size_t i = 0; i < 3; i++) {
        vec3s edge = glms_vec3_sub(corners[(i + 1) % 3], corners[i]);
        float along = -glms_vec3_dot(corners[i], edge) / fmaxf(glms_vec3_norm2(edge), FLT_MIN);
        along = glm_clamp(along, 0, 1);
        float distance = glms_vec3_norm2(glms_vec3_muladds(edge, along, corners[i]));
        if (distance < foot.distance_squared) {
            foot = (Foot){triangle, .distance_squared = distance};
            foot.weights.raw[i] = 1 - along;
            foot.weights.raw[(i + 1) % 3] = along;
        }
    }
    return foot;
}

/// Steps to the nearest of the neighbouring triangles until none is nearer.
static Foot walk(const AssetMesh *mesh, Fans fans, uint32_t from, uint32_t vertex) {
    Foot best = foot_on(mesh, from, vertex);
    for (bool moved = true; moved && !best.is_inside; from = best.triangle) {
        for (size_t i = 0; i < 3; i++) {
            uint32_t corner = mesh->indices[from + i];
            for (uint32_t at = fans.starts[corner]; at < fans.starts[corner + 1]; at++) {
                Foot foot = foot_on(mesh, fans.triangles[at], vertex);
                best = foot.distance_squared < best.distance_squared ? foot : best;
            }
        }
        moved = best.triangle != from;
    }
    return best;
}

static float normal_drift(const AssetMesh *mesh, Foot foot, uint32_t vertex, float width) {
    const vec3s *normals = (const vec3s *)mesh->normals;
    vec3s normal = GLMS_VEC3_ZERO_INIT;
    for (size_t i = 0; i < 3; i++) {
        normal = glms_vec3_muladds(normals[mesh->indices[foot.triangle + i]], foot.weights.raw[i],
                                   normal);
    }
    float turn =
        glms_vec3_distance(glms_vec3_normalize(normal), glms_vec3_normalize(normals[vertex]));
    return width * fminf(turn / most_turn, 1);
}

static float uv_drift(const AssetMesh *mesh, Foot foot, uint32_t vertex, float width) {
    const vec3s *positions = (const vec3s *)mesh->positions;
    const vec2s *uvs = (const vec2s *)mesh->uvs;
    const uint32_t *corners = mesh->indices + foot.triangle;
    vec2s uv = GLMS_VEC2_ZERO_INIT;
    float perimeter = 0, uv_perimeter = FLT_MIN;
    for (size_t i = 0; i < 3; i++) {
        uv = glms_vec2_muladds(uvs[corners[i]], foot.weights.raw[i], uv);
        perimeter += glms_vec3_distance(positions[corners[i]], positions[corners[(i + 1) % 3]]);
        uv_perimeter += glms_vec2_distance(uvs[corners[i]], uvs[corners[(i + 1) % 3]]);
    }
    float error = glms_vec2_distance(uv, uvs[vertex]);
    return error > least_uv ? fminf(error / uv_perimeter * perimeter / most_slide, width) : 0;
}

float asset_mesh_triangle_area(const AssetMesh *mesh, size_t first) {
    const vec3s *positions = (const vec3s *)mesh->positions;
    vec3s origin = positions[mesh->indices[first]];
    return glms_vec3_norm(
               glms_vec3_cross(glms_vec3_sub(positions[mesh->indices[first + 1]], origin),
                               glms_vec3_sub(positions[mesh->indices[first + 2]], origin))) /
           2;
}

/// However wrong a triangle is, a pixel as large as itself hides it.
static float drift_at(const AssetMesh *mesh, Foot foot, uint32_t vertex) {
    float width = sqrtf(asset_mesh_triangle_area(mesh, foot.triangle));
    return fmaxf(mesh->normals ? normal_drift(mesh, foot, vertex, width) : 0,
                 mesh->uvs ? uv_drift(mesh, foot, vertex, width) : 0);
}

void asset_mesh_measure_drift(const AssetMesh *fine, const AssetMesh *coarse, float *pixel_sizes) {
    enum { UNSEEN = 1 }; // No triangle starts there.
    size_t count = fine->vertex_count, queued = 0;
    Fans fine_fans = list_fans(fine), fans = list_fans(coarse);
    uint32_t *lies_on = base_alloc(MEMORY_FILES, count * sizeof *lies_on);
    uint32_t *queue = base_alloc(MEMORY_FILES, count * sizeof *queue);
    memset(pixel_sizes, 0, count * sizeof *pixel_sizes);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        lies_on[vertex] = UNSEEN;
        if (fans.starts[vertex] < fans.starts[vertex + 1]) {
            lies_on[vertex] = fans.triangles[fans.starts[vertex]];
            queue[queued++] = vertex;
        }
    }
    for (size_t next = 0; next < queued; next++) {
        uint32_t known = queue[next];
        for (uint32_t at = fine_fans.starts[known]; at < fine_fans.starts[known + 1]; at++) {
            for (size_t i = 0; i < 3; i++) {
                uint32_t vertex = fine->indices[fine_fans.triangles[at] + i];
                if (lies_on[vertex] == UNSEEN) {
                    Foot foot = walk(coarse, fans, lies_on[known], vertex);
                    pixel_sizes[vertex] = drift_at(coarse, foot, vertex);
                    lies_on[vertex] = foot.triangle;
                    queue[queued++] = vertex;
                }
            }
        }
    }
    base_free(queue);
    base_free(lies_on);
    free_fans(fans);
    free_fans(fine_fans);
}
