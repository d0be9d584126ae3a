/// JSON to overrides, and what is left over.
#include "base/blob.h"
#include "prefab/mirror.h"
#include "prefab/parts.h"
#include "prefab/record.h"
#include "world/field_json.h"

#include <stdlib.h>

typedef struct Restore {
    Arena arena;
    OrrWorld *world;
    OrrEntity instance;
} Restore;

uint32_t prefab_read_key(const char *text) {
    char *end;
    unsigned long key = strtoul(text, &end, 10);
    return *end || key > UINT32_MAX ? 0 : (uint32_t)key;
}

static OrrEntity find(const Restore *restore, const char *text) {
    if (text[0] == '#') {
        return orr_entity_find(restore->world, strtoull(text + 1, NULL, 16));
    }
    return strcmp(text, "0") == 0
               ? restore->instance
               : prefab_find_part(restore->world, restore->instance, prefab_read_key(text));
}

static bool read_entity(void *user, const JsonValue *json, OrrEntity *entity, OrrError *error) {
    *entity = find(user, base_json_string(json, ""));
    return entity->index || orr_fail(error, "what it refers to is gone");
}

/// Drops the members of `object` for which `apply` returns true.
static void consume(Restore *restore, JsonValue *object, OrrEntity entity,
                    bool (*apply)(Restore *restore, JsonValue *member, OrrEntity entity)) {
    uint32_t kept = 0;
    for (uint32_t i = 0; base_json_is(object, JSON_OBJECT) && i < object->count; i++) {
        if (!apply(restore, object->items[i], entity)) {
            object->items[kept++] = object->items[i];
        }
    }
    if (base_json_is(object, JSON_OBJECT)) {
        object->count = kept;
    }
}

static bool apply_field(Restore *restore, OrrEntity part, OrrComponent component,
                        const JsonValue *json) {
    OrrWorld *world = restore->world;
    const OrrField *field =
        world_field_find(orr_registry_get(orr_world_registry(world), component), json->key);
    WorldJsonEntities entities = {.world = world, .read = read_entity, .user = restore};
    union {
        float matrix[16];
        OrrBlob *blob;
    } member;
    if (!field || field->storage != ORR_SAVED || field->hint == ORR_HINT_DATA ||
        !world_field_read_json(field, json, &member, &entities, NULL)) {
        return false;
    }
    world_field_set(world, part, component, field, &member);
    if (world_field_is_blob(field)) {
        orr_blob_release(member.blob);
    }
    return true;
}

static bool apply_component(Restore *restore, JsonValue *json, OrrEntity part) {
    OrrWorld *world = restore->world;
    const OrrRegistry *registry = orr_world_registry(world);
    bool adds = json->key[0] == '+';
    OrrComponent component = orr_registry_find(registry, json->key + adds);
    if (!component || !prefab_component_mirrors(world, component)) {
        return false;
    }
    bool is_fixed = orr_registry_get(registry, component)->flags & ORR_COMPONENT_FIXED;
    if (json->type == JSON_NULL && !is_fixed) {
        orr_entity_remove(world, part, component);
        return true;
    }
    if (adds && (!is_fixed || component == SCENE_NAME) && !orr_entity_get(world, part, component)) {
        orr_entity_set(world, part, component, NULL);
    }
    if (json->type != JSON_OBJECT || !orr_entity_get(world, part, component)) {
        return false;
    }
    for (uint32_t i = json->count; i-- > 0;) {
        if (apply_field(restore, part, component, json->items[i])) {
            base_json_remove_at(json, i);
        }
    }
    return json->count == 0;
}

static OrrEntity find_part(const Restore *restore, const JsonValue *member) {
    return prefab_find_part(restore->world, restore->instance, prefab_read_key(member->key));
}

static bool apply_part(Restore *restore, JsonValue *json, OrrEntity unused) {
    (void)unused;
    OrrWorld *world = restore->world;
    if (json->type == JSON_NULL) {
        OrrEntity original = prefab_original_of(world, restore->instance);
        return prefab_find_part(world, original, prefab_read_key(json->key)).index;
    }
    OrrEntity part = find_part(restore, json);
    if (!part.index || json->type != JSON_OBJECT) {
        return false;
    }
    consume(restore, json, part, apply_component);
    return json->count == 0;
}

/// Whether it is a node of the instance, and not of another that is inside it.
static bool is_inside(const Restore *restore, OrrEntity node) {
    const OrrWorld *world = restore->world;
    OrrEntity above = orr_entity_parent(world, node);
    while (above.index && !orr_entity_get(world, above, SCENE_PREFAB_INSTANCE)) {
        above = orr_entity_parent(world, above);
    }
    return orr_entity_equal(above, restore->instance) &&
           orr_entity_get(world, node, SCENE_TRANSFORM);
}

static void apply_place(Restore *restore, const JsonValue *json) {
    OrrWorld *world = restore->world;
    OrrEntity node = find(restore, json->key);
    const char *named = base_json_string(base_json_get(json, "parent"), NULL);
    OrrEntity parent = named ? find(restore, named) : orr_entity_parent(world, node);
    bool can_hold = orr_entity_equal(parent, restore->instance) ||
                    (is_inside(restore, parent) && !prefab_original_of(world, parent).index);
    if (!is_inside(restore, node) || !can_hold) {
        return;
    }
    const char *sibling = base_json_string(base_json_get(json, "after"), NULL);
    OrrEntity before = orr_entity_first_child(world, parent);
    if (sibling) {
        OrrEntity after = find(restore, sibling);
        bool is_there = orr_entity_equal(orr_entity_parent(world, after), parent);
        if (!is_there && !named) {
            return;
        }
        before = is_there ? orr_entity_next_sibling(world, after) : ORR_NO_ENTITY;
    }
    if (!orr_entity_equal(before, node)) {
        orr_entity_move(world, node, parent, before);
    }
}

/// A place is kept for as long as a part that it needs is gone.
static bool is_settled(Restore *restore, JsonValue *json, OrrEntity unused) {
    (void)unused;
    const OrrWorld *world = restore->world;
    OrrEntity node = find(restore, json->key);
    if (json->key[0] == '#' && !is_inside(restore, node)) {
        return true;
    }
    const char *parent = base_json_string(base_json_get(json, "parent"), "#");
    bool has_parts = orr_entity_child_count(world, prefab_original_of(world, restore->instance));
    return has_parts && node.index && (parent[0] == '#' || find(restore, parent).index);
}

static void keep_lost(Restore *restore, JsonValue *overrides, JsonValue *places) {
    Arena *arena = &restore->arena;
    JsonValue *lost = base_json_new(arena, JSON_OBJECT);
    if (base_json_count(overrides)) {
        base_json_set(arena, lost, "overrides", overrides);
    }
    if (base_json_count(places)) {
        base_json_set(arena, lost, "places", places);
    }
    ScenePrefabInstance value = {prefab_original_of(restore->world, restore->instance),
                                 lost->count ? base_blob_from_text(base_json_format(arena, lost))
                                             : NULL};
    orr_entity_set(restore->world, restore->instance, SCENE_PREFAB_INSTANCE, &value);
    orr_blob_release(value.lost);
}

static JsonValue *copy_object(Arena *arena, const JsonValue *json) {
    return base_json_is(json, JSON_OBJECT) ? base_json_copy(arena, json) : NULL;
}

void prefab_restore(OrrWorld *world, OrrEntity instance, const JsonValue *json) {
    Restore restore = {.world = world, .instance = instance};
    JsonValue *overrides = copy_object(&restore.arena, base_json_get(json, "overrides"));
    JsonValue *places = copy_object(&restore.arena, base_json_get(json, "places"));
    for (uint32_t i = 0; i < base_json_count(places); i++) {
        apply_place(&restore, places->items[i]);
    }
    // Parts go ahead of their values, so that those of a part that goes with them are kept.
    for (uint32_t i = 0; i < base_json_count(overrides); i++) {
        OrrEntity part = find_part(&restore, overrides->items[i]);
        bool can_go =
            orr_entity_get(world, part, SCENE_TRANSFORM) || orr_entity_get(world, part, SCENE_SKIN);
        if (can_go && overrides->items[i]->type == JSON_NULL) {
            prefab_destroy_part(world, part);
        }
    }
    consume(&restore, overrides, ORR_NO_ENTITY, apply_part);
    consume(&restore, places, ORR_NO_ENTITY, is_settled);
    keep_lost(&restore, overrides, places);
    base_arena_free(&restore.arena);
}
