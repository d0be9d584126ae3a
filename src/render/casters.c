/// Notes where meshes have changed, so that shadows elsewhere need not be drawn again.
#include "render/renderer.h"

#include "base/hash.h"
#include "scene/transform.h"

static SceneBounds bounds_of(const Renderer *renderer, OrrEntity entity, const RenderNode *node,
                             const SceneBounds *pose_bounds) {
    if (!node->instance_count) {
        return SCENE_EMPTY_BOUNDS;
    }
    const RenderModel *model = &renderer->models.slots.items[node->model];
    if (node->posed) {
        BASE_EACH (part, &model->parts) {
            if (part->box.flags & PART_MORPHED) {
                return RENDER_EVERYWHERE; // Weights are unbounded.
            }
        }
    }
    return pose_bounds ? *pose_bounds
           : orr_entity_get(renderer->world, entity, SCENE_INSTANCING)
               ? scene_node_bounds(renderer->world, entity)
               : scene_bounds_transform(model->bounds, scene_world_matrix(renderer->world, entity));
}

static void note(Renderer *renderer, OrrEntity node, uint32_t index,
                 const SceneBounds *pose_bounds) {
    RenderLights *lights = &renderer->lights;
    base_array_reserve(&lights->node_bounds, renderer->instances.nodes.count);
    while (lights->node_bounds.count <= index) {
        base_array_push(&lights->node_bounds, SCENE_EMPTY_BOUNDS);
    }
    SceneBounds bounds =
        bounds_of(renderer, node, &renderer->instances.nodes.items[index], pose_bounds);
    render_changes_note(&lights->caster_changes, lights->node_bounds.items[index], bounds);
    lights->node_bounds.items[index] = bounds;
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
