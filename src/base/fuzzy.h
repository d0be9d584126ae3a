/// Matching what someone has typed against names, as a search box or a palette does.
///
/// The pattern's characters must appear in the text in order. ASCII letters match in either case,
/// and spaces in the pattern are skipped. None of these allocates, and all are thread-safe.
#pragma once

#include "base/core.h"

/// Zero if the text doesn't match. Otherwise higher is better: characters that start a word or
/// follow one another count most, and a shorter text wins a tie. An empty pattern scores 1.
int base_fuzzy_score(const char *pattern, const char *text);
/// Whether it would score, which is much quicker to tell.
bool base_fuzzy_matches(const char *pattern, const char *text);

/// The strict kind: whether each word of `pattern` is somewhere in `text`, unbroken.
bool base_fuzzy_has_words(const char *pattern, const char *text);
