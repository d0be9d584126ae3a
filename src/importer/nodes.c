/// The hierarchy, and which meshes each node draws.
#include "base/math.h"
#include "importer/state.h"

#define HELPER_MARK "_$AssimpFbx$_"

typedef BASE_ARRAY(ImporterPart) PartArray;

mat4s importer_matrix(const struct aiMatrix4x4 *matrix) {
    mat4s rows;
    memcpy(&rows, matrix, sizeof rows);
    return glms_mat4_transpose(rows);
}

bool importer_is_helper(const struct aiNode *node) {
    return strstr(node->mName.data, HELPER_MARK);
}

ImporterNode *importer_find_node(const Importer *importer, const char *name) {
    const char *mark = strstr(name, HELPER_MARK);
    uint64_t key = importer_name_key(name, mark ? (size_t)(mark - name) : strlen(name));
    const uint64_t *place = base_map_find(&importer->nodes_by_name, key);
    return place ? importer->nodes.items[*place] : NULL;
}

static mat4s rest_matrix(const struct aiNode *source) {
    mat4s matrix = importer_matrix(&source->mTransformation);
    for (source = source->mParent; importer_is_helper(source); source = source->mParent) {
        matrix = glms_mat4_mul(importer_matrix(&source->mTransformation), matrix);
    }
    return matrix;
}

SceneTransform importer_node_transform(const Importer *importer, const ImporterNode *node,
                                       mat4s local) {
    SceneTransform transform = scene_transform_from_matrix(
        node->parent ? local : glms_mat4_mul(importer->root_matrix, local));
    for (int i = 0; i < 3; i++) {
        transform.translation[i] *= importer->length_scale;
        // Rounding errors from composing the matrix would show in the inspector.
        transform.scale[i] = fabsf(transform.scale[i] - 1) < 1e-5f ? 1 : transform.scale[i];
        transform.rotation[i] = fabsf(transform.rotation[i]) < 3e-7f ? 0 : transform.rotation[i];
    }
    return transform;
}

static ImporterNode *add_node(Importer *importer, const struct aiNode *source,
                              ImporterNode *parent) {
    ImporterNode *node = BASE_ARENA_NEW(importer->arena, ImporterNode, 1);
    *node = (ImporterNode){
        source, parent,
        glms_mat4_mul(parent ? parent->world : importer->root_matrix, rest_matrix(source))};
    base_map_put(&importer->nodes_by_name,
                 importer_name_key(source->mName.data, strlen(source->mName.data)),
                 importer->nodes.count);
    base_array_push(&importer->nodes, node);
    return node;
}

static void note_moving(Importer *importer, const struct aiString *name) {
    ImporterNode *node = importer_find_node(importer, name->data);
    if (node) {
        node->moves = true;
    }
}

static void find_moving_nodes(Importer *importer) {
    const struct aiScene *scene = importer->scene;
    for (uint32_t i = 0; i < scene->mNumAnimations; i++) {
        for (uint32_t j = 0; j < scene->mAnimations[i]->mNumChannels; j++) {
            note_moving(importer, &scene->mAnimations[i]->mChannels[j]->mNodeName);
        }
    }
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        for (uint32_t j = 0; j < scene->mMeshes[i]->mNumBones; j++) {
            note_moving(importer, &scene->mMeshes[i]->mBones[j]->mName);
        }
    }
    BASE_EACH (node, &importer->nodes) {
        (*node)->moves |= (*node)->parent && (*node)->parent->moves;
    }
}

void importer_gather_nodes(Importer *importer) {
    typedef struct Visit {
        const struct aiNode *source;
        ImporterNode *parent;
    } Visit;
    BASE_ARRAY(Visit) stack = {0};
    const struct aiNode *root = importer->scene->mRootNode;
    base_array_push(&stack, (Visit){root});
    while (stack.count) {
        Visit visit = base_array_pop(&stack);
        const struct aiNode *source = visit.source;
        bool is_real = source != root && !importer_is_helper(source) &&
                       (importer->request->is_fbx || source->mNumMeshes || source->mNumChildren);
        ImporterNode *parent = is_real ? add_node(importer, source, visit.parent) : visit.parent;
        for (uint32_t i = source->mNumChildren; i-- > 0;) {
            base_array_push(&stack, (Visit){source->mChildren[i], parent});
        }
    }
    base_array_free(&stack);
    find_moving_nodes(importer);
}

static const struct aiMesh *mesh_of(const Importer *importer, const ImporterNode *node, size_t i) {
    return importer->scene->mMeshes[node->source->mMeshes[i]];
}

static bool is_skinned(const Importer *importer, const ImporterNode *node) {
    for (uint32_t i = 0; i < node->source->mNumMeshes; i++) {
        if (mesh_of(importer, node, i)->mNumBones) {
            return true;
        }
    }
    return false;
}

/// Whether it stands for something in the game: see import/components.c.
static bool has_components(const struct aiNode *source) {
    bool has_any = strstr(source->mName.data, "-col");
    for (uint32_t i = 0; source->mMetaData && i < source->mMetaData->mNumProperties; i++) {
        has_any |= strchr(source->mMetaData->mKeys[i].data, '.') != NULL;
    }
    return has_any;
}

/// Takes the meshes that never move or deform, and drops the nodes that only held them.
static void take_still_meshes(Importer *importer, PartArray *parts) {
    BASE_EACH (item, &importer->nodes) {
        ImporterNode *node = *item;
        const struct aiNode *source = node->source;
        bool is_scenery = !node->moves && !has_components(source);
        node->is_merged = is_scenery && source->mNumMeshes && !is_skinned(importer, node) &&
                          !importer_morph_count(importer, node);
        node->is_dropped =
            node->is_merged || (is_scenery && !source->mNumMeshes && source->mNumChildren);
        for (uint32_t i = 0; node->is_merged && i < node->source->mNumMeshes; i++) {
            base_array_push(parts, (ImporterPart){mesh_of(importer, node, i), node});
        }
    }
    for (size_t i = importer->nodes.count; i-- > 0;) {
        const ImporterNode *node = importer->nodes.items[i];
        if (node->parent && !node->is_dropped) {
            node->parent->is_dropped = false;
        }
    }
}

static uint64_t kind_of(const ImporterPart *part) {
    return (uint64_t)part->mesh->mMaterialIndex << 32 | part->mesh->mFaces[0].mNumIndices;
}

static JsonValue *add_mesh(Importer *importer, JsonValue *node, const char *name) {
    importer_set_integer(importer, node, "mesh",
                         base_json_count(base_json_get(importer->root, "meshes")));
    JsonValue *mesh = importer_add(importer, importer->root, "meshes");
    importer_set_text(importer, mesh, "name", name);
    return mesh;
}

/// Makes one primitive of all the parts of each kind.
static bool write_combined(Importer *importer, JsonValue *node, PartArray *parts) {
    JsonValue *mesh = add_mesh(importer, node, "Combined");
    PartArray alike = {0};
    bool done = true;
    while (done && parts->count) {
        uint64_t kind = kind_of(parts->items);
        size_t left = alike.count = 0;
        BASE_EACH (part, parts) {
            if (kind_of(part) == kind) {
                base_array_push(&alike, *part);
            } else {
                parts->items[left++] = *part;
            }
        }
        parts->count = left;
        done = importer_write_primitive(importer, mesh, alike.items, alike.count, NULL);
    }
    base_array_free(&alike);
    return done;
}

static bool write_own_mesh(Importer *importer, const ImporterNode *node) {
    const struct aiNode *source = node->source;
    bool has_skin = is_skinned(importer, node);
    uint64_t key =
        importer_name_key((const char *)source->mMeshes, source->mNumMeshes * sizeof(unsigned));
    const uint64_t *shared = has_skin ? NULL : base_map_find(&importer->meshes, key);
    if (shared) {
        importer_set_integer(importer, node->json, "mesh", *shared);
        return true;
    }
    base_map_put(&importer->meshes, key, base_json_count(base_json_get(importer->root, "meshes")));
    const char *name = mesh_of(importer, node, 0)->mName.data;
    JsonValue *mesh = add_mesh(importer, node->json, name[0] ? name : source->mName.data);
    ImporterSkin skin = {node};
    for (uint32_t i = 0; i < source->mNumMeshes; i++) {
        ImporterPart part = {mesh_of(importer, node, i),
                             .morph_count = importer_morph_count(importer, node)};
        if (!importer_write_primitive(importer, mesh, &part, 1, has_skin ? &skin : NULL)) {
            return false;
        }
    }
    if (has_skin) {
        importer_write_skin(importer, &skin);
    }
    return true;
}

static JsonValue *property_value(Arena *arena, const struct aiMetadataEntry *entry) {
    if (entry->mType == AI_BOOL) {
        return base_json_new_bool(arena, *(const bool *)entry->mData);
    }
    if (entry->mType == AI_INT32) {
        return base_json_new_integer(arena, *(const int32_t *)entry->mData);
    }
    if (entry->mType == AI_AISTRING) {
        return base_json_new_string(arena, ((const struct aiString *)entry->mData)->data);
    }
    if (entry->mType == AI_AIVECTOR3D) {
        return base_json_new_floats(arena, entry->mData, 3);
    }
    return entry->mType == AI_FLOAT ? base_json_new_float(arena, *(const float *)entry->mData)
                                    : NULL;
}

/// Assimp mixes a node's custom properties with FBX's own, none of which has a dot in its name.
static void write_properties(Importer *importer, const ImporterNode *node) {
    Arena *arena = importer->arena;
    const struct aiMetadata *properties = node->source->mMetaData;
    for (uint32_t i = 0; properties && i < properties->mNumProperties; i++) {
        const char *key = properties->mKeys[i].data;
        JsonValue *value = strchr(key, '.') ? property_value(arena, &properties->mValues[i]) : NULL;
        if (value) {
            base_json_set(arena, base_json_ensure(arena, node->json, "extras", JSON_OBJECT), key,
                          value);
        }
    }
}

static void write_transform(Importer *importer, const ImporterNode *node) {
    SceneTransform own = importer_node_transform(importer, node, rest_matrix(node->source));
    if (!glm_vec3_eq(own.translation, 0)) {
        importer_set_floats(importer, node->json, "translation", own.translation, 3);
    }
    if (!glm_vec3_eq(own.rotation, 0)) {
        importer_set_floats(importer, node->json, "rotation", own.rotation, 4);
    }
    if (!glm_vec3_eq(own.scale, 1)) {
        importer_set_floats(importer, node->json, "scale", own.scale, 3);
    }
}

/// Adds it to the children of `parent`, or with NULL to `tops`.
static JsonValue *write_node(Importer *importer, const char *name, JsonValue *parent,
                             JsonValue *tops) {
    Arena *arena = importer->arena;
    uint32_t index = base_json_count(base_json_get(importer->root, "nodes"));
    base_json_push(arena, parent ? base_json_ensure(arena, parent, "children", JSON_ARRAY) : tops,
                   base_json_new_integer(arena, index));
    JsonValue *json = importer_add(importer, importer->root, "nodes");
    importer_set_text(importer, json, "name", name);
    return json;
}

static void write_scene(Importer *importer, JsonValue *tops) {
    Arena *arena = importer->arena;
    if (importer->needs_common_root) {
        JsonValue *children = tops;
        tops = base_json_new(arena, JSON_ARRAY);
        base_json_set(arena, write_node(importer, "Root", NULL, tops), "children", children);
    }
    importer_set_integer(importer, importer->root, "scene", 0);
    JsonValue *scene = importer_add(importer, importer->root, "scenes");
    if (tops->count) {
        base_json_set(arena, scene, "nodes", tops);
    }
}

bool importer_write_nodes(Importer *importer) {
    PartArray parts = {0};
    if (importer->request->combine_meshes) {
        take_still_meshes(importer, &parts);
    }
    JsonValue *tops = base_json_new(importer->arena, JSON_ARRAY);
    uint32_t count = 0;
    BASE_EACH (item, &importer->nodes) {
        ImporterNode *node = *item;
        if (!node->is_dropped) {
            node->index = count++;
            node->json = write_node(importer, node->source->mName.data,
                                    node->parent ? node->parent->json : NULL, tops);
            write_transform(importer, node);
            write_properties(importer, node);
        }
    }
    bool done = !parts.count ||
                write_combined(importer, write_node(importer, "Combined", NULL, tops), &parts);
    BASE_EACH (node, &importer->nodes) {
        if (done && (*node)->source->mNumMeshes && !(*node)->is_merged) {
            done = write_own_mesh(importer, *node);
        }
    }
    write_scene(importer, tops);
    base_array_free(&parts);
    return done;
}
