#include "editor/console/prompt.h"

#include "editor/console/log.h"
#include "script/script.h"
#include "ui/fields.h"

#include <string.h>

void console_prompt_free(ConsolePrompt *prompt) {
    BASE_EACH (line, &prompt->history) {
        base_free(*line);
    }
    base_array_free(&prompt->history);
    base_buffer_free(&prompt->text);
    base_buffer_free(&prompt->draft);
    base_buffer_free(&prompt->completed);
    script_completions_free(&prompt->completions);
}

static void find_completions(ConsolePrompt *prompt, Panel *panel) {
    base_buffer_set_text(&prompt->completed, base_buffer_text(&prompt->text));
    prompt->tabs = 0;
    script_complete(editor_commands(panel->editor), panel->document,
                    base_buffer_text(&prompt->completed), &prompt->completions);
}

static void replace(ConsolePrompt *prompt, Panel *panel, const char *text) {
    ui_replace_text(panel->ui, &prompt->text, text);
    find_completions(prompt, panel);
}

/// The line with its last word replaced by the first `length` bytes of `word`.
static const char *with_word(const ConsolePrompt *prompt, Ui *ui, const char *word, size_t length) {
    return ui_format(ui, "%.*s%.*s", (int)prompt->completions.start,
                     base_buffer_text(&prompt->completed), (int)length, word);
}

/// Fills in what the candidates share. When that is nothing more, it steps through them.
static void complete(ConsolePrompt *prompt, Panel *panel) {
    if (!prompt->tabs) {
        find_completions(prompt, panel);
    }
    const ScriptCompletions *completions = &prompt->completions;
    size_t count = completions->candidates.count;
    if (!count) {
        return;
    }
    Ui *ui = panel->ui;
    const char *shared = with_word(prompt, ui, completions->candidates.items[0],
                                   script_completions_shared(completions));
    if (count == 1) {
        // A path or a component may go on, so only other words get a space after them.
        const char *word = completions->candidates.items[0];
        bool open_ended = strchr(word, '/') || strchr(".:", word[strlen(word) - 1]);
        replace(prompt, panel, open_ended ? shared : ui_format(ui, "%s ", shared));
    } else if (strlen(shared) > prompt->completed.size) {
        replace(prompt, panel, shared);
    } else {
        const char *word = completions->candidates.items[prompt->tabs++ % count];
        ui_replace_text(ui, &prompt->text, with_word(prompt, ui, word, strlen(word)));
    }
}

static void recall(ConsolePrompt *prompt, Panel *panel, size_t steps_back) {
    if (steps_back > prompt->history.count) {
        return;
    }
    if (!prompt->steps_back) {
        base_buffer_set_text(&prompt->draft, base_buffer_text(&prompt->text));
    }
    prompt->steps_back = steps_back;
    replace(prompt, panel,
            steps_back ? prompt->history.items[prompt->history.count - steps_back]
                       : base_buffer_text(&prompt->draft));
}

static bool enter(ConsolePrompt *prompt, Panel *panel) {
    const char *line = base_buffer_text(&prompt->text);
    if (!line[strspn(line, " ")]) {
        return false;
    }
    if (!prompt->history.count || strcmp(base_array_last(&prompt->history), line) != 0) {
        base_array_push(&prompt->history, base_string_copy(line));
    }
    console_log_add_typed(editor_log(panel->editor), line);
    edit_post(panel->document,
              &(EditCommand){EDIT_SCRIPT, .text = line, .table = editor_commands(panel->editor)});
    prompt->steps_back = 0;
    replace(prompt, panel, "");
    return true;
}

/// What the only candidate would add, or NULL.
static const char *only_ending(const ConsolePrompt *prompt, Ui *ui) {
    const ScriptCompletions *completions = &prompt->completions;
    if (!prompt->text.size || completions->candidates.count != 1) {
        return NULL;
    }
    const char *word = completions->candidates.items[0];
    const char *whole = with_word(prompt, ui, word, strlen(word));
    bool continues = strncmp(whole, base_buffer_text(&prompt->text), prompt->text.size) == 0;
    return continues ? whole + prompt->text.size : NULL;
}

bool console_prompt(ConsolePrompt *prompt, Panel *panel, UiRect rect) {
    Ui *ui = panel->ui;
    if (prompt->wants_focus) {
        prompt->wants_focus = false;
        ui_focus_next(ui);
    }
    UiTextField field = {
        .hint = "Type a command, or help",
        .icon = "chevron-right",
        .completion = only_ending(prompt, ui),
        .font = UI_FONT_MONO,
        .keeps_focus = true,
        .keeps_tab = true,
    };
    ui_next_rect(ui, rect);
    UiEdit edit = ui_text_field(ui, "Command", &prompt->text, field);
    if (edit.escaped) {
        prompt->text.size = 0;
        prompt->steps_back = 0;
    }
    if (edit.changed || edit.escaped) {
        find_completions(prompt, panel);
        editor_request_redraw(panel->editor);
    }
    if (edit.key == KEY_TAB) {
        complete(prompt, panel);
    } else if (edit.key == KEY_UP) {
        recall(prompt, panel, prompt->steps_back + 1);
    } else if (edit.key == KEY_DOWN && prompt->steps_back) {
        recall(prompt, panel, prompt->steps_back - 1);
    }
    return edit.submitted && enter(prompt, panel);
}

bool console_prompt_has_hint(const ConsolePrompt *prompt) {
    return prompt->text.size > 0;
}

static const char *usage(const ConsolePrompt *prompt, Panel *panel) {
    const char *line = base_buffer_text(&prompt->text);
    const char *command = strrchr(line, ';') ? strrchr(line, ';') + 1 : line;
    command += strspn(command, " ");
    const char *name = ui_format(panel->ui, "%.*s", (int)strcspn(command, " "), command);
    const ScriptRow *row = script_table_find(editor_commands(panel->editor), name);
    return row ? ui_format(panel->ui, "%s %s · %s", name, row->usage ? row->usage : "", row->help)
               : "";
}

void console_prompt_hint(const ConsolePrompt *prompt, Panel *panel, UiRect rect) {
    Ui *ui = panel->ui;
    size_t count = prompt->completions.candidates.count;
    UiTextStyle style = {UI_FONT_MONO, UI_COLOR_TEXT_DIM};
    if (count < 2) {
        ui_draw_text(ui, rect, usage(prompt, panel), style);
        ui_report(ui, "Usage", rect, usage(prompt, panel), UI_STATE_STATIC);
        return;
    }
    ui_push_name(ui, "Completions");
    size_t first = prompt->tabs ? (prompt->tabs - 1) % count : 0;
    for (size_t i = 0; i < count && rect.width > 4 * UI_PADDING; i++) {
        const char *word = prompt->completions.candidates.items[(first + i) % count];
        float width = ui_text_width(ui, word, style.font) + 2 * UI_PADDING;
        UiRect cell = ui_cut_left(&rect, BASE_MIN(width, rect.width));
        style.color = prompt->tabs && i == 0 ? UI_COLOR_ACCENT : UI_COLOR_TEXT_DIM;
        ui_draw_text(ui, cell, word, style);
        ui_report(ui, word, cell, NULL, UI_STATE_STATIC);
    }
    ui_pop_id(ui);
}
