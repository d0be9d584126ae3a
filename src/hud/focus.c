/// Which widget has the focus, and how keys and gamepads move it.
#include "hud/turn.h"
#include "scene/library.h"

/// How many covered menus get their focus back.
enum { MOST_BEHIND = 8 };
/// A slider without steps moves by this part of its range.
#define NUDGE 0.05f

static const OrrHudWidget *widget_of(const HudTurn *turn, const HudBox *box) {
    return orr_entity_get(turn->hud->world, box->entity, SCENE_HUD_WIDGET);
}

bool hud_is_usable(const HudTurn *turn, const HudBox *box) {
    const OrrHudWidget *widget = widget_of(turn, box);
    return widget && widget->kind != ORR_WIDGET_BAR && !box->disabled &&
           !(turn->modal && box < turn->modal);
}

static const HudBox *end_of(const HudTurn *turn, const HudBox *scope) {
    return turn->hud->boxes.items + scope->end;
}

static bool comes_before(const HudTurn *turn, const HudBox *a, const HudBox *b) {
    int32_t first = widget_of(turn, a)->order, second = widget_of(turn, b)->order;
    return first != second ? first < second : a < b;
}

/// The next or previous widget in focus order, going round. With no `from`, the first or last.
static const HudBox *step(const HudTurn *turn, const HudBox *scope, const HudBox *from,
                          bool forwards) {
    const HudBox *next = NULL, *first = NULL;
    for (const HudBox *box = scope; box < end_of(turn, scope); box++) {
        if (box == from || !hud_is_usable(turn, box)) {
            continue;
        }
        if (!first || comes_before(turn, box, first) == forwards) {
            first = box;
        }
        if (from && comes_before(turn, from, box) == forwards &&
            (!next || comes_before(turn, box, next) == forwards)) {
            next = box;
        }
    }
    return next ? next : first;
}

/// Scrolls each container above the box by as little as shows it.
static void reveal(HudTurn *turn, const HudBox *box) {
    HudRect rect = box->rect;
    while ((box = hud_parent(turn->hud, box))) {
        HudParts parts = hud_parts(turn->hud, box);
        for (int axis = 0; axis < 2; axis++) {
            float before = rect.at[axis] - box->content.at[axis];
            float after = before + rect.size[axis] - box->content.size[axis];
            float distance = before < 0 ? before : hud_clamp(after, 0, before);
            if (distance != 0 && hud_scroll_range(box, &parts, axis) > 0) {
                hud_scroll_to(turn, box, axis, box->scroll[axis] + distance);
                rect.at[axis] -= distance;
            }
        }
    }
}

static void focus_on(HudTurn *turn, const HudBox *box) {
    hud_move_focus(turn->hud->world, &turn->state, box ? box->entity : ORR_NO_ENTITY);
    if (box) {
        reveal(turn, box);
    }
}

// Settling

static bool can_focus(const HudTurn *turn, const HudBox *box) {
    return box && hud_is_usable(turn, box) && !(turn->menu && box < turn->menu);
}

/// Notes that what has the focus is about to lose it.
static void leave_behind(SceneHudState *state) {
    const OrrEntity *old = orr_blob_data(state->behind);
    OrrEntity behind[MOST_BEHIND] = {state->focused};
    size_t count = 1;
    for (size_t i = 0; i < orr_blob_size(state->behind) / sizeof *old && count < MOST_BEHIND; i++) {
        behind[count] = old[i];
        count += !orr_entity_equal(old[i], state->focused);
    }
    orr_blob_release(state->behind);
    state->behind = orr_blob_create(behind, count * sizeof *behind);
}

/// The latest of those noted that can have the focus back. Later ones have been backed out of.
static const HudBox *go_back(HudTurn *turn) {
    OrrBlob *blob = turn->state.behind;
    const OrrEntity *behind = orr_blob_data(blob);
    size_t count = orr_blob_size(blob) / sizeof *behind;
    for (size_t i = 0; i < count; i++) {
        const HudBox *box = hud_find(turn->hud, behind[i]);
        if (can_focus(turn, box)) {
            turn->state.behind = orr_blob_create(behind + i + 1, (count - i - 1) * sizeof *behind);
            orr_blob_release(blob);
            return box;
        }
    }
    return NULL;
}

void hud_set_focus(OrrWorld *world, OrrEntity widget) {
    SceneHudState state = hud_state(world);
    if (orr_entity_equal(state.focused, widget)) {
        return;
    }
    orr_blob_retain(state.behind);
    if (state.focused.index && widget.index) {
        leave_behind(&state);
    }
    hud_move_focus(world, &state, widget);
    state.reveals = true;
    orr_entity_set(world, scene_root(world), SCENE_HUD_STATE, &state);
    orr_blob_release(state.behind);
}

void hud_settle_focus(HudTurn *turn) {
    SceneHudState *state = &turn->state;
    const HudBox *focused = hud_find(turn->hud, state->focused);
    if (can_focus(turn, focused)) {
        if (state->reveals) {
            reveal(turn, focused);
        }
    } else if (turn->menu && (state->focused.index || state->ringed || turn->input->command)) {
        if (state->focused.index) {
            leave_behind(state);
        }
        const HudBox *back = go_back(turn);
        focus_on(turn, back ? back : step(turn, turn->menu, NULL, true));
    } else if (!turn->menu) {
        orr_blob_release(state->behind);
        state->behind = NULL;
        focus_on(turn, NULL);
    }
    state->reveals = false;
}

// Navigating

/// The nearest widget to one side, favouring those that are in line. Up and down go round.
static const HudBox *look(const HudTurn *turn, const HudBox *scope, const HudBox *from, int axis,
                          float sign) {
    const HudBox *best = NULL;
    float least = INFINITY;
    for (const HudBox *box = scope; box < end_of(turn, scope); box++) {
        if (box == from || !hud_is_usable(turn, box)) {
            continue;
        }
        float gaps[2], apart[2];
        for (int i = 0; i < 2; i++) {
            const HudRect *a = &from->rect, *b = &box->rect;
            apart[i] = b->at[i] + b->size[i] / 2 - a->at[i] - a->size[i] / 2;
            gaps[i] = fabsf(apart[i]) - (a->size[i] + b->size[i]) / 2;
        }
        bool is_ahead = apart[axis] * sign > 0;
        if (gaps[axis] < -1 || (axis == 0 && !is_ahead)) {
            continue;
        }
        // What is scrolled out of sight comes last, unless it is in the same container.
        HudRect seen = hud_rect_intersect(box->rect, box->clip);
        bool is_unseen =
            (seen.size[0] == 0 || seen.size[1] == 0) &&
            (box->clip.at[0] != from->clip.at[0] || box->clip.at[1] != from->clip.at[1]);
        bool leaves = box->clip.size[1] > from->clip.size[1];
        float cost = (is_ahead ? gaps[axis] : 1e5f - gaps[axis]) + 4 * fmaxf(gaps[!axis], 0) +
                     (is_unseen ? 2e4f : 0) + (leaves && axis == 1 ? 1e3f : 0);
        const OrrHudWidget *widget = widget_of(turn, box);
        cost -= widget->kind == ORR_WIDGET_TAB && widget->value != 0 && axis == 1 ? 0.5f : 0;
        if (cost < least) {
            least = cost;
            best = box;
        }
    }
    return best;
}

/// Chooses the tab beside the first one in the scope that is chosen.
static void turn_page(HudTurn *turn, const HudBox *scope, bool forwards) {
    BASE_ARRAY(const HudBox *) tabs = {0};
    size_t chosen = 0;
    for (const HudBox *box = scope; box < end_of(turn, scope); box++) {
        if (hud_is_usable(turn, box) && widget_of(turn, box)->kind == ORR_WIDGET_TAB &&
            (!tabs.count || box->parent == tabs.items[0]->parent)) {
            chosen = widget_of(turn, box)->value != 0 ? tabs.count : chosen;
            base_array_push(&tabs, box);
        }
    }
    if (tabs.count) {
        const HudBox *next = tabs.items[(chosen + (forwards ? 1 : tabs.count - 1)) % tabs.count];
        hud_activate(turn, next);
        focus_on(turn, next);
    }
    base_array_free(&tabs);
}

/// Returns whether it was for the widget itself, and not for moving on from it.
static bool adjust(HudTurn *turn, const HudBox *box, float sign) {
    const OrrHudWidget *widget = widget_of(turn, box);
    if (widget->kind == ORR_WIDGET_SLIDER) {
        float range = widget->max - widget->min;
        float by = widget->step > 0 ? copysignf(widget->step, range) : range * NUDGE;
        if (hud_set_value(turn->hud->world, box->entity, widget->value + sign * by)) {
            hud_announce(turn, box->entity);
        }
    }
    return widget->kind == ORR_WIDGET_SLIDER;
}

/// Closes the frontmost window that keys reach. Failing that, it leaves what isn't in a menu.
static void cancel(HudTurn *turn, const HudBox *scope) {
    for (size_t i = scope->end; turn->menu && i-- > hud_index(turn->hud, scope);) {
        const HudBox *box = &turn->hud->boxes.items[i];
        const OrrHudWindow *window = hud_parts(turn->hud, box).window;
        if (window && window->closable && !box->disabled) {
            hud_close(turn, box);
            turn->claims.cancel = true;
            return;
        }
    }
    if (!turn->menu) {
        focus_on(turn, NULL);
        turn->claims.cancel = true;
    }
}

static void pan(HudTurn *turn, const HudBox *scope, const HudBox *focused) {
    bool done = hud_scroll_by(turn, focused, turn->input->pan);
    for (const HudBox *box = scope; !done && box < end_of(turn, scope); box++) {
        done = hud_scroll_by(turn, box, turn->input->pan);
    }
}

/// Returns where the focus goes, or NULL if it stays.
static const HudBox *obey(HudTurn *turn, const HudBox *scope, const HudBox *focused) {
    HudCommand command = turn->input->command;
    float sign = command == HUD_LEFT || command == HUD_UP ? -1 : 1;
    switch (command) {
    case HUD_LEFT:
    case HUD_RIGHT:
        return adjust(turn, focused, sign) ? NULL : look(turn, scope, focused, 0, sign);
    case HUD_UP:
    case HUD_DOWN:
        return look(turn, scope, focused, 1, sign);
    case HUD_NEXT:
    case HUD_PREVIOUS:
        return step(turn, scope, focused, command == HUD_NEXT);
    case HUD_NEXT_TAB:
    case HUD_PREVIOUS_TAB:
        turn_page(turn, scope, command == HUD_NEXT_TAB);
        break;
    case HUD_ACCEPT:
        if (hud_typing_box(turn)) {
            hud_send(turn, "submitted", focused->entity, ORR_NO_ENTITY);
        }
        hud_activate(turn, focused);
        break;
    case HUD_CANCEL:
    case HUD_NO_COMMAND:
        break;
    }
    return NULL;
}

void hud_navigate(HudTurn *turn) {
    const HudBox *focused = hud_find(turn->hud, turn->state.focused), *scope = turn->menu;
    if (focused && (!scope || focused >= end_of(turn, scope))) {
        scope = &turn->hud->boxes.items[focused->canvas];
    }
    if (!scope) {
        return;
    }
    turn->claims.navigation = true;
    if (turn->input->pan != 0) {
        pan(turn, scope, focused);
    }
    if (turn->input->command == HUD_CANCEL) {
        cancel(turn, scope);
    } else if (turn->input->command && focused) {
        const HudBox *next = obey(turn, scope, focused);
        turn->state.ringed = true;
        if (next) {
            focus_on(turn, next);
        }
    }
}
