/// The forward pass's part in drawing materials.
#pragma once

#include "render/passes/mesh.h"

/// In the order drawn. Glass comes after a copy of all that is opaque, which it looks through.
typedef enum RenderStage { RENDER_OPAQUE, RENDER_GLASS, RENDER_BLENDED } RenderStage;

RenderStage render_surface_stage(const RenderFrame *frame, const RenderSurface *surface);
/// Complete but for the lighting, which it needs if `*lit`.
GpuPipelineDesc render_surface_pipeline(const RenderFrame *frame, const RenderBatch *batch,
                                        bool *lit);
/// Binds what all surfaces share. `backdrop` is none before the glass.
void render_surfaces_begin(const RenderFrame *frame, GpuTexture backdrop);
void render_surface_bind(const RenderFrame *frame, const RenderBatch *batch,
                         GpuPipelineDesc pipeline);

bool render_has_glass(const RenderFrame *frame);
/// Copies the colour, as the passes so far leave it, to `targets->backdrop` and its levels.
void render_add_backdrop(RenderFrame *frame);

/// For BIND_DECALS (decals.c).
GpuSlice render_list_decals(const RenderFrame *frame);
