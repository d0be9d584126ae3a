/// A project: a folder with a project file, and the files, ids, cache and loader that go with it.
///
/// Outside any project a stand-in takes its place, which writes nothing and knows files by path
/// alone, so callers have one case. Paths are absolute unless a function says otherwise.
#pragma once

#include "asset/cache.h"
#include "asset/catalog.h"
#include "asset/loader.h"
#include "asset/vfs.h"

#define ASSET_PROJECT_FILE "project.orrery"
/// Where a packed game has its package and its code, from its folder.
#define ASSET_PACKED_PACKAGE "game.orrpack"
#define ASSET_PACKED_LIBRARY "lib/game.so"
/// In that package: what drawing the start scene takes, for gpu_precompile.
#define ASSET_PACKED_PIPELINES ".orrery/pipelines"
/// Marks a folder that `orrery pack` made, and lists what it put there. None of it is an asset.
#define ASSET_PACKED_MARK ".orrery-pack"

typedef struct AssetProject AssetProject;

/// Zeroed fields take their defaults.
typedef struct AssetProjectDesc {
    /// A project's folder, or anything inside it. It may be relative. With NULL, or a path that
    /// is in no project, the result is a stand-in.
    const char *path;
    /// If `path` is NULL or would open the same project as this one, this is retained instead.
    AssetProject *reuse;
    Jobs *jobs; ///< Must outlive the project.
    bool watch; ///< Follows changes on disk, on a thread of its own.
    /// Called on any thread when asset_project_update has something to do.
    void (*wake)(void *user);
    void *user;
    bool packed; ///< `path` is a packed game's package, which is the root. Nothing is written.
} AssetProjectDesc;

/// The nearest folder at or above `path` that has a project file, or NULL.
char *asset_project_find_root(Arena *arena, const char *path);
/// Whether `path` stands for a whole project: it is a folder or a project file.
bool asset_path_is_project(const char *path);
/// Whether `path` is in a project that can be opened. It reads only the project file.
bool asset_project_check(const char *path, OrrError *error);

/// Makes a project with one scene, ready for git, in a folder that is new or empty.
bool asset_project_create(const char *folder, OrrError *error);

/// Brings the catalog up to date. Fails only if the project file can't be used. Any thread.
AssetProject *asset_project_open(const AssetProjectDesc *desc, OrrError *error);
AssetProject *asset_project_retain(AssetProject *project);
/// The last release closes it, so release its assets first. Accepts NULL.
void asset_project_release(AssetProject *project);
/// Once a frame: hands over finished loads, and starts those of files that have changed.
void asset_project_update(AssetProject *project);

/// Both are NULL for a stand-in.
const char *asset_project_root(const AssetProject *project);
const char *asset_project_name(const AssetProject *project);
bool asset_project_is_watching(const AssetProject *project);
/// Whether `path` is under the root or in a mounted package. It need not exist.
bool asset_project_contains(const AssetProject *project, const char *path);
/// For display: from the root if it is under it, and otherwise `path` itself.
const char *asset_project_short_path(const AssetProject *project, const char *path);

AssetVfs *asset_project_vfs(const AssetProject *project);
AssetCatalog *asset_project_catalog(const AssetProject *project);
OrrAssets *asset_project_assets(const AssetProject *project);
/// NULL for a stand-in, and for NULL.
AssetCache *asset_project_cache(const AssetProject *project);

// The project file. Each change is saved at once.

typedef enum AssetTextureStorage {
    ASSET_TEXTURES_ORIGINAL,   ///< Decoded from their files each time.
    ASSET_TEXTURES_CACHED,     ///< Kept decoded, with their mips.
    ASSET_TEXTURES_COMPRESSED, ///< The same, in blocks.
} AssetTextureStorage;

/// What the project wants derived for drawing. A stand-in, or NULL, wants only levels of detail.
typedef struct AssetDerivedSettings {
    AssetTextureStorage textures;
    bool levels_of_detail;
} AssetDerivedSettings;

/// The whole file, as it is now.
JsonValue *asset_project_settings(const AssetProject *project, Arena *arena, OrrError *error);
/// The project file's word for it.
const char *asset_texture_storage_name(AssetTextureStorage storage);
AssetDerivedSettings asset_project_derived_settings(const AssetProject *project);
/// Where the start scene is now. Returns NULL, and says why, if there is none.
const char *asset_project_start_scene(AssetProject *project, OrrError *error);
bool asset_project_set_start_scene(AssetProject *project, const char *path, OrrError *error);
/// From then on the package's path is a read-only folder. asset_vfs_mounts lists them.
bool asset_project_mount(AssetProject *project, const char *package, OrrError *error);
bool asset_project_unmount(AssetProject *project, const char *package, OrrError *error);
