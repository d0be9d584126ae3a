#include "cli/scene_file.h"

#include "base/log.h"

bool cli_scene_open(CliScene *scene, const char *path, OrrJobs *jobs, OrrError *error) {
    *scene = (CliScene){.registry = orr_registry_create()};
    scene_register(scene->registry);
    gltf_register(scene->registry);
    scene->world = orr_world_create(&(OrrWorldDesc){.registry = scene->registry, .jobs = jobs});
    scene->file = gltf_load(scene->world, path, error);
    if (!scene->file) {
        cli_scene_close(scene);
        return false;
    }
    scene->transforms = scene_transforms_create(scene->world);
    scene_transforms_update(scene->transforms);
    return true;
}

void cli_scene_log_warnings(const CliScene *scene, const char *path) {
    GltfTexts warnings = gltf_warnings(scene->file);
    for (size_t i = 0; i < warnings.count; i++) {
        base_log(LOG_WARNING, "%s: %s", path, warnings.items[i]);
    }
}

void cli_scene_close(CliScene *scene) {
    scene_transforms_destroy(scene->transforms);
    gltf_destroy(scene->file);
    orr_world_destroy(scene->world);
    orr_registry_destroy(scene->registry);
    *scene = (CliScene){0};
}
