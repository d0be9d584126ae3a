#include "base/shortage.h"

#include "base/system.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/// It is never touched, so it takes only addresses.
enum { RESERVE_SIZE = 4 << 20 };

static struct {
    Mutex mutex;
    ShortageHandler *handler;
    void *reserve;
    _Atomic OrrName path;
} shortage;

void base_shortage_prepare(ShortageHandler *handler) {
    base_mutex_lock(&shortage.mutex);
    shortage.handler = handler;
    shortage.reserve = shortage.reserve ? shortage.reserve : malloc(RESERVE_SIZE);
    base_mutex_unlock(&shortage.mutex);
}

const char *base_shortage_blame(const char *path) {
    OrrName before = atomic_exchange(&shortage.path, path ? orr_name(path) : 0);
    return before ? orr_name_text(before) : NULL;
}

void base_shortage(const char *format, ...) {
    static _Thread_local bool is_ending;
    char cause[256], message[4096];
    va_list list;
    va_start(list, format);
    vsnprintf(cause, sizeof cause, format, list);
    va_end(list);
    if (is_ending) { // The handler has run short too.
        fprintf(stderr, "error: %s\n", cause);
        _Exit(EXIT_FAILURE);
    }
    is_ending = true;
    base_mutex_lock(&shortage.mutex); // Any other thread that runs short waits here for the end.
    if (!shortage.handler) {
        base_panic("%s", cause);
    }
    free(shortage.reserve);
    OrrName path = shortage.path;
    snprintf(message, sizeof message, "%s%s%s", orr_name_text(path), path ? ": " : "", cause);
    shortage.handler(message);
    fflush(stdout);
    _Exit(EXIT_FAILURE);
}
