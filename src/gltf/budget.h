/// Keeps what opening a file decodes in proportion to the bytes that it reads. One accessor's
/// count is backed by its view, but a thousand accessors may share that view.
#pragma once

#include "gltf/reader.h"

/// A zeroed one is ready to use. Free `files` afterwards.
struct GltfBudget {
    size_t stored, spent;
    Map files; ///< The contents that have been counted.
};

/// Counts a file that has been read. One that was read before is spent instead.
void gltf_budget_add_file(GltfReader *reader, const Buffer *contents);
/// Fails the reader if that many more bytes are past the limit. A save has none.
bool gltf_budget_spend(GltfReader *reader, size_t size);
/// Spends, and then is as base_blob_reserve. A lack of memory fails the reader too.
OrrBlob *gltf_budget_reserve(GltfReader *reader, size_t size, void **data);
