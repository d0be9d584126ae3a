/// Ambient occlusion: the view's depth, the horizon round each of its pixels, and a blur.
#include "render/passes/lighting.h"
#include "render/passes/mesh.h"

GPU_DECLARE_SHADER(shadows_frag);
GPU_DECLARE_SHADER(ambient_horizons_comp);
GPU_DECLARE_SHADER(ambient_blur_comp);

#define GROUP_SIDE 8

static void draw_depth(void *user) {
    const RenderFrame *frame = user;
    const RenderCoverage coverage = {
        .pipeline = {.vertex = GPU_SHADER(coverage_vert),
                     .depth = GPU_DEPTH_WRITE,
                     .depth_format = GPU_DEPTH32},
        .masked_fragment = GPU_SHADER(shadows_frag),
        .skips_see_through = true,
    };
    render_meshes_cover(frame, &frame->camera, &coverage);
}

static void dispatch(const RenderFrame *frame, GpuShader shader, GpuTexture result) {
    const RenderLighting *lighting = frame->lighting;
    Gpu *gpu = frame->gpu;
    GpuTextureDesc size = gpu_texture_desc(gpu, result);
    uint32_t directions = frame->settings.quality == RENDER_QUALITY_LOW ? 4 : 8;
    render_set_pipeline(frame->renderer->device,
                        &(GpuPipelineDesc){.compute = shader, .variant = directions});
    gpu_set_buffer(gpu, BIND_FRAME, frame->uniform_slice);
    gpu_set_buffer(gpu, BIND_LIGHTING, lighting->uniform_slice);
    gpu_set_texture(gpu, BIND_AMBIENT_DEPTH, lighting->occlusion_depth, RENDER_UNFILTERED);
    gpu_set_image(gpu, BIND_AMBIENT_RESULT, result, 0);
    gpu_dispatch(gpu, (size.width + GROUP_SIDE - 1) / GROUP_SIDE,
                 (size.height + GROUP_SIDE - 1) / GROUP_SIDE);
}

static void find_horizons(void *user) {
    const RenderFrame *frame = user;
    dispatch(frame, GPU_SHADER(ambient_horizons_comp), frame->lighting->noisy_occlusion);
}

static void blur(void *user) {
    const RenderFrame *frame = user;
    gpu_set_texture(frame->gpu, BIND_AMBIENT_OCCLUSION, frame->lighting->noisy_occlusion,
                    RENDER_UNFILTERED);
    dispatch(frame, GPU_SHADER(ambient_blur_comp), frame->lighting->occlusion);
}

static void fit_targets(const RenderFrame *frame) {
    RenderLighting *lighting = frame->lighting;
    uint32_t scale = frame->settings.quality == RENDER_QUALITY_HIGH ? 1 : 2;
    GpuTextureDesc desc = {(frame->settings.width + scale - 1) / scale,
                           (frame->settings.height + scale - 1) / scale, GPU_DEPTH32};
    render_target_fit(frame->gpu, &lighting->occlusion_depth, desc);
    desc.storage = true;
    desc.format = GPU_RGBA8;
    render_target_fit(frame->gpu, &lighting->noisy_occlusion, desc);
    desc.format = GPU_RGBA16F;
    render_target_fit(frame->gpu, &lighting->occlusion, desc);
}

void render_add_ambient_occlusion(RenderFrame *frame) {
    const SceneAmbientOcclusion *settings = &frame->renderer->lights.surroundings.occlusion;
    RenderLighting *lighting = frame->lighting;
    if (!(settings->strength > 0) || lighting->is_for_probe) {
        return;
    }
    lighting->variant |= LIGHTING_OCCLUSION;
    lighting->uniforms.occlusion_radius = fmaxf(settings->radius, 1e-3f);
    lighting->uniforms.occlusion_strength = settings->strength;
    mat4s projection = render_camera_projection(&frame->settings.camera, 1);
    lighting->uniforms.depth_offset = projection.m22;
    lighting->uniforms.depth_scale = projection.m32;
    fit_targets(frame);
    const GpuUse depth = {GPU_READ, .texture = lighting->occlusion_depth};
    const RenderPass passes[] = {
        {{"ambient depth", .depth = lighting->occlusion_depth},
         {RENDER_MESH_USES(frame->renderer)},
         draw_depth},
        {{"ambient horizons"},
         {depth, {GPU_WRITE, .texture = lighting->noisy_occlusion}},
         find_horizons},
        {{"ambient blur"},
         {depth,
          {GPU_READ, .texture = lighting->noisy_occlusion},
          {GPU_WRITE, .texture = lighting->occlusion}},
         blur},
    };
    for (size_t i = 0; i < ORR_COUNT(passes); i++) {
        render_graph_add(&frame->graph, &passes[i]);
    }
}
