/// The game's library: optimised, with no sanitizer, and with no trace of where it was built.
#include "base/path.h"
#include "link/recipe.h"
#include "pack/state.h"
#include "platform/process.h"

static void add_words(LinkWords *words, const LinkWords *more) {
    BASE_EACH (word, more) {
        base_array_push(words, *word);
    }
}

/// These follow the project's own flags, of which only a higher optimisation stands.
static void add_shipping_flags(Pack *pack, LinkWords *words) {
    Arena *arena = &pack->arena;
    const char *level = "-O2";
    BASE_EACH (word, words) {
        level = strcmp(*word, "-O3") == 0 || strcmp(*word, "-Os") == 0 ? *word : level;
    }
    const char *programs = base_path_programs(arena);
    const char *flags[] = {
        level,
        "-g0",
        "-fno-sanitize=all",
        base_arena_format(arena,
                          "-ffile-prefix-map=%s/include/=", base_path_folder(arena, programs)),
        base_arena_format(arena, "-ffile-prefix-map=%s/=", pack->root),
        "-shared",
        "-Wl,-Bsymbolic",
    };
    add_words(words, &(LinkWords){flags, ORR_COUNT(flags)});
}

static bool compile(Pack *pack, const LinkRecipe *recipe, const char *library) {
    LinkWords words = {0};
    add_words(&words, &recipe->compile);
    add_shipping_flags(pack, &words);
    add_words(&words, &recipe->sources);
    add_words(&words, &recipe->libraries);
    add_words(&words, &(LinkWords){(const char *[]){"-o", library, NULL}, 3});
    ProcessResult result;
    ProcessDesc desc = {words.items, .folder = pack->root, .cancel = pack->desc->cancel};
    bool done = platform_process_run(&desc, &result, pack->error) &&
                (result.status == 0 || orr_fail(pack->error, "the game's code doesn't build"));
    base_buffer_append_text(&pack->result->output, base_buffer_text(&result.errors));
    platform_process_result_free(&result);
    base_array_free(&words);
    return done;
}

static bool build(Pack *pack, const LinkRecipe *recipe) {
    const char *path = pack_folder_claim(pack, ASSET_PACKED_LIBRARY);
    Buffer library = {0};
    bool done = pack_advance(pack, "Compiling the game", 0, 0) && compile(pack, recipe, path) &&
                platform_elf_locate_needs(&pack->arena, path, &pack->libraries, pack->error) &&
                base_file_read(path, &library, pack->error);
    if (done) {
        pack_use_in_code(pack, &library);
        platform_elf_make_movable(&library);
        done = pack_folder_write(pack, ASSET_PACKED_LIBRARY, library.data, library.size);
    }
    base_buffer_free(&library);
    return done;
}

bool pack_build_code(Pack *pack) {
    LinkRecipe recipe;
    bool done = link_recipe_read(&pack->arena, pack->root, &recipe, pack->error);
    pack->has_code = recipe.sources.count;
    done = done && (!pack->has_code || build(pack, &recipe));
    link_recipe_free(&recipe);
    return done;
}
