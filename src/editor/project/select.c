// Where the Project panel is looking, and what is selected there.

#include "base/path.h"
#include "editor/project/browser.h"

static const char *folder_of(const ProjectBrowser *browser, const char *path) {
    return asset_path_keep(base_path_folder(ui_arena(browser->panel->ui), path));
}

static void list_tree(ProjectBrowser *browser) {
    const ProjectIndex *index = &browser->index;
    IndexArray waiting = {0};
    for (uint32_t root = index->root_count; root--;) {
        base_array_push(&waiting, root);
    }
    browser->tree_rows.count = 0;
    while (waiting.count) {
        uint32_t number = base_array_pop(&waiting);
        const ProjectItem *folder = &index->items.items[number];
        base_array_push(&browser->tree_rows, number);
        bool unfolded = base_map_find(&browser->unfolded, (uintptr_t)folder->path);
        for (uint32_t i = unfolded ? folder->folder_count : 0; i--;) {
            base_array_push(&waiting, folder->first_child + i);
        }
    }
    base_array_free(&waiting);
}

/// The folder that shows, or if that has gone the nearest one above it.
static const ProjectItem *nearest_folder(ProjectBrowser *browser) {
    for (const char *path = browser->folder; path[1]; path = folder_of(browser, path)) {
        const ProjectItem *item = project_index_find(&browser->index, path);
        if (item && item->opens) {
            return item;
        }
    }
    return browser->index.items.items;
}

void project_refresh_lists(ProjectBrowser *browser) {
    if (browser->tree_stale) {
        browser->tree_stale = false;
        list_tree(browser);
    }
    if (browser->shown_stale) {
        browser->shown_stale = false;
        const ProjectItem *folder = nearest_folder(browser);
        project_index_list(&browser->index, folder, base_buffer_text(&browser->search),
                           browser->kinds, &browser->shown);
        // An index that is on its way may have the folder.
        if (!browser->index_stale && !browser->indexing.busy) {
            browser->folder = folder->path;
        }
    }
}

void project_go_to(ProjectBrowser *browser, const char *folder) {
    browser->folder = folder;
    browser->search.size = 0;
    browser->grid.scroll = 0;
    browser->shown_stale = browser->tree_stale = browser->tree_follows = true;
    for (const char *path = folder; path[1];) {
        path = folder_of(browser, path);
        base_map_put(&browser->unfolded, (uintptr_t)path, true);
    }
    project_select_none(browser);
    editor_request_redraw(browser->panel->editor);
}

void project_reveal(ProjectBrowser *browser, const char *path) {
    path = asset_path_keep(path);
    browser->kinds = 0;
    project_go_to(browser, folder_of(browser, path));
    project_select(browser, path, 0);
    browser->cursor_wanted = true;
}

size_t project_place_of(const ProjectBrowser *browser, const char *path) {
    for (size_t i = 0; i < browser->shown.count; i++) {
        if (browser->index.items.items[browser->shown.items[i]].path == path) {
            return i;
        }
    }
    return SIZE_MAX;
}

void project_select_none(ProjectBrowser *browser) {
    base_map_free(&browser->selected);
    browser->cursor = browser->anchor = NULL;
}

void project_select(ProjectBrowser *browser, const char *path, uint32_t modifiers) {
    size_t from = modifiers & MOD_SHIFT ? project_place_of(browser, browser->anchor) : SIZE_MAX;
    size_t to = from == SIZE_MAX ? SIZE_MAX : project_place_of(browser, path);
    if (!(modifiers & MOD_CTRL)) {
        base_map_free(&browser->selected);
    }
    browser->cursor = path;
    editor_request_redraw(browser->panel->editor);
    if (to == SIZE_MAX) {
        browser->anchor = path;
        if (!base_map_remove(&browser->selected, (uintptr_t)path)) {
            base_map_put(&browser->selected, (uintptr_t)path, true);
        }
        return;
    }
    for (size_t i = BASE_MIN(from, to); i <= BASE_MAX(from, to); i++) {
        const ProjectItem *item = &browser->index.items.items[browser->shown.items[i]];
        base_map_put(&browser->selected, (uintptr_t)item->path, true);
    }
}

bool project_is_selected(const ProjectBrowser *browser, const char *path) {
    return path && base_map_find(&browser->selected, (uintptr_t)path);
}

static bool is_in_selected_folder(const ProjectBrowser *browser, const ProjectItem *item) {
    while (item->depth) {
        item = &browser->index.items.items[item->parent];
        if (project_is_selected(browser, item->path)) {
            return true;
        }
    }
    return false;
}

ProjectPaths project_selection(const ProjectBrowser *browser, const char *first) {
    const char **paths =
        BASE_ARENA_NEW(ui_arena(browser->panel->ui), const char *, browser->selected.count + 1);
    size_t count = 0;
    BASE_EACH (item, &browser->index.items) {
        if (project_is_selected(browser, item->path) && !is_in_selected_folder(browser, item)) {
            size_t place = item->path == first ? 0 : count;
            paths[count++] = paths[place];
            paths[place] = item->path;
        }
    }
    return (ProjectPaths){paths, count};
}

const ProjectItem *project_current(const ProjectBrowser *browser) {
    return project_is_selected(browser, browser->cursor)
               ? project_index_find(&browser->index, browser->cursor)
               : NULL;
}
