/// Files that load in the background, are shared, and load again when they change.
///
/// Call these functions on one thread. What they return changes only between frames.
#pragma once

#include <orrery/base.h>

/// Names a file of the project wherever it is moved. Zero is none.
typedef uint64_t OrrAssetId;

/// Everything that a project has loaded.
typedef struct OrrAssets OrrAssets;
/// One file, as one type.
typedef struct OrrAsset OrrAsset;

typedef enum OrrAssetState { ORR_ASSET_LOADING, ORR_ASSET_READY, ORR_ASSET_FAILED } OrrAssetState;

typedef struct OrrAssetSource {
    OrrAssetId id;
    const char *path;
    OrrBlob *contents; ///< Retain it to keep it.
    void *user;        ///< The type's.
} OrrAssetSource;

typedef struct OrrAssetType {
    const char *name;
    const char *extensions; ///< Parted by spaces: ".dialogue .dlg". May be NULL.
    /// Runs on any thread. Returns the data and sets how many bytes that holds, or returns NULL
    /// and fills `error`, which need not name the file.
    void *(*load)(const OrrAssetSource *source, size_t *memory, OrrError *error);
    void (*unload)(void *data, void *user);
    void *user;
} OrrAssetType;

/// Copies the struct, but not its text. Fails if the name is taken, unless by code since reloaded.
bool orr_assets_register(OrrAssets *assets, const OrrAssetType *type, OrrError *error);
/// The id of the file at a path from the project's root, or zero if there is none.
OrrAssetId orr_assets_find(OrrAssets *assets, const char *path);

/// Adds a reference, and starts loading if it is the first. With NULL for `type`, the last type
/// registered for the file's extension is used. Never returns NULL: an unknown id or type fails.
OrrAsset *orr_asset_acquire(OrrAssets *assets, OrrAssetId id, const char *type);
/// The last release unloads it. Accepts NULL.
void orr_asset_release(OrrAsset *asset);
/// Finishes the load that is under way, and returns whether there is data.
bool orr_asset_wait(OrrAsset *asset);

/// Once ready, an asset stays ready: a version that fails to load leaves the last one in place.
OrrAssetState orr_asset_state(const OrrAsset *asset);
/// NULL unless ready. Valid until the version changes.
void *orr_asset_data(const OrrAsset *asset);
/// Counts the loads that succeeded.
uint32_t orr_asset_version(const OrrAsset *asset);
/// Why the last load failed, or NULL if it didn't.
const char *orr_asset_error(const OrrAsset *asset);
