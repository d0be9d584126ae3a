/// What a console needs of a game, beside runtime_execute.
#pragma once

#include "script/script.h"

#include <orrery/game.h>

/// Replaces `completions` with the ways to finish the last word of a line.
void runtime_complete(OrrGame *game, const char *text, ScriptCompletions *completions);
