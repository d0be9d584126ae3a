/// Phong and its many extensions, as the nearest metallic-roughness material.
#include "base/math.h"
#include "importer/state.h"

#include <assimp/material.h>

static float number_of(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, float fallback) {
    float value;
    bool found =
        aiGetMaterialFloatArray(material, key, type, index, &value, NULL) == aiReturn_SUCCESS;
    return found && isfinite(value) ? value : fallback;
}

static float fraction(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static void set_fraction(Importer *importer, JsonValue *object, const char *key, float value) {
    base_json_set(importer->arena, object, key,
                  base_json_new_float(importer->arena, fraction(value)));
}

static const char *file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\", name[-1])) {
        name--;
    }
    return name;
}

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    const struct aiTexture *alike = NULL;
    for (uint32_t i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        if (strcmp(texture->mFilename.data, name) == 0) {
            return texture;
        }
        alike = strcmp(file_name(texture->mFilename.data), file_name(name)) == 0 ? texture : alike;
    }
    return alike;
}

static void embed(Importer *importer, JsonValue *map, const struct aiTexture *texture) {
    const uint64_t *known = base_map_find(&importer->embedded_offsets, (uintptr_t)texture);
    size_t offset = known ? *known : importer->embedded.size;
    if (!known) { // With no height, it is a file of mWidth bytes.
        base_map_put(&importer->embedded_offsets, (uintptr_t)texture, offset);
        base_buffer_append(&importer->embedded, texture->pcData, texture->mWidth);
    }
    importer_set_integer(importer, map, "offset", offset);
    importer_set_integer(importer, map, "size", texture->mWidth);
}

/// V runs the other way in glTF, which moves the corner that a scale starts from.
static void write_uv_transform(Importer *importer, JsonValue *map,
                               const struct aiMaterial *material, enum aiTextureType type) {
    struct aiUVTransform change = {.mScaling = {1, 1}};
    unsigned count = sizeof change / sizeof(float);
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&change, &count);
    float scale[2] = {change.mScaling.x, change.mScaling.y};
    float offset[2] = {change.mTranslation.x, 1 - change.mScaling.y - change.mTranslation.y};
    if (isfinite(scale[0] + scale[1] + offset[0] + offset[1]) &&
        (scale[0] != 1 || scale[1] != 1 || offset[0] != 0 || offset[1] != 0)) {
        JsonValue *json = base_json_ensure(importer->arena, map,
                                           "info/extensions/KHR_texture_transform", JSON_OBJECT);
        importer_set_floats(importer, json, "offset", offset, 2);
        importer_set_floats(importer, json, "scale", scale, 2);
    }
}

static void write_map(Importer *importer, JsonValue *json, const struct aiMaterial *material,
                      const char *path, enum aiTextureType type) {
    Arena *arena = importer->arena;
    struct aiString name;
    if (base_json_find(json, path) ||
        aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &name) != aiReturn_SUCCESS ||
        !name.length) {
        return;
    }
    JsonValue *map = base_json_ensure(arena, json, path, JSON_OBJECT);
    importer_set_text(importer, map, "name", name.data);
    const struct aiTexture *texture = find_embedded(importer->scene, name.data);
    if (texture && texture->mWidth && !texture->mHeight) {
        embed(importer, map, texture);
    }
    if (number_of(material, AI_MATKEY_MAPPINGMODE_U(type, 0), 0) == aiTextureMapMode_Clamp) {
        base_json_set(arena, map, "clamp", base_json_new_bool(arena, true));
    }
    if (number_of(material, AI_MATKEY_UVWSRC(type, 0), 0) == 1) {
        importer_set_integer(importer, base_json_ensure(arena, map, "info", JSON_OBJECT),
                             "texCoord", 1);
    }
    write_uv_transform(importer, map, material, type);
}

static void write_maps(Importer *importer, JsonValue *json, const struct aiMaterial *material) {
    static const struct {
        const char *path;
        enum aiTextureType type;
    } maps[] = {
        {"maps/color", aiTextureType_BASE_COLOR},
        {"maps/color", aiTextureType_DIFFUSE},
        {"maps/opacity", aiTextureType_OPACITY},
        {"maps/roughness", aiTextureType_DIFFUSE_ROUGHNESS},
        {"maps/metallic", aiTextureType_METALNESS},
        {"maps/normal", aiTextureType_NORMAL_CAMERA},
        {"maps/normal", aiTextureType_NORMALS},
        {"maps/bump", aiTextureType_HEIGHT},
        {"maps/emissive", aiTextureType_EMISSION_COLOR},
        {"maps/emissive", aiTextureType_EMISSIVE},
        {"maps/occlusion", aiTextureType_AMBIENT_OCCLUSION},
    };
    for (size_t i = 0; i < ORR_COUNT(maps); i++) {
        write_map(importer, json, material, maps[i].path, maps[i].type);
    }
    if (importer->is_from_blender) {
        write_map(importer, json, material, "maps/roughness", aiTextureType_SHININESS);
        write_map(importer, json, material, "maps/metallic", aiTextureType_REFLECTION);
    }
}

static void write_color(Importer *importer, JsonValue *json, const struct aiMesh *mesh) {
    const struct aiMaterial *material = importer->scene->mMaterials[mesh->mMaterialIndex];
    struct aiColor4D color = {0.8f, 0.8f, 0.8f, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialColor(material, AI_MATKEY_BASE_COLOR, &color);
    // Assimp's stand-in for a colour that the file doesn't give would dim the vertices' own.
    if (mesh->mColors[0] && color.r == 0.6f && color.g == 0.6f && color.b == 0.6f) {
        color = (struct aiColor4D){1, 1, 1};
    }
    // Exporters disagree about which way opacity runs, and nobody means a mesh to be invisible.
    float opacity = fraction(number_of(material, AI_MATKEY_OPACITY, 1));
    opacity = opacity > 0 ? opacity : 1;
    float factor[4] = {fraction(color.r), fraction(color.g), fraction(color.b), opacity};
    importer_set_floats(importer, base_json_get(json, "pbrMetallicRoughness"), "baseColorFactor",
                        factor, 4);
    if (opacity < 1) {
        importer_set_text(importer, json, "alphaMode", "BLEND");
    }
}

static void write_surface(Importer *importer, JsonValue *json, const struct aiMaterial *material) {
    JsonValue *pbr = base_json_ensure(importer->arena, json, "pbrMetallicRoughness", JSON_OBJECT);
    bool is_fbx = importer->request->is_fbx;
    float shininess = fmaxf(number_of(material, AI_MATKEY_SHININESS, 0), 0);
    float roughness = 1 - sqrtf(shininess / (is_fbx ? 100 : 1000));
    set_fraction(importer, pbr, "roughnessFactor",
                 number_of(material, AI_MATKEY_ROUGHNESS_FACTOR, roughness));
    float metallic =
        is_fbx && importer->is_from_blender ? number_of(material, AI_MATKEY_REFLECTIVITY, 0) : 0;
    set_fraction(importer, pbr, "metallicFactor",
                 number_of(material, AI_MATKEY_METALLIC_FACTOR, metallic));

    struct aiColor4D glow = {0};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    float emissive[3] = {fraction(glow.r), fraction(glow.g), fraction(glow.b)};
    if (!glm_vec3_eq(emissive, 0)) {
        importer_set_floats(importer, json, "emissiveFactor", emissive, 3);
    }
}

uint32_t importer_material(Importer *importer, const struct aiMesh *mesh) {
    const struct aiMaterial *material = importer->scene->mMaterials[mesh->mMaterialIndex];
    const uint64_t *known = base_map_find(&importer->materials, (uintptr_t)material);
    if (known) {
        return (uint32_t)*known;
    }
    uint32_t index = (uint32_t)importer->materials.count;
    base_map_put(&importer->materials, (uintptr_t)material, index);
    JsonValue *json = importer_add(importer, importer->root, "materials");
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    importer_set_text(importer, json, "name", name.data);
    write_surface(importer, json, material);
    write_color(importer, json, mesh);
    write_maps(importer, json, material);
    return index;
}
