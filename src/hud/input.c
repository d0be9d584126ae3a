/// A turn from start to end, and the changes that the pointer and the keys have in common.
#include "base/blob.h"
#include "hud/turn.h"
#include "scene/library.h"

#include <string.h>

static void store_value(OrrWorld *world, OrrEntity entity, float value) {
    OrrHudWidget widget = *(const OrrHudWidget *)orr_entity_get(world, entity, SCENE_HUD_WIDGET);
    widget.value = value;
    orr_entity_set(world, entity, SCENE_HUD_WIDGET, &widget);
}

/// The walk passes through nodes that aren't elements, as layout does.
static void clear_others(OrrWorld *world, OrrEntity chosen, OrrHudWidgetKind kind) {
    OrrEntity group = orr_entity_parent(world, chosen);
    while (orr_entity_get(world, group, SCENE_TRANSFORM) &&
           !orr_entity_get(world, group, SCENE_HUD_ELEMENT) &&
           !orr_entity_get(world, group, SCENE_HUD_CANVAS)) {
        group = orr_entity_parent(world, group);
    }
    for (OrrEntity each = orr_entity_first_child(world, group); each.index;) {
        const OrrHudWidget *widget = orr_entity_get(world, each, SCENE_HUD_WIDGET);
        if (widget && widget->kind == kind && !orr_entity_equal(each, chosen)) {
            store_value(world, each, 0);
        }
        each = orr_entity_get(world, each, SCENE_HUD_ELEMENT) ? world_walk_past(world, each, group)
                                                              : orr_entity_walk(world, each, group);
    }
}

bool hud_set_value(OrrWorld *world, OrrEntity widget, float value) {
    OrrHudWidget old = *(const OrrHudWidget *)orr_entity_get(world, widget, SCENE_HUD_WIDGET);
    switch (old.kind) {
    case ORR_WIDGET_SLIDER:
    case ORR_WIDGET_BAR:
        if (old.step > 0) {
            value = old.min + roundf((value - old.min) / old.step) * old.step;
        }
        value = hud_clamp(value, fminf(old.min, old.max), fmaxf(old.min, old.max));
        break;
    case ORR_WIDGET_RADIO:
    case ORR_WIDGET_TAB:
    case ORR_WIDGET_CHECKBOX:
        value = value != 0 ? 1 : 0;
        if (value != 0 && old.kind != ORR_WIDGET_CHECKBOX) {
            clear_others(world, widget, old.kind);
        }
        break;
    case ORR_WIDGET_BUTTON:
    case ORR_WIDGET_TEXT_BOX:
        break;
    }
    store_value(world, widget, value);
    return value != old.value;
}

void hud_set_text(OrrWorld *world, OrrEntity label, const char *text) {
    OrrHudLabel value = *(const OrrHudLabel *)orr_entity_get(world, label, SCENE_HUD_LABEL);
    if (strcmp(orr_blob_data(value.text), text) != 0) {
        value.text = base_blob_from_text(text);
        orr_entity_set(world, label, SCENE_HUD_LABEL, &value);
        orr_blob_release(value.text);
    }
}

void hud_set_visible(OrrWorld *world, OrrEntity node, bool visible) {
    if (!visible || orr_entity_get(world, node, SCENE_VISIBILITY)) {
        orr_entity_set(world, node, SCENE_VISIBILITY, &(SceneVisibility){visible});
    }
}

void hud_move_focus(const OrrWorld *world, SceneHudState *state, OrrEntity widget) {
    if (!orr_entity_equal(state->focused, widget)) {
        const OrrHudLabel *label = orr_entity_get(world, widget, SCENE_HUD_LABEL);
        state->focused = widget;
        state->mark = 0;
        state->caret = hud_is_text_box(world, widget) ? (uint32_t)orr_blob_size(label->text) : 0;
        state->text_scroll = 0;
    }
}

void hud_send(HudTurn *turn, const char *name, OrrEntity entity, OrrEntity other) {
    const OrrHudWidget *widget = orr_entity_get(turn->hud->world, entity, SCENE_HUD_WIDGET);
    float value = widget && isfinite(widget->value) ? widget->value : 0;
    base_array_push(turn->events, (OrrEvent){orr_name(name), entity, other, .value = value});
}

void hud_announce(HudTurn *turn, OrrEntity widget) {
    const OrrHudWidget *it = orr_entity_get(turn->hud->world, widget, SCENE_HUD_WIDGET);
    const char *usual = it->kind == ORR_WIDGET_BUTTON ? "clicked" : "changed";
    hud_send(turn, orr_name_length(it->event) ? orr_name_text(it->event) : usual, widget,
             ORR_NO_ENTITY);
}

void hud_activate(HudTurn *turn, const HudBox *box) {
    OrrWorld *world = turn->hud->world;
    const OrrHudWidget *widget = orr_entity_get(world, box->entity, SCENE_HUD_WIDGET);
    bool happened = false;
    switch (widget->kind) {
    case ORR_WIDGET_BUTTON:
        happened = true;
        break;
    case ORR_WIDGET_CHECKBOX:
        happened = hud_set_value(world, box->entity, widget->value == 0 ? 1 : 0);
        break;
    case ORR_WIDGET_RADIO:
    case ORR_WIDGET_TAB:
        happened = hud_set_value(world, box->entity, 1);
        break;
    case ORR_WIDGET_SLIDER:
    case ORR_WIDGET_BAR:
    case ORR_WIDGET_TEXT_BOX:
        break;
    }
    if (happened) {
        hud_announce(turn, box->entity);
    }
}

void hud_close(HudTurn *turn, const HudBox *window) {
    hud_set_visible(turn->hud->world, window->entity, false);
    hud_send(turn, "closed", window->entity, ORR_NO_ENTITY);
}

void hud_scroll_to(HudTurn *turn, const HudBox *box, int axis, float scroll) {
    HudParts parts = hud_parts(turn->hud, box);
    float range = hud_scroll_range(box, &parts, axis);
    if (range > 0) {
        OrrHudLayout layout = *parts.layout;
        layout.scroll[axis] = hud_clamp(scroll, 0, range);
        orr_entity_set(turn->hud->world, box->entity, SCENE_HUD_LAYOUT, &layout);
    }
}

bool hud_scroll_by(HudTurn *turn, const HudBox *box, float distance) {
    for (; box; box = hud_parent(turn->hud, box)) {
        HudParts parts = hud_parts(turn->hud, box);
        for (int axis = 1; axis >= 0; axis--) {
            if (hud_scroll_range(box, &parts, axis) > 0) {
                hud_scroll_to(turn, box, axis, box->scroll[axis] + distance);
                return true;
            }
        }
    }
    return false;
}

/// Canvases and their modal windows are all the boxes that this has to look at.
static void find_menu(HudTurn *turn) {
    const Hud *hud = turn->hud;
    const HudBox *boxes = hud->boxes.items;
    for (uint32_t index = 0; index < hud->boxes.count; index = boxes[index].end) {
        const OrrHudCanvas *canvas =
            orr_entity_get(hud->world, boxes[index].entity, SCENE_HUD_CANVAS);
        if (canvas->menu) {
            turn->menu = &boxes[index];
        }
        HUD_EACH_CHILD (child, boxes, index) {
            const OrrHudWindow *window =
                orr_entity_get(hud->world, boxes[child].entity, SCENE_HUD_WINDOW);
            if (window && window->modal) {
                turn->menu = turn->modal = &boxes[child];
            }
        }
    }
}

static bool states_differ(const SceneHudState *a, const SceneHudState *b) {
    return !orr_entity_equal(a->hovered, b->hovered) || !orr_entity_equal(a->pressed, b->pressed) ||
           !orr_entity_equal(a->focused, b->focused);
}

HudClaims hud_interact(Hud *hud, const HudInput *input, HudEvents *events) {
    OrrEntity root = scene_root(hud->world);
    bool has_state = orr_entity_get(hud->world, root, SCENE_HUD_STATE);
    if (!hud->boxes.count && !has_state) {
        return (HudClaims){0};
    }
    SceneHudState before = hud_state(hud->world);
    HudTurn turn = {hud, input, events, before};
    orr_blob_retain(turn.state.behind);
    find_menu(&turn);
    hud_settle_focus(&turn);
    const HudBox *typing = hud_typing_box(&turn);
    if (typing) {
        hud_type(&turn, typing);
    }
    hud_navigate(&turn);
    hud_point(&turn);
    turn.claims.keyboard = typing || hud_typing_box(&turn);
    turn.claims.menu = turn.menu != NULL;
    if (has_state || states_differ(&before, &turn.state)) {
        orr_entity_set(hud->world, root, SCENE_HUD_STATE, &turn.state);
    }
    orr_blob_release(turn.state.behind);
    return turn.claims;
}
