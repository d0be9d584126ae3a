/// Giving up overrides, and telling of those that are lost.
#include "prefab/mirror.h"
#include "prefab/parts.h"
#include "prefab/record.h"

/// Takes out what concerns the part: with a removed one, the removal of all round it too.
static void forget_part(const OrrWorld *world, OrrEntity instance, JsonValue *json,
                        PrefabScope scope) {
    uint32_t key = scope.key;
    OrrEntity top = prefab_original_of(world, instance);
    OrrEntity original = prefab_find_part(world, top, key);
    bool is_removed = original.index && !prefab_find_part(world, instance, key).index;
    JsonValue *overrides = base_json_get(json, "overrides");
    for (uint32_t i = base_json_count(overrides); i-- > 0;) {
        uint32_t each = prefab_read_key(overrides->items[i]->key);
        OrrEntity other = prefab_find_part(world, top, each);
        bool comes_back =
            is_removed && other.index && overrides->items[i]->type == JSON_NULL &&
            (world_is_within(world, other, original) || world_is_within(world, original, other) ||
             orr_entity_get(world, other, SCENE_SKIN));
        if ((each == key && !scope.keeps_values) || comes_back) {
            base_json_remove_at(overrides, i);
        }
    }
    JsonValue *places = base_json_get(json, "places");
    for (uint32_t i = base_json_count(places); i-- > 0;) {
        const char *parent = base_json_string(base_json_get(places->items[i], "parent"), "");
        if (prefab_read_key(places->items[i]->key) == key ||
            (!original.index && prefab_read_key(parent) == key)) {
            base_json_remove_at(places, i);
        }
    }
}

static void forget_values(Arena *arena, const OrrWorld *world, JsonValue *json, PrefabScope scope) {
    const char *name = orr_registry_get(orr_world_registry(world), scope.component)->name;
    JsonValue *part = base_json_find(json, base_arena_format(arena, "overrides/%u", scope.key));
    if (part && scope.field) {
        base_json_remove(part, base_arena_format(arena, "%s/%s", name, scope.field->name));
    } else if (part) {
        base_json_remove(part, name);
        base_json_remove(part, base_arena_format(arena, "+%s", name));
    }
}

void prefab_revert(OrrWorld *world, OrrEntity instance, PrefabScope scope) {
    Arena arena = {0};
    JsonValue *json = scope.key ? prefab_capture(&arena, world, instance) : NULL;
    if (scope.key && scope.component) {
        forget_values(&arena, world, json, scope);
    } else if (scope.key) {
        forget_part(world, instance, json, scope);
    }
    prefab_mirror_instance(world, instance);
    prefab_restore(world, instance, json);
    for (OrrEntity last; !scope.key && (last = orr_entity_last_child(world, instance)).index &&
                         !prefab_key_of(world, last);) {
        orr_entity_destroy(world, last);
    }
    base_arena_free(&arena);
}

static void describe_part(Buffer *text, const PrefabPart *part) {
    const char *state = !part || (part->gone && !part->unclear) ? "is no longer in the prefab"
                        : part->gone ? "could be any of several parts of the prefab"
                                     : "has no place for an override";
    if (part && orr_name_length(part->name)) {
        base_buffer_format(text, "\"%s\" %s: ", orr_name_text(part->name), state);
    } else {
        base_buffer_format(text, "an unnamed %s %s: ", part ? orr_name_text(part->kind) : "part",
                           state);
    }
}

static void describe_values(Buffer *text, const JsonValue *json) {
    const char *separator = "";
    base_buffer_append_text(text, json->type == JSON_OBJECT ? "" : "its removal");
    for (uint32_t i = 0; json->type == JSON_OBJECT && i < json->count; i++) {
        const JsonValue *fields = json->items[i];
        bool is_whole = fields->type != JSON_OBJECT || fields->key[0] == '+' || !fields->count;
        for (uint32_t j = 0; j < (is_whole ? 1 : fields->count); j++) {
            base_buffer_format(text, "%s%s%s%s", separator, fields->key + (fields->key[0] == '+'),
                               is_whole ? "" : ".", is_whole ? "" : fields->items[j]->key);
            separator = ", ";
        }
    }
}

static bool are_unknown(const OrrRegistry *registry, const JsonValue *components) {
    bool unknown = base_json_is(components, JSON_OBJECT);
    for (uint32_t i = 0; unknown && i < components->count; i++) {
        const char *name = components->items[i]->key;
        unknown = !orr_registry_find(registry, name + (name[0] == '+'));
    }
    return unknown;
}

size_t prefab_list_lost(Arena *arena, const OrrWorld *world, OrrEntity instance,
                        PrefabLost **lost) {
    const JsonValue *json = prefab_lost_json(arena, world, instance);
    const JsonValue *overrides = base_json_get(json, "overrides");
    const JsonValue *places = base_json_get(json, "places");
    size_t count = base_json_count(overrides) + base_json_count(places);
    *lost = BASE_ARENA_NEW(arena, PrefabLost, count + 1);
    PrefabParts parts = {0};
    prefab_parts_of(world, count ? prefab_source_of(world, instance) : ORR_NO_ENTITY, &parts);
    Buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        const JsonValue *values = base_json_at(overrides, i);
        const JsonValue *member = values ? values : places->items[i - base_json_count(overrides)];
        uint32_t key = prefab_read_key(member->key);
        bool lacks_parent = !values && (!key || prefab_find_part(world, instance, key).index);
        if (lacks_parent) {
            key = prefab_read_key(base_json_string(base_json_get(member, "parent"), ""));
        }
        text.size = 0;
        describe_part(&text, prefab_parts_find(&parts, key));
        if (values) {
            describe_values(&text, values);
        } else {
            base_buffer_append_text(&text, lacks_parent ? "a child's place" : "its place");
        }
        (*lost)[i] = (PrefabLost){key, base_arena_copy(arena, text.data, text.size),
                                  are_unknown(orr_world_registry(world), values) &&
                                      prefab_find_part(world, instance, key).index};
    }
    base_buffer_free(&text);
    base_array_free(&parts);
    return count;
}
