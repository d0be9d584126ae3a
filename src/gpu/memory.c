/// Drivers allow as few as 4,096 allocations, so small objects share large blocks.
#include "base/log.h"
#include "base/profile.h"
#include "base/system.h"
#include "gpu/internal.h"

#include <stdlib.h>

#define BLOCK_SIZE ((size_t)32 << 20)
#define LARGEST_SHARED (BLOCK_SIZE / 4)
#define NO_TYPE UINT32_MAX
#define MEBIBYTES(bytes) ((double)(bytes) / (1 << 20))

/// Seconds between reports of a shortage, which may strike in every frame.
static const double shortage_interval = 10;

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

/// NULL if there is no room.
static GpuBlock *add_block(Gpu *gpu, GpuBlock wanted) {
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = wanted.size,
        .memoryTypeIndex = wanted.type,
    };
    if (gpu->stats.memory_bytes + wanted.size > gpu->memory_limit ||
        vkAllocateMemory(gpu->device, &info, NULL, &wanted.memory) != VK_SUCCESS) {
        return NULL;
    }
    void *mapped = NULL;
    if (is_mapped(wanted.kind) &&
        vkMapMemory(gpu->device, wanted.memory, 0, VK_WHOLE_SIZE, 0, &mapped) != VK_SUCCESS) {
        vkFreeMemory(gpu->device, wanted.memory, NULL);
        return NULL;
    }
    wanted.mapped = mapped;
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

static void free_empty_blocks(Gpu *gpu) {
    for (size_t i = gpu->blocks.count; i-- > 0;) {
        GpuBlock *block = gpu->blocks.items[i];
        if (!block->ranges.end) {
            base_array_remove(&gpu->blocks, i);
            free_block(gpu, block);
        }
    }
}

static GpuMemory take_of_type(Gpu *gpu, VkMemoryRequirements needs, GpuMemoryKind kind,
                              uint32_t type) {
    GpuBlock wanted = {
        .size = needs.size > LARGEST_SHARED ? needs.size : BLOCK_SIZE,
        .type = type,
        .kind = kind,
        .dedicated = needs.size > LARGEST_SHARED,
    };
    GpuMemory memory;
    BASE_EACH (block, &gpu->blocks) {
        if (can_share(*block, &wanted) && take_from(*block, needs, &memory)) {
            return memory;
        }
    }
    Zone zone = base_zone_begin("allocate GPU memory");
    GpuBlock *block = add_block(gpu, wanted);
    base_zone_end(zone);
    if (!block) {
        free_empty_blocks(gpu);
        wanted.size = BASE_MAX(needs.size, BLOCK_SIZE / 32);
        block = add_block(gpu, wanted);
    }
    return block && take_from(block, needs, &memory) ? memory : (GpuMemory){0};
}

/// Tries the types that lie in another heap, which for a graphics card is the computer's memory.
static GpuMemory spill(Gpu *gpu, VkMemoryRequirements needs, GpuMemoryKind kind, uint32_t full) {
    const VkMemoryType *types = gpu->memory_types.memoryTypes;
    uint32_t allowed = needs.memoryTypeBits;
    for (uint32_t i = 0; i < gpu->memory_types.memoryTypeCount; i++) {
        allowed &= types[i].heapIndex == types[full].heapIndex ? ~(1u << i) : ~0u;
    }
    uint32_t type = choose_type(gpu, allowed, kind);
    GpuMemory memory = type == NO_TYPE ? (GpuMemory){0} : take_of_type(gpu, needs, kind, type);
    if (memory.block && !gpu->spilled) {
        gpu->spilled = true;
        base_log(LOG_WARNING, "%s has filled its own memory, and will draw more slowly",
                 gpu->info.name);
    }
    return memory;
}

static void report_shortage(Gpu *gpu, GpuTag tag, size_t size) {
    OrrError shortage;
    orr_fail(&shortage, "%s is out of GPU memory: it holds %.0f MiB, and %s need %.1f MiB more",
             gpu->info.name, MEBIBYTES(gpu->stats.memory_bytes), gpu_memory_use(gpu, tag).name,
             MEBIBYTES(size));
    if (!gpu->tolerates_shortage) {
        gpu->live = false;
        gpu->failure = shortage;
    } else if (gpu->shortage_logged_at == 0 ||
               base_time_now() > gpu->shortage_logged_at + shortage_interval) {
        gpu->shortage_logged_at = base_time_now();
        base_log(LOG_ERROR,
                 "%s. Part of the picture is missing. A smaller window, a lower quality "
                 "or compressed textures need less.",
                 shortage.message);
    }
}

bool gpu_memory_take(Gpu *gpu, GpuObject *object, VkMemoryRequirements needs, GpuMemoryKind kind) {
    uint32_t type = choose_type(gpu, needs.memoryTypeBits, kind);
    object->memory = take_of_type(gpu, needs, kind, type);
    // A capture does without what has no room.
    if (!object->memory.block && object->tag != GPU_TAG_CAPTURES) {
        object->memory = spill(gpu, needs, kind, type);
        if (!object->memory.block) {
            report_shortage(gpu, object->tag, needs.size);
        }
    }
    object->hollow = !object->memory.block;
    return !object->hollow;
}

bool gpu_memory_open(Gpu *gpu, OrrError *error) {
    const char *setting = getenv("ORRERY_GPU_MEMORY");
    gpu->memory_limit = SIZE_MAX;
    if (!setting || !*setting) {
        return true;
    }
    char *end;
    long mebibytes = strtol(setting, &end, 10);
    if (*end || mebibytes <= 0 || mebibytes > 1 << 24) {
        return orr_fail(error, "ORRERY_GPU_MEMORY wants a number of MiB, not \"%s\"", setting);
    }
    gpu->memory_limit = (size_t)mebibytes << 20;
    return true;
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
