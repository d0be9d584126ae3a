/// The steps of opening a file.
#pragma once

#include "gltf/codec.h"

/// An object's ORRERY_components, waiting for every entity to exist.
typedef struct GltfOverlay {
    OrrEntity entity;
    GltfPlace place;
    const JsonValue *json;
} GltfOverlay;

typedef struct GltfLoader {
    GltfFile *file;
    OrrWorld *world;
    GltfReader reader;
    Arena arena;
    GltfBytes binary; ///< The chunk of a .glb.
    OrrId next_ids[GLTF_DOCUMENT];
    const GltfPrefabs *prefabs;
    BASE_ARRAY(GltfInstance) instances;
    BASE_ARRAY(GltfOverlay) overlays;
    BASE_ARRAY(GltfOverlay) suspects; ///< To be checked against rules.h. They have no `json`.
} GltfLoader;

/// Parses the file's contents, except for its nodes, and reads its buffers and images.
bool gltf_load_container(GltfLoader *loader);
/// The id for the next object of a kind, given its own or zero. Zero asks for a new one.
static inline OrrId gltf_load_id(GltfLoader *loader, GltfKind kind, OrrId own) {
    OrrId id = own ? own : loader->next_ids[kind];
    loader->next_ids[kind] = id + 1;
    return id > SCENE_LAST_RESERVED_ID ? id : 0;
}

/// Makes the entity for an object at the reader's place, or none for a stand-in.
OrrEntity gltf_load_object(GltfLoader *loader, GltfKind kind, JsonValue *json, OrrEntity parent,
                           GltfValues *values);
/// Makes the nodes and puts them under each other, their scenes or the loose nodes.
void gltf_load_nodes(GltfLoader *loader);
/// Notes what an object refers to, so that a save can tell what has lost its last user.
void gltf_load_references(GltfFile *file, GltfKind kind, JsonValue *json);

// The nodes' hierarchy (load_hierarchy.c).

typedef struct GltfFamily {
    uint32_t parent;
    uint32_t first, count; ///< In the list of children.
} GltfFamily;

/// The nodes that have children, in order.
typedef struct GltfFamilies {
    BASE_ARRAY(GltfFamily) list;
    IndexArray children;
} GltfFamilies;

void gltf_families_add(GltfFamilies *families, uint32_t parent, const IndexArray *children);
void gltf_families_free(GltfFamilies *families);

typedef struct GltfHierarchy {
    GltfFamilies families;
    uint32_t *parents; ///< By node: one more than its parent's index, or zero.
    IndexArray scratch;
} GltfHierarchy;

GltfHierarchy gltf_hierarchy_make(size_t count);
void gltf_hierarchy_free(GltfHierarchy *hierarchy);
/// Adds one of the families, whose indices are those of nodes.
void gltf_hierarchy_add(GltfHierarchy *hierarchy, GltfReader *reader, const GltfFamilies *families,
                        size_t index);
/// Adds the children of the node at the reader's place.
void gltf_hierarchy_read(GltfHierarchy *hierarchy, GltfReader *reader, const JsonValue *node);
/// Puts the nodes' entities under each other, their scenes or the loose nodes.
void gltf_hierarchy_attach(GltfHierarchy *hierarchy, GltfLoader *loader);
