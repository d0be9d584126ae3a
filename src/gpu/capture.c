#include "gpu/internal.h"

#define MOST_PASSES 1024
#define MOST_BYTES ((size_t)1 << 30)

#define STATISTICS                                                                                 \
    (VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_VERTICES_BIT |                                     \
     VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT |                                   \
     VK_QUERY_PIPELINE_STATISTIC_VERTEX_SHADER_INVOCATIONS_BIT |                                   \
     VK_QUERY_PIPELINE_STATISTIC_CLIPPING_PRIMITIVES_BIT |                                         \
     VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT)

void gpu_capture_request(Gpu *gpu) {
    gpu->capturer.requested = true;
}

bool gpu_is_capturing(const Gpu *gpu) {
    return gpu->capturer.open;
}

GpuCapture *gpu_capture_take(Gpu *gpu) {
    GpuCapture *capture = gpu->capturer.finished;
    gpu->capturer.finished = NULL;
    return capture;
}

void gpu_capture_destroy(Gpu *gpu, GpuCapture *capture) {
    if (!capture) {
        return;
    }
    BASE_EACH (pass, &capture->passes) {
        BASE_EACH (image, &pass->images) {
            base_array_free(&image->layers);
        }
        base_array_free(&pass->images);
        base_array_free(&pass->runs);
    }
    BASE_EACH (copy, &capture->copies) {
        gpu_texture_destroy(gpu, *copy);
    }
    base_array_free(&capture->passes);
    base_array_free(&capture->copies);
    base_free(capture);
}

// The frame

static VkQueryPool create_queries(Gpu *gpu, VkQueryType type, uint32_t count) {
    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = type,
        .queryCount = count,
        .pipelineStatistics = STATISTICS,
    };
    VkQueryPool pool;
    if (!gpu->live ||
        !gpu_check(gpu, vkCreateQueryPool(gpu->device, &info, NULL, &pool), "capture a frame")) {
        return VK_NULL_HANDLE;
    }
    vkCmdResetQueryPool(gpu->frame->commands, pool, 0, count);
    return pool;
}

static void destroy_queries(Gpu *gpu) {
    GpuCapturer *capturer = &gpu->capturer;
    if (gpu->device) {
        vkDestroyQueryPool(gpu->device, capturer->timestamps, NULL);
        vkDestroyQueryPool(gpu->device, capturer->statistics, NULL);
    }
    capturer->timestamps = capturer->statistics = VK_NULL_HANDLE;
}

static void read_queries(Gpu *gpu, GpuCapturedPass *pass, uint32_t index) {
    const GpuCapturer *capturer = &gpu->capturer;
    uint64_t ticks[2] = {0};
    if (capturer->timestamps) {
        vkGetQueryPoolResults(gpu->device, capturer->timestamps, 2 * index, 2, sizeof ticks, ticks,
                              sizeof *ticks, VK_QUERY_RESULT_64_BIT);
    }
    pass->seconds = (double)(BASE_MAX(ticks[0], ticks[1]) - ticks[0]) * gpu->timestamp_seconds;
    if (pass->is_counted) {
        vkGetQueryPoolResults(gpu->device, capturer->statistics, index, 1, sizeof pass->statistics,
                              &pass->statistics, sizeof pass->statistics, VK_QUERY_RESULT_64_BIT);
    }
}

void gpu_capture_next_frame(Gpu *gpu) {
    GpuCapturer *capturer = &gpu->capturer;
    if (capturer->open) {
        gpu_finish(gpu);
        for (uint32_t i = 0; i < capturer->open->passes.count && gpu->live; i++) {
            read_queries(gpu, &capturer->open->passes.items[i], i);
        }
        destroy_queries(gpu);
        gpu_capture_destroy(gpu, capturer->finished);
        capturer->finished = capturer->open;
        capturer->open = NULL;
    }
    if (capturer->requested) {
        capturer->requested = false;
        capturer->open = BASE_NEW(MEMORY_RENDER, GpuCapture);
        capturer->open->has_statistics = gpu->has_statistics;
        if (gpu->timestamp_seconds > 0) {
            capturer->timestamps = create_queries(gpu, VK_QUERY_TYPE_TIMESTAMP, 2 * MOST_PASSES);
        }
        if (gpu->has_statistics) {
            capturer->statistics =
                create_queries(gpu, VK_QUERY_TYPE_PIPELINE_STATISTICS, MOST_PASSES);
        }
    }
}

void gpu_capture_close(Gpu *gpu) {
    destroy_queries(gpu);
    gpu_capture_destroy(gpu, gpu->capturer.open);
    gpu_capture_destroy(gpu, gpu->capturer.finished);
    gpu->capturer = (GpuCapturer){0};
}

// Inside a pass

static uint32_t index_of_pass(const Gpu *gpu) {
    return (uint32_t)gpu->capturer.open->passes.count - 1;
}

static void stamp(Gpu *gpu, bool is_end) {
    if (gpu->live && gpu->capturer.timestamps) {
        vkCmdWriteTimestamp(gpu->frame->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                            gpu->capturer.timestamps, 2 * index_of_pass(gpu) + is_end);
    }
}

/// Only just before a draw: lavapipe 22 applies the graphics state when a query begins, and crashes
/// if that is incomplete. So dispatches are counted here, and not by the driver.
static void begin_counting(Gpu *gpu) {
    if (gpu->capturer.statistics && !gpu->pass.captured->is_counted) {
        gpu->pass.captured->is_counted = true;
        vkCmdBeginQuery(gpu->frame->commands, gpu->capturer.statistics, index_of_pass(gpu), 0);
    }
}

void gpu_capture_end_drawing(Gpu *gpu) {
    if (gpu->pass.captured && gpu->pass.captured->is_counted) {
        vkCmdEndQuery(gpu->frame->commands, gpu->capturer.statistics, index_of_pass(gpu));
    }
}

void gpu_capture_image(Gpu *gpu, GpuCapturedImage image) {
    GpuCapturedPass *pass = gpu->pass.captured;
    if (!pass || !image.source.id || image.source.id == gpu->blank.id) {
        return;
    }
    for (size_t i = 0; i < pass->images.count; i++) {
        if (pass->images.items[i].source.id == image.source.id) {
            if (pass->images.items[i].role <= image.role) {
                return;
            }
            base_array_remove(&pass->images, i);
            break;
        }
    }
    size_t place = pass->images.count;
    while (place && pass->images.items[place - 1].role > image.role) {
        place--;
    }
    image.desc = gpu_texture_desc(gpu, image.source);
    base_array_insert(&pass->images, place, image);
}

void gpu_capture_begin_pass(Gpu *gpu, const GpuPassDesc *desc) {
    GpuCapture *capture = gpu->capturer.open;
    if (!capture) {
        return;
    }
    if (capture->passes.count == MOST_PASSES) {
        capture->passes_left_out++;
        return;
    }
    const char *name = orr_name_text(orr_name(desc->name ? desc->name : "unnamed"));
    base_array_push(&capture->passes, (GpuCapturedPass){name});
    gpu->pass.captured = &base_array_last(&capture->passes);
    gpu->capturer.last_pipeline = 0;
    gpu_capture_image(gpu,
                      (GpuCapturedImage){GPU_ROLE_COLOR, 0, desc->level, desc->layer, desc->color});
    gpu_capture_image(gpu,
                      (GpuCapturedImage){GPU_ROLE_DEPTH, 0, desc->level, desc->layer, desc->depth});
    stamp(gpu, false);
}

void gpu_capture_call(Gpu *gpu, uint32_t indirect_draws, uint64_t groups) {
    GpuCapturedPass *pass = gpu->pass.captured;
    const GpuObject *pipeline = pass ? gpu_object_find(gpu, gpu->pass.pipeline.id) : NULL;
    if (!pipeline) {
        return;
    }
    if (gpu->capturer.last_pipeline != pipeline->id) {
        gpu->capturer.last_pipeline = pipeline->id;
        base_array_push(&pass->runs, gpu->pass.state);
        base_array_last(&pass->runs).pipeline = *pipeline->recipe;
    }
    base_array_last(&pass->runs).calls++;
    base_array_last(&pass->runs).indirect_draws += indirect_draws;
    pass->statistics.compute_shaders += groups * pipeline->group_size;
    if (gpu->live && gpu->pass.draws) {
        begin_counting(gpu);
    }
}

// After a pass

/// The texture as an earlier pass left it, if the capture has that.
static const GpuCapturedImage *earlier(const GpuCapture *capture, GpuTexture texture) {
    for (size_t i = capture->passes.count - 1; i-- > 0;) {
        BASE_EACH (image, &capture->passes.items[i].images) {
            if (image->source.id == texture.id) {
                return image;
            }
        }
    }
    return NULL;
}

static GpuTexture copy_layer(Gpu *gpu, GpuCapture *capture, const GpuObject *source,
                             uint32_t layer) {
    GpuTextureDesc desc = source->desc;
    desc.layers = 0;
    desc.storage = false;
    desc.target = desc.samples > 1;
    if (capture->bytes + gpu_texture_bytes(&desc) > MOST_BYTES) {
        return (GpuTexture){0};
    }
    GpuTexture copy = gpu_texture_create_as(gpu, &desc, GPU_TAG_CAPTURES);
    if (gpu_object(gpu, copy.id)->hollow) {
        gpu_texture_destroy(gpu, copy);
        return (GpuTexture){0};
    }
    capture->bytes += gpu_texture_bytes(&desc);
    base_array_push(&capture->copies, copy);
    gpu_texture_copy_layer(gpu, (GpuTexture){source->id}, layer, copy);
    return copy;
}

/// Copies only the layers that have changed since the capture last saw them.
static void keep(Gpu *gpu, GpuCapture *capture, GpuCapturedImage *image) {
    const GpuObject *source = gpu_object_find(gpu, image->source.id);
    base_array_resize(&image->layers, BASE_MAX(image->desc.layers, 1));
    if (!source || source->hollow || source->unreadable) {
        return;
    }
    image->revision = source->revision;
    bool is_sampled = image->role == GPU_ROLE_SAMPLED;
    if (is_sampled && source->tag == GPU_TAG_TEXTURES && !image->desc.layers) {
        image->layers.items[0] = image->source;
        return;
    }
    // Beginning a pass is one revision of its targets.
    const GpuCapturedImage *before = earlier(capture, image->source);
    bool is_known = before && image->role != GPU_ROLE_WRITTEN &&
                    before->revision + !is_sampled == image->revision;
    for (uint32_t i = 0; i < image->layers.count; i++) {
        bool was_drawn = !is_sampled && (i == image->layer || !image->desc.layers);
        image->layers.items[i] =
            is_known && !was_drawn ? before->layers.items[i] : copy_layer(gpu, capture, source, i);
    }
}

void gpu_capture_end_pass(Gpu *gpu, GpuCapturedPass *pass) {
    if (pass) {
        stamp(gpu, true);
        BASE_EACH (image, &pass->images) {
            keep(gpu, gpu->capturer.open, image);
        }
    }
}
