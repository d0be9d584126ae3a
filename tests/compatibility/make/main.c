/// Makes the two fixtures that no command writes. See make-fixtures.
#include "base/file.h"
#include "base/path.h"
#include "edit/desk.h"
#include "edit/journal.h"

#include <stdlib.h>
#include <string.h>

static void keep_clipboard(void *path, const char *text) {
    assert_true(base_file_write(path, text, strlen(text), NULL));
}

int main(int count, char **arguments) {
    if (count != 2) {
        return EXIT_FAILURE;
    }
    Arena *arena = test_arena();
    test_path(""); // Moves the journals there.
    EditHost host = {base_path_join(arena, arguments[1], "clipboard.txt"),
                     .set_clipboard = keep_clipboard};
    Desk *desk = desk_open(&(EditDocumentDesc){.seed = 1, .journal = true, .host = host});
    desk_run(desk, "create /cart cube; create /cart/lamp light; set /cart/lamp light.range 7;"
                   "set /cart transform.translation 1 2 3; create /gone; delete /gone;"
                   "rename /cart wagon; undo; copy /cart");

    const char *folder = edit_journal_folder(arena);
    FolderListing listing;
    Buffer journal = {0};
    bool done =
        base_folder_list(arena, folder, &listing, NULL) && listing.count == 1 &&
        base_file_read(base_path_join(arena, folder, listing.entries[0].name), &journal, NULL) &&
        base_file_write(base_path_join(arena, arguments[1], "untitled.journal"), journal.data,
                        journal.size, NULL);
    base_buffer_free(&journal);
    desk_close(desk);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
