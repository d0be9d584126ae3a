// The Inspector panel.

#include "editor/inspector/header.h"
#include "editor/inspector/sections.h"
#include "editor/material/preview.h"
#include "editor/panels.h"
#include "ui/widgets.h"

typedef struct Inspector {
    InspectorForm form;
    InspectorAncestors ancestors;
    MaterialPreview preview;
} Inspector;

static void open_document(Panel *panel) {
    Inspector *inspector = panel->state;
    *inspector = (Inspector){0};
    inspector_form_open(&inspector->form, panel);
}

static void close_document(Panel *panel) {
    Inspector *inspector = panel->state;
    inspector_form_close(&inspector->form);
    base_array_free(&inspector->ancestors.entities);
    material_preview_free(&inspector->preview);
}

static void update(Panel *panel) {
    Inspector *inspector = panel->state;
    inspector_form_update(&inspector->form);
}

/// Nodes share one scroll position, and each kind of library object has its own.
static OrrComponent kind_of(const InspectorSubject *subject) {
    BASE_EACH (component, &subject->shared) {
        if (*component >= SCENE_DOCUMENT && *component < SCENE_COMPONENT_END) {
            return *component;
        }
    }
    return SCENE_TRANSFORM;
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Inspector *inspector = panel->state;
    InspectorForm *form = &inspector->form;
    OrrBlob *selected = edit_selection_snapshot(panel->selection);
    inspector_form_begin(form, selected);
    orr_blob_release(selected);
    if (form->subject.count == 0) {
        ui_empty_state(
            panel->ui, "tune", "Nothing selected",
            "Click something in the Scene, the Hierarchy or the Library to edit it here.", NULL);
        return true;
    }
    inspector_header(form, &inspector->ancestors);
    ui_next_rect(panel->ui, material_preview(&inspector->preview, panel, form->subject.active));
    ui_push_id(panel->ui, kind_of(&form->subject));
    ui_begin_region(panel->ui, "Sections", 0, 0, 0);
    inspector_sections(form);
    ui_end_region(panel->ui);
    ui_pop_id(panel->ui);
    inspector_form_end(form);
    return true;
}

const PanelDesc editor_inspector_panel = {
    .name = "Inspector",
    .icon = "tune",
    .flags = UI_REGION_PADDED | UI_REGION_FIXED,
    .state_size = sizeof(Inspector),
    .open_document = open_document,
    .close_document = close_document,
    .update = update,
    .draw = draw,
};
