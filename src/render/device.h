/// What the renderers on one Gpu share.
#pragma once

#include "base/jobs.h"
#include "base/map.h"
#include "render/render.h"
#include "render/shader_data.h"

GPU_DECLARE_SHADER(screen_vert);

/// An image file on its way to the GPU, or there. Worlds that hold the same blob share it.
typedef struct RenderImage {
    OrrBlob *bytes;
    bool srgb;
    size_t references;
    RenderImageState state;
    GpuTexture texture;
    char *problem; ///< Why it is broken.
    Job job;
    AssetImage decoded; ///< The job's, until it has finished. So is `problem`.
} RenderImage;

typedef BASE_ARRAY(RenderImage *) RenderImageArray;

struct RenderDevice {
    Gpu *gpu;
    OrrJobs *jobs;
    Map pipelines;
    Map images;              ///< By blob and colour space.
    RenderImageArray queued; ///< Too many decoded at once could exhaust memory.
    RenderImageArray decoding;
    GpuTexture placeholder;
    RenderEnvironment *sky; ///< Made on first use.
};

struct RenderEnvironment {
    RenderDevice *device;
    GpuTexture panorama;
    GpuTexture reflections; ///< Each level is blurred for a rougher surface.
    GpuTexture irradiance;
};

/// Binds the pipeline, compiling it on first use. Its shaders must decide its vertex layout.
void render_set_pipeline(RenderDevice *device, const GpuPipelineDesc *desc);
/// Dispatches at least `count` invocations, which find their number with invocation_index().
void render_dispatch(Gpu *gpu, size_t count);

// image.c

RenderImage *render_image_acquire(RenderDevice *device, OrrBlob *bytes, bool srgb);
void render_image_release(RenderDevice *device, RenderImage *image);
/// Uploads the images that are decoded, and starts on more. It waits only if told to.
void render_images_advance(RenderDevice *device, bool wait_for_all);
/// With mipmaps. Radiance becomes half floats.
GpuTexture render_image_upload(Gpu *gpu, const AssetImage *image, bool srgb);

// sky.c

const RenderEnvironment *render_sky(RenderDevice *device);
/// The light that goes with the sky.
ShaderLight render_sky_sun(void);
