/// Selecting rows with the mouse and the keyboard, and keeping the selection in view.
#include "editor/hierarchy/hierarchy.h"

enum { ROWS_READ_AT_ONCE = 1024, MOST_MEMBERS_ASKED = 256 };

/// The item's row or, if it is folded away, that of the one that hides it.
static size_t nearest_row(Panel *panel, EditItem item) {
    Hierarchy *hierarchy = panel->state;
    size_t row = EDIT_NO_ROW;
    for (; item.entity.index && row == EDIT_NO_ROW;
         item = edit_rows_parent(hierarchy->rows, item)) {
        row = edit_rows_find(hierarchy->rows, item);
    }
    return row;
}

static bool passes(const Hierarchy *hierarchy, OrrEntity entity) {
    return !edit_rows_is_filtered(hierarchy->rows) ||
           inspect_search_matches(edit_rows_search(hierarchy->rows, EDIT_FILTER), entity);
}

/// Appends, in order, those of a merged row's members that pass the filter.
static void add_members(const Hierarchy *hierarchy, EditItem item, EntityArray *entities) {
    size_t low = entities->count;
    for (OrrEntity each = edit_rows_contents(hierarchy->rows, item).last; each.index;
         each = edit_rows_previous_member(hierarchy->rows, each)) {
        if (passes(hierarchy, each)) {
            base_array_push(entities, each);
        }
    }
    for (size_t high = entities->count; low + 1 < high; low++, high--) {
        OrrEntity first = entities->items[low];
        entities->items[low] = entities->items[high - 1];
        entities->items[high - 1] = first;
    }
}

bool editor_hierarchy_is_selected(const Panel *panel, EditItem item) {
    const Hierarchy *hierarchy = panel->state;
    if (!item.archetype) {
        return edit_selection_has(panel->selection, item.entity);
    }
    OrrEntity each = edit_rows_contents(hierarchy->rows, item).last;
    bool any = false;
    for (int i = 0; i < MOST_MEMBERS_ASKED && each.index; i++) {
        if (edit_selection_has(panel->selection, each)) {
            any = true;
        } else if (passes(hierarchy, each)) {
            return false;
        }
        each = edit_rows_previous_member(hierarchy->rows, each);
    }
    return any;
}

/// Both ends are included. A filter's ancestors are only context, so they are passed over, and an
/// open merged row leaves it to its members' own rows.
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
            EditItem item = rows[i].item;
            if (!item.archetype && passes(hierarchy, item.entity)) {
                base_array_push(&entities, item.entity);
            } else if (item.archetype && !filtered &&
                       !edit_rows_is_expanded(hierarchy->rows, item)) {
                add_members(hierarchy, item, &entities);
            }
        }
    }
    edit_selection_change(panel->selection, mode, entities.items, entities.count);
    base_array_free(&entities);
}

static void select_item(Panel *panel, EditItem item, bool toggles) {
    if (!item.archetype) {
        edit_selection_change(panel->selection, toggles ? EDIT_SELECT_TOGGLE : EDIT_SELECT_REPLACE,
                              &item.entity, 1);
        return;
    }
    EditSelectMode mode = EDIT_SELECT_REPLACE;
    if (toggles) {
        mode = editor_hierarchy_is_selected(panel, item) ? EDIT_SELECT_REMOVE : EDIT_SELECT_ADD;
    }
    EntityArray members = {0};
    add_members(panel->state, item, &members);
    edit_selection_change(panel->selection, mode, members.items, members.count);
    base_array_free(&members);
}

void editor_hierarchy_select(Panel *panel, EditItem item, uint32_t modifiers) {
    Hierarchy *hierarchy = panel->state;
    size_t row = edit_rows_find(hierarchy->rows, item);
    size_t anchor = modifiers & MOD_SHIFT ? nearest_row(panel, hierarchy->anchor) : EDIT_NO_ROW;
    if (anchor != EDIT_NO_ROW && row != EDIT_NO_ROW) {
        select_range(panel, anchor, row,
                     modifiers & MOD_CTRL ? EDIT_SELECT_ADD : EDIT_SELECT_REPLACE);
        if (!item.archetype && edit_selection_has(panel->selection, item.entity)) {
            edit_selection_change(panel->selection, EDIT_SELECT_ADD, &item.entity,
                                  1); // Now active.
        }
    } else {
        select_item(panel, item, modifiers & MOD_CTRL);
        hierarchy->anchor = item;
    }
    hierarchy->cursor = item;
    hierarchy->cursor_row = row;
    hierarchy->selection_version = edit_selection_version(panel->selection);
    editor_request_redraw(panel->editor);
}

void editor_hierarchy_clear_filter(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    base_buffer_free(&hierarchy->boxes[EDIT_FILTER].text);
    editor_hierarchy_update_rows(panel);
    hierarchy->to_reveal = edit_selection_active(panel->selection);
    editor_request_redraw(panel->editor);
}

void editor_hierarchy_reveal(Panel *panel, OrrEntity entity) {
    Hierarchy *hierarchy = panel->state;
    editor_hierarchy_update_rows(panel);
    if (edit_rows_in_scene(hierarchy->rows, entity)) {
        if (edit_rows_find(hierarchy->rows, (EditItem){entity}) == EDIT_NO_ROW) {
            editor_hierarchy_clear_filter(panel);
        }
        hierarchy->to_reveal = entity;
        editor_request_redraw(panel->editor);
    }
}

/// Whether the cursor is on a merged row whose members are selected, or were until a game
/// destroyed some. Either way it stands for `active`, and needn't open.
static bool cursor_covers(Panel *panel, OrrEntity active) {
    Hierarchy *hierarchy = panel->state;
    return hierarchy->cursor.archetype && edit_selection_count(panel->selection) > 1 &&
           edit_item_equal(edit_rows_parent(hierarchy->rows, (EditItem){active}),
                           hierarchy->cursor);
}

void editor_hierarchy_follow(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    uint64_t version = edit_selection_version(panel->selection);
    OrrEntity active = edit_selection_active(panel->selection);
    if (version != hierarchy->selection_version && edit_rows_in_scene(hierarchy->rows, active) &&
        !cursor_covers(panel, active)) {
        hierarchy->cursor = hierarchy->anchor = (EditItem){active};
        // Selecting everything singles out no node, so the view stays where it is.
        size_t count = edit_selection_count(panel->selection);
        if (count == 1 || count < edit_rows_node_count(hierarchy->rows)) {
            hierarchy->to_reveal = active;
        }
    }
    hierarchy->selection_version = version;
    // A new name or component can take a row into a merged one, or out of it.
    if (active.index && orr_entity_equal(active, hierarchy->followed) &&
        !hierarchy->cursor.archetype &&
        !edit_item_equal(edit_rows_parent(hierarchy->rows, (EditItem){active}),
                         hierarchy->holder)) {
        hierarchy->to_reveal = active;
    }
    hierarchy->followed = ORR_NO_ENTITY;

    if (hierarchy->to_reveal.index) {
        if (!edit_rows_is_filtered(hierarchy->rows)) {
            edit_rows_reveal(hierarchy->rows, hierarchy->to_reveal);
        }
        size_t row = edit_rows_find(hierarchy->rows, (EditItem){hierarchy->to_reveal});
        if (row != EDIT_NO_ROW) {
            ui_list_reveal(&hierarchy->list, row);
        }
        hierarchy->cursor_row = edit_rows_find(hierarchy->rows, hierarchy->cursor);
        hierarchy->to_reveal = ORR_NO_ENTITY;
    }
}

void editor_hierarchy_fold(Panel *panel, EditItem item, bool expanded, uint32_t modifiers) {
    Hierarchy *hierarchy = panel->state;
    if (modifiers & (MOD_SHIFT | MOD_ALT)) {
        edit_rows_expand_subtree(hierarchy->rows, item, expanded);
    } else {
        edit_rows_expand(hierarchy->rows, item, expanded);
    }
    editor_request_redraw(panel->editor);
}

static void go_to(Panel *panel, size_t row, uint32_t modifiers) {
    Hierarchy *hierarchy = panel->state;
    EditItem item = edit_rows_at(hierarchy->rows, row).item;
    if (item.entity.index) {
        editor_hierarchy_select(panel, item, modifiers);
        ui_list_reveal(&hierarchy->list, row);
    }
}

/// Right opens the row or else goes to its first child. Left closes it or else goes to its parent.
/// A row with nothing but internals below it opens and closes its chip.
static void go_sideways(Panel *panel, size_t row, bool right, uint32_t modifiers) {
    Hierarchy *hierarchy = panel->state;
    EditItem item = edit_rows_at(hierarchy->rows, row).item;
    EditContents contents = edit_rows_is_filtered(hierarchy->rows)
                                ? (EditContents){0}
                                : edit_rows_contents(hierarchy->rows, item);
    if (contents.children && (modifiers || edit_rows_is_expanded(hierarchy->rows, item) != right)) {
        editor_hierarchy_fold(panel, item, right, modifiers);
        // A row that opens at the bottom edge would otherwise seem to do nothing.
        size_t children = right ? contents.children : 0;
        ui_list_reveal(&hierarchy->list, row + BASE_MIN(children, hierarchy->list.page / 2));
    } else if (!contents.children && contents.tucked &&
               edit_rows_is_chip_open(hierarchy->rows, item.entity) != right) {
        edit_rows_open_chip(hierarchy->rows, item.entity, right);
    } else if (!right) {
        go_to(panel, edit_rows_find(hierarchy->rows, edit_rows_parent(hierarchy->rows, item)), 0);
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
    } else if (chord == KEY_ENTER && hierarchy->cursor.archetype) {
        editor_hierarchy_fold(panel, hierarchy->cursor,
                              !edit_rows_is_expanded(hierarchy->rows, hierarchy->cursor), 0);
    } else if (chord == KEY_ENTER) {
        editor_hierarchy_begin_rename(panel, hierarchy->cursor.entity);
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
    if (!edit_rows_parent(hierarchy->rows, hierarchy->cursor).entity.index &&
        hierarchy->cursor.entity.index && hierarchy->cursor_row <= hierarchy->list.count) {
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
    if (chord == KEY_ESCAPE && hierarchy->boxes[EDIT_FILTER].text.size) {
        editor_hierarchy_clear_filter(panel);
        ui_consume_key(panel->ui);
    } else if (chord && chord == editor_shortcut(panel->editor, "select-all") &&
               edit_rows_is_filtered(hierarchy->rows) && edit_rows_count(hierarchy->rows)) {
        select_range(panel, 0, edit_rows_count(hierarchy->rows) - 1, EDIT_SELECT_REPLACE);
        hierarchy->selection_version = edit_selection_version(panel->selection);
        ui_consume_key(panel->ui);
    } else if (chord && navigate(panel, chord)) {
        ui_consume_key(panel->ui);
    }
}
