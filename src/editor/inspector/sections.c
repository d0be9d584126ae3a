#include "editor/inspector/sections.h"

#include "base/fuzzy.h"
#include "editor/inspector/fields.h"
#include "editor/inspector/labels.h"
#include "editor/inspector/prefab.h"
#include "editor/library/details.h"
#include "editor/material/material.h"
#include "scene/hud.h"
#include "scene/materials.h"
#include "scene/pieces.h"
#include "ui/popup.h"
#include "ui/widgets.h"

static const OrrComponentDesc *describe(const InspectorForm *form, OrrComponent component) {
    return orr_registry_get(orr_world_registry(form->panel->world), component);
}

static void post(InspectorForm *form, EditKind kind, OrrComponent component) {
    inspector_post(form, &(InspectorPlace){&form->subject, component}, (EditCommand){kind});
}

/// Geometry and pixels have no defaults worth going back to.
static bool can_reset(const OrrComponentDesc *desc) {
    for (uint32_t i = 0; i < desc->field_count; i++) {
        if (desc->fields[i].hint == ORR_HINT_DATA) {
            return false;
        }
    }
    return desc->field_count > 0 && !desc->derived_from;
}

/// For the last item, which is the section's header.
static void options_menu(InspectorForm *form, OrrComponent component) {
    Ui *ui = form->ui;
    bool resettable = can_reset(describe(form, component));
    bool removable = edit_can_remove(form->panel->world, component, NULL);
    InspectorPlace place = {&form->subject, component};
    inspector_mark_override(form, &place);
    if (!resettable && !removable && !inspector_can_override(&place)) {
        return;
    }
    UiItem header = ui_last_item(ui);
    if (header.right_clicked) {
        ui_open_popup_at(ui, "Component", ui_mouse(ui)->position);
    }
    ui_next_rect(ui, ui_cut_right(&header.rect, header.rect.height));
    if (ui_icon_button(ui, "Options", "dots-vertical")) {
        ui_open_popup(ui, "Component");
    }
    if (!ui_begin_popup(ui, "Component", 0)) {
        return;
    }
    form->busy = true;
    if (ui_menu_item(ui, "Reset", (UiMenuItem){"backup-restore", .disabled = !resettable})) {
        post(form, EDIT_RESET, component);
    }
    if (ui_menu_item(ui, "Remove", (UiMenuItem){"delete", .disabled = !removable})) {
        post(form, EDIT_REMOVE, component);
    }
    inspector_override_items(form, &place);
    ui_end_popup(ui);
}

static void action_buttons(InspectorForm *form, const OrrAction *actions) {
    Ui *ui = form->ui;
    Panel *panel = form->panel;
    float width = ui_available(ui).width, used = 0;
    for (const OrrAction *action = actions; action && action->label; action++) {
        const ScriptRow *row = script_table_find(editor_commands(panel->editor), action->command);
        UiButton button = {.icon = row ? row->icon : NULL};
        float needed = ui_button_width(ui, action->label, button) + UI_GAP;
        if (used > 0 && used + needed <= width) {
            ui_same_line(ui);
            used += needed;
        } else {
            used = needed;
        }
        ui_begin_disabled(ui, !row || !script_row_enabled(row, panel->document));
        if (ui_button_with(ui, action->label, button)) {
            editor_invoke(panel->editor, action->command);
        }
        if (row) {
            ui_tooltip(ui, row->help, editor_shortcut(panel->editor, action->command));
        } else {
            ui_tooltip(ui, ui_format(ui, "There is no command named %s", action->command), 0);
        }
        ui_end_disabled(ui);
    }
}

static void section_body(InspectorForm *form, OrrComponent component) {
    const OrrComponentDesc *desc = describe(form, component);
    if (component == SCENE_MATERIAL) {
        material_fields(form);
    } else if (component == SCENE_EXTRAS) {
        InspectorPlace json = inspector_place(&form->subject, SCENE_EXTRAS, "json");
        inspector_json(form, &json, "JSON");
    } else if (desc->field_count == 0 && desc->help) {
        ui_note(form->ui, ui_format(form->ui, "%s.", desc->help));
    } else {
        inspector_fields(form, component);
    }
    if (component == SCENE_ANIMATOR) {
        inspector_animator(form);
    } else if (component == SCENE_TRIGGER_ZONE) {
        inspector_trigger(form);
    }
    library_details(form, component);
    action_buttons(form, desc->actions);
    ui_space(form->ui, UI_GAP);
}

static void section(InspectorForm *form, OrrComponent component) {
    Ui *ui = form->ui;
    const OrrComponentDesc *desc = describe(form, component);
    const char *title = inspector_title(ui, desc->name);
    bool open = ui_section(ui, title, inspector_component_icon(desc), true);
    if (desc->help) {
        ui_tooltip(ui, desc->help, 0);
    }
    ui_push_name(ui, title);
    options_menu(form, component);
    if (open) {
        section_body(form, component);
    }
    ui_pop_id(ui);
}

typedef struct Addable {
    InspectorForm *form;
    OrrComponent *components;
} Addable;

static InspectorChoice describe_addable(void *user, size_t row) {
    const Addable *addable = user;
    const OrrComponentDesc *desc = describe(addable->form, addable->components[row]);
    return (InspectorChoice){inspector_title(addable->form->ui, desc->name),
                             desc->help,
                             {.icon = inspector_component_icon(desc)}};
}

static bool can_add(const InspectorForm *form, OrrComponent component) {
    const InspectorSubject *subject = &form->subject;
    if (describe(form, component)->flags & (ORR_COMPONENT_FIXED | ORR_COMPONENT_HIDDEN) ||
        inspector_subject_shares(subject, component)) {
        return false;
    }
    // If the active entity has it, then some other doesn't.
    return orr_entity_get(subject->world, subject->active, component) ||
           edit_can_add(subject->world, subject->active, component, NULL);
}

static void add_component(InspectorForm *form) {
    Ui *ui = form->ui;
    ui_next_width(ui, ui_available(ui).width);
    if (ui_button_with(ui, "Add Component", (UiButton){.icon = "plus"})) {
        ui_open_popup(ui, "Components");
    }
    if (!inspector_chooser_begin(&form->chooser, ui, "Components", "Find a component")) {
        return;
    }
    form->busy = true;
    uint32_t last = world_registry_count(orr_world_registry(form->panel->world));
    Addable addable = {form, BASE_ARENA_NEW(ui_arena(ui), OrrComponent, last)};
    size_t count = 0;
    for (OrrComponent component = 1; component <= last; component++) {
        const char *title = inspector_title(ui, describe(form, component)->name);
        if (can_add(form, component) &&
            base_fuzzy_has_words(base_buffer_text(&form->chooser.search), title)) {
            addable.components[count++] = component;
        }
    }
    size_t row = inspector_chooser_rows(&form->chooser, ui, count, describe_addable, &addable);
    if (row != INSPECTOR_NO_ROW) {
        post(form, EDIT_ADD, addable.components[row]);
    }
    ui_end_popup(ui);
}

void inspector_sections(InspectorForm *form) {
    const InspectorSubject *subject = &form->subject;
    bool is_interface = inspector_subject_shares(subject, SCENE_HUD_ELEMENT) ||
                        inspector_subject_shares(subject, SCENE_HUD_CANVAS);
    BASE_EACH (component, &subject->shared) {
        bool hidden = describe(form, *component)->flags & ORR_COMPONENT_HIDDEN ||
                      (*component == SCENE_TRANSFORM && is_interface);
        if (!hidden && !scene_is_material_layer(*component) && *component != SCENE_NAME &&
            *component != SCENE_EXTRAS) {
            section(form, *component);
        }
    }
    if (inspector_subject_shares(subject, SCENE_EXTRAS)) {
        section(form, SCENE_EXTRAS);
    }
    // Last, since it grows as fields are edited, and would move the one that is being dragged.
    inspector_prefab_section(form);
    if (subject->has_unshared) {
        ui_note(form->ui, "Components that only some of these have are not shown.");
    }
    add_component(form);
}
