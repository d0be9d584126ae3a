/// What a file's name and path say about it.
#pragma once

#include "base/arena.h"

#include <string.h>

/// Hidden files, and those that programs write on the way to saving or keep as backups.
bool asset_name_is_ignored(const char *name);
bool asset_name_is_sidecar(const char *name);
/// Whether a file of this name gets an id. Source code, notes and the project file don't.
bool asset_name_is_asset(const char *name);
char *asset_sidecar_path(Arena *arena, const char *path);

/// The part of `path` below `folder`: "" if they are the same, and NULL if it isn't inside.
static inline const char *asset_path_below(const char *folder, const char *path) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/')) {
        return NULL;
    }
    return path + length + (path[length] == '/');
}

/// The way from a folder to `path`, with ".." as needed. Both are absolute.
char *asset_path_relative(Arena *arena, const char *folder, const char *path);
/// The absolute path that a URI in the file `user` spells, or NULL if it names no local file.
char *asset_uri_path(Arena *arena, const char *user, const char *uri);

/// A copy that lasts until the process ends.
static inline const char *asset_path_keep(const char *path) {
    return orr_name_text(orr_name(path));
}
