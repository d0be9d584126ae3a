#include "base/path.h"

#include "base/file.h"
#include "base/utf8.h"

#include <string.h>
#include <strings.h>

const char *base_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *base_path_extension(const char *path) {
    const char *name = base_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

static bool has_extension(const char *path, const char *extension, size_t length) {
    const char *own = base_path_extension(path);
    return strncasecmp(own, extension, length) == 0 && !own[length];
}

bool base_path_has_extension(const char *path, const char *extension) {
    return has_extension(path, extension, strlen(extension));
}

bool base_path_has_any_extension(const char *path, const char *extensions) {
    for (const char *word = extensions; *(word += strspn(word, " "));) {
        size_t length = strcspn(word, " ");
        if (has_extension(path, word, length)) {
            return true;
        }
        word += length;
    }
    return false;
}

char *base_path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return base_arena_format(arena, ".");
    }
    return base_arena_copy(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

char *base_path_join(Arena *arena, const char *folder, const char *path) {
    if (path[0] == '/' || !folder[0]) {
        return base_arena_format(arena, "%s", path);
    }
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    return base_arena_format(arena, "%s%s%s", folder, separator, path);
}

char *base_path_absolute(Arena *arena, const char *path) {
    char *full = base_path_join(arena, base_path_working_folder(arena), path);
    char *end = full; // The result only shrinks, so it is built in place.
    for (const char *part = full; *part;) {
        part += strspn(part, "/");
        size_t length = strcspn(part, "/");
        if (length == 2 && part[0] == '.' && part[1] == '.') {
            while (end > full && *--end != '/') {
            }
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            *end++ = '/';
            memmove(end, part, length);
            end += length;
        }
        part += length;
    }
    if (end == full) {
        *end++ = '/';
    }
    *end = '\0';
    return full;
}

/// For the Latin, Greek and Cyrillic alphabets. The C library's answer would depend on the locale.
static uint32_t to_lower(uint32_t letter) {
    // In a range whose distance is 1, capitals and small letters take turns.
    static const struct {
        uint16_t first, last, distance;
    } capitals[] = {{'A', 'Z', 32},     {0xc0, 0xd6, 32},  {0xd8, 0xde, 32},  {0x100, 0x136, 1},
                    {0x139, 0x147, 1},  {0x14a, 0x176, 1}, {0x179, 0x17d, 1}, {0x391, 0x3ab, 32},
                    {0x400, 0x40f, 80}, {0x410, 0x42f, 32}};
    for (size_t i = 0; i < ORR_COUNT(capitals); i++) {
        if (letter >= capitals[i].first && letter <= capitals[i].last) {
            bool is_small = capitals[i].distance == 1 && (letter - capitals[i].first) % 2;
            return is_small ? letter : letter + capitals[i].distance;
        }
    }
    return letter;
}

static bool differ_only_in_case(const char *a, const char *b) {
    bool alike = true;
    while (alike && *a && *b) {
        bool same_byte = *a == *b;
        uint32_t letter = to_lower(base_utf8_next(&a));
        alike = letter == to_lower(base_utf8_next(&b)) && (letter != UTF8_REPLACEMENT || same_byte);
    }
    return alike && *a == *b;
}

static const char *find_entry(Arena *arena, const char *folder, const char *name) {
    const char *path = base_path_join(arena, folder, name);
    if (base_file_info(path).exists) {
        return path;
    }
    FolderListing listing;
    base_folder_list(arena, folder, &listing, NULL);
    for (size_t i = 0; i < listing.count; i++) {
        if (differ_only_in_case(listing.entries[i].name, name)) {
            return base_path_join(arena, folder, listing.entries[i].name);
        }
    }
    return NULL;
}

const char *base_path_find_loosely(Arena *arena, const char *folder, const char *path) {
    while (folder && *path) {
        size_t length = strcspn(path, "/\\");
        folder = length ? find_entry(arena, folder, base_arena_copy(arena, path, length)) : folder;
        path += length + (path[length] != '\0');
    }
    return folder;
}

char *base_path_programs(Arena *arena) {
    return base_path_folder(arena, base_path_executable(arena));
}
