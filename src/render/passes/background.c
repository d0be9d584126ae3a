/// The environment, wherever no opaque surface was drawn.
#include "render/frame.h"

GPU_DECLARE_SHADER(background_frag);

void render_draw_background(RenderFrame *frame, GpuPipelineDesc pipeline) {
    if (frame->settings.background != RENDER_BACKGROUND_SKY) {
        return;
    }
    pipeline.vertex = GPU_SHADER(screen_vert);
    pipeline.fragment = GPU_SHADER(background_frag);
    pipeline.variant = frame->procedural_sky ? VARIANT_SUN : 0;
    render_set_pipeline(frame->renderer->device, &pipeline);
    gpu_set_texture(frame->gpu, BIND_ENVIRONMENT, frame->settings.environment->panorama,
                    (GpuSampler){.wrap_u = GPU_REPEAT, .first_level_only = true});
    gpu_draw(frame->gpu, 3);
}
