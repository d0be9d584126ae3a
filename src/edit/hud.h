/// Making the elements of a game's interface. See docs/game-ui-editing.md.
#pragma once

#include "edit/command.h"
#include "scene/hud.h"

/// Whether it is a canvas or an element.
bool edit_hud_is_node(const OrrWorld *world, OrrEntity entity);
/// The preset that it most resembles. It must be one of those.
OrrHudPreset edit_hud_preset_of(const OrrWorld *world, OrrEntity node);
/// Whether an element has a look of its own, unlike one that only holds others.
bool edit_hud_draws(const OrrWorld *world, OrrEntity element);
/// Whether new elements belong inside it, as they do in a canvas and not in a button.
bool edit_hud_holds_others(const OrrWorld *world, OrrEntity node);

// These commands point to what they were given.

/// Gives an image element a texture made of the file.
EditCommand edit_hud_set_picture(const OrrWorld *world, const OrrEntity *image, const char *path);
/// Makes one of the picture's shape, `offset` from the middle of a parent that is no row or column.
EditCommand edit_hud_add_picture(OrrEntity parent, const char *path, const float offset[2]);

// For edit/.

/// Makes a new node what the object stands for, with `text` as any caption.
void edit_hud_furnish(OrrWorld *world, OrrEntity node, EditObject object, const char *text);
/// Adds the rows of Create > UI.
void edit_register_hud_verbs(ScriptTable *table);
