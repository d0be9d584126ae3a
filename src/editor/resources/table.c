#include "editor/resources/table.h"

#include "base/fuzzy.h"
#include "base/map.h"
#include "editor/project/kinds.h"
#include "editor/shell/browser.h"
#include "prefab/prefab.h"
#include "world/field.h"
#include "world/reference.h"

#include <stdlib.h>

static const OrrComponent listed[] = {SCENE_MODEL, SCENE_MATERIAL, SCENE_TEXTURE, SCENE_IMAGE};

typedef struct Gatherer {
    ResourceTable *table;
    OrrWorld *world;
    Map references;    ///< By an entity's key.
    Map prefab_memory; ///< Likewise.
    Map blobs;         ///< Those that the table's memory includes.
} Gatherer;

static const char *keep(ResourceTable *table, const char *text) {
    return text ? base_arena_copy(&table->arena, text, strlen(text)) : NULL;
}

static uint64_t count_of(const Map *map, OrrEntity entity) {
    const uint64_t *count = base_map_find(map, world_entity_key(entity));
    return count ? *count : 0;
}

static void add_to(Map *map, OrrEntity entity, uint64_t amount) {
    if (entity.index) {
        base_map_put(map, world_entity_key(entity), count_of(map, entity) + amount);
    }
}

static void count_references(Gatherer *gatherer) {
    const OrrRegistry *registry = orr_world_registry(gatherer->world);
    EntityArray holders = {0}, targets = {0};
    for (OrrComponent component = 1; component <= world_registry_count(registry); component++) {
        holders.count = targets.count = 0;
        if (world_component_refers(orr_registry_get(registry, component))) {
            world_collect(gatherer->world, component, &holders);
        }
        BASE_EACH (holder, &holders) {
            if (!prefab_is_pattern(gatherer->world, *holder)) {
                world_component_references(gatherer->world, *holder, component, &targets);
            }
        }
        BASE_EACH (target, &targets) {
            add_to(&gatherer->references, *target, 1);
        }
    }
    base_array_free(&holders);
    base_array_free(&targets);
}

/// A component's value, and the arrays that it points to.
static size_t measure(Gatherer *gatherer, OrrEntity entity, OrrComponent component) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(gatherer->world), component);
    const char *value = orr_entity_get(gatherer->world, entity, component);
    size_t memory = value ? desc->size : 0;
    gatherer->table->memory += memory;
    for (size_t i = 0; value && i < desc->field_count; i++) {
        const OrrField *field = &desc->fields[i];
        const OrrBlob *blob =
            world_field_is_blob(field) ? *(OrrBlob *const *)(value + field->offset) : NULL;
        memory += orr_blob_size(blob);
        if (blob && !base_map_find(&gatherer->blobs, (uintptr_t)blob)) {
            base_map_put(&gatherer->blobs, (uintptr_t)blob, true);
            gatherer->table->memory += orr_blob_size(blob);
        }
    }
    return memory;
}

static void add_object(Gatherer *gatherer, OrrEntity entity, OrrComponent component) {
    const OrrWorld *world = gatherer->world;
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), component);
    const SceneImage *image = orr_entity_get(world, entity, SCENE_IMAGE);
    SceneLabel label;
    Resource resource = {
        .name = keep(gatherer->table, scene_label(world, entity, &label)),
        .type = desc->name,
        .icon = desc->icon,
        .id = orr_entity_id(world, entity),
        .state = image && !image->bytes ? ORR_ASSET_FAILED : ORR_ASSET_READY,
        .references = count_of(&gatherer->references, entity),
        .memory = measure(gatherer, entity, component),
        .error = image && !image->bytes ? "Its file is missing." : NULL,
        .entity = entity,
    };
    for (OrrEntity part = orr_entity_first_child(world, entity); part.index;
         part = orr_entity_next_sibling(world, part)) {
        resource.memory += measure(gatherer, part, SCENE_PRIMITIVE);
    }
    add_to(&gatherer->prefab_memory, prefab_source_of(world, entity), resource.memory);
    base_array_push(&gatherer->table->all, resource);
}

/// Its memory is that of its models, materials, textures and images, which are listed as well.
static void add_prefab(Gatherer *gatherer, AssetProject *project, OrrEntity entity) {
    const OrrWorld *world = gatherer->world;
    const ScenePrefabSource *source = orr_entity_get(world, entity, SCENE_PREFAB_SOURCE);
    const char *path = keep(gatherer->table, prefab_source_path(world, project, entity));
    OrrAssetId id = asset_id_parse(orr_name_text(source->asset));
    Resource resource = {
        .name = asset_project_short_path(project, path),
        .type = "prefab",
        .icon = project_look(project_kind_of_file(path)).icon,
        .id = id ? id : orr_entity_id(world, entity),
        .state = source->digest ? ORR_ASSET_READY : ORR_ASSET_FAILED,
        .references =
            count_of(&gatherer->references, prefab_holder(world, entity, PREFAB_TEMPLATE)),
        .memory = count_of(&gatherer->prefab_memory, entity),
        .error = source->problem ? keep(gatherer->table, orr_blob_data(source->problem)) : NULL,
        .path = path,
        .entity = entity,
    };
    base_array_push(&gatherer->table->all, resource);
}

static void add_files(ResourceTable *table, AssetProject *project) {
    AssetResources held = asset_loader_resources(asset_project_assets(project), &table->arena);
    for (size_t i = 0; i < held.count; i++) {
        const AssetResource *asset = &held.items[i];
        const char *path = asset->path ? asset->path : "(unknown file)";
        base_array_push(&table->all, (Resource){
                                         .name = asset_project_short_path(project, path),
                                         .type = keep(table, asset->type),
                                         .icon = project_look(project_kind_of_file(path)).icon,
                                         .id = asset->id,
                                         .state = asset->state,
                                         .references = asset->references,
                                         .memory = asset->memory,
                                         .error = keep(table, asset->error),
                                         .path = path,
                                     });
        // An image's file is the very bytes that the scene's image holds.
        table->memory += strcmp(asset->type, ASSET_TYPE_IMAGE_FILE) != 0 ? asset->memory : 0;
    }
}

void resources_gather(ResourceTable *table, AssetProject *project, OrrWorld *world) {
    base_arena_reset(&table->arena);
    table->all.count = table->rows.count = table->memory = 0;
    add_files(table, project);
    Gatherer gatherer = {table, world};
    count_references(&gatherer);
    EntityArray entities = {0};
    for (size_t i = 0; i < ORR_COUNT(listed); i++) {
        entities.count = 0;
        world_collect(world, listed[i], &entities);
        BASE_EACH (entity, &entities) {
            if (!prefab_is_pattern(world, *entity)) {
                add_object(&gatherer, *entity, listed[i]);
            }
        }
    }
    entities.count = 0;
    prefab_list_sources(world, &entities);
    BASE_EACH (source, &entities) {
        add_prefab(&gatherer, project, *source);
    }
    base_array_free(&entities);
    base_map_free(&gatherer.references);
    base_map_free(&gatherer.prefab_memory);
    base_map_free(&gatherer.blobs);
}

const char *resources_state_name(OrrAssetState state) {
    static const char *const names[] = {[ORR_ASSET_LOADING] = "Loading",
                                        [ORR_ASSET_READY] = "Ready",
                                        [ORR_ASSET_FAILED] = "Failed"};
    return names[state];
}

/// qsort has no room for the column, so each row brings its own key.
typedef struct Sortable {
    uint64_t number;
    const char *text;
    const Resource *resource;
} Sortable;

static Sortable sortable(const Resource *resource, ResourceColumn by) {
    const uint64_t numbers[RESOURCE_COLUMN_COUNT] = {
        [RESOURCE_ID] = resource->id,
        [RESOURCE_STATE] = resource->state,
        [RESOURCE_REFERENCES] = resource->references,
        [RESOURCE_MEMORY] = resource->memory,
    };
    return (Sortable){numbers[by], by == RESOURCE_TYPE ? resource->type : "", resource};
}

static int compare(const void *first, const void *second) {
    const Sortable *a = first;
    const Sortable *b = second;
    int order = (a->number > b->number) - (a->number < b->number);
    order = order ? order : strcmp(a->text, b->text);
    order = order ? order : shell_compare_names(a->resource->name, b->resource->name);
    return order ? order : (a->resource > b->resource) - (a->resource < b->resource);
}

void resources_arrange(ResourceTable *table, const char *search, ResourceColumn by,
                       bool descending) {
    Arena arena = {0};
    Sortable *sorted = BASE_ARENA_NEW(&arena, Sortable, table->all.count + 1);
    size_t count = 0;
    BASE_EACH (resource, &table->all) {
        if (!*search ||
            base_fuzzy_has_words(
                search, base_arena_format(&arena, "%s %s %s", resource->name, resource->type,
                                          asset_id_format(&arena, resource->id)))) {
            sorted[count++] = sortable(resource, by);
        }
    }
    qsort(sorted, count, sizeof *sorted, compare);
    table->rows.count = 0;
    for (size_t i = 0; i < count; i++) {
        base_array_push(&table->rows, sorted[descending ? count - 1 - i : i].resource);
    }
    base_arena_free(&arena);
}

void resources_free(ResourceTable *table) {
    base_arena_free(&table->arena);
    base_array_free(&table->all);
    base_array_free(&table->rows);
}
