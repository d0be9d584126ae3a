/// What C and GLSL must agree on about materials.
#ifndef RENDER_SHADER_MATERIAL_H
#define RENDER_SHADER_MATERIAL_H

#include "render/shader_data.h"

#define BIND_DECALS 11
#define BIND_MAPS 19 // The first of the slots.
#define BIND_BACKDROP 30
#define BIND_DECAL_MAPS 31

// There are more kinds of map than bindings, so those that a material has take slots in this
// order. Its height map, which is read many times, takes the last slot, and its shader's textures
// take those before that.
#define MAP_BASE_COLOR 0
#define MAP_NORMAL 1
#define MAP_METALLIC_ROUGHNESS 2
#define MAP_OCCLUSION 3
#define MAP_EMISSIVE 4
#define MAP_TRANSMISSION 5
#define MAP_THICKNESS 6
#define MAP_COAT 7
#define MAP_COAT_ROUGHNESS 8
#define MAP_COAT_NORMAL 9
#define MAP_SHEEN_COLOR 10
#define MAP_SHEEN_ROUGHNESS 11
#define MAP_SPECULAR 12
#define MAP_SPECULAR_COLOR 13
#define MAP_ANISOTROPY 14
#define MAP_FILM 15
#define MAP_FILM_THICKNESS 16
#define MAP_TRANSLUCENCY 17
#define MAP_TRANSLUCENCY_COLOR 18
#define MAP_COUNT 19
#define MAP_BIT(map) (1u << (map))

#define SLOT_COUNT 11
#define SLOT_HEIGHT 10
#define SLOT_CUSTOM(texture) (9 - (texture))

// The words of specialization: a bit for each map, the bits below, and a custom shader's hash.
#define WORD_MAPS 2
#define WORD_FEATURES 3
#define WORD_SHADER 4

#define FEATURE_COAT 0x1u
#define FEATURE_SHEEN 0x2u
#define FEATURE_TRANSMISSION 0x4u
#define FEATURE_VOLUME 0x8u
#define FEATURE_DISPERSION 0x10u
#define FEATURE_ANISOTROPY 0x20u
#define FEATURE_FILM 0x40u
#define FEATURE_TRANSLUCENCY 0x80u
#define FEATURE_PARALLAX 0x100u
#define FEATURE_PHONG 0x200u
#define FEATURE_DECALS 0x400u
#define FEATURE_DECAL_DETAIL 0x800u // Some decal has a map other than its colour's.

/// The top 24 bits of an instance's flags are the square roots of its tint, inverted so that zero
/// is white.
#define INSTANCE_TINT_SHIFT 8

#define CUSTOM_PARAMETERS 16

/// A draw is sent only as much of it as its shaders read.
SHADER_STRUCT(ShaderMaterial) {
    vec4s base_color;
    vec4s emissive;
    float metallic, roughness, normal_scale, occlusion_strength;
    float alpha_cutoff, least_alpha;
    float normal_lacks_z;
    float takes_derived_tangents; ///< Its tangent frame lies along the first UV set.
    /// Two rows of a transform for each slot. The first's w is the UV set.
    vec4s uv_rows[2 * SLOT_COUNT];

    vec4s specular;     ///< A non-metal's reflectance head on, and its weight or shininess.
    vec4s sheen;        ///< w is its roughness.
    vec4s volume;       ///< The log2 of what a metre lets through, and the thickness.
    vec4s translucency; ///< w is its weight.
    vec4s anisotropy;   ///< A direction in the tangent frame, and a strength.
    float film, film_ior, film_thinnest, film_thickest;
    float coat, coat_roughness, coat_normal_scale, coat_lacks_z;
    float ior, transmission, dispersion, parallax_depth;
    float time, unused_a, unused_b, unused_c;

    vec4s parameters[CUSTOM_PARAMETERS];
};

#define DECAL_TILES_X 16u
#define DECAL_TILES_Y 8u
#define DECAL_WORDS 8u // A tile has a bit for each decal in view.

SHADER_STRUCT(ShaderDecal) {
    vec4s rows[3]; ///< From an offset from the eye, to a box that reaches 1 each way.
    vec4s color;
    vec4s emissive; ///< w is the cosine of the steepest surface.
    float metallic, roughness, normal_scale, opacity;
    float alpha_cutoff, least_alpha, unused_a, unused_b;
    /// Layers for its colour, normal, metal and roughness, and emission. Negative if it has none.
    vec4s layers;
};

#endif
