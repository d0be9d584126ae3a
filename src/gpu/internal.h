/// What the files of gpu/ share.
///
/// The null backend is this same code with no device: handles, barriers and transient memory are
/// all kept, and each function stops short of Vulkan unless the Gpu is `live`.
#pragma once

#include "base/map.h"
#include "base/ranges.h"
#include "gpu/capture.h"
#include "gpu/measure.h"
#include "gpu/recovery.h"

#include <vulkan/vulkan.h>

#define GPU_FRAMES_IN_FLIGHT 2
/// Passes beyond this many in one submission run untimed.
#define GPU_TIMED_PASSES 256
#define GPU_CONSTANTS_SIZE 128
#define GPU_STAGES                                                                                 \
    (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT)

typedef enum GpuMemoryKind {
    GPU_MEMORY_IMAGE,
    GPU_MEMORY_BUFFER,
    GPU_MEMORY_UPLOAD,
    GPU_MEMORY_READBACK,
} GpuMemoryKind;

/// One allocation from the driver. Kinds never share a block, so images and buffers need no
/// padding between them.
typedef struct GpuBlock {
    VkDeviceMemory memory;
    size_t size;
    uint32_t type;
    GpuMemoryKind kind;
    bool dedicated;
    char *mapped;
    Ranges ranges;
} GpuBlock;

typedef struct GpuMemory {
    GpuBlock *block;
    Range range;
} GpuMemory;

/// What a handle stands for: a buffer, a texture or a pipeline.
typedef struct GpuObject {
    uint64_t id;
    GpuAccess access; ///< The latest.
    uint64_t revision;
    GpuMemory memory;
    GpuTag tag;
    size_t counted; ///< The bytes that its tag counts for it.
    /// It found no memory, outlived its device, or is a buffer that was copied to from such a one.
    bool hollow;

    VkBuffer buffer;
    size_t size;
    size_t written_end; ///< Copies since the last barrier all end by here.
    char *mapped;       ///< From base_alloc if there is no `memory`.

    VkImage image; ///< The swapchain's if there is no `memory`.
    VkImageView view;
    Map part_views; ///< Of single levels, and of their single layers. Made on first use.
    GpuTextureDesc desc;
    bool unreadable; ///< A window's image that the driver won't copy from.

    VkPipeline pipeline;
    GpuPipelineDesc *recipe; ///< For captures, as is:
    uint64_t group_size;     ///< the invocations in a compute shader's group.
} GpuObject;

typedef BASE_ARRAY(GpuObject *) GpuObjectArray;

/// One submission, and what must last until it has run.
typedef struct GpuFrame {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    VkQueryPool timestamps;
    VkSemaphore image_ready;
    bool awaits_image;
    bool in_flight;
    double sent_at;
    GpuObjectArray garbage;
    BASE_ARRAY(GpuBuffer) chunks; ///< Of transient memory. They are filled in order.
    size_t chunks_begun, chunk_used;
    size_t transient_bytes;
    BASE_ARRAY(const char *) pass_names;
} GpuFrame;

typedef struct GpuWindowImage {
    GpuTexture texture;
    VkSemaphore drawn;
} GpuWindowImage;

typedef struct GpuSwapchain {
    VkSurfaceKHR surface;
    VkSwapchainKHR handle;
    BASE_ARRAY(GpuWindowImage) images;
    uint32_t width, height; ///< As asked for.
    bool stale;
    bool missed; ///< The last image wasn't shown, or there was none to be had.
    GpuTexture acquired;
    uint32_t acquired_index;
} GpuSwapchain;

typedef struct GpuPass {
    bool open, draws, timed;
    uint32_t width, height;
    bool hollow;           ///< A target is, so nothing is recorded.
    uint64_t hollow_slots; ///< A bit for each binding or stream that is. Calls are left out.
    GpuPipeline pipeline;
    GpuCapturedRun state;
    GpuCapturedPass *captured; ///< NULL outside a capture.
} GpuPass;

typedef struct GpuCapturer {
    bool requested;
    GpuCapture *open, *finished;
    VkQueryPool timestamps, statistics;
    uint64_t last_pipeline;
} GpuCapturer;

typedef struct GpuCache {
    VkPipelineCache handle;
    size_t loaded_bytes;
    uint64_t checksum; ///< Of the file that was loaded.
} GpuCache;

typedef struct GpuLayout {
    VkDescriptorSetLayout set;
    VkPipelineLayout pipeline;
} GpuLayout;

struct Gpu {
    bool live; ///< There is a device, and it hasn't failed.
    OrrError failure;
    GpuInfo info;
    GpuDesc desc;
    GpuStats stats;
    MemoryUse uses[GPU_TAG_COUNT];
    size_t memory_limit;
    bool tolerates_shortage;
    double shortage_logged_at;
    bool spilled; ///< Something that wanted the GPU's own memory has had the computer's.

    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkPhysicalDeviceMemoryProperties memory_types;
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family;
    double timestamp_seconds; ///< Zero if the queue has no clock.
    bool has_statistics;
    GpuLayout graphics, compute;
    GpuCache cache;
    PFN_vkCmdPushDescriptorSetKHR push_descriptors;

    BASE_ARRAY(GpuBlock *) blocks;
    Map objects; ///< By id. Ids are never reused.
    uint64_t last_id;
    Map samplers;
    GpuTexture blank;

    GpuFrame frames[GPU_FRAMES_IN_FLIGHT];
    GpuFrame *frame; ///< The one being recorded.
    GpuPass pass;
    GpuSwapchain swapchain;
    BASE_ARRAY(GpuPassTime) times;
    GpuCapturer capturer;
    GpuPipeline looks[3][3]; ///< By the form and the task of look.glsl.
};

// device.c

bool gpu_device_open(Gpu *gpu, const GpuDesc *desc, OrrError *error);
void gpu_device_close(Gpu *gpu);
/// On an error, records it and turns the Gpu into a null one. Returns whether it is still live.
bool gpu_check(Gpu *gpu, VkResult result, const char *doing);

// recipes.c, and pipeline.c for it

void gpu_recipes_add(Buffer *recipes, const GpuPipelineDesc *desc);
/// Safe on any thread.
VkResult gpu_pipeline_compile(const Gpu *gpu, const GpuPipelineDesc *desc, VkPipeline *pipeline);

// memory.c

/// Gives the object its `memory`, or else makes it hollow. Returns whether it has some.
bool gpu_memory_take(Gpu *gpu, GpuObject *object, VkMemoryRequirements needs, GpuMemoryKind kind);
/// Reads ORRERY_GPU_MEMORY.
bool gpu_memory_open(Gpu *gpu, OrrError *error);
void gpu_memory_give(Gpu *gpu, GpuMemory memory);
void gpu_memory_close(Gpu *gpu);

// object.c

GpuObject *gpu_object_create(Gpu *gpu);
/// NULL for none or a destroyed one.
GpuObject *gpu_object_find(const Gpu *gpu, uint64_t id);
/// It must be alive.
GpuObject *gpu_object(const Gpu *gpu, uint64_t id);
/// Ends the handle now, and frees the object after the current frame. False if already ended.
bool gpu_object_retire(Gpu *gpu, uint64_t id);
/// Frees what the driver holds for it, and leaves it hollow.
void gpu_object_empty(Gpu *gpu, GpuObject *object);
void gpu_object_free(Gpu *gpu, GpuObject *object);

// frame.c

void gpu_frames_open(Gpu *gpu);
void gpu_frames_close(Gpu *gpu);

// buffer.c

GpuBuffer gpu_buffer_create_in(Gpu *gpu, size_t size, GpuMemoryKind kind);
/// Waits for the copy into a GPU_MEMORY_READBACK buffer, copies it out and destroys it.
void gpu_buffer_collect(Gpu *gpu, GpuBuffer readback, void *bytes);

// texture.c

VkFormat gpu_format_to_vulkan(GpuFormat format);
VkImageSubresourceRange gpu_texture_levels(const GpuObject *texture, uint32_t first,
                                           uint32_t count);
VkImageView gpu_texture_view(Gpu *gpu, const GpuObject *texture, uint32_t first, uint32_t count);

GpuTexture gpu_texture_create_as(Gpu *gpu, const GpuTextureDesc *desc, GpuTag tag);
/// `desc` has its defaults filled in.
size_t gpu_texture_bytes(const GpuTextureDesc *desc);
/// Copies every level of a layer to a texture of that shape, and readies it for GPU_READ. Nothing
/// can tell that `from` was touched.
void gpu_texture_copy_layer(Gpu *gpu, GpuTexture from, uint32_t layer, GpuTexture to);

#define GPU_ALL_LAYERS UINT16_MAX
/// Lasts as long as the texture.
VkImageView gpu_texture_part(Gpu *gpu, GpuObject *texture, uint32_t level, uint32_t layer);

// sampler.c

VkSampler gpu_sampler(Gpu *gpu, GpuSampler sampler);
void gpu_samplers_close(Gpu *gpu);

// barrier.c

/// A barrier on some of a texture's levels, which leaves its recorded access alone.
void gpu_barrier_levels(Gpu *gpu, const GpuObject *texture, uint32_t first, uint32_t count,
                        GpuAccess from, GpuAccess to);
void gpu_barrier_to_host(Gpu *gpu);
void gpu_barrier_to_present(Gpu *gpu, GpuTexture texture);

// pipeline.c

void gpu_layouts_create(Gpu *gpu);
void gpu_layouts_destroy(Gpu *gpu);
VkDescriptorType gpu_binding_type(uint32_t binding, bool compute);

// swapchain.c

/// Chooses the window's format.
bool gpu_swapchain_open(Gpu *gpu, OrrError *error);
void gpu_swapchain_present(Gpu *gpu);
void gpu_swapchain_close(Gpu *gpu);

// cache.c

void gpu_cache_open(Gpu *gpu);
void gpu_cache_close(Gpu *gpu);

// measure.c

void gpu_count_in(Gpu *gpu, GpuObject *object, size_t bytes);
void gpu_count_out(Gpu *gpu, GpuObject *object);
void gpu_profile_memory(const Gpu *gpu);
/// Reports all that is still counted.
void gpu_note_leaks(const Gpu *gpu);

// capture.c. These do nothing unless there is a capture to make.

void gpu_capture_next_frame(Gpu *gpu);
void gpu_capture_close(Gpu *gpu);
/// Both outside Vulkan's own pass.
void gpu_capture_begin_pass(Gpu *gpu, const GpuPassDesc *desc);
void gpu_capture_end_pass(Gpu *gpu, GpuCapturedPass *pass);
void gpu_capture_image(Gpu *gpu, GpuCapturedImage image);
/// These inside it.
void gpu_capture_call(Gpu *gpu, uint32_t indirect_draws, uint64_t groups);
void gpu_capture_end_drawing(Gpu *gpu);
