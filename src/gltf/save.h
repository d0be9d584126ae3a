/// The steps of saving, in order.
#pragma once

#include "base/file.h"
#include "gltf/codec.h"
#include "gltf/plain_node.h"

/// Where the document goes, and what goes with it.
typedef struct GltfOutput {
    const char *path, *folder; ///< Absolute.
    const char *stem;          ///< The document's name, without its extension.
    bool is_binary;
    GltfBytesArray binary;      ///< The pieces of a .glb's chunk, each to be padded to 4 bytes.
    BASE_ARRAY(Buffer) storage; ///< Of repacked buffers.
    GltfTextArray created;      ///< Files to remove if the save fails.
} GltfOutput;

/// Gives every object its index.
bool gltf_save_plan(GltfWriter *writer);
/// Writes every object into `root`, but for the nodes that gltf_save_nodes can stream.
void gltf_save_objects(GltfWriter *writer);
/// Drops the lights, cameras, samplers, accessors and views that have lost their last user.
void gltf_save_prune(GltfWriter *writer);
/// Settles where images and buffers go, and writes those that are files.
bool gltf_save_files(GltfWriter *writer, GltfOutput *output);
/// Appends the items of `nodes`, at least one, a line each. Returns how many bytes that took.
uint64_t gltf_save_nodes(GltfWriter *writer, FileWriter *file);
/// Writes the document itself, and renames it into place.
bool gltf_save_text(GltfWriter *writer, const GltfOutput *output);
/// Removes the buffer files that earlier saves made for the document and that nothing now names.
void gltf_save_sweep(GltfWriter *writer, const GltfOutput *output);

/// The file name for bytes that a save makes: the document's stem, then a hash of the bytes.
const char *gltf_save_name(Arena *arena, const GltfOutput *output, GltfBytes bytes,
                           const char *extension);

// One node.

static inline GltfObject gltf_node_at(const GltfWriter *writer, uint32_t index) {
    return (GltfObject){NULL, writer->entities[GLTF_NODE].items[index], index,
                        writer->sources[GLTF_NODE].items[index]};
}

typedef struct GltfNodeScratch {
    GltfPlainNode source; ///< Its `extensions` end up as those that were written.
    IndexArray children;
} GltfNodeScratch;

/// Appends the node if it was and is plain. `own_id` is zero if its id goes without saying. Safe on
/// any thread, even beside gltf_save_node.
bool gltf_save_plain_node(const GltfWriter *writer, const GltfObject *node, OrrId own_id,
                          GltfNodeScratch *scratch, Buffer *out);
/// Writes any node. Its JSON is made in the writer's arena.
void gltf_save_node(GltfWriter *writer, uint32_t index, JsonWriter *out);
