/// Finds the lights that reach each cell of the view, so that a pixel pays only for those.
#include "render/frame.h"

GPU_DECLARE_SHADER(clusters_comp);

static void run(void *user) {
    const RenderFrame *frame = user;
    const Renderer *renderer = frame->renderer;
    render_set_pipeline(renderer->device, &(GpuPipelineDesc){.compute = GPU_SHADER(clusters_comp)});
    gpu_set_buffer(frame->gpu, BIND_FRAME, frame->uniform_slice);
    gpu_set_buffer(frame->gpu, BIND_LIGHTS, (GpuSlice){renderer->lights.pool.buffer});
    gpu_set_buffer(frame->gpu, BIND_CLUSTERS, (GpuSlice){renderer->clusters});
    render_dispatch(frame->gpu, (size_t)CLUSTER_COUNT * frame->uniforms.light_words);
}

void render_add_clusters(RenderFrame *frame) {
    Renderer *renderer = frame->renderer;
    const RenderLights *lights = &renderer->lights;
    if (lights->by_node.count == (lights->sun_slot != SHADER_NONE)) {
        return;
    }
    frame->variant |= VARIANT_LIGHTS;
    frame->uniforms.light_count = (uint32_t)lights->pool.ranges.end;
    frame->uniforms.light_words = (frame->uniforms.light_count + 31) / 32;
    render_buffer_fit(frame->gpu, &renderer->clusters,
                      sizeof(uint32_t) * CLUSTER_COUNT * frame->uniforms.light_words);
    const RenderPass pass = {
        .desc.name = "clusters",
        .uses = {{GPU_READ, lights->pool.buffer}, {GPU_WRITE, renderer->clusters}},
        .run = run,
    };
    render_graph_add(&frame->graph, &pass);
}
