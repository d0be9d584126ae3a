/// A game in a window of its own.
#pragma once

#include "player/remote.h"

/// Ticks in real time until the game quits, the window closes or `ticks` have run.
bool player_screen_run(Remote *remote, const char *title, uint64_t ticks, OrrError *error);
