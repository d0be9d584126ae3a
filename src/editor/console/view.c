#include "editor/console/view.h"

#include "base/fuzzy.h"

#include <string.h>

enum { LINES_PER_UPDATE = 500000, SEARCHED_LINES_PER_UPDATE = 50000 };

static bool is_stale(const ConsoleView *view, const ConsoleLog *log, const ConsoleFilter *filter) {
    return view->generation != log->generation || view->levels != filter->levels ||
           view->collapse != filter->collapse ||
           strcmp(base_buffer_text(&view->search), filter->search) != 0;
}

static bool same_line(const ConsoleLog *log, const ConsoleLine *a, const ConsoleLine *b) {
    return a->level == b->level && a->typed == b->typed &&
           (a->text == b->text ||
            strcmp(console_line_text(log, a), console_line_text(log, b)) == 0);
}

static void take_line(ConsoleView *view, const ConsoleLog *log, uint32_t index,
                      const char *search) {
    const ConsoleLine *line = &log->lines.items[index];
    if (!(view->levels >> line->level & 1) ||
        (*search && !base_fuzzy_has_words(search, console_line_text(log, line)))) {
        return;
    }
    ConsoleRow *last = view->collapse && view->rows.count ? &base_array_last(&view->rows) : NULL;
    if (last && same_line(log, line, &log->lines.items[last->line])) {
        *last = (ConsoleRow){index, last->repeats + 1};
    } else {
        base_array_push(&view->rows, (ConsoleRow){index, 1});
    }
}

bool console_view_update(ConsoleView *view, const ConsoleLog *log, const ConsoleFilter *filter) {
    bool stale = is_stale(view, log, filter);
    if (stale) {
        view->rows.count = 0;
        view->lines_seen = 0;
        view->generation = log->generation;
        view->levels = filter->levels;
        view->collapse = filter->collapse;
        base_buffer_set_text(&view->search, filter->search);
    }
    size_t budget = *filter->search ? SEARCHED_LINES_PER_UPDATE : LINES_PER_UPDATE;
    size_t end = BASE_MIN(log->lines.count, view->lines_seen + budget);
    for (; view->lines_seen < end; view->lines_seen++) {
        take_line(view, log, (uint32_t)view->lines_seen, filter->search);
    }
    return stale;
}

void console_view_free(ConsoleView *view) {
    base_array_free(&view->rows);
    base_buffer_free(&view->search);
}
