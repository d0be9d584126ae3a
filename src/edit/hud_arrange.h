/// From where an element should be to the fields that put it there. Lengths are in canvas units.
#pragma once

#include "edit/command.h"
#include "hud/hud.h"

/// An element as it was laid out.
typedef struct EditHudPiece {
    OrrEntity entity;
    OrrHudElement element;
    HudRect rect;
    HudRect room; ///< What its parent offers.
    float scale;  ///< Pixels to a unit.
    int line;     ///< The axis along which its parent places it, or -1.
} EditHudPiece;

/// The frontmost unlocked element that draws something at a pixel, or failing that the frontmost
/// that is there at all. May be NULL.
const HudBox *edit_hud_pick(const OrrWorld *world, const Hud *hud, const float pixel[2]);
/// Fails for a canvas, and for what is locked or doesn't show.
bool edit_hud_piece(const OrrWorld *world, const Hud *hud, OrrEntity entity, EditHudPiece *piece);

/// The element that takes `rect`, with the same anchor. Along a row or column only the size is its
/// own, and setting that gives up its share of the room.
OrrHudElement edit_hud_placed(const EditHudPiece *piece, HudRect rect);
/// The element that has another anchor, and stays where it is.
OrrHudElement edit_hud_anchored(const EditHudPiece *piece, const float anchor[2]);

/// How an element follows its parent along one axis.
typedef enum EditHudPin {
    EDIT_PIN_START,
    EDIT_PIN_CENTER,
    EDIT_PIN_END,
    EDIT_PIN_STRETCH,
    EDIT_PIN_OTHER, ///< None of those.
} EditHudPin;

EditHudPin edit_hud_pin_of(const OrrHudElement *element, int axis);
/// The element with those pins. Unless it `stays`, it also goes to them.
OrrHudElement edit_hud_pinned(const EditHudPiece *piece, const EditHudPin pins[2], bool stays);

/// Gives each target its element's anchor, offset, size and fill. It points to what it was given.
EditCommand edit_hud_command(const char *label, const OrrEntity *targets,
                             const OrrHudElement *elements, size_t count);
