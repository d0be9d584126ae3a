/// Notifications: cards in a corner that go away by themselves.
#pragma once

#include "editor/panel.h"

typedef struct Notice {
    NoticeKind kind;
    char *text;
    size_t repeats;
    uint64_t serial;
    double expires; ///< Zero until it is first shown.
} Notice;

typedef struct Notices {
    BASE_ARRAY(Notice) shown; ///< Oldest first.
    uint64_t next_serial;
} Notices;

void shell_notices_destroy(Notices *notices);
/// Moves what was logged into the console's lines, with a notification for warnings and errors.
void shell_notices_collect(Editor *editor);
/// Builds them in the bottom right of `area`.
void shell_notices_build(Editor *editor, UiRect area);
