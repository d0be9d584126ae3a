#include "asset/files.h"

#include "asset/catalog_state.h"
#include "base/path.h"

#include <inttypes.h>

/// One call's work.
typedef struct Errand {
    AssetProject *project;
    Arena arena;
    OrrError *error;
} Errand;

static bool finish(Errand *errand, bool done) {
    base_arena_free(&errand->arena);
    return done;
}

static bool exists(AssetProject *project, const char *path) {
    return asset_vfs_info(asset_project_vfs(project), path).exists;
}

/// Makes the path absolute, and checks that it is ours to change.
static bool check_place(Errand *errand, const char **path) {
    const char *root = asset_project_root(errand->project);
    *path = base_path_absolute(&errand->arena, *path);
    const char *below = root ? asset_path_below(root, *path) : NULL;
    const char *package = asset_vfs_package_of(asset_project_vfs(errand->project), *path);
    if (package && strcmp(package, *path) != 0) {
        return orr_fail(errand->error, "%s: is in a package, which can't be changed", *path);
    }
    if (!below) {
        return orr_fail(errand->error, "%s: is not in the project", *path);
    }
    if (!below[0] || strcmp(below, ASSET_PROJECT_FILE) == 0) {
        return orr_fail(errand->error, "%s: is the project itself", *path);
    }
    if (asset_name_is_hidden(base_path_name(below)) || below[0] == '.' || strstr(below, "/.")) {
        return orr_fail(errand->error, "%s: a project passes over names like this", *path);
    }
    return true;
}

static bool check_source(Errand *errand, const char **path) {
    return check_place(errand, path) &&
           (exists(errand->project, *path) ||
            orr_fail(errand->error, "%s: there is no such file or folder", *path));
}

/// Also makes the folders above it.
static bool prepare_destination(Errand *errand, const char **path) {
    return check_place(errand, path) &&
           (!exists(errand->project, *path) ||
            orr_fail(errand->error, "%s: already exists", *path)) &&
           base_folder_create(base_path_folder(&errand->arena, *path), errand->error);
}

static void refresh_beside(Errand *errand, const char *path) {
    asset_catalog_refresh(asset_project_catalog(errand->project),
                          base_path_folder(&errand->arena, path));
}

char *asset_files_free_path(AssetProject *project, Arena *arena, const char *path) {
    const char *extension = base_path_extension(path);
    char *free_path = base_arena_format(arena, "%s", path);
    for (unsigned number = 2; exists(project, free_path); number++) {
        free_path =
            base_arena_format(arena, "%.*s %u%s", (int)(extension - path), path, number, extension);
    }
    return free_path;
}

bool asset_files_create(AssetProject *project, const char *path, const void *data, size_t size,
                        OrrError *error) {
    Errand errand = {project, .error = error};
    bool done = prepare_destination(&errand, &path) && base_file_write(path, data, size, error);
    if (done) {
        refresh_beside(&errand, path);
    }
    return finish(&errand, done);
}

bool asset_files_create_folder(AssetProject *project, const char *path, OrrError *error) {
    Errand errand = {project, .error = error};
    bool done = prepare_destination(&errand, &path) && base_folder_create(path, error);
    if (done) {
        refresh_beside(&errand, path);
    }
    return finish(&errand, done);
}

bool asset_files_create_scene(AssetProject *project, const char *path, OrrError *error) {
    static const char scene[] = "{\n"
                                "  \"asset\":{\"version\":\"2.0\"},\n"
                                "  \"scene\":0,\n"
                                "  \"scenes\":[\n"
                                "    {\"name\":\"Scene\"}\n"
                                "  ]\n"
                                "}\n";
    if (!base_path_has_extension(path, ".gltf")) {
        return orr_fail(error, "%s: a new scene's name must end in .gltf", path);
    }
    return asset_files_create(project, path, scene, strlen(scene), error);
}

/// No scan sees the file and its sidecar apart, or one folder before the move and one after.
static bool move_with_sidecar(Errand *errand, const char *path, const char *to) {
    AssetCatalog *catalog = asset_project_catalog(errand->project);
    Arena *arena = &errand->arena;
    const char *sidecar = asset_sidecar_path(arena, path);
    const char *new_sidecar = asset_sidecar_path(arena, to);
    OrrName folders[] = {orr_name(base_path_folder(arena, path)),
                         orr_name(base_path_folder(arena, to))};
    base_mutex_lock(&catalog->scan_mutex);
    if (!catalog->in_batch) {
        // A file that has only just arrived needs its id, and its URIs their meaning, before it
        // moves.
        asset_catalog_scan(catalog, &(AssetScanDesc){.everything = true});
        asset_catalog_flush(catalog);
    }
    bool done = base_file_move(path, to, errand->error);
    if (done && base_file_info(sidecar).exists &&
        !(base_file_remove(new_sidecar, errand->error) &&
          base_file_move(sidecar, new_sidecar, errand->error))) {
        base_file_move(to, path, NULL);
        done = false;
    }
    if (!catalog->in_batch) {
        asset_catalog_scan(catalog, &(AssetScanDesc){folders, ORR_COUNT(folders)});
        asset_catalog_flush(catalog);
        asset_catalog_announce(catalog);
    }
    base_mutex_unlock(&catalog->scan_mutex);
    return done;
}

static void set_batch(AssetProject *project, bool in_batch) {
    AssetCatalog *catalog = asset_project_catalog(project);
    asset_catalog_refresh(catalog, NULL);
    base_mutex_lock(&catalog->scan_mutex);
    catalog->in_batch = in_batch;
    base_mutex_unlock(&catalog->scan_mutex);
}

void asset_files_begin_batch(AssetProject *project) {
    set_batch(project, true);
}

void asset_files_end_batch(AssetProject *project) {
    set_batch(project, false);
}

/// Mounts the packages that were at or under `path` where they now are.
static bool follow_mounts(Errand *errand, const char *path, const char *to) {
    AssetPaths mounts = asset_vfs_mounts(asset_project_vfs(errand->project), &errand->arena);
    bool done = true;
    for (size_t i = 0; i < mounts.count && done; i++) {
        const char *old = mounts.items[i];
        if (asset_path_below(path, old)) {
            const char *moved = base_arena_format(&errand->arena, "%s%s", to, old + strlen(path));
            done = asset_project_unmount(errand->project, old, errand->error) &&
                   asset_project_mount(errand->project, moved, errand->error);
        }
    }
    return done;
}

bool asset_files_move(AssetProject *project, const char *path, const char *to, OrrError *error) {
    Errand errand = {project, .error = error};
    if (!check_source(&errand, &path) || !check_place(&errand, &to)) {
        return finish(&errand, false);
    }
    const char *inside = asset_path_below(path, to);
    if (inside) {
        return finish(&errand, !inside[0] || orr_fail(error, "%s: can't move into itself", path));
    }
    const char *start = asset_project_start_scene(project, NULL);
    bool done = prepare_destination(&errand, &to) && move_with_sidecar(&errand, path, to) &&
                follow_mounts(&errand, path, to);
    if (done && start && asset_path_below(path, start)) {
        start = base_arena_format(&errand.arena, "%s%s", to, start + strlen(path));
        done = asset_project_set_start_scene(project, start, error);
    }
    return finish(&errand, done);
}

bool asset_files_rename(AssetProject *project, const char *path, const char *name,
                        OrrError *error) {
    if (!name[0] || name[0] == '.' || strpbrk(name, "/\\\n\r\t")) {
        return orr_fail(error, "a name can't be empty, start with a dot, or have a slash in it");
    }
    Errand errand = {project, .error = error};
    const char *folder = base_path_folder(&errand.arena, base_path_absolute(&errand.arena, path));
    return finish(&errand, asset_files_move(project, path,
                                            base_path_join(&errand.arena, folder, name), error));
}

bool asset_files_trash(AssetProject *project, const char *path, AssetTrashed *trashed,
                       OrrError *error) {
    Errand errand = {project, .error = error};
    bool done = check_source(&errand, &path);
    AssetPaths mounts = asset_vfs_mounts(asset_project_vfs(project), &errand.arena);
    for (size_t i = 0; i < mounts.count && done; i++) {
        done = !asset_path_below(path, mounts.items[i]) ||
               orr_fail(error, "%s: is mounted, so unmount it first", mounts.items[i]);
    }
    if (!done) {
        return finish(&errand, false);
    }
    const char *folder = base_arena_format(&errand.arena, "%s/.orrery/trash/%016" PRIx64,
                                           asset_project_root(project), base_system_entropy());
    const char *kept = base_path_join(&errand.arena, folder, base_path_name(path));
    done = base_folder_create(folder, error) && move_with_sidecar(&errand, path, kept);
    if (done) {
        *trashed = (AssetTrashed){asset_path_keep(path), asset_path_keep(kept)};
    }
    return finish(&errand, done);
}

bool asset_files_restore(AssetProject *project, const AssetTrashed *trashed, OrrError *error) {
    Errand errand = {project, .error = error};
    const char *path = trashed->path;
    bool done = (base_file_info(trashed->kept).exists ||
                 orr_fail(error, "%s: is no longer in the trash", path)) &&
                prepare_destination(&errand, &path) &&
                move_with_sidecar(&errand, trashed->kept, path);
    if (done) {
        base_file_remove(base_path_folder(&errand.arena, trashed->kept), NULL);
    }
    return finish(&errand, done);
}
