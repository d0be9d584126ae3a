/// What the parts of the importer share.
#pragma once

#include "base/json.h"
#include "base/map.h"
#include "importer/importer.h"
#include "scene/transform.h"

#include <assimp/scene.h>

/// A node of the model. Assimp spells FBX's pivots as helper nodes above it, which are folded in.
typedef struct ImporterNode {
    const struct aiNode *source;
    struct ImporterNode *parent;
    mat4s world;     ///< At rest, with lengths in the file's unit.
    bool moves;      ///< A clip or a skin uses it, or a node above it.
    bool is_merged;  ///< Its meshes are in the combined one.
    bool is_dropped; ///< That left it with no purpose.
    uint32_t index;
    JsonValue *json;
} ImporterNode;

typedef struct Importer {
    const ImporterRequest *request;
    const struct aiScene *scene;
    bool is_from_blender; ///< Which has its own way to squeeze materials into these formats.
    mat4s root_matrix;    ///< Turns the top nodes to glTF's axes.
    float length_scale;   ///< Applies to every vertex and translation.
    BASE_ARRAY(ImporterNode *) nodes; ///< Parents first.
    Map nodes_by_name;
    bool needs_common_root;
    Map meshes, materials; ///< The indices of those that have been written.

    Arena *arena;
    JsonValue *root;
    Buffer binary;
    Buffer embedded; ///< Image files, which follow the binary.
    Map embedded_offsets;
    OrrError *error;
} Importer;

/// A mesh, and the node that places it in a combined one.
typedef struct ImporterPart {
    const struct aiMesh *mesh;
    const ImporterNode *placer; ///< NULL leaves it in its own space.
    uint32_t morph_count;       ///< See importer_morph_count.
} ImporterPart;

/// A node's joints, which all its meshes share.
typedef struct ImporterSkin {
    const ImporterNode *owner;
    BASE_ARRAY(const ImporterNode *) joints;
    BASE_ARRAY(mat4s) inverse_binds;
} ImporterSkin;

// read.c

const struct aiScene *importer_read(const ImporterRequest *request, OrrError *error);

// shapes.c

/// Copies an FBX file, with normals added to each blend shape that has none.
void importer_repair_shapes(const char *bytes, size_t size, Buffer *repaired);

// document.c

typedef enum ImporterUse { IMPORTER_DATA, IMPORTER_VERTICES, IMPORTER_INDICES } ImporterUse;

typedef struct ImporterAccessor {
    const void *data;
    size_t count, stride;  ///< A stride of zero is that of packed elements.
    uint32_t width;        ///< Numbers in an element.
    uint32_t integer_size; ///< 2 or 4, or zero for floats.
    ImporterUse use;
    bool needs_bounds;
} ImporterAccessor;

/// Returns its index, as JSON.
JsonValue *importer_add_accessor(Importer *importer, ImporterAccessor accessor);
/// Appends an object to an array at a path of keys, making that if need be.
JsonValue *importer_add(Importer *importer, JsonValue *owner, const char *path);
void importer_set_integer(Importer *importer, JsonValue *object, const char *key, size_t value);
void importer_set_text(Importer *importer, JsonValue *object, const char *key, const char *text);
void importer_set_floats(Importer *importer, JsonValue *object, const char *key,
                         const float *values, size_t count);
void importer_warn(Importer *importer, const char *text);
uint64_t importer_name_key(const char *name, size_t length);

// nodes.c

mat4s importer_matrix(const struct aiMatrix4x4 *matrix);
bool importer_is_helper(const struct aiNode *node);
/// Takes a helper's name too. Returns NULL if there is no such node.
ImporterNode *importer_find_node(const Importer *importer, const char *name);
/// Takes the product of a node's helpers and itself to what glTF has for it.
SceneTransform importer_node_transform(const Importer *importer, const ImporterNode *node,
                                       mat4s local);
void importer_gather_nodes(Importer *importer);
bool importer_write_nodes(Importer *importer);

// mesh.c

/// Adds one primitive, of parts that have the same material and topology. `skin` may be NULL.
bool importer_write_primitive(Importer *importer, JsonValue *mesh, const ImporterPart *parts,
                              size_t count, ImporterSkin *skin);
/// Those of all the node's meshes, which glTF wants to be the same.
uint32_t importer_morph_count(const Importer *importer, const ImporterNode *node);

// targets.c

/// The node whose weights a channel animates, or NULL.
const ImporterNode *importer_find_morphed(const Importer *importer,
                                          const struct aiMeshMorphAnim *channel);
/// Changes Assimp's scene, once the nodes are gathered.
void importer_sort_targets(Importer *importer);

// skin.c

typedef struct ImporterWeights {
    float weights[4];
    uint16_t joints[4];
} ImporterWeights;

/// The four strongest joints of each vertex, which join the skin. For base_free.
ImporterWeights *importer_weigh(Importer *importer, ImporterSkin *skin, const struct aiMesh *mesh);
/// Gives it to its owner, and frees it.
void importer_write_skin(Importer *importer, ImporterSkin *skin);

// material.c

/// Writes the mesh's material, unless that has been done, and returns its index.
uint32_t importer_material(Importer *importer, const struct aiMesh *mesh);

// animation.c

void importer_write_clips(Importer *importer);
