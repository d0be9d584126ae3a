/// A folder in one file: compressed, checksummed and mapped into memory. The layout is in
/// docs/projects.md. Once open, a package is safe on any thread.
#pragma once

#include "asset/vfs.h"

#include <stdatomic.h>

#define ASSET_PACKAGE_EXTENSION ".orrpack"

/// Fills `derived` with whatever should be packed along with the file at `path`, if anything.
typedef void AssetPackageDerive(const char *path, Buffer *derived);

/// Packs every file under `folder` but hidden and temporary ones. The same files always give the
/// same bytes. `derive` and `count` may be NULL.
bool asset_package_write(const char *folder, const char *path, AssetPackageDerive *derive,
                         Jobs *jobs, size_t *count, OrrError *error);

typedef struct AssetPackageFile {
    const char *name;
    const char *path; ///< Where to read it, if it has no `contents`.
    Buffer contents;
} AssetPackageFile;

/// Zeroed fields take their defaults.
typedef struct AssetPackageDesc {
    const char *path;
    AssetPackageFile *files; ///< In any order. Their contents are freed.
    size_t count;
    AssetVfs *vfs;
    Jobs *jobs;
    const atomic_bool *cancel;
    void (*progress)(void *user, size_t done, size_t total);
    void *user;
} AssetPackageDesc;

/// Packs just these files.
bool asset_package_write_files(const AssetPackageDesc *desc, OrrError *error);
/// The hidden file beside `path` in which a package has what was derived from that.
char *asset_package_derived_path(Arena *arena, const char *path);

/// Checks the header and the table. A file's contents are checked when it is read.
AssetPackage *asset_package_open(const char *path, OrrError *error);
AssetPackage *asset_package_retain(AssetPackage *package);
void asset_package_release(AssetPackage *package);

/// Reads every file, so that any damage is found.
void asset_package_verify(AssetPackage *package);
/// The error from a file that was read and found damaged, or NULL.
const char *asset_package_damage(const AssetPackage *package);

// A `name` is a path within the package, where "" is the top folder.

FileInfo asset_package_info(const AssetPackage *package, const char *name);
bool asset_package_read(AssetPackage *package, const char *name, Buffer *contents, OrrError *error);
bool asset_package_list(const AssetPackage *package, Arena *arena, const char *name,
                        FolderListing *listing, OrrError *error);
