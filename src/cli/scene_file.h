/// A glTF file opened into a world, for commands that don't edit it.
#pragma once

#include "asset/project.h"
#include "prefab/prefab.h"
#include "scene/transform.h"

typedef struct CliScene {
    AssetProject *project;
    OrrRegistry *registry;
    OrrWorld *world;
    GltfFile *file;
    SceneTransforms *transforms; ///< Up to date on opening.
} CliScene;

/// Opens the project that `*path` is in, or a stand-in. If the path is that of a whole project,
/// it becomes that of the start scene. With NULL there, it is the working folder's project.
AssetProject *cli_project_open(const char **path, Jobs *jobs, OrrError *error);

/// `path` may be a project. On failure there is nothing to close.
bool cli_scene_open(CliScene *scene, const char *path, Jobs *jobs, OrrError *error);
/// Imports a model with its meshes combined.
bool cli_scene_open_combined(CliScene *scene, const char *path, Jobs *jobs, OrrError *error);
void cli_scene_log_warnings(const CliScene *scene, const char *path);
void cli_scene_close(CliScene *scene);
