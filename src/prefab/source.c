/// Bringing a file into a world as a source, and keeping it up to date.
#include "base/blob.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/path.h"
#include "gltf/codec.h"
#include "prefab/loader.h"
#include "prefab/mirror.h"
#include "prefab/overrides.h"
#include "prefab/parts.h"
#include "world/reference.h"

static ScenePrefabSource value_of(const OrrWorld *world, OrrEntity source) {
    return *(const ScenePrefabSource *)orr_entity_get(world, source, SCENE_PREFAB_SOURCE);
}

const char *prefab_source_path(const OrrWorld *world, AssetProject *project, OrrEntity source) {
    ScenePrefabSource value = value_of(world, source);
    OrrAssetId id = asset_id_parse(orr_name_text(value.asset));
    AssetInfo info = id ? asset_catalog_get(asset_project_catalog(project), id) : (AssetInfo){0};
    return info.id && !info.missing ? info.path : orr_name_text(value.path);
}

OrrBlob *prefab_source_lack(const OrrWorld *world, OrrEntity source) {
    ScenePrefabSource value = value_of(world, source);
    return value.problem ? value.problem : value.inner_problem;
}

static OrrName digest_of(AssetCatalog *catalog, OrrAssetId id) {
    uint64_t digest = id ? asset_catalog_digest(catalog, id) : 0;
    return digest ? orr_name(gltf_id_text(digest).text) : 0;
}

OrrName prefab_disk_digest(const PrefabHost *host, OrrEntity source) {
    AssetCatalog *catalog = asset_project_catalog(host->project);
    const char *path = prefab_source_path(host->world, host->project, source);
    return digest_of(catalog, asset_catalog_find(catalog, path).id);
}

static void note_problem(OrrWorld *world, OrrEntity source, const char *problem) {
    ScenePrefabSource value = value_of(world, source);
    value.problem = base_blob_from_text(problem);
    orr_entity_set(world, source, SCENE_PREFAB_SOURCE, &value);
    orr_blob_release(value.problem);
}

bool prefab_fill_source(PrefabLoader *loader, OrrWorld *world, OrrEntity source) {
    AssetCatalog *catalog = asset_project_catalog(loader->project);
    const char *path = prefab_source_path(world, loader->project, source);
    // Taken first, so that a change made while it is being read counts as a change.
    AssetInfo info = asset_catalog_find(catalog, path);
    OrrName digest = digest_of(catalog, info.id);
    PrefabLoaded loaded = prefab_load(loader, world, path);
    OrrError error;
    if (!loaded.world ||
        !prefab_afford_parts(loader, orr_world_entity_count(loaded.world), &error)) {
        note_problem(world, source, loaded.world ? error.message : loaded.problem);
        return false;
    }
    Arena arena = {0};
    PrefabParts parts = {0};
    Map keys = {0};
    prefab_parts_of(world, source, &parts);
    prefab_parts_match(&parts, loaded.world, loaded.keeps_ids, &keys);
    prefab_mirror_source(world, source, loaded.world, &keys);
    const char *table = base_json_format(&arena, prefab_parts_write(&arena, &parts, true));
    ScenePrefabSource value = {
        .path = orr_name(path),
        .asset = info.id && !info.outside ? orr_name(asset_id_format(&arena, info.id))
                                          : value_of(world, source).asset,
        .digest = digest,
        .parts = base_blob_from_text(table),
        .nested = loaded.nested,
        .inner_problem = loaded.inner_problem,
    };
    orr_entity_set(world, source, SCENE_PREFAB_SOURCE, &value);
    orr_blob_release(value.parts);
    base_map_free(&keys);
    base_array_free(&parts);
    base_arena_free(&arena);
    return true;
}

void prefab_warn_of_lost(PrefabLoader *loader, const OrrWorld *world, OrrEntity instance) {
    const ScenePrefabInstance *value = orr_entity_get(world, instance, SCENE_PREFAB_INSTANCE);
    OrrEntity source = prefab_source_of(world, instance);
    if (!value || !value->lost || value_of(world, source).problem) {
        return;
    }
    SceneLabel storage;
    const char *file = base_path_name(prefab_source_path(world, loader->project, source));
    const char *label = orr_entity_get(world, instance, SCENE_TRANSFORM)
                            ? scene_label(world, instance, &storage)
                            : "every instance";
    PrefabLost *lost;
    size_t count = prefab_list_lost(&loader->arena, world, instance, &lost);
    for (size_t i = 0; i < count; i++) {
        if (lost[i].awaits_code) {
            continue;
        }
        base_array_push(&loader->warnings,
                        base_arena_format(&loader->arena,
                                          "%s (%s): an override is kept but not applied, as %s",
                                          label, file, lost[i].text));
    }
}

bool prefab_check_source(const PrefabHost *host, OrrEntity source, OrrError *error) {
    const char *path = prefab_source_path(host->world, host->project, source);
    ScenePrefabSource value = value_of(host->world, source);
    const OrrName *nested = orr_blob_data(value.nested);
    bool contains = host->path && prefab_same_file(path, host->path);
    for (size_t i = 0; host->path && i < orr_blob_size(value.nested) / sizeof *nested; i++) {
        contains = contains || prefab_same_file(orr_name_text(nested[i]), host->path);
    }
    return !contains || orr_fail(error, "%s: a prefab can't contain itself, as it would through %s",
                                 host->path, path);
}

static PrefabLoader start_loader(const PrefabHost *host) {
    PrefabLoader loader = {host->project};
    if (host->path) {
        base_array_push(&loader.opening, host->path);
    }
    return loader;
}

static void finish_loader(PrefabLoader *loader) {
    BASE_EACH (warning, &loader->warnings) {
        base_log(LOG_WARNING, "%s", *warning);
    }
    prefab_loader_free(loader);
}

static OrrEntity find_source(const PrefabHost *host, const char *path) {
    EntityArray sources = {0};
    OrrEntity found = ORR_NO_ENTITY;
    world_collect(host->world, SCENE_PREFAB_SOURCE, &sources);
    for (size_t i = 0; !found.index && i < sources.count; i++) {
        if (strcmp(prefab_source_path(host->world, host->project, sources.items[i]), path) == 0) {
            found = sources.items[i];
        }
    }
    base_array_free(&sources);
    return found;
}

/// Two branches of a scene that add the same file give it the same id, and so they merge.
static OrrId choose_id(const PrefabHost *host, const char *path) {
    AssetInfo info = asset_catalog_find(asset_project_catalog(host->project), path);
    const char *name = base_path_name(path);
    return prefab_part_id(info.id && !info.outside ? info.id : base_hash(name, strlen(name), 0), 0);
}

static OrrEntity find_or_load(const PrefabHost *host, const char *path, OrrError *error) {
    OrrEntity source = find_source(host, path);
    if (source.index) {
        if (value_of(host->world, source).problem) {
            prefab_update(host, &source, 1);
        }
    } else {
        source = prefab_make_source(host->world, choose_id(host, path),
                                    &(ScenePrefabSource){orr_name(path)});
        PrefabLoader loader = start_loader(host);
        prefab_fill_source(&loader, host->world, source);
        finish_loader(&loader);
    }
    const OrrBlob *problem = value_of(host->world, source).problem;
    if (problem) {
        orr_fail(error, "%s", (const char *)orr_blob_data(problem));
    }
    return problem || !prefab_check_source(host, source, error) ? ORR_NO_ENTITY : source;
}

bool prefab_instantiate(const PrefabHost *host, OrrEntity node, const char *path, OrrError *error) {
    Arena arena = {0};
    OrrEntity source = find_or_load(host, base_path_absolute(&arena, path), error);
    base_arena_free(&arena);
    if (source.index) {
        ScenePrefabInstance value = {prefab_holder(host->world, source, PREFAB_TEMPLATE)};
        orr_entity_set(host->world, node, SCENE_PREFAB_INSTANCE, &value);
        prefab_mirror_instance(host->world, node);
    }
    return source.index;
}

/// An instance's skins are on the shelf, out of the way of what prunes its nodes.
static void drop_stale_skins(OrrWorld *world) {
    for (OrrEntity each = orr_entity_first_child(world, prefab_shelf(world)); each.index;) {
        OrrEntity next = orr_entity_next_sibling(world, each);
        OrrEntity original = prefab_original_of(world, prefab_owner_of(world, each));
        uint32_t key = prefab_key_of(world, each);
        if (key && !prefab_find_part(world, original, key).index) {
            orr_entity_destroy(world, each);
        }
        each = next;
    }
}

static void update_source(PrefabLoader *loader, OrrWorld *world, OrrEntity source,
                          const EntityArray *everything) {
    const char *path = prefab_source_path(world, loader->project, source);
    PrefabLoaded loaded = prefab_load(loader, world, path);
    bool would_lose = loaded.inner_problem && !prefab_source_lack(world, source);
    const char *problem = would_lose ? orr_blob_data(loaded.inner_problem) : loaded.problem;
    if (problem) {
        // One that has never loaded has been reported already, unless it now fails in another way.
        if (strcmp(problem, orr_blob_data(value_of(world, source).problem)) != 0) {
            base_log(LOG_WARNING, "%s; its instances stay as they are", problem);
        }
        return;
    }
    Arena arena = {0};
    EntityArray instances = {0};
    BASE_EACH (each, everything) {
        if (orr_entity_equal(prefab_source_of(world, *each), source)) {
            base_array_push(&instances, *each);
        }
    }
    JsonValue **records = BASE_ARENA_NEW(&arena, JsonValue *, instances.count);
    for (size_t i = 0; i < instances.count; i++) {
        records[i] = prefab_capture(&arena, world, instances.items[i]);
    }
    prefab_fill_source(loader, world, source);
    BASE_EACH (instance, &instances) {
        prefab_mirror_instance(world, *instance);
    }
    for (size_t i = 0; i < instances.count; i++) {
        prefab_restore(world, instances.items[i], records[i]);
        prefab_warn_of_lost(loader, world, instances.items[i]);
    }
    base_array_free(&instances);
    base_arena_free(&arena);
}

void prefab_update(const PrefabHost *host, const OrrEntity *sources, size_t count) {
    PrefabLoader loader = start_loader(host);
    EntityArray instances = {0};
    world_collect(host->world, SCENE_PREFAB_INSTANCE, &instances);
    for (size_t i = 0; i < count; i++) {
        update_source(&loader, host->world, sources[i], &instances);
    }
    drop_stale_skins(host->world);
    base_array_free(&instances);
    finish_loader(&loader);
}
