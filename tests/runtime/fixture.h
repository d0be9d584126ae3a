/// Games whose code is a function of the test.
#pragma once

#include "runtime/runtime.h"
#include "support/test.h"

#include <orrery/orrery.h>

/// Headless, and saves to the scratch folder. Fails the test if the game doesn't start.
OrrGame *fixture_start(RuntimeDesc desc);
void fixture_run(OrrGame *game, unsigned ticks);
uint64_t fixture_hash(OrrGame *game);
/// Runs a line of the game's console, and returns what it printed or else its error.
const char *fixture_execute(OrrGame *game, const char *text);

/// Starts to collect the log, quietly.
void fixture_listen(void);
/// Stops, and returns it.
const char *fixture_heard(void);
