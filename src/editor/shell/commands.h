/// The command table as the editor uses it: running rows, and the keys that are bound to them.
#pragma once

#include "editor/editor.h"

/// A row that has a title, and so can be run with no arguments.
typedef struct Binding {
    const ScriptRow *row;
    const PanelDesc *owner; ///< The kind of panel that added it, or NULL.
    bool needs_focus;       ///< The shortcut applies only in such a panel.
    const char *variable;   ///< The preference that holds its shortcut, as text.
    Chord chord;
} Binding;

typedef struct Commands {
    ScriptTable *table;
    BASE_ARRAY(Binding) bindings;
    size_t rows_seen;
    uint64_t preferences_seen;
} Commands;

void shell_commands_destroy(Commands *commands);

/// Adds rows whose `user` is the editor.
void shell_commands_add(Editor *editor, const ScriptRow *rows, size_t count);
/// Gives a binding to each row that was added to the table since the last call.
void shell_commands_bind(Editor *editor, const PanelDesc *owner, bool needs_focus);
/// Catches up with the preferences.
void shell_commands_update(Editor *editor);
/// Runs the row that the frame's key is bound to. Call it last, so that widgets get keys first.
void shell_commands_take_key(Editor *editor);

/// A failure is reported.
void shell_invoke(Editor *editor, const ScriptRow *row);

/// Another binding that the same key would run in the same place, or NULL.
const Binding *shell_binding_rival(const Editor *editor, const Binding *binding);
/// Where users know the command from: its menu or its panel. Lasts for the frame.
const char *shell_binding_group(const Editor *editor, const Binding *binding);
