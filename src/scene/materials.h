/// What a material can have beyond SceneMaterial, and what varies materials across a scene.
#pragma once

#include "scene/animator.h"

/// They follow the components of animator.h.
enum {
    // Layers, which go on materials. First those of the KHR_materials extensions,
    SCENE_CLEARCOAT = SCENE_POINTER + 1,
    SCENE_SHEEN,
    SCENE_SPECULAR,
    SCENE_IOR,
    SCENE_TRANSMISSION,
    SCENE_VOLUME,
    SCENE_DISPERSION,
    SCENE_ANISOTROPY,
    SCENE_IRIDESCENCE,
    SCENE_DIFFUSE_TRANSMISSION,
    // and then our own.
    SCENE_PARALLAX,
    SCENE_PHONG,
    SCENE_SHADER,

    SCENE_VARIANTS, ///< On a primitive.
    SCENE_VARIANT,  ///< On a scene.
    SCENE_TINT,
    SCENE_DECAL,
};

enum { SCENE_FIRST_LAYER = SCENE_CLEARCOAT, SCENE_LAST_LAYER = SCENE_SHADER };

static inline bool scene_is_material_layer(OrrComponent component) {
    return component >= SCENE_FIRST_LAYER && component <= SCENE_LAST_LAYER;
}

/// For a component of this file that doesn't go on nodes: what its entity must be. Otherwise zero.
OrrComponent scene_materials_host(OrrComponent component);

typedef struct SceneClearcoat {
    float weight, roughness, normal_scale;
    SceneMap map, roughness_map, normal_map;
} SceneClearcoat;

typedef struct SceneSheen {
    float color[3];
    float roughness;
    SceneMap color_map, roughness_map;
} SceneSheen;

typedef struct SceneSpecular {
    float weight;
    float color[3];
    SceneMap map, color_map;
} SceneSpecular;

#define SCENE_DEFAULT_IOR 1.5f

typedef struct SceneIor {
    float index; ///< Zero stands for infinity.
} SceneIor;

typedef struct SceneTransmission {
    float weight;
    SceneMap map;
} SceneTransmission;

typedef struct SceneVolume {
    float thickness; ///< In the model's units. Zero is a thin wall.
    float color[3];  ///< What white light has become after `distance`.
    float distance;  ///< Zero absorbs nothing.
    SceneMap thickness_map;
} SceneVolume;

typedef struct SceneDispersion {
    float strength; ///< 20 over the Abbe number.
} SceneDispersion;

typedef struct SceneAnisotropy {
    float strength, rotation;
    SceneMap map;
} SceneAnisotropy;

typedef struct SceneIridescence {
    float weight, ior;
    float thinnest, thickest; ///< In nanometres.
    SceneMap map, thickness_map;
} SceneIridescence;

typedef struct SceneDiffuseTransmission {
    float weight;
    float color[3];
    SceneMap map, color_map;
} SceneDiffuseTransmission;

typedef struct SceneParallax {
    float depth; ///< In metres, of black below white.
    SceneMap height_map;
} SceneParallax;

typedef struct ScenePhong {
    float specular[3];
    float shininess;
} ScenePhong;

#define SCENE_SHADER_TEXTURES 4

typedef struct SceneShader {
    OrrName file;        ///< From the project's root.
    OrrBlob *parameters; ///< A JSON object of values by name. The rest keep the file's defaults.
    OrrEntity textures[SCENE_SHADER_TEXTURES]; ///< For its samplers, in the order declared.
} SceneShader;

/// The materials that a primitive wears in place of its own, by the name of the variant.
typedef struct SceneVariants {
    OrrBlob *names;     ///< OrrName
    OrrBlob *materials; ///< OrrEntity, one for each name.
} SceneVariants;

typedef struct SceneVariant {
    OrrName name; ///< The one shown.
} SceneVariant;

typedef struct SceneTint {
    float color[3];
    OrrBlob *elements; ///< float[3], a further colour for each element of an instancing.
} SceneTint;

/// Projects a material down the node's -Y, through a box round the node.
typedef struct SceneDecal {
    OrrEntity material;
    float size[3];
    float opacity;
    float steepest; ///< The angle from the node's +Y at which surfaces stop taking it.
    int32_t order;
} SceneDecal;

/// A part of scene_register.
void scene_materials_register(OrrRegistry *registry);

/// How many variants have both a name and a place for a material. Accepts NULL.
size_t scene_variants_count(const SceneVariants *variants);
/// Of the active scene. Zero if it shows none.
OrrName scene_active_variant(const OrrWorld *world);
/// What a primitive wears in a variant, which may be zero.
OrrEntity scene_primitive_material(const OrrWorld *world, OrrEntity primitive, OrrName variant);
