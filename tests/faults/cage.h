/// Keeps a process, and all that it starts, away from the rest of the computer, with Landlock.
#pragma once

#include "base/core.h"

bool cage_is_available(void);
/// From here on it can write only in `folder`, read only that, the system and the build, run only
/// the C compiler and the player, and reach no network or other program. Call it with no threads.
void cage_enter(const char *folder);
