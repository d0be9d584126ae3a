/// The built-in components. Units and conventions are glTF's: metres, radians, +Y up, and
/// cameras and lights that face -Z.
#pragma once

#include "base/math_types.h"
#include "world/world.h"

/// scene_register adds them first and in this order, so these are their OrrComponent numbers.
enum {
    // On anything.
    SCENE_NAME = 1,
    SCENE_EXTRAS,
    SCENE_ORIGIN,
    // On nodes, which are the entities that have a transform.
    SCENE_TRANSFORM,
    SCENE_PLACEMENT,
    SCENE_SHOWN,
    SCENE_VISIBILITY,
    SCENE_LOCKED,
    SCENE_MESH,
    SCENE_INSTANCING,
    SCENE_LIGHT,
    SCENE_CAMERA,
    // What ties entities to the files that they come from. See prefab/prefab.h.
    SCENE_PREFAB_INSTANCE,
    SCENE_PREFAB_PART,
    SCENE_PREFAB_SOURCE,
    // On what the libraries hold.
    SCENE_DOCUMENT,
    SCENE_SCENE,
    SCENE_MODEL,
    SCENE_PRIMITIVE,
    SCENE_MATERIAL,
    SCENE_TEXTURE,
    SCENE_IMAGE,
    SCENE_SKIN,
    SCENE_CLIP,
    SCENE_CHANNEL,
    SCENE_COMPONENT_END,
};

static inline bool scene_is_prefab_component(OrrComponent component) {
    return component >= SCENE_PREFAB_INSTANCE && component <= SCENE_PREFAB_SOURCE;
}

/// The registry must be empty.
void scene_register(OrrRegistry *registry);

typedef struct SceneName {
    OrrName text; ///< Zero if the object has no name.
} SceneName;

/// glTF's `extras`.
typedef struct SceneExtras {
    OrrBlob *json;
} SceneExtras;

/// The object's index in the file that was opened. An unnamed node answers to node_INDEX.
typedef struct SceneOrigin {
    uint32_t index;
    OrrName file; ///< For an image in a file of its own: that file's name, which it answers to.
} SceneOrigin;

/// Relative to the parent. Nothing here is aligned for cglm's four-wide loads: copy first.
typedef struct SceneTransform {
    float translation[3];
    float rotation[4];
    float scale[3];
} SceneTransform;

/// Derived: from the node's space to the world's.
typedef struct ScenePlacement {
    mat4s matrix;
} ScenePlacement;

/// Derived: the node is in the active scene, and neither it nor an ancestor is invisible.
typedef struct SceneShown {
    bool shown;
} SceneShown;

/// A node without this is visible.
typedef struct SceneVisibility {
    bool visible;
} SceneVisibility;

// SCENE_LOCKED is a tag: the viewport doesn't pick or move the node.

typedef struct SceneMesh {
    OrrEntity model;
    OrrEntity skin;
    OrrBlob *weights; ///< A float for each morph target. Empty takes the model's.
} SceneMesh;

/// Draws the node's mesh once for each element, in the node's space. An empty list is identity.
typedef struct SceneInstancing {
    OrrBlob *translations, *rotations, *scales;
} SceneInstancing;

typedef enum SceneLightType { SCENE_POINT, SCENE_SPOT, SCENE_DIRECTIONAL } SceneLightType;

typedef struct SceneLight {
    SceneLightType type;
    float color[3];
    float intensity; ///< Candela, or lux if directional.
    float range;     ///< Zero is unlimited.
    float inner_angle, outer_angle;
} SceneLight;

typedef enum SceneProjection { SCENE_PERSPECTIVE, SCENE_ORTHOGRAPHIC } SceneProjection;

typedef struct SceneCamera {
    SceneProjection projection;
    float fov;    ///< Vertical.
    float aspect; ///< Zero follows the view.
    float near;
    float far;          ///< Zero is unlimited, in perspective.
    float half_size[2]; ///< Of an orthographic view.
} SceneCamera;

/// Its parts mirror those of `original`.
typedef struct ScenePrefabInstance {
    OrrEntity original;
    OrrBlob *lost; ///< The overrides that have nothing to apply to, as JSON.
} ScenePrefabInstance;

/// The entity comes from another file, so a document saves only how it differs.
typedef struct ScenePrefabPart {
    OrrEntity owner;
    uint32_t key; ///< The same for a part in every instance of a source.
} ScenePrefabPart;

typedef struct ScenePrefabSource {
    OrrName path;           ///< Absolute.
    OrrName asset;          ///< Its id in the project, if it has one.
    OrrName digest;         ///< Of the version that was loaded, if any was.
    OrrBlob *parts;         ///< What each key stands for, as JSON.
    OrrBlob *nested;        ///< OrrName: the paths of the prefabs inside it, at any depth.
    OrrBlob *problem;       ///< Why it couldn't be loaded.
    OrrBlob *inner_problem; ///< Why a prefab inside it couldn't be, which leaves it incomplete.
} ScenePrefabSource;

/// On the root of a world. See library.h.
typedef struct SceneDocument {
    OrrEntity scene; ///< The active one.
} SceneDocument;

// SCENE_SCENE is a tag: the entity's children are the scene's root nodes.

/// glTF's mesh. Its children are its primitives.
typedef struct SceneModel {
    OrrBlob *weights;
} SceneModel;

/// In glTF's order.
typedef enum SceneTopology {
    SCENE_POINTS,
    SCENE_LINES,
    SCENE_LINE_LOOP,
    SCENE_LINE_STRIP,
    SCENE_TRIANGLES,
    SCENE_TRIANGLE_STRIP,
    SCENE_TRIANGLE_FAN,
} SceneTopology;

/// Decoded geometry. Each list is empty or has an element for every position, and every index
/// is in range. Joint numbers are not checked against any skin.
typedef struct ScenePrimitive {
    OrrEntity material; ///< None is glTF's default material.
    SceneTopology topology;
    OrrBlob *indices;   ///< uint32_t. Empty takes the vertices in order.
    OrrBlob *positions; ///< float[3]
    OrrBlob *normals;   ///< float[3]. Empty shades flat.
    OrrBlob *tangents;  ///< float[4]
    OrrBlob *uv0, *uv1; ///< float[2]
    OrrBlob *colors;    ///< float[4]
    OrrBlob *joints;    ///< float[4], of whole numbers
    OrrBlob *weights;   ///< float[4]
    /// float[3] offsets: every vertex of the first morph target, then of the next.
    OrrBlob *morph_positions, *morph_normals, *morph_tangents;
    float bounds_min[3], bounds_max[3]; ///< Of `positions`: see scene_primitive_measure.
} ScenePrimitive;

/// A material's use of a texture.
typedef struct SceneMap {
    OrrEntity texture;
    uint32_t uv_set;
    float offset[2];
    float rotation;
    float scale[2];
} SceneMap;

typedef enum SceneAlphaMode { SCENE_OPAQUE, SCENE_MASK, SCENE_BLEND } SceneAlphaMode;

typedef struct SceneMaterial {
    float base_color[4];
    float metallic, roughness;
    float emissive[3];
    float emissive_strength;
    float normal_scale, occlusion_strength;
    SceneAlphaMode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    SceneMap base_color_map, metallic_roughness_map, normal_map, occlusion_map, emissive_map;
} SceneMaterial;

typedef enum SceneWrap { SCENE_REPEAT, SCENE_CLAMP, SCENE_MIRROR } SceneWrap;
/// SCENE_FILTER_AUTO is a file's silence, and draws as linear.
typedef enum SceneFilter { SCENE_FILTER_AUTO, SCENE_NEAREST, SCENE_LINEAR } SceneFilter;
typedef enum SceneMips { SCENE_MIPS_LINEAR, SCENE_MIPS_NEAREST, SCENE_MIPS_OFF } SceneMips;

typedef struct SceneTexture {
    OrrEntity image;
    SceneWrap wrap_u, wrap_v;
    SceneFilter magnify, minify;
    SceneMips mips;
} SceneTexture;

typedef struct SceneImage {
    OrrBlob *bytes; ///< Still encoded, as PNG or the like. Empty if the file is missing.
} SceneImage;

typedef struct SceneSkin {
    OrrBlob *joints;        ///< OrrEntity. One that is dead or none stays in its bind pose.
    OrrBlob *inverse_binds; ///< float[4][4] for each joint. Empty is identity.
    OrrEntity skeleton;
} SceneSkin;

// SCENE_CLIP is a tag: the entity's children are the animation's channels.

typedef enum SceneProperty {
    SCENE_TRANSLATION,
    SCENE_ROTATION,
    SCENE_SCALE,
    SCENE_WEIGHTS,
    SCENE_OTHER_PROPERTY, ///< Played only if the channel has a SCENE_POINTER.
} SceneProperty;

typedef enum SceneInterpolation { SCENE_LERP, SCENE_STEP, SCENE_CUBIC } SceneInterpolation;

typedef struct SceneChannel {
    OrrEntity target;
    SceneProperty property;
    SceneInterpolation interpolation;
    OrrBlob *times;  ///< float seconds, ascending.
    OrrBlob *values; ///< float, laid out as in glTF.
} SceneChannel;
