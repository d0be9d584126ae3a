#include "gltf/paths.h"

#include "asset/project.h"
#include "base/log.h"
#include "world/field.h"
#include "world/reference.h"

typedef struct Path {
    OrrEntity entity;
    OrrComponent component;
    const OrrField *field;
    OrrName text;
} Path;

typedef BASE_ARRAY(Path) Paths;

static void list_field(OrrWorld *world, OrrComponent component, const OrrField *field,
                       Paths *paths) {
    EntityArray holders = {0};
    world_collect(world, component, &holders);
    BASE_EACH (holder, &holders) {
        const char *value = orr_entity_get(world, *holder, component);
        OrrName text = *(const OrrName *)(value + field->offset);
        if (orr_name_length(text)) {
            base_array_push(paths, (Path){*holder, component, field, text});
        }
    }
    base_array_free(&holders);
}

static Paths list_paths(OrrWorld *world) {
    Paths paths = {0};
    const OrrRegistry *registry = orr_world_registry(world);
    for (OrrComponent component = 1; component <= world_registry_count(registry); component++) {
        const OrrComponentDesc *desc = orr_registry_get(registry, component);
        for (uint32_t i = 0; i < desc->field_count; i++) {
            if (gltf_field_is_path(&desc->fields[i])) {
                list_field(world, component, &desc->fields[i], &paths);
            }
        }
    }
    return paths;
}

bool gltf_paths_follow(OrrWorld *world, AssetProject *project, const char *document) {
    if (!project || !asset_project_root(project)) {
        return false;
    }
    Paths paths = list_paths(world);
    bool any = false;
    BASE_EACH (path, &paths) {
        OrrName now = asset_catalog_follow(asset_project_catalog(project), document, path->text);
        if (now != path->text) {
            world_field_set(world, path->entity, path->component, path->field, &now);
            any = true;
        }
    }
    base_array_free(&paths);
    return any;
}

void gltf_paths_publish(const OrrWorld *world, AssetProject *project, const char *document) {
    Paths paths = list_paths((OrrWorld *)world);
    BASE_ARRAY(OrrName) texts = {0};
    BASE_EACH (path, &paths) {
        base_array_push(&texts, path->text);
    }
    // Data that there is no schema for may hold paths too.
    OrrQuery foreign = {{{gltf_foreign_component(orr_world_registry(world))}}};
    AssetHeldPaths saved = {texts.items, texts.count,
                            .is_partial =
                                orr_query_next((OrrWorld *)world, &foreign, &(OrrRows){0})};
    OrrError error;
    if (!asset_catalog_set_paths(asset_project_catalog(project), document, &saved, &error)) {
        base_log(LOG_WARNING, "%s", error.message);
    }
    base_array_free(&texts);
    base_array_free(&paths);
}
