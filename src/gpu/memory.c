/// Drivers allow as few as 4,096 allocations, so small objects share large blocks.
#include "gpu/internal.h"

#define BLOCK_SIZE ((size_t)32 << 20)
#define LARGEST_SHARED (BLOCK_SIZE / 4)
#define NO_TYPE UINT32_MAX

static uint32_t find_type(const Gpu *gpu, uint32_t allowed, VkMemoryPropertyFlags flags) {
    for (uint32_t i = 0; i < gpu->memory_types.memoryTypeCount; i++) {
        if ((allowed >> i & 1) &&
            (gpu->memory_types.memoryTypes[i].propertyFlags & flags) == flags) {
            return i;
        }
    }
    return NO_TYPE;
}

static bool is_mapped(GpuMemoryKind kind) {
    return kind == GPU_MEMORY_UPLOAD || kind == GPU_MEMORY_READBACK;
}

static uint32_t choose_type(const Gpu *gpu, uint32_t allowed, GpuMemoryKind kind) {
    VkMemoryPropertyFlags needed = 0;
    VkMemoryPropertyFlags liked = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    if (is_mapped(kind)) {
        needed = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        liked = kind == GPU_MEMORY_READBACK ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0;
    }
    uint32_t type = find_type(gpu, allowed, needed | liked);
    return type != NO_TYPE ? type : find_type(gpu, allowed, needed);
}

static GpuBlock *add_block(Gpu *gpu, GpuBlock wanted) {
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = wanted.size,
        .memoryTypeIndex = wanted.type,
    };
    if (!gpu_check(gpu, vkAllocateMemory(gpu->device, &info, NULL, &wanted.memory), "allocate")) {
        return NULL;
    }
    if (is_mapped(wanted.kind)) {
        void *mapped = NULL;
        VkResult result = vkMapMemory(gpu->device, wanted.memory, 0, VK_WHOLE_SIZE, 0, &mapped);
        if (!gpu_check(gpu, result, "map memory")) {
            vkFreeMemory(gpu->device, wanted.memory, NULL);
            return NULL;
        }
        wanted.mapped = mapped;
    }
    GpuBlock *block = BASE_NEW(MEMORY_RENDER, GpuBlock);
    *block = wanted;
    base_array_push(&gpu->blocks, block);
    gpu->stats.memory_bytes += block->size;
    gpu->stats.memory_blocks++;
    return block;
}

static void free_block(Gpu *gpu, GpuBlock *block) {
    gpu->stats.memory_bytes -= block->size;
    gpu->stats.memory_blocks--;
    vkFreeMemory(gpu->device, block->memory, NULL);
    base_ranges_free(&block->ranges);
    base_free(block);
}

static bool can_share(const GpuBlock *a, const GpuBlock *b) {
    return !a->dedicated && !b->dedicated && a->type == b->type && a->kind == b->kind;
}

static bool take_from(GpuBlock *block, VkMemoryRequirements needs, GpuMemory *memory) {
    memory->block = block;
    return base_ranges_take(&block->ranges, needs.size, needs.alignment, block->size,
                            &memory->range);
}

GpuMemory gpu_memory_take(Gpu *gpu, VkMemoryRequirements needs, GpuMemoryKind kind) {
    GpuBlock wanted = {
        .size = needs.size > LARGEST_SHARED ? needs.size : BLOCK_SIZE,
        .type = choose_type(gpu, needs.memoryTypeBits, kind),
        .kind = kind,
        .dedicated = needs.size > LARGEST_SHARED,
    };
    GpuMemory memory;
    BASE_EACH (block, &gpu->blocks) {
        if (can_share(*block, &wanted) && take_from(*block, needs, &memory)) {
            return memory;
        }
    }
    GpuBlock *block = add_block(gpu, wanted);
    return block && take_from(block, needs, &memory) ? memory : (GpuMemory){0};
}

void gpu_memory_give(Gpu *gpu, GpuMemory memory) {
    GpuBlock *block = memory.block;
    base_ranges_give(&block->ranges, memory.range);
    if (block->ranges.end) {
        return;
    }
    // One empty block of a kind stays, so that use near a boundary doesn't allocate every frame.
    size_t index = 0;
    bool spare = block->dedicated;
    for (size_t i = 0; i < gpu->blocks.count; i++) {
        const GpuBlock *other = gpu->blocks.items[i];
        index = other == block ? i : index;
        spare |= other != block && can_share(other, block) && !other->ranges.end;
    }
    if (spare) {
        base_array_remove(&gpu->blocks, index);
        free_block(gpu, block);
    }
}

void gpu_memory_close(Gpu *gpu) {
    BASE_EACH (block, &gpu->blocks) {
        free_block(gpu, *block);
    }
    base_array_free(&gpu->blocks);
}
