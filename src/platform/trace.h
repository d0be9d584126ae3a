/// Where a process was when it crashed, written to memory that outlives it.
#pragma once

#include "base/core.h"

#include <stdatomic.h>

typedef struct TraceFrame {
    uint64_t offset; ///< Of the instruction, in its module's file.
    char module[64]; ///< The file's name, without its folder.
    char symbol[64]; ///< The function, if it is exported.
} TraceFrame;

typedef struct Trace {
    int signal; ///< Zero if the trace was asked for, and the process went on.
    char activity[128];
    uint32_t frame_count;
    TraceFrame frames[48]; ///< Innermost first.
} Trace;

typedef struct TraceSlot {
    atomic_uint serial; ///< Goes up once a trace is whole.
    Trace trace;
} TraceSlot;

/// From now on a fatal signal fills `slot` before it ends the process. `activity` says what the
/// calling thread is doing, or NULL, and must be safe in a signal handler.
void platform_trace_install(TraceSlot *slot, const char *(*activity)(void));

typedef struct SignalName {
    char text[80];
} SignalName;

/// "SIGSEGV (Segmentation fault)"
SignalName platform_signal_name(int signal);
