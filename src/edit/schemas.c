#include "edit/schemas.h"

#include "base/log.h"
#include "edit/action.h"
#include "gltf/gltf.h"
#include "link/schemas.h"
#include "prefab/shelf.h"
#include "world/field.h"
#include "world/migrate.h"
#include "world/reference.h"
#include "world/registry.h"

void edit_schemas_open(EditDocument *document) {
    OrrRegistry *registry = document->own_registry = world_registry_create();
    scene_register(registry);
    gltf_register(registry);
    document->first_game_component = world_registry_count(registry) + 1;
}

void edit_schemas_recall(EditDocument *document) {
    const char *root = asset_project_root(document->project);
    Buffer text = {0};
    // The file is only a cache, and the next build replaces it.
    if (root && base_file_read(link_schemas_path(&document->schemas, root), &text, NULL)) {
        link_schemas_register(&document->schemas, base_buffer_text(&text), document->own_registry,
                              &(OrrError){0});
    }
    base_buffer_free(&text);
}

static bool differs(const EditDocument *document, const OrrComponentDesc *desc) {
    const OrrRegistry *registry = document->own_registry;
    OrrComponent known = orr_registry_find(registry, desc->name);
    return !known || (known >= document->first_game_component &&
                      !link_schemas_same(orr_registry_get(registry, known), desc));
}

bool edit_schemas_differ(const EditDocument *document, const char *schemas) {
    Arena arena = {0};
    LinkSchemas read = {0};
    bool differ = document->own_registry &&
                  (!link_schemas_read(&arena, schemas, &read, &(OrrError){0}) ||
                   read.archetypes != world_registry_archetypes(document->own_registry));
    for (size_t i = 0; i < read.count; i++) {
        differ |= differs(document, &read.items[i]);
    }
    base_arena_free(&arena);
    return differ;
}

static bool has_place(const OrrField *field, const OrrComponentDesc *desc) {
    const OrrField *next = world_field_find(desc, field->name);
    return next && next->storage == ORR_SAVED;
}

static void keep_lost_fields(OrrWorld *world, OrrComponent component,
                             const OrrComponentDesc *next) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), component);
    EntityArray holders = {0};
    world_collect(world, component, &holders);
    for (uint32_t i = 0; i < desc->field_count; i++) {
        const OrrField *field = &desc->fields[i];
        if (field->storage == ORR_SAVED && !has_place(field, next)) {
            BASE_EACH (holder, &holders) {
                gltf_foreign_keep(world, *holder, component, field);
            }
        }
    }
    base_array_free(&holders);
}

static void adopt(EditDocument *document, const EntityArray *entities, OrrComponent first_new) {
    BASE_EACH (entity, entities) {
        gltf_foreign_adopt(document->file, document->world, *entity, first_new);
    }
    world_watch_take(document->foreign);
}

void edit_schemas_catch_up(EditDocument *document) {
    if (!document->foreign) {
        return;
    }
    EntityArray entities = {0};
    WorldMarks marks = world_watch_take(document->foreign);
    for (size_t i = 0; i < marks.count; i++) {
        base_array_push(&entities, world_entity_at(document->world, marks.indices[i]));
    }
    adopt(document, &entities, document->first_late_component);
    base_array_free(&entities);
}

/// An override of a component that was unknown is kept as lost, until its source is loaded again.
static void retry_overrides(EditDocument *document) {
    EntityArray instances = {0}, sources = {0};
    prefab_list_instances(document->world, ORR_NO_ENTITY, &instances);
    bool any_lost = false;
    BASE_EACH (instance, &instances) {
        const ScenePrefabInstance *value =
            orr_entity_get(document->world, *instance, SCENE_PREFAB_INSTANCE);
        any_lost |= value->lost != NULL;
    }
    if (any_lost) {
        prefab_list_sources(document->world, &sources);
        edit_prefabs_update(document, &sources);
    }
    base_array_free(&instances);
    base_array_free(&sources);
}

static void take_up(EditDocument *document, const OrrComponentDesc *desc) {
    OrrComponent known = orr_registry_find(document->own_registry, desc->name);
    if (known) {
        keep_lost_fields(document->world, known, desc);
        edit_history_migrate(document->history, known, desc);
        world_migrate(document->world, document->own_registry, desc);
    } else {
        world_registry_add(document->own_registry, desc, NULL);
    }
}

bool edit_schemas_update(EditDocument *document, const char *schemas, OrrError *error) {
    BASE_ASSERT(document->own_registry && !document->mirror);
    LinkSchemas read;
    if (!link_schemas_read(&document->schemas, schemas, &read, error)) {
        return false;
    }
    edit_history_complete(document->history);
    OrrComponent foreign = gltf_foreign_component(document->own_registry);
    OrrComponent first_new = world_registry_count(document->own_registry) + 1;
    if (!document->foreign) {
        document->first_late_component = first_new;
        document->foreign = world_watch_create(document->world, &(WorldWatchDesc){{foreign}});
    }
    for (size_t i = 0; i < read.count; i++) {
        if (differs(document, &read.items[i])) {
            take_up(document, &read.items[i]);
        }
    }
    world_registry_set_archetypes(document->own_registry, read.archetypes);
    EntityArray holders = {0};
    world_collect(document->world, foreign, &holders);
    adopt(document, &holders, first_new);
    base_array_free(&holders);
    retry_overrides(document);
    document->paths.revision = 0; // The new fields may hold paths.
    return true;
}
