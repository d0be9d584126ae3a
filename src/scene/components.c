#include "scene/components.h"

#include "base/math.h"
#include "scene/hud.h"
#include "scene/post.h"
#include "scene/schema.h"
#include "scene/transform.h"

#define DATA .list = true, .hint = ORR_HINT_DATA

static const OrrField name_fields[] = {ORR_FIELD(SceneName, text, ORR_NAME)};
static const OrrField origin_fields[] = {
    ORR_FIELD(SceneOrigin, index, ORR_U32),
    ORR_FIELD(SceneOrigin, file, ORR_NAME),
};
static const OrrField visibility_fields[] = {
    ORR_FIELD(SceneVisibility, visible, ORR_BOOL, .help = "Off hides its descendants too"),
};
static const OrrField extras_fields[] = {
    ORR_FIELD(SceneExtras, json, ORR_TEXT, .hint = ORR_HINT_JSON),
};

static const OrrField transform_fields[] = {
    ORR_FIELD(SceneTransform, translation, ORR_VEC3, .unit = "m"),
    ORR_FIELD(SceneTransform, rotation, ORR_QUAT, .help = "Turns about Z, then X, then Y"),
    ORR_FIELD(SceneTransform, scale, ORR_VEC3),
};

static const OrrField placement_fields[] = {
    ORR_FIELD(ScenePlacement, matrix, ORR_MAT4, .storage = ORR_DERIVED),
};

static const OrrField shown_fields[] = {
    ORR_FIELD(SceneShown, shown, ORR_BOOL, .storage = ORR_DERIVED),
};

static const OrrField mesh_fields[] = {
    ORR_FIELD(SceneMesh, model, ORR_ENTITY, .refers_to = "model", .help = "The geometry to draw"),
    ORR_FIELD(SceneMesh, skin, ORR_ENTITY, .refers_to = "skin", .help = "The joints that bend it"),
    ORR_FIELD(SceneMesh, weights, ORR_F32, .list = true,
              .help = "How far each morph target applies. Empty takes the model's"),
};

static const OrrField instancing_fields[] = {
    ORR_FIELD(SceneInstancing, translations, ORR_VEC3, DATA),
    ORR_FIELD(SceneInstancing, rotations, ORR_QUAT, DATA),
    ORR_FIELD(SceneInstancing, scales, ORR_VEC3, DATA),
};

static const OrrField light_fields[] = {
    ORR_FIELD(SceneLight, type, ORR_ENUM, OPTIONS("point", "spot", "directional")),
    ORR_FIELD(SceneLight, color, ORR_VEC3, COLOR),
    ORR_FIELD(SceneLight, intensity, ORR_F32, NOT_NEGATIVE,
              .help = "Candela, or lux for a directional light"),
    ORR_FIELD(SceneLight, range, ORR_F32, NOT_NEGATIVE, .unit = "m", .help = "Zero is unlimited",
              .when = "type=point|spot"),
    ORR_FIELD(SceneLight, inner_angle, ORR_F32, .min = 0, .max = 1.5707962f, .hint = ORR_HINT_ANGLE,
              .help = "Where a spot starts to fade, from its axis", .when = "type=spot"),
    ORR_FIELD(SceneLight, outer_angle, ORR_F32, .min = 1e-4f, .max = 1.5707962f,
              .hint = ORR_HINT_ANGLE, .help = "Where a spot ends, from its axis",
              .when = "type=spot"),
};

static const OrrField camera_fields[] = {
    ORR_FIELD(SceneCamera, projection, ORR_ENUM, OPTIONS("perspective", "orthographic")),
    ORR_FIELD(SceneCamera, fov, ORR_F32, .min = 1e-3f, .max = 3.14f, .hint = ORR_HINT_ANGLE,
              .help = "The vertical field of view", .when = "projection=perspective"),
    ORR_FIELD(SceneCamera, aspect, ORR_F32, NOT_NEGATIVE,
              .help = "Width over height. Zero follows the view", .when = "projection=perspective"),
    ORR_FIELD(SceneCamera, near, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .help = "Nothing closer is drawn"),
    ORR_FIELD(SceneCamera, far, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .help = "Zero is unlimited, in perspective"),
    ORR_FIELD(SceneCamera, half_size, ORR_VEC2, .unit = "m",
              .help = "Half the width and height of an orthographic view",
              .when = "projection=orthographic"),
};

static const OrrField prefab_instance_fields[] = {
    ORR_FIELD(ScenePrefabInstance, original, ORR_ENTITY),
    ORR_FIELD(ScenePrefabInstance, lost, ORR_TEXT, .hint = ORR_HINT_JSON),
};

static const OrrField prefab_part_fields[] = {
    ORR_FIELD(ScenePrefabPart, owner, ORR_ENTITY),
    ORR_FIELD(ScenePrefabPart, key, ORR_U32),
};

static const OrrField prefab_source_fields[] = {
    ORR_FIELD(ScenePrefabSource, path, ORR_NAME),
    ORR_FIELD(ScenePrefabSource, asset, ORR_NAME),
    ORR_FIELD(ScenePrefabSource, digest, ORR_NAME),
    ORR_FIELD(ScenePrefabSource, parts, ORR_TEXT, .hint = ORR_HINT_JSON),
    ORR_FIELD(ScenePrefabSource, nested, ORR_NAME, .list = true),
    ORR_FIELD(ScenePrefabSource, problem, ORR_TEXT),
    ORR_FIELD(ScenePrefabSource, inner_problem, ORR_TEXT),
};

static const OrrField document_fields[] = {
    ORR_FIELD(SceneDocument, scene, ORR_ENTITY, .refers_to = "scene", .help = "The one shown"),
};

static const OrrField model_fields[] = {
    ORR_FIELD(SceneModel, weights, ORR_F32, .list = true, .help = "Morph weights at rest"),
};

static const OrrField primitive_fields[] = {
    ORR_FIELD(ScenePrimitive, material, ORR_ENTITY, .refers_to = "material"),
    ORR_FIELD(ScenePrimitive, topology, ORR_ENUM, .hint = ORR_HINT_DATA,
              OPTIONS("points", "lines", "line_loop", "line_strip", "triangles", "triangle_strip",
                      "triangle_fan")),
    ORR_FIELD(ScenePrimitive, indices, ORR_U32, DATA),
    ORR_FIELD(ScenePrimitive, positions, ORR_VEC3, DATA),
    ORR_FIELD(ScenePrimitive, normals, ORR_VEC3, DATA),
    ORR_FIELD(ScenePrimitive, tangents, ORR_VEC4, DATA),
    ORR_FIELD(ScenePrimitive, uv0, ORR_VEC2, DATA),
    ORR_FIELD(ScenePrimitive, uv1, ORR_VEC2, DATA),
    ORR_FIELD(ScenePrimitive, colors, ORR_VEC4, DATA),
    ORR_FIELD(ScenePrimitive, joints, ORR_VEC4, DATA),
    ORR_FIELD(ScenePrimitive, weights, ORR_VEC4, DATA),
    ORR_FIELD(ScenePrimitive, morph_positions, ORR_VEC3, DATA),
    ORR_FIELD(ScenePrimitive, morph_normals, ORR_VEC3, DATA),
    ORR_FIELD(ScenePrimitive, morph_tangents, ORR_VEC3, DATA),
    ORR_FIELD(ScenePrimitive, bounds_min, ORR_VEC3, .hint = ORR_HINT_DATA),
    ORR_FIELD(ScenePrimitive, bounds_max, ORR_VEC3, .hint = ORR_HINT_DATA),
};

static const OrrField material_fields[] = {
    ORR_FIELD(SceneMaterial, base_color, ORR_VEC4, COLOR),
    ORR_FIELD(SceneMaterial, metallic, ORR_F32, FRACTION,
              .help = "1 for bare metal, and 0 for anything else"),
    ORR_FIELD(SceneMaterial, roughness, ORR_F32, FRACTION, .help = "0 is a mirror, and 1 is matt"),
    ORR_FIELD(SceneMaterial, emissive, ORR_VEC3, COLOR),
    ORR_FIELD(SceneMaterial, emissive_strength, ORR_F32, NOT_NEGATIVE,
              .help = "Multiplies the emitted colour"),
    ORR_FIELD(SceneMaterial, normal_scale, ORR_F32, .help = "How strong the normal map is"),
    ORR_FIELD(SceneMaterial, occlusion_strength, ORR_F32, FRACTION,
              .help = "How much the occlusion map darkens"),
    ORR_FIELD(SceneMaterial, alpha_mode, ORR_ENUM, OPTIONS("opaque", "mask", "blend"),
              .help = "Opaque ignores alpha, a mask cuts holes, and blending shows what is behind"),
    ORR_FIELD(SceneMaterial, alpha_cutoff, ORR_F32, FRACTION,
              .help = "Where alpha is below this, the surface is cut away",
              .when = "alpha_mode=mask"),
    ORR_FIELD(SceneMaterial, double_sided, ORR_BOOL, .help = "Draws the backs of faces too"),
    ORR_FIELD(SceneMaterial, unlit, ORR_BOOL, .help = "Shows the base colour, whatever the light"),
    MAP_FIELDS(SceneMaterial, base_color_map, "RGB is colour, and A is opacity"),
    MAP_FIELDS(SceneMaterial, metallic_roughness_map, "G is roughness, and B is metalness"),
    MAP_FIELDS(SceneMaterial, normal_map, "RGB is a direction in tangent space"),
    MAP_FIELDS(SceneMaterial, occlusion_map, "R is ambient light"),
    MAP_FIELDS(SceneMaterial, emissive_map, "RGB is emitted light"),
};

static const SceneMaterial material_defaults = {
    .base_color = {1, 1, 1, 1},
    .metallic = 1,
    .roughness = 1,
    .emissive_strength = 1,
    .normal_scale = 1,
    .occlusion_strength = 1,
    .alpha_cutoff = 0.5f,
    .base_color_map.scale = {1, 1},
    .metallic_roughness_map.scale = {1, 1},
    .normal_map.scale = {1, 1},
    .occlusion_map.scale = {1, 1},
    .emissive_map.scale = {1, 1},
};

static const OrrField texture_fields[] = {
    ORR_FIELD(SceneTexture, image, ORR_ENTITY, .refers_to = "image"),
    ORR_FIELD(SceneTexture, wrap_u, ORR_ENUM, OPTIONS("repeat", "clamp", "mirror"),
              .help = "What lies past the left and right edges"),
    ORR_FIELD(SceneTexture, wrap_v, ORR_ENUM, OPTIONS("repeat", "clamp", "mirror"),
              .help = "What lies past the top and bottom edges"),
    ORR_FIELD(SceneTexture, magnify, ORR_ENUM, OPTIONS("auto", "nearest", "linear"),
              .help = "The filter when seen close up"),
    ORR_FIELD(SceneTexture, minify, ORR_ENUM, OPTIONS("auto", "nearest", "linear"),
              .help = "The filter when seen from afar"),
    ORR_FIELD(SceneTexture, mips, ORR_ENUM, OPTIONS("linear", "nearest", "off"),
              .help = "The filter between mip levels"),
};

static const OrrField image_fields[] = {ORR_FIELD(SceneImage, bytes, ORR_U8, DATA)};

static const OrrField skin_fields[] = {
    ORR_FIELD(SceneSkin, joints, ORR_ENTITY, .list = true, .refers_to = "transform"),
    ORR_FIELD(SceneSkin, inverse_binds, ORR_MAT4, DATA),
    ORR_FIELD(SceneSkin, skeleton, ORR_ENTITY, .refers_to = "transform"),
};

static const OrrField channel_fields[] = {
    ORR_FIELD(SceneChannel, target, ORR_ENTITY, .refers_to = "transform"),
    ORR_FIELD(SceneChannel, property, ORR_ENUM, .hint = ORR_HINT_DATA,
              OPTIONS("translation", "rotation", "scale", "weights", "other")),
    ORR_FIELD(SceneChannel, interpolation, ORR_ENUM, .hint = ORR_HINT_DATA,
              OPTIONS("linear", "step", "cubic")),
    ORR_FIELD(SceneChannel, times, ORR_F32, DATA),
    ORR_FIELD(SceneChannel, values, ORR_F32, DATA),
};

static const OrrAction mesh_actions[] = {{"Drop to Surface", "drop-to-surface"}, {0}};
static const OrrAction light_actions[] = {{"Align to View", "align-to-view"}, {0}};
static const OrrAction camera_actions[] = {
    {"Align to View", "align-to-view"},
    {"Look Through", "view-from-selection"},
    {0},
};
static const OrrAction scene_actions[] = {{"Make Active", "activate-scene"}, {0}};
static const OrrAction shared_actions[] = {{"Select Users", "select-users"}, {0}};
static const OrrAction skin_actions[] = {
    {"Select Joints", "select-targets"},
    {"Select Users", "select-users"},
    {0},
};
static const OrrAction clip_actions[] = {{"Select Animated Nodes", "select-targets"}, {0}};

enum {
    FIXED = ORR_COMPONENT_FIXED,
    INTERNAL = ORR_COMPONENT_FIXED | ORR_COMPONENT_HIDDEN,
};

static const OrrComponentDesc components[SCENE_COMPONENT_END] = {
    [SCENE_NAME] = {"name", ORR_FIELDS(SceneName, name_fields), .flags = FIXED,
                    .icon = "rename-box"},
    [SCENE_EXTRAS] = {"extras", ORR_FIELDS(SceneExtras, extras_fields), .icon = "code-braces",
                      .group = "Scene", .help = "Your own JSON, saved as glTF extras"},
    [SCENE_ORIGIN] = {"origin", ORR_FIELDS(SceneOrigin, origin_fields),
                      .flags = INTERNAL | ORR_COMPONENT_LOCAL},
    [SCENE_TRANSFORM] = {"transform", ORR_FIELDS(SceneTransform, transform_fields),
                         .defaults = &SCENE_IDENTITY, .flags = FIXED, .icon = "cursor-move",
                         .help = "Position, rotation and scale within the parent"},
    [SCENE_PLACEMENT] = {"placement", ORR_FIELDS(ScenePlacement, placement_fields),
                         .defaults = &(const ScenePlacement){GLMS_MAT4_IDENTITY_INIT},
                         .flags = INTERNAL, .derived_from = SCENE_TRANSFORM},
    [SCENE_SHOWN] = {"shown", ORR_FIELDS(SceneShown, shown_fields), .flags = INTERNAL,
                     .derived_from = SCENE_TRANSFORM},
    [SCENE_VISIBILITY] = {"visibility", ORR_FIELDS(SceneVisibility, visibility_fields),
                          .defaults = &(const SceneVisibility){true}, .icon = "eye",
                          .group = "Scene", .help = "Shows or hides the entity"},
    [SCENE_LOCKED] = {"locked", .icon = "lock-outline", .group = "Scene",
                      .help = "The viewport doesn't pick or move the entity"},
    [SCENE_MESH] = {"mesh", ORR_FIELDS(SceneMesh, mesh_fields), .icon = "cube-outline",
                    .group = "Rendering", .help = "Draws a model", .actions = mesh_actions},
    [SCENE_INSTANCING] = {"instancing", ORR_FIELDS(SceneInstancing, instancing_fields),
                          .flags = FIXED, .icon = "apps", .group = "Rendering",
                          .help = "Draws the mesh many times"},
    [SCENE_LIGHT] = {"light", ORR_FIELDS(SceneLight, light_fields),
                     .defaults = &(const SceneLight){.color = {1, 1, 1},
                                                     .intensity = 1,
                                                     .outer_angle = GLM_PI_4f},
                     .icon = "lightbulb-outline", .group = "Rendering", .color = 0xeebb55,
                     .help = "A point, spot or directional light", .actions = light_actions},
    [SCENE_CAMERA] = {"camera", ORR_FIELDS(SceneCamera, camera_fields),
                      .defaults =
                          &(const SceneCamera){.fov = GLM_PI_4f, .near = 0.1f, .half_size = {1, 1}},
                      .icon = "video", .group = "Rendering", .color = 0x62c584,
                      .help = "A point of view", .actions = camera_actions},
    [SCENE_PREFAB_INSTANCE] = {"prefab_instance",
                               ORR_FIELDS(ScenePrefabInstance, prefab_instance_fields),
                               .flags = INTERNAL, .icon = "package-variant-closed",
                               .group = "Scene"},
    [SCENE_PREFAB_PART] = {"prefab_part", ORR_FIELDS(ScenePrefabPart, prefab_part_fields),
                           .flags = INTERNAL},
    [SCENE_PREFAB_SOURCE] = {"prefab_source", ORR_FIELDS(ScenePrefabSource, prefab_source_fields),
                             .flags = INTERNAL},
    [SCENE_DOCUMENT] = {"document", ORR_FIELDS(SceneDocument, document_fields), .flags = FIXED,
                        .icon = "file-outline"},
    [SCENE_SCENE] = {"scene", .flags = FIXED, .icon = "earth", .actions = scene_actions},
    [SCENE_MODEL] = {"model", ORR_FIELDS(SceneModel, model_fields), .flags = FIXED,
                     .icon = "cube-unfolded", .actions = shared_actions},
    [SCENE_PRIMITIVE] = {"primitive", ORR_FIELDS(ScenePrimitive, primitive_fields),
                         .defaults = &(const ScenePrimitive){.topology = SCENE_TRIANGLES},
                         .flags = FIXED, .icon = "vector-triangle"},
    [SCENE_MATERIAL] = {"material", ORR_FIELDS(SceneMaterial, material_fields),
                        .defaults = &material_defaults, .flags = FIXED, .icon = "palette",
                        .actions = shared_actions},
    [SCENE_TEXTURE] = {"texture", ORR_FIELDS(SceneTexture, texture_fields), .flags = FIXED,
                       .icon = "texture", .actions = shared_actions},
    [SCENE_IMAGE] = {"image", ORR_FIELDS(SceneImage, image_fields), .flags = FIXED, .icon = "image",
                     .actions = shared_actions},
    [SCENE_SKIN] = {"skin", ORR_FIELDS(SceneSkin, skin_fields),
                    .flags = FIXED | ORR_COMPONENT_DEPENDENT, .icon = "bone",
                    .actions = skin_actions},
    [SCENE_CLIP] = {"clip", .flags = FIXED, .icon = "filmstrip", .actions = clip_actions},
    [SCENE_CHANNEL] = {"channel", ORR_FIELDS(SceneChannel, channel_fields),
                       .flags = FIXED | ORR_COMPONENT_DEPENDENT, .icon = "chart-line"},
};

void scene_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_NAME, &components[SCENE_NAME],
                      SCENE_COMPONENT_END - SCENE_NAME);
    scene_physics_register(registry);
    scene_audio_register(registry);
    scene_animator_register(registry);
    scene_materials_register(registry);
    scene_post_register(registry);
    scene_lighting_register(registry);
    scene_level_register(registry);
    scene_hud_register(registry);
}
