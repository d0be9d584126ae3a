/// Averages the samples of each pixel, draws the outline and straightens the alpha.
#include "render/frame.h"

GPU_DECLARE_SHADER(composite_frag);
GPU_DECLARE_SHADER(composite_samples_frag);

static void run(void *user) {
    const RenderFrame *frame = user;
    Gpu *gpu = frame->gpu;
    const GpuPipelineDesc pipeline = {
        .vertex = GPU_SHADER(screen_vert),
        .fragment = frame->settings.no_antialiasing ? GPU_SHADER(composite_frag)
                                                    : GPU_SHADER(composite_samples_frag),
        .variant = frame->outlined ? VARIANT_OUTLINE : 0,
        .color_format = GPU_RGBA8,
    };
    // Each sample blends two pixels, so it sees half a pixel past where it lies.
    float pixels = fmaxf(frame->settings.outline_width - 0.5f, 0.5f);
    const float reach[] = {pixels * frame->uniforms.pixel_width,
                           pixels * frame->uniforms.pixel_height};
    const GpuSampler sampler = {.first_level_only = true};
    render_set_pipeline(frame->renderer->device, &pipeline);
    gpu_set_constants(gpu, reach, sizeof reach);
    gpu_set_texture(gpu, BIND_SOURCE, frame->targets->color, sampler);
    gpu_set_texture(gpu, BIND_OUTLINE, frame->outlined ? frame->targets->outline : (GpuTexture){0},
                    sampler);
    gpu_draw(gpu, 3);
}

void render_add_composite(RenderFrame *frame) {
    RenderTargets *targets = frame->targets;
    render_target_fit(frame->gpu, &targets->output,
                      (GpuTextureDesc){frame->settings.width, frame->settings.height});
    const RenderPass pass = {
        .desc = {"composite", targets->output},
        .uses = {{GPU_READ, .texture = targets->color},
                 {frame->outlined ? GPU_READ : GPU_ACCESS_NONE, .texture = targets->outline}},
        .run = run,
    };
    render_graph_add(&frame->graph, &pass);
}
