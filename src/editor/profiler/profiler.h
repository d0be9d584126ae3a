/// The Profiler panel, for the rest of the editor. See docs/profiling.md.
#pragma once

#include "editor/editor.h"

/// Takes a LINK_PROFILE message from the player.
bool profiler_take_game_events(Editor *editor, const char *bytes, size_t size, OrrError *error);

/// Leaves what base_leaks_find gave, for the next editor's panel to show. NULL is no leaks.
void profiler_remember_leaks(const char *leaks);
