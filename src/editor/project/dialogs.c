// The Project panel's questions: what to call a file, and whether to delete one that is in use.

#include "base/path.h"
#include "editor/project/browser.h"
#include "editor/shell/wording.h"
#include "gltf/links.h"
#include "prefab/prefab.h"
#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"

enum { MOST_USERS_NAMED = 8 };

static void begin_naming(ProjectBrowser *browser, ProjectKind kind, const char *name) {
    browser->dialog = PROJECT_NAMING;
    browser->naming_kind = kind;
    browser->subjects.count = 0;
    browser->name_error.message[0] = 0;
    browser->name.size = 0;
    // The extension stays as it is, so it isn't offered for typing over.
    size_t kept = kind == PROJECT_FOLDER ? 0 : strlen(base_path_extension(name));
    base_buffer_append(&browser->name, name, strlen(name) - kept);
    editor_request_redraw(browser->panel->editor);
}

void project_ask_to_create(ProjectBrowser *browser, ProjectKind kind) {
    Arena *arena = ui_arena(browser->panel->ui);
    const char *name = kind == PROJECT_SCENE ? "scene.gltf" : "folder";
    const char *path = base_path_join(arena, browser->folder, name);
    begin_naming(browser, kind,
                 base_path_name(asset_files_free_path(browser->project, arena, path)));
}

void project_ask_to_rename(ProjectBrowser *browser, const ProjectItem *item) {
    begin_naming(browser, item->kind, item->name);
    base_array_push(&browser->subjects, item->path);
}

static const char *kept_extension(const ProjectBrowser *browser) {
    return browser->naming_kind == PROJECT_FOLDER ? ""
           : browser->subjects.count              ? base_path_extension(browser->subjects.items[0])
                                                  : ".gltf";
}

static bool apply_name(ProjectBrowser *browser) {
    const char *typed = base_buffer_text(&browser->name);
    const char *extension = kept_extension(browser);
    const char *name = !*typed || base_path_has_extension(typed, extension)
                           ? typed
                           : ui_format(browser->panel->ui, "%s%s", typed, extension);
    return browser->subjects.count
               ? project_rename(browser, browser->subjects.items[0], name, &browser->name_error)
               : project_create(browser, browser->naming_kind, name, &browser->name_error);
}

static bool naming_dialog(ProjectBrowser *browser) {
    Ui *ui = browser->panel->ui;
    bool renaming = browser->subjects.count;
    const char *title = ui_format(ui, "%s %s", renaming ? "Rename" : "New",
                                  project_look(browser->naming_kind).noun);
    bool open = true;
    if (!ui_begin_dialog(ui, title, &open, (UiDialog){.width = 400})) {
        return open;
    }
    char *problem = browser->name_error.message;
    const char *extension = kept_extension(browser);
    if (ui_popup_appearing(ui)) {
        ui_focus_next(ui);
    }
    if (*extension) {
        ui_next_width(ui, -ui_text_width(ui, extension, UI_FONT_BODY) - UI_PADDING);
    }
    UiEdit edit = ui_text_field(ui, "Name", &browser->name,
                                (UiTextField){.invalid = *problem != 0, .keeps_focus = true});
    if (*extension) {
        ui_same_line(ui);
        ui_text_styled(ui, extension, (UiTextStyle){.color = UI_COLOR_TEXT_DIM});
    }
    if (edit.changed) {
        *problem = 0;
    }
    if (*problem) {
        ui_banner(ui, "alert-circle", UI_COLOR_ERROR, problem);
    }
    ui_space(ui, UI_GAP);
    const char *const buttons[] = {renaming ? "Rename" : "Create", "Cancel", NULL};
    int button = ui_dialog_buttons(ui, buttons, 0);
    ui_end_dialog(ui);
    return edit.submitted || button == 0 ? !apply_name(browser) : open && button != 1;
}

static void add_user(ProjectBrowser *browser, Map *seen, const char *path) {
    path = asset_path_keep(path);
    if (!base_map_find(seen, (uintptr_t)path)) {
        base_map_put(seen, (uintptr_t)path, true);
        base_array_push(&browser->users, path);
    }
}

/// The catalog knows what saved files use. The open scene may use more by now.
static void list_scene_needs(const Panel *panel, ProjectPathArray *used) {
    const char *own_path = edit_document_path(panel->document);
    if (own_path) {
        base_array_push(used, own_path);
    }
    const GltfFile *file = edit_document_file(panel->document);
    for (size_t i = 0; i < gltf_link_count(file); i++) {
        const GltfLink *link = gltf_link_at(file, i);
        const char *path = asset_catalog_get(asset_project_catalog(panel->project), link->id).path;
        if (path && orr_entity_alive(panel->world, link->image)) {
            base_array_push(used, path);
        }
    }
    EntityArray instances = {0};
    Map sources = {0};
    prefab_list_instances(panel->world, ORR_NO_ENTITY, &instances);
    BASE_EACH (instance, &instances) {
        OrrEntity source = prefab_source_of(panel->world, *instance);
        if (source.index && !base_map_find(&sources, source.index)) {
            base_map_put(&sources, source.index, true);
            base_array_push(used, prefab_source_path(panel->world, panel->project, source));
        }
    }
    base_map_free(&sources);
    base_array_free(&instances);
}

static bool holds_any(const char *path, const ProjectPathArray *used) {
    BASE_EACH (file, used) {
        if (asset_path_below(path, *file)) {
            return true;
        }
    }
    return false;
}

static bool is_doomed(const ProjectBrowser *browser, const char *path) {
    BASE_EACH (subject, &browser->subjects) {
        if (asset_path_below(*subject, path)) {
            return true;
        }
    }
    return false;
}

void project_ask_to_delete(ProjectBrowser *browser) {
    const Panel *panel = browser->panel;
    ProjectPaths paths = project_selection(browser, browser->cursor);
    browser->subjects.count = browser->users.count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        base_array_push(&browser->subjects, paths.items[i]);
    }
    const char *own_path = edit_document_path(panel->document);
    ProjectPathArray needed = {0};
    list_scene_needs(panel, &needed);
    Map seen = {0};
    BASE_EACH (subject, &browser->subjects) {
        if (holds_any(*subject, &needed)) {
            add_user(browser, &seen, own_path ? own_path : "Untitled");
        }
        AssetList users = asset_catalog_users(asset_project_catalog(browser->project),
                                              ui_arena(panel->ui), *subject);
        for (size_t i = 0; i < users.count; i++) {
            if (!is_doomed(browser, users.items[i].path)) {
                add_user(browser, &seen, users.items[i].path);
            }
        }
    }
    base_map_free(&seen);
    base_array_free(&needed);
    if (browser->users.count) {
        browser->dialog = PROJECT_DELETING;
        editor_request_redraw(panel->editor);
    } else {
        project_delete(browser, paths);
    }
}

static bool deleting_dialog(ProjectBrowser *browser) {
    Ui *ui = browser->panel->ui;
    bool open = true;
    if (!ui_begin_dialog(ui, "Still in Use", &open, (UiDialog){.width = 460})) {
        return open;
    }
    size_t count = browser->subjects.count;
    const char *subject = count == 1 ? base_path_name(browser->subjects.items[0])
                                     : shell_count_text(ui, count, "", " items");
    ui_text_styled(ui, ui_format(ui, "Deleting %s breaks:", subject), (UiTextStyle){.wrap = true});
    const char *own_path = edit_document_path(browser->panel->document);
    for (size_t i = 0; i < BASE_MIN(browser->users.count, MOST_USERS_NAMED); i++) {
        const char *path = browser->users.items[i];
        ProjectLook look = project_look(project_kind_of_file(path));
        bool is_open = path[0] != '/' || (own_path && strcmp(path, own_path) == 0);
        ui_row(ui, asset_project_short_path(browser->project, path),
               (UiRow){.icon = look.icon,
                       .icon_color = look.color,
                       .detail = is_open ? "open now" : NULL});
    }
    if (browser->users.count > MOST_USERS_NAMED) {
        ui_note(ui, ui_format(ui, "and %zu more", browser->users.count - MOST_USERS_NAMED));
    }
    ui_note(ui, "Deleted files go to the project's trash, and Undo brings them back.");
    ui_space(ui, UI_GAP);
    int button = ui_dialog_buttons(ui, (const char *const[]){"Delete Anyway", "Cancel", NULL}, 1);
    ui_end_dialog(ui);
    if (button == 0) {
        project_delete(browser, (ProjectPaths){browser->subjects.items, count});
    }
    return open && button < 0;
}

void project_dialogs(ProjectBrowser *browser) {
    if (browser->dialog == PROJECT_NO_DIALOG) {
        return;
    }
    if (!(browser->dialog == PROJECT_NAMING ? naming_dialog : deleting_dialog)(browser)) {
        browser->dialog = PROJECT_NO_DIALOG;
        editor_request_redraw(browser->panel->editor);
    }
}
