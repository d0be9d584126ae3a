#include "base/fuzzy.h"

#include "base/utf8.h"

#include <string.h>

enum {
    POINTS_FOR_CHARACTER = 1,
    POINTS_FOR_RUN = 6,
    POINTS_FOR_WORD_START = 8,
    POINTS_FOR_TEXT_START = 3,
    LENGTH_STEPS = 256, ///< What a point is worth, in bytes of text.
    MOST_POINTS = 1 << 20,
};

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static char fold(char c) {
    return (char)(is_upper(c) ? c - 'A' + 'a' : c);
}

static const char *skip_spaces(const char *text) {
    while (*text == ' ') {
        text++;
    }
    return text;
}

/// The bytes of a UTF-8 character, which must match as one.
static size_t character_size(const char *text) {
    size_t size = 1;
    while (base_utf8_continues(text[size])) {
        size++;
    }
    return size;
}

/// The first place in `text` with the `size` bytes of `part`, or NULL.
static const char *find(const char *text, const char *part, size_t size) {
    char first = fold(*part);
    for (; *text; text++) {
        if (fold(*text) != first) {
            continue;
        }
        size_t same = 1;
        while (same < size && fold(text[same]) == fold(part[same])) {
            same++;
        }
        if (same == size) {
            return text;
        }
    }
    return NULL;
}

static bool starts_word(const char *text, const char *at) {
    return at == text || strchr(" _-./:", at[-1]) || (is_upper(*at) && !is_upper(at[-1]));
}

/// Just past the first place in `text` with that ASCII character, or NULL.
static const char *pass_ascii(const char *text, char character) {
    char wanted = fold(character), case_bit = wanted >= 'a' && wanted <= 'z' ? 'a' - 'A' : 0;
    for (; (*text | case_bit) != wanted; text++) {
        if (!*text) {
            return NULL;
        }
    }
    return text + 1;
}

bool base_fuzzy_matches(const char *pattern, const char *text) {
    while (*pattern && text) {
        if (*pattern == ' ') {
            pattern++;
        } else if ((unsigned char)(pattern[0] | pattern[1]) < 0x80) {
            text = pass_ascii(text, *pattern++);
        } else {
            size_t size = character_size(pattern);
            text = find(text, pattern, size);
            text = text ? text + size : NULL;
            pattern += size;
        }
    }
    return text != NULL;
}

/// Where a character that can't continue a run counts most: the next start of a word that leaves
/// room for the rest of the pattern, or else `nearest`.
static const char *prefer_word_start(const char *pattern, const char *text, const char *nearest) {
    size_t size = character_size(pattern);
    const char *at = nearest;
    while (at && !starts_word(text, at)) {
        at = find(at + size, pattern, size);
    }
    return at && base_fuzzy_matches(pattern, at) ? at : nearest;
}

/// The pattern must appear in order from `start` on.
static int points_from(const char *pattern, const char *text, const char *start) {
    int points = start == text ? POINTS_FOR_TEXT_START : 0;
    for (const char *next = start; *pattern && points < MOST_POINTS;) {
        size_t size = character_size(pattern);
        const char *at = find(next, pattern, size);
        if (at != next) {
            at = prefer_word_start(pattern, text, at);
        }
        points += POINTS_FOR_CHARACTER;
        points += at == next && at != start ? POINTS_FOR_RUN : 0;
        points += starts_word(text, at) ? POINTS_FOR_WORD_START : 0;
        next = at + size;
        pattern = skip_spaces(pattern + size);
    }
    return points;
}

int base_fuzzy_score(const char *pattern, const char *text) {
    pattern = skip_spaces(pattern);
    if (!*pattern) {
        return 1;
    }
    size_t size = character_size(pattern);
    int best = 0;
    for (const char *start = find(text, pattern, size); start && base_fuzzy_matches(pattern, start);
         start = find(start + size, pattern, size)) {
        int points = points_from(pattern, text, start);
        best = BASE_MAX(best, points);
    }
    if (!best) {
        return 0;
    }
    size_t length = strlen(text);
    return best * LENGTH_STEPS - (int)BASE_MIN(length, LENGTH_STEPS - 1);
}

bool base_fuzzy_has_words(const char *pattern, const char *text) {
    for (pattern = skip_spaces(pattern); *pattern;) {
        size_t size = 1;
        while (pattern[size] && pattern[size] != ' ') {
            size++;
        }
        if (!find(text, pattern, size)) {
            return false;
        }
        pattern = skip_spaces(pattern + size);
    }
    return true;
}
