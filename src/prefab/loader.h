/// Reads the files of sources, each once for an operation. For prefab/ alone.
#pragma once

#include "prefab/prefab.h"

typedef BASE_ARRAY(const char *) PrefabTexts;

typedef struct PrefabLoaded {
    const char *path;
    OrrWorld *world; ///< With its own instances flattened. NULL on failure.
    bool keeps_ids;
    OrrBlob *nested, *inner_problem; ///< As in ScenePrefabSource.
    const char *problem;
    bool is_cyclic;
} PrefabLoaded;

/// Start with just `project`.
typedef struct PrefabLoader {
    AssetProject *project;
    Arena arena;
    BASE_ARRAY(PrefabLoaded) loaded;
    PrefabTexts opening; ///< The files that are being opened, outermost first.
    PrefabTexts warnings;
    size_t cycles_met;
    size_t depth;               ///< Of the file that is being read. The document's is zero.
    size_t parts, nested_parts; ///< Made so far: see base/limits.h.
    /// Optional: is shown each file that loads.
    void (*inspect)(const GltfFile *file, const char *path);
} PrefabLoader;

void prefab_loader_free(PrefabLoader *loader);
/// Sees through links.
bool prefab_same_file(const char *a, const char *b);
/// `like` gives the registry and the jobs.
PrefabLoaded prefab_load(PrefabLoader *loader, const OrrWorld *like, const char *path);
/// Opens a document and expands its instances. What is amiss goes to the loader's warnings.
GltfFile *prefab_load_document(PrefabLoader *loader, OrrWorld *world, const GltfSource *source,
                               OrrError *error);

/// Each counts the parts that are about to be made, and fails past the limit. Ten files that each
/// hold ten instances of the last would come to ten billion.
bool prefab_afford_parts(PrefabLoader *loader, size_t count, OrrError *error);
bool prefab_afford_instances(PrefabLoader *loader, const OrrWorld *world,
                             const GltfInstance *instances, size_t count, OrrError *error);

/// Makes a source what its file holds, which leaves its instances and overrides to the caller.
/// On failure it only notes the problem.
bool prefab_fill_source(PrefabLoader *loader, OrrWorld *world, OrrEntity source);
/// Adds a warning for each override that an instance has lost.
void prefab_warn_of_lost(PrefabLoader *loader, const OrrWorld *world, OrrEntity instance);
