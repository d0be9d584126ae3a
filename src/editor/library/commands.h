/// The commands behind the action buttons of library objects.
#pragma once

#include "script/table.h"

#define LIBRARY_COMMAND_COUNT 3

extern const ScriptRow library_commands[LIBRARY_COMMAND_COUNT];
