/// Drawing meshes, for every pass that does.
#pragma once

#include "render/frame.h"

GPU_DECLARE_SHADER(coverage_vert);

/// A blended surface is picked and outlined where it is at least this opaque.
#define RENDER_FAINTEST_ALPHA 0.01f

/// What a pass that draws meshes reads: the start of its `uses`.
#define RENDER_MESH_USES(renderer)                                                                 \
    {GPU_READ, (renderer)->models.vertices.buffer}, {GPU_READ, (renderer)->models.indices.buffer}, \
        {GPU_READ, (renderer)->instances.pool.buffer}, {GPU_READ, (renderer)->poses.pool.buffer},  \
        {GPU_READ, (renderer)->draws}, {                                                           \
        GPU_READ, (renderer)->visible                                                              \
    }

/// Adds the vertex layout. Only a `shaded` one has normals and tangents.
GpuPipelineDesc render_meshes_layout(GpuPipelineDesc pipeline, bool shaded);
/// Binds what all the meshes of a list share.
void render_meshes_begin(const RenderFrame *frame, const RenderList *list);
/// Binds a batch's state, but for its material.
void render_meshes_bind(const RenderFrame *frame, const RenderList *list, const RenderBatch *batch,
                        GpuPipelineDesc pipeline, bool cull_back);
/// Draws what culling found for neighbouring batches.
void render_meshes_draw(const RenderFrame *frame, const RenderList *list, const RenderBatch *first,
                        const RenderBatch *last);

/// A pass that needs only where meshes are, and so merges the batches that differ in no more.
typedef struct RenderCoverage {
    GpuPipelineDesc pipeline;
    GpuShader masked_fragment; ///< Takes the place of the pipeline's, where alpha matters.
    float blend_cutoff;        ///< Blended surfaces count where they are this opaque.
    bool casts_shadows;        ///< Both sides of triangles count, and points and lines don't.
    bool solid_only;           ///< Only opaque surfaces count.
    bool skips_see_through;    ///< Blended surfaces and glass don't count.
} RenderCoverage;

void render_meshes_cover(const RenderFrame *frame, const RenderList *list,
                         const RenderCoverage *pass);

/// Draws the blended surfaces, farthest first, calling `bind` whenever the batch changes.
void render_meshes_blend(const RenderFrame *frame,
                         void (*bind)(const RenderFrame *frame, const RenderBatch *batch));
