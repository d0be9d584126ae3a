/// Changed buffers get new names, which would leave a trail of old files. One is removed only
/// if its name proves that a save made it, and no document in the folder mentions it.
/// The half-written files of a program that was killed go too.
#include "asset/names.h"
#include "asset/project.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "gltf/save.h"

#include <string.h>

#define SUFFIX_LENGTH (sizeof "-12345678.bin" - 1)

const char *gltf_save_name(Arena *arena, const GltfOutput *output, GltfBytes bytes,
                           const char *extension) {
    return base_arena_format(arena, "%s-%08x%s", output->stem,
                             (uint32_t)base_hash(bytes.data, bytes.size, 0), extension);
}

static bool names_buffer(const JsonValue *root, const char *suffix) {
    const JsonValue *buffers = base_json_get(root, "buffers");
    for (uint32_t i = 0; i < base_json_count(buffers); i++) {
        if (strstr(base_json_string(base_json_get(buffers->items[i], "uri"), ""), suffix)) {
            return true;
        }
    }
    return false;
}

static bool is_ours(Arena *arena, const GltfOutput *output, const char *path) {
    Buffer contents = {0};
    bool ours =
        base_file_read(path, &contents, NULL) &&
        strcmp(gltf_save_name(arena, output, (GltfBytes){contents.data, contents.size}, ".bin"),
               base_path_name(path)) == 0;
    base_buffer_free(&contents);
    return ours;
}

static bool may_mention(const char *path, const char *suffix) {
    Buffer contents = {0};
    bool mentions = !base_file_read(path, &contents, NULL);
    if (!mentions) {
        // The header of a .glb holds zeros, and its JSON doesn't.
        size_t start = BASE_MIN(contents.size, GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE);
        mentions = strstr(base_buffer_text(&contents) + start, suffix);
    }
    base_buffer_free(&contents);
    return mentions;
}

static bool is_wanted(Arena *arena, const GltfOutput *output, const FolderListing *listing,
                      const char *suffix) {
    for (size_t i = 0; i < listing->count; i++) {
        const char *path = base_path_join(arena, output->folder, listing->entries[i].name);
        bool is_document =
            base_path_has_extension(path, ".gltf") || base_path_has_extension(path, ".glb");
        if (is_document && strcmp(path, output->path) != 0 && may_mention(path, suffix)) {
            return true;
        }
    }
    return false;
}

/// In a project, a file in any folder may use it.
static bool has_users(const GltfWriter *writer, const char *path) {
    AssetProject *project = writer->file->project;
    return project &&
           asset_catalog_users(asset_project_catalog(project), writer->arena, path).count;
}

/// Whether it is a temporary file of base_file_begin's that nothing can still be writing.
static bool is_litter(const FolderEntry *entry, int64_t now) {
    const int64_t hour = 3600 * INT64_C(1000000000);
    return strlen(entry->name) == strlen(".orrery-0123456789abcdef.tmp") &&
           strncmp(entry->name, ".orrery-", strlen(".orrery-")) == 0 &&
           base_path_has_extension(entry->name, ".tmp") && entry->info.modified < now - hour;
}

void gltf_save_sweep(GltfWriter *writer, const GltfOutput *output) {
    FolderListing listing;
    if (!base_folder_list(writer->arena, output->folder, &listing, NULL)) {
        return;
    }
    size_t stem = strlen(output->stem);
    int64_t now = base_file_info(output->path).modified;
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        if (is_litter(&listing.entries[i], now)) {
            base_file_remove(base_path_join(writer->arena, output->folder, name), NULL);
        }
        if (strlen(name) != stem + SUFFIX_LENGTH || strncmp(name, output->stem, stem) != 0 ||
            !base_path_has_extension(name, ".bin") || names_buffer(writer->root, name + stem)) {
            continue;
        }
        const char *path = base_path_join(writer->arena, output->folder, name);
        if (is_ours(writer->arena, output, path) &&
            !is_wanted(writer->arena, output, &listing, name + stem) && !has_users(writer, path)) {
            base_file_remove(path, NULL);
            base_file_remove(asset_sidecar_path(writer->arena, path), NULL);
        }
    }
}
