/// Reads JSON of an expected shape in place, with no tree.
///
/// Each function passes over white space and one thing, and returns what follows. It gives NULL for
/// anything unusual, valid or not, and takes NULL too, so calls chain. The caller then turns to
/// base_json_parse, which knows all of JSON and explains faults.
///
/// The text must be an item of a JsonLongArray or end in a zero byte, and JSON_SCAN_PADDING
/// readable bytes must follow it.
#pragma once

#include "base/json.h"

enum { JSON_SCAN_PADDING = 32 };

static inline bool base_json_is_space(char c) {
    return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t');
}

static inline const char *base_json_scan_space(const char *at) {
    while (at && base_json_is_space(*at)) {
        at++;
    }
    return at;
}

/// Punctuation, or a key with its quotes. Inline, so that each byte is compared with a constant.
__attribute__((always_inline)) static inline const char *base_json_scan_token(const char *at,
                                                                              const char *token) {
    at = at && *at == *token ? at : base_json_scan_space(at);
    size_t length = strlen(token);
#pragma GCC unroll 32
    for (size_t i = 0; i < length; i++) {
        if (!at || at[i] != token[i]) {
            return NULL;
        }
    }
    return at + length;
}

/// A string with no escapes, so that its text is what lies between the quotes.
const char *base_json_scan_string(const char *at);
/// A whole number in plain digits, of nine at most.
const char *base_json_scan_index(const char *at, uint32_t *index);
/// An array of those, which are appended.
const char *base_json_scan_indices(const char *at, IndexArray *indices);
/// An array of just `count` numbers, which get the values that base_json_floats gives them.
const char *base_json_scan_floats(const char *at, float *floats, size_t count);
/// Any value. It is appended to `text` as base_json_write_value would write it.
const char *base_json_scan_value(const char *at, Buffer *text);
