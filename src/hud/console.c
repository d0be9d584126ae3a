#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "base/utf8.h"
#include "hud/console_state.h"

#include <math.h>
#include <string.h>

enum { MOST_LINES = 2000, MOST_LINE_BYTES = 2000, MOST_HISTORY = 200, PAGE_LINES = 10 };

/// The key below Escape, whatever it types.
enum { CONTROL_GRAVE = 53 };

// The log

static void add_line(HudConsole *console, ConsoleTone tone, const char *text, size_t length) {
    length = BASE_MIN(length, MOST_LINE_BYTES);
    ConsoleLine *last = console->lines.count ? &base_array_last(&console->lines) : NULL;
    if (last && last->tone == tone && strncmp(last->text, text, length) == 0 &&
        !last->text[length] && length) {
        last->repeats++;
        return;
    }
    if (console->lines.count == MOST_LINES) {
        base_free(console->lines.items[0].text);
        base_array_remove(&console->lines, 0);
    }
    char *copy = memcpy(base_alloc(MEMORY_GENERAL, length + 1), text, length);
    base_array_push(&console->lines, (ConsoleLine){copy, tone});
    // Someone who has scrolled back keeps their place.
    console->scroll = BASE_MIN(console->scroll + (console->scroll > 0), console->lines.count - 1);
}

static void print(HudConsole *console, ConsoleTone tone, const char *text) {
    base_mutex_lock(&console->mutex);
    while (*text) {
        size_t length = strcspn(text, "\n");
        add_line(console, tone, text, length);
        text += length + (text[length] == '\n');
    }
    base_mutex_unlock(&console->mutex);
}

static void take_log(void *console, LogLevel level, const char *message) {
    static const ConsoleTone tones[] = {
        [LOG_WARNING] = CONSOLE_WARNING, [LOG_ERROR] = CONSOLE_ERROR};
    if (level > LOG_DEBUG) {
        print(console, tones[level], message);
    }
}

static void clear_lines(HudConsole *console) {
    base_mutex_lock(&console->mutex);
    BASE_EACH (line, &console->lines) {
        base_free(line->text);
    }
    base_array_free(&console->lines);
    console->scroll = 0;
    base_mutex_unlock(&console->mutex);
}

static void scroll_back(HudConsole *console, long lines) {
    base_mutex_lock(&console->mutex);
    long most = BASE_MAX((long)console->lines.count - 1, 0);
    console->scroll = BASE_CLAMP((long)console->scroll + lines, 0, most);
    base_mutex_unlock(&console->mutex);
}

// The line being typed

/// Puts `length` bytes in place of those from `begin` to `end`, and the caret after them.
static void replace(HudConsole *console, size_t begin, size_t end, const char *text,
                    size_t length) {
    const char *old = base_buffer_text(&console->input);
    Buffer changed = {0};
    base_buffer_format(&changed, "%.*s%.*s%s", (int)begin, old, (int)length, text, old + end);
    for (size_t i = begin; i < begin + length; i++) {
        if ((unsigned char)changed.data[i] < ' ') {
            changed.data[i] = changed.data[i] == '\n' ? ';' : ' ';
        }
    }
    base_buffer_free(&console->input);
    console->input = changed;
    console->caret = begin + length;
}

static void insert(HudConsole *console, const char *text) {
    replace(console, console->caret, console->caret, text, strlen(text));
}

static void set_input(HudConsole *console, const char *text) {
    replace(console, 0, console->input.size, text, strlen(text));
}

/// Where the caret would be a character or a word that way.
static size_t step(const HudConsole *console, int direction, bool by_word) {
    const char *text = base_buffer_text(&console->input);
    size_t at = console->caret, stop = direction < 0 ? 0 : console->input.size;
    if (by_word) {
        return hud_text_step_word(text, at, direction);
    }
    do {
        at += at == stop ? 0 : direction;
    } while (at != stop && base_utf8_continues(text[at]));
    return at;
}

static void paste(HudConsole *console) {
    Buffer text = {0};
    if (console->desc.paste) {
        console->desc.paste(console->desc.user, &text);
    }
    insert(console, base_buffer_text(&text));
    base_buffer_free(&text);
}

/// Types what all the candidates start with, and lists them if that leaves a choice.
static void complete(HudConsole *console) {
    ScriptCompletions found = {0};
    Buffer text = {0};
    base_buffer_format(&text, "%.*s", (int)console->caret, base_buffer_text(&console->input));
    console->desc.complete(console->desc.user, base_buffer_text(&text), &found);
    size_t shared = script_completions_shared(&found);
    text.size = 0;
    BASE_EACH (candidate, &found.candidates) {
        base_buffer_format(&text, "%s  ", *candidate);
    }
    if (shared && shared >= console->caret - found.start) {
        replace(console, found.start, console->caret, found.candidates.items[0], shared);
    }
    if (found.candidates.count == 1) {
        insert(console, " ");
    } else {
        print(console, CONSOLE_PLAIN, base_buffer_text(&text));
    }
    script_completions_free(&found);
    base_buffer_free(&text);
}

// History

static void remember(HudConsole *console, const char *line) {
    if (console->history.count && strcmp(base_array_last(&console->history), line) == 0) {
        return;
    }
    if (console->history.count == MOST_HISTORY) {
        base_free(console->history.items[0]);
        base_array_remove(&console->history, 0);
    }
    base_array_push(&console->history, base_string_copy(line));
}

static void load_history(HudConsole *console) {
    Buffer file = {0};
    if (base_file_read(console->desc.history_file, &file, NULL)) {
        base_buffer_append(&file, "", 1);
        for (char *line = file.data, *end; (end = strchr(line, '\n')); line = end + 1) {
            *end = '\0';
            remember(console, line);
        }
    }
    base_buffer_free(&file);
}

static void save_history(const HudConsole *console) {
    const char *path = console->desc.history_file;
    Buffer file = {0};
    BASE_EACH (line, &console->history) {
        base_buffer_format(&file, "%s\n", *line);
    }
    Arena arena = {0};
    OrrError error;
    if (!base_folder_create(base_path_folder(&arena, path), &error) ||
        !base_file_write(path, file.data, file.size, &error)) {
        base_log(LOG_WARNING, "the console's history is not kept: %s", error.message);
    }
    base_arena_free(&arena);
    base_buffer_free(&file);
}

static void recall(HudConsole *console, size_t depth) {
    if (depth > console->history.count) {
        return;
    }
    if (!console->recalled) {
        base_buffer_set_text(&console->draft, base_buffer_text(&console->input));
    }
    console->recalled = depth;
    set_input(console, depth ? console->history.items[console->history.count - depth]
                             : base_buffer_text(&console->draft));
}

static void submit(HudConsole *console) {
    const char *line = base_buffer_text(&console->input);
    scroll_back(console, -MOST_LINES);
    if (line[strspn(line, " ")]) {
        remember(console, line);
        if (console->desc.history_file) {
            save_history(console); // First, since the command may crash the game.
        }
        print(console, CONSOLE_TYPED, line);
        Buffer output = {0};
        OrrError error;
        bool done = console->desc.run(console->desc.user, line, &output, &error);
        print(console, CONSOLE_PLAIN, base_buffer_text(&output));
        print(console, CONSOLE_ERROR, done ? "" : error.message);
        base_buffer_free(&output);
    }
    console->recalled = 0;
    set_input(console, "");
}

// Events

static void press(HudConsole *console, Key key, bool ctrl) {
    if (key == KEY_ESCAPE) {
        console->is_open = false;
    } else if (key == KEY_ENTER) {
        submit(console);
    } else if (key == KEY_TAB) {
        complete(console);
    } else if (key == KEY_UP || key == KEY_DOWN) {
        recall(console, key == KEY_UP ? console->recalled + 1 : console->recalled - 1);
    } else if (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN) {
        scroll_back(console, key == KEY_PAGE_UP ? PAGE_LINES : -PAGE_LINES);
    } else if (key == KEY_LEFT) {
        console->caret = step(console, -1, ctrl);
    } else if (key == KEY_RIGHT) {
        console->caret = step(console, +1, ctrl);
    } else if (key == KEY_HOME || (ctrl && key == 'a')) {
        console->caret = 0;
    } else if (key == KEY_END || (ctrl && key == 'e')) {
        console->caret = console->input.size;
    } else if (key == KEY_BACKSPACE || (ctrl && key == 'w')) {
        replace(console, step(console, -1, ctrl), console->caret, "", 0);
    } else if (key == KEY_DELETE) {
        replace(console, console->caret, step(console, +1, ctrl), "", 0);
    } else if (ctrl && key == 'u') {
        set_input(console, "");
    } else if (ctrl && key == 'v') {
        paste(console);
    } else if (ctrl && key == 'l') {
        clear_lines(console);
    }
}

bool hud_console_take(HudConsole *console, const Event *event) {
    EventKind kind = event->kind;
    bool is_toggle = kind == EVENT_KEY_DOWN && !(event->modifiers & MOD_ALL) &&
                     (event->key == '`' || (int)event->control == CONTROL_GRAVE);
    bool is_skipped = console->skips_text && kind == EVENT_TEXT;
    if (kind == EVENT_KEY_DOWN || kind == EVENT_TEXT) {
        console->skips_text = is_toggle;
        console->has_typed = true;
    }
    if (is_toggle || is_skipped) {
        console->is_open ^= is_toggle && !event->repeat;
        return true;
    }
    if (!console->is_open) {
        return false;
    }
    if (kind == EVENT_KEY_DOWN) {
        press(console, event->key, event->modifiers & MOD_CTRL);
    } else if (kind == EVENT_TEXT) {
        insert(console, event->text);
    } else if (kind == EVENT_WHEEL) {
        scroll_back(console, lroundf(3 * event->delta_y));
    }
    // Releases go on to the game, which may have seen the presses.
    return kind == EVENT_KEY_DOWN || kind == EVENT_TEXT || kind == EVENT_COMPOSITION ||
           kind == EVENT_WHEEL || kind == EVENT_MOUSE_DOWN || kind == EVENT_MOUSE_MOVE;
}

bool hud_console_is_open(const HudConsole *console) {
    return console->is_open;
}

HudConsole *hud_console_create(const HudConsoleDesc *desc) {
    HudConsole *console = BASE_NEW(MEMORY_GENERAL, HudConsole);
    console->desc = *desc;
    if (desc->history_file) {
        console->desc.history_file = base_string_copy(desc->history_file);
        load_history(console);
    }
    base_log_add_sink(take_log, console);
    return console;
}

void hud_console_destroy(HudConsole *console) {
    base_log_remove_sink(take_log, console);
    clear_lines(console);
    BASE_EACH (line, &console->history) {
        base_free(*line);
    }
    base_array_free(&console->history);
    base_array_free(&console->quads);
    base_array_free(&console->glyphs);
    base_buffer_free(&console->input);
    base_buffer_free(&console->draft);
    base_free((void *)console->desc.history_file);
    base_free(console);
}
