// Fields that are lists: a row for each item, of which only those on screen are built.

#include "base/math.h"
#include "editor/inspector/fields.h"
#include "editor/inspector/labels.h"
#include "ui/widgets.h"

enum {
    MOST_UNFOLDED = 8, ///< A longer list can be folded,
    MOST_OPEN = 64,    ///< and one longer than this starts so, or it would bury what follows.
};

static OrrBlob *shown_list(const InspectorPlace *place) {
    return *(OrrBlob *const *)inspector_place_value(place, place->subject->active);
}

static size_t item_count(const InspectorPlace *place) {
    return orr_blob_size(shown_list(place)) / world_type_size(place->field->type);
}

/// Lays an icon button at the right end of a line.
static bool end_button(Ui *ui, UiRect line, const char *label, const char *icon) {
    line.height = UI_ROW_HEIGHT;
    ui_next_rect(ui, ui_cut_right(&line, UI_ROW_HEIGHT));
    return ui_icon_button(ui, label, icon);
}

void inspector_list_summary(InspectorForm *form, const InspectorPlace *place) {
    Ui *ui = form->ui;
    UiRect line = ui_available(ui);
    size_t count = item_count(place);
    ui_value(ui, "Count",
             inspector_place_mixed(place) ? "Lengths differ"
             : count                      ? inspector_count(ui, count, "item")
                                          : "Empty");
    if (end_button(ui, line, "Add Item", "plus")) {
        inspector_post(form, place, (EditCommand){EDIT_INSERT_ITEM});
    }
}

static void item_row(InspectorForm *form, InspectorPlace item, size_t index) {
    Ui *ui = form->ui;
    const char *label = ui_format(ui, "%zu", index);
    item.index = index;
    ui_begin_property(ui, label, NULL);
    UiRect line = ui_available(ui);
    inspector_value(form, &item, label, UI_ROW_HEIGHT);
    if (end_button(ui, line, "Remove Item", "minus")) {
        inspector_post(form, &item, (EditCommand){EDIT_REMOVE_ITEM});
    }
    ui_end_property(ui);
}

static void item_rows(InspectorForm *form, const InspectorPlace *place) {
    Ui *ui = form->ui;
    size_t count = item_count(place);
    float pitch = (place->field->type == ORR_MAT4 ? 4 : 1) * (float)(UI_ROW_HEIGHT + UI_GAP);
    float top = ui_available(ui).y;
    size_t first = (size_t)glm_clamp(-top / pitch, 0, (float)count);
    size_t end = BASE_MIN(count, first + (size_t)(ui_screen(ui).height / pitch) + 2);
    if (count <= MOST_UNFOLDED) {
        first = 0;
        end = count;
    }
    if (first > 0) {
        ui_allocate(ui, 0, (float)first * pitch - UI_GAP);
    }
    for (size_t index = first; index < end; index++) {
        item_row(form, *place, index);
    }
    if (end < count) {
        ui_allocate(ui, 0, (float)(count - end) * pitch - UI_GAP);
    }
}

void inspector_list_items(InspectorForm *form, const InspectorPlace *place, const char *label) {
    Ui *ui = form->ui;
    ui_push_name(ui, label);
    ui_indent(ui, UI_PADDING);
    if (inspector_place_mixed(place)) {
        const char *name = inspector_entity_name(ui, form->panel->world, place->subject->active);
        UiButton button = {.text = ui_format(ui, "Copy from %s", name)};
        if (ui_button_with(ui, "Copy to All", button)) {
            inspector_set(form, place, &(OrrBlob *){shown_list(place)});
        }
        ui_tooltip(ui, "Gives every selected entity this one's list", 0);
    } else if (item_count(place) <= MOST_UNFOLDED ||
               ui_subsection(ui, "Items", item_count(place) <= MOST_OPEN)) {
        item_rows(form, place);
    }
    ui_indent(ui, -UI_PADDING);
    ui_pop_id(ui);
}
