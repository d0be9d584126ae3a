/// A project's folders and files at one moment, in the order that they are shown.
#pragma once

#include "asset/project.h"
#include "base/map.h"
#include "editor/project/kinds.h"

#include <stdatomic.h>

typedef struct ProjectItem {
    const char *path; ///< From asset_path_keep, so it can be compared by address.
    const char *name;
    ProjectKind kind;
    bool opens;     ///< It is a folder, or a package that is mounted.
    bool read_only; ///< It is in a package.
    uint64_t size;
    int64_t modified;
    uint32_t depth;
    uint32_t parent; ///< A root is its own.
    /// Its children follow one another, and those that open come first.
    uint32_t first_child, child_count, folder_count;
} ProjectItem;

/// A zeroed index is empty.
typedef struct ProjectIndex {
    /// It starts with the roots: the project's folder, and the packages from outside that.
    BASE_ARRAY(ProjectItem) items;
    uint32_t root_count;
    Map numbers;       ///< By the address of a path.
    uint64_t revision; ///< The catalog's.
} ProjectIndex;

/// Reads every folder into an empty index. Any thread.
void project_index_build(ProjectIndex *index, AssetProject *project, const atomic_bool *cancel);
void project_index_free(ProjectIndex *index);
/// `path` is interned, or NULL. Returns NULL if it isn't listed.
const ProjectItem *project_index_find(const ProjectIndex *index, const char *path);

/// Replaces `found` with the numbers of what `folder` holds. With a search or with kinds, which
/// has a bit for each, they come from all the folders below it too, and the best match is first.
void project_index_list(const ProjectIndex *index, const ProjectItem *folder, const char *search,
                        uint32_t kinds, IndexArray *found);
