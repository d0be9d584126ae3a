/// One tick's work on the interface, as pointer.c, focus.c and typing.c share it.
#pragma once

#include "hud/state.h"

typedef struct HudTurn {
    Hud *hud;
    const HudInput *input;
    HudEvents *events;
    SceneHudState state; ///< Stored when the turn ends. It holds a reference to `behind`.
    HudClaims claims;
    const HudBox *modal; ///< The frontmost, if there is one.
    const HudBox *menu;  ///< The frontmost modal window or menu, which keys move about in.
} HudTurn;

// input.c

void hud_send(HudTurn *turn, const char *name, OrrEntity entity, OrrEntity other);
/// Sends the widget's own event, or else "clicked" or "changed".
void hud_announce(HudTurn *turn, OrrEntity widget);
/// Does what a click on the widget does.
void hud_activate(HudTurn *turn, const HudBox *box);
void hud_close(HudTurn *turn, const HudBox *window);
void hud_scroll_to(HudTurn *turn, const HudBox *box, int axis, float scroll);
/// Scrolls the nearest container that can from `box` up, downwards or else across.
bool hud_scroll_by(HudTurn *turn, const HudBox *box, float distance);
/// A text box that gains the focus has all of its text selected.
void hud_move_focus(const OrrWorld *world, SceneHudState *state, OrrEntity widget);

/// NULL for a canvas.
static inline const HudBox *hud_parent(const Hud *hud, const HudBox *box) {
    return box->parent == hud_index(hud, box) ? NULL : &hud->boxes.items[box->parent];
}

// focus.c

/// Whether it is a widget that takes input now.
bool hud_is_usable(const HudTurn *turn, const HudBox *box);
/// Takes the focus from what can't have it, and sees that a menu has one for keys to move.
void hud_settle_focus(HudTurn *turn);
void hud_navigate(HudTurn *turn);

// pointer.c

void hud_point(HudTurn *turn);

// typing.c

bool hud_is_text_box(const OrrWorld *world, OrrEntity entity);
/// The text box that has the focus, or NULL.
const HudBox *hud_typing_box(const HudTurn *turn);
void hud_type(HudTurn *turn, const HudBox *box);
/// Moves the caret to `x`, in the canvas's units.
void hud_place_caret(HudTurn *turn, const HudBox *box, float x, bool selects);
