/// The engine's side of <orrery/asset.h>. The same thread calls all of it.
#pragma once

#include "asset/catalog.h"

/// Types that every project has. This one's data is an AssetImage.
#define ASSET_TYPE_IMAGE "image"
/// An OrrBlob of the file as it is, which is known to decode.
#define ASSET_TYPE_IMAGE_FILE "image file"

/// Of the loads since the loader was last idle. Both are zero while it is.
typedef struct AssetProgress {
    size_t done, total;
} AssetProgress;

typedef struct AssetResource {
    OrrAssetId id;
    const char *path; ///< NULL if the id is unknown.
    const char *type;
    OrrAssetState state;
    uint32_t references;
    size_t memory;
    const char *error; ///< Or NULL.
} AssetResource;

typedef struct AssetResources {
    AssetResource *items;
    size_t count;
} AssetResources;

/// `wake` may be NULL. It is called on any thread when a load has finished.
OrrAssets *asset_loader_create(AssetCatalog *catalog, Jobs *jobs, void (*wake)(void *user),
                               void *user);
void asset_loader_destroy(OrrAssets *assets);
/// Hands over finished loads, and loads again what has a new digest.
void asset_loader_update(OrrAssets *assets);

/// Ahead of new game code: lets each type from since the first call be registered once more.
/// Assets that are held keep the type that they were loaded as.
void asset_loader_outdate_types(OrrAssets *assets);
bool asset_loader_has_type(const OrrAssets *assets, const char *type);
/// Acquires a file that the caller has loaded already, from contents with this hash. The loader
/// takes `data`, and unloads it at once if it has the asset.
OrrAsset *asset_loader_adopt(OrrAssets *assets, OrrAssetId id, const char *type, void *data,
                             size_t memory, uint64_t hash);

AssetProgress asset_loader_progress(const OrrAssets *assets);
/// Grows whenever an asset is added, removed, loaded or fails.
uint64_t asset_loader_revision(const OrrAssets *assets);
/// Everything that is held.
AssetResources asset_loader_resources(const OrrAssets *assets, Arena *arena);
