/// One dispatch over all instances fills in the indirect draws of every list.
#include "render/frame.h"

GPU_DECLARE_SHADER(cull_comp);

RenderList render_cull_list(RenderFrame *frame, mat4s view_projection, uint32_t needed,
                            uint32_t refused) {
    BASE_ASSERT(frame->cull.list_count < MAX_LISTS);
    ShaderList *list = &frame->cull.lists[frame->cull.list_count];
    *list = (ShaderList){.needed_flags = needed, .refused_flags = refused};
    // There is no near plane: shadows fall from beyond it, and in perspective the sides meet there.
    if (!frame->settings.no_culling) {
        mat4s rows = glms_mat4_transpose(view_projection);
        for (size_t axis = 0; axis < 2; axis++) {
            list->sides.col[2 * axis] = glms_vec4_add(rows.col[3], rows.col[axis]);
            list->sides.col[2 * axis + 1] = glms_vec4_sub(rows.col[3], rows.col[axis]);
        }
        list->far = rows.col[2];
    }
    return (RenderList){frame->cull.list_count++, view_projection};
}

static void reset(void *user) {
    const RenderFrame *frame = user;
    const Renderer *renderer = frame->renderer;
    size_t size = frame->cull.draw_count * sizeof(GpuDraw);
    for (size_t i = 0; i < frame->cull.list_count && size; i++) {
        gpu_buffer_copy(frame->gpu, (GpuSlice){renderer->batches.empty_draws, 0, size},
                        renderer->draws, i * size);
    }
}

static void cull(void *user) {
    const RenderFrame *frame = user;
    const Renderer *renderer = frame->renderer;
    Gpu *gpu = frame->gpu;
    render_set_pipeline(renderer->device, &(GpuPipelineDesc){.compute = GPU_SHADER(cull_comp)});
    gpu_set_buffer(gpu, BIND_CULL, gpu_transient_copy(gpu, &frame->cull, sizeof frame->cull));
    gpu_set_buffer(gpu, BIND_INSTANCES, (GpuSlice){renderer->instances.pool.buffer});
    gpu_set_buffer(gpu, BIND_POSES, (GpuSlice){renderer->poses.pool.buffer});
    gpu_set_buffer(gpu, BIND_MODELS, (GpuSlice){renderer->batches.models});
    gpu_set_buffer(gpu, BIND_PARTS, (GpuSlice){renderer->batches.parts});
    gpu_set_buffer(gpu, BIND_DRAWS, (GpuSlice){renderer->draws});
    gpu_set_buffer(gpu, BIND_VISIBLE, (GpuSlice){renderer->visible});
    render_dispatch(gpu, frame->cull.instance_count);
}

void render_add_cull(RenderFrame *frame) {
    const Renderer *renderer = frame->renderer;
    const RenderBatches *batches = &renderer->batches;
    frame->cull.instance_count = (uint32_t)renderer->instances.pool.ranges.end;
    frame->cull.draw_count = (uint32_t)batches->draws.count;
    frame->cull.visible_count = (uint32_t)batches->visible_count;
    const RenderPass reset_pass = {
        .desc.name = "reset draws",
        .uses = {{GPU_COPY_FROM, batches->empty_draws}, {GPU_COPY_TO, renderer->draws}},
        .run = reset,
    };
    const RenderPass cull_pass = {
        .desc.name = "cull",
        .uses = {{GPU_READ, renderer->instances.pool.buffer},
                 {GPU_READ, renderer->poses.pool.buffer},
                 {GPU_READ, batches->models},
                 {GPU_READ, batches->parts},
                 {GPU_WRITE, renderer->draws},
                 {GPU_WRITE, renderer->visible}},
        .run = cull,
    };
    render_graph_add(&frame->graph, &reset_pass);
    render_graph_add(&frame->graph, &cull_pass);
}
