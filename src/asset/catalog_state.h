/// The inside of the catalog. For asset/ alone.
///
/// Only the holder of `scan_mutex` changes it, so that thread reads freely, and takes `mutex` just
/// to publish. Everyone else reads under `mutex`, and so never waits for the disk.
#pragma once

#include "asset/cache.h"
#include "asset/names.h"
#include "asset/sidecar.h"
#include "base/disk.h"
#include "base/map.h"
#include "base/system.h"
#include "platform/file_watch.h"

#include <stdatomic.h>

/// Records stay when their files go, since a file may come back, or turn up somewhere else.
typedef struct AssetRecord {
    OrrAssetId id;
    OrrName path, folder;
    FileInfo file, sidecar_file; ///< The versions that were read.
    uint64_t hash;
    uint64_t identity; ///< See base_file_identity.
    AssetSidecar sidecar;
    bool missing, outside, packaged;
    bool sidecar_frozen; ///< It couldn't be understood, so it is never written over.
    bool sidecar_due;
    uint64_t seen_in, left_in; ///< Numbers of scans.
} AssetRecord;

typedef struct AssetFolder {
    OrrName path;
    struct AssetFolder *parent; ///< NULL for the root and for packages.
    uint64_t inode;
    bool packaged, gone;
    uint64_t seen_in, listed_in;
} AssetFolder;

/// A sidecar that its asset has moved away from.
typedef struct AssetLeftBehind {
    OrrName path; ///< The asset's.
    const AssetRecord *record;
} AssetLeftBehind;

typedef struct AssetCatalogDesc {
    const char *root; ///< NULL for a stand-in.
    AssetVfs *vfs;
    AssetCache *cache;
    Jobs *jobs;
    bool watch;
    void (*wake)(void *user);
    void *user;
    bool packed; ///< The root is a package whose sidecars are whole, so no other file need be read.
} AssetCatalogDesc;

struct AssetCatalog {
    AssetCatalogDesc desc;
    Mutex scan_mutex, mutex;
    BASE_ARRAY(AssetRecord *) records;
    Map by_id, by_path;
    Map refused_links;  ///< The paths of those that have been warned of.
    Map by_former_path; ///< The last record that was seen to move away from each.
    _Atomic uint64_t revision;
    atomic_size_t hashed, sidecars_read, sidecars_written;

    // For the holder of `scan_mutex` alone.
    BASE_ARRAY(AssetFolder *) folders; ///< Each comes after its parent.
    Map folders_by_path;
    uint64_t scan;
    IndexArray outside_folders; ///< Those with records that have yet to be looked at.
    BASE_ARRAY(AssetLeftBehind) left_behind;
    bool index_due;
    bool in_batch; ///< See asset_files_begin_batch.

    FileWatch *watch;
    Thread *thread;
};

/// A file that is not as its record has it, or a sidecar with no file.
typedef struct AssetSighting {
    OrrName path;
    FileInfo file, sidecar_file;
    bool outside, packaged;
    AssetRecord *before;     ///< The record that has this path.
    const AssetRecord *twin; ///< One that has this very version of the file.

    // From reading it.
    uint64_t hash, identity;
    AssetSidecar sidecar;
    bool sidecar_valid, sidecar_frozen;
    AssetUses mentions;
    bool has_mentions;

    AssetRecord *record; ///< What it turns out to be.
    bool prefers_paths;  ///< Its URIs are new, so they mean what they spell.
} AssetSighting;

typedef BASE_ARRAY(AssetSighting) AssetSightings;

static inline AssetRecord *asset_record_in(const Map *map, uint64_t key) {
    const uint64_t *found = key ? base_map_find(map, key) : NULL;
    return found ? (AssetRecord *)(uintptr_t)*found : NULL;
}

/// NULL too if its file is missing.
static inline AssetRecord *asset_record_present(const Map *map, uint64_t key) {
    AssetRecord *record = asset_record_in(map, key);
    return record && !record->missing ? record : NULL;
}

// catalog.c
AssetCatalog *asset_catalog_create(const AssetCatalogDesc *desc);
void asset_catalog_destroy(AssetCatalog *catalog);
bool asset_catalog_contains(const AssetCatalog *catalog, const char *path);
/// It starts out missing.
AssetRecord *asset_record_add(AssetCatalog *catalog, OrrAssetId id, OrrName path);
void asset_record_set_path(AssetCatalog *catalog, AssetRecord *record, OrrName path);
/// The record of a file outside the project. The next scan looks at it.
AssetRecord *asset_record_add_outside(AssetCatalog *catalog, const char *path);
AssetInfo asset_record_info(const AssetRecord *record);
/// `records` holds them as keys, and is freed.
AssetList asset_records_list(Map *records, Arena *arena);
void asset_catalog_announce(AssetCatalog *catalog);

// catalog_scan.c: what differs on disk.
typedef struct AssetScanDesc {
    const OrrName *folders;
    size_t folder_count;
    bool everything;
    bool skips_open_files; ///< Only for the watching thread.
} AssetScanDesc;

/// Returns whether anything had changed.
bool asset_catalog_scan(AssetCatalog *catalog, const AssetScanDesc *desc);

// catalog_examine.c: what is in those files.
uint64_t asset_version_key(FileInfo file);
void asset_catalog_examine(AssetCatalog *catalog, AssetSighting *sightings, size_t count);

// catalog_match.c: which assets they are.
void asset_catalog_match(AssetCatalog *catalog, AssetSightings *sightings);

// catalog_uses.c: what their URIs mean.
void asset_catalog_bind(AssetCatalog *catalog, AssetSightings *sightings);

// catalog_store.c
void asset_catalog_load_index(AssetCatalog *catalog);
/// Writes the sidecars that are due, and the index.
void asset_catalog_flush(AssetCatalog *catalog);
/// Changes the sidecar of the asset at once. `change` runs with both locks held.
bool asset_catalog_edit_sidecar(AssetCatalog *catalog, OrrAssetId id,
                                void (*change)(AssetSidecar *sidecar, const void *user),
                                const void *user, OrrError *error);
