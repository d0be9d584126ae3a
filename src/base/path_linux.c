#define _GNU_SOURCE
#include "base/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// Moves a path from the C library's heap to the arena.
static char *adopt(Arena *arena, char *path) {
    char *copy = base_arena_format(arena, "%s", path ? path : "/");
    free(path);
    return copy;
}

char *base_path_working_folder(Arena *arena) {
    return adopt(arena, getcwd(NULL, 0));
}

char *base_path_real(Arena *arena, const char *path) {
    const char *whole = base_path_join(arena, base_path_working_folder(arena), path);
    char *start = base_arena_format(arena, "%s", whole), *real = NULL;
    // Only so much of a path can exist.
    start[strnlen(start, PATH_MAX)] = '\0';
    while (*start && !(real = realpath(start, NULL))) {
        *strrchr(start, '/') = '\0';
    }
    const char *rest = whole + strlen(start);
    return base_path_absolute(arena, base_arena_format(arena, "%s/%s", adopt(arena, real), rest));
}

char *base_path_executable(Arena *arena) {
    static const char mark[] = " (deleted)"; // Linux adds it once an upgrade has replaced the file.
    char path[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    if (length <= 0) {
        return adopt(arena, NULL);
    }
    ssize_t bare = length - (ssize_t)strlen(mark);
    bool is_marked = bare > 0 && memcmp(path + bare, mark, strlen(mark)) == 0;
    return base_arena_copy(arena, path, (size_t)(is_marked ? bare : length));
}

char *base_path_user(Arena *arena, UserFolder folder) {
    static const struct {
        const char *variable, *fallback;
    } places[] = {
        [USER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [USER_STATE] = {"XDG_STATE_HOME", ".local/state"},
        [USER_CACHE] = {"XDG_CACHE_HOME", ".cache"},
    };
    const char *home = getenv("HOME");
    home = home && home[0] ? home : "/";
    if (folder == USER_HOME) {
        return base_arena_format(arena, "%s", home);
    }
    const char *base = getenv(places[folder].variable);
    if (!base || base[0] != '/') {
        base = base_path_join(arena, home, places[folder].fallback);
    }
    return base_path_join(arena, base, "orrery");
}
