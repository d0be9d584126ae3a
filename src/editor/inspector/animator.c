#include "editor/inspector/animator.h"

#include "editor/inspector/form.h"
#include "ui/widgets.h"

#include <string.h>

static void choose_clip(InspectorForm *form, const OrrAnimator *animator) {
    InspectorPreview *preview = &form->preview;
    AnimationNames names = {0};
    base_array_push(&names, 0);
    animation_list_clips(form->panel->world, form->subject.active, &names);
    if (strchr(orr_name_text(animator->clip), '=')) {
        base_array_insert(&names, 1, animator->clip);
    }
    BASE_ARRAY(const char *) options = {0};
    int index = 0;
    BASE_EACH (name, &names) {
        index = *name == preview->clip ? (int)options.count : index;
        base_array_push(&options, *name ? orr_name_text(*name) : "Off");
    }
    base_array_push(&options, NULL);
    ui_begin_property(form->ui, "Preview", "Shows a clip in the Scene, and changes nothing");
    if (names.count == 1) {
        ui_note(form->ui, "No clip moves this node or those below it.");
    } else if (ui_combo(form->ui, "Preview", &index, options.items)) {
        *preview = (InspectorPreview){form->subject.active, names.items[index],
                                      .time = ui_time(form->ui), .drawn = preview->drawn};
        editor_request_redraw(form->panel->editor);
    }
    ui_end_property(form->ui);
    base_array_free(&options);
    base_array_free(&names);
}

void inspector_animator(InspectorForm *form) {
    Ui *ui = form->ui;
    InspectorPreview *preview = &form->preview;
    const OrrAnimator *animator =
        orr_entity_get(form->panel->world, form->subject.active, SCENE_ANIMATOR);
    choose_clip(form, animator);
    if (!preview->clip) {
        return;
    }
    ui_begin_property(ui, "Moment", "Drag it to look at one pose");
    bool moved =
        ui_float(ui, "Moment", &preview->progress, (UiNumber){.max = 1, .slider = true}).changed;
    ui_end_property(ui);
    UiButton pause = {.icon = "pause", .on = preview->paused};
    if (ui_button_with(ui, "Pause Preview", pause) || moved) {
        preview->paused = moved || !preview->paused;
        preview->time = ui_time(ui);
        editor_request_redraw(form->panel->editor);
    }
    ui_same_line(ui);
    ui_begin_disabled(ui, animator->clip == preview->clip);
    if (ui_button(ui, "Use This Clip")) {
        InspectorPlace place = inspector_place(&form->subject, SCENE_ANIMATOR, "clip");
        inspector_set(form, &place, &preview->clip);
    }
    ui_end_disabled(ui);
}

static void swap_placements(OrrWorld *world, AnimationPlacements *placements) {
    BASE_EACH (placed, placements) {
        ScenePlacement *placement = world_derived(world, placed->node, SCENE_PLACEMENT);
        mat4s other = placement->matrix;
        placement->matrix = placed->matrix;
        placed->matrix = other;
    }
}

static void put_back(InspectorPreview *preview, Panel *panel) {
    render_mark_moved(panel->renderer, preview->drawn.items, preview->drawn.count);
    preview->drawn.count = 0;
}

void inspector_preview_update(InspectorPreview *preview, Panel *panel) {
    const OrrAnimator *animator = orr_entity_get(panel->world, preview->node, SCENE_ANIMATOR);
    if (!animator || !panel->visible ||
        !orr_entity_equal(preview->node, edit_selection_active(panel->selection))) {
        preview->clip = 0;
    }
    if (!preview->clip && !preview->drawn.count) {
        return;
    }
    put_back(preview, panel);
    AnimationPlacements placements = {0};
    if (preview->clip) {
        float duration = animation_preview(panel->world, preview->node, preview->clip,
                                           preview->progress, &placements);
        float passed = (float)(ui_time(panel->ui) - preview->time) * animator->speed;
        if (!preview->paused && duration > 0) {
            preview->progress += passed / duration;
            preview->progress -= floorf(preview->progress);
            editor_request_redraw(panel->editor);
        }
        preview->time = ui_time(panel->ui);
    }
    BASE_EACH (placed, &placements) {
        base_array_push(&preview->drawn, placed->node.index);
    }
    render_mark_moved(panel->renderer, preview->drawn.items, preview->drawn.count);
    swap_placements(panel->world, &placements);
    render_update(panel->renderer);
    swap_placements(panel->world, &placements);
    base_array_free(&placements);
}

void inspector_preview_close(InspectorPreview *preview, Panel *panel) {
    put_back(preview, panel);
    base_array_free(&preview->drawn);
}
