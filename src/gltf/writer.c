#include "gltf/writer.h"

#include "base/blob.h"

#include <string.h>

const void *gltf_get(const GltfWriter *writer, const GltfObject *object, OrrComponent component) {
    return orr_entity_get(writer->world, object->entity, component);
}

/// The object that holds the last key of `*path`, which becomes that key.
static JsonValue *ensure_holder(Arena *arena, JsonValue *json, const char **path) {
    const char *slash = strrchr(*path, '/');
    if (!slash) {
        return json;
    }
    const char *above = base_arena_copy(arena, *path, (size_t)(slash - *path));
    *path = slash + 1;
    return base_json_ensure(arena, json, above, JSON_OBJECT);
}

void gltf_put(GltfWriter *writer, JsonValue *json, const char *path, JsonValue *value) {
    JsonValue *holder = ensure_holder(writer->arena, json, &path);
    base_json_set(writer->arena, holder, path, value);
}

/// Keeps the objects above it, which an animation may point into.
static void remove_last_key(GltfWriter *writer, JsonValue *json, const char *path) {
    if (base_json_find(json, path)) {
        JsonValue *holder = ensure_holder(writer->arena, json, &path);
        base_json_remove(holder, path);
    }
}

void gltf_put_index(GltfWriter *writer, JsonValue *json, const char *path, uint32_t index) {
    if (gltf_index(base_json_find(json, path)) == index) {
        return;
    }
    if (index == GLTF_NONE) {
        base_json_remove(json, path);
    } else {
        gltf_put(writer, json, path, base_json_new_integer(writer->arena, index));
    }
}

void gltf_put_entity(GltfWriter *writer, JsonValue *json, const char *path, GltfKind kind,
                     OrrEntity entity) {
    gltf_put_index(writer, json, path, gltf_index_of(writer, kind, entity));
}

void gltf_put_indices(GltfWriter *writer, JsonValue *json, const char *path,
                      const IndexArray *indices) {
    const JsonValue *old = base_json_find(json, path);
    bool equal = base_json_count(old) == indices->count;
    for (size_t i = 0; equal && i < indices->count; i++) {
        equal = gltf_index(old->items[i]) == indices->items[i];
    }
    if (!equal && !indices->count) {
        base_json_remove(json, path);
    } else if (!equal) {
        JsonValue *array = base_json_new(writer->arena, JSON_ARRAY);
        BASE_EACH (index, indices) {
            base_json_push(writer->arena, array, base_json_new_integer(writer->arena, *index));
        }
        gltf_put(writer, json, path, array);
    }
}

void gltf_put_bool(GltfWriter *writer, JsonValue *json, const char *path, bool value, bool absent) {
    if (base_json_bool(base_json_find(json, path), absent) != value) {
        gltf_put(writer, json, path, base_json_new_bool(writer->arena, value));
    }
}

void gltf_put_string(GltfWriter *writer, JsonValue *json, const char *path, const char *text) {
    gltf_put(writer, json, path, base_json_new_string(writer->arena, text));
}

void gltf_put_option(GltfWriter *writer, JsonValue *json, const char *path,
                     const char *const *options, uint32_t option) {
    if (gltf_read_option(&writer->reader, base_json_find(json, path), options) != option) {
        gltf_put_string(writer, json, path, options[option]);
    }
}

void gltf_put_weights(GltfWriter *writer, JsonValue *json, const OrrBlob *weights) {
    if (base_blob_equal(gltf_read_weights(&writer->reader, json), weights)) {
        return;
    }
    if (weights) {
        size_t count = gltf_format_count(GLTF_SCALARS, weights);
        gltf_put(writer, json, "weights",
                 base_json_new_floats(writer->arena, orr_blob_data(weights), count));
    } else {
        base_json_remove(json, "weights");
    }
}

static void put_number(GltfWriter *writer, JsonValue *json, const GltfNumber *number,
                       const float *values) {
    float floats[4];
    GltfNumber alone[2] = {*number};
    alone[0].offset = 0;
    gltf_read_numbers(&writer->reader, json, alone, floats);
    bool lacking = number->required && !base_json_find(json, number->path);
    if (!lacking && memcmp(floats, values, number->count * sizeof(float)) == 0) {
        return;
    }
    bool needed = number->required;
    for (uint32_t i = 0; i < number->count; i++) {
        floats[i] = isfinite(values[i]) ? values[i] : number->absent;
        needed |= floats[i] != number->absent;
        if (number->min != number->max) {
            floats[i] = BASE_CLAMP(floats[i], number->min, number->max);
        }
    }
    if (!needed) {
        remove_last_key(writer, json, number->path);
    } else if (number->count == 1) {
        gltf_put(writer, json, number->path, base_json_new_float(writer->arena, floats[0]));
    } else {
        gltf_put(writer, json, number->path,
                 base_json_new_floats(writer->arena, floats, number->count));
    }
}

void gltf_put_numbers(GltfWriter *writer, JsonValue *json, const GltfNumber *table,
                      const void *value) {
    for (const GltfNumber *number = table; number->path; number++) {
        put_number(writer, json, number, (const float *)((const char *)value + number->offset));
    }
}

void gltf_put_accessor(GltfWriter *writer, JsonValue *json, const char *path, const OrrBlob *blob,
                       GltfFormat format) {
    const OrrBlob *old = gltf_read_accessor(&writer->reader, base_json_find(json, path), format);
    if (!base_blob_equal(old, blob)) {
        gltf_put_index(writer, json, path, gltf_add_blob(writer, blob, format, false));
    }
}

JsonValue *gltf_parse(GltfWriter *writer, const char *text) {
    JsonValue *json = base_json_parse(writer->arena, text, strlen(text), NULL);
    BASE_ASSERT(json);
    return json;
}

uint32_t gltf_append(GltfWriter *writer, GltfKind kind, JsonValue *json) {
    BASE_ASSERT(writer->arena == &writer->document_arena);
    JsonValue *array =
        base_json_ensure(writer->arena, writer->root, gltf_kinds[kind].path, JSON_ARRAY);
    writer->reader.arrays[kind] = array;
    base_json_push(writer->arena, array, json);
    return array->count - 1;
}
