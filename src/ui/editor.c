#include "ui/editor.h"

#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

static void clear_states(EditorStates *states) {
    BASE_EACH (state, states) {
        base_free(state->text);
    }
    base_array_free(states);
}

static void save_state(const Editor *editor, EditorStates *states) {
    base_array_push(
        states, (EditorState){base_string_copy(base_buffer_text(&editor->text)), editor->caret});
}

static void set_text(Editor *editor, const char *text) {
    base_buffer_set_text(&editor->text, text);
}

void ui_editor_reset(Editor *editor, const char *text) {
    clear_states(&editor->undo);
    clear_states(&editor->redo);
    set_text(editor, text);
    ui_editor_select_all(editor);
}

void ui_editor_free(Editor *editor) {
    clear_states(&editor->undo);
    clear_states(&editor->redo);
    base_buffer_free(&editor->text);
}

void ui_editor_insert(Editor *editor, const char *text) {
    size_t from = BASE_MIN(editor->caret, editor->anchor);
    size_t to = BASE_MAX(editor->caret, editor->anchor);
    size_t length = strlen(text);
    if (from == to && !length) {
        return;
    }
    if (!editor->in_word || from != to) {
        save_state(editor, &editor->undo);
    }
    clear_states(&editor->redo);
    editor->in_word = length && !isspace((unsigned char)text[length - 1]);

    size_t tail = editor->text.size - to;
    base_buffer_extend(&editor->text, length);
    memmove(editor->text.data + from + length, editor->text.data + to, tail);
    memmove(editor->text.data + from, text, length);
    editor->text.size = from + length + tail;
    editor->caret = editor->anchor = from + length;
    editor->revision++;
}

void ui_editor_move(Editor *editor, size_t position, bool selecting) {
    editor->caret = position;
    editor->anchor = selecting ? editor->anchor : position;
    editor->in_word = false;
}

void ui_editor_select_all(Editor *editor) {
    editor->anchor = 0;
    ui_editor_move(editor, editor->text.size, true);
}

/// The byte that a step in this direction would cross, or zero at the end of the text.
static unsigned char ahead(const Editor *editor, size_t position, int direction) {
    if (direction < 0 ? position == 0 : position == editor->text.size) {
        return 0;
    }
    return (unsigned char)editor->text.data[position - (direction < 0)];
}

static bool is_word_byte(unsigned char byte) {
    return byte >= 0x80 || byte == '_' || isalnum(byte);
}

static size_t skip_run(const Editor *editor, size_t position, int direction, bool of_word) {
    for (;; position += direction) {
        unsigned char byte = ahead(editor, position, direction);
        if (!byte || is_word_byte(byte) != of_word) {
            return position;
        }
    }
}

static size_t step(const Editor *editor, int direction, bool by_word) {
    size_t position = editor->caret;
    if (by_word) {
        return skip_run(editor, skip_run(editor, position, direction, false), direction, true);
    }
    while (ahead(editor, position, direction)) {
        position += direction;
        if (!base_utf8_continues((char)ahead(editor, position, 1))) {
            break;
        }
    }
    return position;
}

void ui_editor_select_word(Editor *editor) {
    editor->anchor = skip_run(editor, editor->caret, -1, true);
    ui_editor_move(editor, skip_run(editor, editor->caret, 1, true), true);
}

size_t ui_editor_line_start(const Editor *editor, size_t position) {
    while (position > 0 && editor->text.data[position - 1] != '\n') {
        position--;
    }
    return position;
}

size_t ui_editor_line_end(const Editor *editor, size_t position) {
    return position + strcspn(base_buffer_text(&editor->text) + position, "\n");
}

bool ui_editor_navigate(Editor *editor, Chord chord) {
    bool selecting = chord & MOD_SHIFT;
    bool far = chord & MOD_CTRL;
    bool collapses = !selecting && !far && editor->caret != editor->anchor;
    Key key = chord & ~(MOD_SHIFT | MOD_CTRL);
    size_t position;
    if (key == KEY_LEFT) {
        position = collapses ? BASE_MIN(editor->caret, editor->anchor) : step(editor, -1, far);
    } else if (key == KEY_RIGHT) {
        position = collapses ? BASE_MAX(editor->caret, editor->anchor) : step(editor, 1, far);
    } else if (key == KEY_HOME) {
        position = far ? 0 : ui_editor_line_start(editor, editor->caret);
    } else if (key == KEY_END) {
        position = far ? editor->text.size : ui_editor_line_end(editor, editor->caret);
    } else if (chord == (MOD_CTRL | 'a')) {
        ui_editor_select_all(editor);
        return true;
    } else {
        return false;
    }
    ui_editor_move(editor, position, selecting);
    return true;
}

static void restore(Editor *editor, EditorStates *from, EditorStates *to) {
    if (from->count) {
        save_state(editor, to);
        EditorState state = base_array_pop(from);
        set_text(editor, state.text);
        base_free(state.text);
        ui_editor_move(editor, state.caret, false);
        editor->revision++;
    }
}

bool ui_editor_edit(Editor *editor, Chord chord) {
    Key key = chord & ~(MOD_SHIFT | MOD_CTRL);
    if (key == KEY_BACKSPACE || key == KEY_DELETE) {
        if (editor->caret == editor->anchor) {
            editor->anchor = step(editor, key == KEY_DELETE ? 1 : -1, chord & MOD_CTRL);
        }
        ui_editor_insert(editor, "");
    } else if (chord == (MOD_CTRL | 'z')) {
        restore(editor, &editor->undo, &editor->redo);
    } else if (chord == (MOD_CTRL | MOD_SHIFT | 'z') || chord == (MOD_CTRL | 'y')) {
        restore(editor, &editor->redo, &editor->undo);
    } else {
        return false;
    }
    return true;
}
