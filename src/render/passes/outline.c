/// A mask of the highlighted meshes, hidden or not, round which compositing draws a line.
#include "render/effects/passes.h"
#include "render/passes/mesh.h"

GPU_DECLARE_SHADER(outline_frag);

static void run(void *user) {
    const RenderFrame *frame = user;
    const RenderCoverage coverage = {
        .pipeline = {.vertex = GPU_SHADER(coverage_vert),
                     .fragment = GPU_SHADER(outline_frag),
                     .blend = GPU_BLEND_MAX,
                     .color_format = GPU_RG8},
        .masked_fragment = GPU_SHADER(outline_frag),
        .blend_cutoff = RENDER_FAINTEST_ALPHA,
    };
    render_meshes_cover(frame, &frame->highlights, &coverage);
    render_billboards_outline(frame, coverage.pipeline);
}

void render_add_outline(RenderFrame *frame) {
    const RenderSettings *settings = &frame->settings;
    frame->outlined = settings->outline_width > 0 && frame->renderer->instances.highlight_count;
    if (!frame->outlined) {
        return;
    }
    render_target_fit(frame->gpu, &frame->targets->outline,
                      (GpuTextureDesc){settings->width, settings->height, GPU_RG8});
    frame->highlights =
        render_cull_list(frame, frame->camera.view_projection, INSTANCE_HIGHLIGHTED, 0);
    const RenderPass pass = {
        .desc = {"outline", frame->targets->outline},
        .uses = {RENDER_MESH_USES(frame->renderer)},
        .run = run,
    };
    render_graph_add(&frame->graph, &pass);
}
