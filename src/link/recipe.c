#include "link/recipe.h"

#include "asset/names.h"
#include "asset/project.h"
#include "base/disk.h"
#include "base/map.h"
#include "base/path.h"

#include <stdlib.h>

/// Fused multiply-add would make world hashes differ between processors. The errors are those
/// that C lets through as warnings, to fail later with no file or line.
static const char *const standard_flags[] = {
    "-std=gnu17",
    "-O1",
    "-g",
    "-fPIC",
    "-fno-omit-frame-pointer",
    "-ffp-contract=off",
    "-fdiagnostics-color=never",
    "-Wall",
    "-Werror=implicit-function-declaration",
    "-Werror=incompatible-pointer-types",
    "-Werror=int-conversion",
};

static const char *const settings[] = {"sources", "flags", "libraries", "sanitizers"};

static bool check_setting(const JsonValue *setting, OrrError *error) {
    bool known = false;
    for (size_t i = 0; i < ORR_COUNT(settings); i++) {
        known |= base_json_key_is(setting, settings[i]);
    }
    if (!known) {
        return orr_fail(error,
                        "\"code\" has no setting \"%s\": there are sources, flags, libraries and "
                        "sanitizers",
                        setting->key);
    }
    bool valid = setting->type == JSON_ARRAY;
    for (uint32_t i = 0; i < base_json_count(setting); i++) {
        valid &= setting->items[i]->type == JSON_STRING;
    }
    return valid || orr_fail(error, "\"%s\" in \"code\" should be an array of text", setting->key);
}

static bool read_settings(Arena *arena, const char *root, const JsonValue **code, OrrError *error) {
    const char *path = base_path_join(arena, root, ASSET_PROJECT_FILE);
    const JsonValue *json = base_json_load(arena, path, error);
    if (!json) {
        return false;
    }
    *code = base_json_get(json, "code");
    bool valid =
        !*code || (*code)->type == JSON_OBJECT || orr_fail(error, "\"code\" should be an object");
    for (uint32_t i = 0; valid && i < base_json_count(*code); i++) {
        valid = check_setting((*code)->items[i], error);
    }
    return valid || base_error_prefix(error, "%s", path);
}

/// Goes by inode, so that a file named twice is compiled once and a loop of links ends.
static bool is_new(Map *seen, FileInfo info) {
    uint64_t key = info.inode + 1;
    bool known = base_map_find(seen, key);
    base_map_put(seen, key, 0);
    return !known;
}

static void add_sources(Arena *arena, const char *path, Map *seen, LinkRecipe *recipe) {
    FileInfo info = base_file_info(path);
    if (!info.exists || !is_new(seen, info)) {
        return;
    }
    FolderListing listing = {0};
    if (info.is_folder) {
        base_array_push(&recipe->folders, path);
        base_folder_list(arena, path, &listing, NULL);
    } else {
        base_array_push(&recipe->sources, path);
    }
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *entry = &listing.entries[i];
        if (!asset_name_is_ignored(entry->name) &&
            (entry->info.is_folder || strcmp(base_path_extension(entry->name), ".c") == 0)) {
            add_sources(arena, base_path_join(arena, path, entry->name), seen, recipe);
        }
    }
}

static bool find_sources(Arena *arena, const char *root, const JsonValue *extra, LinkRecipe *recipe,
                         OrrError *error) {
    Map seen = {0};
    add_sources(arena, base_path_join(arena, root, LINK_SOURCE_FOLDER), &seen, recipe);
    bool found = true;
    for (uint32_t i = 0; found && i < base_json_count(extra); i++) {
        const char *name = extra->items[i]->text;
        const char *path = base_path_absolute(arena, base_path_join(arena, root, name));
        found = base_file_info(path).exists ||
                orr_fail(error, "%s/" ASSET_PROJECT_FILE ": the source %s is missing", root, name);
        add_sources(arena, path, &seen, recipe);
    }
    base_map_free(&seen);
    return found;
}

static const char *find_headers(Arena *arena, OrrError *error) {
    const char *programs = base_path_programs(arena);
    const char *folder = base_path_absolute(arena, base_path_join(arena, programs, "../include"));
    if (!base_file_info(base_path_join(arena, folder, "orrery")).is_folder) {
        orr_fail(error, "Orrery's headers should be in %s/orrery, but are missing", folder);
        return NULL;
    }
    return folder;
}

static void add_flags(Arena *arena, const JsonValue *code, LinkRecipe *recipe) {
    const JsonValue *sanitizers = base_json_get(code, "sanitizers");
    for (uint32_t i = 0; i < base_json_count(sanitizers); i++) {
        const char *name = sanitizers->items[i]->text;
        base_array_push(&recipe->compile, base_arena_format(arena, "-fsanitize=%s", name));
        recipe->checks_addresses |= strcmp(name, "address") == 0;
    }
    const JsonValue *flags = base_json_get(code, "flags");
    for (uint32_t i = 0; i < base_json_count(flags); i++) {
        base_array_push(&recipe->compile, flags->items[i]->text);
    }
}

/// Each is a flag, a file, or the name of one of the system's libraries.
static void add_libraries(Arena *arena, const char *root, const JsonValue *libraries,
                          LinkRecipe *recipe) {
    for (uint32_t i = 0; i < base_json_count(libraries); i++) {
        const char *word = libraries->items[i]->text;
        if (word[0] != '-') {
            bool is_file = strchr(word, '/') || base_path_has_any_extension(word, ".a .so .o");
            word = is_file ? base_path_join(arena, root, word)
                           : base_arena_format(arena, "-l%s", word);
        }
        base_array_push(&recipe->libraries, word);
    }
    base_array_push(&recipe->libraries, "-lm");
}

bool link_recipe_read(Arena *arena, const char *root, LinkRecipe *recipe, OrrError *error) {
    *recipe = (LinkRecipe){0};
    const JsonValue *code = NULL;
    if (!read_settings(arena, root, &code, error) ||
        !find_sources(arena, root, base_json_get(code, "sources"), recipe, error)) {
        return false;
    }
    if (!recipe->sources.count) {
        return true;
    }
    const char *headers = find_headers(arena, error), *compiler = getenv("CC");
    if (!headers) {
        return false;
    }
    base_array_push(&recipe->compile, compiler && *compiler ? compiler : "cc");
    for (size_t i = 0; i < ORR_COUNT(standard_flags); i++) {
        base_array_push(&recipe->compile, standard_flags[i]);
    }
    base_array_push(&recipe->compile, base_arena_format(arena, "-I%s", headers));
    base_array_push(&recipe->compile, base_arena_format(arena, "-I%s/" LINK_SOURCE_FOLDER, root));
    add_flags(arena, code, recipe);
    add_libraries(arena, root, base_json_get(code, "libraries"), recipe);
    return true;
}

void link_recipe_free(LinkRecipe *recipe) {
    base_array_free(&recipe->sources);
    base_array_free(&recipe->folders);
    base_array_free(&recipe->compile);
    base_array_free(&recipe->libraries);
}

bool link_project_has_code(const char *root) {
    Arena arena = {0};
    LinkRecipe recipe;
    // Settings that can't be read count as code, so that a build gets to report them.
    bool has_code = !link_recipe_read(&arena, root, &recipe, NULL) || recipe.sources.count;
    link_recipe_free(&recipe);
    base_arena_free(&arena);
    return has_code;
}

static void write_command(JsonWriter *writer, const LinkRecipe *recipe, const char *root,
                          const char *source) {
    base_json_break_line(writer, 1);
    base_json_begin_object(writer);
    base_json_write_key(writer, "directory");
    base_json_write_string(writer, root);
    base_json_write_key(writer, "file");
    base_json_write_string(writer, source);
    base_json_write_key(writer, "arguments");
    base_json_begin_array(writer);
    BASE_EACH (word, &recipe->compile) {
        base_json_write_string(writer, *word);
    }
    base_json_write_string(writer, "-c");
    base_json_write_string(writer, source);
    base_json_end_array(writer);
    base_json_end_object(writer);
}

bool link_recipe_export(const LinkRecipe *recipe, const char *root, OrrError *error) {
    Arena arena = {0};
    Buffer text = {0}, old = {0};
    JsonWriter writer = {.out = &text};
    base_json_begin_array(&writer);
    BASE_EACH (source, &recipe->sources) {
        write_command(&writer, recipe, root, *source);
    }
    base_buffer_append_text(&text, "\n]\n");
    const char *path = base_path_join(&arena, root, "compile_commands.json");
    bool done = (base_file_read(path, &old, NULL) && old.size == text.size &&
                 memcmp(old.data, text.data, text.size) == 0) ||
                base_file_write_unsynced(path, text.data, text.size, error);
    base_buffer_free(&text);
    base_buffer_free(&old);
    base_arena_free(&arena);
    return done;
}
