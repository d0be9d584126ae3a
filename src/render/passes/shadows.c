/// The sun's depth, in cascades that lie side by side in one texture.
#include "render/passes/mesh.h"

GPU_DECLARE_SHADER(shadows_frag);

/// How far each cascade reaches, in multiples of the camera's focus.
static const float reaches[CASCADE_COUNT] = {1.3f, 4, 14};

static uint32_t resolution(const RenderFrame *frame) {
    if (frame->settings.no_shadows) {
        return 1;
    }
    bool software = gpu_info(frame->gpu)->software;
    size_t wanted =
        (size_t)BASE_MAX(frame->settings.width, frame->settings.height) * (software ? 1 : 2);
    return (uint32_t)BASE_CLAMP(base_align(wanted, 256), 512, software ? 2048 : 3072);
}

/// Rounds up to one of four steps a doubling, so that shadows hold still during a slow zoom.
static float steady(float size) {
    return exp2f(ceilf(log2f(size) * 4) / 4);
}

/// A sphere round the cascade's part of the view. Unlike a box, it keeps its size as the view
/// turns.
static vec4s cascade_sphere(const ShaderFrame *view, size_t cascade) {
    float slope = hypotf(view->right.w, view->up.w);
    float depth = view->forward.w;
    float radius = steady(slope * reaches[cascade]);
    if (view->eye.w > 0) {
        float focus = steady(view->forward.w);
        float near = cascade ? reaches[cascade - 1] * focus : 0;
        float far = reaches[cascade] * focus;
        depth = fminf((near + far) * (1 + slope * slope) / 2, far);
        radius = hypotf(far - depth, far * slope);
    }
    vec3s offset = glms_vec3_scale(glms_vec3(view->forward), depth);
    return glms_vec4(glms_vec3_add(glms_vec3(view->eye), offset), radius);
}

static void fit_cascades(RenderFrame *frame, uint32_t size) {
    ShaderFrame *uniforms = &frame->uniforms;
    RenderCamera sun = render_camera_look_at(glms_vec3(uniforms->to_sun), glms_vec3_zero());
    sun.placement.col[3] = (vec4s){{0, 0, 0, 1}};
    uniforms->sun_view = glms_mat4_transpose(sun.placement);
    uniforms->to_sun.w = 1 / (float)size;
    uniforms->sun_color.w =
        uniforms->eye.w > 0 ? reaches[CASCADE_COUNT - 1] * uniforms->forward.w : FLT_MAX;
    for (size_t i = 0; i < CASCADE_COUNT; i++) {
        vec4s sphere = cascade_sphere(uniforms, i);
        sphere.w *= 1 + 3.0f * CASCADE_BORDER / (float)size;
        vec3s center = glms_mat4_mulv3(uniforms->sun_view, glms_vec3(sphere), 1);
        // Moving by whole texels keeps edges from crawling.
        float texel = 2 * sphere.w / (float)size;
        center.x = roundf(center.x / texel) * texel;
        center.y = roundf(center.y / texel) * texel;
        uniforms->cascades[i] = glms_vec4(center, sphere.w);

        RenderCamera box = {sun.placement, SCENE_ORTHOGRAPHIC, .half_height = sphere.w,
                            .near = -sphere.w, .far = sphere.w};
        box.placement.col[3] = glms_mat4_mulv(sun.placement, glms_vec4(center, 1));
        if (!frame->settings.no_shadows) {
            frame->cascades[i] = render_cull_list(frame, render_camera_matrix(&box, 1), 0, 0);
        }
    }
}

static void run(void *user) {
    const RenderFrame *frame = user;
    const RenderCoverage coverage = {
        .pipeline = {.vertex = GPU_SHADER(coverage_vert),
                     .clamp_depth = true, // What lies sunwards of a cascade still shades it.
                     .depth = GPU_DEPTH_WRITE,
                     .depth_format = GPU_DEPTH32},
        .masked_fragment = GPU_SHADER(shadows_frag),
        .blend_cutoff = 0.5f,
        .casts_shadows = true,
    };
    uint32_t size = resolution(frame);
    for (uint32_t i = 0; i < CASCADE_COUNT && !frame->settings.no_shadows; i++) {
        gpu_set_viewport(frame->gpu, (GpuRect){i * size, 0, size, size});
        render_meshes_cover(frame, &frame->cascades[i], &coverage);
    }
}

void render_add_shadows(RenderFrame *frame) {
    uint32_t size = resolution(frame);
    render_target_fit(frame->gpu, &frame->targets->shadows,
                      (GpuTextureDesc){size * CASCADE_COUNT, size, GPU_DEPTH32});
    fit_cascades(frame, size);
    frame->variant |= VARIANT_SUN;
    const RenderPass pass = {
        .desc = {"shadows", .depth = frame->targets->shadows},
        .uses = {RENDER_MESH_USES(frame->renderer)},
        .run = run,
    };
    render_graph_add(&frame->graph, &pass);
}
