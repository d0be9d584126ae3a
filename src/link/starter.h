/// The code that a new project starts with.
#pragma once

#include "base/core.h"

/// Writes src/game.c under the folder of a project that was just made.
bool link_project_add_starter(const char *root, OrrError *error);
