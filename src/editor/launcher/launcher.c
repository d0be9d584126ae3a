#include "asset/names.h"
#include "base/path.h"
#include "editor/shell/shell.h"
#include "link/starter.h"
#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <time.h>

enum { ACTIONS_WIDTH = 168, ACTION_HEIGHT = 30, PROJECT_HEIGHT = 48, AGE_WIDTH = 96 };

void launcher_destroy(Launcher *launcher) {
    base_arena_free(&launcher->arena);
    base_array_free(&launcher->projects);
    base_buffer_free(&launcher->name);
    base_buffer_free(&launcher->location);
}

void launcher_open(Editor *editor) {
    Launcher *launcher = &editor->launcher;
    launcher_recent_load(editor);
    launcher->open = true;
    launcher->creating = false;
    launcher->row = 0;
    launcher->list = (UiList){.row_height = PROJECT_HEIGHT};
    editor_request_redraw(editor);
}

/// Beside the last project, or else at home.
static const char *usual_location(Editor *editor) {
    Arena *arena = ui_arena(editor->ui);
    BASE_EACH (project, &editor->launcher.projects) {
        if (!project->missing) {
            return base_path_folder(arena, project->root);
        }
    }
    return base_path_user(arena, USER_HOME);
}

// A new project

static void start_creating(Editor *editor) {
    Launcher *launcher = &editor->launcher;
    launcher->creating = true;
    launcher->error.message[0] = 0;
    base_buffer_set_text(&launcher->name, "my-game");
    base_buffer_set_text(&launcher->location, usual_location(editor));
    editor_request_redraw(editor);
}

static const char *new_root(Editor *editor) {
    const Launcher *launcher = &editor->launcher;
    Arena *arena = ui_arena(editor->ui);
    const char *location = shell_browser_resolve(arena, base_path_working_folder(arena),
                                                 base_buffer_text(&launcher->location));
    return base_path_join(arena, location, base_buffer_text(&launcher->name));
}

static void create(Editor *editor) {
    Launcher *launcher = &editor->launcher;
    const char *name = base_buffer_text(&launcher->name);
    if (!*name || strchr(name, '/') || name[0] == '.') {
        orr_fail(&launcher->error,
                 "Give it a name that has no slash and doesn't start with a dot.");
    } else if (link_project_create(new_root(editor), &link_templates[launcher->template],
                                   &launcher->error)) {
        play_code_trust_folder(editor, base_path_absolute(ui_arena(editor->ui), new_root(editor)));
        // It is listed even if the user then decides to stay with their unsaved scene.
        launcher_recent_add(editor, new_root(editor));
        editor_open(editor, new_root(editor));
        launcher_open(editor);
    }
}

static void location_chosen(Editor *editor, void *user, const char *path) {
    (void)user;
    base_buffer_set_text(&editor->launcher.location, path);
}

static bool template_property(Ui *ui, int *chosen) {
    const char *titles[LINK_TEMPLATE_COUNT + 1] = {0};
    for (size_t i = 0; i < LINK_TEMPLATE_COUNT; i++) {
        titles[i] = link_templates[i].title;
    }
    ui_begin_property(ui, "Template", "What the project starts with");
    bool changed = ui_segments(ui, "Template", chosen, titles, NULL);
    ui_end_property(ui);
    return changed;
}

static void creation_dialog(Editor *editor) {
    Ui *ui = editor->ui;
    Launcher *launcher = &editor->launcher;
    if (!ui_begin_dialog(ui, "New Project", &launcher->creating, (UiDialog){.width = 520})) {
        return;
    }
    UiTextField field = {.keeps_focus = true};
    ui_begin_property(ui, "Name", NULL);
    if (ui_popup_appearing(ui)) {
        ui_focus_next(ui);
    }
    UiEdit name = ui_text_field(ui, "Name", &launcher->name, field);
    ui_end_property(ui);
    ui_begin_property(ui, "Location", "The folder in which the project's own is made");
    ui_next_width(ui, -UI_ROW_HEIGHT - UI_GAP);
    UiEdit location = ui_text_field(ui, "Location", &launcher->location, field);
    ui_same_line(ui);
    if (ui_icon_button(ui, "Browse…", "folder-outline")) {
        editor_choose_path(editor,
                           &(PathRequest){"Choose a Location", "Choose", "", .folders = true,
                                          .start = base_buffer_text(&launcher->location),
                                          .chosen = location_chosen});
    }
    ui_end_property(ui);
    bool chose = template_property(ui, &launcher->template);
    ui_note(ui, link_templates[launcher->template].summary);
    ui_note(ui, ui_format(ui, "Makes %s, ready for git.", new_root(editor)));
    if (name.changed || location.changed || chose) {
        launcher->error.message[0] = 0;
    }
    if (launcher->error.message[0]) {
        ui_banner(ui, "alert-circle", UI_COLOR_ERROR, launcher->error.message);
    }
    ui_space(ui, UI_GAP);
    int button = ui_dialog_buttons(ui, (const char *const[]){"Create", "Cancel", NULL}, 0);
    ui_end_dialog(ui);
    if (button == 0 || name.submitted || location.submitted) {
        create(editor);
    } else if (button == 1) {
        launcher->creating = false;
    }
}

// The list

static void project_chosen(Editor *editor, void *user, const char *path) {
    (void)user;
    editor_open(editor, path);
}

static void browse(Editor *editor) {
    editor_choose_path(editor,
                       &(PathRequest){"Open Project", "Open", ".orrery", .folders = true,
                                      .start = usual_location(editor), .chosen = project_chosen});
}

static bool action(Ui *ui, UiRect *room, const char *label, const char *icon, UiButtonKind kind) {
    ui_next_rect(ui, ui_cut_top(room, ACTION_HEIGHT));
    ui_cut_top(room, UI_PADDING);
    return ui_button_with(ui, label, (UiButton){icon, .kind = kind});
}

static void actions(Editor *editor, UiRect room) {
    Ui *ui = editor->ui;
    if (action(ui, &room, "New Project…", "plus", UI_BUTTON_PRIMARY)) {
        start_creating(editor);
    }
    if (action(ui, &room, "Open Project…", "folder-outline", UI_BUTTON_NORMAL)) {
        browse(editor);
    }
    ui_cut_top(&room, UI_PADDING);
    if (action(ui, &room, "Open a Scene…", "file-outline", UI_BUTTON_NORMAL)) {
        editor_invoke(editor, "open-file");
    }
    if (editor->sample && action(ui, &room, "Open the Sample", "earth", UI_BUTTON_NORMAL)) {
        launcher_open_sample(editor);
    }
}

static const char *homely(Ui *ui, const char *path) {
    const char *rest = asset_path_below(base_path_user(ui_arena(ui), USER_HOME), path);
    return rest ? ui_format(ui, "~/%s", rest) : path;
}

static void open_row(Editor *editor, const RecentProject *project) {
    if (project->problem) {
        shell_alert(editor, "The Project Can't Be Opened",
                    project->missing
                        ? ui_format(editor->ui, "%s has been moved or deleted.", project->root)
                        : project->problem);
    } else {
        editor_open(editor, project->root);
    }
}

/// Returns whether it is to be removed.
static bool project_row(Editor *editor, size_t index) {
    Ui *ui = editor->ui;
    Launcher *launcher = &editor->launcher;
    const RecentProject *project = &launcher->projects.items[index];
    const char *name = base_path_name(project->root);
    const char *state = project->missing   ? "Missing"
                        : project->problem ? "Damaged"
                                           : shell_age_text(ui, time(NULL), project->opened);
    UiRect rect = ui_rect_inset(ui_list_row_rect(ui, &launcher->list, index), 2, 2);
    UiItem item = ui_area(ui, name, rect);
    ui_describe(ui, state, index == launcher->row ? UI_STATE_SELECTED : 0);
    if (index == launcher->row || item.hovered) {
        ui_draw_rect(ui, rect, index == launcher->row ? UI_COLOR_SELECTION : UI_COLOR_HOVER,
                     UI_RADIUS);
    }
    if (item.clicked) {
        launcher->row = index;
        open_row(editor, project);
    }
    ui_draw_icon(ui, ui_rect_center(ui_cut_left(&rect, rect.height)),
                 project->problem ? "alert" : "folder-multiple", 22,
                 project->problem ? UI_COLOR_WARNING : UI_COLOR_ACCENT);
    UiRect button = ui_cut_right(&rect, UI_BAR_HEIGHT);
    ui_draw_text(ui, ui_cut_right(&rect, AGE_WIDTH), state,
                 (UiTextStyle){UI_FONT_SMALL,
                               project->problem ? UI_COLOR_WARNING : UI_COLOR_TEXT_DIM,
                               UI_ALIGN_RIGHT});
    rect = ui_rect_inset(rect, 0, UI_GAP);
    ui_draw_text(ui, ui_cut_top(&rect, rect.height / 2), name,
                 (UiTextStyle){UI_FONT_BOLD, project->problem ? UI_COLOR_TEXT_DIM : 0});
    ui_draw_text(ui, rect, homely(ui, project->root),
                 (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
    ui_push_name(ui, name);
    ui_next_rect(ui, ui_rect_inset(button, UI_GAP, (button.height - UI_ROW_HEIGHT) / 2));
    bool removed = ui_icon_button(ui, "Remove from the List", "close");
    ui_pop_id(ui);
    return removed;
}

static void project_list(Editor *editor) {
    Ui *ui = editor->ui;
    Launcher *launcher = &editor->launcher;
    size_t count = launcher->projects.count;
    launcher->row = BASE_MIN(launcher->row, count - 1);
    if (ui_list_navigate(&launcher->list, ui_pending_key(ui), &launcher->row)) {
        ui_consume_key(ui);
    } else if (ui_take_key(ui, KEY_ENTER)) {
        open_row(editor, &launcher->projects.items[launcher->row]);
    }
    size_t removed = ui_take_key(ui, KEY_DELETE) ? launcher->row : SIZE_MAX;
    ui_begin_list(ui, "Rows", &launcher->list, count);
    for (size_t i = launcher->list.first; i < launcher->list.end; i++) {
        ui_push_id(ui, i + 1);
        removed = project_row(editor, i) ? i : removed;
        ui_pop_id(ui);
    }
    ui_end_list(ui);
    if (removed != SIZE_MAX) {
        launcher_recent_remove(editor, launcher->projects.items[removed].root);
        editor_request_redraw(editor);
    }
}

void launcher_dialog(Editor *editor) {
    Ui *ui = editor->ui;
    Launcher *launcher = &editor->launcher;
    if (launcher->creating) {
        creation_dialog(editor);
        if (!launcher->creating) {
            editor_request_redraw(editor);
        }
    } else if (ui_begin_dialog(ui, "Projects", &launcher->open, (UiDialog){720, 420})) {
        UiRect room = ui_available(ui);
        actions(editor, ui_cut_left(&room, ACTIONS_WIDTH));
        ui_cut_left(&room, UI_PADDING + UI_GAP);
        ui_next_rect(ui, room);
        ui_begin_region(ui, "Recent", 0, 0, UI_REGION_SUNKEN | UI_REGION_FIXED);
        if (launcher->projects.count) {
            project_list(editor);
        } else {
            ui_empty_state(ui, "folder-multiple", "No projects yet",
                           "Those that you make or open are listed here.", NULL);
        }
        ui_end_region(ui);
        ui_end_dialog(ui);
    }
}

// Commands

static bool run_projects(const ScriptCall *call) {
    launcher_open(call->row->user);
    return true;
}

static bool run_new_project(const ScriptCall *call) {
    launcher_open(call->row->user);
    start_creating(call->row->user);
    return true;
}

static const ScriptRow rows[] = {
    {"projects", "Projects…", "File", 1, "folder-multiple", "Ctrl+Shift+O",
     .help = "List recent projects, and open one", .run = run_projects},
    {"new-project", "New Project…", "File", 2, "folder-plus",
     .help = "Make a project that is ready for git", .run = run_new_project},
};

void launcher_add_commands(Editor *editor) {
    shell_commands_add(editor, rows, ORR_COUNT(rows));
}
