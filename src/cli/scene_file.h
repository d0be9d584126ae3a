/// A glTF file opened into a world, for commands that don't edit it.
#pragma once

#include "gltf/gltf.h"
#include "scene/transform.h"

typedef struct CliScene {
    OrrRegistry *registry;
    OrrWorld *world;
    GltfFile *file;
    SceneTransforms *transforms; ///< Up to date on opening.
} CliScene;

/// On failure there is nothing to close.
bool cli_scene_open(CliScene *scene, const char *path, OrrJobs *jobs, OrrError *error);
void cli_scene_log_warnings(const CliScene *scene, const char *path);
void cli_scene_close(CliScene *scene);
