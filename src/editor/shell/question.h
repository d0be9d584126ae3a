/// Small dialogs that tell the user something, or ask for a choice or a name.
#pragma once

#include "editor/editor.h"

/// The button of a question that was closed without one.
#define QUESTION_DISMISSED (-1)

typedef struct Answer {
    int button;
    const char *name; ///< What was typed, without spaces at its ends.
    OrrError *error;
} Answer;

/// Enter chooses the first button.
typedef struct Question {
    const char *title;
    const char *buttons[4]; ///< Ends in NULL.
    /// Returning false keeps the dialog open, showing the error. May be NULL.
    bool (*answer)(Editor *editor, const Answer *answer);
    const char *name; ///< Adds a text field that starts with this.
} Question;

typedef struct OpenQuestion {
    Question question;
    Buffer text, name;
    OrrError error;
} OpenQuestion;

/// Only the last shows.
typedef BASE_ARRAY(OpenQuestion) QuestionStack;

void shell_ask(Editor *editor, const Question *question, const char *format, ...) ORR_PRINTF(3, 4);
/// Tells of a failure that the user mustn't miss, and puts it in the console.
void shell_alert(Editor *editor, const char *title, const char *message);
/// Closes every question as the user's Escape would.
void shell_questions_dismiss(Editor *editor);
void shell_questions_destroy(QuestionStack *questions);
void shell_question_dialog(Editor *editor);
