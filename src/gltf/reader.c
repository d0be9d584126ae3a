#include "gltf/reader.h"

#include "base/blob.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

/// A fault in every one of a million nodes needs telling only so many times.
enum { MOST_WARNINGS = 200 };

void gltf_reader_attach(GltfReader *reader, JsonValue *root) {
    reader->root = root;
    for (GltfKind kind = 0; kind <= GLTF_BUFFER; kind++) {
        bool at_top = !gltf_kind_is_part(kind) && kind != GLTF_DOCUMENT;
        reader->arrays[kind] = at_top ? base_json_find(root, gltf_kinds[kind].path) : NULL;
    }
}

OrrBlob *gltf_reader_hold(GltfReader *reader, OrrBlob *blob) {
    base_array_push(&reader->held, blob);
    return blob;
}

void gltf_reader_release(GltfReader *reader) {
    while (reader->held.count) {
        orr_blob_release(base_array_pop(&reader->held));
    }
}

static ORR_PRINTF(3, 0) void describe(const GltfReader *reader, OrrError *text, const char *format,
                                      va_list list) {
    base_format_list(text->message, sizeof text->message, format, list);
    GltfPlace place = reader->place;
    const GltfKindInfo *kind = &gltf_kinds[place.kind];
    if (place.part) {
        base_error_prefix(text, "%s[%u].%s[%u]", kind->path, place.index,
                          gltf_kinds[kind->part].path, place.part - 1);
    } else if (place.kind != GLTF_DOCUMENT) {
        base_error_prefix(text, "%s[%u]", kind->path, place.index);
    }
}

bool gltf_fail(GltfReader *reader, const char *format, ...) {
    if (!reader->failed && reader->error) {
        va_list list;
        va_start(list, format);
        describe(reader, reader->error, format, list);
        va_end(list);
    }
    reader->failed = true;
    return false;
}

void gltf_warn(GltfReader *reader, const char *format, ...) {
    GltfFile *file = reader->file;
    if (reader->quiet || file->warnings.count > MOST_WARNINGS) {
        return;
    }
    OrrError text = {"there are more warnings than these"};
    if (file->warnings.count < MOST_WARNINGS) {
        va_list list;
        va_start(list, format);
        describe(reader, &text, format, list);
        va_end(list);
    }
    base_array_push(&file->warnings, base_arena_format(&file->arena, "%s", text.message));
}

void gltf_add(const GltfReader *reader, GltfValues *values, OrrComponent component, void *value) {
    BASE_ASSERT(values->count < ORR_COUNT(values->list));
    values->list[values->count++] = (OrrValue){component, value};
    const OrrComponentDesc *desc = orr_registry_get(reader->registry, component);
    if (desc->size && desc->defaults) {
        memcpy(value, desc->defaults, desc->size);
    } else if (desc->size) {
        memset(value, 0, desc->size);
    }
}

const void *gltf_values_find(const GltfValues *values, OrrComponent component) {
    for (uint32_t i = 0; i < values->count; i++) {
        if (values->list[i].component == component) {
            return values->list[i].data;
        }
    }
    return NULL;
}

static const char *key_of(const JsonValue *json) {
    return json->key ? json->key : "an item";
}

uint32_t gltf_read_index(GltfReader *reader, const JsonValue *index, GltfKind kind) {
    if (!index) {
        return GLTF_NONE;
    }
    size_t count =
        kind <= GLTF_NODE ? reader->entities[kind].count : base_json_count(reader->arrays[kind]);
    uint32_t value = gltf_index(index);
    if (value < count) {
        return value;
    }
    if (index->key && (index->type == JSON_NULL || base_json_integer(index, 0) == -1)) {
        gltf_warn(reader, "%s should be left out when there is none", index->key);
    } else if (value == GLTF_NONE) {
        gltf_fail(reader, "%s is not an index into %s", key_of(index), gltf_kinds[kind].path);
    } else {
        gltf_fail(reader, "%s refers to %s[%u], but there are only %zu", key_of(index),
                  gltf_kinds[kind].path, value, count);
    }
    return GLTF_NONE;
}

OrrEntity gltf_read_entity(GltfReader *reader, const JsonValue *index, GltfKind kind) {
    uint32_t value = gltf_read_index(reader, index, kind);
    return value == GLTF_NONE ? ORR_NO_ENTITY : reader->entities[kind].items[value];
}

JsonValue *gltf_read_object(GltfReader *reader, const JsonValue *index, GltfKind kind) {
    return base_json_at(reader->arrays[kind], gltf_read_index(reader, index, kind));
}

JsonValue *gltf_read_member(GltfReader *reader, const JsonValue *json, const char *key,
                            JsonType type) {
    static const char *const names[] = {"null", "true or false", "a number",
                                        "text", "an array",      "an object"};
    JsonValue *member = base_json_get(json, key);
    if (member && member->type != type && member->type != JSON_NULL) {
        gltf_fail(reader, "%s should be %s", key, names[type]);
    }
    return base_json_is(member, type) ? member : NULL;
}

size_t gltf_read_size(GltfReader *reader, const JsonValue *json, const char *key, size_t fallback) {
    const JsonValue *member = base_json_get(json, key);
    int64_t size = base_json_integer(member, -1);
    if (size >= 0) {
        return (size_t)size;
    }
    if (!member && fallback != GLTF_REQUIRED) {
        return fallback;
    }
    gltf_fail(reader, member ? "%s should be a whole number, zero or more" : "%s is missing", key);
    return 0;
}

uint32_t gltf_read_option(GltfReader *reader, const JsonValue *json, const char *const *options) {
    for (uint32_t i = 0; json && options[i]; i++) {
        if (strcmp(options[i], base_json_string(json, "")) == 0) {
            return i;
        }
    }
    if (json) {
        gltf_warn(reader, "%s \"%s\" is unknown, so it is taken as \"%s\"", json->key,
                  base_json_string(json, ""), options[0]);
    }
    return 0;
}

OrrBlob *gltf_read_weights(GltfReader *reader, const JsonValue *json) {
    const JsonValue *weights = base_json_get(json, "weights");
    size_t count = base_json_count(weights);
    void *floats;
    OrrBlob *blob = count ? base_blob_reserve(count * sizeof(float), &floats) : NULL;
    if (blob && !base_json_floats(weights, floats, count)) {
        gltf_warn(reader, "weights should be numbers, so they are taken as zero");
    }
    return blob ? gltf_reader_hold(reader, blob) : NULL;
}

void gltf_read_numbers(GltfReader *reader, const JsonValue *json, const GltfNumber *table,
                       void *value) {
    for (const GltfNumber *number = table; number->path; number++) {
        float *floats = (float *)((char *)value + number->offset);
        const JsonValue *member = base_json_find(json, number->path);
        float single = (float)base_json_number(member, NAN);
        if (number->count == 1 && isfinite(single)) {
            *floats = single;
        } else if (number->count == 1 || !base_json_floats(member, floats, number->count)) {
            for (uint32_t i = 0; i < number->count; i++) {
                floats[i] = number->absent;
            }
            if (member || number->required) {
                gltf_warn(reader, "%s should be %u finite number%s", number->path, number->count,
                          number->count == 1 ? "" : "s");
            }
        }
    }
}
