#include "base/utf8.h"

#include <string.h>

static size_t encoded_length(uint32_t code_point) {
    return 1 + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
}

uint32_t base_utf8_next(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    *text += bytes[0] != 0;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) {
        return UTF8_REPLACEMENT;
    }
    size_t length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code_point = bytes[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return UTF8_REPLACEMENT;
        }
        code_point = code_point << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
    if (encoded_length(code_point) != length || surrogate || code_point > 0x10ffff) {
        return UTF8_REPLACEMENT;
    }
    *text += length - 1;
    return code_point;
}

size_t base_utf8_encode(uint32_t code_point, char bytes[4]) {
    static const unsigned char leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = encoded_length(code_point);
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code_point & 0x3f));
        code_point >>= 6;
    }
    bytes[0] = (char)(leads[length] | code_point);
    return length;
}

size_t base_utf8_mark_size(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

Utf8Place base_utf8_place(const char *text, const char *at) {
    Utf8Place place = {1, 1};
    for (text += at - text >= 3 ? base_utf8_mark_size(text) : 0; text < at; text++) {
        bool ends_line = *text == '\n' || (*text == '\r' && (text + 1 == at || text[1] != '\n'));
        place.line += ends_line;
        place.column = ends_line ? 1 : place.column + !base_utf8_continues(*text);
    }
    return place;
}

bool base_utf8_refuse_zeros(const char *text, size_t size, OrrError *error) {
    const char *zero = size ? memchr(text, '\0', size) : NULL;
    Utf8Place place = zero ? base_utf8_place(text, zero) : (Utf8Place){0};
    return !zero || orr_fail(error,
                             "is not UTF-8 text: line %zu, column %zu has a zero byte, as UTF-16 "
                             "does. Save it as UTF-8",
                             place.line, place.column);
}
