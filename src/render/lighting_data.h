/// What C and GLSL must agree on about light. See shader_data.h.
#ifndef RENDER_LIGHTING_DATA_H
#define RENDER_LIGHTING_DATA_H

#include "render/shader_data.h"

// lavapipe 22.3 overruns a table when a branch depends on a uniform at binding 3.
#define BIND_LIGHTING 2
#define BIND_LAMPS 7
#define BIND_CLUSTERS 8
#define BIND_ENVIRONMENT 12
#define BIND_IRRADIANCE 13
#define BIND_SUN_SHADOWS 14
#define BIND_SUN_DEPTHS 15
#define BIND_LAMP_SHADOWS 16
#define BIND_AMBIENT_OCCLUSION 17
#define BIND_PROBES 18
#define BIND_PANORAMA 13      // While drawing the background,
#define BIND_AMBIENT_DEPTH 12 // and while finding the ambient occlusion.
#define BIND_AMBIENT_RESULT 24

// The bits of this specialization word say what light there is.
#define LIGHTING_WORD 1
#define LIGHTING_SUN 0x1u
#define LIGHTING_SUN_SHADOWS 0x2u
#define LIGHTING_LAMPS 0x4u
#define LIGHTING_LAMP_SHADOWS 0x8u
#define LIGHTING_SOFT 0x10u
#define LIGHTING_PENUMBRAS 0x20u
#define LIGHTING_PROBES 0x40u
#define LIGHTING_OCCLUSION 0x80u
#define LIGHTING_FOG 0x100u

#define MOST_CASCADES 4
#define CASCADE_PAGES 32     // Along each side. Filters may read half a page past the view.
#define CASCADE_DEPTH 4.0f   // In widths.
#define CASCADE_OVERLAP 0.1f // The last share of a cascade's reach blends into the next.
#define LAMP_BORDER 3.0f     // Texels at the edge of a lamp's shadow that only the filter reads.
#define LAMPS_IN_GROUP 1024u // A cluster has a bit for each lamp, and one for each 32 of those.
#define MOST_PROBES 16
#define PROBE_LEVELS 6

/// Any light but the sun.
SHADER_STRUCT(ShaderLamp) {
    vec4s position;  ///< w is the range, or negative if it is directional.
    vec4s direction; ///< Of travel. w scales the cosine from it, and
    vec4s color;     ///< w offsets that, to give the share of a spot's light.
    float shadow_layer;
    float shadow_strength; ///< Zero if it has no shadow.
    float shadow_near;
    float shadow_focal; ///< Of a shadow along its direction. Zero if it is a cube.
};

SHADER_STRUCT(ShaderProbe) {
    vec4s rows[3];   ///< From the eye to its box, in metres.
    vec4s half_size; ///< w is the width of the blend.
    float layer, brightness, parallax, interior;
};

SHADER_STRUCT(ShaderFog) {
    vec4s color; ///< w is how much of the sun it scatters forwards.
    vec4s glow;  ///< w is the most that it hides.
    float density, start;
    float eye_height, thinning; ///< Above the fog's own height, and the inverse of its falloff.
};

SHADER_STRUCT(ShaderLighting) {
    vec4s sky;    ///< Scales the environment. w turns it, as a share of a circle.
    vec4s to_sun; ///< w is the tangent of its angular radius.
    vec4s sun_color;
    mat4s sun_view; ///< To the axes of the cascades' textures. +Z is towards the sun.
    /// The eye's texture coordinates and depth in each, and the inverse of its width.
    vec4s cascades[MOST_CASCADES];
    vec4s cascade_ends;
    float cascade_origin; ///< The depth that the ends count from.
    float fade_start, fade_end;
    float shadow_bias;
    float cascade_texel, lamp_texel; ///< As shares of a cascade, and of a cube's face.
    float ambient, roughest_level;

    uint32_t columns, rows, slices; ///< Of clusters.
    uint32_t lamp_count, lamp_groups, cluster_words;
    uint32_t probe_count;
    float occlusion_radius;
    float depth_offset, depth_scale; ///< The terms of the camera's projection.
    float occlusion_strength, unused;

    ShaderFog fog;
    ShaderProbe probes[MOST_PROBES]; ///< Smallest first.
};

// The air, in kilometres. Ozone is taken to thin as the rest does.
#define AIR_GROUND_RADIUS 6360.0f
#define AIR_HEIGHT 8.0f
#define AIR_SCATTERING 0.0058f, 0.0135f, 0.0331f
#define AIR_EXTINCTION 0.0070f, 0.0170f, 0.0333f
#define HAZE_HEIGHT 1.2f
#define SUN_LUX 3.6f

/// The push constants that draw a physical sky, whose sun is towards +X.
SHADER_STRUCT(ShaderSky) {
    vec4s ground;
    float sun_height; ///< The sine of its elevation.
    float haze;       ///< The extinction for each kilometre at the ground.
    float unused_a, unused_b;
};

#endif
