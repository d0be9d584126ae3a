/// Copies every shared library that the game needs but the C library's. The player looks among them
/// only for those that the desktop lacks.
#include "base/path.h"
#include "pack/state.h"

#include <stdlib.h>

/// These have to match the system's loader.
static bool is_of_c_library(const char *name) {
    static const char *const starts[] = {"ld-linux",   "libc.so",      "libm.so",
                                         "libmvec.so", "libdl.so",     "libpthread.so",
                                         "librt.so",   "libresolv.so", "libutil.so"};
    for (size_t i = 0; i < ORR_COUNT(starts); i++) {
        if (strncmp(name, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const SharedLibrary *)a)->name, ((const SharedLibrary *)b)->name);
}

static void keep_those_to_copy(SharedLibraries *libraries) {
    qsort(libraries->items, libraries->count, sizeof *libraries->items, compare_names);
    size_t kept = 0;
    BASE_EACH (library, libraries) {
        if (!is_of_c_library(library->name) &&
            (!kept || compare_names(library, &libraries->items[kept - 1]) != 0)) {
            libraries->items[kept++] = *library;
        }
    }
    libraries->count = kept;
}

static bool copy_library(Pack *pack, const SharedLibrary *library) {
    if (!library->path) {
        return orr_fail(pack->error, "the game needs %s, which this system lacks", library->name);
    }
    Buffer bytes = {0};
    bool done = base_file_read(library->path, &bytes, pack->error) &&
                (platform_elf_make_movable(&bytes) ||
                 orr_fail(pack->error, "%s: is not a shared library", library->path)) &&
                pack_folder_write(pack, base_path_join(&pack->arena, "lib", library->name),
                                  bytes.data, bytes.size);
    base_buffer_free(&bytes);
    return done;
}

bool pack_copy_libraries(Pack *pack, const char *player) {
    SharedLibraries *libraries = &pack->libraries;
    if (!platform_elf_locate_needs(&pack->arena, player, libraries, pack->error)) {
        return false;
    }
    keep_those_to_copy(libraries);
    bool done = true;
    for (size_t i = 0; done && i < libraries->count; i++) {
        done = pack_advance(pack, "Copying libraries", i, libraries->count) &&
               copy_library(pack, &libraries->items[i]);
    }
    pack->result->library_count = libraries->count;
    return done;
}
