#include "asset/reach.h"

#include "asset/names.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/path.h"
#include "base/system.h"

#include <stdlib.h>

#define ALLOW_VARIABLE "ORRERY_ALLOW"

static const char *below(Arena *arena, const char *folder, const char *real) {
    return asset_path_below(base_path_real(arena, folder), real);
}

static bool is_allowed(Arena *arena, const char *real) {
    for (const char *at = getenv(ALLOW_VARIABLE); at && *at; at += strspn(at, ":")) {
        size_t length = strcspn(at, ":");
        if (length && below(arena, base_arena_copy(arena, at, length), real)) {
            return true;
        }
        at += length;
    }
    return false;
}

static bool is_shown_in(Arena *arena, const char *folder, const char *real) {
    const char *rest = below(arena, folder, real);
    return rest && rest[0] != '.' && !strstr(rest, "/.");
}

bool asset_reach_refuse(const char *path, OrrError *error) {
    Arena arena = {0};
    const char *real = base_path_real(&arena, path);
    orr_fail(error, "%s is hidden or outside the project. Copy it in, or add %s to " ALLOW_VARIABLE,
             path, base_file_info(real).is_folder ? real : base_path_folder(&arena, real));
    base_arena_free(&arena);
    return false;
}

bool asset_reach_check_folder(const char *folder, const char *path, OrrError *error) {
    Arena arena = {0};
    const char *real = base_path_real(&arena, path);
    bool reaches = is_shown_in(&arena, folder, real) || is_allowed(&arena, real);
    base_arena_free(&arena);
    return reaches || asset_reach_refuse(path, error);
}

static const char *home_of(Arena *arena, const AssetProject *project, const char *user) {
    const char *root = project && asset_project_contains(project, user)
                           ? asset_project_root(project)
                           : asset_project_find_root(arena, user);
    return root ? root : base_path_folder(arena, user);
}

bool asset_reach_check(const AssetProject *project, const char *user, const char *path,
                       OrrError *error) {
    AssetVfs *vfs = project ? asset_project_vfs(project) : NULL;
    const char *package = asset_vfs_package_of(vfs, user);
    if (package && package == asset_vfs_package_of(vfs, path)) {
        return true;
    }
    // If the user is itself a link, its files may well be links to where it really is.
    Arena arena = {0};
    bool reaches = asset_reach_check_folder(home_of(&arena, project, user), path, NULL) ||
                   asset_reach_check_folder(base_path_folder(&arena, base_path_real(&arena, user)),
                                            path, error);
    base_arena_free(&arena);
    return reaches;
}

bool asset_reach_stays_in(const char *folder, const char *path) {
    Arena arena = {0};
    const char *real = base_path_real(&arena, path);
    bool stays = below(&arena, folder, real) || is_allowed(&arena, real);
    base_arena_free(&arena);
    return stays;
}

// Images that are out of reach

struct AssetOutsiders {
    Mutex mutex;
    Map by_hash; ///< To the name of the path, doubled, plus whether it is derived.
};

AssetOutsiders *asset_outsiders_create(void) {
    return BASE_NEW(MEMORY_FILES, AssetOutsiders);
}

void asset_outsiders_destroy(AssetOutsiders *outsiders) {
    base_map_free(&outsiders->by_hash);
    base_free(outsiders);
}

static uint64_t key_of(const OrrBlob *bytes) {
    return base_hash(orr_blob_data(bytes), orr_blob_size(bytes), 0) | 1;
}

static AssetOutsider unpack(uint64_t value) {
    return (AssetOutsider){orr_name_text((OrrName)(value / 2)), value % 2};
}

static void put(AssetOutsiders *outsiders, uint64_t key, AssetOutsider outsider) {
    uint64_t name = orr_name(outsider.path);
    base_mutex_lock(&outsiders->mutex);
    base_map_put(&outsiders->by_hash, key, name * 2 + outsider.is_derived);
    base_mutex_unlock(&outsiders->mutex);
}

void asset_outsiders_add(AssetOutsiders *outsiders, const OrrBlob *bytes, AssetOutsider outsider) {
    put(outsiders, key_of(bytes), outsider);
}

AssetOutsider asset_outsiders_find(AssetOutsiders *outsiders, const OrrBlob *bytes) {
    AssetOutsider outsider = {0};
    if (outsiders) {
        base_mutex_lock(&outsiders->mutex);
        const uint64_t *found =
            outsiders->by_hash.count ? base_map_find(&outsiders->by_hash, key_of(bytes)) : NULL;
        if (found) {
            outsider = unpack(*found);
        }
        base_mutex_unlock(&outsiders->mutex);
    }
    return outsider;
}

size_t asset_outsiders_count(AssetOutsiders *outsiders) {
    base_mutex_lock(&outsiders->mutex);
    size_t count = outsiders->by_hash.count;
    base_mutex_unlock(&outsiders->mutex);
    return count;
}

/// The path follows, with a zero after it.
typedef struct Record {
    uint64_t key, is_derived;
} Record;

static void write_record(Buffer *records, uint64_t key, AssetOutsider outsider) {
    base_buffer_append(records, &(Record){key, outsider.is_derived}, sizeof(Record));
    base_buffer_append(records, outsider.path, strlen(outsider.path) + 1);
}

void asset_outsiders_write(AssetOutsiders *outsiders, const OrrBlob *bytes, Buffer *records) {
    AssetOutsider outsider = asset_outsiders_find(outsiders, bytes);
    if (outsider.path) {
        write_record(records, key_of(bytes), outsider);
    }
}

void asset_outsiders_write_all(AssetOutsiders *outsiders, Buffer *records) {
    const Map *map = &outsiders->by_hash;
    base_mutex_lock(&outsiders->mutex);
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key) {
            write_record(records, map->entries[i].key, unpack(map->entries[i].value));
        }
    }
    base_mutex_unlock(&outsiders->mutex);
}

/// A document with no file has the reach of its project, if that is a real one.
static bool is_in_reach(const AssetProject *project, const char *user, const char *path) {
    const char *root = asset_project_root(project);
    Arena arena = {0};
    bool reaches = user   ? asset_reach_check(project, user, path, NULL)
                   : root ? asset_reach_check_folder(root, path, NULL)
                          : is_allowed(&arena, base_path_real(&arena, path));
    base_arena_free(&arena);
    return reaches;
}

bool asset_outsiders_read(AssetProject *project, const char *user, const char *records,
                          size_t size) {
    for (size_t at = 0; at < size;) {
        Record record;
        if (size - at <= sizeof record || records[size - 1] || records[at + sizeof record] != '/') {
            return false;
        }
        memcpy(&record, records + at, sizeof record);
        const char *path = records + at + sizeof record;
        if (!is_in_reach(project, user, path)) {
            put(asset_project_outsiders(project), record.key | 1,
                (AssetOutsider){path, record.is_derived});
        }
        at += sizeof record + strlen(path) + 1;
    }
    return true;
}
