/// Shades every surface, with the background, the grid and lines in their places among them.
#include "render/passes/mesh.h"

GPU_DECLARE_SHADER(forward_vert);
GPU_DECLARE_SHADER(forward_frag);

static uint32_t variant_of(const RenderFrame *frame, const RenderSurface *surface) {
    uint32_t mask = surface->alpha_mode == SCENE_MASK ? VARIANT_MASK : 0;
    uint32_t base_color = mask | (surface->variant & VARIANT_MAP(MAP_BASE_COLOR));
    switch (frame->settings.mode) {
    case RENDER_LIT:
        if (!(surface->variant & VARIANT_UNLIT)) {
            return mask | surface->variant | frame->variant;
        }
        break;
    case RENDER_UNLIT:
        break;
    case RENDER_WIREFRAME:
        return VARIANT_WIREFRAME;
    case RENDER_NORMALS:
        return VARIANT_NORMALS | (mask ? base_color : 0) |
               (surface->variant & VARIANT_MAP(MAP_NORMAL));
    }
    return VARIANT_UNLIT | base_color;
}

static bool shows_alpha(const RenderFrame *frame) {
    return frame->settings.mode == RENDER_LIT || frame->settings.mode == RENDER_UNLIT;
}

static bool is_blended(const RenderFrame *frame, const RenderBatch *batch) {
    return batch->surface.alpha_mode == SCENE_BLEND && shows_alpha(frame);
}

static void bind(const RenderFrame *frame, const RenderBatch *batch) {
    GpuPipelineDesc pipeline = render_meshes_layout(render_scene_pipeline(frame), true);
    pipeline.vertex = GPU_SHADER(forward_vert);
    pipeline.fragment = GPU_SHADER(forward_frag);
    pipeline.variant = variant_of(frame, &batch->surface);
    pipeline.wireframe = frame->settings.mode == RENDER_WIREFRAME;
    bool lit = frame->settings.mode == RENDER_LIT && !(pipeline.variant & VARIANT_UNLIT);
    pipeline.blend = render_blend(frame, lit, is_blended(frame, batch));
    pipeline.depth = is_blended(frame, batch) ? GPU_DEPTH_TEST : GPU_DEPTH_WRITE;
    render_meshes_bind(frame, &frame->camera, batch, pipeline, &batch->surface.values,
                       !batch->surface.double_sided && !pipeline.wireframe);
}

static void bind_lighting(const RenderFrame *frame) {
    const Renderer *renderer = frame->renderer;
    Gpu *gpu = frame->gpu;
    gpu_set_texture(gpu, BIND_ENVIRONMENT, frame->settings.environment->reflections,
                    (GpuSampler){.wrap_u = GPU_REPEAT});
    gpu_set_texture(gpu, BIND_IRRADIANCE, frame->settings.environment->irradiance,
                    (GpuSampler){.wrap_u = GPU_REPEAT, .first_level_only = true});
    gpu_set_texture(gpu, BIND_SHADOWS, frame->targets->shadows,
                    (GpuSampler){.first_level_only = true, .shadow = true});
    gpu_set_buffer(gpu, BIND_LIGHTS, (GpuSlice){renderer->lights.pool.buffer});
    gpu_set_buffer(gpu, BIND_CLUSTERS, (GpuSlice){renderer->clusters});
}

static void run(void *user) {
    RenderFrame *frame = user;
    bind_lighting(frame);
    render_meshes_begin(frame, &frame->camera);
    BASE_EACH (batch, &frame->renderer->batches.all) {
        if (!is_blended(frame, batch)) {
            bind(frame, batch);
            render_meshes_draw(frame, &frame->camera, batch, batch);
        }
    }
    gpu_set_faces(frame->gpu, false, false);
    render_draw_background(frame, render_scene_pipeline(frame));
    render_draw_grid(frame, render_scene_pipeline(frame));
    render_draw_lines(frame, render_scene_pipeline(frame));
    if (shows_alpha(frame)) {
        bind_lighting(frame);
        render_meshes_blend(frame, bind);
    }
}

void render_add_forward(RenderFrame *frame) {
    Renderer *renderer = frame->renderer;
    RenderTargets *targets = frame->targets;
    const RenderSettings *settings = &frame->settings;
    GpuTextureDesc desc = {settings->width, settings->height, RENDER_SCENE_FORMAT,
                           .samples = render_scene_pipeline(frame).samples};
    render_target_fit(frame->gpu, &targets->color, desc);
    desc.format = GPU_DEPTH32;
    render_target_fit(frame->gpu, &targets->depth, desc);

    // These must be bound even when no pass fills them.
    render_buffer_fit(frame->gpu, &renderer->clusters, 0);
    if (!(frame->variant & VARIANT_SUN)) {
        render_target_fit(frame->gpu, &targets->shadows, (GpuTextureDesc){1, 1, GPU_DEPTH32});
    }
    RenderPass pass = {
        .desc = {"forward", targets->color, targets->depth, .keep_depth = frame->occlusion != NULL},
        .uses = {RENDER_MESH_USES(renderer),
                 {GPU_READ, renderer->lights.pool.buffer},
                 {GPU_READ, renderer->clusters},
                 {GPU_READ, .texture = targets->shadows}},
        .run = run,
    };
    render_scene_clear(frame, pass.desc.clear);
    render_graph_add(&frame->graph, &pass);
}
