/// Submissions, and the transient memory that lasts for one.
#include "base/profile.h"
#include "base/system.h"
#include "gpu/internal.h"

#include <string.h>

/// Vulkan lets a driver ask no more of a uniform or storage buffer's offset.
#define TRANSIENT_ALIGNMENT 256
#define BACKLOG_LIMIT ((size_t)16 << 20)

static void create_frame(Gpu *gpu, GpuFrame *frame) {
    VkDevice device = gpu->device;
    VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
        .queueFamilyIndex = gpu->queue_family,
    };
    if (!gpu_check(gpu, vkCreateCommandPool(device, &pool, NULL, &frame->pool), "start")) {
        return;
    }
    VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = frame->pool,
        .commandBufferCount = 1,
    };
    VkQueryPoolCreateInfo queries = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = 2 * GPU_TIMED_PASSES,
    };
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    gpu_check(gpu, vkAllocateCommandBuffers(device, &commands, &frame->commands), "start");
    gpu_check(gpu, vkCreateQueryPool(device, &queries, NULL, &frame->timestamps), "start");
    gpu_check(gpu, vkCreateFence(device, &fence, NULL, &frame->fence), "start");
    gpu_check(gpu, vkCreateSemaphore(device, &semaphore, NULL, &frame->image_ready), "start");
}

static void begin_recording(Gpu *gpu) {
    VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    if (gpu->live &&
        gpu_check(gpu, vkResetCommandPool(gpu->device, gpu->frame->pool, 0), "record")) {
        gpu_check(gpu, vkBeginCommandBuffer(gpu->frame->commands, &info), "record");
    }
}

void gpu_frames_open(Gpu *gpu) {
    for (size_t i = 0; i < GPU_FRAMES_IN_FLIGHT && gpu->live; i++) {
        create_frame(gpu, &gpu->frames[i]);
    }
    begin_recording(gpu);
}

static void free_garbage(Gpu *gpu, GpuFrame *frame) {
    BASE_EACH (object, &frame->garbage) {
        gpu_object_free(gpu, *object);
    }
    frame->garbage.count = 0;
}

void gpu_frames_close(Gpu *gpu) {
    for (size_t i = 0; i < GPU_FRAMES_IN_FLIGHT; i++) {
        BASE_EACH (chunk, &gpu->frames[i].chunks) {
            gpu_buffer_destroy(gpu, *chunk);
        }
    }
    for (GpuFrame *frame = gpu->frames; frame < gpu->frames + GPU_FRAMES_IN_FLIGHT; frame++) {
        if (gpu->device) {
            vkDestroyCommandPool(gpu->device, frame->pool, NULL);
            vkDestroyQueryPool(gpu->device, frame->timestamps, NULL);
            vkDestroyFence(gpu->device, frame->fence, NULL);
            vkDestroySemaphore(gpu->device, frame->image_ready, NULL);
        }
        free_garbage(gpu, frame);
        base_array_free(&frame->garbage);
        base_array_free(&frame->chunks);
        base_array_free(&frame->pass_names);
    }
    base_array_free(&gpu->times);
}

static void read_times(Gpu *gpu, const GpuFrame *frame) {
    uint64_t ticks[2 * GPU_TIMED_PASSES] = {0};
    size_t count = frame->pass_names.count;
    if (gpu->live && gpu->timestamp_seconds > 0) {
        vkGetQueryPoolResults(gpu->device, frame->timestamps, 0, 2 * (uint32_t)count, sizeof ticks,
                              ticks, sizeof *ticks, VK_QUERY_RESULT_64_BIT);
    }
    gpu->times.count = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t elapsed = BASE_MAX(ticks[2 * i + 1], ticks[2 * i]) - ticks[2 * i];
        base_array_push(&gpu->times, (GpuPassTime){frame->pass_names.items[i],
                                                   (double)elapsed * gpu->timestamp_seconds});
        // The GPU has a clock of its own, so its work is shown from when it was sent.
        double delay =
            (double)(BASE_MAX(ticks[2 * i], ticks[0]) - ticks[0]) * gpu->timestamp_seconds;
        if (elapsed) {
            base_profile_span(PROFILE_GPU_TRACK, frame->pass_names.items[i], frame->sent_at + delay,
                              base_array_last(&gpu->times).seconds);
        }
    }
}

/// Waits for a frame that was sent, and frees what it kept alive.
static void settle(Gpu *gpu, GpuFrame *frame) {
    if (frame->in_flight) {
        Zone zone = base_zone_begin("wait for GPU");
        gpu_check(gpu, vkWaitForFences(gpu->device, 1, &frame->fence, VK_TRUE, UINT64_MAX), "draw");
        vkResetFences(gpu->device, 1, &frame->fence);
        frame->in_flight = false;
        base_zone_end(zone);
    }
    if (frame->pass_names.count) {
        read_times(gpu, frame);
        frame->pass_names.count = 0;
    }
    free_garbage(gpu, frame);
    frame->chunks_begun = frame->chunk_used = 0;
    frame->transient_bytes = 0;
}

/// Keeps the chunks of the usual size that this frame needed, since the next is likely to.
static void retire_chunks(Gpu *gpu, GpuFrame *frame) {
    size_t kept = 0, wanted = BASE_MAX(frame->chunks_begun, 1);
    BASE_EACH (chunk, &frame->chunks) {
        if (kept < wanted && gpu_buffer_size(gpu, *chunk) == GPU_TRANSIENT_CHUNK &&
            !gpu_object(gpu, chunk->id)->hollow) {
            frame->chunks.items[kept++] = *chunk;
        } else {
            gpu_buffer_destroy(gpu, *chunk);
        }
    }
    frame->chunks.count = kept;
}

static void send(Gpu *gpu, VkSemaphore signal) {
    BASE_ASSERT(!gpu->pass.open);
    GpuFrame *frame = gpu->frame;
    retire_chunks(gpu, frame);
    frame->sent_at = base_time_now();
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = frame->awaits_image,
        .pWaitSemaphores = &frame->image_ready,
        .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT},
        .commandBufferCount = 1,
        .pCommandBuffers = &frame->commands,
        .signalSemaphoreCount = signal != VK_NULL_HANDLE,
        .pSignalSemaphores = &signal,
    };
    frame->in_flight = gpu->live && gpu_check(gpu, vkEndCommandBuffer(frame->commands), "record") &&
                       gpu_check(gpu, vkQueueSubmit(gpu->queue, 1, &info, frame->fence), "draw");
    frame->awaits_image = false;
}

static void advance(Gpu *gpu) {
    gpu->frame = &gpu->frames[(size_t)(gpu->frame - gpu->frames + 1) % GPU_FRAMES_IN_FLIGHT];
    settle(gpu, gpu->frame);
    begin_recording(gpu);
}

void gpu_submit(Gpu *gpu) {
    GpuSwapchain *swapchain = &gpu->swapchain;
    if (swapchain->acquired.id && gpu->live) {
        gpu_barrier_to_present(gpu, swapchain->acquired);
        send(gpu, swapchain->images.items[swapchain->acquired_index].drawn);
        gpu_swapchain_present(gpu);
    } else {
        send(gpu, VK_NULL_HANDLE);
    }
    swapchain->acquired = (GpuTexture){0};
    advance(gpu);
    gpu_capture_next_frame(gpu);
    gpu_profile_memory(gpu);
}

void gpu_finish(Gpu *gpu) {
    _Static_assert(GPU_FRAMES_IN_FLIGHT == 2, "advancing settles the only other frame");
    GpuFrame *sent = gpu->frame;
    send(gpu, VK_NULL_HANDLE);
    advance(gpu);
    settle(gpu, sent);
}

void gpu_limit_backlog(Gpu *gpu) {
    if (gpu->frame->transient_bytes > BACKLOG_LIMIT) {
        send(gpu, VK_NULL_HANDLE);
        advance(gpu);
    }
}

static void begin_chunk(Gpu *gpu, GpuFrame *frame, size_t size) {
    if (frame->chunks_begun == frame->chunks.count || size > GPU_TRANSIENT_CHUNK) {
        GpuBuffer chunk =
            gpu_buffer_create_in(gpu, BASE_MAX(size, GPU_TRANSIENT_CHUNK), GPU_MEMORY_UPLOAD);
        base_array_push(&frame->chunks, chunk);
        base_array_last(&frame->chunks) = frame->chunks.items[frame->chunks_begun];
        frame->chunks.items[frame->chunks_begun] = chunk;
    }
    frame->chunks_begun++;
}

void *gpu_transient(Gpu *gpu, size_t size, GpuSlice *slice) {
    GpuFrame *frame = gpu->frame;
    size = BASE_MAX(size, 1);
    frame->transient_bytes += size;
    gpu->stats.transient_bytes += size;

    size_t offset = base_align(frame->chunk_used, TRANSIENT_ALIGNMENT);
    if (!frame->chunks_begun ||
        offset + size > gpu_buffer_size(gpu, frame->chunks.items[frame->chunks_begun - 1])) {
        begin_chunk(gpu, frame, size);
        offset = 0;
    }
    frame->chunk_used = offset + size;
    *slice = (GpuSlice){frame->chunks.items[frame->chunks_begun - 1], offset, size};
    return gpu_object(gpu, slice->buffer.id)->mapped + offset;
}

GpuSlice gpu_transient_copy(Gpu *gpu, const void *data, size_t size) {
    GpuSlice slice;
    void *bytes = gpu_transient(gpu, size, &slice);
    if (size) {
        memcpy(bytes, data, size);
    }
    return slice;
}
