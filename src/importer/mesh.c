/// Assimp gives every corner of every face a vertex. Here the equal ones become one.
#include "base/hash.h"
#include "base/math.h"
#include "base/srgb.h"
#include "importer/state.h"

#include <stddef.h>

typedef struct Vertex {
    vec3s position, normal;
    float uvs[2][2];
    float color[4];
    ImporterWeights skin;
} Vertex;

/// How far a morph target moves a vertex.
typedef struct Offset {
    vec3s position, normal;
} Offset;

typedef struct Primitive {
    Importer *importer;
    uint32_t corners; ///< Of a face.
    uint32_t morph_count;
    bool has_normals, has_uvs[2], has_colors, is_skinned;
    BASE_ARRAY(Vertex) vertices;
    BASE_ARRAY(Offset) offsets; ///< Each vertex's, for every target.
    Map known;                  ///< From a vertex's hash to its index.
    IndexArray indices;
} Primitive;

static vec3s vector_of(struct aiVector3D vector) {
    return (vec3s){{vector.x, vector.y, vector.z}};
}

static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

static vec3s unit_or_up(vec3s vector) {
    float length = hypotf(hypotf(vector.x, vector.y), vector.z);
    return isnormal(length) ? glms_vec3_divs(vector, length) : GLMS_YUP;
}

static float linear_of(float srgb) {
    return base_srgb_decode(BASE_CLAMP(finite_or_zero(srgb), 0, 1));
}

static Vertex read_vertex(const struct aiMesh *mesh, uint32_t index) {
    Vertex vertex = {.position = vector_of(mesh->mVertices[index]), .color = {1, 1, 1, 1}};
    vertex.normal = mesh->mNormals ? vector_of(mesh->mNormals[index]) : GLMS_YUP;
    for (int set = 0; set < 2 && mesh->mTextureCoords[set]; set++) {
        vertex.uvs[set][0] = finite_or_zero(mesh->mTextureCoords[set][index].x);
        vertex.uvs[set][1] = 1 - finite_or_zero(mesh->mTextureCoords[set][index].y);
    }
    if (mesh->mColors[0]) {
        struct aiColor4D color = mesh->mColors[0][index];
        vertex.color[0] = linear_of(color.r);
        vertex.color[1] = linear_of(color.g);
        vertex.color[2] = linear_of(color.b);
        vertex.color[3] = BASE_CLAMP(finite_or_zero(color.a), 0, 1);
    }
    return vertex;
}

static Offset read_offset(const Primitive *primitive, const struct aiMesh *mesh, uint32_t target,
                          uint32_t index) {
    const struct aiAnimMesh *shape =
        target < mesh->mNumAnimMeshes ? mesh->mAnimMeshes[target] : NULL;
    Offset offset = {0};
    if (!shape || !shape->mVertices || index >= shape->mNumVertices) {
        return offset;
    }
    vec3s moved =
        glms_vec3_sub(vector_of(shape->mVertices[index]), vector_of(mesh->mVertices[index]));
    if (glms_vec3_isvalid(moved)) {
        offset.position = glms_vec3_scale(moved, primitive->importer->length_scale);
    }
    if (shape->mNormals && mesh->mNormals) {
        offset.normal = glms_vec3_sub(unit_or_up(vector_of(shape->mNormals[index])),
                                      unit_or_up(vector_of(mesh->mNormals[index])));
    }
    return offset;
}

static uint32_t add_vertex(Primitive *primitive, const Vertex *vertex, const struct aiMesh *mesh,
                           uint32_t index) {
    uint64_t hash = base_hash(vertex, sizeof *vertex, 0);
    for (uint32_t target = 0; target < primitive->morph_count; target++) {
        Offset offset = read_offset(primitive, mesh, target, index);
        hash = base_hash(&offset, sizeof offset, hash);
        base_array_push(&primitive->offsets, offset);
    }
    const uint64_t *known = base_map_find(&primitive->known, hash | 1);
    if (known) {
        primitive->offsets.count -= primitive->morph_count;
        return (uint32_t)*known;
    }
    base_map_put(&primitive->known, hash | 1, primitive->vertices.count);
    base_array_push(&primitive->vertices, *vertex);
    return (uint32_t)primitive->vertices.count - 1;
}

static bool add_part(Primitive *primitive, const ImporterPart *part,
                     const ImporterWeights *weights) {
    const struct aiMesh *mesh = part->mesh;
    mat4s placement = part->placer ? part->placer->world : GLMS_MAT4_IDENTITY;
    mat3s turn = glms_mat3_transpose(glms_mat3_inv(glms_mat4_pick3(placement)));
    bool is_mirrored = glms_mat4_det(placement) < 0;
    uint32_t corners = primitive->corners;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (uint32_t corner = 0; face->mNumIndices == corners && corner < corners; corner++) {
            uint32_t index = face->mIndices[is_mirrored ? corners - 1 - corner : corner];
            if (index >= mesh->mNumVertices) {
                return orr_fail(primitive->importer->error,
                                "a face uses a vertex that isn't there");
            }
            Vertex vertex = read_vertex(mesh, index);
            vertex.position = glms_vec3_scale(glms_mat4_mulv3(placement, vertex.position, 1),
                                              primitive->importer->length_scale);
            vertex.normal = unit_or_up(glms_mat3_mulv(turn, vertex.normal));
            vertex.skin = weights ? weights[index] : vertex.skin;
            if (!glms_vec3_isvalid(vertex.position)) {
                return orr_fail(primitive->importer->error, "a position is not a finite number");
            }
            uint32_t added = add_vertex(primitive, &vertex, mesh, index);
            base_array_push(&primitive->indices, added);
        }
    }
    return true;
}

static void write_attributes(const Primitive *primitive, JsonValue *json) {
    Importer *importer = primitive->importer;
    const struct {
        const char *name;
        bool is_present;
        size_t offset;
        uint32_t width, integer_size;
    } attributes[] = {
        {"POSITION", true, offsetof(Vertex, position), 3},
        {"NORMAL", primitive->has_normals, offsetof(Vertex, normal), 3},
        {"TEXCOORD_0", primitive->has_uvs[0], offsetof(Vertex, uvs[0]), 2},
        {"TEXCOORD_1", primitive->has_uvs[1], offsetof(Vertex, uvs[1]), 2},
        {"COLOR_0", primitive->has_colors, offsetof(Vertex, color), 4},
        {"JOINTS_0", primitive->is_skinned, offsetof(Vertex, skin.joints), 4, 2},
        {"WEIGHTS_0", primitive->is_skinned, offsetof(Vertex, skin.weights), 4},
    };
    JsonValue *list = base_json_ensure(importer->arena, json, "attributes", JSON_OBJECT);
    for (size_t i = 0; i < ORR_COUNT(attributes); i++) {
        if (attributes[i].is_present) {
            ImporterAccessor accessor = {
                .data = (const char *)primitive->vertices.items + attributes[i].offset,
                .count = primitive->vertices.count,
                .stride = sizeof(Vertex),
                .width = attributes[i].width,
                .integer_size = attributes[i].integer_size,
                .use = IMPORTER_VERTICES,
                .needs_bounds = i == 0,
            };
            base_json_set(importer->arena, list, attributes[i].name,
                          importer_add_accessor(importer, accessor));
        }
    }
}

static void write_targets(const Primitive *primitive, JsonValue *json) {
    Importer *importer = primitive->importer;
    for (uint32_t i = 0; i < primitive->morph_count; i++) {
        JsonValue *target = importer_add(importer, json, "targets");
        ImporterAccessor accessor = {&primitive->offsets.items[i].position,
                                     primitive->vertices.count,
                                     primitive->morph_count * sizeof(Offset),
                                     3,
                                     .use = IMPORTER_VERTICES,
                                     .needs_bounds = true};
        base_json_set(importer->arena, target, "POSITION",
                      importer_add_accessor(importer, accessor));
        if (primitive->has_normals) {
            accessor.data = &primitive->offsets.items[i].normal;
            base_json_set(importer->arena, target, "NORMAL",
                          importer_add_accessor(importer, accessor));
        }
    }
}

/// Assimp calls each "channel.shape", and the two are nearly always the same.
static void name_targets(Importer *importer, JsonValue *json, const struct aiMesh *mesh) {
    Arena *arena = importer->arena;
    JsonValue *names = base_json_ensure(arena, json, "extras/targetNames", JSON_ARRAY);
    for (uint32_t i = names->count; i < mesh->mNumAnimMeshes; i++) {
        const char *name = mesh->mAnimMeshes[i]->mName.data;
        size_t half = strlen(name) / 2;
        bool is_doubled = name[half] == '.' && strncmp(name, name + half + 1, half) == 0;
        base_json_push(arena, names,
                       base_json_new_string(arena, is_doubled ? name + half + 1 : name));
    }
}

static void write_primitive(const Primitive *primitive, JsonValue *json) {
    Importer *importer = primitive->importer;
    write_attributes(primitive, json);
    write_targets(primitive, json);
    // Being little-endian, the first half of a small index is all of it.
    ImporterAccessor indices = {primitive->indices.items,
                                primitive->indices.count,
                                sizeof(uint32_t),
                                1,
                                primitive->vertices.count < UINT16_MAX ? 2 : 4,
                                IMPORTER_INDICES};
    base_json_set(importer->arena, json, "indices", importer_add_accessor(importer, indices));
    if (primitive->corners < 3) {
        importer_set_integer(importer, json, "mode",
                             primitive->corners == 1 ? SCENE_POINTS : SCENE_LINES);
    }
}

bool importer_write_primitive(Importer *importer, JsonValue *mesh, const ImporterPart *parts,
                              size_t count, ImporterSkin *skin) {
    Primitive primitive = {importer, parts->mesh->mFaces[0].mNumIndices, parts->morph_count,
                           .is_skinned = skin};
    bool done = true;
    for (const ImporterPart *part = parts; done && part < parts + count; part++) {
        primitive.has_normals |= part->mesh->mNormals != NULL;
        primitive.has_uvs[0] |= part->mesh->mTextureCoords[0] != NULL;
        primitive.has_uvs[1] |= part->mesh->mTextureCoords[1] != NULL;
        primitive.has_colors |= part->mesh->mColors[0] != NULL;
        ImporterWeights *weights = skin ? importer_weigh(importer, skin, part->mesh) : NULL;
        done = add_part(&primitive, part, weights) ||
               base_error_prefix(importer->error, "mesh \"%s\"", part->mesh->mName.data);
        base_free(weights);
    }
    if (done) {
        JsonValue *json = importer_add(importer, mesh, "primitives");
        uint32_t material = importer_material(importer, parts->mesh);
        importer_set_integer(importer, json, "material", material);
        // glTF wants the coordinates that a material's maps use, even if they are all zero.
        const JsonValue *maps = base_json_get(
            base_json_at(base_json_get(importer->root, "materials"), material), "maps");
        for (uint32_t i = 0; i < base_json_count(maps); i++) {
            primitive.has_uvs[0] = true;
            primitive.has_uvs[1] |= base_json_find(maps->items[i], "info/texCoord") != NULL;
        }
        write_primitive(&primitive, json);
    }
    if (primitive.morph_count) {
        name_targets(importer, mesh, parts->mesh);
    }
    base_array_free(&primitive.vertices);
    base_array_free(&primitive.offsets);
    base_array_free(&primitive.indices);
    base_map_free(&primitive.known);
    return done;
}

uint32_t importer_morph_count(const Importer *importer, const ImporterNode *node) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->source->mNumMeshes; i++) {
        count = BASE_MAX(count, importer->scene->mMeshes[node->source->mMeshes[i]]->mNumAnimMeshes);
    }
    return count;
}
