/// Finding the tick on which a game should pause.
#pragma once

#include "link/protocol.h"
#include "world/delta.h"

typedef struct Breakpoints Breakpoints;

/// `list` is an array of LinkBreakpoint. `root` is the project's, or NULL. Destroy them before the
/// world.
Breakpoints *player_breakpoints_create(OrrWorld *world, const char *root, const void *list,
                                       size_t size);
/// Accepts NULL.
void player_breakpoints_destroy(Breakpoints *breakpoints);

/// Call it after every change to the world, with its delta or NULL. Returns whether one was hit,
/// and if so the first that was.
bool player_breakpoints_check(Breakpoints *breakpoints, const WorldDelta *delta, uint64_t *index);
