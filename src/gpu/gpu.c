#include "gpu/internal.h"

/// The limits of the software driver, so that the null backend is no more forgiving.
static const GpuInfo null_info = {
    .name = "null",
    .has_block_formats = true,
    .window_format = GPU_BGRA8,
    .max_texture_size = 16384,
    .max_storage_size = (size_t)128 << 20,
};

Gpu *gpu_create(const GpuDesc *desc, OrrError *error) {
    static const GpuDesc headless = {0};
    desc = desc ? desc : &headless;
    Gpu *gpu = BASE_NEW(MEMORY_RENDER, Gpu);
    gpu->info = null_info;
    gpu->frame = &gpu->frames[0];
    if (!desc->null && !(gpu_device_open(gpu, desc, error) && gpu_swapchain_open(gpu, error))) {
        gpu_destroy(gpu);
        return NULL;
    }
    gpu_layouts_create(gpu);
    gpu_frames_open(gpu);
    gpu->blank = gpu_texture_create(
        gpu, &(GpuTextureDesc){.width = 1, .height = 1, .pixels = (const uint8_t[4]){0}});
    if (gpu_failure(gpu)) {
        orr_fail(error, "%s", gpu_failure(gpu));
        gpu_destroy(gpu);
        return NULL;
    }
    return gpu;
}

void gpu_destroy(Gpu *gpu) {
    if (!gpu) {
        return;
    }
    if (gpu->device) {
        vkDeviceWaitIdle(gpu->device);
    }
    gpu_swapchain_close(gpu);
    gpu_frames_close(gpu);
    for (size_t i = 0; i < gpu->objects.capacity; i++) {
        if (gpu->objects.entries[i].key) {
            gpu_object_free(gpu, gpu_object(gpu, gpu->objects.entries[i].key));
        }
    }
    base_map_free(&gpu->objects);
    gpu_samplers_close(gpu);
    gpu_memory_close(gpu);
    gpu_device_close(gpu);
    base_free(gpu);
}

const GpuInfo *gpu_info(const Gpu *gpu) {
    return &gpu->info;
}

const char *gpu_failure(const Gpu *gpu) {
    return gpu->failure.message[0] ? gpu->failure.message : NULL;
}

GpuStats gpu_stats(const Gpu *gpu) {
    return gpu->stats;
}

const GpuPassTime *gpu_pass_times(const Gpu *gpu, size_t *count) {
    *count = gpu->times.count;
    return gpu->times.items;
}
