#include "base/leaks.h"
#include "base/profile.h"
#include "gpu/internal.h"

static const struct {
    const char *name, *leak;
} tags[GPU_TAG_COUNT] = {
    [GPU_TAG_BUFFERS] = {"buffers", "GPU buffers"},
    [GPU_TAG_TEXTURES] = {"textures", "GPU textures"},
    [GPU_TAG_TARGETS] = {"targets", "GPU targets"},
    [GPU_TAG_TRANSFERS] = {"transfers"},
    [GPU_TAG_CAPTURES] = {"captures", "GPU captures"},
};

MemoryUse gpu_memory_use(const Gpu *gpu, GpuTag tag) {
    return (MemoryUse){tags[tag].name, gpu->uses[tag].bytes, gpu->uses[tag].peak_bytes};
}

void gpu_count_in(Gpu *gpu, GpuObject *object, size_t bytes) {
    MemoryUse *use = &gpu->uses[object->tag];
    object->counted = object->hollow ? 0 : bytes;
    use->bytes += object->counted;
    use->peak_bytes = BASE_MAX(use->peak_bytes, use->bytes);
}

void gpu_count_out(Gpu *gpu, GpuObject *object) {
    gpu->uses[object->tag].bytes -= object->counted;
    object->counted = 0;
}

void gpu_profile_memory(const Gpu *gpu) {
    for (GpuTag tag = 0; tag < GPU_TAG_COUNT && base_profile_is_recording(); tag++) {
        MemoryUse use = gpu_memory_use(gpu, tag);
        base_profile_bytes(PROFILE_GPU_MEMORY, use.name, use.bytes, use.peak_bytes);
    }
}

void gpu_note_leaks(const Gpu *gpu) {
    for (GpuTag tag = 0; tag < GPU_TAG_COUNT; tag++) {
        if (tags[tag].leak && gpu->uses[tag].bytes) {
            base_leaks_note(tags[tag].leak, gpu->uses[tag].bytes);
        }
    }
}
