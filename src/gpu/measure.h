/// What a Gpu holds. While the profiler records, it is sent these and the time of every pass.
#pragma once

#include "base/memory.h"
#include "gpu/gpu.h"

/// Follows from how an object was made.
typedef enum GpuTag {
    GPU_TAG_BUFFERS,
    GPU_TAG_TEXTURES,
    GPU_TAG_TARGETS,   ///< Textures that passes draw or store to.
    GPU_TAG_TRANSFERS, ///< Transient memory, and what is being read back.
    GPU_TAG_CAPTURES,
    GPU_TAG_COUNT,
} GpuTag;

MemoryUse gpu_memory_use(const Gpu *gpu, GpuTag tag);
/// The bytes of compiled pipelines that it found on the disk and could use.
size_t gpu_cached_pipeline_bytes(const Gpu *gpu);
