/// What the renderers on one Gpu share.
#pragma once

#include "asset/texture.h"
#include "base/jobs.h"
#include "base/map.h"
#include "render/render.h"
#include "render/shader_data.h"

GPU_DECLARE_SHADER(screen_vert);

/// The bytes of images, and of meshes' refinements, that one update sends to the GPU.
#define RENDER_UPLOAD_LIMIT ((size_t)16 << 20)

/// An image file on its way to the GPU, or there. Worlds that hold the same bytes share it.
typedef struct RenderImage {
    OrrBlob *bytes;
    AssetTextureUse use;
    size_t references;
    RenderImageState state;
    GpuTexture texture;
    char *problem; ///< Why it is broken.

    // While it loads. These and `problem` are the job's, until it has finished.
    Job job;
    AssetProject *project;
    AssetTextureStorage storage;
    GpuTextureDesc desc; ///< Its pixels are those that are yet to be sent.
    void *memory;        ///< Holds them.
    bool has_levels;     ///< Every level is among them. Otherwise the GPU makes the rest.
    uint32_t level, row; ///< The next to send.
} RenderImage;

typedef BASE_ARRAY(RenderImage *) RenderImageArray;

struct RenderDevice {
    Gpu *gpu;
    Jobs *jobs;
    AssetProject *project;
    AssetDerivedSettings derived;
    Map pipelines;
    Map shaders; ///< From a name to the blob that has been reloaded in its place.
    uint64_t shader_version;
    Map images;              ///< By content and use.
    RenderImageArray queued; ///< Too many decoded at once could exhaust memory.
    RenderImageArray decoding;
    bool is_uploading; ///< The last advance stopped at the limit.
    GpuTexture placeholder;
    GpuTexture white, white_array; ///< Of one pixel.
    RenderEnvironment *sky;        ///< Made on first use.
};

struct RenderEnvironment {
    RenderDevice *device;
    GpuTexture panorama;
    GpuTexture reflections; ///< Each level is blurred for a rougher surface.
    GpuTexture irradiance;
};

/// Binds the pipeline, compiling it on first use. Its shaders must decide its vertex layout.
void render_set_pipeline(RenderDevice *device, const GpuPipelineDesc *desc);
/// Pipelines are made again, with this code for the shader of that name.
void render_device_replace_shader(RenderDevice *device, OrrName name, OrrBlob *code);
/// For a job that uses its cache. May be NULL.
AssetProject *render_device_retain_project(const RenderDevice *device);
/// Dispatches at least `count` invocations, which find their number with invocation_index().
void render_dispatch(Gpu *gpu, size_t count);

// image.c

/// Uses that would get the same texture become one.
AssetTextureUse render_image_use(const RenderDevice *device, AssetTextureUse use);
RenderImage *render_image_acquire(RenderDevice *device, OrrBlob *bytes, AssetTextureUse use);
void render_image_release(RenderDevice *device, RenderImage *image);
void render_images_start(RenderDevice *device);
/// Uploads what is decoded, up to the limit, and starts on more. Told to wait, it does it all.
void render_images_advance(RenderDevice *device, bool wait_for_all);
/// With mipmaps. Radiance becomes half floats.
GpuTexture render_image_upload(Gpu *gpu, const AssetImage *image, bool srgb);
