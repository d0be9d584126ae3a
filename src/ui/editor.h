/// Text with a caret, a selection and its own undo. Positions are byte offsets.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "platform/event.h"

typedef struct EditorState {
    char *text;
    size_t caret;
} EditorState;

typedef BASE_ARRAY(EditorState) EditorStates;

/// A zeroed editor is empty and ready to use.
typedef struct Editor {
    Buffer text;
    size_t caret;
    size_t anchor; ///< The other end of the selection.
    uint64_t revision;
    EditorStates undo, redo;
    bool in_word; ///< More typing joins the last undo step.
} Editor;

/// Starts again with all of `text` selected.
void ui_editor_reset(Editor *editor, const char *text);
void ui_editor_free(Editor *editor);

/// Replaces the selection.
void ui_editor_insert(Editor *editor, const char *text);
void ui_editor_move(Editor *editor, size_t position, bool selecting);
void ui_editor_select_all(Editor *editor);
void ui_editor_select_word(Editor *editor);

size_t ui_editor_line_start(const Editor *editor, size_t position);
size_t ui_editor_line_end(const Editor *editor, size_t position);

/// Each returns whether the chord was one of its own: Left, Right, Home, End and Select All, or
/// Backspace, Delete, Undo and Redo.
bool ui_editor_navigate(Editor *editor, Chord chord);
bool ui_editor_edit(Editor *editor, Chord chord);
