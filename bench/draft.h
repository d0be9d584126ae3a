/// Writes a .glb as another tool would, so that opening it owes nothing to our saver.
#pragma once

#include "base/buffer.h"

/// Each buffer holds the items of one array, with a comma after each. Start with it zeroed.
typedef struct BenchDraft {
    Buffer roots, nodes, meshes, materials, textures, images, accessors, views;
    const char *more; ///< Other members of the document, each after a comma, or NULL.
    Buffer binary;
    size_t view_count, accessor_count, mesh_count;
} BenchDraft;

/// `target` is glTF's, or zero. Returns the index.
size_t bench_draft_view(BenchDraft *draft, const void *data, size_t size, int target);
/// Adds a mesh with data of its own: a box one unit wide that stands on the ground.
void bench_draft_box(BenchDraft *draft, float height, size_t material, bool has_uvs);
/// Writes the file and frees the draft.
void bench_draft_finish(BenchDraft *draft, const char *path);

/// Where to keep a generated file: "NAME-COUNT.glb" in the build folder.
void bench_draft_path(char *path, size_t size, const char *name, size_t count);
