// The keyboard in the Project panel.

#include "edit/history.h"
#include "editor/project/browser.h"

/// Returns the place that the key leads to, or SIZE_MAX.
static size_t navigate(ProjectBrowser *browser, Chord key) {
    size_t last = browser->shown.count - 1;
    size_t place = project_place_of(browser, browser->cursor);
    size_t line = place == SIZE_MAX ? SIZE_MAX : place / browser->columns;
    Chord plain = key & ~MOD_SHIFT;
    if (plain == KEY_LEFT || plain == KEY_RIGHT) {
        return place == SIZE_MAX   ? 0
               : plain == KEY_LEFT ? place - (place > 0)
                                   : place + (place < last);
    }
    if (!ui_list_navigate(&browser->grid, key, &line)) {
        return SIZE_MAX;
    }
    size_t column = place == SIZE_MAX || plain == KEY_HOME ? 0 : place % browser->columns;
    return plain == KEY_END ? last : BASE_MIN(line * browser->columns + column, last);
}

/// Undo takes back whichever came last, a change to the files or one to the scene.
static bool files_changed_last(const ProjectBrowser *browser) {
    size_t position = edit_history_position(edit_document_history(browser->panel->document));
    return browser->changes.count && base_array_last(&browser->changes).position >= position;
}

/// The user's keys for nodes, which in this panel are for files.
static bool take_edit_key(ProjectBrowser *browser, Chord key) {
    Editor *editor = browser->panel->editor;
    const ProjectItem *current = project_current(browser);
    bool deletes = key == editor_shortcut(editor, "delete");
    if (key == editor_shortcut(editor, "undo") && files_changed_last(browser)) {
        project_undo(browser);
    } else if (!deletes && key != editor_shortcut(editor, "rename-selection")) {
        return false;
    } else if (!project_is_movable(current)) {
        editor_notify(editor, NOTICE_INFO, "%s",
                      current ? "That can't be changed from here" : "No file is selected");
    } else if (deletes) {
        project_ask_to_delete(browser);
    } else {
        project_ask_to_rename(browser, current);
    }
    return true;
}

void project_take_keys(ProjectBrowser *browser) {
    Ui *ui = browser->panel->ui;
    Chord key = ui_has_keyboard(ui) ? ui_pending_key(ui) : 0;
    if (!key) {
        return;
    }
    const ProjectItem *items = browser->index.items.items;
    const ProjectItem *current = project_current(browser);
    const ProjectItem *folder = project_index_find(&browser->index, browser->folder);
    size_t place = browser->shown.count ? navigate(browser, key) : SIZE_MAX;
    if (place != SIZE_MAX) {
        project_select(browser, items[browser->shown.items[place]].path, key & MOD_SHIFT);
        browser->cursor_wanted = true;
    } else if (current && (key == KEY_ENTER || (key == ' ' && current->kind == PROJECT_SOUND))) {
        project_open_item(browser, current);
    } else if (folder && folder->depth && (key == KEY_BACKSPACE || key == (MOD_ALT | KEY_UP))) {
        project_reveal(browser, folder->path);
    } else if (key == (MOD_CTRL | 'a') && browser->shown.count) {
        project_select(browser, items[base_array_last(&browser->shown)].path, 0);
        project_select(browser, items[browser->shown.items[0]].path, MOD_SHIFT);
    } else if (!take_edit_key(browser, key)) {
        return;
    }
    ui_consume_key(ui);
}
