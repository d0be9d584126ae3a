#include "editor/console/log.h"

#include "platform/window.h"

#include <string.h>
#include <time.h>

ConsoleStyle console_level_style(LogLevel level) {
    static const ConsoleStyle styles[CONSOLE_LEVEL_COUNT] = {
        [LOG_DEBUG] = {"Debug", "bug", UI_COLOR_TEXT_FAINT},
        [LOG_INFO] = {"Messages", "information-outline", UI_COLOR_TEXT},
        [LOG_WARNING] = {"Warnings", "alert", UI_COLOR_WARNING},
        [LOG_ERROR] = {"Errors", "alert-circle", UI_COLOR_ERROR},
    };
    return styles[level];
}

static void receive(void *user, LogLevel level, const char *message) {
    ConsoleLog *log = user;
    base_mutex_lock(&log->mutex);
    bool first = !log->inbox.size;
    base_buffer_append(&log->inbox, &(char){(char)level}, 1);
    base_buffer_append(&log->inbox, message, strlen(message) + 1);
    base_mutex_unlock(&log->mutex);
    if (first && log->window) {
        platform_window_wake(log->window);
    }
}

void console_log_start(ConsoleLog *log) {
    log->lines.tag = MEMORY_EDITOR;
    log->text.tag = MEMORY_EDITOR;
    base_log_add_sink(receive, log);
}

void console_log_stop(ConsoleLog *log) {
    base_log_remove_sink(receive, log);
    console_log_clear(log);
    base_buffer_free(&log->inbox);
}

void console_log_clear(ConsoleLog *log) {
    base_array_free(&log->lines);
    base_buffer_free(&log->text);
    memset(log->counts, 0, sizeof log->counts);
    log->generation++;
}

static void drop_older_half(ConsoleLog *log) {
    size_t dropped = log->lines.count / 2;
    size_t dropped_text = log->lines.items[dropped].text;
    for (size_t i = 0; i < dropped; i++) {
        log->counts[log->lines.items[i].level] -= !log->lines.items[i].continues;
    }
    log->lines.count -= dropped;
    for (size_t i = 0; i < log->lines.count; i++) {
        log->lines.items[i] = log->lines.items[i + dropped];
        log->lines.items[i].text -= dropped_text;
    }
    log->text.size -= dropped_text;
    memmove(log->text.data, log->text.data + dropped_text, log->text.size);
    log->generation++;
}

static void add_line(ConsoleLog *log, ConsoleLine line, const char *text, size_t length) {
    line.text = log->lines.count ? base_array_last(&log->lines).text : 0;
    bool repeats = log->text.size == line.text + length + 1 &&
                   memcmp(console_line_text(log, &line), text, length) == 0;
    if (!repeats) {
        line.text = log->text.size;
        base_buffer_append(&log->text, text, length);
        base_buffer_append(&log->text, "", 1);
    }
    base_array_push(&log->lines, line);
    size_t bytes = log->text.size + log->lines.count * sizeof line;
    if (log->limit && bytes > log->limit && log->lines.count > 1) {
        drop_older_half(log);
    }
}

static void add_message(ConsoleLog *log, ConsoleLine line, const char *message) {
    line.time = (uint32_t)time(NULL);
    log->counts[line.level]++;
    do {
        size_t length = strcspn(message, "\n");
        add_line(log, line, message, length);
        message += length + (message[length] == '\n');
        line.continues = true;
    } while (*message);
}

void console_log_add(ConsoleLog *log, LogLevel level, const char *message) {
    add_message(log, (ConsoleLine){.level = (uint8_t)level}, message);
}

void console_log_add_typed(ConsoleLog *log, const char *command) {
    add_message(log, (ConsoleLine){.level = LOG_INFO, .typed = true}, command);
}

bool console_log_has_inbox(ConsoleLog *log) {
    base_mutex_lock(&log->mutex);
    bool any = log->inbox.size > 0;
    base_mutex_unlock(&log->mutex);
    return any;
}

void console_log_collect(ConsoleLog *log, LogSink *sink, void *user) {
    base_mutex_lock(&log->mutex);
    Buffer inbox = log->inbox;
    log->inbox = (Buffer){0};
    base_mutex_unlock(&log->mutex);
    for (size_t at = 0; at < inbox.size;) {
        LogLevel level = (LogLevel)inbox.data[at];
        const char *message = inbox.data + at + 1;
        console_log_add(log, level, message);
        sink(user, level, message);
        at += strlen(message) + 2;
    }
    base_buffer_free(&inbox);
}
