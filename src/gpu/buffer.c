#include "gpu/internal.h"

#include <string.h>

static void create_on_device(Gpu *gpu, GpuObject *object, GpuMemoryKind kind) {
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = object->size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
    };
    VkBuffer buffer;
    if (!gpu_check(gpu, vkCreateBuffer(gpu->device, &info, NULL, &buffer), "make a buffer")) {
        return;
    }
    object->buffer = buffer;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, buffer, &needs);
    if (gpu_memory_take(gpu, object, needs, kind)) {
        const GpuBlock *block = object->memory.block;
        size_t offset = object->memory.range.start;
        gpu_check(gpu, vkBindBufferMemory(gpu->device, buffer, block->memory, offset), "allocate");
        object->mapped = block->mapped ? block->mapped + offset : NULL;
    }
}

GpuBuffer gpu_buffer_create_in(Gpu *gpu, size_t size, GpuMemoryKind kind) {
    BASE_ASSERT(size > 0);
    GpuObject *object = gpu_object_create(gpu);
    object->size = size;
    object->tag = kind == GPU_MEMORY_BUFFER ? GPU_TAG_BUFFERS : GPU_TAG_TRANSFERS;
    if (gpu->live) {
        create_on_device(gpu, object, kind);
    }
    if (kind != GPU_MEMORY_BUFFER && !object->mapped) {
        object->mapped = base_alloc(MEMORY_RENDER, size);
    }
    gpu_count_in(gpu, object, size);
    gpu->stats.buffers++;
    return (GpuBuffer){object->id};
}

GpuBuffer gpu_buffer_create(Gpu *gpu, size_t size) {
    return gpu_buffer_create_in(gpu, size, GPU_MEMORY_BUFFER);
}

void gpu_buffer_destroy(Gpu *gpu, GpuBuffer buffer) {
    gpu->stats.buffers -= gpu_object_retire(gpu, buffer.id);
}

size_t gpu_buffer_size(const Gpu *gpu, GpuBuffer buffer) {
    const GpuObject *object = gpu_object_find(gpu, buffer.id);
    return object ? object->size : 0;
}

static size_t slice_size(const Gpu *gpu, GpuSlice slice) {
    return slice.size ? slice.size : gpu_buffer_size(gpu, slice.buffer) - slice.offset;
}

void gpu_buffer_copy(Gpu *gpu, GpuSlice from, GpuBuffer to, size_t offset) {
    const GpuObject *source = gpu_object(gpu, from.buffer.id);
    GpuObject *target = gpu_object(gpu, to.id);
    VkBufferCopy region = {from.offset, offset, slice_size(gpu, from)};
    BASE_ASSERT(from.offset + region.size <= source->size && offset + region.size <= target->size);

    // Copies that can't overlap earlier ones share their barrier.
    bool follows = target->access == GPU_COPY_TO && offset >= target->written_end;
    GpuUse uses[] = {{GPU_COPY_FROM, from.buffer}, {GPU_COPY_TO, to}};
    gpu_use(gpu, uses, follows ? 1 : 2);
    target->written_end = offset + region.size;
    target->hollow |= source->hollow; // Shaders index by what buffers hold, so half won't do.
    if (gpu->live && !target->hollow) {
        vkCmdCopyBuffer(gpu->frame->commands, source->buffer, target->buffer, 1, &region);
    }
}

void *gpu_buffer_write(Gpu *gpu, GpuBuffer buffer, size_t offset, size_t size) {
    GpuSlice staged;
    void *bytes = gpu_transient(gpu, size, &staged);
    if (size) {
        gpu_buffer_copy(gpu, staged, buffer, offset);
    }
    return bytes;
}

void gpu_buffer_collect(Gpu *gpu, GpuBuffer readback, void *bytes) {
    gpu_barrier_to_host(gpu);
    gpu_finish(gpu);
    const GpuObject *object = gpu_object(gpu, readback.id);
    if (gpu->live && !object->hollow) {
        memcpy(bytes, object->mapped, object->size);
    } else {
        memset(bytes, 0, object->size);
    }
    gpu_buffer_destroy(gpu, readback);
}

void gpu_buffer_read(Gpu *gpu, GpuSlice slice, void *bytes) {
    GpuBuffer readback = gpu_buffer_create_in(gpu, slice_size(gpu, slice), GPU_MEMORY_READBACK);
    gpu_buffer_copy(gpu, slice, readback, 0);
    gpu_buffer_collect(gpu, readback, bytes);
}
