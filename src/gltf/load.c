/// Opening: one entity for each object, in an order that lets references be resolved at once.
#include "gltf/load.h"

#include "asset/project.h"
#include "base/file.h"
#include "base/json_scan.h"
#include "base/path.h"
#include "base/profile.h"
#include "gltf/budget.h"
#include "gltf/paths.h"

static void note_reference(void *user, GltfKind target, JsonValue *index) {
    base_map_put(user, gltf_object_key(target, gltf_index(index)), true);
}

void gltf_load_references(GltfFile *file, GltfKind kind, JsonValue *json) {
    gltf_visit_references(json, kind, note_reference, &file->referenced);
}

/// Zero, for a random one, if another tool's copying has left two objects with the same id.
static OrrId take_id(GltfLoader *loader, GltfKind kind, const JsonValue *extensions) {
    OrrId own = extensions ? gltf_read_id(base_json_find(extensions, GLTF_IDENTITY "/id")) : 0;
    OrrId id = gltf_load_id(loader, kind, own);
    return orr_entity_find(loader->world, id).index ? 0 : id;
}

static void queue_overlay(GltfLoader *loader, GltfKind kind, const JsonValue *json,
                          OrrEntity entity) {
    const JsonValue *overlay = base_json_find(json, gltf_components_path(kind));
    if (base_json_is(overlay, JSON_OBJECT)) {
        base_array_push(&loader->overlays, (GltfOverlay){entity, loader->reader.place,
                                                         base_json_copy(&loader->arena, overlay)});
    }
    const JsonValue *prefab = base_json_find(json, "extensions/" GLTF_PREFAB);
    if (prefab && kind == GLTF_NODE && loader->prefabs) {
        base_array_push(&loader->instances, (GltfInstance){entity, loader->reader.place.index,
                                                           base_json_copy(&loader->arena, prefab)});
    }
}

OrrEntity gltf_load_object(GltfLoader *loader, GltfKind kind, JsonValue *json, OrrEntity parent,
                           GltfValues *values) {
    GltfReader *reader = &loader->reader;
    if (json->type != JSON_OBJECT) {
        gltf_fail(reader, "it should be an object");
        return ORR_NO_ENTITY;
    }
    const JsonValue *extensions = base_json_get(json, "extensions");
    OrrId id = take_id(loader, kind, extensions);
    if (extensions && gltf_is_stand_in(json)) {
        return ORR_NO_ENTITY;
    }
    gltf_read_values(reader, kind, json, values);
    values->origin.index = reader->place.part ? reader->place.part - 1 : reader->place.index;
    values->list[values->count] = (OrrValue){SCENE_ORIGIN, &values->origin};
    OrrEntityDesc desc = {
        .id = id, .parent = parent, .values = values->list, .value_count = values->count + 1};
    OrrEntity entity = reader->failed ? ORR_NO_ENTITY : orr_entity_create(loader->world, &desc);
    gltf_reader_release(reader);
    if (extensions && entity.index) {
        queue_overlay(loader, kind, json, entity);
    }
    return entity;
}

static void load_parts(GltfLoader *loader, GltfKind kind, JsonValue *owner, OrrEntity parent) {
    GltfReader *reader = &loader->reader;
    const JsonValue *parts = gltf_read_member(reader, owner, gltf_kinds[kind].path, JSON_ARRAY);
    if (!base_json_count(parts)) {
        gltf_warn(reader, "it has no %s", gltf_kinds[kind].path);
    }
    reader->owner = owner;
    for (uint32_t i = 0; i < base_json_count(parts) && !reader->failed; i++) {
        reader->place.part = i + 1;
        GltfValues values;
        OrrEntity part = gltf_load_object(loader, kind, parts->items[i], parent, &values);
        if (part.index) {
            base_map_put(&loader->file->parts, world_entity_key(part),
                         (uint64_t)reader->place.index << 32 | i);
            base_array_push(&loader->suspects, (GltfOverlay){part, reader->place});
        }
    }
}

static void load_listed(GltfLoader *loader, GltfKind kind) {
    GltfReader *reader = &loader->reader;
    OrrEntity library = scene_library(loader->world, gltf_kinds[kind].library);
    const JsonValue *array = reader->arrays[kind];
    for (uint32_t i = 0; i < base_json_count(array) && !reader->failed; i++) {
        reader->place = (GltfPlace){kind, i};
        JsonValue *json = array->items[i];
        GltfValues values;
        OrrEntity entity = gltf_load_object(loader, kind, json, library, &values);
        base_array_push(&loader->file->entities[kind], entity);
        gltf_load_references(loader->file, kind, json);
        if (!entity.index) {
            continue;
        }
        gltf_shared_note(loader->file, kind, json, entity);
        base_array_push(&loader->suspects, (GltfOverlay){entity, reader->place});
        if (gltf_kinds[kind].part) {
            load_parts(loader, gltf_kinds[kind].part, json, entity);
        }
    }
}

/// For objects that had to exist before the ones that they refer to.
static void read_again(GltfLoader *loader, GltfPlace place, const JsonValue *json,
                       OrrEntity entity) {
    GltfValues values;
    loader->reader.place = place;
    gltf_read_values(&loader->reader, place.kind, json, &values);
    for (uint32_t i = 0; i < values.count; i++) {
        orr_entity_set(loader->world, entity, values.list[i].component, values.list[i].data);
    }
    gltf_reader_release(&loader->reader);
}

/// A file with no scenes gets one, to show its nodes in.
static void load_scenes(GltfLoader *loader) {
    load_listed(loader, GLTF_SCENE);
    EntityArray *scenes = &loader->file->entities[GLTF_SCENE];
    if (!scenes->count) {
        GltfValues values;
        loader->reader.place = (GltfPlace){GLTF_SCENE};
        base_array_push(
            scenes, gltf_load_object(loader, GLTF_SCENE, base_json_new(&loader->arena, JSON_OBJECT),
                                     scene_library(loader->world, SCENE_SCENES), &values));
    }
    OrrEntity root = scene_root(loader->world);
    read_again(loader, (GltfPlace){GLTF_DOCUMENT}, loader->file->root, root);
    queue_overlay(loader, GLTF_DOCUMENT, loader->file->root, root);
}

static void excuse_faults(GltfLoader *loader) {
    GltfRules rules = {.world = loader->world};
    Map driven = {0};
    BASE_EACH (suspect, &loader->suspects) {
        const char *fault = gltf_find_fault(&rules, suspect->entity);
        const SceneChannel *channel = orr_entity_get(loader->world, suspect->entity, SCENE_CHANNEL);
        if (channel && channel->target.index && channel->property != SCENE_OTHER_PROPERTY) {
            uint64_t key = gltf_channel_claim(suspect->place.index, channel);
            fault = base_map_find(&driven, key) ? "an earlier channel has the same target" : fault;
            base_map_put(&driven, key, true);
        }
        if (fault) {
            loader->reader.place = suspect->place;
            gltf_warn(&loader->reader, "%s", fault);
            base_map_put(&loader->file->excused, world_entity_key(suspect->entity), true);
        }
    }
    base_map_free(&driven);
    gltf_rules_free(&rules);
}

static void list_extensions(GltfLoader *loader) {
    GltfFile *file = loader->file;
    GltfReader *reader = &loader->reader;
    reader->place = (GltfPlace){GLTF_DOCUMENT};
    gltf_names_add_extensions(&file->extensions_met, file->root);
    GltfNameSet all = {0};
    const JsonValue *used = base_json_get(file->root, "extensionsUsed");
    for (uint32_t i = 0; i < base_json_count(used); i++) {
        gltf_names_add(&all, base_json_string(used->items[i], ""));
    }
    BASE_EACH (name, &file->extensions_met.names) {
        if (!gltf_names_have(&all, orr_name_text(*name))) {
            gltf_warn(reader, "extensionsUsed should list %s", orr_name_text(*name));
            gltf_names_add(&all, orr_name_text(*name));
        }
    }
    BASE_EACH (name, &all.names) {
        base_array_push(&file->extensions, orr_name_text(*name));
        file->keeps_indices |= !gltf_extension_known(orr_name_text(*name));
    }
    gltf_names_free(&all);
    const JsonValue *required = base_json_get(file->root, "extensionsRequired");
    for (uint32_t i = 0; i < base_json_count(required); i++) {
        const char *name = base_json_string(required->items[i], "");
        if (!gltf_extension_has_effect(name)) {
            gltf_warn(reader, "the file requires %s, which is kept but has no effect", name);
        }
    }
}

static void expand_instances(GltfLoader *loader) {
    const GltfPrefabs *prefabs = loader->prefabs;
    const JsonValue *json = base_json_find(loader->file->root, "extensions/" GLTF_PREFAB);
    OrrError error;
    if (prefabs && !prefabs->expand(prefabs->user, json, loader->instances.items,
                                    loader->instances.count, &error)) {
        loader->reader.place = (GltfPlace){GLTF_DOCUMENT};
        gltf_fail(&loader->reader, "%s", error.message);
    }
}

static void apply_overlays(GltfLoader *loader, bool add_only) {
    BASE_EACH (overlay, &loader->overlays) {
        loader->reader.place = overlay->place;
        gltf_apply_components(&loader->reader, loader->world, overlay->entity, overlay->json,
                              add_only);
    }
}

static void load_entities(GltfLoader *loader) {
    GltfFile *file = loader->file;
    GltfReader *reader = &loader->reader;
    for (GltfKind kind = 0; kind < GLTF_DOCUMENT; kind++) {
        loader->next_ids[kind] = gltf_first_id(kind);
    }
    base_array_resize(&file->entities[GLTF_NODE], file->nodes.count);
    scene_create_root(loader->world);
    for (GltfKind kind = GLTF_IMAGE; kind <= GLTF_SKIN; kind++) {
        load_listed(loader, kind);
    }
    load_scenes(loader);
    gltf_load_nodes(loader);
    load_listed(loader, GLTF_ANIMATION);
    if (reader->failed) {
        return;
    }
    for (uint32_t i = 0; i < file->entities[GLTF_SKIN].count; i++) {
        read_again(loader, (GltfPlace){GLTF_SKIN, i}, reader->arrays[GLTF_SKIN]->items[i],
                   file->entities[GLTF_SKIN].items[i]);
    }
    for (uint32_t i = 0; i < base_json_count(reader->arrays[GLTF_ACCESSOR]); i++) {
        gltf_load_references(file, GLTF_ACCESSOR, reader->arrays[GLTF_ACCESSOR]->items[i]);
    }
    gltf_apply_order(reader, loader->world);
    excuse_faults(loader);
    apply_overlays(loader, true);
    expand_instances(loader);
    apply_overlays(loader, false);
    list_extensions(loader);
}

/// Takes over `contents`.
static GltfFile *load(OrrWorld *world, Buffer contents, const GltfSource *source, OrrError *error) {
    const char *path = source->path;
    BASE_ASSERT(!scene_root(world).index);
    GltfFile *file = BASE_NEW(MEMORY_FILES, GltfFile);
    file->arena.tag = MEMORY_FILES;
    memset(base_buffer_extend(&contents, JSON_SCAN_PADDING), 0, JSON_SCAN_PADDING);
    contents.size -= JSON_SCAN_PADDING;
    file->contents = contents;
    file->project = source->project ? asset_project_retain(source->project) : NULL;
    if (path) {
        file->path = base_path_absolute(&file->arena, path);
        file->folder = base_path_folder(&file->arena, file->path);
    }
    GltfLoader loader = {
        .file = file, .world = world, .reader = gltf_reader_make(file, world, error)};
    loader.prefabs = source->prefabs;
    loader.reader.entities = file->entities;
    loader.reader.buffers = &file->buffers;
    loader.reader.images = &file->images;
    loader.reader.decoded = &file->decoded;
    loader.reader.budget = &(GltfBudget){.stored = contents.size};
    if (gltf_load_container(&loader)) {
        load_entities(&loader);
    }
    gltf_reader_release(&loader.reader);
    base_array_free(&loader.reader.held);
    base_map_free(&loader.reader.budget->files);
    base_array_free(&loader.instances);
    base_array_free(&loader.overlays);
    base_array_free(&loader.suspects);
    base_arena_free(&loader.arena);
    if (!loader.reader.failed) {
        gltf_links_attach(file);
        gltf_paths_follow(world, file->project, file->path);
        return file;
    }
    BASE_EACH (node, &file->entities[GLTF_NODE]) {
        orr_entity_destroy(world, *node);
    }
    orr_entity_destroy(world, scene_root(world));
    gltf_destroy(file);
    base_error_prefix(error, "%s", path);
    return NULL;
}

static bool read_source(const GltfSource *source, Jobs *jobs, Buffer *contents, OrrError *error) {
    if (source->contents) {
        *contents = *source->contents;
        *source->contents = (Buffer){0};
        return true;
    }
    if (!source->path) {
        base_buffer_append_text(contents, "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,"
                                          "\"scenes\":[{\"name\":\"Scene\"}],\"nodes\":[]}");
        return true;
    }
    if (base_file_info(source->path).exists) { // So it is in no package.
        return base_file_read_with(source->path, jobs, contents, error);
    }
    AssetVfs *vfs = source->project ? asset_project_vfs(source->project) : NULL;
    return asset_vfs_read(vfs, source->path, contents, error);
}

GltfFile *gltf_open(OrrWorld *world, const GltfSource *source, OrrError *error) {
    Zone zone = base_zone_begin("gltf load");
    Buffer contents = {.tag = MEMORY_FILES};
    GltfFile *file = read_source(source, world_jobs(world), &contents, error)
                         ? load(world, contents, source, error)
                         : NULL;
    base_zone_end(zone);
    return file;
}

GltfFile *gltf_load(OrrWorld *world, const char *path, OrrError *error) {
    return gltf_open(world, &(GltfSource){path}, error);
}

GltfFile *gltf_create(OrrWorld *world) {
    return gltf_open(world, &(GltfSource){0}, NULL);
}
