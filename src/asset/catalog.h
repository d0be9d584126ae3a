/// Which files a project has, their stable ids, and which uses which. See docs/projects.md.
///
/// Safe on any thread. Paths are absolute, and those returned last until the process ends. There
/// are no events: when the revision changes, look again at what you hold.
#pragma once

#include "asset/vfs.h"
#include "base/json.h"

#include <orrery/asset.h>

#define ASSET_SIDECAR_EXTENSION ".meta"

typedef struct AssetCatalog AssetCatalog;

typedef struct AssetInfo {
    OrrAssetId id; ///< Zero if the catalog knows of no such file.
    const char *path;
    uint64_t hash; ///< base_hash of the contents, with a seed of zero.
    uint64_t size;
    int64_t modified;
    bool missing; ///< It has gone, and the rest is as it was last seen.
    bool outside; ///< It is in no project, so its id holds only in this process: never save it.
} AssetInfo;

typedef struct AssetList {
    AssetInfo *items; ///< In byte order of path.
    size_t count;
} AssetList;

/// Since the project was opened.
typedef struct AssetCatalogCounts {
    size_t hashed, sidecars_read, sidecars_written;
} AssetCatalogCounts;

/// Whether a browser should leave a name out: hidden and temporary files, and sidecars.
bool asset_name_is_hidden(const char *name);
/// An id's form in files is 16 hexadecimal digits. Other text, and NULL, parse as zero.
char *asset_id_format(Arena *arena, OrrAssetId id);
OrrAssetId asset_id_parse(const char *text);

/// Grows whenever a file or folder appears, changes, moves or goes.
uint64_t asset_catalog_revision(const AssetCatalog *catalog);
AssetCatalogCounts asset_catalog_counts(const AssetCatalog *catalog);
/// Looks at one folder again, or with NULL at all, and writes sidecars. Call it after writing a
/// file that must be known at once. A project that watches needs it for nothing else.
void asset_catalog_refresh(AssetCatalog *catalog, const char *folder);

AssetInfo asset_catalog_get(AssetCatalog *catalog, OrrAssetId id);
/// The file at `path`. One that is new, or outside the project, is taken in and followed from
/// then on. The id is zero if there is no such file.
AssetInfo asset_catalog_find(AssetCatalog *catalog, const char *path);
/// Every file of the project and its packages that isn't missing.
AssetList asset_catalog_list(AssetCatalog *catalog, Arena *arena);
/// A hash of its contents and settings, and of all that it uses, however indirectly. It changes
/// when loading would give another result, and not on a move. Zero if the file is missing.
uint64_t asset_catalog_digest(AssetCatalog *catalog, OrrAssetId id);

// References. In a glTF file, the catalog finds each "uri" under `buffers`, `images` and the
// top-level `extensions`, with the id in an "asset" member beside it if there is one. Other
// formats tell it theirs through asset_catalog_link.

/// Where the file that `user` names by `uri` is now, or NULL. It goes by `id` unless that is
/// zero or missing, then by what the URI has meant before, and then by the URI as a path.
const char *asset_catalog_resolve(AssetCatalog *catalog, const char *user, const char *uri,
                                  OrrAssetId id);
/// Records in the sidecar of `user` that its `uri` means the file at `target`.
bool asset_catalog_link(AssetCatalog *catalog, const char *user, const char *uri,
                        const char *target, OrrError *error);
/// Says that `user` lacks a file of that name. Its digest changes when one arrives, in any folder.
void asset_catalog_await(AssetCatalog *catalog, const char *user, const char *name);
/// The files that refer to `path`. For a folder, those outside it that refer to something in it.
AssetList asset_catalog_users(AssetCatalog *catalog, Arena *arena, const char *path);
/// The files that it refers to.
AssetList asset_catalog_uses(AssetCatalog *catalog, Arena *arena, OrrAssetId id);
/// The relative URI by which the file `user` would name `target`.
char *asset_uri_between(Arena *arena, const char *user, const char *target);

/// The paths from the root that a scene's components hold.
typedef struct AssetHeldPaths {
    const OrrName *items;
    size_t count;
    bool is_partial; ///< It may hold others, so those on record stay.
} AssetHeldPaths;

/// Records in the sidecar of `user` which asset each of them means.
bool asset_catalog_set_paths(AssetCatalog *catalog, const char *user, const AssetHeldPaths *paths,
                             OrrError *error);
/// If nothing is at that path from the root, where the file that was there has gone. Otherwise
/// the path itself. `user`, which may be NULL, knows of moves from before the project was opened.
OrrName asset_catalog_follow(AssetCatalog *catalog, const char *user, OrrName path);

/// A copy of the import settings in its sidecar: an object, which may be empty.
JsonValue *asset_catalog_settings(AssetCatalog *catalog, Arena *arena, OrrAssetId id);
bool asset_catalog_set_settings(AssetCatalog *catalog, OrrAssetId id, const JsonValue *settings,
                                OrrError *error);

/// Appends its sidecar as the catalog knows it, whether or not that has been written.
void asset_catalog_format_sidecar(AssetCatalog *catalog, OrrAssetId id, Buffer *text);
