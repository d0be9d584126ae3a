/// The versioned JSON files in the user's configuration folder. None of their faults is fatal.
#pragma once

#include "base/json.h"
#include "editor/editor.h"

/// Always an object: an empty one if the file is missing or can't be used, which is reported.
JsonValue *shell_config_load(Editor *editor, Arena *arena, const char *name);
/// Reports a fault in the file, and sets it aside. What could be read should be saved again.
void shell_config_report(Editor *editor, const char *name, const char *fault);
bool shell_config_exists(const Editor *editor, const char *name);
/// Adds the version to `root` and writes it, unless the file is from a newer Orrery. A failure is
/// reported.
void shell_config_save(Editor *editor, Arena *arena, const char *name, JsonValue *root);
