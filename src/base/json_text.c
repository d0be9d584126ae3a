#include "base/json_text.h"

#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

static const char base64_digits[] = LETTERS DIGITS "+/";

size_t base_json_character_size(const char *text, size_t size) {
    if ((unsigned char)*text < 0x80) {
        return 1;
    }
    char character[5] = {0}; // Ends where the text does.
    const char *end = memcpy(character, text, BASE_MIN(size, sizeof character - 1));
    base_utf8_next(&end);
    return end > character + 1 ? (size_t)(end - character) : 0;
}

void base_base64_encode(Buffer *text, const void *data, size_t size) {
    const uint8_t *bytes = data;
    char *out = base_buffer_extend(text, (size + 2) / 3 * 4);
    for (size_t at = 0; at < size; at += 3) {
        size_t count = BASE_MIN(size - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++) {
            group |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        }
        for (size_t i = 0; i < 4; i++) {
            *out++ = i <= count ? base64_digits[group >> (18 - 6 * i) & 63] : '=';
        }
    }
}

bool base_base64_decode(Buffer *data, const char *text, size_t length) {
    uint8_t values[256] = {['-'] = 63, ['_'] = 64}; // One more than each digit's value.
    for (uint8_t i = 0; i < 64; i++) {
        values[(unsigned char)base64_digits[i]] = i + 1;
    }
    char *out = base_buffer_extend(data, length / 4 * 3 + 2);
    uint32_t bits = 0;
    unsigned bit_count = 0;
    bool padded = false;
    bool valid = true;
    for (size_t i = 0; i < length && valid; i++) {
        uint32_t value = values[(unsigned char)text[i]];
        if (!value || padded) {
            padded |= text[i] == '=';
            valid = text[i] && strchr("= \t\r\n", text[i]);
            continue;
        }
        bits = bits << 6 | (value - 1);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            *out++ = (char)(bits >> bit_count);
        }
    }
    data->size = (size_t)(out - data->data);
    return valid && bit_count != 6;
}

bool base_uri_has_scheme(const char *uri) {
    size_t length = strspn(uri, LETTERS DIGITS "+-.");
    return length > 1 && uri[length] == ':' && strchr(LETTERS, uri[0]);
}

static int hex_value(char c) {
    static const char digits[] = DIGITS "abcdef";
    const char *found = c >= '0' ? strchr(digits, c | 0x20) : NULL;
    return found ? (int)(found - digits) : -1;
}

char *base_uri_decode(Arena *arena, const char *uri) {
    char *path = base_arena_alloc(arena, strlen(uri) + 1);
    for (char *out = path; *uri; out++) {
        int high = *uri == '%' ? hex_value(uri[1]) : -1;
        int low = high >= 0 ? hex_value(uri[2]) : -1;
        bool is_escape = low >= 0 && high + low > 0;
        *out = is_escape ? (char)(high * 16 + low) : *uri;
        uri += is_escape ? 3 : 1;
    }
    return path;
}

char *base_uri_encode(Arena *arena, const char *path) {
    size_t left = strlen(path);
    char *uri = base_arena_alloc(arena, left * 3 + 1);
    for (char *out = uri; left > 0;) {
        size_t size = base_json_character_size(path, left);
        if (size > 1 || strchr(LETTERS DIGITS "-._~/", *path)) {
            memcpy(out, path, size);
            out += size;
        } else {
            size = 1;
            out += snprintf(out, 4, "%%%02X", (unsigned char)*path);
        }
        path += size;
        left -= size;
    }
    return uri;
}
