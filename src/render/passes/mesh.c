#include "render/passes/mesh.h"

GpuPipelineDesc render_meshes_layout(GpuPipelineDesc pipeline, bool shaded) {
    pipeline.vertex_stride = sizeof(RenderVertex);
    pipeline.instance_stride = sizeof(uint32_t);
    pipeline.attributes[0] = (GpuAttribute){GPU_UINT, .per_instance = true};
    pipeline.attributes[1] = (GpuAttribute){GPU_FLOAT3, offsetof(RenderVertex, position)};
    pipeline.attributes[2] = (GpuAttribute){GPU_FLOAT2, offsetof(RenderVertex, uv[0])};
    pipeline.attributes[3] = (GpuAttribute){GPU_FLOAT2, offsetof(RenderVertex, uv[1])};
    pipeline.attributes[4] = (GpuAttribute){GPU_UNORM16X4, offsetof(RenderVertex, color)};
    if (shaded) {
        pipeline.attributes[5] = (GpuAttribute){GPU_SNORM16X4, offsetof(RenderVertex, normal)};
        pipeline.attributes[6] = (GpuAttribute){GPU_SNORM16X4, offsetof(RenderVertex, tangent)};
    }
    return pipeline;
}

void render_meshes_begin(const RenderFrame *frame, const RenderList *list) {
    const Renderer *renderer = frame->renderer;
    Gpu *gpu = frame->gpu;
    size_t list_size = frame->cull.visible_count * sizeof(uint32_t);
    gpu_set_vertices(gpu, (GpuSlice){renderer->models.vertices.buffer});
    gpu_set_indices(gpu, (GpuSlice){renderer->models.indices.buffer}, sizeof(uint32_t));
    gpu_set_instances(gpu, (GpuSlice){renderer->visible, list->index * list_size});
    gpu_set_buffer(gpu, BIND_FRAME, frame->uniform_slice);
    gpu_set_buffer(gpu, BIND_INSTANCES, (GpuSlice){renderer->instances.pool.buffer});
    gpu_set_buffer(gpu, BIND_POSES, (GpuSlice){renderer->poses.pool.buffer});
    // Vulkan wants something bound even where a variant has compiled the use out.
    gpu_set_buffer(gpu, BIND_DEFORM, (GpuSlice){renderer->poses.pool.buffer});
    gpu_set_texture(gpu, BIND_MAPS, (GpuTexture){0}, (GpuSampler){0});
}

static const RenderDraw *first_draw(const RenderFrame *frame, const RenderBatch *batch) {
    return &frame->renderer->batches.draws.items[batch->first_draw];
}

void render_meshes_bind(const RenderFrame *frame, const RenderList *list, const RenderBatch *batch,
                        GpuPipelineDesc pipeline, bool cull_back) {
    Gpu *gpu = frame->gpu;
    const RenderDraw *draw = first_draw(frame, batch);
    const RenderPart *part = draw->part;
    pipeline.topology = part->topology;
    if (part->deform_buffer.id) {
        pipeline.variant |= part->terrain.index ? VARIANT_TERRAIN
                            : part->skinned.id  ? VARIANT_SKINNED
                                                : VARIANT_DEFORM;
        gpu_set_buffer(gpu, BIND_DEFORM,
                       (GpuSlice){part->skinned.id ? part->skinned : part->deform_buffer});
    }
    render_set_pipeline(frame->renderer->device, &pipeline);
    gpu_set_faces(gpu, cull_back, draw->mirrored);
    gpu_set_constants(gpu, &(ShaderDraw){list->view_projection, part->deform}, sizeof(ShaderDraw));
}

void render_meshes_draw(const RenderFrame *frame, const RenderList *list, const RenderBatch *first,
                        const RenderBatch *last) {
    size_t start = (size_t)list->index * frame->cull.draw_count + first->first_draw;
    gpu_draw_indirect(frame->gpu, (GpuSlice){frame->renderer->draws, start * sizeof(GpuDraw)},
                      last->first_draw + last->draw_count - first->first_draw);
}

static bool is_solid(const RenderSurface *surface) {
    return surface->alpha_mode == SCENE_OPAQUE && !render_surface_is_see_through(surface);
}

static bool cover_alike(const RenderFrame *frame, const RenderCoverage *pass, const RenderBatch *a,
                        const RenderBatch *b) {
    const RenderDraw *left = first_draw(frame, a);
    const RenderDraw *right = first_draw(frame, b);
    bool same_faces =
        left->mirrored == right->mirrored && a->surface.double_sided == b->surface.double_sided;
    return is_solid(&a->surface) && is_solid(&b->surface) &&
           left->part->topology == right->part->topology &&
           left->part->deform_buffer.id == right->part->deform_buffer.id &&
           (same_faces || pass->casts_shadows);
}

static void cover(const RenderFrame *frame, const RenderList *list, const RenderCoverage *pass,
                  const RenderBatch *first, const RenderBatch *last) {
    const RenderSurface *surface = &first->surface;
    GpuPipelineDesc pipeline = render_meshes_layout(pass->pipeline, false);
    ShaderMaterial values = surface->values;
    if (surface->alpha_mode == SCENE_BLEND) {
        values.alpha_cutoff = pass->blend_cutoff;
    }
    if (surface->alpha_mode != SCENE_OPAQUE) {
        pipeline.variant = VARIANT_MASK;
        pipeline.variants[WORD_MAPS] = surface->maps & MAP_BIT(MAP_BASE_COLOR);
        gpu_set_texture(frame->gpu, BIND_MAPS, surface->slots[0].texture,
                        surface->slots[0].sampler);
        pipeline.fragment = pass->masked_fragment;
    }
    gpu_set_buffer(frame->gpu, BIND_MATERIAL,
                   gpu_transient_copy(frame->gpu, &values, offsetof(ShaderMaterial, uv_rows[2])));
    render_meshes_bind(frame, list, first, pipeline,
                       !surface->double_sided && !pass->casts_shadows);
    render_meshes_draw(frame, list, first, last);
}

void render_meshes_cover(const RenderFrame *frame, const RenderList *list,
                         const RenderCoverage *pass) {
    const RenderBatch *batches = frame->renderer->batches.all.items;
    size_t count = frame->renderer->batches.all.count;
    render_meshes_begin(frame, list);
    for (size_t first = 0, end = 0; first < count; first = end) {
        do {
            end++;
        } while (end < count && cover_alike(frame, pass, &batches[first], &batches[end]));
        const RenderSurface *surface = &batches[first].surface;
        if ((pass->solid_only && !is_solid(surface)) ||
            (pass->skips_see_through && render_surface_is_see_through(surface)) ||
            (pass->casts_shadows && surface->lets_light_through)) {
            continue;
        }
        if (!pass->casts_shadows ||
            first_draw(frame, &batches[first])->part->topology == GPU_TRIANGLES) {
            cover(frame, list, pass, &batches[first], &batches[end - 1]);
        }
    }
}
