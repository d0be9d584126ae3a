/// The log. Safe on any thread.
#pragma once

#include "base/core.h"

typedef enum LogLevel { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

/// Called for one message at a time, on the thread that logged it. It must not log.
typedef void LogSink(void *user, LogLevel level, const char *message);

void base_log(LogLevel level, const char *format, ...) ORR_PRINTF(2, 3);
void base_log_add_sink(LogSink *sink, void *user);
void base_log_remove_sink(LogSink *sink, void *user);
/// Messages of this level and above also go to standard error. It starts at LOG_WARNING.
void base_log_set_echo_level(LogLevel level);
