/// The catalog's life, its records, and the questions that they answer directly.
#include "asset/catalog_state.h"
#include "base/hash.h"
#include "base/path.h"

#include <math.h>
#include <stdlib.h>

/// Seconds of quiet before sidecars are written. Whoever moves or checks out a file may be about
/// to do the same with its sidecar.
static const double flush_delay = 2;

static void follow_changes(void *user) {
    AssetCatalog *catalog = user;
    IndexArray folders = {0};
    double timeout = INFINITY;
    FileWatchResult result;
    while ((result = platform_watch_wait(catalog->watch, timeout, &folders)) !=
           FILE_WATCH_STOPPED) {
        base_mutex_lock(&catalog->scan_mutex);
        AssetScanDesc scan = {folders.items, folders.count, result == FILE_WATCH_LOST, true};
        bool changed = result != FILE_WATCH_TIMED_OUT && asset_catalog_scan(catalog, &scan);
        if (!changed && result != FILE_WATCH_CHANGED) {
            asset_catalog_flush(catalog);
        }
        timeout = catalog->index_due ? flush_delay : INFINITY;
        base_mutex_unlock(&catalog->scan_mutex);
    }
    base_array_free(&folders);
}

AssetCatalog *asset_catalog_create(const AssetCatalogDesc *desc) {
    AssetCatalog *catalog = BASE_NEW(MEMORY_FILES, AssetCatalog);
    catalog->desc = *desc;
    catalog->watch = desc->watch ? platform_watch_create(asset_name_is_ignored) : NULL;
    asset_catalog_load_index(catalog);
    asset_catalog_refresh(catalog, NULL);
    catalog->thread = desc->watch ? base_thread_start(follow_changes, catalog) : NULL;
    return catalog;
}

void asset_catalog_destroy(AssetCatalog *catalog) {
    if (catalog->thread) {
        platform_watch_stop(catalog->watch);
        base_thread_join(catalog->thread);
    }
    asset_catalog_flush(catalog);
    platform_watch_destroy(catalog->watch);
    BASE_EACH (record, &catalog->records) {
        base_array_free(&(*record)->sidecar.uses);
        base_free(*record);
    }
    BASE_EACH (folder, &catalog->folders) {
        base_free(*folder);
    }
    base_array_free(&catalog->records);
    base_array_free(&catalog->folders);
    base_array_free(&catalog->outside_folders);
    base_array_free(&catalog->left_behind);
    base_map_free(&catalog->by_id);
    base_map_free(&catalog->refused_links);
    base_map_free(&catalog->by_path);
    base_map_free(&catalog->by_former_path);
    base_map_free(&catalog->folders_by_path);
    base_free(catalog);
}

bool asset_catalog_contains(const AssetCatalog *catalog, const char *path) {
    const char *root = catalog->desc.root;
    return root && (asset_path_below(root, path) || asset_vfs_package_of(catalog->desc.vfs, path));
}

void asset_catalog_announce(AssetCatalog *catalog) {
    atomic_fetch_add(&catalog->revision, 1);
    if (catalog->desc.wake) {
        catalog->desc.wake(catalog->desc.user);
    }
}

uint64_t asset_catalog_revision(const AssetCatalog *catalog) {
    return catalog->revision;
}

AssetCatalogCounts asset_catalog_counts(const AssetCatalog *catalog) {
    return (AssetCatalogCounts){catalog->hashed, catalog->sidecars_read, catalog->sidecars_written};
}

void asset_catalog_refresh(AssetCatalog *catalog, const char *folder) {
    Arena arena = {0};
    OrrName name = folder ? orr_name(base_path_absolute(&arena, folder)) : 0;
    base_mutex_lock(&catalog->scan_mutex);
    asset_catalog_scan(catalog, &(AssetScanDesc){&name, name != 0, .everything = !folder});
    asset_catalog_flush(catalog);
    base_mutex_unlock(&catalog->scan_mutex);
    base_arena_free(&arena);
}

// Records

void asset_record_set_path(AssetCatalog *catalog, AssetRecord *record, OrrName path) {
    if (asset_record_in(&catalog->by_path, record->path) == record) {
        base_map_remove(&catalog->by_path, record->path);
    }
    const char *text = orr_name_text(path);
    size_t folder_length = (size_t)(base_path_name(text) - text) - 1;
    record->path = path;
    record->folder = orr_name_sized(text, BASE_MAX(folder_length, 1));
    if (!asset_record_present(&catalog->by_path, path) || !record->missing) {
        base_map_put(&catalog->by_path, path, (uintptr_t)record);
    }
}

AssetRecord *asset_record_add(AssetCatalog *catalog, OrrAssetId id, OrrName path) {
    AssetRecord *record = BASE_NEW(MEMORY_FILES, AssetRecord);
    record->id = id;
    record->missing = true;
    base_array_push(&catalog->records, record);
    base_map_put(&catalog->by_id, id, (uintptr_t)record);
    asset_record_set_path(catalog, record, path);
    return record;
}

AssetRecord *asset_record_add_outside(AssetCatalog *catalog, const char *path) {
    OrrAssetId id = base_hash(path, strlen(path), 0) | 1;
    AssetRecord *record = asset_record_in(&catalog->by_id, id);
    if (!record) {
        record = asset_record_add(catalog, id, orr_name(path));
        record->outside = true;
        base_array_push(&catalog->outside_folders, record->folder);
    }
    return record;
}

AssetInfo asset_record_info(const AssetRecord *record) {
    if (!record) {
        return (AssetInfo){0};
    }
    return (AssetInfo){
        .id = record->id,
        .path = orr_name_text(record->path),
        .hash = record->hash,
        .size = record->file.size,
        .modified = record->file.modified,
        .missing = record->missing,
        .outside = record->outside,
    };
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const AssetInfo *)a)->path, ((const AssetInfo *)b)->path);
}

AssetList asset_records_list(Map *records, Arena *arena) {
    AssetList list = {BASE_ARENA_NEW(arena, AssetInfo, records->count)};
    for (size_t i = 0; i < records->capacity; i++) {
        const AssetRecord *record = (const AssetRecord *)(uintptr_t)records->entries[i].key;
        if (record) {
            list.items[list.count++] = asset_record_info(record);
        }
    }
    qsort(list.items, list.count, sizeof(AssetInfo), compare_paths);
    base_map_free(records);
    return list;
}

// Questions

AssetInfo asset_catalog_get(AssetCatalog *catalog, OrrAssetId id) {
    base_mutex_lock(&catalog->mutex);
    AssetInfo info = asset_record_info(asset_record_in(&catalog->by_id, id));
    base_mutex_unlock(&catalog->mutex);
    return info;
}

/// Scans for a file that the catalog hasn't caught up with.
static AssetInfo take_in(AssetCatalog *catalog, OrrName path, OrrName folder) {
    AssetScanDesc scan = {&folder, 1};
    base_mutex_lock(&catalog->scan_mutex);
    asset_catalog_scan(catalog, &scan);
    if (!asset_record_present(&catalog->by_path, path)) {
        base_mutex_lock(&catalog->mutex);
        asset_record_set_path(catalog, asset_record_add_outside(catalog, orr_name_text(path)),
                              path);
        base_mutex_unlock(&catalog->mutex);
        asset_catalog_scan(catalog, &scan);
    }
    asset_catalog_flush(catalog); // The caller may be about to save the id.
    AssetInfo info = asset_record_info(asset_record_present(&catalog->by_path, path));
    base_mutex_unlock(&catalog->scan_mutex);
    return info;
}

AssetInfo asset_catalog_find(AssetCatalog *catalog, const char *path) {
    Arena arena = {0};
    path = base_path_absolute(&arena, path);
    FileInfo file = asset_vfs_info(catalog->desc.vfs, path);
    AssetInfo info = {0};
    if (file.exists && !file.is_folder) {
        base_mutex_lock(&catalog->mutex);
        const AssetRecord *record = asset_record_present(&catalog->by_path, orr_name(path));
        info =
            asset_record_info(record && base_file_same_version(record->file, file) ? record : NULL);
        base_mutex_unlock(&catalog->mutex);
        if (!info.id) {
            info = take_in(catalog, orr_name(path), orr_name(base_path_folder(&arena, path)));
        }
    }
    base_arena_free(&arena);
    return info;
}

AssetList asset_catalog_list(AssetCatalog *catalog, Arena *arena) {
    Map found = {0};
    base_mutex_lock(&catalog->mutex);
    BASE_EACH (record, &catalog->records) {
        if (!(*record)->missing && !(*record)->outside) {
            base_map_put(&found, (uintptr_t)*record, true);
        }
    }
    AssetList list = asset_records_list(&found, arena);
    base_mutex_unlock(&catalog->mutex);
    return list;
}

JsonValue *asset_catalog_settings(AssetCatalog *catalog, Arena *arena, OrrAssetId id) {
    base_mutex_lock(&catalog->mutex);
    const AssetRecord *record = asset_record_in(&catalog->by_id, id);
    AssetSidecar sidecar = {.others = record ? record->sidecar.others : 0};
    base_mutex_unlock(&catalog->mutex);
    JsonValue *settings = base_json_get(asset_sidecar_others(&sidecar, arena), "settings");
    return base_json_is(settings, JSON_OBJECT) ? settings : base_json_new(arena, JSON_OBJECT);
}

static void put_settings(AssetSidecar *sidecar, const void *settings) {
    Arena arena = {0};
    JsonValue *others = asset_sidecar_others(sidecar, &arena);
    if (base_json_count(settings)) {
        base_json_set(&arena, others, "settings", base_json_copy(&arena, settings));
    } else {
        base_json_remove(others, "settings");
    }
    sidecar->others = others->count ? orr_name(base_json_format(&arena, others)) : 0;
    base_arena_free(&arena);
}

bool asset_catalog_set_settings(AssetCatalog *catalog, OrrAssetId id, const JsonValue *settings,
                                OrrError *error) {
    return asset_catalog_edit_sidecar(catalog, id, put_settings, settings, error);
}

void asset_catalog_format_sidecar(AssetCatalog *catalog, OrrAssetId id, Buffer *text) {
    base_mutex_lock(&catalog->mutex);
    const AssetRecord *record = asset_record_in(&catalog->by_id, id);
    AssetSidecar sidecar = record ? record->sidecar : (AssetSidecar){0};
    sidecar.id = id;
    asset_sidecar_format(&sidecar, text);
    base_mutex_unlock(&catalog->mutex);
}
