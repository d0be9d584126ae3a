/// What the URIs in assets mean. Each is bound to an id when it is first seen, and keeps meaning
/// that asset wherever the two of them move.
#include "asset/catalog_state.h"
#include "base/hash.h"
#include "base/path.h"

#include <strings.h>

/// These make a URI of a path from the root, and of a file's name that is awaited.
#define ROOT_SCHEME "project:"
#define NAME_SCHEME "name:"

/// NULL for any other kind of URI.
static const char *past_scheme(OrrName uri, const char *scheme) {
    const char *text = orr_name_text(uri);
    return strncmp(text, scheme, strlen(scheme)) == 0 ? text + strlen(scheme) : NULL;
}

static const char *path_from_root(OrrName uri) {
    return past_scheme(uri, ROOT_SCHEME);
}

static OrrName root_uri(Arena *arena, OrrName path) {
    return orr_name(base_arena_format(arena, ROOT_SCHEME "%s", orr_name_text(path)));
}

static const char *below_root(const AssetCatalog *catalog, Arena *arena, const char *path) {
    return base_path_absolute(arena, base_path_join(arena, catalog->desc.root, path));
}

static void point_at(AssetUse *use, const AssetRecord *target) {
    if (target) {
        use->id = target->id;
        use->outside = target->outside;
    }
}

/// The asset at the path that the URI spells.
static const AssetRecord *find_spelled(AssetCatalog *catalog, Arena *arena, const AssetRecord *user,
                                       OrrName uri) {
    const char *path = path_from_root(uri) && catalog->desc.root
                           ? below_root(catalog, arena, path_from_root(uri))
                           : asset_uri_path(arena, orr_name_text(user->path), orr_name_text(uri));
    const AssetRecord *record =
        path ? asset_record_present(&catalog->by_path, orr_name(path)) : NULL;
    if (path && !record && !asset_catalog_contains(catalog, path)) {
        return asset_record_add_outside(catalog, path);
    }
    return record;
}

static uint64_t hash_saved_uses(const AssetUses *uses) {
    uint64_t hash = 0;
    BASE_EACH (use, uses) {
        hash += use->id && !use->outside ? base_hash_mix(use->id + use->uri) : 0;
    }
    return hash;
}

static void note_if_changed(AssetRecord *record, uint64_t old_hash) {
    if (hash_saved_uses(&record->sidecar.uses) != old_hash) {
        record->sidecar.hash = record->hash;
        record->sidecar_due = true;
    }
}

/// Replaces a glTF file's uses with the URIs that it has now.
static void bind_mentions(AssetCatalog *catalog, Arena *arena, AssetSighting *sighting) {
    AssetRecord *record = sighting->record;
    AssetUses old = record->sidecar.uses;
    BASE_EACH (use, &old) {
        if (path_from_root(use->uri)) { // Only a schema can find these in the file.
            base_array_push(&sighting->mentions, (AssetUse){use->uri});
        }
    }
    asset_uses_sort(&sighting->mentions);
    BASE_EACH (use, &sighting->mentions) {
        if (asset_record_present(&catalog->by_id, use->id)) {
            continue;
        }
        const AssetUse *before = asset_uses_find(&old, use->uri);
        *use = before ? *before : *use;
        if (sighting->prefers_paths) {
            const AssetRecord *spelled = find_spelled(catalog, arena, record, use->uri);
            point_at(use, spelled && !spelled->missing ? spelled : NULL);
        }
    }
    record->sidecar.uses = sighting->mentions;
    sighting->mentions = old;
    note_if_changed(record, hash_saved_uses(&old));
}

/// It only has the user imported again, which makes its own link, so it is never saved.
static void end_wait(AssetUse *use, const AssetSightings *sightings) {
    const char *name = past_scheme(use->uri, NAME_SCHEME);
    for (size_t i = 0; name && i < sightings->count; i++) {
        const AssetRecord *record = sightings->items[i].record;
        if (record && strcasecmp(name, base_path_name(orr_name_text(record->path))) == 0) {
            *use = (AssetUse){use->uri, record->id, .outside = true};
        }
    }
}

void asset_catalog_bind(AssetCatalog *catalog, AssetSightings *sightings) {
    Arena arena = {0};
    BASE_EACH (sighting, sightings) {
        if (sighting->record && sighting->has_mentions) {
            bind_mentions(catalog, &arena, sighting);
            base_arena_reset(&arena);
        }
    }
    // A URI whose asset has gone, or that never had one, takes whatever is at its path.
    for (size_t i = 0; i < catalog->records.count; i++) {
        AssetRecord *record = catalog->records.items[i];
        uint64_t old_hash = hash_saved_uses(&record->sidecar.uses);
        BASE_EACH (use, &record->sidecar.uses) {
            if (!record->missing && !asset_record_present(&catalog->by_id, use->id)) {
                const AssetRecord *spelled = find_spelled(catalog, &arena, record, use->uri);
                point_at(use, spelled && (!spelled->missing || !use->id) ? spelled : NULL);
                end_wait(use, sightings);
                base_arena_reset(&arena);
            }
        }
        note_if_changed(record, old_hash);
    }
    base_arena_free(&arena);
}

static const char *find_bound(AssetCatalog *catalog, OrrAssetId user_id, const char *uri,
                              OrrAssetId id) {
    base_mutex_lock(&catalog->mutex);
    const AssetRecord *target = asset_record_present(&catalog->by_id, id);
    const AssetRecord *user = asset_record_in(&catalog->by_id, user_id);
    const AssetUse *use = user && uri ? asset_uses_find(&user->sidecar.uses, orr_name(uri)) : NULL;
    if (!target && use) {
        target = asset_record_present(&catalog->by_id, use->id);
    }
    const char *path = asset_record_info(target).path;
    base_mutex_unlock(&catalog->mutex);
    return path;
}

/// Outside the project, it is the id only of a file that someone has asked the catalog about.
static OrrAssetId identify_user(AssetCatalog *catalog, const char *path) {
    if (asset_catalog_contains(catalog, path)) {
        return asset_catalog_find(catalog, path).id;
    }
    base_mutex_lock(&catalog->mutex);
    OrrAssetId id = asset_record_info(asset_record_in(&catalog->by_path, orr_name(path))).id;
    base_mutex_unlock(&catalog->mutex);
    return id;
}

/// Outside the project only known files are watched, so this makes a missing one known. Scanning
/// now would look at all the others in its folder, so that is left until something changes there.
/// Returns whether it arrived before the watch began.
static bool watch_for(AssetCatalog *catalog, const char *path) {
    base_mutex_lock(&catalog->scan_mutex);
    base_mutex_lock(&catalog->mutex);
    OrrName folder = asset_record_add_outside(catalog, path)->folder;
    base_mutex_unlock(&catalog->mutex);
    base_mutex_unlock(&catalog->scan_mutex);
    platform_watch_add(catalog->watch, orr_name_text(folder));
    return asset_vfs_info(catalog->desc.vfs, path).exists;
}

const char *asset_catalog_resolve(AssetCatalog *catalog, const char *user, const char *uri,
                                  OrrAssetId id) {
    Arena arena = {0};
    AssetVfs *vfs = catalog->desc.vfs;
    user = user ? base_path_absolute(&arena, user) : NULL;
    OrrAssetId user_id = user ? identify_user(catalog, user) : 0;
    const char *path = find_bound(catalog, user_id, uri, id);
    if (path && !asset_vfs_info(vfs, path).exists) { // It has moved this very moment.
        asset_catalog_refresh(catalog, NULL);
        path = find_bound(catalog, user_id, uri, id);
    }
    const char *spelled = path || !user ? NULL : asset_uri_path(&arena, user, uri);
    bool exists = spelled && asset_vfs_info(vfs, spelled).exists;
    if (spelled && !exists && catalog->watch && !asset_catalog_contains(catalog, spelled)) {
        exists = watch_for(catalog, spelled);
    }
    path = exists ? asset_path_keep(spelled) : path;
    base_arena_free(&arena);
    return path;
}

static void put_use(AssetSidecar *sidecar, const void *user) {
    const AssetUse *use = user;
    AssetUse *old = asset_uses_find(&sidecar->uses, use->uri);
    if (old) {
        *old = *use;
    } else {
        base_array_push(&sidecar->uses, *use);
        asset_uses_sort(&sidecar->uses);
    }
}

bool asset_catalog_link(AssetCatalog *catalog, const char *user, const char *uri,
                        const char *target, OrrError *error) {
    AssetInfo from = asset_catalog_find(catalog, user), to = asset_catalog_find(catalog, target);
    if (!from.id || !to.id) {
        return orr_fail(error, "%s: there is no such file", from.id ? target : user);
    }
    AssetUse use = {orr_name(uri), to.id, to.outside};
    return asset_catalog_edit_sidecar(catalog, from.id, put_use, &use, error);
}

/// One that has ended stays so, or the digest would go back and forth.
static void put_wait(AssetSidecar *sidecar, const void *user) {
    if (!asset_uses_find(&sidecar->uses, ((const AssetUse *)user)->uri)) {
        put_use(sidecar, user);
    }
}

void asset_catalog_await(AssetCatalog *catalog, const char *user, const char *name) {
    Arena arena = {0};
    AssetUse use = {orr_name(base_arena_format(&arena, NAME_SCHEME "%s", name))};
    asset_catalog_edit_sidecar(catalog, asset_catalog_find(catalog, user).id, put_wait, &use, NULL);
    base_arena_free(&arena);
}

typedef struct RootUses {
    AssetUses uses;
    bool is_partial;
} RootUses;

static void put_root_uses(AssetSidecar *sidecar, const void *user) {
    const RootUses *given = user;
    size_t kept = 0;
    BASE_EACH (use, &sidecar->uses) {
        if (!path_from_root(use->uri) || given->is_partial ||
            asset_uses_find(&given->uses, use->uri)) {
            sidecar->uses.items[kept++] = *use;
        }
    }
    sidecar->uses.count = kept;
    BASE_EACH (use, &given->uses) {
        // A file that is missing keeps its id, since it may come back anywhere.
        if (use->id || !asset_uses_find(&sidecar->uses, use->uri)) {
            put_use(sidecar, use);
        }
    }
}

bool asset_catalog_set_paths(AssetCatalog *catalog, const char *user, const AssetHeldPaths *paths,
                             OrrError *error) {
    Arena arena = {0};
    RootUses given = {.is_partial = paths->is_partial};
    for (size_t i = 0; i < paths->count; i++) {
        base_array_push(&given.uses, (AssetUse){root_uri(&arena, paths->items[i])});
    }
    asset_uses_sort(&given.uses);
    BASE_EACH (use, &given.uses) {
        AssetInfo info =
            asset_catalog_find(catalog, below_root(catalog, &arena, path_from_root(use->uri)));
        *use = (AssetUse){use->uri, info.id, info.outside};
    }
    OrrAssetId id = asset_catalog_find(catalog, user).id;
    bool done = !id || asset_catalog_edit_sidecar(catalog, id, put_root_uses, &given, error);
    base_array_free(&given.uses);
    base_arena_free(&arena);
    return done;
}

OrrName asset_catalog_follow(AssetCatalog *catalog, const char *user, OrrName path) {
    Arena arena = {0};
    OrrName whole = orr_name(below_root(catalog, &arena, orr_name_text(path)));
    base_mutex_lock(&catalog->mutex);
    if (!asset_record_present(&catalog->by_path, whole)) {
        const AssetRecord *holder = asset_record_in(&catalog->by_path, user ? orr_name(user) : 0);
        const AssetUse *use =
            holder ? asset_uses_find(&holder->sidecar.uses, root_uri(&arena, path)) : NULL;
        const AssetRecord *moved = use ? asset_record_present(&catalog->by_id, use->id) : NULL;
        moved = moved ? moved : asset_record_present(&catalog->by_former_path, whole);
        if (moved) {
            path = orr_name(
                asset_path_relative(&arena, catalog->desc.root, orr_name_text(moved->path)));
        }
    }
    base_mutex_unlock(&catalog->mutex);
    base_arena_free(&arena);
    return path;
}

AssetList asset_catalog_users(AssetCatalog *catalog, Arena *arena, const char *path) {
    path = base_path_absolute(arena, path);
    Map users = {0};
    base_mutex_lock(&catalog->mutex);
    BASE_EACH (item, &catalog->records) {
        const AssetRecord *user = *item;
        BASE_EACH (use, &user->sidecar.uses) {
            const AssetRecord *target = asset_record_in(&catalog->by_id, use->id);
            if (target && !user->missing && asset_path_below(path, orr_name_text(target->path)) &&
                !asset_path_below(path, orr_name_text(user->path))) {
                base_map_put(&users, (uintptr_t)user, true);
            }
        }
    }
    AssetList list = asset_records_list(&users, arena);
    base_mutex_unlock(&catalog->mutex);
    return list;
}

AssetList asset_catalog_uses(AssetCatalog *catalog, Arena *arena, OrrAssetId id) {
    Map targets = {0};
    base_mutex_lock(&catalog->mutex);
    const AssetRecord *user = asset_record_in(&catalog->by_id, id);
    for (size_t i = 0; user && i < user->sidecar.uses.count; i++) {
        const AssetRecord *target =
            asset_record_in(&catalog->by_id, user->sidecar.uses.items[i].id);
        if (target) {
            base_map_put(&targets, (uintptr_t)target, true);
        }
    }
    AssetList list = asset_records_list(&targets, arena);
    base_mutex_unlock(&catalog->mutex);
    return list;
}

uint64_t asset_catalog_digest(AssetCatalog *catalog, OrrAssetId id) {
    BASE_ARRAY(const AssetRecord *) reached = {0};
    Map places = {0}; // From an id to its place in `reached`, from one.
    uint64_t digest = 0;
    base_mutex_lock(&catalog->mutex);
    if (asset_record_present(&catalog->by_id, id)) {
        base_array_push(&reached, asset_record_present(&catalog->by_id, id));
        base_map_put(&places, id, 1);
    }
    for (size_t i = 0; i < reached.count; i++) {
        const AssetRecord *record = reached.items[i];
        OrrName others = record->sidecar.others;
        digest = base_hash(orr_name_text(others), orr_name_length(others), digest + record->hash);
        BASE_EACH (use, &record->sidecar.uses) {
            const AssetRecord *target = asset_record_present(&catalog->by_id, use->id);
            if (target && !base_map_find(&places, use->id)) {
                base_array_push(&reached, target);
                base_map_put(&places, use->id, reached.count);
            }
            if (target || !past_scheme(use->uri, NAME_SCHEME)) {
                digest =
                    base_hash_mix(digest + 1 + (target ? *base_map_find(&places, use->id) : 0));
            }
        }
    }
    base_mutex_unlock(&catalog->mutex);
    base_array_free(&reached);
    base_map_free(&places);
    return digest;
}
