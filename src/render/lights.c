/// Keeps a list of the shown lights, and chooses the sun.
#include "base/math.h"
#include "render/renderer.h"
#include "scene/level.h"

/// A light of unlimited range ends where it falls to this many lux, too little to show.
#define FAINTEST_LIGHT 0.002f

void render_lights_init(Renderer *renderer) {
    const WorldWatchDesc watched = {{SCENE_DOCUMENT, SCENE_SKY, SCENE_FOG, SCENE_SHADOWS,
                                     SCENE_AMBIENT_OCCLUSION, SCENE_LIGHT_SHADOW,
                                     SCENE_REFLECTION_PROBE, SCENE_ZONE}};
    renderer->lights = (RenderLights){
        .watch = world_watch_create(renderer->world, &watched),
        .all.tag = MEMORY_RENDER,
        .casters.tag = MEMORY_RENDER,
        .holders_stale = true,
    };
    render_surroundings_update(renderer);
}

void render_lights_free(Renderer *renderer) {
    RenderLights *lights = &renderer->lights;
    world_watch_destroy(lights->watch);
    render_sky_free(&lights->sky);
    base_array_free(&lights->all);
    base_map_free(&lights->by_node);
    base_map_free(&lights->holders);
    base_array_free(&lights->probes);
    base_array_free(&lights->casters);
    base_array_free(&lights->shapes);
    base_array_free(&lights->caster_changes.ring);
    base_array_free(&lights->lamp_changes.ring);
}

static ShaderLamp describe(const SceneLight *light, mat4s placement) {
    vec3s color = {{light->color[0], light->color[1], light->color[2]}};
    color = glms_vec3_scale(color, fmaxf(light->intensity, 0));
    vec3s direction = glms_vec3_normalize(glms_vec3_negate(glms_vec3(placement.col[2])));
    ShaderLamp lamp = {
        .position = placement.col[3],
        // A node that is scaled to nothing faces no way.
        .direction = glms_vec3_norm2(direction) > 0 ? glms_vec4(direction, 0) : (vec4s){.z = -1},
        .color = glms_vec4(color, 1),
    };
    float reach = sqrtf(fmaxf(glms_vec3_max(color), 0) / FAINTEST_LIGHT);
    lamp.position.w = light->range > 0 ? light->range : reach;
    switch (light->type) {
    case SCENE_POINT:
        break;
    case SCENE_SPOT:
        lamp.direction.w = 1 / fmaxf(cosf(light->inner_angle) - cosf(light->outer_angle), 1e-3f);
        lamp.color.w = -cosf(light->outer_angle) * lamp.direction.w;
        break;
    case SCENE_DIRECTIONAL:
        lamp.position.w = -1;
        break;
    }
    return lamp;
}

/// A light has appeared or gone. One that changes does both.
static void note_change(Renderer *renderer, const ShaderLamp *lamp) {
    vec3s center = glms_vec3(lamp->position);
    float range = lamp->position.w;
    SceneBounds reach = {glms_vec3_subs(center, range), glms_vec3_adds(center, range)};
    render_changes_note(&renderer->lights.lamp_changes, SCENE_EMPTY_BOUNDS,
                        range < 0 ? RENDER_EVERYWHERE : reach);
    renderer->lights.sun_stale |= range < 0;
    renderer->version++;
}

static void remove_light(RenderLights *lights, size_t place) {
    base_map_put(&lights->by_node, base_array_last(&lights->all).node.index, place);
    base_map_remove(&lights->by_node, lights->all.items[place].node.index);
    lights->all.items[place] = base_array_last(&lights->all);
    lights->all.count--;
}

static void update_light(Renderer *renderer, OrrEntity node, uint32_t index) {
    const OrrWorld *world = renderer->world;
    RenderLights *lights = &renderer->lights;
    const SceneLight *light = orr_entity_get(world, node, SCENE_LIGHT);
    const ScenePlacement *placement = light ? render_shown_placement(world, node) : NULL;
    const uint64_t *known = base_map_find(&lights->by_node, index);
    size_t place = known ? *known : lights->all.count;
    if (known) {
        note_change(renderer, &lights->all.items[place].lamp);
    }
    if (known && !placement) {
        remove_light(lights, place);
    }
    if (!placement) {
        return;
    }
    if (!known) {
        base_array_resize(&lights->all, place + 1);
        base_map_put(&lights->by_node, index, place);
    }
    const SceneLightShadow *own = orr_entity_get(world, node, SCENE_LIGHT_SHADOW);
    const SceneLightShadow *usual =
        orr_registry_get(orr_world_registry(world), SCENE_LIGHT_SHADOW)->defaults;
    lights->all.items[place] =
        (RenderLight){node, describe(light, placement->matrix), own ? *own : *usual, own != NULL};
    note_change(renderer, &lights->all.items[place].lamp);
}

void render_lights_update_node(Renderer *renderer, OrrEntity node, uint32_t index) {
    renderer->lights.holders_stale |= base_map_find(&renderer->lights.holders, index) != NULL;
    update_light(renderer, node, index);
    render_casters_update_node(renderer, node, index);
}

static void choose_sun(Renderer *renderer) {
    RenderLights *lights = &renderer->lights;
    lights->sun = ORR_NO_ENTITY;
    lights->sun_stale = false;
    BASE_EACH (light, &lights->all) {
        if (light->lamp.position.w < 0 &&
            (!lights->sun.index ||
             world_compare_order(renderer->world, light->node, lights->sun) < 0)) {
            lights->sun = light->node;
        }
    }
}

const RenderLight *render_lights_sun(const RenderLights *lights) {
    return lights->sun.index
               ? &lights->all.items[*base_map_find(&lights->by_node, lights->sun.index)]
               : NULL;
}

void render_lights_update(Renderer *renderer, bool geometry_changed, bool surfaces_changed) {
    RenderLights *lights = &renderer->lights;
    WorldMarks marks = world_watch_take(lights->watch);
    for (size_t i = 0; i < marks.count; i++) {
        uint32_t index = marks.indices[i];
        update_light(renderer, world_entity_at(renderer->world, index), index);
        base_map_put(&lights->holders, index, 1);
        render_moves_forget(renderer, index);
        lights->holders_stale = true;
    }
    if (lights->sun_stale) {
        choose_sun(renderer);
    }
    if (geometry_changed) {
        render_casters_update_geometry(renderer);
    }
    if (surfaces_changed) {
        lights->surface_version++;
        render_casters_update_surfaces(renderer);
    }
    render_surroundings_update(renderer);
    renderer->version += render_sky_update(renderer) || lights->unfinished;
    lights->unfinished = false;
}

bool render_lights_are_loading(const Renderer *renderer) {
    const RenderSky *sky = &renderer->lights.sky;
    return renderer->lights.unfinished ||
           (sky->file && orr_asset_state(sky->file) == ORR_ASSET_LOADING);
}

void render_lights_wait(Renderer *renderer) {
    if (renderer->lights.sky.file) {
        orr_asset_wait(renderer->lights.sky.file);
    }
}
