#define _GNU_SOURCE
#include "platform/trace.h"

#include "base/path.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/// A signal handler is given no pointer, so this can't be passed in.
static struct {
    TraceSlot *slot;
    const char *(*activity)(void);
    atomic_flag dying;
    _Alignas(64) char stack[1 << 17]; ///< For when the main thread's own has overflowed.
} tracer = {.dying = ATOMIC_FLAG_INIT};

static void copy_text(char *to, size_t size, const char *text) {
    size_t length = text ? strnlen(text, size - 1) : 0;
    memcpy(to, length ? text : "", length);
    to[length] = '\0';
}

/// `trampoline` is where the handler returns to. The frames up to that are the handler's own.
static void write_trace(int signal, const void *trampoline) {
    Trace *trace = &tracer.slot->trace;
    trace->signal = signal;
    trace->frame_count = 0;
    copy_text(trace->activity, sizeof trace->activity, tracer.activity());
    atomic_fetch_add(&tracer.slot->serial, signal != 0); // Walking a ruined stack may fail.
    void *addresses[ORR_COUNT(trace->frames)];
    int count = backtrace(addresses, ORR_COUNT(addresses)), first = 0;
    while (first < count && addresses[first++] != trampoline) {
    }
    for (int i = first; i < count; i++) {
        // All but the first are return addresses, which may belong to the next line.
        const char *address = (const char *)addresses[i] - (i > first);
        Dl_info info = {0};
        dladdr(address, &info);
        TraceFrame *frame = &trace->frames[trace->frame_count];
        frame->offset = (uintptr_t)address - (uintptr_t)info.dli_fbase;
        copy_text(frame->module, sizeof frame->module,
                  info.dli_fname ? base_path_name(info.dli_fname) : NULL);
        copy_text(frame->symbol, sizeof frame->symbol, info.dli_sname);
        trace->frame_count++;
    }
    atomic_fetch_add(&tracer.slot->serial, 1);
}

static void on_request(int number) {
    (void)number;
    write_trace(0, __builtin_return_address(0));
}

static void on_fault(int number) {
    // A parallel system fails on every thread at once. The first one speaks for them all.
    while (atomic_flag_test_and_set(&tracer.dying)) {
        pause();
    }
    alarm(2); // In case the fault left a lock held that tracing needs.
    write_trace(number, __builtin_return_address(0));
    signal(number, SIG_DFL);
    raise(number);
}

void platform_trace_install(TraceSlot *slot, const char *(*activity)(void)) {
    tracer.slot = slot;
    tracer.activity = activity;
    backtrace(&(void *){NULL}, 1); // Its first call loads a library, which a handler can't.
    sigaltstack(&(stack_t){.ss_sp = tracer.stack, .ss_size = sizeof tracer.stack}, NULL);
    static const int faults[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};
    struct sigaction action = {.sa_handler = on_fault, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigfillset(&action.sa_mask);
    sigdelset(&action.sa_mask, SIGALRM);
    for (size_t i = 0; i < ORR_COUNT(faults); i++) {
        sigaction(faults[i], &action, NULL);
    }
    // Debuggers pass this one on without stopping.
    action.sa_handler = on_request;
    sigaction(SIGURG, &action, NULL);
}

SignalName platform_signal_name(int signal) {
    SignalName name;
    if (sigabbrev_np(signal)) {
        snprintf(name.text, sizeof name.text, "SIG%s (%s)", sigabbrev_np(signal),
                 sigdescr_np(signal));
    } else {
        snprintf(name.text, sizeof name.text, "signal %d", signal);
    }
    return name;
}
