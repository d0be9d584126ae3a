/// glTF files to worlds, and back. Saving changes only what was edited: see docs/gltf.md.
#pragma once

#include "base/json.h"
#include "scene/library.h"

typedef struct AssetProject AssetProject;

/// What a world was opened from. It goes with that one world, for as many saves as are wanted.
typedef struct GltfFile GltfFile;

/// Adds the components that opening needs. Call it after scene_register.
void gltf_register(OrrRegistry *registry);

/// Fills an empty world, in the shape of scene/library.h, from a .gltf or .glb. There is always
/// a scene. On failure it returns NULL and the world is empty again; the error names the file.
GltfFile *gltf_load(OrrWorld *world, const char *path, OrrError *error);

typedef struct GltfInstance {
    OrrEntity node;
    uint32_t index;
    const JsonValue *json;
} GltfInstance;

/// How prefab/ takes charge of ORRERY_prefab. Without these, the extension is kept as it is.
typedef struct GltfPrefabs {
    void *user;
    /// Given the document's JSON, which may be NULL, and the nodes'. Runs once every object has
    /// its entity, and ahead of the references that may be to parts.
    bool (*expand)(void *user, const JsonValue *json, const GltfInstance *instances, size_t count,
                   OrrError *error);
    /// The JSON for a node or the root, or NULL for none.
    JsonValue *(*describe)(void *user, Arena *arena, OrrEntity entity);
    bool is_export; ///< The save writes one file, with every buffer and image inside it.
} GltfPrefabs;

typedef struct GltfSource {
    const char *path; ///< NULL is as gltf_create.
    /// Finds files that have moved or are in packages, and learns of saves. It is retained.
    AssetProject *project;
    /// If given, it is taken over and opened as if it were the file at `path`.
    Buffer *contents;
    const GltfPrefabs *prefabs; ///< May be NULL.
} GltfSource;

/// As gltf_load, for a file of a project.
GltfFile *gltf_open(OrrWorld *world, const GltfSource *source, OrrError *error);
/// Gives an empty world a root and one empty scene.
GltfFile *gltf_create(OrrWorld *world);
/// Accepts NULL. It may outlive the world.
void gltf_destroy(GltfFile *file);

/// Writes a .gltf or .glb, as the path ends, and any files that it needs beside it. On failure
/// the file at `path` is as it was.
bool gltf_save(GltfFile *file, const OrrWorld *world, const char *path, OrrError *error);
/// The same, for a world that has instances. Their parts are left out.
bool gltf_save_with(GltfFile *file, const OrrWorld *world, const char *path,
                    const GltfPrefabs *prefabs, OrrError *error);

// A file's data for components and fields that the registry lacks waits in this component.

OrrComponent gltf_foreign_component(const OrrRegistry *registry);
/// Gives the entity whatever of that data the registry now has a place for. A component
/// before `first_new` that the entity lacks was removed on purpose, and stays so.
void gltf_foreign_adopt(GltfFile *file, OrrWorld *world, OrrEntity entity, OrrComponent first_new);
/// Adds a field's value to that data, ahead of the field's removal.
void gltf_foreign_keep(OrrWorld *world, OrrEntity entity, OrrComponent component,
                       const OrrField *field);

typedef struct GltfTexts {
    const char *const *items; ///< Last as long as the file.
    size_t count;
} GltfTexts;

/// The faults that opening passed over. Each names its place, but not the file.
GltfTexts gltf_warnings(const GltfFile *file);
/// The extensions that the opened file uses.
GltfTexts gltf_extensions(const GltfFile *file);
/// Whether Orrery reads and writes the extension. Others are saved as they came.
bool gltf_extension_known(const char *name);
/// Whether it is known, or at least read.
bool gltf_extension_has_effect(const char *name);
