#include "asset/reach.h"

#include "asset/names.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/path.h"
#include "base/system.h"

#include <stdlib.h>

#define ALLOW_VARIABLE "ORRERY_ALLOW"

static const char *below(Arena *arena, const char *folder, const char *real) {
    return asset_path_below(base_path_real(arena, folder), real);
}

static bool is_allowed(Arena *arena, const char *real) {
    for (const char *at = getenv(ALLOW_VARIABLE); at && *at; at += strspn(at, ":")) {
        size_t length = strcspn(at, ":");
        if (length && below(arena, base_arena_copy(arena, at, length), real)) {
            return true;
        }
        at += length;
    }
    return false;
}

static bool is_shown_in(Arena *arena, const char *folder, const char *real) {
    const char *rest = below(arena, folder, real);
    return rest && rest[0] != '.' && !strstr(rest, "/.");
}

bool asset_reach_refuse(const char *path, OrrError *error) {
    Arena arena = {0};
    const char *real = base_path_real(&arena, path);
    orr_fail(error, "%s is hidden or outside the project. Copy it in, or add %s to " ALLOW_VARIABLE,
             path, base_file_info(real).is_folder ? real : base_path_folder(&arena, real));
    base_arena_free(&arena);
    return false;
}

bool asset_reach_check_folder(const char *folder, const char *path, OrrError *error) {
    Arena arena = {0};
    const char *real = base_path_real(&arena, path);
    bool reaches = is_shown_in(&arena, folder, real) || is_allowed(&arena, real);
    base_arena_free(&arena);
    return reaches || asset_reach_refuse(path, error);
}

static const char *home_of(Arena *arena, const AssetProject *project, const char *user) {
    const char *root = project && asset_project_contains(project, user)
                           ? asset_project_root(project)
                           : asset_project_find_root(arena, user);
    return root ? root : base_path_folder(arena, user);
}

bool asset_reach_check(const AssetProject *project, const char *user, const char *path,
                       OrrError *error) {
    AssetVfs *vfs = project ? asset_project_vfs(project) : NULL;
    const char *package = asset_vfs_package_of(vfs, user);
    if (package && package == asset_vfs_package_of(vfs, path)) {
        return true;
    }
    // If the user is itself a link, its files may well be links to where it really is.
    Arena arena = {0};
    bool reaches = asset_reach_check_folder(home_of(&arena, project, user), path, NULL) ||
                   asset_reach_check_folder(base_path_folder(&arena, base_path_real(&arena, user)),
                                            path, error);
    base_arena_free(&arena);
    return reaches;
}

bool asset_reach_stays_in(const char *folder, const char *path) {
    Arena arena = {0};
    const char *real = base_path_real(&arena, path);
    bool stays = below(&arena, folder, real) || is_allowed(&arena, real);
    base_arena_free(&arena);
    return stays;
}

// Images that are out of reach

struct AssetOutsiders {
    Mutex mutex;
    Map by_hash; ///< To the name of the path, doubled, plus whether it is derived.
};

AssetOutsiders *asset_outsiders_create(void) {
    return BASE_NEW(MEMORY_FILES, AssetOutsiders);
}

void asset_outsiders_destroy(AssetOutsiders *outsiders) {
    base_map_free(&outsiders->by_hash);
    base_free(outsiders);
}

static uint64_t key_of(const OrrBlob *bytes) {
    return base_hash(orr_blob_data(bytes), orr_blob_size(bytes), 0) | 1;
}

void asset_outsiders_add(AssetOutsiders *outsiders, const OrrBlob *bytes, AssetOutsider outsider) {
    uint64_t key = key_of(bytes), name = orr_name(outsider.path);
    base_mutex_lock(&outsiders->mutex);
    base_map_put(&outsiders->by_hash, key, name * 2 + outsider.is_derived);
    base_mutex_unlock(&outsiders->mutex);
}

AssetOutsider asset_outsiders_find(AssetOutsiders *outsiders, const OrrBlob *bytes) {
    AssetOutsider outsider = {0};
    if (outsiders) {
        base_mutex_lock(&outsiders->mutex);
        const uint64_t *found =
            outsiders->by_hash.count ? base_map_find(&outsiders->by_hash, key_of(bytes)) : NULL;
        if (found) {
            outsider = (AssetOutsider){orr_name_text((OrrName)(*found / 2)), *found % 2};
        }
        base_mutex_unlock(&outsiders->mutex);
    }
    return outsider;
}
