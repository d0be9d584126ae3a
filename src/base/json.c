/// Reading and changing trees.
#include "base/json.h"

#include "base/json_shim.h"

#include <math.h>
#include <string.h>

/// The member's position, or the count if there is none.
static uint32_t position_of(const JsonValue *object, const char *key, size_t length) {
    uint32_t at = 0;
    for (; at < object->count; at++) {
        const JsonValue *member = object->items[at];
        if (member->key_length == length && memcmp(member->key, key, length) == 0) {
            break;
        }
    }
    return at;
}

static JsonValue *member_of(const JsonValue *object, const char *key, size_t length) {
    bool is_object = base_json_is(object, JSON_OBJECT);
    return is_object ? base_json_at(object, position_of(object, key, length)) : NULL;
}

JsonValue *base_json_find(const JsonValue *object, const char *path) {
    for (const char *slash; object && (slash = strchr(path, '/')); path = slash + 1) {
        object = member_of(object, path, (size_t)(slash - path));
    }
    return base_json_get(object, path);
}

bool base_json_bool(const JsonValue *value, bool fallback) {
    return base_json_is(value, JSON_BOOL) ? value->number != 0 : fallback;
}

double base_json_number(const JsonValue *value, double fallback) {
    return base_json_is(value, JSON_NUMBER) ? value->number : fallback;
}

int64_t base_json_integer(const JsonValue *value, int64_t fallback) {
    double number = base_json_number(value, NAN);
    bool whole = fabs(number) <= 0x1p53 && (double)(int64_t)number == number;
    return whole ? (int64_t)number : fallback;
}

const char *base_json_string(const JsonValue *value, const char *fallback) {
    return base_json_is(value, JSON_STRING) ? value->text : fallback;
}

bool base_json_floats(const JsonValue *value, float *floats, size_t count) {
    if (!base_json_is(value, JSON_ARRAY) || value->count != count) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!isfinite((float)base_json_number(value->items[i], NAN))) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        floats[i] = (float)value->items[i]->number;
    }
    return true;
}

JsonValue *base_json_new(Arena *arena, JsonType type) {
    JsonValue *value = BASE_ARENA_NEW(arena, JsonValue, 1);
    value->type = type;
    if (type == JSON_STRING) {
        value->text = "";
    }
    return value;
}

JsonValue *base_json_new_bool(Arena *arena, bool value) {
    JsonValue *json = base_json_new(arena, JSON_BOOL);
    json->number = value;
    return json;
}

JsonValue *base_json_new_integer(Arena *arena, int64_t value) {
    JsonValue *json = base_json_new(arena, JSON_NUMBER);
    json->number = (double)value;
    return json;
}

JsonValue *base_json_new_float(Arena *arena, float value) {
    if (!isfinite(value)) {
        return base_json_new(arena, JSON_NULL);
    }
    char text[JSON_SHIM_NUMBER_SIZE];
    JsonValue *json = base_json_new_string_sized(arena, text, base_json_shim_float(text, value));
    json->type = JSON_NUMBER;
    json->number = value;
    return json;
}

JsonValue *base_json_new_floats(Arena *arena, const float *values, size_t count) {
    JsonValue *array = base_json_new(arena, JSON_ARRAY);
    for (size_t i = 0; i < count; i++) {
        base_json_push(arena, array, base_json_new_float(arena, values[i]));
    }
    return array;
}

JsonValue *base_json_new_string(Arena *arena, const char *text) {
    return base_json_new_string_sized(arena, text, strlen(text));
}

JsonValue *base_json_new_string_sized(Arena *arena, const char *text, size_t length) {
    BASE_ASSERT(length <= UINT32_MAX);
    JsonValue *json = base_json_new(arena, JSON_STRING);
    json->text = base_arena_copy(arena, text, length);
    json->count = (uint32_t)length;
    return json;
}

JsonValue *base_json_copy(Arena *arena, const JsonValue *value) {
    if (!value) {
        return NULL;
    }
    JsonValue *copy = BASE_ARENA_NEW(arena, JsonValue, 1);
    *copy = *value;
    if (value->key) {
        copy->key = base_arena_copy(arena, value->key, value->key_length);
    }
    if (value->type >= JSON_ARRAY) {
        copy->capacity = value->count;
        copy->items = BASE_ARENA_NEW(arena, JsonValue *, value->count);
        for (uint32_t i = 0; i < value->count; i++) {
            copy->items[i] = base_json_copy(arena, value->items[i]);
        }
    } else if (value->text) {
        copy->text = base_arena_copy(arena, value->text, value->count);
    }
    return copy;
}

JsonValue *base_json_push(Arena *arena, JsonValue *container, JsonValue *item) {
    BASE_ASSERT(container->type == JSON_ARRAY || (container->type == JSON_OBJECT && item->key));
    if (container->count == container->capacity) {
        container->capacity = BASE_MAX(container->count * 2, 4);
        JsonValue **items = BASE_ARENA_NEW(arena, JsonValue *, container->capacity);
        for (uint32_t i = 0; i < container->count; i++) {
            items[i] = container->items[i];
        }
        container->items = items;
    }
    return container->items[container->count++] = item;
}

static JsonValue *set_member(Arena *arena, JsonValue *object, const char *key, size_t length,
                             JsonValue *value) {
    BASE_ASSERT(object->type == JSON_OBJECT);
    uint32_t at = position_of(object, key, length);
    value->key = base_arena_copy(arena, key, length);
    value->key_length = (uint32_t)length;
    return at < object->count ? (object->items[at] = value) : base_json_push(arena, object, value);
}

JsonValue *base_json_set(Arena *arena, JsonValue *object, const char *key, JsonValue *value) {
    return set_member(arena, object, key, strlen(key), value);
}

JsonValue *base_json_ensure(Arena *arena, JsonValue *object, const char *path, JsonType type) {
    size_t length = strcspn(path, "/");
    JsonType wanted = path[length] ? JSON_OBJECT : type;
    JsonValue *member = member_of(object, path, length);
    if (!base_json_is(member, wanted)) {
        member = set_member(arena, object, path, length, base_json_new(arena, wanted));
    }
    return path[length] ? base_json_ensure(arena, member, path + length + 1, type) : member;
}

void base_json_remove_at(JsonValue *container, size_t index) {
    BASE_ASSERT(index < base_json_count(container));
    container->count--;
    memmove((void *)&container->items[index], (void *)&container->items[index + 1],
            (container->count - index) * sizeof(JsonValue *));
}

static bool has_twin(const JsonValue *object, const char *key, size_t length) {
    uint32_t next = position_of(object, key, length) + 1;
    JsonValue rest = {JSON_OBJECT, .items = object->items + next, .count = object->count - next};
    return member_of(&rest, key, length);
}

bool base_json_remove(JsonValue *object, const char *path) {
    size_t length = strcspn(path, "/");
    JsonValue *member = member_of(object, path, length);
    if (!member || (path[length] && !base_json_remove(member, path + length + 1))) {
        return false;
    }
    // A second member of the same key must not come to be read in the first one's place.
    if (!path[length] || (member->count == 0 && !has_twin(object, path, length))) {
        while (member_of(object, path, length)) {
            base_json_remove_at(object, position_of(object, path, length));
        }
    }
    return true;
}
