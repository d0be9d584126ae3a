/// The development player's drop-down console, over the game's window.
#pragma once

#include "player/remote.h"
#include "player/screen.h"

/// Collects the log from now on. `remote` needs no game until the window shows one.
ScreenOverlay player_console_open(Remote *remote);
void player_console_close(const ScreenOverlay *overlay);
