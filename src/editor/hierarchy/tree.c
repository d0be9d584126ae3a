/// The rows: how they look, and what the mouse does to them.
#include "base/hash.h"
#include "edit/mirror.h"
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
#define FLASH_SECONDS 0.9
#define CHIP_HEIGHT 16.0f
#define DIMMED_OPACITY 0.35f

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
static void handle_mouse(Panel *panel, EditItem item, const UiRowResult *row) {
    Hierarchy *hierarchy = panel->state;
    const UiMouse *mouse = ui_mouse(panel->ui);
    uint32_t modifiers = ui_modifiers(panel->ui);
    bool twice = row->item.clicked && mouse->clicks == 2 && !modifiers &&
                 edit_item_equal(item, hierarchy->cursor);
    bool on_name = mouse->position.x >= row->text_rect.x;
    if (row->toggled || (twice && on_name && item.archetype)) {
        editor_hierarchy_fold(panel, item, !edit_rows_is_expanded(hierarchy->rows, item),
                              modifiers);
    } else if (row->item.clicked) {
        editor_hierarchy_select(panel, item, modifiers);
        bool renames =
            base_cvar_int(panel->preferences, HIERARCHY_DOUBLE_CLICK) == DOUBLE_CLICK_RENAMES;
        if (twice && renames && on_name) {
            editor_hierarchy_begin_rename(panel, item.entity);
        } else if (twice) {
            editor_invoke(panel->editor, "frame-selection");
        }
    } else if (row->item.right_clicked) {
        editor_hierarchy_open_menu(panel, item, mouse->position);
    }
    if (row->item.hovered) {
        editor_set_hint(
            panel->editor,
            item.archetype
                ? "Like siblings, merged. A click selects them all, and a drag moves them."
                : "Ctrl or Shift adds to the selection. Drag to reparent or reorder. "
                  "Alt+click an arrow to fold a whole branch.");
    }
}

/// A merged row is dragged as the selection, so it becomes that as the drag begins.
static void offer_drag(Panel *panel, EditItem item, const char *icon, const char *label) {
    const Hierarchy *hierarchy = panel->state;
    if (item.archetype && ui_mouse(panel->ui)->dragged[MOUSE_LEFT] &&
        !ui_dragged(panel->ui, EDITOR_DRAG_ENTITY, NULL) &&
        !editor_hierarchy_is_selected(panel, item)) {
        editor_hierarchy_select(panel, item, 0);
    }
    size_t count = edit_selection_count(panel->selection);
    EditorDrag drag = {item.entity, count > 1 && edit_selection_has(panel->selection, item.entity)};
    if (item.archetype) {
        drag = (EditorDrag){edit_rows_contents(hierarchy->rows, item).last, true};
    }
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

/// What a row shows, beyond what ui_row draws.
typedef struct Face {
    UiRow style;
    const char *label;
    const char *count; ///< Follows the label: "×240" or "+3". NULL is none.
    float count_width;
    float opacity;
    float flash; ///< From 1, when the entity or a member spawns, down to 0.
} Face;

static float flash_of(Panel *panel, OrrEntity entity) {
    const Hierarchy *hierarchy = panel->state;
    double age = inspect_age(hierarchy->model, entity);
    if (!edit_mirror_origin(panel->document) || age >= FLASH_SECONDS) {
        return 0;
    }
    ui_request_frame(panel->ui, 1.0 / 30);
    return (float)(1 - age / FLASH_SECONDS);
}

static bool is_faint(const Panel *panel, EditItem item) {
    const Hierarchy *hierarchy = panel->state;
    if (item.archetype) {
        return false;
    }
    if (edit_rows_is_filtered(hierarchy->rows)) {
        return !inspect_search_matches(edit_rows_search(hierarchy->rows, EDIT_FILTER), item.entity);
    }
    const SceneShown *shown = orr_entity_get(panel->world, item.entity, SCENE_SHOWN);
    return shown && !shown->shown;
}

static Face describe_row(Panel *panel, EditRow row) {
    Hierarchy *hierarchy = panel->state;
    Ui *ui = panel->ui;
    EditItem item = row.item;
    EditContents contents = edit_rows_contents(hierarchy->rows, item);
    OrrEntity entity = item.archetype ? contents.last : item.entity;
    bool filtered = edit_rows_is_filtered(hierarchy->rows), faint = is_faint(panel, item);
    bool dimmed = editor_hierarchy_is_dimmed(panel, item);
    NodeIcon icon = editor_hierarchy_icon(panel, entity);
    Face face = {.opacity = dimmed  ? DIMMED_OPACITY
                            : faint ? 0.45f
                                    : 1,
                 .flash = flash_of(panel, entity)};
    face.style = (UiRow){
        .id = world_entity_key(item.entity) ^ base_hash_mix(item.archetype),
        .icon = icon.name,
        .icon_color = ui_color_fade(icon.color, face.opacity),
        .color = dimmed  ? ui_color_fade(UI_COLOR_TEXT, DIMMED_OPACITY)
                 : faint ? UI_COLOR_TEXT_FAINT
                         : name_color(panel->world, entity),
        .indent = editor_hierarchy_indent(hierarchy, row.depth),
        .fold = UI_FOLD_LEAF,
        .selected = editor_hierarchy_is_selected(panel, item),
        .current = !item.archetype && edit_selection_count(panel->selection) > 1 &&
                   orr_entity_equal(entity, edit_selection_active(panel->selection)),
    };
    if (!filtered && contents.children) {
        face.style.fold =
            edit_rows_is_expanded(hierarchy->rows, item) ? UI_FOLD_OPEN : UI_FOLD_CLOSED;
    }
    if (item.archetype) {
        face.label = inspect_archetype(hierarchy->model, item.archetype)->name;
        face.count = ui_format(ui, "×%s", shell_count_text(ui, contents.children, "", ""));
        face.count_width = ui_text_width(ui, face.count, UI_FONT_BOLD) + 1;
    } else {
        face.label = scene_label(panel->world, entity, BASE_ARENA_NEW(ui_arena(ui), SceneLabel, 1));
        if (contents.tucked && !filtered) {
            face.count = ui_format(ui, "+%s", shell_count_text(ui, contents.tucked, "", ""));
            face.count_width = ceilf(ui_text_width(ui, face.count, UI_FONT_SMALL)) + UI_PADDING;
        }
    }
    return face;
}

/// Only the count flashes, as a busy row would never stop.
static void draw_member_count(Panel *panel, const Face *face, UiRect rect) {
    UiColor color = ui_color_mix(UI_COLOR_TEXT_DIM, UI_COLOR_SUCCESS, face->flash);
    ui_draw_text(panel->ui, rect, face->count,
                 (UiTextStyle){UI_FONT_BOLD, ui_color_fade(color, face->opacity)});
    ui_report(panel->ui, "Members", rect, face->count, UI_STATE_STATIC | UI_STATE_VALUE);
}

static void draw_chip(Panel *panel, OrrEntity entity, const Face *face, UiRect rect) {
    Hierarchy *hierarchy = panel->state;
    Ui *ui = panel->ui;
    bool open = edit_rows_is_chip_open(hierarchy->rows, entity);
    UiItem item = ui_area(ui, "Internals", rect);
    ui_describe(ui, face->count, open ? UI_STATE_OPEN : 0);
    ui_tooltip(ui, open ? "Fold its internals away" : "List its internals", 0);
    rect = ui_rect_inset(rect, 0, (rect.height - CHIP_HEIGHT) / 2);
    UiColor ground = open ? UI_COLOR_SELECTION : UI_COLOR_HOVER;
    UiColor ink = item.hovered || open ? UI_COLOR_WHITE : UI_COLOR_TEXT_DIM;
    ui_draw_rect(ui, rect, ui_color_fade(ground, face->opacity), CHIP_HEIGHT / 2);
    ui_draw_text(ui, rect, face->count,
                 (UiTextStyle){UI_FONT_SMALL, ui_color_fade(ink, face->opacity), UI_ALIGN_CENTER});
    if (item.clicked) {
        edit_rows_open_chip(hierarchy->rows, entity, !open);
        editor_request_redraw(panel->editor);
    }
}

/// The count follows the label, and the badges have what room is left of `room`.
static void draw_trimmings(Panel *panel, EditItem item, const Face *face, UiRect room) {
    float label_width = ceilf(ui_text_width(panel->ui, face->label, UI_FONT_BODY)) + 6;
    ui_cut_left(&room, fminf(label_width, room.width - face->count_width));
    UiRect count = ui_cut_left(&room, face->count_width);
    if (item.archetype) {
        draw_member_count(panel, face, count);
    } else if (face->count) {
        draw_chip(panel, item.entity, face, count);
    }
    editor_hierarchy_draw_badges(panel, item, room, face->style.icon, face->opacity);
}

static void draw_row(Panel *panel, EditRow row, size_t number) {
    Hierarchy *hierarchy = panel->state;
    Ui *ui = panel->ui;
    EditItem item = row.item;
    UiRect rect = ui_list_row_rect(ui, &hierarchy->list, number);
    Toggles toggles =
        item.archetype ? (Toggles){.visible = true} : toggles_of(panel, item.entity, rect);
    Face face = describe_row(panel, row);
    face.style.reserved = toggles_width(toggles) + (face.count ? face.count_width + UI_GAP : 0);
    if (face.flash > 0 && !item.archetype) {
        ui_draw_rect(ui, ui_rect_inset(rect, 2, 0),
                     ui_color_fade(UI_COLOR_SUCCESS, 0.25f * face.flash), UI_RADIUS - 1);
    }

    ui_next_rect(ui, rect);
    UiRowResult result = ui_row(ui, face.label, face.style);
    if (result.item.held) {
        offer_drag(panel, item, face.style.icon, face.label);
    }
    editor_hierarchy_drop_on_row(panel, row, number, rect);
    draw_guides(panel, row, rect, ui_rect_center(result.fold_rect).x);

    ui_push_id(ui, face.style.id);
    ui_push_name(ui, face.label);
    UiRect room = {result.text_rect.x, rect.y, rect.x + rect.width - result.text_rect.x,
                   rect.height};
    if (edit_item_equal(item, (EditItem){hierarchy->renaming})) {
        draw_name_field(panel, (UiRect){room.x - UI_GAP, room.y, room.width + UI_GAP, room.height});
    } else {
        ui_cut_right(&room, toggles_width(toggles));
        draw_trimmings(panel, item, &face, room);
        if (!item.archetype) {
            draw_toggles(panel, item.entity, rect, toggles);
        }
    }
    if (face.flash > 0) {
        ui_report(ui, "Spawned", rect, NULL, UI_STATE_STATIC);
    }
    if (face.opacity == DIMMED_OPACITY) {
        ui_report(ui, "Dimmed", rect, NULL, UI_STATE_STATIC);
    }
    ui_pop_id(ui);
    ui_pop_id(ui);
    handle_mouse(panel, item, &result);
}

/// All that lies below the last row.
static void draw_background(Panel *panel, size_t row_count) {
    const UiList *list = &((const Hierarchy *)panel->state)->list;
    UiRect rect = ui_list_row_rect(panel->ui, list, row_count);
    rect.height = list->rect.y + list->rect.height - rect.y;
    UiItem item = ui_area(panel->ui, "End", rect);
    editor_hierarchy_drop_at_end(panel, rect);
    if (item.clicked && !ui_modifiers(panel->ui)) {
        editor_hierarchy_select(panel, (EditItem){0}, 0);
    } else if (item.right_clicked) {
        editor_hierarchy_open_menu(panel, (EditItem){0}, ui_mouse(panel->ui)->position);
    }
}

/// The row under the mouse holds still, or else the top one, or the next of those that is left.
void editor_hierarchy_hold_place(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    UiList *list = &hierarchy->list;
    UiPoint mouse = ui_mouse(panel->ui)->position;
    bool hovered = ui_rect_contains(list->rect, mouse);
    size_t count = hierarchy->drawn.count;
    hierarchy->drawn.count = 0;
    if (!edit_mirror_origin(panel->document) || (!hovered && list->scroll <= 0)) {
        return;
    }
    size_t start = 0;
    if (hovered) {
        start = (size_t)((mouse.y - list->rect.y + list->scroll) / UI_ROW_HEIGHT) - list->first;
    }
    for (size_t i = 0; i < count; i++) {
        size_t place = (start + i) % count;
        size_t row = edit_rows_find(hierarchy->rows, hierarchy->drawn.items[place].item);
        if (row != EDIT_NO_ROW) {
            list->scroll += ((double)row - (double)(list->first + place)) * UI_ROW_HEIGHT;
            return;
        }
    }
}

void editor_hierarchy_draw_tree(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    UiList *list = &hierarchy->list;
    size_t total = edit_rows_count(hierarchy->rows);
    // A blank row at the end leaves somewhere to click and drop, however long the list is.
    ui_begin_list(panel->ui, "Rows", list, total + 1);
    size_t count = BASE_MIN(list->end, total) - BASE_MIN(list->first, total);
    base_array_resize(&hierarchy->drawn, count);
    EditRow *rows = hierarchy->drawn.items;
    edit_rows_read(hierarchy->rows, list->first, count, rows);
    hierarchy->indent = fit_indent(hierarchy, rows, count);

    size_t renamed = edit_rows_find(hierarchy->rows, (EditItem){hierarchy->renaming});
    if (renamed < list->first || renamed >= list->end) {
        editor_hierarchy_end_rename(panel);
    }
    if (list->end > total) {
        draw_background(panel, total);
    }
    EditItem active = {edit_selection_active(panel->selection)};
    hierarchy->holder = edit_rows_parent(hierarchy->rows, active);
    for (size_t i = 0; i < count; i++) {
        if (edit_item_equal(rows[i].item, active)) {
            hierarchy->followed = active.entity;
        }
        draw_row(panel, rows[i], list->first + i);
    }
    if (hierarchy->indent.skipped) {
        draw_skipped_levels(panel);
    }
    ui_end_list(panel->ui);
}
