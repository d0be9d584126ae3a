/// The KHR_materials extensions that are a component each.
#include "gltf/material.h"

typedef struct Layer {
    const char *extension;
    OrrComponent component;
    size_t offset; ///< In GltfLayers.
    GltfNumber numbers[5];
    GltfMapSlot maps[4];
} Layer;

static const Layer layers[] = {
    {"KHR_materials_clearcoat",
     SCENE_CLEARCOAT,
     offsetof(GltfLayers, clearcoat),
     {{"clearcoatFactor", offsetof(SceneClearcoat, weight), 1, FRACTION},
      {"clearcoatRoughnessFactor", offsetof(SceneClearcoat, roughness), 1, FRACTION}},
     {{"clearcoatTexture", offsetof(SceneClearcoat, map)},
      {"clearcoatRoughnessTexture", offsetof(SceneClearcoat, roughness_map)},
      {"clearcoatNormalTexture",
       offsetof(SceneClearcoat, normal_map),
       {{"scale", offsetof(SceneClearcoat, normal_scale), 1, .absent = 1}}}}},
    {"KHR_materials_sheen",
     SCENE_SHEEN,
     offsetof(GltfLayers, sheen),
     {{"sheenColorFactor", offsetof(SceneSheen, color), 3, FRACTION},
      {"sheenRoughnessFactor", offsetof(SceneSheen, roughness), 1, FRACTION}},
     {{"sheenColorTexture", offsetof(SceneSheen, color_map)},
      {"sheenRoughnessTexture", offsetof(SceneSheen, roughness_map)}}},
    {"KHR_materials_specular",
     SCENE_SPECULAR,
     offsetof(GltfLayers, specular),
     {{"specularFactor", offsetof(SceneSpecular, weight), 1, .absent = 1, FRACTION},
      {"specularColorFactor", offsetof(SceneSpecular, color), 3, .absent = 1, NOT_NEGATIVE}},
     {{"specularTexture", offsetof(SceneSpecular, map)},
      {"specularColorTexture", offsetof(SceneSpecular, color_map)}}},
    {"KHR_materials_ior",
     SCENE_IOR,
     offsetof(GltfLayers, ior),
     {{"ior", offsetof(SceneIor, index), 1, .absent = SCENE_DEFAULT_IOR, NOT_NEGATIVE}}},
    {"KHR_materials_transmission",
     SCENE_TRANSMISSION,
     offsetof(GltfLayers, transmission),
     {{"transmissionFactor", offsetof(SceneTransmission, weight), 1, FRACTION}},
     {{"transmissionTexture", offsetof(SceneTransmission, map)}}},
    {"KHR_materials_volume",
     SCENE_VOLUME,
     offsetof(GltfLayers, volume),
     {{"thicknessFactor", offsetof(SceneVolume, thickness), 1, NOT_NEGATIVE},
      {"attenuationColor", offsetof(SceneVolume, color), 3, .absent = 1, FRACTION},
      {"attenuationDistance", offsetof(SceneVolume, distance), 1, NOT_NEGATIVE}},
     {{"thicknessTexture", offsetof(SceneVolume, thickness_map)}}},
    {"KHR_materials_dispersion",
     SCENE_DISPERSION,
     offsetof(GltfLayers, dispersion),
     {{"dispersion", offsetof(SceneDispersion, strength), 1, NOT_NEGATIVE}}},
    {"KHR_materials_anisotropy",
     SCENE_ANISOTROPY,
     offsetof(GltfLayers, anisotropy),
     {{"anisotropyStrength", offsetof(SceneAnisotropy, strength), 1, FRACTION},
      {"anisotropyRotation", offsetof(SceneAnisotropy, rotation), 1}},
     {{"anisotropyTexture", offsetof(SceneAnisotropy, map)}}},
    {"KHR_materials_iridescence",
     SCENE_IRIDESCENCE,
     offsetof(GltfLayers, iridescence),
     {{"iridescenceFactor", offsetof(SceneIridescence, weight), 1, FRACTION},
      {"iridescenceIor", offsetof(SceneIridescence, ior), 1, .absent = 1.3f, .min = 1,
       .max = FLT_MAX},
      {"iridescenceThicknessMinimum", offsetof(SceneIridescence, thinnest), 1, .absent = 100,
       NOT_NEGATIVE},
      {"iridescenceThicknessMaximum", offsetof(SceneIridescence, thickest), 1, .absent = 400,
       NOT_NEGATIVE}},
     {{"iridescenceTexture", offsetof(SceneIridescence, map)},
      {"iridescenceThicknessTexture", offsetof(SceneIridescence, thickness_map)}}},
    {"KHR_materials_diffuse_transmission",
     SCENE_DIFFUSE_TRANSMISSION,
     offsetof(GltfLayers, diffuse_transmission),
     {{"diffuseTransmissionFactor", offsetof(SceneDiffuseTransmission, weight), 1, FRACTION},
      {"diffuseTransmissionColorFactor", offsetof(SceneDiffuseTransmission, color), 3, .absent = 1,
       FRACTION}},
     {{"diffuseTransmissionTexture", offsetof(SceneDiffuseTransmission, map)},
      {"diffuseTransmissionColorTexture", offsetof(SceneDiffuseTransmission, color_map)}}},
};

bool gltf_layer_known(const char *extension) {
    for (size_t i = 0; i < ORR_COUNT(layers); i++) {
        if (strcmp(layers[i].extension, extension) == 0) {
            return true;
        }
    }
    return false;
}

/// The rest of a pointer, if it starts with that step. NULL otherwise, and for NULL.
static const char *past(const char *pointer, const char *step) {
    size_t length = strlen(step);
    bool starts = pointer && strncmp(pointer, step, length) == 0 && pointer[length] == '/';
    return starts ? pointer + length + 1 : NULL;
}

static const GltfNumber *find_number(const GltfNumber *table, const char *pointer) {
    for (const GltfNumber *number = table; pointer && number->path; number++) {
        if (strcmp(number->path, pointer) == 0) {
            return number;
        }
    }
    return NULL;
}

/// Within the layer's component, or SIZE_MAX.
static size_t find_offset(const Layer *layer, const char *pointer) {
    static const GltfNumber transform[] = {{"offset", offsetof(SceneMap, offset)},
                                           {"rotation", offsetof(SceneMap, rotation)},
                                           {"scale", offsetof(SceneMap, scale)},
                                           {0}};
    const GltfNumber *number = find_number(layer->numbers, pointer);
    for (const GltfMapSlot *map = layer->maps; !number && map->path; map++) {
        const char *rest = past(pointer, map->path);
        number = find_number(transform, past(rest, "extensions/KHR_texture_transform"));
        if (number) {
            return map->offset + number->offset;
        }
        number = find_number(map->numbers, rest);
    }
    return number ? number->offset : SIZE_MAX;
}

OrrName gltf_layer_field(const OrrRegistry *registry, const char *pointer) {
    for (const Layer *layer = layers; layer < layers + ORR_COUNT(layers); layer++) {
        size_t offset = find_offset(layer, past(past(pointer, "extensions"), layer->extension));
        const OrrComponentDesc *desc = orr_registry_get(registry, layer->component);
        for (uint32_t i = 0; i < desc->field_count; i++) {
            if (desc->fields[i].offset == offset) {
                Arena arena = {0};
                OrrName name =
                    orr_name(base_arena_format(&arena, "%s.%s", desc->name, desc->fields[i].name));
                base_arena_free(&arena);
                return name;
            }
        }
    }
    return 0;
}

const char *gltf_layer_pointer(Arena *arena, const OrrRegistry *registry, OrrName field) {
    for (const Layer *layer = layers; layer < layers + ORR_COUNT(layers); layer++) {
        for (const GltfNumber *number = layer->numbers; number->path; number++) {
            const char *pointer =
                base_arena_format(arena, "extensions/%s/%s", layer->extension, number->path);
            if (gltf_layer_field(registry, pointer) == field) {
                return pointer;
            }
        }
    }
    return NULL;
}

static void read_layers(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    const JsonValue *extensions = base_json_get(json, "extensions");
    for (const Layer *layer = layers; layer < layers + ORR_COUNT(layers); layer++) {
        const JsonValue *own = base_json_get(extensions, layer->extension);
        if (base_json_is(own, JSON_OBJECT)) {
            void *value = (char *)&values->layers + layer->offset;
            gltf_add(reader, values, layer->component, value);
            gltf_read_numbers(reader, own, layer->numbers, value);
            gltf_read_maps(reader, own, layer->maps, value);
        } else if (own) {
            gltf_warn(reader, "%s should be an object", layer->extension);
        }
    }
}

static void write_layers(GltfWriter *writer, const GltfObject *object) {
    for (const Layer *layer = layers; layer < layers + ORR_COUNT(layers); layer++) {
        const void *value = gltf_get(writer, object, layer->component);
        const char *path = base_arena_format(writer->arena, "extensions/%s", layer->extension);
        if (value) {
            JsonValue *own = base_json_ensure(writer->arena, object->json, path, JSON_OBJECT);
            gltf_put_numbers(writer, own, layer->numbers, value);
            gltf_put_maps(writer, own, layer->maps, value);
        } else if (base_json_is(base_json_find(object->json, path), JSON_OBJECT)) {
            base_json_remove(object->json, path);
        }
    }
}

const GltfCodec gltf_layers_codec = {NULL, GLTF_MATERIAL, read_layers, write_layers};
