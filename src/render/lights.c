/// Keeps a slot on the GPU for each shown light, and chooses the sun.
#include "render/renderer.h"

#include "scene/transform.h"

/// A light of unlimited range ends where it falls to this many lux, too little to show.
#define FAINTEST_LIGHT 0.002f

void render_lights_init(Renderer *renderer) {
    // Every cluster has a bit for each light.
    size_t most = gpu_info(renderer->gpu)->max_storage_size / CLUSTER_COUNT / 4 * 32;
    renderer->lights = (RenderLights){
        .pool = render_pool_create(renderer->gpu, "lights", sizeof(ShaderLight),
                                   most * sizeof(ShaderLight)),
        .sun_slot = SHADER_NONE,
    };
}

void render_lights_free(Renderer *renderer) {
    render_pool_destroy(&renderer->lights.pool);
    base_map_free(&renderer->lights.by_node);
    base_array_free(&renderer->lights.directional);
}

static ShaderLight describe(const SceneLight *light, mat4s placement) {
    vec3s color = {{light->color[0], light->color[1], light->color[2]}};
    color = glms_vec3_scale(color, fmaxf(light->intensity, 0));
    ShaderLight result = {
        .position = placement.col[3],
        .direction =
            glms_vec4(glms_vec3_normalize(glms_vec3_negate(glms_vec3(placement.col[2]))), 0),
        .color = glms_vec4(color, 1),
    };
    float reach = sqrtf(fmaxf(glms_vec3_max(color), 0) / FAINTEST_LIGHT);
    result.position.w = light->range > 0 ? light->range : reach;
    switch (light->type) {
    case SCENE_POINT:
        break;
    case SCENE_SPOT:
        result.direction.w = 1 / fmaxf(cosf(light->inner_angle) - cosf(light->outer_angle), 1e-3f);
        result.color.w = -cosf(light->outer_angle) * result.direction.w;
        break;
    case SCENE_DIRECTIONAL:
        result.position.w = -1;
        break;
    }
    return result;
}

static void forget_directional(RenderLights *lights, uint32_t index) {
    BASE_EACH (entity, &lights->directional) {
        if (entity->index == index) {
            *entity = base_array_pop(&lights->directional);
            lights->sun_stale = true;
            return;
        }
    }
}

void render_lights_update_node(Renderer *renderer, OrrEntity node, uint32_t index) {
    RenderLights *lights = &renderer->lights;
    const SceneLight *light = orr_entity_get(renderer->world, node, SCENE_LIGHT);
    const ScenePlacement *placement = light ? render_shown_placement(renderer->world, node) : NULL;
    const uint64_t *known = base_map_find(&lights->by_node, index);
    Range slot = known ? (Range){*known, 1} : render_pool_take(&lights->pool, placement ? 1 : 0);
    if (!slot.size) {
        return;
    }
    renderer->version++;
    forget_directional(lights, index);
    ShaderLight *stored = render_pool_write(&lights->pool, slot);
    if (!placement) {
        *stored = (ShaderLight){0};
        render_pool_give(&lights->pool, slot);
        base_map_remove(&lights->by_node, index);
        return;
    }
    *stored = describe(light, placement->matrix);
    base_map_put(&lights->by_node, index, slot.start);
    if (light->type == SCENE_DIRECTIONAL) {
        base_array_push(&lights->directional, node);
        lights->sun_stale = true;
    }
}

void render_lights_choose_sun(Renderer *renderer) {
    RenderLights *lights = &renderer->lights;
    if (!lights->sun_stale) {
        return;
    }
    OrrEntity first = ORR_NO_ENTITY;
    BASE_EACH (entity, &lights->directional) {
        if (!first.index || world_compare_order(renderer->world, *entity, first) < 0) {
            first = *entity;
        }
    }
    lights->sun_slot = SHADER_NONE;
    lights->sun_stale = false;
    if (first.index) {
        lights->sun_slot = (uint32_t)*base_map_find(&lights->by_node, first.index);
        lights->sun = describe(orr_entity_get(renderer->world, first, SCENE_LIGHT),
                               scene_world_matrix(renderer->world, first));
    }
}
