/// From the materials of a terrain's layers to the one surface that blends them.
#include "base/math.h"
#include "render/renderer.h"

/// Gives the next slot to a layer's map. Returns false if slots have run out.
static bool take_map(RenderSurface *surface, uint32_t as, const RenderSurface *layer, uint32_t map,
                     float repeat) {
    size_t slot = (size_t)__builtin_popcount(surface->maps);
    if (!(layer->maps & MAP_BIT(map)) || slot == SLOT_COUNT) {
        return !(layer->maps & MAP_BIT(map));
    }
    size_t from = render_surface_slot(layer, map);
    surface->maps |= MAP_BIT(as);
    surface->slots[slot] = layer->slots[from];
    for (size_t i = 0; i < 2; i++) {
        vec4s row = layer->values.uv_rows[2 * from + i];
        surface->values.uv_rows[2 * slot + i] = (vec4s){{row.x / repeat, row.y / repeat, row.z}};
    }
    return true;
}

RenderSurface render_terrain_resolve(Renderer *renderer, OrrEntity terrain) {
    static const uint32_t maps[][2] = {{MAP_BASE_COLOR, MAP_LAYER_COLOR},
                                       {MAP_NORMAL, MAP_LAYER_NORMAL},
                                       {MAP_METALLIC_ROUGHNESS, MAP_LAYER_METALLIC_ROUGHNESS}};
    const SceneTerrain *source = orr_entity_get(renderer->world, terrain, SCENE_TERRAIN);
    RenderSurface surface = render_materials_resolve(renderer, ORR_NO_ENTITY);
    surface.variant |= VARIANT_TERRAIN;
    RenderSurface layers[TERRAIN_LAYERS];
    for (size_t i = 0; source && i < TERRAIN_LAYERS; i++) {
        layers[i] = render_materials_resolve(renderer, source->layers[i]);
        const ShaderMaterial *values = &layers[i].values;
        bool is_set = orr_entity_get(renderer->world, source->layers[i], SCENE_MATERIAL);
        surface.is_loading |= layers[i].is_loading;
        surface.values.parameters[LAYER_COLOR + i] =
            is_set ? values->base_color : glms_vec4_broadcast(SCENE_BARE_GROUND);
        surface.values.parameters[LAYER_FACTORS + i] =
            (vec4s){{is_set ? values->metallic : 0, values->roughness, values->normal_scale,
                     values->normal_lacks_z}};
    }
    // Maps appear together, since each set of them is a shader to compile.
    for (size_t kind = 0; source && !surface.is_loading && kind < ORR_COUNT(maps); kind++) {
        for (uint32_t i = 0; i < TERRAIN_LAYERS; i++) {
            if (!take_map(&surface, maps[kind][1] + i, &layers[i], maps[kind][0],
                          fmaxf(source->repeats[i], 1e-3f))) {
                // It is the last map of metal, whose factor alone would be all metal.
                surface.values.parameters[LAYER_FACTORS + i].x = 0;
            }
        }
    }
    return surface;
}
