/// Handles, and destruction that waits for the GPU.
#include "gpu/internal.h"

GpuObject *gpu_object_create(Gpu *gpu) {
    GpuObject *object = BASE_NEW(MEMORY_RENDER, GpuObject);
    object->id = ++gpu->last_id;
    base_map_put(&gpu->objects, object->id, (uintptr_t)object);
    return object;
}

GpuObject *gpu_object_find(const Gpu *gpu, uint64_t id) {
    const uint64_t *address = id ? base_map_find(&gpu->objects, id) : NULL;
    return address ? (GpuObject *)(uintptr_t)*address : NULL;
}

GpuObject *gpu_object(const Gpu *gpu, uint64_t id) {
    GpuObject *object = gpu_object_find(gpu, id);
    if (!object) {
        base_panic("a GPU handle is %s", id ? "used after it was destroyed" : "none");
    }
    return object;
}

bool gpu_object_retire(Gpu *gpu, uint64_t id) {
    GpuObject *object = gpu_object_find(gpu, id);
    if (object) {
        base_map_remove(&gpu->objects, id);
        base_array_push(&gpu->frame->garbage, object);
    }
    return object != NULL;
}

void gpu_object_empty(Gpu *gpu, GpuObject *object) {
    if (gpu->device) {
        vkDestroyPipeline(gpu->device, object->pipeline, NULL);
        vkDestroyImageView(gpu->device, object->view, NULL);
        vkDestroyBuffer(gpu->device, object->buffer, NULL);
        for (size_t i = 0; i < object->part_views.capacity; i++) {
            if (object->part_views.entries[i].key) {
                vkDestroyImageView(gpu->device, (VkImageView)object->part_views.entries[i].value,
                                   NULL);
            }
        }
    }
    base_map_free(&object->part_views);
    if (object->memory.block) {
        vkDestroyImage(gpu->device, object->image, NULL);
        gpu_memory_give(gpu, object->memory);
    } else {
        base_free(object->mapped);
    }
    gpu_count_out(gpu, object);
    *object = (GpuObject){.id = object->id,
                          .access = object->access,
                          .revision = object->revision + 1,
                          .hollow = true,
                          .size = object->size,
                          .desc = object->desc,
                          .recipe = object->recipe};
}

void gpu_object_free(Gpu *gpu, GpuObject *object) {
    gpu_object_empty(gpu, object);
    base_free(object->recipe);
    base_free(object);
}
