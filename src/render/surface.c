/// From a material and its layers to the values and features of a draw. A lobe whose weight is
/// zero sets no feature and loads no map, so it costs nothing.
#include "render/renderer.h"

#include "base/log.h"
#include "base/math.h"
#include "scene/library.h"

#include <string.h>

/// A surface in the making.
typedef struct Draft {
    Renderer *renderer;
    OrrEntity material;
    RenderSurface surface;
    const SceneMap *maps[MAP_COUNT];
    uint32_t free_slots; ///< Those from here up are the height map's and the shader's.
    bool loading, broken;
} Draft;

static const void *layer(const Draft *draft, OrrComponent component) {
    return orr_entity_get(draft->renderer->world, draft->material, component);
}

static vec4s with(const float color[3], float w) {
    return (vec4s){{color[0], color[1], color[2], w}};
}

static void add_base(Draft *draft, const SceneMaterial *material) {
    draft->surface = (RenderSurface){
        .values = {.base_color = with(material->base_color, material->base_color[3]),
                   .emissive =
                       glms_vec4_scale(with(material->emissive, 0), material->emissive_strength),
                   .metallic = material->metallic,
                   .roughness = material->roughness,
                   .normal_scale = material->normal_scale,
                   .occlusion_strength = material->occlusion_strength,
                   .alpha_cutoff = material->alpha_cutoff,
                   .least_alpha = material->alpha_mode == SCENE_BLEND ? 0.0f : 1.0f},
        .variant = material->unlit ? VARIANT_UNLIT : 0,
        .alpha_mode = material->alpha_mode,
        .double_sided = material->double_sided,
    };
    draft->maps[MAP_BASE_COLOR] = &material->base_color_map;
    draft->maps[MAP_NORMAL] = &material->normal_map;
    draft->maps[MAP_METALLIC_ROUGHNESS] = &material->metallic_roughness_map;
    draft->maps[MAP_OCCLUSION] = &material->occlusion_map;
    draft->maps[MAP_EMISSIVE] = &material->emissive_map;
}

static void add_reflection(Draft *draft) {
    ShaderMaterial *values = &draft->surface.values;
    const SceneIor *ior = layer(draft, SCENE_IOR);
    const float infinite = 1e4f;
    values->ior = !ior ? SCENE_DEFAULT_IOR : ior->index != 0 ? fmaxf(ior->index, 1) : infinite;
    float root = (values->ior - 1) / (values->ior + 1);
    values->specular = (vec4s){{root * root, root * root, root * root, 1}};

    const SceneSpecular *specular = layer(draft, SCENE_SPECULAR);
    if (specular) {
        values->specular = glms_vec4_mul(values->specular, with(specular->color, specular->weight));
        draft->maps[MAP_SPECULAR] = specular->weight > 0 ? &specular->map : NULL;
        draft->maps[MAP_SPECULAR_COLOR] = specular->weight > 0 ? &specular->color_map : NULL;
    }
    const SceneAnisotropy *grain = layer(draft, SCENE_ANISOTROPY);
    if (grain && grain->strength > 0) {
        draft->surface.features |= FEATURE_ANISOTROPY;
        values->anisotropy =
            (vec4s){{cosf(grain->rotation), sinf(grain->rotation), grain->strength}};
        draft->maps[MAP_ANISOTROPY] = &grain->map;
    }
    const SceneIridescence *film = layer(draft, SCENE_IRIDESCENCE);
    if (film && film->weight > 0) {
        draft->surface.features |= FEATURE_FILM;
        values->film = film->weight;
        values->film_ior = fmaxf(film->ior, 1);
        values->film_thinnest = film->thinnest;
        values->film_thickest = film->thickest;
        draft->maps[MAP_FILM] = &film->map;
        draft->maps[MAP_FILM_THICKNESS] = &film->thickness_map;
    }
}

static void add_volume(Draft *draft) {
    ShaderMaterial *values = &draft->surface.values;
    const SceneVolume *volume = layer(draft, SCENE_VOLUME);
    if (!volume || volume->thickness <= 0) {
        return;
    }
    draft->surface.features |= FEATURE_VOLUME;
    values->volume.w = volume->thickness;
    for (size_t i = 0; i < 3 && volume->distance > 0; i++) {
        values->volume.raw[i] = log2f(glm_clamp(volume->color[i], 1e-12f, 1)) / volume->distance;
    }
    draft->maps[MAP_THICKNESS] = &volume->thickness_map;

    const SceneDispersion *dispersion = layer(draft, SCENE_DISPERSION);
    if (dispersion && dispersion->strength > 0 && values->transmission > 0) {
        draft->surface.features |= FEATURE_DISPERSION;
        values->dispersion = dispersion->strength;
    }
}

static void add_body(Draft *draft) {
    RenderSurface *surface = &draft->surface;
    const SceneTransmission *glass = layer(draft, SCENE_TRANSMISSION);
    if (glass && glass->weight > 0) {
        surface->features |= FEATURE_TRANSMISSION;
        surface->values.transmission = glass->weight;
        draft->maps[MAP_TRANSMISSION] = &glass->map;
        // A map usually sets panes in something solid.
        surface->lets_light_through = glass->weight * (1 - surface->values.metallic) > 0.5f &&
                                      !orr_entity_alive(draft->renderer->world, glass->map.texture);
    }
    const SceneDiffuseTransmission *leaf = layer(draft, SCENE_DIFFUSE_TRANSMISSION);
    if (leaf && leaf->weight > 0) {
        surface->features |= FEATURE_TRANSLUCENCY;
        surface->values.translucency = with(leaf->color, leaf->weight);
        draft->maps[MAP_TRANSLUCENCY] = &leaf->map;
        draft->maps[MAP_TRANSLUCENCY_COLOR] = &leaf->color_map;
    }
    if (surface->features & (FEATURE_TRANSMISSION | FEATURE_TRANSLUCENCY)) {
        add_volume(draft);
    }
}

static void add_coatings(Draft *draft) {
    ShaderMaterial *values = &draft->surface.values;
    const SceneSheen *sheen = layer(draft, SCENE_SHEEN);
    if (sheen && sheen->color[0] + sheen->color[1] + sheen->color[2] > 0) {
        draft->surface.features |= FEATURE_SHEEN;
        values->sheen = with(sheen->color, sheen->roughness);
        draft->maps[MAP_SHEEN_COLOR] = &sheen->color_map;
        draft->maps[MAP_SHEEN_ROUGHNESS] = &sheen->roughness_map;
    }
    const SceneClearcoat *coat = layer(draft, SCENE_CLEARCOAT);
    if (coat && coat->weight > 0) {
        draft->surface.features |= FEATURE_COAT;
        values->coat = coat->weight;
        values->coat_roughness = coat->roughness;
        values->coat_normal_scale = coat->normal_scale;
        draft->maps[MAP_COAT] = &coat->map;
        draft->maps[MAP_COAT_ROUGHNESS] = &coat->roughness_map;
        draft->maps[MAP_COAT_NORMAL] = &coat->normal_map;
    }
}

static void add_lobes(Draft *draft) {
    const ScenePhong *phong = layer(draft, SCENE_PHONG);
    if (phong) {
        draft->surface.features |= FEATURE_PHONG;
        draft->surface.values.specular = with(phong->specular, fmaxf(phong->shininess, 1));
        draft->maps[MAP_METALLIC_ROUGHNESS] = NULL;
        return;
    }
    add_reflection(draft);
    add_body(draft);
    add_coatings(draft);
}

static void set_transform(RenderSurface *surface, size_t slot, const SceneMap *map) {
    float cosine = cosf(map->rotation);
    float sine = sinf(map->rotation);
    vec4s *rows = &surface->values.uv_rows[2 * slot];
    rows[0] =
        (vec4s){{cosine * map->scale[0], sine * map->scale[1], map->offset[0], map->uv_set == 1}};
    rows[1] = (vec4s){{-sine * map->scale[0], cosine * map->scale[1], map->offset[1], 0}};
}

static bool has_texture(const Draft *draft, const SceneMap *map) {
    return map && orr_entity_get(draft->renderer->world, map->texture, SCENE_TEXTURE);
}

static void fill_slot(Draft *draft, uint32_t slot, OrrEntity texture, AssetTextureUse use) {
    RenderImageState state =
        render_materials_request(draft->renderer, texture, use, &draft->surface.slots[slot]);
    draft->loading |= state == RENDER_IMAGE_LOADING;
    draft->broken |= state == RENDER_IMAGE_BROKEN;
}

static void add_parallax(Draft *draft) {
    const SceneParallax *parallax = layer(draft, SCENE_PARALLAX);
    if (parallax && parallax->depth > 0 && has_texture(draft, &parallax->height_map)) {
        draft->surface.features |= FEATURE_PARALLAX;
        draft->surface.values.parallax_depth = parallax->depth;
        draft->free_slots = SLOT_HEIGHT;
        fill_slot(draft, SLOT_HEIGHT, parallax->height_map.texture, ASSET_TEXTURE_DATA);
        set_transform(&draft->surface, SLOT_HEIGHT, &parallax->height_map);
    }
}

static void add_shader(Draft *draft) {
    const SceneShader *source = layer(draft, SCENE_SHADER);
    const RenderShader *shader = source ? render_shader(draft->renderer, source->file) : NULL;
    if (!shader || shader->problem) {
        draft->broken |= shader != NULL;
        return;
    }
    draft->surface.shader = shader;
    render_shader_values(shader, source->parameters, draft->surface.values.parameters);
    for (uint32_t i = 0; i < shader->sampler_count; i++) {
        draft->free_slots = SLOT_CUSTOM(i);
        draft->surface.slots[SLOT_CUSTOM(i)].texture = draft->renderer->device->white;
        fill_slot(draft, SLOT_CUSTOM(i), source->textures[i],
                  shader->samplers[i].is_color ? ASSET_TEXTURE_COLOR : ASSET_TEXTURE_DATA);
    }
}

static AssetTextureUse use_of(uint32_t map) {
    const uint32_t colors = MAP_BIT(MAP_BASE_COLOR) | MAP_BIT(MAP_EMISSIVE) |
                            MAP_BIT(MAP_SHEEN_COLOR) | MAP_BIT(MAP_SPECULAR_COLOR) |
                            MAP_BIT(MAP_TRANSLUCENCY_COLOR);
    // Compressing data drops its alpha.
    const uint32_t in_alpha =
        MAP_BIT(MAP_SHEEN_ROUGHNESS) | MAP_BIT(MAP_SPECULAR) | MAP_BIT(MAP_TRANSLUCENCY);
    return MAP_BIT(map) & (colors | in_alpha)            ? ASSET_TEXTURE_COLOR
           : map == MAP_NORMAL || map == MAP_COAT_NORMAL ? ASSET_TEXTURE_NORMALS
                                                         : ASSET_TEXTURE_DATA;
}

static void add_maps(Draft *draft) {
    uint32_t slot = 0;
    for (uint32_t map = 0; map < MAP_COUNT; map++) {
        if (!has_texture(draft, draft->maps[map])) {
            continue;
        }
        if (slot < draft->free_slots) {
            draft->surface.maps |= MAP_BIT(map);
            set_transform(&draft->surface, slot, draft->maps[map]);
            fill_slot(draft, slot++, draft->maps[map]->texture, use_of(map));
        } else if (render_materials_first_report(draft->renderer, draft->material)) {
            SceneLabel label;
            base_log(LOG_WARNING,
                     "the material \"%s\" has more than %d maps, so some are not drawn",
                     scene_label(draft->renderer->world, draft->material, &label), SLOT_COUNT);
        }
    }
}

uint32_t render_surface_slot(const RenderSurface *surface, uint32_t map) {
    return (uint32_t)__builtin_popcount(surface->maps & (MAP_BIT(map) - 1));
}

static bool lacks_z(const Draft *draft, uint32_t map) {
    const RenderSurface *surface = &draft->surface;
    return surface->maps & MAP_BIT(map) &&
           gpu_texture_desc(draft->renderer->gpu,
                            surface->slots[render_surface_slot(surface, map)].texture)
                   .format == GPU_BC5;
}

/// Whether it needs a tangent frame, and one along the first UV set will do. See frame_uv.
static bool takes_derived_tangents(const Draft *draft) {
    const uint32_t guides[] = {MAP_NORMAL, MAP_COAT_NORMAL, MAP_ANISOTROPY};
    for (size_t i = 0; i < ORR_COUNT(guides); i++) {
        const SceneMap *map = draft->maps[guides[i]];
        if (has_texture(draft, map)) {
            return map->uv_set != 1 && map->rotation == 0 && map->scale[0] > 0 && map->scale[1] > 0;
        }
    }
    return draft->surface.features & FEATURE_ANISOTROPY || draft->surface.shader;
}

static RenderSurface warning_surface(const Renderer *renderer, bool double_sided) {
    RenderSurface surface = {
        .values = {.base_color = {{1, 1, 1, 1}}, .least_alpha = 1},
        .variant = VARIANT_UNLIT,
        .maps = MAP_BIT(MAP_BASE_COLOR),
        .double_sided = double_sided,
        .slots = {{renderer->device->placeholder, {.wrap_u = GPU_REPEAT, .wrap_v = GPU_REPEAT}}},
    };
    set_transform(&surface, 0, &(SceneMap){.scale = {1, 1}});
    return surface;
}

RenderSurface render_materials_resolve(Renderer *renderer, OrrEntity material) {
    Draft draft = {renderer, material, .free_slots = SLOT_COUNT};
    const SceneMaterial *source = layer(&draft, SCENE_MATERIAL);
    if (!source) {
        source = orr_registry_get(orr_world_registry(renderer->world), SCENE_MATERIAL)->defaults;
    }
    add_base(&draft, source);
    if (!source->unlit) {
        add_lobes(&draft);
    }
    add_parallax(&draft);
    add_shader(&draft);
    add_maps(&draft);
    if (draft.broken) {
        return warning_surface(renderer, source->double_sided);
    }
    RenderSurface *surface = &draft.surface;
    surface->is_water = layer(&draft, SCENE_WATER_STAND_IN);
    surface->lets_light_through |= surface->is_water;
    surface->values.normal_lacks_z = lacks_z(&draft, MAP_NORMAL);
    surface->values.coat_lacks_z = lacks_z(&draft, MAP_COAT_NORMAL);
    surface->values.takes_derived_tangents = takes_derived_tangents(&draft);
    if (draft.loading) {
        // Maps appear together, since each set of them is a shader to compile.
        surface->maps = 0;
        surface->features &= FEATURE_PHONG;
        surface->shader = NULL;
        surface->is_loading = true;
        surface->values.emissive = glms_vec4_zero();
        memset(surface->slots, 0, sizeof surface->slots);
    }
    return *surface;
}
