/// Decodes views and accessors into blobs. Each is decoded once, and its users share the blob.
#include "asset/meshopt.h"
#include "base/math.h"
#include "gltf/budget.h"

#include <string.h>

typedef enum Origin { FROM_ACCESSOR = 1, FROM_MESHOPT, FROM_DRACO } Origin;

/// How an accessor's elements are stored.
typedef struct Layout {
    int64_t type;
    size_t type_size;
    size_t width;
    size_t count;
    bool normalized;
    size_t out_width; ///< Numbers to an element, once decoded.
    GltfFormat format;
} Layout;

size_t gltf_format_width(GltfFormat format) {
    static const uint8_t widths[] = {
        [GLTF_SCALARS] = 1,  [GLTF_INDICES] = 1, [GLTF_POSITIONS] = 3, [GLTF_NORMALS] = 3,
        [GLTF_TANGENTS] = 4, [GLTF_UVS] = 2,     [GLTF_COLORS] = 4,    [GLTF_JOINTS] = 4,
        [GLTF_WEIGHTS] = 4,  [GLTF_VEC3S] = 3,   [GLTF_VEC4S] = 4,     [GLTF_MATRICES] = 16,
        [GLTF_TIMES] = 1,
    };
    return widths[format];
}

size_t gltf_format_count(GltfFormat format, const OrrBlob *blob) {
    return orr_blob_size(blob) / (gltf_format_width(format) * sizeof(float));
}

static uint64_t decoded_key(Origin origin, uint32_t index, uint32_t id, GltfFormat format) {
    return (uint64_t)origin << 62 | (uint64_t)(id & 0x3fffff) << 40 | (uint64_t)format << 32 |
           index;
}

static OrrBlob *find_decoded(const GltfReader *reader, uint64_t key) {
    const uint64_t *found = base_map_find(&reader->file->decoded, key);
    found = found ? found : base_map_find(reader->decoded, key);
    return found ? (OrrBlob *)(uintptr_t)*found : NULL;
}

static OrrBlob *keep_decoded(GltfReader *reader, uint64_t key, OrrBlob *blob) {
    if (blob) {
        base_map_put(reader->decoded, key, (uintptr_t)blob);
    }
    return reader->failed ? NULL : blob;
}

uint64_t gltf_blob_key(const OrrBlob *blob, GltfFormat format) {
    return (uint64_t)(uintptr_t)blob ^ (uint64_t)(format + 1) << 58;
}

void gltf_list_decoded(const GltfFile *file, Map *accessors) {
    for (size_t i = 0; i < file->decoded.capacity; i++) {
        MapEntry entry = file->decoded.entries[i];
        if (entry.key >> 62 == FROM_ACCESSOR) {
            const OrrBlob *blob = (const OrrBlob *)(uintptr_t)entry.value;
            base_map_put(accessors, gltf_blob_key(blob, entry.key >> 32 & 0xff),
                         (uint32_t)entry.key);
        }
    }
}

bool gltf_check_decodable(GltfReader *reader, const JsonValue *json) {
    const JsonValue *extensions = base_json_get(json, "extensions");
    const JsonValue *required = base_json_get(reader->root, "extensionsRequired");
    for (uint32_t i = 0; extensions && i < base_json_count(required); i++) {
        const char *name = base_json_string(required->items[i], "");
        if (base_json_get(extensions, name) && !gltf_extension_known(name)) {
            return gltf_fail(reader, "the data needs %s, an extension that Orrery can't decode",
                             name);
        }
    }
    return true;
}

/// The bytes that an object's buffer, byteOffset and byteLength mark out.
static GltfBytes read_span(GltfReader *reader, const JsonValue *span) {
    size_t offset = gltf_read_size(reader, span, "byteOffset", 0);
    size_t size = gltf_read_size(reader, span, "byteLength", GLTF_REQUIRED);
    uint32_t index = gltf_read_index(reader, base_json_get(span, "buffer"), GLTF_BUFFER);
    if (index == GLTF_NONE) {
        gltf_fail(reader, "buffer is missing");
        return (GltfBytes){0};
    }
    GltfBytes buffer = reader->buffers->items[index];
    if (offset + size > buffer.size) {
        gltf_fail(reader, "it ends %zu bytes past buffers[%u]", offset + size - buffer.size, index);
        return (GltfBytes){0};
    }
    return (GltfBytes){buffer.data ? buffer.data + offset : NULL, size};
}

JsonValue *gltf_view_compression(const JsonValue *view) {
    JsonValue *ratified = base_json_find(view, "extensions/KHR_meshopt_compression");
    return ratified ? ratified : base_json_find(view, "extensions/EXT_meshopt_compression");
}

void gltf_check_view(GltfReader *reader, const JsonValue *view) {
    read_span(reader, view);
    if (gltf_view_compression(view)) {
        read_span(reader, gltf_view_compression(view));
    }
}

static OrrBlob *decompress(GltfReader *reader, const JsonValue *compression, OrrError *error) {
    GltfBytes bytes = read_span(reader, compression);
    AssetMeshopt layout = {
        .mode = base_json_string(base_json_get(compression, "mode"), ""),
        .filter = base_json_string(base_json_get(compression, "filter"), "NONE"),
        .count = gltf_read_size(reader, compression, "count", GLTF_REQUIRED),
        .stride = gltf_read_size(reader, compression, "byteStride", GLTF_REQUIRED),
    };
    size_t size = BASE_MIN(layout.count, UINT32_MAX) * BASE_MIN(layout.stride, UINT16_MAX);
    return bytes.data && gltf_budget_spend(reader, size)
               ? asset_meshopt_decode(&layout, bytes.data, bytes.size, error)
               : NULL;
}

GltfBytes gltf_read_view(GltfReader *reader, const JsonValue *index) {
    const JsonValue *view = gltf_read_object(reader, index, GLTF_VIEW);
    if (!view || !gltf_check_decodable(reader, view)) {
        gltf_fail(reader, "bufferView is missing");
        return (GltfBytes){0};
    }
    OrrError error = {"its buffer has no uri, and is not the binary chunk of a .glb"};
    const JsonValue *compression = gltf_view_compression(view);
    uint64_t key = decoded_key(FROM_MESHOPT, gltf_index(index), 0, 0);
    OrrBlob *blob = compression ? find_decoded(reader, key) : NULL;
    if (compression && !blob) {
        blob = keep_decoded(reader, key, decompress(reader, compression, &error));
    }
    GltfBytes bytes =
        blob ? (GltfBytes){orr_blob_data(blob), orr_blob_size(blob)} : read_span(reader, view);
    if (!bytes.data) {
        gltf_fail(reader, "bufferViews[%u]: %s", gltf_index(index), error.message);
        return (GltfBytes){0};
    }
    return bytes;
}

static size_t type_size(int64_t type) {
    static const uint8_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return type >= GLTF_BYTE && type <= GLTF_FLOAT ? sizes[type - GLTF_BYTE] : 0;
}

static bool is_index_type(int64_t type) {
    return type == GLTF_UNSIGNED_BYTE || type == GLTF_UNSIGNED_SHORT || type == GLTF_UNSIGNED_INT;
}

static size_t type_width(const char *type) {
    static const char *const names[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
    static const uint8_t widths[] = {1, 2, 3, 4, 4, 9, 16};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        if (strcmp(type, names[i]) == 0) {
            return widths[i];
        }
    }
    return 0;
}

static bool read_layout(GltfReader *reader, const JsonValue *index, GltfFormat format,
                        Layout *layout) {
    const JsonValue *accessor = gltf_read_object(reader, index, GLTF_ACCESSOR);
    const char *shape = base_json_string(base_json_get(accessor, "type"), "");
    int64_t type = base_json_integer(base_json_get(accessor, "componentType"), 0);
    int64_t count = base_json_integer(base_json_get(accessor, "count"), -1);
    *layout = (Layout){
        .type = type,
        .type_size = type_size(type),
        .width = type_width(shape),
        .count = (size_t)count,
        .normalized = base_json_bool(base_json_get(accessor, "normalized"), false),
        .out_width = format == GLTF_SCALARS ? type_width(shape) : gltf_format_width(format),
        .format = format,
    };
    if (!accessor || !gltf_check_decodable(reader, accessor)) {
        return false;
    }
    if (count < 0 || count > UINT32_MAX) {
        return gltf_fail(reader, "accessors[%u] has no valid count", gltf_index(index));
    }
    bool fits = layout->width == layout->out_width || (format == GLTF_COLORS && layout->width == 3);
    if (!fits || !layout->width || !layout->type_size ||
        (format == GLTF_INDICES && !is_index_type(type))) {
        return gltf_fail(reader,
                         "accessors[%u] has type \"%s\" and componentType %lld: wrong for %s",
                         gltf_index(index), shape, (long long)type, index->key);
    }
    return true;
}

static uint32_t load_unsigned(const char *bytes, size_t size) {
    const uint8_t *b = (const uint8_t *)bytes;
    uint32_t low = size == 1 ? b[0] : b[0] | (uint32_t)b[1] << 8;
    return size < 4 ? low : low | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

/// Integers keep their values here: finish scales them.
static void convert(const Layout *layout, const char *element, void *out) {
    if (layout->type == GLTF_FLOAT) {
        memcpy(out, element, layout->width * sizeof(float));
    } else if (layout->format == GLTF_INDICES) {
        *(uint32_t *)out = load_unsigned(element, layout->type_size);
    } else {
        for (size_t i = 0; i < layout->width; i++) {
            uint32_t bits = load_unsigned(element + i * layout->type_size, layout->type_size);
            ((float *)out)[i] = layout->type == GLTF_BYTE    ? (float)(int8_t)bits
                                : layout->type == GLTF_SHORT ? (float)(int16_t)bits
                                                             : (float)bits;
        }
    }
}

static void finish(const Layout *layout, float *floats) {
    static const float largest[] = {127, 255, 32767, 65535, 0, 4294967295.0f};
    GltfFormat format = layout->format;
    bool scaled = layout->normalized && layout->type != GLTF_FLOAT && format != GLTF_INDICES &&
                  format != GLTF_JOINTS;
    for (size_t i = 0; i < layout->count && (scaled || format == GLTF_COLORS); i++) {
        float *element = floats + i * layout->out_width;
        for (size_t j = 0; scaled && j < layout->width; j++) {
            element[j] = fmaxf(element[j] / largest[layout->type - GLTF_BYTE], -1);
        }
        if (layout->width < layout->out_width) {
            element[3] = 1;
        }
        // Quantised directions are too far from unit length to be saved as floats.
        if (format == GLTF_NORMALS || format == GLTF_TANGENTS) {
            glm_vec3_normalize(element);
        }
    }
}

/// Where `count` elements start within the view that `json` names, or NULL if they don't fit.
static const char *locate(GltfReader *reader, uint32_t accessor, const JsonValue *json,
                          size_t count, size_t size, size_t stride) {
    const JsonValue *view = base_json_get(json, "bufferView");
    GltfBytes bytes = gltf_read_view(reader, view);
    size_t offset = gltf_read_size(reader, json, "byteOffset", 0);
    size_t end = offset + (count ? (count - 1) * stride + size : 0);
    if (end > bytes.size) {
        gltf_fail(reader, "accessors[%u] ends %zu bytes past bufferViews[%u]", accessor,
                  end - bytes.size, gltf_index(view));
    }
    return reader->failed ? NULL : bytes.data + offset;
}

static void apply_sparse(GltfReader *reader, uint32_t accessor, const JsonValue *sparse,
                         const Layout *layout, float *out) {
    size_t count = gltf_read_size(reader, sparse, "count", GLTF_REQUIRED);
    int64_t index_type = base_json_integer(base_json_find(sparse, "indices/componentType"), 0);
    if (count > layout->count || !is_index_type(index_type)) {
        gltf_fail(reader, "accessors[%u].sparse has a bad count or index type", accessor);
        return;
    }
    size_t step = type_size(index_type);
    size_t size = layout->width * layout->type_size;
    const char *indices =
        locate(reader, accessor, base_json_get(sparse, "indices"), count, step, step);
    const char *values =
        locate(reader, accessor, base_json_get(sparse, "values"), count, size, size);
    for (size_t i = 0; i < count && !reader->failed; i++) {
        uint32_t index = load_unsigned(indices + i * step, step);
        if (index < layout->count) {
            convert(layout, values + i * size, out + index * layout->out_width);
        } else {
            gltf_fail(reader, "accessors[%u].sparse replaces element %u of only %zu", accessor,
                      index, layout->count);
        }
    }
}

static OrrBlob *reserve(GltfReader *reader, const Layout *layout, void **data) {
    return gltf_budget_reserve(reader, layout->count * layout->out_width * sizeof(float), data);
}

/// NaN would spread through bounds, poses and physics. The file keeps its own bytes.
static void zero_what_is_not_finite(GltfReader *reader, uint32_t accessor, const Layout *layout,
                                    float *floats) {
    size_t count = layout->type == GLTF_FLOAT ? layout->count * layout->out_width : 0;
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++) {
        any |= !(fabsf(floats[i]) <= FLT_MAX);
    }
    for (size_t i = 0; any && i < count; i++) {
        floats[i] = isfinite(floats[i]) ? floats[i] : 0;
    }
    if (any) {
        gltf_warn(reader, "accessors[%u] has numbers that aren't finite, which are taken as zero",
                  accessor);
    }
}

/// An accessor with no view takes no bytes, so only the size of the file bounds its count.
static bool is_plausible(const GltfReader *reader, size_t count) {
    size_t limit = 1 << 20;
    BASE_EACH (buffer, reader->buffers) {
        limit += buffer->data ? buffer->size * 16 : 0;
    }
    return count <= limit;
}

static OrrBlob *decode(GltfReader *reader, uint32_t index, const Layout *layout) {
    const JsonValue *accessor = reader->arrays[GLTF_ACCESSOR]->items[index];
    const JsonValue *view =
        gltf_read_object(reader, base_json_get(accessor, "bufferView"), GLTF_VIEW);
    size_t size = layout->width * layout->type_size;
    size_t stride = gltf_read_size(reader, view, "byteStride", 0);
    stride = stride ? stride : size;
    if (stride < size || stride > UINT16_MAX) {
        gltf_fail(reader, "accessors[%u] has elements of %zu bytes, but a byteStride of %zu", index,
                  size, stride);
    } else if (!view && !is_plausible(reader, layout->count)) {
        gltf_fail(reader, "accessors[%u] counts %zu elements, which the file's bytes can't back",
                  index, layout->count);
    }
    const char *bytes = view ? locate(reader, index, accessor, layout->count, size, stride) : NULL;
    void *data;
    OrrBlob *blob = reader->failed ? NULL : reserve(reader, layout, &data);
    if (!blob) {
        return NULL;
    }
    for (size_t i = 0; bytes && i < layout->count; i++) {
        convert(layout, bytes + i * stride, (float *)data + i * layout->out_width);
    }
    const JsonValue *sparse = gltf_read_member(reader, accessor, "sparse", JSON_OBJECT);
    if (sparse) {
        apply_sparse(reader, index, sparse, layout, data);
    }
    zero_what_is_not_finite(reader, index, layout, data);
    finish(layout, data);
    return blob;
}

OrrBlob *gltf_read_accessor(GltfReader *reader, const JsonValue *index, GltfFormat format) {
    uint64_t key = decoded_key(FROM_ACCESSOR, gltf_index(index), 0, format);
    OrrBlob *blob = find_decoded(reader, key);
    Layout layout;
    if (blob || !index || !read_layout(reader, index, format, &layout)) {
        return blob;
    }
    return keep_decoded(reader, key, decode(reader, gltf_index(index), &layout));
}

/// Draco's quantisation leaves lengths and sums further from one than plain glTF allows.
static void restore_units(const Layout *layout, float *floats) {
    for (size_t i = 0; i < layout->count; i++) {
        float *element = floats + i * layout->out_width;
        if (layout->format == GLTF_NORMALS || layout->format == GLTF_TANGENTS) {
            glm_vec3_normalize(element);
            element[0] = glm_vec3_norm2(element) > 0 ? element[0] : 1;
        } else if (layout->format == GLTF_WEIGHTS) {
            float sum = element[0] + element[1] + element[2] + element[3];
            for (size_t j = 0; sum > 0 && j < 4; j++) {
                element[j] /= sum;
            }
        }
    }
}

static AssetDraco *decode_draco(GltfReader *reader, const JsonValue *view) {
    enum { WORKING_BYTES = 32 }; // The least that the decoder takes for a triangle.
    GltfBytes bytes = gltf_read_view(reader, view);
    size_t count = bytes.data ? asset_draco_claimed_count(bytes.data, bytes.size) : 0;
    return bytes.data && gltf_budget_spend(reader, BASE_MIN(count, UINT32_MAX) * WORKING_BYTES)
               ? asset_draco_decode(bytes.data, bytes.size)
               : NULL;
}

OrrBlob *gltf_read_draco(GltfReader *reader, GltfDraco *draco, const JsonValue *accessor,
                         uint32_t id, GltfFormat format) {
    uint32_t view = gltf_index(draco->view);
    uint64_t key = decoded_key(FROM_DRACO, view, id, format);
    OrrBlob *blob = find_decoded(reader, key);
    Layout layout = {.out_width = 1};
    bool indices = format == GLTF_INDICES;
    if (blob || reader->failed || (!indices && !read_layout(reader, accessor, format, &layout))) {
        return blob;
    }
    draco->mesh = draco->mesh ? draco->mesh : decode_draco(reader, draco->view);
    if (!draco->mesh) {
        gltf_fail(reader, "the Draco data in bufferViews[%u] is damaged", view);
        return NULL;
    }
    // Encoders split and merge vertices, and not all of them then correct the accessor's count.
    layout.count =
        indices ? asset_draco_index_count(draco->mesh) : asset_draco_vertex_count(draco->mesh);
    void *data;
    blob = reserve(reader, &layout, &data);
    if (blob && indices) {
        asset_draco_read_indices(draco->mesh, data);
    } else if (blob &&
               asset_draco_read_attribute(draco->mesh, id, layout.width, layout.out_width, data)) {
        zero_what_is_not_finite(reader, gltf_index(accessor), &layout, data);
        finish(&layout, data);
        restore_units(&layout, data);
    } else if (blob) {
        gltf_fail(reader, "the Draco data in bufferViews[%u] lacks %s", view, accessor->key);
    }
    return keep_decoded(reader, key, blob);
}
