/// A plane of lines, whose spacing goes by powers of ten to suit the distance.
#include "base/math.h"
#include "render/frame.h"

GPU_DECLARE_SHADER(grid_vert);
GPU_DECLARE_SHADER(grid_frag);

/// See grid.glsl.
typedef struct GridConstants {
    mat4s view_projection;
    vec4s first_axis, second_axis;
    vec4s disc;
} GridConstants;

void render_draw_grid(RenderFrame *frame, GpuPipelineDesc pipeline) {
    static const size_t axes[][3] = {
        [RENDER_GRID_XZ] = {0, 2, 1}, [RENDER_GRID_XY] = {0, 1, 2}, [RENDER_GRID_YZ] = {1, 2, 0}};
    if (frame->settings.grid == RENDER_GRID_OFF) {
        return;
    }
    const ShaderFrame *view = &frame->uniforms;
    const size_t *axis = axes[frame->settings.grid];
    vec4s center = view->eye;
    float radius = 14 * fmaxf(fabsf(center.raw[axis[2]]), view->forward.w / 2);
    if (view->eye.w == 0) {
        center = glms_vec4_add(center, glms_vec4_scale(view->forward, view->forward.w));
        radius = 12 * hypotf(view->right.w, view->up.w);
    }
    GridConstants constants = {
        .view_projection = frame->camera.view_projection,
        .disc = {{center.raw[axis[0]], center.raw[axis[1]], radius}},
    };
    constants.first_axis.raw[axis[0]] = 1;
    constants.second_axis.raw[axis[1]] = 1;

    pipeline.vertex = GPU_SHADER(grid_vert);
    pipeline.fragment = GPU_SHADER(grid_frag);
    pipeline.blend = render_blend(frame, false, true);
    render_set_pipeline(frame->renderer->device, &pipeline);
    gpu_set_constants(frame->gpu, &constants, sizeof constants);
    gpu_draw(frame->gpu, 6);
}
