/// New views and accessors. Their bytes go into a buffer of their own, after the source's.
#include "base/hash.h"
#include "gltf/writer.h"

enum { ARRAY_BUFFER = 34962, ELEMENT_ARRAY_BUFFER = 34963 };

uint32_t gltf_add_view(GltfWriter *writer, const void *data, size_t size, uint32_t target) {
    Buffer *fresh = &writer->fresh;
    size_t padding = base_align(fresh->size, 4) - fresh->size;
    base_buffer_append(fresh, "\0\0\0", padding);

    JsonValue *view = base_json_new(writer->arena, JSON_OBJECT);
    gltf_put_index(writer, view, "buffer", (uint32_t)writer->buffers.count - 1);
    gltf_put(writer, view, "byteOffset",
             base_json_new_integer(writer->arena, (int64_t)fresh->size));
    gltf_put(writer, view, "byteLength", base_json_new_integer(writer->arena, (int64_t)size));
    gltf_put_index(writer, view, "target", target ? target : GLTF_NONE);

    base_buffer_append(fresh, data, size);
    base_array_last(&writer->buffers) = (GltfBytes){fresh->data, fresh->size};
    return gltf_append(writer, GLTF_VIEW, view);
}

static void put_bounds(GltfWriter *writer, JsonValue *accessor, const float *floats, size_t count,
                       size_t width) {
    float min[3] = {FLT_MAX, FLT_MAX, FLT_MAX};
    float max[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (size_t i = 0; i < count * width; i++) {
        if (isfinite(floats[i])) {
            min[i % width] = fminf(min[i % width], floats[i]);
            max[i % width] = fmaxf(max[i % width], floats[i]);
        }
    }
    gltf_put(writer, accessor, "min", base_json_new_floats(writer->arena, min, width));
    gltf_put(writer, accessor, "max", base_json_new_floats(writer->arena, max, width));
}

/// Fills `shorts`, unless the data is neither joints nor indices that fit.
static void narrow(const void *data, size_t count, GltfFormat format, Buffer *shorts) {
    const uint32_t *indices = data;
    const float *joints = data;
    bool fits = format == GLTF_INDICES || format == GLTF_JOINTS;
    for (size_t i = 0; fits && format == GLTF_INDICES && i < count; i++) {
        fits = indices[i] < UINT16_MAX; // The largest value would restart a strip.
    }
    uint16_t *out = fits ? base_buffer_extend(shorts, count * sizeof *out) : NULL;
    for (size_t i = 0; out && i < count; i++) {
        out[i] = format == GLTF_INDICES ? (uint16_t)indices[i]
                                        : (uint16_t)fminf(fmaxf(joints[i], 0), UINT16_MAX);
    }
}

uint32_t gltf_add_accessor(GltfWriter *writer, const void *data, size_t count, GltfFormat format,
                           bool of_mesh) {
    static const char *const shapes[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    size_t width = gltf_format_width(format);
    size_t size = count * width * sizeof(float);
    uint64_t key = base_hash(data, size, format * 2 + of_mesh) | 1;
    const uint64_t *known = base_map_find(&writer->accessors, key);
    if (known || !count) {
        return known ? (uint32_t)*known : GLTF_NONE;
    }

    Buffer shorts = {0};
    narrow(data, count * width, format, &shorts);
    uint32_t wide_type = format == GLTF_INDICES ? GLTF_UNSIGNED_INT : GLTF_FLOAT;
    uint32_t target = format == GLTF_INDICES ? ELEMENT_ARRAY_BUFFER : of_mesh ? ARRAY_BUFFER : 0;
    uint32_t view = shorts.size ? gltf_add_view(writer, shorts.data, shorts.size, target)
                                : gltf_add_view(writer, data, size, target);
    JsonValue *accessor = base_json_new(writer->arena, JSON_OBJECT);
    gltf_put_index(writer, accessor, "bufferView", view);
    gltf_put_index(writer, accessor, "componentType",
                   shorts.size ? GLTF_UNSIGNED_SHORT : wide_type);
    gltf_put_index(writer, accessor, "count", (uint32_t)count);
    gltf_put_string(writer, accessor, "type", shapes[width]);
    if (format == GLTF_POSITIONS || format == GLTF_TIMES) {
        put_bounds(writer, accessor, data, count, width);
    }
    base_buffer_free(&shorts);

    uint32_t index = gltf_append(writer, GLTF_ACCESSOR, accessor);
    base_map_put(&writer->accessors, key, index);
    return index;
}

uint32_t gltf_add_blob(GltfWriter *writer, const OrrBlob *blob, GltfFormat format, bool of_mesh) {
    const uint64_t *known = base_map_find(&writer->accessors, gltf_blob_key(blob, format));
    return known ? (uint32_t)*known
                 : gltf_add_accessor(writer, orr_blob_data(blob), gltf_format_count(format, blob),
                                     format, of_mesh);
}
