/// Paths as text. Results are in the arena, or point into the argument.
#pragma once

#include "base/arena.h"

/// "a/b.glb" gives "b.glb".
const char *base_path_name(const char *path);
/// "a/b.glb" gives ".glb", and "a/b" gives "".
const char *base_path_extension(const char *path);
/// Ignores letter case. `extension` includes the dot.
bool base_path_has_extension(const char *path, const char *extension);
/// `extensions` are parted by spaces: ".jpg .jpeg".
bool base_path_has_any_extension(const char *path, const char *extensions);
/// "a/b.glb" gives "a", and "b.glb" gives ".".
char *base_path_folder(Arena *arena, const char *path);
/// An absolute `path` ignores `folder`.
char *base_path_join(Arena *arena, const char *folder, const char *path);
/// Starts at the root, with no "." or ".." in it. The path need not exist.
char *base_path_absolute(Arena *arena, const char *path);
/// The same, with symbolic links followed as far as it does exist.
char *base_path_real(Arena *arena, const char *path);
/// Follows `path` from `folder` with either kind of slash, and in any letter case. NULL if nothing
/// is there.
const char *base_path_find_loosely(Arena *arena, const char *folder, const char *path);

char *base_path_working_folder(Arena *arena);
/// Where this program was started from, even if the file has since been replaced.
char *base_path_executable(Arena *arena);
/// The folder of that, which holds the other programs too.
char *base_path_programs(Arena *arena);

typedef enum UserFolder { USER_HOME, USER_CONFIG, USER_STATE, USER_CACHE } UserFolder;

/// The user's home, or Orrery's folder in an XDG base directory. It may not exist yet.
char *base_path_user(Arena *arena, UserFolder folder);
