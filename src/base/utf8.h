/// Stepping through UTF-8 that may be malformed.
#pragma once

#include "base/core.h"

#define UTF8_REPLACEMENT 0xfffdu

/// Decodes a character and moves past it. A byte that starts none gives UTF8_REPLACEMENT. At the
/// terminator it returns zero and stays there.
uint32_t base_utf8_next(const char **text);
/// Writes one to four bytes, with no terminator, and returns how many.
size_t base_utf8_encode(uint32_t code_point, char bytes[4]);
