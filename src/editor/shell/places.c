/// The file dialog's side list.
#include "base/file.h"
#include "base/path.h"
#include "editor/shell/shell.h"
#include "ui/list.h"
#include "ui/widgets.h"

#include <string.h>

enum { MOST_RECENT_PLACES = 5 };

typedef struct Places {
    Ui *ui;
    const char *current, *clicked;
} Places;

static void place(Places *places, const char *label, const char *icon, const char *folder) {
    UiRow row = {.icon = icon, .selected = strcmp(folder, places->current) == 0};
    if (base_file_info(folder).is_folder && ui_row(places->ui, label, row).item.clicked) {
        places->clicked = folder;
    }
}

static void recent_places(Places *places, const RecentFiles *recent) {
    Ui *ui = places->ui;
    const char *folders[MOST_RECENT_PLACES];
    size_t count = 0;
    for (size_t i = 0; i < recent->count && count < ORR_COUNT(folders); i++) {
        folders[count] = base_path_folder(ui_arena(ui), recent->items[i]);
        size_t first = 0;
        while (strcmp(folders[first], folders[count]) != 0) {
            first++;
        }
        count += first == count;
    }
    if (count) {
        ui_separator(ui);
    }
    for (size_t i = 0; i < count; i++) {
        ui_push_id(ui, i + 1);
        place(places, base_path_name(folders[i]), "history", folders[i]);
        ui_pop_id(ui);
    }
}

const char *shell_places(Editor *editor, UiRect rect, const char *current) {
    Ui *ui = editor->ui;
    Arena *arena = ui_arena(ui);
    const char *home = base_path_user(arena, USER_HOME);
    Places places = {ui, current};
    ui_next_rect(ui, rect);
    ui_begin_region(ui, "Places", 0, 0, 0);
    place(&places, "Home", "home", home);
    place(&places, "Desktop", "monitor", base_path_join(arena, home, "Desktop"));
    place(&places, "Documents", "file-document", base_path_join(arena, home, "Documents"));
    place(&places, "Downloads", "download", base_path_join(arena, home, "Downloads"));
    place(&places, "Working Folder", "folder-outline", base_path_working_folder(arena));
    place(&places, "Computer", "harddisk", "/");
    recent_places(&places, &editor->recent);
    ui_end_region(ui);
    return places.clicked;
}
