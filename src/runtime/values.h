/// Checks on what a game's systems and commands give to orr_entity_set.
#pragma once

#include <orrery/game.h>

/// From now on, a name that doesn't exist is reported and refused. A transform that isn't finite
/// is reported and stored, so that the debugger can show who wrote it.
void runtime_check_values(OrrGame *game);
