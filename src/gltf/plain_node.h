/// Nearly every node of a large file is plain: it has only the members below, in any order and
/// with any spacing, and nothing to warn of. Opening and saving read those straight from the text,
/// on every thread. Any other node gets a tree and goes through the codecs, to the same effect.
#pragma once

#include "gltf/file.h"

/// In the order in which the codecs add them.
typedef enum GltfNodeKey {
    GLTF_NODE_NAME,
    GLTF_NODE_MESH,
    GLTF_NODE_TRANSLATION,
    GLTF_NODE_SCALE,
    GLTF_NODE_ROTATION,
    GLTF_NODE_MATRIX,
    GLTF_NODE_CHILDREN,
    GLTF_NODE_EXTRAS,
    GLTF_NODE_EXTENSIONS, ///< An id, and those that no codec knows.
    GLTF_NODE_KEY_COUNT,
} GltfNodeKey;

/// How far the squared length of a rotation may be from one.
#define GLTF_UNIT_TOLERANCE 2e-3f

typedef struct GltfPlainNode {
    uint32_t present; ///< A bit for each key.
    uint32_t key_count;
    GltfNodeKey keys[GLTF_NODE_KEY_COUNT]; ///< In the order written.
    GltfBytes values[GLTF_NODE_KEY_COUNT]; ///< By key, if it is present: the text of its value.

    SceneTransform transform;
    uint32_t mesh; ///< Or GLTF_NONE.
    OrrId id;      ///< Or zero.
    IndexArray children;
    Buffer extras;         ///< As SceneExtras has it.
    Buffer unknown;        ///< As GltfUnknown has it.
    IndexArray extensions; ///< Their names.

    IndexArray allowed; ///< The extensions that have proved plain so far.
} GltfPlainNode;

/// Returns false unless the text is that of a plain node. Indices are not checked. `node` starts
/// zeroed, and serves for any number of calls.
bool gltf_plain_node_scan(GltfPlainNode *node, GltfBytes text);
/// Adds to its `extensions`. Returns false for one that a codec must read.
bool gltf_plain_node_use(GltfPlainNode *node, GltfBytes extension);
void gltf_plain_node_free(GltfPlainNode *node);

static inline bool gltf_plain_node_has(const GltfPlainNode *node, GltfNodeKey key) {
    return node->present >> key & 1;
}

/// With NULL for its data if there is none.
static inline GltfBytes gltf_plain_node_name(const GltfPlainNode *node) {
    const GltfBytes *quoted = &node->values[GLTF_NODE_NAME];
    return gltf_plain_node_has(node, GLTF_NODE_NAME)
               ? (GltfBytes){quoted->data + 1, quoted->size - 2}
               : (GltfBytes){0};
}

static inline float gltf_squared_length(const float rotation[4]) {
    const float *r = rotation;
    return r[0] * r[0] + r[1] * r[1] + r[2] * r[2] + r[3] * r[3];
}

/// The text of one of the file's nodes.
static inline GltfBytes gltf_node_text(const GltfFile *file, size_t index) {
    GltfBytes text;
    text.data = base_json_item_text(&file->nodes, index, &text.size);
    return text;
}

/// A file lists its extensions in the order of their first use. Threads keep that order by noting
/// where in a window each was first used.
typedef struct GltfUse {
    OrrName extension;
    size_t position;
} GltfUse;

typedef BASE_ARRAY(GltfUse) GltfUses;

void gltf_uses_add(GltfUses *uses, const GltfPlainNode *node, size_t position);
/// Adds to the set those that were first used at that position.
void gltf_uses_report(const GltfUses *uses, size_t position, GltfNameSet *set);

/// How many of the file's nodes make a piece of work for one thread.
size_t gltf_nodes_a_window(const GltfFile *file);
