#include "gltf/kind.h"

#include <string.h>

const GltfKindInfo gltf_kinds[GLTF_KIND_COUNT] = {
    [GLTF_IMAGE] = {"images", SCENE_IMAGES},
    [GLTF_TEXTURE] = {"textures", SCENE_TEXTURES},
    [GLTF_MATERIAL] = {"materials", SCENE_MATERIALS},
    [GLTF_MESH] = {"meshes", SCENE_MODELS, GLTF_PRIMITIVE},
    [GLTF_SKIN] = {"skins", SCENE_SKINS},
    [GLTF_ANIMATION] = {"animations", SCENE_CLIPS, GLTF_CHANNEL},
    [GLTF_SCENE] = {"scenes", SCENE_SCENES},
    [GLTF_NODE] = {"nodes", SCENE_LOOSE_NODES},
    [GLTF_PRIMITIVE] = {"primitives"},
    [GLTF_CHANNEL] = {"channels"},
    [GLTF_DOCUMENT] = {""},
    [GLTF_LIGHT] = {"extensions/KHR_lights_punctual/lights"},
    [GLTF_CAMERA] = {"cameras"},
    [GLTF_SAMPLER] = {"samplers"},
    [GLTF_ACCESSOR] = {"accessors"},
    [GLTF_VIEW] = {"bufferViews"},
    [GLTF_BUFFER] = {"buffers"},
};

typedef struct Reference {
    GltfKind owner, target;
    const char *keys[8]; ///< "*" is every item or member.
} Reference;

static const Reference references[] = {
    {GLTF_NODE, GLTF_CAMERA, {"camera"}},
    {GLTF_NODE, GLTF_LIGHT, {"extensions", "KHR_lights_punctual", "light"}},
    {GLTF_NODE, GLTF_ACCESSOR, {"extensions", "EXT_mesh_gpu_instancing", "attributes", "*"}},
    {GLTF_NODE, GLTF_VIEW, {"extensions", "ORRERY_terrain", "views", "*"}},
    {GLTF_MESH, GLTF_ACCESSOR, {"primitives", "*", "attributes", "*"}},
    {GLTF_MESH, GLTF_ACCESSOR, {"primitives", "*", "indices"}},
    {GLTF_MESH, GLTF_ACCESSOR, {"primitives", "*", "targets", "*", "*"}},
    {GLTF_MESH, GLTF_VIEW, {"primitives", "*", "extensions", "*", "bufferView"}},
    {GLTF_SKIN, GLTF_ACCESSOR, {"inverseBindMatrices"}},
    {GLTF_ANIMATION, GLTF_ACCESSOR, {"samplers", "*", "input"}},
    {GLTF_ANIMATION, GLTF_ACCESSOR, {"samplers", "*", "output"}},
    {GLTF_TEXTURE, GLTF_SAMPLER, {"sampler"}},
    {GLTF_IMAGE, GLTF_VIEW, {"bufferView"}},
    {GLTF_ACCESSOR, GLTF_VIEW, {"bufferView"}},
    {GLTF_ACCESSOR, GLTF_VIEW, {"sparse", "*", "bufferView"}},
};

/// The rest: those that a save gets from the world, and those of views.
static const Reference links[] = {
    {GLTF_DOCUMENT, GLTF_SCENE, {"scene"}},
    {GLTF_SCENE, GLTF_NODE, {"nodes", "*"}},
    {GLTF_NODE, GLTF_NODE, {"children", "*"}},
    {GLTF_NODE, GLTF_MESH, {"mesh"}},
    {GLTF_NODE, GLTF_SKIN, {"skin"}},
    {GLTF_NODE, GLTF_NODE, {"extensions", "MSFT_lod", "ids", "*"}},
    {GLTF_MESH, GLTF_MATERIAL, {"primitives", "*", "material"}},
    {GLTF_MESH,
     GLTF_MATERIAL,
     {"primitives", "*", "extensions", "KHR_materials_variants", "mappings", "*", "material"}},
    {GLTF_SKIN, GLTF_NODE, {"joints", "*"}},
    {GLTF_SKIN, GLTF_NODE, {"skeleton"}},
    {GLTF_ANIMATION, GLTF_NODE, {"channels", "*", "target", "node"}},
    {GLTF_TEXTURE, GLTF_IMAGE, {"source"}},
    {GLTF_TEXTURE, GLTF_IMAGE, {"extensions", "*", "source"}},
    {GLTF_VIEW, GLTF_BUFFER, {"buffer"}},
    {GLTF_VIEW, GLTF_BUFFER, {"extensions", "*", "buffer"}},
};

static void follow(JsonValue *json, const char *const *keys, GltfKind target, GltfVisitor *visit,
                   void *user) {
    for (; json && *keys && **keys != '*'; keys++) {
        json = base_json_get(json, *keys);
    }
    if (json && !*keys) {
        visit(user, target, json);
        return;
    }
    for (uint32_t i = 0; i < base_json_count(json); i++) {
        follow(json->items[i], keys + 1, target, visit, user);
    }
}

void gltf_visit_references(JsonValue *object, GltfKind kind, GltfVisitor *visit, void *user) {
    for (size_t i = 0; i < ORR_COUNT(references); i++) {
        if (references[i].owner == kind) {
            follow(object, references[i].keys, references[i].target, visit, user);
        }
    }
}

void gltf_visit_references_to(JsonValue *object, GltfKind kind, GltfKind target, GltfVisitor *visit,
                              void *user) {
    for (size_t i = 0; i < ORR_COUNT(references); i++) {
        if (references[i].owner == kind && references[i].target == target) {
            follow(object, references[i].keys, target, visit, user);
        }
    }
}

void gltf_visit_links(JsonValue *object, GltfKind kind, GltfVisitor *visit, void *user) {
    for (size_t i = 0; i < ORR_COUNT(links); i++) {
        if (links[i].owner == kind) {
            follow(object, links[i].keys, links[i].target, visit, user);
        }
    }
}

static bool is_texture_info(const JsonValue *member) {
    size_t suffix = strlen("Texture");
    return member->key_length >= suffix &&
           strcmp(member->key + member->key_length - suffix, "Texture") == 0 &&
           base_json_get(member, "index");
}

void gltf_visit_textures(JsonValue *json, bool (*visit)(void *user, JsonValue *info), void *user) {
    for (uint32_t i = 0; i < base_json_count(json); i++) {
        JsonValue *item = json->items[i];
        if (is_texture_info(item)) {
            if (!visit(user, item)) {
                base_json_remove_at(json, i--);
            }
        } else if (!item->key || strcmp(item->key, "extras") != 0) {
            gltf_visit_textures(item, visit, user);
        }
    }
}
