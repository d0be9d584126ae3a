/// From materials, textures and images in the world, to what a draw binds.
#include "render/renderer.h"

#include "base/blob.h"
#include "base/log.h"
#include "scene/library.h"

void render_materials_init(Renderer *renderer) {
    renderer->materials.watch = world_watch_create(
        renderer->world, &(WorldWatchDesc){{SCENE_MATERIAL, SCENE_TEXTURE, SCENE_IMAGE}});
}

static uint64_t image_key(uint32_t index, AssetTextureUse use) {
    return (uint64_t)index * ASSET_TEXTURE_USE_COUNT + use;
}

static RenderImage *held_image(const RenderMaterials *materials, uint64_t key) {
    const uint64_t *address = key ? base_map_find(&materials->images, key) : NULL;
    return address ? (RenderImage *)(uintptr_t)*address : NULL;
}

static RenderImage *outgoing_image(const RenderMaterials *materials, uint64_t key) {
    const uint64_t *address = base_map_find(&materials->outgoing, key);
    return address ? (RenderImage *)(uintptr_t)*address : NULL;
}

static void release_outgoing(Renderer *renderer, uint64_t key) {
    RenderImage *image = outgoing_image(&renderer->materials, key);
    if (image) {
        render_image_release(renderer->device, image);
        base_map_remove(&renderer->materials.outgoing, key);
    }
}

void render_materials_free(Renderer *renderer) {
    RenderMaterials *materials = &renderer->materials;
    for (size_t i = 0; i < materials->images.capacity; i++) {
        RenderImage *image = held_image(materials, materials->images.entries[i].key);
        if (image) {
            render_image_release(renderer->device, image);
            release_outgoing(renderer, materials->images.entries[i].key);
        }
    }
    base_map_free(&materials->outgoing);
    world_watch_destroy(materials->watch);
    base_map_free(&materials->images);
    base_map_free(&materials->reported);
    base_array_free(&materials->loading);
}

static void report_once(Renderer *renderer, OrrEntity entity, const char *kind,
                        const char *problem) {
    if (!base_map_find(&renderer->materials.reported, entity.index)) {
        base_map_put(&renderer->materials.reported, entity.index, 1);
        SceneLabel label;
        base_log(LOG_WARNING, "the %s \"%s\" draws as a placeholder: %s", kind,
                 scene_label(renderer->world, entity, &label), problem);
    }
}

/// NULL if the entity is no image.
static const RenderImage *request_image(Renderer *renderer, OrrEntity entity, AssetTextureUse use) {
    const SceneImage *source = orr_entity_get(renderer->world, entity, SCENE_IMAGE);
    if (!source) {
        return NULL;
    }
    RenderMaterials *materials = &renderer->materials;
    use = render_image_use(renderer->device, use);
    uint64_t key = image_key(entity.index, use);
    RenderImage *image = held_image(materials, key);
    if (!image) {
        image = render_image_acquire(renderer->device, source->bytes, use);
        base_map_put(&materials->images, key, (uintptr_t)image);
        if (image->state == RENDER_IMAGE_LOADING) {
            base_array_push(&materials->loading, key);
        }
    }
    const RenderImage *outgoing = outgoing_image(materials, key);
    return outgoing && image->state == RENDER_IMAGE_LOADING ? outgoing : image;
}

/// Later ones outweigh earlier ones.
typedef enum Change { CHANGE_UNKNOWN, CHANGE_DEFERRED, CHANGE_SHOWS } Change;

/// An image whose bytes have changed is drawn as it was until the new ones are decoded.
static Change forget_changed_image(Renderer *renderer, uint32_t index, AssetTextureUse use) {
    RenderMaterials *materials = &renderer->materials;
    uint64_t key = image_key(index, use);
    RenderImage *image = held_image(materials, key);
    OrrEntity entity = world_entity_at(renderer->world, index);
    const SceneImage *source = orr_entity_get(renderer->world, entity, SCENE_IMAGE);
    if (!image || (source && base_blob_equal(source->bytes, image->bytes))) {
        return CHANGE_UNKNOWN;
    }
    base_map_remove(&materials->images, key);
    base_map_remove(&materials->reported, index);
    if (source && image->state == RENDER_IMAGE_READY) {
        release_outgoing(renderer, key);
        base_map_put(&materials->outgoing, key, (uintptr_t)image);
    } else {
        render_image_release(renderer->device, image);
    }
    if (source && outgoing_image(materials, key) &&
        request_image(renderer, entity, use) == outgoing_image(materials, key)) {
        render_images_start(renderer->device);
        return CHANGE_DEFERRED;
    }
    release_outgoing(renderer, key);
    return CHANGE_SHOWS;
}

bool render_materials_update(Renderer *renderer) {
    RenderMaterials *materials = &renderer->materials;
    WorldMarks marks = world_watch_take(materials->watch);
    bool changed = false;
    for (size_t i = 0; i < marks.count; i++) {
        Change most = CHANGE_UNKNOWN;
        for (size_t use = 0; use < ASSET_TEXTURE_USE_COUNT; use++) {
            Change change = forget_changed_image(renderer, marks.indices[i], (AssetTextureUse)use);
            most = BASE_MAX(most, change);
        }
        changed |= most != CHANGE_DEFERRED;
    }
    size_t were_loading = materials->loading.count;
    for (size_t i = were_loading; i-- > 0;) {
        const RenderImage *image = held_image(materials, materials->loading.items[i]);
        if (!image || image->state != RENDER_IMAGE_LOADING) {
            release_outgoing(renderer, materials->loading.items[i]);
            materials->loading.items[i] = base_array_last(&materials->loading);
            materials->loading.count--;
        }
    }
    return changed || materials->loading.count != were_loading;
}

RenderImageInfo render_image(Renderer *renderer, OrrEntity image) {
    const RenderImage *held = request_image(renderer, image, ASSET_TEXTURE_EXACT);
    if (!held || held->state == RENDER_IMAGE_BROKEN) {
        return (RenderImageInfo){RENDER_IMAGE_BROKEN, renderer->device->placeholder};
    }
    GpuTexture texture = held->state == RENDER_IMAGE_READY ? held->texture : (GpuTexture){0};
    GpuTextureDesc desc = gpu_texture_desc(renderer->gpu, texture);
    return (RenderImageInfo){held->state, texture, desc.width, desc.height, desc.levels};
}

static GpuSampler sampler_for(const SceneTexture *texture) {
    static const GpuWrap wraps[] = {
        [SCENE_REPEAT] = GPU_REPEAT, [SCENE_CLAMP] = GPU_CLAMP, [SCENE_MIRROR] = GPU_MIRROR};
    return (GpuSampler){
        .magnify = texture->magnify == SCENE_NEAREST ? GPU_NEAREST : GPU_LINEAR,
        .minify = texture->minify == SCENE_NEAREST ? GPU_NEAREST : GPU_LINEAR,
        .between_levels = texture->mips == SCENE_MIPS_LINEAR ? GPU_LINEAR : GPU_NEAREST,
        .wrap_u = wraps[texture->wrap_u],
        .wrap_v = wraps[texture->wrap_v],
        .first_level_only = texture->mips == SCENE_MIPS_OFF,
        .anisotropic = texture->magnify != SCENE_NEAREST && texture->minify != SCENE_NEAREST &&
                       texture->mips != SCENE_MIPS_OFF,
    };
}

static void set_map(RenderSurface *surface, size_t slot, const SceneMap *map, GpuTexture texture,
                    GpuSampler sampler) {
    float cosine = cosf(map->rotation);
    float sine = sinf(map->rotation);
    vec4s *rows = &surface->values.uv_rows[2 * slot];
    rows[0] =
        (vec4s){{cosine * map->scale[0], sine * map->scale[1], map->offset[0], map->uv_set == 1}};
    rows[1] = (vec4s){{-sine * map->scale[0], cosine * map->scale[1], map->offset[1], 0}};
    surface->variant |= VARIANT_MAP(slot);
    surface->textures[slot] = texture;
    surface->samplers[slot] = sampler;
}

static RenderImageState add_map(Renderer *renderer, RenderSurface *surface, size_t slot,
                                const SceneMap *map) {
    const SceneTexture *texture = orr_entity_get(renderer->world, map->texture, SCENE_TEXTURE);
    if (!texture) {
        return RENDER_IMAGE_READY;
    }
    AssetTextureUse use = slot == MAP_BASE_COLOR || slot == MAP_EMISSIVE ? ASSET_TEXTURE_COLOR
                          : slot == MAP_NORMAL                           ? ASSET_TEXTURE_NORMALS
                                                                         : ASSET_TEXTURE_DATA;
    const RenderImage *image = request_image(renderer, texture->image, use);
    if (!image) {
        report_once(renderer, map->texture, "texture", "it has no image");
        return RENDER_IMAGE_BROKEN;
    }
    if (image->state != RENDER_IMAGE_BROKEN) {
        set_map(surface, slot, map, image->texture, sampler_for(texture));
    } else if (image->bytes) { // Opening the scene has warned of a missing file, and named it.
        report_once(renderer, texture->image, "image", image->problem);
    }
    return image->state;
}

static RenderSurface without_maps(const SceneMaterial *material) {
    RenderSurface surface = {
        .values = {.metallic = material->metallic,
                   .roughness = material->roughness,
                   .normal_scale = material->normal_scale,
                   .occlusion_strength = material->occlusion_strength,
                   .alpha_cutoff = material->alpha_cutoff,
                   .least_alpha = material->alpha_mode == SCENE_BLEND ? 0.0f : 1.0f},
        .variant = material->unlit ? VARIANT_UNLIT : 0,
        .alpha_mode = material->alpha_mode,
        .double_sided = material->double_sided,
    };
    for (size_t i = 0; i < 4; i++) {
        surface.values.base_color.raw[i] = material->base_color[i];
        surface.values.emissive.raw[i] =
            i < 3 ? material->emissive[i] * material->emissive_strength : 0;
    }
    return surface;
}

RenderSurface render_materials_resolve(Renderer *renderer, OrrEntity material) {
    const SceneMaterial *source = orr_entity_get(renderer->world, material, SCENE_MATERIAL);
    if (!source) {
        source = orr_registry_get(orr_world_registry(renderer->world), SCENE_MATERIAL)->defaults;
    }
    const SceneMap *maps[MAP_COUNT] = {
        [MAP_BASE_COLOR] = &source->base_color_map,
        [MAP_METALLIC_ROUGHNESS] = &source->metallic_roughness_map,
        [MAP_NORMAL] = &source->normal_map,
        [MAP_OCCLUSION] = &source->occlusion_map,
        [MAP_EMISSIVE] = &source->emissive_map,
    };
    RenderSurface surface = without_maps(source);
    bool loading = false;
    bool broken = false;
    for (size_t slot = 0; slot < MAP_COUNT; slot++) {
        RenderImageState state = add_map(renderer, &surface, slot, maps[slot]);
        loading |= state == RENDER_IMAGE_LOADING;
        broken |= state == RENDER_IMAGE_BROKEN;
    }
    if (broken) {
        surface = (RenderSurface){.values = {.base_color = {{1, 1, 1, 1}}, .least_alpha = 1},
                                  .variant = VARIANT_UNLIT,
                                  .double_sided = source->double_sided};
        set_map(&surface, MAP_BASE_COLOR, &(SceneMap){.scale = {1, 1}},
                renderer->device->placeholder,
                (GpuSampler){.wrap_u = GPU_REPEAT, .wrap_v = GPU_REPEAT});
    } else if (loading) {
        // Maps appear together, since each set of them is a shader to compile.
        surface = without_maps(source);
        surface.values.emissive = glms_vec4_zero();
    }
    surface.values.normal_lacks_z =
        gpu_texture_desc(renderer->gpu, surface.textures[MAP_NORMAL]).format == GPU_BC5;
    const SceneMap *normals = &source->normal_map;
    surface.values.takes_derived_tangents =
        orr_entity_get(renderer->world, normals->texture, SCENE_TEXTURE) && normals->uv_set != 1 &&
        normals->rotation == 0 && normals->scale[0] > 0 && normals->scale[1] > 0;
    return surface;
}
