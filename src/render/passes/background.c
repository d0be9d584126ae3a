/// The sky, wherever no opaque surface was drawn.
#include "render/passes/lighting.h"

GPU_DECLARE_SHADER(background_frag);

void render_draw_background(RenderFrame *frame, GpuPipelineDesc pipeline) {
    const RenderLighting *lighting = frame->lighting;
    if (frame->settings.background != RENDER_BACKGROUND_SKY) {
        return;
    }
    // Surfaces get the sun's highlight from the sun, and would get it twice from a probe's disc.
    bool shows_sun = lighting->daylight.shows_sun && !lighting->is_for_probe;
    pipeline.vertex = GPU_SHADER(screen_vert);
    pipeline.fragment = GPU_SHADER(background_frag);
    pipeline.variants[LIGHTING_WORD] =
        (shows_sun ? LIGHTING_SUN : 0) | (lighting->variant & LIGHTING_FOG);
    render_set_pipeline(frame->renderer->device, &pipeline);
    gpu_set_texture(frame->gpu, BIND_PANORAMA, lighting->daylight.environment->panorama,
                    (GpuSampler){.wrap_u = GPU_REPEAT, .first_level_only = true});
    gpu_draw(frame->gpu, 3);
}
