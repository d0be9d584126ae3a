#include "base/buffer.h"

#include "base/array.h"
#include "base/number.h"

#include <string.h>

void *base_buffer_extend(Buffer *buffer, size_t size) {
    BASE_ASSERT(size < SIZE_MAX - buffer->size);
    size_t wanted = buffer->size + size + 1; // With room for base_buffer_text's zero.
    if (wanted > buffer->capacity) {
        buffer->data = base_array_grow(buffer->data, &buffer->capacity, wanted, 1, buffer->tag);
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void base_buffer_append(Buffer *buffer, const void *data, size_t size) {
    if (size) {
        memcpy(base_buffer_extend(buffer, size), data, size);
    }
}

void base_buffer_append_text(Buffer *buffer, const char *text) {
    base_buffer_append(buffer, text, strlen(text));
}

void base_buffer_set_text(Buffer *buffer, const char *text) {
    buffer->size = 0;
    base_buffer_append_text(buffer, text);
}

void base_buffer_format_list(Buffer *buffer, const char *format, va_list list) {
    va_list measuring;
    va_copy(measuring, list);
    int length = base_format_list(NULL, 0, format, measuring);
    va_end(measuring);
    BASE_ASSERT(length >= 0);
    base_format_list(base_buffer_extend(buffer, (size_t)length), (size_t)length + 1, format, list);
}

void base_buffer_format(Buffer *buffer, const char *format, ...) {
    va_list list;
    va_start(list, format);
    base_buffer_format_list(buffer, format, list);
    va_end(list);
}

const char *base_buffer_text(const Buffer *buffer) {
    if (!buffer->data) {
        return "";
    }
    buffer->data[buffer->size] = '\0';
    return buffer->data;
}

void base_buffer_free(Buffer *buffer) {
    base_free(buffer->data);
    *buffer = (Buffer){.tag = buffer->tag};
}
