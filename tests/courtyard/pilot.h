/// Plays Courtyard with the keys and the mouse, by following a route. Its lines are:
///
///     press KEY      Taps it.
///     wait TICKS
///     go PLACE       Runs there, and fights any sentry on the way.
///     jump PLACE     Jumps, and steers for it until it lands.
///     drag PLACE     Takes hold of the nearest crate, and drags that there.
///     await NODE Y   Stands until the node is at that height.
///     enter NODE     Runs at it until the level changes or the game ends.
///     have ITEM N    Fails unless it has that many.
///
/// A place is a node, as for orr_node_find, or an X and a Z.
#pragma once

#include "courtyard.h"

/// Fails, naming the line, if a step can't be done.
bool pilot_follow(OrrGame *game, const char *route, OrrError *error);
