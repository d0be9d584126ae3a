#include "prefab/shelf.h"

#include "base/hash.h"

#include <stdlib.h>

OrrEntity prefab_shelf(const OrrWorld *world) {
    return orr_entity_find(world, PREFAB_SHELF_ID);
}

OrrEntity prefab_make_shelf(OrrWorld *world) {
    OrrEntity shelf = prefab_shelf(world);
    return shelf.index ? shelf : orr_entity_create(world, &(OrrEntityDesc){PREFAB_SHELF_ID});
}

OrrId prefab_part_id(OrrId owner, uint32_t key) {
    return base_hash_mix(base_hash_mix(owner) + key) | (OrrId)1 << 63;
}

OrrEntity prefab_holder(const OrrWorld *world, OrrEntity source, PrefabHolder holder) {
    OrrEntity child = orr_entity_first_child(world, source);
    for (PrefabHolder each = PREFAB_TEMPLATE; each < holder; each++) {
        child = orr_entity_next_sibling(world, child);
    }
    return child;
}

static bool is_free(const OrrWorld *world, OrrId id) {
    bool unused = id > SCENE_LAST_RESERVED_ID && !orr_entity_find(world, id).index;
    for (PrefabHolder each = PREFAB_TEMPLATE; each <= PREFAB_CLIPS; each++) {
        unused = unused && !orr_entity_find(world, prefab_part_id(id, each)).index;
    }
    return unused;
}

OrrEntity prefab_make_source(OrrWorld *world, OrrId id, const ScenePrefabSource *value) {
    while (!is_free(world, id)) {
        id = prefab_part_id(id, 0);
    }
    OrrEntity source = orr_entity_create(world, &(OrrEntityDesc){id, prefab_make_shelf(world)});
    orr_entity_set(world, source, SCENE_PREFAB_SOURCE, value);
    for (PrefabHolder each = PREFAB_TEMPLATE; each <= PREFAB_CLIPS; each++) {
        orr_entity_create(world, &(OrrEntityDesc){prefab_part_id(id, each), source});
    }
    orr_entity_set(world, prefab_holder(world, source, PREFAB_SHARED), SCENE_PREFAB_INSTANCE,
                   &(ScenePrefabInstance){prefab_holder(world, source, PREFAB_ORIGINALS)});
    return source;
}

static int compare_ids(const void *a, const void *b) {
    OrrId x = *(const OrrId *)a, y = *(const OrrId *)b;
    return (x > y) - (x < y);
}

void prefab_list_sources(const OrrWorld *world, EntityArray *sources) {
    BASE_ARRAY(OrrId) ids = {0};
    for (OrrEntity each = orr_entity_first_child(world, prefab_shelf(world)); each.index;
         each = orr_entity_next_sibling(world, each)) {
        if (orr_entity_get(world, each, SCENE_PREFAB_SOURCE)) {
            base_array_push(&ids, orr_entity_id(world, each));
        }
    }
    if (ids.count) {
        qsort(ids.items, ids.count, sizeof(OrrId), compare_ids);
    }
    BASE_EACH (id, &ids) {
        base_array_push(sources, orr_entity_find(world, *id));
    }
    base_array_free(&ids);
}

void prefab_list_instances(const OrrWorld *world, OrrEntity source, EntityArray *instances) {
    OrrEntity root = scene_root(world);
    OrrEntity wanted = prefab_holder(world, source, PREFAB_TEMPLATE);
    for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
        OrrEntity original = prefab_original_of(world, each);
        if (original.index && (!source.index || orr_entity_equal(original, wanted))) {
            base_array_push(instances, each);
        }
    }
}

void prefab_list_skins(const OrrWorld *world, OrrEntity instance, EntityArray *skins) {
    for (OrrEntity each = orr_entity_last_child(world, prefab_original_of(world, instance));
         orr_entity_get(world, each, SCENE_SKIN); each = orr_entity_previous_sibling(world, each)) {
        OrrEntity skin = prefab_find_part(world, instance, prefab_key_of(world, each));
        if (skin.index) {
            base_array_push(skins, skin);
        }
    }
}

OrrEntity prefab_find_part(const OrrWorld *world, OrrEntity owner, uint32_t key) {
    OrrEntity part = orr_entity_find(world, prefab_part_id(orr_entity_id(world, owner), key));
    return orr_entity_get(world, part, SCENE_PREFAB_PART) ? part : ORR_NO_ENTITY;
}

uint32_t prefab_key_of(const OrrWorld *world, OrrEntity part) {
    const ScenePrefabPart *link = orr_entity_get(world, part, SCENE_PREFAB_PART);
    return link ? link->key : 0;
}

OrrEntity prefab_owner_of(const OrrWorld *world, OrrEntity part) {
    const ScenePrefabPart *link = orr_entity_get(world, part, SCENE_PREFAB_PART);
    return link ? link->owner : ORR_NO_ENTITY;
}

OrrEntity prefab_original_of(const OrrWorld *world, OrrEntity instance) {
    const ScenePrefabInstance *value = orr_entity_get(world, instance, SCENE_PREFAB_INSTANCE);
    return value ? value->original : ORR_NO_ENTITY;
}

OrrEntity prefab_instance_of(const OrrWorld *world, OrrEntity entity) {
    OrrEntity owner = prefab_owner_of(world, entity);
    owner = owner.index ? owner : entity;
    return orr_entity_get(world, owner, SCENE_PREFAB_INSTANCE) ? owner : ORR_NO_ENTITY;
}

OrrEntity prefab_source_of(const OrrWorld *world, OrrEntity entity) {
    OrrEntity original = prefab_original_of(world, prefab_instance_of(world, entity));
    return orr_entity_parent(world, original.index ? original : prefab_owner_of(world, entity));
}

bool prefab_is_pattern(const OrrWorld *world, OrrEntity entity) {
    return prefab_owner_of(world, entity).index && !prefab_instance_of(world, entity).index;
}

SceneLibrary prefab_library_for(const OrrWorld *world, OrrEntity part) {
    static const OrrComponent kinds[SCENE_LIBRARY_COUNT] = {
        [SCENE_MODELS] = SCENE_MODEL,     [SCENE_MATERIALS] = SCENE_MATERIAL,
        [SCENE_TEXTURES] = SCENE_TEXTURE, [SCENE_IMAGES] = SCENE_IMAGE,
        [SCENE_SKINS] = SCENE_SKIN,       [SCENE_CLIPS] = SCENE_CLIP,
    };
    SceneLibrary library = prefab_key_of(world, part) ? SCENE_MODELS : SCENE_LIBRARY_COUNT;
    while (library < SCENE_LIBRARY_COUNT && !orr_entity_get(world, part, kinds[library])) {
        library++;
    }
    return library;
}

uint64_t prefab_hash(const OrrWorld *world) {
    uint64_t hash = world_hash(world, scene_root(world));
    EntityArray sources = {0};
    prefab_list_sources(world, &sources);
    BASE_EACH (source, &sources) {
        hash += world_hash(world, prefab_holder(world, *source, PREFAB_SHARED));
    }
    base_array_free(&sources);
    return hash;
}
