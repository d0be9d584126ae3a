/// The part of a text field that number fields share: owning the keyboard and editing.
#pragma once

#include "ui/fields.h"
#include "ui/internal.h"

/// Call for every field, whether or not it wants the keyboard, so that Tab can reach it. Returns
/// whether it has it. On gaining it, the editor starts with `text` selected.
bool ui_typing_claim(Ui *ui, UiId id, const char *text, bool wanted);
/// Applies the frame's input to the editor, which shows in `rect`. It leaves the frame's key
/// pending if that was Enter, Escape or one for the edit's `key`.
UiEdit ui_typing_update(Ui *ui, UiItem item, UiRect rect, const UiTextField *field);
/// Draws the editor, with its caret and selection.
void ui_typing_draw(Ui *ui, UiRect rect, const UiTextField *field);
/// Draws text that isn't being edited, where the editor would.
void ui_typing_draw_idle(Ui *ui, UiRect rect, const char *text, const UiTextField *field);
