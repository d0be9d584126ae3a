/// The light of one view: what its passes provide for a picture, and what they keep for the next.
#pragma once

#include "render/frame.h"
#include "render/passes/pages.h"

typedef struct RenderCascade {
    RenderPages pages;
    float width; ///< In metres.
    float depth; ///< Of its middle, towards the sun.
} RenderCascade;

typedef struct RenderSunShadows {
    GpuTexture depths; ///< A layer for each cascade.
    RenderCascade cascades[MOST_CASCADES];
    vec3s to_sun;
    uint64_t changes_seen;
} RenderSunShadows;

/// A layer of depths: the faces of a cube in three columns, or one square that is twice as wide.
typedef struct RenderLampShadow {
    OrrEntity node;
    ShaderLamp lamp;      ///< As it was drawn.
    uint32_t stale_faces; ///< A bit for each.
    uint64_t last_used;   ///< The number of a picture.
} RenderLampShadow;

typedef struct RenderLampShadows {
    GpuTexture depths;
    BASE_ARRAY(RenderLampShadow) layers;
    uint64_t changes_seen;
} RenderLampShadows;

typedef struct RenderProbeLayer {
    OrrEntity node;
    SceneBounds bounds;
    uint64_t key; ///< A hash of what it was made from.
    bool disturbed;
    uint64_t last_used, last_made;
} RenderProbeLayer;

typedef struct RenderProbes {
    GpuTexture layers; ///< Panoramas, whose levels are blurred as an environment's are.
    RenderProbeLayer held[MOST_PROBES];
    uint64_t casters_seen, lamps_seen;
    // What draws them.
    GpuTexture panorama;
    RenderTargets targets;
    RenderLighting *lighting;
} RenderProbes;

struct RenderLighting {
    // Of the picture in the making.
    uint64_t picture;
    RenderDaylight daylight;
    ShaderLighting uniforms;
    GpuSlice uniform_slice;
    uint32_t variant;
    BASE_ARRAY(RenderLight) lamps; ///< Those that reach the view.

    bool is_for_probe, is_indoors;
    GpuBuffer lamp_buffer, clusters;
    GpuTexture occlusion_depth, noisy_occlusion, occlusion;
    RenderSunShadows sun_shadows;
    RenderLampShadows lamp_shadows;
    RenderProbes probes;
};

// shadows.c

/// A part of a shadow map to draw afresh.
typedef struct RenderShadowTile {
    GpuRect viewport, scissor;
    mat4s view_projection;
    mat4s volume; ///< The same for the scissor alone, and as far as casters matter.
} RenderShadowTile;

typedef struct RenderShadowDesc {
    const char *name;
    GpuTexture depths;
    uint32_t layer;
    /// For a lamp: where it is, and the size of a texel at a distance of 1. Else, only the size.
    vec3s eye;
    float texel;
    bool parallel;
    const RenderShadowTile *tiles;
    size_t tile_count;
} RenderShadowDesc;

/// Culls and draws at once, ahead of the passes of `frame`.
void render_shadows_draw(const RenderFrame *frame, const RenderShadowDesc *desc);

// lamp_shadows.c

bool render_lamp_casts(const RenderLight *light, const SceneShadows *settings);

// These each fill in their part of `frame->lighting`.

void render_add_sun_shadows(RenderFrame *frame);
void render_add_lamp_shadows(RenderFrame *frame, size_t caster_count);
void render_add_lamps(RenderFrame *frame);
void render_add_ambient_occlusion(RenderFrame *frame);
void render_add_probes(RenderFrame *frame);
void render_probes_free(Gpu *gpu, RenderProbes *probes);
