/// The project file is read afresh for each question and each change, so that what an editor or
/// a checkout has done to it meanwhile is never lost.
#include "asset/project.h"

#include "asset/catalog_state.h"
#include "asset/files.h"
#include "asset/git.h"
#include "asset/reach.h"
#include "asset/types.h"
#include "base/log.h"
#include "base/path.h"
#include "base/version.h"

enum { PROJECT_VERSION = 1 };

struct AssetProject {
    atomic_uint references;
    const char *root, *name;
    AssetVfs *vfs;
    AssetCache *cache;
    AssetCatalog *catalog;
    OrrAssets *assets;
    AssetOutsiders *outsiders;
};

char *asset_project_find_root(Arena *arena, const char *path) {
    for (char *folder = base_path_absolute(arena, path);;
         folder = base_path_folder(arena, folder)) {
        if (base_file_info(base_path_join(arena, folder, ASSET_PROJECT_FILE)).exists) {
            return folder;
        }
        if (!folder[1]) {
            return NULL;
        }
    }
}

bool asset_path_is_project(const char *path) {
    return base_file_info(path).is_folder || strcmp(base_path_name(path), ASSET_PROJECT_FILE) == 0;
}

// The project file

static const char *const texture_words[] = {"original", "cached", "compressed"};

/// One past the last if it is none of them.
static AssetTextureStorage read_textures(const JsonValue *json) {
    const JsonValue *setting = base_json_get(json, "textures");
    AssetTextureStorage storage = 0;
    while (setting && storage < ORR_COUNT(texture_words) &&
           strcmp(base_json_string(setting, ""), texture_words[storage]) != 0) {
        storage++;
    }
    return storage;
}

static bool check_settings(const JsonValue *json, OrrError *error) {
    int64_t version = base_json_integer(base_json_get(json, "version"), 0);
    if (version < 1) {
        return orr_fail(error, "is not a project file: it has no \"version\"");
    }
    if (!base_version_check((double)version, PROJECT_VERSION, error)) {
        return false;
    }
    const JsonValue *start = base_json_get(json, "start_scene");
    if (start && start->type != JSON_STRING) {
        return orr_fail(error, "\"start_scene\" should be a path");
    }
    if (read_textures(json) == ORR_COUNT(texture_words)) {
        return orr_fail(error, "\"textures\" should be \"original\", \"cached\" or \"compressed\"");
    }
    const JsonValue *levels = base_json_get(json, "levels_of_detail");
    if (levels && levels->type != JSON_BOOL) {
        return orr_fail(error, "\"levels_of_detail\" should be true or false");
    }
    const JsonValue *packages = base_json_get(json, "packages");
    bool valid = !packages || packages->type == JSON_ARRAY;
    for (uint32_t i = 0; i < base_json_count(packages); i++) {
        valid &= packages->items[i]->type == JSON_STRING;
    }
    return valid || orr_fail(error, "\"packages\" should be an array of paths");
}

static JsonValue *read_settings(Arena *arena, AssetVfs *vfs, const char *root, OrrError *error) {
    if (!root) {
        orr_fail(error, "no project is open");
        return NULL;
    }
    const char *path = base_path_join(arena, root, ASSET_PROJECT_FILE);
    Buffer text = {0};
    if (!asset_vfs_read(vfs, path, &text, error)) {
        base_buffer_free(&text);
        return NULL;
    }
    JsonValue *json = base_json_parse(arena, text.data, text.size, error);
    base_buffer_free(&text);
    bool valid = (json && check_settings(json, error)) || base_error_prefix(error, "%s", path);
    return valid ? json : NULL;
}

JsonValue *asset_project_settings(const AssetProject *project, Arena *arena, OrrError *error) {
    return read_settings(arena, project->vfs, project->root, error);
}

const char *asset_texture_storage_name(AssetTextureStorage storage) {
    return texture_words[storage];
}

bool asset_project_check(const char *path, OrrError *error) {
    Arena arena = {0};
    const char *root = asset_project_find_root(&arena, path);
    bool valid = root ? read_settings(&arena, NULL, root, error) != NULL
                      : orr_fail(error,
                                 "%s: is not a project: there is no " ASSET_PROJECT_FILE
                                 " in it or above it",
                                 path);
    base_arena_free(&arena);
    return valid;
}

static bool write_settings(Arena *arena, const char *root, const JsonValue *json, OrrError *error) {
    Buffer text = {0};
    base_json_write_indented(&(JsonWriter){.out = &text}, json, 0, 2);
    base_buffer_append_text(&text, "\n");
    bool done = base_file_write(base_path_join(arena, root, ASSET_PROJECT_FILE), text.data,
                                text.size, error);
    base_buffer_free(&text);
    return done;
}

static void put_text(Arena *arena, JsonValue *json, const char *key, const char *text) {
    base_json_set(arena, json, key, base_json_new_string(arena, text));
}

/// The file may have been written by hand, or on Windows.
static char *from_root(Arena *arena, const char *root, const char *path) {
    const char *found = path[0] == '/' ? NULL : base_path_find_loosely(arena, root, path);
    return base_path_absolute(arena, found ? found : base_path_join(arena, root, path));
}

AssetDerivedSettings asset_project_derived_settings(const AssetProject *project) {
    Arena arena = {0};
    const JsonValue *json = project ? asset_project_settings(project, &arena, NULL) : NULL;
    AssetDerivedSettings settings = {read_textures(json),
                                     base_json_bool(base_json_get(json, "levels_of_detail"), true)};
    base_arena_free(&arena);
    return settings;
}

const char *asset_project_start_scene(AssetProject *project, OrrError *error) {
    Arena arena = {0};
    const JsonValue *json = asset_project_settings(project, &arena, error);
    const char *name = base_json_string(base_json_get(json, "start_scene"), NULL);
    // The path comes first, since that is what someone would change by hand.
    AssetInfo info =
        name ? asset_catalog_find(project->catalog, from_root(&arena, project->root, name))
             : (AssetInfo){0};
    if (name && !info.id) {
        const char *id = base_json_string(base_json_get(json, "start_scene_id"), NULL);
        info.path = asset_catalog_resolve(project->catalog, NULL, NULL, asset_id_parse(id));
    }
    if (json && !info.path) {
        orr_fail(error, "%s/" ASSET_PROJECT_FILE ": %s%s", project->root,
                 name ? "the start scene is missing: " : "it names no start scene",
                 name ? name : "");
    } else if (info.path && !asset_vfs_package_of(project->vfs, info.path) &&
               !asset_reach_check_folder(project->root, info.path, error)) {
        // Otherwise a project could choose which of the user's files a save replaces.
        base_error_prefix(error, "%s/" ASSET_PROJECT_FILE ": the start scene", project->root);
        info.path = NULL;
    }
    base_arena_free(&arena);
    return info.path;
}

bool asset_project_set_start_scene(AssetProject *project, const char *path, OrrError *error) {
    Arena arena = {0};
    JsonValue *json = asset_project_settings(project, &arena, error);
    AssetInfo info = json ? asset_catalog_find(project->catalog, path) : (AssetInfo){0};
    bool done = json && ((info.id && !info.outside) ||
                         orr_fail(error, "%s: is not a file of the project", path));
    if (done) {
        put_text(&arena, json, "start_scene",
                 asset_path_relative(&arena, project->root, info.path));
        put_text(&arena, json, "start_scene_id", asset_id_format(&arena, info.id));
        done = write_settings(&arena, project->root, json, error);
    }
    base_arena_free(&arena);
    return done;
}

static bool set_mounted(AssetProject *project, const char *package, bool mounted, OrrError *error) {
    Arena arena = {0};
    package = base_path_absolute(&arena, package);
    JsonValue *json = asset_project_settings(project, &arena, error);
    bool was_mounted = asset_vfs_package_of(project->vfs, package) != NULL;
    bool done = json && (!mounted || asset_vfs_mount(project->vfs, package, error));
    if (done) {
        JsonValue *packages = base_json_ensure(&arena, json, "packages", JSON_ARRAY);
        for (uint32_t i = packages->count; i-- > 0;) {
            if (strcmp(from_root(&arena, project->root, packages->items[i]->text), package) == 0) {
                base_json_remove_at(packages, i);
            }
        }
        if (mounted) {
            const char *name = asset_path_relative(&arena, project->root, package);
            base_json_push(&arena, packages, base_json_new_string(&arena, name));
        }
        done = write_settings(&arena, project->root, json, error);
        if (!(done ? mounted : was_mounted)) {
            asset_vfs_unmount(project->vfs, package);
        }
        asset_catalog_refresh(project->catalog, project->root);
    }
    base_arena_free(&arena);
    return done;
}

bool asset_project_mount(AssetProject *project, const char *package, OrrError *error) {
    return set_mounted(project, package, true, error);
}

bool asset_project_unmount(AssetProject *project, const char *package, OrrError *error) {
    return set_mounted(project, package, false, error);
}

// Making, opening and closing

/// What a clone of an empty repository has doesn't count.
static bool check_empty(Arena *arena, const char *folder, OrrError *error) {
    FolderListing listing;
    if (!base_folder_list(arena, folder, &listing, error)) {
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        if (strcmp(listing.entries[i].name, ".git") != 0) {
            return orr_fail(error, "%s: is not empty: it has %s", folder, listing.entries[i].name);
        }
    }
    return true;
}

bool asset_project_create(const char *folder, OrrError *error) {
    Arena arena = {0};
    const char *root = base_path_absolute(&arena, folder);
    const char *scene = base_path_join(&arena, root, "scenes/main.gltf");
    JsonValue *json = base_json_new(&arena, JSON_OBJECT);
    base_json_set(&arena, json, "version", base_json_new_integer(&arena, PROJECT_VERSION));
    put_text(&arena, json, "name", base_path_name(root));
    put_text(&arena, json, "textures", texture_words[ASSET_TEXTURES_ORIGINAL]);
    base_json_set(&arena, json, "levels_of_detail", base_json_new_bool(&arena, true));
    base_json_ensure(&arena, json, "packages", JSON_ARRAY);
    bool done = base_folder_create(folder, error) && check_empty(&arena, folder, error) &&
                asset_git_prepare(root, error) && write_settings(&arena, root, json, error);
    AssetProject *project = done ? asset_project_open(&(AssetProjectDesc){root}, error) : NULL;
    done = project && asset_files_create_scene(project, scene, error) &&
           asset_project_set_start_scene(project, scene, error);
    asset_project_release(project);
    base_arena_free(&arena);
    return done;
}

/// The folders that Orrery writes to unasked may have come with the project, as links.
static void cut_links(Arena *arena, const char *root, const char *folder, int depth) {
    FolderListing listing = {0};
    if (!asset_reach_stays_in(root, folder)) {
        base_log(LOG_WARNING, "%s: is a link out of the project, so it is removed", folder);
        base_file_remove(folder, NULL);
    } else if (depth > 0) {
        base_folder_list(arena, folder, &listing, NULL);
    }
    for (size_t i = 0; i < listing.count; i++) {
        if (listing.entries[i].info.is_folder) {
            cut_links(arena, root, base_path_join(arena, folder, listing.entries[i].name),
                      depth - 1);
        }
    }
}

static void open_root(AssetProject *project, Arena *arena, const char *root, const JsonValue *json,
                      bool packed) {
    project->root = asset_path_keep(root);
    project->name =
        asset_path_keep(base_json_string(base_json_get(json, "name"), base_path_name(root)));
    const char *cache = base_path_join(arena, root, ".orrery/cache");
    if (packed) {
        project->cache = asset_cache_create_packed(project->vfs, cache);
        return;
    }
    cut_links(arena, root, base_path_folder(arena, cache), 2);
    project->cache = asset_cache_create(cache);
    const JsonValue *packages = base_json_get(json, "packages");
    for (uint32_t i = 0; i < base_json_count(packages); i++) {
        OrrError error;
        if (!asset_vfs_mount(project->vfs, from_root(arena, root, packages->items[i]->text),
                             &error)) {
            base_log(LOG_WARNING, "%s. The project opens without it.", error.message);
        }
    }
    asset_git_configure(root);
}

AssetProject *asset_project_open(const AssetProjectDesc *desc, OrrError *error) {
    Arena arena = {0};
    const char *root = desc->packed ? base_path_absolute(&arena, desc->path)
                       : desc->path ? asset_project_find_root(&arena, desc->path)
                                    : NULL;
    if (desc->reuse && (!desc->path || asset_vfs_package_of(desc->reuse->vfs, desc->path) ||
                        desc->reuse->root == (root ? asset_path_keep(root) : NULL))) {
        base_arena_free(&arena);
        return asset_project_retain(desc->reuse);
    }
    AssetVfs *vfs = asset_vfs_create();
    bool is_there = root && (!desc->packed || asset_vfs_mount(vfs, root, error));
    const JsonValue *json = is_there ? read_settings(&arena, vfs, root, error) : NULL;
    if (root && !json) {
        asset_vfs_destroy(vfs);
        base_arena_free(&arena);
        return NULL;
    }
    AssetProject *project = BASE_NEW(MEMORY_FILES, AssetProject);
    atomic_init(&project->references, 1);
    project->vfs = vfs;
    project->outsiders = asset_outsiders_create();
    if (root) {
        open_root(project, &arena, root, json, desc->packed);
    }
    project->catalog = asset_catalog_create(
        &(AssetCatalogDesc){project->root, project->vfs, project->cache, desc->jobs, desc->watch,
                            desc->wake, desc->user, desc->packed});
    project->assets = asset_loader_create(project->catalog, desc->jobs, desc->wake, desc->user);
    asset_register_types(project->assets);
    base_arena_free(&arena);
    return project;
}

AssetProject *asset_project_retain(AssetProject *project) {
    atomic_fetch_add(&project->references, 1);
    return project;
}

void asset_project_release(AssetProject *project) {
    if (!project || atomic_fetch_sub(&project->references, 1) != 1) {
        return;
    }
    if (project->root && !project->catalog->desc.packed) {
        asset_git_configure(project->root); // It may have become a repository meanwhile.
    }
    asset_loader_destroy(project->assets);
    asset_catalog_destroy(project->catalog);
    asset_cache_destroy(project->cache);
    asset_vfs_destroy(project->vfs);
    asset_outsiders_destroy(project->outsiders);
    base_free(project);
}

void asset_project_update(AssetProject *project) {
    asset_loader_update(project->assets);
}

// Its parts

const char *asset_project_root(const AssetProject *project) {
    return project->root;
}

const char *asset_project_name(const AssetProject *project) {
    return project->name;
}

bool asset_project_is_watching(const AssetProject *project) {
    return project->catalog->desc.watch;
}

bool asset_project_contains(const AssetProject *project, const char *path) {
    Arena arena = {0};
    bool contains = asset_catalog_contains(project->catalog, base_path_absolute(&arena, path));
    base_arena_free(&arena);
    return contains;
}

const char *asset_project_short_path(const AssetProject *project, const char *path) {
    const char *below = project->root ? asset_path_below(project->root, path) : NULL;
    return below ? below : path;
}

AssetVfs *asset_project_vfs(const AssetProject *project) {
    return project->vfs;
}

AssetCatalog *asset_project_catalog(const AssetProject *project) {
    return project->catalog;
}

OrrAssets *asset_project_assets(const AssetProject *project) {
    return project->assets;
}

AssetCache *asset_project_cache(const AssetProject *project) {
    return project ? project->cache : NULL;
}

AssetOutsiders *asset_project_outsiders(const AssetProject *project) {
    return project ? project->outsiders : NULL;
}
