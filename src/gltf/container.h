/// The two forms of a file: JSON alone, or the chunks of a .glb.
#pragma once

#include "gltf/file.h"

typedef struct GltfChunks {
    bool is_binary;
    GltfBytes json, binary; ///< They point into the contents.
} GltfChunks;

/// Tells the form by the contents. Chunks of other types go to `others`, with their headers.
bool gltf_split_chunks(const Buffer *contents, GltfChunks *chunks, Buffer *others, OrrError *error);
/// Fails for the few lines of text that Git LFS leaves in place of a file it hasn't fetched.
bool gltf_check_fetched(const Buffer *contents, OrrError *error);
/// Writes a member of the document on a line of its own, and each of its objects on another.
void gltf_write_member(JsonWriter *writer, const JsonValue *member);
/// These say which extensions the nodes use, so they come after them.
extern const char *const gltf_closing_keys[3];
bool gltf_is_closing_key(const char *key);
/// Fails if the document needs a newer glTF, or any of Orrery's extensions is from a newer Orrery.
bool gltf_check_versions(const JsonValue *root, OrrError *error);
/// Fails if a save to `path` would replace such a document. It reads whatever is there.
bool gltf_check_replaceable(const char *path, OrrError *error);
