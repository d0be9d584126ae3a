/// Bright light is halved again and again, and then each level is blurred into the one above.
#include "render/frame.h"

GPU_DECLARE_SHADER(bright_comp);
GPU_DECLARE_SHADER(bright_samples_comp);
GPU_DECLARE_SHADER(bloom_comp);

/// Of the smallest level, so that a glow covers the same share of a picture of any size.
#define LEAST_ROWS 6

static void filter(const RenderFrame *frame, uint32_t from, uint32_t to) {
    Gpu *gpu = frame->gpu;
    const RenderPost *post = frame->post;
    ShaderPost constants = post->constants;
    constants.source_level = (float)from;
    gpu_use(gpu, &(GpuUse){GPU_WRITE, .texture = post->bloom}, 1);
    render_set_pipeline(frame->renderer->device,
                        &(GpuPipelineDesc){.compute = GPU_SHADER(bloom_comp),
                                           .variant = to < from ? POST_GROW : 0});
    gpu_set_constants(gpu, &constants, sizeof constants);
    gpu_set_texture(gpu, BIND_POST_SOURCE, post->bloom,
                    (GpuSampler){.between_levels = GPU_NEAREST});
    render_dispatch_over(gpu, post->bloom, to);
}

static void run(void *user) {
    const RenderFrame *frame = user;
    const RenderPost *post = frame->post;
    Gpu *gpu = frame->gpu;
    const GpuPipelineDesc bright = {.compute = frame->settings.no_antialiasing
                                                   ? GPU_SHADER(bright_comp)
                                                   : GPU_SHADER(bright_samples_comp),
                                    .variant = render_coverage_variant(frame)};
    render_set_pipeline(frame->renderer->device, &bright);
    gpu_set_constants(gpu, &post->constants, sizeof post->constants);
    gpu_set_texture(gpu, BIND_POST_SOURCE, frame->targets->color, (GpuSampler){0});
    render_coverage_bind(frame);
    render_dispatch_over(gpu, post->bloom, 0);

    uint32_t levels = gpu_texture_desc(gpu, post->bloom).levels;
    for (uint32_t level = 1; level < levels; level++) {
        filter(frame, level - 1, level);
    }
    for (uint32_t level = levels - 1; level > 0; level--) {
        filter(frame, level, level - 1);
    }
}

void render_add_bloom(RenderFrame *frame, RenderPost *post) {
    if (!(post->look.bloom > 0)) {
        gpu_texture_destroy(frame->gpu, post->bloom);
        post->bloom = (GpuTexture){0};
        return;
    }
    GpuTextureDesc desc = {(frame->settings.width + 1) / 2, (frame->settings.height + 1) / 2,
                           GPU_RGBA16F, .levels = 2};
    while (BASE_MIN(desc.width, desc.height) >> desc.levels >= LEAST_ROWS) {
        desc.levels++;
    }
    render_storage_fit(frame->gpu, &post->bloom, desc);
    const RenderPass pass = {
        .desc.name = "bloom",
        .uses = {{GPU_READ, .texture = frame->targets->color},
                 {GPU_WRITE, .texture = post->bloom},
                 render_coverage_use(frame)},
        .run = run,
    };
    render_graph_add(&frame->graph, &pass);
}
