/// Finds the files that a model names, which it does by their paths on the artist's machine.
#include "asset/image.h"
#include "asset/names.h"
#include "base/hash.h"
#include "base/json_text.h"
#include "base/path.h"
#include "import/job.h"

#include <ctype.h>
#include <stdlib.h>

/// Outside a project a model may sit in a home folder, which is too large to search whole.
enum { MOST_FOLDERS_SEARCHED = 256 };

static char *with_slashes(Arena *arena, const char *name) {
    char *path = base_arena_format(arena, "%s", name);
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return path;
}

char *import_name_uri(Arena *arena, const char *name) {
    return base_uri_encode(arena, with_slashes(arena, name));
}

static bool is_file(const ImportJob *job, const char *path) {
    FileInfo info = asset_vfs_info(job->vfs, path);
    return info.exists && !info.is_folder;
}

/// How many characters two names start with in common, whatever their case.
static size_t common_length(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && tolower((unsigned char)a[length]) == tolower((unsigned char)b[length])) {
        length++;
    }
    return length;
}

static bool is_same_name(const char *a, const char *b) {
    return strlen(a) == strlen(b) && common_length(a, b) == strlen(a);
}

/// Tries the path from each folder, and then ever shorter ends of it.
static const char *find_by_path(const ImportJob *job, const char *path, bool in_any_case) {
    for (const char *tail = path; tail; tail = strchr(tail, '/'), tail = tail ? tail + 1 : NULL) {
        BASE_EACH (folder, &job->folders) {
            const char *place = in_any_case ? base_path_find_loosely(job->arena, *folder, tail)
                                            : base_path_join(job->arena, *folder, tail);
            place = place ? base_path_absolute(job->arena, place) : NULL;
            if (place && is_file(job, place)) {
                return place;
            }
        }
    }
    return NULL;
}

/// An MTL file is beside its model, and may have been renamed with it.
static const char *find_library(const ImportJob *job, const char *path) {
    FolderListing listing = {0};
    asset_vfs_list(job->vfs, job->arena, job->folders.items[0], &listing, NULL);
    const char *own = base_path_name(job->path), *found = NULL;
    const char *twin =
        base_arena_format(job->arena, "%.*s.mtl", (int)(base_path_extension(own) - own), own);
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        if (is_same_name(name, base_path_name(path)) ||
            (!found && base_path_has_extension(own, ".obj") && is_same_name(name, twin))) {
            found = base_path_join(job->arena, job->folders.items[0], name);
        }
    }
    return found;
}

static void list_nearby_images(ImportJob *job) {
    BASE_ARRAY(const char *) folders = {0};
    base_array_push(&folders, job->folders.items[0]);
    for (size_t i = 0; i < folders.count && i < MOST_FOLDERS_SEARCHED; i++) {
        FolderListing listing = {0};
        asset_vfs_list(job->vfs, job->arena, folders.items[i], &listing, NULL);
        for (size_t j = 0; j < listing.count; j++) {
            const FolderEntry *entry = &listing.entries[j];
            const char *path = base_path_join(job->arena, folders.items[i], entry->name);
            if (entry->info.is_folder && !asset_name_is_hidden(entry->name)) {
                base_array_push(&folders, path);
            } else if (asset_path_is_image(path) && !asset_name_is_hidden(entry->name)) {
                base_array_push(&job->images, path);
            }
        }
    }
    base_array_free(&folders);
}

static bool is_in_project(const ImportJob *job) {
    return job->catalog && asset_project_contains(job->desc->project, job->path);
}

static void list_images(ImportJob *job) {
    job->has_listed_images = true;
    if (!is_in_project(job)) {
        list_nearby_images(job);
        return;
    }
    AssetList files = asset_catalog_list(job->catalog, job->arena);
    for (size_t i = 0; i < files.count; i++) {
        if (asset_path_is_image(files.items[i].path)) {
            base_array_push(&job->images, files.items[i].path);
        }
    }
}

typedef enum Likeness { UNLIKE, NEARBY, SIMILAR, SAME_STEM, SAME_NAME } Likeness;

typedef struct Candidate {
    const char *path;
    Likeness likeness;
    bool is_below; ///< The model's folder.
    size_t common;
} Candidate;

static Candidate judge(const ImportJob *job, const char *wanted, const char *path) {
    const char *name = base_path_name(path);
    size_t stem = (size_t)(base_path_extension(wanted) - wanted);
    Candidate candidate = {path, UNLIKE, asset_path_below(job->folders.items[0], path) != NULL,
                           common_length(wanted, name)};
    if (is_same_name(wanted, name)) {
        candidate.likeness = SAME_NAME;
    } else if (candidate.common >= stem && name + stem == base_path_extension(name)) {
        candidate.likeness = SAME_STEM;
    } else if (candidate.common >= 3 && candidate.common * 2 >= stem) {
        candidate.likeness = SIMILAR;
    } else if (candidate.is_below) {
        candidate.likeness = NEARBY;
    }
    return candidate;
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    if (a->likeness != b->likeness) {
        return a->likeness > b->likeness ? -1 : 1;
    }
    if (a->is_below != b->is_below) {
        return a->is_below ? -1 : 1;
    }
    return a->common != b->common ? (a->common > b->common ? -1 : 1) : strcmp(a->path, b->path);
}

static void note_unresolved(ImportJob *job, const char *name, const Candidate *candidates,
                            size_t count) {
    enum { MOST_GUESSES = 12 };
    ImportTexture texture = {name, {BASE_ARENA_NEW(job->arena, const char *, count)}};
    for (size_t i = 0; i < count && (i < MOST_GUESSES || candidates[i].likeness >= SAME_STEM);
         i++) {
        texture.candidates.items[texture.candidates.count++] = asset_path_keep(candidates[i].path);
    }
    base_array_push(&job->result->unresolved, texture);
    bool is_ambiguous = count > 1 && candidates[1].likeness == SAME_NAME;
    import_warn(job, "the texture \"%s\" is missing%s", name,
                is_ambiguous ? ", and several files have its name" : "");
}

/// Takes an image that alone has the name, at or below the model's folder or else in the project.
static const char *find_image(ImportJob *job, const char *name, const char *path) {
    if (!job->has_listed_images) {
        list_images(job);
    }
    Candidate *candidates = base_alloc(MEMORY_FILES, job->images.count * sizeof *candidates);
    size_t count = 0;
    BASE_EACH (image, &job->images) {
        candidates[count] = judge(job, base_path_name(path), *image);
        count += candidates[count].likeness != UNLIKE;
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    bool has_rival = count > 1 && candidates[1].likeness == SAME_NAME &&
                     candidates[1].is_below == candidates[0].is_below;
    const char *found =
        count && candidates[0].likeness == SAME_NAME && !has_rival ? candidates[0].path : NULL;
    if (!found) {
        note_unresolved(job, name, candidates, count);
    }
    base_free(candidates);
    return found;
}

static const char *search(ImportJob *job, const char *name, bool is_image) {
    if (base_json_get(base_json_get(job->settings, IMPORT_DROPPED_TEXTURES), name)) {
        return NULL;
    }
    const char *uri = import_name_uri(job->arena, name), *path = with_slashes(job->arena, name);
    const char *found =
        job->catalog ? asset_catalog_resolve(job->catalog, job->path, uri, 0) : NULL;
    found = found && is_file(job, found) ? found : find_by_path(job, path, false);
    found = found ? found : find_by_path(job, path, true);
    if (!found) {
        found = is_image ? find_image(job, name, path) : find_library(job, path);
    }
    if (!found && !is_image) {
        import_warn(job, "the library \"%s\" is missing", name);
    }
    if (found && job->catalog) { // So that it is followed when it moves or changes.
        asset_catalog_link(job->catalog, job->path, uri, found, NULL);
    } else if (is_in_project(job)) {
        asset_catalog_await(job->catalog, job->path, base_path_name(path));
    }
    return found;
}

const char *import_locate(ImportJob *job, const char *name, bool is_image) {
    uint64_t key = base_hash(name, strlen(name), 0) | 1;
    if (!base_map_find(&job->located, key)) {
        base_map_put(&job->located, key, (uintptr_t)search(job, name, is_image));
    }
    return (const char *)(uintptr_t)*base_map_find(&job->located, key);
}
