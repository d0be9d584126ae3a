/// One view of folders and packages. A mounted package is a read-only folder at its own path, so
/// "/game/kit.orrpack/trees/oak.gltf" is a file, and relative URIs lead into and out of it.
///
/// Safe on any thread. With NULL for `vfs`, there are only the real files.
#pragma once

#include "base/file.h"

typedef struct AssetVfs AssetVfs;
typedef struct AssetPackage AssetPackage;

/// Paths, which last until the process ends.
typedef struct AssetPaths {
    const char **items;
    size_t count;
} AssetPaths;

AssetVfs *asset_vfs_create(void);
void asset_vfs_destroy(AssetVfs *vfs);

/// Mounting it again takes up a newer version. If that is damaged, the old one stays.
bool asset_vfs_mount(AssetVfs *vfs, const char *package, OrrError *error);
void asset_vfs_unmount(AssetVfs *vfs, const char *package);
/// Mounts again the packages whose files have changed, and logs those that can't be.
void asset_vfs_refresh(AssetVfs *vfs);
AssetPaths asset_vfs_mounts(AssetVfs *vfs, Arena *arena);
/// The mounted package that `path` is, or is in. NULL for a real file or folder.
const char *asset_vfs_package_of(AssetVfs *vfs, const char *path);
/// That package itself, for the caller to release.
AssetPackage *asset_vfs_retain_package(AssetVfs *vfs, const char *path);

// As in base/file.h. A packaged file has no time, and its `inode` is the hash of its contents.

FileInfo asset_vfs_info(AssetVfs *vfs, const char *path);
bool asset_vfs_read(AssetVfs *vfs, const char *path, Buffer *contents, OrrError *error);
bool asset_vfs_list(AssetVfs *vfs, Arena *arena, const char *path, FolderListing *listing,
                    OrrError *error);
