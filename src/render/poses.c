/// Joint matrices and morph weights, which vertex shaders apply.
#include "render/renderer.h"

#include "scene/animation.h"
#include "scene/transform.h"

#include <string.h>

void render_poses_init(Renderer *renderer) {
    renderer->poses.pool =
        render_pool_create(renderer->gpu, "rows of joint matrices", sizeof(vec4s),
                           gpu_info(renderer->gpu)->max_storage_size);
}

void render_poses_free(Renderer *renderer) {
    RenderPoses *poses = &renderer->poses;
    render_pool_destroy(&poses->pool);
    base_map_free(&poses->by_node);
    base_map_free(&poses->first_dependent);
    base_map_free(&poses->linked);
    base_array_free(&poses->dependents);
}

/// Links are never removed: one that has lapsed costs only a needless upload.
static void depend(RenderPoses *poses, OrrEntity node, OrrEntity on) {
    uint64_t link = (uint64_t)on.index << 32 | node.index;
    if (on.index && !base_map_find(&poses->linked, link)) {
        const uint64_t *first = base_map_find(&poses->first_dependent, on.index);
        base_array_push(&poses->dependents,
                        (RenderDependent){node.index, first ? (uint32_t)*first : 0});
        base_map_put(&poses->first_dependent, on.index, poses->dependents.count);
        base_map_put(&poses->linked, link, 1);
    }
}

void render_poses_queue_dependents(Renderer *renderer, uint32_t index) {
    const RenderPoses *poses = &renderer->poses;
    const uint64_t *first = base_map_find(&poses->first_dependent, index);
    for (size_t i = first ? *first : 0; i; i = poses->dependents.items[i - 1].next) {
        render_instances_queue(renderer, poses->dependents.items[i - 1].node);
    }
}

static Range held_by(const Renderer *renderer, uint32_t node) {
    if (!renderer->instances.nodes.items[node].posed) {
        return (Range){0};
    }
    uint64_t packed = *base_map_find(&renderer->poses.by_node, node);
    return (Range){packed >> 32, (uint32_t)packed};
}

void render_poses_drop(Renderer *renderer, uint32_t node) {
    Range range = held_by(renderer, node);
    if (range.size) {
        render_pool_give(&renderer->poses.pool, range);
        base_map_remove(&renderer->poses.by_node, node);
        renderer->instances.nodes.items[node].posed = false;
    }
}

static Range reserve(Renderer *renderer, uint32_t node, size_t size) {
    Range range = held_by(renderer, node);
    if (range.size != size) {
        render_poses_drop(renderer, node);
        range = render_pool_take(&renderer->poses.pool, size);
        if (range.size) {
            base_map_put(&renderer->poses.by_node, node, (uint64_t)range.start << 32 | range.size);
            renderer->instances.nodes.items[node].posed = true;
        }
    }
    return range;
}

/// A vertex is a blend of where each joint would put it, so it lies in the box that is returned.
static SceneBounds write_joints(Renderer *renderer, OrrEntity node, const SceneSkin *skin,
                                SceneBounds model_bounds, vec4s *rows) {
    mat4s placement = scene_world_matrix(renderer->world, node);
    const OrrEntity *joints = orr_blob_data(skin->joints);
    SceneBounds bounds = scene_bounds_transform(model_bounds, placement);
    for (size_t i = 0; i < scene_skin_joint_count(skin); i++) {
        mat4s matrix = scene_skin_matrix(renderer->world, skin, i, placement);
        render_matrix_rows(matrix, rows + 3 * i);
        bounds = scene_bounds_union(bounds, scene_bounds_transform(model_bounds, matrix));
        depend(&renderer->poses, node, joints[i]);
    }
    return bounds;
}

uint32_t render_poses_write(Renderer *renderer, OrrEntity node, const SceneMesh *mesh,
                            SceneBounds model_bounds) {
    const SceneSkin *skin = orr_entity_get(renderer->world, mesh->skin, SCENE_SKIN);
    size_t joint_count = skin ? scene_skin_joint_count(skin) : 0;
    size_t weight_count = orr_blob_size(mesh->weights) / sizeof(float);
    size_t size = 3 * joint_count + (weight_count + 3) / 4;
    depend(&renderer->poses, node, mesh->skin);
    Range range = reserve(renderer, node.index, size ? POSE_HEADER + size : 0);
    if (!range.size) {
        return SHADER_NONE;
    }
    vec4s *pose = render_pool_write(&renderer->poses.pool, range);
    SceneBounds box = {0};
    if (joint_count) {
        box = write_joints(renderer, node, skin, model_bounds, pose + POSE_HEADER);
        depend(&renderer->poses, node, mesh->model);
    }
    pose[0] = glms_vec4(glms_vec3_center(box.min, box.max), (float)joint_count);
    pose[1] =
        glms_vec4(glms_vec3_scale(glms_vec3_sub(box.max, box.min), 0.5f), (float)weight_count);
    if (weight_count) {
        memcpy(pose + POSE_HEADER + 3 * joint_count, orr_blob_data(mesh->weights),
               weight_count * sizeof(float));
    }
    return (uint32_t)range.start;
}
