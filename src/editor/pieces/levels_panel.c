// The Levels panel: the project's levels and how they link, and the open one's settings.

#include "asset/project.h"
#include "base/path.h"
#include "edit/level_list.h"
#include "edit/mirror.h"
#include "editor/inspector/fields.h"
#include "editor/panels.h"
#include "editor/pieces/pieces.h"
#include "scene/library.h"
#include "ui/widgets.h"

#include <string.h>

typedef struct LevelsPanel {
    EditLevelList list;
    InspectorForm form;
} LevelsPanel;

static const OrrComponent settings[] = {SCENE_LEVEL_SETTINGS, SCENE_SKY,  SCENE_FOG,
                                        SCENE_GRAVITY,        SCENE_WIND, SCENE_WEATHER};

static void open_document(Panel *panel) {
    LevelsPanel *state = panel->state;
    *state = (LevelsPanel){0};
    inspector_form_open(&state->form, panel);
}

static void close_document(Panel *panel) {
    LevelsPanel *state = panel->state;
    edit_level_list_free(&state->list);
    inspector_form_close(&state->form);
}

static void update(Panel *panel) {
    LevelsPanel *state = panel->state;
    inspector_form_update(&state->form);
}

// The list

static const char *whole_path(const Panel *panel, OrrName path) {
    return base_path_join(ui_arena(panel->ui), asset_project_root(panel->project),
                          orr_name_text(path));
}

static void create_level(Editor *editor, void *user, const char *path) {
    (void)user;
    OrrError error;
    if (edit_level_create(editor_project(editor), path, &error)) {
        editor_open(editor, path);
    } else {
        editor_notify(editor, NOTICE_ERROR, "%s", error.message);
    }
}

static void link_button(Panel *panel, UiRect row, const EditLevelEntry *level, OrrName start) {
    Ui *ui = panel->ui;
    EditPiece piece = {.file = level->is_open ? 0 : level->path, .start = start};
    bool has_portal =
        orr_entity_get(panel->world, edit_selection_active(panel->selection), SCENE_LEVEL_PORTAL);
    ui_next_rect(ui, ui_cut_right(&row, row.height));
    if (!ui_icon_button(ui, has_portal ? "Send the Selected Portal Here" : "Place a Portal to Here",
                        "link-variant")) {
        return;
    }
    if (has_portal) {
        edit_post_on_selection(panel->document,
                               &(EditCommand){EDIT_OPERATE, .operation = &edit_aim_portals,
                                              .value = &piece, .value_size = sizeof piece});
    } else {
        pieces_begin_portal(panel->editor, piece.file, start);
    }
}

static void door_row(Panel *panel, const EditLevelEntry *level, const EditLevelDoor *door) {
    const LevelsPanel *state = panel->state;
    Ui *ui = panel->ui;
    const char *name = orr_name_length(door->name) ? orr_name_text(door->name) : "Unnamed";
    const char *fault = door->is_portal ? edit_level_list_check(&state->list, level, door) : NULL;
    OrrEntity node = orr_entity_find(panel->world, door->id);
    UiRow row = {.id = door - level->doors.items + 1,
                 .icon = "flag",
                 .icon_color = pieces_color(panel->world, SCENE_PLAYER_START),
                 .depth = 1,
                 .reserved = UI_ROW_HEIGHT,
                 .selected = node.index && edit_selection_has(panel->selection, node)};
    if (door->is_portal) {
        row.icon = fault ? "alert" : "exit-to-app";
        row.icon_color = fault ? UI_COLOR_WARNING : pieces_color(panel->world, SCENE_LEVEL_PORTAL);
        row.reserved = 0;
        row.detail =
            ui_format(ui, "to %s%s%s",
                      orr_name_length(door->level) ? base_path_name(orr_name_text(door->level))
                                                   : "this level",
                      orr_name_length(door->start) ? ", " : "", orr_name_text(door->start));
    }
    UiItem item = ui_row(ui, name, row).item;
    if (fault) {
        ui_tooltip(ui, fault, 0);
    }
    if (item.clicked && node.index) {
        edit_post(panel->document, &(EditCommand){EDIT_SELECT, &node, 1});
    }
    if (!door->is_portal) {
        ui_push_id(ui, row.id);
        ui_push_name(ui, name);
        link_button(panel, item.rect, level, door->name);
        ui_pop_id(ui);
        ui_pop_id(ui);
    }
}

static void level_rows(Panel *panel, const EditLevelEntry *level) {
    Ui *ui = panel->ui;
    const char *path = whole_path(panel, level->path), *file = base_path_name(path);
    const char *first = asset_project_start_scene(panel->project, NULL);
    bool is_first = first && strcmp(first, path) == 0, has_title = orr_name_length(level->title);
    UiItem item =
        ui_row(ui, has_title ? orr_name_text(level->title) : file,
               (UiRow){level->path, "map", .font = UI_FONT_BOLD, .detail = has_title ? file : NULL,
                       .reserved = UI_ROW_HEIGHT, .current = level->is_open})
            .item;
    ui_tooltip(ui, level->is_open ? "This level is open" : "Double-click to open it", 0);
    if (item.double_clicked && !level->is_open) {
        editor_open(panel->editor, path);
    }
    ui_push_id(ui, level->path);
    ui_push_name(ui, file);
    ui_next_rect(ui, ui_cut_right(&item.rect, item.rect.height));
    UiButton home = {"home", .kind = UI_BUTTON_FLAT, .icon_only = true,
                     .color = is_first ? UI_COLOR_ACCENT : UI_COLOR_TEXT_FAINT};
    OrrError error;
    if (ui_button_with(ui, is_first ? "The Game Starts Here" : "Start the Game Here", home) &&
        !asset_project_set_start_scene(panel->project, path, &error)) {
        editor_notify(panel->editor, NOTICE_ERROR, "%s", error.message);
    }
    BASE_EACH (door, &level->doors) {
        door_row(panel, level, door);
    }
    ui_pop_id(ui);
    ui_pop_id(ui);
}

static void list_section(Panel *panel) {
    LevelsPanel *state = panel->state;
    Ui *ui = panel->ui;
    if (!ui_section(ui, "Project's Levels", "format-list-bulleted", true)) {
        return;
    }
    if (!asset_project_root(panel->project)) {
        ui_note(ui, "Levels are listed and linked within a project, and this scene is in none.");
        ui_space(ui, UI_GAP);
        return;
    }
    // A running game may have gone on to another level.
    EditDocument *origin = edit_mirror_origin(panel->document);
    if (edit_level_list_update(&state->list, origin ? origin : panel->document)) {
        editor_request_redraw(panel->editor);
    }
    BASE_EACH (level, &state->list.files) {
        if (level->is_level) {
            level_rows(panel, level);
        }
    }
    if (ui_button_with(ui, "New Level", (UiButton){.icon = "plus"})) {
        const char *first = asset_project_start_scene(panel->project, NULL);
        editor_choose_path(
            panel->editor,
            &(PathRequest){"New Level", "Create", ".gltf .glb",
                           .start = first ? base_path_folder(ui_arena(ui), first) : NULL,
                           .chosen = create_level, .new_name = "level.gltf"});
    }
    ui_space(ui, UI_GAP);
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    LevelsPanel *state = panel->state;
    OrrEntity scene = scene_active(panel->world);
    list_section(panel);
    if (!orr_entity_alive(panel->world, scene)) {
        return true;
    }
    inspector_form_begin_one(&state->form, scene);
    for (size_t i = 0; i < ORR_COUNT(settings); i++) {
        inspector_setting_section(&state->form, settings[i]);
    }
    inspector_form_end(&state->form);
    return true;
}

const PanelDesc editor_levels_panel = {
    .name = "Levels",
    .icon = "map-marker-multiple",
    .flags = UI_REGION_PADDED,
    .state_size = sizeof(LevelsPanel),
    .open_document = open_document,
    .close_document = close_document,
    .update = update,
    .draw = draw,
};
