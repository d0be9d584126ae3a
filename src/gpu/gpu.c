#include "base/profile.h"
#include "gpu/internal.h"

/// The limits of the software driver, so that the null backend is no more forgiving.
static const GpuInfo null_info = {
    .name = "null",
    .has_block_formats = true,
    .window_format = GPU_BGRA8,
    .max_texture_size = 16384,
    .max_storage_size = (size_t)128 << 20,
};

/// On failure it is a null one.
static bool start(Gpu *gpu, OrrError *error) {
    Zone zone = base_zone_begin("start GPU");
    gpu->frame = &gpu->frames[0];
    bool opened =
        gpu->desc.null || (gpu_memory_open(gpu, error) && gpu_device_open(gpu, &gpu->desc, error) &&
                           gpu_swapchain_open(gpu, error));
    gpu->live &= opened;
    gpu_cache_open(gpu);
    gpu_layouts_create(gpu);
    gpu_frames_open(gpu);
    gpu->blank = gpu_texture_create(
        gpu, &(GpuTextureDesc){.width = 1, .height = 1, .pixels = (const uint8_t[4]){0}});
    base_zone_end(zone);
    return opened && (!gpu_failure(gpu) || orr_fail(error, "%s", gpu_failure(gpu)));
}

/// Ends all that the Gpu made for itself.
static void drop_own(Gpu *gpu) {
    if (gpu->device) {
        vkDeviceWaitIdle(gpu->device);
    }
    gpu_capture_close(gpu);
    gpu_texture_destroy(gpu, gpu->blank);
    for (size_t form = 0; form < ORR_COUNT(gpu->looks); form++) {
        for (size_t task = 0; task < ORR_COUNT(gpu->looks[form]); task++) {
            gpu_pipeline_destroy(gpu, gpu->looks[form][task]);
        }
    }
    gpu_swapchain_close(gpu);
    gpu_frames_close(gpu);
}

/// `end` is given each object that remains.
static void stop(Gpu *gpu, void (*end)(Gpu *gpu, GpuObject *object)) {
    for (size_t i = 0; i < gpu->objects.capacity; i++) {
        if (gpu->objects.entries[i].key) {
            end(gpu, gpu_object(gpu, gpu->objects.entries[i].key));
        }
    }
    gpu_samplers_close(gpu);
    gpu_memory_close(gpu);
    gpu_cache_close(gpu);
    gpu_device_close(gpu);
}

Gpu *gpu_create(const GpuDesc *desc, OrrError *error) {
    Gpu *gpu = BASE_NEW(MEMORY_RENDER, Gpu);
    gpu->desc = desc ? *desc : (GpuDesc){0};
    gpu->info = null_info;
    if (!start(gpu, error)) {
        gpu_destroy(gpu);
        return NULL;
    }
    return gpu;
}

void gpu_destroy(Gpu *gpu) {
    if (!gpu) {
        return;
    }
    drop_own(gpu);
    gpu_note_leaks(gpu);
    stop(gpu, gpu_object_free);
    base_map_free(&gpu->objects);
    base_free(gpu);
}

bool gpu_restart(Gpu *gpu, OrrError *error) {
    BASE_ASSERT(!gpu->pass.open);
    drop_own(gpu);
    stop(gpu, gpu_object_empty);
    bool tolerated = gpu->tolerates_shortage;
    *gpu = (Gpu){.info = gpu->info,
                 .desc = gpu->desc,
                 .stats = gpu->stats,
                 .objects = gpu->objects,
                 .last_id = gpu->last_id};
    OrrError cause;
    bool started = start(gpu, &cause);
    gpu->tolerates_shortage = tolerated;
    if (!started) {
        gpu->failure = cause;
    }
    return started || orr_fail(error, "%s", cause.message);
}

void gpu_tolerate_shortage(Gpu *gpu) {
    gpu->tolerates_shortage = true;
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
