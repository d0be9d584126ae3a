/// The passes that draw water, billboards and particles.
#pragma once

#include "render/frame.h"

typedef struct RenderWater {
    SceneWater settings;
    mat4s matrix;
    vec3s normal;
    bool is_mirrored;
} RenderWater;

/// Sprites that one draw can take: a billboard, or all that an emitter has in the air.
typedef struct RenderSprites {
    float depth;
    uint32_t node;
    uint32_t variant;
    RenderMap map;
    ShaderSpriteDraw draw;
    uint32_t count;
    GpuSlice emitter, emissions; ///< None for a billboard, which is:
    ShaderSprite sprite;
} RenderSprites;

typedef BASE_ARRAY(RenderSprites) RenderSpritesArray;

/// What a view has in sight, and what it keeps for drawing that.
struct RenderScenery {
    BASE_ARRAY(RenderWater) waters;
    RenderSpritesArray sprites; ///< Farthest first.
    uint32_t particle_count;
    GpuBuffer particles;
    GpuTexture distances;

    // For the reflection, which is a picture of its own, with no water in it.
    bool is_reflection;
    RenderScenery *reflection;
    RenderLighting *reflection_lighting;
    RenderTargets reflection_targets;
};

// scenery.c

RenderScenery *render_scenery_create(void);
void render_scenery_destroy(Gpu *gpu, RenderScenery *scenery);
/// Finds what is in sight, and draws the water's reflection at once. A frame with no scenery, such
/// as a probe's, shows water as its plain plane and has no sprites.
void render_add_scenery(RenderFrame *frame, RenderScenery *scenery);
/// Copies the depth, as the passes so far leave it, to `distances`.
void render_add_distances(RenderFrame *frame);
/// From an offset from the eye to clip space.
mat4s render_eye_projection(const RenderFrame *frame);

// water.c and mirror.c

/// Whether water is drawn by its own pass, in place of its plane.
bool render_replaces_water(const RenderFrame *frame);
bool render_has_water(const RenderFrame *frame);
void render_list_water(RenderFrame *frame, const RenderEffect *effect, const SceneWater *settings);
void render_draw_mirror(RenderFrame *frame);
void render_add_water(RenderFrame *frame);

// sprites.c

void render_list_billboard(RenderFrame *frame, const RenderEffect *effect,
                           const SceneBillboard *billboard);
void render_list_particles(RenderFrame *frame, RenderEffect *effect, const OrrParticles *it);
void render_add_sprites(RenderFrame *frame);
/// Each draws billboards in the pass of that name, whose pipeline for meshes it is given.
void render_billboards_pick(const RenderFrame *frame, GpuPipelineDesc pipeline);
void render_billboards_outline(const RenderFrame *frame, GpuPipelineDesc pipeline);
