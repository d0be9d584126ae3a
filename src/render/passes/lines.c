/// The caller's lines, for debugging and for the shapes of lights and cameras.
#include "render/frame.h"

GPU_DECLARE_SHADER(lines_vert);
GPU_DECLARE_SHADER(lines_frag);

typedef struct LineVertex {
    vec3s position;
    uint32_t color;
} LineVertex;

void render_draw_lines(RenderFrame *frame, GpuPipelineDesc pipeline) {
    size_t count = frame->settings.line_count;
    if (!count) {
        return;
    }
    GpuSlice slice;
    LineVertex *vertices = gpu_transient(frame->gpu, 2 * count * sizeof *vertices, &slice);
    for (size_t i = 0; i < count; i++) {
        const RenderLine *line = &frame->settings.lines[i];
        vertices[2 * i] = (LineVertex){line->from, line->color};
        vertices[2 * i + 1] = (LineVertex){line->to, line->color};
    }
    pipeline.vertex = GPU_SHADER(lines_vert);
    pipeline.fragment = GPU_SHADER(lines_frag);
    pipeline.attributes[0] = (GpuAttribute){GPU_FLOAT3, offsetof(LineVertex, position)};
    pipeline.attributes[1] = (GpuAttribute){GPU_UNORM8X4, offsetof(LineVertex, color)};
    pipeline.vertex_stride = sizeof(LineVertex);
    pipeline.topology = GPU_LINES;
    pipeline.blend = render_blend(frame, false, true);
    render_set_pipeline(frame->renderer->device, &pipeline);
    gpu_set_constants(frame->gpu, &frame->camera.view_projection, sizeof(mat4s));
    gpu_set_vertices(frame->gpu, slice);
    gpu_draw(frame->gpu, (uint32_t)(2 * count));
}
