/// An entry is a file of the data and then its checksum, which is seeded with the key.
#include "asset/cache.h"

#include "asset/names.h"
#include "base/array.h"
#include "base/disk.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/path.h"
#include "base/system.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

struct AssetCache {
    char *folder;
    AssetVfs *packed;
    atomic_size_t hits, misses, writes;
    atomic_bool warned, is_listing;
    Mutex mutex; ///< Guards the list.
    BASE_ARRAY(const char *) listed;
};

AssetCache *asset_cache_create(const char *folder) {
    AssetCache *cache = BASE_NEW(MEMORY_FILES, AssetCache);
    cache->folder = base_string_copy(folder);
    return cache;
}

AssetCache *asset_cache_create_packed(AssetVfs *vfs, const char *folder) {
    AssetCache *cache = asset_cache_create(folder);
    cache->packed = vfs;
    return cache;
}

void asset_cache_destroy(AssetCache *cache) {
    if (cache) {
        base_array_free(&cache->listed);
        base_free(cache->folder);
        base_free(cache);
    }
}

static char *entry_path(const AssetCache *cache, Arena *arena, AssetCacheKey key) {
    return base_arena_format(arena, "%s/%s/%016" PRIx64 "-%u", cache->folder, key.kind, key.hash,
                             key.version);
}

static uint64_t checksum(AssetCacheKey key, const void *data, size_t size) {
    return base_hash(data, size, key.hash + key.version);
}

static void list_entry(AssetCache *cache, const char *path) {
    if (cache->is_listing) {
        base_mutex_lock(&cache->mutex);
        base_array_push(&cache->listed, asset_path_keep(path));
        base_mutex_unlock(&cache->mutex);
    }
}

bool asset_cache_get(AssetCache *cache, AssetCacheKey key, Buffer *contents) {
    Arena arena = {0};
    uint64_t stored;
    const char *path = cache ? entry_path(cache, &arena, key) : NULL;
    bool found = cache && asset_vfs_read(cache->packed, path, contents, NULL) &&
                 contents->size >= sizeof stored;
    if (found) {
        contents->size -= sizeof stored;
        memcpy(&stored, contents->data + contents->size, sizeof stored);
        memset(contents->data + contents->size, 0, sizeof stored);
        found = stored == checksum(key, contents->data, contents->size);
    }
    if (found) {
        list_entry(cache, path);
    } else {
        base_buffer_free(contents);
    }
    if (cache) {
        atomic_fetch_add(found ? &cache->hits : &cache->misses, 1);
    }
    base_arena_free(&arena);
    return found;
}

void asset_cache_put(AssetCache *cache, AssetCacheKey key, const void *data, size_t size) {
    if (!cache || cache->packed) {
        return;
    }
    Arena arena = {0};
    const char *path = entry_path(cache, &arena, key);
    list_entry(cache, path);
    uint64_t sum = checksum(key, data, size);
    Buffer entry = {.tag = MEMORY_FILES};
    base_buffer_extend(&entry, size + sizeof sum);
    entry.size = 0;
    base_buffer_append(&entry, data, size);
    base_buffer_append(&entry, &sum, sizeof sum);
    OrrError error;
    if (base_folder_create(base_path_folder(&arena, path), &error) &&
        base_file_write_unsynced(path, entry.data, entry.size, &error)) {
        atomic_fetch_add(&cache->writes, 1);
    } else if (!atomic_exchange(&cache->warned, true)) {
        base_log(LOG_WARNING, "%s. Derived data will be made again each time.", error.message);
    }
    base_buffer_free(&entry);
    base_arena_free(&arena);
}

AssetCacheCounts asset_cache_counts(const AssetCache *cache) {
    return cache ? (AssetCacheCounts){cache->hits, cache->misses, cache->writes}
                 : (AssetCacheCounts){0};
}

void asset_cache_begin_list(AssetCache *cache) {
    cache->is_listing = true;
}

AssetPaths asset_cache_end_list(AssetCache *cache, Arena *arena) {
    base_mutex_lock(&cache->mutex);
    cache->is_listing = false;
    size_t count = cache->listed.count;
    AssetPaths paths = {base_arena_copy(arena, cache->listed.items, count * sizeof(char *)), count};
    cache->listed.count = 0;
    base_mutex_unlock(&cache->mutex);
    return paths;
}
