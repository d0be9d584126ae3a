#include "prefab/mirror.h"

#include "base/buffer.h"
#include "prefab/parts.h"
#include "world/field.h"

typedef struct Mirror {
    OrrWorld *world;
    const OrrWorld *from;
    OrrEntity owner;
    const Map *keys; ///< NULL if `from` is `world`, whose parts hold their own.
    Map placed;      ///< The indices of the owner's parts that have an original.
    EntityArray originals;
    Buffer value;
} Mirror;

bool prefab_component_mirrors(const OrrWorld *world, OrrComponent component) {
    return !scene_is_prefab_component(component) &&
           !orr_registry_get(orr_world_registry(world), component)->derived_from;
}

OrrEntity prefab_counterpart(const OrrWorld *world, OrrEntity instance, OrrEntity target) {
    bool is_inside =
        orr_entity_equal(prefab_owner_of(world, target), prefab_original_of(world, instance));
    if (is_inside) {
        return prefab_find_part(world, instance, prefab_key_of(world, target));
    }
    return orr_entity_alive(world, target) ? target : ORR_NO_ENTITY;
}

OrrEntity prefab_walk(const OrrWorld *world, OrrEntity each, OrrEntity instance) {
    bool is_other =
        !orr_entity_equal(each, instance) && orr_entity_get(world, each, SCENE_PREFAB_INSTANCE);
    return is_other ? world_walk_past(world, each, instance)
                    : orr_entity_walk(world, each, instance);
}

static uint32_t key_of(const Mirror *mirror, OrrEntity original) {
    if (!mirror->keys) {
        return prefab_key_of(mirror->from, original);
    }
    const uint64_t *key = orr_entity_alive(mirror->from, original)
                              ? base_map_find(mirror->keys, original.index)
                              : NULL;
    return key ? (uint32_t)*key : 0;
}

static OrrEntity copy_of(const Mirror *mirror, OrrEntity original) {
    return prefab_find_part(mirror->world, mirror->owner, key_of(mirror, original));
}

static OrrEntity map_reference(const Mirror *mirror, OrrEntity target) {
    const OrrWorld *world = mirror->world;
    if (!mirror->keys) {
        return prefab_counterpart(world, mirror->owner, target);
    }
    OrrEntity source = orr_entity_parent(world, mirror->owner);
    uint32_t key = key_of(mirror, target);
    OrrEntity node = prefab_find_part(world, prefab_holder(world, source, PREFAB_TEMPLATE), key);
    return node.index ? node
                      : prefab_find_part(world, prefab_holder(world, source, PREFAB_SHARED), key);
}

/// Returns none if an entity that is no part has taken its id.
static OrrEntity place_part(Mirror *mirror, uint32_t key, OrrEntity parent, OrrEntity before) {
    OrrWorld *world = mirror->world;
    OrrEntity part = prefab_find_part(world, mirror->owner, key);
    OrrId id = prefab_part_id(orr_entity_id(world, mirror->owner), key);
    if (!part.index && !orr_entity_find(world, id).index) {
        OrrValue link = {SCENE_PREFAB_PART, &(ScenePrefabPart){mirror->owner, key}};
        part = orr_entity_create(world, &(OrrEntityDesc){id, parent, before, &link, 1});
    } else if (part.index && !orr_entity_equal(part, before)) {
        orr_entity_move(world, part, parent, before);
    }
    return part;
}

/// Puts the parts for all that is below `top` under the owner, following `last` or else first.
/// Returns the last of the owner's children so far.
static OrrEntity place_below(Mirror *mirror, OrrEntity top, OrrEntity last) {
    OrrWorld *world = mirror->world;
    const OrrWorld *from = mirror->from;
    for (OrrEntity each = top; (each = orr_entity_walk(from, each, top)).index;) {
        OrrEntity above = orr_entity_parent(from, each);
        bool is_root = orr_entity_equal(above, top);
        OrrEntity parent = is_root ? mirror->owner : copy_of(mirror, above);
        OrrEntity after = is_root ? last : copy_of(mirror, orr_entity_previous_sibling(from, each));
        OrrEntity before = after.index ? orr_entity_next_sibling(world, after)
                                       : orr_entity_first_child(world, parent);
        bool goes_aside = !mirror->keys && orr_entity_get(from, each, SCENE_SKIN);
        OrrEntity part = goes_aside ? copy_of(mirror, each) : ORR_NO_ENTITY;
        if (goes_aside && !part.index) {
            part = place_part(mirror, key_of(mirror, each), prefab_shelf(world), ORR_NO_ENTITY);
        } else if (!goes_aside && parent.index) {
            part = place_part(mirror, key_of(mirror, each), parent, before);
            last = is_root && part.index ? part : last;
        }
        if (part.index) {
            base_map_put(&mirror->placed, part.index, true);
            base_array_push(&mirror->originals, each);
        }
    }
    return last;
}

/// Makes the blobs of `value` its own, and maps its references.
static void map_value(const Mirror *mirror, const OrrComponentDesc *desc, char *value) {
    world_value_retain(desc, value);
    for (const OrrField *field = desc->fields; field < desc->fields + desc->field_count; field++) {
        if (field->type == ORR_ENTITY && field->list) {
            OrrBlob **list = (OrrBlob **)(value + field->offset);
            size_t count;
            const OrrEntity *targets = world_field_elements(field, value, &count);
            EntityArray mapped = {0};
            for (size_t i = 0; i < count; i++) {
                base_array_push(&mapped, map_reference(mirror, targets[i]));
            }
            orr_blob_release(*list);
            *list = orr_blob_create(mapped.items, count * sizeof(OrrEntity));
            base_array_free(&mapped);
        } else if (field->type == ORR_ENTITY) {
            OrrEntity *target = (OrrEntity *)(value + field->offset);
            *target = map_reference(mirror, *target);
        }
    }
}

static void copy_component(Mirror *mirror, OrrEntity original, OrrEntity part,
                           OrrComponent component) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(mirror->world), component);
    mirror->value.size = 0;
    char *value = base_buffer_extend(&mirror->value, desc->size + 1);
    memcpy(value, orr_entity_get(mirror->from, original, component), desc->size);
    map_value(mirror, desc, value);
    // Equal data from a file that was read again is in new blobs, which the GPU would take for new.
    const void *old = orr_entity_get(mirror->world, part, component);
    bool same = old;
    for (uint32_t i = 0; same && i < desc->field_count; i++) {
        same = world_field_equal(&desc->fields[i], old, value);
    }
    if (!same) {
        orr_entity_set(mirror->world, part, component, value);
    }
    world_value_release(desc, value);
}

static void copy_values(Mirror *mirror, OrrEntity original, OrrEntity part) {
    uint32_t count;
    const OrrComponent *components = orr_entity_components(mirror->world, part, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (prefab_component_mirrors(mirror->world, components[i]) &&
            !orr_entity_get(mirror->from, original, components[i])) {
            orr_entity_remove(mirror->world, part, components[i]);
        }
    }
    components = orr_entity_components(mirror->from, original, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (prefab_component_mirrors(mirror->world, components[i])) {
            copy_component(mirror, original, part, components[i]);
        }
    }
}

void prefab_destroy_part(OrrWorld *world, OrrEntity part) {
    OrrEntity owner = prefab_owner_of(world, part);
    for (OrrEntity each = part; each.index;) {
        bool is_added = !prefab_key_of(world, each);
        OrrEntity next =
            is_added ? world_walk_past(world, each, part) : orr_entity_walk(world, each, part);
        if (is_added) {
            orr_entity_move(world, each, owner, ORR_NO_ENTITY);
        }
        each = next;
    }
    orr_entity_destroy(world, part);
}

static void prune(Mirror *mirror) {
    EntityArray stale = {0};
    for (OrrEntity each = mirror->owner;
         (each = prefab_walk(mirror->world, each, mirror->owner)).index;) {
        if (prefab_key_of(mirror->world, each) && !base_map_find(&mirror->placed, each.index)) {
            base_array_push(&stale, each);
        }
    }
    BASE_EACH (part, &stale) {
        prefab_destroy_part(mirror->world, *part);
    }
    base_array_free(&stale);
}

static void finish(Mirror *mirror) {
    BASE_EACH (original, &mirror->originals) {
        copy_values(mirror, *original, copy_of(mirror, *original));
    }
    base_map_free(&mirror->placed);
    base_array_free(&mirror->originals);
    base_buffer_free(&mirror->value);
}

static void place_resources(Mirror *mirror) {
    OrrEntity last = ORR_NO_ENTITY;
    for (SceneLibrary library = SCENE_MODELS; library <= SCENE_IMAGES; library++) {
        last = place_below(mirror, scene_library(mirror->from, library), last);
    }
    prune(mirror);
}

/// Nothing refers to a clip or overrides one, so they are just numbered.
static void mirror_clips(OrrWorld *world, OrrEntity source, const OrrWorld *from, const Map *keys) {
    Map numbers = {0};
    OrrEntity library = scene_library(from, SCENE_CLIPS);
    for (OrrEntity each = library; (each = orr_entity_walk(from, each, library)).index;) {
        base_map_put(&numbers, each.index, numbers.count + 1);
    }
    Mirror clips = {world, from, prefab_holder(world, source, PREFAB_CLIPS), &numbers};
    place_below(&clips, library, ORR_NO_ENTITY);
    prune(&clips);
    Mirror values = {world, from, clips.owner, keys};
    BASE_EACH (original, &clips.originals) {
        copy_values(&values, *original, copy_of(&clips, *original));
    }
    clips.originals.count = 0;
    finish(&clips);
    finish(&values);
    base_map_free(&numbers);
}

void prefab_mirror_source(OrrWorld *world, OrrEntity source, const OrrWorld *from,
                          const Map *keys) {
    Mirror nodes = {world, from, prefab_holder(world, source, PREFAB_TEMPLATE), keys};
    Mirror originals = {world, from, prefab_holder(world, source, PREFAB_ORIGINALS), keys};
    Mirror shared = {world, from, prefab_holder(world, source, PREFAB_SHARED), keys};
    OrrEntity last = place_below(&nodes, prefab_top_of(from), ORR_NO_ENTITY);
    place_below(&nodes, scene_library(from, SCENE_SKINS), last);
    prune(&nodes);
    place_resources(&originals);
    place_resources(&shared);
    finish(&nodes);
    finish(&originals);
    finish(&shared);
    mirror_clips(world, source, from, keys);
}

/// Gathers the added nodes in tree order, and appends each to its nearest ancestor that is no part.
static void hoist_added(OrrWorld *world, OrrEntity instance) {
    BASE_ARRAY(OrrEntity) pairs = {0};
    Map homes = {0};
    bool any_under_part = false;
    for (OrrEntity each = instance; (each = prefab_walk(world, each, instance)).index;) {
        OrrEntity parent = orr_entity_parent(world, each);
        const uint64_t *inherited = base_map_find(&homes, parent.index);
        OrrEntity home = inherited ? world_key_entity(*inherited) : parent;
        if (prefab_key_of(world, each)) {
            base_map_put(&homes, each.index, world_entity_key(home));
        } else {
            any_under_part = any_under_part || inherited;
            base_array_push(&pairs, each);
            base_array_push(&pairs, home);
        }
    }
    for (size_t i = 0; any_under_part && i < pairs.count; i += 2) {
        orr_entity_move(world, pairs.items[i], pairs.items[i + 1], ORR_NO_ENTITY);
    }
    base_array_free(&pairs);
    base_map_free(&homes);
}

void prefab_mirror_instance(OrrWorld *world, OrrEntity instance) {
    Mirror mirror = {world, world, instance};
    hoist_added(world, instance);
    place_below(&mirror, prefab_original_of(world, instance), ORR_NO_ENTITY);
    prune(&mirror);
    finish(&mirror);
}
