/// The Hierarchy panel: its toolbar, scene switcher, search and empty states, round the tree.
#include "editor/hierarchy/hierarchy.h"
#include "editor/play/play.h"
#include "editor/shell/wording.h"
#include "scene/library.h"
#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"
#include "world/field.h"

#include <math.h>

/// How long a frame may spend on a search that is under way.
#define SEARCH_SECONDS 0.008

enum { MOST_LEVELS_OPENED = 8 };

static void note_expanded(const Panel *panel, Buffer *ids) {
    Hierarchy *hierarchy = panel->state;
    edit_rows_update(hierarchy->rows);
    for (uint32_t index = 1; index < world_index_limit(panel->world); index++) {
        OrrEntity entity = world_entity_at(panel->world, index);
        if (orr_entity_child_count(panel->world, entity) &&
            edit_rows_is_expanded(hierarchy->rows, entity)) {
            base_buffer_append(ids, &(OrrId){orr_entity_id(panel->world, entity)}, sizeof(OrrId));
        }
    }
}

static void restore_expanded(const Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    const OrrId *ids = (const OrrId *)hierarchy->expanded.data;
    edit_rows_update(hierarchy->rows);
    for (size_t i = 0; i < hierarchy->expanded.size / sizeof *ids; i++) {
        OrrEntity entity = orr_entity_find(panel->world, ids[i]);
        if (entity.index) {
            edit_rows_expand(hierarchy->rows, entity, true);
        }
    }
    base_buffer_free(&hierarchy->expanded);
}

static void open_document(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    hierarchy->rows = edit_rows_create(panel->world);
    hierarchy->filter = edit_filter_create(panel->world, hierarchy->rows);
    hierarchy->skins =
        world_watch_create(panel->world, &(WorldWatchDesc){.components = {SCENE_SKIN}});
    if (play_is_switching(panel->editor)) {
        restore_expanded(panel);
        return;
    }
    // Exporters often wrap a whole model in a root or two, which alone would show nothing of it.
    OrrEntity parent = scene_active(panel->world);
    for (int level = 0;
         level < MOST_LEVELS_OPENED && orr_entity_child_count(panel->world, parent) == 1; level++) {
        parent = orr_entity_first_child(panel->world, parent);
        edit_rows_expand(hierarchy->rows, parent, true);
    }
}

static void close_document(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    Hierarchy next = {0};
    if (play_is_switching(panel->editor)) {
        note_expanded(panel, &next.expanded);
        next.list.scroll = hierarchy->list.scroll;
    }
    edit_filter_destroy(hierarchy->filter);
    edit_rows_destroy(hierarchy->rows);
    world_watch_destroy(hierarchy->skins);
    base_map_free(&hierarchy->joints);
    base_buffer_free(&hierarchy->query);
    base_buffer_free(&hierarchy->name);
    *hierarchy = next;
}

static void update(Panel *panel) {
    const Hierarchy *hierarchy = panel->state;
    if (editor_revealed(panel->editor).index) {
        editor_hierarchy_reveal(panel, editor_revealed(panel->editor));
    }
    if (!panel->visible && !hierarchy->focus_name) {
        editor_hierarchy_end_rename(panel);
    }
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
static void leave_search(Panel *panel, bool for_best) {
    Hierarchy *hierarchy = panel->state;
    edit_filter_update(hierarchy->filter, INFINITY);
    OrrEntity entity = edit_filter_best(hierarchy->filter);
    if (!for_best) {
        entity = edit_rows_at(hierarchy->rows, 0).entity;
    }
    if (entity.index) {
        editor_hierarchy_select(panel, entity, 0);
        hierarchy->to_reveal = entity;
        hierarchy->scroll_to_best = false;
        ui_stop_typing(panel->ui);
    }
}

static void draw_search(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    if (hierarchy->focus_search) {
        ui_focus_next(panel->ui);
        hierarchy->focus_search = false;
    }
    bool was_filtered = edit_rows_is_filtered(hierarchy->rows);
    UiEdit edit = ui_search_field(panel->ui, "Search", &hierarchy->query, "Search");
    edit_filter_set_query(hierarchy->filter, base_buffer_text(&hierarchy->query));
    hierarchy->scroll_to_best |= edit.changed;
    if (was_filtered && !edit_rows_is_filtered(hierarchy->rows)) {
        hierarchy->to_reveal = edit_selection_active(panel->selection);
    }
    if (edit.submitted || edit.key == KEY_DOWN) {
        leave_search(panel, edit.submitted);
    }
}

static void draw_toolbar(Panel *panel) {
    Ui *ui = panel->ui;
    ui_begin_region(ui, "Toolbar", 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    if (ui_icon_button(ui, "Create", "plus")) {
        ui_open_popup(ui, "Create");
    }
    if (ui_begin_popup(ui, "Create", 0)) {
        editor_menu_items(panel->editor, "Create");
        ui_end_popup(ui);
    }
    ui_same_line(ui);
    ui_next_width(ui, -2 * (UI_ROW_HEIGHT + UI_GAP));
    draw_search(panel);
    ui_same_line(ui);
    editor_tool_button(panel->editor, "expand-all");
    ui_same_line(ui);
    editor_tool_button(panel->editor, "collapse-all");
    ui_end_region(ui);
}

static void run_search(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    if (edit_filter_update(hierarchy->filter, SEARCH_SECONDS) && hierarchy->scroll_to_best) {
        hierarchy->scroll_to_best = false;
        hierarchy->list.scroll = 0;
        hierarchy->to_reveal = edit_filter_best(hierarchy->filter);
    }
    if (edit_filter_is_busy(hierarchy->filter)) {
        editor_request_redraw(panel->editor);
    }
}

/// How the search is going, or how it went.
static void draw_footer(Panel *panel, UiRect rect) {
    const Hierarchy *hierarchy = panel->state;
    Ui *ui = panel->ui;
    size_t count = edit_rows_match_count(hierarchy->rows);
    const char *text = shell_count_text(ui, count, " match", " matches");
    if (edit_filter_is_busy(hierarchy->filter)) {
        text = ui_format(ui, "Searching… %.0f%%", 100.0 * edit_filter_progress(hierarchy->filter));
    }
    ui_draw_rect(ui, (UiRect){rect.x, rect.y, rect.width, 1}, UI_COLOR_HEADER, 0);
    ui_draw_text(ui, ui_rect_inset(rect, UI_PADDING, 0), text,
                 (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
    ui_report(ui, "Matches", rect, text, 0);
}

static void draw_empty_state(Panel *panel) {
    const Hierarchy *hierarchy = panel->state;
    Ui *ui = panel->ui;
    if (edit_rows_is_filtered(hierarchy->rows)) {
        if (ui_empty_state(ui, "magnify", "No matches", "No node in this scene has such a name.",
                           "Clear Search")) {
            editor_hierarchy_clear_search(panel);
        }
        return;
    }
    UiRect rect = ui_available(ui);
    if (ui_area(ui, "Rows", rect).right_clicked) {
        editor_hierarchy_open_menu(panel, ORR_NO_ENTITY, ui_mouse(ui)->position);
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
    edit_rows_update(hierarchy->rows);
    editor_hierarchy_update_joints(panel);
    draw_toolbar(panel);
    draw_scene_switcher(panel);
    run_search(panel);
    editor_hierarchy_follow(panel);
    editor_hierarchy_read_keys(panel);
    editor_hierarchy_follow(panel); // What a key revealed shows on this same frame.

    if (edit_rows_count(hierarchy->rows)) {
        UiRect rect = ui_available(panel->ui);
        if (edit_rows_is_filtered(hierarchy->rows) || edit_filter_is_busy(hierarchy->filter)) {
            draw_footer(panel, ui_cut_bottom(&rect, UI_ROW_HEIGHT));
        }
        ui_next_rect(panel->ui, rect);
        editor_hierarchy_draw_tree(panel);
    } else {
        editor_hierarchy_end_rename(panel);
        draw_empty_state(panel);
    }
    editor_hierarchy_draw_menu(panel);
    return true;
}

static const CvarDesc preferences[] = {
    {HIERARCHY_DOUBLE_CLICK, CVAR_CHOICE, "Interface/Hierarchy", "Double-clicking a name",
     "Double-clicking a node's icon always frames it",
     .choices = (const char *const[]){"Renames", "Frames", NULL}},
};

const PanelDesc editor_hierarchy_panel = {
    .name = "Hierarchy",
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
};
