/// Opening the scene that a command names: as a document, or just into a world.
#pragma once

#include "asset/project.h"
#include "edit/document.h"
#include "prefab/prefab.h"
#include "scene/transform.h"

typedef struct CliScene {
    AssetProject *project;
    OrrRegistry *registry;
    OrrWorld *world;
    GltfFile *file;
    SceneTransforms *transforms; ///< Up to date on opening.
} CliScene;

/// For editing. `path` may be a project, or NULL for an empty scene, and `seed` is as in
/// EditDocumentDesc. Logs the file's warnings.
EditDocument *cli_document_open(const char *path, uint64_t seed, Jobs *jobs, OrrError *error);

/// `path` may be a project. On failure there is nothing to close.
bool cli_scene_open(CliScene *scene, const char *path, Jobs *jobs, OrrError *error);
/// Imports a model with its meshes combined.
bool cli_scene_open_combined(CliScene *scene, const char *path, Jobs *jobs, OrrError *error);
void cli_scene_log_warnings(const CliScene *scene, const char *path);
void cli_scene_close(CliScene *scene);
