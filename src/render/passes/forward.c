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
            return mask | surface->variant;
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
    pipeline.variants[LIGHTING_WORD] = lit ? render_lighting_variant(frame) : 0;
    pipeline.blend = render_blend(frame, lit, is_blended(frame, batch));
    pipeline.depth = is_blended(frame, batch) ? GPU_DEPTH_TEST : GPU_DEPTH_WRITE;
    render_meshes_bind(frame, &frame->camera, batch, pipeline, &batch->surface.values,
                       !batch->surface.double_sided && !pipeline.wireframe);
}

static void run(void *user) {
    RenderFrame *frame = user;
    render_lighting_bind(frame);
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
        render_lighting_bind(frame);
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

    RenderPass pass = {
        .desc = {"forward", targets->color, targets->depth, .keep_depth = frame->occlusion != NULL},
        .uses = {RENDER_MESH_USES(renderer)},
        .run = run,
    };
    render_lighting_declare(frame, &pass);
    render_scene_clear(frame, pass.desc.clear);
    render_graph_add(&frame->graph, &pass);
}
