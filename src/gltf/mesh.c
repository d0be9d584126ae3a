/// Meshes and their primitives, plain or compressed with Draco.
#include "base/blob.h"
#include "gltf/budget.h"
#include "gltf/codec.h"
#include "scene/bounds.h"

#include <string.h>

#define DRACO "extensions/KHR_draco_mesh_compression"

/// Materials may name no more sets than this before a primitive stops being padded for them.
enum { MOST_UV_SETS = 8 };

typedef struct Attribute {
    const char *name;
    size_t offset;
    GltfFormat format;
} Attribute;

static const Attribute attributes[] = {
    {"POSITION", offsetof(ScenePrimitive, positions), GLTF_POSITIONS},
    {"NORMAL", offsetof(ScenePrimitive, normals), GLTF_NORMALS},
    {"TANGENT", offsetof(ScenePrimitive, tangents), GLTF_TANGENTS},
    {"TEXCOORD_0", offsetof(ScenePrimitive, uv0), GLTF_UVS},
    {"TEXCOORD_1", offsetof(ScenePrimitive, uv1), GLTF_UVS},
    {"COLOR_0", offsetof(ScenePrimitive, colors), GLTF_COLORS},
    {"JOINTS_0", offsetof(ScenePrimitive, joints), GLTF_JOINTS},
    {"WEIGHTS_0", offsetof(ScenePrimitive, weights), GLTF_WEIGHTS},
};

static const Attribute morphs[] = {
    {"POSITION", offsetof(ScenePrimitive, morph_positions), GLTF_POSITIONS},
    {"NORMAL", offsetof(ScenePrimitive, morph_normals), GLTF_VEC3S},
    {"TANGENT", offsetof(ScenePrimitive, morph_tangents), GLTF_VEC3S},
};

bool gltf_attribute_known(const char *name) {
    bool known = false;
    for (size_t i = 0; i < ORR_COUNT(attributes); i++) {
        known |= strcmp(attributes[i].name, name) == 0;
    }
    return known;
}

static OrrBlob **list_of(ScenePrimitive *primitive, const Attribute *attribute) {
    return (OrrBlob **)((char *)primitive + attribute->offset);
}

static void read_mesh(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    gltf_add(reader, values, SCENE_MODEL, &values->model);
    values->model.weights = gltf_read_weights(reader, json);
}

static void write_mesh(GltfWriter *writer, const GltfObject *object) {
    const SceneModel *model = gltf_get(writer, object, SCENE_MODEL);
    bool fit = gltf_excused(&writer->rules, object->entity) ||
               gltf_weights_fit(&writer->rules, object->entity, model->weights);
    gltf_put_weights(writer, object->json, fit ? model->weights : NULL);
}

const GltfCodec gltf_mesh_codec = {NULL, GLTF_MESH, read_mesh, write_mesh};

/// Joins one attribute of every target. A target that lacks it adds zeros.
static OrrBlob *read_morph(GltfReader *reader, const JsonValue *targets, const Attribute *morph,
                           size_t size) {
    OrrBlob *joined = NULL;
    void *data = NULL;
    for (uint32_t i = 0; i < base_json_count(targets); i++) {
        const JsonValue *index = base_json_get(targets->items[i], morph->name);
        const OrrBlob *offsets = gltf_read_accessor(reader, index, morph->format);
        if (!offsets) {
            continue;
        }
        if (orr_blob_size(offsets) != size) {
            gltf_fail(reader, "targets[%u].%s differs in count from POSITION", i, morph->name);
            return NULL;
        }
        if (!joined) {
            joined = gltf_budget_reserve(reader, size * targets->count, &data);
            gltf_reader_hold(reader, joined);
        }
        if (!joined) {
            return NULL;
        }
        memcpy((char *)data + i * size, orr_blob_data(offsets), size);
    }
    return joined;
}

static void read_geometry(GltfReader *reader, const JsonValue *json, ScenePrimitive *primitive) {
    const JsonValue *accessors = gltf_read_member(reader, json, "attributes", JSON_OBJECT);
    const JsonValue *position =
        gltf_read_object(reader, base_json_get(accessors, "POSITION"), GLTF_ACCESSOR);
    if (!base_json_get(position, "bufferView")) {
        gltf_check_decodable(reader, json);
    }
    if (!position) {
        gltf_warn(reader, "it has no POSITION, so nothing is drawn");
        return;
    }
    const JsonValue *packed = base_json_find(json, DRACO);
    GltfDraco draco = {.view = base_json_get(packed, "bufferView")};
    for (size_t i = 0; i < ORR_COUNT(attributes); i++) {
        const Attribute *attribute = &attributes[i];
        const JsonValue *accessor = base_json_get(accessors, attribute->name);
        uint32_t id =
            gltf_index(base_json_get(base_json_get(packed, "attributes"), attribute->name));
        *list_of(primitive, attribute) =
            id == GLTF_NONE ? gltf_read_accessor(reader, accessor, attribute->format)
                            : gltf_read_draco(reader, &draco, accessor, id, attribute->format);
    }
    primitive->indices =
        packed ? gltf_read_draco(reader, &draco, NULL, 0, GLTF_INDICES)
               : gltf_read_accessor(reader, base_json_get(json, "indices"), GLTF_INDICES);
    asset_draco_destroy(draco.mesh);

    const JsonValue *targets = gltf_read_member(reader, json, "targets", JSON_ARRAY);
    for (size_t i = 0; i < ORR_COUNT(morphs); i++) {
        *list_of(primitive, &morphs[i]) =
            read_morph(reader, targets, &morphs[i], orr_blob_size(primitive->positions));
    }
}

static void read_primitive(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    ScenePrimitive *primitive = &values->primitive;
    gltf_add(reader, values, SCENE_PRIMITIVE, primitive);
    primitive->material = gltf_read_entity(reader, base_json_get(json, "material"), GLTF_MATERIAL);
    size_t mode = gltf_read_size(reader, json, "mode", SCENE_TRIANGLES);
    if (mode > SCENE_TRIANGLE_FAN) {
        gltf_fail(reader, "mode is %zu, but the modes end at %d", mode, SCENE_TRIANGLE_FAN);
        return;
    }
    primitive->topology = (SceneTopology)mode;
    read_geometry(reader, json, primitive);
    OrrError error;
    if (!gltf_primitive_check(primitive, &error)) {
        gltf_fail(reader, "%s", error.message);
    }
    scene_primitive_measure(primitive);
}

static void clear_geometry(JsonValue *json) {
    base_json_remove(json, "attributes");
    base_json_remove(json, "indices");
    base_json_remove(json, "targets");
    base_json_remove(json, DRACO);
}

void gltf_write_blank_primitive(GltfWriter *writer, JsonValue *json) {
    clear_geometry(json);
    base_json_remove(json, "material");
    uint32_t origin = gltf_add_accessor(writer, (float[3]){0}, 1, GLTF_POSITIONS, true);
    gltf_put_index(writer, json, "attributes/POSITION", origin);
    gltf_put_index(writer, json, "mode", SCENE_POINTS);
}

static bool lists_equal(ScenePrimitive *a, ScenePrimitive *b, const Attribute *lists,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!base_blob_equal(*list_of(a, &lists[i]), *list_of(b, &lists[i]))) {
            return false;
        }
    }
    return true;
}

static void write_morphs(GltfWriter *writer, JsonValue *json, ScenePrimitive *primitive) {
    size_t vertices = scene_primitive_vertex_count(primitive);
    base_json_remove(json, "targets");
    for (size_t t = 0; t < scene_primitive_morph_count(primitive); t++) {
        JsonValue *targets = base_json_ensure(writer->arena, json, "targets", JSON_ARRAY);
        JsonValue *target =
            base_json_push(writer->arena, targets, base_json_new(writer->arena, JSON_OBJECT));
        for (size_t i = 0; i < ORR_COUNT(morphs); i++) {
            const OrrBlob *all = *list_of(primitive, &morphs[i]);
            if (all) {
                const float *offsets = (const float *)orr_blob_data(all) + t * vertices * 3;
                gltf_put_index(
                    writer, target, morphs[i].name,
                    gltf_add_accessor(writer, offsets, vertices, morphs[i].format, true));
            }
        }
    }
}

/// Whether an earlier save put zeros where the primitive has no UVs. See pad_uv_sets.
static bool is_padding(const Attribute *attribute, const OrrBlob *list, const OrrBlob *old) {
    const float *floats = orr_blob_data(old);
    bool is_blank = attribute->format == GLTF_UVS && !list;
    for (size_t i = 0; is_blank && i < orr_blob_size(old) / sizeof *floats; i++) {
        is_blank = floats[i] == 0;
    }
    return is_blank;
}

static void write_geometry(GltfWriter *writer, JsonValue *json, ScenePrimitive *primitive,
                           ScenePrimitive *old) {
    bool unchanged = lists_equal(primitive, old, attributes, ORR_COUNT(attributes)) &&
                     base_blob_equal(primitive->indices, old->indices);
    if (!unchanged && (base_json_find(json, DRACO) ||
                       orr_blob_size(primitive->positions) != orr_blob_size(old->positions))) {
        clear_geometry(json);
        *old = (ScenePrimitive){0};
    }
    for (size_t i = 0; i < ORR_COUNT(attributes); i++) {
        const Attribute *attribute = &attributes[i];
        if (!lists_equal(primitive, old, attribute, 1) &&
            !is_padding(attribute, *list_of(primitive, attribute), *list_of(old, attribute))) {
            gltf_put_index(
                writer, base_json_ensure(writer->arena, json, "attributes", JSON_OBJECT),
                attribute->name,
                gltf_add_blob(writer, *list_of(primitive, attribute), attribute->format, true));
        }
    }
    if (!base_blob_equal(primitive->indices, old->indices)) {
        gltf_put_index(writer, json, "indices",
                       gltf_add_blob(writer, primitive->indices, GLTF_INDICES, true));
    }
    if (!lists_equal(primitive, old, morphs, ORR_COUNT(morphs))) {
        write_morphs(writer, json, primitive);
    }
}

static bool count_uv_sets(void *user, JsonValue *info) {
    int64_t *count = user;
    int64_t own = base_json_integer(base_json_get(info, "texCoord"), 0);
    int64_t moved =
        base_json_integer(base_json_find(info, "extensions/KHR_texture_transform/texCoord"), 0);
    *count = BASE_MAX(*count, BASE_MAX(own, moved) + 1);
    return true;
}

static int64_t uv_sets_wanted(const JsonValue *root, const JsonValue *primitive) {
    uint32_t material = gltf_index(base_json_get(primitive, "material"));
    int64_t count = 0;
    gltf_visit_textures(base_json_at(base_json_get(root, "materials"), material), count_uv_sets,
                        &count);
    return BASE_MIN(count, MOST_UV_SETS);
}

/// glTF wants every set that the material samples, and no gaps. Zeros draw as a missing set does.
static void pad_uv_sets(GltfWriter *writer, JsonValue *json, size_t vertices, int64_t count) {
    for (int set = MOST_UV_SETS - 1; set >= 0; set--) {
        const char *path = base_arena_format(writer->arena, "attributes/TEXCOORD_%d", set);
        if (base_json_find(json, path)) {
            count = BASE_MAX(count, set);
        } else if (set < count) {
            float *zeros = base_alloc(MEMORY_FILES, vertices * sizeof(float[2]));
            gltf_put_index(writer, json, path,
                           gltf_add_accessor(writer, zeros, vertices, GLTF_UVS, true));
            base_free(zeros);
        }
    }
}

static void write_primitive(GltfWriter *writer, const GltfObject *object) {
    ScenePrimitive primitive = *(const ScenePrimitive *)gltf_get(writer, object, SCENE_PRIMITIVE);
    JsonValue *json = object->json;
    ScenePrimitive old = {0};
    read_geometry(&writer->reader, json, &old);
    bool emptied = !primitive.positions && (old.positions || object->source == GLTF_NONE);
    if (emptied || !gltf_primitive_check(&primitive, NULL)) {
        gltf_write_blank_primitive(writer, json);
        return;
    }
    int64_t sets_before = uv_sets_wanted(writer->file->root, json);
    uint32_t attributes_before = base_json_count(base_json_get(json, "attributes"));
    write_geometry(writer, json, &primitive, &old);
    gltf_put_entity(writer, json, "material", GLTF_MATERIAL, primitive.material);
    if (gltf_read_size(&writer->reader, json, "mode", SCENE_TRIANGLES) != primitive.topology) {
        gltf_put_index(writer, json, "mode", primitive.topology);
    }
    int64_t sets = uv_sets_wanted(writer->root, json);
    if (sets > sets_before ||
        base_json_count(base_json_get(json, "attributes")) != attributes_before) {
        pad_uv_sets(writer, json, scene_primitive_vertex_count(&primitive), sets);
    }
}

const GltfCodec gltf_primitive_codec = {NULL, GLTF_PRIMITIVE, read_primitive, write_primitive};
