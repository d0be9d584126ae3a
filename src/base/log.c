#include "base/log.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/print.h"
#include "base/system.h"

typedef struct Listener {
    LogSink *sink;
    void *user;
} Listener;

static struct {
    Mutex mutex;
    LogLevel echo_level;
    BASE_ARRAY(Listener) listeners;
} logger = {.echo_level = LOG_WARNING};

void base_log(LogLevel level, const char *format, ...) {
    static const char *const prefixes[] = {
        [LOG_DEBUG] = "", [LOG_INFO] = "", [LOG_WARNING] = "warning: ", [LOG_ERROR] = "error: "};
    Buffer buffer = {0};
    va_list list;
    va_start(list, format);
    base_buffer_format_list(&buffer, format, list);
    va_end(list);
    const char *message = base_buffer_text(&buffer);

    base_mutex_lock(&logger.mutex);
    if (level >= logger.echo_level) {
        base_print_message(stderr, "%s%s", prefixes[level], message);
    }
    BASE_EACH (listener, &logger.listeners) {
        listener->sink(listener->user, level, message);
    }
    base_mutex_unlock(&logger.mutex);
    base_buffer_free(&buffer);
}

void base_log_add_sink(LogSink *sink, void *user) {
    base_mutex_lock(&logger.mutex);
    base_array_push(&logger.listeners, (Listener){sink, user});
    base_mutex_unlock(&logger.mutex);
}

void base_log_remove_sink(LogSink *sink, void *user) {
    base_mutex_lock(&logger.mutex);
    for (size_t i = 0; i < logger.listeners.count; i++) {
        if (logger.listeners.items[i].sink == sink && logger.listeners.items[i].user == user) {
            base_array_remove(&logger.listeners, i);
            break;
        }
    }
    if (!logger.listeners.count) {
        base_array_free(&logger.listeners);
    }
    base_mutex_unlock(&logger.mutex);
}

void base_log_set_echo_level(LogLevel level) {
    base_mutex_lock(&logger.mutex);
    logger.echo_level = level;
    base_mutex_unlock(&logger.mutex);
}
