/// Documents that hold instances of other files. See docs/prefabs.md.
#pragma once

#include "asset/project.h"
#include "gltf/gltf.h"
#include "prefab/shelf.h"

/// As import_open, with every instance expanded. A source that can't be loaded and an override
/// that can't be applied are kept, and are among gltf_warnings.
GltfFile *prefab_open(OrrWorld *world, const GltfSource *source, OrrError *error);
/// As gltf_save, with each instance as one node. Refuses a file that would contain itself.
bool prefab_save(GltfFile *file, const OrrWorld *world, AssetProject *project, const char *path,
                 OrrError *error);
/// Saves with every instance unpacked, and leaves the world as it was. Nothing may be recording.
bool prefab_export(GltfFile *file, OrrWorld *world, AssetProject *project, const char *path,
                   OrrError *error);

/// A world, with what decides where its sources are.
typedef struct PrefabHost {
    OrrWorld *world;
    AssetProject *project;
    const char *path; ///< Of its document, or NULL.
} PrefabHost;

/// Makes a node with no children an instance of the model file at `path`.
bool prefab_instantiate(const PrefabHost *host, OrrEntity node, const char *path, OrrError *error);
/// Fails if a source is the host's document, or has it inside.
bool prefab_check_source(const PrefabHost *host, OrrEntity source, OrrError *error);

/// Where a source's file is now.
const char *prefab_source_path(const OrrWorld *world, AssetProject *project, OrrEntity source);
/// Why some or all of a source is absent, as text, or NULL if it is whole.
OrrBlob *prefab_source_lack(const OrrWorld *world, OrrEntity source);
/// Stands for the version that is on disk: a source is stale if its `digest` is another.
OrrName prefab_disk_digest(const PrefabHost *host, OrrEntity source);
/// Loads sources again, and carries their instances' overrides over. One that can't be loaded
/// stays as it is. That goes to the log unless it was known, and so does each lost override.
void prefab_update(const PrefabHost *host, const OrrEntity *sources, size_t count);
