#include "editor/effects/preview.h"

#include "edit/mirror.h"
#include "editor/shell/shell.h"
#include "scene/effects.h"

/// The clock starts here, so that a burst has spread out in a picture that holds still.
#define FIRST_MOMENT 0.25

/// Whether the active node, or one of the first below it, is an effect.
static bool is_effect_selected(const Editor *editor) {
    enum { MOST_NODES = 64 };
    const OrrWorld *world = edit_document_world(editor->document);
    OrrEntity root = edit_selection_active(edit_document_selection(editor->document)), node = root;
    for (size_t i = 0; node.index && i < MOST_NODES; i++) {
        if (orr_entity_get(world, node, SCENE_PARTICLES) ||
            orr_entity_get(world, node, SCENE_WATER) ||
            orr_entity_get(world, node, SCENE_BILLBOARD)) {
            return true;
        }
        node = orr_entity_walk(world, node, root);
    }
    return false;
}

static bool is_being_worked_on(Editor *editor) {
    const UiMouse *mouse = ui_mouse(editor->ui);
    uint64_t versions = world_version(edit_document_world(editor->document)) +
                        edit_selection_version(edit_document_selection(editor->document));
    bool stirred = versions != editor->effects.versions || mouse->wheel.y != 0;
    editor->effects.versions = versions;
    for (size_t i = 0; i < MOUSE_BUTTON_COUNT; i++) {
        stirred |= mouse->down[i];
    }
    return stirred;
}

void effects_preview_update(Editor *editor) {
    EffectsPreview *preview = &editor->effects;
    double now = ui_time(editor->ui);
    if (is_being_worked_on(editor)) {
        preview->until = now + base_cvar_float(editor->preferences.values, "viewport.effects_time");
    }
    bool is_editing = !edit_mirror_origin(editor->document);
    // Without a GPU, drawing every frame would slow down work on anything else.
    bool is_awake = is_editing && now < preview->until &&
                    (!gpu_info(editor->gpu)->software || is_effect_selected(editor));
    preview->is_running = is_awake && render_effects_are_moving(editor->renderer);
    preview->clock += is_awake ? ui_delta_time(editor->ui) : 0;
    render_preview_effects(editor->renderer, is_editing, FIRST_MOMENT + preview->clock);
    preview->is_awake = is_awake;
}

bool effects_preview_is_running(const Editor *editor) {
    return editor->effects.is_running;
}

void effects_preview_schedule(Editor *editor) {
    if (editor->effects.is_awake && render_effects_are_moving(editor->renderer)) {
        ui_request_frame(editor->ui, 1.0 / 60);
    }
}
