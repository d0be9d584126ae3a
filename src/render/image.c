/// Decodes images on the job system, and uploads them.
#include "render/device.h"

#include "base/blob.h"
#include "base/hash.h"

#include <string.h>

/// For values that are neither negative nor NaN, which become zero.
static uint16_t to_half(float value) {
    // The scale moves the exponent to a half's bias, and makes subnormal what must be.
    float scaled = fminf(fmaxf(value, 0), 65504) * 0x1p-112f;
    uint32_t bits;
    memcpy(&bits, &scaled, sizeof bits);
    return (uint16_t)((bits + 0x1000) >> 13);
}

/// Its pixels are the image's own, or for radiance a copy in `halves`, for the caller to free.
static GpuTextureDesc describe(const AssetImage *image, bool srgb, uint16_t **halves) {
    GpuTextureDesc desc = {image->width, image->height, srgb ? GPU_SRGBA8 : GPU_RGBA8,
                           .levels = GPU_ALL_LEVELS, .pixels = image->pixels};
    *halves = NULL;
    if (image->radiance) {
        size_t count = (size_t)image->width * image->height * 4;
        *halves = base_alloc(MEMORY_RENDER, count * sizeof **halves);
        for (size_t i = 0; i < count; i++) {
            (*halves)[i] = to_half(image->radiance[i]);
        }
        desc.format = GPU_RGBA16F;
        desc.pixels = *halves;
    }
    return desc;
}

GpuTexture render_image_upload(Gpu *gpu, const AssetImage *image, bool srgb) {
    uint16_t *halves;
    GpuTextureDesc desc = describe(image, srgb, &halves);
    GpuTexture texture = gpu_texture_create(gpu, &desc);
    base_free(halves);
    return texture;
}

AssetTextureUse render_image_use(const RenderDevice *device, AssetTextureUse use) {
    bool differs =
        use == ASSET_TEXTURE_COLOR || device->derived.textures != ASSET_TEXTURES_ORIGINAL;
    return differs ? use : ASSET_TEXTURE_EXACT;
}

/// By content, since each piece of a kit may embed the same atlas.
static uint64_t key_of(const OrrBlob *bytes, AssetTextureUse use) {
    return base_hash_mix(base_blob_hash(bytes) + use) | 1;
}

RenderImage *render_image_acquire(RenderDevice *device, OrrBlob *bytes, AssetTextureUse use) {
    const uint64_t *known = base_map_find(&device->images, key_of(bytes, use));
    RenderImage *image = known ? (RenderImage *)(uintptr_t)*known : NULL;
    if (!image) {
        image = BASE_NEW(MEMORY_RENDER, RenderImage);
        *image = (RenderImage){.bytes = orr_blob_retain(bytes),
                               .use = use,
                               .project = render_device_retain_project(device),
                               .storage = device->derived.textures};
        base_map_put(&device->images, key_of(bytes, use), (uintptr_t)image);
        base_array_push(&device->queued, image);
    }
    image->references++;
    return image;
}

static void end_loading(RenderImage *image) {
    asset_project_release(image->project);
    base_free(image->memory);
    image->state = image->problem ? RENDER_IMAGE_BROKEN : RENDER_IMAGE_READY;
}

static void remove_from(RenderImageArray *images, const RenderImage *image) {
    for (size_t i = 0; i < images->count; i++) {
        if (images->items[i] == image) {
            base_array_remove(images, i);
            return;
        }
    }
}

void render_image_release(RenderDevice *device, RenderImage *image) {
    if (--image->references) {
        return;
    }
    if (image->state == RENDER_IMAGE_LOADING) {
        base_job_wait(device->jobs, image->job);
        remove_from(&device->queued, image);
        remove_from(&device->decoding, image);
        end_loading(image);
    }
    base_map_remove(&device->images, key_of(image->bytes, image->use));
    gpu_texture_destroy(device->gpu, image->texture);
    orr_blob_release(image->bytes);
    base_free(image->problem);
    base_free(image);
}

static bool derive(RenderImage *image, OrrError *error) {
    static const GpuFormat formats[][2] = {
        [ASSET_TEXTURE_RGBA8] = {GPU_RGBA8, GPU_SRGBA8},
        [ASSET_TEXTURE_BC1] = {GPU_BC1, GPU_BC1_SRGB},
        [ASSET_TEXTURE_BC3] = {[true] = GPU_BC3_SRGB},
        [ASSET_TEXTURE_BC5] = {GPU_BC5},
    };
    AssetTextureDesc desc = {orr_blob_data(image->bytes), orr_blob_size(image->bytes), image->use,
                             image->storage == ASSET_TEXTURES_COMPRESSED,
                             asset_project_cache(image->project)};
    AssetTexture texture;
    bool derived = asset_texture_derive(&desc, &texture, error);
    image->memory = texture.levels.data;
    image->has_levels = true;
    image->desc = (GpuTextureDesc){texture.width, texture.height,
                                   formats[texture.format][image->use == ASSET_TEXTURE_COLOR],
                                   .levels = GPU_ALL_LEVELS, .pixels = image->memory};
    return derived;
}

static bool decode_plainly(RenderImage *image, OrrError *error) {
    AssetImage decoded;
    if (!asset_image_decode(orr_blob_data(image->bytes), orr_blob_size(image->bytes), &decoded,
                            error)) {
        return false;
    }
    uint16_t *halves;
    image->desc = describe(&decoded, image->use == ASSET_TEXTURE_COLOR, &halves);
    image->memory = halves ? (void *)halves : decoded.pixels;
    decoded.pixels = NULL;
    asset_image_free(&decoded);
    return true;
}

static void decode(void *user) {
    RenderImage *image = user;
    AssetImageInfo info;
    bool derives = image->storage != ASSET_TEXTURES_ORIGINAL &&
                   asset_image_inspect(orr_blob_data(image->bytes), orr_blob_size(image->bytes),
                                       &info, NULL) &&
                   info.depth != ASSET_IMAGE_FLOAT;
    OrrError error;
    if (!(derives ? derive : decode_plainly)(image, &error)) {
        image->problem = base_string_copy(error.message);
    }
}

/// Sends as many of a level's rows as the budget and a chunk allow, or else one band. Returns
/// whether that was the last of the image.
static bool send_rows(Gpu *gpu, RenderImage *image, size_t *budget) {
    enum { BAND = 4 }; // The height of a block.
    GpuTextureDesc *desc = &image->desc;
    uint32_t width = BASE_MAX(desc->width >> image->level, 1);
    uint32_t height = BASE_MAX(desc->height >> image->level, 1);
    size_t bands =
        BASE_MIN(*budget, GPU_TRANSIENT_CHUNK) / gpu_format_size(desc->format, width, BAND);
    GpuRect rect = {0, image->row, width,
                    (uint32_t)BASE_MIN(BASE_MAX(bands, 1) * BAND, height - image->row)};
    image->row = (image->row + rect.height) % height;
    if (image->row || image->has_levels) {
        gpu_texture_write_level(gpu, image->texture, image->level, rect, desc->pixels);
    } else {
        gpu_texture_write(gpu, image->texture, rect, desc->pixels);
    }
    gpu_limit_backlog(gpu);
    size_t size = gpu_format_size(desc->format, width, rect.height);
    desc->pixels = (const char *)desc->pixels + size;
    *budget -= BASE_MIN(*budget, size);
    image->level += !image->row;
    return !image->row && (!image->has_levels || (width == 1 && height == 1));
}

/// Returns whether the image is done with.
static bool upload(Gpu *gpu, RenderImage *image, size_t *budget) {
    uint32_t side = BASE_MAX(image->desc.width, image->desc.height);
    if (!image->problem && side > gpu_info(gpu)->max_texture_size) {
        image->problem = base_string_copy("it is larger than this GPU allows");
    }
    bool done = image->problem;
    if (!done && !image->texture.id) {
        GpuTextureDesc blank = image->desc;
        blank.pixels = NULL;
        image->texture = gpu_texture_create(gpu, &blank);
    }
    while (!done && *budget) {
        done = send_rows(gpu, image, budget);
    }
    return done;
}

void render_images_start(RenderDevice *device) {
    size_t most = 2 * (size_t)base_jobs_thread_count(device->jobs);
    while (device->queued.count && device->decoding.count < most) {
        RenderImage *image = base_array_pop(&device->queued);
        image->job = base_job_submit(device->jobs, decode, image, NULL, 0);
        base_array_push(&device->decoding, image);
    }
}

void render_images_advance(RenderDevice *device, bool wait_for_all) {
    size_t budget = wait_for_all ? SIZE_MAX : RENDER_UPLOAD_LIMIT;
    do {
        render_images_start(device);
        // Workers take the oldest jobs, which leaves the newest for this thread.
        for (size_t i = device->decoding.count; budget && i-- > 0;) {
            RenderImage *image = device->decoding.items[i];
            if (!wait_for_all && !base_job_finished(device->jobs, image->job)) {
                continue;
            }
            base_job_wait(device->jobs, image->job);
            if (upload(device->gpu, image, &budget)) {
                end_loading(image);
                base_array_remove(&device->decoding, i);
            }
        }
    } while (wait_for_all && device->queued.count);
    device->is_uploading = !budget;
}
