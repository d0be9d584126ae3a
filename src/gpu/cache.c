/// Compiled pipelines, kept between runs. Drivers may crash on data that is damaged or another's,
/// so a file must have the right checksum and name this very device and driver.
#include "base/file.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/path.h"
#include "gpu/internal.h"

#include <string.h>

/// Stale pipelines are never dropped one by one, so a cache that grows to this starts again.
#define LARGEST_CACHE ((size_t)128 << 20)

typedef struct Seal {
    char signature[8];
    uint64_t checksum; ///< Of what follows, seeded with who made it.
} Seal;

static const char signature[8] = "ORRERYP\n";

static char *path_of(Arena *arena, const VkPhysicalDeviceProperties *device) {
    return base_arena_format(arena, "%s/pipelines-%x-%x.bin", base_path_user(arena, USER_CACHE),
                             device->vendorID, device->deviceID);
}

static uint64_t checksum(const VkPhysicalDeviceProperties *device, const void *data, size_t size) {
    const uint32_t maker[] = {device->vendorID, device->deviceID, device->driverVersion};
    uint64_t seed = base_hash(device->pipelineCacheUUID, VK_UUID_SIZE, 0);
    return base_hash(data, size, base_hash(maker, sizeof maker, seed));
}

static bool is_sound(const VkPhysicalDeviceProperties *device, const Buffer *file, Seal *seal) {
    if (file->size < sizeof *seal) {
        return false;
    }
    memcpy(seal, file->data, sizeof *seal);
    return memcmp(seal->signature, signature, sizeof signature) == 0 &&
           seal->checksum == checksum(device, file->data + sizeof *seal, file->size - sizeof *seal);
}

void gpu_cache_open(Gpu *gpu) {
    if (!gpu->live) {
        return;
    }
    VkPhysicalDeviceProperties device;
    vkGetPhysicalDeviceProperties(gpu->physical, &device);
    Arena arena = {0};
    Buffer file = {.tag = MEMORY_FILES};
    const char *path = path_of(&arena, &device);
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    Seal seal;
    if (base_file_info(path).size <= LARGEST_CACHE && base_file_read(path, &file, NULL) &&
        is_sound(&device, &file, &seal)) {
        info.initialDataSize = file.size - sizeof seal;
        info.pInitialData = file.data + sizeof seal;
        gpu->cache.checksum = seal.checksum;
    }
    VkPipelineCache handle;
    if (vkCreatePipelineCache(gpu->device, &info, NULL, &handle) == VK_SUCCESS) {
        gpu->cache.handle = handle;
        gpu->cache.loaded_bytes = info.initialDataSize;
    }
    base_buffer_free(&file);
    base_arena_free(&arena);
}

static void save(Gpu *gpu) {
    size_t size = 0;
    if (vkGetPipelineCacheData(gpu->device, gpu->cache.handle, &size, NULL) != VK_SUCCESS) {
        return;
    }
    VkPhysicalDeviceProperties device;
    vkGetPhysicalDeviceProperties(gpu->physical, &device);
    Arena arena = {0};
    Seal *seal = base_arena_alloc(&arena, sizeof *seal + size);
    if (vkGetPipelineCacheData(gpu->device, gpu->cache.handle, &size, seal + 1) == VK_SUCCESS) {
        memcpy(seal->signature, signature, sizeof signature);
        seal->checksum = checksum(&device, seal + 1, size);
        const char *path = path_of(&arena, &device);
        OrrError error;
        if (seal->checksum != gpu->cache.checksum &&
            !(base_folder_create(base_path_folder(&arena, path), &error) &&
              base_file_write(path, seal, sizeof *seal + size, &error))) {
            base_log(LOG_DEBUG, "Compiled pipelines weren't kept: %s", error.message);
        }
    }
    base_arena_free(&arena);
}

void gpu_cache_close(Gpu *gpu) {
    if (gpu->cache.handle && gpu->live) {
        save(gpu);
    }
    if (gpu->cache.handle) {
        vkDestroyPipelineCache(gpu->device, gpu->cache.handle, NULL);
    }
}

size_t gpu_cached_pipeline_bytes(const Gpu *gpu) {
    return gpu->cache.loaded_bytes;
}
