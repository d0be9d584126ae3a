/// The rows: how they look, and what the mouse does to them.
#include "editor/hierarchy/hierarchy.h"
#include "editor/shell/wording.h"
#include "scene/library.h"
#include "ui/fields.h"
#include "ui/widgets.h"

#include <math.h>
#include <string.h>

#define WIDE_STEP 16.0f
#define NARROW_STEP 8.0f
#define LEAST_NAME_ROOM 150.0f ///< For a row's arrow, icon and name.
#define TOGGLE_WIDTH 20.0f
#define GUIDE_COLOR 0xffffff1au

// Indenting

/// The step suits the scene's depth, so that it holds still while scrolling. Where names would
/// still be pushed out, the levels that all rows on screen share are left out, and the rest narrow.
static Indent fit_indent(Hierarchy *hierarchy, const EditRow *rows, size_t count) {
    uint32_t least = UINT32_MAX, most = 0;
    for (size_t i = 0; i < count; i++) {
        least = BASE_MIN(least, rows[i].depth);
        most = BASE_MAX(most, rows[i].depth);
    }
    float room = fmaxf(hierarchy->list.rect.width - LEAST_NAME_ROOM, 2 * WIDE_STEP);
    float step = floorf(room / (float)BASE_MAX(edit_rows_deepest(hierarchy->rows), 1));
    step = fminf(fmaxf(step, NARROW_STEP), WIDE_STEP);
    uint32_t fitting = (uint32_t)(room / step);
    if (most <= fitting) {
        return (Indent){0, step};
    }
    uint32_t skipped = BASE_MIN(least, most - fitting);
    return (Indent){skipped, fminf(step, room / (float)(most - skipped))};
}

float editor_hierarchy_indent(const Hierarchy *hierarchy, uint32_t depth) {
    Indent indent = hierarchy->indent;
    return roundf((float)(BASE_MAX(depth, indent.skipped) - indent.skipped) * indent.step);
}

/// A line down from the arrow of each ancestor, unless they are too close to tell apart.
static void draw_guides(Panel *panel, EditRow row, UiRect rect, float arrow_x) {
    const Hierarchy *hierarchy = panel->state;
    if (hierarchy->indent.step < NARROW_STEP) {
        return;
    }
    float left = floorf(arrow_x - editor_hierarchy_indent(hierarchy, row.depth));
    for (uint32_t depth = hierarchy->indent.skipped; depth < row.depth; depth++) {
        UiRect line = {left + editor_hierarchy_indent(hierarchy, depth), rect.y, 1, rect.height};
        ui_draw_rect(panel->ui, line, GUIDE_COLOR, 0);
    }
}

/// Shades the left edge, to say that the tree goes on beyond it.
static void draw_skipped_levels(Panel *panel) {
    const Hierarchy *hierarchy = panel->state;
    UiRect rect = hierarchy->list.rect;
    UiColor shade = ui_color_fade(UI_COLOR_ACCENT, 0.3f), clear = ui_color_fade(shade, 0);
    ui_draw_gradient(panel->ui, ui_cut_left(&rect, UI_PADDING),
                     (UiColor[]){shade, clear, clear, shade});
}

// Renaming

void editor_hierarchy_begin_rename(Panel *panel, OrrEntity entity) {
    Hierarchy *hierarchy = panel->state;
    editor_hierarchy_end_rename(panel);
    editor_hierarchy_reveal(panel, entity);
    hierarchy->renaming = entity;
    hierarchy->focus_name = true;
    base_buffer_free(&hierarchy->name);
    base_buffer_append_text(&hierarchy->name, scene_label(panel->world, entity, &(SceneLabel){0}));
}

void editor_hierarchy_end_rename(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    OrrEntity entity = hierarchy->renaming;
    const char *name = base_buffer_text(&hierarchy->name);
    hierarchy->renaming = ORR_NO_ENTITY;
    if (orr_entity_alive(panel->world, entity) && name[strspn(name, " ")] &&
        strcmp(name, scene_label(panel->world, entity, &(SceneLabel){0})) != 0) {
        edit_post(panel->document,
                  &(EditCommand){EDIT_RENAME, .targets = &entity, .target_count = 1, .text = name});
    }
}

static void draw_name_field(Panel *panel, UiRect rect) {
    Hierarchy *hierarchy = panel->state;
    if (hierarchy->focus_name) {
        ui_focus_next(panel->ui);
        hierarchy->focus_name = false;
    }
    ui_next_rect(panel->ui, rect);
    UiEdit edit = ui_text_field(panel->ui, "Name", &hierarchy->name, (UiTextField){0});
    if (edit.escaped) {
        hierarchy->renaming = ORR_NO_ENTITY;
    } else if (!edit.active || edit.submitted) {
        editor_hierarchy_end_rename(panel);
    }
}

// Toggles

typedef struct Toggle {
    const char *label;
    EditKind kind;
    bool on;
    bool unusual; ///< Shows even when the mouse is elsewhere.
    const char *icon;
    const char *tooltip;
    const char *command;
} Toggle;

/// On a selected row it acts on the whole selection.
static void draw_toggle(Panel *panel, OrrEntity entity, UiRect rect, bool near, Toggle toggle) {
    UiItem item = ui_area(panel->ui, toggle.label, rect);
    ui_describe(panel->ui, NULL, toggle.on ? UI_STATE_SELECTED : 0);
    if (item.hovered) {
        ui_tooltip(panel->ui, toggle.tooltip, editor_shortcut(panel->editor, toggle.command));
    }
    if (near || toggle.unusual) {
        UiColor idle = toggle.unusual ? UI_COLOR_TEXT_DIM : UI_COLOR_TEXT_FAINT;
        ui_draw_icon(panel->ui, ui_rect_center(rect), toggle.icon, UI_ICON_SIZE - 2,
                     item.hovered ? UI_COLOR_WHITE : idle);
    }
    if (item.clicked) {
        EditCommand command = {toggle.kind, .targets = &entity, .target_count = 1,
                               .on = !toggle.on};
        if (edit_selection_has(panel->selection, entity)) {
            edit_post_on_selection(panel->document, &command);
        } else {
            edit_post(panel->document, &command);
        }
    }
}

typedef struct Toggles {
    bool visible, locked;
    bool near; ///< The row is selected or under the mouse, so both show.
} Toggles;

static Toggles toggles_of(Panel *panel, OrrEntity entity, UiRect rect) {
    const SceneVisibility *visibility = orr_entity_get(panel->world, entity, SCENE_VISIBILITY);
    bool hovered = ui_region_hovered(panel->ui) &&
                   ui_rect_contains(rect, ui_mouse(panel->ui)->position) &&
                   !ui_dragged(panel->ui, EDITOR_DRAG_ENTITY, NULL);
    return (Toggles){.visible = !visibility || visibility->visible,
                     .locked = orr_entity_get(panel->world, entity, SCENE_LOCKED),
                     .near = hovered || edit_selection_has(panel->selection, entity)};
}

/// The name has the rest.
static float toggles_width(Toggles toggles) {
    float count = toggles.near || toggles.locked ? 2 : toggles.visible ? 0 : 1;
    return count * TOGGLE_WIDTH + UI_GAP;
}

static void draw_toggles(Panel *panel, OrrEntity entity, UiRect rect, Toggles toggles) {
    bool visible = toggles.visible, locked = toggles.locked, near = toggles.near;
    ui_cut_right(&rect, UI_GAP);
    draw_toggle(panel, entity, ui_cut_right(&rect, TOGGLE_WIDTH), near,
                (Toggle){"Visible", EDIT_SET_VISIBLE, visible, !visible,
                         visible ? "eye" : "eye-off", visible ? "Hide" : "Show", "toggle-visible"});
    draw_toggle(panel, entity, ui_cut_right(&rect, TOGGLE_WIDTH), near,
                (Toggle){"Locked", EDIT_SET_LOCKED, locked, locked,
                         locked ? "lock" : "lock-open-outline",
                         locked ? "Unlock" : "Lock, so that the viewport can't pick or move it",
                         "toggle-locked"});
}

// Rows

/// Selecting waits for the release, so that a row can be dragged to a slot of the inspector
/// without changing what the inspector shows.
static void handle_mouse(Panel *panel, OrrEntity entity, const UiRowResult *row) {
    Hierarchy *hierarchy = panel->state;
    const UiMouse *mouse = ui_mouse(panel->ui);
    uint32_t modifiers = ui_modifiers(panel->ui);
    if (row->toggled) {
        editor_hierarchy_fold(panel, entity, !edit_rows_is_expanded(hierarchy->rows, entity),
                              modifiers);
    } else if (row->item.clicked) {
        bool twice =
            mouse->clicks == 2 && !modifiers && orr_entity_equal(entity, hierarchy->cursor);
        editor_hierarchy_select(panel, entity, modifiers);
        bool renames =
            base_cvar_int(panel->preferences, HIERARCHY_DOUBLE_CLICK) == DOUBLE_CLICK_RENAMES;
        if (twice && renames && mouse->position.x >= row->text_rect.x) {
            editor_hierarchy_begin_rename(panel, entity);
        } else if (twice) {
            editor_invoke(panel->editor, "frame-selection");
        }
    } else if (row->item.right_clicked) {
        editor_hierarchy_open_menu(panel, entity, mouse->position);
    }
    if (row->item.hovered) {
        editor_set_hint(panel->editor, "Ctrl or Shift adds to the selection. Drag to reparent or "
                                       "reorder. Alt+click an arrow to fold a whole branch.");
    }
}

static void offer_drag(Panel *panel, OrrEntity entity, const char *icon, const char *label) {
    size_t count = edit_selection_count(panel->selection);
    EditorDrag drag = {entity, count > 1 && edit_selection_has(panel->selection, entity)};
    const char *text =
        drag.selection ? shell_count_text(panel->ui, count, " node", " nodes") : label;
    ui_drag_source(panel->ui, EDITOR_DRAG_ENTITY, &drag, sizeof drag, icon, text);
}

/// What comes from a prefab is tinted, so what was added to an instance stands out.
static UiColor name_color(const OrrWorld *world, OrrEntity entity) {
    bool is_borrowed = orr_entity_get(world, entity, SCENE_PREFAB_INSTANCE) ||
                       orr_entity_get(world, entity, SCENE_PREFAB_PART);
    return is_borrowed ? ui_color_mix(UI_COLOR_ACCENT, UI_COLOR_WHITE, 0.5f) : 0;
}

static UiRow describe_row(Panel *panel, EditRow row) {
    Hierarchy *hierarchy = panel->state;
    OrrEntity entity = row.entity;
    const SceneShown *shown = orr_entity_get(panel->world, entity, SCENE_SHOWN);
    bool filtered = edit_rows_is_filtered(hierarchy->rows);
    bool faint = filtered ? !edit_rows_is_match(hierarchy->rows, entity) : shown && !shown->shown;
    NodeIcon icon = editor_hierarchy_icon(panel, entity);
    UiRow style = {
        .id = world_entity_key(entity),
        .icon = icon.name,
        .icon_color = ui_color_fade(icon.color, faint ? 0.45f : 1),
        .color = faint ? UI_COLOR_TEXT_FAINT : name_color(panel->world, entity),
        .indent = editor_hierarchy_indent(hierarchy, row.depth),
        .fold = UI_FOLD_LEAF,

        .selected = edit_selection_has(panel->selection, entity),
    };
    style.current = edit_selection_count(panel->selection) > 1 &&
                    orr_entity_equal(entity, edit_selection_active(panel->selection));
    if (!filtered && orr_entity_child_count(panel->world, entity)) {
        style.fold = edit_rows_is_expanded(hierarchy->rows, entity) ? UI_FOLD_OPEN : UI_FOLD_CLOSED;
    }
    return style;
}

static void draw_row(Panel *panel, EditRow row, size_t number) {
    Hierarchy *hierarchy = panel->state;
    Ui *ui = panel->ui;
    SceneLabel storage;
    const char *label = scene_label(panel->world, row.entity, &storage);
    bool renaming = orr_entity_equal(row.entity, hierarchy->renaming);
    UiRect rect = ui_list_row_rect(ui, &hierarchy->list, number);
    Toggles toggles = toggles_of(panel, row.entity, rect);
    UiRow style = describe_row(panel, row);
    style.reserved = toggles_width(toggles);

    ui_next_rect(ui, rect);
    UiRowResult result = ui_row(ui, label, style);
    if (result.item.held) {
        offer_drag(panel, row.entity, style.icon, label);
    }
    editor_hierarchy_drop_on_row(panel, row, number, rect);
    draw_guides(panel, row, rect, ui_rect_center(result.fold_rect).x);

    ui_push_id(ui, style.id);
    ui_push_name(ui, label);
    if (renaming) {
        float left = result.text_rect.x - UI_GAP;
        draw_name_field(panel, (UiRect){left, rect.y, rect.x + rect.width - left, rect.height});
    } else {
        draw_toggles(panel, row.entity, rect, toggles);
    }
    ui_pop_id(ui);
    ui_pop_id(ui);
    handle_mouse(panel, row.entity, &result);
}

/// All that lies below the last row.
static void draw_background(Panel *panel, size_t row_count) {
    const UiList *list = &((const Hierarchy *)panel->state)->list;
    UiRect rect = ui_list_row_rect(panel->ui, list, row_count);
    rect.height = list->rect.y + list->rect.height - rect.y;
    UiItem item = ui_area(panel->ui, "End", rect);
    editor_hierarchy_drop_at_end(panel, rect);
    if (item.clicked && !ui_modifiers(panel->ui)) {
        editor_hierarchy_select(panel, ORR_NO_ENTITY, 0);
    } else if (item.right_clicked) {
        editor_hierarchy_open_menu(panel, ORR_NO_ENTITY, ui_mouse(panel->ui)->position);
    }
}

void editor_hierarchy_draw_tree(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    UiList *list = &hierarchy->list;
    size_t total = edit_rows_count(hierarchy->rows);
    // A blank row at the end leaves somewhere to click and drop, however long the list is.
    ui_begin_list(panel->ui, "Rows", list, total + 1);
    size_t count = BASE_MIN(list->end, total) - BASE_MIN(list->first, total);
    EditRow *rows = BASE_ARENA_NEW(ui_arena(panel->ui), EditRow, count);
    edit_rows_read(hierarchy->rows, list->first, count, rows);
    hierarchy->indent = fit_indent(hierarchy, rows, count);

    size_t renamed = edit_rows_find(hierarchy->rows, hierarchy->renaming);
    if (renamed < list->first || renamed >= list->end) {
        editor_hierarchy_end_rename(panel);
    }
    if (list->end > total) {
        draw_background(panel, total);
    }
    for (size_t i = 0; i < count; i++) {
        draw_row(panel, rows[i], list->first + i);
    }
    if (hierarchy->indent.skipped) {
        draw_skipped_levels(panel);
    }
    ui_end_list(panel->ui);
}
