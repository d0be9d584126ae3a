/// Materials, with KHR_texture_transform on their maps.
#include "gltf/material.h"

#define PBR "pbrMetallicRoughness/"
#define TRANSFORM "extensions/KHR_texture_transform/"
#define UNLIT "extensions/KHR_materials_unlit"

static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};

static const GltfNumber material_numbers[] = {
    {PBR "baseColorFactor", offsetof(SceneMaterial, base_color), 4, .absent = 1, FRACTION},
    {PBR "metallicFactor", offsetof(SceneMaterial, metallic), 1, .absent = 1, FRACTION},
    {PBR "roughnessFactor", offsetof(SceneMaterial, roughness), 1, .absent = 1, FRACTION},
    {"emissiveFactor", offsetof(SceneMaterial, emissive), 3, .absent = 0, FRACTION},
    {"alphaCutoff", offsetof(SceneMaterial, alpha_cutoff), 1, .absent = 0.5f, NOT_NEGATIVE},
    {0},
};

static const GltfNumber transform_numbers[] = {
    {TRANSFORM "offset", offsetof(SceneMap, offset), 2, .absent = 0},
    {TRANSFORM "rotation", offsetof(SceneMap, rotation), 1, .absent = 0},
    {TRANSFORM "scale", offsetof(SceneMap, scale), 2, .absent = 1},
    {0},
};

static const GltfMapSlot slots[] = {
    {PBR "baseColorTexture", offsetof(SceneMaterial, base_color_map)},
    {PBR "metallicRoughnessTexture", offsetof(SceneMaterial, metallic_roughness_map)},
    {"normalTexture",
     offsetof(SceneMaterial, normal_map),
     {{"scale", offsetof(SceneMaterial, normal_scale), 1, .absent = 1}}},
    {"occlusionTexture",
     offsetof(SceneMaterial, occlusion_map),
     {{"strength", offsetof(SceneMaterial, occlusion_strength), 1, .absent = 1, FRACTION}}},
    {"emissiveTexture", offsetof(SceneMaterial, emissive_map)},
    {0},
};

static const char *uv_set_path(const JsonValue *info) {
    return base_json_find(info, TRANSFORM "texCoord") ? TRANSFORM "texCoord" : "texCoord";
}

static uint32_t read_uv_set(const JsonValue *info) {
    uint32_t set = gltf_index(base_json_find(info, uv_set_path(info)));
    return set == GLTF_NONE ? 0 : set;
}

void gltf_read_maps(GltfReader *reader, const JsonValue *json, const GltfMapSlot *table,
                    void *value) {
    for (const GltfMapSlot *slot = table; slot->path; slot++) {
        const JsonValue *info = base_json_find(json, slot->path);
        SceneMap *map = (SceneMap *)((char *)value + slot->offset);
        map->texture = gltf_read_entity(reader, base_json_get(info, "index"), GLTF_TEXTURE);
        map->uv_set = read_uv_set(info);
        if (map->uv_set > 1) {
            gltf_warn(reader, "%s uses TEXCOORD_%u, but only two sets are drawn", slot->path,
                      map->uv_set);
        }
        gltf_read_numbers(reader, info, transform_numbers, map);
        gltf_read_numbers(reader, info, slot->numbers, value);
    }
}

static void read_material(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    SceneMaterial *material = &values->material;
    gltf_add(reader, values, SCENE_MATERIAL, material);
    gltf_read_numbers(reader, json, material_numbers, material);
    material->alpha_mode = gltf_read_option(reader, base_json_get(json, "alphaMode"), alpha_modes);
    material->double_sided = base_json_bool(base_json_get(json, "doubleSided"), false);
    gltf_read_maps(reader, json, slots, material);
}

static void write_map(GltfWriter *writer, JsonValue *json, const GltfMapSlot *slot,
                      const void *value) {
    const SceneMap *map = (const SceneMap *)((const char *)value + slot->offset);
    uint32_t texture = gltf_index_of(writer, GLTF_TEXTURE, map->texture);
    if (texture == GLTF_NONE) {
        if (gltf_index(base_json_get(base_json_find(json, slot->path), "index")) != GLTF_NONE) {
            base_json_remove(json, slot->path);
        }
        return;
    }
    JsonValue *info = base_json_ensure(writer->arena, json, slot->path, JSON_OBJECT);
    gltf_put_index(writer, info, "index", texture);
    if (read_uv_set(info) != map->uv_set) {
        gltf_put_index(writer, info, uv_set_path(info), map->uv_set);
    }
    gltf_put_numbers(writer, info, transform_numbers, map);
    gltf_put_numbers(writer, info, slot->numbers, value);
}

void gltf_put_maps(GltfWriter *writer, JsonValue *json, const GltfMapSlot *table,
                   const void *value) {
    for (const GltfMapSlot *slot = table; slot->path; slot++) {
        write_map(writer, json, slot, value);
    }
}

static void write_material(GltfWriter *writer, const GltfObject *object) {
    const SceneMaterial *material = gltf_get(writer, object, SCENE_MATERIAL);
    gltf_put_numbers(writer, object->json, material_numbers, material);
    gltf_put_option(writer, object->json, "alphaMode", alpha_modes, material->alpha_mode);
    gltf_put_bool(writer, object->json, "doubleSided", material->double_sided, false);
    gltf_put_maps(writer, object->json, slots, material);
}

const GltfCodec gltf_material_codec = {NULL, GLTF_MATERIAL, read_material, write_material};

static void read_unlit(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    (void)reader;
    values->material.unlit = json->type == JSON_OBJECT;
}

static void write_unlit(GltfWriter *writer, const GltfObject *object) {
    const SceneMaterial *material = gltf_get(writer, object, SCENE_MATERIAL);
    if (material->unlit) {
        base_json_ensure(writer->arena, object->json, UNLIT, JSON_OBJECT);
    } else {
        base_json_remove(object->json, UNLIT);
    }
}

const GltfCodec gltf_unlit_codec = {"KHR_materials_unlit", GLTF_MATERIAL, read_unlit, write_unlit};

#define STRENGTH(path)                                                                             \
    { path, offsetof(SceneMaterial, emissive_strength), 1, .absent = 1, NOT_NEGATIVE }

static void read_strength(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    static const GltfNumber numbers[2] = {STRENGTH("emissiveStrength")};
    gltf_read_numbers(reader, json, numbers, &values->material);
}

static void write_strength(GltfWriter *writer, const GltfObject *object) {
    static const GltfNumber numbers[2] = {
        STRENGTH("extensions/KHR_materials_emissive_strength/emissiveStrength")};
    gltf_put_numbers(writer, object->json, numbers, gltf_get(writer, object, SCENE_MATERIAL));
}

const GltfCodec gltf_emissive_strength_codec = {"KHR_materials_emissive_strength", GLTF_MATERIAL,
                                                read_strength, write_strength};
