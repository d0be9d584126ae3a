#include "base/math.h"
#include "render/effects/passes.h"

GPU_DECLARE_SHADER(distances_frag);
GPU_DECLARE_SHADER(distances_samples_frag);

RenderScenery *render_scenery_create(void) {
    return BASE_NEW(MEMORY_RENDER, RenderScenery);
}

static void free_own(Gpu *gpu, RenderScenery *scenery) {
    base_array_free(&scenery->waters);
    base_array_free(&scenery->sprites);
    gpu_buffer_destroy(gpu, scenery->particles);
    gpu_texture_destroy(gpu, scenery->distances);
    base_free(scenery);
}

void render_scenery_destroy(Gpu *gpu, RenderScenery *scenery) {
    if (scenery->reflection) {
        free_own(gpu, scenery->reflection);
        render_lighting_destroy(gpu, scenery->reflection_lighting);
        render_targets_free(gpu, &scenery->reflection_targets);
    }
    free_own(gpu, scenery);
}

void render_add_scenery(RenderFrame *frame, RenderScenery *scenery) {
    const OrrWorld *world = frame->renderer->world;
    scenery->waters.count = scenery->sprites.count = scenery->particle_count = 0;
    if (frame->settings.mode != RENDER_LIT && frame->settings.mode != RENDER_UNLIT) {
        return;
    }
    frame->scenery = scenery;
    bool shows_water = render_replaces_water(frame) && !scenery->is_reflection;
    BASE_EACH (effect, &frame->renderer->effects.shown) {
        const SceneWater *water = orr_entity_get(world, effect->node, SCENE_WATER);
        if (water && shows_water) {
            render_list_water(frame, effect, water);
        }
    }
    render_draw_mirror(frame);
    BASE_EACH (effect, &frame->renderer->effects.shown) {
        const SceneBillboard *billboard = orr_entity_get(world, effect->node, SCENE_BILLBOARD);
        const OrrParticles *particles = orr_entity_get(world, effect->node, SCENE_PARTICLES);
        if (billboard) {
            render_list_billboard(frame, effect, billboard);
        }
        if (particles) {
            render_list_particles(frame, effect, particles);
        }
    }
}

static void copy_depth(void *user) {
    const RenderFrame *frame = user;
    bool has_samples = gpu_texture_desc(frame->gpu, frame->targets->depth).samples > 1;
    const GpuPipelineDesc pipeline = {
        .vertex = GPU_SHADER(screen_vert),
        .fragment = has_samples ? GPU_SHADER(distances_samples_frag) : GPU_SHADER(distances_frag),
        .color_format = GPU_R32F,
    };
    mat4s projection = render_camera_projection(&frame->settings.camera, 1);
    const float terms[] = {projection.m22, projection.m23, projection.m32, projection.m33};
    render_set_pipeline(frame->renderer->device, &pipeline);
    gpu_set_constants(frame->gpu, terms, sizeof terms);
    gpu_set_texture(frame->gpu, BIND_SOURCE, frame->targets->depth, RENDER_UNFILTERED);
    gpu_draw(frame->gpu, 3);
}

void render_add_distances(RenderFrame *frame) {
    GpuTexture *distances = &frame->scenery->distances;
    render_target_fit(frame->gpu, distances,
                      (GpuTextureDesc){frame->settings.width, frame->settings.height, GPU_R32F});
    render_graph_add(&frame->graph, &(RenderPass){{"distances", *distances},
                                                  {{GPU_READ, .texture = frame->targets->depth}},
                                                  copy_depth,
                                                  .midway = true});
}

mat4s render_eye_projection(const RenderFrame *frame) {
    return glms_translate(frame->camera.view_projection, glms_vec3(frame->uniforms.eye));
}
