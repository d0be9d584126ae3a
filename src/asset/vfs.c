#include "asset/vfs.h"

#include "asset/names.h"
#include "asset/package.h"
#include "base/array.h"
#include "base/disk.h"
#include "base/log.h"
#include "base/path.h"
#include "base/system.h"

typedef struct Mount {
    const char *path;
    AssetPackage *package;
    FileInfo tried; ///< The version of the file that was last opened, or that failed to.
} Mount;

struct AssetVfs {
    Mutex mutex;
    BASE_ARRAY(Mount) mounts;
};

/// Where a path leads. It holds a reference, so the package may be unmounted meanwhile.
typedef struct Place {
    Arena arena;
    Mount mount; ///< Zeroed for a real file.
    const char *name;
} Place;

AssetVfs *asset_vfs_create(void) {
    return BASE_NEW(MEMORY_FILES, AssetVfs);
}

void asset_vfs_destroy(AssetVfs *vfs) {
    BASE_EACH (mount, &vfs->mounts) {
        asset_package_release(mount->package);
    }
    base_array_free(&vfs->mounts);
    base_free(vfs);
}

static const char *keep_absolute(const char *path) {
    Arena arena = {0};
    path = asset_path_keep(base_path_absolute(&arena, path));
    base_arena_free(&arena);
    return path;
}

static Mount *find_mount(AssetVfs *vfs, const char *path) {
    BASE_EACH (mount, &vfs->mounts) {
        if (asset_path_below(mount->path, path)) {
            return mount;
        }
    }
    return NULL;
}

static bool reopen(Mount *mount, OrrError *error) {
    mount->tried = base_file_info(mount->path);
    AssetPackage *package = asset_package_open(mount->path, error);
    if (package) {
        asset_package_release(mount->package);
        mount->package = package;
    }
    return package != NULL;
}

bool asset_vfs_mount(AssetVfs *vfs, const char *package, OrrError *error) {
    Mount fresh = {keep_absolute(package)};
    base_mutex_lock(&vfs->mutex);
    Mount *mount = find_mount(vfs, fresh.path);
    bool done = reopen(mount && mount->path == fresh.path ? mount : &fresh, error);
    if (fresh.package) {
        base_array_push(&vfs->mounts, fresh);
    }
    base_mutex_unlock(&vfs->mutex);
    return done;
}

void asset_vfs_unmount(AssetVfs *vfs, const char *package) {
    base_mutex_lock(&vfs->mutex);
    Mount *mount = find_mount(vfs, keep_absolute(package));
    if (mount) {
        asset_package_release(mount->package);
        base_array_remove(&vfs->mounts, (size_t)(mount - vfs->mounts.items));
    }
    base_mutex_unlock(&vfs->mutex);
}

void asset_vfs_refresh(AssetVfs *vfs) {
    base_mutex_lock(&vfs->mutex);
    BASE_EACH (mount, &vfs->mounts) {
        OrrError error;
        if (!base_file_same_version(base_file_info(mount->path), mount->tried) &&
            !reopen(mount, &error)) {
            base_log(LOG_WARNING, "%s. The version that was mounted stays.", error.message);
        }
    }
    base_mutex_unlock(&vfs->mutex);
}

AssetPaths asset_vfs_mounts(AssetVfs *vfs, Arena *arena) {
    AssetPaths paths = {0};
    if (vfs) {
        base_mutex_lock(&vfs->mutex);
        paths.items = BASE_ARENA_NEW(arena, const char *, vfs->mounts.count);
        BASE_EACH (mount, &vfs->mounts) {
            paths.items[paths.count++] = mount->path;
        }
        base_mutex_unlock(&vfs->mutex);
    }
    return paths;
}

static Place enter(AssetVfs *vfs, const char *path) {
    Place place = {0};
    if (!vfs) {
        return place;
    }
    base_mutex_lock(&vfs->mutex);
    if (vfs->mounts.count) {
        path = base_path_absolute(&place.arena, path);
    }
    const Mount *mount = find_mount(vfs, path);
    if (mount) {
        place.mount = *mount;
        place.name = asset_path_below(mount->path, path);
        asset_package_retain(mount->package);
    }
    base_mutex_unlock(&vfs->mutex);
    return place;
}

static void leave(Place *place) {
    asset_package_release(place->mount.package);
    base_arena_free(&place->arena);
}

const char *asset_vfs_package_of(AssetVfs *vfs, const char *path) {
    Place place = enter(vfs, path);
    leave(&place);
    return place.mount.path;
}

AssetPackage *asset_vfs_retain_package(AssetVfs *vfs, const char *path) {
    Place place = enter(vfs, path);
    base_arena_free(&place.arena);
    return place.mount.package;
}

FileInfo asset_vfs_info(AssetVfs *vfs, const char *path) {
    Place place = enter(vfs, path);
    FileInfo info =
        place.name ? asset_package_info(place.mount.package, place.name) : base_file_info(path);
    leave(&place);
    return info;
}

bool asset_vfs_read(AssetVfs *vfs, const char *path, Buffer *contents, OrrError *error) {
    Place place = enter(vfs, path);
    bool done = place.name ? asset_package_read(place.mount.package, place.name, contents, error)
                           : base_file_read(path, contents, error);
    leave(&place);
    return done;
}

bool asset_vfs_list(AssetVfs *vfs, Arena *arena, const char *path, FolderListing *listing,
                    OrrError *error) {
    Place place = enter(vfs, path);
    bool done = place.name
                    ? asset_package_list(place.mount.package, arena, place.name, listing, error)
                    : base_folder_list(arena, path, listing, error);
    AssetPaths mounts = asset_vfs_mounts(place.name ? NULL : vfs, &place.arena);
    for (size_t i = 0; i < mounts.count; i++) {
        const char *name =
            asset_path_below(base_path_absolute(&place.arena, path), mounts.items[i]);
        for (size_t j = 0; name && j < listing->count; j++) {
            if (strcmp(listing->entries[j].name, name) == 0) {
                listing->entries[j].info = asset_vfs_info(vfs, mounts.items[i]);
            }
        }
    }
    leave(&place);
    return done;
}
