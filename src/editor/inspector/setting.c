// The section for a component that a scene may add.

#include "editor/inspector/fields.h"
#include "editor/inspector/labels.h"
#include "scene/lighting.h"
#include "scene/pieces.h"
#include "scene/shown.h"
#include "scene/transform.h"
#include "ui/widgets.h"

static void post(InspectorForm *form, EditKind kind, OrrComponent component) {
    inspector_post(form, &(InspectorPlace){&form->subject, component}, (EditCommand){kind});
}

/// The node whose sky, fog or the like counts while the scene has none of its own.
static OrrEntity node_with(OrrWorld *world, OrrComponent component) {
    EntityArray nodes = {0};
    OrrEntity first = ORR_NO_ENTITY;
    if (component >= SCENE_SKY && component <= SCENE_AMBIENT_OCCLUSION) {
        scene_gather(world, component, &nodes);
    }
    BASE_EACH (node, &nodes) {
        if (!first.index && scene_is_shown(world, *node) &&
            !orr_entity_get(world, *node, SCENE_ZONE)) {
            first = *node;
        }
    }
    base_array_free(&nodes);
    return first;
}

static void offer(InspectorForm *form, OrrComponent component, const char *help) {
    Ui *ui = form->ui;
    Panel *panel = form->panel;
    OrrEntity node = node_with(panel->world, component);
    ui_note(ui, node.index
                    ? ui_format(ui, "It comes from the node \"%s\", until the scene has one.",
                                inspector_entity_name(ui, panel->world, node))
                    : ui_format(ui, "%s.", help));
    if (ui_button_with(ui, "Add to Scene", (UiButton){.icon = "plus"})) {
        post(form, EDIT_ADD, component);
    }
    if (!node.index) {
        return;
    }
    ui_same_line(ui);
    if (ui_button_with(ui, "Select", (UiButton){.icon = "arrow-right"})) {
        edit_post(panel->document, &(EditCommand){EDIT_SELECT, &node, 1});
        editor_show_panel(panel->editor, "Inspector");
    }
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
        offer(form, component, desc->help);
    }
    ui_space(ui, open ? UI_GAP : 0);
    ui_pop_id(ui);
}
