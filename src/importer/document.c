/// The draft as a whole: its units and axes, its accessors, and its text.
#include "base/hash.h"
#include "base/math.h"
#include "import/draft.h"
#include "importer/state.h"

enum { GL_UNSIGNED_SHORT = 5123, GL_UNSIGNED_INT = 5125, GL_FLOAT = 5126 };
enum { GL_ARRAY_BUFFER = 34962, GL_ELEMENT_ARRAY_BUFFER = 34963 };

JsonValue *importer_add(Importer *importer, JsonValue *owner, const char *path) {
    Arena *arena = importer->arena;
    return base_json_push(arena, base_json_ensure(arena, owner, path, JSON_ARRAY),
                          base_json_new(arena, JSON_OBJECT));
}

void importer_set_integer(Importer *importer, JsonValue *object, const char *key, size_t value) {
    base_json_set(importer->arena, object, key,
                  base_json_new_integer(importer->arena, (int64_t)value));
}

void importer_set_text(Importer *importer, JsonValue *object, const char *key, const char *text) {
    base_json_set(importer->arena, object, key, base_json_new_string(importer->arena, text));
}

void importer_set_floats(Importer *importer, JsonValue *object, const char *key,
                         const float *values, size_t count) {
    base_json_set(importer->arena, object, key,
                  base_json_new_floats(importer->arena, values, count));
}

void importer_warn(Importer *importer, const char *text) {
    Arena *arena = importer->arena;
    base_json_push(arena, base_json_ensure(arena, importer->root, "draft/warnings", JSON_ARRAY),
                   base_json_new_string(arena, text));
}

uint64_t importer_name_key(const char *name, size_t length) {
    return base_hash(name, length, 0) | 1;
}

static void set_bounds(Importer *importer, JsonValue *json, const float *values, size_t count,
                       size_t width) {
    float low[4], high[4];
    for (size_t c = 0; c < width; c++) {
        low[c] = high[c] = values[c];
        for (size_t i = 1; i < count; i++) {
            low[c] = fminf(low[c], values[i * width + c]);
            high[c] = fmaxf(high[c], values[i * width + c]);
        }
    }
    importer_set_floats(importer, json, "min", low, width);
    importer_set_floats(importer, json, "max", high, width);
}

JsonValue *importer_add_accessor(Importer *importer, ImporterAccessor accessor) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    size_t size = (size_t)accessor.width * (accessor.integer_size ? accessor.integer_size : 4);
    size_t total = size * accessor.count, stride = accessor.stride ? accessor.stride : size;

    JsonValue *view = importer_add(importer, importer->root, "bufferViews");
    importer_set_integer(importer, view, "buffer", 0);
    importer_set_integer(importer, view, "byteOffset", importer->binary.size);
    importer_set_integer(importer, view, "byteLength", total);
    if (accessor.use != IMPORTER_DATA) {
        bool is_indices = accessor.use == IMPORTER_INDICES;
        importer_set_integer(importer, view, "target",
                             is_indices ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER);
    }
    char *packed = base_buffer_extend(&importer->binary, base_align(total, 4));
    memset(packed + total, 0, base_align(total, 4) - total);
    for (size_t i = 0; i < accessor.count; i++) {
        memcpy(packed + i * size, (const char *)accessor.data + i * stride, size);
    }

    uint32_t index = base_json_count(base_json_get(importer->root, "accessors"));
    JsonValue *json = importer_add(importer, importer->root, "accessors");
    size_t integer_type = accessor.integer_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    importer_set_integer(importer, json, "bufferView", index);
    importer_set_integer(importer, json, "componentType",
                         accessor.integer_size ? integer_type : GL_FLOAT);
    importer_set_integer(importer, json, "count", accessor.count);
    importer_set_text(importer, json, "type", types[accessor.width]);
    if (accessor.needs_bounds) {
        set_bounds(importer, json, (const float *)packed, accessor.count, accessor.width);
    }
    return base_json_new_integer(importer->arena, index);
}

static const struct aiMetadataEntry *find_setting(const Importer *importer, const char *key) {
    const struct aiMetadata *settings = importer->scene->mMetaData;
    for (uint32_t i = 0; settings && i < settings->mNumProperties; i++) {
        if (strcmp(settings->mKeys[i].data, key) == 0) {
            return &settings->mValues[i];
        }
    }
    return NULL;
}

static float number_setting(const Importer *importer, const char *key, float fallback) {
    const struct aiMetadataEntry *entry = find_setting(importer, key);
    if (entry && entry->mType == AI_DOUBLE) {
        return (float)*(const double *)entry->mData;
    }
    if (entry && entry->mType == AI_INT32) {
        return (float)*(const int32_t *)entry->mData;
    }
    return entry && entry->mType == AI_FLOAT ? *(const float *)entry->mData : fallback;
}

static mat4s fbx_axes(const Importer *importer) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    mat4s axes = {.m33 = 1};
    for (int row = 0; row < 3; row++) {
        float column = number_setting(importer, keys[row][0], (float)row);
        axes.raw[(int)BASE_CLAMP(column, 0, 2)][row] =
            number_setting(importer, keys[row][1], 1) < 0 ? -1 : 1;
    }
    return glms_mat4_det(axes) == 0 ? GLMS_MAT4_IDENTITY : axes;
}

/// Either way a model that was made at a scale of one arrives at a scale of one. Most programs
/// write lengths in the file's unit. Blender writes metres, and scales the top nodes to match.
static void choose_fbx_space(Importer *importer) {
    float unit = number_setting(importer, "UnitScaleFactor", 1) / 100;
    unit = isnormal(unit) && unit > 0 ? unit : 0.01f;
    const struct aiNode *root = importer->scene->mRootNode;
    bool is_in_nodes = false;
    for (uint32_t i = 0; importer->is_from_blender && i < root->mNumChildren; i++) {
        mat4s matrix = importer_matrix(&root->mChildren[i]->mTransformation);
        float scale = fabsf(scene_transform_from_matrix(matrix).scale[0]);
        is_in_nodes |= fabsf(logf(scale * unit)) < fabsf(logf(scale));
    }
    importer->root_matrix = glms_scale_uni(fbx_axes(importer), is_in_nodes ? unit : 1);
    importer->length_scale = is_in_nodes ? 1 : unit;
}

static bool is_from_blender(const Importer *importer) {
    const struct aiMetadataEntry *entry = find_setting(importer, "SourceAsset_Generator");
    if (entry && entry->mType == AI_AISTRING) {
        return strstr(((const struct aiString *)entry->mData)->data, "Blender");
    }
    return strncmp(importer->request->model, "# Blender", strlen("# Blender")) == 0;
}

static void write_draft(Importer *importer, Buffer *draft) {
    if (importer->binary.size) {
        importer_set_integer(importer, importer_add(importer, importer->root, "buffers"),
                             "byteLength", importer->binary.size);
    }
    const char *text = base_json_format(importer->arena, importer->root);
    base_buffer_format(draft, IMPORT_DRAFT_MARK "%zu %zu\n%s", strlen(text),
                       importer->binary.size + importer->embedded.size, text);
    base_buffer_append(draft, importer->binary.data, importer->binary.size);
    base_buffer_append(draft, importer->embedded.data, importer->embedded.size);
}

bool importer_convert(const ImporterRequest *request, Buffer *draft, OrrError *error) {
    const struct aiScene *scene = importer_read(request, error);
    if (!scene) {
        return false;
    }
    if (!scene->mRootNode || (!request->is_fbx && !scene->mNumMeshes)) {
        return orr_fail(error, "it holds no geometry");
    }
    Arena arena = {0};
    Importer importer = {.request = request,
                         .scene = scene,
                         .root_matrix = GLMS_MAT4_IDENTITY,
                         .length_scale = 1,
                         .arena = &arena,
                         .root = base_json_new(&arena, JSON_OBJECT),
                         .error = error};
    importer.is_from_blender = is_from_blender(&importer);
    if (request->is_fbx) {
        choose_fbx_space(&importer);
    }
    JsonValue *asset = base_json_ensure(&arena, importer.root, "asset", JSON_OBJECT);
    importer_set_text(&importer, asset, "version", "2.0");
    importer_set_text(&importer, asset, "generator", "Orrery");
    if (scene->mNumCameras || scene->mNumLights) {
        importer_warn(&importer, "its cameras and lights are imported as empty nodes");
    }
    importer_gather_nodes(&importer);
    importer_sort_targets(&importer);
    if (!importer_write_nodes(&importer)) {
        return false;
    }
    importer_write_clips(&importer);
    write_draft(&importer, draft);
    return true;
}
