#include "base/core.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void base_panic(const char *format, ...) {
    va_list list;
    va_start(list, format);
    fputs("orrery: ", stderr);
    vfprintf(stderr, format, list);
    fputc('\n', stderr);
    va_end(list);
    abort();
}

bool orr_fail(OrrError *error, const char *format, ...) {
    if (error) {
        OrrError fresh; // An argument may be the old message.
        va_list list;
        va_start(list, format);
        vsnprintf(fresh.message, sizeof fresh.message, format, list);
        va_end(list);
        *error = fresh;
    }
    return false;
}

bool base_error_prefix(OrrError *error, const char *format, ...) {
    if (error) {
        OrrError context;
        va_list list;
        va_start(list, format);
        vsnprintf(context.message, sizeof context.message, format, list);
        va_end(list);
        orr_fail(error, "%s: %s", context.message, error->message);
    }
    return false;
}
