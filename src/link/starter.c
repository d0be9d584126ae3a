#include "link/starter.h"

#include "asset/names.h"
#include "asset/project.h"
#include "base/file.h"
#include "base/path.h"
#include "link/schemas.h"

extern const unsigned char link_starter[];
extern const size_t link_starter_size;

const LinkTemplate link_templates[LINK_TEMPLATE_COUNT] = {
    {"empty", "Empty", "One empty scene and a little code."},
    {"courtyard", "Courtyard", "A whole third-person game, with its art and code, to change.",
     .is_sample = true},
};

// Samples

const char *link_sample_find(Arena *arena, const char *name, OrrError *error) {
    const char *programs = base_path_programs(arena);
    const char *folder = base_path_absolute(
        arena, base_arena_format(arena, "%s/../share/orrery/samples/%s", programs, name));
    if (!base_file_info(base_path_join(arena, folder, ASSET_PROJECT_FILE)).exists) {
        orr_fail(error, "the sample \"%s\" should be in %s, but is missing", name, folder);
        return NULL;
    }
    return folder;
}

bool link_sample_list(Arena *arena, const char *sample, LinkWords *files, OrrError *error) {
    LinkWords folders = {0};
    base_array_push(&folders, ".");
    bool listed = true;
    while (listed && folders.count) {
        const char *folder = base_array_pop(&folders);
        FolderListing listing;
        listed = base_folder_list(arena, base_path_join(arena, sample, folder), &listing, error);
        for (size_t i = 0; listed && i < listing.count; i++) {
            const FolderEntry *entry = &listing.entries[i];
            const char *name = base_path_join(arena, folder, entry->name);
            if (!entry->info.is_folder) {
                base_array_push(files, name);
            } else if (!asset_name_is_hidden(entry->name)) {
                base_array_push(&folders, name);
            }
        }
    }
    base_array_free(&folders);
    return listed;
}

static bool write_file(Arena *arena, const char *path, const void *data, size_t size,
                       OrrError *error) {
    return base_folder_create(base_path_folder(arena, path), error) &&
           base_file_write(path, data, size, error);
}

static bool copy_file(Arena *arena, const char *from, const char *to, OrrError *error) {
    Buffer contents = {0};
    bool copied = base_file_read(from, &contents, error) &&
                  write_file(arena, to, contents.data, contents.size, error);
    base_buffer_free(&contents);
    return copied;
}

bool link_sample_copy(const char *sample, const LinkWords *files, const char *to, OrrError *error) {
    Arena arena = {0};
    bool copied = true;
    BASE_EACH (name, files) {
        copied = copied && copy_file(&arena, base_path_join(&arena, sample, *name),
                                     base_path_join(&arena, to, *name), error);
    }
    // Only a cache, but with it the game's components are known before the first build.
    if (copied && files->count) {
        copy_file(&arena, link_schemas_path(&arena, sample), link_schemas_path(&arena, to), NULL);
    }
    base_arena_free(&arena);
    return copied;
}

// Templates

static bool name_after_folder(Arena *arena, const char *root, OrrError *error) {
    const char *path = base_path_join(arena, root, ASSET_PROJECT_FILE);
    JsonValue *json = asset_project_check(root, error) ? base_json_load(arena, path, error) : NULL;
    if (!json) {
        return false;
    }
    base_json_set(arena, json, "name", base_json_new_string(arena, base_path_name(root)));
    Buffer text = {0};
    base_json_write_indented(&(JsonWriter){.out = &text}, json, 0, 2);
    base_buffer_append_text(&text, "\n");
    bool named = base_file_write(path, text.data, text.size, error);
    base_buffer_free(&text);
    return named;
}

/// Takes the scenes out of a project that was just made.
static bool remove_scenes(Arena *arena, const char *root, OrrError *error) {
    const char *folder = base_path_join(arena, root, "scenes");
    FolderListing listing;
    bool removed = base_folder_list(arena, folder, &listing, error);
    for (size_t i = 0; removed && i < listing.count; i++) {
        removed = base_file_remove(base_path_join(arena, folder, listing.entries[i].name), error);
    }
    return removed && base_file_remove(folder, error);
}

static bool create_from_sample(Arena *arena, const char *folder, const char *name,
                               OrrError *error) {
    const char *sample = link_sample_find(arena, name, error);
    LinkWords files = {0};
    bool created = sample && link_sample_list(arena, sample, &files, error) &&
                   asset_project_create(folder, error) && remove_scenes(arena, folder, error) &&
                   link_sample_copy(sample, &files, folder, error) &&
                   name_after_folder(arena, base_path_absolute(arena, folder), error);
    base_array_free(&files);
    return created;
}

bool link_project_create(const char *folder, const LinkTemplate *template, OrrError *error) {
    Arena arena = {0};
    const char *code = base_path_join(&arena, folder, LINK_SOURCE_FOLDER "/game.c");
    bool created = template->is_sample
                       ? create_from_sample(&arena, folder, template->name, error)
                       : asset_project_create(folder, error) &&
                             write_file(&arena, code, link_starter, link_starter_size, error);
    base_arena_free(&arena);
    return created;
}
