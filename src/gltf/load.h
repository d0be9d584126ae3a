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
    bool has_own_ids; ///< Some id isn't derived, so ids may clash.
    const GltfPrefabs *prefabs;
    BASE_ARRAY(GltfInstance) instances;
    BASE_ARRAY(GltfOverlay) overlays;
    BASE_ARRAY(GltfOverlay) suspects; ///< To be checked against rules.h. They have no `json`.
} GltfLoader;

/// Parses the file's contents, except for its nodes, and reads its buffers and images.
bool gltf_load_container(GltfLoader *loader);
/// Makes the entity for an object at the reader's place, or none for a stand-in.
OrrEntity gltf_load_object(GltfLoader *loader, GltfKind kind, JsonValue *json, OrrEntity parent,
                           GltfValues *values);
/// Makes the nodes and puts them under each other, their scenes or the loose nodes.
void gltf_load_nodes(GltfLoader *loader);
/// Notes what an object refers to, so that a save can tell what has lost its last user.
void gltf_load_references(GltfFile *file, GltfKind kind, JsonValue *json);
