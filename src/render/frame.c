#include "render/frame.h"

#include "base/math.h"

RenderFrame render_frame_begin(Renderer *renderer, const RenderSettings *settings) {
    RenderFrame frame = {.renderer = renderer, .gpu = renderer->gpu, .settings = *settings};
    RenderSettings *own = &frame.settings;
    own->width = BASE_CLAMP(own->width, 1, gpu_info(frame.gpu)->max_texture_size);
    own->height = BASE_CLAMP(own->height, 1, gpu_info(frame.gpu)->max_texture_size);
    own->camera = render_camera_resolve(own->camera);

    const vec4s *axes = own->camera.placement.col;
    float aspect = (float)own->width / (float)own->height;
    float half_height = render_camera_half_height(&own->camera);
    frame.camera.view_projection = render_camera_matrix(&own->camera, aspect);
    frame.uniforms = (ShaderFrame){
        .eye = glms_vec4(glms_vec3(axes[3]), own->camera.projection == SCENE_PERSPECTIVE),
        .right = glms_vec4(glms_vec3(axes[0]), half_height * aspect),
        .up = glms_vec4(glms_vec3(axes[1]), half_height),
        .forward = glms_vec4(glms_vec3_negate(glms_vec3(axes[2])), own->camera.focus),
        .pixel_width = 1 / (float)own->width,
        .pixel_height = 1 / (float)own->height,
        .exposure = exp2f(own->exposure),
    };

    // Passes name these before it is known how many lists there will be.
    const RenderBatches *batches = &renderer->batches;
    render_buffer_fit(frame.gpu, &renderer->draws,
                      MAX_LISTS * batches->draws.count * sizeof(GpuDraw));
    render_buffer_fit(frame.gpu, &renderer->visible,
                      MAX_LISTS * batches->visible_count * sizeof(uint32_t));
    return frame;
}

void render_frame_run(RenderFrame *frame, GpuTexture output) {
    render_add_cull(frame);
    frame->uniform_slice = gpu_transient_copy(frame->gpu, &frame->uniforms, sizeof frame->uniforms);
    render_graph_run(&frame->graph, frame->gpu, output, frame);
}

bool render_frame_sees(const RenderFrame *frame, vec3s center, float radius) {
    const ShaderFrame *view = &frame->uniforms;
    vec3s offset = glms_vec3_sub(center, glms_vec3(view->eye));
    float depth = glms_vec3_dot(offset, glms_vec3(view->forward));
    const vec4s sides[] = {view->right, view->up};
    for (size_t i = 0; i < ORR_COUNT(sides); i++) {
        float aside = fabsf(glms_vec3_dot(offset, glms_vec3(sides[i])));
        float outside = view->eye.w > 0
                            ? (aside - sides[i].w * depth) / sqrtf(1 + sides[i].w * sides[i].w)
                            : aside - sides[i].w;
        if (!(outside < radius)) {
            return false;
        }
    }
    return depth + radius > frame->settings.camera.near &&
           depth - radius < frame->settings.camera.far;
}

static bool remake_unless_fits(Gpu *gpu, GpuTexture *texture, const GpuTextureDesc *desc) {
    GpuTextureDesc old = gpu_texture_desc(gpu, *texture);
    if (old.width == desc->width && old.height == desc->height && old.layers == desc->layers &&
        old.samples == BASE_MAX(desc->samples, 1)) {
        return false;
    }
    gpu_texture_destroy(gpu, *texture);
    *texture = gpu_texture_create(gpu, desc);
    return true;
}

bool render_target_fit(Gpu *gpu, GpuTexture *target, GpuTextureDesc desc) {
    desc.target = true;
    return remake_unless_fits(gpu, target, &desc);
}

void render_storage_fit(Gpu *gpu, GpuTexture *texture, GpuTextureDesc desc) {
    desc.storage = true;
    remake_unless_fits(gpu, texture, &desc);
}

void render_targets_free(Gpu *gpu, const RenderTargets *targets) {
    const GpuTexture textures[] = {targets->output,  targets->color,    targets->depth,
                                   targets->outline, targets->backdrop, targets->coverage};
    for (size_t i = 0; i < ORR_COUNT(textures); i++) {
        gpu_texture_destroy(gpu, textures[i]);
    }
}
