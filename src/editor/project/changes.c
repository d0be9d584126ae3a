// What the Project panel does to files, and taking that back.

#include "base/path.h"
#include "edit/history.h"
#include "editor/project/browser.h"

static Arena *scratch(const ProjectBrowser *browser) {
    return ui_arena(browser->panel->ui);
}

/// `*verb` goes to the first change of a step, and is then cleared.
static void record(ProjectBrowser *browser, const char **verb, ProjectChange change) {
    change.verb = *verb;
    change.position = edit_history_position(edit_document_history(browser->panel->document));
    *verb = NULL;
    base_array_push(&browser->changes, change);
    browser->index_stale = true;
    editor_request_redraw(browser->panel->editor);
}

static void report(const ProjectBrowser *browser, const OrrError *error) {
    editor_notify(browser->panel->editor, NOTICE_ERROR, "%s", error->message);
}

/// Keeps the view on a folder that has moved.
static void follow(ProjectBrowser *browser, const char *from, const char *to) {
    if (asset_path_below(from, browser->folder)) {
        const char *rest = browser->folder + strlen(from);
        project_go_to(browser,
                      asset_path_keep(base_arena_format(scratch(browser), "%s%s", to, rest)));
    }
    if (base_map_remove(&browser->unfolded, (uintptr_t)from)) {
        base_map_put(&browser->unfolded, (uintptr_t)to, true);
    }
}

static bool check_name(const char *name, OrrError *error) {
    if (!*name) {
        return orr_fail(error, "It needs a name.");
    }
    if (strchr(name, '/')) {
        return orr_fail(error, "A name can't hold a slash.");
    }
    return !asset_name_is_hidden(name) || orr_fail(error, "A file of that name would be hidden.");
}

bool project_create(ProjectBrowser *browser, ProjectKind kind, const char *name, OrrError *error) {
    if (!check_name(name, error)) {
        return false;
    }
    bool scene = kind == PROJECT_SCENE;
    const char *extension = scene && !base_path_has_extension(name, ".gltf") ? ".gltf" : "";
    const char *path = asset_path_keep(
        base_arena_format(scratch(browser), "%s/%s%s", browser->folder, name, extension));
    if (!(scene ? asset_files_create_scene : asset_files_create_folder)(browser->project, path,
                                                                        error)) {
        return false;
    }
    record(browser, &(const char *){"Create"}, (ProjectChange){.to = path});
    project_reveal(browser, path);
    return true;
}

bool project_rename(ProjectBrowser *browser, const char *path, const char *name, OrrError *error) {
    if (strcmp(name, base_path_name(path)) == 0) {
        return true;
    }
    if (!check_name(name, error) || !asset_files_rename(browser->project, path, name, error)) {
        return false;
    }
    const char *to = asset_path_keep(
        base_path_join(scratch(browser), base_path_folder(scratch(browser), path), name));
    record(browser, &(const char *){"Rename"}, (ProjectChange){path, to});
    project_select(browser, to, 0);
    browser->cursor_wanted = true;
    follow(browser, path, to);
    return true;
}

void project_delete(ProjectBrowser *browser, ProjectPaths paths) {
    const char *verb = "Delete";
    size_t deleted = 0;
    asset_files_begin_batch(browser->project);
    for (; deleted < paths.count; deleted++) {
        ProjectChange change = {.from = paths.items[deleted]};
        OrrError error;
        if (!asset_files_trash(browser->project, change.from, &change.trashed, &error)) {
            report(browser, &error);
            break;
        }
        record(browser, &verb, change);
    }
    asset_files_end_batch(browser->project);
    if (deleted) {
        Editor *editor = browser->panel->editor;
        editor_notify(editor, NOTICE_INFO, "Deleted %s. Undo in the Project panel brings %s back.",
                      deleted == 1 ? base_path_name(paths.items[0])
                                   : base_arena_format(scratch(browser), "%zu items", deleted),
                      deleted == 1 ? "it" : "them");
        project_select_none(browser);
    }
}

static const char *path_in(ProjectBrowser *browser, const ProjectItem *folder, const char *path) {
    return asset_path_keep(base_path_join(scratch(browser), folder->path, base_path_name(path)));
}

/// Returns NULL if it can be moved there, or is there already.
static const char *why_not_move(ProjectBrowser *browser, const char *path,
                                const ProjectItem *folder) {
    const ProjectItem *item = project_index_find(&browser->index, path);
    if (!item) {
        return "It is no longer there";
    }
    if (!project_is_writable(folder) || !project_is_movable(item)) {
        return item->depth || item->kind == PROJECT_PACKAGE
                   ? "Packages are read-only"
                   : "The project's own folder can't be moved";
    }
    if (asset_path_below(path, folder->path)) {
        return "A folder can't go into itself";
    }
    const ProjectItem *rival = project_index_find(&browser->index, path_in(browser, folder, path));
    return rival && rival != item ? base_arena_format(scratch(browser), "%s already has a %s",
                                                      folder->name, item->name)
                                  : NULL;
}

static void move_into(ProjectBrowser *browser, ProjectPaths paths, const ProjectItem *folder) {
    const char *verb = "Move";
    asset_files_begin_batch(browser->project);
    for (size_t i = 0; i < paths.count; i++) {
        ProjectChange change = {paths.items[i], path_in(browser, folder, paths.items[i])};
        OrrError error;
        if (change.from == change.to) {
            continue;
        }
        if (!asset_files_move(browser->project, change.from, change.to, &error)) {
            report(browser, &error);
            break;
        }
        record(browser, &verb, change);
        follow(browser, change.from, change.to);
    }
    asset_files_end_batch(browser->project);
}

void project_offer_move(ProjectBrowser *browser, const ProjectItem *folder, UiRect mark) {
    Ui *ui = browser->panel->ui;
    ProjectPaths paths = project_drop_target(ui);
    // Every drag starts over its own tile, which is no mistake to complain of.
    if (!paths.count || paths.items[0] == folder->path) {
        return;
    }
    for (size_t i = 0; i < paths.count; i++) {
        const char *reason = why_not_move(browser, paths.items[i], folder);
        if (reason) {
            ui_drop_refuse(ui, reason);
            return;
        }
    }
    if (ui_drop_accept(ui, mark)) {
        move_into(browser, paths, folder);
    }
}

void project_note_added(ProjectBrowser *browser, ProjectPaths paths) {
    const char *verb = "Copy";
    for (size_t i = 0; i < paths.count; i++) {
        record(browser, &verb, (ProjectChange){.to = paths.items[i]});
    }
}

const char *project_undo_verb(const ProjectBrowser *browser) {
    for (size_t i = browser->changes.count; i--;) {
        if (browser->changes.items[i].verb) {
            return browser->changes.items[i].verb;
        }
    }
    return NULL;
}

/// What was created may have been worked on since, so it goes to the trash like anything else.
static bool take_back(ProjectBrowser *browser, ProjectChange *change, OrrError *error) {
    if (!change->from) {
        return asset_files_trash(browser->project, change->to, &change->trashed, error);
    }
    if (!change->to) {
        return asset_files_restore(browser->project, &change->trashed, error);
    }
    return asset_files_move(browser->project, change->to, change->from, error);
}

void project_undo(ProjectBrowser *browser) {
    ProjectChange change = {0};
    asset_files_begin_batch(browser->project);
    while (!change.verb && browser->changes.count) {
        change = base_array_pop(&browser->changes);
        OrrError error;
        browser->index_stale = true;
        if (!take_back(browser, &change, &error)) {
            base_error_prefix(&error, "It can't be undone");
            report(browser, &error);
            // A deleted file exists nowhere else, so the user may clear the way and try again.
            if (!change.to && base_file_info(change.trashed.kept).exists) {
                base_array_push(&browser->changes, change);
                break;
            }
        } else if (change.from && change.verb) {
            project_reveal(browser, change.from);
        }
    }
    asset_files_end_batch(browser->project);
    editor_request_redraw(browser->panel->editor);
}

void project_set_mounted(ProjectBrowser *browser, const char *package, bool mounted) {
    OrrError error;
    if (!(mounted ? asset_project_mount : asset_project_unmount)(browser->project, package,
                                                                 &error)) {
        report(browser, &error);
        return;
    }
    browser->index_stale = true;
    editor_request_redraw(browser->panel->editor);
    if (mounted) {
        project_go_to(browser, asset_path_keep(package));
    }
}
