/// Stepping through UTF-8 that may be malformed.
#pragma once

#include "base/core.h"

#define UTF8_REPLACEMENT 0xfffdu

/// Decodes a character and moves past it. A byte that starts none gives UTF8_REPLACEMENT. At the
/// terminator it returns zero and stays there.
uint32_t base_utf8_next(const char **text);
/// Writes one to four bytes, with no terminator, and returns how many.
size_t base_utf8_encode(uint32_t code_point, char bytes[4]);
/// The size of the byte-order mark that some editors put at the start of a file, or zero.
size_t base_utf8_mark_size(const char *text);

/// Both count from 1, and a column counts characters.
typedef struct Utf8Place {
    size_t line, column;
} Utf8Place;

/// Where `at` is in `text`, whose lines end in LF, CRLF or CR. A byte-order mark takes no column.
Utf8Place base_utf8_place(const char *text, const char *at);
/// Fails, with the line and column, at a zero byte. Nearly every UTF-16 file has one.
bool base_utf8_refuse_zeros(const char *text, size_t size, OrrError *error);

/// Whether the byte is within a character, and not its first.
static inline bool base_utf8_continues(char byte) {
    return (byte & 0xc0) == 0x80;
}
