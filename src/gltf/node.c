/// Nodes, with their visibility and instancing.
#include "base/math.h"
#include "gltf/codec.h"
#include "gltf/plain_node.h"
#include "scene/transform.h"

#include <string.h>

#define VISIBILITY "extensions/KHR_node_visibility"
#define INSTANCING "extensions/EXT_mesh_gpu_instancing"

static const GltfNumber vectors[] = {
    {"translation", offsetof(SceneTransform, translation), 3, .absent = 0},
    {"scale", offsetof(SceneTransform, scale), 3, .absent = 1},
    {0},
};

static inline bool read_floats(GltfReader *reader, const JsonValue *json, const char *key,
                               float *floats, size_t count) {
    const JsonValue *member = base_json_get(json, key);
    return member && (base_json_floats(member, floats, count) ||
                      gltf_fail(reader, "%s should be %zu finite numbers", key, count));
}

static SceneTransform read_transform(GltfReader *reader, const JsonValue *json) {
    mat4s matrix;
    SceneTransform transform = SCENE_IDENTITY;
    if (read_floats(reader, json, "matrix", (float *)&matrix, 16)) {
        transform = scene_transform_from_matrix(matrix);
    }
    read_floats(reader, json, "translation", transform.translation, 3);
    read_floats(reader, json, "scale", transform.scale, 3);
    if (read_floats(reader, json, "rotation", transform.rotation, 4) &&
        fabsf(gltf_squared_length(transform.rotation) - 1) > 10 * GLTF_UNIT_TOLERANCE) {
        gltf_warn(reader, "rotation is not of unit length");
    }
    return transform;
}

static void write_rotation(GltfWriter *writer, JsonValue *json, const float rotation[4]) {
    float floats[4] = {0, 0, 0, 1};
    base_json_floats(base_json_get(json, "rotation"), floats, 4);
    if (memcmp(floats, rotation, sizeof floats) == 0) {
        return;
    }
    float squared = gltf_squared_length(rotation);
    if (!isnormal(squared)) {
        base_json_remove(json, "rotation");
        return;
    }
    float length = fabsf(squared - 1) > GLTF_UNIT_TOLERANCE ? sqrtf(squared) : 1;
    for (size_t i = 0; i < 4; i++) {
        floats[i] = rotation[i] / length;
    }
    gltf_put(writer, json, "rotation", base_json_new_floats(writer->arena, floats, 4));
}

/// A matrix stays for as long as only its translation changes, so it keeps any shear.
static bool write_into_matrix(GltfWriter *writer, const GltfObject *object,
                              const SceneTransform *transform) {
    JsonValue *matrix = base_json_get(object->json, "matrix");
    if (!matrix || base_map_find(&writer->animated, world_entity_key(object->entity))) {
        return false;
    }
    SceneTransform old = read_transform(&writer->reader, object->json);
    if (memcmp(old.rotation, transform->rotation, sizeof old.rotation) != 0 ||
        memcmp(old.scale, transform->scale, sizeof old.scale) != 0) {
        return false;
    }
    for (size_t i = 0; i < 3; i++) {
        float value = transform->translation[i];
        if (memcmp(&old.translation[i], &value, sizeof value) == 0) {
            continue;
        }
        if (!isfinite(value) || base_json_get(object->json, "translation")) {
            return false;
        }
        matrix->items[12 + i] = base_json_new_float(writer->arena, value);
    }
    return true;
}

static void read_node(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    gltf_add(reader, values, SCENE_TRANSFORM, &values->transform);
    values->transform = read_transform(reader, json);
    SceneMesh mesh = {
        .model = gltf_read_entity(reader, base_json_get(json, "mesh"), GLTF_MESH),
        .skin = gltf_read_entity(reader, base_json_get(json, "skin"), GLTF_SKIN),
        .weights = gltf_read_weights(reader, json),
    };
    if (mesh.model.index || mesh.skin.index || mesh.weights) {
        gltf_add(reader, values, SCENE_MESH, &values->mesh);
        values->mesh = mesh;
    }
}

static void write_mesh(GltfWriter *writer, const GltfObject *object) {
    const SceneMesh *found = gltf_get(writer, object, SCENE_MESH);
    SceneMesh mesh = found ? *found : (SceneMesh){0};
    GltfRules *rules = &writer->rules;
    uint32_t model = gltf_index_of(writer, GLTF_MESH, mesh.model);
    bool lost_model = model == GLTF_NONE && base_json_get(object->json, "mesh");
    bool excused = !lost_model && gltf_excused(rules, object->entity);
    bool has_skin = mesh.skin.index && (excused || gltf_skin_fits(rules, object->entity, &mesh));
    bool has_weights = excused || gltf_weights_fit(rules, mesh.model, mesh.weights);
    model = model == GLTF_NONE ? gltf_write_terrain_mesh(writer, object->entity) : model;
    gltf_put_index(writer, object->json, "mesh", model);
    gltf_put_entity(writer, object->json, "skin", GLTF_SKIN, has_skin ? mesh.skin : ORR_NO_ENTITY);
    gltf_put_weights(writer, object->json, has_weights ? mesh.weights : NULL);
}

void gltf_list_children(const GltfWriter *writer, const GltfObject *node, IndexArray *children) {
    const OrrWorld *world = writer->world;
    children->count = 0;
    // A file has no parts, so what was added below one is listed by the node above them.
    for (OrrEntity child = orr_entity_first_child(world, node->entity); child.index;) {
        if (orr_entity_get(world, child, SCENE_PREFAB_PART)) {
            child = orr_entity_walk(world, child, node->entity);
        } else {
            base_array_push(children, writer->indices[child.index]);
            child = world_walk_past(world, child, node->entity);
        }
    }
    for (const uint64_t *link = base_map_find(&writer->adopted, gltf_first_adopted(node->index));
         link; link = base_map_find(&writer->adopted, gltf_next_adopted((uint32_t)*link))) {
        base_array_push(children, (uint32_t)*link);
    }
}

static void write_node(GltfWriter *writer, const GltfObject *object) {
    write_mesh(writer, object);
    const SceneTransform *transform = gltf_get(writer, object, SCENE_TRANSFORM);
    if (transform && !write_into_matrix(writer, object, transform)) {
        base_json_remove(object->json, "matrix");
        gltf_put_numbers(writer, object->json, vectors, transform);
        write_rotation(writer, object->json, transform->rotation);
    }
    gltf_list_children(writer, object, &writer->scratch);
    gltf_put_indices(writer, object->json, "children", &writer->scratch);
}

const GltfCodec gltf_node_codec = {NULL, GLTF_NODE, read_node, write_node};

static void read_visibility(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    gltf_add(reader, values, SCENE_VISIBILITY, &values->visibility);
    values->visibility.visible = base_json_bool(base_json_get(json, "visible"), true);
}

static void write_visibility(GltfWriter *writer, const GltfObject *object) {
    const SceneVisibility *visibility = gltf_get(writer, object, SCENE_VISIBILITY);
    if (visibility) {
        JsonValue *json = base_json_ensure(writer->arena, object->json, VISIBILITY, JSON_OBJECT);
        gltf_put_bool(writer, json, "visible", visibility->visible, true);
    } else {
        base_json_remove(object->json, VISIBILITY);
    }
}

const GltfCodec gltf_visibility_codec = {"KHR_node_visibility", GLTF_NODE, read_visibility,
                                         write_visibility};

static bool instances_agree(const SceneInstancing *instancing) {
    size_t counts[] = {gltf_format_count(GLTF_VEC3S, instancing->translations),
                       gltf_format_count(GLTF_VEC4S, instancing->rotations),
                       gltf_format_count(GLTF_VEC3S, instancing->scales)};
    size_t most = BASE_MAX(counts[0], BASE_MAX(counts[1], counts[2]));
    bool agree = true;
    for (size_t i = 0; i < ORR_COUNT(counts); i++) {
        agree &= counts[i] == 0 || counts[i] == most;
    }
    return agree;
}

static void read_instancing(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    const JsonValue *lists = gltf_read_member(reader, json, "attributes", JSON_OBJECT);
    gltf_add(reader, values, SCENE_INSTANCING, &values->instancing);
    values->instancing = (SceneInstancing){
        .translations = gltf_read_accessor(reader, base_json_get(lists, "TRANSLATION"), GLTF_VEC3S),
        .rotations = gltf_read_accessor(reader, base_json_get(lists, "ROTATION"), GLTF_VEC4S),
        .scales = gltf_read_accessor(reader, base_json_get(lists, "SCALE"), GLTF_VEC3S),
    };
    if (!instances_agree(&values->instancing)) {
        gltf_fail(reader, "the attributes of EXT_mesh_gpu_instancing differ in count");
    }
}

static void write_instancing(GltfWriter *writer, const GltfObject *object) {
    const SceneInstancing *lists = gltf_get(writer, object, SCENE_INSTANCING);
    JsonValue *json = object->json;
    if (!lists || !instances_agree(lists) || !base_json_get(json, "mesh")) {
        base_json_remove(json, INSTANCING);
        return;
    }
    gltf_put_accessor(writer, json, INSTANCING "/attributes/TRANSLATION", lists->translations,
                      GLTF_VEC3S);
    gltf_put_accessor(writer, json, INSTANCING "/attributes/ROTATION", lists->rotations,
                      GLTF_VEC4S);
    gltf_put_accessor(writer, json, INSTANCING "/attributes/SCALE", lists->scales, GLTF_VEC3S);
}

const GltfCodec gltf_instancing_codec = {"EXT_mesh_gpu_instancing", GLTF_NODE, read_instancing,
                                         write_instancing};
