/// Finding overrides.
#include "prefab/overrides.h"

#include "prefab/mirror.h"
#include "world/field.h"

static const OrrComponentDesc *describe(const OrrWorld *world, OrrComponent component) {
    return orr_registry_get(orr_world_registry(world), component);
}

/// What only the engine adds, in play, and a file has no field of: how far a clip has got, say.
static bool is_play_state(const OrrComponentDesc *desc) {
    bool is_state = (desc->flags & ORR_COMPONENT_FIXED) && desc->field_count;
    for (uint32_t i = 0; is_state && i < desc->field_count; i++) {
        is_state = desc->fields[i].storage != ORR_SAVED;
    }
    return is_state;
}

static bool can_override(const OrrWorld *world, OrrComponent component) {
    const OrrComponentDesc *desc = describe(world, component);
    return prefab_component_mirrors(world, component) && !(desc->flags & ORR_COMPONENT_LOCAL) &&
           !is_play_state(desc);
}

static OrrEntity original_of_part(const OrrWorld *world, OrrEntity part) {
    OrrEntity original = prefab_original_of(world, prefab_owner_of(world, part));
    return original.index ? prefab_find_part(world, original, prefab_key_of(world, part))
                          : ORR_NO_ENTITY;
}

static bool field_differs(const OrrWorld *world, OrrEntity instance, const OrrField *field,
                          const void *value, const void *original) {
    if (field->storage != ORR_SAVED || field->hint == ORR_HINT_DATA) {
        return false;
    }
    if (field->type != ORR_ENTITY) {
        return !world_field_equal(field, value, original);
    }
    size_t count, original_count;
    const OrrEntity *held = world_field_elements(field, value, &count);
    const OrrEntity *given = world_field_elements(field, original, &original_count);
    bool differs = count != original_count;
    for (size_t i = 0; !differs && i < count; i++) {
        differs = orr_entity_id(world, held[i]) !=
                  orr_entity_id(world, prefab_counterpart(world, instance, given[i]));
    }
    return differs;
}

void prefab_list_part_overrides(const OrrWorld *world, OrrEntity part, PrefabOverrides *overrides) {
    OrrEntity original = original_of_part(world, part);
    OrrEntity instance = prefab_owner_of(world, part);
    uint32_t count;
    const OrrComponent *components = orr_entity_components(world, part, &count);
    for (uint32_t i = 0; original.index && i < count; i++) {
        OrrComponent component = components[i];
        if (!can_override(world, component)) {
            continue;
        }
        const OrrComponentDesc *desc = describe(world, component);
        const void *value = orr_entity_get(world, part, component);
        const void *given = orr_entity_get(world, original, component);
        if (!given) {
            base_array_push(overrides, (PrefabOverride){PREFAB_ADDED_COMPONENT, part, component});
        }
        for (uint32_t j = 0; given && j < desc->field_count; j++) {
            if (field_differs(world, instance, &desc->fields[j], value, given)) {
                base_array_push(overrides, (PrefabOverride){PREFAB_CHANGED_FIELD, part, component,
                                                            &desc->fields[j]});
            }
        }
    }
    components = orr_entity_components(world, original, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (can_override(world, components[i]) && !orr_entity_get(world, part, components[i])) {
            base_array_push(overrides,
                            (PrefabOverride){PREFAB_REMOVED_COMPONENT, part, components[i]});
        }
    }
}

bool prefab_is_overridden(const OrrWorld *world, OrrEntity part, OrrComponent component,
                          const OrrField *field) {
    PrefabOverrides overrides = {0};
    prefab_list_part_overrides(world, part, &overrides);
    bool found = false;
    BASE_EACH (each, &overrides) {
        found = found || (each->component == component && (!field || each->field == field));
    }
    base_array_free(&overrides);
    return found;
}

/// `last_kept` maps a parent to the latest of its children that is where its original is.
static bool has_moved(const OrrWorld *world, OrrEntity instance, OrrEntity part, Map *last_kept) {
    OrrEntity original = original_of_part(world, part);
    OrrEntity parent = orr_entity_parent(world, part);
    OrrEntity given = orr_entity_parent(world, original);
    given = orr_entity_equal(given, prefab_original_of(world, instance))
                ? instance
                : prefab_counterpart(world, instance, given);
    const uint64_t *last = base_map_find(last_kept, parent.index);
    if (!orr_entity_equal(parent, given) ||
        (last && world_compare_order(world, original, world_key_entity(*last)) < 0)) {
        return true;
    }
    if (orr_entity_next_sibling(world, part).index) {
        base_map_put(last_kept, parent.index, world_entity_key(original));
    }
    return false;
}

void prefab_list_overrides(const OrrWorld *world, OrrEntity instance, PrefabOverrides *overrides) {
    OrrEntity top = prefab_original_of(world, instance);
    for (OrrEntity each = top; top.index && (each = orr_entity_walk(world, each, top)).index;) {
        OrrEntity part = prefab_find_part(world, instance, prefab_key_of(world, each));
        if (part.index) {
            prefab_list_part_overrides(world, part, overrides);
        } else {
            base_array_push(overrides, (PrefabOverride){PREFAB_REMOVED_NODE, each});
        }
    }
    Map last_kept = {0};
    for (OrrEntity each = instance;
         top.index && (each = prefab_walk(world, each, instance)).index;) {
        OrrEntity parent = orr_entity_parent(world, each);
        if (prefab_key_of(world, each)) {
            if (has_moved(world, instance, each, &last_kept)) {
                base_array_push(overrides, (PrefabOverride){PREFAB_MOVED_NODE, each});
            }
        } else if (orr_entity_equal(prefab_instance_of(world, parent), instance)) {
            base_array_push(overrides, (PrefabOverride){PREFAB_ADDED_NODE, each});
        }
    }
    base_map_free(&last_kept);
}
