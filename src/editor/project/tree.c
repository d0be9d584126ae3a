// The Project panel's folders and packages, as a tree.

#include "editor/project/browser.h"

static void folder_row(ProjectBrowser *browser, const ProjectItem *folder, UiRect rect) {
    Ui *ui = browser->panel->ui;
    bool unfolded = base_map_find(&browser->unfolded, (uintptr_t)folder->path);
    ProjectLook look = project_look(folder->kind);
    UiRow row = {
        .id = (uintptr_t)folder->path,
        .icon = folder == browser->index.items.items ? "home" : look.icon,
        .icon_color = look.color,
        .depth = folder->depth,
        .fold = !folder->folder_count ? UI_FOLD_LEAF
                : unfolded            ? UI_FOLD_OPEN
                                      : UI_FOLD_CLOSED,
        .selected = folder->path == browser->folder,
    };
    ui_next_rect(ui, rect);
    UiRowResult result = ui_row(ui, folder->name, row);
    project_drag_source(browser, folder);
    project_offer_move(browser, folder, rect);
    if (result.toggled || result.item.double_clicked) {
        if (!base_map_remove(&browser->unfolded, (uintptr_t)folder->path)) {
            base_map_put(&browser->unfolded, (uintptr_t)folder->path, true);
        }
        browser->tree_stale = true;
        editor_request_redraw(browser->panel->editor);
    } else if (result.item.clicked) {
        project_go_to(browser, folder->path);
    } else if (result.item.right_clicked) {
        project_select(browser, folder->path, 0);
        browser->menu_wanted = true;
    }
}

void project_tree(ProjectBrowser *browser, UiRect rect) {
    Ui *ui = browser->panel->ui;
    const ProjectItem *items = browser->index.items.items;
    UiList *list = &browser->tree;
    for (size_t i = 0; browser->tree_follows && i < browser->tree_rows.count; i++) {
        if (items[browser->tree_rows.items[i]].path == browser->folder) {
            ui_list_reveal(list, i);
            browser->tree_follows = false;
        }
    }
    ui_push_name(ui, "Folders");
    ui_next_rect(ui, rect);
    ui_begin_list(ui, "Tree", list, browser->tree_rows.count);
    for (size_t i = list->first; i < list->end; i++) {
        folder_row(browser, &items[browser->tree_rows.items[i]], ui_list_row_rect(ui, list, i));
    }
    ui_end_list(ui);
    ui_pop_id(ui);
}
