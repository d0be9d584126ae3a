/// The player as an editor runs it: see link/protocol.h.
#pragma once

#include "base/core.h"

/// Returns when the game quits, or has been described. Failures after the link is up go there.
bool player_serve(OrrError *error);
