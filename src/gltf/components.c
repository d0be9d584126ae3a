/// ORRERY_components: the components and fields that an object's own JSON doesn't give.
#include "base/blob.h"
#include "gltf/codec.h"
#include "world/field_json.h"

#include <string.h>

/// What a file says of components and fields that this program doesn't have.
typedef struct GltfForeign {
    OrrBlob *json;
} GltfForeign;

static const OrrField unknown_fields[] = {
    ORR_FIELD(GltfUnknown, json, ORR_TEXT, .hint = ORR_HINT_JSON),
    ORR_FIELD(GltfUnknown, textures, ORR_ENTITY, .list = true, .refers_to = "texture"),
};

static const OrrField foreign_fields[] = {
    ORR_FIELD(GltfForeign, json, ORR_TEXT, .hint = ORR_HINT_JSON),
};

static const OrrComponentDesc unknown_desc = {"gltf_unknown", sizeof(GltfUnknown), unknown_fields,
                                              ORR_COUNT(unknown_fields),
                                              .flags = ORR_COMPONENT_FIXED | ORR_COMPONENT_HIDDEN};
static const OrrComponentDesc foreign_desc = {"gltf_foreign", sizeof(GltfForeign), foreign_fields,
                                              ORR_COUNT(foreign_fields),
                                              .flags = ORR_COMPONENT_FIXED | ORR_COMPONENT_HIDDEN};

void gltf_register(OrrRegistry *registry) {
    OrrError error;
    if (!world_registry_add(registry, &unknown_desc, &error) ||
        !world_registry_add(registry, &foreign_desc, &error)) {
        base_panic("%s", error.message);
    }
}

GltfReader gltf_reader_make(GltfFile *file, const OrrWorld *world, OrrError *error) {
    const OrrRegistry *registry = orr_world_registry(world);
    GltfReader reader = {
        .file = file,
        .registry = registry,
        .unknown = orr_registry_find(registry, unknown_desc.name),
        .foreign = orr_registry_find(registry, foreign_desc.name),
        .place = {GLTF_DOCUMENT},
        .error = error,
    };
    BASE_ASSERT(reader.unknown && reader.foreign);
    return reader;
}

const char *gltf_components_path(GltfKind kind) {
    return kind == GLTF_DOCUMENT ? "extensions/" GLTF_COMPONENTS "/document"
                                 : "extensions/" GLTF_COMPONENTS;
}

static bool is_saved(const GltfReader *reader, OrrComponent component) {
    const OrrComponentDesc *desc = orr_registry_get(reader->registry, component);
    bool has_saved_field = desc->field_count == 0;
    for (uint32_t i = 0; i < desc->field_count; i++) {
        has_saved_field |= desc->fields[i].storage != ORR_DERIVED;
    }
    return has_saved_field && !desc->derived_from && !(desc->flags & ORR_COMPONENT_LOCAL) &&
           component != reader->foreign && !scene_is_prefab_component(component);
}

static bool read_reference(void *user, const JsonValue *json, OrrEntity *entity, OrrError *error) {
    OrrId id = gltf_read_id(json);
    *entity = id ? orr_entity_find(user, id) : ORR_NO_ENTITY;
    return id || orr_fail(error, "expected an entity's id");
}

static void write_reference(void *user, JsonWriter *writer, OrrEntity entity) {
    base_json_write_string(writer, gltf_id_text(orr_entity_id(user, entity)).text);
}

/// Sets the fields that it can, and removes them from `json`.
static void apply_fields(GltfReader *reader, OrrWorld *world, OrrEntity entity,
                         OrrComponent component, JsonValue *json) {
    const OrrComponentDesc *desc = orr_registry_get(reader->registry, component);
    if (!desc->size) {
        return;
    }
    WorldJsonEntities entities = {.world = world, .read = read_reference, .user = world};
    char *value = base_alloc(MEMORY_FILES, desc->size);
    memcpy(value, orr_entity_get(world, entity, component), desc->size);
    OrrError error;
    for (uint32_t i = json->count; i-- > 0;) {
        const OrrField *field = world_field_find(desc, json->items[i]->key);
        if (!field || field->storage != ORR_SAVED) {
            continue;
        }
        if (field->type == ORR_BOOL && json->items[i]->type == JSON_NUMBER) {
            // Not every modelling program has a type for these.
            json->items[i]->type = JSON_BOOL;
            json->items[i]->number = json->items[i]->number != 0;
        }
        if (!world_field_read_json(field, json->items[i], value + field->offset, &entities,
                                   &error)) {
            gltf_warn(reader, "%s.%s is ignored: %s", desc->name, field->name, error.message);
            continue;
        }
        if (world_field_is_blob(field)) {
            gltf_reader_hold(reader, *(OrrBlob **)(value + field->offset));
        }
        base_json_remove_at(json, i);
    }
    if (component == SCENE_PRIMITIVE && !gltf_primitive_check((ScenePrimitive *)value, &error)) {
        gltf_warn(reader, "its " GLTF_COMPONENTS " are ignored: %s", error.message);
    } else {
        orr_entity_set(world, entity, component, value);
    }
    gltf_reader_release(reader);
    base_free(value);
}

/// The components that decide what kind of object an entity is saved as.
static bool is_structural(OrrComponent component) {
    return component == SCENE_TRANSFORM ||
           (component >= SCENE_DOCUMENT && component < SCENE_COMPONENT_END);
}

/// Returns whether `json` has nothing left that needs keeping.
static bool apply_component(GltfReader *reader, OrrWorld *world, OrrEntity entity, JsonValue *json,
                            bool add_only) {
    OrrComponent component = orr_registry_find(reader->registry, json->key);
    if (!component || !is_saved(reader, component)) {
        return false;
    }
    bool present = orr_entity_get(world, entity, component);
    if (json->type == JSON_NULL && !is_structural(component)) {
        orr_entity_remove(world, entity, component);
        return true;
    }
    if (json->type != JSON_OBJECT || (!present && is_structural(component))) {
        return false;
    }
    if (!present) {
        orr_entity_set(world, entity, component, NULL);
    }
    if (!add_only) {
        apply_fields(reader, world, entity, component, json);
    }
    return json->count == 0;
}

OrrComponent gltf_foreign_component(const OrrRegistry *registry) {
    return orr_registry_find(registry, foreign_desc.name);
}

/// Always an object.
static JsonValue *parse_foreign(Arena *arena, const GltfForeign *foreign) {
    JsonValue *json = foreign ? base_json_parse(arena, orr_blob_data(foreign->json),
                                                orr_blob_size(foreign->json), NULL)
                              : NULL;
    return base_json_is(json, JSON_OBJECT) ? json : base_json_new(arena, JSON_OBJECT);
}

static JsonValue *get_foreign(Arena *arena, const OrrWorld *world, OrrEntity entity) {
    OrrComponent foreign = gltf_foreign_component(orr_world_registry(world));
    return parse_foreign(arena, orr_entity_get(world, entity, foreign));
}

static void set_foreign(Arena *arena, OrrWorld *world, OrrEntity entity, const JsonValue *json) {
    GltfForeign foreign = {base_blob_from_text(base_json_format(arena, json))};
    orr_entity_set(world, entity, gltf_foreign_component(orr_world_registry(world)), &foreign);
    orr_blob_release(foreign.json);
}

void gltf_apply_components(GltfReader *reader, OrrWorld *world, OrrEntity entity,
                           const JsonValue *json, bool add_only) {
    Arena arena = {0};
    JsonValue *rest = base_json_copy(&arena, json);
    for (uint32_t i = rest->count; i-- > 0;) {
        if (apply_component(reader, world, entity, rest->items[i], add_only)) {
            base_json_remove_at(rest, i);
        }
    }
    if (rest->count && !add_only) {
        set_foreign(&arena, world, entity, rest);
    }
    base_arena_free(&arena);
}

static bool fields_equal(const OrrWorld *world, const OrrField *field, const void *value,
                         const void *read) {
    if (field->type != ORR_ENTITY) {
        return world_field_equal(field, value, read);
    }
    size_t count;
    size_t read_count;
    const OrrEntity *entities = world_field_elements(field, value, &count);
    const OrrEntity *read_entities = world_field_elements(field, read, &read_count);
    bool equal = count == read_count;
    for (size_t i = 0; equal && i < count; i++) {
        OrrEntity living = orr_entity_alive(world, entities[i]) ? entities[i] : ORR_NO_ENTITY;
        equal = orr_entity_equal(living, read_entities[i]);
    }
    return equal;
}

static JsonValue *field_to_json(Arena *arena, const OrrWorld *world, const OrrField *field,
                                const void *value) {
    WorldJsonEntities entities = {.world = world, .write = write_reference, .user = (void *)world};
    Buffer text = {0};
    world_field_write_json(&(JsonWriter){.out = &text}, field, value, &entities);
    JsonValue *json = base_json_parse(arena, text.data, text.size, NULL);
    json = json ? json : base_json_new(arena, JSON_NULL);
    base_buffer_free(&text);
    return json;
}

void gltf_foreign_keep(OrrWorld *world, OrrEntity entity, OrrComponent component,
                       const OrrField *field) {
    Arena arena = {0};
    JsonValue *json = get_foreign(&arena, world, entity);
    const char *name = orr_registry_get(orr_world_registry(world), component)->name;
    base_json_set(&arena, base_json_ensure(&arena, json, name, JSON_OBJECT), field->name,
                  field_to_json(&arena, world, field, orr_entity_get(world, entity, component)));
    set_foreign(&arena, world, entity, json);
    base_arena_free(&arena);
}

void gltf_foreign_adopt(GltfFile *file, OrrWorld *world, OrrEntity entity, OrrComponent first_new) {
    Arena arena = {0};
    OrrError error;
    GltfReader reader = gltf_reader_make(file, world, &error);
    JsonValue *json = get_foreign(&arena, world, entity);
    for (uint32_t i = json->count; i-- > 0;) {
        OrrComponent component = orr_registry_find(reader.registry, json->items[i]->key);
        if (component >= reader.foreign && component < first_new &&
            !orr_entity_get(world, entity, component)) {
            base_json_remove_at(json, i);
        }
    }
    orr_entity_remove(world, entity, reader.foreign);
    gltf_apply_components(&reader, world, entity, json, false);
    base_array_free(&reader.held);
    base_arena_free(&arena);
}

/// Adds the fields that differ from `read` or, if that is NULL, all of them.
static void write_component(GltfWriter *writer, JsonValue *json, OrrComponent component,
                            const void *value, const void *read) {
    const OrrComponentDesc *desc = orr_registry_get(writer->reader.registry, component);
    Arena *arena = writer->arena;
    JsonValue *fields = read ? NULL : base_json_ensure(arena, json, desc->name, JSON_OBJECT);
    for (uint32_t i = 0; i < desc->field_count; i++) {
        const OrrField *field = &desc->fields[i];
        // A value that couldn't be read, such as a newer game's option, stays until it is edited.
        const void *implied = !read && base_json_get(fields, field->name) ? desc->defaults : read;
        if (field->storage == ORR_SAVED &&
            !(implied && fields_equal(writer->world, field, value, implied))) {
            fields = fields ? fields : base_json_ensure(arena, json, desc->name, JSON_OBJECT);
            base_json_set(arena, fields, field->name,
                          field_to_json(arena, writer->world, field, value));
        }
    }
}

static JsonValue *start_from_foreign(GltfWriter *writer, const GltfObject *object) {
    JsonValue *json =
        parse_foreign(writer->arena, gltf_get(writer, object, writer->reader.foreign));
    // Unknown fields go when their component does, or they would bring it back.
    for (uint32_t i = json->count; i-- > 0;) {
        OrrComponent component = orr_registry_find(writer->reader.registry, json->items[i]->key);
        if (component && !gltf_get(writer, object, component) && !is_structural(component)) {
            base_json_remove_at(json, i);
        }
    }
    return json;
}

void gltf_write_components(GltfWriter *writer, GltfKind kind, const GltfObject *object) {
    GltfReader *reader = &writer->reader;
    GltfValues read;
    gltf_read_values(reader, kind, object->json, &read);
    JsonValue *json = start_from_foreign(writer, object);

    uint32_t count;
    const OrrComponent *components = orr_entity_components(writer->world, object->entity, &count);
    for (uint32_t i = 0; i < count; i++) {
        OrrComponent component = components[i];
        if (is_saved(reader, component) && !(kind == GLTF_DOCUMENT && component == SCENE_NAME)) {
            write_component(writer, json, component, gltf_get(writer, object, component),
                            gltf_values_find(&read, component));
        }
    }
    for (uint32_t i = 0; i < read.count; i++) {
        if (!gltf_get(writer, object, read.list[i].component)) {
            const char *name = orr_registry_get(reader->registry, read.list[i].component)->name;
            base_json_set(writer->arena, json, name, base_json_new(writer->arena, JSON_NULL));
        }
    }
    gltf_reader_release(reader);
    if (json->count) {
        gltf_put(writer, object->json, gltf_components_path(kind), json);
    } else {
        base_json_remove(object->json, gltf_components_path(kind));
    }
}
