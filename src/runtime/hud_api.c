/// The public calls of the game's interface.
#include "hud/input.h"
#include "hud/presets.h"
#include "runtime/state.h"

const OrrComponent ORR_HUD_CANVAS = SCENE_HUD_CANVAS, ORR_HUD_ELEMENT = SCENE_HUD_ELEMENT,
                   ORR_HUD_LAYOUT = SCENE_HUD_LAYOUT, ORR_HUD_PANEL = SCENE_HUD_PANEL,
                   ORR_HUD_IMAGE = SCENE_HUD_IMAGE, ORR_HUD_LABEL = SCENE_HUD_LABEL,
                   ORR_HUD_WIDGET = SCENE_HUD_WIDGET, ORR_HUD_WINDOW = SCENE_HUD_WINDOW,
                   ORR_HUD_DRAG = SCENE_HUD_DRAG;

OrrEntity orr_hud_create(OrrGame *game, OrrEntity parent, OrrHudPreset preset, const char *name,
                         const char *text) {
    if (!RUNTIME_MAY_CHANGE(game) ||
        ((unsigned)preset >= HUD_PRESET_COUNT &&
         !RUNTIME_MISUSE(game, "`preset` is no OrrHudPreset")) ||
        !RUNTIME_IS_PARENT(game, parent)) {
        return ORR_NO_ENTITY;
    }
    OrrEntity node = orr_node_create(game, parent, name ? name : hud_preset_info(preset)->title);
    hud_preset_apply(game->world, node, preset, text);
    return node;
}

void orr_hud_show(OrrGame *game, OrrEntity node, bool visible) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_HAS(game, node, SCENE_TRANSFORM)) {
        hud_set_visible(game->world, node, visible);
    }
}

void orr_hud_set_text(OrrGame *game, OrrEntity label, const char *format, ...) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_HAS(game, label, SCENE_HUD_LABEL) ||
        !RUNTIME_IS_GIVEN(game, format)) {
        return;
    }
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    base_buffer_format_list(&text, format, arguments);
    va_end(arguments);
    hud_set_text(game->world, label, base_buffer_text(&text));
    base_buffer_free(&text);
}

void orr_hud_set_value(OrrGame *game, OrrEntity widget, float value) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_HAS(game, widget, SCENE_HUD_WIDGET) &&
        RUNTIME_IS_FINITE(game, &value, 1)) {
        hud_set_value(game->world, widget, value);
    }
}

void orr_hud_set_focus(OrrGame *game, OrrEntity widget) {
    if (RUNTIME_MAY_CHANGE(game) &&
        (!widget.index || RUNTIME_HAS(game, widget, SCENE_HUD_WIDGET))) {
        hud_set_focus(game->world, widget);
    }
}

const char *orr_hud_text(const OrrGame *game, OrrEntity label) {
    if (!RUNTIME_MAY_READ(game) || !RUNTIME_HAS(game, label, SCENE_HUD_LABEL)) {
        return "";
    }
    const OrrHudLabel *value = orr_entity_get(game->world, label, SCENE_HUD_LABEL);
    return orr_blob_data(value->text);
}

float orr_hud_value(const OrrGame *game, OrrEntity widget) {
    if (!RUNTIME_MAY_READ(game) || !RUNTIME_HAS(game, widget, SCENE_HUD_WIDGET)) {
        return 0;
    }
    return ((const OrrHudWidget *)orr_entity_get(game->world, widget, SCENE_HUD_WIDGET))->value;
}

static OrrEntity if_alive(const OrrGame *game, OrrEntity entity) {
    return orr_entity_alive(game->world, entity) ? entity : ORR_NO_ENTITY;
}

OrrEntity orr_hud_focus(const OrrGame *game) {
    return RUNTIME_MAY_READ(game) ? if_alive(game, hud_state(game->world).focused) : ORR_NO_ENTITY;
}

OrrEntity orr_hud_hovered(const OrrGame *game) {
    return RUNTIME_MAY_READ(game) ? if_alive(game, hud_state(game->world).hovered) : ORR_NO_ENTITY;
}
