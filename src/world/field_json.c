#include "world/field_json.h"

#include "base/blob.h"

#include <math.h>
#include <string.h>

static void write_enum(JsonWriter *writer, const OrrField *field, uint32_t option) {
    if (option < world_field_option_count(field)) {
        base_json_write_string(writer, field->options[option]);
    } else {
        base_json_write_integer(writer, option);
    }
}

static void write_name(JsonWriter *writer, OrrName name) {
    if (name) {
        base_json_write_string_sized(writer, orr_name_text(name), orr_name_length(name));
    } else {
        base_json_write_null(writer);
    }
}

static void write_element(JsonWriter *writer, const OrrField *field, const void *element,
                          const WorldJsonEntities *entities) {
    switch (field->type) {
    case ORR_BOOL:
        base_json_write_bool(writer, *(const bool *)element);
        break;
    case ORR_U8:
        base_json_write_integer(writer, *(const uint8_t *)element);
        break;
    case ORR_I32:
        base_json_write_integer(writer, *(const int32_t *)element);
        break;
    case ORR_U32:
        base_json_write_integer(writer, *(const uint32_t *)element);
        break;
    case ORR_ENUM:
        write_enum(writer, field, *(const uint32_t *)element);
        break;
    case ORR_F32:
        base_json_write_float(writer, *(const float *)element);
        break;
    case ORR_VEC2:
    case ORR_VEC3:
    case ORR_VEC4:
    case ORR_QUAT:
    case ORR_MAT4:
        base_json_write_floats(writer, element, world_type_floats(field->type));
        break;
    case ORR_NAME:
        write_name(writer, *(const OrrName *)element);
        break;
    case ORR_TEXT: {
        const OrrBlob *text = *(OrrBlob *const *)element;
        base_json_write_string_sized(writer, orr_blob_data(text), orr_blob_size(text));
        break;
    }
    case ORR_ENTITY:
        if (orr_entity_alive(entities->world, *(const OrrEntity *)element)) {
            entities->write(entities->user, writer, *(const OrrEntity *)element);
        } else {
            base_json_write_null(writer);
        }
        break;
    }
}

void world_field_write_json(JsonWriter *writer, const OrrField *field, const void *value,
                            const WorldJsonEntities *entities) {
    if (!field->list) {
        write_element(writer, field, (const char *)value + field->offset, entities);
        return;
    }
    size_t count;
    const char *elements = world_field_elements(field, value, &count);
    base_json_begin_array(writer);
    for (size_t i = 0; i < count; i++) {
        write_element(writer, field, elements + i * world_type_size(field->type), entities);
    }
    base_json_end_array(writer);
}

static bool check_range(const OrrField *field, double number, OrrError *error) {
    if (field->min == field->max || (number >= field->min && number <= field->max)) {
        return true;
    }
    if (number < field->min) {
        return orr_fail(error, "%g is below the minimum, %g", number, (double)field->min);
    }
    return orr_fail(error, "%g is above the maximum, %g", number, (double)field->max);
}

static bool read_integer(const OrrField *field, const JsonValue *json, void *element,
                         OrrError *error) {
    int64_t low = field->type == ORR_I32 ? INT32_MIN : 0;
    int64_t high = field->type == ORR_I32 ? INT32_MAX : UINT32_MAX;
    high = field->type == ORR_U8 ? UINT8_MAX : high;
    int64_t number = base_json_integer(json, INT64_MIN);
    if (number < low || number > high) {
        return orr_fail(error, "expected a whole number from %lld to %lld", (long long)low,
                        (long long)high);
    }
    if (field->type == ORR_U8) {
        *(uint8_t *)element = (uint8_t)number;
    } else {
        *(uint32_t *)element = (uint32_t)number;
    }
    return check_range(field, (double)number, error);
}

static bool read_enum(const OrrField *field, const JsonValue *json, uint32_t *option,
                      OrrError *error) {
    uint32_t count = world_field_option_count(field);
    for (*option = 0; *option < count; ++*option) {
        if (strcmp(field->options[*option], base_json_string(json, "")) == 0) {
            return true;
        }
    }
    Buffer names = {0};
    for (uint32_t i = 0; i < count; i++) {
        base_buffer_format(&names, "%s%s", i ? ", " : "", field->options[i]);
    }
    orr_fail(error, "expected one of: %s", base_buffer_text(&names));
    base_buffer_free(&names);
    return false;
}

static bool read_floats(const OrrField *field, const JsonValue *json, float *floats,
                        OrrError *error) {
    uint32_t count = world_type_floats(field->type);
    if (count == 1) {
        floats[0] = (float)base_json_number(json, NAN);
        if (!isfinite(floats[0])) {
            return orr_fail(error, "expected a finite number");
        }
    } else if (!base_json_floats(json, floats, count)) {
        return orr_fail(error, "expected %u finite numbers", count);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!check_range(field, floats[i], error)) {
            return false;
        }
    }
    return true;
}

static bool read_text(const OrrField *field, const JsonValue *json, OrrBlob **text,
                      OrrError *error) {
    if (!base_json_is(json, JSON_STRING)) {
        return orr_fail(error, "expected text");
    }
    if (field->hint == ORR_HINT_JSON && json->count) {
        Arena arena = {0};
        bool valid = base_json_parse(&arena, json->text, json->count, error);
        base_arena_free(&arena);
        if (!valid) {
            return false;
        }
    }
    *text = orr_blob_create(json->text, json->count);
    return true;
}

static bool read_entity(const OrrField *field, const JsonValue *json, OrrEntity *entity,
                        const WorldJsonEntities *entities, OrrError *error) {
    *entity = ORR_NO_ENTITY;
    if (!base_json_is(json, JSON_NULL) && !entities->read(entities->user, json, entity, error)) {
        return false;
    }
    if (!entity->index || !field->refers_to) {
        return true;
    }
    OrrComponent needed = orr_registry_find(orr_world_registry(entities->world), field->refers_to);
    return (needed && orr_entity_get(entities->world, *entity, needed)) ||
           orr_fail(error, "expected an entity that has a %s", field->refers_to);
}

static bool read_element(const OrrField *field, const JsonValue *json, void *element,
                         const WorldJsonEntities *entities, OrrError *error) {
    switch (field->type) {
    case ORR_BOOL:
        *(bool *)element = base_json_bool(json, false);
        return json->type == JSON_BOOL || orr_fail(error, "expected true or false");
    case ORR_U8:
    case ORR_I32:
    case ORR_U32:
        return read_integer(field, json, element, error);
    case ORR_ENUM:
        return read_enum(field, json, element, error);
    case ORR_F32:
    case ORR_VEC2:
    case ORR_VEC3:
    case ORR_VEC4:
    case ORR_QUAT:
    case ORR_MAT4:
        return read_floats(field, json, element, error);
    case ORR_NAME:
        *(OrrName *)element =
            json->type == JSON_STRING ? orr_name_sized(json->text, json->count) : 0;
        return json->type == JSON_STRING || json->type == JSON_NULL ||
               orr_fail(error, "expected text");
    case ORR_TEXT:
        return read_text(field, json, element, error);
    case ORR_ENTITY:
        return read_entity(field, json, element, entities, error);
    }
    return false;
}

static bool read_list(const OrrField *field, const JsonValue *json, OrrBlob **list,
                      const WorldJsonEntities *entities, OrrError *error) {
    if (json->type != JSON_ARRAY) {
        return orr_fail(error, "expected a list");
    }
    size_t size = world_type_size(field->type);
    void *elements;
    *list = base_blob_reserve(json->count * size, &elements);
    if (json->count && !*list) {
        return orr_fail(error, "the list is too long for memory");
    }
    for (uint32_t i = 0; i < json->count; i++) {
        if (!read_element(field, json->items[i], (char *)elements + i * size, entities, error)) {
            orr_blob_release(*list);
            return base_error_prefix(error, "item %u", i);
        }
    }
    return true;
}

bool world_field_read_json(const OrrField *field, const JsonValue *json, void *member,
                           const WorldJsonEntities *entities, OrrError *error) {
    union {
        float matrix[16];
        OrrBlob *list;
    } result;
    BASE_ASSERT(json && field->size <= sizeof result);
    bool valid = field->list ? read_list(field, json, &result.list, entities, error)
                             : read_element(field, json, &result, entities, error);
    if (valid) {
        memcpy(member, &result, field->size);
    }
    return valid;
}
