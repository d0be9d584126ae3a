#include "base/json_scan.h"

#include "base/json_shim.h"
#include "base/json_text.h"

#include <math.h>

enum { MOST_INDEX_DIGITS = 9, MOST_DIGITS = 19, MOST_DEPTH = 32 };

/// Those that a double holds exactly.
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                       1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};

const char *base_json_scan_string(const char *at) {
    at = base_json_scan_token(at, "\"");
    while (at && *at != '"') {
        if ((signed char)*at >= ' ' && *at != '\\') {
            at++;
            continue;
        }
        size_t size = base_json_character_size(at, 4);
        at = size > 1 ? at + size : NULL;
    }
    return at ? at + 1 : NULL;
}

static inline const char *add_digits(const char *at, uint64_t *value) {
    for (unsigned digit; (digit = (unsigned char)*at - (unsigned)'0') < 10; at++) {
        *value = *value * 10 + digit;
    }
    return at;
}

/// The same, with no branch on how many there are, if that is under eight.
static inline const char *add_many_digits(const char *at, uint64_t *value) {
    const uint64_t each = 0x0101010101010101u;
    uint64_t bytes;
    memcpy(&bytes, at, sizeof bytes);
    bytes ^= '0' * each;
    uint64_t others = ((bytes + (0x80 - 10) * each) | bytes) & 0x80 * each;
    int count = others ? __builtin_ctzll(others) / 8 : 8;
    // Zeros are shifted in ahead of the digits. Then pairs join, and fours, and eights.
    bytes = bytes << 4 * (8 - count) << 4 * (8 - count);
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00ff00ff00ff00ffu;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000ffff0000ffffu;
    bytes = (bytes * 10000 + (bytes >> 32)) & 0xffffffffu;
    *value = *value * (uint64_t)(int64_t)powers_of_ten[count] + bytes;
    return others ? at + count : add_digits(at + 8, value);
}

/// JSON allows no zeros in front.
static inline const char *scan_whole(const char *at, uint64_t *value) {
    const char *end = *at == '0' ? at + 1 : add_digits(at, value);
    return end > at ? end : NULL;
}

const char *base_json_scan_index(const char *at, uint32_t *index) {
    uint64_t value = 0;
    at = base_json_scan_space(at);
    const char *end = at ? scan_whole(at, &value) : NULL;
    *index = (uint32_t)value;
    return end && end - at <= MOST_INDEX_DIGITS ? end : NULL;
}

const char *base_json_scan_indices(const char *at, IndexArray *indices) {
    at = base_json_scan_token(at, "[");
    for (const char *next = base_json_scan_token(at, "]") ? NULL : at; next;
         next = base_json_scan_token(at, ",")) {
        uint32_t index;
        at = base_json_scan_index(next, &index);
        base_array_push(indices, index);
    }
    return base_json_scan_token(at, "]");
}

/// Whether an error in the last bits of a double could change which float is nearest to it.
static inline bool is_near_a_tie(double value) {
    enum { SPARE_BITS = 29, TIE = 1 << (SPARE_BITS - 1), DOUBT = 4 };
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits - TIE + DOUBT) % (1 << SPARE_BITS) <= 2 * DOUBT;
}

/// `at` is where the exponent is, if there is one.
static const char *scan_exactly(const char *begin, const char *at, float *value) {
    if ((*at | 0x20) == 'e') {
        const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
        at = add_digits(digits, &(uint64_t){0});
        if (at == digits) {
            return NULL;
        }
    }
    *value = (float)base_json_shim_number(begin, (size_t)(at - begin));
    return isfinite(*value) ? at : NULL;
}

__attribute__((always_inline)) static inline const char *scan_float(const char *begin,
                                                                    float *value) {
    unsigned only_digit = (unsigned)(*begin - '0');
    if (only_digit < 10 && (begin[1] == ',' || begin[1] == ']')) {
        *value = (float)only_digit;
        return begin + 1;
    }
    bool is_negative = *begin == '-';
    uint64_t digits = 0;
    const char *first = begin + is_negative, *point = scan_whole(first, &digits);
    if (!point) {
        return NULL;
    }
    const char *end = *point == '.' ? add_many_digits(point + 1, &digits) : point;
    if (end == point + 1) {
        return NULL;
    }
    if ((*end | 0x20) == 'e' || end - first > MOST_DIGITS + (end > point) || digits > INT64_MAX) {
        return scan_exactly(begin, end, value);
    }
    double near = (double)(int64_t)digits / powers_of_ten[end > point ? end - point - 1 : 0];
    if (is_near_a_tie(near)) {
        return scan_exactly(begin, end, value);
    }
    *value = (float)near * (float)(1 - 2 * is_negative);
    return end;
}

const char *base_json_scan_floats(const char *at, float *floats, size_t count) {
    char before = '[';
    for (size_t i = 0; at && i < count; i++, before = ',') {
        at = *at == before ? at : base_json_scan_space(at);
        at = *at == before ? scan_float(base_json_scan_space(at + 1), &floats[i]) : NULL;
    }
    return base_json_scan_token(at, "]");
}

static const char *scan_scalar(const char *at) {
    switch (*at) {
    case '"':
        return base_json_scan_string(at);
    case 't':
        return base_json_scan_token(at, "true");
    case 'f':
        return base_json_scan_token(at, "false");
    case 'n':
        return base_json_scan_token(at, "null");
    default:
        return scan_float(at, &(float){0});
    }
}

static const char *copy_until(const char *at, const char *end, Buffer *text) {
    if (end) {
        at = base_json_scan_space(at);
        base_buffer_append(text, at, (size_t)(end - at));
    }
    return end;
}

static const char *copy_value(const char *at, Buffer *text, unsigned depth) {
    at = base_json_scan_space(at);
    if (!at || depth > MOST_DEPTH) {
        return NULL;
    }
    if (*at != '{' && *at != '[') {
        return copy_until(at, scan_scalar(at), text);
    }
    char closing = *at == '{' ? '}' : ']';
    bool is_empty = *base_json_scan_space(at + 1) == closing;
    do {
        at = copy_until(at, at + 1, text); // The bracket or a comma.
        if (closing == '}' && !is_empty) {
            at = copy_until(at, base_json_scan_string(at), text);
            at = copy_until(at, base_json_scan_token(at, ":"), text);
        }
        at = base_json_scan_space(is_empty ? at : copy_value(at, text, depth + 1));
    } while (at && *at == ',');
    return at && *at == closing ? copy_until(at, at + 1, text) : NULL;
}

const char *base_json_scan_value(const char *at, Buffer *text) {
    return copy_value(at, text, 0);
}
