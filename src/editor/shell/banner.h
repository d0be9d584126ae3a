/// A strip across the window that says how things stand, with buttons at its right.
#pragma once

#include "ui/widgets.h"

/// Takes it off the top of `area`, and returns the room that is in it. Observers see
/// "name/Message" and each button.
UiRect shell_banner_begin(Ui *ui, const char *name, UiRect *area, UiColor color, float strength);
/// Takes its room from the right.
bool shell_banner_button(Ui *ui, UiRect *room, const char *label);
/// The message has what room is left.
void shell_banner_end(Ui *ui, UiRect room, const char *icon, UiColor color, const char *text);
