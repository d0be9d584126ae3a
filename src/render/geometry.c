/// Packs primitives into the one vertex buffer and the one index buffer.
#include "render/renderer.h"

#include "base/blob.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/math.h"
#include "world/field.h"

#include <string.h>

/// Large primitives go up in pieces, to bound the memory that is in transit.
#define PIECE_ELEMENTS ((size_t)1 << 17)

static const OrrComponentDesc *primitive_component(const Renderer *renderer) {
    return orr_registry_get(orr_world_registry(renderer->world), SCENE_PRIMITIVE);
}

/// An element of a list of `width` floats, or NULL if the list doesn't have it.
static const float *element(const OrrBlob *list, size_t width, size_t index) {
    bool present = (index + 1) * width * sizeof(float) <= orr_blob_size(list);
    return present ? (const float *)orr_blob_data(list) + index * width : NULL;
}

static void pack_direction(const float *direction, int16_t packed[4]) {
    vec3s unit = glms_vec3_normalize((vec3s){{direction[0], direction[1], direction[2]}});
    for (size_t i = 0; i < 3; i++) {
        packed[i] = (int16_t)(isfinite(unit.raw[i]) ? lrintf(unit.raw[i] * INT16_MAX) : 0);
    }
}

static RenderVertex pack_vertex(const ScenePrimitive *source, const float *derived_tangents,
                                size_t index) {
    RenderVertex vertex = {.color = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX}};
    memcpy(vertex.position, element(source->positions, 3, index), sizeof vertex.position);
    const float *normal = element(source->normals, 3, index);
    const float *tangent = element(source->tangents, 4, index);
    const float *color = element(source->colors, 4, index);
    const float *uv[2] = {element(source->uv0, 2, index), element(source->uv1, 2, index)};
    if (normal) {
        pack_direction(normal, vertex.normal);
    }
    if (normal && tangent) {
        pack_direction(tangent, vertex.tangent);
        vertex.tangent[3] = tangent[3] < 0 ? -INT16_MAX : INT16_MAX;
    } else if (derived_tangents) {
        pack_direction(derived_tangents + index * 4, vertex.tangent);
        vertex.tangent[3] =
            (int16_t)(derived_tangents[index * 4 + 3] * DERIVED_TANGENT * INT16_MAX);
    }
    for (size_t i = 0; i < 4 && color; i++) {
        vertex.color[i] = (uint16_t)lrintf(fminf(fmaxf(color[i], 0), 1) * UINT16_MAX);
    }
    for (size_t set = 0; set < 2; set++) {
        if (uv[set]) {
            memcpy(vertex.uv[set], uv[set], sizeof vertex.uv[set]);
        }
    }
    return vertex;
}

/// How many indices a plain list needs to draw `count` corners of that topology.
static size_t list_length(SceneTopology topology, size_t count) {
    switch (topology) {
    case SCENE_POINTS:
        return count;
    case SCENE_LINES:
        return count / 2 * 2;
    case SCENE_LINE_LOOP:
        return count < 2 ? 0 : count * 2;
    case SCENE_LINE_STRIP:
        return count < 2 ? 0 : (count - 1) * 2;
    case SCENE_TRIANGLES:
        return count / 3 * 3;
    case SCENE_TRIANGLE_STRIP:
    case SCENE_TRIANGLE_FAN:
        return count < 3 ? 0 : (count - 2) * 3;
    }
    return 0;
}

/// Which of the corners goes at `place` in that list.
static size_t corner_at(SceneTopology topology, size_t count, size_t place) {
    size_t triangle = place / 3;
    size_t corner = place % 3;
    switch (topology) {
    case SCENE_POINTS:
    case SCENE_LINES:
    case SCENE_TRIANGLES:
        break;
    case SCENE_LINE_LOOP:
    case SCENE_LINE_STRIP:
        return (place + 1) / 2 % count;
    case SCENE_TRIANGLE_STRIP:
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    case SCENE_TRIANGLE_FAN:
        return corner ? triangle + corner : 0;
    }
    return place;
}

static size_t corner_count(const ScenePrimitive *source) {
    return source->indices ? orr_blob_size(source->indices) / sizeof(uint32_t)
                           : scene_primitive_vertex_count(source);
}

static Range piece_of(Range range, size_t done) {
    return (Range){range.start + done, BASE_MIN(range.size - done, PIECE_ELEMENTS)};
}

void render_part_write_vertices(Renderer *renderer, const RenderPart *part,
                                const float *derived_tangents) {
    RenderPool *pool = &renderer->models.vertices;
    for (size_t done = 0; done < part->vertices.size; done += PIECE_ELEMENTS) {
        Range piece = piece_of(part->vertices, done);
        RenderVertex *vertices = render_pool_write(pool, piece);
        for (size_t i = 0; i < piece.size; i++) {
            vertices[i] = pack_vertex(&part->source, derived_tangents, done + i);
        }
        gpu_limit_backlog(pool->gpu);
    }
}

void render_list_indices(const ScenePrimitive *source, Range piece, uint32_t *indices) {
    const uint32_t *given = source->indices ? orr_blob_data(source->indices) : NULL;
    size_t count = corner_count(source), last = scene_primitive_vertex_count(source) - 1;
    for (size_t i = 0; i < piece.size; i++) {
        size_t corner = corner_at(source->topology, count, piece.start + i);
        // A script can set any list, and the GPU must not read past the vertices.
        indices[i] = (uint32_t)BASE_MIN(given ? given[corner] : corner, last);
    }
}

static void upload_indices(RenderPool *pool, const RenderPart *part) {
    for (size_t done = 0; done < part->indices.size; done += PIECE_ELEMENTS) {
        Range piece = piece_of(part->indices, done);
        render_list_indices(&part->source, (Range){done, piece.size},
                            render_pool_write(pool, piece));
        gpu_limit_backlog(pool->gpu);
    }
}

static void upload_deform(Gpu *gpu, RenderPart *part) {
    const ScenePrimitive *source = &part->source;
    ShaderDeform *deform = &part->deform;
    size_t count = part->vertices.size;
    size_t morphs = scene_primitive_morph_count(source);
    const struct {
        const OrrBlob *list;
        size_t floats;
        uint32_t *place;
    } lists[] = {
        {source->joints, count * 4, &deform->joints},
        {source->weights, count * 4, &deform->weights},
        {source->morph_positions, count * morphs * 3, &deform->morph_positions},
        {source->morph_normals, count * morphs * 3, &deform->morph_normals},
        {source->morph_tangents, count * morphs * 3, &deform->morph_tangents},
    };
    *deform = (ShaderDeform){(uint32_t)part->vertices.start, (uint32_t)count, (uint32_t)morphs};
    size_t floats = 0;
    for (size_t i = 0; i < ORR_COUNT(lists); i++) {
        bool whole = lists[i].floats && element(lists[i].list, lists[i].floats, 0);
        bool fits =
            (floats + lists[i].floats + morphs) * sizeof(float) <= gpu_info(gpu)->max_storage_size;
        if (whole && !fits) {
            base_log(LOG_WARNING, "a mesh has more joint and morph data than %s can hold",
                     gpu_info(gpu)->name);
        }
        *lists[i].place = whole && fits ? (uint32_t)floats : SHADER_NONE;
        floats += whole && fits ? lists[i].floats : 0;
    }
    if (!floats) {
        return;
    }
    deform->morph_weights = (uint32_t)floats;
    part->deform_buffer = gpu_buffer_create(gpu, (floats + morphs) * sizeof(float));
    for (size_t i = 0; i < ORR_COUNT(lists); i++) {
        size_t size = lists[i].floats * sizeof(float);
        if (*lists[i].place != SHADER_NONE) {
            memcpy(
                gpu_buffer_write(gpu, part->deform_buffer, *lists[i].place * sizeof(float), size),
                orr_blob_data(lists[i].list), size);
        }
    }
    deform->joints = deform->weights == SHADER_NONE ? SHADER_NONE : deform->joints;
    part->box.flags =
        (deform->joints != SHADER_NONE ? PART_SKINNED : 0) | (morphs ? PART_MORPHED : 0);
}

void render_part_set_weights(Renderer *renderer, const RenderPart *part, const OrrBlob *weights) {
    if (!part->deform_buffer.id) {
        return;
    }
    float *values = gpu_buffer_write(renderer->gpu, part->deform_buffer,
                                     part->deform.morph_weights * sizeof(float),
                                     part->deform.morph_count * sizeof(float));
    for (size_t i = 0; i < part->deform.morph_count; i++) {
        const float *weight = element(weights, 1, i);
        values[i] = weight ? *weight : 0;
    }
    gpu_use(renderer->gpu, &(GpuUse){GPU_READ, part->deform_buffer}, 1);
}

/// Models from different files are often the same, as when prefabs have one inside them all.
typedef struct Geometry {
    Range vertices, indices;
    size_t users;
} Geometry;

static uint64_t key_of(const ScenePrimitive *source) {
    const OrrBlob *lists[] = {source->indices, source->positions, source->normals, source->tangents,
                              source->uv0,     source->uv1,       source->colors};
    uint64_t key = source->topology;
    for (size_t i = 0; i < ORR_COUNT(lists); i++) {
        key = base_hash_mix(key + base_blob_hash(lists[i]) + 1);
    }
    return key | 1;
}

static Geometry *find_geometry(const RenderModels *models, uint64_t key) {
    const uint64_t *address = key ? base_map_find(&models->geometries, key) : NULL;
    return address ? (Geometry *)(uintptr_t)*address : NULL;
}

static void acquire_geometry(Renderer *renderer, RenderPart *part) {
    RenderModels *models = &renderer->models;
    const ScenePrimitive *source = &part->source;
    uint64_t key = key_of(source);
    Geometry *geometry = find_geometry(models, key);
    if (geometry) {
        part->vertices = geometry->vertices;
        part->indices = geometry->indices;
    } else {
        part->vertices = render_pool_take(&models->vertices, scene_primitive_vertex_count(source));
        if (!part->vertices.size) {
            return;
        }
        size_t length = list_length(source->topology, corner_count(source));
        part->indices = render_pool_take(&models->indices, length);
        render_part_write_vertices(renderer, part, NULL);
        upload_indices(&models->indices, part);
        geometry = BASE_NEW(MEMORY_RENDER, Geometry);
        *geometry = (Geometry){part->vertices, part->indices};
        base_map_put(&models->geometries, key, (uintptr_t)geometry);
    }
    part->geometry_key = key;
    geometry->users++;
}

static void release_geometry(RenderModels *models, uint64_t key) {
    Geometry *geometry = find_geometry(models, key);
    if (geometry && --geometry->users == 0) {
        render_pool_give(&models->vertices, geometry->vertices);
        render_pool_give(&models->indices, geometry->indices);
        base_map_remove(&models->geometries, key);
        base_free(geometry);
    }
}

RenderPart render_part_create(Renderer *renderer, OrrEntity entity, const ScenePrimitive *source) {
    RenderPart part = {.entity = entity, .source = *source};
    world_value_retain(primitive_component(renderer), source);
    part.topology = source->topology == SCENE_POINTS     ? GPU_POINTS
                    : source->topology < SCENE_TRIANGLES ? GPU_LINES
                                                         : GPU_TRIANGLES;
    for (size_t i = 0; i < 3; i++) {
        part.box.center.raw[i] = source->bounds_max[i] / 2 + source->bounds_min[i] / 2;
        part.box.extent.raw[i] = source->bounds_max[i] / 2 - source->bounds_min[i] / 2;
    }
    acquire_geometry(renderer, &part);
    if (part.vertices.size) {
        upload_deform(renderer->gpu, &part);
    }
    return part;
}

void render_part_destroy(Renderer *renderer, RenderPart *part) {
    render_refinements_cancel(renderer, part);
    for (size_t i = 0; i < part->box.level_count; i++) {
        render_pool_give(&renderer->models.indices, part->levels[i]);
    }
    release_geometry(&renderer->models, part->geometry_key);
    gpu_buffer_destroy(renderer->gpu, part->deform_buffer);
    gpu_buffer_destroy(renderer->gpu, part->skinned);
    world_value_release(primitive_component(renderer), &part->source);
}

bool render_part_has_geometry_of(const RenderPart *part, const ScenePrimitive *primitive) {
    size_t size = sizeof *primitive - offsetof(ScenePrimitive, indices);
    return part->source.topology == primitive->topology &&
           memcmp((const void *)&part->source.indices, (const void *)&primitive->indices, size) ==
               0;
}

SceneBounds render_part_bounds(const RenderPart *part) {
    return (SceneBounds){glms_vec3(glms_vec4_sub(part->box.center, part->box.extent)),
                         glms_vec3(glms_vec4_add(part->box.center, part->box.extent))};
}
