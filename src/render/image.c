/// Decodes images on the job system, and uploads them.
#include "render/device.h"

#include <string.h>

/// For values that are neither negative nor NaN, which become zero.
static uint16_t to_half(float value) {
    // The scale moves the exponent to a half's bias, and makes subnormal what must be.
    float scaled = fminf(fmaxf(value, 0), 65504) * 0x1p-112f;
    uint32_t bits;
    memcpy(&bits, &scaled, sizeof bits);
    return (uint16_t)((bits + 0x1000) >> 13);
}

GpuTexture render_image_upload(Gpu *gpu, const AssetImage *image, bool srgb) {
    GpuTextureDesc desc = {image->width, image->height, srgb ? GPU_SRGBA8 : GPU_RGBA8,
                           .levels = GPU_ALL_LEVELS, .pixels = image->pixels};
    uint16_t *halves = NULL;
    if (image->radiance) {
        size_t count = (size_t)image->width * image->height * 4;
        halves = base_alloc(MEMORY_RENDER, count * sizeof *halves);
        for (size_t i = 0; i < count; i++) {
            halves[i] = to_half(image->radiance[i]);
        }
        desc.format = GPU_RGBA16F;
        desc.pixels = halves;
    }
    GpuTexture texture = gpu_texture_create(gpu, &desc);
    base_free(halves);
    return texture;
}

static uint64_t key_of(const OrrBlob *bytes, bool srgb) {
    return (uintptr_t)bytes + 1 + srgb;
}

RenderImage *render_image_acquire(RenderDevice *device, OrrBlob *bytes, bool srgb) {
    const uint64_t *known = base_map_find(&device->images, key_of(bytes, srgb));
    RenderImage *image = known ? (RenderImage *)(uintptr_t)*known : NULL;
    if (!image) {
        image = BASE_NEW(MEMORY_RENDER, RenderImage);
        *image = (RenderImage){.bytes = orr_blob_retain(bytes), .srgb = srgb};
        base_map_put(&device->images, key_of(bytes, srgb), (uintptr_t)image);
        base_array_push(&device->queued, image);
    }
    image->references++;
    return image;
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
    }
    base_map_remove(&device->images, key_of(image->bytes, image->srgb));
    gpu_texture_destroy(device->gpu, image->texture);
    asset_image_free(&image->decoded);
    orr_blob_release(image->bytes);
    base_free(image->problem);
    base_free(image);
}

static void decode(void *user) {
    RenderImage *image = user;
    OrrError error;
    if (!asset_image_decode(orr_blob_data(image->bytes), orr_blob_size(image->bytes),
                            &image->decoded, &error)) {
        image->problem = base_string_copy(error.message);
    }
}

static void finish(Gpu *gpu, RenderImage *image) {
    uint32_t side = BASE_MAX(image->decoded.width, image->decoded.height);
    if (!image->problem && side > gpu_info(gpu)->max_texture_size) {
        image->problem = base_string_copy("it is larger than this GPU allows");
    }
    if (!image->problem) {
        image->texture = render_image_upload(gpu, &image->decoded, image->srgb);
        gpu_limit_backlog(gpu);
    }
    image->state = image->problem ? RENDER_IMAGE_BROKEN : RENDER_IMAGE_READY;
    asset_image_free(&image->decoded);
    image->decoded = (AssetImage){0};
}

static void start_decoding(RenderDevice *device) {
    size_t most = 2 * (size_t)base_jobs_thread_count(device->jobs);
    while (device->queued.count && device->decoding.count < most) {
        RenderImage *image = base_array_pop(&device->queued);
        image->job = base_job_submit(device->jobs, decode, image, NULL, 0);
        base_array_push(&device->decoding, image);
    }
}

void render_images_advance(RenderDevice *device, bool wait_for_all) {
    do {
        start_decoding(device);
        // Workers take the oldest jobs, which leaves the newest for this thread.
        for (size_t i = device->decoding.count; i-- > 0;) {
            RenderImage *image = device->decoding.items[i];
            if (wait_for_all || base_job_finished(device->jobs, image->job)) {
                base_job_wait(device->jobs, image->job);
                finish(device->gpu, image);
                base_array_remove(&device->decoding, i);
            }
        }
    } while (wait_for_all && device->queued.count);
}
