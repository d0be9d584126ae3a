/// Finds assets by their names in other files. That needs no schema, so it serves a game's own
/// components, overrides, rich text, fonts, data files and compiled code alike.
#include "asset/names.h"
#include "base/hash.h"
#include "base/path.h"
#include "pack/state.h"

#include <ctype.h>

static uint64_t key_of(const char *text, size_t length) {
    return base_hash(text, length, 0) | 1;
}

bool pack_pattern_matches(const char *pattern, const char *name) {
    const char *after_star = NULL, *retry = NULL;
    for (const char *start = pattern;;) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (!*pattern &&
                   (!*name || *name == '/' || (pattern > start && pattern[-1] == '/'))) {
            return true;
        } else if (*name && *pattern == *name) {
            pattern++;
            name++;
        } else if (after_star && *retry) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
}

void pack_assets_list(Pack *pack) {
    AssetList list = asset_catalog_list(asset_project_catalog(pack->project), &pack->arena);
    for (size_t i = 0; i < list.count; i++) {
        PackAsset asset = {list.items[i], asset_path_below(pack->root, list.items[i].path)};
        if (!asset.name) {
            continue;
        }
        for (uint32_t j = 0; j < base_json_count(pack->exclude); j++) {
            asset.is_excluded |= pack_pattern_matches(pack->exclude->items[j]->text, asset.name);
        }
        const char *extension = base_path_extension(asset.name);
        base_map_put(&pack->extensions, key_of(extension, strlen(extension)), true);
        base_map_put(&pack->by_name, key_of(asset.name, strlen(asset.name)), pack->assets.count);
        pack->longest_name = BASE_MAX(pack->longest_name, strlen(asset.name));
        base_array_push(&pack->assets, asset);
    }
}

PackAsset *pack_assets_find(const Pack *pack, const char *name, size_t length) {
    const uint64_t *index = base_map_find(&pack->by_name, key_of(name, length));
    return index ? &pack->assets.items[*index] : NULL;
}

void pack_use(Pack *pack, PackAsset *asset, const char *reason) {
    if (asset && !asset->reason && !asset->is_excluded) {
        asset->reason = reason;
        base_array_push(&pack->used, (uint32_t)(asset - pack->assets.items));
    }
}

bool pack_use_matches(Pack *pack, const char *pattern, const char *reason) {
    bool matches = false;
    BASE_EACH (asset, &pack->assets) {
        if (pack_pattern_matches(pattern, asset->name)) {
            pack_use(pack, asset, reason);
            matches = true;
        }
    }
    return matches;
}

static bool is_in_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '-';
}

/// Just past the next extension that some asset has, or NULL.
static const char *next_extension(const Pack *pack, const char *at, const char *end) {
    while ((at = memchr(at, '.', (size_t)(end - at)))) {
        const char *dot = at++;
        while (at < end && is_in_word(*at)) {
            at++;
        }
        if (base_map_find(&pack->extensions, key_of(dot, (size_t)(at - dot)))) {
            return at;
        }
    }
    return NULL;
}

static PackAsset *find_from(const Pack *pack, Arena *arena, const char *folder, const char *path) {
    const char *name = asset_path_below(
        pack->root, base_path_absolute(arena, base_path_join(arena, folder, path)));
    return name ? pack_assets_find(pack, name, strlen(name)) : NULL;
}

void pack_use_in_text(Pack *pack, const char *text, size_t size, const char *user) {
    const char *reason = base_arena_format(&pack->arena, "named in %s", user);
    const char *folder =
        base_path_folder(&pack->arena, base_path_join(&pack->arena, pack->root, user));
    const size_t longest = pack->longest_name + strlen("../") * 8;
    Arena scratch = {0};
    for (const char *end = text; (end = next_extension(pack, end, text + size));) {
        // A name may have spaces and signs in it, so each place where one could start is tried.
        for (const char *start = end - 1;
             start >= text && (size_t)(end - start) <= longest && !strchr("\"\n", *start);
             start--) {
            if (start == text || !(is_in_word(start[-1]) || start[-1] == '/' || start[-1] == '.')) {
                char *path = base_arena_copy(&scratch, start, (size_t)(end - start));
                for (char *slash = path; (slash = strchr(slash, '\\'));) {
                    *slash = '/';
                }
                pack_use(pack, find_from(pack, &scratch, pack->root, path), reason);
                pack_use(pack, find_from(pack, &scratch, folder, path), reason);
            }
        }
        base_arena_reset(&scratch);
    }
    base_arena_free(&scratch);
}

/// "steps/%02d.wav" gives "steps/*.wav". Returns whether it had any conversion.
static bool format_to_pattern(const char *format, Buffer *pattern) {
    bool converts = false;
    pattern->size = 0;
    for (const char *at = format; *at; at++) {
        size_t modifiers = *at == '%' ? strspn(at + 1, "0123456789.*-+hlz") : 0;
        bool is_conversion =
            *at == '%' && at[modifiers + 1] && strchr("sdiuxXc", at[modifiers + 1]);
        base_buffer_append(pattern, is_conversion ? "*" : at, 1);
        at += is_conversion ? modifiers + 1 : 0;
        converts |= is_conversion;
    }
    return converts;
}

/// A pattern has to say something of the folder or the kind of file, or "%s" would take them all.
static void use_pattern(Pack *pack, const char *string, Buffer *pattern) {
    bool converts = format_to_pattern(string, pattern);
    const char *text = base_buffer_text(pattern), *extension = base_path_extension(text);
    size_t first_part = strcspn(text, "/*");
    bool has_folder = first_part && text[first_part] == '/';
    bool is_pattern = converts ? has_folder || (*extension && !strchr(extension, '*'))
                               : has_folder && text[pattern->size - 1] == '/';
    if (is_pattern) {
        pack_use_matches(pack, text,
                         base_arena_format(&pack->arena, "matches \"%s\" in the code", string));
    }
}

void pack_use_in_code(Pack *pack, const Buffer *library) {
    const char *bytes = base_buffer_text(library), *last = bytes + library->size;
    // The linker lets one string be the end of another, so a name may start anywhere.
    for (const char *end = bytes; (end = next_extension(pack, end, last));) {
        for (size_t length = BASE_MIN((size_t)(end - bytes), pack->longest_name); length;
             length--) {
            pack_use(pack, pack_assets_find(pack, end - length, length), "named in the code");
        }
    }
    Buffer pattern = {0};
    for (const char *string = bytes; string < last; string += strlen(string) + 1) {
        if (strpbrk(string, "%/")) {
            use_pattern(pack, string, &pattern);
        }
    }
    base_buffer_free(&pattern);
}
