/// From materials, textures and images in the world, to what a draw binds, and when to
/// look at them again.
#include "render/renderer.h"

#include "base/blob.h"
#include "base/log.h"
#include "base/math.h"
#include "scene/library.h"

void render_materials_init(Renderer *renderer) {
    OrrWorld *world = renderer->world;
    WorldWatchDesc layers = {0};
    for (OrrComponent layer = SCENE_FIRST_LAYER; layer <= SCENE_LAST_LAYER; layer++) {
        layers.components[layer - SCENE_FIRST_LAYER] = layer;
    }
    renderer->materials = (RenderMaterials){
        .watch = world_watch_create(
            world, &(WorldWatchDesc){{SCENE_MATERIAL, SCENE_TEXTURE, SCENE_IMAGE}}),
        .layer_watch = world_watch_create(world, &layers),
        .variant_watch = world_watch_create(world, &(WorldWatchDesc){{SCENE_VARIANTS}}),
    };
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
    render_decals_free(renderer);
    render_shaders_free(&materials->shaders);
    world_watch_destroy(materials->watch);
    world_watch_destroy(materials->layer_watch);
    world_watch_destroy(materials->variant_watch);
    base_map_free(&materials->images);
    base_map_free(&materials->reported);
    base_array_free(&materials->loading);
}

bool render_materials_first_report(Renderer *renderer, OrrEntity entity) {
    bool first = !base_map_find(&renderer->materials.reported, entity.index);
    base_map_put(&renderer->materials.reported, entity.index, 1);
    return first;
}

static void report_once(Renderer *renderer, OrrEntity entity, const char *kind,
                        const char *problem) {
    if (render_materials_first_report(renderer, entity)) {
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

static bool update_images(Renderer *renderer) {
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

/// Loading a model gives its parts their own materials, and makes the batches stale.
static void apply_variant(Renderer *renderer, bool materials_changed) {
    RenderMaterials *materials = &renderer->materials;
    OrrName variant = scene_active_variant(renderer->world);
    bool remapped = world_watch_take(materials->variant_watch).count;
    bool suspect = variant && (remapped || materials_changed || renderer->batches.stale);
    if (!suspect && variant == materials->variant) {
        return;
    }
    materials->variant = variant;
    BASE_EACH (model, &renderer->models.slots) {
        BASE_EACH (part, &model->parts) {
            OrrEntity worn = scene_primitive_material(renderer->world, part->entity, variant);
            renderer->batches.stale |= !orr_entity_equal(worn, part->source.material);
            part->source.material = worn;
        }
    }
}

bool render_materials_update(Renderer *renderer) {
    RenderMaterials *materials = &renderer->materials;
    bool changed = update_images(renderer);
    changed |= world_watch_take(materials->layer_watch).count > 0;
    changed |= render_shaders_update(renderer);
    apply_variant(renderer, changed);
    materials->decals.looks_stale |= changed;
    render_decals_update(renderer);
    return changed;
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

RenderImageState render_materials_request(Renderer *renderer, OrrEntity texture,
                                          AssetTextureUse use, RenderMap *map) {
    const SceneTexture *source = orr_entity_get(renderer->world, texture, SCENE_TEXTURE);
    if (!source) {
        return RENDER_IMAGE_READY;
    }
    const RenderImage *image = request_image(renderer, source->image, use);
    if (!image) {
        report_once(renderer, texture, "texture", "it has no image");
        return RENDER_IMAGE_BROKEN;
    }
    if (image->state != RENDER_IMAGE_BROKEN) {
        *map = (RenderMap){image->texture, sampler_for(source)};
    } else if (image->bytes) { // Opening the scene has warned of a missing file, and named it.
        report_once(renderer, source->image, "image", image->problem);
    }
    return image->state;
}

uint32_t render_tint_flags(const SceneTint *tint, size_t element) {
    const vec3s *elements = orr_blob_data(tint->elements);
    bool has_own = element < orr_blob_size(tint->elements) / sizeof *elements;
    uint32_t flags = 0;
    for (uint32_t i = 0; i < 3; i++) {
        float value = glm_clamp_zo(tint->color[i] * (has_own ? elements[element].raw[i] : 1));
        flags |= (uint32_t)lroundf((1 - sqrtf(value)) * 255) << (INSTANCE_TINT_SHIFT + 8 * i);
    }
    return flags;
}
