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

RenderDevice *render_device_create(Gpu *gpu, Jobs *jobs) {
    RenderDevice *device = BASE_NEW(MEMORY_RENDER, RenderDevice);
    *device = (RenderDevice){.gpu = gpu, .jobs = jobs, .placeholder = create_placeholder(gpu)};
    GpuTextureDesc white = {1, 1, .pixels = &(uint32_t){UINT32_MAX}};
    device->white = gpu_texture_create(gpu, &white);
    white.layers = 1;
    device->white_array = gpu_texture_create(gpu, &white);
    return device;
}

static void destroy_pipelines(RenderDevice *device) {
    for (size_t i = 0; i < device->pipelines.capacity; i++) {
        if (device->pipelines.entries[i].key) {
            gpu_pipeline_destroy(device->gpu, (GpuPipeline){device->pipelines.entries[i].value});
        }
    }
    base_map_free(&device->pipelines);
}

void render_device_destroy(RenderDevice *device) {
    if (!device) {
        return;
    }
    BASE_ASSERT(device->images.count == 0);
    destroy_pipelines(device);
    for (size_t i = 0; i < device->shaders.capacity; i++) {
        if (device->shaders.entries[i].key) {
            orr_blob_release((OrrBlob *)(uintptr_t)device->shaders.entries[i].value);
        }
    }
    asset_project_release(device->project);
    render_environment_destroy(device->sky);
    gpu_texture_destroy(device->gpu, device->placeholder);
    gpu_texture_destroy(device->gpu, device->white);
    gpu_texture_destroy(device->gpu, device->white_array);
    base_map_free(&device->shaders);
    base_map_free(&device->images);
    base_array_free(&device->queued);
    base_array_free(&device->decoding);
    base_free(device);
}

void render_device_set_project(RenderDevice *device, AssetProject *project) {
    AssetProject *old = device->project;
    device->project = project ? asset_project_retain(project) : NULL;
    asset_project_release(old);
    device->derived = asset_project_derived_settings(project);
    if (!gpu_info(device->gpu)->has_block_formats) {
        device->derived.textures = BASE_MIN(device->derived.textures, ASSET_TEXTURES_CACHED);
    }
}

AssetProject *render_device_retain_project(const RenderDevice *device) {
    return device->project ? asset_project_retain(device->project) : NULL;
}

void render_device_replace_shader(RenderDevice *device, OrrName name, OrrBlob *code) {
    const uint64_t *old = base_map_find(&device->shaders, name);
    orr_blob_release(old ? (OrrBlob *)(uintptr_t)*old : NULL);
    base_map_put(&device->shaders, name, (uintptr_t)orr_blob_retain(code));
    destroy_pipelines(device);
    render_environment_destroy(device->sky); // A shader drew it.
    device->sky = NULL;
    device->shader_version++;
}

static GpuShader latest(const RenderDevice *device, GpuShader shader) {
    const uint64_t *found =
        shader.name ? base_map_find(&device->shaders, orr_name(shader.name)) : NULL;
    const OrrBlob *code = found ? (OrrBlob *)(uintptr_t)*found : NULL;
    return code ? (GpuShader){orr_blob_data(code), orr_blob_size(code)} : shader;
}

void render_set_pipeline(RenderDevice *device, const GpuPipelineDesc *desc) {
    const uint64_t parts[] = {
        (uintptr_t)desc->vertex.code,
        (uintptr_t)desc->fragment.code,
        (uintptr_t)desc->compute.code,
        base_hash(desc->variants, sizeof desc->variants, 0),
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
        GpuPipelineDesc current = *desc;
        current.vertex = latest(device, desc->vertex);
        current.fragment = latest(device, desc->fragment);
        current.compute = latest(device, desc->compute);
        base_map_put(&device->pipelines, key, gpu_pipeline_create(device->gpu, &current).id);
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
