/// The Hierarchy panel: its toolbars, scene switcher and empty states, round the tree.
#include "edit/inspect.h"
#include "editor/hierarchy/hierarchy.h"
#include "editor/play/play.h"
#include "editor/shell/wording.h"
#include "scene/library.h"
#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"
#include "world/field.h"

enum { MOST_LEVELS_OPENED = 8 };

static EditFolding folding_of(const Panel *panel) {
    return (EditFolding){.siblings = base_cvar_bool(panel->settings, "merge"),
                         .internals = base_cvar_bool(panel->settings, "fold"),
                         .lingers = edit_mirror_origin(panel->document)};
}

void editor_hierarchy_update_rows(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    edit_rows_set_folding(hierarchy->rows, folding_of(panel));
    for (EditLens lens = 0; lens < EDIT_LENS_COUNT; lens++) {
        edit_rows_set_query(hierarchy->rows, lens, base_buffer_text(&hierarchy->boxes[lens].text));
    }
    edit_rows_update(hierarchy->rows);
}

static void open_document(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    hierarchy->model = edit_document_model(panel->document);
    hierarchy->rows = edit_rows_create(hierarchy->model, folding_of(panel));
    hierarchy->skins =
        world_watch_create(panel->world, &(WorldWatchDesc){.components = {SCENE_SKIN}});
    if (play_is_switching(panel->editor)) {
        edit_rows_restore(hierarchy->rows, &hierarchy->open);
        base_map_free(&hierarchy->open);
        return;
    }
    // Exporters often wrap a whole model in a root or two, which alone would show nothing of it.
    OrrEntity parent = scene_active(panel->world);
    for (int level = 0;
         level < MOST_LEVELS_OPENED && orr_entity_child_count(panel->world, parent) == 1; level++) {
        parent = orr_entity_first_child(panel->world, parent);
        edit_rows_expand(hierarchy->rows, (EditItem){parent}, true);
    }
}

static void close_document(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    if (play_is_switching(panel->editor)) {
        editor_hierarchy_update_rows(panel);
        edit_rows_save(hierarchy->rows, &hierarchy->open);
    } else {
        base_buffer_free(&hierarchy->boxes[EDIT_FILTER].text);
        base_buffer_free(&hierarchy->boxes[EDIT_HIGHLIGHT].text);
        base_array_free(&hierarchy->pinned);
        base_array_free(&hierarchy->recent);
        hierarchy->list.scroll = 0;
    }
    edit_rows_destroy(hierarchy->rows);
    world_watch_destroy(hierarchy->skins);
    base_map_free(&hierarchy->joints);
    base_map_free(&hierarchy->on_rail);
    base_array_free(&hierarchy->drawn);
    base_buffer_free(&hierarchy->name);
    *hierarchy = (Hierarchy){.boxes = {hierarchy->boxes[0], hierarchy->boxes[1]},
                             .pinned = hierarchy->pinned,
                             .recent = hierarchy->recent,
                             .list.scroll = hierarchy->list.scroll,
                             .open = hierarchy->open};
}

static void update(Panel *panel) {
    const Hierarchy *hierarchy = panel->state;
    if (editor_revealed(panel->editor).index) {
        editor_hierarchy_reveal(panel, editor_revealed(panel->editor));
    }
    if (!panel->visible && !hierarchy->focus_name) {
        editor_hierarchy_end_rename(panel);
    }
    editor_hierarchy_note_recent(panel);
}

static void switch_scene(Panel *panel, OrrEntity scene) {
    OrrEntity root = scene_root(panel->world);
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(panel->world), SCENE_DOCUMENT);
    const char *name = scene_label(panel->world, scene, &(SceneLabel){0});
    edit_post(panel->document,
              &(EditCommand){EDIT_SET, .targets = &root, .target_count = 1,
                             .component = SCENE_DOCUMENT, .field = world_field_find(desc, "scene"),
                             .value = &scene, .label = ui_format(panel->ui, "Switch to %s", name)});
    edit_post(panel->document, &(EditCommand){EDIT_SELECT, .mode = EDIT_SELECT_REPLACE});
}

static void draw_scene_switcher(Panel *panel) {
    Ui *ui = panel->ui;
    const OrrWorld *world = panel->world;
    OrrEntity library = scene_library(world, SCENE_SCENES), active = scene_active(world);
    if (orr_entity_child_count(world, library) <= (active.index ? 1u : 0u)) {
        return;
    }
    SceneLabel storage;
    UiRect rect = ui_allocate(ui, 0, UI_ROW_HEIGHT);
    ui_next_rect(ui, ui_rect_inset(rect, UI_GAP, 0));
    const char *name = active.index ? scene_label(world, active, &storage) : "Choose a scene";
    if (ui_combo_button(ui, "Scene", "earth", name)) {
        ui_open_popup(ui, "Scenes");
    }
    if (ui_begin_popup(ui, "Scenes", rect.width - 2 * UI_GAP)) {
        for (OrrEntity scene = orr_entity_first_child(world, library); scene.index;
             scene = orr_entity_next_sibling(world, scene)) {
            UiMenuItem item = {.checked = orr_entity_equal(scene, active)};
            ui_push_id(ui, world_entity_key(scene));
            if (ui_menu_item(ui, scene_label(world, scene, &storage), item) && !item.checked) {
                switch_scene(panel, scene);
            }
            ui_pop_id(ui);
        }
        ui_end_popup(ui);
    }
}

/// Enter takes the closest match, and Down the first row. Either leaves the keyboard in the tree.
static void draw_box(Panel *panel, EditLens lens) {
    Hierarchy *hierarchy = panel->state;
    ui_same_line(panel->ui);
    ui_next_width(panel->ui, -2 * (UI_ROW_HEIGHT + UI_GAP));
    Chord key = editor_hierarchy_query_box(panel, lens);
    ui_same_line(panel->ui);
    if (!key) {
        return;
    }
    editor_hierarchy_update_rows(panel);
    const InspectSearch *search = edit_rows_search(hierarchy->rows, lens);
    EditItem item = edit_rows_at(hierarchy->rows, 0).item;
    if (key == KEY_ENTER) {
        item = (EditItem){inspect_search_is_active(search) ? inspect_search_best(search)
                                                           : ORR_NO_ENTITY};
    }
    if (item.entity.index) {
        editor_hierarchy_select(panel, item, 0);
        hierarchy->to_reveal = item.archetype ? ORR_NO_ENTITY : item.entity;
        hierarchy->filter_changed = false;
        ui_stop_typing(panel->ui);
    }
}

static void draw_view_menu(Panel *panel) {
    static const char *const commands[] = {"merge-like-siblings", "fold-internals", "show-badges",
                                           "show-feature-rail"};
    if (ui_icon_button(panel->ui, "Row Options", "tune")) {
        ui_open_popup(panel->ui, "Row Options");
    }
    if (ui_begin_popup(panel->ui, "Row Options", 0)) {
        editor_menu_list(panel->editor, commands, ORR_COUNT(commands));
        ui_end_popup(panel->ui);
    }
}

static void draw_toolbar(Panel *panel) {
    Ui *ui = panel->ui;
    ui_begin_region(ui, "Toolbar", 0, UI_BAR_HEIGHT + UI_ROW_HEIGHT + UI_GAP, UI_REGION_BAR);
    if (ui_icon_button(ui, "Create", "plus")) {
        ui_open_popup(ui, "Create");
    }
    if (ui_begin_popup(ui, "Create", 0)) {
        editor_menu_items(panel->editor, "Create");
        ui_end_popup(ui);
    }
    draw_box(panel, EDIT_FILTER);
    editor_tool_button(panel->editor, "expand-all");
    ui_same_line(ui);
    editor_tool_button(panel->editor, "collapse-all");

    editor_hierarchy_query_help(panel);
    draw_box(panel, EDIT_HIGHLIGHT);
    editor_hierarchy_recent_button(panel);
    ui_same_line(ui);
    draw_view_menu(panel);
    ui_end_region(ui);
}

/// A new filter shows its best match, and the end of one shows the selection.
static void follow_filter(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    if (!hierarchy->filter_changed) {
        return;
    }
    hierarchy->filter_changed = false;
    if (edit_rows_is_filtered(hierarchy->rows)) {
        hierarchy->list.scroll = 0;
        hierarchy->to_reveal = inspect_search_best(edit_rows_search(hierarchy->rows, EDIT_FILTER));
    } else if (!hierarchy->cursor.archetype) {
        hierarchy->to_reveal = edit_selection_active(panel->selection);
    }
}

static const char *problem_of(const Hierarchy *hierarchy, EditLens lens) {
    return inspect_search_problem(edit_rows_search(hierarchy->rows, lens));
}

/// What the queries have found. It takes its room off the bottom of `area`, if they are on.
static void draw_footer(Panel *panel, UiRect *area) {
    const Hierarchy *hierarchy = panel->state;
    Ui *ui = panel->ui;
    const InspectSearch *filter = edit_rows_search(hierarchy->rows, EDIT_FILTER);
    const InspectSearch *highlight = edit_rows_search(hierarchy->rows, EDIT_HIGHLIGHT);
    const char *text = NULL, *problem = problem_of(hierarchy, EDIT_FILTER);
    problem = problem ? problem : problem_of(hierarchy, EDIT_HIGHLIGHT);
    if (inspect_search_is_active(filter)) {
        text = shell_count_text(ui, inspect_search_count(filter), " match", " matches");
    }
    if (inspect_search_is_active(highlight)) {
        const char *lit =
            shell_count_text(ui, inspect_search_count(highlight), " highlighted", " highlighted");
        text = text ? ui_format(ui, "%s, %s", text, lit) : lit;
    }
    text = problem ? problem : text;
    if (text) {
        UiRect rect = ui_cut_bottom(area, UI_ROW_HEIGHT);
        ui_draw_rect(ui, (UiRect){rect.x, rect.y, rect.width, 1}, UI_COLOR_HEADER, 0);
        ui_draw_text(ui, ui_rect_inset(rect, UI_PADDING, 0), text,
                     (UiTextStyle){UI_FONT_SMALL, problem ? UI_COLOR_WARNING : UI_COLOR_TEXT_DIM});
        ui_report(ui, "Matches", rect, text, 0);
    }
}

static void draw_empty_state(Panel *panel) {
    const Hierarchy *hierarchy = panel->state;
    Ui *ui = panel->ui;
    if (edit_rows_is_filtered(hierarchy->rows)) {
        const char *problem = problem_of(hierarchy, EDIT_FILTER);
        if (ui_empty_state(ui, "magnify", "No matches",
                           problem ? problem : "No node in this scene passes the filter.",
                           "Clear Filter")) {
            editor_hierarchy_clear_filter(panel);
        }
        return;
    }
    UiRect rect = ui_available(ui);
    if (ui_area(ui, "Rows", rect).right_clicked) {
        editor_hierarchy_open_menu(panel, (EditItem){0}, ui_mouse(ui)->position);
    }
    editor_hierarchy_drop_at_end(panel, rect);
    if (ui_empty_state(ui, "file-tree", "The scene is empty",
                       "Add a shape, a light or a camera with the + button, or bring in a model.",
                       "Import…")) {
        editor_invoke(panel->editor, "import-file");
    }
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Hierarchy *hierarchy = panel->state;
    editor_hierarchy_update_rows(panel);
    editor_hierarchy_hold_place(panel);
    editor_hierarchy_update_joints(panel);
    draw_toolbar(panel);
    draw_scene_switcher(panel);
    editor_hierarchy_draw_pinned(panel);
    editor_hierarchy_update_rows(panel); // For what was typed.
    follow_filter(panel);
    editor_hierarchy_follow(panel);
    editor_hierarchy_read_keys(panel);
    editor_hierarchy_follow(panel); // What a key revealed shows on this same frame.

    UiRect rect = ui_available(panel->ui);
    bool has_rows = edit_rows_count(hierarchy->rows);
    if (has_rows) {
        draw_footer(panel, &rect);
    }
    editor_hierarchy_draw_rail(panel, &rect);
    ui_next_rect(panel->ui, rect);
    if (has_rows) {
        editor_hierarchy_draw_tree(panel);
    } else {
        editor_hierarchy_end_rename(panel);
        ui_begin_region(panel->ui, "Empty", 0, 0, UI_REGION_FIXED);
        draw_empty_state(panel);
        ui_end_region(panel->ui);
    }
    editor_hierarchy_draw_menu(panel);
    return true;
}

static const CvarDesc preferences[] = {
    {HIERARCHY_DOUBLE_CLICK, CVAR_CHOICE, "Interface/Hierarchy", "Double-clicking a name",
     "Double-clicking a node's icon always frames it",
     .choices = (const char *const[]){"Renames", "Frames", NULL}},
};

static const CvarDesc settings[] = {
    {"merge", CVAR_BOOL, .value = 1},
    {"fold", CVAR_BOOL, .value = 1},
    {"badges", CVAR_BOOL, .value = 1},
    {"rail", CVAR_BOOL, .value = 1},
};

const PanelDesc editor_hierarchy_panel = {
    .name = HIERARCHY_PANEL_NAME,
    .icon = "file-tree",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(Hierarchy),
    .open_document = open_document,
    .close_document = close_document,
    .update = update,
    .draw = draw,
    .commands = editor_hierarchy_commands,
    .command_count = ORR_COUNT(editor_hierarchy_commands),
    .focus_commands = editor_hierarchy_focus_commands,
    .focus_command_count = ORR_COUNT(editor_hierarchy_focus_commands),
    .preferences = preferences,
    .preference_count = ORR_COUNT(preferences),
    .settings = settings,
    .setting_count = ORR_COUNT(settings),
};
