/// Reads the files that a scan found changed, on every thread of the pool.
#include "asset/catalog_state.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "base/log.h"
#include "base/path.h"

#include <time.h>

/// The coarsest step of the clock that stamps files, in seconds.
static const double clock_tick = 0.01;

typedef struct Examination {
    AssetCatalog *catalog;
    AssetSighting *sightings;
} Examination;

uint64_t asset_version_key(FileInfo file) {
    uint64_t parts[] = {file.size, (uint64_t)file.modified, file.inode};
    return file.exists ? base_hash(parts, sizeof parts, 0) : 0;
}

/// Two writes within one tick get the same time, so a file is read only once its tick is over.
static void outwait_tick(FileInfo file) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    double age = (double)(now.tv_sec * 1000000000 + now.tv_nsec - file.modified) * 1e-9;
    if (age >= 0 && age < clock_tick) {
        base_time_sleep(clock_tick - age);
    }
}

static bool is_gltf(const char *path) {
    return base_path_has_extension(path, ".gltf") || base_path_has_extension(path, ".glb");
}

static void read_contents(AssetCatalog *catalog, AssetSighting *sighting) {
    const char *path = orr_name_text(sighting->path);
    Buffer contents = {.tag = MEMORY_FILES};
    OrrError error;
    outwait_tick(sighting->file);
    if (asset_vfs_read(catalog->desc.vfs, path, &contents, &error)) {
        sighting->hash = base_hash(contents.data, contents.size, 0);
        sighting->has_mentions =
            is_gltf(path) && asset_uses_from_gltf(&sighting->mentions, &contents);
        atomic_fetch_add(&catalog->hashed, 1);
    } else if (asset_vfs_info(catalog->desc.vfs, path).exists) {
        base_log(LOG_WARNING, "%s", error.message);
    } else {
        sighting->file = (FileInfo){0};
    }
    base_buffer_free(&contents);
}

static void read_sidecar(AssetCatalog *catalog, AssetSighting *sighting) {
    Arena arena = {0};
    const char *path = asset_sidecar_path(&arena, orr_name_text(sighting->path));
    Buffer text = {0};
    OrrError error;
    sighting->sidecar_valid =
        asset_vfs_read(catalog->desc.vfs, path, &text, &error) &&
        (asset_sidecar_parse(&sighting->sidecar, text.data, text.size, &error) ||
         base_error_prefix(&error, "%s", path));
    // An empty one holds nothing to lose. A power cut can leave those.
    sighting->sidecar_frozen =
        !sighting->sidecar_valid && asset_vfs_info(catalog->desc.vfs, path).size > 0;
    if (sighting->sidecar_frozen) {
        base_log(LOG_WARNING, "%s. It is left as it is: mend it, or delete it.", error.message);
    }
    atomic_fetch_add(&catalog->sidecars_read, 1);
    base_buffer_free(&text);
    base_arena_free(&arena);
}

static void examine(void *user, size_t begin, size_t end) {
    const Examination *examination = user;
    for (size_t i = begin; i < end; i++) {
        AssetSighting *sighting = &examination->sightings[i];
        const char *path = orr_name_text(sighting->path);
        if (examination->catalog->desc.packed && sighting->packaged) {
            sighting->hash = sighting->file.inode;
        } else if (sighting->twin && !is_gltf(path)) {
            sighting->hash = sighting->twin->hash;
            // A file that moved during the walk may have been listed in both places.
            if (!asset_vfs_info(examination->catalog->desc.vfs, path).exists) {
                sighting->file = (FileInfo){0};
            }
        } else if (sighting->file.exists) {
            read_contents(examination->catalog, sighting);
        }
        sighting->identity = sighting->packaged ? 0 : base_file_identity(path);
        if (sighting->sidecar_file.exists) {
            read_sidecar(examination->catalog, sighting);
        }
    }
}

void asset_catalog_examine(AssetCatalog *catalog, AssetSighting *sightings, size_t count) {
    Map versions = {0};
    BASE_EACH (record, &catalog->records) {
        if ((*record)->file.exists && (*record)->hash) {
            base_map_put(&versions, asset_version_key((*record)->file), (uintptr_t)*record);
        }
    }
    for (size_t i = 0; i < count; i++) {
        sightings[i].twin = asset_record_in(&versions, asset_version_key(sightings[i].file));
    }
    base_map_free(&versions);
    base_jobs_for(catalog->desc.jobs, count, 4, examine, &(Examination){catalog, sightings});
}
