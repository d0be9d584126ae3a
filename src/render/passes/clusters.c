/// Lists the lamps that reach the view, and finds those that reach each cell of it, so that a
/// pixel pays only for those.
#include "base/math.h"
#include "render/passes/lighting.h"

GPU_DECLARE_SHADER(clusters_comp);

/// Each cell has a bit for each lamp, so beyond this many the cells are larger.
#define MOST_IN_FINE_GRID 8192

static size_t cell_count(const ShaderLighting *uniforms) {
    return (size_t)uniforms->columns * uniforms->rows * uniforms->slices;
}

static void run(void *user) {
    const RenderFrame *frame = user;
    const RenderLighting *lighting = frame->lighting;
    Gpu *gpu = frame->gpu;
    render_set_pipeline(frame->renderer->device,
                        &(GpuPipelineDesc){.compute = GPU_SHADER(clusters_comp)});
    gpu_set_buffer(gpu, BIND_FRAME, frame->uniform_slice);
    gpu_set_buffer(gpu, BIND_LIGHTING, lighting->uniform_slice);
    gpu_set_buffer(gpu, BIND_LAMPS, (GpuSlice){lighting->lamp_buffer});
    gpu_set_buffer(gpu, BIND_CLUSTERS, (GpuSlice){lighting->clusters});
    render_dispatch(gpu, cell_count(&lighting->uniforms) * lighting->uniforms.lamp_groups);
}

/// Returns how many of the scene's lamps cast shadows, whether or not they reach the view.
static size_t gather(const RenderFrame *frame) {
    const RenderLights *lights = &frame->renderer->lights;
    RenderLighting *lighting = frame->lighting;
    size_t caster_count = 0;
    lighting->lamps.count = 0;
    BASE_EACH (light, &lights->all) {
        vec4s sphere = light->lamp.position;
        caster_count += render_lamp_casts(light, &lights->surroundings.shadows);
        if (sphere.w < 0 ? light->node.index != lights->sun.index
                         : sphere.w > 0 && render_frame_sees(frame, glms_vec3(sphere), sphere.w)) {
            base_array_push(&lighting->lamps, *light);
        }
    }
    return caster_count;
}

static void lay_out(const RenderFrame *frame) {
    ShaderLighting *uniforms = &frame->lighting->uniforms;
    size_t count = frame->lighting->lamps.count;
    bool fine = !gpu_info(frame->gpu)->software && count <= MOST_IN_FINE_GRID;
    uniforms->columns = fine ? 40 : 16;
    uniforms->rows = fine ? 24 : 8;
    uniforms->slices = fine ? 64 : 24;
    size_t most_words = gpu_info(frame->gpu)->max_storage_size / cell_count(uniforms) / 4;
    uniforms->lamp_count = (uint32_t)BASE_MIN(count, most_words / 33 * LAMPS_IN_GROUP);
    uniforms->lamp_groups = (uniforms->lamp_count + LAMPS_IN_GROUP - 1) / LAMPS_IN_GROUP;
    uniforms->cluster_words = uniforms->lamp_groups + (uniforms->lamp_count + 31) / 32;
}

void render_add_lamps(RenderFrame *frame) {
    const RenderLights *lights = &frame->renderer->lights;
    RenderLighting *lighting = frame->lighting;
    const ShaderLighting *uniforms = &lighting->uniforms;
    // The variant goes by the scene, so that turning the camera compiles no shader.
    if (lights->all.count == (lights->sun.index != 0)) {
        return;
    }
    lighting->variant |= LIGHTING_LAMPS;
    render_add_lamp_shadows(frame, gather(frame));
    lay_out(frame);
    if (!uniforms->lamp_count) {
        return;
    }
    size_t size = uniforms->lamp_count * sizeof(ShaderLamp);
    render_buffer_fit(frame->gpu, &lighting->lamp_buffer, size);
    ShaderLamp *lamps = gpu_buffer_write(frame->gpu, lighting->lamp_buffer, 0, size);
    for (size_t i = 0; i < uniforms->lamp_count; i++) {
        // Like surfaces, they count from the eye.
        ShaderLamp lamp = lighting->lamps.items[i].lamp;
        lamp.position = glms_vec4_sub(lamp.position, glms_vec4(glms_vec3(frame->uniforms.eye), 0));
        lamps[i] = lamp;
    }
    render_buffer_fit(frame->gpu, &lighting->clusters,
                      sizeof(uint32_t) * cell_count(uniforms) * uniforms->cluster_words);
    const RenderPass pass = {
        .desc.name = "clusters",
        .uses = {{GPU_READ, lighting->lamp_buffer}, {GPU_WRITE, lighting->clusters}},
        .run = run,
    };
    render_graph_add(&frame->graph, &pass);
}
