// The Project panel: the project's files, to browse, arrange and drag into the scene.
#include "editor/project/panel.h"

#include "base/path.h"
#include "editor/panels.h"
#include "editor/project/browser.h"
#include "ui/widgets.h"

// In points. As the panel narrows, the details go first and then the tree.
enum { DETAILS_WIDTH = 200, ROOM_FOR_DETAILS = 760, ROOM_FOR_TREE = 360 };

static void leave_project(Panel *panel) {
    ProjectBrowser *browser = panel->state;
    editor_forget_path_request(panel->editor, browser);
    editor_task_cancel(&browser->indexing);
    project_copier_free(&browser->copier);
    project_listener_hold(&browser->listener, browser->project, NULL);
    project_thumbnails_destroy(browser->thumbnails);
    project_index_free(&browser->index);
    project_index_free(&browser->next_index);
    base_map_free(&browser->unfolded);
    base_map_free(&browser->selected);
    base_array_free(&browser->tree_rows);
    base_array_free(&browser->shown);
    base_array_free(&browser->changes);
    base_array_free(&browser->subjects);
    base_array_free(&browser->users);
    base_array_free(&browser->details_users);
    base_buffer_free(&browser->search);
    base_buffer_free(&browser->name);
    asset_project_release(browser->project);
    *browser = (ProjectBrowser){.panel = panel};
}

static void open_document(Panel *panel) {
    ProjectBrowser *browser = panel->state;
    const char *root = asset_project_root(panel->project);
    if (browser->project == panel->project) {
        BASE_EACH (change, &browser->changes) {
            change->position = 0; // This scene's history starts after them all.
        }
        return;
    }
    leave_project(panel);
    if (!root) {
        return;
    }
    browser->project = browser->copier.project = asset_project_retain(panel->project);
    browser->thumbnails = project_thumbnails_create(panel->editor, browser->project);
    browser->folder = asset_path_keep(root);
    browser->index_stale = true;
    base_map_put(&browser->unfolded, (uintptr_t)browser->folder, true);
    editor_raise_panel(panel->editor, panel->name);
}

static void build_index(void *user) {
    ProjectBrowser *browser = user;
    project_index_build(&browser->next_index, browser->project, &browser->indexing.cancelled);
}

static void update_index(ProjectBrowser *browser) {
    if (editor_task_collect(&browser->indexing)) {
        project_index_free(&browser->index);
        browser->index = browser->next_index;
        browser->next_index = (ProjectIndex){0};
        browser->shown_stale = browser->tree_stale = true;
        browser->details_of = NULL;
    }
    uint64_t revision = asset_catalog_revision(asset_project_catalog(browser->project));
    if (browser->panel->visible && !browser->indexing.busy &&
        (browser->index_stale || revision != browser->index.revision)) {
        browser->index_stale = false;
        editor_task_start(&browser->indexing, browser->panel->editor, build_index, browser);
    }
}

static void update(Panel *panel) {
    ProjectBrowser *browser = panel->state;
    if (!browser->project) {
        return;
    }
    AssetPaths copied = project_copier_update(&browser->copier, panel->editor);
    if (copied.count) {
        project_note_added(browser, (ProjectPaths){copied.items, copied.count});
        project_reveal(browser, copied.items[0]);
    }
    for (size_t i = 1; i < copied.count; i++) {
        project_select(browser, copied.items[i], MOD_CTRL);
    }
    update_index(browser);
    if (browser->index.items.count) {
        project_refresh_lists(browser);
    }
    project_thumbnails_begin(browser->thumbnails);
    if (browser->listener.path != browser->cursor) {
        project_listener_hold(&browser->listener, browser->project, NULL);
    }
    project_listener_update(&browser->listener, panel->editor);
}

static bool drop_file(Panel *panel, const char *path) {
    ProjectBrowser *browser = panel->state;
    if (!browser->project) {
        return false;
    }
    if (project_is_writable(project_index_find(&browser->index, browser->folder))) {
        project_copier_add(&browser->copier, path, browser->folder);
    } else {
        editor_notify(panel->editor, NOTICE_WARNING, "%s wasn't copied: packages are read-only",
                      base_path_name(path));
    }
    return true;
}

static void offer_projects(Panel *panel) {
    if (ui_empty_state(panel->ui, "folder-multiple", "This scene is in no project",
                       "A project keeps models, images and sounds together, and lists them here.",
                       "Make or Open a Project…")) {
        editor_invoke(panel->editor, "projects");
    }
}

static void panes(ProjectBrowser *browser, UiRect room) {
    Ui *ui = browser->panel->ui;
    Cvars *settings = browser->panel->settings;
    if (room.width >= ROOM_FOR_TREE) {
        float tree_width = base_cvar_float(settings, "project.tree_width");
        UiRect parts[2];
        ui_move_to(ui, (UiPoint){room.x, room.y});
        ui_split(ui, "Split", false, &tree_width, parts);
        base_cvar_set(settings, "project.tree_width", tree_width);
        project_tree(browser, parts[0]);
        room = parts[1];
    }
    int details = base_cvar_int(settings, "project.details");
    browser->details_show = details == PROJECT_DETAILS_IF_ROOM ? room.width >= ROOM_FOR_DETAILS
                                                               : details == PROJECT_DETAILS_ON;
    if (browser->details_show && room.width > room.height) {
        project_details(browser, ui_cut_right(&room, fminf(DETAILS_WIDTH, floorf(room.width / 2))));
        ui_draw_rect(ui, ui_cut_right(&room, 1), UI_COLOR_WINDOW, 0);
    } else if (browser->details_show) {
        project_details(browser, ui_cut_bottom(&room, floorf(room.height / 2)));
        ui_draw_rect(ui, ui_cut_bottom(&room, 1), UI_COLOR_WINDOW, 0);
    }
    project_grid(browser, room);
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    ProjectBrowser *browser = panel->state;
    if (!browser->project) {
        offer_projects(panel);
        return true;
    }
    if (!browser->index.items.count) {
        editor_report_progress(panel->editor, "Listing the project", 0, 0);
        update_index(browser);
        return true;
    }
    UiRect room = ui_available(panel->ui);
    project_toolbar(browser, ui_cut_top(&room, UI_BAR_HEIGHT));
    project_refresh_lists(browser);
    project_take_keys(browser);
    panes(browser, room);
    project_context_menu(browser);
    project_dialogs(browser);
    project_thumbnails_end(browser->thumbnails);
    return true;
}

void project_show_file(Editor *editor, const char *path) {
    ProjectBrowser *browser = editor_find_panel(editor, "Project")->state;
    editor_show_panel(editor, "Project");
    if (browser->project) {
        project_reveal(browser, path);
    }
}

static const char *const details_choices[] = {"if-room", "on", "off", NULL};

static const CvarDesc settings[] = {
    {"project.tile", CVAR_INTEGER, .value = 56, .max = 256},
    {"project.tree_width", CVAR_NUMBER, .value = 150, .max = 2000},
    {"project.details", CVAR_CHOICE, .choices = details_choices},
};

const PanelDesc editor_project_panel = {
    .name = "Project",
    .icon = "folder-multiple",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(ProjectBrowser),
    .destroy = leave_project,
    .open_document = open_document,
    .update = update,
    .draw = draw,
    .drop_file = drop_file,
    .settings = settings,
    .setting_count = ORR_COUNT(settings),
};
