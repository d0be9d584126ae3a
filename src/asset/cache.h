/// Derived data, kept by the hash of what it was made from. Any of it may vanish at any time, and
/// a damaged entry reads as absent, so the caller's one path is: get, or else make and put.
///
/// Safe on any thread and between processes. NULL is a cache that keeps nothing.
#pragma once

#include "asset/vfs.h"

typedef struct AssetCache AssetCache;

typedef struct AssetCacheKey {
    const char *kind; ///< Names a folder: "thumbnail".
    uint32_t version; ///< Of the code that derives it. Raise it when the result would differ.
    uint64_t hash;    ///< Of every input, such as asset_catalog_digest gives.
} AssetCacheKey;

typedef struct AssetCacheCounts {
    size_t hits, misses, writes;
} AssetCacheCounts;

/// The folder is made when it is first needed.
AssetCache *asset_cache_create(const char *folder);
/// A packed game's: a folder in a package, to which nothing is added. `vfs` must outlive it.
AssetCache *asset_cache_create_packed(AssetVfs *vfs, const char *folder);
void asset_cache_destroy(AssetCache *cache);

/// Replaces the buffer's contents, and pads them as base_file_read does.
bool asset_cache_get(AssetCache *cache, AssetCacheKey key, Buffer *contents);
/// Failing to write is only a warning.
void asset_cache_put(AssetCache *cache, AssetCacheKey key, const void *data, size_t size);
AssetCacheCounts asset_cache_counts(const AssetCache *cache);

/// Lists the files of the entries that are found or made between these two, some perhaps twice.
void asset_cache_begin_list(AssetCache *cache);
AssetPaths asset_cache_end_list(AssetCache *cache, Arena *arena);
