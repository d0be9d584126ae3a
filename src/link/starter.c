#include "link/starter.h"

#include "base/file.h"
#include "base/path.h"
#include "link/build.h"

extern const unsigned char link_starter[];
extern const size_t link_starter_size;

bool link_project_add_starter(const char *root, OrrError *error) {
    Arena arena = {0};
    const char *folder = base_path_join(&arena, root, LINK_SOURCE_FOLDER);
    bool added = base_folder_create(folder, error) &&
                 base_file_write(base_path_join(&arena, folder, "game.c"), link_starter,
                                 link_starter_size, error);
    base_arena_free(&arena);
    return added;
}
