/// Skins. Which node stands for which joint is settled in save_plan.c.
#include "base/blob.h"
#include "gltf/codec.h"

static void read_skin(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    SceneSkin *skin = &values->skin;
    gltf_add(reader, values, SCENE_SKIN, skin);
    const JsonValue *indices = gltf_read_member(reader, json, "joints", JSON_ARRAY);
    size_t count = base_json_count(indices);
    void *joints;
    skin->joints = gltf_reader_hold(reader, base_blob_reserve(count * sizeof(OrrEntity), &joints));
    for (size_t i = 0; joints && i < count; i++) {
        ((OrrEntity *)joints)[i] = gltf_read_entity(reader, indices->items[i], GLTF_NODE);
    }
    skin->skeleton = gltf_read_entity(reader, base_json_get(json, "skeleton"), GLTF_NODE);
    skin->inverse_binds =
        gltf_read_accessor(reader, base_json_get(json, "inverseBindMatrices"), GLTF_MATRICES);
    size_t matrices = gltf_format_count(GLTF_MATRICES, skin->inverse_binds);
    if (matrices && matrices < count) {
        gltf_fail(reader, "it has %zu joints, but only %zu inverseBindMatrices", count, matrices);
    }
}

static void write_skin(GltfWriter *writer, const GltfObject *object) {
    const SceneSkin *skin = gltf_get(writer, object, SCENE_SKIN);
    const IndexArray *joints = &writer->joints[object->index];
    bool enough = gltf_format_count(GLTF_MATRICES, skin->inverse_binds) >= joints->count;
    bool rooted =
        gltf_excused(&writer->rules, object->entity) || gltf_skeleton_fits(&writer->rules, skin);
    gltf_put_indices(writer, object->json, "joints", joints);
    gltf_put_accessor(writer, object->json, "inverseBindMatrices",
                      enough ? skin->inverse_binds : NULL, GLTF_MATRICES);
    gltf_put_entity(writer, object->json, "skeleton", GLTF_NODE,
                    rooted ? skin->skeleton : ORR_NO_ENTITY);
}

const GltfCodec gltf_skin_codec = {NULL, GLTF_SKIN, read_skin, write_skin};
