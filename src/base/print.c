#include "base/print.h"

#include "base/buffer.h"

#include <string.h>

/// The bytes that a control character at `at` takes, or zero. Its last byte is its code.
static size_t control_size(const unsigned char *at, const unsigned char *end) {
    if (at[0] < ' ' || at[0] == 0x7f) {
        return at[0] != '\n' && at[0] != '\t';
    }
    return at[0] == 0xc2 && at + 1 < end && at[1] >= 0x80 && at[1] < 0xa0 ? 2 : 0;
}

static void append_escaped(Buffer *out, const char *text, size_t size) {
    const unsigned char *at = (const unsigned char *)text, *end = at + size, *plain = at;
    while (at < end) {
        size_t control = control_size(at, end);
        if (control) {
            base_buffer_append(out, plain, (size_t)(at - plain));
            base_buffer_format(out, "\\u%04x", at[control - 1]);
            plain = at + control;
        }
        at += BASE_MAX(control, 1);
    }
    base_buffer_append(out, plain, (size_t)(end - plain));
}

static void flush(Buffer *out, FILE *stream) {
    fwrite(base_buffer_text(out), 1, out->size, stream);
    base_buffer_free(out);
}

void base_print_text(FILE *stream, const char *text, size_t size) {
    if (size) {
        Buffer out = {0};
        append_escaped(&out, text, size);
        flush(&out, stream);
    }
}

void base_print_message(FILE *stream, const char *format, ...) {
    Buffer message = {0}, out = {0};
    va_list list;
    va_start(list, format);
    base_buffer_format_list(&message, format, list);
    va_end(list);
    const char *line = base_buffer_text(&message);
    do {
        size_t length = strcspn(line, "\n");
        base_buffer_append_text(&out, out.size && *line != ' ' ? "    " : "");
        append_escaped(&out, line, length);
        base_buffer_append_text(&out, "\n");
        line += length + (line[length] == '\n');
    } while (*line);
    flush(&out, stream);
    base_buffer_free(&message);
}
