/// Numbers as text, always with a decimal point. A game, or any library in the process, may call
/// setlocale, after which strtod and printf use a comma in much of the world.
#pragma once

#include "base/core.h"

#include <stdarg.h>

/// As strtod and strtof in the "C" locale.
double base_parse_double(const char *text, char **end);
float base_parse_float(const char *text, char **end);
/// Reads all of `text` as a whole number from 0 to 2^53. "30.0" and "3e1" count.
bool base_parse_whole(const char *text, uint64_t *number);

/// As vsnprintf in the "C" locale. Buffers, arenas and errors format through it.
int base_format_list(char *text, size_t size, const char *format, va_list list) ORR_PRINTF(3, 0);
