/// Overrides to JSON.
#include "gltf/codec.h"
#include "prefab/record.h"
#include "world/field_json.h"

typedef struct Capture {
    Arena *arena;
    const OrrWorld *world;
    OrrEntity instance;
    JsonValue *overrides, *places;
    Map trailing; ///< The added nodes that end the instance's children, as a file has them.
} Capture;

JsonValue *prefab_json_append(Arena *arena, JsonValue *object, const char *key, JsonValue *value) {
    value->key = key;
    value->key_length = (uint32_t)strlen(key);
    return base_json_push(arena, object, value);
}

JsonValue *prefab_lost_json(Arena *arena, const OrrWorld *world, OrrEntity instance) {
    const ScenePrefabInstance *value = orr_entity_get(world, instance, SCENE_PREFAB_INSTANCE);
    return value && value->lost ? base_json_parse(arena, orr_blob_data(value->lost),
                                                  orr_blob_size(value->lost), NULL)
                                : NULL;
}

static const char *spell(const Capture *capture, OrrEntity entity) {
    const OrrWorld *world = capture->world;
    if (orr_entity_equal(prefab_instance_of(world, entity), capture->instance)) {
        return base_arena_format(capture->arena, "%u", prefab_key_of(world, entity));
    }
    return base_arena_format(capture->arena, "#%s",
                             gltf_id_text(orr_entity_id(world, entity)).text);
}

static void write_entity(void *user, JsonWriter *writer, OrrEntity entity) {
    base_json_write_string(writer, spell(user, entity));
}

static void add_field(Capture *capture, JsonValue *fields, const OrrField *field,
                      const void *value) {
    WorldJsonEntities entities = {.world = capture->world, .write = write_entity, .user = capture};
    Buffer text = {0};
    world_field_write_json(&(JsonWriter){.out = &text}, field, value, &entities);
    prefab_json_append(capture->arena, fields, field->name,
                       base_json_parse(capture->arena, text.data, text.size, NULL));
    base_buffer_free(&text);
}

/// The overrides of a part, or of a component, come together.
static JsonValue *last_or_new(Arena *arena, JsonValue *object, const char *key) {
    JsonValue *last = object->count ? object->items[object->count - 1] : NULL;
    return last && base_json_key_is(last, key)
               ? last
               : prefab_json_append(arena, object, key, base_json_new(arena, JSON_OBJECT));
}

static void add_values(Capture *capture, const PrefabOverride *override) {
    Arena *arena = capture->arena;
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(capture->world), override->component);
    const void *value = orr_entity_get(capture->world, override->entity, override->component);
    JsonValue *part = last_or_new(arena, capture->overrides, spell(capture, override->entity));
    if (!value) {
        prefab_json_append(arena, part, desc->name, base_json_new(arena, JSON_NULL));
    } else if (override->field) {
        add_field(capture, last_or_new(arena, part, desc->name), override->field, value);
    } else {
        JsonValue *fields = last_or_new(arena, part, base_arena_format(arena, "+%s", desc->name));
        for (uint32_t i = 0; i < desc->field_count; i++) {
            if (desc->fields[i].storage == ORR_SAVED && desc->fields[i].hint != ORR_HINT_DATA) {
                add_field(capture, fields, &desc->fields[i], value);
            }
        }
    }
}

/// A part that only changed its order names no parent, so it follows the source to another.
static void add_place(Capture *capture, OrrEntity node) {
    Arena *arena = capture->arena;
    const OrrWorld *world = capture->world;
    OrrEntity parent = orr_entity_parent(world, node);
    OrrEntity original = prefab_find_part(world, prefab_original_of(world, capture->instance),
                                          prefab_key_of(world, node));
    bool same_parent =
        original.index && orr_entity_equal(prefab_instance_of(world, parent), capture->instance) &&
        prefab_key_of(world, parent) == prefab_key_of(world, orr_entity_parent(world, original));
    JsonValue *place = last_or_new(arena, capture->places, spell(capture, node));
    if (!same_parent) {
        base_json_set(arena, place, "parent", base_json_new_string(arena, spell(capture, parent)));
    }
    OrrEntity after = orr_entity_previous_sibling(world, node);
    base_json_set(arena, place, "after",
                  after.index ? base_json_new_string(arena, spell(capture, after))
                              : base_json_new(arena, JSON_NULL));
}

static void add_override(Capture *capture, const PrefabOverride *override) {
    Arena *arena = capture->arena;
    switch (override->kind) {
    case PREFAB_CHANGED_FIELD:
    case PREFAB_ADDED_COMPONENT:
    case PREFAB_REMOVED_COMPONENT:
        add_values(capture, override);
        break;
    case PREFAB_ADDED_NODE:
    case PREFAB_MOVED_NODE:
        if (!base_map_find(&capture->trailing, override->entity.index)) {
            add_place(capture, override->entity);
        }
        break;
    case PREFAB_REMOVED_NODE:
        prefab_json_append(
            arena, capture->overrides,
            base_arena_format(arena, "%u", prefab_key_of(capture->world, override->entity)),
            base_json_new(arena, JSON_NULL));
        break;
    }
}

/// Adds the members of `lost` that `live` has no say on, looking `levels` of objects deep.
static void fill_in(Arena *arena, JsonValue *live, JsonValue *lost, unsigned levels) {
    JsonValue had = *live;
    for (uint32_t i = 0; base_json_is(lost, JSON_OBJECT) && i < lost->count; i++) {
        had.items = live->items;
        JsonValue *held = base_json_get(&had, lost->items[i]->key);
        if (!held) {
            base_json_push(arena, live, lost->items[i]);
        } else if (levels > 1 && held->type == JSON_OBJECT) {
            fill_in(arena, held, lost->items[i], levels - 1);
        }
    }
}

JsonValue *prefab_capture(Arena *arena, const OrrWorld *world, OrrEntity instance) {
    Capture capture = {arena, world, instance, base_json_new(arena, JSON_OBJECT),
                       base_json_new(arena, JSON_OBJECT)};
    for (OrrEntity each = orr_entity_last_child(world, instance);
         each.index && !prefab_key_of(world, each);
         each = orr_entity_previous_sibling(world, each)) {
        base_map_put(&capture.trailing, each.index, true);
    }
    PrefabOverrides overrides = {0};
    prefab_list_overrides(world, instance, &overrides);
    BASE_EACH (override, &overrides) {
        add_override(&capture, override);
    }
    base_array_free(&overrides);
    base_map_free(&capture.trailing);

    JsonValue *lost = prefab_lost_json(arena, world, instance);
    fill_in(arena, capture.overrides, base_json_get(lost, "overrides"), 3);
    fill_in(arena, capture.places, base_json_get(lost, "places"), 1);
    JsonValue *json = base_json_new(arena, JSON_OBJECT);
    if (capture.overrides->count) {
        prefab_json_append(arena, json, "overrides", capture.overrides);
    }
    if (capture.places->count) {
        prefab_json_append(arena, json, "places", capture.places);
    }
    return json;
}
