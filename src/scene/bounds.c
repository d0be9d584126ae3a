#include "scene/bounds.h"

#include "base/math.h"
#include "scene/animation.h"
#include "scene/terrain.h"
#include "scene/transform.h"

#include <string.h>

bool scene_bounds_empty(SceneBounds bounds) {
    return !(bounds.min.x <= bounds.max.x);
}

SceneBounds scene_bounds_union(SceneBounds a, SceneBounds b) {
    return (SceneBounds){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static SceneBounds include(SceneBounds bounds, vec3s point) {
    bool finite = isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
    return finite ? scene_bounds_union(bounds, (SceneBounds){point, point}) : bounds;
}

SceneBounds scene_bounds_transform(SceneBounds bounds, mat4s matrix) {
    if (scene_bounds_empty(bounds)) {
        return bounds;
    }
    vec3s low = glms_vec3(matrix.col[3]), high = low;
    for (int axis = 0; axis < 3; axis++) {
        vec3s a = glms_vec3_scale(glms_vec3(matrix.col[axis]), bounds.min.raw[axis]);
        vec3s b = glms_vec3_scale(glms_vec3(matrix.col[axis]), bounds.max.raw[axis]);
        low = glms_vec3_add(low, glms_vec3_minv(a, b));
        high = glms_vec3_add(high, glms_vec3_maxv(a, b));
    }
    return include(include(SCENE_EMPTY_BOUNDS, low), high);
}

size_t scene_primitive_vertex_count(const ScenePrimitive *primitive) {
    return orr_blob_size(primitive->positions) / sizeof(vec3);
}

size_t scene_primitive_triangle_count(const ScenePrimitive *primitive) {
    size_t corners = primitive->indices ? orr_blob_size(primitive->indices) / sizeof(uint32_t)
                                        : scene_primitive_vertex_count(primitive);
    if (primitive->topology < SCENE_TRIANGLES || corners < 3) {
        return 0;
    }
    return primitive->topology == SCENE_TRIANGLES ? corners / 3 : corners - 2;
}

size_t scene_primitive_morph_count(const ScenePrimitive *primitive) {
    size_t size = BASE_MAX(orr_blob_size(primitive->morph_positions),
                           orr_blob_size(primitive->morph_normals));
    size = BASE_MAX(size, orr_blob_size(primitive->morph_tangents));
    return primitive->positions ? size / orr_blob_size(primitive->positions) : 0;
}

void scene_primitive_measure(ScenePrimitive *primitive) {
    const vec3s *positions = orr_blob_data(primitive->positions);
    SceneBounds bounds = SCENE_EMPTY_BOUNDS;
    for (size_t i = 0, count = scene_primitive_vertex_count(primitive); i < count; i++) {
        bounds = include(bounds, positions[i]);
    }
    bounds = scene_bounds_empty(bounds) ? (SceneBounds){0} : bounds;
    memcpy(primitive->bounds_min, bounds.min.raw, sizeof(vec3));
    memcpy(primitive->bounds_max, bounds.max.raw, sizeof(vec3));
}

static SceneBounds rest_bounds(const ScenePrimitive *primitive) {
    SceneBounds bounds = SCENE_EMPTY_BOUNDS;
    if (primitive && primitive->positions) {
        memcpy(bounds.min.raw, primitive->bounds_min, sizeof(vec3));
        memcpy(bounds.max.raw, primitive->bounds_max, sizeof(vec3));
    }
    return bounds;
}

SceneBounds scene_model_bounds(const OrrWorld *world, OrrEntity model) {
    SceneBounds bounds = SCENE_EMPTY_BOUNDS;
    for (OrrEntity part = orr_entity_first_child(world, model); part.index;
         part = orr_entity_next_sibling(world, part)) {
        bounds =
            scene_bounds_union(bounds, rest_bounds(orr_entity_get(world, part, SCENE_PRIMITIVE)));
    }
    return bounds;
}

static SceneBounds posed_bounds(const OrrWorld *world, const ScenePrimitive *primitive,
                                const SceneSkin *skin, mat4s placement) {
    if (!primitive || !primitive->joints || !primitive->weights) {
        return scene_bounds_transform(rest_bounds(primitive), placement);
    }
    size_t joint_count = scene_skin_joint_count(skin);
    mat4s *matrices = base_alloc(MEMORY_GENERAL, (joint_count + 1) * sizeof(mat4s));
    for (size_t joint = 0; joint <= joint_count; joint++) {
        matrices[joint] = scene_skin_matrix(world, skin, joint, placement);
    }
    const vec3s *positions = orr_blob_data(primitive->positions);
    const vec4s *joints = orr_blob_data(primitive->joints);
    const vec4s *weights = orr_blob_data(primitive->weights);
    SceneBounds bounds = SCENE_EMPTY_BOUNDS;
    for (size_t i = 0, count = scene_primitive_vertex_count(primitive); i < count; i++) {
        vec3s posed = GLMS_VEC3_ZERO;
        for (int k = 0; k < 4; k++) {
            float joint = joints[i].raw[k];
            size_t index = joint >= 0 && joint < (float)joint_count ? (size_t)joint : joint_count;
            vec3s moved = glms_mat4_mulv3(matrices[index], positions[i], 1);
            posed = glms_vec3_muladds(moved, weights[i].raw[k], posed);
        }
        bounds = include(bounds, posed);
    }
    base_free(matrices);
    return bounds;
}

SceneBounds scene_node_bounds(const OrrWorld *world, OrrEntity node) {
    SceneBounds bounds = SCENE_EMPTY_BOUNDS;
    const SceneMesh *mesh = orr_entity_get(world, node, SCENE_MESH);
    if (!mesh) {
        const SceneTile *tile = scene_tile(world, node);
        return tile ? scene_bounds_transform(scene_tile_bounds(tile),
                                             scene_world_matrix(world, node))
                    : bounds;
    }
    mat4s placement = scene_world_matrix(world, node);
    const SceneSkin *skin = orr_entity_get(world, mesh->skin, SCENE_SKIN);
    if (skin) {
        for (OrrEntity part = orr_entity_first_child(world, mesh->model); part.index;
             part = orr_entity_next_sibling(world, part)) {
            const ScenePrimitive *primitive = orr_entity_get(world, part, SCENE_PRIMITIVE);
            bounds = scene_bounds_union(bounds, posed_bounds(world, primitive, skin, placement));
        }
        return bounds;
    }
    SceneBounds model = scene_model_bounds(world, mesh->model);
    const SceneInstancing *instancing = orr_entity_get(world, node, SCENE_INSTANCING);
    size_t count = instancing ? scene_instancing_count(instancing) : 0;
    for (size_t i = 0; i < count; i++) {
        mat4s matrix = glms_mat4_mul(placement, scene_instancing_matrix(instancing, i));
        bounds = scene_bounds_union(bounds, scene_bounds_transform(model, matrix));
    }
    return count ? bounds : scene_bounds_transform(model, placement);
}

SceneBounds scene_tree_bounds(const OrrWorld *world, OrrEntity root) {
    SceneBounds bounds = SCENE_EMPTY_BOUNDS;
    for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
        const SceneShown *shown = orr_entity_get(world, each, SCENE_SHOWN);
        if (shown && shown->shown) {
            bounds = scene_bounds_union(bounds, scene_node_bounds(world, each));
        }
    }
    return bounds;
}

size_t scene_instancing_count(const SceneInstancing *instancing) {
    size_t count =
        BASE_MAX(orr_blob_size(instancing->translations), orr_blob_size(instancing->scales)) /
        sizeof(vec3);
    return BASE_MAX(count, orr_blob_size(instancing->rotations) / sizeof(vec4));
}

static void read_element(const OrrBlob *list, size_t index, void *element, size_t size) {
    if (index < orr_blob_size(list) / size) {
        memcpy(element, (const char *)orr_blob_data(list) + index * size, size);
    }
}

mat4s scene_instancing_matrix(const SceneInstancing *instancing, size_t index) {
    SceneTransform transform = SCENE_IDENTITY;
    read_element(instancing->translations, index, transform.translation, sizeof(vec3));
    read_element(instancing->rotations, index, transform.rotation, sizeof(vec4));
    read_element(instancing->scales, index, transform.scale, sizeof(vec3));
    return scene_transform_matrix(&transform);
}
