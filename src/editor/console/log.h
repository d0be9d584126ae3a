/// The lines that the console shows. They are gathered from the start, whether or not it is open.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/log.h"
#include "base/system.h"
#include "editor/editor.h"
#include "ui/draw.h"

#define CONSOLE_LEVEL_COUNT (LOG_ERROR + 1)

typedef struct ConsoleLine {
    size_t text;    ///< Its offset in the log's text. A repeat of the line before shares that.
    uint32_t time;  ///< Seconds since 1970.
    uint8_t level;  ///< LogLevel
    bool continues; ///< It isn't the first line of its message.
    bool typed;     ///< It is a command that the user entered.
} ConsoleLine;

typedef struct ConsoleLog {
    BASE_ARRAY(ConsoleLine) lines;
    Buffer text;
    size_t counts[CONSOLE_LEVEL_COUNT]; ///< Of messages.
    uint64_t generation;                ///< Goes up when lines are dropped, which moves the rest.
    size_t limit; ///< In bytes. The older half goes when it is passed. Zero is none.

    Window *window; ///< Woken by a message. May be NULL.
    Mutex mutex;
    Buffer inbox; ///< Guarded: for each message, a byte for its level and then its text.
} ConsoleLog;

/// Listens to base_log, on every thread, until console_log_stop frees the log.
void console_log_start(ConsoleLog *log);
void console_log_stop(ConsoleLog *log);

bool console_log_has_inbox(ConsoleLog *log);
/// Makes lines of what base_log was given since the last call, and shows each message to `sink`.
void console_log_collect(ConsoleLog *log, LogSink *sink, void *user);
/// Adds a message that goes nowhere else.
void console_log_add(ConsoleLog *log, LogLevel level, const char *message);
void console_log_add_typed(ConsoleLog *log, const char *command);
void console_log_clear(ConsoleLog *log);

static inline const char *console_line_text(const ConsoleLog *log, const ConsoleLine *line) {
    return log->text.data + line->text;
}

typedef struct ConsoleStyle {
    const char *name, *icon;
    UiColor color;
} ConsoleStyle;

ConsoleStyle console_level_style(LogLevel level);

ConsoleLog *editor_log(Editor *editor);
