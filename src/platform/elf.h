/// Programs and shared libraries as files: what they need, and where the system has that.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"

typedef struct SharedLibrary {
    const char *name; ///< As it is asked for.
    const char *path; ///< NULL if the system lacks it.
} SharedLibrary;

typedef BASE_ARRAY(SharedLibrary) SharedLibraries;

/// Appends all that loading the file would load, however indirectly.
bool platform_elf_locate_needs(Arena *arena, const char *path, SharedLibraries *libraries,
                               OrrError *error);
/// Changes a library's bytes so that what it needs is looked for where the program looks: by name
/// alone, and not only in folders of its own choosing. Returns false if it is not a library.
bool platform_elf_make_movable(Buffer *library);
