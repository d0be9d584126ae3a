/// What is remembered of the opened file, so that saving can leave it as it was.
#pragma once

#include "base/file.h"
#include "base/map.h"
#include "gltf/gltf.h"
#include "gltf/kind.h"
#include "gltf/links.h"

#define GLTF_COMPONENTS "ORRERY_components"
#define GLTF_IDENTITY "ORRERY_identity"
#define GLTF_TERRAIN "ORRERY_terrain"
/// Of each of those.
#define GLTF_EXTENSION_VERSION 1
#define GLTF_PREFAB "ORRERY_prefab"

enum {
    GLB_MAGIC = 0x46546c67,
    GLB_JSON = 0x4e4f534a,
    GLB_BINARY = 0x004e4942,
    GLB_HEADER_SIZE = 12,
    GLB_CHUNK_HEADER_SIZE = 8,
};

typedef struct GltfBytes {
    const char *data; ///< NULL if there are none, as in a buffer that only stands for a fallback.
    size_t size;
} GltfBytes;

typedef BASE_ARRAY(GltfBytes) GltfBytesArray;
typedef BASE_ARRAY(OrrBlob *) GltfBlobArray;
typedef BASE_ARRAY(const char *) GltfTextArray;

/// Names, each once, in the order added.
typedef struct GltfNameSet {
    IndexArray names;
    Map members;
} GltfNameSet;

/// A node that a scene lists but that isn't its child, since an entity has one parent.
typedef struct GltfGuest {
    OrrEntity scene, node;
    OrrEntity parent;  ///< The node's, on opening.
    uint32_t position; ///< In the scene's list.
} GltfGuest;

/// Is told of the file that a save has written, just before that takes the old one's place.
typedef struct GltfWitness {
    void (*tell)(void *user, FileInfo file);
    void *user;
} GltfWitness;

struct GltfFile {
    Arena arena;
    const char *path, *folder; ///< Absolute, or NULL for a new document.
    AssetProject *project;     ///< May be NULL, and then there are no links.
    BASE_ARRAY(GltfLink) links;
    bool is_binary;
    Buffer contents;
    Buffer other_chunks; ///< Of a .glb, with their headers.
    JsonValue *root;     ///< Its `nodes` is empty: they stay as text.
    JsonLongArray nodes;
    GltfBytesArray buffers;
    BASE_ARRAY(Buffer) buffer_storage;
    GltfBlobArray images;
    GltfBlobArray sounds; ///< For each of gltf_sound_list. Empty where the file is missing.
    Map decoded;          ///< The blobs made from accessors and views. See accessor.c.

    /// The entity of each object, or none for a stand-in. Saves add those made since, so that
    /// they keep their order.
    EntityArray entities[GLTF_LISTED_COUNT];
    Map parts;                   ///< From an entity to its owner's index and its own.
    Map shared[GLTF_KIND_COUNT]; ///< From an entity to its light, camera or sampler.
    Map referenced;              ///< Holds gltf_object_key of what something referred to.
    Map excused;                 ///< The entities that already broke a rule of rules.h.
    BASE_ARRAY(GltfGuest) guests;

    GltfNameSet extensions_met; ///< On objects, whatever `extensionsUsed` says.
    GltfTextArray extensions;
    /// There is an extension that may refer to objects in ways that we can't see.
    bool keeps_indices;

    GltfTextArray warnings;
    GltfWitness witness; ///< May be zero.
};

static inline uint64_t gltf_object_key(GltfKind kind, uint32_t index) {
    return (uint64_t)(kind + 1) << 32 | index;
}

void gltf_names_add(GltfNameSet *set, const char *name);
bool gltf_names_have(const GltfNameSet *set, const char *name);
/// Adds the names of the extensions that occur anywhere in `json`.
void gltf_names_add_extensions(GltfNameSet *set, const JsonValue *json);
void gltf_names_free(GltfNameSet *set);

/// The `audio` of a document's KHR_audio_emitter, or NULL.
JsonValue *gltf_sound_list(const JsonValue *root);

/// Frees a map whose values are blobs, and releases them.
void gltf_blob_map_free(Map *map);
