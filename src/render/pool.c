#include "render/pool.h"

#include "base/log.h"

#define SMALLEST_BUFFER ((size_t)4096)

RenderPool render_pool_create(Gpu *gpu, const char *name, size_t stride, size_t max_bytes) {
    return (RenderPool){gpu, name, stride, max_bytes, gpu_buffer_create(gpu, SMALLEST_BUFFER)};
}

void render_pool_destroy(RenderPool *pool) {
    gpu_buffer_destroy(pool->gpu, pool->buffer);
    base_ranges_free(&pool->ranges);
}

static void grow(RenderPool *pool, size_t old_size, size_t needed) {
    size_t size = BASE_MIN(BASE_MAX(needed, old_size * 2), pool->max_bytes);
    GpuBuffer larger = gpu_buffer_create(pool->gpu, size);
    gpu_buffer_copy(pool->gpu, (GpuSlice){pool->buffer}, larger, 0);
    gpu_buffer_destroy(pool->gpu, pool->buffer);
    pool->buffer = larger;
}

Range render_pool_take(RenderPool *pool, size_t count) {
    Range range = {0};
    size_t limit = pool->max_bytes / pool->stride;
    if (count && !base_ranges_take(&pool->ranges, count, 1, limit, &range) && !pool->overflowed) {
        pool->overflowed = true;
        base_log(LOG_WARNING, "%s holds at most %zu %s, so part of the scene is not drawn",
                 gpu_info(pool->gpu)->name, limit, pool->name);
    }
    size_t size = gpu_buffer_size(pool->gpu, pool->buffer);
    if (pool->ranges.end * pool->stride > size) {
        grow(pool, size, pool->ranges.end * pool->stride);
    }
    return range;
}

void render_pool_give(RenderPool *pool, Range range) {
    base_ranges_give(&pool->ranges, range);
}

void *render_pool_write(RenderPool *pool, Range range) {
    return gpu_buffer_write(pool->gpu, pool->buffer, range.start * pool->stride,
                            range.size * pool->stride);
}

void render_buffer_fit(Gpu *gpu, GpuBuffer *buffer, size_t size) {
    size = BASE_MAX(size, SMALLEST_BUFFER);
    if (gpu_buffer_size(gpu, *buffer) < size) {
        gpu_buffer_destroy(gpu, *buffer);
        *buffer = gpu_buffer_create(gpu, size);
    }
}
