#include "world/reference.h"

#include "world/field.h"

bool world_component_refers(const OrrComponentDesc *component) {
    for (uint32_t i = 0; i < component->field_count; i++) {
        if (component->fields[i].type == ORR_ENTITY) {
            return true;
        }
    }
    return false;
}

static void append_field(const OrrField *field, const void *value, EntityArray *targets) {
    size_t count;
    const OrrEntity *elements = world_field_elements(field, value, &count);
    for (size_t i = 0; i < count; i++) {
        base_array_push(targets, elements[i]);
    }
}

void world_component_references(const OrrWorld *world, OrrEntity entity, OrrComponent component,
                                EntityArray *targets) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), component);
    const void *value = orr_entity_get(world, entity, component);
    size_t kept = targets->count;
    for (uint32_t i = 0; value && i < desc->field_count; i++) {
        if (desc->fields[i].type == ORR_ENTITY) {
            append_field(&desc->fields[i], value, targets);
        }
    }
    for (size_t i = kept; i < targets->count; i++) {
        if (targets->items[i].index) {
            targets->items[kept++] = targets->items[i];
        }
    }
    targets->count = kept;
}

void world_entity_references(const OrrWorld *world, OrrEntity entity, EntityArray *targets) {
    uint32_t count;
    const OrrComponent *components = orr_entity_components(world, entity, &count);
    for (uint32_t i = 0; i < count; i++) {
        world_component_references(world, entity, components[i], targets);
    }
}

void world_collect(OrrWorld *world, OrrComponent component, EntityArray *entities) {
    OrrQuery query = {{{component, ORR_READ}}};
    for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            base_array_push(entities, rows.entities[i]);
        }
    }
}

static void remap_field(OrrWorld *world, OrrEntity entity, OrrComponent component,
                        const OrrField *field, WorldRemap *remap, void *user) {
    EntityArray targets = {0};
    append_field(field, orr_entity_get(world, entity, component), &targets);
    bool changed = false;
    BASE_EACH (target, &targets) {
        OrrEntity replacement = target->index ? remap(user, *target) : *target;
        changed = changed || !orr_entity_equal(replacement, *target);
        *target = replacement;
    }
    if (changed && field->list) {
        OrrBlob *list = orr_blob_create(targets.items, targets.count * sizeof(OrrEntity));
        world_field_set(world, entity, component, field, (const void *)&list);
        orr_blob_release(list);
    } else if (changed) {
        world_field_set(world, entity, component, field, targets.items);
    }
    base_array_free(&targets);
}

void world_remap_references(OrrWorld *world, OrrEntity entity, WorldRemap *remap, void *user) {
    uint32_t count;
    const OrrComponent *components = orr_entity_components(world, entity, &count);
    for (uint32_t i = 0; i < count; i++) {
        const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), components[i]);
        for (uint32_t j = 0; j < desc->field_count; j++) {
            if (desc->fields[j].type == ORR_ENTITY) {
                remap_field(world, entity, components[i], &desc->fields[j], remap, user);
            }
        }
    }
}
