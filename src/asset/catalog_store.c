/// What the catalog writes: sidecars, and the index that spares the next opening from reading them.
#include "asset/catalog_state.h"
#include "base/log.h"
#include "base/path.h"

static const AssetCacheKey index_key = {"index", 1, 0};

/// A record in the index. Its path and the sidecar's `others` follow, and then for each use an id
/// and a URI. Texts end in a zero byte.
typedef struct IndexEntry {
    OrrAssetId id, sidecar_id;
    uint64_t hash, sidecar_hash, identity;
    FileInfo file, sidecar_file;
    uint32_t use_count;
    bool missing, packaged, sidecar_due;
} IndexEntry;

typedef struct Cursor {
    const char *at, *end;
} Cursor;

static bool take(Cursor *cursor, void *value, size_t size) {
    bool fits = cursor->end - cursor->at >= (ptrdiff_t)size;
    if (fits) {
        memcpy(value, cursor->at, size);
        cursor->at += size;
    }
    return fits;
}

static const char *take_text(Cursor *cursor) {
    const char *text = cursor->at;
    cursor->at += BASE_MIN(strlen(text) + 1, (size_t)(cursor->end - text));
    return text;
}

void asset_catalog_load_index(AssetCatalog *catalog) {
    Buffer index = {.tag = MEMORY_FILES};
    if (!asset_cache_get(catalog->desc.cache, index_key, &index)) {
        return;
    }
    Arena arena = {0};
    Cursor cursor = {index.data, index.data + index.size};
    for (IndexEntry entry; take(&cursor, &entry, sizeof entry) && entry.id;) {
        OrrName path = orr_name(base_path_join(&arena, catalog->desc.root, take_text(&cursor)));
        const char *others = take_text(&cursor);
        AssetRecord *record = asset_record_add(catalog, entry.id, path);
        record->file = entry.file;
        record->sidecar_file = entry.sidecar_file;
        record->hash = entry.hash;
        record->identity = entry.identity;
        record->sidecar = (AssetSidecar){entry.sidecar_id, entry.sidecar_hash};
        record->sidecar.others = others[0] ? orr_name(others) : 0;
        record->missing = entry.missing;
        record->packaged = entry.packaged;
        record->sidecar_due = entry.sidecar_due;
        AssetUse use = {0};
        for (uint32_t i = 0; i < entry.use_count && take(&cursor, &use.id, sizeof use.id); i++) {
            use.uri = orr_name(take_text(&cursor));
            base_array_push(&record->sidecar.uses, use);
        }
    }
    base_arena_free(&arena);
    base_buffer_free(&index);
}

static void append_text(Buffer *index, const char *text) {
    base_buffer_append(index, text, strlen(text) + 1);
}

static void append_record(const AssetCatalog *catalog, Buffer *index, const AssetRecord *record) {
    IndexEntry entry = {
        .id = record->id,
        .sidecar_id = record->sidecar.id,
        .hash = record->hash,
        .sidecar_hash = record->sidecar.hash,
        .identity = record->identity,
        .file = record->file,
        // One that is damaged is read again, so that each opening warns of it.
        .sidecar_file = record->sidecar_frozen ? (FileInfo){0} : record->sidecar_file,
        .use_count = (uint32_t)record->sidecar.uses.count,
        .missing = record->missing,
        .packaged = record->packaged,
        .sidecar_due = record->sidecar_due,
    };
    const char *path = orr_name_text(record->path);
    const char *short_path = asset_path_below(catalog->desc.root, path);
    base_buffer_append(index, &entry, sizeof entry);
    append_text(index, short_path ? short_path : path);
    append_text(index, orr_name_text(record->sidecar.others));
    BASE_EACH (use, &record->sidecar.uses) {
        base_buffer_append(index, &(OrrAssetId){use->outside ? 0 : use->id}, sizeof use->id);
        append_text(index, orr_name_text(use->uri));
    }
}

/// What has gone is remembered for as long as it has a user or a sidecar.
static void save_index(AssetCatalog *catalog) {
    Map used = {0};
    BASE_EACH (record, &catalog->records) {
        BASE_EACH (use, &(*record)->sidecar.uses) {
            if (use->id && !asset_record_present(&catalog->by_id, use->id)) {
                base_map_put(&used, use->id, true);
            }
        }
    }
    Buffer index = {.tag = MEMORY_FILES};
    BASE_EACH (item, &catalog->records) {
        const AssetRecord *record = *item;
        if (!record->outside &&
            (!record->missing || record->sidecar_file.exists || base_map_find(&used, record->id))) {
            append_record(catalog, &index, record);
        }
    }
    asset_cache_put(catalog->desc.cache, index_key, index.data, index.size);
    base_buffer_free(&index);
    base_map_free(&used);
}

static bool has_own_sidecar(const AssetRecord *record) {
    return !record->missing && !record->outside && !record->packaged && !record->sidecar_frozen;
}

static bool write_sidecar(AssetCatalog *catalog, AssetRecord *record, OrrError *error) {
    Arena arena = {0};
    const char *path = asset_sidecar_path(&arena, orr_name_text(record->path));
    Buffer text = {0}, old = {0};
    AssetSidecar sidecar = record->sidecar;
    sidecar.id = record->id;
    asset_sidecar_format(&sidecar, &text);
    // If either file has changed since the scan, the next one will know better.
    bool is_current = base_file_info(orr_name_text(record->path)).exists &&
                      base_file_same_version(base_file_info(path), record->sidecar_file);
    bool is_written = record->sidecar_file.size == text.size && base_file_read(path, &old, NULL) &&
                      strcmp(base_buffer_text(&old), base_buffer_text(&text)) == 0;
    bool done = true;
    if (is_current && !is_written) {
        done = base_file_write_unsynced(path, text.data, text.size, error);
        record->sidecar_file = base_file_info(path);
        atomic_fetch_add(&catalog->sidecars_written, done);
    }
    if (is_current && done) {
        record->sidecar.id = record->id;
        record->sidecar_due = false;
    }
    base_buffer_free(&text);
    base_buffer_free(&old);
    base_arena_free(&arena);
    return done;
}

/// Removes one only if it is still without a file, and its asset has a sidecar where it is now.
static void remove_left_behind(const AssetLeftBehind *left) {
    Arena arena = {0};
    const char *path = asset_sidecar_path(&arena, orr_name_text(left->path));
    Buffer text = {0};
    AssetSidecar sidecar = {0};
    OrrError error;
    if (has_own_sidecar(left->record) && !left->record->sidecar_due &&
        !base_file_info(orr_name_text(left->path)).exists && base_file_read(path, &text, NULL) &&
        asset_sidecar_parse(&sidecar, text.data, text.size, &error) &&
        sidecar.id == left->record->id) {
        base_file_remove(path, NULL);
    }
    base_array_free(&sidecar.uses);
    base_buffer_free(&text);
    base_arena_free(&arena);
}

void asset_catalog_flush(AssetCatalog *catalog) {
    if (!catalog->index_due) {
        return;
    }
    size_t failures = 0;
    OrrError error;
    BASE_EACH (record, &catalog->records) {
        if ((*record)->sidecar_due && has_own_sidecar(*record)) {
            failures += !write_sidecar(catalog, *record, &error);
        }
    }
    if (failures) {
        base_log(LOG_WARNING, "%s. Sidecars not written: %zu.", error.message, failures);
    }
    BASE_EACH (left, &catalog->left_behind) {
        remove_left_behind(left);
    }
    catalog->left_behind.count = 0;
    // A project that has been removed or moved away mustn't come back as a folder of caches.
    if (base_file_info(catalog->desc.root).exists) {
        save_index(catalog);
    }
    catalog->index_due = false;
}

static bool edit_sidecar(AssetCatalog *catalog, AssetRecord *record,
                         void (*change)(AssetSidecar *sidecar, const void *user), const void *user,
                         OrrError *error) {
    if (record->sidecar_frozen) {
        return orr_fail(error, "%s" ASSET_SIDECAR_EXTENSION ": can't be changed until it is mended",
                        orr_name_text(record->path));
    }
    Buffer before = {0}, after = {0};
    base_mutex_lock(&catalog->mutex);
    OrrAssetId uses_before = 0, uses_after = 0; // The text leaves out those that aren't saved.
    BASE_EACH (use, &record->sidecar.uses) {
        uses_before += use->id;
    }
    asset_sidecar_format(&record->sidecar, &before);
    change(&record->sidecar, user);
    asset_sidecar_format(&record->sidecar, &after);
    BASE_EACH (use, &record->sidecar.uses) {
        uses_after += use->id;
    }
    base_mutex_unlock(&catalog->mutex);
    bool differs = strcmp(base_buffer_text(&before), base_buffer_text(&after)) != 0;
    base_buffer_free(&before);
    base_buffer_free(&after);
    if (differs || uses_before != uses_after) {
        asset_catalog_announce(catalog);
    }
    if (!differs || record->outside) {
        return true;
    }
    record->sidecar.hash = record->hash;
    record->sidecar_due = catalog->index_due = true;
    return !has_own_sidecar(record) || write_sidecar(catalog, record, error);
}

bool asset_catalog_edit_sidecar(AssetCatalog *catalog, OrrAssetId id,
                                void (*change)(AssetSidecar *sidecar, const void *user),
                                const void *user, OrrError *error) {
    base_mutex_lock(&catalog->scan_mutex);
    AssetRecord *record = asset_record_present(&catalog->by_id, id);
    if (record && !record->outside) {
        // Someone else's change to it must not be lost.
        Arena arena = {0};
        const char *path = asset_sidecar_path(&arena, orr_name_text(record->path));
        if (!base_file_same_version(asset_vfs_info(catalog->desc.vfs, path),
                                    record->sidecar_file)) {
            asset_catalog_scan(catalog, &(AssetScanDesc){&(OrrName){record->folder}, 1});
        }
        base_arena_free(&arena);
    }
    bool done = record && !record->missing
                    ? edit_sidecar(catalog, record, change, user, error)
                    : orr_fail(error, "the project has no asset %016llx", (unsigned long long)id);
    base_mutex_unlock(&catalog->scan_mutex);
    return done;
}
