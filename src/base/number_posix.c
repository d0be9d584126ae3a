#define _GNU_SOURCE
#include "base/number.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/// Gives this thread the "C" locale, and returns the one that it had. The C library keeps that
/// locale ready, so nothing is allocated.
static locale_t enter_c_locale(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t before) {
    freelocale(uselocale(before));
}

double base_parse_double(const char *text, char **end) {
    locale_t before = enter_c_locale();
    double number = strtod(text, end);
    leave_c_locale(before);
    return number;
}

float base_parse_float(const char *text, char **end) {
    locale_t before = enter_c_locale();
    float number = strtof(text, end);
    leave_c_locale(before);
    return number;
}

bool base_parse_whole(const char *text, uint64_t *number) {
    char *end;
    double value = base_parse_double(text, &end);
    bool is_whole = end != text && !*end && value >= 0 && value <= 0x1p53 && value == floor(value);
    *number = is_whole ? (uint64_t)value : 0;
    return is_whole;
}

int base_format_list(char *text, size_t size, const char *format, va_list list) {
    locale_t before = enter_c_locale();
    int length = vsnprintf(text, size, format, list);
    leave_c_locale(before);
    return length;
}
