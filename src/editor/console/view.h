/// The lines of a log that pass a filter. An update costs only the lines that it hasn't seen.
#pragma once

#include "editor/console/log.h"

typedef struct ConsoleFilter {
    uint32_t levels; ///< A bit for each LogLevel that shows.
    bool collapse;   ///< Equal lines that follow one another become one row.
    const char *search;
} ConsoleFilter;

typedef struct ConsoleRow {
    uint32_t line; ///< The latest of them.
    uint32_t repeats;
} ConsoleRow;

/// A zeroed one is ready to use.
typedef struct ConsoleView {
    BASE_ARRAY(ConsoleRow) rows;
    size_t lines_seen;
    uint64_t generation;
    uint32_t levels;
    bool collapse;
    Buffer search;
} ConsoleView;

/// Reads a frame's worth of lines, so call it until `lines_seen` reaches the log's count. Returns
/// true if it had to start again, with other rows.
bool console_view_update(ConsoleView *view, const ConsoleLog *log, const ConsoleFilter *filter);
void console_view_free(ConsoleView *view);
