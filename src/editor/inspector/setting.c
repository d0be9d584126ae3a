// The section for a component that a scene may add.

#include "editor/inspector/fields.h"
#include "editor/inspector/labels.h"
#include "ui/widgets.h"

static void post(InspectorForm *form, EditKind kind, OrrComponent component) {
    inspector_post(form, &(InspectorPlace){&form->subject, component}, (EditCommand){kind});
}

void inspector_setting_section(InspectorForm *form, OrrComponent component) {
    Ui *ui = form->ui;
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(form->panel->world), component);
    const char *title = inspector_title(ui, desc->name);
    bool present = inspector_subject_shares(&form->subject, component);
    bool open = ui_section(ui, title, inspector_component_icon(desc), true);
    UiRect header = ui_last_item(ui).rect;
    ui_push_name(ui, title);
    if (present) {
        ui_next_rect(ui, ui_cut_right(&header, header.height));
        if (ui_icon_button(ui, "Remove", "delete")) {
            post(form, EDIT_REMOVE, component);
        }
    }
    if (open && present) {
        inspector_fields(form, component);
    } else if (open) {
        ui_note(ui, ui_format(ui, "%s.", desc->help));
        if (ui_button_with(ui, "Add to Scene", (UiButton){.icon = "plus"})) {
            post(form, EDIT_ADD, component);
        }
    }
    ui_space(ui, open ? UI_GAP : 0);
    ui_pop_id(ui);
}
