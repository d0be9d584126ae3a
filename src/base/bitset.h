/// A set of indices, a bit for each. A second level says which words hold any, so going through
/// a few members of a large set skips the rest 4,096 at a time.
#pragma once

#include "base/array.h"

/// A zeroed set is empty and ready to use.
typedef struct Bitset {
    uint64_t *words;
    uint64_t *summary;   ///< A bit for each word that isn't zero.
    uint32_t word_limit; ///< The length of `words`.
    uint32_t used_words;
    MemoryTag tag;
} Bitset;

/// Loops with `word` at the number of each word that holds members, in ascending order.
#define BASE_EACH_WORD(word, set)                                                                  \
    for (uint32_t(word) = base_bitset_next_word(set, 0); (word) < (set)->word_limit;               \
         (word) = base_bitset_next_word(set, (word) + 1))

/// The first word from `word` on that holds members, or else `word_limit`.
uint32_t base_bitset_next_word(const Bitset *set, uint32_t word);
/// Appends the members in ascending order.
void base_bitset_list(const Bitset *set, IndexArray *list);
void base_bitset_clear(Bitset *set);
void base_bitset_free(Bitset *set);

/// For base_bitset_add_word, when the word is empty or past the end.
void base_bitset_open_word(Bitset *set, uint32_t word);

/// The members from 64 * `word` on, as bits.
static inline uint64_t base_bitset_word(const Bitset *set, uint32_t word) {
    return word < set->word_limit ? set->words[word] : 0;
}

static inline bool base_bitset_has(const Bitset *set, uint32_t index) {
    return base_bitset_word(set, index / 64) >> index % 64 & 1;
}

/// `bits` isn't zero.
static inline void base_bitset_add_word(Bitset *set, uint32_t word, uint64_t bits) {
    if (!base_bitset_word(set, word)) {
        base_bitset_open_word(set, word);
    }
    set->words[word] |= bits;
}

static inline void base_bitset_add(Bitset *set, uint32_t index) {
    base_bitset_add_word(set, index / 64, (uint64_t)1 << index % 64);
}
