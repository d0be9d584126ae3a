/// Keeps the shown decals, and copies their maps into one array, since a draw that any of them may
/// land on can't bind a texture for each.
#include "render/renderer.h"

#include "base/hash.h"
#include "base/log.h"
#include "base/math.h"

GPU_DECLARE_SHADER(decal_layer_frag);

enum { LAYER_SIZE = 512, MOST_LAYERS = 256 };

/// A map, and the rows of its transform.
typedef struct Picture {
    RenderMap map;
    vec4s rows[2];
} Picture;

void render_decals_free(Renderer *renderer) {
    RenderDecals *decals = &renderer->materials.decals;
    base_array_free(&decals->shown);
    base_array_free(&decals->looks);
    base_array_free(&decals->layers);
    base_map_free(&decals->by_node);
    base_map_free(&decals->by_material);
    gpu_texture_destroy(renderer->gpu, decals->maps);
}

static void remove_decal(RenderDecals *decals, uint32_t index, size_t place) {
    decals->shown.items[place] = base_array_last(&decals->shown);
    base_map_put(&decals->by_node, decals->shown.items[place].node.index, place);
    base_map_remove(&decals->by_node, index);
    decals->looks_stale |= --decals->shown.count == 0;
}

void render_decals_update_node(Renderer *renderer, OrrEntity node, uint32_t index) {
    RenderDecals *decals = &renderer->materials.decals;
    const SceneDecal *source = orr_entity_get(renderer->world, node, SCENE_DECAL);
    const ScenePlacement *placement = source ? render_shown_placement(renderer->world, node) : NULL;
    const uint64_t *known = decals->shown.count ? base_map_find(&decals->by_node, index) : NULL;
    renderer->version += placement || known;
    if (!placement) {
        if (known) {
            remove_decal(decals, index, *known);
        }
        return;
    }
    vec3s half = {{source->size[0] / 2, source->size[1] / 2, source->size[2] / 2}};
    RenderDecal decal = {node, *source, glms_scale(placement->matrix, half)};
    if (known) {
        decals->shown.items[*known] = decal;
    } else {
        base_map_put(&decals->by_node, index, decals->shown.count);
        base_array_push(&decals->shown, decal);
    }
    decals->looks_stale |= source->material.index &&
                           !base_map_find(&decals->by_material, world_entity_key(source->material));
}

static void draw_layer(Renderer *renderer, const Picture *picture, uint32_t layer) {
    Gpu *gpu = renderer->gpu;
    GpuTexture maps = renderer->materials.decals.maps;
    GpuPipelineDesc pipeline = {GPU_SHADER(screen_vert), GPU_SHADER(decal_layer_frag),
                                .color_format = GPU_SRGBA8};
    for (uint32_t level = 0; level < gpu_texture_desc(gpu, maps).levels; level++) {
        gpu_pass_begin(gpu, &(GpuPassDesc){"decal maps", maps, .level = level, .layer = layer});
        render_set_pipeline(renderer->device, &pipeline);
        gpu_set_constants(gpu, picture->rows, sizeof picture->rows);
        gpu_set_texture(gpu, BIND_SOURCE, picture->map.texture, picture->map.sampler);
        gpu_draw(gpu, 3);
        gpu_pass_end(gpu);
    }
}

static uint64_t key_of(const Picture *picture) {
    const GpuSampler *sampler = &picture->map.sampler;
    const uint64_t parts[] = {picture->map.texture.id, sampler->magnify, sampler->wrap_u,
                              sampler->wrap_v, base_hash(picture->rows, sizeof picture->rows, 0)};
    return base_hash(parts, sizeof parts, 0) | 1;
}

/// Returns -1 if every layer is in use.
static float find_layer(Renderer *renderer, const Picture *picture) {
    RenderDecals *decals = &renderer->materials.decals;
    uint64_t key = key_of(picture);
    RenderDecalLayer *chosen = NULL;
    BASE_EACH (layer, &decals->layers) {
        bool is_spare = !layer->used && (!chosen || (chosen->key != key && !layer->key));
        chosen = layer->key == key || is_spare ? layer : chosen;
    }
    if (!chosen) {
        return -1;
    }
    uint32_t index = (uint32_t)(chosen - decals->layers.items);
    if (chosen->key != key) {
        draw_layer(renderer, picture, index);
    }
    *chosen = (RenderDecalLayer){key, true};
    return (float)index;
}

/// Returns false if there was no room for a map, which is then left out.
static bool add_look(Renderer *renderer, OrrEntity material) {
    static const uint32_t maps[] = {MAP_BASE_COLOR, MAP_NORMAL, MAP_METALLIC_ROUGHNESS,
                                    MAP_EMISSIVE};
    RenderDecals *decals = &renderer->materials.decals;
    RenderSurface surface = render_materials_resolve(renderer, material);
    const ShaderMaterial *values = &surface.values;
    bool is_masked = surface.alpha_mode == SCENE_MASK;
    ShaderDecal look = {
        .color = values->base_color,
        .emissive = values->emissive,
        .metallic = values->metallic,
        .roughness = values->roughness,
        .normal_scale = values->normal_scale,
        .opacity = !surface.is_loading,
        .alpha_cutoff = is_masked ? values->alpha_cutoff : 0,
        .least_alpha = is_masked,
        .layers = glms_vec4_broadcast(-1),
    };
    bool fits = true;
    for (size_t i = 0; i < ORR_COUNT(maps); i++) {
        if (surface.maps & MAP_BIT(maps[i])) {
            size_t slot = render_surface_slot(&surface, maps[i]);
            const vec4s *rows = &values->uv_rows[2 * slot];
            look.layers.raw[i] =
                find_layer(renderer, &(Picture){surface.slots[slot], {rows[0], rows[1]}});
            fits &= look.layers.raw[i] >= 0;
            decals->features |= maps[i] == MAP_BASE_COLOR ? 0 : FEATURE_DECAL_DETAIL;
        }
    }
    decals->features |= FEATURE_DECALS;
    base_map_put(&decals->by_material, world_entity_key(material), decals->looks.count);
    base_array_push(&decals->looks, look);
    return fits;
}

static bool make_looks(Renderer *renderer) {
    RenderDecals *decals = &renderer->materials.decals;
    base_map_free(&decals->by_material);
    decals->looks.count = decals->features = 0;
    BASE_EACH (layer, &decals->layers) {
        layer->used = false;
    }
    bool fits = true;
    BASE_EACH (decal, &decals->shown) {
        OrrEntity material = decal->source.material;
        if (orr_entity_get(renderer->world, material, SCENE_MATERIAL) &&
            !base_map_find(&decals->by_material, world_entity_key(material))) {
            fits &= add_look(renderer, material);
        }
    }
    return fits;
}

static void make_array(Renderer *renderer, uint32_t layers) {
    RenderDecals *decals = &renderer->materials.decals;
    gpu_texture_destroy(renderer->gpu, decals->maps);
    decals->maps = gpu_texture_create(
        renderer->gpu, &(GpuTextureDesc){LAYER_SIZE, LAYER_SIZE, GPU_SRGBA8, GPU_ALL_LEVELS,
                                         .target = true, .layers = layers});
    base_array_free(&decals->layers);
    base_array_resize(&decals->layers, layers);
}

void render_decals_update(Renderer *renderer) {
    RenderDecals *decals = &renderer->materials.decals;
    if (!decals->looks_stale) {
        return;
    }
    decals->looks_stale = false;
    while (!make_looks(renderer)) {
        if (decals->layers.count == MOST_LAYERS) {
            base_log(LOG_WARNING, "decals have more than %d maps, so some are not drawn",
                     MOST_LAYERS);
            break;
        }
        make_array(renderer, BASE_MAX(2 * (uint32_t)decals->layers.count, 2));
    }
    gpu_use(renderer->gpu, &(GpuUse){GPU_READ, .texture = decals->maps}, decals->maps.id != 0);
}
