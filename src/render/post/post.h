/// From the forward pass's light to a view's picture.
///
/// The forward target is linear and premultiplied. Its alpha runs from 0 for nothing, through 1
/// for exposed light, to 2 for a colour that is shown as it is, without tone mapping. Since that
/// blends like any other channel, unlit surfaces, lines and the grid mix freely with lit ones.
/// Half of an unlit colour over nothing would read as the whole of a lit one, so where that can
/// happen a second target says how much is covered.
#pragma once

#include "render/post/post_data.h"
#include "render/render.h"
#include "scene/post.h"

#define RENDER_SCENE_FORMAT GPU_RGBA16F

typedef struct RenderFrame RenderFrame;

/// A view's own.
typedef struct RenderPost {
    ScenePost look;         ///< The scene's, as the view's settings leave it. Nothing is "auto".
    uint32_t width, height; ///< Of the picture.
    ShaderPost constants;
    GpuTexture bloom, toned, smoothed;
} RenderPost;

// look.c

/// Decides the look. Returns the settings that the passes before post-processing draw with: of
/// the scaled size, with the whole exposure and a definite quality.
RenderSettings render_post_begin(RenderPost *post, const Renderer *renderer,
                                 const RenderSettings *settings);
uint64_t render_post_hash(const ScenePost *look, uint64_t seed);

/// A description of a pipeline for the forward pass's targets, with its depth test.
GpuPipelineDesc render_scene_pipeline(const RenderFrame *frame);
/// How to draw to them. What isn't `lit` is shown as it is, and must write an alpha of 1 unless it
/// is `blended`.
GpuBlend render_blend(const RenderFrame *frame, bool lit, bool blended);
void render_scene_clear(const RenderFrame *frame, float clear[4]);

// stages.c

/// `seed` varies the grain.
void render_add_post(RenderFrame *frame, RenderPost *post, uint32_t seed);
void render_post_free(RenderPost *post, Gpu *gpu);
/// For shaders that include scene.glsl: the reading of coverage, its variant bit, and its binding.
GpuUse render_coverage_use(const RenderFrame *frame);
uint32_t render_coverage_variant(const RenderFrame *frame);
void render_coverage_bind(const RenderFrame *frame);
/// Binds a level at BIND_POST_RESULT, and runs the bound shader for each of its pixels.
void render_dispatch_over(Gpu *gpu, GpuTexture result, uint32_t level);

// bloom.c

void render_add_bloom(RenderFrame *frame, RenderPost *post);
