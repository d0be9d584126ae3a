/// A GPU buffer of equal elements that hands out ranges, and grows to hold them.
#pragma once

#include "base/ranges.h"
#include "gpu/gpu.h"

typedef struct RenderPool {
    Gpu *gpu;
    const char *name; ///< Of the elements, in the plural.
    size_t stride;
    size_t max_bytes;
    GpuBuffer buffer; ///< Changes as it grows.
    Ranges ranges;
    bool overflowed;
} RenderPool;

RenderPool render_pool_create(Gpu *gpu, const char *name, size_t stride, size_t max_bytes);
void render_pool_destroy(RenderPool *pool);
/// The range is empty if the device can't hold that much more, which is logged once.
Range render_pool_take(RenderPool *pool, size_t count);
void render_pool_give(RenderPool *pool, Range range);
/// Returns the elements to fill.
void *render_pool_write(RenderPool *pool, Range range);

/// Replaces a buffer that is none or too small. Its contents are lost.
void render_buffer_fit(Gpu *gpu, GpuBuffer *buffer, size_t size);
