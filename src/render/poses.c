/// Joint matrices and morph weights. An update lists the nodes whose pose has changed, and then
/// works them all out at once, straight into the memory that goes to the GPU.
#include "render/renderer.h"

#include "base/blob.h"
#include "base/hash.h"
#include "base/math.h"
#include "base/profile.h"
#include "scene/animation.h"
#include "scene/transform.h"

#include <stdlib.h>
#include <string.h>

enum { POSES_A_JOB = 32 };

void render_poses_init(Renderer *renderer) {
    renderer->poses.pool =
        render_pool_create(renderer->gpu, "rows of joint matrices", sizeof(vec4s),
                           gpu_info(renderer->gpu)->max_storage_size);
    renderer->poses.first_dependent.tag = MEMORY_RENDER;
}

void render_poses_free(Renderer *renderer) {
    RenderPoses *poses = &renderer->poses;
    render_crowds_free(renderer);
    for (size_t i = 0; i < poses->by_node.capacity; i++) {
        if (poses->by_node.entries[i].key) {
            base_free((RenderPose *)(uintptr_t)poses->by_node.entries[i].value);
        }
    }
    render_pool_destroy(&poses->pool);
    base_map_free(&poses->by_node);
    base_map_free(&poses->linked);
    base_array_free(&poses->unsent);
    base_array_free(&poses->first_dependent);
    base_array_free(&poses->dependents);
}

/// Links are never removed: one that has lapsed costs only a needless upload.
static void depend(RenderPoses *poses, OrrEntity node, OrrEntity on) {
    uint64_t link = (uint64_t)on.index << 32 | node.index;
    if (on.index && !base_map_find(&poses->linked, link)) {
        IndexArray *firsts = &poses->first_dependent;
        base_array_resize(firsts, BASE_MAX(firsts->count, (size_t)on.index + 1));
        base_array_push(&poses->dependents, (RenderDependent){node.index, firsts->items[on.index]});
        firsts->items[on.index] = (uint32_t)poses->dependents.count;
        base_map_put(&poses->linked, link, 1);
    }
}

static void link_joints(RenderPoses *poses, RenderPose *pose, const SceneMesh *mesh,
                        const SceneSkin *skin) {
    uint64_t links = base_hash_mix(base_blob_hash(skin->joints) + mesh->model.index) | 1;
    if (pose->links != links) {
        pose->links = links;
        depend(poses, pose->node, mesh->model);
        const OrrEntity *joints = orr_blob_data(skin->joints);
        for (size_t i = 0; i < scene_skin_joint_count(skin); i++) {
            depend(poses, pose->node, joints[i]);
        }
    }
}

void render_poses_queue_dependents(Renderer *renderer, uint32_t index) {
    const RenderPoses *poses = &renderer->poses;
    size_t first = index < poses->first_dependent.count ? poses->first_dependent.items[index] : 0;
    for (size_t i = first; i; i = poses->dependents.items[i - 1].next) {
        render_instances_queue(renderer, poses->dependents.items[i - 1].node);
    }
}

static RenderPose *pose_of(const Renderer *renderer, uint32_t node) {
    return renderer->instances.nodes.items[node].posed
               ? (RenderPose *)(uintptr_t)*base_map_find(&renderer->poses.by_node, node)
               : NULL;
}

void render_poses_drop(Renderer *renderer, uint32_t node) {
    RenderPose *pose = pose_of(renderer, node);
    if (pose) {
        render_crowds_seat(renderer, pose, SHADER_NONE);
        render_pool_give(&renderer->poses.pool, pose->range);
        base_map_remove(&renderer->poses.by_node, node);
        renderer->instances.nodes.items[node].posed = false;
        base_free(pose);
    }
}

/// NULL if the size is zero, or there is no room.
static RenderPose *reserve(Renderer *renderer, uint32_t node, size_t size) {
    RenderPose *pose = pose_of(renderer, node);
    if (pose && pose->range.size == size) {
        return pose;
    }
    render_poses_drop(renderer, node);
    Range range = size ? render_pool_take(&renderer->poses.pool, size) : (Range){0};
    if (!range.size) {
        return NULL;
    }
    pose = BASE_NEW(MEMORY_RENDER, RenderPose);
    pose->range = range;
    base_map_put(&renderer->poses.by_node, node, (uintptr_t)pose);
    renderer->instances.nodes.items[node].posed = true;
    return pose;
}

uint32_t render_poses_write(Renderer *renderer, OrrEntity node, const SceneMesh *mesh) {
    const SceneSkin *skin = orr_entity_get(renderer->world, mesh->skin, SCENE_SKIN);
    size_t joint_count = skin ? scene_skin_joint_count(skin) : 0;
    size_t weight_count = orr_blob_size(mesh->weights) / sizeof(float);
    size_t size = 3 * joint_count + (weight_count + 3) / 4;
    depend(&renderer->poses, node, mesh->skin);
    RenderPose *pose = reserve(renderer, node.index, size ? POSE_HEADER + size : 0);
    if (!pose) {
        return SHADER_NONE;
    }
    const RenderNode *known = &renderer->instances.nodes.items[node.index];
    pose->node = node;
    render_crowds_seat(renderer, pose, joint_count ? known->model : SHADER_NONE);
    if (joint_count) {
        link_joints(&renderer->poses, pose, mesh, skin);
        base_array_push(&pose->crowd->moved, known->first_instance);
    }
    base_array_push(&renderer->poses.unsent, pose);
    return (uint32_t)pose->range.start;
}

static void include_reach(vec4s *low, vec4s *high, const SceneBounds *reach, mat4s *matrix) {
    if (reach->min.x > reach->max.x) {
        return;
    }
    vec4s center = matrix->col[3], extent = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        float least = reach->min.raw[axis], most = reach->max.raw[axis];
        vec4 length;
        glm_vec4_abs(matrix->raw[axis], length);
        glm_vec4_muladds(matrix->raw[axis], least / 2 + most / 2, center.raw);
        glm_vec4_muladds(length, most / 2 - least / 2, extent.raw);
    }
    // A NaN in the first argument gives way to the second.
    *low = glms_vec4_minv(glms_vec4_sub(center, extent), *low);
    *high = glms_vec4_maxv(glms_vec4_add(center, extent), *high);
}

/// A vertex is a blend of where its joints would put it, so it lies in the box that is returned.
static SceneBounds write_joints(const OrrWorld *world, const RenderPose *pose,
                                const SceneSkin *skin, vec4s *rows) {
    const RenderCrowd *crowd = pose->crowd;
    mat4s placement = scene_world_matrix(world, pose->node);
    vec4s low = glms_vec4_broadcast(FLT_MAX), high = glms_vec4_broadcast(-FLT_MAX);
    include_reach(&low, &high, &crowd->rest, &placement);
    size_t count = scene_skin_joint_count(skin);
    for (size_t i = 0; i < BASE_MAX(count, crowd->reaches.count); i++) {
        mat4s matrix = scene_skin_matrix(world, skin, i, placement);
        if (i < count) {
            render_matrix_rows(&matrix, rows + 3 * i);
        }
        if (i < crowd->reaches.count) {
            include_reach(&low, &high, &crowd->reaches.items[i], &matrix);
        }
    }
    SceneBounds bounds = {glms_vec3(low), glms_vec3(high)};
    bool is_finite = glms_vec3_isvalid(bounds.min) && glms_vec3_isvalid(bounds.max);
    return is_finite && !scene_bounds_empty(bounds) ? bounds : (SceneBounds){0};
}

static void work_out(void *user, size_t begin, size_t end) {
    const Renderer *renderer = user;
    for (size_t i = begin; i < end; i++) {
        RenderPose *pose = renderer->poses.unsent.items[i];
        const SceneMesh *mesh = orr_entity_get(renderer->world, pose->node, SCENE_MESH);
        const SceneSkin *skin = orr_entity_get(renderer->world, mesh->skin, SCENE_SKIN);
        size_t joint_count = pose->crowd ? scene_skin_joint_count(skin) : 0;
        size_t weight_count = orr_blob_size(mesh->weights) / sizeof(float);
        vec4s *out = pose->staged;
        SceneBounds box = pose->crowd ? write_joints(renderer->world, pose, skin, out + POSE_HEADER)
                                      : (SceneBounds){0};
        pose->bounds = box;
        out[0] = glms_vec4(glms_vec3_center(box.min, box.max), (float)joint_count);
        out[1] =
            glms_vec4(glms_vec3_scale(glms_vec3_sub(box.max, box.min), 0.5f), (float)weight_count);
        out[2] = (vec4s){.x = (float)pose->seat};
        if (weight_count) {
            memcpy(out + POSE_HEADER + 3 * joint_count, orr_blob_data(mesh->weights),
                   weight_count * sizeof(float));
        }
    }
}

static int by_place(const void *left, const void *right) {
    size_t a = (*(RenderPose *const *)left)->range.start;
    size_t b = (*(RenderPose *const *)right)->range.start;
    return (a > b) - (a < b);
}

/// Neighbours in the pool share one copy.
static void stage(RenderPoses *poses) {
    RenderPose **unsent = poses->unsent.items;
    qsort((void *)unsent, poses->unsent.count, sizeof(RenderPose *), by_place);
    for (size_t first = 0, end = 0; first < poses->unsent.count; first = end) {
        Range run = {unsent[first]->range.start, 0};
        while (end < poses->unsent.count && unsent[end]->range.start == run.start + run.size) {
            run.size += unsent[end++]->range.size;
        }
        vec4s *rows = render_pool_write(&poses->pool, run);
        for (size_t i = first; i < end; i++) {
            unsent[i]->staged = rows + (unsent[i]->range.start - run.start);
        }
    }
}

void render_poses_send(Renderer *renderer) {
    RenderPoses *poses = &renderer->poses;
    if (!poses->unsent.count) {
        return;
    }
    Zone zone = base_zone_begin("poses");
    BASE_EACH (crowd, &poses->crowds) {
        if ((*crowd)->moved.count) {
            render_crowd_measure(renderer, *crowd);
        }
    }
    stage(poses);
    base_jobs_for(renderer->device->jobs, poses->unsent.count, POSES_A_JOB, work_out, renderer);
    BASE_EACH (pose, &poses->unsent) {
        render_casters_update_pose(renderer, *pose);
    }
    poses->unsent.count = 0;
    base_zone_end(zone);
}
