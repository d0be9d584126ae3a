/// OBJ and FBX, through orrery-importer.
#include "asset/reach.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/utf8.h"
#include "import/job.h"

static void add_library(ImportJob *job, const char *name, Buffer *input) {
    const char *path = import_locate(job, name, false);
    Buffer file = {.tag = MEMORY_FILES};
    OrrError error;
    if (path && asset_reach_check(job->desc->project, job->path, path, &error) &&
        asset_vfs_read(job->vfs, path, &file, &error)) {
        size_t mark = base_utf8_mark_size(file.data);
        base_buffer_append(input, file.data + mark, file.size - mark);
        base_buffer_append_text(input, "\n");
        base_array_push(&job->folders, base_path_folder(job->arena, path));
    } else if (path) {
        import_warn(job, "%s", error.message);
    }
    base_buffer_free(&file);
}

/// The format parts several names by spaces, but exporters write names that have spaces in them.
static void add_libraries(ImportJob *job, char *names, Buffer *input) {
    for (char *end; (end = strstr(names, ".mtl ")); names = end + 1 + strspn(end + 1, " ")) {
        end += strlen(".mtl");
        *end = '\0';
        add_library(job, names, input);
    }
    add_library(job, names, input);
}

static void gather_materials(ImportJob *job, Buffer *input) {
    for (const char *at = job->source.data; (at = strstr(at, "mtllib"));) {
        const char *before = at;
        while (before > job->source.data && strchr(" \t", before[-1])) {
            before--;
        }
        at += strlen("mtllib");
        size_t gap = strspn(at, " \t"), length = strcspn(at + gap, "\r\n");
        while (length && strchr(" \t", at[gap + length - 1])) {
            length--;
        }
        if (gap && length && (before == job->source.data || strchr("\r\n\xbf", before[-1]))) {
            add_libraries(job, base_arena_copy(job->arena, at + gap, length), input);
        }
    }
}

static bool run_importer(ImportJob *job, bool is_fbx, Buffer *input, Buffer *draft) {
    const char *folder = base_path_programs(job->arena);
    const char *program = base_path_join(job->arena, folder, "orrery-importer");
    // Tests and benchmarks are built into folders beside that of the programs.
    const char *other = base_path_join(job->arena, folder, "../bin/orrery-importer");
    const char *arguments[] = {
        !base_file_info(program).exists && base_file_info(other).exists ? other : program,
        is_fbx ? "fbx" : "obj", job->combine_meshes ? "combine" : "keep",
        base_arena_format(job->arena, "%zu", input->size), NULL};
    // Assimp would pass over the whole line that has the mark, be that a vertex.
    size_t mark = base_utf8_mark_size(job->source.data);
    base_buffer_append(input, job->source.data + mark, job->source.size - mark);
    ProcessDesc process = {arguments, .input = input->data, .input_size = input->size,
                           .time_limit = 60, .memory_limit = (size_t)2 << 30};
    return import_run(job, process, draft);
}

bool import_convert_with_assimp(ImportJob *job, Buffer *draft) {
    bool is_fbx = base_path_has_extension(job->path, ".fbx");
    Buffer input = {.tag = MEMORY_FILES};
    if (!is_fbx) {
        gather_materials(job, &input);
    }
    AssetCacheKey key = import_draft_key(job, base_hash(input.data, input.size, is_fbx));
    bool is_cached = import_recall(job, key, draft);
    bool done =
        (is_cached || run_importer(job, is_fbx, &input, draft)) && import_take_draft(job, draft);
    if (done && !is_cached) {
        asset_cache_put(job->cache, key, draft->data, draft->size);
    }
    base_buffer_free(&input);
    return done;
}
