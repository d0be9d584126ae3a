/// Decides which asset each sighted file is. A sidecar beside it settles that, unless another file
/// has a better claim to the same id. A file without one is compared with those that have gone.
#include "asset/catalog_state.h"
#include "base/hash.h"
#include "base/path.h"

/// What a file may have in common with one that has gone, best evidence first.
typedef enum Likeness {
    SAME_PATH,
    SAME_VERSION,
    SAME_CONTENTS_NAME_AND_FOLDER_NAME,
    SAME_CONTENTS_AND_NAME,
    SAME_CONTENTS,
    SAME_IDENTITY,
    SAME_NAME, ///< Counts only if they left and came in one scan, and no other shares the name.
    LIKENESS_COUNT,
} Likeness;

/// Ids are derived, not random, so that two people who add one file get the same sidecar.
static OrrAssetId derive_id(const AssetCatalog *catalog, const AssetSighting *sighting,
                            uint64_t hash) {
    const char *path = orr_name_text(sighting->path);
    const char *package = sighting->packaged ? asset_vfs_package_of(catalog->desc.vfs, path) : NULL;
    const char *name = asset_path_below(package ? package : catalog->desc.root, path);
    name = name ? name : path;
    return base_hash(name, strlen(name), hash);
}

static void become(AssetCatalog *catalog, AssetSighting *sighting, AssetRecord *record) {
    bool same_sidecar = sighting->sidecar_file.exists && record->path == sighting->path &&
                        base_file_same_version(record->sidecar_file, sighting->sidecar_file);
    bool takes_sidecar = sighting->sidecar_valid && !same_sidecar;
    bool is_edited = record->file.exists && record->hash != sighting->hash;
    bool is_copy = sighting->sidecar_valid && sighting->sidecar.id != record->id;
    // A sidecar that changed together with its file, as in a checkout, knows better.
    sighting->prefers_paths = takes_sidecar ? is_copy : is_edited;
    if (takes_sidecar) {
        AssetSidecar old = record->sidecar;
        record->sidecar = sighting->sidecar;
        sighting->sidecar.uses = old.uses;
    }
    if (!record->sidecar.hash || is_copy) {
        record->sidecar.hash = sighting->hash;
    }
    if (record->path != sighting->path && !record->packaged) {
        base_array_push(&catalog->left_behind, (AssetLeftBehind){record->path, record});
        base_map_put(&catalog->by_former_path, record->path, (uintptr_t)record);
    }
    record->missing = false;
    asset_record_set_path(catalog, record, sighting->path);
    record->file = sighting->file;
    record->sidecar_file = sighting->sidecar_file;
    record->hash = sighting->hash;
    record->identity = sighting->identity;
    record->packaged = sighting->packaged;
    record->sidecar_frozen = sighting->sidecar_frozen;
    record->sidecar_due =
        (same_sidecar && record->sidecar_due) || !sighting->sidecar_valid || is_copy;
    sighting->record = record;
}

/// How well a file bears out its sidecar's id. Copies of a file bring copies of that.
static int claim_strength(const AssetCatalog *catalog, const AssetSighting *sighting) {
    const AssetRecord *record = asset_record_in(&catalog->by_id, sighting->sidecar.id);
    if (sighting->packaged) {
        return 0; // It can do without, as nothing is written there.
    }
    if (record && record->path == sighting->path) {
        return 4;
    }
    if (record && (sighting->twin == record ||
                   (sighting->identity && sighting->identity == record->identity))) {
        return 3;
    }
    return derive_id(catalog, sighting, sighting->sidecar.hash) == sighting->sidecar.id ? 2 : 1;
}

static bool claims_better(const AssetCatalog *catalog, const AssetSighting *a,
                          const AssetSighting *b) {
    int lead = claim_strength(catalog, a) - claim_strength(catalog, b);
    return lead > 0 || (lead == 0 && a->sidecar_file.modified < b->sidecar_file.modified);
}

static void match_by_sidecar(AssetCatalog *catalog, AssetSightings *sightings) {
    Map best = {0};
    BASE_EACH (sighting, sightings) {
        OrrAssetId id = sighting->file.exists ? sighting->sidecar.id : 0;
        const uint64_t *rival = id ? base_map_find(&best, id) : NULL;
        if (id && (!rival || claims_better(catalog, sighting, &sightings->items[*rival]))) {
            base_map_put(&best, id, (uint64_t)(sighting - sightings->items));
        }
    }
    BASE_EACH (sighting, sightings) {
        OrrAssetId id = sighting->file.exists ? sighting->sidecar.id : 0;
        if (id && &sightings->items[*base_map_find(&best, id)] == sighting &&
            !asset_record_present(&catalog->by_id, id)) {
            AssetRecord *record = asset_record_in(&catalog->by_id, id);
            become(catalog, sighting,
                   record ? record : asset_record_add(catalog, id, sighting->path));
        }
    }
    base_map_free(&best);
}

/// A sidecar with no file tells of an asset that has gone, even if the index doesn't.
static void note_orphan(AssetCatalog *catalog, AssetSighting *sighting) {
    AssetRecord *record = asset_record_in(&catalog->by_id, sighting->sidecar.id);
    if (!record && sighting->sidecar_valid) {
        record = asset_record_add(catalog, sighting->sidecar.id, sighting->path);
        record->sidecar = sighting->sidecar;
        record->hash = sighting->sidecar.hash;
        record->packaged = sighting->packaged;
        record->left_in = catalog->scan;
        sighting->sidecar.uses = (AssetUses){0};
    }
    if (record && record->path == sighting->path) {
        record->sidecar_file = sighting->sidecar_file;
    } else if (record) {
        base_array_push(&catalog->left_behind, (AssetLeftBehind){sighting->path, record});
    }
}

/// Zero if there is nothing to go by.
static uint64_t likeness_key(Likeness likeness, OrrName path, FileInfo file, uint64_t hash,
                             uint64_t identity) {
    const char *text = orr_name_text(path), *name = base_path_name(text);
    const char *folder_name = name - 1;
    while (folder_name > text && folder_name[-1] != '/') {
        folder_name--;
    }
    switch (likeness) {
    case SAME_PATH:
        return path;
    case SAME_VERSION:
        return asset_version_key(file);
    case SAME_CONTENTS_NAME_AND_FOLDER_NAME:
        return base_hash(folder_name, strlen(folder_name), hash);
    case SAME_CONTENTS_AND_NAME:
        return base_hash(name, strlen(name), hash);
    case SAME_CONTENTS:
        return hash;
    case SAME_IDENTITY:
        return identity;
    case SAME_NAME:
        return base_hash(name, strlen(name), 0);
    case LIKENESS_COUNT:
        break;
    }
    return 0;
}

static uint64_t sighting_key(Likeness likeness, const AssetSighting *sighting) {
    bool is_open = sighting->file.exists && !sighting->record;
    // A copy has no past but at its own path.
    if (!is_open || (sighting->sidecar_valid && likeness != SAME_PATH)) {
        return 0;
    }
    return likeness_key(likeness, sighting->path, sighting->file, sighting->hash,
                        sighting->identity);
}

/// The records that have gone and share a key.
typedef struct Candidate {
    AssetRecord *record;
    struct Candidate *next;
} Candidate;

static void match_by_likeness(AssetCatalog *catalog, AssetSightings *sightings, Likeness likeness) {
    Map wanted = {0}, candidates = {0};
    Arena arena = {0};
    BASE_EACH (sighting, sightings) {
        uint64_t key = sighting_key(likeness, sighting);
        if (key) {
            base_map_put(&wanted, key, base_map_find(&wanted, key) ? 2 : 1);
        }
    }
    // Those that left just now are added last, and so are taken first.
    for (int recent = likeness == SAME_NAME; recent <= 1 && wanted.count; recent++) {
        for (size_t i = catalog->records.count; i-- > 0;) {
            AssetRecord *record = catalog->records.items[i];
            if (!record->missing || record->outside ||
                (record->left_in == catalog->scan) != recent) {
                continue;
            }
            uint64_t key =
                likeness_key(likeness, record->path, record->file, record->hash, record->identity);
            if (key && base_map_find(&wanted, key)) {
                const uint64_t *first = base_map_find(&candidates, key);
                Candidate candidate = {record, first ? (Candidate *)(uintptr_t)*first : NULL};
                base_map_put(&candidates, key,
                             (uintptr_t)base_arena_copy(&arena, &candidate, sizeof candidate));
            }
        }
    }
    BASE_EACH (sighting, sightings) {
        uint64_t key = sighting_key(likeness, sighting);
        uint64_t *first = key ? base_map_find(&candidates, key) : NULL;
        const Candidate *candidate = first ? (const Candidate *)(uintptr_t)*first : NULL;
        if (candidate &&
            (likeness != SAME_NAME || (!candidate->next && *base_map_find(&wanted, key) == 1))) {
            *first = (uintptr_t)candidate->next;
            become(catalog, sighting, candidate->record);
        }
    }
    base_map_free(&wanted);
    base_map_free(&candidates);
    base_arena_free(&arena);
}

void asset_catalog_match(AssetCatalog *catalog, AssetSightings *sightings) {
    match_by_sidecar(catalog, sightings);
    BASE_EACH (sighting, sightings) {
        if (!sighting->file.exists) {
            note_orphan(catalog, sighting);
        } else if (sighting->outside) {
            become(catalog, sighting, sighting->before);
        }
    }
    for (Likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++) {
        match_by_likeness(catalog, sightings, likeness);
    }
    BASE_EACH (sighting, sightings) {
        if (sighting->file.exists && !sighting->record) {
            OrrAssetId id = derive_id(catalog, sighting, sighting->hash);
            while (!id || asset_record_in(&catalog->by_id, id)) {
                id = base_hash_mix(id + 1);
            }
            become(catalog, sighting, asset_record_add(catalog, id, sighting->path));
        }
    }
}
