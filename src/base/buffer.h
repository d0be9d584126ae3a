/// Growable bytes, for building text and binary records.
#pragma once

#include "base/memory.h"

#include <stdarg.h>

/// A zeroed buffer is empty and ready to use.
typedef struct Buffer {
    char *data;
    size_t size;
    size_t capacity;
    MemoryTag tag;
} Buffer;

/// Adds `size` bytes for the caller to fill, and returns them.
void *base_buffer_extend(Buffer *buffer, size_t size);
void base_buffer_append(Buffer *buffer, const void *data, size_t size);
void base_buffer_append_text(Buffer *buffer, const char *text);
/// Replaces the contents with text from elsewhere.
void base_buffer_set_text(Buffer *buffer, const char *text);
void base_buffer_format(Buffer *buffer, const char *format, ...) ORR_PRINTF(2, 3);
void base_buffer_format_list(Buffer *buffer, const char *format, va_list list) ORR_PRINTF(2, 0);
/// The contents as a C string, valid until the next change.
const char *base_buffer_text(const Buffer *buffer);
void base_buffer_free(Buffer *buffer);
