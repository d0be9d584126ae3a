#include "render/passes/surfaces.h"

GPU_DECLARE_SHADER(forward_vert);
GPU_DECLARE_SHADER(forward_frag);
GPU_DECLARE_SHADER(backdrop_frag);
GPU_DECLARE_SHADER(backdrop_samples_frag);

static bool reads_backdrop(const RenderFrame *frame, const RenderSurface *surface) {
    return frame->settings.mode == RENDER_LIT && surface->features & FEATURE_TRANSMISSION;
}

RenderStage render_surface_stage(const RenderFrame *frame, const RenderSurface *surface) {
    bool shows_alpha = frame->settings.mode == RENDER_LIT || frame->settings.mode == RENDER_UNLIT;
    return surface->alpha_mode == SCENE_BLEND && shows_alpha ? RENDER_BLENDED
           : reads_backdrop(frame, surface)                  ? RENDER_GLASS
                                                             : RENDER_OPAQUE;
}

/// Decals stay where they are, so they would slide over what walks through them.
static uint32_t decal_features(const RenderFrame *frame, const RenderBatch *batch) {
    const Renderer *renderer = frame->renderer;
    bool deforms = renderer->batches.draws.items[batch->first_draw].part->deform_buffer.id;
    bool moves = deforms && !(batch->surface.variant & VARIANT_TERRAIN);
    return moves || batch->surface.alpha_mode == SCENE_BLEND ? 0
                                                             : renderer->materials.decals.features;
}

/// What a view mode doesn't show is left out, so that more materials share a pipeline.
static void specialize(const RenderFrame *frame, const RenderBatch *batch, uint32_t *words) {
    const RenderSurface *surface = &batch->surface;
    words[0] = surface->variant | (surface->alpha_mode == SCENE_MASK ? VARIANT_MASK : 0);
    words[WORD_MAPS] = surface->maps;
    words[WORD_FEATURES] = surface->features | decal_features(frame, batch);
    uint32_t shown_maps = MAP_BIT(MAP_BASE_COLOR) | MAP_LAYER_BITS(MAP_LAYER_COLOR);
    switch (frame->settings.mode) {
    case RENDER_LIT:
        if (!(surface->variant & VARIANT_UNLIT)) {
            return;
        }
        break;
    case RENDER_UNLIT:
        words[0] |= VARIANT_UNLIT;
        break;
    case RENDER_WIREFRAME:
        words[0] = VARIANT_WIREFRAME;
        words[WORD_FEATURES] = shown_maps = 0;
        break;
    case RENDER_NORMALS:
        words[0] = VARIANT_NORMALS | (words[0] & VARIANT_MASK);
        shown_maps |= MAP_BIT(MAP_NORMAL) | MAP_LAYER_BITS(MAP_LAYER_NORMAL);
        break;
    }
    words[WORD_MAPS] &= surface->shader ? UINT32_MAX : shown_maps;
    words[WORD_FEATURES] &= FEATURE_PARALLAX | FEATURE_DECALS | FEATURE_DECAL_DETAIL;
}

GpuPipelineDesc render_surface_pipeline(const RenderFrame *frame, const RenderBatch *batch,
                                        bool *lit) {
    GpuPipelineDesc pipeline = render_meshes_layout(render_scene_pipeline(frame), true);
    pipeline.vertex = GPU_SHADER(forward_vert);
    pipeline.fragment = GPU_SHADER(forward_frag);
    const RenderShader *shader = batch->surface.shader;
    if (shader) {
        pipeline.fragment = (GpuShader){shader->code.data, shader->code.size};
        // Pipelines are found by their code's address, which a later version may have too.
        pipeline.variants[WORD_SHADER] = shader->hash;
    }
    specialize(frame, batch, pipeline.variants);
    *lit = frame->settings.mode == RENDER_LIT && !(pipeline.variant & VARIANT_UNLIT);
    bool blended = render_surface_stage(frame, &batch->surface) == RENDER_BLENDED;
    pipeline.wireframe = frame->settings.mode == RENDER_WIREFRAME;
    pipeline.blend = render_blend(frame, *lit, blended);
    pipeline.depth = blended ? GPU_DEPTH_TEST : GPU_DEPTH_WRITE;
    return pipeline;
}

void render_surfaces_begin(const RenderFrame *frame, GpuTexture backdrop) {
    Gpu *gpu = frame->gpu;
    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
        gpu_set_texture(gpu, BIND_MAPS + slot, (GpuTexture){0}, (GpuSampler){0});
    }
    gpu_set_texture(gpu, BIND_BACKDROP, backdrop, (GpuSampler){0});
    GpuTexture maps = frame->renderer->materials.decals.maps;
    gpu_set_texture(gpu, BIND_DECAL_MAPS, maps.id ? maps : frame->renderer->device->white_array,
                    (GpuSampler){0});
    gpu_set_buffer(gpu, BIND_DECALS, render_list_decals(frame));
}

void render_surface_bind(const RenderFrame *frame, const RenderBatch *batch,
                         GpuPipelineDesc pipeline) {
    const RenderSurface *surface = &batch->surface;
    ShaderMaterial values = surface->values;
    values.time = frame->renderer->materials.shaders.time;
    bool has_parameters = surface->shader || surface->variant & VARIANT_TERRAIN;
    size_t size = has_parameters ? sizeof values : offsetof(ShaderMaterial, parameters);
    gpu_set_buffer(frame->gpu, BIND_MATERIAL, gpu_transient_copy(frame->gpu, &values, size));
    render_meshes_bind(frame, &frame->camera, batch, pipeline,
                       !surface->double_sided && !pipeline.wireframe);
    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
        const RenderMap *map = &surface->slots[slot];
        if (map->texture.id) {
            gpu_set_texture(frame->gpu, BIND_MAPS + slot, map->texture, map->sampler);
        }
    }
}

bool render_has_glass(const RenderFrame *frame) {
    BASE_EACH (batch, &frame->renderer->batches.all) {
        if (reads_backdrop(frame, &batch->surface)) {
            return true;
        }
    }
    return false;
}

static void copy_color(void *user) {
    const RenderFrame *frame = user;
    bool has_samples = gpu_texture_desc(frame->gpu, frame->targets->color).samples > 1;
    GpuPipelineDesc pipeline = {
        .vertex = GPU_SHADER(screen_vert),
        .fragment = has_samples ? GPU_SHADER(backdrop_samples_frag) : GPU_SHADER(backdrop_frag),
        .color_format = RENDER_SCENE_FORMAT,
    };
    render_set_pipeline(frame->renderer->device, &pipeline);
    gpu_set_texture(frame->gpu, BIND_SOURCE, frame->targets->color, (GpuSampler){0});
    gpu_draw(frame->gpu, 3);
}

static void make_levels(void *user) {
    const RenderFrame *frame = user;
    gpu_texture_make_levels(frame->gpu, frame->targets->backdrop);
}

void render_add_backdrop(RenderFrame *frame) {
    RenderTargets *targets = frame->targets;
    render_target_fit(frame->gpu, &targets->backdrop,
                      (GpuTextureDesc){frame->settings.width, frame->settings.height,
                                       RENDER_SCENE_FORMAT, GPU_ALL_LEVELS});
    render_graph_add(&frame->graph, &(RenderPass){{"backdrop", targets->backdrop},
                                                  {{GPU_READ, .texture = targets->color}},
                                                  copy_color,
                                                  .midway = true});
    render_graph_add(&frame->graph, &(RenderPass){{"backdrop levels"},
                                                  {{GPU_COPY_TO, .texture = targets->backdrop}},
                                                  make_levels});
}
