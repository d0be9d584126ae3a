// The widget for a reference to an entity: a picker, a drop target, and buttons to follow or
// clear it.

#include "editor/inspector/fields.h"
#include "editor/inspector/labels.h"
#include "editor/material/preview.h"
#include "editor/project/drop.h"
#include "scene/library.h"
#include "ui/popup.h"
#include "ui/widgets.h"

/// What a field that takes anything offers: the rest can be dropped on it.
static OrrComponent wanted_component(const InspectorForm *form, const OrrField *field) {
    const OrrRegistry *registry = orr_world_registry(form->panel->world);
    return field->refers_to ? orr_registry_find(registry, field->refers_to) : SCENE_TRANSFORM;
}

static const char *wanted_noun(const InspectorForm *form, const OrrField *field) {
    return wanted_component(form, field) == SCENE_TRANSFORM ? "node" : field->refers_to;
}

typedef struct Picker {
    InspectorForm *form;
    OrrEntity current;
    size_t first; ///< The row of the first candidate. "None" comes before it, until a search.
} Picker;

static OrrEntity candidate_at(const Picker *picker, size_t row) {
    return row < picker->first ? ORR_NO_ENTITY
                               : picker->form->candidates.entities.items[row - picker->first];
}

static InspectorChoice describe_candidate(void *user, size_t row) {
    const Picker *picker = user;
    Ui *ui = picker->form->ui;
    const OrrWorld *world = picker->form->panel->world;
    OrrEntity entity = candidate_at(picker, row);
    if (!entity.index) {
        return (InspectorChoice){"None", .row = {.icon = "close", .color = UI_COLOR_TEXT_DIM}};
    }
    InspectorChoice choice = {inspector_entity_name(ui, world, entity),
                              .row = {.icon = inspector_entity_icon(world, entity),
                                      .current = orr_entity_equal(entity, picker->current)}};
    choice.thumbnail = material_thumbnail(picker->form->panel, entity);
    // Nodes often share a name, and their parents tell them apart.
    if (orr_entity_get(world, entity, SCENE_TRANSFORM)) {
        choice.row.detail = inspector_entity_name(ui, world, orr_entity_parent(world, entity));
    }
    return choice;
}

static void picker_popup(InspectorForm *form, const InspectorPlace *place, OrrEntity current) {
    Ui *ui = form->ui;
    InspectorChooser *chooser = &form->chooser;
    if (!inspector_chooser_begin(chooser, ui, "Choose",
                                 ui_format(ui, "Find a %s", wanted_noun(form, place->field)))) {
        return;
    }
    form->busy = true;
    library_catalog_update(&form->candidates, form->panel->world,
                           wanted_component(form, place->field),
                           base_buffer_text(&chooser->search));
    Picker picker = {form, current, .first = chooser->search.size == 0};
    size_t count = picker.first + form->candidates.entities.count;
    // Enter alone should leave the slot as it is, and not clear it.
    for (size_t row = 0; ui_popup_appearing(ui) && row < count; row++) {
        if (orr_entity_equal(candidate_at(&picker, row), current)) {
            chooser->row = row;
            ui_list_reveal(&chooser->list, row);
        }
    }
    size_t row = inspector_chooser_rows(chooser, ui, count, describe_candidate, &picker);
    if (row != INSPECTOR_NO_ROW) {
        OrrEntity chosen = candidate_at(&picker, row);
        inspector_set(form, place, &chosen);
    }
    if (place->component == SCENE_PRIMITIVE &&
        ui_menu_item(ui, "New Material", (UiMenuItem){.icon = "plus"})) {
        inspector_post(form, place, (EditCommand){EDIT_CREATE, .object = EDIT_MATERIAL});
    }
    ui_end_popup(ui);
}

/// For the last item.
static void accept_drop(InspectorForm *form, const InspectorPlace *place) {
    Ui *ui = form->ui;
    const OrrWorld *world = form->panel->world;
    UiRect rect = ui_last_item(ui).rect;
    const EditorDrag *drag = ui_dragged(ui, EDITOR_DRAG_ENTITY, NULL);
    if (!drag) {
        return;
    }
    OrrEntity entity = drag->entity;
    OrrError why = {"It has been deleted"};
    bool fits =
        orr_entity_alive(world, entity) && edit_can_refer(world, place->field, entity, &why);
    if (fits) {
        ui_draw_outline(ui, rect, ui_color_fade(UI_COLOR_ACCENT, 0.5f), UI_RADIUS, 1);
    }
    if (!ui_drop_target(ui, EDITOR_DRAG_ENTITY, NULL)) {
        return;
    }
    if (!fits) {
        ui_drop_refuse(ui, why.message);
    } else if (ui_drop_accept(ui, rect)) {
        inspector_set(form, place, &entity);
    }
}

/// Likewise, for a file from the Project panel.
static void accept_file(InspectorForm *form, const InspectorPlace *place) {
    Ui *ui = form->ui;
    UiRect rect = ui_last_item(ui).rect;
    size_t size = 0;
    const char *const *paths = ui_dragged(ui, PROJECT_DRAG_FILES, &size);
    OrrError why = {"A slot takes one file"};
    bool fits = size == sizeof *paths && edit_can_take_file(place->field, *paths, &why);
    if (fits) {
        ui_draw_outline(ui, rect, ui_color_fade(UI_COLOR_ACCENT, 0.5f), UI_RADIUS, 1);
    }
    if (!project_drop_target(ui).count) {
        return;
    }
    if (!fits) {
        ui_drop_refuse(ui, why.message);
    } else if (ui_drop_accept(ui, rect)) {
        inspector_post(form, place, (EditCommand){EDIT_SET_FILE, .text = *paths});
        editor_show_panel(form->panel->editor, form->panel->name);
    }
}

void inspector_slot(InspectorForm *form, const InspectorPlace *place, const char *label,
                    float reserved) {
    Ui *ui = form->ui;
    const OrrWorld *world = form->panel->world;
    OrrEntity entity = *(const OrrEntity *)inspector_place_value(place, place->subject->active);
    bool mixed = inspector_place_mixed(place);
    bool filled = !mixed && orr_entity_alive(world, entity);
    // An item of a list has a button that removes it, and no room for another.
    bool clearable = (filled || mixed) && !place->field->list;
    reserved += (float)(filled + clearable) * UI_ROW_HEIGHT;
    if (reserved > 0) {
        ui_next_width(ui, -reserved);
    }
    const char *name = filled ? inspector_entity_name(ui, world, entity) : mixed ? NULL : "None";
    float room = ui_available(ui).width - reserved - 2 * UI_ROW_HEIGHT;
    const char *shown = filled ? inspector_shorten(ui, name, room) : name;
    if (ui_combo_button(ui, label, filled ? inspector_entity_icon(world, entity) : NULL, shown)) {
        ui_open_popup(ui, "Choose");
    }
    if (shown != name) {
        ui_tooltip(ui, name, 0);
    }
    UiRect face = ui_last_item(ui).rect;
    accept_drop(form, place);
    accept_file(form, place);
    picker_popup(form, place, filled ? entity : ORR_NO_ENTITY);

    UiRect button = {face.x + face.width, face.y, UI_ROW_HEIGHT, UI_ROW_HEIGHT};
    if (filled) {
        bool node = orr_entity_get(world, entity, SCENE_TRANSFORM);
        ui_next_rect(ui, button);
        if (ui_icon_button(ui, node ? "Select" : "Edit", node ? "arrow-right" : "pencil")) {
            inspector_go_to(form, entity);
        }
        button.x += UI_ROW_HEIGHT;
    }
    if (clearable) {
        ui_next_rect(ui, button);
        if (ui_icon_button(ui, "Clear", "close")) {
            inspector_set(form, place, &ORR_NO_ENTITY);
        }
    }
}
