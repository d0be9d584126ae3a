/// The kinds of object in a glTF document, and how they refer to each other.
#pragma once

#include "base/json.h"
#include "scene/library.h"

/// No index.
#define GLTF_NONE UINT32_MAX

/// Ids in saved files derive from the values up to GLTF_CHANNEL, so those never change.
typedef enum GltfKind {
    // Entities that are listed at the top of the document.
    GLTF_IMAGE,
    GLTF_TEXTURE,
    GLTF_MATERIAL,
    GLTF_MESH,
    GLTF_SKIN,
    GLTF_ANIMATION,
    GLTF_SCENE,
    GLTF_NODE,
    // Entities that are listed within another, or not at all.
    GLTF_PRIMITIVE,
    GLTF_CHANNEL,
    GLTF_DOCUMENT,
    // Objects whose values live on the entities that use them. Each refers only to later kinds.
    GLTF_LIGHT,
    GLTF_CAMERA,
    GLTF_SAMPLER,
    GLTF_ACCESSOR,
    GLTF_VIEW,
    GLTF_BUFFER,
} GltfKind;

enum { GLTF_LISTED_COUNT = GLTF_NODE + 1, GLTF_KIND_COUNT = GLTF_BUFFER + 1 };

typedef struct GltfKindInfo {
    const char *path;     ///< Of its array, from the top of the document or from its owner.
    SceneLibrary library; ///< For a listed kind.
    GltfKind part;        ///< What its entity's children are, or zero if they aren't parts.
} GltfKindInfo;

extern const GltfKindInfo gltf_kinds[GLTF_KIND_COUNT];

static inline bool gltf_kind_is_part(GltfKind kind) {
    return kind == GLTF_PRIMITIVE || kind == GLTF_CHANNEL;
}

/// The index that `json` holds, or GLTF_NONE.
static inline uint32_t gltf_index(const JsonValue *json) {
    int64_t index = base_json_integer(json, -1);
    return index >= 0 && index < GLTF_NONE ? (uint32_t)index : GLTF_NONE;
}

/// The id of the first object of a kind. Each later one's is one more, unless it says otherwise.
static inline OrrId gltf_first_id(GltfKind kind) {
    return (OrrId)(kind + 1) << 32;
}

typedef void GltfVisitor(void *user, GltfKind target, JsonValue *index);

/// Visits each index by which an object of `kind` refers to GLTF_LIGHT or a later kind.
void gltf_visit_references(JsonValue *object, GltfKind kind, GltfVisitor *visit, void *user);
void gltf_visit_references_to(JsonValue *object, GltfKind kind, GltfKind target, GltfVisitor *visit,
                              void *user);
/// Visits its other indices, but for those of textures and of an animation's samplers.
void gltf_visit_links(JsonValue *object, GltfKind kind, GltfVisitor *visit, void *user);

/// Calls `visit` with the objects that hold a texture's index, anywhere within a material.
/// Extensions name them "...Texture", which is how those that we don't know are found.
/// Those for which it returns false are removed.
void gltf_visit_textures(JsonValue *json, bool (*visit)(void *user, JsonValue *info), void *user);
