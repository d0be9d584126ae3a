/// What is in memory: the loader's assets, and the scene's prefabs and library objects.
#pragma once

#include "asset/project.h"
#include "world/world.h"

/// The Resources panel's columns.
typedef enum ResourceColumn {
    RESOURCE_NAME,
    RESOURCE_TYPE,
    RESOURCE_ID,
    RESOURCE_STATE,
    RESOURCE_REFERENCES,
    RESOURCE_MEMORY,
    RESOURCE_COLUMN_COUNT,
} ResourceColumn;

typedef struct Resource {
    const char *name, *type, *icon;
    uint64_t id; ///< A file's, or else the entity's.
    OrrAssetState state;
    size_t references;
    size_t memory;
    const char *error; ///< Or NULL.
    const char *path;  ///< Of a file or a prefab. Otherwise NULL.
    OrrEntity entity;  ///< An object, or the source of a prefab. Otherwise none.
} Resource;

/// A zeroed table is empty.
typedef struct ResourceTable {
    Arena arena;
    BASE_ARRAY(Resource) all;
    size_t memory; ///< Counts once what several of them share.
    BASE_ARRAY(const Resource *) rows;
} ResourceTable;

/// Costs a pass over every entity that can refer to another. It leaves no rows.
void resources_gather(ResourceTable *table, AssetProject *project, OrrWorld *world);
/// Makes rows of those whose name, type or id has all the words of `search`.
void resources_arrange(ResourceTable *table, const char *search, ResourceColumn by,
                       bool descending);
void resources_free(ResourceTable *table);

const char *resources_state_name(OrrAssetState state);
