#include "base/log.h"
#include "editor/shell/shell.h"
#include "ui/popup.h"

#include <string.h>

/// Second keys that other tools have taught, which apply while nothing is bound to them.
static const struct {
    Chord chord;
    const char *command;
} habits[] = {
    {MOD_CTRL | 'y', "redo"},
    {MOD_CTRL | MOD_SHIFT | 'p', "palette"},
    {KEY_F1 + 2, "palette"},
    {MOD_CTRL | MOD_SHIFT | '=', "scale-up"},
};

void shell_commands_destroy(Commands *commands) {
    script_table_destroy(commands->table);
    base_array_free(&commands->bindings);
}

void shell_commands_add(Editor *editor, const ScriptRow *rows, size_t count) {
    script_table_add(editor->commands.table, rows, count, editor);
    shell_commands_bind(editor, NULL, false);
}

void shell_commands_bind(Editor *editor, const PanelDesc *owner, bool needs_focus) {
    Commands *commands = &editor->commands;
    while (commands->rows_seen < script_table_count(commands->table)) {
        const ScriptRow *row = script_table_row(commands->table, commands->rows_seen++);
        if (!row->title) {
            continue;
        }
        Chord chord = row->shortcut ? platform_chord_parse(row->shortcut) : 0;
        CvarDesc variable = {
            .name = base_arena_format(&editor->arena, "key.%s", row->name),
            .type = CVAR_TEXT,
            .text = base_arena_format(&editor->arena, "%s", platform_chord_name(chord).text),
        };
        base_cvars_add(editor->preferences.values, &variable, 1);
        base_array_push(&commands->bindings,
                        (Binding){row, owner, needs_focus, variable.name, chord});
    }
}

void shell_commands_update(Editor *editor) {
    Commands *commands = &editor->commands;
    Cvars *preferences = editor->preferences.values;
    shell_commands_bind(editor, NULL, false);
    if (commands->preferences_seen == base_cvars_revision(preferences)) {
        return;
    }
    BASE_EACH (binding, &commands->bindings) {
        const char *text = base_cvar_text(preferences, binding->variable);
        Chord chord = platform_chord_parse(text);
        if (chord || !*text) {
            binding->chord = chord;
        } else {
            base_log(LOG_WARNING, "%s: \"%s\" names no key. Write one like Ctrl+Shift+K.",
                     binding->variable, text);
            base_cvar_set_text(preferences, binding->variable,
                               platform_chord_name(binding->chord).text);
        }
    }
    commands->preferences_seen = base_cvars_revision(preferences);
}

/// The focused panel's own binding comes first, and then one that the user chose.
static const ScriptRow *row_for_chord(const Editor *editor, Chord chord) {
    const Panel *focused = shell_focused_panel(editor);
    const ScriptRow *best = NULL;
    int best_rank = -1;
    BASE_EACH (binding, &editor->commands.bindings) {
        if (binding->chord != chord ||
            (binding->needs_focus && (!focused || focused->desc != binding->owner))) {
            continue;
        }
        int rank = 2 * binding->needs_focus +
                   !base_cvar_is_default(editor->preferences.values, binding->variable);
        if (rank > best_rank) {
            best = binding->row;
            best_rank = rank;
        }
    }
    for (size_t i = 0; !best && i < ORR_COUNT(habits); i++) {
        if (habits[i].chord == chord) {
            best = script_table_find(editor->commands.table, habits[i].command);
        }
    }
    return best;
}

static bool could_be_typing(Chord chord) {
    Key key = chord & ~(Chord)MOD_ALL;
    return !(chord & (MOD_CTRL | MOD_SUPER)) && (key < KEY_F1 || key > KEY_F24);
}

/// Holding any other key down would make copies without end, or flicker a toggle.
static bool repeats(const ScriptRow *row) {
    return strcmp(row->name, "undo") == 0 || strcmp(row->name, "redo") == 0;
}

void shell_commands_take_key(Editor *editor) {
    Ui *ui = editor->ui;
    Chord chord = ui_pending_key(ui);
    if (!chord || ui_any_popup_open(ui) || ui_any_dialog_open(ui) ||
        (ui_is_typing(ui) && could_be_typing(chord))) {
        return;
    }
    const ScriptRow *row = row_for_chord(editor, chord);
    if (row && (!ui_key_is_repeat(ui) || repeats(row))) {
        ui_consume_key(ui);
        shell_invoke(editor, row);
    }
}

void shell_invoke(Editor *editor, const ScriptRow *row) {
    OrrError error;
    if (!script_row_invoke(editor->commands.table, row, editor->document, &error)) {
        base_log(LOG_ERROR, "%s", error.message);
    }
    editor_request_redraw(editor);
}

void editor_invoke(Editor *editor, const char *command) {
    const ScriptRow *row = script_table_find(editor->commands.table, command);
    if (row) {
        shell_invoke(editor, row);
    } else {
        base_log(LOG_ERROR, "there is no command named \"%s\"", command);
    }
}

Chord editor_shortcut(const Editor *editor, const char *command) {
    const ScriptRow *row = script_table_find(editor->commands.table, command);
    BASE_EACH (binding, &editor->commands.bindings) {
        if (binding->row == row) {
            return binding->chord;
        }
    }
    return 0;
}

const Binding *shell_binding_rival(const Editor *editor, const Binding *binding) {
    BASE_EACH (other, &editor->commands.bindings) {
        bool apart = binding->needs_focus && other->needs_focus && binding->owner != other->owner;
        if (other != binding && binding->chord && other->chord == binding->chord && !apart) {
            return other;
        }
    }
    return NULL;
}

const char *shell_binding_group(const Editor *editor, const Binding *binding) {
    const char *menu = binding->row->menu;
    if (binding->owner && (binding->needs_focus || !menu)) {
        return binding->owner->name;
    }
    if (!menu) {
        return "General";
    }
    const char *slash = strchr(menu, '/');
    return slash ? ui_format(editor->ui, "%.*s › %s", (int)(slash - menu), menu, slash + 1) : menu;
}
