/// The panel's rows of the command table, and its context menu.
#include "editor/hierarchy/hierarchy.h"
#include "editor/inspector/labels.h"
#include "editor/timeline/timeline.h"
#include "hud/presets.h"
#include "ui/popup.h"

#include <string.h>

static bool has_active_node(const ScriptCall *call) {
    OrrEntity active = edit_selection_active(edit_document_selection(call->context));
    return orr_entity_get(edit_document_world(call->context), active, SCENE_TRANSFORM);
}

static Panel *show_panel(const ScriptCall *call) {
    Panel *panel = editor_call_panel(call);
    editor_show_panel(panel->editor, panel->name);
    return panel;
}

static bool rename_selection(const ScriptCall *call) {
    if (!has_active_node(call)) {
        return orr_fail(call->error, "no node is selected");
    }
    Panel *panel = show_panel(call);
    editor_hierarchy_begin_rename(panel, edit_selection_active(panel->selection));
    return true;
}

static bool focus_box(const ScriptCall *call) {
    Hierarchy *hierarchy = show_panel(call)->state;
    hierarchy->boxes[call->row->variant].focus = true;
    return true;
}

static bool is_pinned(const ScriptCall *call) {
    const Panel *panel = editor_call_panel(call);
    return editor_hierarchy_is_pinned(panel, edit_selection_active(panel->selection));
}

static bool toggle_pinned(const ScriptCall *call) {
    Panel *panel = editor_call_panel(call);
    if (!has_active_node(call)) {
        return orr_fail(call->error, "no node is selected");
    }
    editor_hierarchy_toggle_pinned(panel, edit_selection_active(panel->selection));
    return true;
}

typedef enum Switch { MERGE, FOLD, BADGES, RAIL } Switch;

static const char *const switch_names[] = {
    [MERGE] = "merge", [FOLD] = "fold", [BADGES] = "badges", [RAIL] = "rail"};

static bool is_on(const ScriptCall *call) {
    return base_cvar_bool(editor_call_panel(call)->settings, switch_names[call->row->variant]);
}

static bool flip(const ScriptCall *call) {
    Panel *panel = editor_call_panel(call);
    base_cvar_set(panel->settings, switch_names[call->row->variant], !is_on(call));
    editor_request_redraw(panel->editor);
    return true;
}

static bool fold_all(const ScriptCall *call) {
    Panel *panel = editor_call_panel(call);
    Hierarchy *hierarchy = panel->state;
    editor_hierarchy_update_rows(panel);
    edit_rows_expand_all(hierarchy->rows, call->row->variant);
    editor_request_redraw(panel->editor);
    return true;
}

static bool select_children(const ScriptCall *call) {
    EditSelection *selection = edit_document_selection(call->context);
    const OrrWorld *world = edit_document_world(call->context);
    const OrrEntity *parents = edit_selection_entities(selection);
    EntityArray children = {0};
    for (size_t i = 0; i < edit_selection_count(selection); i++) {
        for (OrrEntity child = orr_entity_first_child(world, parents[i]); child.index;
             child = orr_entity_next_sibling(world, child)) {
            base_array_push(&children, child);
        }
    }
    if (children.count) {
        edit_selection_change(selection, EDIT_SELECT_REPLACE, children.items, children.count);
    }
    base_array_free(&children);
    return true;
}

static bool has_children(const ScriptCall *call) {
    OrrEntity active = edit_selection_active(edit_document_selection(call->context));
    return has_active_node(call) &&
           orr_entity_child_count(edit_document_world(call->context), active);
}

/// Moves the selected siblings of the active node past their neighbour, as one block.
static bool move_among_siblings(const ScriptCall *call) {
    Panel *panel = editor_call_panel(call);
    const OrrWorld *world = panel->world;
    OrrEntity active = edit_selection_active(panel->selection);
    OrrEntity parent = orr_entity_parent(world, active);
    const OrrEntity *selected = edit_selection_entities(panel->selection);
    EntityArray block = {0};
    for (size_t i = 0; i < edit_selection_count(panel->selection); i++) {
        if (orr_entity_equal(orr_entity_parent(world, selected[i]), parent)) {
            base_array_push(&block, selected[i]);
        }
    }
    world_keep_topmost(world, &block);
    if (!block.count || !has_active_node(call)) {
        base_array_free(&block);
        return orr_fail(call->error, "no node is selected");
    }
    bool down = call->row->variant;
    OrrEntity neighbour = down ? orr_entity_next_sibling(world, base_array_last(&block))
                               : orr_entity_previous_sibling(world, block.items[0]);
    if (neighbour.index) {
        OrrEntity before = down ? orr_entity_next_sibling(world, neighbour) : neighbour;
        edit_post(panel->document,
                  &(EditCommand){EDIT_REPARENT, .targets = block.items, .target_count = block.count,
                                 .parent = parent, .before = before});
        ((Hierarchy *)panel->state)->to_reveal = active;
    }
    base_array_free(&block);
    return true;
}

const ScriptRow editor_hierarchy_commands[] = {
    {"rename-selection", "Rename", "Edit", 250, "pencil", "F2",
     .help = "Renames the active node in the Hierarchy panel.", .run = rename_selection,
     .enabled = has_active_node},
    {"select-children", "Select Children", "Edit", 350, "subdirectory-arrow-right",
     .help = "Selects the children of the selected nodes.", .run = select_children,
     .enabled = has_children},
    {"find-node", "Find Node", "Edit", 360, "magnify", "Ctrl+F",
     .help = "Filters the Hierarchy panel by name, or by a query.", .run = focus_box,
     .variant = EDIT_FILTER},
    {"highlight-nodes", "Highlight Nodes", "Edit", 361, "marker", "Ctrl+Shift+H",
     .help = "Dims what doesn't match a query, in the Hierarchy and other views.", .run = focus_box,
     .variant = EDIT_HIGHLIGHT},
    {"toggle-pinned", "Pin", .icon = "pin",
     .help = "Keeps the active node at the top of the Hierarchy panel.", .run = toggle_pinned,
     .enabled = has_active_node, .checked = is_pinned},
    {"merge-like-siblings", "Merge Like Siblings",
     .help = "Lists five or more siblings of one archetype as one row.", .run = flip,
     .checked = is_on, .variant = MERGE},
    {"fold-internals", "Fold Internals",
     .help = "Lists colliders, timers and the like as a chip on their parent's row.", .run = flip,
     .checked = is_on, .variant = FOLD},
    {"show-badges", "Badges", .help = "Shows each row's features.", .run = flip, .checked = is_on,
     .variant = BADGES},
    {"show-feature-rail", "Feature Rail", .help = "Shows a button to filter by each feature.",
     .run = flip, .checked = is_on, .variant = RAIL},
    {"expand-all", "Expand All", .icon = "unfold-more",
     .help = "Expands every node in the Hierarchy panel.", .run = fold_all, .variant = true},
    {"collapse-all", "Collapse All", .icon = "unfold-less",
     .help = "Collapses every node in the Hierarchy panel.", .run = fold_all},
};

const ScriptRow editor_hierarchy_focus_commands[] = {
    {"move-up", "Move Up", .icon = "arrow-up", .shortcut = "Ctrl+Up",
     .help = "Moves the selection ahead of its previous sibling.", .run = move_among_siblings,
     .enabled = has_active_node},
    {"move-down", "Move Down", .icon = "arrow-down", .shortcut = "Ctrl+Down",
     .help = "Moves the selection past its next sibling.", .run = move_among_siblings,
     .enabled = has_active_node, .variant = true},
};

void editor_hierarchy_open_menu(Panel *panel, EditItem item, UiPoint position) {
    Hierarchy *hierarchy = panel->state;
    if (!editor_hierarchy_is_selected(panel, item)) {
        editor_hierarchy_select(panel, item, 0);
    } else if (!item.archetype) {
        edit_selection_change(panel->selection, EDIT_SELECT_ADD, &item.entity, 1); // Now active.
    }
    hierarchy->open_menu = true;
    hierarchy->menu_position = position;
    hierarchy->menu_item = item;
}

/// The plain nodes of that menu, made under the row.
static void draw_nodes_of(Panel *panel, const char *menu, OrrEntity parent) {
    const ScriptTable *table = editor_commands(panel->editor);
    const ScriptRow *empty = script_table_find(table, "create-empty"), *last = NULL;
    for (size_t i = 0; i < script_table_count(table); i++) {
        const ScriptRow *row = script_table_row(table, i);
        if (row->run != empty->run || strcmp(row->menu, menu) != 0 ||
            row->variant == EDIT_MATERIAL) {
            continue;
        }
        if (last && last->order / 100 != row->order / 100) {
            ui_separator(panel->ui);
        }
        last = row;
        if (ui_menu_item(panel->ui, row->title, (UiMenuItem){.icon = row->icon})) {
            edit_post(panel->document, &(EditCommand){EDIT_CREATE, .parent = parent,
                                                      .object = (EditObject)row->variant});
        }
    }
}

static void draw_hud_nodes(Panel *panel, OrrEntity parent) {
    for (int preset = 0; preset < HUD_PRESET_COUNT; preset++) {
        const HudPresetInfo *info = hud_preset_info((OrrHudPreset)preset);
        if (ui_menu_item(panel->ui, info->title, (UiMenuItem){.icon = info->icon})) {
            edit_post(panel->document, &(EditCommand){EDIT_CREATE, .parent = parent,
                                                      .object = EDIT_FIRST_HUD + preset});
        }
    }
}

static void draw_create_child(Panel *panel, OrrEntity parent) {
    draw_nodes_of(panel, "Create", parent);
    if (ui_begin_menu(panel->ui, "Effects", "fire")) {
        draw_nodes_of(panel, "Create/Effects", parent);
        ui_end_menu(panel->ui);
    }
    if (ui_begin_menu(panel->ui, "UI", "monitor")) {
        draw_hud_nodes(panel, parent);
        ui_end_menu(panel->ui);
    }
}

static void draw_node_menu(Panel *panel, OrrEntity entity) {
    static const char *const first[] = {NULL, "cut", "copy", "paste"};
    static const char *const rest[] = {NULL,
                                       "rename-selection",
                                       "duplicate",
                                       "group",
                                       "delete",
                                       NULL,
                                       "toggle-visible",
                                       "toggle-locked",
                                       NULL,
                                       "toggle-pinned",
                                       "select-children",
                                       "frame-selection"};
    if (ui_begin_menu(panel->ui, "Create Child", "plus")) {
        draw_create_child(panel, entity);
        ui_end_menu(panel->ui);
    }
    editor_menu_list(panel->editor, first, ORR_COUNT(first));
    if (ui_menu_item(panel->ui, "Paste as Child", (UiMenuItem){0})) {
        edit_post(panel->document, &(EditCommand){EDIT_PASTE, .parent = entity});
    }
    editor_menu_list(panel->editor, rest, ORR_COUNT(rest));
    if (orr_entity_alive(panel->world, entity)) {
        timeline_life_item(panel->editor, orr_entity_id(panel->world, entity),
                           inspector_entity_name(panel->ui, panel->world, entity));
    }
    if (ui_begin_menu(panel->ui, "Prefab", "package")) {
        editor_menu_items(panel->editor, "Edit/Prefab");
        ui_end_menu(panel->ui);
    }
}

/// The commands act on its members, which are selected.
static void draw_merged_menu(Panel *panel, EditItem item) {
    static const char *const commands[] = {NULL,
                                           "cut",
                                           "copy",
                                           "duplicate",
                                           "group",
                                           "delete",
                                           NULL,
                                           "toggle-visible",
                                           "toggle-locked",
                                           NULL,
                                           "frame-selection",
                                           "merge-like-siblings"};
    const Hierarchy *hierarchy = panel->state;
    if (!edit_rows_contents(hierarchy->rows, item).children) {
        ui_close_popup(panel->ui);
        return;
    }
    const char *term = inspect_archetype(hierarchy->model, item.archetype)->term;
    if (ui_menu_item(panel->ui, "Filter by Archetype", (UiMenuItem){"filter-variant"})) {
        editor_hierarchy_toggle_term(panel, EDIT_FILTER, term);
    }
    if (ui_menu_item(panel->ui, "Highlight Archetype", (UiMenuItem){"marker"})) {
        editor_hierarchy_toggle_term(panel, EDIT_HIGHLIGHT, term);
    }
    editor_menu_list(panel->editor, commands, ORR_COUNT(commands));
}

static void draw_background_menu(Panel *panel) {
    static const char *const commands[] = {"import-file", "paste",      NULL,
                                           "select-all",  "expand-all", "collapse-all"};
    if (ui_begin_menu(panel->ui, "Create", "plus")) {
        editor_menu_items(panel->editor, "Create");
        ui_end_menu(panel->ui);
    }
    editor_menu_list(panel->editor, commands, ORR_COUNT(commands));
}

void editor_hierarchy_draw_menu(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    if (hierarchy->open_menu) {
        ui_open_popup_at(panel->ui, "Node menu", hierarchy->menu_position);
        hierarchy->open_menu = false;
    }
    if (ui_begin_popup(panel->ui, "Node menu", 0)) {
        if (hierarchy->menu_item.archetype) {
            draw_merged_menu(panel, hierarchy->menu_item);
        } else if (hierarchy->menu_item.entity.index) {
            draw_node_menu(panel, hierarchy->menu_item.entity);
        } else {
            draw_background_menu(panel);
        }
        ui_end_popup(panel->ui);
    }
}
