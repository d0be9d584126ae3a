/// A game in a window of its own.
#pragma once

#include "runtime/runtime.h"

/// Ticks in real time until the game quits, the window closes or `ticks` have run.
bool player_screen_run(OrrGame *game, const char *title, uint64_t ticks, OrrError *error);
