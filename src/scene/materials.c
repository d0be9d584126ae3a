#include "scene/materials.h"

#include "scene/library.h"
#include "scene/schema.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `map` is a member's name.
#define UNSCALED(map) .map.scale = {1, 1}
// NOLINTEND(bugprone-macro-parentheses)

static const OrrField clearcoat_fields[] = {
    ORR_FIELD(SceneClearcoat, weight, ORR_F32, FRACTION),
    ORR_FIELD(SceneClearcoat, roughness, ORR_F32, FRACTION),
    ORR_FIELD(SceneClearcoat, normal_scale, ORR_F32, .help = "How strong its normal map is"),
    MAP_FIELDS(SceneClearcoat, map, "R is the weight"),
    MAP_FIELDS(SceneClearcoat, roughness_map, "G is roughness"),
    MAP_FIELDS(SceneClearcoat, normal_map, "RGB is a direction. Without it the coat is smooth"),
};

static const OrrField sheen_fields[] = {
    ORR_FIELD(SceneSheen, color, ORR_VEC3, COLOR),
    ORR_FIELD(SceneSheen, roughness, ORR_F32, FRACTION, .help = "Low keeps it to the outline"),
    MAP_FIELDS(SceneSheen, color_map, "RGB is colour"),
    MAP_FIELDS(SceneSheen, roughness_map, "A is roughness"),
};

static const OrrField specular_fields[] = {
    ORR_FIELD(SceneSpecular, weight, ORR_F32, FRACTION, .help = "0 leaves no reflection at all"),
    ORR_FIELD(SceneSpecular, color, ORR_VEC3, NOT_NEGATIVE, .hint = ORR_HINT_COLOR,
              .help = "Of the reflection, seen head on"),
    MAP_FIELDS(SceneSpecular, map, "A is the weight"),
    MAP_FIELDS(SceneSpecular, color_map, "RGB is colour"),
};

static const OrrField ior_fields[] = {
    ORR_FIELD(SceneIor, index, ORR_F32, .min = 1, .max = FLT_MAX,
              .help = "Water is 1.33, glass 1.5 and diamond 2.42"),
};

static const OrrField transmission_fields[] = {
    ORR_FIELD(SceneTransmission, weight, ORR_F32, FRACTION,
              .help = "The share of the unreflected light that passes through"),
    MAP_FIELDS(SceneTransmission, map, "R is the weight"),
};

static const OrrField volume_fields[] = {
    ORR_FIELD(SceneVolume, thickness, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .help = "How far light travels inside, before the node's scale"),
    ORR_FIELD(SceneVolume, color, ORR_VEC3, COLOR,
              .help = "What white light has become after the distance"),
    ORR_FIELD(SceneVolume, distance, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .help = "Zero absorbs nothing"),
    MAP_FIELDS(SceneVolume, thickness_map, "G is thickness"),
};

static const OrrField dispersion_fields[] = {
    ORR_FIELD(SceneDispersion, strength, ORR_F32, NOT_NEGATIVE,
              .help = "20 over the Abbe number: 0.33 for crown glass, and 0.63 for polycarbonate"),
};

static const OrrField anisotropy_fields[] = {
    ORR_FIELD(SceneAnisotropy, strength, ORR_F32, FRACTION),
    ORR_FIELD(SceneAnisotropy, rotation, ORR_F32, .hint = ORR_HINT_ANGLE,
              .help = "From the tangent to the direction that highlights stretch in"),
    MAP_FIELDS(SceneAnisotropy, map, "RG is a direction, and B is strength"),
};

static const OrrField iridescence_fields[] = {
    ORR_FIELD(SceneIridescence, weight, ORR_F32, FRACTION),
    ORR_FIELD(SceneIridescence, ior, ORR_F32, .min = 1, .max = FLT_MAX,
              .help = "The film's index of refraction"),
    ORR_FIELD(SceneIridescence, thinnest, ORR_F32, NOT_NEGATIVE, .unit = "nm",
              .help = "Where the thickness map is black"),
    ORR_FIELD(SceneIridescence, thickest, ORR_F32, NOT_NEGATIVE, .unit = "nm",
              .help = "Where the thickness map is white, or everywhere without one"),
    MAP_FIELDS(SceneIridescence, map, "R is the weight"),
    MAP_FIELDS(SceneIridescence, thickness_map, "G is thickness"),
};

static const OrrField diffuse_transmission_fields[] = {
    ORR_FIELD(SceneDiffuseTransmission, weight, ORR_F32, FRACTION,
              .help = "The share of the scattered light that leaves on the far side"),
    ORR_FIELD(SceneDiffuseTransmission, color, ORR_VEC3, COLOR),
    MAP_FIELDS(SceneDiffuseTransmission, map, "A is the weight"),
    MAP_FIELDS(SceneDiffuseTransmission, color_map, "RGB is colour"),
};

static const OrrField parallax_fields[] = {
    ORR_FIELD(SceneParallax, depth, ORR_F32, NOT_NEGATIVE, .unit = "m",
              .help = "How far black lies below the surface"),
    MAP_FIELDS(SceneParallax, height_map, "R is height, and white is the surface"),
};

static const OrrField phong_fields[] = {
    ORR_FIELD(ScenePhong, specular, ORR_VEC3, COLOR, .help = "Of highlights. Black has none"),
    ORR_FIELD(ScenePhong, shininess, ORR_F32, .min = 1, .max = 4096,
              .help = "Higher gives smaller highlights"),
};

#define SHADER_TEXTURE(number)                                                                     \
    {                                                                                              \
        "texture_" #number, ORR_ENTITY, offsetof(SceneShader, textures[number]),                   \
            sizeof(OrrEntity), .refers_to = "texture"                                              \
    }

static const OrrField shader_fields[] = {
    ORR_FIELD(SceneShader, file, ORR_NAME, .refers_to = ".glsl",
              .help = "A .glsl file, from the project's root"),
    ORR_FIELD(SceneShader, parameters, ORR_TEXT, .hint = ORR_HINT_JSON,
              .help = "Values for its uniforms, by name"),
    SHADER_TEXTURE(0),
    SHADER_TEXTURE(1),
    SHADER_TEXTURE(2),
    SHADER_TEXTURE(3),
};

static const OrrField variants_fields[] = {
    ORR_FIELD(SceneVariants, names, ORR_NAME, .list = true),
    ORR_FIELD(SceneVariants, materials, ORR_ENTITY, .list = true, .refers_to = "material",
              .help = "One for each name"),
};

static const OrrField variant_fields[] = {
    ORR_FIELD(SceneVariant, name, ORR_NAME, .help = "Empty shows each primitive's own material"),
};

static const OrrField tint_fields[] = {
    ORR_FIELD(SceneTint, color, ORR_VEC3, COLOR),
    ORR_FIELD(SceneTint, elements, ORR_VEC3, .list = true, COLOR,
              .help = "A further colour for each element of the node's instancing"),
};

static const OrrField decal_fields[] = {
    ORR_FIELD(SceneDecal, material, ORR_ENTITY, .refers_to = "material",
              .help = "Its alpha gives the decal's shape"),
    ORR_FIELD(SceneDecal, size, ORR_VEC3, NOT_NEGATIVE, .unit = "m",
              .help = "Of the box that it shows in. The picture lies across X and Z"),
    ORR_FIELD(SceneDecal, opacity, ORR_F32, FRACTION),
    ORR_FIELD(SceneDecal, steepest, ORR_F32, .min = 0, .max = 3.1415926f, .hint = ORR_HINT_ANGLE,
              .help = "Surfaces that turn further than this from its +Y don't take it"),
    ORR_FIELD(SceneDecal, order, ORR_I32, .help = "Higher lies on top"),
};

static const OrrComponentDesc components[] = {
    {"clearcoat", ORR_FIELDS(SceneClearcoat, clearcoat_fields),
     .defaults = &(const SceneClearcoat){.weight = 1,
                                         .normal_scale = 1,
                                         UNSCALED(map),
                                         UNSCALED(roughness_map),
                                         UNSCALED(normal_map)},
     .icon = "layers", .group = "Rendering", .help = "A clear varnish, as on a car"},
    {"sheen", ORR_FIELDS(SceneSheen, sheen_fields),
     .defaults = &(const SceneSheen){{1, 1, 1}, 0.5f, UNSCALED(color_map), UNSCALED(roughness_map)},
     .icon = "tshirt-crew", .group = "Rendering", .help = "The soft glow of cloth at its edges"},
    {"specular", ORR_FIELDS(SceneSpecular, specular_fields),
     .defaults = &(const SceneSpecular){1, {1, 1, 1}, UNSCALED(map), UNSCALED(color_map)},
     .icon = "white-balance-sunny", .group = "Rendering",
     .help = "The strength and colour of a non-metal's reflection"},
    {"ior", ORR_FIELDS(SceneIor, ior_fields), .defaults = &(const SceneIor){SCENE_DEFAULT_IOR},
     .icon = "diamond", .group = "Rendering",
     .help = "The index of refraction: how much light reflects and bends"},
    {"transmission", ORR_FIELDS(SceneTransmission, transmission_fields),
     .defaults = &(const SceneTransmission){1, UNSCALED(map)}, .icon = "glass-tulip",
     .group = "Rendering", .help = "Shows what is behind, as glass does"},
    {"volume", ORR_FIELDS(SceneVolume, volume_fields),
     .defaults = &(const SceneVolume){0.5f, {1, 1, 1}, 1, UNSCALED(thickness_map)},
     .icon = "cup-water", .group = "Rendering",
     .help = "An inside, which bends and colours transmitted light"},
    {"dispersion", ORR_FIELDS(SceneDispersion, dispersion_fields),
     .defaults = &(const SceneDispersion){0.33f}, .icon = "looks", .group = "Rendering",
     .help = "Splits the light in a volume into colours"},
    {"anisotropy", ORR_FIELDS(SceneAnisotropy, anisotropy_fields),
     .defaults = &(const SceneAnisotropy){0.5f, UNSCALED(map)}, .icon = "brush",
     .group = "Rendering", .help = "Stretched highlights, as on brushed metal"},
    {"iridescence", ORR_FIELDS(SceneIridescence, iridescence_fields),
     .defaults =
         &(const SceneIridescence){1, 1.3f, 100, 400, UNSCALED(map), UNSCALED(thickness_map)},
     .icon = "chart-bubble", .group = "Rendering",
     .help = "The colours of a thin film, as on soap or oil"},
    {"diffuse_transmission", ORR_FIELDS(SceneDiffuseTransmission, diffuse_transmission_fields),
     .defaults =
         &(const SceneDiffuseTransmission){0.5f, {1, 1, 1}, UNSCALED(map), UNSCALED(color_map)},
     .icon = "leaf", .group = "Rendering",
     .help = "Glows when lit from behind, as leaves and paper do"},
    {"parallax", ORR_FIELDS(SceneParallax, parallax_fields),
     .defaults = &(const SceneParallax){0.03f, UNSCALED(height_map)}, .icon = "terrain",
     .group = "Rendering", .help = "Depth from a height map"},
    {"phong", ORR_FIELDS(ScenePhong, phong_fields),
     .defaults = &(const ScenePhong){{0.04f, 0.04f, 0.04f}, 64},
     .icon = "checkbox-blank-circle-outline", .group = "Rendering",
     .help = "Blinn-Phong highlights, in place of metal and roughness"},
    {"shader", ORR_FIELDS(SceneShader, shader_fields), .icon = "code-braces", .group = "Rendering",
     .help = "Your own GLSL surface function"},
    {"variants", ORR_FIELDS(SceneVariants, variants_fields), .icon = "swap-horizontal",
     .group = "Rendering", .help = "The materials that it wears in each variant"},
    {"variant", ORR_FIELDS(SceneVariant, variant_fields), .icon = "swap-horizontal",
     .group = "Rendering", .help = "The material variant that the scene shows"},
    {"tint", ORR_FIELDS(SceneTint, tint_fields), .defaults = &(const SceneTint){{1, 1, 1}},
     .icon = "format-color-fill", .group = "Rendering",
     .help = "Multiplies the base colour of this node's mesh"},
    {"decal", ORR_FIELDS(SceneDecal, decal_fields),
     .defaults = &(const SceneDecal){.size = {1, 1, 1}, .opacity = 1, .steepest = 1.3089969f},
     .icon = "sticker", .group = "Rendering",
     .help = "Projects a material down onto what is inside its box"},
};

void scene_materials_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_FIRST_LAYER, components, ORR_COUNT(components));
}

OrrComponent scene_materials_host(OrrComponent component) {
    return scene_is_material_layer(component) ? SCENE_MATERIAL
           : component == SCENE_VARIANTS      ? SCENE_PRIMITIVE
           : component == SCENE_VARIANT       ? SCENE_SCENE
                                              : 0;
}

size_t scene_variants_count(const SceneVariants *variants) {
    return variants ? BASE_MIN(orr_blob_size(variants->names) / sizeof(OrrName),
                               orr_blob_size(variants->materials) / sizeof(OrrEntity))
                    : 0;
}

OrrName scene_active_variant(const OrrWorld *world) {
    const SceneVariant *variant = orr_entity_get(world, scene_active(world), SCENE_VARIANT);
    return variant ? variant->name : 0;
}

OrrEntity scene_primitive_material(const OrrWorld *world, OrrEntity primitive, OrrName variant) {
    const SceneVariants *variants = orr_entity_get(world, primitive, SCENE_VARIANTS);
    for (size_t i = 0; variant && i < scene_variants_count(variants); i++) {
        OrrEntity material = ((const OrrEntity *)orr_blob_data(variants->materials))[i];
        if (((const OrrName *)orr_blob_data(variants->names))[i] == variant &&
            orr_entity_alive(world, material)) {
            return material;
        }
    }
    const ScenePrimitive *own = orr_entity_get(world, primitive, SCENE_PRIMITIVE);
    return own ? own->material : ORR_NO_ENTITY;
}
