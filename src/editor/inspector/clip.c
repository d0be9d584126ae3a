// The widget for a field that names a clip, and the advice that a trigger's clips need.

#include "animation/animation.h"
#include "edit/keys/keys.h"
#include "edit/mirror.h"
#include "editor/inspector/fields.h"
#include "editor/inspector/labels.h"
#include "scene/pieces.h"
#include "ui/popup.h"
#include "ui/widgets.h"

static void clip_items(InspectorForm *form, const InspectorPlace *place, OrrEntity player,
                       OrrName current) {
    AnimationNames names = {0};
    base_array_push(&names, 0);
    animation_list_clips(form->panel->world, player, &names);
    BASE_EACH (name, &names) {
        if (ui_menu_item(form->ui, *name ? orr_name_text(*name) : "None",
                         (UiMenuItem){.checked = *name == current})) {
            inspector_set(form, place, name);
        }
    }
    if (names.count == 1) {
        const char *who = inspector_entity_name(form->ui, form->panel->world, player);
        ui_menu_heading(form->ui, ui_format(form->ui, "No clip moves %s", who));
    }
    base_array_free(&names);
}

bool inspector_clip(InspectorForm *form, const InspectorPlace *place, const char *label) {
    Ui *ui = form->ui;
    if (!edit_field_names_clip(place->field)) {
        return false;
    }
    const OrrWorld *world = form->panel->world;
    OrrEntity player = edit_clip_player(world, place->subject->active, place->component);
    OrrName current = *(const OrrName *)inspector_place_value(place, place->subject->active);
    OrrError why;
    bool is_lost = current && !animation_check_clip(world, player, current, &why);
    // It can still be typed, since a blend is in no list.
    ui_next_width(ui, -UI_ROW_HEIGHT);
    inspector_text(form, place, label);
    UiRect text = ui_last_item(ui).rect;
    ui_next_rect(ui, (UiRect){text.x + text.width, text.y, UI_ROW_HEIGHT, UI_ROW_HEIGHT});
    UiButton button = {is_lost ? "alert" : "chevron-down", .kind = UI_BUTTON_FLAT,
                       .icon_only = true, .color = is_lost ? UI_COLOR_WARNING : 0};
    if (ui_button_with(ui, ui_format(ui, "%s %s", is_lost ? "Missing" : "Choose", label), button)) {
        ui_open_popup(ui, "Clips");
    }
    if (is_lost && ui_last_item(ui).hovered) {
        editor_set_hint(form->panel->editor, ui_format(ui, "%s", why.message));
    }
    if (ui_begin_popup(ui, "Clips", 0)) {
        form->busy = true;
        clip_items(form, place, player, current);
        ui_end_popup(ui);
    }
    return true;
}

void inspector_trigger(InspectorForm *form) {
    Ui *ui = form->ui;
    Panel *panel = form->panel;
    OrrEntity node = form->subject.active;
    OrrEntity player = edit_clip_player(panel->world, node, SCENE_TRIGGER_ZONE);
    const OrrTriggerZone *trigger = orr_entity_get(panel->world, node, SCENE_TRIGGER_ZONE);
    const OrrAnimator *animator = orr_entity_get(panel->world, player, SCENE_ANIMATOR);
    if (edit_mirror_origin(panel->document) || !animator || !animator->clip ||
        (animator->clip != trigger->enter_clip && animator->clip != trigger->exit_clip)) {
        return;
    }
    ui_banner(ui, "alert", UI_COLOR_WARNING,
              ui_format(ui, "%s also plays \"%s\" as the game starts.",
                        inspector_entity_name(ui, panel->world, player),
                        orr_name_text(animator->clip)));
    if (ui_button(ui, "Wait for the Trigger")) {
        InspectorSubject subject = inspector_subject_of(panel->world, &player);
        edit_post(panel->document,
                  &(EditCommand){EDIT_SET, &player, 1, .component = SCENE_ANIMATOR,
                                 .field = inspector_place(&subject, SCENE_ANIMATOR, "clip").field,
                                 .value = &(OrrName){0}});
    }
}
