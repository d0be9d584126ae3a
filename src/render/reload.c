#include "render/reload.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/path.h"
#include "base/system.h"
#include "platform/file_watch.h"
#include "platform/process.h"
#include "render/device.h"

typedef struct Compiled {
    OrrName name; ///< As GPU_SHADER spells it.
    OrrBlob *code;
} Compiled;

typedef BASE_ARRAY(Compiled) CompiledArray;

struct RenderReloader {
    RenderReloaderDesc desc;
    FileWatch *watch;
    Thread *thread;
    atomic_bool is_stopping;
    Map digests; ///< From a file's path to the hash of what was last compiled. The thread's own.
    Mutex mutex;
    CompiledArray ready;
};

/// One look at the sources.
typedef struct Survey {
    Arena arena;
    Map digests;
    BASE_ARRAY(const char *) shaders;
    bool include_changed;
} Survey;

static bool is_shader(const char *name) {
    return base_path_has_any_extension(name, ".vert .frag .comp");
}

static bool is_other_file(const char *name) {
    return !is_shader(name) && !base_path_has_extension(name, ".glsl");
}

static bool has_changed(const RenderReloader *reloader, const Survey *survey, const char *path) {
    const uint64_t *old = base_map_find(&reloader->digests, orr_name(path));
    return !old || *old != *base_map_find(&survey->digests, orr_name(path));
}

static void survey_folder(const RenderReloader *reloader, Survey *survey, const char *folder) {
    platform_watch_add(reloader->watch, folder);
    FolderListing listing = {0};
    base_folder_list(&survey->arena, folder, &listing, NULL);
    Buffer contents = {0};
    for (size_t i = 0; i < listing.count; i++) {
        const char *path = base_path_join(&survey->arena, folder, listing.entries[i].name);
        if (listing.entries[i].info.is_folder) {
            survey_folder(reloader, survey, path);
        } else if (!is_other_file(path) && base_file_read(path, &contents, NULL)) {
            base_map_put(&survey->digests, orr_name(path),
                         base_hash(contents.data, contents.size, 0));
            if (is_shader(path)) {
                base_array_push(&survey->shaders, path);
            } else {
                survey->include_changed |= has_changed(reloader, survey, path);
            }
        }
    }
    base_buffer_free(&contents);
}

static Survey survey_sources(const RenderReloader *reloader) {
    Survey survey = {0};
    survey_folder(reloader, &survey,
                  base_path_join(&survey.arena, reloader->desc.sources, "render"));
    return survey;
}

/// If `is_settled`, later changes are measured from what it saw.
static void end_survey(RenderReloader *reloader, Survey *survey, bool is_settled) {
    base_map_free(is_settled ? &reloader->digests : &survey->digests);
    if (is_settled) {
        reloader->digests = survey->digests;
    }
    base_array_free(&survey->shaders);
    base_arena_free(&survey->arena);
}

/// The options are those of cmake/Shaders.cmake.
static bool compile(RenderReloader *reloader, Arena *arena, const char *path, CompiledArray *into) {
    const char *const arguments[] = {ORRERY_GLSLC, "--target-env=vulkan1.2",
                                     "-O",         "-Werror",
                                     "-I",         reloader->desc.sources,
                                     "-o",         "-",
                                     path,         NULL};
    ProcessResult result;
    OrrError error;
    bool ran = platform_process_run(&(ProcessDesc){arguments, .cancel = &reloader->is_stopping},
                                    &result, &error);
    bool compiled = ran && result.status == 0;
    if (compiled) {
        const char *file = base_path_name(path), *extension = base_path_extension(file);
        const char *name =
            base_arena_format(arena, "%.*s_%s", (int)(extension - file), file, extension + 1);
        base_array_push(into, (Compiled){orr_name(name),
                                         orr_blob_create(result.output.data, result.output.size)});
    } else if (!reloader->is_stopping) {
        base_log(LOG_ERROR, "%s doesn't compile, so the shaders stay as they were:\n%s",
                 base_path_name(path), ran ? base_buffer_text(&result.errors) : error.message);
    }
    platform_process_result_free(&result);
    return compiled;
}

static void free_compiled(CompiledArray *shaders) {
    BASE_EACH (shader, shaders) {
        orr_blob_release(shader->code);
    }
    base_array_free(shaders);
}

/// All or none, since stages must agree with each other.
static void compile_changes(RenderReloader *reloader) {
    Survey survey = survey_sources(reloader);
    CompiledArray shaders = {0};
    bool compiled = true;
    BASE_EACH (path, &survey.shaders) {
        if (compiled && (survey.include_changed || has_changed(reloader, &survey, *path))) {
            compiled = compile(reloader, &survey.arena, *path, &shaders);
        }
    }
    end_survey(reloader, &survey, compiled);
    if (compiled && shaders.count) {
        base_mutex_lock(&reloader->mutex);
        BASE_EACH (shader, &shaders) {
            base_array_push(&reloader->ready,
                            (Compiled){shader->name, orr_blob_retain(shader->code)});
        }
        base_mutex_unlock(&reloader->mutex);
        if (reloader->desc.wake) {
            reloader->desc.wake(reloader->desc.user);
        }
    }
    free_compiled(&shaders);
}

static void follow_changes(void *user) {
    RenderReloader *reloader = user;
    IndexArray folders = {0};
    while (platform_watch_wait(reloader->watch, INFINITY, &folders) != FILE_WATCH_STOPPED) {
        compile_changes(reloader);
    }
    base_array_free(&folders);
}

/// An installed program keeps the shaders that it was built with, whatever becomes of the sources.
static bool runs_from_build_folder(void) {
    Arena arena = {0};
    const char *programs = base_path_programs(&arena);
    bool found = base_file_info(base_path_join(&arena, programs, "../CMakeCache.txt")).exists;
    base_arena_free(&arena);
    return found;
}

RenderReloader *render_reloader_create(const RenderReloaderDesc *desc) {
    const char *sources = desc->sources ? desc->sources : ORRERY_SHADER_SOURCES;
    if (!(desc->sources || runs_from_build_folder()) || !base_file_info(sources).is_folder) {
        return NULL;
    }
    RenderReloader *reloader = BASE_NEW(MEMORY_RENDER, RenderReloader);
    reloader->desc = *desc;
    reloader->desc.sources = orr_name_text(orr_name(sources));
    reloader->watch = platform_watch_create(is_other_file);
    Survey survey = survey_sources(reloader);
    end_survey(reloader, &survey, true);
    reloader->thread = base_thread_start(follow_changes, reloader);
    return reloader;
}

void render_reloader_destroy(RenderReloader *reloader) {
    if (!reloader) {
        return;
    }
    reloader->is_stopping = true;
    platform_watch_stop(reloader->watch);
    base_thread_join(reloader->thread);
    platform_watch_destroy(reloader->watch);
    base_map_free(&reloader->digests);
    free_compiled(&reloader->ready);
    base_free(reloader);
}

bool render_reloader_update(RenderReloader *reloader, RenderDevice *device) {
    if (!reloader) {
        return false;
    }
    base_mutex_lock(&reloader->mutex);
    CompiledArray shaders = reloader->ready;
    reloader->ready = (CompiledArray){0};
    base_mutex_unlock(&reloader->mutex);
    size_t count = shaders.count;
    BASE_EACH (shader, &shaders) {
        render_device_replace_shader(device, shader->name, shader->code);
    }
    free_compiled(&shaders);
    if (count) {
        base_log(LOG_INFO, "Reloaded %zu shader%s", count, count == 1 ? "" : "s");
    }
    return count;
}
