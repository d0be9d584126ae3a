/// ORRERY_prefab: opening and saving a document that has instances.
#include "base/blob.h"
#include "base/json_text.h"
#include "base/path.h"
#include "gltf/codec.h"
#include "gltf/uri.h"
#include "import/import.h"
#include "prefab/loader.h"
#include "prefab/mirror.h"
#include "prefab/parts.h"
#include "prefab/record.h"

typedef struct Opener {
    PrefabLoader *loader;
    OrrWorld *world;
    const char *path;
    Map sources; ///< From the id in the file to the entity.
} Opener;

static OrrId id_of_key(const JsonValue *member) {
    return gltf_read_id(
        &(JsonValue){.type = JSON_STRING, .count = member->key_length, .text = member->key});
}

/// Where a source's file is or, if it is missing, where it is awaited.
static const char *locate_source(Opener *opener, const char *uri, OrrAssetId id) {
    PrefabLoader *loader = opener->loader;
    Arena *arena = &loader->arena;
    bool exact;
    const char *path = gltf_uri_resolve(arena, loader->project, opener->path, uri, id, &exact);
    if (!path) {
        const char *folder = base_path_folder(arena, opener->path);
        return base_path_absolute(arena,
                                  base_path_join(arena, folder, base_uri_decode(arena, uri)));
    }
    if (!exact) {
        base_array_push(&loader->warnings, base_arena_format(arena, GLTF_URI_INEXACT_FORMAT, uri));
    }
    return path;
}

static OrrEntity open_source(Opener *opener, const JsonValue *json) {
    PrefabLoader *loader = opener->loader;
    Arena *arena = &loader->arena;
    const char *uri = base_json_string(base_json_get(json, "uri"), "");
    const char *asset = base_json_string(base_json_get(json, "asset"), NULL);
    const char *path = locate_source(opener, uri, asset_id_parse(asset));
    const JsonValue *parts = base_json_get(json, "parts");
    ScenePrefabSource value = {
        .path = orr_name(path),
        .asset = asset ? orr_name(asset) : 0,
        .parts = parts ? base_blob_from_text(base_json_format(arena, parts)) : NULL,
    };
    OrrEntity source = prefab_make_source(opener->world, id_of_key(json), &value);
    orr_blob_release(value.parts);
    if (!prefab_fill_source(loader, opener->world, source)) {
        const ScenePrefabSource *failed =
            orr_entity_get(opener->world, source, SCENE_PREFAB_SOURCE);
        base_array_push(&loader->warnings,
                        base_arena_format(arena, "%s; its instances are kept, but are empty",
                                          (const char *)orr_blob_data(failed->problem)));
    }
    return source;
}

static OrrEntity find_source(const Opener *opener, OrrId id) {
    const uint64_t *found = id ? base_map_find(&opener->sources, id) : NULL;
    return found ? world_key_entity(*found) : ORR_NO_ENTITY;
}

static bool open_sources(Opener *opener, const JsonValue *sources, OrrError *error) {
    for (uint32_t i = 0; base_json_is(sources, JSON_OBJECT) && i < sources->count; i++) {
        const JsonValue *json = sources->items[i];
        if (!id_of_key(json) || find_source(opener, id_of_key(json)).index ||
            !*base_json_string(base_json_get(json, "uri"), "")) {
            return orr_fail(error,
                            GLTF_PREFAB ".sources: \"%.40s\" needs an id of its own and a uri",
                            json->key);
        }
        base_map_put(&opener->sources, id_of_key(json),
                     world_entity_key(open_source(opener, json)));
    }
    return true;
}

static void restore(Opener *opener, OrrEntity instance, const JsonValue *json) {
    prefab_restore(opener->world, instance, json);
    prefab_warn_of_lost(opener->loader, opener->world, instance);
}

static bool expand(void *user, const JsonValue *json, const GltfInstance *instances, size_t count,
                   OrrError *error) {
    Opener *opener = user;
    OrrWorld *world = opener->world;
    const JsonValue *sources = base_json_get(json, "sources");
    if (!open_sources(opener, sources, error)) {
        return false;
    }
    for (const GltfInstance *each = instances; each < instances + count; each++) {
        OrrEntity source = find_source(opener, gltf_read_id(base_json_get(each->json, "source")));
        if (!source.index) {
            return orr_fail(error, "nodes[%u]: its source is not among those of " GLTF_PREFAB,
                            each->index);
        }
        orr_entity_set(world, each->node, SCENE_PREFAB_INSTANCE,
                       &(ScenePrefabInstance){prefab_holder(world, source, PREFAB_TEMPLATE)});
    }
    if (!prefab_afford_instances(opener->loader, world, instances, count, error)) {
        return false;
    }
    // An override may refer to a part of any instance, so all of them are made first.
    for (const GltfInstance *each = instances; each < instances + count; each++) {
        prefab_mirror_instance(world, each->node);
    }
    for (uint32_t i = 0; base_json_is(sources, JSON_OBJECT) && i < sources->count; i++) {
        OrrEntity source = find_source(opener, id_of_key(sources->items[i]));
        restore(opener, prefab_holder(world, source, PREFAB_SHARED), sources->items[i]);
    }
    for (const GltfInstance *each = instances; each < instances + count; each++) {
        restore(opener, each->node, each->json);
    }
    return true;
}

GltfFile *prefab_load_document(PrefabLoader *loader, OrrWorld *world, const GltfSource *source,
                               OrrError *error) {
    if (!source->path) {
        return gltf_open(world, source, error);
    }
    if (import_is_needed(source->path)) {
        return import_open(world, &(ImportDesc){source->path, loader->project}, error);
    }
    Opener opener = {loader, world, base_path_absolute(&loader->arena, source->path)};
    GltfSource hooked = *source;
    hooked.prefabs = &(GltfPrefabs){.user = &opener, .expand = expand};
    base_array_push(&loader->opening, opener.path);
    GltfFile *file = gltf_open(world, &hooked, error);
    loader->opening.count--;
    if (!file) {
        orr_entity_destroy(world, prefab_shelf(world));
    }
    base_map_free(&opener.sources);
    return file;
}

GltfFile *prefab_open(OrrWorld *world, const GltfSource *source, OrrError *error) {
    PrefabLoader loader = {source->project ? asset_project_retain(source->project)
                                           : asset_project_open(&(AssetProjectDesc){0}, error)};
    GltfFile *file = loader.project ? prefab_load_document(&loader, world, source, error) : NULL;
    for (size_t i = 0; file && i < loader.warnings.count; i++) {
        base_array_push(&file->warnings,
                        base_arena_format(&file->arena, "%s", loader.warnings.items[i]));
    }
    asset_project_release(loader.project);
    prefab_loader_free(&loader);
    return file;
}

typedef struct Saver {
    const OrrWorld *world;
    AssetProject *project;
    const char *path; ///< Absolute.
    EntityArray sources;
} Saver;

static const char *spell_id(Arena *arena, const OrrWorld *world, OrrEntity entity) {
    return base_arena_format(arena, "%s", gltf_id_text(orr_entity_id(world, entity)).text);
}

static void add_overrides(Arena *arena, const OrrWorld *world, OrrEntity instance,
                          JsonValue *json) {
    const JsonValue *record = prefab_capture(arena, world, instance);
    for (uint32_t i = 0; i < record->count; i++) {
        base_json_push(arena, json, record->items[i]);
    }
}

static JsonValue *describe_source(const Saver *saver, Arena *arena, OrrEntity source,
                                  bool has_lost) {
    const OrrWorld *world = saver->world;
    const ScenePrefabSource *value = orr_entity_get(world, source, SCENE_PREFAB_SOURCE);
    const char *path = prefab_source_path(world, saver->project, source);
    JsonValue *json = base_json_new(arena, JSON_OBJECT);
    base_json_set(arena, json, "uri",
                  base_json_new_string(arena, asset_uri_between(arena, saver->path, path)));
    if (value->asset) {
        base_json_set(arena, json, "asset",
                      base_json_new_string(arena, orr_name_text(value->asset)));
    }
    add_overrides(arena, world, prefab_holder(world, source, PREFAB_SHARED), json);
    PrefabParts parts = {0};
    prefab_parts_of(world, source, &parts);
    base_json_set(arena, json, "parts", prefab_parts_write(arena, &parts, has_lost));
    base_array_free(&parts);
    return json;
}

static void note_lost(const OrrWorld *world, OrrEntity instance, Map *sources) {
    const ScenePrefabInstance *value = orr_entity_get(world, instance, SCENE_PREFAB_INSTANCE);
    if (value && value->lost) {
        base_map_put(sources, prefab_source_of(world, instance).index, true);
    }
}

static JsonValue *describe_document(const Saver *saver, Arena *arena) {
    const OrrWorld *world = saver->world;
    EntityArray instances = {0};
    Map with_lost = {0};
    prefab_list_instances(world, ORR_NO_ENTITY, &instances);
    BASE_EACH (instance, &instances) {
        note_lost(world, *instance, &with_lost);
    }
    JsonValue *json = base_json_new(arena, JSON_OBJECT);
    base_json_set(arena, json, "version", base_json_new_integer(arena, GLTF_EXTENSION_VERSION));
    JsonValue *sources = base_json_ensure(arena, json, "sources", JSON_OBJECT);
    BASE_EACH (source, &saver->sources) {
        note_lost(world, prefab_holder(world, *source, PREFAB_SHARED), &with_lost);
        prefab_json_append(
            arena, sources, spell_id(arena, world, *source),
            describe_source(saver, arena, *source, base_map_find(&with_lost, source->index)));
    }
    base_map_free(&with_lost);
    base_array_free(&instances);
    return json;
}

static JsonValue *describe(void *user, Arena *arena, OrrEntity entity) {
    const Saver *saver = user;
    const OrrWorld *world = saver->world;
    if (orr_entity_equal(entity, scene_root(world))) {
        return saver->sources.count ? describe_document(saver, arena) : NULL;
    }
    if (!prefab_original_of(world, entity).index) {
        return NULL;
    }
    JsonValue *json = base_json_new(arena, JSON_OBJECT);
    const char *source = spell_id(arena, world, prefab_source_of(world, entity));
    base_json_set(arena, json, "source", base_json_new_string(arena, source));
    add_overrides(arena, world, entity, json);
    return json;
}

static bool check_sources(const Saver *saver, OrrError *error) {
    PrefabHost host = {(OrrWorld *)saver->world, saver->project, saver->path};
    bool sound = true;
    BASE_EACH (source, &saver->sources) {
        sound = sound && prefab_check_source(&host, *source, error);
    }
    return sound;
}

bool prefab_save(GltfFile *file, const OrrWorld *world, AssetProject *project, const char *path,
                 OrrError *error) {
    Arena arena = {0};
    Saver saver = {world, project, base_path_absolute(&arena, path)};
    prefab_list_sources(world, &saver.sources);
    GltfPrefabs prefabs = {.user = &saver, .describe = describe};
    bool saved = check_sources(&saver, error) && gltf_save_with(file, world, path, &prefabs, error);
    base_array_free(&saver.sources);
    base_arena_free(&arena);
    return saved;
}
