/// A folder in one file: compressed, checksummed and mapped into memory. The layout is in
/// docs/projects.md. Once open, a package is safe on any thread.
#pragma once

#include "base/file.h"

#define ASSET_PACKAGE_EXTENSION ".orrpack"

typedef struct AssetPackage AssetPackage;

/// Fills `derived` with whatever should be packed along with the file at `path`, if anything.
typedef void AssetPackageDerive(const char *path, Buffer *derived);

/// Packs every file under `folder` but hidden and temporary ones. The same files always give the
/// same bytes. `derive` and `count` may be NULL.
bool asset_package_write(const char *folder, const char *path, AssetPackageDerive *derive,
                         OrrJobs *jobs, size_t *count, OrrError *error);
/// The hidden file beside `path` in which a package has what was derived from that.
char *asset_package_derived_path(Arena *arena, const char *path);

/// Checks the header and the table. A file's contents are checked when it is read.
AssetPackage *asset_package_open(const char *path, OrrError *error);
AssetPackage *asset_package_retain(AssetPackage *package);
void asset_package_release(AssetPackage *package);

// A `name` is a path within the package, where "" is the top folder.

FileInfo asset_package_info(const AssetPackage *package, const char *name);
bool asset_package_read(const AssetPackage *package, const char *name, Buffer *contents,
                        OrrError *error);
bool asset_package_list(const AssetPackage *package, Arena *arena, const char *name,
                        FolderListing *listing, OrrError *error);
