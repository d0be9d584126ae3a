/// How a scene's light becomes a picture, and how much work the picture is worth.
#pragma once

#include "scene/materials.h"

/// It follows the components of materials.h, and goes on a scene's own entity.
enum { SCENE_POST = SCENE_DECAL + 1 };

typedef enum SceneToneMap {
    SCENE_ACES,
    SCENE_CLIP_TONES,
    SCENE_REINHARD,
    SCENE_UNCHARTED2,
    SCENE_AGX,
    SCENE_NEUTRAL,
} SceneToneMap;

typedef enum SceneQuality { SCENE_QUALITY_AUTO, SCENE_LOW, SCENE_MEDIUM, SCENE_HIGH } SceneQuality;

typedef enum SceneAntialiasing {
    SCENE_ANTIALIASING_AUTO,
    SCENE_ANTIALIASING_OFF,
    SCENE_FXAA,
    SCENE_MSAA,
    SCENE_MSAA_AND_FXAA,
} SceneAntialiasing;

typedef enum SceneOcclusionCulling {
    SCENE_CULLING_AUTO,
    SCENE_CULLING_OFF,
    SCENE_CULLING_ON,
} SceneOcclusionCulling;

#define SCENE_LEAST_RENDER_SCALE 0.25f
#define SCENE_MOST_RENDER_SCALE 2.0f

typedef struct ScenePost {
    SceneQuality quality;
    SceneAntialiasing antialiasing;
    float render_scale;
    SceneOcclusionCulling occlusion_culling;
    SceneToneMap tone_map;
    float exposure; ///< In stops.
    float bloom, bloom_threshold, bloom_spread;
    float contrast, saturation;
    float vignette, grain, aberration;
    bool dither;
} ScenePost;

/// A part of scene_register.
void scene_post_register(OrrRegistry *registry);
/// The active scene's, or else the defaults, which add no effect.
const ScenePost *scene_post(const OrrWorld *world);
