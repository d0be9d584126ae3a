/// Which files another may draw on: those of its project or, if it is in none, of its folder. What
/// is hidden there doesn't count, nor what a symbolic link leads out to. The user can add folders,
/// in ORRERY_ALLOW. See docs/safety.md.
///
/// Safe on any thread. Paths need not exist.
#pragma once

#include "asset/project.h"

/// Whether the file `user` may draw on `path`. `project` may be NULL.
bool asset_reach_check(const AssetProject *project, const char *user, const char *path,
                       OrrError *error);
/// Whether a file that is being copied as part of `folder` is of that folder.
bool asset_reach_check_folder(const char *folder, const char *path, OrrError *error);
/// Whether `path` stays in `folder`, or in one that the user allows, once links are followed.
/// This is for writing, so hidden places count.
bool asset_reach_stays_in(const char *folder, const char *path);

/// An image that is out of reach is shown, but never copied. It goes from world to world as bytes,
/// so it is known by those.
typedef struct AssetOutsider {
    const char *path; ///< NULL for an image that is in reach.
    bool is_derived;  ///< The bytes were made from that file, and aren't its own.
} AssetOutsider;

typedef struct AssetOutsiders AssetOutsiders;

AssetOutsiders *asset_outsiders_create(void);
void asset_outsiders_destroy(AssetOutsiders *outsiders);
/// Those that the project has met. NULL for NULL.
AssetOutsiders *asset_project_outsiders(const AssetProject *project);

void asset_outsiders_add(AssetOutsiders *outsiders, const OrrBlob *bytes, AssetOutsider outsider);
/// Accepts NULL.
AssetOutsider asset_outsiders_find(AssetOutsiders *outsiders, const OrrBlob *bytes);

// Another process that is given such an image must be told too, as by a journal or the clipboard.

size_t asset_outsiders_count(AssetOutsiders *outsiders);
/// Appends a record of the image, if it is out of reach.
void asset_outsiders_write(AssetOutsiders *outsiders, const OrrBlob *bytes, Buffer *records);
void asset_outsiders_write_all(AssetOutsiders *outsiders, Buffer *records);
/// Adds to the project's those that are out of reach of the file `user`, which may be NULL.
/// Returns false if the records are damaged.
bool asset_outsiders_read(AssetProject *project, const char *user, const char *records,
                          size_t size);

/// Says that `path` is out of reach and what to do about it, and returns false.
bool asset_reach_refuse(const char *path, OrrError *error);
