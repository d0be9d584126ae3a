/// What a file browser does to a project. Each works on a file or a folder, takes sidecars along,
/// never replaces anything, and refuses to reach outside the project or into a package.
#pragma once

#include "asset/project.h"

/// Something that was deleted. The paths last until the process ends.
typedef struct AssetTrashed {
    const char *path; ///< Where it was.
    const char *kept; ///< Where it is.
} AssetTrashed;

/// `path` if nothing is there, and otherwise the first free one of "name 2.ext" and so on.
char *asset_files_free_path(AssetProject *project, Arena *arena, const char *path);

bool asset_files_create(AssetProject *project, const char *path, const void *data, size_t size,
                        OrrError *error);
bool asset_files_create_folder(AssetProject *project, const char *path, OrrError *error);
/// A glTF file with one empty scene.
bool asset_files_create_scene(AssetProject *project, const char *path, OrrError *error);

/// Each move, rename, deletion and restoring looks at the whole project. Between these two, they
/// share one look before and one after, and the catalog may lag behind them.
void asset_files_begin_batch(AssetProject *project);
void asset_files_end_batch(AssetProject *project);

/// `to` is the whole new path.
bool asset_files_move(AssetProject *project, const char *path, const char *to, OrrError *error);
/// Checks a name that the user typed, and moves it within its folder.
bool asset_files_rename(AssetProject *project, const char *path, const char *name, OrrError *error);

/// Moves it to the project's trash. Ask asset_catalog_users first, to warn.
bool asset_files_trash(AssetProject *project, const char *path, AssetTrashed *trashed,
                       OrrError *error);
/// Puts it back with the ids that it had.
bool asset_files_restore(AssetProject *project, const AssetTrashed *trashed, OrrError *error);
