/// KHR_animation_pointer: which field a channel's JSON pointer stands for, and the reverse. A
/// pointer that a file came with is saved as it came.
#include "gltf/codec.h"

#include <stdio.h>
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

static const Alias no_aliases[] = {{0}};

/// Under any object. The component and its field follow.
static const char components_path[] = "/extensions/" GLTF_COMPONENTS "/";

static const Family families[] = {
    {"/nodes/", GLTF_NODE, node_aliases},
    {"/materials/", GLTF_MATERIAL, material_aliases},
    {"/extensions/KHR_lights_punctual/lights/", GLTF_LIGHT, light_aliases},
    {"/cameras/", GLTF_CAMERA, camera_aliases},
    {"/scenes/", GLTF_SCENE, no_aliases},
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

/// `path` is what follows the object's index. Zero if it names no field.
static OrrName read_field(const GltfReader *reader, const Family *family, const char *path) {
    for (const Alias *alias = family->aliases; alias->path; alias++) {
        if (*path == '/' && strcmp(path + 1, alias->path) == 0) {
            return orr_name(alias->field);
        }
    }
    size_t length = strlen(components_path);
    const char *slash =
        strncmp(path, components_path, length) == 0 ? strchr(path + length, '/') : NULL;
    if (!slash) {
        return family->kind == GLTF_MATERIAL && *path == '/'
                   ? gltf_layer_field(reader->registry, path + 1)
                   : 0;
    }
    char field[256];
    snprintf(field, sizeof field, "%.*s.%s", (int)(slash - path - length), path + length,
             slash + 1);
    return orr_name(field);
}

void gltf_read_pointer(GltfReader *reader, const char *text, GltfValues *values) {
    for (const Family *family = families; family < families + ORR_COUNT(families); family++) {
        size_t length = strlen(family->prefix);
        if (strncmp(text, family->prefix, length) != 0) {
            continue;
        }
        char *path;
        size_t index = strtoul(text + length, &path, 10);
        OrrName field = path > text + length ? read_field(reader, family, path) : 0;
        if (field) {
            gltf_add(reader, values, SCENE_POINTER, &values->pointer);
            values->pointer = (ScenePointer){find_object(reader, family->kind, index), field};
        }
    }
}

bool gltf_pointer_resolves(Arena *arena, const JsonValue *json, const char *pointer) {
    for (const char *end; json && *pointer == '/' && (end = strchr(pointer + 1, '/'));
         pointer = end) {
        const char *key = base_arena_copy(arena, pointer + 1, (size_t)(end - pointer - 1));
        json = json->type == JSON_ARRAY ? base_json_at(json, strtoul(key, NULL, 10))
                                        : base_json_get(json, key);
        json = gltf_is_stand_in(json) ? NULL : json;
    }
    return json;
}

/// The target's index in the family's array or, for a light or camera, that of the node's own.
static uint32_t index_in(const GltfWriter *writer, const Family *family, OrrEntity target) {
    if (family->kind <= GLTF_NODE) {
        return gltf_index_of(writer, family->kind, target);
    }
    uint32_t node = gltf_index_of(writer, GLTF_NODE, target);
    const uint64_t *held = node == GLTF_NONE ? NULL : base_map_find(&writer->held_nodes, node + 1);
    const GltfShared *shared =
        family->kind == GLTF_LIGHT ? &gltf_shared_light : &gltf_shared_camera;
    return gltf_index(
        base_json_find(held ? (const JsonValue *)(uintptr_t)*held : NULL, shared->path));
}

/// A pointer may name a value that is left at its default, but the object round that must be there.
static void make_holder(GltfWriter *writer, uint32_t material, const char *path) {
    JsonValue *json = base_json_at(writer->reader.arrays[GLTF_MATERIAL], material);
    const char *slash = strrchr(path, '/'), *transform = strstr(path, "/extensions/KHR_texture");
    bool may_be_empty =
        transform ? base_json_find(json, base_arena_copy(writer->arena, path,
                                                         (size_t)(transform - path))) != NULL
                  : !strstr(path, "Texture/");
    if (slash && may_be_empty) {
        const char *holder = base_arena_copy(writer->arena, path, (size_t)(slash - path));
        base_json_ensure(writer->arena, json, holder, JSON_OBJECT);
    }
}

static const char *make_standard(GltfWriter *writer, const Family *family,
                                 const ScenePointer *pointer) {
    uint32_t index = index_in(writer, family, pointer->target);
    for (const Alias *alias = family->aliases; index != GLTF_NONE && alias->path; alias++) {
        if (strcmp(alias->field, orr_name_text(pointer->field)) != 0) {
            continue;
        }
        const char *owner =
            base_arena_copy(writer->arena, alias->field, strcspn(alias->field, "."));
        if (!orr_entity_get(writer->world, pointer->target,
                            orr_registry_find(writer->reader.registry, owner))) {
            return NULL;
        }
        if (family->kind == GLTF_MATERIAL) {
            make_holder(writer, index, alias->path);
        }
        const char *text =
            base_arena_format(writer->arena, "%s%u/%s", family->prefix, index, alias->path);
        // Nodes are written later.
        if (family->kind == GLTF_NODE || gltf_pointer_resolves(writer->arena, writer->root, text)) {
            return text;
        }
    }
    const char *layer =
        family->kind == GLTF_MATERIAL && index != GLTF_NONE
            ? gltf_layer_pointer(writer->arena, writer->reader.registry, pointer->field)
            : NULL;
    const char *text =
        layer ? base_arena_format(writer->arena, "%s%u/%s", family->prefix, index, layer) : NULL;
    return text && gltf_pointer_resolves(writer->arena, writer->root, text) ? text : NULL;
}

const char *gltf_make_pointer(GltfWriter *writer, const ScenePointer *pointer) {
    const char *field = orr_name_text(pointer->field), *dot = strchr(field, '.'), *own = NULL;
    for (const Family *family = families; dot && family < families + ORR_COUNT(families);
         family++) {
        const char *standard = make_standard(writer, family, pointer);
        if (standard) {
            return standard;
        }
        uint32_t index = index_in(writer, family, pointer->target);
        if (family->kind <= GLTF_NODE && index != GLTF_NONE) {
            own = base_arena_format(writer->arena, "%s%u%s%.*s/%s", family->prefix, index,
                                    components_path, (int)(dot - field), field, dot + 1);
        }
    }
    return own;
}
