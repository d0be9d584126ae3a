/// A record of one frame: its passes, what they set, and their images as each left them.
///
/// It listens to the commands of gpu.h, so a pass needs no code of its own to show in it.
#pragma once

#include "base/array.h"
#include "gpu/gpu.h"

typedef enum GpuRole {
    GPU_ROLE_COLOR,
    GPU_ROLE_DEPTH,
    GPU_ROLE_WRITTEN, ///< By a compute shader or a copy.
    GPU_ROLE_SAMPLED,
} GpuRole;

typedef struct GpuCapturedImage {
    GpuRole role;
    uint32_t binding;      ///< Zero unless it was bound.
    uint32_t level, layer; ///< Those that were drawn to.
    GpuTexture source;
    uint64_t revision;
    GpuTextureDesc desc;
    /// A plain texture for each layer, or none if there was no room. A texture that passes can't
    /// change stands for itself, and may since have been destroyed.
    BASE_ARRAY(GpuTexture) layers;
} GpuCapturedImage;

/// Neighbouring calls with one pipeline, and the state that the first of them had.
typedef struct GpuCapturedRun {
    GpuPipelineDesc pipeline; ///< Its shaders have names, and no code.
    uint64_t calls;
    uint64_t indirect_draws; ///< How many the indirect calls among them hold.
    GpuRect viewport;
    bool cull_back, mirrored;
    size_t buffer_sizes[GPU_FIRST_TEXTURE]; ///< By binding.
} GpuCapturedRun;

/// Those of draws are in the order of Vulkan's queries.
typedef struct GpuStatistics {
    uint64_t vertices, primitives, vertex_shaders;
    uint64_t clipped_primitives; ///< Those that clipping leaves.
    uint64_t fragment_shaders, compute_shaders;
} GpuStatistics;

typedef struct GpuCapturedPass {
    const char *name;
    double seconds;
    GpuStatistics statistics;
    bool is_counted; ///< The driver has counted its draws.
    BASE_ARRAY(GpuCapturedRun) runs;
    BASE_ARRAY(GpuCapturedImage) images; ///< What it wrote comes first.
} GpuCapturedPass;

typedef struct GpuCapture {
    BASE_ARRAY(GpuCapturedPass) passes;
    size_t passes_left_out; ///< Past the first thousand or so.
    bool has_statistics;
    size_t bytes; ///< Of the copies.
    BASE_ARRAY(GpuTexture) copies;
} GpuCapture;

/// Captures all between the next gpu_submit and the one after, which waits for the GPU.
void gpu_capture_request(Gpu *gpu);
/// Whether commands are being captured now.
bool gpu_is_capturing(const Gpu *gpu);
/// The finished capture, for gpu_capture_destroy. NULL until there is one.
GpuCapture *gpu_capture_take(Gpu *gpu);
/// Accepts NULL.
void gpu_capture_destroy(Gpu *gpu, GpuCapture *capture);

// Looking at a texture of any format, with no layers, that is ready for GPU_READ. Outside passes.

typedef struct GpuLook {
    GpuTexture texture;
    uint32_t level;
    int32_t sample;    ///< Negative is the mean of them all.
    uint32_t channels; ///< A bit for each of RGBA. One alone is grey, and alpha is only shown so.
    float black, white;
    bool encode;           ///< The values are linear light, to be shown in sRGB.
    float origin[2], step; ///< The texel at the picture's top left, and texels to a pixel.
} GpuLook;

/// Fills `picture`, an RGBA8 storage texture, and leaves it ready for GPU_READ. It is transparent
/// beyond the texture, and magenta where a value is no finite number.
void gpu_look_draw(Gpu *gpu, const GpuLook *look, GpuTexture picture);
/// The least and greatest finite values in its channels, but for cleared depth. Waits for the GPU.
void gpu_look_range(Gpu *gpu, const GpuLook *look, float range[2]);
/// The values of the texel at `origin`. Waits for the GPU.
void gpu_look_texel(Gpu *gpu, const GpuLook *look, double values[4]);

/// "RGBA16F"
const char *gpu_format_name(GpuFormat format);
uint32_t gpu_format_channels(GpuFormat format);
