/// Each object remembers its latest access, and a barrier follows from that and the next.
#include "gpu/internal.h"

typedef struct Scope {
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 access;
    VkImageLayout layout;
} Scope;

#define SHADER_STAGES                                                                              \
    (VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |                 \
     VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT)

static const Scope scopes[] = {
    // Every stage, to follow on from the wait for a window's image.
    [GPU_ACCESS_NONE] = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, VK_IMAGE_LAYOUT_UNDEFINED},
    [GPU_READ] = {SHADER_STAGES, VK_ACCESS_SHADER_READ_BIT,
                  VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL},
    [GPU_WRITE] = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                   VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT, VK_IMAGE_LAYOUT_GENERAL},
    [GPU_DRAW_TO] = {VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                     VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
    [GPU_COPY_FROM] = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT,
                       VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL},
    [GPU_COPY_TO] = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
                     VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL},
};

static const Scope read_buffer = {
    SHADER_STAGES | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
    VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT |
        VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_INDIRECT_COMMAND_READ_BIT,
};

static const Scope draw_to_depth = {
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
    VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
};

static Scope scope_of(const GpuObject *object, GpuAccess access) {
    if (access == GPU_READ && object->size) {
        return read_buffer;
    }
    bool is_depth = object->desc.format == GPU_DEPTH32;
    return access == GPU_DRAW_TO && is_depth ? draw_to_depth : scopes[access];
}

/// Barriers that go in one command. Buffers share the global one, which is how drivers treat them.
typedef struct Batch {
    VkMemoryBarrier2 memory;
    VkImageMemoryBarrier2 images[8];
    uint32_t image_count;
} Batch;

static void flush(Gpu *gpu, Batch *batch) {
    BASE_ASSERT(!gpu->pass.draws);
    batch->memory.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2;
    VkDependencyInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = batch->memory.dstStageMask != 0,
        .pMemoryBarriers = &batch->memory,
        .imageMemoryBarrierCount = batch->image_count,
        .pImageMemoryBarriers = batch->images,
    };
    if (info.memoryBarrierCount || info.imageMemoryBarrierCount) {
        gpu->stats.barriers++;
        if (gpu->live) {
            vkCmdPipelineBarrier2(gpu->frame->commands, &info);
        }
    }
    batch->memory = (VkMemoryBarrier2){0};
    batch->image_count = 0;
}

static void add_memory(Batch *batch, Scope from, Scope to) {
    batch->memory.srcStageMask |= from.stages;
    batch->memory.srcAccessMask |= from.access;
    batch->memory.dstStageMask |= to.stages;
    batch->memory.dstAccessMask |= to.access;
}

static void add_image(Batch *batch, const GpuObject *texture, VkImageSubresourceRange levels,
                      Scope from, Scope to) {
    if (texture->hollow) {
        return;
    }
    batch->images[batch->image_count++] = (VkImageMemoryBarrier2){
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = from.stages,
        .srcAccessMask = from.access,
        .dstStageMask = to.stages,
        .dstAccessMask = to.access,
        .oldLayout = from.layout,
        .newLayout = to.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = texture->image,
        .subresourceRange = levels,
    };
}

void gpu_use(Gpu *gpu, const GpuUse *uses, size_t count) {
    Batch batch = {0};
    for (const GpuUse *use = uses; use < uses + count; use++) {
        GpuObject *object = gpu_object(gpu, use->buffer.id ? use->buffer.id : use->texture.id);
        bool only_reads = use->access == GPU_READ || use->access == GPU_COPY_FROM;
        // Submitting makes the host's writes visible.
        if (only_reads && (object->access == use->access || object->mapped)) {
            continue;
        }
        Scope from = scope_of(object, object->access);
        Scope to = scope_of(object, use->access);
        if (use->texture.id) {
            add_image(&batch, object, gpu_texture_levels(object, 0, object->desc.levels), from, to);
        } else if (object->access != GPU_ACCESS_NONE) {
            add_memory(&batch, from, to);
        }
        if (!only_reads && use->texture.id) {
            gpu_capture_image(gpu, (GpuCapturedImage){GPU_ROLE_WRITTEN, .source = use->texture});
        }
        object->access = use->access;
        object->written_end = 0;
        object->revision += !only_reads;
        if (batch.image_count == ORR_COUNT(batch.images)) {
            flush(gpu, &batch);
        }
    }
    flush(gpu, &batch);
}

void gpu_barrier_levels(Gpu *gpu, const GpuObject *texture, uint32_t first, uint32_t count,
                        GpuAccess from, GpuAccess to) {
    Batch batch = {0};
    add_image(&batch, texture, gpu_texture_levels(texture, first, count), scope_of(texture, from),
              scope_of(texture, to));
    flush(gpu, &batch);
}

void gpu_barrier_to_host(Gpu *gpu) {
    Batch batch = {0};
    add_memory(&batch, scopes[GPU_COPY_TO],
               (Scope){VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT});
    flush(gpu, &batch);
}

void gpu_barrier_to_present(Gpu *gpu, GpuTexture texture) {
    GpuObject *object = gpu_object(gpu, texture.id);
    Batch batch = {0};
    add_image(&batch, object, gpu_texture_levels(object, 0, 1), scope_of(object, object->access),
              (Scope){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR});
    flush(gpu, &batch);
    object->access = GPU_ACCESS_NONE;
}
