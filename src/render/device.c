#include "render/device.h"

#include "base/hash.h"

static GpuTexture create_placeholder(Gpu *gpu) {
    enum { SIDE = 64, SQUARE = 8 };
    const uint32_t magenta = 0xffff00ff, dark = 0xff200020;
    uint32_t pixels[SIDE][SIDE];
    for (size_t y = 0; y < SIDE; y++) {
        for (size_t x = 0; x < SIDE; x++) {
            // Shifted, so that a mesh with no UVs samples the middle of a magenta square.
            pixels[y][x] = ((x + SQUARE / 2) ^ (y + SQUARE / 2)) & SQUARE ? dark : magenta;
        }
    }
    return render_image_upload(gpu, &(AssetImage){SIDE, SIDE, (uint8_t *)pixels}, true);
}

RenderDevice *render_device_create(Gpu *gpu, OrrJobs *jobs) {
    RenderDevice *device = BASE_NEW(MEMORY_RENDER, RenderDevice);
    *device = (RenderDevice){.gpu = gpu, .jobs = jobs, .placeholder = create_placeholder(gpu)};
    return device;
}

void render_device_destroy(RenderDevice *device) {
    if (!device) {
        return;
    }
    BASE_ASSERT(device->images.count == 0);
    for (size_t i = 0; i < device->pipelines.capacity; i++) {
        if (device->pipelines.entries[i].key) {
            gpu_pipeline_destroy(device->gpu, (GpuPipeline){device->pipelines.entries[i].value});
        }
    }
    render_environment_destroy(device->sky);
    gpu_texture_destroy(device->gpu, device->placeholder);
    base_map_free(&device->pipelines);
    base_map_free(&device->images);
    base_array_free(&device->queued);
    base_array_free(&device->decoding);
    base_free(device);
}

void render_set_pipeline(RenderDevice *device, const GpuPipelineDesc *desc) {
    const uint64_t parts[] = {
        (uintptr_t)desc->vertex.code,
        (uintptr_t)desc->fragment.code,
        (uintptr_t)desc->compute.code,
        desc->variant,
        desc->topology,
        desc->wireframe,
        desc->clamp_depth,
        desc->blend,
        desc->depth,
        desc->color_format,
        desc->depth_format,
        desc->samples,
    };
    uint64_t key = base_hash(parts, sizeof parts, 0) | 1;
    if (!base_map_find(&device->pipelines, key)) {
        base_map_put(&device->pipelines, key, gpu_pipeline_create(device->gpu, desc).id);
    }
    gpu_set_pipeline(device->gpu, (GpuPipeline){*base_map_find(&device->pipelines, key)});
}

void render_dispatch(Gpu *gpu, size_t count) {
    const size_t widest = UINT16_MAX; // All that Vulkan promises along one axis.
    size_t groups = (count + SHADER_GROUP_SIZE - 1) / SHADER_GROUP_SIZE;
    size_t rows = (groups + widest - 1) / widest;
    if (rows) {
        gpu_dispatch(gpu, (uint32_t)((groups + rows - 1) / rows), (uint32_t)rows);
    }
}
