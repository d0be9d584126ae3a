/// OBJ, FBX and .blend files as glTF. See docs/importing.md.
///
/// Safe on any thread. The work is done by a child process, and in a project it is cached. The
/// same input gives the same bytes, and materials have unique names that outlast a re-export.
#pragma once

#include "asset/project.h"
#include "base/path.h"
#include "gltf/gltf.h"

#include <stdatomic.h>

/// Parted by spaces, for file dialogs.
#define IMPORT_EXTENSIONS ".obj .fbx .blend"

/// Whether the path ends in one of IMPORT_EXTENSIONS. Never save over such a file.
static inline bool import_is_needed(const char *path) {
    return base_path_has_any_extension(path, IMPORT_EXTENSIONS);
}

/// Zeroed fields take their defaults.
typedef struct ImportDesc {
    const char *path;
    AssetProject *project;     ///< Has the settings and the cache. May be NULL.
    bool combine_meshes;       ///< Even if the settings don't ask for it.
    bool fresh;                ///< Passes over what is cached, and replaces it.
    double time_limit;         ///< Seconds. The default grows with the file's size.
    const atomic_bool *cancel; ///< Setting it on another thread makes the import fail soon.
} ImportDesc;

/// Opens any model, imported or glTF, as gltf_load does. What the import passed over is among
/// gltf_warnings. In a project, import again when asset_catalog_digest of the file changes.
GltfFile *import_open(OrrWorld *world, const ImportDesc *desc, OrrError *error);

/// A texture that is not where the model says it is, and for which nothing has been chosen.
typedef struct ImportTexture {
    const char *name;      ///< As the model spells it.
    AssetPaths candidates; ///< Likeliest first. May be empty.
} ImportTexture;

typedef struct ImportResult {
    Buffer glb; ///< Padded as by base_file_read. Its URIs start from the model's folder.
    BASE_ARRAY(ImportTexture) unresolved;
    BASE_ARRAY(const char *) warnings;
    const char *outside; ///< An image that is out of reach, if any went into those of `glb`.
    bool cached;         ///< No child process was needed.
    Arena arena;
} ImportResult;

/// For a file of which import_is_needed holds. On failure there is nothing to free.
bool import_model(const ImportDesc *desc, ImportResult *result, OrrError *error);
void import_result_free(ImportResult *result);

// Settings, in the sidecar of the model at `path`. A change is saved at once and changes the
// model's digest. It fails for a model that is in no project.

bool import_combines_meshes(AssetProject *project, const char *path);
bool import_set_combine_meshes(AssetProject *project, const char *path, bool combine,
                               OrrError *error);
/// Remembers which file the texture `name` is. With NULL for `image`, the model does without it.
bool import_choose_texture(AssetProject *project, const char *path, const char *name,
                           const char *image, OrrError *error);
