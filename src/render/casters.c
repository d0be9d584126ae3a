/// Notes where meshes have changed, so that shadows elsewhere need not be drawn again.
#include "render/renderer.h"

#include "base/blob.h"
#include "base/hash.h"
#include "base/math.h"
#include "scene/transform.h"

static const OrrBlob *weights_of(const Renderer *renderer, const RenderModel *model) {
    const SceneModel *source = orr_entity_get(renderer->world, model->entity, SCENE_MODEL);
    return source ? source->weights : NULL;
}

/// A hash of all that decides the bounds of the model's nodes.
static uint64_t shape_key(const Renderer *renderer, const RenderModel *model) {
    uint64_t key = base_hash(&model->bounds, sizeof model->bounds, 0);
    BASE_EACH (part, &model->parts) {
        if (part->source.morph_positions) {
            key = base_hash_mix(key + base_blob_hash(part->source.morph_positions) +
                                base_blob_hash(weights_of(renderer, model)));
        }
    }
    return key;
}

static RenderCasterShape shape_of(const Renderer *renderer, const RenderModel *model) {
    RenderCasterShape shape = {shape_key(renderer, model)};
    BASE_EACH (part, &model->parts) {
        const vec3s *offsets = orr_blob_data(part->source.morph_positions);
        for (size_t i = 0; i < orr_blob_size(part->source.morph_positions) / sizeof *offsets; i++) {
            shape.morph_reach = fmaxf(shape.morph_reach, glms_vec3_norm(offsets[i]));
        }
    }
    return shape;
}

static void measure_new_models(Renderer *renderer) {
    RenderLights *lights = &renderer->lights;
    for (size_t slot = lights->shapes.count; slot < renderer->models.slots.count; slot++) {
        base_array_push(&lights->shapes, shape_of(renderer, &renderer->models.slots.items[slot]));
    }
}

/// Allows for every morph target pulling its farthest vertex the same way.
static SceneBounds with_morphs(const Renderer *renderer, OrrEntity entity, uint32_t slot,
                               SceneBounds bounds) {
    const RenderModel *model = &renderer->models.slots.items[slot];
    const SceneMesh *mesh = orr_entity_get(renderer->world, entity, SCENE_MESH);
    const OrrBlob *list = mesh->weights ? mesh->weights : weights_of(renderer, model);
    const float *weights = orr_blob_data(list);
    float reach = 0;
    for (size_t i = 0; i < orr_blob_size(list) / sizeof *weights; i++) {
        reach += fabsf(weights[i]) * renderer->lights.shapes.items[slot].morph_reach;
    }
    // Joints and instancing may scale it too, which shows only in how the box has grown.
    float scale = glms_vec3_distance(bounds.min, bounds.max) /
                  fmaxf(glms_vec3_distance(model->bounds.min, model->bounds.max), 1e-20f);
    scale = fmaxf(
        scale, glms_vec3_max(glms_decompose_scalev(scene_world_matrix(renderer->world, entity))));
    reach = fminf(reach * scale, RENDER_EVERYWHERE.max.x);
    return (SceneBounds){glms_vec3_subs(bounds.min, reach), glms_vec3_adds(bounds.max, reach)};
}

/// `pose_bounds` spares going through the joints again, unless it is NULL.
static SceneBounds bounds_of(const Renderer *renderer, OrrEntity entity, const RenderNode *node,
                             const SceneBounds *pose_bounds) {
    if (!node->instance_count) {
        return SCENE_EMPTY_BOUNDS;
    }
    const OrrWorld *world = renderer->world;
    SceneBounds rest = renderer->models.slots.items[node->model].bounds;
    SceneBounds bounds = pose_bounds ? *pose_bounds
                         : node->posed || orr_entity_get(world, entity, SCENE_INSTANCING) ||
                                 scene_tile(world, entity)
                             ? scene_node_bounds(world, entity)
                             : scene_bounds_transform(rest, scene_world_matrix(world, entity));
    return renderer->lights.shapes.items[node->model].morph_reach > 0
               ? with_morphs(renderer, entity, node->model, bounds)
               : bounds;
}

static void note(Renderer *renderer, OrrEntity node, uint32_t index,
                 const SceneBounds *pose_bounds) {
    RenderLights *lights = &renderer->lights;
    const RenderNode *known = &renderer->instances.nodes.items[index];
    measure_new_models(renderer);
    base_array_reserve(&lights->casters, renderer->instances.nodes.count);
    while (lights->casters.count <= index) {
        base_array_push(&lights->casters, (RenderCaster){SCENE_EMPTY_BOUNDS});
    }
    RenderCaster *caster = &lights->casters.items[index];
    if (!known->instance_count && scene_bounds_empty(caster->bounds)) {
        return;
    }
    RenderMover *mover = &renderer->moves.movers.items[index];
    if (mover->unmeasured) {
        mover->unmeasured = false;
        caster->bounds = RENDER_EVERYWHERE;
    }
    mat4s matrix = scene_world_matrix(renderer->world, node);
    RenderCaster now = {bounds_of(renderer, node, known, pose_bounds),
                        (uint16_t)base_hash(&matrix, sizeof matrix, known->model),
                        known->highlight};
    // Selecting a node brings it here too, and is no reason to draw a probe again.
    bool only_highlighted = now.highlight != caster->highlight && now.hash == caster->hash &&
                            !known->posed && known->instance_count == 1 &&
                            !scene_bounds_empty(caster->bounds);
    if (!only_highlighted) {
        render_changes_note(&lights->caster_changes, caster->bounds, now.bounds);
    }
    *caster = now;
}

void render_casters_update_node(Renderer *renderer, OrrEntity node, uint32_t index) {
    if (!renderer->instances.nodes.items[index].posed) {
        note(renderer, node, index, NULL);
    }
}

void render_casters_update_pose(Renderer *renderer, const RenderPose *pose) {
    bool is_whole = pose->crowd && !orr_entity_get(renderer->world, pose->node, SCENE_INSTANCING);
    note(renderer, pose->node, pose->node.index, is_whole ? &pose->bounds : NULL);
}

void render_casters_update_geometry(Renderer *renderer) {
    RenderLights *lights = &renderer->lights;
    measure_new_models(renderer);
    for (size_t slot = 0; slot < lights->shapes.count; slot++) {
        const RenderModel *model = &renderer->models.slots.items[slot];
        if (lights->shapes.items[slot].key == shape_key(renderer, model)) {
            continue;
        }
        lights->shapes.items[slot] = shape_of(renderer, model);
        for (uint32_t index = model->first_node; index;
             index = renderer->instances.nodes.items[index].next) {
            note(renderer, world_entity_at(renderer->world, index), index, NULL);
        }
    }
    render_changes_note(&lights->caster_changes, SCENE_EMPTY_BOUNDS, RENDER_EVERYWHERE);
}

void render_casters_update_surfaces(Renderer *renderer) {
    uint64_t hash = 0;
    BASE_EACH (batch, &renderer->batches.all) {
        const RenderSurface *surface = &batch->surface;
        hash =
            base_hash_mix(hash + 2 * (uint64_t)surface->alpha_mode + surface->lets_light_through);
        if (surface->alpha_mode != SCENE_OPAQUE) {
            hash = base_hash(&surface->values, offsetof(ShaderMaterial, uv_rows[2]), hash);
            hash = base_hash(&surface->slots[0].texture, sizeof(GpuTexture), hash);
            hash = base_hash(&surface->slots[0].sampler, sizeof(GpuSampler), hash);
        }
    }
    RenderLights *lights = &renderer->lights;
    if (hash != lights->coverage_hash) {
        lights->coverage_hash = hash;
        render_changes_note(&lights->caster_changes, SCENE_EMPTY_BOUNDS, RENDER_EVERYWHERE);
    }
}
