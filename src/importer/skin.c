#include "base/math.h"
#include "importer/state.h"

#include <assimp/version.h>

/// FBX can offset a node's mesh without moving its children. That offset is part of the node
/// here, but a bone was bound without it.
static mat4s geometric_offset(const struct aiNode *source) {
    mat4s offset = GLMS_MAT4_IDENTITY;
    for (source = source->mParent; importer_is_helper(source); source = source->mParent) {
        const char *kind = strrchr(source->mName.data, '$');
        if (strstr(kind, "Geometric") && !strstr(kind, "Inverse")) {
            offset = glms_mat4_mul(importer_matrix(&source->mTransformation), offset);
        }
    }
    return offset;
}

/// Assimp 5.4 binds a mesh as if its world matrix were its parent's local one. This is the factor
/// that puts the mesh's world matrix at rest in that one's place.
static mat4s bind_correction(const Importer *importer, const ImporterNode *owner) {
    if (aiGetVersionMajor() != 5 || aiGetVersionMinor() != 4) {
        return GLMS_MAT4_IDENTITY;
    }
    const struct aiNode *parent = owner->source->mParent;
    while (importer_is_helper(parent) &&
           importer_find_node(importer, parent->mName.data) == owner) {
        parent = parent->mParent;
    }
    mat4s taken = parent->mParent ? importer_matrix(&parent->mTransformation) : GLMS_MAT4_IDENTITY;
    return glms_mat4_mul(glms_mat4_inv(glms_mat4_mul(importer->root_matrix, taken)), owner->world);
}

static uint16_t join(ImporterSkin *skin, const ImporterNode *joint, mat4s inverse_bind) {
    size_t place = 0;
    while (place < skin->joints.count && skin->joints.items[place] != joint) {
        place++;
    }
    if (place == skin->joints.count) {
        base_array_push(&skin->joints, joint);
        base_array_push(&skin->inverse_binds, inverse_bind);
    }
    return (uint16_t)place;
}

/// It takes the place of the weakest, if it is stronger.
static void offer(ImporterWeights *vertex, uint16_t joint, float weight) {
    int weakest = 0;
    for (int i = 0; i < 4; i++) {
        if (vertex->weights[i] > 0 && vertex->joints[i] == joint) {
            vertex->weights[i] += weight;
            return;
        }
        weakest = vertex->weights[i] < vertex->weights[weakest] ? i : weakest;
    }
    if (weight > vertex->weights[weakest]) {
        vertex->weights[weakest] = weight;
        vertex->joints[weakest] = joint;
    }
}

ImporterWeights *importer_weigh(Importer *importer, ImporterSkin *skin, const struct aiMesh *mesh) {
    ImporterWeights *vertices = base_alloc(MEMORY_FILES, mesh->mNumVertices * sizeof *vertices);
    mat4s correction = bind_correction(importer, skin->owner);
    for (uint32_t i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const ImporterNode *node = importer_find_node(importer, bone->mName.data);
        if (!node) {
            continue;
        }
        mat4s offset = glms_mat4_mul(importer_matrix(&bone->mOffsetMatrix), correction);
        mat4s inverse_bind = glms_mat4_mul(glms_mat4_inv(geometric_offset(node->source)), offset);
        uint16_t joint = join(skin, node, inverse_bind);
        for (uint32_t j = 0; j < bone->mNumWeights; j++) {
            struct aiVertexWeight weight = bone->mWeights[j];
            if (weight.mVertexId < mesh->mNumVertices && weight.mWeight > 1e-6f) {
                offer(&vertices[weight.mVertexId], joint, fminf(weight.mWeight, 1e6f));
            }
        }
    }
    for (ImporterWeights *vertex = vertices; vertex < vertices + mesh->mNumVertices; vertex++) {
        float *weights = vertex->weights, sum = weights[0] + weights[1] + weights[2] + weights[3];
        if (sum == 0) { // No bone moves it, so it stays with its node.
            vertex->joints[0] = join(skin, skin->owner, GLMS_MAT4_IDENTITY);
            sum = weights[0] = 1;
        }
        for (int i = 0; i < 4; i++) {
            weights[i] /= sum;
        }
    }
    return vertices;
}

static const ImporterNode *top_of(const ImporterNode *node) {
    while (node->parent) {
        node = node->parent;
    }
    return node;
}

void importer_write_skin(Importer *importer, ImporterSkin *skin) {
    Arena *arena = importer->arena;
    importer_set_integer(importer, skin->owner->json, "skin",
                         base_json_count(base_json_get(importer->root, "skins")));
    JsonValue *json = importer_add(importer, importer->root, "skins");
    importer_set_text(importer, json, "name", skin->owner->source->mName.data);
    JsonValue *joints = base_json_ensure(arena, json, "joints", JSON_ARRAY);
    BASE_EACH (joint, &skin->joints) {
        base_json_push(arena, joints, base_json_new_integer(arena, (*joint)->index));
        importer->needs_common_root |= top_of(*joint) != top_of(skin->joints.items[0]);
    }
    BASE_EACH (matrix, &skin->inverse_binds) {
        for (int i = 0; i < 4; i++) {
            *matrix = glms_vec4_isvalid(matrix->col[i]) ? *matrix : GLMS_MAT4_IDENTITY;
        }
        matrix->col[3] = glms_vec4_scale(matrix->col[3], importer->length_scale);
        matrix->m03 = matrix->m13 = matrix->m23 = 0;
        matrix->m33 = 1;
    }
    ImporterAccessor matrices = {skin->inverse_binds.items, skin->joints.count, .width = 16};
    base_json_set(arena, json, "inverseBindMatrices", importer_add_accessor(importer, matrices));
    base_array_free(&skin->joints);
    base_array_free(&skin->inverse_binds);
}
