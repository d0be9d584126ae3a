// What can be done with an item of the Project panel, and the menus that offer it.

#include "asset/package.h"
#include "editor/project/browser.h"
#include "import/import.h"
#include "ui/popup.h"

bool project_is_writable(const ProjectItem *folder) {
    return folder && folder->kind == PROJECT_FOLDER && !folder->read_only;
}

bool project_is_movable(const ProjectItem *item) {
    bool mounted = item && item->kind == PROJECT_PACKAGE && item->opens;
    return item && item->depth && !item->read_only && !mounted;
}

void project_open_item(ProjectBrowser *browser, const ProjectItem *item) {
    Panel *panel = browser->panel;
    if (item->opens) {
        project_go_to(browser, item->path);
    } else if (project_kind_has_nodes(item->kind)) {
        editor_open(panel->editor, item->path);
    } else if (item->kind == PROJECT_SOUND) {
        project_listener_toggle(&browser->listener, browser->project, item->path);
    } else if (item->kind == PROJECT_PACKAGE) {
        project_set_mounted(browser, item->path, true);
    } else {
        base_cvar_set(panel->settings, "project.details", PROJECT_DETAILS_ON);
    }
    editor_request_redraw(panel->editor);
}

void project_set_combined(ProjectBrowser *browser, const char *path, bool combined) {
    OrrError error;
    if (!import_set_combine_meshes(browser->project, path, combined, &error)) {
        editor_notify(browser->panel->editor, NOTICE_ERROR, "%s", error.message);
    }
    browser->details_of = NULL;
    editor_request_redraw(browser->panel->editor);
}

static void mount_chosen(Editor *editor, void *browser, const char *path) {
    (void)editor;
    project_set_mounted(browser, path, true);
}

static void copy_chosen(Editor *editor, void *user, const char *path) {
    ProjectBrowser *browser = user;
    project_copier_add(&browser->copier, path, browser->folder);
    editor_request_redraw(editor);
}

void project_add_menu(ProjectBrowser *browser) {
    Ui *ui = browser->panel->ui;
    Editor *editor = browser->panel->editor;
    bool locked = !project_is_writable(project_index_find(&browser->index, browser->folder));
    if (ui_menu_item(ui, "New Folder…", (UiMenuItem){"folder-plus", .disabled = locked})) {
        project_ask_to_create(browser, PROJECT_FOLDER);
    }
    if (ui_menu_item(ui, "New Scene…", (UiMenuItem){"terrain", .disabled = locked})) {
        project_ask_to_create(browser, PROJECT_SCENE);
    }
    ui_separator(ui);
    if (ui_menu_item(ui, "Copy In…", (UiMenuItem){"file-import", .disabled = locked})) {
        editor_choose_path(editor, &(PathRequest){"Copy into the Project", "Copy", .folders = true,
                                                  .chosen = copy_chosen, .user = browser});
    }
    if (ui_menu_item(ui, "Mount Package…", (UiMenuItem){"package-down"})) {
        editor_choose_path(editor, &(PathRequest){"Mount Package", "Mount", ASSET_PACKAGE_EXTENSION,
                                                  .chosen = mount_chosen, .user = browser});
    }
}

static void scene_items(ProjectBrowser *browser, const ProjectItem *item) {
    Panel *panel = browser->panel;
    Ui *ui = panel->ui;
    if (ui_menu_item(ui, "Add to Scene", (UiMenuItem){"cube-send"})) {
        vec3s position = editor_spawn_position(panel->editor);
        editor_place_files(panel->editor, &item->path, 1,
                           &(EditCommand){EDIT_INSTANTIATE, .position = &position});
        editor_show_panel(panel->editor, "Scene");
    }
    OrrError error;
    if (!import_is_needed(item->path)) {
        if (ui_menu_item(ui, "Set as Start Scene", (UiMenuItem){"home"})) {
            bool set = asset_project_set_start_scene(browser->project, item->path, &error);
            editor_notify(panel->editor, set ? NOTICE_SUCCESS : NOTICE_ERROR, "%s",
                          set ? ui_format(ui, "The project now opens on %s", item->name)
                              : error.message);
        }
        return;
    }
    ui_separator(ui);
    bool combined = import_combines_meshes(browser->project, item->path);
    if (ui_menu_item(ui, "Combine Meshes",
                     (UiMenuItem){.checked = combined, .disabled = item->read_only})) {
        project_set_combined(browser, item->path, !combined);
    }
    if (ui_menu_item(ui, "Re-import", (UiMenuItem){"refresh"})) {
        editor_reimport(panel->editor, item->path);
    }
}

static void opening_items(ProjectBrowser *browser, const ProjectItem *item) {
    Ui *ui = browser->panel->ui;
    bool playing = project_listener_plays(&browser->listener, item->path);
    UiMenuItem open = {"open-in-app", .shortcut = KEY_ENTER};
    const char *label = "Open";
    if (item->kind == PROJECT_SOUND) {
        label = playing ? "Stop" : "Play";
        open.icon = playing ? "stop" : "play";
    } else if (item->kind == PROJECT_PACKAGE && !item->opens) {
        label = "Mount";
    } else if (item->kind == PROJECT_IMAGE || item->kind == PROJECT_OTHER) {
        label = "Show Details";
    }
    if (ui_menu_item(ui, label, open)) {
        project_open_item(browser, item);
    }
    if (item->kind == PROJECT_PACKAGE && item->opens &&
        ui_menu_item(ui, "Unmount", (UiMenuItem){"eject"})) {
        project_set_mounted(browser, item->path, false);
    }
    if ((browser->search.size || browser->kinds) && item->depth &&
        ui_menu_item(ui, "Show in Folder", (UiMenuItem){"folder-outline"})) {
        project_reveal(browser, item->path);
    }
}

static void item_menu(ProjectBrowser *browser, const ProjectItem *item) {
    Ui *ui = browser->panel->ui;
    opening_items(browser, item);
    if (project_kind_has_nodes(item->kind)) {
        scene_items(browser, item);
    }
    ui_separator(ui);
    if (ui_menu_item(ui, "Copy Path", (UiMenuItem){"content-copy"})) {
        ui_set_clipboard(ui, item->path);
    }
    const Editor *editor = browser->panel->editor;
    bool fixed = !project_is_movable(item);
    if (ui_menu_item(ui, "Rename…",
                     (UiMenuItem){"pencil", .shortcut = editor_shortcut(editor, "rename-selection"),
                                  .disabled = fixed})) {
        project_ask_to_rename(browser, item);
    }
    if (ui_menu_item(ui, "Delete",
                     (UiMenuItem){"delete", .shortcut = editor_shortcut(editor, "delete"),
                                  .disabled = fixed})) {
        project_ask_to_delete(browser);
    }
}

void project_context_menu(ProjectBrowser *browser) {
    Ui *ui = browser->panel->ui;
    if (browser->menu_wanted) {
        browser->menu_wanted = false;
        ui_open_popup_at(ui, "Asset", ui_mouse(ui)->position);
    }
    if (!ui_begin_popup(ui, "Asset", 0)) {
        return;
    }
    const ProjectItem *item = project_current(browser);
    if (item) {
        item_menu(browser, item);
    } else {
        project_add_menu(browser);
    }
    ui_end_popup(ui);
}
