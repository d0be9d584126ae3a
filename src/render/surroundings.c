/// Finds the sky, fog, shadow and occlusion settings that are in force, and lists the probes.
#include "render/frame.h"

#include "base/math.h"
#include "scene/level.h"
#include "scene/library.h"

#include <string.h>

enum { SETTING_COUNT = SCENE_AMBIENT_OCCLUSION - SCENE_SKY + 1 };

static RenderProbe describe_probe(OrrEntity node, const SceneReflectionProbe *settings,
                                  mat4s matrix) {
    RenderProbe probe = {
        .node = node,
        .settings = *settings,
        .placement = render_camera_resolve((RenderCamera){matrix}).placement,
    };
    for (size_t axis = 0; axis < 3; axis++) {
        float scale = glms_vec3_norm(glms_vec3(matrix.col[axis]));
        probe.half_size.raw[axis] = fmaxf(settings->size[axis] * scale / 2, 1e-3f);
    }
    vec3s reach = glms_vec3_adds(probe.half_size, settings->blend);
    probe.bounds =
        scene_bounds_transform((SceneBounds){glms_vec3_negate(reach), reach}, probe.placement);
    return probe;
}

/// Lets an entity compete to be the `first` with each setting. Returns whether it has anything.
static bool consider(Renderer *renderer, OrrEntity entity, OrrEntity first[SETTING_COUNT]) {
    const OrrWorld *world = renderer->world;
    const ScenePlacement *placement = render_shown_placement(world, entity);
    const SceneReflectionProbe *probe = orr_entity_get(world, entity, SCENE_REFLECTION_PROBE);
    if (probe && placement) {
        base_array_push(&renderer->lights.probes, describe_probe(entity, probe, placement->matrix));
    }
    bool has_any = probe;
    // A game blends the settings of zones, and puts the result on the root.
    bool counts = placement ? !orr_entity_get(world, entity, SCENE_ZONE)
                            : orr_entity_equal(entity, scene_active(world)) ||
                                  orr_entity_equal(entity, scene_root(world));
    for (uint32_t i = 0; i < SETTING_COUNT; i++) {
        if (orr_entity_get(world, entity, SCENE_SKY + i)) {
            has_any = true;
            if (counts && (!first[i].index || world_compare_order(world, entity, first[i]) < 0)) {
                first[i] = entity;
            }
        }
    }
    return has_any;
}

/// Returns whether the setting is the holder's, and not the defaults.
static bool read_setting(const OrrWorld *world, const OrrEntity first[SETTING_COUNT],
                         OrrComponent component, void *value) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), component);
    const void *own = orr_entity_get(world, first[component - SCENE_SKY], component);
    memcpy(value, own ? own : desc->defaults, desc->size);
    return own;
}

void render_surroundings_update(Renderer *renderer) {
    const OrrWorld *world = renderer->world;
    RenderLights *lights = &renderer->lights;
    if (!lights->holders_stale) {
        return;
    }
    OrrEntity first[SETTING_COUNT] = {0};
    Map holders = {0};
    lights->probes.count = 0;
    for (size_t i = 0; i < lights->holders.capacity; i++) {
        uint32_t index = (uint32_t)lights->holders.entries[i].key;
        if (index && consider(renderer, world_entity_at(world, index), first)) {
            base_map_put(&holders, index, 1);
        }
    }
    base_map_free(&lights->holders);
    lights->holders = holders;
    lights->holders_stale = false;

    RenderSurroundings *settings = &lights->surroundings;
    read_setting(world, first, SCENE_SHADOWS, &settings->shadows);
    if (!read_setting(world, first, SCENE_SKY, &settings->sky)) {
        settings->sky.kind = SCENE_SKY_STUDIO;
    }
    if (!read_setting(world, first, SCENE_FOG, &settings->fog)) {
        settings->fog.density = 0;
    }
    if (!read_setting(world, first, SCENE_AMBIENT_OCCLUSION, &settings->occlusion)) {
        settings->occlusion.strength = 0;
    }
    renderer->version++;
}
