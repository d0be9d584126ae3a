/// One dispatch over all instances fills in the indirect draws of every list.
#include "base/math.h"
#include "render/frame.h"
#include "render/passes/cull_data.h"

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

static void dispatch(const RenderFrame *frame, uint32_t phase) {
    const Renderer *renderer = frame->renderer;
    Gpu *gpu = frame->gpu;
    // Vulkan wants something bound even where a variant has compiled the use out.
    RenderOcclusion occlusion =
        phase ? *frame->occlusion : (RenderOcclusion){.history = renderer->visible};
    const ShaderOcclusion view = {frame->camera.view_projection, (float)frame->settings.width,
                                  (float)frame->settings.height, occlusion.remembered,
                                  occlusion.list};
    render_set_pipeline(renderer->device,
                        &(GpuPipelineDesc){.compute = GPU_SHADER(cull_comp), .variant = phase});
    gpu_set_constants(gpu, &view, sizeof view);
    gpu_set_buffer(gpu, BIND_CULL, gpu_transient_copy(gpu, &frame->cull, sizeof frame->cull));
    gpu_set_buffer(gpu, BIND_INSTANCES, (GpuSlice){renderer->instances.pool.buffer});
    gpu_set_buffer(gpu, BIND_POSES, (GpuSlice){renderer->poses.pool.buffer});
    gpu_set_buffer(gpu, BIND_MODELS, (GpuSlice){renderer->batches.models});
    gpu_set_buffer(gpu, BIND_PARTS, (GpuSlice){renderer->batches.parts});
    gpu_set_buffer(gpu, BIND_DRAWS, (GpuSlice){renderer->draws});
    gpu_set_buffer(gpu, BIND_VISIBLE, (GpuSlice){renderer->visible});
    gpu_set_buffer(gpu, BIND_HISTORY, (GpuSlice){occlusion.history});
    gpu_set_texture(gpu, BIND_PYRAMID, phase == CULL_HIDDEN ? occlusion.pyramid : (GpuTexture){0},
                    RENDER_UNFILTERED);
    render_dispatch(gpu, frame->cull.instance_count);
}

static void cull_occluders(void *user) {
    dispatch(user, CULL_OCCLUDERS);
}

static void cull(void *user) {
    const RenderFrame *frame = user;
    dispatch(frame, frame->occlusion ? CULL_HIDDEN : 0);
    if (frame->occlusion) {
        frame->occlusion->remembered = frame->cull.instance_count;
    }
}

static void add_reset(RenderFrame *frame) {
    const RenderPass pass = {
        .desc.name = "reset draws",
        .uses = {{GPU_COPY_FROM, frame->renderer->batches.empty_draws},
                 {GPU_COPY_TO, frame->renderer->draws}},
        .run = reset,
    };
    render_graph_add(&frame->graph, &pass);
}

/// `history` and `pyramid` are what the pass does with those, if there is occlusion culling.
static void add_dispatch(RenderFrame *frame, const char *name, void (*run)(void *),
                         GpuAccess history, GpuAccess pyramid) {
    const Renderer *renderer = frame->renderer;
    const RenderOcclusion *occlusion = frame->occlusion;
    const RenderPass pass = {
        .desc.name = name,
        .uses = {{GPU_READ, renderer->instances.pool.buffer},
                 {GPU_READ, renderer->poses.pool.buffer},
                 {GPU_READ, renderer->batches.models},
                 {GPU_READ, renderer->batches.parts},
                 {GPU_WRITE, renderer->draws},
                 {GPU_WRITE, renderer->visible},
                 occlusion ? (GpuUse){history, occlusion->history} : (GpuUse){0},
                 occlusion ? (GpuUse){pyramid, .texture = occlusion->pyramid} : (GpuUse){0}},
        .run = run,
        .midway = true,
    };
    render_graph_add(&frame->graph, &pass);
}

void render_add_occluder_cull(RenderFrame *frame) {
    add_reset(frame);
    add_dispatch(frame, "cull occluders", cull_occluders, GPU_READ, GPU_ACCESS_NONE);
}

void render_add_cull(RenderFrame *frame) {
    const RenderBatches *batches = &frame->renderer->batches;
    frame->cull.instance_count = (uint32_t)frame->renderer->instances.pool.ranges.end;
    frame->cull.draw_count = (uint32_t)batches->draws.count;
    frame->cull.visible_count = (uint32_t)batches->visible_count;
    if (!frame->occlusion) {
        add_reset(frame);
    }
    add_dispatch(frame, "cull", cull, GPU_WRITE, GPU_READ);
}
