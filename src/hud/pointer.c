/// Hovering, pressing, dragging and the wheel.
#include "hud/turn.h"

#include <string.h>

// In units.
#define DRAG_DISTANCE 5
#define WHEEL_NOTCH 60

typedef struct Target {
    const HudBox *box;
    SceneHudGrip grip;
} Target;

static float pointer_in(const HudTurn *turn, const HudBox *box, int axis) {
    return turn->input->pointer[axis] / box->scale;
}

static bool is_over(const HudTurn *turn, const HudBox *box, HudRect rect) {
    float point[2] = {pointer_in(turn, box, 0), pointer_in(turn, box, 1)};
    return hud_rect_holds(rect, point) && hud_rect_holds(box->clip, point);
}

static bool gives(const HudParts *parts) {
    return parts->drag && orr_name_length(parts->drag->gives);
}

static bool is_solid(const HudParts *parts) {
    if (parts->element && parts->element->click_through) {
        return false;
    }
    return parts->panel || parts->image || parts->window || parts->drag ||
           (parts->widget && parts->widget->kind != ORR_WIDGET_BAR) ||
           (parts->layout && parts->layout->scrolls);
}

/// The frontmost box under the pointer that stops it, apart from `ignored` and its descendants.
static const HudBox *find_solid(const HudTurn *turn, const HudBox *ignored) {
    const Hud *hud = turn->hud;
    size_t first = turn->modal ? hud_index(hud, turn->modal) : 0;
    for (size_t i = hud->boxes.count; turn->input->has_pointer && i-- > first;) {
        const HudBox *box = &hud->boxes.items[i];
        if (is_over(turn, box, box->rect) && box->opacity > 0 &&
            !(ignored && box >= ignored && i < ignored->end)) {
            HudParts parts = hud_parts(hud, box);
            if (is_solid(&parts)) {
                return box;
            }
        }
    }
    return NULL;
}

static SceneHudGrip grip_on(const HudTurn *turn, const HudBox *box, const HudParts *parts) {
    if (parts->window && is_over(turn, box, hud_title_bar(box, parts))) {
        bool closes = parts->window->closable && is_over(turn, box, hud_close_button(box, parts));
        return closes ? SCENE_GRIP_CLOSE : SCENE_GRIP_TITLE;
    }
    for (int axis = 0; axis < 2; axis++) {
        if (hud_scroll_range(box, parts, axis) > 0 &&
            is_over(turn, box, hud_scroll_track(box, axis))) {
            return axis ? SCENE_GRIP_SCROLL_Y : SCENE_GRIP_SCROLL_X;
        }
    }
    return SCENE_GRIP_BODY;
}

/// An icon on a button counts as the button.
static Target find_target(const HudTurn *turn) {
    const HudBox *solid = find_solid(turn, NULL);
    for (const HudBox *box = solid; box; box = hud_parent(turn->hud, box)) {
        HudParts parts = hud_parts(turn->hud, box);
        SceneHudGrip grip = grip_on(turn, box, &parts);
        if (grip != SCENE_GRIP_BODY || gives(&parts) ||
            (parts.widget && parts.widget->kind != ORR_WIDGET_BAR)) {
            return (Target){box, grip};
        }
    }
    return (Target){solid};
}

static const HudBox *find_taker(const HudTurn *turn, const HudBox *carried) {
    const OrrHudDrag *drag = hud_parts(turn->hud, carried).drag;
    const HudBox *box = drag ? find_solid(turn, carried) : NULL;
    for (; box; box = hud_parent(turn->hud, box)) {
        const OrrHudDrag *other = hud_parts(turn->hud, box).drag;
        if (other && other->takes == drag->gives && !box->disabled) {
            break;
        }
    }
    return box;
}

// Pressing

static void raise_windows(const HudTurn *turn, const HudBox *box) {
    OrrWorld *world = turn->hud->world;
    for (; box; box = hud_parent(turn->hud, box)) {
        const OrrHudWindow *window = orr_entity_get(world, box->entity, SCENE_HUD_WINDOW);
        if (!window || window->modal || box->in_line || !hud_parent(turn->hud, box)) {
            continue;
        }
        // It may be in a prefab's node, and then that is what has to move.
        OrrEntity node = box->entity, holder = hud_parent(turn->hud, box)->entity;
        while (!orr_entity_equal(orr_entity_parent(world, node), holder)) {
            node = orr_entity_parent(world, node);
        }
        if (orr_entity_next_sibling(world, node).index) {
            orr_entity_move(world, node, holder, ORR_NO_ENTITY);
        }
    }
}

static void press(HudTurn *turn, Target target) {
    SceneHudState *state = &turn->state;
    const HudBox *box = target.box;
    bool types = box && hud_is_text_box(turn->hud->world, box->entity);
    if (box && hud_is_usable(turn, box) && (turn->menu || types)) {
        hud_move_focus(turn->hud->world, state, box->entity);
    } else if (!turn->menu || hud_typing_box(turn)) {
        hud_move_focus(turn->hud->world, state, ORR_NO_ENTITY);
        state->ringed = false;
    }
    if (!box || box->disabled) {
        return;
    }
    state->pressed = box->entity;
    state->ringed = false;
    HudRect held = box->rect;
    bool scrolls = target.grip == SCENE_GRIP_SCROLL_X || target.grip == SCENE_GRIP_SCROLL_Y;
    if (scrolls) {
        held = hud_scroll_thumb(box, target.grip == SCENE_GRIP_SCROLL_Y);
    }
    for (int axis = 0; axis < 2; axis++) {
        bool jumps = scrolls && !is_over(turn, box, held);
        state->grab[axis] =
            jumps ? held.size[axis] / 2 : pointer_in(turn, box, axis) - held.at[axis];
    }
    if (types) {
        hud_place_caret(turn, box, pointer_in(turn, box, 0), false);
    }
    raise_windows(turn, box);
}

// Holding

/// Enough of the title bar stays on the canvas to take hold of again.
static void move_window(const HudTurn *turn, const HudBox *box, const HudParts *parts) {
    const HudRect *canvas = &turn->hud->boxes.items[box->canvas].rect;
    OrrHudElement element = *parts->element;
    float margin = hud_title_bar(box, parts).size[1];
    for (int axis = 0; axis < 2; axis++) {
        float at =
            hud_clamp(pointer_in(turn, box, axis) - turn->state.grab[axis],
                      axis ? 0 : 2 * margin - box->rect.size[0], canvas->size[axis] - margin);
        element.offset[axis] += roundf(at - box->rect.at[axis]);
    }
    orr_entity_set(turn->hud->world, box->entity, SCENE_HUD_ELEMENT, &element);
}

static void move_thumb(HudTurn *turn, const HudBox *box, const HudParts *parts, int axis) {
    HudRect track = hud_scroll_track(box, axis);
    float range = hud_scroll_range(box, parts, axis);
    float travel = range > 0 ? track.size[axis] - hud_scroll_thumb(box, axis).size[axis] : 0;
    float at = pointer_in(turn, box, axis) - turn->state.grab[axis] - track.at[axis];
    if (travel > 0) {
        hud_scroll_to(turn, box, axis, roundf(at / travel * range));
    }
}

static void move_knob(HudTurn *turn, const HudBox *box, const HudParts *parts) {
    HudRect track = hud_slider_track(box, parts);
    float along = (pointer_in(turn, box, 0) - track.at[0]) / fmaxf(track.size[0], 1);
    const OrrHudWidget *widget = parts->widget;
    if (hud_set_value(turn->hud->world, box->entity,
                      widget->min + along * (widget->max - widget->min))) {
        hud_announce(turn, box->entity);
    }
}

static void carry(HudTurn *turn, const HudBox *box) {
    SceneHudState *state = &turn->state;
    float moved[2];
    for (int axis = 0; axis < 2; axis++) {
        moved[axis] = pointer_in(turn, box, axis) - state->grab[axis] - box->rect.at[axis];
    }
    if (state->grip == SCENE_GRIP_CARRIED || hypotf(moved[0], moved[1]) > DRAG_DISTANCE) {
        const HudBox *taker = find_taker(turn, box);
        state->grip = SCENE_GRIP_CARRIED;
        state->hovered = taker ? taker->entity : ORR_NO_ENTITY;
        memcpy(state->carry, moved, sizeof moved);
    }
}

static void hold(HudTurn *turn, const HudBox *box) {
    HudParts parts = hud_parts(turn->hud, box);
    switch (turn->state.grip) {
    case SCENE_GRIP_TITLE:
        if (parts.window && parts.element && parts.window->movable && !box->in_line) {
            move_window(turn, box, &parts);
        }
        break;
    case SCENE_GRIP_SCROLL_X:
    case SCENE_GRIP_SCROLL_Y:
        turn->state.hovered = box->entity;
        move_thumb(turn, box, &parts, turn->state.grip == SCENE_GRIP_SCROLL_Y);
        break;
    case SCENE_GRIP_BODY:
    case SCENE_GRIP_CARRIED:
        if (hud_is_kind(&parts, ORR_WIDGET_SLIDER)) {
            move_knob(turn, box, &parts);
        } else if (hud_is_kind(&parts, ORR_WIDGET_TEXT_BOX) && parts.label) {
            if (turn->input->moved && !turn->input->pressed) {
                hud_place_caret(turn, box, pointer_in(turn, box, 0), true);
            }
        } else if (gives(&parts)) {
            carry(turn, box);
        }
        break;
    case SCENE_GRIP_CLOSE:
        break;
    }
}

// Letting go

static void drop(HudTurn *turn, const HudBox *box) {
    const HudBox *taker = find_taker(turn, box);
    if (!taker) {
        return;
    }
    if (hud_parts(turn->hud, taker).drag->adopts && taker != hud_parent(turn->hud, box)) {
        orr_entity_move(turn->hud->world, box->entity, taker->entity, ORR_NO_ENTITY);
    }
    hud_send(turn, "dropped", box->entity, taker->entity);
}

static void release(HudTurn *turn, const HudBox *box, Target under) {
    SceneHudGrip grip = turn->state.grip;
    bool is_click = under.box == box && under.grip == grip;
    if (grip == SCENE_GRIP_CARRIED) {
        drop(turn, box);
    } else if (is_click && grip == SCENE_GRIP_CLOSE) {
        hud_close(turn, box);
    } else if (is_click && grip == SCENE_GRIP_BODY && hud_is_usable(turn, box)) {
        hud_activate(turn, box);
    }
}

/// In a menu the focus follows the pointer, unless that would start or interrupt typing.
static void hover(HudTurn *turn, Target under) {
    SceneHudState *state = &turn->state;
    state->hovered = under.box ? under.box->entity : ORR_NO_ENTITY;
    state->pressed = ORR_NO_ENTITY;
    state->grip = under.grip;
    if (!turn->input->moved || !under.box || !hud_is_usable(turn, under.box)) {
        return;
    }
    state->ringed = false;
    if (turn->menu && under.box >= turn->menu && !hud_typing_box(turn) &&
        !hud_is_text_box(turn->hud->world, under.box->entity)) {
        hud_move_focus(turn->hud->world, state, under.box->entity);
    }
}

void hud_point(HudTurn *turn) {
    const HudInput *input = turn->input;
    SceneHudState *state = &turn->state;
    Target under = find_target(turn);
    const HudBox *held = input->has_pointer ? hud_find(turn->hud, state->pressed) : NULL;
    if (!held || held->disabled || (turn->modal && held < turn->modal)) {
        hover(turn, under);
        if (input->pressed) {
            press(turn, under);
        }
        held = hud_find(turn->hud, state->pressed);
    }
    turn->claims.pointer = under.box || held || turn->modal;
    if (held) {
        state->hovered = under.box == held ? held->entity : ORR_NO_ENTITY;
        hold(turn, held);
    }
    if (held && !input->down) {
        release(turn, held, under);
        state->pressed = ORR_NO_ENTITY;
        state->grip = SCENE_GRIP_BODY;
    }
    if (input->wheel != 0) {
        hud_scroll_by(turn, under.box, -input->wheel * WHEEL_NOTCH);
    }
}
