/// Shared libraries, loaded while the program runs.
#pragma once

#include "base/core.h"

typedef struct Library Library;
typedef void LibraryFunction(void);

/// Loads the file that is there now, even if an older one of that path is still open. Fails if it
/// needs a symbol that the program lacks.
Library *platform_library_open(const char *path, OrrError *error);
void platform_library_close(Library *library);
/// NULL if there is none of that name.
LibraryFunction *platform_library_find(Library *library, const char *name);
