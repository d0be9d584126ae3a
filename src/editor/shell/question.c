#include "editor/shell/shell.h"
#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <string.h>

void shell_ask(Editor *editor, const Question *question, const char *format, ...) {
    OpenQuestion open = {.question = *question};
    va_list list;
    va_start(list, format);
    base_buffer_format_list(&open.text, format, list);
    va_end(list);
    base_buffer_append_text(&open.name, question->name ? question->name : "");
    base_array_push(&editor->questions, open);
    editor_request_redraw(editor);
}

void shell_alert(Editor *editor, const char *title, const char *message) {
    console_log_add(&editor->log, LOG_ERROR, message);
    shell_ask(editor, &(Question){title, {"OK"}}, "%s", message);
}

static void free_question(OpenQuestion *open) {
    base_buffer_free(&open->text);
    base_buffer_free(&open->name);
}

void shell_questions_destroy(QuestionStack *questions) {
    BASE_EACH (open, questions) {
        free_question(open);
    }
    base_array_free(questions);
}

static const char *trim(Arena *arena, const char *text) {
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ') {
        length--;
    }
    return base_arena_copy(arena, text, length);
}

/// The question comes off the stack first, since its answer may ask another.
static void answer_last(Editor *editor, int button) {
    OpenQuestion open = base_array_pop(&editor->questions);
    Answer answer = {button, trim(ui_arena(editor->ui), base_buffer_text(&open.name)), &open.error};
    if (!open.question.answer || open.question.answer(editor, &answer)) {
        free_question(&open);
    } else {
        base_array_push(&editor->questions, open);
    }
    editor_request_redraw(editor);
}

void shell_questions_dismiss(Editor *editor) {
    while (editor->questions.count) {
        answer_last(editor, QUESTION_DISMISSED);
    }
}

void shell_question_dialog(Editor *editor) {
    Ui *ui = editor->ui;
    OpenQuestion *open = &base_array_last(&editor->questions);
    bool stays = true;
    int button = QUESTION_DISMISSED;
    if (ui_begin_dialog(ui, open->question.title, &stays, (UiDialog){.width = 460})) {
        ui_text_styled(ui, base_buffer_text(&open->text), (UiTextStyle){.wrap = true});
        UiEdit edit = {0};
        if (open->question.name) {
            if (ui_popup_appearing(ui)) {
                ui_focus_next(ui);
            }
            UiTextField field = {.invalid = open->error.message[0] != 0, .keeps_focus = true};
            edit = ui_text_field(ui, "Name", &open->name, field);
        }
        if (edit.changed) {
            open->error.message[0] = 0;
        }
        if (open->error.message[0]) {
            ui_banner(ui, "alert-circle", UI_COLOR_ERROR, open->error.message);
        }
        ui_space(ui, UI_GAP);
        button = ui_dialog_buttons(ui, open->question.buttons, 0);
        button = edit.submitted ? 0 : button;
        ui_end_dialog(ui);
    }
    if (!stays || button != QUESTION_DISMISSED) {
        answer_last(editor, button);
    }
}
