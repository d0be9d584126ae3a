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
    const RenderNode *known = &renderer->instances.nodes.items[index];
    base_array_reserve(&lights->casters, renderer->instances.nodes.count);
    while (lights->casters.count <= index) {
        base_array_push(&lights->casters, (RenderCaster){SCENE_EMPTY_BOUNDS});
    }
    RenderCaster *caster = &lights->casters.items[index];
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
