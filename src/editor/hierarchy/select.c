/// Selecting rows with the mouse and the keyboard, and keeping the selection in view.
#include "editor/hierarchy/hierarchy.h"

enum { ROWS_READ_AT_ONCE = 1024 };

/// The entity's row or, if it is folded away, that of the ancestor that hides it.
static size_t nearest_row(Panel *panel, OrrEntity entity) {
    Hierarchy *hierarchy = panel->state;
    size_t row = EDIT_NO_ROW;
    for (; entity.index && row == EDIT_NO_ROW; entity = orr_entity_parent(panel->world, entity)) {
        row = edit_rows_find(hierarchy->rows, entity);
    }
    return row;
}

/// Both ends are included. A search's ancestors are only context, so they are passed over.
static void select_range(Panel *panel, size_t from, size_t to, EditSelectMode mode) {
    Hierarchy *hierarchy = panel->state;
    bool filtered = edit_rows_is_filtered(hierarchy->rows);
    EntityArray entities = {0};
    EditRow rows[ROWS_READ_AT_ONCE];
    size_t end = BASE_MAX(from, to) + 1;
    for (size_t first = BASE_MIN(from, to); first < end; first += ROWS_READ_AT_ONCE) {
        size_t count = BASE_MIN(end - first, ROWS_READ_AT_ONCE);
        edit_rows_read(hierarchy->rows, first, count, rows);
        for (size_t i = 0; i < count; i++) {
            if (!filtered || edit_rows_is_match(hierarchy->rows, rows[i].entity)) {
                base_array_push(&entities, rows[i].entity);
            }
        }
    }
    edit_selection_change(panel->selection, mode, entities.items, entities.count);
    base_array_free(&entities);
}

void editor_hierarchy_select(Panel *panel, OrrEntity entity, uint32_t modifiers) {
    Hierarchy *hierarchy = panel->state;
    size_t row = edit_rows_find(hierarchy->rows, entity);
    size_t anchor = modifiers & MOD_SHIFT ? nearest_row(panel, hierarchy->anchor) : EDIT_NO_ROW;
    if (anchor != EDIT_NO_ROW && row != EDIT_NO_ROW) {
        select_range(panel, anchor, row,
                     modifiers & MOD_CTRL ? EDIT_SELECT_ADD : EDIT_SELECT_REPLACE);
        if (edit_selection_has(panel->selection, entity)) {
            edit_selection_change(panel->selection, EDIT_SELECT_ADD, &entity, 1); // Now active.
        }
    } else {
        EditSelectMode mode = modifiers & MOD_CTRL ? EDIT_SELECT_TOGGLE : EDIT_SELECT_REPLACE;
        edit_selection_change(panel->selection, mode, &entity, 1);
        hierarchy->anchor = entity;
    }
    hierarchy->cursor = entity;
    hierarchy->cursor_row = row;
    hierarchy->selection_version = edit_selection_version(panel->selection);
    editor_request_redraw(panel->editor);
}

void editor_hierarchy_clear_search(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    base_buffer_free(&hierarchy->query);
    edit_filter_set_query(hierarchy->filter, "");
    hierarchy->to_reveal = edit_selection_active(panel->selection);
    editor_request_redraw(panel->editor);
}

void editor_hierarchy_reveal(Panel *panel, OrrEntity entity) {
    Hierarchy *hierarchy = panel->state;
    edit_filter_update(hierarchy->filter, 0);
    if (edit_rows_in_scene(hierarchy->rows, entity)) {
        if (edit_rows_find(hierarchy->rows, entity) == EDIT_NO_ROW) {
            editor_hierarchy_clear_search(panel);
        }
        hierarchy->to_reveal = entity;
        editor_request_redraw(panel->editor);
    }
}

void editor_hierarchy_follow(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    uint64_t version = edit_selection_version(panel->selection);
    OrrEntity active = edit_selection_active(panel->selection);
    if (version != hierarchy->selection_version && edit_rows_in_scene(hierarchy->rows, active)) {
        hierarchy->cursor = hierarchy->anchor = active;
        // Selecting everything singles out no node, so the view stays where it is.
        size_t count = edit_selection_count(panel->selection);
        if (count == 1 || count < edit_rows_node_count(hierarchy->rows)) {
            hierarchy->to_reveal = active;
        }
    }
    hierarchy->selection_version = version;

    if (hierarchy->to_reveal.index) {
        if (!edit_rows_is_filtered(hierarchy->rows)) {
            edit_rows_reveal(hierarchy->rows, hierarchy->to_reveal);
        }
        size_t row = edit_rows_find(hierarchy->rows, hierarchy->to_reveal);
        if (row != EDIT_NO_ROW) {
            ui_list_reveal(&hierarchy->list, row);
        }
        hierarchy->cursor_row = edit_rows_find(hierarchy->rows, hierarchy->cursor);
        hierarchy->to_reveal = ORR_NO_ENTITY;
    }
}

void editor_hierarchy_fold(Panel *panel, OrrEntity entity, bool expanded, uint32_t modifiers) {
    Hierarchy *hierarchy = panel->state;
    if (modifiers & (MOD_SHIFT | MOD_ALT)) {
        edit_rows_expand_subtree(hierarchy->rows, entity, expanded);
    } else {
        edit_rows_expand(hierarchy->rows, entity, expanded);
    }
    editor_request_redraw(panel->editor);
}

static void go_to(Panel *panel, size_t row, uint32_t modifiers) {
    Hierarchy *hierarchy = panel->state;
    OrrEntity entity = edit_rows_at(hierarchy->rows, row).entity;
    if (entity.index) {
        editor_hierarchy_select(panel, entity, modifiers);
        ui_list_reveal(&hierarchy->list, row);
    }
}

/// Right opens the row or else goes to its first child. Left closes it or else goes to its parent.
static void go_sideways(Panel *panel, size_t row, bool right, uint32_t modifiers) {
    Hierarchy *hierarchy = panel->state;
    OrrEntity entity = edit_rows_at(hierarchy->rows, row).entity;
    bool folds =
        orr_entity_child_count(panel->world, entity) && !edit_rows_is_filtered(hierarchy->rows);
    if (folds && (modifiers || edit_rows_is_expanded(hierarchy->rows, entity) != right)) {
        editor_hierarchy_fold(panel, entity, right, modifiers);
        // A row that opens at the bottom edge would otherwise seem to do nothing.
        size_t children = right ? orr_entity_child_count(panel->world, entity) : 0;
        ui_list_reveal(&hierarchy->list, row + BASE_MIN(children, hierarchy->list.page / 2));
    } else if (!right) {
        go_to(panel, edit_rows_find(hierarchy->rows, orr_entity_parent(panel->world, entity)), 0);
    } else if (edit_rows_at(hierarchy->rows, row + 1).depth >
               edit_rows_at(hierarchy->rows, row).depth) {
        go_to(panel, row + 1, 0);
    }
}

static bool act_on_row(Panel *panel, Chord chord, size_t row) {
    Hierarchy *hierarchy = panel->state;
    Key key = chord & ~MOD_ALL;
    if ((key == KEY_LEFT || key == KEY_RIGHT) && !(chord & (MOD_CTRL | MOD_SUPER))) {
        go_sideways(panel, row, key == KEY_RIGHT, chord & MOD_ALL);
    } else if (chord == KEY_ENTER) {
        editor_hierarchy_begin_rename(panel, hierarchy->cursor);
    } else if (chord == KEY_MENU) {
        UiRect list = hierarchy->list.rect;
        UiPoint at = ui_rect_center(ui_list_row_rect(panel->ui, &hierarchy->list, row));
        at.y = BASE_CLAMP(at.y, list.y, list.y + list.height);
        editor_hierarchy_open_menu(panel, hierarchy->cursor, at);
    } else {
        return false;
    }
    return true;
}

static bool navigate(Panel *panel, Chord chord) {
    Hierarchy *hierarchy = panel->state;
    hierarchy->list.count = edit_rows_count(hierarchy->rows);
    size_t row = nearest_row(panel, hierarchy->cursor);
    if (row != EDIT_NO_ROW && edit_selection_count(panel->selection) &&
        act_on_row(panel, chord, row)) {
        return true;
    }
    if (!orr_entity_alive(panel->world, hierarchy->cursor) && hierarchy->cursor.index &&
        hierarchy->cursor_row <= hierarchy->list.count) {
        // The cursor is in the gap that a deleted row left, and Down takes the row that filled it.
        row = hierarchy->cursor_row - (chord == KEY_DOWN);
    }
    if (!ui_list_navigate(&hierarchy->list, chord, &row)) {
        return false;
    }
    go_to(panel, row, chord & MOD_SHIFT);
    return true;
}

void editor_hierarchy_read_keys(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    Chord chord = ui_has_keyboard(panel->ui) ? ui_pending_key(panel->ui) : 0;
    if (chord == KEY_ESCAPE && hierarchy->query.size) {
        editor_hierarchy_clear_search(panel);
        ui_consume_key(panel->ui);
    } else if (chord && chord == editor_shortcut(panel->editor, "select-all") &&
               edit_rows_match_count(hierarchy->rows)) {
        select_range(panel, 0, edit_rows_count(hierarchy->rows) - 1, EDIT_SELECT_REPLACE);
        hierarchy->selection_version = edit_selection_version(panel->selection);
        ui_consume_key(panel->ui);
    } else if (chord && navigate(panel, chord)) {
        ui_consume_key(panel->ui);
    }
}
