#include "prefab/loader.h"

#include "base/limits.h"
#include "gltf/file.h"
#include "import/import.h"
#include "prefab/unpack.h"

void prefab_loader_free(PrefabLoader *loader) {
    BASE_EACH (loaded, &loader->loaded) {
        if (loaded->world) {
            world_destroy(loaded->world);
        }
        orr_blob_release(loaded->nested);
        orr_blob_release(loaded->inner_problem);
    }
    base_array_free(&loader->loaded);
    base_array_free(&loader->opening);
    base_array_free(&loader->warnings);
    base_arena_free(&loader->arena);
}

bool prefab_same_file(const char *a, const char *b) {
    if (strcmp(a, b) == 0) {
        return true;
    }
    FileInfo x = base_file_info(a), y = base_file_info(b);
    return x.exists && y.exists && x.inode == y.inode && x.size == y.size &&
           x.modified == y.modified;
}

bool prefab_afford_parts(PrefabLoader *loader, size_t count, OrrError *error) {
    size_t *made = loader->depth ? &loader->nested_parts : &loader->parts;
    size_t limit = loader->depth ? LIMIT_NESTED_PREFAB_PARTS : LIMIT_PREFAB_PARTS;
    if (count > limit - *made) {
        return orr_fail(error, "%s come to over %zu entities, which is the limit",
                        loader->depth ? "instances within prefabs" : "its instances", limit);
    }
    *made += count;
    return true;
}

static size_t count_below(const OrrWorld *world, OrrEntity root) {
    size_t count = 0;
    for (OrrEntity each = root; (each = orr_entity_walk(world, each, root)).index;) {
        count++;
    }
    return count;
}

bool prefab_afford_instances(PrefabLoader *loader, const OrrWorld *world,
                             const GltfInstance *instances, size_t count, OrrError *error) {
    Map sizes = {0};
    size_t total = 0;
    for (const GltfInstance *each = instances; each < instances + count; each++) {
        OrrEntity original = prefab_original_of(world, each->node);
        if (!base_map_find(&sizes, original.index)) {
            base_map_put(&sizes, original.index, count_below(world, original));
        }
        total += *base_map_find(&sizes, original.index);
    }
    base_map_free(&sizes);
    return prefab_afford_parts(loader, total, error);
}

static OrrBlob *list_nested(const OrrWorld *world) {
    EntityArray sources = {0};
    GltfNameSet paths = {0};
    prefab_list_sources(world, &sources);
    BASE_EACH (source, &sources) {
        const ScenePrefabSource *value = orr_entity_get(world, *source, SCENE_PREFAB_SOURCE);
        const OrrName *nested = orr_blob_data(value->nested);
        gltf_names_add(&paths, orr_name_text(value->path));
        for (size_t i = 0; i < orr_blob_size(value->nested) / sizeof *nested; i++) {
            gltf_names_add(&paths, orr_name_text(nested[i]));
        }
    }
    OrrBlob *list = orr_blob_create(paths.names.items, paths.names.count * sizeof(OrrName));
    gltf_names_free(&paths);
    base_array_free(&sources);
    return list;
}

static OrrBlob *find_inner_problem(const OrrWorld *world) {
    EntityArray sources = {0};
    OrrBlob *found = NULL;
    prefab_list_sources(world, &sources);
    for (size_t i = 0; !found && i < sources.count; i++) {
        found = prefab_source_lack(world, sources.items[i]);
    }
    base_array_free(&sources);
    orr_blob_retain(found);
    return found;
}

static void pass_on_warnings(PrefabLoader *loader, const GltfFile *file, const char *path,
                             size_t first) {
    GltfTexts texts = gltf_warnings(file);
    for (size_t i = 0; i < texts.count; i++) {
        base_array_push(&loader->warnings, texts.items[i]);
    }
    const char *shown = asset_project_short_path(loader->project, path);
    for (size_t i = first; i < loader->warnings.count; i++) {
        loader->warnings.items[i] =
            base_arena_format(&loader->arena, "%s: %s", shown, loader->warnings.items[i]);
    }
}

static PrefabLoaded read_file(PrefabLoader *loader, const OrrWorld *like, const char *path) {
    PrefabLoaded loaded = {base_arena_format(&loader->arena, "%s", path)};
    OrrWorld *world =
        world_create(&(WorldDesc){orr_world_registry(like), world_jobs(like), .seed = 1});
    size_t cycles = loader->cycles_met, warnings = loader->warnings.count;
    OrrError error;
    GltfSource source = {.path = path, .project = loader->project};
    GltfFile *file = NULL;
    if (++loader->depth > LIMIT_PREFAB_DEPTH) {
        orr_fail(&error, "%s: is within %d other prefabs, which is past the limit", path,
                 LIMIT_PREFAB_DEPTH);
    } else {
        file = prefab_load_document(loader, world, &source, &error);
    }
    loader->depth--;
    loaded.is_cyclic = loader->cycles_met != cycles;
    if (file && !loaded.is_cyclic) {
        const char *tool = base_json_string(base_json_find(file->root, "asset/generator"), "");
        loaded.keeps_ids =
            !import_is_needed(path) && strncmp(tool, "Orrery ", strlen("Orrery ")) == 0;
        loaded.nested = list_nested(world);
        loaded.inner_problem = find_inner_problem(world);
        loaded.world = world;
        pass_on_warnings(loader, file, path, warnings);
        prefab_flatten(world);
        if (loader->inspect) {
            loader->inspect(file, path);
        }
    } else {
        loaded.problem =
            file ? base_arena_format(&loader->arena, "%s: a prefab can't contain itself", path)
                 : base_arena_format(&loader->arena, "%s", error.message);
        loader->warnings.count = warnings;
        world_destroy(world);
    }
    gltf_destroy(file);
    return loaded;
}

PrefabLoaded prefab_load(PrefabLoader *loader, const OrrWorld *like, const char *path) {
    BASE_EACH (loaded, &loader->loaded) {
        if (strcmp(loaded->path, path) == 0) {
            loader->cycles_met += loaded->is_cyclic;
            return *loaded;
        }
    }
    BASE_EACH (outer, &loader->opening) {
        if (prefab_same_file(*outer, path)) {
            loader->cycles_met++;
            const char *problem =
                base_arena_format(&loader->arena, "%s: a prefab can't contain itself", path);
            return (PrefabLoaded){.problem = problem, .is_cyclic = true};
        }
    }
    PrefabLoaded loaded = read_file(loader, like, path);
    base_array_push(&loader->loaded, loaded);
    return loaded;
}
