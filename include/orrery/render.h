/// How the scene looks. docs/post-processing.md, lighting.md and materials.md describe the fields.
///
/// Zeros are not the defaults, so add a component with NULL, and then change a copy:
///
///     orr_entity_set(world, orr_scene_root(game), ORR_FOG, NULL);
///     OrrFog fog = *(const OrrFog *)orr_entity_get(world, orr_scene_root(game), ORR_FOG);
///     fog.density = 0.1f;
///     orr_entity_set(world, orr_scene_root(game), ORR_FOG, &fog);
#pragma once

#include <orrery/game.h>

// On orr_scene_root.

typedef enum OrrQuality {
    ORR_QUALITY_AUTO,
    ORR_QUALITY_LOW,
    ORR_QUALITY_MEDIUM,
    ORR_QUALITY_HIGH
} OrrQuality;

typedef enum OrrAntialiasing {
    ORR_ANTIALIASING_AUTO,
    ORR_ANTIALIASING_OFF,
    ORR_ANTIALIASING_FXAA,
    ORR_ANTIALIASING_MSAA,
    ORR_ANTIALIASING_BOTH,
} OrrAntialiasing;

typedef enum OrrCulling { ORR_CULLING_AUTO, ORR_CULLING_OFF, ORR_CULLING_ON } OrrCulling;

typedef enum OrrToneMap {
    ORR_TONE_ACES,
    ORR_TONE_LINEAR,
    ORR_TONE_REINHARD,
    ORR_TONE_UNCHARTED2,
    ORR_TONE_AGX,
    ORR_TONE_NEUTRAL,
} OrrToneMap;

typedef struct OrrPost {
    OrrQuality quality;
    OrrAntialiasing antialiasing;
    float render_scale;
    OrrCulling occlusion_culling;
    OrrToneMap tone_map;
    float exposure; ///< In stops.
    float bloom, bloom_threshold, bloom_spread;
    float contrast, saturation;
    float vignette, grain, aberration;
    bool dither;
} OrrPost;

extern const OrrComponent ORR_POST;

// On orr_scene_root, or else the first shown node that has one counts.

typedef enum OrrSkyKind {
    ORR_SKY_PHYSICAL,
    ORR_SKY_IMAGE,
    ORR_SKY_COLOR,
    ORR_SKY_STUDIO
} OrrSkyKind;
typedef enum OrrSkySun { ORR_SUN_BY_TIME, ORR_SUN_BY_LIGHT } OrrSkySun;

typedef struct OrrSky {
    OrrSkyKind kind;
    OrrName file; ///< From the project's root.
    float color[3];
    OrrSkySun sun;
    float time; ///< Solar hours.
    float latitude;
    uint32_t day; ///< Of the year, from 1.
    float haze;
    float ground[3];
    float rotation;
    float brightness, ambient;
} OrrSky;

typedef struct OrrFog {
    float density; ///< For each metre, at `height`.
    float height, falloff, start;
    float color[3], glow[3];
    float sun_scatter, opacity;
} OrrFog;

typedef enum OrrShadowFilter {
    ORR_SHADOWS_HARD,
    ORR_SHADOWS_PCF,
    ORR_SHADOWS_PCSS
} OrrShadowFilter;
typedef enum OrrShadowLamps { ORR_LAMPS_MARKED, ORR_LAMPS_ALL } OrrShadowLamps;

typedef struct OrrShadows {
    OrrShadowFilter filter;
    float sun_size, distance, fade;
    uint32_t cascades;
    float splits[3];
    float bias;
    OrrShadowLamps lamps;
    uint32_t lamp_budget;
} OrrShadows;

typedef struct OrrAmbientOcclusion {
    float radius, strength;
} OrrAmbientOcclusion;

extern const OrrComponent ORR_SKY, ORR_FOG, ORR_SHADOWS, ORR_AMBIENT_OCCLUSION;

// On nodes.

/// Beside an OrrLight.
typedef struct OrrLightShadow {
    bool enabled;
    float importance, clearance;
} OrrLightShadow;

/// Multiplies the base colour of the node's mesh.
typedef struct OrrTint {
    float color[3];
    OrrBlob *elements; ///< A further colour for each element of an instancing, or NULL.
} OrrTint;

typedef struct OrrDecal {
    OrrEntity material;
    float size[3];
    float opacity, steepest;
    int32_t order;
} OrrDecal;

extern const OrrComponent ORR_LIGHT_SHADOW, ORR_TINT, ORR_DECAL;
