/// What the files of gpu/ share.
///
/// The null backend is this same code with no device: handles, barriers and transient memory are
/// all kept, and each function stops short of Vulkan unless the Gpu is `live`.
#pragma once

#include "base/map.h"
#include "base/ranges.h"
#include "gpu/gpu.h"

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

    VkBuffer buffer;
    size_t size;
    size_t written_end; ///< Copies since the last barrier all end by here.
    char *mapped;       ///< From base_alloc if there is no `memory`.

    VkImage image; ///< The swapchain's if there is no `memory`.
    VkImageView view;
    Map part_views; ///< Of single levels, and of their single layers. Made on first use.
    GpuTextureDesc desc;

    VkPipeline pipeline;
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
    GpuObjectArray garbage;
    BASE_ARRAY(GpuBuffer) chunks; ///< Of transient memory. The last is being filled.
    size_t chunk_used;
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
    GpuTexture acquired;
    uint32_t acquired_index;
} GpuSwapchain;

typedef struct GpuPass {
    bool open, draws, timed;
    uint32_t width, height;
} GpuPass;

typedef struct GpuLayout {
    VkDescriptorSetLayout set;
    VkPipelineLayout pipeline;
} GpuLayout;

struct Gpu {
    bool live; ///< There is a device, and it hasn't failed.
    OrrError failure;
    GpuInfo info;
    GpuStats stats;

    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkPhysicalDeviceMemoryProperties memory_types;
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family;
    double timestamp_seconds; ///< Zero if the queue has no clock.
    GpuLayout graphics, compute;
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
};

// device.c

bool gpu_device_open(Gpu *gpu, const GpuDesc *desc, OrrError *error);
void gpu_device_close(Gpu *gpu);
/// On an error, records it and turns the Gpu into a null one. Returns whether it is still live.
bool gpu_check(Gpu *gpu, VkResult result, const char *doing);

// memory.c

/// Has no block on failure.
GpuMemory gpu_memory_take(Gpu *gpu, VkMemoryRequirements needs, GpuMemoryKind kind);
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
