#include "ui/bidi.h"

#include "base/utf8.h"

#include <fribidi.h>

/// U+0580 to U+07FF, which start with these bytes, hold Hebrew, Arabic, Syriac, Thaana and N'Ko.
static bool may_run_leftwards(TextSpan line) {
    for (const char *at = line.start; at < line.end; at++) {
        if ((unsigned char)*at >= 0xd6 && (unsigned char)*at <= 0xdf) {
            return true;
        }
    }
    return false;
}

TextSpan ui_bidi_visual(Arena *arena, TextSpan line) {
    if (!may_run_leftwards(line)) {
        return line;
    }
    FriBidiChar *logical = BASE_ARENA_NEW(arena, FriBidiChar, line.end - line.start);
    FriBidiStrIndex count = 0;
    for (const char *at = line.start; at < line.end && *at;) {
        logical[count++] = base_utf8_next(&at);
    }
    FriBidiChar *visual = BASE_ARENA_NEW(arena, FriBidiChar, count);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (!fribidi_log2vis(logical, count, &direction, visual, NULL, NULL, NULL)) {
        return line;
    }
    char *start = base_arena_alloc(arena, 4 * (size_t)count + 1);
    char *end = start;
    for (FriBidiStrIndex i = 0; i < count; i++) {
        end += base_utf8_encode(visual[i], end);
    }
    return (TextSpan){start, end};
}
