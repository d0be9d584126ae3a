/// How a scene is lit, beyond its lights. The sky, fog, shadow and occlusion settings in force are
/// those of the active scene's entity, or else of the first shown node that has them.
#pragma once

#include "scene/post.h"

/// They follow the components of post.h.
enum {
    SCENE_SKY = SCENE_POST + 1,
    SCENE_FOG,
    SCENE_SHADOWS,
    SCENE_AMBIENT_OCCLUSION,
    SCENE_LIGHT_SHADOW,
    SCENE_REFLECTION_PROBE,
};

typedef enum SceneSkyKind {
    SCENE_SKY_PHYSICAL,
    SCENE_SKY_IMAGE,
    SCENE_SKY_COLOR,
    SCENE_SKY_STUDIO, ///< What a scene with no sky gets.
} SceneSkyKind;

/// What places the sun of a physical sky: its time of day, or the first directional light.
typedef enum SceneSkySun { SCENE_SUN_BY_TIME, SCENE_SUN_BY_LIGHT } SceneSkySun;

typedef struct SceneSky {
    SceneSkyKind kind;
    OrrName file; ///< A panorama or a cube map, by its path from the project's root.
    float color[3];
    SceneSkySun sun;
    float time; ///< Solar hours: the sun is highest at 12. It rises towards +X, and north is -Z.
    float latitude;
    uint32_t day; ///< Of the year, from 1.
    float haze;
    float ground[3];
    float rotation; ///< About +Y.
    float brightness;
    float ambient; ///< Scales the light that it gives to surfaces, but not how it looks.
} SceneSky;

typedef struct SceneFog {
    float density; ///< The extinction for each metre, at `height`.
    float height;
    float falloff; ///< The rise over which it thins by a factor of e. Zero is even fog.
    float start;
    float color[3];
    float glow[3];
    float sun_scatter;
    float opacity;
} SceneFog;

typedef enum SceneShadowFilter {
    SCENE_SHADOWS_HARD,
    SCENE_SHADOWS_PCF,
    SCENE_SHADOWS_PCSS,
} SceneShadowFilter;

/// The point and spot lights that cast shadows: those with SCENE_LIGHT_SHADOW, or any.
typedef enum SceneShadowLamps { SCENE_LAMPS_MARKED, SCENE_LAMPS_ALL } SceneShadowLamps;

#define SCENE_MOST_CASCADES 4
#define SCENE_MOST_SHADOWED_LAMPS 128

typedef struct SceneShadows {
    SceneShadowFilter filter;
    float sun_size; ///< The angle that it spans, for PCSS.
    float distance; ///< Zero follows the camera's focus.
    float fade;     ///< The share of the distance over which they fade out.
    uint32_t cascades;
    float splits[SCENE_MOST_CASCADES - 1]; ///< Shares of the distance. The last cascade has none.
    float bias;
    SceneShadowLamps lamps;
    uint32_t lamp_budget;
} SceneShadows;

typedef struct SceneAmbientOcclusion {
    float radius;
    float strength;
} SceneAmbientOcclusion;

/// Beside a SCENE_LIGHT.
typedef struct SceneLightShadow {
    bool enabled;
    float importance;
    float clearance; ///< What is this near a lamp casts no shadow from it.
} SceneLightShadow;

typedef enum SceneProbeUpdate { SCENE_PROBE_ON_CHANGE, SCENE_PROBE_ONCE } SceneProbeUpdate;

/// A box that takes its reflections from a picture made at its node.
typedef struct SceneReflectionProbe {
    float size[3]; ///< In the node's space, round its origin.
    float blend;   ///< How far outside the box it fades out.
    float brightness;
    bool parallax;
    bool interior;
    SceneProbeUpdate update;
} SceneReflectionProbe;

/// Whether the component is for a whole scene, and so may go on a scene's own entity.
static inline bool scene_is_setting(OrrComponent component) {
    return component == SCENE_GRAVITY ||
           (component >= SCENE_POST && component <= SCENE_AMBIENT_OCCLUSION);
}

/// A part of scene_register.
void scene_lighting_register(OrrRegistry *registry);
