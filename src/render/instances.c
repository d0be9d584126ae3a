/// Keeps an instance on the GPU for each shown mesh, by patching those of the marked nodes.
#include "base/math.h"
#include "render/renderer.h"

GPU_DECLARE_SHADER(instances_comp);

#define PATCHES_AT_ONCE 16384

void render_instances_init(Renderer *renderer) {
    const WorldWatchDesc watched = {{SCENE_SHOWN, SCENE_MESH, SCENE_INSTANCING, SCENE_LOCKED,
                                     SCENE_LIGHT, SCENE_SKIN, SCENE_TINT, SCENE_DECAL, SCENE_WATER,
                                     SCENE_BILLBOARD, SCENE_PARTICLES, SCENE_TILE}};
    renderer->instances = (RenderInstances){
        .watch = world_watch_create(renderer->world, &watched),
        .nodes.tag = MEMORY_RENDER,
        .pool = render_pool_create(renderer->gpu, "instances", sizeof(ShaderInstance),
                                   gpu_info(renderer->gpu)->max_storage_size),
    };
}

void render_instances_free(Renderer *renderer) {
    RenderInstances *instances = &renderer->instances;
    world_watch_destroy(instances->watch);
    render_pool_destroy(&instances->pool);
    base_array_free(&instances->nodes);
    base_array_free(&instances->queue);
    base_array_free(&instances->highlighted);
    base_array_free(&instances->spare_slots);
    base_array_free(&instances->released);
    base_array_free(&instances->patch_slots);
    base_array_free(&instances->patches);
}

void render_instances_scatter(Renderer *renderer, GpuShader shader, GpuSlice slots, GpuSlice values,
                              uint32_t count) {
    Gpu *gpu = renderer->gpu;
    GpuBuffer instances = renderer->instances.pool.buffer;
    gpu_use(gpu, &(GpuUse){GPU_WRITE, instances}, 1);
    gpu_pass_begin(gpu, &(GpuPassDesc){"patch"});
    render_set_pipeline(renderer->device, &(GpuPipelineDesc){.compute = shader});
    gpu_set_constants(gpu, &count, sizeof count);
    gpu_set_buffer(gpu, BIND_INSTANCES, (GpuSlice){instances});
    gpu_set_buffer(gpu, BIND_PATCH_SLOTS, slots);
    gpu_set_buffer(gpu, BIND_PATCHES, values);
    render_dispatch(gpu, count);
    gpu_pass_end(gpu);
    gpu_limit_backlog(gpu);
    renderer->version++;
}

static void send_patches(Renderer *renderer) {
    Gpu *gpu = renderer->gpu;
    RenderInstances *instances = &renderer->instances;
    uint32_t count = (uint32_t)instances->patches.count;
    if (!count) {
        return;
    }
    GpuSlice slots =
        gpu_transient_copy(gpu, instances->patch_slots.items, count * sizeof(uint32_t));
    GpuSlice values =
        gpu_transient_copy(gpu, instances->patches.items, count * sizeof(ShaderInstance));
    render_instances_scatter(renderer, GPU_SHADER(instances_comp), slots, values, count);
    instances->patches.count = instances->patch_slots.count = 0;
}

static void patch(Renderer *renderer, size_t slot, const ShaderInstance *instance) {
    base_array_push(&renderer->instances.patch_slots, (uint32_t)slot);
    base_array_push(&renderer->instances.patches, *instance);
    if (renderer->instances.patches.count == PATCHES_AT_ONCE) {
        send_patches(renderer);
    }
}

/// Gives the node that many slots. Patches run in no order, so old slots rest for this update.
static void resize(Renderer *renderer, RenderNode *node, size_t count) {
    RenderInstances *instances = &renderer->instances;
    if (count == node->instance_count) {
        return;
    }
    for (size_t i = 0; i < node->instance_count; i++) {
        patch(renderer, node->first_instance + i, &(ShaderInstance){.model = SHADER_NONE});
    }
    if (node->instance_count) {
        base_array_push(&instances->released, (Range){node->first_instance, node->instance_count});
    }
    Range slots = count == 1 && instances->spare_slots.count
                      ? (Range){base_array_pop(&instances->spare_slots), 1}
                      : render_pool_take(&instances->pool, count);
    node->first_instance = (uint32_t)slots.start;
    node->instance_count = (uint32_t)slots.size;
}

static void leave_model(Renderer *renderer, RenderNode *node) {
    RenderNode *nodes = renderer->instances.nodes.items;
    RenderModel *model = &renderer->models.slots.items[node->model];
    render_models_count(renderer, model, -1);
    model->instances[0] -= node->instance_count - node->mirrored_count;
    model->instances[1] -= node->mirrored_count;
    render_models_count(renderer, model, 1);
    *(node->previous ? &nodes[node->previous].next : &model->first_node) = node->next;
    if (node->next) {
        nodes[node->next].previous = node->previous;
    }
}

static void join_model(Renderer *renderer, uint32_t index) {
    RenderNode *nodes = renderer->instances.nodes.items;
    RenderNode *node = &nodes[index];
    RenderModel *model = &renderer->models.slots.items[node->model];
    render_models_count(renderer, model, -1);
    model->instances[0] += node->instance_count - node->mirrored_count;
    model->instances[1] += node->mirrored_count;
    render_models_count(renderer, model, 1);
    renderer->batches.stale |=
        model->instances[0] > model->room[0] || model->instances[1] > model->room[1];
    node->previous = 0;
    node->next = model->first_node;
    if (node->next) {
        nodes[node->next].previous = index;
    }
    model->first_node = index;
}

mat4s render_instance_matrix(mat4s placement, const SceneInstancing *instancing, size_t element) {
    return instancing ? glms_mat4_mul(placement, scene_instancing_matrix(instancing, element))
                      : placement;
}

/// `instance` has its model, entity and pose, and any flags that aren't the node's own doing.
static void write_instances(Renderer *renderer, OrrEntity entity, ShaderInstance instance,
                            mat4s placement, const SceneInstancing *instancing) {
    static const uint32_t highlight_flags[] = {
        [RENDER_SELECTED] = INSTANCE_HIGHLIGHTED,
        [RENDER_ACTIVE] = INSTANCE_HIGHLIGHTED | INSTANCE_ACTIVE,
    };
    RenderNode *node = &renderer->instances.nodes.items[entity.index];
    node->mirrored_count = 0;
    uint32_t flags = instance.flags | highlight_flags[node->highlight] |
                     (orr_entity_get(renderer->world, entity, SCENE_LOCKED) ? INSTANCE_LOCKED : 0);
    const SceneTint *tint = orr_entity_get(renderer->world, entity, SCENE_TINT);
    for (size_t i = 0; i < node->instance_count; i++) {
        mat4s matrix = render_instance_matrix(placement, instancing, i);
        bool mirrored = render_matrix_mirrors(&matrix);
        render_matrix_rows(&matrix, instance.rows);
        instance.flags =
            flags | (mirrored ? INSTANCE_MIRRORED : 0) | (tint ? render_tint_flags(tint, i) : 0);
        node->mirrored_count += mirrored;
        patch(renderer, node->first_instance + i, &instance);
    }
    join_model(renderer, entity.index);
}

static void store_highlight(RenderInstances *instances, RenderNode *node,
                            RenderHighlight highlight) {
    instances->highlight_count -= node->highlight != RENDER_PLAIN;
    instances->highlight_count += highlight != RENDER_PLAIN;
    node->highlight = (uint8_t)highlight;
}

static void update_node(Renderer *renderer, uint32_t index) {
    const OrrWorld *world = renderer->world;
    RenderNode *node = &renderer->instances.nodes.items[index];
    OrrEntity entity = world_entity_at(world, index);
    if (!entity.index || entity.generation != node->generation) {
        store_highlight(&renderer->instances, node, RENDER_PLAIN);
    }
    node->queued = false;

    const SceneMesh *mesh = orr_entity_get(world, entity, SCENE_MESH);
    const SceneInstancing *instancing = orr_entity_get(world, entity, SCENE_INSTANCING);
    if (node->instance_count) {
        leave_model(renderer, node);
    }
    ShaderInstance instance = {.entity = index};
    bool is_tile = render_terrains_update_node(renderer, entity, index, &instance);
    const ScenePlacement *placement =
        is_tile || (mesh && mesh->model.index) ? render_shown_placement(world, entity) : NULL;
    resize(renderer, node, !placement ? 0 : instancing ? scene_instancing_count(instancing) : 1);
    if (placement && node->instance_count) {
        node->model = is_tile ? instance.model : render_models_find(renderer, mesh->model);
        instance.model = node->model;
        instance.pose = is_tile ? instance.pose : render_poses_write(renderer, entity, mesh);
        write_instances(renderer, entity, instance, placement->matrix, instancing);
    }
    if (is_tile || !node->instance_count) {
        render_poses_drop(renderer, index);
    }
    render_lights_update_node(renderer, entity, index);
    render_decals_update_node(renderer, entity, index);
    render_effects_update_node(renderer, entity, index);
    render_moves_classify(renderer, entity);
}

void render_instances_queue(Renderer *renderer, uint32_t index) {
    RenderInstances *instances = &renderer->instances;
    if (index >= instances->nodes.count) {
        base_array_resize(&instances->nodes,
                          BASE_MAX(world_index_limit(renderer->world), index + 1));
    }
    if (!instances->nodes.items[index].queued) {
        instances->nodes.items[index].queued = true;
        base_array_push(&instances->queue, index);
        render_moves_forget(renderer, index);
    }
}

void render_instances_update(Renderer *renderer) {
    RenderInstances *instances = &renderer->instances;
    WorldMarks marks = world_watch_take(instances->watch);
    for (size_t i = 0; i < marks.count; i++) {
        render_instances_queue(renderer, marks.indices[i]);
        render_poses_queue_dependents(renderer, marks.indices[i]);
    }
    render_moves_update(renderer);
    BASE_EACH (index, &instances->queue) {
        update_node(renderer, *index);
    }
    instances->queue.count = 0;
    send_patches(renderer);

    BASE_EACH (slots, &instances->released) {
        if (slots->size == 1) {
            base_array_push(&instances->spare_slots, (uint32_t)slots->start);
        } else {
            render_pool_give(&instances->pool, *slots);
        }
    }
    instances->released.count = 0;
}

void render_set_highlight(Renderer *renderer, OrrEntity node, RenderHighlight highlight) {
    if (!orr_entity_alive(renderer->world, node)) {
        return;
    }
    RenderInstances *instances = &renderer->instances;
    RenderNode *known =
        node.index < instances->nodes.count ? &instances->nodes.items[node.index] : NULL;
    if (known && known->highlight == highlight && known->generation == node.generation) {
        return;
    }
    render_instances_queue(renderer, node.index);
    known = &instances->nodes.items[node.index];
    known->generation = node.generation;
    store_highlight(instances, known, highlight);
    if (!known->listed) {
        known->listed = true;
        base_array_push(&instances->highlighted, node.index);
    }
}

void render_clear_highlights(Renderer *renderer) {
    RenderInstances *instances = &renderer->instances;
    BASE_EACH (index, &instances->highlighted) {
        RenderNode *node = &instances->nodes.items[*index];
        if (node->highlight != RENDER_PLAIN) {
            store_highlight(instances, node, RENDER_PLAIN);
            render_instances_queue(renderer, *index);
        }
        node->listed = false;
    }
    instances->highlighted.count = 0;
}
