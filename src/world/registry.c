#include "world/registry.h"

#include "world/field.h"
#include "world/store.h"

#include <string.h>

OrrRegistry *world_registry_create(void) {
    OrrRegistry *registry = BASE_NEW(MEMORY_WORLD, OrrRegistry);
    base_array_push(&registry->components, NULL);
    return registry;
}

void world_registry_destroy(OrrRegistry *registry) {
    if (!registry) {
        return;
    }
    BASE_EACH (info, &registry->components) {
        base_free(*info);
    }
    base_array_free(&registry->components);
    base_array_free(&registry->derived);
    base_map_free(&registry->by_name);
    base_free(registry);
}

static bool check_field(const OrrComponentDesc *desc, const OrrField *field, OrrError *error) {
    size_t size = field->list ? sizeof(OrrBlob *) : world_type_size(field->type);
    if (field->size != size) {
        return orr_fail(error, "the member is %u bytes, but its type needs %zu", field->size, size);
    }
    if (field->offset + field->size > desc->size) {
        return orr_fail(error, "it ends past the component's %u bytes", desc->size);
    }
    if (world_field_find(desc, field->name) != field) {
        return orr_fail(error, "two fields have this name");
    }
    if (field->list && field->type == ORR_TEXT) {
        return orr_fail(error, "a list can't hold text: use ORR_NAME");
    }
    if (field->type == ORR_ENUM && world_field_option_count(field) == 0) {
        return orr_fail(error, "an enum needs options");
    }
    if ((field->storage == ORR_DERIVED) != (desc->derived_from != 0)) {
        return orr_fail(error,
                        "ORR_DERIVED is for every field of a derived component, and no other");
    }
    return true;
}

static bool check(const OrrRegistry *registry, const OrrComponentDesc *desc, OrrError *error) {
    if (!desc->name || !desc->name[0] || strpbrk(desc->name, " .")) {
        return orr_fail(error, "a component needs a name with no space or dot in it");
    }
    if (orr_registry_find(registry, desc->name)) {
        return orr_fail(error, "there is already a component named %s", desc->name);
    }
    if (desc->derived_from > world_registry_count(registry)) {
        return orr_fail(error, "%s is derived from an unknown component", desc->name);
    }
    for (uint32_t i = 0; i < desc->field_count; i++) {
        if (!desc->fields || !desc->fields[i].name || desc->fields[i].type > ORR_ENTITY) {
            return orr_fail(error, "field %u of %s needs a name and a type", i, desc->name);
        }
        if (!check_field(desc, &desc->fields[i], error)) {
            return base_error_prefix(error, "%s.%s", desc->name, desc->fields[i].name);
        }
    }
    return true;
}

ComponentInfo *world_info_create(const OrrComponentDesc *desc) {
    size_t zeros_offset = base_align(sizeof(ComponentInfo), 16);
    ComponentInfo *info = base_alloc(MEMORY_WORLD, zeros_offset + desc->size);
    info->desc = *desc;
    if (!desc->defaults) {
        info->desc.defaults = (char *)info + zeros_offset;
    }
    for (uint32_t i = 0; i < desc->field_count; i++) {
        info->has_blobs |= world_field_is_blob(&desc->fields[i]);
    }
    return info;
}

OrrComponent world_registry_add(OrrRegistry *registry, const OrrComponentDesc *desc,
                                OrrError *error) {
    if (!check(registry, desc, error)) {
        return 0;
    }
    base_array_push(&registry->components, world_info_create(desc));
    if (desc->derived_from) {
        base_array_push(&registry->derived, world_registry_count(registry));
    }
    registry->revision++;
    base_map_put(&registry->by_name, orr_name(desc->name), world_registry_count(registry));
    return world_registry_count(registry);
}

OrrComponent orr_registry_find(const OrrRegistry *registry, const char *name) {
    const uint64_t *found = base_map_find(&registry->by_name, orr_name(name));
    return found ? (OrrComponent)*found : 0;
}

uint32_t world_registry_count(const OrrRegistry *registry) {
    return (uint32_t)registry->components.count - 1;
}

const OrrComponentDesc *orr_registry_get(const OrrRegistry *registry, OrrComponent component) {
    if (component == 0 || component >= registry->components.count) {
        base_panic("orr_registry_get: there is no component %u", component);
    }
    return &world_info(registry, component)->desc;
}

uint32_t world_registry_revision(const OrrRegistry *registry) {
    return registry->revision;
}

OrrName world_registry_archetypes(const OrrRegistry *registry) {
    return registry->archetypes;
}

void world_registry_set_archetypes(OrrRegistry *registry, OrrName json) {
    registry->revision += registry->archetypes != json;
    registry->archetypes = json;
}

void world_refuse_component(const OrrRegistry *registry, OrrComponent component, const char *call) {
    if (component == 0 || component >= registry->components.count) {
        base_panic("%s: there is no component %u. Was it registered?", call, component);
    }
    const OrrComponentDesc *desc = &world_info(registry, component)->desc;
    base_panic("%s: %s is read only, since it follows from %s", call, desc->name,
               world_info(registry, desc->derived_from)->desc.name);
}
