/// Three-way merging of scenes, by entity and field: see docs/merging.md.
///
/// It works on the JSON and makes no world, so it needs none of the files that a scene names, and
/// it merges what Orrery doesn't understand as well as what it does.
#pragma once

#include "base/buffer.h"

typedef struct GltfMergeDesc {
    /// Each is a .gltf or a .glb, whatever its name. `base` may be empty. `ours` is replaced.
    const char *base, *ours, *theirs;
    /// Told of each conflict, in one line that names the entity, the field and both values.
    void (*conflict)(void *user, const char *message);
    /// Optional. Looks for a buffer file that one side removed and the other still needs, given
    /// its name with no folder. What it finds is checked against the hash in the name.
    bool (*recover)(void *user, const char *name, Buffer *contents);
    void *user;
} GltfMergeDesc;

/// Conflicts are not failure: they are settled so that the scene opens. On failure `ours` is as
/// it was.
bool gltf_merge(const GltfMergeDesc *desc, OrrError *error);
