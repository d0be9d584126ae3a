#include "base/core.h"

#include "base/buffer.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void base_panic(const char *format, ...) {
    va_list list;
    va_start(list, format);
    fputs("orrery: ", stderr);
    vfprintf(stderr, format, list);
    fputc('\n', stderr);
    va_end(list);
    abort();
}

static size_t character_start(const char *text, size_t offset) {
    while (offset > 0 && base_utf8_continues(text[offset])) {
        offset--;
    }
    return offset;
}

/// A message that is too long loses its middle, since the place comes first and the cause last.
static void set_message(OrrError *error, Buffer *message) {
    const char *text = base_buffer_text(message);
    if (message->size < sizeof error->message) {
        memcpy(error->message, text, message->size + 1);
    } else {
        size_t half = sizeof error->message / 2 - 8;
        snprintf(error->message, sizeof error->message, "%.*s…%s", (int)character_start(text, half),
                 text, text + character_start(text, message->size - half));
    }
    base_buffer_free(message);
}

bool orr_fail(OrrError *error, const char *format, ...) {
    if (error) {
        Buffer message = {0};
        va_list list;
        va_start(list, format);
        base_buffer_format_list(&message, format, list);
        va_end(list);
        set_message(error, &message);
    }
    return false;
}

bool base_error_prefix(OrrError *error, const char *format, ...) {
    if (error) {
        Buffer message = {0};
        va_list list;
        va_start(list, format);
        base_buffer_format_list(&message, format, list);
        va_end(list);
        base_buffer_format(&message, ": %s", error->message);
        set_message(error, &message);
    }
    return false;
}
