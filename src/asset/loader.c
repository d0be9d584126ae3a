/// An asset has at most one load under way. A job fills that in and touches nothing else, and the
/// calling thread takes it over, so assets themselves need no lock.
#include "asset/loader.h"

#include "asset/catalog_state.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "base/log.h"
#include "base/path.h"

typedef struct Load {
    OrrAssets *assets;
    OrrAsset *asset; ///< NULL once that has been released.
    const OrrAssetType *type;
    OrrAssetSource source;
    Job job;
    atomic_bool abandoned, finished;
    void *data;
    size_t memory;
    OrrError error;
} Load;

struct OrrAsset {
    OrrAssets *assets;
    OrrAssetId id;
    const OrrAssetType *type; ///< NULL if there is none for it.
    uint32_t references, version;
    void *data;
    size_t memory;
    char *error;
    Load *load;
    uint64_t digest; ///< Of what was last tried.
    AssetInfo file;  ///< Likewise.
};

struct OrrAssets {
    AssetCatalog *catalog;
    Jobs *jobs;
    void (*wake)(void *user);
    void *user;
    BASE_ARRAY(OrrAssetType *) types;
    /// The types after the first count, and up to the second, may be registered again.
    size_t own_types, outdated_types;
    Map held; ///< By asset_key.
    BASE_ARRAY(Load *) loads;
    AssetProgress progress;
    uint64_t revision, catalog_revision;
};

static uint64_t asset_key(OrrAssetId id, const OrrAssetType *type) {
    return base_hash_mix(id ^ base_hash_mix((uintptr_t)type)) | 1;
}

static OrrAsset *asset_at(const OrrAssets *assets, size_t slot) {
    const MapEntry *entry = &assets->held.entries[slot];
    return entry->key ? (OrrAsset *)(uintptr_t)entry->value : NULL;
}

static void unload(const OrrAssetType *type, void *data) {
    if (data && type->unload) {
        type->unload(data, type->user);
    }
}

// Types

/// Of the latest of that name, counting from one.
static size_t place_of_type(const OrrAssets *assets, const char *name) {
    size_t place = assets->types.count;
    while (place && strcmp(assets->types.items[place - 1]->name, name) != 0) {
        place--;
    }
    return place;
}

static const OrrAssetType *find_type(const OrrAssets *assets, const char *name) {
    size_t place = place_of_type(assets, name);
    return place ? assets->types.items[place - 1] : NULL;
}

static const OrrAssetType *find_type_for(const OrrAssets *assets, const char *path) {
    const OrrAssetType *found = NULL;
    BASE_EACH (type, &assets->types) {
        if ((*type)->extensions && base_path_has_any_extension(path, (*type)->extensions)) {
            found = *type;
        }
    }
    return found;
}

bool asset_loader_has_type(const OrrAssets *assets, const char *type) {
    return find_type(assets, type) != NULL;
}

void asset_loader_outdate_types(OrrAssets *assets) {
    assets->own_types = assets->outdated_types ? assets->own_types : assets->types.count;
    assets->outdated_types = assets->types.count;
}

bool orr_assets_register(OrrAssets *assets, const OrrAssetType *type, OrrError *error) {
    if (!type || !type->name || !type->load) {
        return orr_fail(error, "an asset type needs a name and a load function");
    }
    size_t place = place_of_type(assets, type->name);
    if (place && (place <= assets->own_types || place > assets->outdated_types)) {
        return orr_fail(error, "there is already an asset type \"%s\"", type->name);
    }
    OrrAssetType *copy = BASE_NEW(MEMORY_FILES, OrrAssetType);
    *copy = *type;
    base_array_push(&assets->types, copy);
    return true;
}

// Loads

static void run_load(void *user) {
    Load *load = user;
    OrrAssets *assets = load->assets;
    Buffer contents = {.tag = MEMORY_FILES};
    if (!atomic_load(&load->abandoned) &&
        asset_vfs_read(assets->catalog->desc.vfs, load->source.path, &contents, &load->error)) {
        load->source.contents = orr_blob_create(contents.data, contents.size);
        base_buffer_free(&contents);
        orr_fail(&load->error, "it can't be loaded as %s", load->type->name);
        load->data = load->type->load(&load->source, &load->memory, &load->error);
        orr_blob_release(load->source.contents);
        if (!load->data && !strstr(load->error.message, load->source.path)) {
            base_error_prefix(&load->error, "%s", load->source.path);
        }
    }
    atomic_store(&load->finished, true);
    if (assets->wake) {
        assets->wake(assets->user);
    }
}

static void set_error(OrrAsset *asset, const char *message) {
    base_free(asset->error);
    asset->error = message ? base_string_copy(message) : NULL;
    asset->assets->revision++;
    if (message) {
        base_log(LOG_WARNING, "%s%s", message, asset->data ? ". The last version stays." : "");
    }
}

static void start_load(OrrAsset *asset) {
    OrrAssets *assets = asset->assets;
    asset->digest = asset_catalog_digest(assets->catalog, asset->id);
    AssetInfo info = asset_catalog_get(assets->catalog, asset->id);
    asset->file = info;
    OrrError error;
    if (!asset->id) {
        orr_fail(&error, "orr_asset_acquire: the id is zero, as orr_assets_find gives for no file");
    } else if (!info.id) {
        orr_fail(&error, "the project has no asset %016llx", (unsigned long long)asset->id);
    } else if (info.missing || !asset->type) {
        orr_fail(&error, "%s: %s", info.path,
                 info.missing ? "the file has gone" : "there is no such type of asset");
    } else {
        Load *load = asset->load = BASE_NEW(MEMORY_FILES, Load);
        load->assets = assets;
        load->asset = asset;
        load->type = asset->type;
        load->source = (OrrAssetSource){asset->id, info.path, NULL, asset->type->user};
        base_array_push(&assets->loads, load);
        assets->progress.total++;
        load->job = base_job_submit(assets->jobs, run_load, load, NULL, 0);
        return;
    }
    set_error(asset, error.message);
}

/// After a failure a new time or path counts too: the file may have been read just as it was
/// being moved, or written with the contents that it had before.
static void reload_if_changed(OrrAsset *asset) {
    AssetCatalog *catalog = asset->assets->catalog;
    AssetInfo file = asset->error ? asset_catalog_get(catalog, asset->id) : asset->file;
    if (!asset->load && (asset_catalog_digest(catalog, asset->id) != asset->digest ||
                         file.modified != asset->file.modified || file.path != asset->file.path)) {
        start_load(asset);
    }
}

/// Gives a finished load's result to its asset. The load is freed at the next update.
static void hand_over(Load *load) {
    OrrAsset *asset = load->asset;
    if (load->data) {
        unload(asset->type, asset->data);
        asset->data = load->data;
        asset->memory = load->memory;
        asset->version++;
    }
    set_error(asset, load->data ? NULL : load->error.message);
    load->data = NULL;
    load->asset = NULL;
    asset->load = NULL;
    reload_if_changed(asset);
}

static void free_load(Load *load) {
    base_job_wait(load->assets->jobs, load->job);
    unload(load->type, load->data);
    base_free(load);
}

void asset_loader_update(OrrAssets *assets) {
    uint64_t catalog_revision = asset_catalog_revision(assets->catalog);
    for (size_t i = 0; catalog_revision != assets->catalog_revision && i < assets->held.capacity;
         i++) {
        if (asset_at(assets, i)) {
            reload_if_changed(asset_at(assets, i));
        }
    }
    assets->catalog_revision = catalog_revision;

    size_t kept = 0;
    for (size_t i = 0; i < assets->loads.count; i++) { // Handing over may add to them.
        Load *load = assets->loads.items[i];
        if (!atomic_load(&load->finished)) {
            assets->loads.items[kept++] = load;
            continue;
        }
        if (load->asset) {
            hand_over(load);
        }
        free_load(load);
        assets->progress.done++;
    }
    assets->loads.count = kept;
    if (!kept) {
        assets->progress = (AssetProgress){0};
    }
}

// Assets

OrrAssetId orr_assets_find(OrrAssets *assets, const char *path) {
    if (!path) {
        base_panic("%s: the path is NULL", __func__);
    }
    Arena arena = {0};
    const char *root = assets->catalog->desc.root;
    OrrAssetId id =
        asset_catalog_find(assets->catalog, base_path_join(&arena, root ? root : "", path)).id;
    base_arena_free(&arena);
    return id;
}

/// It is new if this is its one reference.
static OrrAsset *hold(OrrAssets *assets, OrrAssetId id, const char *type_name) {
    const char *path = asset_catalog_get(assets->catalog, id).path;
    const OrrAssetType *type =
        type_name ? find_type(assets, type_name) : find_type_for(assets, path ? path : "");
    const uint64_t *found = base_map_find(&assets->held, asset_key(id, type));
    OrrAsset *asset = found ? (OrrAsset *)(uintptr_t)*found : BASE_NEW(MEMORY_FILES, OrrAsset);
    if (!found) {
        *asset = (OrrAsset){assets, id, type};
        base_map_put(&assets->held, asset_key(id, type), (uintptr_t)asset);
    }
    asset->references++;
    assets->revision++;
    return asset;
}

OrrAsset *orr_asset_acquire(OrrAssets *assets, OrrAssetId id, const char *type) {
    OrrAsset *asset = hold(assets, id, type);
    if (asset->references == 1) {
        start_load(asset);
    }
    return asset;
}

OrrAsset *asset_loader_adopt(OrrAssets *assets, OrrAssetId id, const char *type, void *data,
                             size_t memory, uint64_t hash) {
    OrrAsset *asset = hold(assets, id, type);
    BASE_ASSERT(asset->type);
    if (asset->references > 1) {
        unload(asset->type, data);
        return asset;
    }
    asset->data = data;
    asset->memory = memory;
    asset->version = 1;
    asset->digest = asset_catalog_digest(assets->catalog, id);
    if (asset_catalog_get(assets->catalog, id).hash != hash) {
        start_load(asset);
    }
    return asset;
}

static void free_asset(OrrAsset *asset) {
    if (asset->load) {
        asset->load->asset = NULL;
        atomic_store(&asset->load->abandoned, true);
    }
    unload(asset->type, asset->data);
    base_free(asset->error);
    base_free(asset);
}

void orr_asset_release(OrrAsset *asset) {
    if (!asset) {
        return;
    }
    asset->assets->revision++;
    if (--asset->references == 0) {
        base_map_remove(&asset->assets->held, asset_key(asset->id, asset->type));
        free_asset(asset);
    }
}

static const OrrAsset *given(const OrrAsset *asset, const char *call) {
    if (!asset) {
        base_panic("%s: the asset is NULL. A reload clears statics, so acquire it again", call);
    }
    return asset;
}

bool orr_asset_wait(OrrAsset *asset) {
    while (given(asset, __func__)->load) {
        base_job_wait(asset->assets->jobs, asset->load->job);
        hand_over(asset->load);
    }
    return asset->data != NULL;
}

OrrAssetState orr_asset_state(const OrrAsset *asset) {
    if (given(asset, __func__)->data) {
        return ORR_ASSET_READY;
    }
    return asset->load ? ORR_ASSET_LOADING : ORR_ASSET_FAILED;
}

void *orr_asset_data(const OrrAsset *asset) {
    return given(asset, __func__)->data;
}

uint32_t orr_asset_version(const OrrAsset *asset) {
    return given(asset, __func__)->version;
}

const char *orr_asset_error(const OrrAsset *asset) {
    return given(asset, __func__)->error;
}

// The loader as a whole

OrrAssets *asset_loader_create(AssetCatalog *catalog, Jobs *jobs, void (*wake)(void *user),
                               void *user) {
    OrrAssets *assets = BASE_NEW(MEMORY_FILES, OrrAssets);
    *assets = (OrrAssets){catalog, jobs, wake, user};
    return assets;
}

void asset_loader_destroy(OrrAssets *assets) {
    for (size_t i = 0; i < assets->held.capacity; i++) {
        if (asset_at(assets, i)) {
            free_asset(asset_at(assets, i));
        }
    }
    BASE_EACH (load, &assets->loads) {
        free_load(*load);
    }
    BASE_EACH (type, &assets->types) {
        base_free(*type);
    }
    base_array_free(&assets->types);
    base_array_free(&assets->loads);
    base_map_free(&assets->held);
    base_free(assets);
}

AssetProgress asset_loader_progress(const OrrAssets *assets) {
    return assets->progress;
}

uint64_t asset_loader_revision(const OrrAssets *assets) {
    return assets->revision;
}

AssetResources asset_loader_resources(const OrrAssets *assets, Arena *arena) {
    AssetResources list = {BASE_ARENA_NEW(arena, AssetResource, assets->held.count)};
    for (size_t i = 0; i < assets->held.capacity; i++) {
        const OrrAsset *asset = asset_at(assets, i);
        if (asset) {
            list.items[list.count++] = (AssetResource){
                .id = asset->id,
                .path = asset_catalog_get(assets->catalog, asset->id).path,
                .type = asset->type ? asset->type->name : "unknown",
                .state = orr_asset_state(asset),
                .references = asset->references,
                .memory = asset->memory,
                .error = asset->error ? base_arena_format(arena, "%s", asset->error) : NULL,
            };
        }
    }
    return list;
}
