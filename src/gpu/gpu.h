/// Vulkan 1.3 behind handles. One thread uses a Gpu.
///
/// Commands take effect in the order given, and gpu_submit sends them. Descriptions take defaults
/// for zeroed fields. Clip space is Vulkan's: +Y is down, and depth is in [0, 1].
///
/// With ORRERY_VALIDATE=1 in the environment the validation layers run, synchronization checks
/// included, and any message ends the program.
#pragma once

#include "base/buffer.h"
#include "base/core.h"

typedef struct Gpu Gpu;

/// Zero is none. Destroying is safe at any time: the object lasts until the GPU is done with it.
typedef struct GpuBuffer {
    uint64_t id;
} GpuBuffer;

typedef struct GpuTexture {
    uint64_t id;
} GpuTexture;

typedef struct GpuPipeline {
    uint64_t id;
} GpuPipeline;

// The device.

/// How to reach a window. `create` turns a VkInstance into a VkSurfaceKHR.
typedef struct GpuSurfaceDesc {
    const char *const *extensions; ///< The instance extensions that the window needs.
    uint32_t extension_count;
    bool (*create)(void *user, void *instance, uint64_t *surface, OrrError *error);
    void *user;
} GpuSurfaceDesc;

typedef struct GpuDesc {
    bool null;              ///< Needs no driver: all succeeds, nothing is drawn, reads give zeros.
    GpuSurfaceDesc surface; ///< Zeroed is headless.
    Buffer *recipes;        ///< If given, each pipeline that is made is added, for gpu_precompile.
} GpuDesc;

typedef enum GpuFormat {
    GPU_FORMAT_NONE,
    GPU_R8,
    GPU_RG8,
    GPU_RGBA8,
    GPU_BGRA8,
    GPU_SRGBA8, ///< Decoded to linear when sampled.
    GPU_R16F,
    GPU_RG16F,
    GPU_RGBA16F,
    GPU_R32F,
    GPU_RGBA32U,
    GPU_DEPTH32,
    // In blocks of 4x4 pixels, if the device has_block_formats. See gpu_texture_write_level.
    GPU_BC1,
    GPU_BC1_SRGB,
    GPU_BC3_SRGB,
    GPU_BC5,
} GpuFormat;

typedef struct GpuInfo {
    char name[256];
    bool software;
    bool has_block_formats;
    GpuFormat window_format; ///< Of what gpu_acquire returns. It stores values as they are given.
    uint32_t max_texture_size;
    size_t max_storage_size; ///< The most of a buffer that a shader can see at once.
} GpuInfo;

/// Prefers a real GPU to a software one. `desc` may be NULL.
Gpu *gpu_create(const GpuDesc *desc, OrrError *error);
/// Destroys what is left on it too. Call it before the window goes.
void gpu_destroy(Gpu *gpu);
const GpuInfo *gpu_info(const Gpu *gpu);
/// NULL while all is well. Once the device is lost or out of memory this says so, and the Gpu
/// carries on as a null one, so that the program can save its work.
const char *gpu_failure(const Gpu *gpu);

// Frames.

/// The window's next image, of about that size, to draw to until gpu_submit shows it. None if
/// there is nowhere to draw, as when the window is minimised.
GpuTexture gpu_acquire(Gpu *gpu, uint32_t width, uint32_t height);
/// Sends the commands so far. It waits only if two submissions are already in flight.
void gpu_submit(Gpu *gpu);
/// Sends the commands so far, and waits for them. An acquired image stays acquired.
void gpu_finish(Gpu *gpu);
/// Call between uploads: sends the commands if they hold much transient memory.
void gpu_limit_backlog(Gpu *gpu);

// Buffers.

/// Part of a buffer. A zero size reaches to its end.
typedef struct GpuSlice {
    GpuBuffer buffer;
    size_t offset, size;
} GpuSlice;

/// Good for any use. Its contents start undefined.
GpuBuffer gpu_buffer_create(Gpu *gpu, size_t size);
void gpu_buffer_destroy(Gpu *gpu, GpuBuffer buffer);
/// Zero for none.
size_t gpu_buffer_size(const Gpu *gpu, GpuBuffer buffer);
/// Returns the bytes to fill, at once. Outside passes. Ascending writes are the cheapest.
void *gpu_buffer_write(Gpu *gpu, GpuBuffer buffer, size_t offset, size_t size);
/// Outside passes that draw.
void gpu_buffer_copy(Gpu *gpu, GpuSlice from, GpuBuffer to, size_t offset);
/// Waits for the GPU, as gpu_finish does.
void gpu_buffer_read(Gpu *gpu, GpuSlice slice, void *bytes);

/// Transient memory comes in chunks that are used again. More at once needs the driver, which is
/// slow.
#define GPU_TRANSIENT_CHUNK ((size_t)1 << 20)

/// Vertices, indices, uniforms or storage that last until the commands are next sent. Returns
/// the bytes to fill. Allowed inside passes, and needs no GpuUse.
void *gpu_transient(Gpu *gpu, size_t size, GpuSlice *slice);
GpuSlice gpu_transient_copy(Gpu *gpu, const void *data, size_t size);

// Textures.

typedef struct GpuTextureDesc {
    uint32_t width, height;
    GpuFormat format;   ///< Defaults to GPU_RGBA8.
    uint32_t levels;    ///< Of mipmaps. Defaults to 1, and is cut to what the size allows.
    uint32_t samples;   ///< 1 or 4.
    bool target;        ///< Passes may draw to it.
    const void *pixels; ///< Optional: the first level, from which the others are made.
    uint32_t layers;    ///< Above zero it is an array. Writes and reads reach its first layer.
    bool storage;       ///< Compute shaders may write to it: RGBA8, RGBA16F or R32F.
} GpuTextureDesc;

#define GPU_ALL_LEVELS UINT32_MAX

/// In pixels, from the top left.
typedef struct GpuRect {
    uint32_t x, y, width, height;
} GpuRect;

/// Outside passes. It is ready to be sampled.
GpuTexture gpu_texture_create(Gpu *gpu, const GpuTextureDesc *desc);
void gpu_texture_destroy(Gpu *gpu, GpuTexture texture);
/// With the defaults filled in. All zeros if the texture is none or destroyed.
GpuTextureDesc gpu_texture_desc(const Gpu *gpu, GpuTexture texture);
/// Grows whenever it is drawn or written to. Zero if the texture is none or destroyed.
uint64_t gpu_texture_revision(const Gpu *gpu, GpuTexture texture);
/// Replaces part of the first level with packed rows, and remakes the others. Outside passes.
void gpu_texture_write(Gpu *gpu, GpuTexture texture, GpuRect rect, const void *pixels);
/// Replaces part of one level, and no other. In a block format the rectangle is of whole blocks,
/// but for where it meets the level's edge. Outside passes.
void gpu_texture_write_level(Gpu *gpu, GpuTexture texture, uint32_t level, GpuRect rect,
                             const void *pixels);
/// Remakes the smaller levels of every layer from the first. Outside passes that draw.
void gpu_texture_make_levels(Gpu *gpu, GpuTexture texture);
/// Copies part of the first level out as packed rows. Waits for the GPU, as gpu_finish does.
void gpu_texture_read(Gpu *gpu, GpuTexture texture, GpuRect rect, void *pixels);
/// The bytes that a rectangle of pixels takes.
size_t gpu_format_size(GpuFormat format, uint32_t width, uint32_t height);

typedef enum GpuFilter { GPU_LINEAR, GPU_NEAREST } GpuFilter;
typedef enum GpuWrap { GPU_CLAMP, GPU_REPEAT, GPU_MIRROR } GpuWrap;

/// Zeroed is trilinear and clamped.
typedef struct GpuSampler {
    GpuFilter magnify, minify, between_levels;
    GpuWrap wrap_u, wrap_v;
    bool first_level_only;
    bool anisotropic; ///< Ignored by software devices, where it is too slow.
    bool shadow;      ///< Gives 1 where the reference is at least the texel.
} GpuSampler;

// Pipelines. They share one layout, all in set 0, with 128 bytes of push constants.

enum {
    GPU_FIRST_UNIFORM = 0,  ///< Bindings 0 to 3 are uniform buffers,
    GPU_FIRST_STORAGE = 4,  ///< 4 to 11 are storage buffers,
    GPU_FIRST_TEXTURE = 12, ///< and 12 to 31 are combined samplers,
    GPU_FIRST_IMAGE = 24,   ///< but in compute shaders 24 to 31 are storage images.
    GPU_BINDING_COUNT = 32,
    GPU_VARIANT_WORDS = 8,
};

/// SPIR-V. orrery_shaders in CMake makes `const unsigned char mesh_vert[]` from mesh.vert:
///
///     GPU_DECLARE_SHADER(mesh_vert);
///     GpuPipelineDesc desc = {.vertex = GPU_SHADER(mesh_vert)};
typedef struct GpuShader {
    const void *code;
    size_t size;
    const char *name;
} GpuShader;

#define GPU_DECLARE_SHADER(name)                                                                   \
    extern const unsigned char(name)[];                                                            \
    extern const size_t name##_size
#define GPU_SHADER(name) ((GpuShader){name, name##_size, #name})

typedef enum GpuAttributeType {
    GPU_ATTRIBUTE_NONE,
    GPU_FLOAT2,
    GPU_FLOAT3,
    GPU_UINT,
    GPU_UNORM8X4,
    GPU_UNORM16X4,
    GPU_SNORM16X4,
} GpuAttributeType;

typedef struct GpuAttribute {
    GpuAttributeType type;
    uint32_t offset;
    bool per_instance;
} GpuAttribute;

typedef enum GpuTopology { GPU_TRIANGLES, GPU_LINES, GPU_POINTS } GpuTopology;

typedef enum GpuBlend {
    GPU_BLEND_OFF,
    GPU_BLEND_ALPHA, ///< A colour with straight alpha goes over the target.
    GPU_BLEND_MAX,
    GPU_BLEND_ADD,
    GPU_BLEND_PREMULTIPLIED,
    GPU_BLEND_ALPHA_TO_TWO, ///< As GPU_BLEND_ALPHA, but a float target's alpha tends to 2, not 1.
} GpuBlend;

/// Depth is reversed: greater is nearer, and equal passes.
typedef enum GpuDepth { GPU_DEPTH_OFF, GPU_DEPTH_TEST, GPU_DEPTH_WRITE } GpuDepth;

typedef struct GpuPipelineDesc {
    GpuShader vertex, fragment; ///< Or else:
    GpuShader compute;
    union {
        uint32_t variants[GPU_VARIANT_WORDS]; ///< The specialization constants, by id.
        uint32_t variant;                     ///< The first of them.
    };
    GpuAttribute attributes[8]; ///< By location.
    uint32_t vertex_stride, instance_stride;
    GpuTopology topology;
    bool wireframe;
    bool clamp_depth; ///< Keeps what lies beyond the near and far planes.
    GpuBlend blend;
    GpuDepth depth;
    GpuFormat color_format, depth_format;
    uint32_t samples;
} GpuPipelineDesc;

GpuPipeline gpu_pipeline_create(Gpu *gpu, const GpuPipelineDesc *desc);
void gpu_pipeline_destroy(Gpu *gpu, GpuPipeline pipeline);
/// Compiles on every thread the pipelines that a Gpu of this build has listed, so that making them
/// later finds them in the cache. Returns how many there were.
size_t gpu_precompile(Gpu *gpu, const Buffer *recipes, Jobs *jobs);

// Passes.

typedef enum GpuAccess {
    GPU_ACCESS_NONE,
    GPU_READ,  ///< By any shader, or as vertices, indices or draw commands.
    GPU_WRITE, ///< Read and written by a compute shader.
    GPU_DRAW_TO,
    GPU_COPY_FROM,
    GPU_COPY_TO,
} GpuAccess;

/// Names a buffer or a texture.
typedef struct GpuUse {
    GpuAccess access;
    GpuBuffer buffer;
    GpuTexture texture;
} GpuUse;

/// Readies resources for what comes next, with one barrier if any needs it. Outside passes that
/// draw. Copies and a pass's targets see to themselves, and only drawing or GPU_WRITE leaves a
/// texture unready for GPU_READ.
void gpu_use(Gpu *gpu, const GpuUse *uses, size_t count);

/// A pass with no target is for compute and copies.
typedef struct GpuPassDesc {
    const char *name; ///< Must last as long as the Gpu.
    GpuTexture color, depth;
    uint32_t level; ///< Of the targets.
    bool keep;      ///< Draws over what is there. Otherwise depth clears to 0, and colour to:
    float clear[4];
    bool keep_depth; ///< Clears only the colour.
    uint32_t layer;  ///< Of the targets that are arrays.
} GpuPassDesc;

/// The viewport and scissor start as the whole target, with no face culled and nothing bound.
void gpu_pass_begin(Gpu *gpu, const GpuPassDesc *desc);
void gpu_pass_end(Gpu *gpu);

/// Bindings and constants carry over from one pipeline to the next.
void gpu_set_pipeline(Gpu *gpu, GpuPipeline pipeline);
/// Sets the scissor too.
void gpu_set_viewport(Gpu *gpu, GpuRect rect);
/// Cut to the target.
void gpu_set_scissor(Gpu *gpu, GpuRect rect);
/// Front faces run anticlockwise on the screen, unless `mirrored`.
void gpu_set_faces(Gpu *gpu, bool cull_back, bool mirrored);
/// Sets part of the pass's depth to 0.
void gpu_clear_depth(Gpu *gpu, GpuRect rect);
void gpu_set_constants(Gpu *gpu, const void *data, size_t size);
void gpu_set_buffer(Gpu *gpu, uint32_t binding, GpuSlice slice);
/// A texture that is none or destroyed samples as transparent black, but not as an array.
void gpu_set_texture(Gpu *gpu, uint32_t binding, GpuTexture texture, GpuSampler sampler);
/// One level of a `storage` texture that is ready for GPU_WRITE, with all its layers.
void gpu_set_image(Gpu *gpu, uint32_t binding, GpuTexture texture, uint32_t level);
void gpu_set_vertices(Gpu *gpu, GpuSlice slice);
void gpu_set_instances(Gpu *gpu, GpuSlice slice);
/// `index_size` is 2 or 4 bytes.
void gpu_set_indices(Gpu *gpu, GpuSlice slice, size_t index_size);

/// Laid out as indirect draws are.
typedef struct GpuDraw {
    uint32_t index_count;
    uint32_t instance_count;
    uint32_t first_index;
    int32_t first_vertex;
    uint32_t first_instance;
} GpuDraw;

void gpu_draw(Gpu *gpu, uint32_t vertex_count);
void gpu_draw_indexed(Gpu *gpu, GpuDraw draw);
/// Runs `count` GpuDraws that lie in a buffer.
void gpu_draw_indirect(Gpu *gpu, GpuSlice draws, uint32_t count);
void gpu_dispatch(Gpu *gpu, uint32_t x, uint32_t y);

// Measurements.

/// The counts of work run from gpu_create: subtract to measure a frame.
typedef struct GpuStats {
    uint64_t passes, barriers, draws, dispatches;
    uint64_t transient_bytes;            ///< Everything sent to the GPU passes through these.
    size_t buffers, textures, pipelines; ///< Alive now.
    size_t memory_bytes, memory_blocks;  ///< Held from the driver now.
} GpuStats;

GpuStats gpu_stats(const Gpu *gpu);

typedef struct GpuPassTime {
    const char *name;
    double seconds;
} GpuPassTime;

/// The passes of the latest finished submission that had any. Valid until commands are next sent.
const GpuPassTime *gpu_pass_times(const Gpu *gpu, size_t *count);
