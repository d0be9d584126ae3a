/// JSON: a tree in an arena that can be read and changed, and a streaming writer.
///
/// Every reader takes NULL for a missing value, so look-ups chain without checks.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"

#include <string.h>

typedef enum JsonType {
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
} JsonType;

typedef struct JsonValue {
    JsonType type;
    uint32_t count;  ///< Items of an array or object, or bytes of `text`.
    const char *key; ///< Its name, if it is a member of an object.
    uint32_t key_length;
    uint32_t capacity; ///< Private.
    double number;     ///< For a bool, 0 or 1.
    union {
        /// A string, unescaped and ending in a zero byte, or a number exactly as it was spelled.
        const char *text;
        struct JsonValue **items; ///< In the order written.
    };
} JsonValue;

// Parsing. Errors start with "line L, column C: ". A byte order mark is passed over.

/// Returns NULL on failure. The tree doesn't point into `text`, which needs no padding.
JsonValue *base_json_parse(Arena *arena, const char *text, size_t size, OrrError *error);
/// Reads and parses a file. The error names it.
JsonValue *base_json_load(Arena *arena, const char *path, OrrError *error);

/// An array left as text, because a tree of all of it would be too large.
typedef struct JsonLongArray {
    const char *text; ///< The whole document, which must outlive this.
    size_t count;
    IndexArray cuts; ///< Offsets of the brackets and commas round the items. The caller frees it.
} JsonLongArray;

/// Parses a document, except for the items of its top-level array `key`, which reads as empty.
JsonValue *base_json_parse_except(Arena *arena, const char *text, size_t size, const char *key,
                                  JsonLongArray *array, OrrError *error);
/// Parses `count` of the items, at least one, into an array. Safe on any thread.
JsonValue *base_json_parse_items(Arena *arena, const JsonLongArray *array, size_t first,
                                 size_t count, OrrError *error);
/// One item's text, without the space round it.
const char *base_json_item_text(const JsonLongArray *array, size_t index, size_t *size);

// Reading. A value of another type counts as missing.

static inline bool base_json_is(const JsonValue *value, JsonType type) {
    return value && value->type == type;
}

/// The items of an array or the members of an object.
static inline uint32_t base_json_count(const JsonValue *value) {
    return value && value->type >= JSON_ARRAY ? value->count : 0;
}

/// An item of an array or a member of an object, or NULL past the end.
static inline JsonValue *base_json_at(const JsonValue *value, size_t index) {
    return index < base_json_count(value) ? value->items[index] : NULL;
}

/// Inline, so that a literal key is compared as a few integers.
static inline bool base_json_key_is(const JsonValue *member, const char *key) {
    return member->key_length == strlen(key) && memcmp(member->key, key, strlen(key)) == 0;
}

static inline JsonValue *base_json_get(const JsonValue *object, const char *key) {
    for (uint32_t i = 0; base_json_is(object, JSON_OBJECT) && i < object->count; i++) {
        if (base_json_key_is(object->items[i], key)) {
            return object->items[i];
        }
    }
    return NULL;
}

/// Follows keys that are separated by slashes: "asset/version".
JsonValue *base_json_find(const JsonValue *object, const char *path);

bool base_json_bool(const JsonValue *value, bool fallback);
double base_json_number(const JsonValue *value, double fallback);
/// Takes any whole number that a double holds exactly, 1.0 included.
int64_t base_json_integer(const JsonValue *value, int64_t fallback);
const char *base_json_string(const JsonValue *value, const char *fallback);
/// Fills `floats` only if `value` is an array of just `count` numbers that fit them.
bool base_json_floats(const JsonValue *value, float *floats, size_t count);

// Changing. New values and keys are copied into the arena, and pointers to values stay valid.

/// Null, false, zero or empty.
JsonValue *base_json_new(Arena *arena, JsonType type);
JsonValue *base_json_new_bool(Arena *arena, bool value);
JsonValue *base_json_new_integer(Arena *arena, int64_t value);
JsonValue *base_json_new_float(Arena *arena, float value);
JsonValue *base_json_new_floats(Arena *arena, const float *values, size_t count);
JsonValue *base_json_new_string(Arena *arena, const char *text);
JsonValue *base_json_new_string_sized(Arena *arena, const char *text, size_t length);
/// A deep copy that shares nothing. NULL gives NULL.
JsonValue *base_json_copy(Arena *arena, const JsonValue *value);

/// Appends to an array, or to an object if `item` has a key. Returns `item`.
JsonValue *base_json_push(Arena *arena, JsonValue *container, JsonValue *item);
/// Replaces the member in its place, or else appends it. Returns `value`.
JsonValue *base_json_set(Arena *arena, JsonValue *object, const char *key, JsonValue *value);
/// The value at a path of keys, made anew (with the objects above it) unless it has that type.
JsonValue *base_json_ensure(Arena *arena, JsonValue *object, const char *path, JsonType type);
void base_json_remove_at(JsonValue *container, size_t index);
/// Removes the member at a path of keys, and the objects on the way that this leaves empty.
bool base_json_remove(JsonValue *object, const char *path);

// Writing: compact, in any locale. Commas are put in as needed.

/// Start with (JsonWriter){.out = &buffer}.
typedef struct JsonWriter {
    Buffer *out;
    bool needs_comma;
} JsonWriter;

void base_json_begin_object(JsonWriter *writer);
void base_json_end_object(JsonWriter *writer);
void base_json_begin_array(JsonWriter *writer);
void base_json_end_array(JsonWriter *writer);
void base_json_write_key(JsonWriter *writer, const char *key);
/// Starts a line, indented by `depth`, for the key or item that comes next.
void base_json_break_line(JsonWriter *writer, unsigned depth);

void base_json_write_null(JsonWriter *writer);
void base_json_write_bool(JsonWriter *writer, bool value);
void base_json_write_integer(JsonWriter *writer, int64_t value);
/// The shortest text that reads back the same. JSON has no infinity or NaN: they give null.
void base_json_write_float(JsonWriter *writer, float value);
void base_json_write_double(JsonWriter *writer, double value);
void base_json_write_floats(JsonWriter *writer, const float *values, size_t count);
/// Bytes that aren't UTF-8 become U+FFFD.
void base_json_write_string(JsonWriter *writer, const char *text);
void base_json_write_string_sized(JsonWriter *writer, const char *text, size_t length);
/// `text` is a whole value that is already JSON.
void base_json_write_raw(JsonWriter *writer, const char *text, size_t size);
void base_json_write_value(JsonWriter *writer, const JsonValue *value);
/// Gives each item of the outer `levels` of containers a line of its own, from `depth` inwards.
void base_json_write_indented(JsonWriter *writer, const JsonValue *value, unsigned depth,
                              unsigned levels);

/// The value as compact text.
char *base_json_format(Arena *arena, const JsonValue *value);
