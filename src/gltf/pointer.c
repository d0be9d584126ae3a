/// KHR_animation_pointer: which field a channel's JSON pointer stands for. The JSON itself is
/// saved as it came.
#include "gltf/codec.h"

#include <stdlib.h>
#include <string.h>

typedef struct Alias {
    const char *path, *field;
} Alias;

typedef struct Family {
    const char *prefix;
    GltfKind kind;
    const Alias *aliases;
} Family;

static const Alias node_aliases[] = {
    {"translation", "transform.translation"},
    {"rotation", "transform.rotation"},
    {"scale", "transform.scale"},
    {"weights", "mesh.weights"},
    {"extensions/KHR_node_visibility/visible", "visibility.visible"},
    {0},
};

// clang-format off
#define MAP_ALIASES(path, map)                                                                     \
    {path "/extensions/KHR_texture_transform/offset", "material." map ".offset"},                  \
    {path "/extensions/KHR_texture_transform/rotation", "material." map ".rotation"},              \
    {path "/extensions/KHR_texture_transform/scale", "material." map ".scale"}
// clang-format on

static const Alias material_aliases[] = {
    {"pbrMetallicRoughness/baseColorFactor", "material.base_color"},
    {"pbrMetallicRoughness/metallicFactor", "material.metallic"},
    {"pbrMetallicRoughness/roughnessFactor", "material.roughness"},
    {"emissiveFactor", "material.emissive"},
    {"extensions/KHR_materials_emissive_strength/emissiveStrength", "material.emissive_strength"},
    {"normalTexture/scale", "material.normal_scale"},
    {"occlusionTexture/strength", "material.occlusion_strength"},
    {"alphaCutoff", "material.alpha_cutoff"},
    MAP_ALIASES("pbrMetallicRoughness/baseColorTexture", "base_color_map"),
    MAP_ALIASES("pbrMetallicRoughness/metallicRoughnessTexture", "metallic_roughness_map"),
    MAP_ALIASES("normalTexture", "normal_map"),
    MAP_ALIASES("occlusionTexture", "occlusion_map"),
    MAP_ALIASES("emissiveTexture", "emissive_map"),
    {0},
};

static const Alias light_aliases[] = {
    {"color", "light.color"},
    {"intensity", "light.intensity"},
    {"range", "light.range"},
    {"spot/innerConeAngle", "light.inner_angle"},
    {"spot/outerConeAngle", "light.outer_angle"},
    {0},
};

static const Alias camera_aliases[] = {
    {"perspective/yfov", "camera.fov"},
    {"perspective/aspectRatio", "camera.aspect"},
    {"perspective/znear", "camera.near"},
    {"perspective/zfar", "camera.far"},
    {"orthographic/znear", "camera.near"},
    {"orthographic/zfar", "camera.far"},
    {0},
};

static const Family families[] = {
    {"/nodes/", GLTF_NODE, node_aliases},
    {"/materials/", GLTF_MATERIAL, material_aliases},
    {"/extensions/KHR_lights_punctual/lights/", GLTF_LIGHT, light_aliases},
    {"/cameras/", GLTF_CAMERA, camera_aliases},
};

/// A light or camera lives on the nodes that use it, of which this is the first.
static OrrEntity find_object(const GltfReader *reader, GltfKind kind, size_t index) {
    if (kind <= GLTF_NODE) {
        const EntityArray *entities = &reader->entities[kind];
        return index < entities->count ? entities->items[index] : ORR_NO_ENTITY;
    }
    const Map *users = reader->shared ? &reader->shared[kind] : &reader->file->shared[kind];
    OrrEntity first = ORR_NO_ENTITY;
    for (size_t i = 0; i < users->capacity; i++) {
        OrrEntity user = world_key_entity(users->entries[i].key);
        if (user.index && users->entries[i].value == index &&
            (!first.index || user.index < first.index)) {
            first = user;
        }
    }
    return first;
}

static OrrName find_field(const GltfReader *reader, const Family *family, const char *path) {
    for (const Alias *alias = family->aliases; alias->path; alias++) {
        if (strcmp(path, alias->path) == 0) {
            return orr_name(alias->field);
        }
    }
    return family->kind == GLTF_MATERIAL ? gltf_layer_field(reader->registry, path) : 0;
}

void gltf_read_pointer(GltfReader *reader, const char *text, GltfValues *values) {
    for (const Family *family = families; family < families + ORR_COUNT(families); family++) {
        size_t length = strlen(family->prefix);
        if (strncmp(text, family->prefix, length) != 0) {
            continue;
        }
        char *path;
        size_t index = strtoul(text + length, &path, 10);
        OrrName field =
            path > text + length && *path == '/' ? find_field(reader, family, path + 1) : 0;
        if (field) {
            gltf_add(reader, values, SCENE_POINTER, &values->pointer);
            values->pointer.target = find_object(reader, family->kind, index);
            values->pointer.field = field;
        }
    }
}
