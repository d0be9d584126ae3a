/// Each source has an object, the compiler's list of the files it read, and a stamp: a digest of
/// the command and of those files' versions. The library is named for all the stamps.
#include "link/build.h"

#include "asset/names.h"
#include "base/disk.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "base/path.h"
#include "base/system.h"
#include "link/recipe.h"
#include "platform/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/// A player may still be running an older library, and its backtraces are read from the file.
enum { KEPT_MODULES = 8 };

typedef struct Unit {
    Arena arena;
    const char *source, *object, *inputs_file, *stamp_file;
    LinkWords inputs;
    uint64_t stamp;
    bool is_stale, failed;
    Buffer output;
    OrrError error;
} Unit;

typedef struct Builder {
    const char *root, *folder;
    const atomic_bool *cancel;
    LinkBuild *build;
    LinkRecipe recipe;
    uint64_t command; ///< A digest of the compiler and its flags.
    BASE_ARRAY(Unit) units;
} Builder;

/// Covers each word, and the version of the file that it names if it does.
static uint64_t digest(const LinkWords *words, uint64_t hash) {
    BASE_EACH (word, words) {
        FileInfo info = base_file_info(*word);
        uint64_t version[] = {info.inode, info.size, (uint64_t)info.modified};
        hash = base_hash(version, sizeof version, base_hash(*word, strlen(*word), hash));
    }
    return hash;
}

/// Reads one word of a make rule, and returns what follows it.
static const char *read_word(const char *text, Buffer *word) {
    for (word->size = 0; *text && !strchr(" \n", *text); text++) {
        if (text[0] == '\\' && text[1] == '\n') {
            break;
        }
        text += (text[0] == '\\' && text[1] && strchr(" #", text[1])) ||
                (text[0] == '$' && text[1] == '$');
        base_buffer_append(word, text, 1);
    }
    return text + (*text != '\0');
}

static void read_inputs(const Builder *builder, Unit *unit) {
    unit->inputs.count = 0;
    base_array_push(&unit->inputs, unit->source);
    Buffer rule = {0}, word = {0};
    bool found = base_file_read(unit->inputs_file, &rule, NULL);
    const char *colon = found ? strchr(base_buffer_text(&rule), ':') : NULL;
    for (const char *at = colon ? colon + 1 : ""; *at;) {
        at = read_word(at, &word);
        if (word.size) {
            base_array_push(&unit->inputs,
                            base_path_join(&unit->arena, builder->root, base_buffer_text(&word)));
        }
    }
    base_buffer_free(&rule);
    base_buffer_free(&word);
    unit->stamp = digest(&unit->inputs, builder->command);
}

static void add_unit(Builder *builder, const char *source) {
    Unit unit = {.source = source};
    const char *stem =
        base_arena_format(&unit.arena, "%s/%s-%016" PRIx64, builder->folder, base_path_name(source),
                          base_hash(source, strlen(source), 0));
    unit.object = base_arena_format(&unit.arena, "%s.o", stem);
    unit.inputs_file = base_arena_format(&unit.arena, "%s.d", stem);
    unit.stamp_file = base_arena_format(&unit.arena, "%s.stamp", stem);
    read_inputs(builder, &unit);
    Buffer stamp = {0};
    unit.is_stale =
        !base_file_info(unit.object).exists || !base_file_read(unit.stamp_file, &stamp, NULL) ||
        stamp.size != sizeof unit.stamp || memcmp(stamp.data, &unit.stamp, sizeof unit.stamp) != 0;
    base_buffer_free(&stamp);
    builder->build->compiled += unit.is_stale;
    base_array_push(&builder->units, unit);
}

/// Runs the compiler with its flags and then `more`, and appends all that it prints to `output`.
static bool run_compiler(const Builder *builder, const char *const *more, size_t count,
                         Buffer *output, OrrError *error) {
    LinkWords words = {0};
    BASE_EACH (word, &builder->recipe.compile) {
        base_array_push(&words, *word);
    }
    for (size_t i = 0; i < count; i++) {
        base_array_push(&words, more[i]);
    }
    base_array_push(&words, NULL);
    ProcessResult result;
    ProcessDesc desc = {words.items, .folder = builder->root, .cancel = builder->cancel};
    bool done = platform_process_run(&desc, &result, error) &&
                (result.status == 0 || orr_fail(error, "the game's code doesn't build"));
    base_buffer_append_text(output, base_buffer_text(&result.output));
    base_buffer_append_text(output, base_buffer_text(&result.errors));
    platform_process_result_free(&result);
    base_array_free(&words);
    return done;
}

/// Adds "-o" to `words` and runs them. The file appears whole, since another build of the same
/// project may be running.
static bool make_file(const Builder *builder, LinkWords *words, const char *path, Buffer *output,
                      OrrError *error) {
    Arena arena = {0};
    const char *draft = base_arena_format(&arena, "%s.%" PRIx64, path, base_system_entropy());
    base_array_push(words, "-o");
    base_array_push(words, draft);
    bool done = run_compiler(builder, words->items, words->count, output, error) &&
                (rename(draft, path) == 0 || orr_fail(error, "%s: can't be written", path));
    base_file_remove(draft, NULL);
    base_arena_free(&arena);
    return done;
}

static void compile(const Builder *builder, Unit *unit) {
    const char *arguments[] = {"-MMD", "-MT", "unit", "-MF", unit->inputs_file, "-c", unit->source};
    LinkWords words = {0};
    for (size_t i = 0; i < ORR_COUNT(arguments); i++) {
        base_array_push(&words, arguments[i]);
    }
    base_file_remove(unit->stamp_file, NULL);
    unit->failed = !make_file(builder, &words, unit->object, &unit->output, &unit->error);
    base_array_free(&words);
    bool saved_meanwhile = digest(&unit->inputs, builder->command) != unit->stamp;
    read_inputs(builder, unit);
    if (saved_meanwhile) {
        unit->stamp = base_system_entropy(); // The object is of no known version.
    } else if (!unit->failed) {
        base_file_write_unsynced(unit->stamp_file, &unit->stamp, sizeof unit->stamp, NULL);
    }
}

static void compile_range(void *user, size_t begin, size_t end) {
    const Builder *builder = user;
    for (size_t i = begin; i < end; i++) {
        if (builder->units.items[i].is_stale) {
            compile(builder, &builder->units.items[i]);
        }
    }
}

static void add_folder(LinkBuild *build, const char *folder) {
    const char *kept = asset_path_keep(folder);
    BASE_EACH (known, &build->folders) {
        if (*known == kept) {
            return;
        }
    }
    base_array_push(&build->folders, kept);
}

static bool compile_all(Builder *builder, OrrError *error) {
    LinkBuild *build = builder->build;
    builder->command = digest(&builder->recipe.compile, 0);
    BASE_EACH (source, &builder->recipe.sources) {
        add_unit(builder, *source);
    }
    Jobs *jobs = build->compiled > 1 ? base_jobs_create(0) : NULL;
    base_jobs_for(jobs, builder->units.count, 1, compile_range, builder);
    if (jobs) {
        base_jobs_destroy(jobs);
    }
    bool done = true;
    BASE_EACH (unit, &builder->units) {
        link_diagnostics_add(build, builder->root, base_buffer_text(&unit->output));
        done = done && (!unit->failed || orr_fail(error, "%s", unit->error.message));
        BASE_EACH (input, &unit->inputs) {
            add_folder(build, base_path_folder(&unit->arena, *input));
        }
    }
    return done;
}

static int compare_newest_first(const void *a, const void *b) {
    int64_t first = ((const FolderEntry *)a)->info.modified;
    int64_t second = ((const FolderEntry *)b)->info.modified;
    return (first < second) - (first > second);
}

static void remove_old_modules(Arena *arena, const char *folder) {
    FolderListing listing;
    if (!base_folder_list(arena, folder, &listing, NULL) || !listing.count) {
        return;
    }
    qsort(listing.entries, listing.count, sizeof *listing.entries, compare_newest_first);
    for (size_t i = 0, modules = 0; i < listing.count; i++) {
        if (base_path_has_extension(listing.entries[i].name, ".so") && ++modules > KEPT_MODULES) {
            base_file_remove(base_path_join(arena, folder, listing.entries[i].name), NULL);
        }
    }
}

static bool link_all(Builder *builder, OrrError *error) {
    LinkBuild *build = builder->build;
    uint64_t hash = digest(&builder->recipe.libraries, 0);
    LinkWords words = {0};
    base_array_push(&words, "-shared");
    // Otherwise a game's function would give way to the player's or libc's of the same name.
    base_array_push(&words, "-Wl,-Bsymbolic");
    BASE_EACH (unit, &builder->units) {
        hash = base_hash(&unit->stamp, sizeof unit->stamp, hash);
        base_array_push(&words, unit->object);
    }
    BASE_EACH (library, &builder->recipe.libraries) {
        base_array_push(&words, *library);
    }
    const char *module =
        base_arena_format(&build->arena, "%s/game-%016" PRIx64 ".so", builder->folder, hash);
    bool done = base_file_info(module).exists;
    if (!done) {
        Buffer output = {0};
        done = make_file(builder, &words, module, &output, error);
        link_diagnostics_add(build, builder->root, base_buffer_text(&output));
        base_buffer_free(&output);
        remove_old_modules(&build->arena, builder->folder);
    }
    base_array_free(&words);
    build->module = done ? module : NULL;
    return done;
}

static void find_preload(const Builder *builder) {
    const char *question = "-print-file-name=libasan.so";
    Buffer answer = {0};
    if (run_compiler(builder, &question, 1, &answer, NULL) && base_buffer_text(&answer)[0] == '/') {
        builder->build->preload =
            base_arena_copy(&builder->build->arena, answer.data, strcspn(answer.data, "\n"));
    }
    base_buffer_free(&answer);
}

bool link_build(const char *root, const atomic_bool *cancel, LinkBuild *build, OrrError *error) {
    *build = (LinkBuild){0};
    Builder builder = {root, base_path_join(&build->arena, root, ".orrery/build"), cancel, build};
    bool done = link_recipe_read(&build->arena, root, &builder.recipe, error);
    add_folder(build, root);
    BASE_EACH (folder, &builder.recipe.folders) {
        add_folder(build, *folder);
    }
    if (done && builder.recipe.sources.count) {
        done = base_folder_create(builder.folder, error) &&
               link_recipe_export(&builder.recipe, root, error) && compile_all(&builder, error) &&
               link_all(&builder, error);
    }
    if (build->module && builder.recipe.checks_addresses) {
        find_preload(&builder);
    }
    BASE_EACH (unit, &builder.units) {
        base_arena_free(&unit->arena);
        base_array_free(&unit->inputs);
        base_buffer_free(&unit->output);
    }
    base_array_free(&builder.units);
    link_recipe_free(&builder.recipe);
    return done;
}

void link_build_free(LinkBuild *build) {
    base_arena_free(&build->arena);
    base_buffer_free(&build->output);
    base_array_free(&build->diagnostics);
    base_array_free(&build->folders);
}
