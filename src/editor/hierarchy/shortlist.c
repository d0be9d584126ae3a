/// Pinned and recent entities. They go by id, so they hold through play, undo and a seek.
#include "editor/hierarchy/hierarchy.h"
#include "scene/library.h"
#include "ui/popup.h"
#include "ui/widgets.h"

enum { MOST_RECENT = 12, MOST_PINNED_SHOWN = 4 };
#define RECENT_WIDTH 260.0f

static Mention mention_of(const OrrWorld *world, OrrEntity entity) {
    SceneLabel storage;
    return (Mention){orr_entity_id(world, entity), orr_name(scene_label(world, entity, &storage))};
}

/// The count, if it isn't there.
static size_t place_of(const MentionArray *mentions, OrrId id) {
    size_t place = 0;
    while (place < mentions->count && mentions->items[place].id != id) {
        place++;
    }
    return place;
}

/// A click selects it. One that is gone keeps its name, and says so.
static UiItem draw_mention(Panel *panel, Mention mention, UiRect rect, float reserved) {
    OrrEntity entity = orr_entity_find(panel->world, mention.id);
    NodeIcon icon = entity.index ? editor_hierarchy_icon(panel, entity) : (NodeIcon){"ghost"};
    UiRow row = {.id = mention.id,
                 .icon = icon.name,
                 .icon_color = icon.color,
                 .color = entity.index ? 0 : UI_COLOR_TEXT_FAINT,
                 .detail = entity.index ? NULL : "gone",
                 .reserved = reserved,
                 .selected = edit_selection_has(panel->selection, entity)};
    SceneLabel storage;
    const char *label =
        entity.index ? scene_label(panel->world, entity, &storage) : orr_name_text(mention.label);
    ui_next_rect(panel->ui, rect);
    UiItem item = ui_row(panel->ui, label, row).item;
    if (item.clicked && entity.index) {
        bool toggles = ui_modifiers(panel->ui) & MOD_CTRL;
        edit_selection_change(panel->selection, toggles ? EDIT_SELECT_TOGGLE : EDIT_SELECT_REPLACE,
                              &entity, 1);
        editor_request_redraw(panel->editor);
    }
    if (item.double_clicked && entity.index) {
        editor_invoke(panel->editor, "frame-selection");
    }
    return item;
}

void editor_hierarchy_note_recent(Panel *panel) {
    MentionArray *recent = &((Hierarchy *)panel->state)->recent;
    OrrEntity active = edit_selection_active(panel->selection);
    size_t place = place_of(recent, orr_entity_id(panel->world, active));
    if (edit_selection_count(panel->selection) != 1 || (place == 0 && recent->count) ||
        !orr_entity_get(panel->world, active, SCENE_TRANSFORM)) {
        return;
    }
    if (place < recent->count) {
        base_array_remove(recent, place);
    }
    base_array_insert(recent, 0, mention_of(panel->world, active));
    recent->count = BASE_MIN(recent->count, MOST_RECENT);
}

void editor_hierarchy_recent_button(Panel *panel) {
    const MentionArray *recent = &((const Hierarchy *)panel->state)->recent;
    Ui *ui = panel->ui;
    if (ui_icon_button(ui, "Recently Selected", "history")) {
        ui_open_popup(ui, "Recent");
    }
    if (!ui_begin_popup(ui, "Recent", RECENT_WIDTH)) {
        return;
    }
    if (!recent->count) {
        ui_note(ui, "Nodes that you select are listed here.");
    } else {
        UiRect rect = ui_allocate(ui, 0, (float)recent->count * UI_ROW_HEIGHT);
        BASE_EACH (mention, recent) {
            if (draw_mention(panel, *mention, ui_cut_top(&rect, UI_ROW_HEIGHT), 0).clicked) {
                ui_close_popup(ui);
            }
        }
    }
    ui_end_popup(ui);
}

bool editor_hierarchy_is_pinned(const Panel *panel, OrrEntity entity) {
    const MentionArray *pinned = &((const Hierarchy *)panel->state)->pinned;
    return place_of(pinned, orr_entity_id(panel->world, entity)) < pinned->count;
}

void editor_hierarchy_toggle_pinned(Panel *panel, OrrEntity entity) {
    MentionArray *pinned = &((Hierarchy *)panel->state)->pinned;
    size_t place = place_of(pinned, orr_entity_id(panel->world, entity));
    if (place < pinned->count) {
        base_array_remove(pinned, place);
    } else {
        base_array_push(pinned, mention_of(panel->world, entity));
    }
    editor_request_redraw(panel->editor);
}

void editor_hierarchy_draw_pinned(Panel *panel) {
    Hierarchy *hierarchy = panel->state;
    MentionArray *pinned = &hierarchy->pinned;
    UiList *list = &hierarchy->pinned_list;
    Ui *ui = panel->ui;
    if (!pinned->count) {
        return;
    }
    size_t unpinned = pinned->count;
    UiRect area =
        ui_allocate(ui, 0, (float)BASE_MIN(pinned->count, MOST_PINNED_SHOWN) * UI_ROW_HEIGHT);
    ui_draw_rect(ui, (UiRect){area.x, area.y + area.height + 1, area.width, 1}, UI_COLOR_HEADER, 0);
    ui_push_name(ui, "Pinned");
    ui_next_rect(ui, area);
    ui_begin_list(ui, "List", list, pinned->count);
    for (size_t i = list->first; i < list->end; i++) {
        UiRect rect = ui_list_row_rect(ui, list, i);
        draw_mention(panel, pinned->items[i], rect, UI_ROW_HEIGHT + UI_GAP);
        ui_cut_right(&rect, UI_GAP);
        ui_push_id(ui, pinned->items[i].id);
        ui_next_rect(ui, ui_cut_right(&rect, UI_ROW_HEIGHT));
        UiButton button = {"pin", .kind = UI_BUTTON_FLAT, .color = UI_COLOR_TEXT_FAINT,
                           .icon_only = true};
        unpinned = ui_button_with(ui, "Unpin", button) ? i : unpinned;
        ui_pop_id(ui);
    }
    ui_end_list(ui);
    ui_pop_id(ui);
    if (unpinned < pinned->count) {
        base_array_remove(pinned, unpinned);
        editor_request_redraw(panel->editor);
    }
}
