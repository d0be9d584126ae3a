#include "cli/scene_file.h"

#include "base/log.h"
#include "import/import.h"

/// Opens the project that `*path` is in, or a stand-in. If the path is that of a whole project,
/// it becomes that of the start scene. With NULL there, it is the working folder's project.
static AssetProject *open_project(const char **path, Jobs *jobs, OrrError *error) {
    AssetProject *project =
        asset_project_open(&(AssetProjectDesc){*path ? *path : ".", .jobs = jobs}, error);
    if (project && *path && asset_project_root(project) && asset_path_is_project(*path)) {
        *path = asset_project_start_scene(project, error);
        if (!*path) {
            asset_project_release(project);
            return NULL;
        }
    }
    return project;
}

static void log_warnings(const GltfFile *file, const char *path) {
    GltfTexts warnings = gltf_warnings(file);
    for (size_t i = 0; i < warnings.count; i++) {
        base_log(LOG_WARNING, "%s: %s", path, warnings.items[i]);
    }
}

EditDocument *cli_document_open(const char *path, uint64_t seed, Jobs *jobs, OrrError *error) {
    AssetProject *project = open_project(&path, jobs, error);
    EditDocumentDesc desc = {.path = path, .jobs = jobs, .project = project, .seed = seed};
    EditDocument *document = project ? edit_document_open(&desc, error) : NULL;
    asset_project_release(project);
    if (document) {
        log_warnings(edit_document_file(document), path);
    }
    return document;
}

static bool open_scene(CliScene *scene, const char *path, bool combine_meshes, Jobs *jobs,
                       OrrError *error) {
    *scene = (CliScene){.project = open_project(&path, jobs, error)};
    if (!scene->project) {
        return false;
    }
    scene->registry = world_registry_create();
    scene_register(scene->registry);
    gltf_register(scene->registry);
    scene->world = world_create(&(WorldDesc){.registry = scene->registry, .jobs = jobs});
    scene->file =
        combine_meshes && import_is_needed(path)
            ? import_open(scene->world, &(ImportDesc){path, scene->project, combine_meshes}, error)
            : prefab_open(scene->world, &(GltfSource){path, scene->project}, error);
    if (!scene->file) {
        cli_scene_close(scene);
        return false;
    }
    scene->transforms = scene_transforms_create(scene->world);
    scene_transforms_update(scene->transforms);
    return true;
}

bool cli_scene_open(CliScene *scene, const char *path, Jobs *jobs, OrrError *error) {
    return open_scene(scene, path, false, jobs, error);
}

bool cli_scene_open_combined(CliScene *scene, const char *path, Jobs *jobs, OrrError *error) {
    return import_is_needed(path)
               ? open_scene(scene, path, true, jobs, error)
               : orr_fail(error,
                          "%s: only OBJ, FBX and .blend files can have their meshes combined",
                          path);
}

void cli_scene_log_warnings(const CliScene *scene, const char *path) {
    log_warnings(scene->file, path);
}

void cli_scene_close(CliScene *scene) {
    scene_transforms_destroy(scene->transforms);
    gltf_destroy(scene->file);
    world_destroy(scene->world);
    world_registry_destroy(scene->registry);
    asset_project_release(scene->project);
    *scene = (CliScene){0};
}
