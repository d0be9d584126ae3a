#include "platform/spill.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"

#include <inttypes.h>
#include <string.h>

#define HEADING "Too large for the clipboard, so Orrery left it in "

/// There is one file, so nothing piles up, and a note can't make us read any other.
static const char *spill_path(Arena *arena) {
    return base_path_join(arena, base_path_user(arena, USER_CACHE), "clipboard.txt");
}

static const char *note_for(Arena *arena, const char *text, size_t size) {
    return base_arena_format(arena, HEADING "%s (%016" PRIx64 ")", spill_path(arena),
                             base_hash(text, size, 0));
}

const char *platform_spill(Arena *arena, const char *text, OrrError *error) {
    size_t size = strlen(text);
    if (size <= PLATFORM_CLIPBOARD_LIMIT) {
        return text;
    }
    const char *path = spill_path(arena);
    bool written = base_folder_create(base_path_folder(arena, path), error) &&
                   base_file_write(path, text, size, error);
    return written ? note_for(arena, text, size) : NULL;
}

void platform_unspill(Buffer *text) {
    if (strncmp(base_buffer_text(text), HEADING, strlen(HEADING)) != 0) {
        return;
    }
    Arena arena = {0};
    Buffer contents = {0};
    if (base_file_read(spill_path(&arena), &contents, NULL) &&
        strcmp(base_buffer_text(text), note_for(&arena, contents.data, contents.size)) == 0) {
        text->size = 0;
        base_buffer_append(text, contents.data, contents.size);
    }
    base_buffer_free(&contents);
    base_arena_free(&arena);
}
