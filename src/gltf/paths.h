/// Fields that hold a file's path from the project's root, kept right as files move. The scene's
/// sidecar has the id that each path meant when it was saved. See docs/projects.md.
#pragma once

#include "gltf/gltf.h"

static inline bool gltf_field_is_path(const OrrField *field) {
    return field->type == ORR_NAME && field->refers_to && !field->list;
}

/// Gives each path whose file has moved the new one, and returns whether there were any.
/// `document` is the world's file, or NULL. `project` may be NULL too.
bool gltf_paths_follow(OrrWorld *world, AssetProject *project, const char *document);
/// Tells the project which paths a document that has just been saved holds.
void gltf_paths_publish(const OrrWorld *world, AssetProject *project, const char *document);
