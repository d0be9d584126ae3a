#define _GNU_SOURCE
#include "platform/library.h"

#include "base/file.h"
#include "base/path.h"

#include <dlfcn.h>
#include <string.h>

Library *platform_library_open(const char *path, OrrError *error) {
    // The loader knows a library by its path before it looks at the file, so a replaced file
    // needs a path that is spelled anew. The file's inode, as "./" and ".//", does that.
    Arena arena = {0};
    const char *absolute = base_path_absolute(&arena, path);
    void *library = dlopen(absolute, RTLD_LAZY | RTLD_NOLOAD);
    Buffer spelling = {0};
    base_buffer_format(&spelling, "%s/", base_path_folder(&arena, absolute));
    if (library) {
        dlclose(library);
        for (uint64_t bits = base_file_info(absolute).inode; bits; bits >>= 1) {
            base_buffer_append_text(&spelling, bits & 1 ? ".//" : "./");
        }
    }
    base_buffer_append_text(&spelling, base_path_name(absolute));
    library = dlopen(base_buffer_text(&spelling), RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char *reason = dlerror();
        bool names_it = strncmp(reason, spelling.data, spelling.size) == 0;
        orr_fail(error, "%s: %s", path, names_it ? reason + spelling.size + strlen(": ") : reason);
    }
    base_buffer_free(&spelling);
    base_arena_free(&arena);
    return library;
}

void platform_library_close(Library *library) {
    dlclose(library);
}

LibraryFunction *platform_library_find(Library *library, const char *name) {
    void *symbol = dlsym(library, name);
    LibraryFunction *function;
    memcpy(&function, &symbol, sizeof function); // C has no cast from data to code.
    return function;
}
