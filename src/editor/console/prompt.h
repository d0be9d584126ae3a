/// The console's input line, with completion and history.
#pragma once

#include "editor/panel.h"

/// A zeroed one is ready to use.
typedef struct ConsolePrompt {
    Buffer text;
    bool wants_focus;

    BASE_ARRAY(char *) history; ///< Oldest first.
    size_t steps_back;          ///< Zero is the line being written, which meanwhile waits in:
    Buffer draft;

    ScriptCompletions completions;
    Buffer completed; ///< The text that they are for.
    size_t tabs;      ///< How many of them Tab has stepped through.
} ConsolePrompt;

/// Returns whether a command was entered.
bool console_prompt(ConsolePrompt *prompt, Panel *panel, UiRect rect);
/// Whether console_prompt_hint has something to show.
bool console_prompt_has_hint(const ConsolePrompt *prompt);
/// One line: the ways to go on, or else how the command is used.
void console_prompt_hint(const ConsolePrompt *prompt, Panel *panel, UiRect rect);
void console_prompt_free(ConsolePrompt *prompt);
