/// One file for other tools, with every instance baked in.
#include "asset/reach.h"
#include "base/blob.h"
#include "base/log.h"
#include "base/path.h"
#include "gltf/codec.h"
#include "prefab/loader.h"
#include "prefab/unpack.h"
#include "world/delta.h"
#include "world/reference.h"

/// Loose files have no project to be outside of, so there it is only pointed out.
static bool may_bake(const PrefabHost *host, const char *scene, OrrName prefab, OrrError *error) {
    OrrError cause;
    if (asset_reach_check(host->project, scene, orr_name_text(prefab), &cause)) {
        return true;
    }
    if (host->project && asset_project_contains(host->project, scene)) {
        return orr_fail(error, "%s: would hold a copy of a prefab: %s", host->path, cause.message);
    }
    base_log(LOG_WARNING, "%s takes in %s, from outside the scene's folder", host->path,
             orr_name_text(prefab));
    return true;
}

static bool may_bake_all(const PrefabHost *host, const char *scene, OrrEntity source,
                         OrrError *error) {
    const ScenePrefabSource *value = orr_entity_get(host->world, source, SCENE_PREFAB_SOURCE);
    const OrrName *nested = orr_blob_data(value->nested);
    bool may = may_bake(host, scene, value->path, error);
    for (size_t i = 0; may && i < orr_blob_size(value->nested) / sizeof *nested; i++) {
        may = may_bake(host, scene, nested[i], error);
    }
    return may;
}

static bool can_export(const PrefabHost *host, const char *scene, const EntityArray *sources,
                       OrrError *error) {
    BASE_EACH (source, sources) {
        const OrrBlob *lack = prefab_source_lack(host->world, *source);
        if (!prefab_check_source(host, *source, NULL)) {
            return orr_fail(error, "%s: is one of the scene's prefabs, so export to another",
                            host->path);
        }
        if (lack) {
            return orr_fail(error, "%s; the export would lack its instances",
                            (const char *)orr_blob_data(lack));
        }
        if (!may_bake_all(host, scene, *source, error)) {
            return false;
        }
    }
    return true;
}

static void list_unknown_attributes(const JsonValue *mesh, GltfNameSet *names) {
    const JsonValue *primitives = base_json_get(mesh, "primitives");
    for (uint32_t i = 0; i < base_json_count(primitives); i++) {
        const JsonValue *attributes = base_json_get(primitives->items[i], "attributes");
        for (uint32_t j = 0; base_json_is(attributes, JSON_OBJECT) && j < attributes->count; j++) {
            if (!gltf_attribute_known(attributes->items[j]->key)) {
                gltf_names_add(names, attributes->items[j]->key);
            }
        }
    }
}

/// What Orrery doesn't understand follows only nodes and materials.
static void warn_of_losses(const GltfFile *file, const char *path) {
    Arena arena = {0};
    GltfNameSet names = {0};
    JsonValue *rest = base_json_new(&arena, JSON_OBJECT);
    for (uint32_t i = 0; i < file->root->count; i++) {
        if (!base_json_key_is(file->root->items[i], "materials")) {
            base_json_push(&arena, rest, file->root->items[i]);
        }
    }
    gltf_names_add_extensions(&names, rest);
    const JsonValue *meshes = base_json_get(file->root, "meshes");
    for (uint32_t i = 0; i < base_json_count(meshes); i++) {
        list_unknown_attributes(meshes->items[i], &names);
    }
    BASE_EACH (name, &names.names) {
        if (!gltf_extension_known(orr_name_text(*name))) {
            base_log(LOG_WARNING, "%s: the export leaves out its %s", path, orr_name_text(*name));
        }
    }
    gltf_names_free(&names);
    base_arena_free(&arena);
}

static void report_losses(const PrefabHost *host, const EntityArray *sources) {
    PrefabLoader loader = {host->project, .inspect = warn_of_losses};
    BASE_EACH (source, sources) {
        prefab_load(&loader, host->world, prefab_source_path(host->world, host->project, *source));
    }
    prefab_loader_free(&loader);
}

static OrrEntity first_equal(void *user, OrrEntity image) {
    const uint64_t *first = base_map_find(user, world_entity_key(image));
    return first ? world_key_entity(*first) : image;
}

/// The pieces of a kit often embed the same atlas, which a viewer would upload once for each.
static void merge_images_after(OrrWorld *world, OrrEntity last_own) {
    Map by_content = {0}, replaced = {0};
    OrrEntity library = scene_library(world, SCENE_IMAGES);
    OrrEntity each = last_own.index ? orr_entity_next_sibling(world, last_own)
                                    : orr_entity_first_child(world, library);
    while (each.index) {
        OrrEntity next = orr_entity_next_sibling(world, each);
        const SceneImage *image = orr_entity_get(world, each, SCENE_IMAGE);
        uint64_t key = base_blob_hash(image->bytes) | 1;
        const uint64_t *first = base_map_find(&by_content, key);
        if (first && !orr_entity_get(world, each, SCENE_EXTRAS)) {
            base_map_put(&replaced, world_entity_key(each), *first);
            orr_entity_destroy(world, each);
        } else {
            base_map_put(&by_content, key, world_entity_key(each));
        }
        each = next;
    }
    library = scene_library(world, SCENE_TEXTURES);
    for (each = library; (each = orr_entity_walk(world, each, library)).index;) {
        world_remap_references(world, each, first_equal, &replaced);
    }
    base_map_free(&by_content);
    base_map_free(&replaced);
}

static JsonValue *describe_nothing(void *user, Arena *arena, OrrEntity entity) {
    (void)user, (void)arena, (void)entity;
    return NULL;
}

bool prefab_export(GltfFile *file, OrrWorld *world, AssetProject *project, const char *path,
                   OrrError *error) {
    Arena arena = {0};
    PrefabHost host = {world, project, base_path_absolute(&arena, path)};
    EntityArray sources = {0};
    prefab_list_sources(world, &sources);
    bool done = can_export(&host, file->path ? file->path : host.path, &sources, error);
    if (done) {
        report_losses(&host, &sources);
        OrrEntity last_image = orr_entity_last_child(world, scene_library(world, SCENE_IMAGES));
        world_record_begin(world, orr_name("Export"));
        prefab_flatten(world);
        merge_images_after(world, last_image);
        WorldDelta *delta = world_record_end(world);
        GltfPrefabs none = {.describe = describe_nothing, .is_export = true};
        done = gltf_save_with(file, world, path, &none, error);
        if (delta) {
            world_delta_apply(world, delta, WORLD_BACKWARDS);
        }
        world_delta_destroy(delta);
    }
    base_array_free(&sources);
    base_arena_free(&arena);
    return done;
}
