/// .blend files, through an installed Blender that runs blender.py.
///
/// Only Blender can tell which other files a .blend pulls in. So the cache holds that list under
/// the file's own hash, and the draft under a hash of the file and everything on the list.
#include "asset/reach.h"
#include "base/hash.h"
#include "base/path.h"
#include "import/job.h"

#include <stdlib.h>

extern const unsigned char import_blender_script[];

static uint64_t hash_file(ImportJob *job, const char *path) {
    if (job->catalog) {
        return asset_catalog_find(job->catalog, path).hash;
    }
    return 0; // With no project there is no cache either.
}

typedef struct Located {
    JsonValue *paths; ///< For each name, where its file is, or null.
    uint64_t hash;    ///< Of their contents.
    bool as_listed;   ///< Each is where Blender last looked for it.
} Located;

static Located locate_files(ImportJob *job, const JsonValue *files) {
    Arena *arena = job->arena;
    Located located = {base_json_new(arena, JSON_OBJECT), .as_listed = true};
    for (uint32_t i = 0; i < base_json_count(files); i++) {
        const JsonValue *file = files->items[i];
        const char *name = base_json_string(base_json_get(file, "name"), "");
        const char *path =
            import_locate(job, name, base_json_bool(base_json_get(file, "is_image"), false));
        base_json_set(arena, located.paths, name,
                      path ? base_json_new_string(arena, path) : base_json_new(arena, JSON_NULL));
        located.hash =
            base_hash(name, strlen(name), located.hash + (path ? hash_file(job, path) : 0));
        located.as_listed &=
            strcmp(base_json_string(base_json_get(file, "path"), ""), path ? path : "") == 0;
    }
    return located;
}

/// Blender puts all that it reads into the draft. An image can be told from the rest there, and
/// kept from being copied, but what comes from a library can't.
///
/// A cached list has the paths of the machine that made it, so `moved` may give today's.
static bool check_reach(ImportJob *job, const JsonValue *files, const JsonValue *moved) {
    bool reaches = true;
    for (uint32_t i = 0; reaches && i < base_json_count(files); i++) {
        const JsonValue *file = files->items[i];
        const char *name = base_json_string(base_json_get(file, "name"), "");
        const char *path = base_json_string(
            moved ? base_json_get(moved, name) : base_json_get(file, "path"), NULL);
        if (base_json_bool(base_json_get(file, "is_image"), false)) {
            import_note_embedded(job, path);
        } else if (path) {
            reaches = asset_reach_check(job->desc->project, job->path, path, job->error);
        }
    }
    return reaches;
}

static bool run_blender(ImportJob *job, JsonValue *paths, Buffer *draft) {
    Arena *arena = job->arena;
    const char *chosen = getenv("ORRERY_BLENDER");
    bool is_chosen = chosen && chosen[0];
    const char *program = platform_program_find(arena, is_chosen ? chosen : "blender");
    if (!program) {
        return is_chosen
                   ? orr_fail(job->error, "ORRERY_BLENDER is %s, which is not a program", chosen)
                   : orr_fail(job->error, "this needs Blender, which is not in PATH; install "
                                          "it, or set ORRERY_BLENDER to where it is");
    }
    if (asset_vfs_package_of(job->vfs, job->path)) {
        return orr_fail(job->error, "Blender can't open a file that is inside a package");
    }
    JsonValue *request = base_json_new(arena, JSON_OBJECT);
    base_json_set(arena, request, "path", base_json_new_string(arena, job->path));
    base_json_set(arena, request, "combine", base_json_new_bool(arena, job->combine_meshes));
    base_json_set(arena, request, "files", paths);
    const char *input = base_json_format(arena, request);
    const char *arguments[] = {base_path_absolute(arena, program),
                               "--background",
                               "--factory-startup",
                               "--disable-autoexec",
                               "-noaudio",
                               "--python-exit-code",
                               "1",
                               "--python-expr",
                               (const char *)import_blender_script,
                               NULL};
    // Python may look for modules in the working folder, which could be the project.
    ProcessDesc process = {arguments,         .folder = "/",
                           .input = input,    .input_size = strlen(input),
                           .time_limit = 600, .memory_limit = (size_t)16 << 30};
    return import_run(job, process, draft) && import_take_draft(job, draft);
}

bool import_convert_with_blender(ImportJob *job, Buffer *draft) {
    AssetCacheKey list_key = import_draft_key(job, 0);
    list_key.kind = "model-files";
    const JsonValue *files = NULL;
    if (import_recall(job, list_key, draft)) {
        files = base_json_parse(job->arena, draft->data, draft->size, NULL);
    }
    Located located = locate_files(job, files);
    if (files && import_recall(job, import_draft_key(job, located.hash), draft)) {
        return check_reach(job, files, located.paths) && import_take_draft(job, draft);
    }
    // It runs again if a file is not where it looked. A library that turns up may name more.
    enum { MOST_RUNS = 4 };
    int runs = 0;
    do {
        if (!run_blender(job, located.paths, draft)) {
            return false;
        }
        files = base_json_find(job->root, "draft/files");
        located = locate_files(job, files);
    } while (!located.as_listed && ++runs < MOST_RUNS);
    if (!check_reach(job, files, NULL)) {
        return false;
    }

    // Blender read the file for itself, and it may have been saved again since it was hashed.
    if (files && hash_file(job, job->path) == base_hash(job->source.data, job->source.size, 0)) {
        const char *list = base_json_format(job->arena, files);
        asset_cache_put(job->cache, list_key, list, strlen(list));
        asset_cache_put(job->cache, import_draft_key(job, located.hash), draft->data, draft->size);
    }
    return true;
}
