/// Finds what differs between the disk and the records, by size, time and inode alone.
#include "asset/catalog_state.h"
#include "asset/project.h"
#include "asset/reach.h"
#include "base/log.h"
#include "base/path.h"
#include "base/profile.h"

#include <stdlib.h>

typedef struct Scan {
    AssetCatalog *catalog;
    const AssetScanDesc *desc;
    Arena arena;
    BASE_ARRAY(AssetFolder *) queue;
    AssetSightings sightings;
    BASE_ARRAY(AssetRecord *) leaving; ///< Gone, or to be matched anew.
    bool folders_changed;
} Scan;

static AssetFolder *find_folder(const AssetCatalog *catalog, OrrName path) {
    const uint64_t *found = base_map_find(&catalog->folders_by_path, path);
    return found ? (AssetFolder *)(uintptr_t)*found : NULL;
}

static void watch_folder(const Scan *scan, const char *path) {
    if (scan->catalog->watch) {
        platform_watch_add(scan->catalog->watch, path);
    }
}

static void enqueue(Scan *scan, AssetFolder *folder) {
    if (folder->listed_in != scan->catalog->scan) {
        folder->listed_in = scan->catalog->scan;
        base_array_push(&scan->queue, folder);
    }
}

static void see_folder(Scan *scan, AssetFolder *parent, const char *path, FileInfo info) {
    AssetCatalog *catalog = scan->catalog;
    for (const AssetFolder *above = parent; above; above = above->parent) {
        if (above->inode == info.inode) {
            return; // A link that leads back up.
        }
    }
    AssetFolder *folder = find_folder(catalog, orr_name(path));
    if (!folder) {
        folder = BASE_NEW(MEMORY_FILES, AssetFolder);
        *folder = (AssetFolder){orr_name(path), parent, ~info.inode};
        folder->packaged = asset_vfs_package_of(catalog->desc.vfs, path) != NULL;
        base_array_push(&catalog->folders, folder);
        base_map_put(&catalog->folders_by_path, folder->path, (uintptr_t)folder);
    }
    scan->folders_changed |= folder->inode != info.inode;
    if (folder->inode != info.inode || scan->desc->everything) {
        enqueue(scan, folder);
    }
    folder->inode = info.inode;
    folder->seen_in = catalog->scan;
}

static void leave(Scan *scan, AssetRecord *record) {
    if (record && !record->missing && record->left_in != scan->catalog->scan) {
        record->left_in = scan->catalog->scan;
        base_array_push(&scan->leaving, record);
    }
}

static bool is_being_written(Scan *scan, const char *path) {
    const FileWatch *watch = scan->catalog->watch;
    return scan->desc->skips_open_files &&
           (platform_watch_is_writing(watch, path) ||
            platform_watch_is_writing(watch, asset_sidecar_path(&scan->arena, path)));
}

static bool is_unchanged(const AssetRecord *record, const AssetSighting *sighting) {
    // A packaged file whose id another has taken may find it free this time.
    bool borrows_id = record->packaged && record->sidecar.id != record->id && !record->missing &&
                      record->sidecar_file.exists;
    return !borrows_id && record->missing == !sighting->file.exists &&
           (record->missing || base_file_same_version(record->file, sighting->file)) &&
           base_file_same_version(record->sidecar_file, sighting->sidecar_file);
}

static void see_file(Scan *scan, AssetSighting sighting) {
    AssetRecord *record = sighting.before;
    if (record) {
        record->seen_in = scan->catalog->scan;
    }
    if (!(record && is_unchanged(record, &sighting)) &&
        !is_being_written(scan, orr_name_text(sighting.path))) {
        leave(scan, record);
        base_array_push(&scan->sightings, sighting);
    }
}

/// Looks at a record's file alone, without listing its folder.
static void see_record(Scan *scan, AssetRecord *record) {
    AssetVfs *vfs = scan->catalog->desc.vfs;
    const char *path = orr_name_text(record->path);
    AssetSighting sighting = {record->path, asset_vfs_info(vfs, path), .outside = record->outside,
                              .packaged = record->packaged, .before = record};
    sighting.file.exists &= !sighting.file.is_folder;
    if (!record->outside) {
        sighting.sidecar_file = asset_vfs_info(vfs, asset_sidecar_path(&scan->arena, path));
    }
    see_file(scan, sighting);
}

static int compare_to_entry(const void *name, const void *entry) {
    return strcmp(name, ((const FolderEntry *)entry)->name);
}

static FileInfo find_file(const FolderListing *listing, const char *name) {
    const FolderEntry *entry = listing->count ? bsearch(name, listing->entries, listing->count,
                                                        sizeof *entry, compare_to_entry)
                                              : NULL;
    return entry && !entry->info.is_folder ? entry->info : (FileInfo){0};
}

/// Sidecars are written unasked, so a link is followed only as far as the user has allowed.
static bool may_enter(AssetCatalog *catalog, const char *path) {
    OrrError error;
    if (asset_vfs_package_of(catalog->desc.vfs, path)) {
        return false; // It is scanned from its own root.
    }
    if (asset_reach_check_folder(catalog->desc.root, path, &error)) {
        return true;
    }
    if (!base_map_find(&catalog->refused_links, orr_name(path))) {
        base_map_put(&catalog->refused_links, orr_name(path), true);
        base_log(LOG_WARNING, "%s", error.message);
    }
    return false;
}

static void see_entry(Scan *scan, AssetFolder *folder, const FolderListing *listing,
                      const FolderEntry *entry) {
    AssetCatalog *catalog = scan->catalog;
    Arena *arena = &scan->arena;
    const char *name = entry->name;
    if (entry->info.is_folder) {
        const char *path = base_path_join(arena, orr_name_text(folder->path), name);
        if (folder->packaged || may_enter(catalog, path)) {
            see_folder(scan, folder, path, entry->info);
        }
        return;
    }
    AssetSighting sighting = {.packaged = folder->packaged};
    if (asset_name_is_sidecar(name)) {
        name = base_arena_copy(arena, name, (size_t)(base_path_extension(name) - name));
        if (find_file(listing, name).exists) {
            return;
        }
        sighting.sidecar_file = entry->info;
    } else {
        sighting.file = entry->info;
        sighting.sidecar_file = find_file(listing, asset_sidecar_path(arena, name));
    }
    if (asset_name_is_asset(name)) {
        sighting.path = orr_name(base_path_join(arena, orr_name_text(folder->path), name));
        AssetRecord *before = asset_record_in(&catalog->by_path, sighting.path);
        sighting.before = before && !before->outside ? before : NULL;
        see_file(scan, sighting);
    }
}

static void list_folder(Scan *scan, AssetFolder *folder) {
    const char *path = orr_name_text(folder->path);
    // Watching starts first, so that nothing can change unseen in between.
    watch_folder(scan,
                 folder->packaged && !folder->parent ? base_path_folder(&scan->arena, path) : path);
    FolderListing listing;
    OrrError error;
    if (!asset_vfs_list(scan->catalog->desc.vfs, &scan->arena, path, &listing, &error) &&
        base_file_info(path).is_folder) {
        base_log(LOG_WARNING, "%s", error.message);
    }
    bool is_skipped = folder->parent && (find_file(&listing, ".orreryignore").exists ||
                                         find_file(&listing, ASSET_PACKED_MARK).exists ||
                                         find_file(&listing, "CMakeCache.txt").exists);
    for (size_t i = 0; !is_skipped && i < listing.count; i++) {
        if (listing.entries[i].info.exists && !asset_name_is_ignored(listing.entries[i].name)) {
            see_entry(scan, folder, &listing, &listing.entries[i]);
        }
    }
    base_arena_reset(&scan->arena);
}

/// Queues the root and the packages if they are new, and the folders that were asked for.
static void start(Scan *scan) {
    AssetCatalog *catalog = scan->catalog;
    AssetVfs *vfs = catalog->desc.vfs;
    asset_vfs_refresh(vfs);
    see_folder(scan, NULL, catalog->desc.root, asset_vfs_info(vfs, catalog->desc.root));
    AssetPaths mounts = asset_vfs_mounts(vfs, &scan->arena);
    for (size_t i = 0; i < mounts.count; i++) {
        see_folder(scan, NULL, mounts.items[i], asset_vfs_info(vfs, mounts.items[i]));
    }
    for (size_t i = 0; i < scan->desc->folder_count; i++) {
        // A new folder is found by listing the nearest one above it that is known.
        const char *path = orr_name_text(scan->desc->folders[i]);
        while (!find_folder(catalog, orr_name(path)) && path[1]) {
            path = base_path_folder(&scan->arena, path);
        }
        if (find_folder(catalog, orr_name(path))) {
            enqueue(scan, find_folder(catalog, orr_name(path)));
        }
    }
}

static void forget_gone_folders(Scan *scan) {
    AssetCatalog *catalog = scan->catalog;
    BASE_EACH (item, &catalog->folders) {
        AssetFolder *folder = *item;
        const AssetFolder *parent = folder->parent;
        bool was_due = !parent || parent->listed_in == catalog->scan;
        folder->gone = (parent && parent->gone) || (was_due && folder->seen_in != catalog->scan);
    }
    size_t kept = 0;
    BASE_EACH (folder, &catalog->folders) {
        if ((*folder)->gone) {
            scan->folders_changed = true;
            base_map_remove(&catalog->folders_by_path, (*folder)->path);
            base_free(*folder);
        } else {
            catalog->folders.items[kept++] = *folder;
        }
    }
    catalog->folders.count = kept;
}

static void see_the_unlisted(Scan *scan) {
    AssetCatalog *catalog = scan->catalog;
    Map asked = {0};
    for (size_t i = 0; i < scan->desc->folder_count; i++) {
        base_map_put(&asked, scan->desc->folders[i], true);
    }
    BASE_EACH (folder, &catalog->outside_folders) {
        watch_folder(scan, orr_name_text(*folder));
        base_map_put(&asked, *folder, true);
    }
    catalog->outside_folders.count = 0;
    BASE_EACH (item, &catalog->records) {
        AssetRecord *record = *item;
        const AssetFolder *folder = find_folder(catalog, record->folder);
        if (record->outside) {
            if (scan->desc->everything || base_map_find(&asked, record->folder)) {
                see_record(scan, record);
            }
        } else if (record->seen_in != catalog->scan &&
                   (!folder || folder->listed_in == catalog->scan)) {
            record->sidecar_file = (FileInfo){0};
            leave(scan, record);
        }
    }
    base_map_free(&asked);
}

/// A file in a new place has been either moved or copied, which only a look at the old place can
/// tell. That may not have been listed, or may have been listed just before the move.
static void check_rivals(Scan *scan, size_t first) {
    Map keys = {0};
    for (const AssetSighting *sighting = scan->sightings.items + first;
         sighting < scan->sightings.items + scan->sightings.count; sighting++) {
        const AssetRecord *before = sighting->before;
        if (sighting->file.exists && !(before && before->id == sighting->sidecar.id)) {
            base_map_put(&keys, sighting->sidecar.id | 1, true);
            base_map_put(&keys, sighting->hash | 1, true);
            base_map_put(&keys, sighting->identity | 1, true);
        }
    }
    for (size_t i = 0; keys.count && i < scan->catalog->records.count; i++) {
        AssetRecord *record = scan->catalog->records.items[i];
        if (!record->missing && record->left_in != scan->catalog->scan &&
            (base_map_find(&keys, record->id | 1) || base_map_find(&keys, record->hash | 1) ||
             (record->identity && base_map_find(&keys, record->identity | 1)))) {
            see_record(scan, record);
        }
    }
    base_map_free(&keys);
}

static void publish(Scan *scan) {
    AssetCatalog *catalog = scan->catalog;
    base_mutex_lock(&catalog->mutex);
    BASE_EACH (record, &scan->leaving) {
        (*record)->missing = true;
    }
    asset_catalog_match(catalog, &scan->sightings);
    asset_catalog_bind(catalog, &scan->sightings);
    base_mutex_unlock(&catalog->mutex);
}

static bool scan_once(AssetCatalog *catalog, const AssetScanDesc *desc) {
    Scan scan = {catalog, desc};
    catalog->scan++;
    if (catalog->desc.root) {
        start(&scan);
    }
    for (size_t i = 0; i < scan.queue.count; i++) {
        list_folder(&scan, scan.queue.items[i]);
    }
    forget_gone_folders(&scan);
    see_the_unlisted(&scan);
    for (size_t first = 0, end; first < (end = scan.sightings.count); first = end) {
        asset_catalog_examine(catalog, scan.sightings.items + first, end - first);
        check_rivals(&scan, first);
    }
    bool files_changed = scan.sightings.count || scan.leaving.count;
    if (files_changed || catalog->scan == 1) {
        publish(&scan);
    }
    catalog->index_due |= files_changed && catalog->desc.root;

    BASE_EACH (sighting, &scan.sightings) {
        base_array_free(&sighting->sidecar.uses);
        base_array_free(&sighting->mentions);
    }
    base_array_free(&scan.sightings);
    base_array_free(&scan.leaving);
    base_array_free(&scan.queue);
    base_arena_free(&scan.arena);
    return files_changed || scan.folders_changed;
}

bool asset_catalog_scan(AssetCatalog *catalog, const AssetScanDesc *desc) {
    Zone zone = base_zone_begin("asset scan");
    bool changed = scan_once(catalog, desc);
    while (catalog->outside_folders.count) {
        changed |= scan_once(catalog, &(AssetScanDesc){0});
    }
    // Files that get no id, such as source code, show in a browser too.
    if (changed || (desc->skips_open_files && desc->folder_count && catalog->desc.root)) {
        asset_catalog_announce(catalog);
    }
    base_zone_end(zone);
    return changed;
}
