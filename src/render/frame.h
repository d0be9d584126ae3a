/// One picture in the making: what its passes share.
#pragma once

#include "render/graph.h"
#include "render/passes/cull.h"
#include "render/post/post.h"
#include "render/renderer.h"

/// For depths, and whatever else must not be blended between texels.
#define RENDER_UNFILTERED ((GpuSampler){GPU_NEAREST, GPU_NEAREST, GPU_NEAREST})

typedef struct RenderLighting RenderLighting;
typedef struct RenderScenery RenderScenery;

/// The textures that a view keeps from one picture to the next.
typedef struct RenderTargets {
    GpuTexture output;
    GpuTexture color, depth; ///< Of the forward pass. See post/post.h.
    GpuTexture outline, backdrop, coverage;
} RenderTargets;

struct RenderView {
    Renderer *renderer;
    RenderTargets targets;
    RenderSettings settings; ///< Of the last draw. Its pointers may dangle.
    uint64_t fingerprint;
    RenderPost post;
    RenderOcclusion occlusion;
    RenderLighting *lighting;
    RenderScenery *scenery;
};

/// Instances that culling gathers for a pass, and the matrix to draw them with.
typedef struct RenderList {
    uint32_t index;
    mat4s view_projection;
} RenderList;

typedef struct RenderFrame {
    Renderer *renderer;
    Gpu *gpu;
    RenderSettings settings; ///< With the defaults filled in.
    RenderTargets *targets;
    RenderGraph graph;
    ShaderFrame uniforms;
    GpuSlice uniform_slice; ///< Set once every pass has been added.
    ShaderCull cull;
    RenderList camera, highlights;
    RenderLighting *lighting;
    RenderScenery *scenery; ///< Water and sprites. May be NULL.
    bool outlined;
    bool draws_coverage; ///< Blending leaves only coverage in alpha.
    const RenderPost *post;
    RenderOcclusion *occlusion; ///< NULL unless occluders have started the depth.
} RenderFrame;

// camera.c

/// Fills in the defaults, and removes scale and shear.
RenderCamera render_camera_resolve(RenderCamera camera);
/// Of a resolved camera, at a depth of 1.
float render_camera_half_height(const RenderCamera *camera);
/// From a resolved camera's own space to clip space.
mat4s render_camera_projection(const RenderCamera *camera, float aspect);

// frame.c

RenderFrame render_frame_begin(Renderer *renderer, const RenderSettings *settings);
/// Adds culling for the lists that passes asked for, and runs the graph.
void render_frame_run(RenderFrame *frame, GpuTexture output);
/// Whether a sphere may show in the picture.
bool render_frame_sees(const RenderFrame *frame, vec3s center, float radius);
/// Remakes a target unless it already fits the description. Returns whether its contents were lost.
bool render_target_fit(Gpu *gpu, GpuTexture *target, GpuTextureDesc desc);
/// The same for a texture that compute shaders write.
void render_storage_fit(Gpu *gpu, GpuTexture *texture, GpuTextureDesc desc);
void render_targets_free(Gpu *gpu, const RenderTargets *targets);

// passes/

/// Asks for the instances in view that have all of the `needed` flags and none of the `refused`.
RenderList render_cull_list(RenderFrame *frame, mat4s view_projection, uint32_t needed,
                            uint32_t refused);
void render_add_cull(RenderFrame *frame);
void render_add_forward(RenderFrame *frame);
void render_add_outline(RenderFrame *frame);

RenderLighting *render_lighting_create(void);
void render_lighting_destroy(Gpu *gpu, RenderLighting *lighting);
/// Draws at once the shadows, probes and sky that are out of date, and adds passes for the rest.
void render_add_lighting(RenderFrame *frame, RenderLighting *lighting);
/// For a pass that shades: adds to its uses, binds, and gives the word at LIGHTING_WORD.
void render_lighting_declare(const RenderFrame *frame, RenderPass *pass);
void render_lighting_bind(const RenderFrame *frame);
uint32_t render_lighting_variant(const RenderFrame *frame);

/// Parts of the forward pass. Each completes a description of a pipeline for its targets.
void render_draw_background(RenderFrame *frame, GpuPipelineDesc pipeline);
void render_draw_grid(RenderFrame *frame, GpuPipelineDesc pipeline);
void render_draw_lines(RenderFrame *frame, GpuPipelineDesc pipeline);
