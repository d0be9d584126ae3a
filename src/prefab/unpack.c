#include "prefab/unpack.h"

#include "base/hash.h"
#include "prefab/mirror.h"
#include "scene/animation.h"
#include "scene/animator.h"

#include <string.h>

OrrEntity prefab_first_clip(const OrrWorld *world, OrrEntity instance) {
    OrrEntity source = prefab_source_of(world, instance);
    return orr_entity_first_child(world, prefab_holder(world, source, PREFAB_CLIPS));
}

static SceneChannel aim_channel(const OrrWorld *world, OrrEntity instance, OrrEntity channel) {
    const SceneChannel *shared = orr_entity_get(world, channel, SCENE_CHANNEL);
    SceneChannel aimed = shared ? *shared : (SceneChannel){0};
    aimed.target = prefab_counterpart(world, instance, aimed.target);
    return aimed;
}

void prefab_clip_apply(OrrWorld *world, OrrEntity instance, OrrEntity clip, float seconds) {
    for (OrrEntity each = orr_entity_first_child(world, clip); each.index;
         each = orr_entity_next_sibling(world, each)) {
        SceneChannel channel = aim_channel(world, instance, each);
        scene_channel_apply(world, &channel, seconds);
    }
}

static OrrEntity copy_entity(OrrWorld *world, OrrEntity original, OrrId id, OrrEntity parent) {
    BASE_ARRAY(OrrValue) values = {0};
    uint32_t count;
    const OrrComponent *components = orr_entity_components(world, original, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (prefab_component_mirrors(world, components[i])) {
            const void *value = orr_entity_get(world, original, components[i]);
            base_array_push(&values, (OrrValue){components[i], value});
        }
    }
    OrrEntityDesc desc = {id, parent, .values = values.items,
                          .value_count = (uint32_t)values.count};
    OrrEntity copy = orr_entity_create(world, &desc);
    base_array_free(&values);
    return copy;
}

/// Its id follows from the shared clip's, so every instance that is unpacked joins the same one.
static OrrEntity own_clip(OrrWorld *world, OrrEntity clip) {
    SceneLabel storage;
    const char *label = scene_label(world, clip, &storage);
    OrrId id = prefab_part_id(base_hash(label, strlen(label), orr_entity_id(world, clip)), 0);
    OrrEntity found = orr_entity_find(world, id);
    if (orr_entity_get(world, found, SCENE_CLIP)) {
        return found;
    }
    return copy_entity(world, clip, found.index ? 0 : id, scene_library(world, SCENE_CLIPS));
}

static void unpack_clips(OrrWorld *world, OrrEntity instance) {
    for (OrrEntity clip = prefab_first_clip(world, instance); clip.index;
         clip = orr_entity_next_sibling(world, clip)) {
        OrrEntity own = ORR_NO_ENTITY;
        for (OrrEntity each = orr_entity_first_child(world, clip); each.index;
             each = orr_entity_next_sibling(world, each)) {
            SceneChannel channel = aim_channel(world, instance, each);
            const ScenePointer *shared = orr_entity_get(world, each, SCENE_POINTER);
            ScenePointer pointer = shared ? *shared : (ScenePointer){0};
            pointer.target = prefab_counterpart(world, instance, pointer.target);
            bool points_at_node = orr_entity_get(world, pointer.target, SCENE_TRANSFORM);
            if (!channel.target.index && !points_at_node) {
                continue;
            }
            own = own.index ? own : own_clip(world, clip);
            OrrEntity copy = copy_entity(world, each, 0, own);
            orr_entity_set(world, copy, SCENE_CHANNEL, &channel);
            if (points_at_node) {
                orr_entity_set(world, copy, SCENE_POINTER, &pointer);
            }
        }
    }
}

void prefab_unpack(OrrWorld *world, OrrEntity instance) {
    // What holds a source's shared models and materials has no nodes for a clip to move.
    if (orr_entity_get(world, instance, SCENE_TRANSFORM)) {
        unpack_clips(world, instance);
    }
    OrrEntity top = prefab_original_of(world, instance);
    for (OrrEntity each = top; (each = orr_entity_walk(world, each, top)).index;) {
        OrrEntity part = prefab_find_part(world, instance, prefab_key_of(world, each));
        SceneLibrary library = prefab_library_for(world, part);
        if (library != SCENE_LIBRARY_COUNT) {
            orr_entity_move(world, part, scene_library(world, library), ORR_NO_ENTITY);
        }
        orr_entity_remove(world, part, SCENE_PREFAB_PART);
    }
    orr_entity_remove(world, instance, SCENE_PREFAB_INSTANCE);
}

void prefab_flatten(OrrWorld *world) {
    EntityArray instances = {0}, sources = {0};
    prefab_list_sources(world, &sources);
    if (sources.count) {
        prefab_list_instances(world, ORR_NO_ENTITY, &instances);
    }
    // Sources go in the order of their first use, which depends on no path or id.
    BASE_EACH (instance, &instances) {
        OrrEntity shared = prefab_holder(world, prefab_source_of(world, *instance), PREFAB_SHARED);
        prefab_unpack(world, *instance);
        if (prefab_original_of(world, shared).index) {
            prefab_unpack(world, shared);
        }
    }
    BASE_EACH (source, &sources) {
        orr_entity_destroy(world, *source);
    }
    base_array_free(&instances);
    base_array_free(&sources);
}
