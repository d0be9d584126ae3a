/// The occluders' depth, and its pyramid. See cull.h.
#include "render/passes/cull_data.h"
#include "render/passes/mesh.h"

GPU_DECLARE_SHADER(pyramid_comp);
GPU_DECLARE_SHADER(pyramid_first_comp);
GPU_DECLARE_SHADER(pyramid_samples_comp);

/// With fewer instances, drawing the occluders costs more than it saves. A software driver takes
/// as long over the pyramid as over thousands of small meshes.
enum { LEAST_INSTANCES = 500, LEAST_INSTANCES_IN_SOFTWARE = 5000 };

static bool would_gain(const RenderFrame *frame) {
    SceneOcclusionCulling choice = scene_post(frame->renderer->world)->occlusion_culling;
    size_t least = gpu_info(frame->gpu)->software ? LEAST_INSTANCES_IN_SOFTWARE : LEAST_INSTANCES;
    if (frame->settings.no_culling || frame->settings.mode == RENDER_WIREFRAME) {
        return false;
    }
    return choice == SCENE_CULLING_ON ||
           (choice == SCENE_CULLING_AUTO && frame->renderer->instances.pool.ranges.end >= least);
}

static void draw_occluders(void *user) {
    const RenderFrame *frame = user;
    const RenderCoverage coverage = {
        .pipeline = {.vertex = GPU_SHADER(coverage_vert),
                     .depth = GPU_DEPTH_WRITE,
                     .depth_format = GPU_DEPTH32,
                     .samples = render_scene_pipeline(frame).samples},
        .solid_only = true,
    };
    render_meshes_cover(frame, &(RenderList){frame->occlusion->list, frame->camera.view_projection},
                        &coverage);
}

static void reduce(void *user) {
    const RenderFrame *frame = user;
    Gpu *gpu = frame->gpu;
    RenderDevice *device = frame->renderer->device;
    GpuTexture pyramid = frame->occlusion->pyramid;
    const GpuPipelineDesc first = {.compute = frame->settings.no_antialiasing
                                                  ? GPU_SHADER(pyramid_first_comp)
                                                  : GPU_SHADER(pyramid_samples_comp)};
    render_set_pipeline(device, &first);
    gpu_set_texture(gpu, BIND_POST_SOURCE, frame->targets->depth, RENDER_UNFILTERED);
    render_dispatch_over(gpu, pyramid, 0);

    render_set_pipeline(device, &(GpuPipelineDesc){.compute = GPU_SHADER(pyramid_comp)});
    gpu_set_texture(gpu, BIND_POST_SOURCE, pyramid, RENDER_UNFILTERED);
    for (uint32_t level = 0; level + 1 < gpu_texture_desc(gpu, pyramid).levels; level++) {
        gpu_use(gpu, &(GpuUse){GPU_WRITE, .texture = pyramid}, 1);
        gpu_set_constants(gpu, &level, sizeof level);
        render_dispatch_over(gpu, pyramid, level + 1);
    }
}

/// A power of two, so that every texel lies over exactly four of the level below.
static uint32_t pyramid_side(uint32_t pixels) {
    uint32_t side = 1;
    while (side * PYRAMID_BLOCK < pixels) {
        side *= 2;
    }
    return side;
}

static void fit(RenderFrame *frame, RenderOcclusion *occlusion) {
    Gpu *gpu = frame->gpu;
    uint32_t width = frame->settings.width, height = frame->settings.height;
    render_target_fit(gpu, &frame->targets->depth,
                      (GpuTextureDesc){width, height, GPU_DEPTH32,
                                       .samples = render_scene_pipeline(frame).samples});
    render_storage_fit(
        gpu, &occlusion->pyramid,
        (GpuTextureDesc){pyramid_side(width), pyramid_side(height), GPU_R32F, GPU_ALL_LEVELS});
    size_t size = frame->renderer->instances.pool.ranges.end * sizeof(uint32_t);
    if (!occlusion->history.id || gpu_buffer_size(gpu, occlusion->history) < size) {
        render_buffer_fit(gpu, &occlusion->history, size + size / 2);
        occlusion->remembered = 0;
    }
}

void render_add_occlusion(RenderFrame *frame, RenderOcclusion *occlusion) {
    if (!would_gain(frame)) {
        render_occlusion_free(occlusion, frame->gpu);
        return;
    }
    fit(frame, occlusion);
    frame->occlusion = occlusion;
    occlusion->list = render_cull_list(frame, frame->camera.view_projection, 0, 0).index;
    render_add_occluder_cull(frame);
    const RenderPass occluders = {
        .desc = {"occluders", .depth = frame->targets->depth},
        .uses = {RENDER_MESH_USES(frame->renderer)},
        .run = draw_occluders,
        .midway = true,
    };
    const RenderPass pyramid = {
        .desc.name = "depth pyramid",
        .uses = {{GPU_READ, .texture = frame->targets->depth},
                 {GPU_WRITE, .texture = occlusion->pyramid}},
        .run = reduce,
        .midway = true,
    };
    render_graph_add(&frame->graph, &occluders);
    render_graph_add(&frame->graph, &pyramid);
}

void render_occlusion_free(RenderOcclusion *occlusion, Gpu *gpu) {
    gpu_texture_destroy(gpu, occlusion->pyramid);
    gpu_buffer_destroy(gpu, occlusion->history);
    *occlusion = (RenderOcclusion){0};
}
